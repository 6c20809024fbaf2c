//! Plays a beat, which is what one click does at a stop, and animates the beats that take time.

use super::state::{AnimatedValue, BeatAnimation};
use crate::{
    app::{
        exercise::{action::ExerciseAction, handler::handle_exercise_action},
        exhibits::dock_layout,
        lesson::{action::LessonAction, handler::handle_lesson_action},
        services::Services,
        state::State,
    },
    base::{Problem, control_domain::as_number},
    engine::{
        catalog,
        session::CursorMove,
        setup::{Setup, edits},
    },
    exhibit::Edit,
    scene::Technique,
    teaching::lesson::{self, Beat},
};
use toml::Value;

/// The seconds that a slider takes to reach its new value.
const SWEEP_SECONDS: f64 = 1.2;
/// The seconds that each of several steps is shown for.
const STEP_SECONDS: f64 = 0.45;

/// The stop's next beat and its index. A reveal is skipped if the answer is already shown.
pub(super) fn next_beat(state: &State) -> Option<(usize, Beat)> {
    let (lesson, stop) = state.document.lesson()?;
    let is_question_open = state.document.open_question().is_some();
    let mut remaining = lesson.beats(*stop).into_iter().enumerate().skip(state.per_document.beats.played);
    remaining.find(|(_, beat)| *beat != Beat::Reveal || is_question_open)
}

pub(super) fn play_beat(state: &mut State, services: &mut Services, beat: Beat) -> Result<(), Problem> {
    let mut animation = BeatAnimation { start_time: services.time(), ..BeatAnimation::default() };
    let mut edits = Vec::new();
    match beat {
        Beat::Reveal => return handle_lesson_action(state, services, LessonAction::RevealAnswer),
        Beat::Begin => return handle_exercise_action(state, services, ExerciseAction::BeginFromStop),
        Beat::Sweep(key) => {
            if let Some(from) = state.value(&key)
                && let Some(to) = lesson::sweep_target(&key, &from)
            {
                animation.values.push(AnimatedValue { key, from, to });
            }
        }
        Beat::Set(values) => {
            for (key, to) in values {
                if let Some(from) = state.value(&key) {
                    animation.values.push(AnimatedValue { key, from, to });
                }
            }
        }
        Beat::Pick(pixel) => edits.push(Edit::pick_pixel(state.document.convert_authored_pixel(pixel))),
        Beat::Tab(id) => edits.push(Edit::set("view.panels", dock_layout::bring_to_front(state.layout(), &id))),
        Beat::Steps(count) => {
            animation.total_steps = count;
            animation.duration = STEP_SECONDS * f64::from(count.saturating_sub(1));
        }
    }
    // Radiosity would start again in every frame of a sweep, so its values jump.
    let is_too_slow = catalog::entry(state.method()).techniques.contains(Technique::Patches);
    let has_number = animation.values.iter().any(|value| !value.to.is_str() && !value.to.is_bool());
    if has_number && !is_too_slow {
        animation.duration = SWEEP_SECONDS;
    }
    let setup = state.document.setup().edited(&edits)?;
    state.document.replace_without_undo(setup);
    state.per_document.beats.animation = Some(animation);
    advance_beat_animation(state, services)
}

/// Shows this frame of the animation, if there is one. A click that is waiting makes it jump to its end.
pub(super) fn advance_beat_animation(state: &mut State, services: &mut Services) -> Result<(), Problem> {
    let Some(mut animation) = state.per_document.beats.animation.take() else { return Ok(()) };
    let elapsed = services.time() - animation.start_time;
    let is_running = state.presenter.queued_clicks.is_empty() && elapsed < animation.duration;
    let progress = if is_running { elapsed / animation.duration } else { 1.0 };

    let smoothstep = progress * progress * (3.0 - 2.0 * progress);
    let mut setup = Setup::clone(state.document.setup());
    for AnimatedValue { key, from, to } in &animation.values {
        setup = setup.edited(&[edits::control(&setup, key, interpolate(from, to, smoothstep))])?;
    }
    state.document.replace_without_undo(setup);

    // The first step is taken at once, and the last at the end.
    let later_steps = f64::from(animation.total_steps.saturating_sub(1));
    let steps_due = animation.total_steps.min(1 + (progress * later_steps) as u32);
    if steps_due > animation.steps_taken {
        let steps = CursorMove::By(state.level(), (steps_due - animation.steps_taken).into());
        services.move_cursor(state, steps);
        state.presenter.is_waiting_for_steps = true;
        state.is_snapshot_current = false;
    }
    animation.steps_taken = steps_due;
    if progress < 1.0 {
        state.per_document.beats.animation = Some(animation);
    }
    Ok(())
}

/// The value a fraction `t` of the way from one to the other. A value that is not a number changes at once.
fn interpolate(from: &Value, to: &Value, t: f64) -> Value {
    match (from, to, as_number(from)) {
        (Value::Array(from), Value::Array(to), _) if from.len() == to.len() => {
            Value::Array(from.iter().zip(to).map(|(from, to)| interpolate(from, to, t)).collect())
        }
        (_, &Value::Integer(to), Some(from)) => Value::Integer((from + (to as f64 - from) * t).round() as i64),
        (_, &Value::Float(to), Some(from)) if t < 1.0 => Value::Float(((from + (to - from) * t) * 1e3).round() / 1e3),
        _ => to.clone(),
    }
}
