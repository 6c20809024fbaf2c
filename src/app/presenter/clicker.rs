//! What a clicker's buttons do. Forward plays a stop's beats and then goes to the next stop. Back undoes one click.

use super::{
    action::ClickerButton,
    beats::{advance_beat_animation, next_beat, play_beat},
    click_history::current_click_record,
    state::ClickRecord,
};
use crate::{
    app::{
        document::open::{enter_document, open_stop},
        exercise::{action::ExerciseAction, handler::handle_exercise_action},
        lesson::{action::LessonAction, handler::handle_lesson_action, record_progress::record_stop_changes},
        playback::handler::move_as_user,
        services::Services,
        state::State,
    },
    base::Problem,
    engine::{session::CursorMove, setup::Setup},
};

/// Whether no click is waiting and no beat is being animated.
pub fn is_clicker_idle(state: &State) -> bool {
    state.presenter.queued_clicks.is_empty() && state.per_document.beats.animation.is_none()
}

/// Advances the beat that is playing. When it has finished, carries out the next queued click.
pub fn advance_clicker(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    if !is_clicker_idle(state) {
        services.context.request_repaint();
    }
    advance_beat_animation(state, services)?;
    let presenter = &mut state.presenter;
    if state.per_document.beats.animation.is_some() || presenter.is_waiting_for_steps && !state.is_snapshot_current {
        return Ok(());
    }
    presenter.is_waiting_for_steps = false;
    let Some(button) = presenter.queued_clicks.pop_front() else { return Ok(()) };
    // While the screen is covered, a click only uncovers it.
    if presenter.is_screen_blank {
        presenter.is_screen_blank = false;
        return Ok(());
    }
    if state.dialog().is_some() {
        state.per_document.dialog = None;
        return Ok(());
    }
    match button {
        ClickerButton::Forward => click_forward(state, services),
        ClickerButton::Back => click_back(state, services),
    }
}

fn click_forward(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    state.per_document.playback.pause();
    if let Some((index, beat)) = next_beat(state) {
        state.presenter.history.extend(current_click_record(state));
        state.per_document.beats.played = index + 1;
        return play_beat(state, services, beat);
    }
    if !state.presenter.history_before_detour.is_empty() {
        return end_detour(state, services);
    }
    let Some(record) = current_click_record(state) else {
        let step = CursorMove::By(state.level(), 1);
        move_as_user(state, services, step);
        return Ok(());
    };
    let Some((lesson, stop)) = state.document.next_stop() else { return Ok(()) };
    // Opening a stop clears the history, which must survive when it is the clicker that opens it.
    let mut history = std::mem::take(&mut state.presenter.history);
    history.push(record);
    let result = open_stop(state, services, lesson, stop);
    state.presenter.history = history;
    result
}

fn click_back(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    if let Some(record) = state.presenter.history.pop() {
        restore(state, services, record)
    } else if !state.presenter.history_before_detour.is_empty() {
        end_detour(state, services)
    } else if state.document.lesson().is_some() {
        handle_lesson_action(state, services, LessonAction::PreviousStop)
    } else {
        let step = CursorMove::By(state.level(), -1);
        move_as_user(state, services, step);
        Ok(())
    }
}

/// Goes back to the place in the course that the lecturer left.
fn end_detour(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    state.presenter.history = std::mem::take(&mut state.presenter.history_before_detour);
    match state.presenter.history.pop() {
        Some(record) => restore(state, services, record),
        None => Ok(()),
    }
}

/// Shows what the audience saw when `record` was made.
fn restore(state: &mut State, services: &mut Services, record: ClickRecord) -> Result<(), Problem> {
    state.leave_exercise();
    record_stop_changes(state);
    services.autosave(state);
    let setup = Setup::clone(&record.setup);
    if state.document.setup().lesson == setup.lesson {
        state.document.replace_as_new_lineage(setup);
    } else {
        state.document.open(setup, Some(record.stop));
        state.document.set_cursor(record.cursor.clone());
        enter_document(state, services);
    }
    state.document.set_unsaved(record.is_unsaved);
    state.per_document.beats.played = record.beats_played;
    state.per_document.playback.pause();
    services.move_cursor(state, CursorMove::To(record.cursor));
    if record.is_exercise_shown {
        handle_exercise_action(state, services, ExerciseAction::BeginFromStop)?;
    }
    Ok(())
}
