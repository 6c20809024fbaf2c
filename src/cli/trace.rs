//! `pixelstep trace`: prints an algorithm's steps, with their tables.

use super::{
    InputArguments, panel_text, print_line,
    value_parsers::{self, check_pixel},
};
use crate::{
    base::{Pixel, Problem},
    engine::{
        catalog::{self, Engine},
        timeline::{Breakpoints, SearchGoal, StepSearch},
    },
    exhibit::PanelContext,
    step::{Level, Place},
};
use serde_json::{Map, json};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub common: InputArguments,
    /// The size of step: line, pixel, span, row, polygon, coordinate, term, ray, face, patch, shot or sweep
    #[arg(long, value_name = "LEVEL", default_value = "line")]
    by: String,
    /// Only the steps on this row
    #[arg(long, value_name = "Y")]
    row: Option<u32>,
    /// Only the steps at this pixel
    #[arg(long, value_name = "X,Y", value_parser = value_parsers::pixel)]
    pixel: Option<Pixel>,
}

pub fn run(arguments: &Arguments) -> Result<(), Problem> {
    let common = &arguments.common;
    let language = arguments.common.output.lang;
    let (mut setup, scene) = common.scene()?;
    let method = scene.options.algorithm;
    let entry = catalog::entry(scene.options.algorithm);
    let level = catalog::level_named(&arguments.by, method)?;
    let mut place = Place { row: arguments.row, ..Place::NOWHERE };
    if let Some(y) = arguments.row {
        check_pixel(Pixel::new(0, y), &scene, "--row")?;
    }
    if let Some(pixel) = arguments.pixel {
        check_pixel(pixel, &scene, "--pixel")?;
        place = Place::NOWHERE.at(pixel);
    }
    setup.view.pixel = arguments.pixel;

    let mut engine = Engine::new(Arc::clone(&scene));
    let timeline = engine.timeline().map_err(|problem| common.name_input_in(problem))?;
    let goal = SearchGoal::Level(level, place);
    let mut search = StepSearch::from_start(goal.clone(), 1);
    let mut previous_tables = Vec::new();
    while let Some((step_number, (step, _))) =
        timeline.find(search).and_then(|found| Some((found, timeline.seek(found)?)))
    {
        let cx = PanelContext {
            step: Some(step.as_ref()),
            step_number,
            at_end: false,
            ..PanelContext::new(&scene, &setup.view)
        };
        // A ray tree is printed once, when it is whole.
        let has_trees = entry.levels.contains(&Level::Ray);
        let ends_pixel = step.line().levels.contains(Level::Pixel);
        let is_due = !has_trees || ends_pixel && step.place().pixel().is_some();
        let build = |&id: &&'static str| Some((id, (catalog::panel(id, method)?.build)(&cx)?));
        let panels: Vec<_> = if is_due { entry.trace_panels.iter().filter_map(build).collect() } else { Vec::new() };
        let tables: Vec<String> = panels.iter().flat_map(|(_, panel)| panel_text::panel(panel, language)).collect();
        let line = step.line().name();
        let text = step.sentence().localize(language);
        let at = step.place();
        if common.output.json {
            let values: Map<_, _> =
                step.arguments().into_iter().map(|(name, value)| (name.to_owned(), value.to_json())).collect();
            let cells = panel_text::cells_json(panels.iter().map(|(id, panel)| (*id, panel)));
            print_line(json!({
                "step": step_number, "line": line, "text": text, "row": at.row, "column": at.column, "tables": tables,
                "values": values, "cells": cells,
            }))?;
        } else {
            print_line(format_args!("{step_number:>6}  {line:<9} {text}"))?;
            if tables != previous_tables {
                for row in &tables {
                    print_line(format_args!("{:18}{row}", ""))?;
                }
            }
        }
        if has_trees && ends_pixel && arguments.pixel.is_some() {
            break;
        }
        search = StepSearch::new(goal.clone(), step_number, 1, Breakpoints::default());
        previous_tables = tables;
    }
    Ok(())
}
