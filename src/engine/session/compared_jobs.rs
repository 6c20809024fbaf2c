//! The jobs that are compared with the open one, and the labels that tell them apart.

use crate::{
    base::{Mistake, Problem, Text, control_domain::as_number, id, number, text},
    engine::{
        catalog::{Engine, encode_pixels},
        setup::{Setup, controls, dotted_keys},
    },
    exhibit::panel_context::{ComparedJob, Picture},
    scene::Scene,
};
use std::{sync::Arc, time::Duration};
use toml::Value;

struct Variant {
    job: Setup,
    engine: Engine,
    outcome: Option<ComparedJob>,
}

/// The compared jobs. Each is run to its end by its textbook loop, so that its counters are known.
#[derive(Default)]
pub struct Comparison {
    variants: Vec<Variant>,
    /// The outcome of the open job.
    open: Option<ComparedJob>,
    /// A label for each variant, and then one for the open job.
    labels: Vec<Text>,
}

/// Returns the outcome of an engine's job, if its timeline is finished.
fn outcome(engine: &Engine) -> Option<ComparedJob> {
    let last = engine.ready_timeline().filter(|timeline| timeline.is_done())?.last_step()?;
    let scene = Arc::clone(&engine.scene);
    let buffers = last.buffers();
    let pixels = Arc::new(encode_pixels(&scene, &buffers));
    Some(ComparedJob { label: Text::default(), scene, buffers, pixels, counters: last.counters() })
}

/// Returns an outcome without counters, so that the pictures can follow a slider without waiting for the timelines.
fn preview(engine: &Engine, known: Option<&ComparedJob>) -> Option<ComparedJob> {
    let Some(renderer) = &engine.renderer else {
        return known.map(|known| ComparedJob { counters: Vec::new(), ..known.clone() });
    };
    let Picture { pixels, buffers } = renderer.picture()?;
    Some(ComparedJob {
        label: Text::default(),
        scene: Arc::clone(&engine.scene),
        buffers,
        pixels,
        counters: Vec::new(),
    })
}

impl Comparison {
    /// Returns the scene of a job, if that job is already being compared.
    pub fn scene_of(&self, job: &Setup) -> Option<Arc<Scene>> {
        self.variants.iter().find(|variant| variant.job == *job).map(|variant| Arc::clone(&variant.engine.scene))
    }

    /// Loads the jobs that `setup` is compared with, each with its scene.
    pub fn load(&mut self, setup: &Setup, jobs: Vec<Setup>, scenes: Vec<Arc<Scene>>) {
        self.labels = labels(&[&jobs[..], &[setup.job()]].concat(), &setup.compare);
        self.variants.truncate(jobs.len());
        self.open = None;
        for (i, (job, scene)) in jobs.into_iter().zip(scenes).enumerate() {
            match self.variants.get_mut(i) {
                Some(variant) if Arc::ptr_eq(&variant.engine.scene, &scene) => {}
                Some(variant) => {
                    variant.engine.load(scene);
                    variant.job = job;
                    variant.outcome = None;
                }
                None => self.variants.push(Variant { job, engine: Engine::new(scene), outcome: None }),
            }
        }
    }

    pub fn is_fast_render_done(&self) -> bool {
        self.variants.iter().all(|variant| variant.engine.is_fast_render_done())
    }

    pub fn is_done(&self) -> bool {
        self.variants.iter().all(|variant| variant.outcome.is_some())
    }

    /// Continues the fast paths' unfinished pictures, and returns whether any of them was finished.
    pub fn render_for(&mut self, budget: Duration) -> bool {
        let mut finished = false;
        let renderers = self.variants.iter_mut().filter_map(|variant| variant.engine.renderer.as_mut());
        for renderer in renderers.filter(|renderer| renderer.progress() < 1.0) {
            renderer.pump(budget);
            finished |= renderer.progress() >= 1.0;
        }
        finished
    }

    pub fn pump(&mut self, budget: Duration) -> Result<(), Problem> {
        if let Some(variant) = self.variants.iter_mut().find(|variant| variant.outcome.is_none()) {
            variant.engine.timeline()?.pump(budget);
            variant.outcome = outcome(&variant.engine);
        }
        Ok(())
    }

    /// Returns every job's outcome, with the open job's last.
    ///
    /// Until all the timelines are finished they are previews, and until all have previews the list is empty.
    pub fn outcomes(&mut self, open: &Engine) -> Vec<ComparedJob> {
        if self.variants.is_empty() {
            return Vec::new();
        }
        if self.open.is_none() {
            self.open = outcome(open);
        }
        let jobs = self.variants.iter().map(|variant| (&variant.engine, variant.outcome.as_ref()));
        let jobs = jobs.chain([(open, self.open.as_ref())]);
        let counted: Option<Vec<ComparedJob>> = jobs.clone().map(|(_, known)| known.cloned()).collect();
        let all = counted.or_else(|| jobs.map(|(engine, known)| preview(engine, known)).collect());
        all.into_iter()
            .flatten()
            .zip(&self.labels)
            .map(|(outcome, label)| ComparedJob { label: label.clone(), ..outcome })
            .collect()
    }
}

/// Labels each job with its values of the one or two keys in which the jobs differ, or with a letter if there are more.
///
/// If the jobs have become identical, the keys that `changes` sets are used instead.
fn labels(jobs: &[Setup], changes: &[toml::Table]) -> Vec<Text> {
    let tables: Vec<_> = jobs.iter().map(Setup::to_table).collect();
    let mut keys: Vec<String> = Vec::new();
    for table in &tables {
        dotted_keys::for_each_leaf(table, &mut |leaf, _| {
            let key = leaf.trim_end_matches(|c: char| c == '.' || c.is_ascii_digit());
            let differs = tables.iter().any(|other| dotted_keys::get(other, key) != dotted_keys::get(table, key));
            if differs && keys.iter().all(|known| controls::pattern_of(known) != controls::pattern_of(key)) {
                keys.push(key.to_owned());
            }
        });
    }
    if keys.is_empty()
        && let Some(changed) = changes.first()
    {
        dotted_keys::for_each_leaf(changed, &mut |leaf, _| keys.push(leaf.to_owned()));
    }
    let describe = |key: &String, value: Option<&Value>| {
        let name = || controls::find(key).is_some().then(|| controls::label(key));
        if key == "camera.height" && tables.iter().any(|table| dotted_keys::get(table, key).is_none()) {
            return Some(text!(if value.is_some() { id!("compare-parallel") } else { id!("compare-perspective") }));
        }
        Some(match value? {
            Value::Array(mistakes) if key == "render.mistakes" => match mistakes.first().and_then(Value::as_str) {
                Some(id) => Text::named("mistake", id.parse::<Mistake>().ok()?.id()),
                None => text!("compare-correct"),
            },
            Value::Array(items) => {
                let numbers: Option<Vec<_>> = items.iter().map(|item| as_number(item).map(number::short)).collect();
                text!("compare-setting", name = name()?, value = number::Tuple(numbers?))
            }
            Value::String(word) if name().is_some() => Text::named("choice", word),
            Value::String(_) => return None,
            &Value::Boolean(on) => text!(if on { id!("compare-on") } else { id!("compare-off") }, name = name()?),
            other => text!("compare-setting", name = name()?, value = number::short(as_number(other)?)),
        })
    };
    let named = |table: &toml::Table| {
        let parts: Option<Vec<Text>> = keys.iter().map(|key| describe(key, dotted_keys::get(table, key))).collect();
        parts
            .filter(|parts| parts.len() <= 2)?
            .into_iter()
            .reduce(|first, second| text!("compare-both", first = first, second = second))
    };
    let lettered = || ('A'..).take(jobs.len()).map(|letter| Text::from(letter.to_string())).collect();
    tables.iter().map(named).collect::<Option<_>>().unwrap_or_else(lettered)
}
