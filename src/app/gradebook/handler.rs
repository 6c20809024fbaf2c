//! Carries out the gradebook's actions, and marks the hand-ins that are dropped, pasted or opened.

use super::{action::GradebookAction, state::MarkedHandIns};
use crate::{
    app::{
        dialog::Dialog,
        files::{
            ask_for_path::ask_for_path,
            export_format::PrintedSide,
            purpose::{FilePurpose, OutputContents, OutputFile},
        },
        services::{Services, TaskScope},
        state::State,
    },
    base::{Problem, csv_export, text},
    teaching::assignment::{
        self, Assignment,
        marking::{self, HandIn},
    },
};
use std::{path::PathBuf, sync::Arc};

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
        GradebookAction::PrintAssignment { assignment, class_list, side } => {
            let students = assignment::parse_class_list(&class_list)?;
            let title = match side {
                PrintedSide::Sheets => assignment.title.clone(),
                PrintedSide::Key => format!("{} {}", assignment.title, text!("question-answer").localize(language)),
            };
            let file = OutputFile::new(&title, "html", OutputContents::Worksheets { assignment, students, side });
            ask_for_path(state, services, FilePurpose::Write(file));
        }
        GradebookAction::ShowMarks(marked) => state.open_dialog(Dialog::Marks(marked)),
        GradebookAction::SaveMarks => {
            if let Some(Dialog::Marks(marked)) = state.dialog() {
                let csv = csv_export::csv(&marked.marks.table(language).to_text_rows(language))?;
                let file = OutputFile::from_bytes(&marked.marks.assignment.title, "csv", csv);
                ask_for_path(state, services, FilePurpose::Write(file));
            }
        }
    }
    Ok(())
}

/// Marks the hand-ins in some files and folders. If one of the files is an assignment, they are marked against it.
pub fn mark_files(state: &State, services: &mut Services, paths: Vec<PathBuf>) -> Result<(), Problem> {
    let mut assignment = None;
    let mut hand_in_paths = Vec::new();
    for path in paths {
        match Assignment::find(&path.to_string_lossy(), state.preferences.conventions) {
            Some(found) => assignment = Some(found?),
            None => hand_in_paths.push(path),
        }
    }
    mark_hand_ins(state, services, assignment, HandIn::from_files(&hand_in_paths))
}

/// Marks new hand-ins together with those whose marks are shown. If no assignment is given, it is the one that most of
/// them answer.
pub fn mark_hand_ins(
    state: &State,
    services: &mut Services,
    assignment: Option<Assignment>,
    new_hand_ins: Vec<HandIn>,
) -> Result<(), Problem> {
    let mut hand_ins = match state.dialog() {
        Some(Dialog::Marks(shown)) => shown.hand_ins.clone(),
        _ => Vec::new(),
    };
    hand_ins.extend(new_hand_ins);
    let Some(assignment) = assignment.or_else(|| marking::most_common_assignment(&hand_ins)) else {
        let first_problem = hand_ins
            .into_iter()
            .find_map(|hand_in| Some(Problem::new(hand_in.work.err()?).in_file(hand_in.source.as_ref())));
        return Err(first_problem.unwrap_or_else(|| Problem::new(text!("marks-no-hand-in"))));
    };
    let language = state.preferences.language;
    services.spawn(TaskScope::App, async move {
        let marks = marking::mark(assignment, &hand_ins, language).await?;
        Ok(GradebookAction::ShowMarks(Arc::new(MarkedHandIns { hand_ins, marks })).into())
    });
    Ok(())
}
