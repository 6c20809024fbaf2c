//! The actions of a student who solves a mystery.

use crate::{
    base::{Mistake, Text},
    engine::timeline::Anchor,
};

#[derive(Clone)]
pub enum MysteryAction {
    /// Opens a new mystery, with another mistake than the present one.
    Start,
    Guess(Mistake),
    GiveUp,
    /// A background task has found the first step that went wrong, and what the correct code does there.
    FirstWrongStepFound(Anchor, Text),
}
