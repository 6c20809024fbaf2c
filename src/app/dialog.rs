//! The dialogs, with whatever has been typed into them. One at most is open.

use super::{document::recent_document::RecentDocument, files::action::FilePurpose};
use crate::{
    engine::setup::Setup,
    teaching::{
        assignment::marking::{ClassMarks, HandIn},
        lesson::Lesson,
    },
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// See the module.
#[derive(Clone)]
pub enum Dialog {
    Help,
    Index(IndexDialog),
    Path(PathDialog),
    Share,
    Conventions,
    Vertices(VerticesDialog),
    /// Asks what a dropped image is for.
    DroppedImage(PathBuf),
    Assignment(AssignmentDialog),
    Marks(Arc<MarkedHandIns>),
    Recents(RecentsDialog),
    Outline(OutlineDialog),
    /// With what follows `#` in the link.
    QrCode(String),
}

impl Dialog {
    pub fn index() -> Self {
        Self::Index(IndexDialog::default())
    }

    pub fn path(purpose: FilePurpose, suggestion: &Path, from: Option<Self>) -> Self {
        Self::Path(PathDialog { purpose, typed: suggestion.display().to_string(), parent: from.map(Box::new) })
    }

    /// The dialog that is left when this one closes.
    pub fn closed(self) -> Option<Self> {
        if let Self::Path(entry) = self { entry.parent.map(|from| *from) } else { None }
    }
}

#[derive(Clone, Default)]
pub struct IndexDialog {
    pub query: String,
    pub page: IndexPage,
    /// The chapters' pictures, once they have been on the screen.
    pub covers: std::collections::BTreeMap<u32, egui::TextureHandle>,
    /// The lecturer's own lessons, once they have been read.
    pub own_courses: Option<Vec<Arc<Lesson>>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum IndexPage {
    Welcome,
    #[default]
    Lessons,
    Exercises,
    Courses,
    Glossary,
}

#[derive(Clone)]
pub struct PathDialog {
    pub purpose: FilePurpose,
    /// The dialog that asked for the path.
    pub parent: Option<Box<Dialog>>,
    pub typed: String,
}

#[derive(Clone, Default)]
pub struct VerticesDialog {
    /// The object that gets the corners, which may be a new one. With none, they make a new scene.
    pub object: Option<usize>,
    pub typed: String,
}

#[derive(Clone, Default)]
pub struct AssignmentDialog {
    /// Whether the lessons' questions are on offer, and not the exercises.
    pub shows_questions: bool,
}

#[derive(Clone, Default)]
pub struct OutlineDialog {
    /// Whether the exercises are on offer, and not the stops.
    pub shows_exercises: bool,
}

/// The recent states.
#[derive(Clone)]
pub struct RecentsDialog {
    pub cards: Vec<RecentCard>,
}

#[derive(Clone)]
pub struct RecentCard {
    pub recent: Arc<RecentDocument>,
    pub setup: Arc<Setup>,
    /// Its thumbnail, once that has been on the screen.
    pub picture: Option<egui::TextureHandle>,
}

impl RecentsDialog {
    pub fn new(recents: Vec<RecentDocument>) -> Self {
        let shelved = |recent: RecentDocument| {
            Some(RecentCard { setup: Setup::parse(&recent.setup).ok()?.into(), recent: recent.into(), picture: None })
        };
        Self { cards: recents.into_iter().filter_map(shelved).collect() }
    }
}

/// Some hand-ins, and their marks.
pub struct MarkedHandIns {
    pub hand_ins: Vec<HandIn>,
    pub marks: ClassMarks,
}
