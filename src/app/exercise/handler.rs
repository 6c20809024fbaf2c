//! Carries out the exercise's actions. The student's work is saved in their progress after each one.

use super::{action::ExerciseAction, state::ActiveExercise};
use crate::{
    app::{
        document::open::open_setup,
        services::{Services, TaskScope},
        state::State,
    },
    base::{Conventions, Problem},
    engine::{session::CursorMove, setup::Setup, timeline::Anchor},
    teaching::{
        assignment::{Assignment, StudentWork, Task},
        exercise::{self, FailedScene, SheetGenerator},
        progress::Progress,
    },
};

pub fn handle_exercise_action(
    state: &mut State,
    services: &mut Services,
    action: ExerciseAction,
) -> Result<(), Problem> {
    match (action, &mut state.exercise) {
        (ExerciseAction::Begin(assignment), _) => begin(state, services, assignment),
        (ExerciseAction::BeginFromStop, _) => begin_from_stop(state, services)?,
        (ExerciseAction::Resume(work), _) => resume(state, services, work),
        // The remaining actions need an exercise, which may have been left since they were asked for.
        (_, None) => {}
        (ExerciseAction::SetStudentName(name), Some(active)) => {
            let work = StudentWork::new(active.work.set.clone(), &name);
            state.preferences.student = work.student.clone();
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
                // A translated sheet stays at its stage, and a new one opens at the furthest stage reached.
                let stage = if active.sheet.is_some() { active.stage } else { usize::MAX };
                active.sheet = Some(sheet);
                active.go_to_stage(stage);
                open_code_document(state, services)?;
            }
        }
        (ExerciseAction::SetAnswer(blank, text), Some(active)) => active.set_answer(blank, text),
        (ExerciseAction::FocusBlank(blank), Some(active)) => active.focus_blank(blank),
        (ExerciseAction::Check, Some(active)) => match active.code_judge().cloned() {
            Some(judge) => {
                let code = active.code().to_owned();
                services.spawn(TaskScope::document(&state.document), async move {
                    let failure = judge.judge(&code).await;
                    Ok(ExerciseAction::CodeJudged(code, failure).into())
                });
            }
            None => active.check(),
        },
        // The code has been edited since it was checked.
        (ExerciseAction::CodeJudged(code, _), Some(active)) if code != active.code() => {}
        (ExerciseAction::CodeJudged(_, None) | ExerciseAction::GiveUp, Some(active)) => active.mark(),
        (ExerciseAction::CodeJudged(_, Some(failure)), Some(_)) => show_failed_scene(state, services, failure)?,
        (ExerciseAction::Replay(edits), Some(active)) => {
            if let Some((sheet, stage)) = active.current_stage() {
                let setup = Setup { cursor: stage.start.clone(), ..sheet.setup.edited(&edits)? };
                open_in_debugger(state, services, setup);
            }
        }
        (ExerciseAction::LeaveDebugger, Some(active)) => {
            active.is_in_debugger = false;
            state.per_document.playback.pause();
            state.dismiss_notice();
        }
        (ExerciseAction::Leave, Some(_)) => state.leave_exercise(),
    }
    if let Some(active) = &state.exercise {
        active.save(&mut state.progress);
    }
    Ok(())
}

/// Free practice with no seed continues an unfinished attempt at the same exercise, or else draws new numbers.
fn begin(state: &mut State, services: &mut Services, mut assignment: Assignment) {
    let work = if assignment.is_assigned() {
        let signed = StudentWork::new(assignment.clone(), &state.preferences.student);
        let is_begun = state.progress.saved_work().any(|saved| saved.is_same_as(&signed));
        if is_begun { signed } else { StudentWork::new(assignment, "") }
    } else if let Some(unfinished) = find_unfinished(&state.progress, &assignment) {
        unfinished.clone()
    } else {
        let seed = u64::from(services.random_seed() as u32);
        for task in &mut assignment.tasks {
            task.seed = task.seed.or(Some(seed));
        }
        StudentWork::new(assignment, "")
    };
    resume(state, services, work);
}

/// Finds unfinished work that equals `assignment` when only the names of its exercises are compared.
fn find_unfinished<'a>(progress: &'a Progress, assignment: &Assignment) -> Option<&'a StudentWork> {
    progress.saved_work().find(|saved| {
        let name_only = |task: &Task| Task { exercise: task.exercise.clone(), ..Task::default() };
        let tasks = saved.set.tasks.iter().map(name_only).collect();
        saved.tasks_done() == 0 && Assignment { tasks, ..saved.set.clone() } == *assignment
    })
}

fn begin_from_stop(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    let Some((lesson, stop)) = state.document.lesson() else { return Ok(()) };
    let Some(id) = &lesson.stops()[*stop].exercise else { return Ok(()) };
    let conventions = lesson.conventions().unwrap_or(state.preferences.conventions);
    let action = ExerciseAction::practise(exercise::by_id(id)?, conventions);
    handle_exercise_action(state, services, action)
}

/// Opens `work`, or the saved copy of it if that has got at least as far.
fn resume(state: &mut State, services: &mut Services, work: StudentWork) {
    state.leave_exercise();
    let saved = state
        .progress
        .saved_work()
        .find(|saved| saved.is_same_as(&work) && saved.stages_marked() >= work.stages_marked());
    state.exercise = Some(ActiveExercise::new(saved.cloned().unwrap_or(work), state.preferences.language));
    // The exercise covers the document, so whatever was going on there stops.
    state.per_document.playback.pause();
    state.per_document.scene_editor.cancel_drawing();
    state.per_document.dialog = None;
    state.dismiss_notice();
    make_sheet(state, services);
}

/// Begins free practice again in other conventions, behind the dialog in which they were chosen.
pub fn restart_exercise_in_conventions(state: &mut State, services: &mut Services, conventions: Conventions) {
    let Some(active) = state.exercise_on_screen() else { return };
    if !active.work.set.is_assigned() && active.work.set.conventions != conventions {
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
    let Some(active) = &mut state.exercise else { return };
    // An assignment's numbers are drawn from the student's name.
    if active.needs_student_name() {
        return;
    }
    let language = state.preferences.language;
    active.language = language;
    let work = active.work.clone();
    services.spawn(TaskScope::App, async move {
        let sheet = work.set.sheet(&mut SheetGenerator::default(), work.task, &work.student, language).await?;
        Ok(ExerciseAction::SheetReady(work, sheet).into())
    });
}

/// Opens a setup without leaving the exercise, as opening a document otherwise does.
fn open_in_debugger(state: &mut State, services: &mut Services, setup: Setup) {
    let active = state.exercise.take();
    open_setup(state, services, setup);
    state.exercise = active.map(|active| ActiveExercise { is_in_debugger: true, ..active });
}

/// Gives an exercise in code a document of its own, in which the student writes and steps the code.
fn open_code_document(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    let Some(active) = state.exercise.as_ref().filter(|active| !active.has_code_document()) else { return Ok(()) };
    let Some(judge) = active.code_judge() else { return Ok(()) };
    let code = if active.code().is_empty() { &judge.starter } else { active.code() };
    let setup = judge.setup(0, code)?;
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
    let code = active.code_judge().and_then(|judge| state.document.get(judge.part.key())?.as_str());
    if let Some(code) = code
        && code != active.code()
        && !active.is_marked()
    {
        active.set_answer(0, code.to_owned());
        active.failure = None;
        active.save(&mut state.progress);
    }
}
