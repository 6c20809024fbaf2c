//! Encodes the colour, depth, id or texture-coordinate buffer of a finished picture as a PNG, `.npy` or CSV file.

pub mod npy;

use crate::{
    base::{Problem, Size, Srgb8, color, files, text},
    exhibit::{palette, panel_context::Picture},
    scene::Scene,
    step::PixelSample,
};
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use rayon::prelude::*;
use std::path::Path;

/// One of the buffers that every algorithm offers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Buffer {
    /// Linear, unclamped colour
    #[default]
    Color,
    /// Eye-space z; -inf where empty
    Depth,
    /// The polygon's or sphere's number; -1 where empty
    Id,
    /// Texture coordinates before wrapping
    Uv,
}

impl Buffer {
    /// Returns how many numbers each pixel has.
    pub fn channels(self) -> usize {
        match self {
            Self::Color => 3,
            Self::Uv => 2,
            Self::Depth | Self::Id => 1,
        }
    }

    /// Returns the buffer's numbers, top row first.
    pub fn values(self, scene: &Scene, picture: &Picture) -> Vec<f32> {
        let numbers = |sample: PixelSample| match self {
            Self::Color => sample.color.to_array(),
            Self::Depth => [sample.depth as f32; 3],
            Self::Id => [sample.polygon.map_or(-1.0, |polygon| scene.geometry.id(polygon).0 as f32); 3],
            Self::Uv => sample.uv.extend(0.0).to_array(),
        };
        let pixels = (0..scene.size.area())
            .into_par_iter()
            .map(|i| (picture.buffers)(scene.size.pixel(i)).map_or([0.0; 3], numbers));
        let values = pixels.flat_map_iter(|numbers| numbers.into_iter().take(self.channels())).collect();
        scene.conventions.y.rows_top_first(values, scene.size.width as usize * self.channels())
    }

    /// Draws the buffer as a picture. Depth runs from dark (farthest) to white (nearest), and empty pixels are black.
    pub fn pixels(self, scene: &Scene, picture: &Picture) -> Vec<Srgb8> {
        let values = || self.values(scene, picture);
        match self {
            Self::Color => scene.conventions.y.rows_top_first(picture.pixels.to_vec(), scene.size.width as usize),
            Self::Id => values()
                .into_iter()
                .map(|id| if id < 0.0 { [0; 3] } else { palette::series_color(id as u32) })
                .collect(),
            Self::Uv => {
                values().chunks(2).map(|uv| [uv[0], uv[1], 0.0].map(|c| (c.rem_euclid(1.0) * 255.0) as u8)).collect()
            }
            Self::Depth => {
                let depths = values();
                let finite = depths.iter().copied().filter(|z| z.is_finite());
                let far = finite.clone().fold(f32::MAX, f32::min);
                let near = finite.fold(f32::MIN, f32::max);
                let shade =
                    |z: f32| color::mix([40; 3], [255; 3], if near > far { (z - far) / (near - far) } else { 1.0 });
                depths.into_iter().map(|z| if z.is_finite() { shade(z) } else { [0; 3] }).collect()
            }
        }
    }

    /// Returns the contents of a file that holds the buffer.
    pub fn encode(self, format: BufferFormat, scene: &Scene, picture: &Picture) -> Result<Vec<u8>, Problem> {
        let Size { width, height } = scene.size;
        let mut shape = vec![height as usize, width as usize];
        if self.channels() > 1 {
            shape.push(self.channels());
        }
        match format {
            BufferFormat::Png => encode_png(scene.size, &self.pixels(scene, picture)),
            BufferFormat::Npy if self == Self::Id => {
                Ok(npy::encode_i32(&shape, self.values(scene, picture).into_iter().map(|id| id as i32)))
            }
            BufferFormat::Npy => Ok(npy::encode_f32(&shape, self.values(scene, picture))),
            BufferFormat::Csv => {
                let values = self.values(scene, picture);
                let line = |row: &[f32]| row.iter().map(f32::to_string).collect::<Vec<_>>().join(",") + "\n";
                Ok(values.chunks(width as usize * self.channels()).map(line).collect::<String>().into_bytes())
            }
        }
    }
}

/// A kind of file that a buffer is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferFormat {
    Png,
    Npy,
    Csv,
}

impl BufferFormat {
    pub fn from_extension(path: &Path) -> Result<Self, Problem> {
        match files::extension(path).as_str() {
            "png" => Ok(Self::Png),
            "npy" => Ok(Self::Npy),
            "csv" => Ok(Self::Csv),
            _ => Err(Problem::new(text!("problem-extension", known = ".png, .npy, .csv")).in_file(path)),
        }
    }
}

/// Returns the contents of a PNG file with these pixels, which are given top row first.
pub fn encode_png(size: Size, pixels: &[Srgb8]) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes)
        .write_image(pixels.as_flattened(), size.width, size.height, ExtendedColorType::Rgb8)
        .map_err(Problem::from_error)?;
    Ok(bytes)
}
