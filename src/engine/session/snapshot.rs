//! The snapshot, in which a session publishes its panels, its current step and its progress.

use super::MoveResult;
use crate::{
    base::{Problem, Text, Value, control_domain::as_number, number, text::Arguments},
    engine::{
        setup::{Setup, dotted_keys, edits},
        timeline::Anchor,
    },
    exhibit::Panel,
    scene::Scene,
    step::{Line, Place},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

/// The step at the cursor.
#[derive(Clone, Debug)]
pub struct CurrentStep {
    pub number: u64,
    pub at_end: bool,
    pub at_limit: bool,
    pub at_breakpoint: bool,
    pub move_result: MoveResult,
    pub anchor: Anchor,
    pub line: &'static Line,
    /// All the lines of the algorithm's pseudocode.
    pub lines: Vec<&'static Line>,
    pub place: Place,
    pub sentence: Text,
    pub arguments: Arguments,
    /// At the end, an anchor for where the lighting of the picked pixel begins. The last step that matches is meant.
    pub step_into: Option<Anchor>,
}

/// A session's latest results. Whatever is missing is not ready yet, so its previous value should stay on the screen.
#[derive(Clone, Default)]
pub struct Snapshot {
    /// The number of commands that it responds to.
    pub serial: u64,
    /// The setup that was asked for.
    pub setup: Arc<Setup>,
    pub scene: Option<Arc<Scene>>,
    pub panels: BTreeMap<&'static str, Arc<Panel>>,
    pub step: Option<CurrentStep>,
    /// The ids of the panels, and `step` for the step, that are kept from an earlier setup until they are ready again.
    pub outdated: BTreeSet<&'static str>,
    /// The number of steps that are known so far.
    pub steps: u64,
    /// The fraction of the timeline that has been indexed.
    pub indexed: f32,
    /// The fraction of the finished picture that has been rendered.
    pub rendered: f32,
    /// The fraction of a model file that has been read, while one is being read.
    pub loading: Option<f32>,
    pub problem: Option<Problem>,
    pub halted: bool,
    /// Whether the cursor is still moving.
    pub moving: bool,
    /// Whether nothing more will come until the next command.
    pub settled: bool,
}

impl Snapshot {
    /// Updates this snapshot from a newer one, keeping whatever that one lacks.
    pub fn merge(&mut self, mut newer: Self) {
        let mut outdated = std::mem::take(&mut self.outdated);
        if self.setup != newer.setup {
            outdated.extend(self.panels.keys().chain(&["step"]));
        }
        outdated.retain(|&id| !newer.panels.contains_key(id) && (id != "step" || newer.step.is_none()));
        self.panels.append(&mut newer.panels);
        let panels = std::mem::take(&mut self.panels);
        let step = self.step.take();
        let scene = self.scene.take();
        *self =
            Self { panels, outdated, step: newer.step.take().or(step), scene: newer.scene.take().or(scene), ..newer };
    }

    /// Returns the keys of all the facts that this snapshot can supply.
    pub fn fact_keys(&self) -> Vec<String> {
        let of_step = self.step.iter().flat_map(|step| &step.arguments).map(|(name, _)| format!("step.{name}"));
        let of_panels =
            self.panels.iter().flat_map(|(id, panel)| panel.facts.iter().map(move |(name, _)| format!("{id}.{name}")));
        let mut keys: Vec<String> = of_step.chain(of_panels).collect();
        dotted_keys::for_each_leaf(&self.setup.to_table(), &mut |key, _| keys.push(key.to_owned()));
        keys
    }

    /// Returns a value that a lesson quotes: `step.NAME`, `PANEL.NAME`, or a key of the setup.
    pub fn fact(&self, key: &str) -> Option<Value> {
        fn typed(value: &toml::Value) -> Option<Value> {
            match value {
                toml::Value::Array(items) => items.iter().map(typed).collect::<Option<_>>().map(Value::List),
                &toml::Value::Integer(whole) => Some(whole.into()),
                toml::Value::String(word) => Some(word.as_str().into()),
                &toml::Value::Boolean(truth) => Some(truth.into()),
                other => as_number(other).map(|value| number::short(value).into()),
            }
        }
        let (owner, name) = key.split_once('.')?;
        let setup = &self.setup;
        if owner == "step" {
            let (_, value) = self.step.as_ref()?.arguments.iter().find(|(known, _)| *known == name)?;
            return Some(value.clone());
        }
        let panel_fact = self.panels.get(owner).and_then(|panel| panel.value(name));
        let setting = || setup.get(key).or_else(|| edits::implied_value(setup, self.scene.as_deref(), key));
        panel_fact.cloned().or_else(|| typed(&setting()?))
    }
}
