//! The only place that tells algorithms apart. Each has one [`CatalogEntry`], and everything else asks that.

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
    engine::timeline::NewTimeline,
    exhibit::{Domain, PanelOption, PanelSpec, View, view_settings::parse_slot},
    fast::Renderer,
    scene::{
        Options, Scene, Technique, Techniques,
        render_options::{Method, Shadows},
    },
    step::{Level, PixelSample},
};
use strum::IntoEnumIterator;

/// One algorithm.
pub struct CatalogEntry {
    /// What it does. That decides which options it reads, and which of the shared panels it has.
    pub techniques: Techniques,
    /// The sizes of step that it offers. The keys 1 to 5 choose the first five, and the second is the usual one.
    pub levels: &'static [Level],
    /// Its own panels. One with the id of a shared panel takes that one's place.
    pub panels: &'static [PanelSpec],
    /// Its usual panels, as in [`View::panels`].
    pub layout: &'static [&'static [&'static str]],
    /// The panels that `trace` prints with each step, and that `explain` prints.
    pub trace_panels: &'static [&'static str],
    pub explain_panels: &'static [&'static str],
    pub new_timeline: NewTimeline,
    /// Shades one pixel again, for a rasteriser's formula.
    pub relight: Option<Relight>,
    /// The first that accepts a scene makes its picture.
    pub fast_paths: &'static [FastPath],
    /// Works out one pixel, if no pixel depends on another. Panels can then show any pixel with no timeline.
    pub render_pixel: Option<fn(&Scene, Pixel) -> Option<PixelSample>>,
}

/// An algorithm's tuned path.
#[derive(Clone, Copy)]
pub struct FastPath {
    pub new: fn() -> Box<dyn Renderer>,
    /// The options that it honours, in groups. It refuses a scene in which any other is changed.
    pub options: &'static [&'static [&'static str]],
    /// Whatever else a scene must satisfy.
    pub supports: fn(&Scene) -> bool,
}

impl FastPath {
    /// Whether it gives the textbook loop's picture for this scene.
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

/// The algorithm that stands for a student's rasteriser, or the log of one.
pub const STUDENT_CODE: Method = Method::Own;

/// The usual panels where a student has written the lighting.
pub const STUDENT_LIGHT_LAYOUT: &[&[&str]] =
    &[&["source*1.3", "variables"], &["picture|beside*1.3", "watch|vectors|code-vectors|formula"]];

/// The algorithms that have a technique.
pub fn methods_with(technique: Technique) -> impl Iterator<Item = Method> {
    Method::iter().filter(move |&method| entry(method).techniques.contains(technique))
}

/// `scene` under other options, of which it keeps those that their algorithm reads.
pub fn with_options(scene: Scene, options: Options) -> Scene {
    let techniques =
        entry(if options.algorithm == STUDENT_CODE { scene.code.replaced_method } else { options.algorithm })
            .techniques;
    Scene { options: options.read_by(techniques), techniques, ..scene }
}

/// The panels that an algorithm has.
pub fn panels_of(method: Method) -> impl Iterator<Item = &'static PanelSpec> {
    let CatalogEntry { panels: own, techniques, .. } = entry(method);
    own.iter().chain(shared_panels::panels(*techniques).filter(|shared| own.iter().all(|spec| spec.id != shared.id)))
}

/// The panels of every algorithm, many of them more than once.
pub fn all_panels() -> impl Iterator<Item = &'static PanelSpec> {
    Method::iter().flat_map(panels_of)
}

pub fn panel(id: &str, method: Method) -> Option<&'static PanelSpec> {
    panels_of(method).find(|spec| spec.id == id)
}

/// The panels that say why a pixel of `scene` has its colour.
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
    all_panels().flat_map(|spec| spec.options).find(|knob| knob.name == name)
}

/// The view's panels, column by column, or else the algorithm's usual ones.
pub fn layout(view: &View, method: Method) -> Vec<Vec<String>> {
    if !view.panels.is_empty() {
        return view.panels.clone();
    }
    owned_layout(entry(method).layout)
}

pub fn owned_layout(layout: &[&[&str]]) -> Vec<Vec<String>> {
    layout.iter().map(|column| column.iter().map(|&slot| slot.to_owned()).collect()).collect()
}

/// The view's size of step, if the algorithm offers it.
pub fn step_level(view: &View, method: Method) -> Level {
    let levels = entry(method).levels;
    if levels.contains(&view.by) { view.by } else { levels[levels.len().min(2) - 1] }
}

/// The size of step that `--by` names.
pub fn level_named(name: &str, method: Method) -> Result<Level, Problem> {
    let levels = entry(method).levels;
    let level = name.parse().ok().filter(|level| levels.contains(level));
    level.ok_or_else(|| unknown_name(name, levels.iter().map(|&level| level.into())).at_key("--by"))
}

/// The ids in a layout.
pub fn panel_ids(layout: &[Vec<String>]) -> impl Iterator<Item = &str> {
    layout.iter().flatten().flat_map(|slot| parse_slot(slot).0)
}

/// The problem of a name that is none of the `known` ones.
pub fn unknown_name<'a>(found: &str, known: impl Iterator<Item = &'a str>) -> Problem {
    let known: std::collections::BTreeSet<&str> = known.collect();
    Problem::new(text!("problem-unknown-name", found = found, known = Vec::from_iter(known).join(", ")))
}

/// Holds a view to name only panels and knobs that exist, with values that they offer.
pub fn check_view(view: &View) -> Result<(), Problem> {
    if let Some(id) = panel_ids(&view.panels).find(|&id| all_panels().all(|spec| spec.id != id)) {
        return Err(unknown_name(id, all_panels().map(|spec| spec.id)).at_key("view.panels"));
    }
    for (name, value) in &view.figure {
        let within = |min, max| out_of_range(as_number(value).unwrap_or(f64::NAN), (min, max)).map(Problem::new);
        let problem = match panel_option(name).map(|knob| knob.domain) {
            None => Some(unknown_name(name, all_panels().flat_map(|spec| spec.options).map(|knob| knob.name))),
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
        problem.map_or(Ok(()), |problem| Err(problem.at_key(format!("view.figure.{name}"))))?;
    }
    Ok(())
}
