//! Anchors and breakpoints. Both name steps by line and place, so they stay valid when the scene or the code changes.

use crate::{
    base::Pixel,
    scene::FaceId,
    step::{Event, Line, Place},
};
use serde::{Deserialize, Serialize};

/// Names a step by what it does, such as "row 12, first depth test". This is the `[cursor]` table of a setup.
///
/// An anchor with no field set names the last step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Anchor {
    /// The name of a pseudocode line, or `start` for the first step.
    pub line: Option<String>,
    pub row: Option<u32>,
    pub column: Option<u32>,
    pub polygon: Option<FaceId>,
    pub item: Option<u32>,
    /// How many earlier matching steps to skip.
    pub skip: Option<u32>,
}

impl Anchor {
    pub fn start() -> Self {
        Self { line: Some("start".to_owned()), ..Self::default() }
    }

    pub fn at(pixel: Pixel) -> Self {
        Self { row: Some(pixel.y), column: Some(pixel.x), ..Self::default() }
    }

    /// Names the first step on `line` at `place`.
    pub fn on(line: &Line, Place { row, column, polygon, item }: Place) -> Self {
        Self { line: Some(line.name().to_owned()), row, column, polygon, item, skip: None }
    }

    /// Names `event`, which is the last of a unit's `events`.
    pub(super) fn of<D>(event: &Event<D>, events: &[Event<D>]) -> Self {
        let alike = events.iter().filter(|other| other.line == event.line && other.place.matches(&event.place));
        let earlier = alike.count() as u32 - 1;
        Self { skip: (earlier > 0).then_some(earlier), ..Self::on(event.line, event.place) }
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

    /// Returns a less specific anchor to look for when no step matches. Repeating this always leads to the last step.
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

/// The lines at which running stops, and the pixels and polygons on arriving at which it stops.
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

    /// Iterates over the places that have breakpoints.
    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        let polygons = self.polygons.iter().map(|&id| Place { polygon: Some(id), ..Place::NOWHERE });
        self.pixels.iter().map(|&pixel| Place::NOWHERE.at(pixel)).chain(polygons)
    }

    /// Returns whether to stop at a step on `line` at `place`, given the place of the `previous` step.
    pub(super) fn hit(&self, line: &Line, place: &Place, previous: &Place) -> bool {
        self.lines.iter().any(|name| name == line.name())
            || self.places().any(|wanted| place.matches(&wanted) && !previous.matches(&wanted))
    }
}
