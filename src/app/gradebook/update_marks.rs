//! Keeps the marks on the screen in step with the collected hand-ins, and marks the new ones in the background.

use super::{
    action::GradebookAction,
    state::{Gradebook, MarksPage, Review, ShownMarks},
    student_table::StudentTable,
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
            Assignment, HandIn, StoredHandIn, StudentWork,
            marking::{self, ClassMarks},
            parse_class_list, review,
        },
        exercise::SheetGenerator,
    },
};
use std::{collections::HashMap, sync::Arc};

/// Runs in every frame, since another window may change the hand-ins at any time.
pub fn update_marks(state: &mut State, services: &mut Services) {
    let Some(Dialog::Marks(dialog)) = &state.per_document.dialog else { return };
    let language = state.preferences.language;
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
    if !is_current || gradebook.is_stale {
        gradebook.is_stale = false;
        services.context.request_repaint();
        // If no task is running, then whatever still waits for one has had its task cancelled.
        if !services.has_awaited_tasks() {
            gradebook.scores.retain(|_, scores| scores.is_some());
        }
        gradebook.shown = assignment_to_show(gradebook)
            .map(|assignment| put_marks_together(gradebook, services, assignment, class_list, language));
    }
    let open = dialog.selected.as_ref().filter(|_| dialog.page == MarksPage::Answers);
    update_review(gradebook, services, open, language);
}

/// The chosen assignment, as long as there are hand-ins for it, and otherwise the one whose list is newest. It has the
/// weights that its list has.
fn assignment_to_show(gradebook: &Gradebook) -> Option<Assignment> {
    let hand_ins = &gradebook.hand_ins;
    let chosen = gradebook.chosen.as_ref().filter(|chosen| hand_ins.to_mark(chosen).next().is_some());
    let assignment = chosen.or(hand_ins.lists().last().map(|list| &list.assignment))?;
    Some(hand_ins.list_for(assignment).map_or(assignment, |list| &list.assignment).clone())
}

fn put_marks_together(
    gradebook: &mut Gradebook,
    services: &mut Services,
    assignment: Assignment,
    class_list: &str,
    language: Language,
) -> ShownMarks {
    let source = Arc::clone(&gradebook.hand_ins);
    let stored: Vec<StoredHandIn> = source.to_mark(&assignment).cloned().collect();
    // Decoding is the slow part, and this runs for each key that is typed into the class list.
    let mut decoded: HashMap<StoredHandIn, HandIn> =
        gradebook.shown.take().into_iter().flat_map(|shown| shown.stored.into_iter().zip(shown.read)).collect();
    let read: Vec<HandIn> = stored.iter().map(|it| decoded.remove(it).unwrap_or_else(|| it.read())).collect();
    let mut unmarked = Vec::new();
    let mut waiting = 0;
    // The field in which the list is typed says what is wrong with it.
    let class = parse_class_list(class_list).unwrap_or_default();
    let marks = ClassMarks::new(assignment, &read, &class, |index, work| {
        let code = stored[index].code();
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
    ShownMarks {
        source,
        language,
        class_list: class_list.to_owned(),
        stored,
        read,
        task_headings: (0..marks.assignment.tasks.len())
            .map(|task| marks.assignment.task_heading(task, language))
            .collect(),
        summary: marks.summary(language),
        table: StudentTable::new(&marks, language),
        marks,
        waiting,
    }
}

/// Scores some work, each piece of which comes with its code.
async fn score_all(works: Vec<(String, StudentWork)>, language: Language) -> GradebookAction {
    let mut generator = SheetGenerator::default();
    let mut scored = Vec::new();
    for (code, work) in works {
        scored.push((code, marking::score_tasks(&work, &mut generator, language).await));
    }
    GradebookAction::Scored(language, scored)
}

/// Has the answers of the hand-in whose page is open set beside the key, in the background.
fn update_review(gradebook: &mut Gradebook, services: &mut Services, open: Option<&StoredHandIn>, language: Language) {
    let Some((code, work)) = open.and_then(|hand_in| gradebook.shown.as_ref()?.work_of(hand_in)) else {
        gradebook.review = None;
        return;
    };
    let subject = (language, code.to_owned());
    let is_on_its_way = |review: &Review| review.tasks.is_some() || services.has_awaited_tasks();
    if gradebook.review.as_ref().is_some_and(|review| review.subject == subject && is_on_its_way(review)) {
        return;
    }
    let work = work.clone();
    gradebook.review = Some(Review { subject: subject.clone(), tasks: None });
    services.context.request_repaint();
    services.spawn(TaskScope::App, async move {
        let tasks = review::review(&work, &mut SheetGenerator::default(), language).await;
        Ok(GradebookAction::Reviewed(subject, tasks).into())
    });
}
