//! What a session has to show.

use super::MoveResult;
use crate::{
    base::{Problem, Text, Value, control_domain::as_number, number, text::Arguments},
    engine::{
        setup::{Setup, edits},
        timeline::Anchor,
    },
    exhibit::Panel,
    scene::Scene,
    step::{Line, Place},
};
use std::{collections::BTreeMap, sync::Arc};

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
    /// All the algorithm's lines.
    pub lines: Vec<&'static Line>,
    pub place: Place,
    pub sentence: Text,
    pub arguments: Arguments,
    /// In a finished picture, where the lighting of the picked pixel begins: the last step of this name.
    pub step_into: Option<Anchor>,
}

/// News from a session. What it leaves out is not ready yet, and the older state of it should stay on the screen.
#[derive(Clone, Default)]
pub struct Snapshot {
    /// How many commands it answers.
    pub serial: u64,
    /// The setup that was asked for.
    pub setup: Arc<Setup>,
    pub scene: Option<Arc<Scene>>,
    pub panels: BTreeMap<&'static str, Arc<Panel>>,
    pub step: Option<CurrentStep>,
    /// The steps known so far, and the share of all steps that they are.
    pub steps: u64,
    pub indexed: f32,
    /// The share of the finished picture that is done.
    pub rendered: f32,
    /// The share of a model file that has been read, while one is being.
    pub loading: Option<f32>,
    pub problem: Option<Problem>,
    pub halted: bool,
    /// Whether the cursor is still on its way.
    pub moving: bool,
    /// Whether nothing more will come until the next command.
    pub settled: bool,
}

impl Snapshot {
    /// Takes in a newer snapshot, keeping whatever that one leaves out.
    pub fn merge(&mut self, mut newer: Self) {
        self.panels.append(&mut newer.panels);
        let (panels, step, scene) = (std::mem::take(&mut self.panels), self.step.take(), self.scene.take());
        *self = Self { panels, step: newer.step.take().or(step), scene: newer.scene.take().or(scene), ..newer };
    }

    /// The keys of the facts that it has at hand.
    pub fn fact_keys(&self) -> Vec<String> {
        let of_step = self.step.iter().flat_map(|step| &step.arguments).map(|(name, _)| format!("step.{name}"));
        let of_panels =
            self.panels.iter().flat_map(|(id, panel)| panel.facts.iter().map(move |(name, _)| format!("{id}.{name}")));
        let mut keys: Vec<String> = of_step.chain(of_panels).collect();
        crate::engine::setup::dotted_keys::for_each_leaf(&self.setup.to_table(), &mut |key, _| {
            keys.push(key.to_owned())
        });
        keys
    }

    /// A value that a lesson quotes: `step.NAME`, `PANEL.NAME`, `mistake.ID`, or a key of the setup.
    pub fn fact(&self, key: &str) -> Option<Value> {
        fn typed(written: &toml::Value) -> Option<Value> {
            match written {
                toml::Value::Array(items) => items.iter().map(typed).collect::<Option<_>>().map(Value::List),
                &toml::Value::Integer(whole) => Some(whole.into()),
                toml::Value::String(word) => Some(word.as_str().into()),
                &toml::Value::Boolean(truth) => Some(truth.into()),
                other => as_number(other).map(|value| number::short(value).into()),
            }
        }
        let ((owner, name), setup) = (key.split_once('.')?, &self.setup);
        if owner == "step" {
            return self
                .step
                .as_ref()?
                .arguments
                .iter()
                .find(|(known, _)| *known == name)
                .map(|(_, value)| value.clone());
        }
        let own = self.panels.get(owner).and_then(|panel| panel.value(name));
        let setting = || setup.get(key).or_else(|| edits::implied_value(setup, self.scene.as_deref(), key));
        own.cloned().or_else(|| typed(&setting()?))
    }
}
