//! Small pictures of documents, for the list of recent documents and the welcome page.

use crate::{
    base::{Pixel, Size, YAxis},
    engine::session::Snapshot,
};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ExtendedColorType, ImageFormat, codecs::jpeg::JpegEncoder};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A JPEG image in base 64.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thumbnail(Arc<str>);

impl Thumbnail {
    pub const SIZE: Size = Size::new(176, 132);

    /// Scales the snapshot's picture to fit `size`. If the picture is not open, any other raster will do.
    pub fn of(snapshot: &Snapshot, size: Size) -> Option<Self> {
        const BACKGROUND: [u8; 3] = [40, 44, 54];
        let panels = snapshot.panels.get("picture").into_iter().chain(snapshot.panels.values());
        let (cells, y_axis) = panels
            .flat_map(|panel| panel.canvases())
            .find_map(|canvas| Some((canvas.cells.as_ref()?, canvas.y_axis)))?;
        let target_size = size.as_dvec2();
        let source_size = cells.size.as_dvec2();
        let color = |pixel: Pixel| {
            let mut from_center = (pixel.center() - target_size / 2.0) * (source_size / target_size).max_element();
            if y_axis == YAxis::Up {
                from_center.y = -from_center.y;
            }
            cells
                .size
                .pixel_at(source_size / 2.0 + from_center)
                .and_then(|cell| cells.color(cell))
                .unwrap_or(BACKGROUND)
        };
        let pixels: Vec<u8> = size.pixels().flat_map(color).collect();
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, 80)
            .encode(&pixels, size.width, size.height, ExtendedColorType::Rgb8)
            .ok()?;
        Some(Self(BASE64_STANDARD.encode(jpeg).into()))
    }

    pub fn image(&self) -> Option<egui::ColorImage> {
        let jpeg = BASE64_STANDARD.decode(&*self.0).ok()?;
        let image = image::load_from_memory_with_format(&jpeg, ImageFormat::Jpeg).ok()?.into_rgb8();
        Some(egui::ColorImage::from_rgb([image.width(), image.height()].map(|side| side as usize), &image))
    }
}

/// The open document's thumbnail, which is made again only after its panels have changed.
#[derive(Default)]
pub struct DocumentThumbnail {
    thumbnail: Option<Thumbnail>,
    is_outdated: bool,
}

impl DocumentThumbnail {
    pub(super) fn new(thumbnail: Option<Thumbnail>) -> Self {
        Self { thumbnail, is_outdated: false }
    }

    pub fn get(&self) -> Option<&Thumbnail> {
        self.thumbnail.as_ref()
    }

    pub fn invalidate(&mut self) {
        self.is_outdated = true;
    }

    /// The old thumbnail is kept if `snapshot` shows no raster.
    pub fn refresh(&mut self, snapshot: &Snapshot) {
        if self.is_outdated
            && let Some(thumbnail) = Thumbnail::of(snapshot, Thumbnail::SIZE)
        {
            self.thumbnail = Some(thumbnail);
        }
        self.is_outdated = false;
    }
}
