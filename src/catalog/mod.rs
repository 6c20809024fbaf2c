//! The only list of algorithms and panels, chapter by chapter.

mod radiosity;
mod rays;
mod shading;
#[cfg(test)]
mod tests;
mod textures;
mod visibility;

use crate::{
    base::{Problem, text},
    debugger::Debugger,
    exhibit::{Domain, Knob, PanelSpec, View, view::parse_slot},
    fast::Renderer,
    scene::{Scene, options::Method},
    setup::{document::as_number, validate::out_of_range},
    step::Level,
};
use std::sync::Arc;

/// An algorithm's tuned path.
#[derive(Clone, Copy)]
pub struct Tuned {
    /// Whether it gives the textbook loop's picture for this scene.
    pub accepts: fn(&Scene) -> bool,
    pub new: fn() -> Box<dyn Renderer>,
}

/// Starts a timeline for a scene, or says why the algorithm cannot take it.
pub type Start = fn(&Arc<Scene>) -> Result<Box<dyn Debugger>, Problem>;

/// One algorithm.
pub struct Entry {
    pub method: Method,
    /// The sizes of step that it offers, smallest first; but [`Level::Coordinate`], which few scenes have, is last.
    pub levels: &'static [Level],
    /// Its usual panels, as in [`View::panels`].
    pub layout: &'static [&'static [&'static str]],
    /// The panels that `trace` prints with each step, and that `explain` prints.
    pub traced: &'static [&'static str],
    pub explained: &'static [&'static str],
    pub debugger: Start,
    pub tuned: Option<Tuned>,
}

/// What one chapter of the course adds.
struct Chapter {
    entries: &'static [Entry],
    panels: &'static [PanelSpec],
}

const CHAPTERS: [Chapter; 5] =
    [visibility::CHAPTER, shading::CHAPTER, rays::CHAPTER, radiosity::CHAPTER, textures::CHAPTER];

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    CHAPTERS.iter().flat_map(|chapter| chapter.entries)
}

pub fn entry(method: Method) -> &'static Entry {
    entries().find(|entry| entry.method == method).expect("a test holds every method to have an entry")
}

pub fn panels() -> impl Iterator<Item = &'static PanelSpec> {
    CHAPTERS.iter().flat_map(|chapter| chapter.panels)
}

/// The panel called `id`, as `method` has it. Algorithms may each have their own under one id.
pub fn panel(id: &str, method: Method) -> Option<&'static PanelSpec> {
    panels().filter(|spec| spec.id == id && spec.suits(method)).min_by_key(|spec| spec.methods.is_empty())
}

pub fn knob(name: &str) -> Option<&'static Knob> {
    panels().flat_map(|spec| spec.knobs).find(|knob| knob.name == name)
}

/// The view's panels, column by column, or else the algorithm's usual ones.
pub fn layout(view: &View, method: Method) -> Vec<Vec<String>> {
    if !view.panels.is_empty() {
        return view.panels.clone();
    }
    entry(method).layout.iter().map(|column| column.iter().map(|&slot| slot.to_owned()).collect()).collect()
}

/// The view's size of step, if the algorithm offers it.
pub fn level(view: &View, method: Method) -> Level {
    let levels = entry(method).levels;
    if levels.contains(&view.by) { view.by } else { levels[levels.len().min(2) - 1] }
}

/// The size of step that `--by` names.
pub fn level_named(name: &str, method: Method) -> Result<Level, Problem> {
    let levels = entry(method).levels;
    let level = name.parse().ok().filter(|level| levels.contains(level));
    level.ok_or_else(|| unknown(name, levels.iter().map(|&level| level.into())).at_key("--by"))
}

/// The ids in a layout.
pub fn panel_ids(layout: &[Vec<String>]) -> impl Iterator<Item = &str> {
    layout.iter().flatten().flat_map(|slot| parse_slot(slot).0)
}

/// The problem of a name that is none of the `known` ones.
pub fn unknown<'a>(found: &str, known: impl Iterator<Item = &'a str>) -> Problem {
    let known: std::collections::BTreeSet<&str> = known.collect();
    Problem::new(text!("problem-unknown-name", found = found, known = Vec::from_iter(known).join(", ")))
}

/// Holds a view to name only panels and knobs that exist, with values that they offer.
pub fn check_view(view: &View) -> Result<(), Problem> {
    if let Some(id) = panel_ids(&view.panels).find(|&id| panels().all(|spec| spec.id != id)) {
        return Err(unknown(id, panels().map(|spec| spec.id)).at_key("view.panels"));
    }
    for (name, value) in &view.figure {
        let within = |min, max| out_of_range(as_number(value).unwrap_or(f64::NAN), (min, max)).map(Problem::new);
        let problem = match knob(name).map(|knob| knob.domain) {
            None => Some(unknown(name, panels().flat_map(|spec| spec.knobs).map(|knob| knob.name))),
            Some(Domain::Number(min, max) | Domain::Log(min, max)) => within(min, max),
            Some(Domain::Integer(min, max)) => within(min.into(), max.into()),
            Some(Domain::Choice(words)) if !words.contains(&value.as_str().unwrap_or_default()) => {
                Some(unknown(&value.to_string(), words.iter().copied()))
            }
            Some(Domain::Toggle) if !value.is_bool() => {
                Some(unknown(&value.to_string(), ["true", "false"].into_iter()))
            }
            Some(_) => None,
        };
        problem.map_or(Ok(()), |problem| Err(problem.at_key(format!("view.figure.{name}"))))?;
    }
    Ok(())
}
