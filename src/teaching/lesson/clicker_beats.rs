//! A stop's script: what each press of a clicker shows the hall.

use super::{Lesson, domain_of};
use crate::{
    base::{Pixel, Problem, control_domain::as_number, limits, text},
    engine::{
        catalog,
        setup::{controls, dotted_keys, edits},
    },
    exhibit::Domain,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use toml::Value;

/// The single steps that a clicker takes at a stop that has a cursor and does not say.
const DEFAULT_STEP_BEATS: u32 = 3;

/// One press. It is written as `"reveal"`, or as a table with one key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Beat {
    Reveal,
    /// Takes a control somewhere else, as [`swept`] chooses.
    Sweep(String),
    /// Takes some controls' keys to these values.
    Set(BTreeMap<String, Value>),
    Pick(Pixel),
    /// Brings a panel's tab to the front.
    Tab(String),
    Steps(u32),
    /// Opens the stop's exercise.
    Begin,
}

impl Lesson {
    /// A stop's own script, or else one that tries each control and takes a few steps.
    /// Either begins by revealing the question, unless it does so later.
    pub fn beats(&self, index: usize) -> Vec<Beat> {
        let stop = &self.stops()[index];
        let usual = || {
            let setup = self.setup(index, true).unwrap_or_default();
            let untried =
                stop.controls.iter().filter(|key| stop.question.as_ref().is_none_or(|question| !question.changes(key)));
            let turns = |key: &String| match domain_of(key) {
                Some(Domain::Choice(words)) if words.len() == 3 => 2,
                _ => 1,
            };
            let sweeps = untried.flat_map(|key| vec![Beat::Sweep(key.clone()); turns(key)]);
            let steps = stop
                .clicks
                .unwrap_or(if setup.cursor.is_end() { 0 } else { DEFAULT_STEP_BEATS })
                .min(limits::BEATS as u32);
            (0..steps)
                .map(|_| Beat::Steps(1))
                .chain(sweeps)
                .chain(stop.exercise.as_ref().map(|_| Beat::Begin))
                .collect()
        };
        let mut beats: Vec<Beat> = stop.beats.clone().unwrap_or_else(usual);
        if stop.question.is_some() && !beats.contains(&Beat::Reveal) {
            beats.insert(0, Beat::Reveal);
        }
        beats
    }

    /// Holds a script to name only controls and panels, with values that they take.
    pub fn validate_beats(&self, index: usize) -> Result<(), Problem> {
        let Some(beats) = &self.stops()[index].beats else { return Ok(()) };
        if beats.len() > limits::BEATS {
            return Err(
                Problem::new(text!("problem-too-many", limit = limits::BEATS)).at_key(format!("stop.{index}.beats"))
            );
        }
        let setup = self.setup(index, true)?;
        let control = |key: &String| {
            domain_of(key).ok_or_else(|| catalog::unknown_name(key, controls::all().map(|control| control.pattern)))
        };
        let check = |beat: &Beat| match beat {
            Beat::Sweep(key) => control(key).map(drop),
            Beat::Set(values) => values.iter().try_for_each(|(key, value)| {
                control(key)?;
                let mut table = setup.to_table();
                dotted_keys::apply(&mut table, &edits::control(&setup, key, value.clone()))?;
                catalog::check_view(&dotted_keys::deserialize::<crate::engine::setup::Setup>(table)?.view)
            }),
            Beat::Tab(id) if catalog::all_panels().all(|spec| spec.id != id) => {
                Err(catalog::unknown_name(id, catalog::all_panels().map(|spec| spec.id)))
            }
            _ => Ok(()),
        };
        (0..)
            .zip(beats)
            .try_for_each(|(i, beat)| check(beat).map_err(|problem| problem.at_key(format!("stop.{index}.beats.{i}"))))
    }
}

/// A value for a control that is far enough from `now` for a hall to see the difference.
pub fn sweep_target(key: &str, now: &Value) -> Option<Value> {
    let numbers: Vec<f64> =
        now.as_array().map_or(std::slice::from_ref(now), Vec::as_slice).iter().filter_map(as_number).collect();
    let mean = numbers.iter().sum::<f64>() / numbers.len().max(1) as f64;
    let across =
        |min: f64, max: f64, at: f64| min + (max - min) * if at - min < (max - min) / 2.0 { 0.85 } else { 0.15 };
    let tidy = |value: f64| format!("{value:.1e}").parse().unwrap_or(value);
    Some(match (domain_of(key)?, &numbers[..]) {
        (Domain::Toggle, _) => (!now.as_bool()?).into(),
        (Domain::Choice(words), _) => {
            words[words.iter().position(|&word| now.as_str() == Some(word)).map_or(0, |i| (i + 1) % words.len())].into()
        }
        (Domain::Number(min, max), _) => tidy(across(min, max, mean)).into(),
        (Domain::Log(min, max), _) => tidy(across(min.ln(), max.ln(), mean.ln()).exp()).into(),
        (Domain::Integer(min, max), _) => {
            let is_low = mean * mean < f64::from(min.max(1)) * f64::from(max);
            (if is_low { (mean * 3.0).max(mean + 2.0) } else { mean / 3.0 }.round() as u32).clamp(min, max).into()
        }
        // Emission and scale have no natural top.
        (Domain::Channels(max), _) if max > 2.0 => tidy(if mean > 0.0 { mean / 2.0 } else { 1.0 }).into(),
        (Domain::Channels(max), _) => tidy(across(0.0, max, mean).min(1.7)).into(),
        (Domain::Color, &[r, g, b]) if (r - g).abs().max((g - b).abs()) > 0.1 => vec![b, r, g].into(),
        (Domain::Color, _) => vec![0.8, 0.15, 0.1].into(),
        (Domain::Vector, &[x, y, z]) => vec![tidy(0.8 * x - 0.6 * z), y, tidy(0.6 * x + 0.8 * z)].into(),
        (Domain::Size, _) => Vec::from_iter(numbers.iter().map(|side| (side / 2.0).ceil() as u32)).into(),
        (Domain::Vector, _) => return None,
    })
}
