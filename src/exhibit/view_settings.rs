//! The view: which panels are open, their options, and the picked pixel. No change to it can invalidate a render.

use super::Edit;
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
    /// The open panels, column by column. If this is empty, the algorithm's default layout is used.
    ///
    /// Each slot is written `id`, or `id*2` for a larger share of its column. `a|b` puts two panels in tabs, `a|>b`
    /// does so with b in front, and `a&b` puts them side by side.
    pub panels: Vec<Vec<String>>,
    /// The columns' relative widths.
    pub widths: Vec<f64>,
    /// The picked pixel.
    pub pixel: Option<Pixel>,
    /// The rotation of three-dimensional diagrams, in degrees across and up.
    pub orbit: DVec2,
    /// The size of step.
    pub by: Level,
    /// Whether every parameter is offered, and not only those of the lesson.
    pub explore: bool,
    /// Whether the stop's question has been revealed.
    pub revealed: bool,
    /// Whether the job's mistake is hidden, so that the student must guess it.
    pub mystery: bool,
    /// The variable of a student's code that is shown over the whole picture.
    pub watch: Option<String>,
    /// The values of the panels' options.
    pub figure: toml::Table,
}

/// Parses one slot of a column into the ids of its panels, and its share of the column's height.
pub fn parse_slot(slot: &str) -> (impl Iterator<Item = &str>, f32) {
    let (ids, share) = slot.split_once('*').unwrap_or((slot, "1"));
    (
        ids.split(['|', '&']).map(|id| id.trim_matches([' ', '>'])),
        share.trim().parse().ok().filter(|share| (0.01..=100.0).contains(share)).unwrap_or(1.0),
    )
}

/// Splits a slot into the groups of tabs that stand side by side.
pub fn tab_groups(slot: &str) -> impl Iterator<Item = &str> {
    slot.split('*').next().unwrap_or_default().split('&')
}

/// Returns the id of the tab that is in front of a group.
pub fn front_tab(group: &str) -> &str {
    let marked = group.split('|').find(|id| id.trim_start().starts_with('>'));
    parse_slot(marked.unwrap_or(group)).0.next().unwrap_or_default()
}

/// Iterates over the ids of the panels that are not hidden behind another tab.
pub fn visible_panels(layout: &[Vec<String>]) -> impl Iterator<Item = &str> {
    layout.iter().flatten().flat_map(|slot| tab_groups(slot)).map(front_tab)
}

impl View {
    /// Returns the value of a numeric option. A toggle gives 0 or 1.
    pub fn number(&self, option: &PanelOption) -> f64 {
        match self.figure.get(option.name) {
            Some(&Value::Float(value)) => value,
            Some(&Value::Integer(value)) => value as f64,
            Some(&Value::Boolean(on)) => f64::from(u8::from(on)),
            _ => option.default,
        }
    }

    pub fn is_on(&self, option: &PanelOption) -> bool {
        self.number(option) != 0.0
    }

    /// Returns the chosen word of an option that offers a choice.
    pub fn choice(&self, option: &PanelOption) -> &'static str {
        let Domain::Choice(words) = option.domain else { return "" };
        let chosen = self.figure.get(option.name).and_then(Value::as_str);
        words.iter().find(|&&word| Some(word) == chosen).unwrap_or(&words[0])
    }
}

/// A setting of a panel. It is stored as `view.figure.NAME`, and labelled by the message `control-NAME`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PanelOption {
    pub name: &'static str,
    pub domain: Domain,
    /// The default number, or 1 for a toggle that starts on. A choice always starts at its first word.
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
