//! Carries out the gradebook's actions.

use super::{action::GradebookAction, state::MarksDialog};
use crate::{
    app::{
        dialog::Dialog,
        export,
        files::{
            ask_for_path::ask_for_path,
            export_format::PrintedSide,
            purpose::{FilePurpose, OutputContents, OutputFile},
        },
        services::Services,
        state::State,
    },
    base::{Language, Problem, text},
    teaching::assignment::{self, marking::ClassMarks},
};
use std::{path::Path, sync::Arc};

pub fn handle_gradebook_action(
    state: &mut State,
    services: &mut Services,
    action: GradebookAction,
) -> Result<(), Problem> {
    let language = state.preferences.language;
    match action {
        GradebookAction::SaveAssignment(assignment) => {
            let file = OutputFile::from_bytes(&assignment.title, "toml", assignment.to_text().into_bytes());
            ask_for_path(state, services, FilePurpose::Write(file));
        }
        GradebookAction::PrintAssignment { assignment, class_list, numbers, side } => {
            let students = assignment::parse_class_list(&class_list)?;
            assignment::check_printable(&students)?;
            let mut title = export::printed_title(&assignment, numbers, language);
            if side == PrintedSide::Key {
                title = format!("{title} {}", text!("question-answer").localize(language));
            }
            let file =
                OutputFile::new(&title, "html", OutputContents::Worksheets { assignment, students, numbers, side });
            ask_for_path(state, services, FilePurpose::Write(file));
        }
        GradebookAction::ShowMarks => {
            state.gradebook.is_stale = true;
            state.open_dialog(Dialog::Marks(MarksDialog::default()));
        }
        GradebookAction::ChooseList(assignment) => {
            state.gradebook.chosen = Some(assignment);
            return handle_gradebook_action(state, services, GradebookAction::ShowMarks);
        }
        GradebookAction::Scored(language, scored) => {
            state.gradebook.scores.extend(scored.into_iter().map(|(code, scores)| ((language, code), Some(scores))));
            state.gradebook.is_stale = true;
        }
        GradebookAction::Reviewed(subject, tasks) => {
            if let Some(review) = state.gradebook.review.as_mut().filter(|review| review.subject == subject) {
                review.tasks = Some(tasks);
            }
        }
        GradebookAction::DeleteHandIn(assignment, hand_in) => {
            Arc::make_mut(&mut state.gradebook.hand_ins).remove(&assignment, &hand_in);
        }
        GradebookAction::DeleteList(assignment) => {
            Arc::make_mut(&mut state.gradebook.hand_ins).remove_list(&assignment);
            state.gradebook.chosen = None;
        }
        GradebookAction::SaveMarks => save_marks(state, services, "csv", ClassMarks::to_csv)?,
        #[cfg(not(target_arch = "wasm32"))]
        GradebookAction::SaveWorkbook => save_marks(state, services, "xlsx", ClassMarks::to_xlsx)?,
    }
    Ok(())
}

fn save_marks(
    state: &mut State,
    services: &mut Services,
    extension: &'static str,
    write: fn(&ClassMarks, Language) -> Result<Vec<u8>, Problem>,
) -> Result<(), Problem> {
    if let Some(shown) = state.gradebook.shown.as_ref().filter(|shown| shown.waiting == 0) {
        let bytes = write(&shown.marks, state.preferences.language)?;
        let file = OutputFile::from_bytes(&shown.marks.assignment.title, extension, bytes);
        ask_for_path(state, services, FilePurpose::Write(file));
    }
    Ok(())
}

/// Replaces the class list by the numbers and names in a file. Its other columns are not kept.
pub fn open_class_list(state: &mut State, path: &Path) -> Result<(), Problem> {
    let students = assignment::read_class_list(path)?;
    state.preferences.class = assignment::class_list_text(&students, state.preferences.language);
    Ok(())
}
