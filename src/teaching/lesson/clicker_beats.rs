//! Beats: what each press of a lecturer's clicker does at a stop.

use super::{Lesson, domain_of};
use crate::{
    base::{Pixel, Problem, control_domain::as_number, limits, text, toml_file},
    engine::{
        catalog,
        setup::{Setup, controls, dotted_keys, edits},
    },
    exhibit::Domain,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use toml::Value;

/// The number of single steps in the default beats of a stop that opens part of the way through its algorithm.
const DEFAULT_STEP_BEATS: u32 = 3;

/// One press of the clicker. In TOML it is a word such as `"reveal"`, or a table with one key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Beat {
    Reveal,
    /// Moves a control to the value that [`sweep_target`] chooses.
    Sweep(String),
    /// Moves some controls to these values.
    Set(BTreeMap<String, Value>),
    Pick(Pixel),
    /// Brings a panel's tab to the front.
    Tab(String),
    Steps(u32),
    /// Opens the stop's exercise.
    Begin,
}

impl Lesson {
    /// Returns a stop's own beats, or else the default ones. If the stop has a question that no beat reveals, a reveal is
    /// put first.
    pub fn beats(&self, index: usize) -> Vec<Beat> {
        let stop = &self.stops()[index];
        let mut beats = stop.beats.clone().unwrap_or_else(|| self.default_beats(index));
        if stop.question.is_some() && !beats.contains(&Beat::Reveal) {
            beats.insert(0, Beat::Reveal);
        }
        beats
    }

    /// Takes a few steps, sweeps each control that the reveal leaves alone, and then opens any exercise.
    fn default_beats(&self, index: usize) -> Vec<Beat> {
        let stop = &self.stops()[index];
        let setup = self.revealed_setup(index).unwrap_or_default();
        let steps = stop.clicks.unwrap_or(if setup.cursor.is_end() { 0 } else { DEFAULT_STEP_BEATS });
        let mut beats = vec![Beat::Steps(1); limits::BEATS.min(steps as usize)];
        for key in &stop.controls {
            if stop.question.as_ref().is_some_and(|question| question.changes(key)) {
                continue;
            }
            beats.push(Beat::Sweep(key.clone()));
            // A second sweep shows the last of three choices.
            if matches!(domain_of(key), Some(Domain::Choice(choices)) if choices.len() == 3) {
                beats.push(Beat::Sweep(key.clone()));
            }
        }
        if stop.exercise.is_some() {
            beats.push(Beat::Begin);
        }
        beats
    }

    /// Checks that a stop's beats name only controls and panels that exist, with values that they accept.
    pub(super) fn validate_beats(&self, index: usize) -> Result<(), Problem> {
        let Some(beats) = &self.stops()[index].beats else { return Ok(()) };
        if beats.len() > limits::BEATS {
            return Err(
                Problem::new(text!("problem-too-many", limit = limits::BEATS)).at_key(format!("stop.{index}.beats"))
            );
        }
        let setup = self.revealed_setup(index)?;
        for (i, beat) in beats.iter().enumerate() {
            validate_beat(beat, &setup).map_err(|problem| problem.at_key(format!("stop.{index}.beats.{i}")))?;
        }
        Ok(())
    }
}

fn validate_beat(beat: &Beat, setup: &Setup) -> Result<(), Problem> {
    match beat {
        Beat::Sweep(key) => require_control(key),
        Beat::Set(values) => {
            for (key, value) in values {
                require_control(key)?;
                let mut table = setup.to_table();
                dotted_keys::apply(&mut table, &edits::control(setup, key, value.clone()))?;
                catalog::check_view(&toml_file::from_table::<Setup>(table)?.view)?;
            }
            Ok(())
        }
        Beat::Tab(id) if catalog::all_panels().all(|spec| spec.id != id) => {
            Err(catalog::unknown_name(id, catalog::all_panels().map(|spec| spec.id)))
        }
        _ => Ok(()),
    }
}

fn require_control(key: &str) -> Result<(), Problem> {
    match domain_of(key) {
        Some(_) => Ok(()),
        None => Err(catalog::unknown_name(key, controls::all().map(|control| control.pattern))),
    }
}
/// Chooses a value for a control that is far enough from `now` for an audience to see the difference.
pub fn sweep_target(key: &str, now: &Value) -> Option<Value> {
    let numbers: Vec<f64> =
        now.as_array().map_or(std::slice::from_ref(now), Vec::as_slice).iter().filter_map(as_number).collect();
    let mean = numbers.iter().sum::<f64>() / numbers.len().max(1) as f64;
    let far_side =
        |min: f64, max: f64, at: f64| min + (max - min) * if at - min < (max - min) / 2.0 { 0.85 } else { 0.15 };
    let round_to_two_digits = |value: f64| format!("{value:.1e}").parse().unwrap_or(value);
    Some(match (domain_of(key)?, &numbers[..]) {
        (Domain::Toggle, _) => (!now.as_bool()?).into(),
        (Domain::Choice(choices), _) => choices
            [choices.iter().position(|&word| now.as_str() == Some(word)).map_or(0, |i| (i + 1) % choices.len())]
        .into(),
        (Domain::Number(min, max), _) => round_to_two_digits(far_side(min, max, mean)).into(),
        (Domain::Log(min, max), _) => round_to_two_digits(far_side(min.ln(), max.ln(), mean.ln()).exp()).into(),
        (Domain::Integer(min, max), _) => {
            let is_low = mean * mean < f64::from(min.max(1)) * f64::from(max);
            (if is_low { (mean * 3.0).max(mean + 2.0) } else { mean / 3.0 }.round() as u32).clamp(min, max).into()
        }
        // Emission and scale have no natural maximum, so they are halved.
        (Domain::Channels(max), _) if max > 2.0 => {
            round_to_two_digits(if mean > 0.0 { mean / 2.0 } else { 1.0 }).into()
        }
        (Domain::Channels(max), _) => round_to_two_digits(far_side(0.0, max, mean).min(1.7)).into(),
        (Domain::Color, &[r, g, b]) if (r - g).abs().max((g - b).abs()) > 0.1 => vec![b, r, g].into(),
        (Domain::Color, _) => vec![0.8, 0.15, 0.1].into(),
        (Domain::Vector, &[x, y, z]) => {
            vec![round_to_two_digits(0.8 * x - 0.6 * z), y, round_to_two_digits(0.6 * x + 0.8 * z)].into()
        }
        (Domain::Size, _) => Vec::from_iter(numbers.iter().map(|side| (side / 2.0).ceil() as u32)).into(),
        (Domain::Vector, _) => return None,
    })
}
