//! Takes the hand-ins that are dropped, pasted or opened into the gradebook.

use super::state::{Arrivals, MarksDialog, MarksPage};
use crate::{
    app::{dialog::Dialog, state::State},
    base::{Problem, text},
    teaching::assignment::{Assignment, HandIn, StoredHandIn, marking, read_hand_ins},
};
use std::{path::PathBuf, sync::Arc};

/// Collects the hand-ins that the path dialog was given, which may be codes that were pasted in place of a path.
pub fn collect_typed(state: &mut State, path: PathBuf) -> Result<(), Problem> {
    let typed = path.to_string_lossy().into_owned();
    if HandIn::is_in_text(&typed) {
        collect_hand_ins(state, None, &HandIn::from_text("", &typed))
    } else {
        collect_files(state, vec![path])
    }
}

/// Collects the hand-ins in some files, folders and archives. If one of the files is an assignment, its marks are shown.
pub fn collect_files(state: &mut State, paths: Vec<PathBuf>) -> Result<(), Problem> {
    let mut assignment = None;
    let mut hand_in_paths = Vec::new();
    for path in paths {
        match Assignment::find(&path.to_string_lossy(), state.preferences.conventions) {
            Some(found) => assignment = Some(found),
            None => hand_in_paths.push(path),
        }
    }
    let hand_ins = read_hand_ins(&hand_in_paths)?;
    match assignment.transpose() {
        Ok(assignment) => collect_hand_ins(state, assignment, &hand_ins),
        // A fault in the assignment's file is the one to report, but it is no reason to turn the hand-ins away.
        Err(problem) => {
            drop(collect_hand_ins(state, None, &hand_ins));
            Err(problem)
        }
    }
}

/// Files each hand-in under the assignment that it answers, and shows the marks of `assignment`, or else of the one that
/// they seem to be meant for. Those that cannot be read go into the list that is shown. Only `assignment`, which is the
/// lecturer's own, changes the weights of a list.
pub fn collect_hand_ins(state: &mut State, assignment: Option<Assignment>, hand_ins: &[HandIn]) -> Result<(), Problem> {
    if let Some(assignment) = &assignment {
        Arc::make_mut(&mut state.gradebook.hand_ins).set_weights(assignment);
    }
    let Some(shown) = assignment.or_else(|| intended_assignment(state, hand_ins)) else {
        let problem = |hand_in: &HandIn| {
            let problem = Problem::new(hand_in.work.clone().err()?);
            Some(if hand_in.source.is_empty() { problem } else { problem.in_file(hand_in.source.as_ref()) })
        };
        return Err(hand_ins.iter().find_map(problem).unwrap_or_else(|| Problem::new(text!("marks-no-hand-in"))));
    };
    let collected = Arc::make_mut(&mut state.gradebook.hand_ins);
    let mut arrivals = Arrivals::default();
    let answered = hand_ins.iter().map(|hand_in| match &hand_in.work {
        Ok(work) if !work.set.asks_same_as(&shown) => &work.set,
        _ => &shown,
    });
    let are_new = collected.add_all(hand_ins.iter().map(StoredHandIn::new).zip(answered.clone()));
    for (answered, is_new) in answered.zip(are_new) {
        if answered.title != shown.title {
            arrivals.for_other_assignments += 1;
        } else if is_new {
            arrivals.added += 1;
        } else {
            arrivals.known += 1;
        }
    }
    let selected = if let [only] = hand_ins { Some(StoredHandIn::new(only)) } else { None };
    state.gradebook.chosen = Some(shown);
    state.gradebook.is_stale = true;
    state.dismiss_notice();
    state.open_dialog(Dialog::Marks(MarksDialog {
        page: MarksPage::Students,
        selected,
        arrivals,
        has_new_arrivals: true,
    }));
    Ok(())
}

/// The marks that are open stay open if any of the hand-ins may belong there. Otherwise it is the assignment that most of
/// them answer.
fn intended_assignment(state: &State, hand_ins: &[HandIn]) -> Option<Assignment> {
    let is_open = match state.dialog() {
        Some(Dialog::Path(_, Some(parent))) => matches!(**parent, Dialog::Marks(_)),
        dialog => matches!(dialog, Some(Dialog::Marks(_))),
    };
    let most_common = marking::most_common_assignment(hand_ins);
    let Some(open) = state.gradebook.shown.as_ref().map(|shown| &shown.marks.assignment) else { return most_common };
    let may_belong = |hand_in: &HandIn| match &hand_in.work {
        Ok(work) => work.set.title == open.title,
        Err(_) => hand_in.is_damaged() && most_common.is_none(),
    };
    if is_open && hand_ins.iter().any(may_belong) { Some(open.clone()) } else { most_common }
}
