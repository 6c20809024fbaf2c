//! The jobs that are compared with the open one, each run to its end by its own textbook loop.

use super::Engine;
use crate::{
    base::{Mistake, Problem, Text, number, text},
    exhibit::stage::Outcome,
    setup::{
        Library, Setup, controls,
        document::{self, as_number},
    },
};
use std::{sync::Arc, time::Duration};
use toml::Value;

struct Variant {
    job: Setup,
    engine: Engine,
    outcome: Option<Outcome>,
}

/// The compared jobs, and their outcomes as they arrive.
#[derive(Default)]
pub struct Comparison {
    variants: Vec<Variant>,
    /// One for each variant, then the open job's.
    labels: Vec<Text>,
}

/// The outcome of an engine whose timeline is finished.
fn outcome(engine: &Engine) -> Option<Outcome> {
    let debugger = engine.ready_debugger().filter(|debugger| debugger.is_done())?;
    let (last, _) = debugger.seek(debugger.steps().checked_sub(1)?)?;
    Some(Outcome {
        label: Text::default(),
        scene: Arc::clone(&engine.scene),
        buffers: last.buffers(),
        counters: last.counters(),
    })
}

impl Comparison {
    pub fn load(&mut self, setup: &Setup, library: &mut Library) -> Result<(), Problem> {
        let jobs = setup.variants()?;
        self.labels = labels(&[&jobs[..], &[setup.job()]].concat(), &setup.compare);
        self.variants.truncate(jobs.len());
        for (i, job) in jobs.into_iter().enumerate() {
            if self.variants.get(i).is_some_and(|variant| variant.job == job) {
                continue;
            }
            let scene = Arc::new(library.build(&job, &mut |_| {})?);
            match self.variants.get_mut(i) {
                Some(variant) => {
                    variant.engine.load(scene);
                    (variant.job, variant.outcome) = (job, None);
                }
                None => self.variants.push(Variant { job, engine: Engine::new(scene), outcome: None }),
            }
        }
        Ok(())
    }

    pub fn is_done(&self) -> bool {
        self.variants.iter().all(|variant| variant.outcome.is_some())
    }

    pub fn pump(&mut self, budget: Duration) -> Result<(), Problem> {
        if let Some(variant) = self.variants.iter_mut().find(|variant| variant.outcome.is_none()) {
            variant.engine.debugger()?.pump(budget);
            variant.outcome = outcome(&variant.engine);
        }
        Ok(())
    }

    /// Every outcome, the open job's last; none until all are there.
    pub fn outcomes(&self, open: &Engine) -> Vec<Outcome> {
        if self.variants.is_empty() || !self.is_done() {
            return Vec::new();
        }
        let all: Option<Vec<Outcome>> =
            self.variants.iter().map(|variant| variant.outcome.clone()).chain([outcome(open)]).collect();
        all.into_iter()
            .flatten()
            .zip(&self.labels)
            .map(|(outcome, label)| Outcome { label: label.clone(), ..outcome })
            .collect()
    }
}

/// Names each job by the one or two keys in which it differs from the last, or by a letter where there are more.
/// Jobs that have become alike keep the keys that their `changes` name.
fn labels(jobs: &[Setup], changes: &[toml::Table]) -> Vec<Text> {
    let tables: Vec<_> = jobs.iter().map(Setup::to_table).collect();
    let mut keys: Vec<String> = Vec::new();
    for table in &tables {
        document::for_each_leaf(table, &mut |leaf, _| {
            let key = leaf.trim_end_matches(|c: char| c == '.' || c.is_ascii_digit());
            let differs = tables.iter().any(|other| document::get(other, key) != document::get(table, key));
            if differs && keys.iter().all(|known| controls::pattern_of(known) != controls::pattern_of(key)) {
                keys.push(key.to_owned());
            }
        });
    }
    if let (true, Some(changed)) = (keys.is_empty(), changes.first()) {
        document::for_each_leaf(changed, &mut |leaf, _| keys.push(leaf.to_owned()));
    }
    let describe = |key: &String, value: Option<&Value>| {
        let name = || Some(Text::key(controls::label_key(key))).filter(|_| controls::find(key).is_some());
        if key == "camera.height" && tables.iter().any(|table| document::get(table, key).is_none()) {
            return Some(text!(if value.is_some() { "compare-parallel" } else { "compare-perspective" }));
        }
        Some(match value? {
            Value::Array(mistakes) if key == "render.mistakes" => match mistakes.first().and_then(Value::as_str) {
                Some(id) => Text::key(format!("mistake-{}", id.parse::<Mistake>().ok()?.id())),
                None => text!("compare-correct"),
            },
            Value::Array(items) => {
                let numbers: Option<Vec<String>> =
                    items.iter().map(|item| as_number(item).map(number::short)).collect();
                text!("compare-value", name = name()?, value = format!("({})", numbers?.join(", ")))
            }
            Value::String(word) => name().map(|_| Text::key(format!("choice-{word}")))?,
            &Value::Boolean(on) => text!(if on { "compare-on" } else { "compare-off" }, name = name()?),
            other => text!("compare-value", name = name()?, value = number::short(as_number(other)?)),
        })
    };
    let named = |table: &toml::Table| {
        let parts: Option<Vec<Text>> = keys.iter().map(|key| describe(key, document::get(table, key))).collect();
        parts
            .filter(|parts| parts.len() <= 2)?
            .into_iter()
            .reduce(|first, second| text!("compare-both", first = first, second = second))
    };
    let lettered = || ('A'..).take(jobs.len()).map(|letter| Text::from(letter.to_string())).collect();
    tables.iter().map(named).collect::<Option<_>>().unwrap_or_else(lettered)
}
