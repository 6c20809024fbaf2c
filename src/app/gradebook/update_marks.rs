//! Keeps the marks on the screen in step with the collected hand-ins, and marks the new ones in the background.

use super::{
    action::GradebookAction,
    state::{Gradebook, ShownHandIn, ShownMarks},
};
use crate::{
    app::{
        dialog::Dialog,
        services::{Services, TaskScope},
        state::State,
    },
    base::{Language, text},
    teaching::{
        assignment::{
            Assignment, HandIn, StudentWork,
            marking::{self, ClassMarks},
            parse_class_list,
        },
        exercise::SheetGenerator,
    },
};
use std::sync::Arc;

/// Runs in every frame, since another window may change the hand-ins at any time.
pub fn update_marks(state: &mut State, services: &mut Services) {
    let language = state.preferences.language;
    let is_open = matches!(state.dialog(), Some(Dialog::Marks(_)));
    let class_list = &state.preferences.class;
    let gradebook = &mut state.gradebook;
    let is_current = match &gradebook.shown {
        Some(shown) => {
            Arc::ptr_eq(&shown.source, &gradebook.hand_ins)
                && shown.language == language
                && shown.class_list == *class_list
        }
        None => gradebook.hand_ins.lists().is_empty(),
    };
    if !is_open || is_current && !gradebook.is_stale {
        return;
    }
    gradebook.is_stale = false;
    services.context.request_repaint();
    // If no task is running, then whatever still waits for one has had its task cancelled.
    if !services.has_awaited_tasks() {
        gradebook.scores.retain(|_, scores| scores.is_some());
    }
    gradebook.shown = assignment_to_show(gradebook)
        .map(|assignment| put_marks_together(gradebook, services, assignment, class_list, language));
}

/// The chosen assignment, as long as there are hand-ins for it, and otherwise the one whose list is newest.
fn assignment_to_show(gradebook: &Gradebook) -> Option<Assignment> {
    let chosen = gradebook.chosen.as_ref().filter(|chosen| gradebook.hand_ins.to_mark(chosen).next().is_some());
    chosen.or(gradebook.hand_ins.lists().last().map(|list| &list.assignment)).cloned()
}

fn put_marks_together(
    gradebook: &mut Gradebook,
    services: &mut Services,
    assignment: Assignment,
    class_list: &str,
    language: Language,
) -> ShownMarks {
    let source = Arc::clone(&gradebook.hand_ins);
    let rows: Vec<ShownHandIn> =
        source.to_mark(&assignment).map(|stored| ShownHandIn { stored: stored.clone(), read: stored.read() }).collect();
    let hand_ins: Vec<HandIn> = rows.iter().map(|row| row.read.clone()).collect();
    let mut unmarked = Vec::new();
    let mut waiting = 0;
    // The field in which the list is typed says what is wrong with it.
    let class = parse_class_list(class_list).unwrap_or_default();
    let marks = ClassMarks::new(assignment, &hand_ins, &class, |index, work| {
        let code = rows[index].stored.code();
        let scores = gradebook.scores.entry((language, code.to_owned())).or_insert_with(|| {
            unmarked.push((code.to_owned(), work.clone()));
            None
        });
        waiting += usize::from(scores.is_none());
        scores.clone().unwrap_or_else(|| Err(text!("marks-waiting")))
    });
    if !unmarked.is_empty() {
        services.spawn(TaskScope::App, async move { Ok(score_all(unmarked, language).await.into()) });
    }
    ShownMarks { source, language, class_list: class_list.to_owned(), rows, marks, waiting }
}

/// Scores some work, each piece of which comes with its code.
async fn score_all(works: Vec<(String, StudentWork)>, language: Language) -> GradebookAction {
    let mut generator = SheetGenerator::default();
    let mut scored = Vec::new();
    for (code, work) in works {
        let scores = marking::score_tasks(&work, &mut generator, language).await;
        scored.push((code, scores.map_err(|problem| problem.cause)));
    }
    GradebookAction::Scored(language, scored)
}
