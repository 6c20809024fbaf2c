//! Recognises a lecturer. Students have no use for the teaching tools, so they are hidden until then.

use crate::{
    app::{dialog::Dialog, state::State},
    teaching::assignment::Assignment,
};

/// Turns the tools on at the first sign that the user is a lecturer, unless they have already made the choice.
pub fn turn_on_for_a_lecturer(state: &mut State) {
    let preferences = &state.preferences;
    if preferences.teaching.is_some() {
        return;
    }
    let is_lecturer = preferences.presenting
        || preferences.course.is_some()
        || !preferences.class.is_empty()
        || preferences.draft != Assignment::default()
        || !state.gradebook.hand_ins.lists().is_empty()
        || matches!(state.dialog(), Some(Dialog::Assignment(_) | Dialog::Marks(_)));
    if is_lecturer {
        state.preferences.teaching = Some(true);
    }
}
