//! `pixelstep panels`: what the author of a lesson can open, set and quote.

use super::{InputArguments, print_line};
use crate::{
    base::{Problem, Text, Value},
    engine::{catalog, session::Session},
};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

pub fn run(common: &InputArguments) -> Result<(), Problem> {
    let (setup, language) = (common.setup()?, common.output.lang);
    let method = setup.method();
    let ids: BTreeSet<&str> = catalog::panels_of(method).map(|spec| spec.id).collect();
    let snapshot = Session::open(setup, &Vec::from_iter(ids.iter().copied()))
        .settle()
        .map_err(|problem| common.name_input_in(problem))?;
    let describe = |id: &str, title: String, settings: Vec<String>, facts: Vec<(&str, &Value)>| {
        let keyed = || facts.iter().map(|(name, value)| (format!("{id}.{name}"), value));
        let values: BTreeMap<String, _> = keyed().map(|(key, value)| (key, value.to_json())).collect();
        let facts: BTreeMap<String, String> = keyed().map(|(key, value)| (key, value.localize(language))).collect();
        if common.output.json {
            return print_line(
                json!({ "id": id, "title": title, "settings": settings, "facts": facts, "values": values }),
            );
        }
        print_line(format_args!("{id:<18}{title}"))?;
        let lines = settings.into_iter().chain(facts.iter().map(|(key, value)| format!("{{{{{key}}}}} = {value}")));
        lines.into_iter().try_for_each(|line| print_line(format_args!("    {line}")))
    };
    if let Some(step) = &snapshot.step {
        describe(
            "step",
            step.sentence.localize(language),
            Vec::new(),
            step.arguments.iter().map(|(name, value)| (*name, value)).collect(),
        )?;
    }
    for spec in ids.into_iter().filter_map(|id| catalog::panel(id, method)) {
        let settings = spec.options.iter().map(|knob| format!("view.figure.{}", knob.name)).collect();
        let facts = snapshot
            .panels
            .get(spec.id)
            .into_iter()
            .flat_map(|panel| &panel.facts)
            .map(|(name, value)| (name.as_str(), value));
        describe(spec.id, Text::named("panel", spec.id).localize(language), settings, facts.collect())?;
    }
    Ok(())
}
