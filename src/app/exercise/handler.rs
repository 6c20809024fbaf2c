//! Carries out the exercise's actions. The student's work is saved in their progress after each one.

use super::{
    action::ExerciseAction,
    choose_attempt::{with_new_numbers, work_at_level, work_to_begin},
    state::{ActiveExercise, BlankStatus, Replay},
};
use crate::{
    app::{
        code_editor::{action::CodeEditorAction, handler::handle_code_editor_action},
        dialog::Dialog,
        document::open::{open_setup, return_to_previous_document},
        services::{Services, TaskScope},
        sharing::{action::SharingAction, handler::handle_sharing_action, state::ShareSubject},
        state::State,
    },
    base::{Conventions, Problem},
    engine::{catalog, session::CursorMove, setup::Setup, timeline::Anchor},
    exhibit::Edit,
    teaching::{
        assignment::{Assignment, FinishedWork, StudentWork, Task},
        exercise::{self, FailedScene, SheetGenerator},
        progress::{OtherAnswer, Progress},
    },
};
use std::sync::Arc;

pub fn handle_exercise_action(
    state: &mut State,
    services: &mut Services,
    action: ExerciseAction,
) -> Result<(), Problem> {
    let reader = state.reader();
    match (action, &mut state.exercise) {
        (ExerciseAction::Begin(assignment), _) => begin(state, services, assignment),
        (ExerciseAction::BeginFromStop, _) => begin_from_stop(state, services)?,
        (ExerciseAction::Resume(work), _) => resume(state, services, work),
        (ExerciseAction::DeleteAttempt(work), _) => delete_attempt(state, services, &work),
        (ExerciseAction::Finished(FinishedWork { work, scores }), _) => {
            show_finished(state, services, work.clone());
            for (task, score) in scores.iter().enumerate() {
                Arc::make_mut(&mut state.progress).record_slips(&work, task, &score.slips);
            }
        }
        // The remaining actions need an exercise, which may have been left since they were asked for.
        (_, None) => {}
        (ExerciseAction::Finish, Some(active)) => {
            if active.work.is_withheld() {
                let work = active.work.clone();
                services
                    .spawn(TaskScope::App, async move { Ok(ExerciseAction::Finished(work.finish().await?).into()) });
            }
        }
        (ExerciseAction::Check, Some(active)) if active.work.is_withheld() => active.check_form(),
        (ExerciseAction::CodeJudged(..) | ExerciseAction::GiveUp | ExerciseAction::Replay(_), Some(active))
            if active.work.is_withheld() => {}
        (ExerciseAction::NewNumbers, Some(active)) => {
            let task = Task { polygon: None, ..active.task().clone() };
            let assignment = Assignment::free_practice(task, active.work.set.conventions);
            let work = with_new_numbers(&state.progress, assignment, services.random_seed());
            resume(state, services, work);
        }
        (ExerciseAction::SetLevel(level), Some(active)) => {
            let work = work_at_level(&state.progress, &active.work, level, services.random_seed());
            resume(state, services, work);
        }
        (ExerciseAction::UseOtherAnswer(other), Some(_)) => use_other_answer(state, other)?,
        (ExerciseAction::DeleteOtherAnswer(other), Some(active)) => {
            if let Some(attempt) = Arc::make_mut(&mut state.progress).attempt_mut(&active.work) {
                attempt.delete_other_answer(&other);
            }
        }
        (ExerciseAction::Sign(student), Some(active)) => {
            let work = StudentWork { name: student.name, ..StudentWork::new(active.work.set.clone(), &student.id) };
            state.preferences.student.clone_from(&work.student);
            state.preferences.student_name.clone_from(&work.name);
            resume(state, services, work);
        }
        (ExerciseAction::GoToTask(task), Some(active)) => {
            active.work.task = task.min(active.work.answers.len() - 1);
            *active = ActiveExercise::new(active.work.clone(), active.language);
            make_sheet(state, services);
        }
        (ExerciseAction::GoToStage(stage), Some(active)) => active.go_to_stage(stage),
        (ExerciseAction::SheetReady(work, sheet), Some(active)) => {
            if work.is_same_as(&active.work) && work.task == active.work.task {
                // A translated sheet stays at its stage.
                let is_translation = active.problem.replace(sheet).is_some();
                active.lay_out(reader);
                if is_translation {
                    active.go_to_stage(active.stage);
                } else {
                    active.go_to_opening_stage();
                }
                open_code_document(state, services)?;
            }
        }
        (ExerciseAction::SetAnswer(blank, text), Some(active)) => active.set_answer(blank, text),
        (ExerciseAction::FocusBlank(blank), Some(active)) => active.focus_blank(blank),
        (ExerciseAction::Check, Some(active)) => match active.code_judge().cloned() {
            Some(judge) => {
                let code = state.document.setup().student_code(judge.part).unwrap_or_default().to_owned();
                active.set_answer(0, code.clone());
                services.spawn(TaskScope::document(&state.document), async move {
                    let failure = judge.judge(&code).await;
                    Ok(ExerciseAction::CodeJudged(code, failure).into())
                });
            }
            None => active.check(),
        },
        // The code has been edited since it was checked.
        (ExerciseAction::CodeJudged(code, _), Some(active)) if code != active.code() => {}
        (ExerciseAction::CodeJudged(_, None), Some(active)) => active.mark(),
        (ExerciseAction::GiveUp, Some(active)) => {
            if !active.is_marked() {
                Arc::make_mut(&mut state.progress).record_show_me(&active.work);
            }
            active.mark();
        }
        (ExerciseAction::CodeJudged(_, Some(failure)), Some(_)) => show_failed_scene(state, services, failure)?,
        (ExerciseAction::LightLine(line), Some(active)) => active.lit_line = Some(line),
        (ExerciseAction::Replay(slip), Some(active)) => {
            if let Some((sheet, stage)) = active.current_stage() {
                let edits = slip.as_ref().map_or(&[][..], |slip| &slip.edits);
                let setup = Setup { cursor: stage.start.clone(), ..sheet.setup.edited(edits)? };
                active.replay = Some(slip.map_or(Replay::Right, |slip| Replay::Slip(slip.explanation)));
                open_in_debugger(state, services, setup);
            }
        }
        (ExerciseAction::LeaveDebugger, Some(active)) => {
            if active.replay.take().is_some() {
                return_to_previous_document(state, services);
                state.dismiss_notice();
            }
        }
        (ExerciseAction::Leave, Some(_)) => state.leave_exercise(),
    }
    if let Some(active) = &state.exercise {
        active.save(&mut state.progress);
    }
    Ok(())
}

fn begin(state: &mut State, services: &mut Services, assignment: Assignment) {
    let work = work_to_begin(state, assignment, services.random_seed());
    resume(state, services, work);
}

fn begin_from_stop(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    let Some((lesson, stop)) = state.document.lesson() else { return Ok(()) };
    let Some(id) = &lesson.stops()[*stop].exercise else { return Ok(()) };
    let conventions = lesson.conventions().unwrap_or(state.preferences.conventions);
    let action = ExerciseAction::practise(exercise::by_id(id)?, conventions);
    handle_exercise_action(state, services, action)
}

/// Opens `work`, with whatever has been saved of the same attempt.
fn resume(state: &mut State, services: &mut Services, work: StudentWork) {
    state.leave_exercise();
    let work = Arc::make_mut(&mut state.progress).merge_work(work);
    state.exercise = Some(ActiveExercise::new(work, state.preferences.language));
    // The exercise covers the document, so whatever was going on there stops.
    state.per_document.playback.pause();
    state.per_document.scene_editor.cancel_drawing();
    state.per_document.dialog = None;
    state.dismiss_notice();
    make_sheet(state, services);
}

/// Stores work that has been marked all at once, and shows its marks and its hand-in if it is still open.
fn show_finished(state: &mut State, services: &mut Services, work: StudentWork) {
    // Another window may have been first, and then its hand-in stands.
    if state.progress.attempt(&work).is_some_and(|attempt| !attempt.work().is_withheld()) {
        return;
    }
    let reader = state.reader();
    let Some(active) = state.exercise.as_mut().filter(|active| active.work.is_same_as(&work)) else {
        Arc::make_mut(&mut state.progress).merge_work(work);
        return;
    };
    active.work.answers = work.answers;
    active.lay_out(reader);
    active.go_to_opening_stage();
    let work = active.work.clone();
    Arc::make_mut(&mut state.progress).save_work(&work, true);
    show_answer_in_document(state);
    if work.set.is_assigned() {
        handle_sharing_action(state, services, SharingAction::Share(ShareSubject::HandIn(work)));
    } else {
        state.open_dialog(Dialog::PaperMarks(Box::new(work)));
    }
}

/// If it is the attempt on the screen, free practice goes on with another. A final hand-in is kept, since the same
/// problems could otherwise be begun again with their solutions known.
fn delete_attempt(state: &mut State, services: &mut Services, work: &StudentWork) {
    if state.progress.attempt(work).is_some_and(|attempt| attempt.work().is_final()) {
        return;
    }
    let deleted = state.exercise.take_if(|active| active.work.is_same_as(work));
    Arc::make_mut(&mut state.progress).delete_attempt(work);
    if let Some(deleted) = deleted
        && work.set.is_free_practice()
        && state.dialog().is_none()
    {
        let task = Task { exercise: deleted.task().exercise.clone(), ..Task::default() };
        begin(state, services, Assignment::free_practice(task, work.set.conventions));
    }
}

/// Code can be looked at and run even after the exercise has been marked, but it then no longer becomes the answer.
fn use_other_answer(state: &mut State, other: OtherAnswer) -> Result<(), Problem> {
    let Some(active) = state.exercise.as_mut().filter(|active| active.work.task == other.task) else { return Ok(()) };
    if active.blank_status(other.blank) == BlankStatus::Open
        && let Some(attempt) = Arc::make_mut(&mut state.progress).attempt_mut(&active.work)
    {
        attempt.delete_other_answer(&other);
        attempt.keep_other_answer(OtherAnswer { text: active.answers().typed_in(other.blank).to_owned(), ..other });
        active.set_answer(other.blank, other.text.clone());
        show_answer_in_document(state);
    } else if let Some(part) = active.code_judge().map(|judge| judge.part) {
        handle_code_editor_action(state, CodeEditorAction::UseCode(part, other.text))?;
    }
    Ok(())
}

/// Makes the open exercise show its attempt, after another window or a backup has changed the progress.
pub fn follow_saved_attempt(state: &mut State, earlier_progress: &Progress) {
    let reader = state.reader();
    let Some(active) = &mut state.exercise else { return };
    let earlier = earlier_progress.attempt(&active.work);
    let Some(attempt) = state.progress.attempt(&active.work) else {
        // An empty attempt is dropped without the student's asking, so that is no reason to close it.
        if earlier.is_some_and(|deleted| !deleted.is_empty()) {
            state.exercise = None;
        }
        return;
    };
    if earlier == Some(attempt) {
        return;
    }
    let shown = active.answers().clone();
    active.work.answers.clone_from(&attempt.work().answers);
    if active.answers().marked != shown.marked || active.answers().first_tries != shown.first_tries {
        // The debugger's side panel would give away the working of a stage that is still open.
        active.end_replay();
        active.lay_out(reader);
        active.go_to_opening_stage();
    } else {
        active.judge();
    }
    if active.code() != shown.typed_in(0) {
        show_answer_in_document(state);
    }
}

/// Puts the answer of an exercise in code into its document, after it has been changed from outside the document.
fn show_answer_in_document(state: &mut State) {
    let Some(active) = state.exercise.as_mut().filter(|active| active.has_code_document()) else { return };
    active.failure = None;
    let Some(judge) = active.code_judge() else { return };
    let edit = Edit::set(judge.part.key(), active.code_or_starter(judge));
    if let Ok(setup) = state.document.setup().edited(&[edit]) {
        state.document.replace(setup);
    }
}

/// Begins free practice again in other conventions, behind the dialog in which they were chosen.
pub fn restart_exercise_in_conventions(state: &mut State, services: &mut Services, conventions: Conventions) {
    let Some(active) = state.exercise_on_screen() else { return };
    if active.work.set.is_free_practice() && active.work.set.conventions != conventions {
        let assignment = Assignment { conventions, ..active.work.set.clone() };
        state.keeping_dialog(|state| begin(state, services, assignment));
    }
}

/// Makes the sheet again if the language has changed, since a lesson's question is worded when its sheet is made.
pub fn translate_sheet(state: &mut State, services: &mut Services) {
    if state.exercise.as_ref().is_some_and(|active| active.language != state.preferences.language) {
        make_sheet(state, services);
    }
}

fn make_sheet(state: &mut State, services: &mut Services) {
    let reader = state.reader();
    let Some(active) = &mut state.exercise else { return };
    // An assignment's numbers are drawn from the student's name.
    if active.needs_student_name() {
        return;
    }
    active.language = reader.language;
    let work = active.work.clone();
    services.spawn(TaskScope::App, async move {
        let sheet = work.set.sheet(&mut SheetGenerator::default(), work.task, &work.student, reader).await?;
        Ok(ExerciseAction::SheetReady(work, sheet).into())
    });
}

/// Opens a setup without leaving the exercise, as opening a document otherwise does.
fn open_in_debugger(state: &mut State, services: &mut Services, setup: Setup) {
    let active = state.exercise.take();
    open_setup(state, services, setup);
    state.exercise = active;
}

/// Gives an exercise in code a document of its own, in which the student writes and steps the code.
fn open_code_document(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    let Some(active) = state.exercise.as_ref().filter(|active| !active.has_code_document()) else { return Ok(()) };
    let Some(judge) = active.code_judge() else { return Ok(()) };
    let mut setup = judge.setup(0, active.code_or_starter(judge))?;
    // The comparison with the right picture is covered for now, so the student's own picture takes its place.
    if active.work.is_withheld() {
        setup.view.panels = catalog::owned_layout(&[&["source"], &["picture|beside", "variables|watch"]]);
    }
    open_in_debugger(state, services, setup);
    if let Some(active) = &mut state.exercise {
        active.code_document = Some(state.document.lineage());
    }
    Ok(())
}

/// Puts the test scene that the code failed on into the document, and keeps the student's view and breakpoints.
fn show_failed_scene(state: &mut State, services: &mut Services, failure: FailedScene) -> Result<(), Problem> {
    let Some(active) = &mut state.exercise else { return Ok(()) };
    let Some(judge) = active.code_judge() else { return Ok(()) };
    let scene = judge.setup(failure.scene, active.code())?;
    active.failure = Some(failure);
    let Setup { view, breakpoints, .. } = Setup::clone(state.document.setup());
    state.document.replace(Setup { view, breakpoints, ..scene });
    services.move_cursor(state, CursorMove::To(Anchor::default()));
    Ok(())
}

/// Copies the document's code into the answer of an exercise in code, and leaves the exercise when its document is no
/// longer open. Any action may change the document, so this runs after each one.
pub fn sync_code_answer(state: &mut State) {
    let Some(active) = &mut state.exercise else { return };
    let Some(lineage) = active.code_document else { return };
    if lineage != state.document.lineage() {
        state.leave_exercise();
        return;
    }
    if let Some(judge) = active.code_judge()
        && let Some(code) = state.document.setup().student_code(judge.part)
        && code != active.code()
        && code != active.code_or_starter(judge)
        && !active.is_marked()
    {
        active.set_answer(0, code.to_owned());
        active.failure = None;
        active.save(&mut state.progress);
    }
}
