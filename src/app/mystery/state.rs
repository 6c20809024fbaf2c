//! How far the student has got with the open mystery.

use crate::base::{Mistake, Text};

#[derive(Default)]
pub struct Mystery {
    pub(super) wrong_guesses: Vec<Mistake>,
    /// The hidden mistake, once it has been guessed or given away.
    pub(super) solution: Option<Mistake>,
    pub(super) is_given_up: bool,
    /// What the correct code does at the first step that went wrong.
    pub(super) correct_step: Option<Text>,
}
