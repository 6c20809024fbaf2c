//! The catalog of algorithms. Each has one [`CatalogEntry`], and no other module tells algorithms apart.

mod drawing_entries;
mod radiosity_entry;
mod rasteriser_entries;
mod ray_entries;
mod render_engine;
mod shared_panels;
mod student_code_entry;
#[cfg(test)]
mod tests;

pub use render_engine::{Engine, encode_pixels, render_in_slices};

use crate::{
    algorithms::raster_common::Relight,
    base::{
        Pixel, Problem,
        control_domain::{as_number, out_of_range},
        text,
    },
    engine::timeline::Timeline,
    exhibit::{Domain, PanelOption, PanelSpec, View, view_settings::parse_slot},
    fast::Renderer,
    scene::{
        Options, Scene, Technique, Techniques,
        render_options::{Method, Shadows},
    },
    step::{Level, PixelSample},
};
use std::sync::Arc;
use strum::IntoEnumIterator;

/// Everything that the rest of the program needs to know about one algorithm.
pub struct CatalogEntry {
    /// Its techniques decide which options it reads, and which of the shared panels it has.
    pub techniques: Techniques,
    /// The step sizes that it offers. The keys 1 to 5 choose the first five, and the second is the default.
    pub levels: &'static [Level],
    /// Its own panels. One that has the id of a shared panel replaces that panel.
    pub panels: &'static [PanelSpec],
    /// Its default layout, written as in [`View::panels`].
    pub layout: &'static [&'static [&'static str]],
    /// The panels that the `trace` command prints with each step.
    pub trace_panels: &'static [&'static str],
    /// The panels that the `explain` command prints.
    pub explain_panels: &'static [&'static str],
    /// Starts a timeline for a scene, or says why the algorithm cannot render it.
    pub new_timeline: fn(&Arc<Scene>) -> Result<Timeline, Problem>,
    /// For a rasteriser, shades one pixel again so that its formula can be shown.
    pub relight: Option<Relight>,
    /// The first of these that accepts a scene renders its finished picture. If none does, the textbook loop runs.
    pub fast_paths: &'static [FastPath],
    /// Renders a single pixel, if pixels are independent of each other. Panels can then show any pixel without seeking.
    pub render_pixel: Option<fn(&Scene, Pixel) -> Option<PixelSample>>,
}

/// A faster way to an algorithm's finished picture, and the scenes for which it can be used.
#[derive(Clone, Copy)]
pub struct FastPath {
    pub new: fn() -> Box<dyn Renderer>,
    /// Groups of the options that it implements. It refuses a scene in which any other option is not at its default.
    pub options: &'static [&'static [&'static str]],
    /// Any further condition on the scene.
    pub supports: fn(&Scene) -> bool,
}

impl FastPath {
    /// Returns whether it would give the same picture as the textbook loop for this scene.
    pub fn accepts(&self, scene: &Scene) -> bool {
        let options = Options { algorithm: Method::default(), ..scene.options };
        options.changed().all(|name| self.options.iter().any(|group| group.contains(&name)))
            && scene.conventions.has_default_lighting()
            && (self.supports)(scene)
    }
}

pub fn entry(method: Method) -> &'static CatalogEntry {
    match method {
        Method::Zbuffer => &rasteriser_entries::ZBUFFER,
        Method::OneDepth => &rasteriser_entries::ONE_DEPTH,
        Method::Scanline => &rasteriser_entries::SCANLINE,
        Method::Interval => &rasteriser_entries::INTERVAL,
        Method::ConstantZ => &rasteriser_entries::CONSTANT_Z,
        Method::EdgeFunction => &rasteriser_entries::EDGE_FUNCTION,
        Method::Raytrace => &ray_entries::RAYTRACE,
        Method::Radiosity => &radiosity_entry::RADIOSITY,
        Method::Bvh => &ray_entries::BVH,
        Method::Pathtrace => &ray_entries::PATHTRACE,
        Method::Lines => &drawing_entries::LINES,
        Method::Clipping => &drawing_entries::CLIPPING,
        Method::Transforms => &drawing_entries::TRANSFORMS,
        Method::Curves => &drawing_entries::CURVES,
        Method::Own => &student_code_entry::STUDENT_RASTERISER,
    }
}

/// The algorithm that runs a student's rasteriser, or replays the log of one.
pub const STUDENT_CODE: Method = Method::Own;

/// The default layout when a student has written the lighting.
pub const STUDENT_LIGHT_LAYOUT: &[&[&str]] =
    &[&["source*1.3", "variables"], &["picture|beside*1.3", "watch|vectors|code-vectors|formula"]];

/// Iterates over the algorithms that have a technique.
pub fn methods_with(technique: Technique) -> impl Iterator<Item = Method> {
    Method::iter().filter(move |&method| entry(method).techniques.contains(technique))
}

/// Gives a scene new options, keeping only those that the chosen algorithm reads.
pub fn with_options(scene: Scene, options: Options) -> Scene {
    let method = if options.algorithm == STUDENT_CODE { scene.code.replaced_method } else { options.algorithm };
    let techniques = entry(method).techniques;
    Scene { options: options.read_by(techniques), techniques, ..scene }
}

/// Iterates over an algorithm's own panels and the shared panels that it has.
pub fn panels_of(method: Method) -> impl Iterator<Item = &'static PanelSpec> {
    let CatalogEntry { panels: own, techniques, .. } = entry(method);
    own.iter().chain(shared_panels::panels(*techniques).filter(|shared| own.iter().all(|spec| spec.id != shared.id)))
}

/// Iterates over the panels of every algorithm. A shared panel comes up once for each algorithm that has it.
pub fn all_panels() -> impl Iterator<Item = &'static PanelSpec> {
    Method::iter().flat_map(panels_of)
}

pub fn panel(id: &str, method: Method) -> Option<&'static PanelSpec> {
    panels_of(method).find(|spec| spec.id == id)
}

/// Returns the ids of the panels that explain the colour of a pixel in this scene.
pub fn explain_panels(scene: &Scene) -> Vec<&'static str> {
    let options = &scene.options;
    let extras = [
        ("samples", options.samples > 1),
        ("shadow-test", options.shadows == Shadows::Map),
        ("tilt", scene.materials.iter().any(|material| material.normal_map.is_some())),
    ];
    let extras = extras.into_iter().filter(|&(id, is_used)| is_used && panel(id, options.algorithm).is_some());
    entry(options.algorithm).explain_panels.iter().copied().chain(extras.map(|(id, _)| id)).collect()
}

pub fn panel_option(name: &str) -> Option<&'static PanelOption> {
    all_panels().flat_map(|spec| spec.options).find(|option| option.name == name)
}

/// Returns the view's panels column by column, or the algorithm's default layout if the view names none.
pub fn layout(view: &View, method: Method) -> Vec<Vec<String>> {
    if !view.panels.is_empty() {
        return view.panels.clone();
    }
    owned_layout(entry(method).layout)
}

pub fn owned_layout(layout: &[&[&str]]) -> Vec<Vec<String>> {
    layout.iter().map(|column| column.iter().map(|&slot| slot.to_owned()).collect()).collect()
}

/// Returns the view's step size if the algorithm offers it, and otherwise the algorithm's default.
pub fn step_level(view: &View, method: Method) -> Level {
    let levels = entry(method).levels;
    if levels.contains(&view.by) { view.by } else { levels[levels.len().min(2) - 1] }
}

/// Parses the step size that `--by` names.
pub fn level_named(name: &str, method: Method) -> Result<Level, Problem> {
    let levels = entry(method).levels;
    let level = name.parse().ok().filter(|level| levels.contains(level));
    level.ok_or_else(|| unknown_name(name, levels.iter().map(|&level| level.into())).at_key("--by"))
}

/// Iterates over the ids of the panels in a layout.
pub fn panel_ids(layout: &[Vec<String>]) -> impl Iterator<Item = &str> {
    layout.iter().flatten().flat_map(|slot| parse_slot(slot).0)
}

/// Returns the error for a name that is not one of the `known` names.
pub fn unknown_name<'a>(found: &str, known: impl Iterator<Item = &'a str>) -> Problem {
    let known: std::collections::BTreeSet<&str> = known.collect();
    Problem::new(text!("problem-unknown-name", found = found, known = Vec::from_iter(known).join(", ")))
}

/// Checks that a view names only panels and options that exist, and gives the options valid values.
pub fn check_view(view: &View) -> Result<(), Problem> {
    if let Some(id) = panel_ids(&view.panels).find(|&id| all_panels().all(|spec| spec.id != id)) {
        return Err(unknown_name(id, all_panels().map(|spec| spec.id)).at_key("view.panels"));
    }
    for (name, value) in &view.figure {
        let within = |min, max| out_of_range(as_number(value).unwrap_or(f64::NAN), (min, max)).map(Problem::new);
        let problem = match panel_option(name).map(|option| option.domain) {
            None => Some(unknown_name(name, all_panels().flat_map(|spec| spec.options).map(|option| option.name))),
            Some(Domain::Number(min, max) | Domain::Log(min, max)) => within(min, max),
            Some(Domain::Integer(min, max)) => within(min.into(), max.into()),
            Some(Domain::Choice(words)) if !words.contains(&value.as_str().unwrap_or_default()) => {
                Some(unknown_name(&value.to_string(), words.iter().copied()))
            }
            Some(Domain::Toggle) if !value.is_bool() => {
                Some(unknown_name(&value.to_string(), ["true", "false"].into_iter()))
            }
            Some(_) => None,
        };
        if let Some(problem) = problem {
            return Err(problem.at_key(format!("view.figure.{name}")));
        }
    }
    Ok(())
}
