//! Carries out the playback actions, and takes the steps that fall due while playing.

use super::{action::PlaybackAction, state::PlayTimer};
use crate::{
    app::{
        document::edit::edit_document,
        services::Services,
        state::{Notice, State},
    },
    base::{Problem, text},
    engine::{
        catalog,
        session::{CursorMove, SessionCommand},
        setup::edits,
        timeline::Anchor,
    },
    exhibit::Edit,
    pipeline::shading::phong,
    step::{Level, Place},
};

pub fn handle_playback_action(
    state: &mut State,
    services: &mut Services,
    action: PlaybackAction,
) -> Result<(), Problem> {
    match action {
        PlaybackAction::Move(cursor_move) => move_as_user(state, services, cursor_move),
        PlaybackAction::StepInto => change_depth(state, services, Level::Term)?,
        PlaybackAction::StepOut => {
            if state.snapshot.step.as_ref().is_some_and(|step| step.line.is_inner()) {
                change_depth(state, services, Level::Line)?;
            }
        }
        PlaybackAction::TogglePlay => toggle_play(state, services),
        PlaybackAction::ToggleBreakpoint(line) => {
            let lines = edits::toggled(&state.document.setup().breakpoints.lines, line.to_owned());
            edit_document(state, vec![Edit::set("breakpoints.lines", lines)])?;
        }
        PlaybackAction::HaltRendering => halt_rendering(state, services),
        PlaybackAction::ResumeRendering => {
            state.per_document.playback.pause();
            services.worker.send(SessionCommand::Resume);
        }
        PlaybackAction::ShowTransport => state.per_document.playback.is_transport_requested = true,
    }
    Ok(())
}

/// Moves the cursor as the transport bar's buttons do, which also pauses and shows the bar.
pub fn move_as_user(state: &mut State, services: &mut Services, cursor_move: CursorMove) {
    let per_document = &mut state.per_document;
    per_document.playback.pause();
    per_document.playback.is_transport_requested = true;
    per_document.lesson.mark_touched();
    per_document.notice.take_if(|notice| matches!(notice, Notice::Info(_)));
    if is_blocked_by_question(state, &cursor_move) {
        state.show_info(text!("question-fenced"));
    }
    services.move_cursor(state, cursor_move);
}

/// Whether a move would go beyond the last step that the open question allows.
fn is_blocked_by_question(state: &State, cursor_move: &CursorMove) -> bool {
    let is_forward = match cursor_move {
        CursorMove::By(_, count) => *count > 0,
        CursorMove::ToNextBreakpoint => true,
        CursorMove::To(anchor) => anchor.is_end(),
        _ => false,
    };
    is_forward
        && state.is_snapshot_current
        && state.document.open_question().is_some()
        && state.snapshot.step.as_ref().is_some_and(|step| step.at_limit)
}

pub fn halt_rendering(state: &mut State, services: &mut Services) {
    state.per_document.playback.pause();
    services.worker.send(SessionCommand::Halt);
}

/// Steps into or out of the lighting, by switching to steps of `level` and taking one. From a finished picture it goes
/// back to where the picked pixel is lit.
fn change_depth(state: &mut State, services: &mut Services, level: Level) -> Result<(), Problem> {
    let Some(step) = state.snapshot.step.clone() else { return Ok(()) };
    if !catalog::entry(state.method()).levels.contains(&Level::Term) {
        return Ok(());
    }
    if step.at_end
        && step.step_into.is_none()
        && let Some(pixel) = state.document.setup().view.pixel
    {
        state.show_info(text!("step-never-lit", pixel = pixel));
        return Ok(());
    }
    edit_document(state, vec![edits::assign("view.by", level)])?;
    let cursor_move = match step.step_into {
        Some(anchor) => CursorMove::BackTo(anchor),
        None if step.at_end => CursorMove::To(Anchor::on(&phong::COLOR, Place::NOWHERE)),
        None => CursorMove::By(level, 1),
    };
    move_as_user(state, services, cursor_move);
    Ok(())
}

fn toggle_play(state: &mut State, services: &mut Services) {
    if state.per_document.playback.is_playing() {
        state.per_document.playback.pause();
        return;
    }
    let is_at_end = state.snapshot.step.as_ref().is_none_or(|step| step.at_end || step.at_limit);
    let first_move = if is_at_end { CursorMove::To(Anchor::start()) } else { CursorMove::By(state.level(), 1) };
    services.move_cursor(state, first_move);
    state.per_document.lesson.mark_touched();
    state.per_document.playback.timer = Some(PlayTimer { counted_until: services.time(), steps_due: 0.0 });
}

/// Takes the steps that are due in this frame, but never more than the worker keeps up with.
pub fn advance_playback(state: &mut State, services: &mut Services) {
    let Some(mut timer) = state.per_document.playback.timer.take() else { return };
    let speed = state.preferences.speed;
    let now = services.time();
    let elapsed = (now - timer.counted_until).min(1.0 / speed + 0.1);
    timer.counted_until = now;
    timer.steps_due = (timer.steps_due + elapsed * speed).min(1.0 + speed / 10.0);

    let is_worker_ready = services.is_up_to_date(&state.snapshot);
    let must_stop = state.snapshot.step.as_ref().is_none_or(|step| step.at_end || step.at_limit || step.at_breakpoint);
    if is_worker_ready && !must_stop && timer.steps_due >= 1.0 {
        let steps = CursorMove::By(state.level(), timer.steps_due as i64);
        services.move_cursor(state, steps);
        timer.steps_due = timer.steps_due.fract();
    }
    services.context.request_repaint_after_secs(((1.0 - timer.steps_due) / speed).max(0.0) as f32);
    if !(is_worker_ready && must_stop) {
        state.per_document.playback.timer = Some(timer);
    }
}
