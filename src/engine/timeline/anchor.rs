//! Names for steps that outlast a change of scene, or of the code.

use crate::{
    base::Pixel,
    scene::FaceId,
    step::{Event, Line, Place},
};
use serde::{Deserialize, Serialize};

/// A step by what it is about: "row 12, first depth test". This is the `[cursor]` table of a setup.
///
/// An anchor that names nothing is the end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Anchor {
    /// The name of a pseudocode line, or `start` for the first step.
    pub line: Option<String>,
    pub row: Option<u32>,
    pub column: Option<u32>,
    pub polygon: Option<FaceId>,
    pub item: Option<u32>,
    /// How many earlier steps that match to pass over.
    pub skip: Option<u32>,
}

impl Anchor {
    pub fn start() -> Self {
        Self { line: Some("start".to_owned()), ..Self::default() }
    }

    pub fn at(pixel: Pixel) -> Self {
        Self { row: Some(pixel.y), column: Some(pixel.x), ..Self::default() }
    }

    /// The first step on `line` at `place`.
    pub fn on(line: &Line, Place { row, column, polygon, item }: Place) -> Self {
        Self { line: Some(line.name().to_owned()), row, column, polygon, item, skip: None }
    }

    /// The anchor of the last of a unit's `events`.
    pub(super) fn of<D>(event: &Event<D>, events: &[Event<D>]) -> Self {
        let alike = events.iter().filter(|other| other.line == event.line && other.place.matches(&event.place));
        let skip = Some(alike.count() as u32 - 1).filter(|&skip| skip > 0);
        Self { skip, ..Self::on(event.line, event.place) }
    }

    pub fn is_end(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn place(&self) -> Place {
        Place { row: self.row, column: self.column, polygon: self.polygon, item: self.item }
    }

    pub fn matches(&self, line: &Line, place: &Place) -> bool {
        place.matches(&self.place()) && self.line.as_deref().is_none_or(|name| name == "start" || name == line.name())
    }

    /// The next best thing to look for when no step matches. It ends at the end.
    pub fn relaxed(&self) -> Self {
        let Self { row, column, polygon, item, .. } = *self;
        match self {
            Self { skip: Some(_), .. } => Self { skip: None, ..self.clone() },
            Self { item: Some(_), polygon: Some(_), .. } => Self { item: None, ..self.clone() },
            Self { line: Some(_), .. } => Self { row, column, polygon, item, ..Self::default() },
            Self { column: Some(_), polygon: Some(_), .. } | Self { column: Some(_), item: None, .. } => {
                Self { row, polygon, ..Self::default() }
            }
            Self { row: Some(_), polygon: Some(_), .. } => Self { row, ..Self::default() },
            _ => Self::default(),
        }
    }
}

/// Where running stops: on these lines, and on arriving at these pixels and polygons.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Breakpoints {
    pub lines: Vec<String>,
    pub pixels: Vec<Pixel>,
    pub polygons: Vec<FaceId>,
}

impl Breakpoints {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The places that have breakpoints.
    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        let polygons = self.polygons.iter().map(|&id| Place { polygon: Some(id), ..Place::NOWHERE });
        self.pixels.iter().map(|&pixel| Place::NOWHERE.at(pixel)).chain(polygons)
    }

    /// Whether to stop at a step on `line` at `place`, the one before it having been at `previous`.
    pub(super) fn hit(&self, line: &Line, place: &Place, previous: &Place) -> bool {
        self.lines.iter().any(|name| name == line.name())
            || self.places().any(|wanted| place.matches(&wanted) && !previous.matches(&wanted))
    }
}
