//! How a job is looked at, and the edits that change a setup. Nothing in a view can invalidate a render.

use crate::{
    base::{Domain, MessageId, Pixel},
    step::Level,
};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use toml::Value;

/// The `[view]` table of a setup.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct View {
    /// The open panels, column by column, each as `id` or `id*share` for a larger or smaller part of its column.
    /// `a|b` puts two in tabs, `a|>b` with b in front, and `a&b` side by side. Empty means the algorithm's usual ones.
    pub panels: Vec<Vec<String>>,
    /// The columns' relative widths.
    pub widths: Vec<f64>,
    /// The picked pixel.
    pub pixel: Option<Pixel>,
    /// How far three-dimensional diagrams are swung round: degrees across and up.
    pub orbit: DVec2,
    /// The size of step.
    pub by: Level,
    /// Whether every parameter is open, and not only the lesson's.
    pub explore: bool,
    /// Whether the stop's question has been revealed.
    pub revealed: bool,
    /// Whether the job's mistake is kept secret, to be guessed.
    pub mystery: bool,
    /// The variable of a student's code that is shown over the whole picture.
    pub watch: Option<String>,
    /// The values of panels' knobs.
    pub figure: toml::Table,
}

/// One place in a column: the ids of the panels in its tabs, and its share of the height.
pub fn parse_slot(slot: &str) -> (impl Iterator<Item = &str>, f32) {
    let (ids, share) = slot.split_once('*').unwrap_or((slot, "1"));
    (
        ids.split(['|', '&']).map(|id| id.trim_matches([' ', '>'])),
        share.trim().parse().ok().filter(|share| (0.01..=100.0).contains(share)).unwrap_or(1.0),
    )
}

/// The sets of tabs that stand side by side in a slot.
pub fn tab_groups(slot: &str) -> impl Iterator<Item = &str> {
    slot.split('*').next().unwrap_or_default().split('&')
}

/// The tab that is in front of a set.
pub fn front_tab(group: &str) -> &str {
    let marked = group.split('|').find(|id| id.trim_start().starts_with('>'));
    parse_slot(marked.unwrap_or(group)).0.next().unwrap_or_default()
}

/// The ids of the panels that are not behind a tab.
pub fn visible_panels(layout: &[Vec<String>]) -> impl Iterator<Item = &str> {
    layout.iter().flatten().flat_map(|slot| tab_groups(slot)).map(front_tab)
}

impl View {
    /// A number knob's value; a toggle's is 0 or 1.
    pub fn number(&self, knob: &PanelOption) -> f64 {
        match self.figure.get(knob.name) {
            Some(&Value::Float(value)) => value,
            Some(&Value::Integer(value)) => value as f64,
            Some(&Value::Boolean(on)) => f64::from(u8::from(on)),
            _ => knob.default,
        }
    }

    pub fn is_on(&self, knob: &PanelOption) -> bool {
        self.number(knob) != 0.0
    }

    /// A choice knob's word.
    pub fn choice(&self, knob: &PanelOption) -> &'static str {
        let Domain::Choice(words) = knob.domain else { return "" };
        let chosen = self.figure.get(knob.name).and_then(Value::as_str);
        words.iter().find(|&&word| Some(word) == chosen).unwrap_or(&words[0])
    }
}

/// A setting that belongs to a panel: the key `view.figure.NAME`, labelled by the message `control-NAME`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PanelOption {
    pub name: &'static str,
    pub domain: Domain,
    /// A number's value, or 1 for a toggle that starts on. A choice starts at its first word.
    pub default: f64,
}

impl PanelOption {
    pub const fn new(name: &'static str, domain: Domain, default: f64) -> Self {
        MessageId::require("control", &[name]);
        Self { name, domain: domain.checked(), default }
    }

    pub fn set(&self, value: impl Into<Value>) -> Edit {
        Edit::set(format!("view.figure.{}", self.name), value)
    }
}

/// A change to one key of a setup, such as `object.0.ks`.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub key: String,
    /// `None` removes the key.
    pub value: Option<Value>,
}

impl Edit {
    pub fn set(key: impl Into<String>, value: impl Into<Value>) -> Self {
        Self { key: key.into(), value: Some(value.into()) }
    }

    pub fn numbers(key: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        Self::set(key, values.into_iter().collect::<Vec<_>>())
    }

    pub fn remove(key: impl Into<String>) -> Self {
        Self { key: key.into(), value: None }
    }

    pub fn pick_pixel(pixel: Pixel) -> Self {
        Self::set("view.pixel", vec![pixel.x, pixel.y])
    }
}
