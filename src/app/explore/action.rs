//! The actions of Explore's side panel. Its sliders and switches simply edit the document.

use super::state::ExploreSection;
use crate::base::Mistake;

#[derive(Clone)]
pub enum ExploreAction {
    SelectSection(ExploreSection),
    /// Opens the scene that shows this mistake best.
    DemonstrateMistake(Mistake),
}
