//! A state that was open, as the list of recent states has it.

use super::state::TrackedFile;
use crate::{
    base::{Pixel, Problem, Size, YAxis, sliced_task},
    engine::{
        session::{Session, Snapshot},
        setup::{Setup, dotted_keys, typed_vertices::GRID_WIDTH},
    },
    teaching::lesson,
};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ExtendedColorType, ImageFormat, codecs::jpeg::JpegEncoder};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// See the module. Keys that it does not know are passed over, so that any version can read any other's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RecentDocument {
    /// In milliseconds since 1970.
    pub at: u64,
    /// Whether it has changes that are in no file.
    pub unsaved: bool,
    /// Whether it is a stop that the student's progress has too.
    pub is_stop: bool,
    pub file: Option<TrackedFile>,
    /// The text of a setup file.
    pub setup: String,
    pub thumbnail: Option<Thumbnail>,
}

impl RecentDocument {
    pub fn parse(source: &str) -> Result<Self, Problem> {
        dotted_keys::parse(source).and_then(dotted_keys::deserialize)
    }

    pub fn to_text(&self) -> String {
        toml::to_string(self).unwrap_or_default()
    }

    /// Whether it could be had again without this list.
    pub fn is_recoverable(&self) -> bool {
        self.is_stop || !self.unsaved
    }

    /// What it is stored under. States that differ only in how they are looked at share a name.
    pub fn name(setup: &Setup, file: Option<&TrackedFile>) -> String {
        let kept = Setup { lesson: setup.lesson.clone(), compare: setup.compare.clone(), ..setup.job() };
        let identity = format!("{:?}{}", file.map(|file| &file.path), kept.to_table());
        format!("{:08x}{:x}", crc32fast::hash(identity.as_bytes()), identity.len())
    }
}

/// A small picture: JPEG, in base 64.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thumbnail(Arc<str>);

impl Thumbnail {
    pub const SIZE: Size = Size::new(176, 132);

    /// Of the picture, or failing that of whichever raster is open.
    pub fn of(snapshot: &Snapshot, whole: Size) -> Option<Self> {
        const BLANK: [u8; 3] = [40, 44, 54];
        let panels = snapshot.panels.get("picture").into_iter().chain(snapshot.panels.values());
        let (cells, y_axis) =
            panels.flat_map(|panel| panel.canvases()).find_map(|it| Some((it.cells.as_ref()?, it.y_axis)))?;
        let (size, own) = (whole.as_dvec2(), cells.size.as_dvec2());
        let color = |pixel: Pixel| {
            let mut from_middle = (pixel.center() - size / 2.0) * (own / size).max_element();
            from_middle.y *= if y_axis == YAxis::Up { -1.0 } else { 1.0 };
            cells.size.pixel_at(own / 2.0 + from_middle).and_then(|cell| cells.color(cell)).unwrap_or(BLANK)
        };
        let (pixels, mut jpeg) = (Vec::from_iter(whole.pixels().flat_map(color)), Vec::new());
        JpegEncoder::new_with_quality(&mut jpeg, 80)
            .encode(&pixels, whole.width, whole.height, ExtendedColorType::Rgb8)
            .ok()?;
        Some(Self(BASE64_STANDARD.encode(jpeg).into()))
    }

    /// A larger one, rendered now from a stop of the course.
    pub async fn of_stop(address: &str) -> Option<Self> {
        const COVER: Size = Size::new(480, 320);
        let (lesson, stop) = lesson::find(address)?.ok()?;
        let mut setup = lesson.setup(stop, false).ok()?;
        if setup.image.size.width > GRID_WIDTH {
            (setup.image.size, setup.view.pixel, setup.render.patches) = (COVER, None, 400);
        }
        (setup.compare, setup.cursor) = Default::default();
        let mut session = Session::open(setup, &["picture"]);
        // The picture comes long before the last step is known.
        loop {
            let snapshot = session.pump().filter(|it| it.settled || it.rendered >= 1.0 && !it.panels.is_empty());
            match snapshot {
                Some(snapshot) => return Self::of(&snapshot, COVER),
                None => sliced_task::pause().await,
            }
        }
    }

    pub fn image(&self) -> Option<egui::ColorImage> {
        let image = image::load_from_memory_with_format(&BASE64_STANDARD.decode(&*self.0).ok()?, ImageFormat::Jpeg)
            .ok()?
            .into_rgb8();
        Some(egui::ColorImage::from_rgb([image.width(), image.height()].map(|side| side as usize), &image))
    }
}
