//! Carries out the actions of revision.

use super::{
    action::RevisionAction,
    state::{RevisionDialog, RevisionPage},
};
use crate::{
    app::{
        dialog::Dialog,
        exercise::{action::ExerciseAction, choose_attempt::with_new_numbers, handler::handle_exercise_action},
        lesson::{action::LessonAction, handler::handle_lesson_action},
        services::Services,
        state::State,
    },
    base::Problem,
    teaching::{
        assignment::{Assignment, Task},
        lesson::{self, Lesson},
        progress::Progress,
        revision::{Item, Place, Revision},
    },
};
use std::sync::Arc;

pub fn handle_revision_action(
    state: &mut State,
    services: &mut Services,
    action: RevisionAction,
) -> Result<(), Problem> {
    let conventions = state.preferences.conventions;
    match action {
        RevisionAction::ShowOverview => show_page(state, RevisionPage::Overview),
        RevisionAction::ShowAttempts => show_page(state, RevisionPage::Attempts),
        RevisionAction::ShowPaperMarks(work) => state.open_dialog(Dialog::PaperMarks(Box::new(work))),
        RevisionAction::Reopen(Place::Stop(lesson, stop))
        | RevisionAction::Practise(Item::Question(lesson, stop), _) => {
            handle_lesson_action(state, services, LessonAction::OpenStop(lesson, stop))?;
            handle_lesson_action(state, services, LessonAction::ReopenQuestion)?;
        }
        RevisionAction::Reopen(Place::Task(work, task)) => {
            handle_exercise_action(state, services, ExerciseAction::Resume(*work))?;
            if state.exercise.as_ref().is_some_and(|active| active.work().task != task) {
                handle_exercise_action(state, services, ExerciseAction::GoToTask(task))?;
            }
        }
        RevisionAction::Practise(Item::Exercise(exercise), level) => {
            let task = Task { exercise: Some(exercise.id.to_owned()), level, ..Task::default() };
            let practice = Assignment::free_practice(task, conventions);
            let work = with_new_numbers(&state.progress, practice, services.random_seed());
            handle_exercise_action(state, services, ExerciseAction::Resume(work))?;
        }
        RevisionAction::BeginPaper(length) => {
            let revision = Revision::new(&state.progress, &followed_courses(&state.progress));
            let paper = revision.mock_paper(length, conventions, services.random_seed());
            handle_exercise_action(state, services, ExerciseAction::Begin(paper))?;
        }
    }
    Ok(())
}

fn show_page(state: &mut State, page: RevisionPage) {
    state.open_dialog(Dialog::Revision(RevisionDialog::new(page, followed_courses(&state.progress))));
}

/// Lists the shipped courses, and the lecturers' own that the student has opened and that can still be read.
fn followed_courses(progress: &Progress) -> Vec<Arc<Lesson>> {
    let own = progress.folders().into_iter().filter_map(|name| lesson::find(&format!("{name}:1"))?.ok());
    own.map(|(course, _)| course).chain(lesson::shipped_courses().iter().cloned()).collect()
}
