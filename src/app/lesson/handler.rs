//! Carries out the lesson's actions, and judges the answers to its questions.

use super::{
    action::LessonAction,
    record_progress::{set_typed_answer, stop_record},
    state::{AnswerAttempts, StopState},
};
use crate::{
    app::{
        code_editor::handler::set_code_aside,
        document::open::{enter_document, open_stop},
        services::Services,
        state::State,
    },
    base::{Problem, text},
    engine::{session::CursorMove, setup::Setup},
    exhibit::Subject,
    scene::student_code::CodePart,
    teaching::{
        lesson::{self, AnswerForm},
        progress::AnswerOutcome,
    },
};
use std::sync::Arc;

pub fn handle_lesson_action(state: &mut State, services: &mut Services, action: LessonAction) -> Result<(), Problem> {
    match action {
        LessonAction::OpenStop(lesson, stop) => open_stop(state, services, lesson, stop)?,
        LessonAction::FollowLink(lesson, stop) => {
            let origin = state.document.lesson().cloned();
            open_stop(state, services, lesson, stop)?;
            state.per_document.lesson.linked_from = origin;
        }
        LessonAction::OpenFirstLesson => {
            let first = lesson::course().first().ok_or_else(|| Problem::new(text!("problem-not-a-lesson")))?;
            open_stop(state, services, Arc::clone(first), first.first_stop())?;
        }
        LessonAction::NextStop => {
            if let Some((lesson, stop)) = state.document.next_stop() {
                open_stop(state, services, lesson, stop)?;
            }
        }
        LessonAction::PreviousStop => {
            if let Some((lesson, stop)) = state.document.previous_stop() {
                open_stop(state, services, lesson, stop)?;
            }
        }
        LessonAction::RestoreStop => restore_stop(state, services)?,
        LessonAction::SelectAnswer(value) => state.per_document.lesson.attempts.selected = Some(value),
        LessonAction::TypeAnswer(typed) => set_typed_answer(state, typed),
        LessonAction::SubmitAnswer(value) => state.per_document.lesson.attempts.submitted = Some(value),
        LessonAction::RevealAnswer => reveal_answer(state, services)?,
        LessonAction::LightLine(line) => state.per_document.lesson.lit_line = Some(line),
        LessonAction::ReturnToQuestion => {
            if let Some((lesson, stop)) = state.document.lesson() {
                let setup = lesson.returned_to_question(*stop, state.document.setup())?;
                show_question_setup(state, services, setup);
            }
        }
        LessonAction::ReopenQuestion => reopen_question(state, services)?,
    }
    Ok(())
}

fn restore_stop(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    let Some((lesson, stop)) = state.document.lesson().cloned() else { return Ok(()) };
    let setup = lesson.authored_setup(stop, state.document.setup())?;
    for part in [CodePart::Light, CodePart::Draw] {
        set_code_aside(state, part);
    }
    let is_copy = state.document.is_copy_of_stop();
    state.document.open(setup, Some((lesson, stop)));
    state.document.set_copy_of_stop(is_copy);
    if !is_copy && let Some(record) = stop_record(state) {
        record.discard_changes();
    }
    enter_document(state, services);
    Ok(())
}

fn reveal_answer(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    let document = &state.document;
    if document.open_question().is_some()
        && let Some((lesson, stop)) = document.lesson()
    {
        let revealed = lesson.revealed(*stop, document.setup())?;
        show_question_setup(state, services, revealed);
        if let Some(record) = stop_record(state) {
            record.record_help();
        }
    }
    Ok(())
}

fn reopen_question(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    let document = &state.document;
    if document.setup().view.revealed
        && let Some((lesson, stop)) = document.lesson()
    {
        let reopened = lesson.reopened(*stop, document.setup())?;
        show_question_setup(state, services, reopened);
        state.per_document.lesson.clear_attempts();
        state.per_document.beats.rewind();
    }
    Ok(())
}

/// Shows the setup from before or after the reveal. This can be undone, but it is not an unsaved edit.
fn show_question_setup(state: &mut State, services: &mut Services, setup: Setup) {
    let cursor = setup.cursor.clone();
    let was_unsaved = state.document.is_unsaved();
    state.document.replace(setup);
    state.document.set_unsaved(was_unsaved);
    state.per_document.playback.pause();
    state.per_document.lesson.mark_touched();
    state.dismiss_notice();
    services.move_cursor(state, CursorMove::To(cursor));
}

/// If the question asks for an edge and one is among the `clicked` subjects, selects it as the answer.
pub fn select_clicked_edge(state: &mut State, clicked: &[Subject]) {
    if !state.posed_question().is_some_and(|posed| posed.form == AnswerForm::Edge) {
        return;
    }
    let Some(scene) = &state.snapshot.scene else { return };
    for subject in clicked {
        if let &Subject::Edge(polygon, ends) = subject {
            state.per_document.lesson.attempts.selected = Some(scene.geometry.edge_name(polygon, ends).into());
        }
    }
}

/// Judges the submitted answer, as soon as the question and the picture have caught up with the document.
pub fn judge_submitted_answer(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    let StopState { text, attempts, .. } = &mut state.per_document.lesson;
    let Some(Ok(posed)) = text.question() else { return Ok(()) };
    let Some(question_states) = text.question_states() else { return Ok(()) };
    let Some((lesson, stop)) = state.document.lesson() else { return Ok(()) };
    if attempts.key != posed.key {
        *attempts =
            AnswerAttempts { key: posed.key.clone(), submitted: attempts.submitted.take(), ..Default::default() };
    }

    let is_picture_ready = state.is_snapshot_current && state.snapshot.settled;
    if !text.is_current(&state.document) || posed.form == AnswerForm::Pixel && !is_picture_ready {
        return Ok(());
    }
    let Some(answer) = attempts.submitted.take() else { return Ok(()) };
    if state.document.open_question().is_none() || attempts.wrong.contains(&answer) {
        return Ok(());
    }
    let is_right = lesson.is_right(*stop, question_states, &state.snapshot, &answer);
    if is_right {
        attempts.right = Some(answer);
    } else {
        attempts.wrong.push(answer);
    }

    // With only two choices, a second attempt could not be wrong.
    let has_two_choices = matches!(&posed.form, AnswerForm::Choice(choices) if choices.len() < 3);
    let allowed_attempts = if has_two_choices { 1 } else { 2 };
    let is_over = is_right || attempts.wrong.len() >= allowed_attempts;
    if let Some(record) = stop_record(state) {
        record.record_answer(if is_right { AnswerOutcome::Right } else { AnswerOutcome::Missed });
    }
    // Each attempt begins with an empty field.
    set_typed_answer(state, String::new());
    if is_over {
        reveal_answer(state, services)?;
    }
    Ok(())
}
