//! The sections of Explore's side panel, and which of them is open.

use strum::{EnumIter, IntoStaticStr};

/// Each section is titled by the message `explore-NAME`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ExploreSection {
    #[default]
    Objects,
    Lights,
    Camera,
    Algorithm,
    Image,
    Panels,
    Breakpoints,
    Compare,
    Mistakes,
    Code,
}

#[derive(Default)]
pub struct Explore {
    section: ExploreSection,
}

impl Explore {
    pub fn section(&self) -> ExploreSection {
        self.section
    }

    pub fn select(&mut self, section: ExploreSection) {
        self.section = section;
    }
}
