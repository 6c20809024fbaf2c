//! Decoding PNG, JPEG, TGA, BMP and PPM images.

use crate::{
    base::{Problem, limits, text},
    scene::texture::Image,
};
use glam::UVec3;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, metadata::Orientation};
use std::io::Cursor;

/// No compression packs this many texels into a byte, so a file that claims more has been cut short.
const TEXELS_PER_BYTE: u64 = 10_000;

/// Decodes an image of at most `side` pixels each way, and applies its EXIF orientation. The format is recognised from
/// the bytes.
pub fn decode_image(bytes: &[u8], side: u32) -> Result<DynamicImage, Problem> {
    // TGA has no signature, so it is the format of last resort.
    let format = image::guess_format(bytes).ok().filter(|format| *format != ImageFormat::Ico);
    let failed = |error: ImageError| match format {
        Some(format) if format.reading_enabled() => Problem::new(text!("file-damaged", cause = error.to_string())),
        _ => Problem::new(text!("file-not-an-image")),
    };
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format.unwrap_or(ImageFormat::Tga));
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    if width.min(height) == 0 || width.max(height) > side {
        return Err(Problem::new(text!("file-image-size", width = width, height = height, limit = side)));
    }
    if u64::from(width) * u64::from(height) > TEXELS_PER_BYTE * bytes.len() as u64 {
        return Err(Problem::new(text!("file-cut-short")));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Like [`decode_texture_now`], but does not block a browser's tab.
pub async fn decode_texture(bytes: &[u8]) -> Result<Image, Problem> {
    // A smaller file is usually decoded in less time than a worker takes to start.
    #[cfg(target_arch = "wasm32")]
    if bytes.len() > 20_000
        && crate::base::sliced_task::can_yield()
        && let Some(image) = super::image_web_worker::decode(bytes).await
    {
        return Ok(image);
    }
    decode_texture_now(bytes)
}

pub fn decode_texture_now(bytes: &[u8]) -> Result<Image, Problem> {
    let image = decode_image(bytes, limits::TEXTURE_SIDE)?;
    let alpha: Vec<u8> =
        if image.has_alpha() { image.to_luma_alpha8().pixels().map(|texel| texel.0[1]).collect() } else { Vec::new() };
    let image = image.into_rgb8();
    let mut texture = Image::new(UVec3::new(image.width(), image.height(), 1), image.as_chunks().0.to_vec());
    if alpha.iter().any(|&alpha| alpha < 255) {
        texture.alpha = alpha;
    }
    Ok(texture)
}
