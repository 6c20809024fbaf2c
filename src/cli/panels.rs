//! `pixelstep panels`: lists the panels, settings and facts that the author of a lesson can use.

use super::{InputArguments, print_line};
use crate::{
    base::{Problem, Text, Value},
    engine::{catalog, session::Session},
};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

pub fn run(common: &InputArguments) -> Result<(), Problem> {
    let setup = common.setup()?;
    let language = common.output.lang;
    let method = setup.method();
    let ids: BTreeSet<&str> = catalog::panels_of(method).map(|spec| spec.id).collect();
    let snapshot = Session::open(setup, &Vec::from_iter(ids.iter().copied()))
        .settle()
        .map_err(|problem| common.name_input_in(problem))?;
    let print_panel = |id: &str, title: String, settings: Vec<String>, facts: Vec<(&str, &Value)>| {
        let keyed = || facts.iter().map(|(name, value)| (format!("{id}.{name}"), value));
        let values: BTreeMap<String, _> = keyed().map(|(key, value)| (key, value.to_json())).collect();
        let facts: BTreeMap<String, String> = keyed().map(|(key, value)| (key, value.localize(language))).collect();
        if common.output.json {
            return print_line(
                json!({ "id": id, "title": title, "settings": settings, "facts": facts, "values": values }),
            );
        }
        print_line(format_args!("{id:<18}{title}"))?;
        for setting in settings {
            print_line(format_args!("    {setting}"))?;
        }
        for (key, value) in facts {
            print_line(format_args!("    {{{{{key}}}}} = {value}"))?;
        }
        Ok(())
    };
    if let Some(step) = &snapshot.step {
        print_panel(
            "step",
            step.sentence.localize(language),
            Vec::new(),
            step.arguments.iter().map(|(name, value)| (*name, value)).collect(),
        )?;
    }
    for spec in ids.into_iter().filter_map(|id| catalog::panel(id, method)) {
        let settings = spec.options.iter().map(|option| format!("view.figure.{}", option.name)).collect();
        let facts = snapshot
            .panels
            .get(spec.id)
            .into_iter()
            .flat_map(|panel| &panel.facts)
            .map(|(name, value)| (name.as_str(), value));
        print_panel(spec.id, Text::named("panel", spec.id).localize(language), settings, facts.collect())?;
    }
    Ok(())
}
