//! The dialogs, with whatever has been typed into them. One at most is open.

use super::errand::Purpose;
use super::recent::Recent;
use crate::practice::marking::{HandIn, Marks};
use crate::{lesson::Lesson, setup::Setup};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// See the module.
#[derive(Clone)]
pub enum Dialog {
    Help,
    Index(Index),
    Path(PathEntry),
    Share,
    Conventions,
    Corners(CornerEntry),
    /// Asks what a dropped image is for.
    Image(PathBuf),
    Assign(Picking),
    Marks(Arc<Marked>),
    Recents(Shelf),
    Outline(Ticking),
    /// With what follows `#` in the link.
    Qr(String),
}

impl Dialog {
    pub fn index() -> Self {
        Self::Index(Index::default())
    }

    pub fn path(purpose: Purpose, suggestion: &Path, from: Option<Self>) -> Self {
        Self::Path(PathEntry { purpose, typed: suggestion.display().to_string(), from: from.map(Box::new) })
    }

    /// The dialog that is left when this one closes.
    pub fn closed(self) -> Option<Self> {
        if let Self::Path(entry) = self { entry.from.map(|from| *from) } else { None }
    }
}

#[derive(Clone, Default)]
pub struct Index {
    pub query: String,
    pub page: Page,
    /// The chapters' pictures, once they have been on the screen.
    pub covers: std::collections::BTreeMap<u32, egui::TextureHandle>,
    /// The lecturer's own lessons, once they have been read.
    pub own: Option<Vec<Arc<Lesson>>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Page {
    Home,
    #[default]
    Lessons,
    Exercises,
    Courses,
    Glossary,
}

#[derive(Clone)]
pub struct PathEntry {
    pub purpose: Purpose,
    /// The dialog that asked for the path.
    pub from: Option<Box<Dialog>>,
    pub typed: String,
}

#[derive(Clone, Default)]
pub struct CornerEntry {
    /// The object that gets the corners, which may be a new one. With none, they make a new scene.
    pub object: Option<usize>,
    pub typed: String,
}

#[derive(Clone, Default)]
pub struct Picking {
    /// Whether the lessons' questions are on offer, and not the exercises.
    pub questions: bool,
}

#[derive(Clone, Default)]
pub struct Ticking {
    /// Whether the exercises are on offer, and not the stops.
    pub exercises: bool,
}

/// The recent states.
#[derive(Clone)]
pub struct Shelf {
    pub states: Vec<Shelved>,
}

#[derive(Clone)]
pub struct Shelved {
    pub recent: Arc<Recent>,
    pub setup: Arc<Setup>,
    /// Its thumbnail, once that has been on the screen.
    pub picture: Option<egui::TextureHandle>,
}

impl Shelf {
    pub fn new(recents: Vec<Recent>) -> Self {
        let shelved = |recent: Recent| {
            Some(Shelved { setup: Setup::parse(&recent.setup).ok()?.into(), recent: recent.into(), picture: None })
        };
        Self { states: recents.into_iter().filter_map(shelved).collect() }
    }
}

/// Some hand-ins, and their marks.
pub struct Marked {
    pub hand_ins: Vec<HandIn>,
    pub marks: Marks,
}
