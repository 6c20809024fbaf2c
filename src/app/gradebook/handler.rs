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
    base::{Problem, csv_export, text},
    teaching::assignment,
};
use std::sync::Arc;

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
        GradebookAction::DeleteHandIn(assignment, hand_in) => {
            Arc::make_mut(&mut state.gradebook.hand_ins).remove(&assignment, &hand_in);
        }
        GradebookAction::DeleteList(assignment) => {
            Arc::make_mut(&mut state.gradebook.hand_ins).remove_list(&assignment);
            state.gradebook.chosen = None;
        }
        GradebookAction::SaveMarks => {
            if let Some(shown) = state.gradebook.shown.as_ref().filter(|shown| shown.waiting == 0) {
                let csv = csv_export::csv(&shown.marks.table(language).to_text_rows(language))?;
                let file = OutputFile::from_bytes(&shown.marks.assignment.title, "csv", csv);
                ask_for_path(state, services, FilePurpose::Write(file));
            }
        }
    }
    Ok(())
}
