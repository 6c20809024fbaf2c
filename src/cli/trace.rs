//! `pixelstep trace`.

use super::{InputArguments, describe::check_pixel, panel_text, print_line};
use crate::{
    base::{Pixel, Problem},
    engine::{
        catalog,
        catalog::Engine,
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
    #[arg(long, value_name = "X,Y", value_parser = super::parse_pixel)]
    pixel: Option<Pixel>,
}

pub fn run(arguments: &Arguments) -> Result<(), Problem> {
    let (common, language) = (&arguments.common, arguments.common.output.lang);
    let (mut setup, scene) = common.scene()?;
    let (method, entry) = (scene.options.algorithm, catalog::entry(scene.options.algorithm));
    let level = catalog::level_named(&arguments.by, method)?;
    arguments.row.map_or(Ok(()), |y| check_pixel(Pixel::new(0, y), &scene, "--row"))?;
    arguments.pixel.map_or(Ok(()), |pixel| check_pixel(pixel, &scene, "--pixel"))?;
    let place =
        arguments.pixel.map_or(Place { row: arguments.row, ..Place::NOWHERE }, |pixel| Place::NOWHERE.at(pixel));
    setup.view.pixel = arguments.pixel;

    let mut engine = Engine::new(Arc::clone(&scene));
    let debugger = engine.timeline().map_err(|problem| common.name_input_in(problem))?;
    let goal = SearchGoal::Level(level, place);
    let (mut search, mut printed) = (StepSearch::from_start(goal.clone(), 1), Vec::new());
    while let Some((position, (step, _))) = debugger.find(search).and_then(|found| Some((found, debugger.seek(found)?)))
    {
        let cx = PanelContext {
            step: Some(step.as_ref()),
            step_number: position,
            at_end: false,
            ..PanelContext::new(&scene, &setup.view)
        };
        // A ray tree is printed once, when it is whole.
        let (has_trees, ends_pixel) = (entry.levels.contains(&Level::Ray), step.line().levels.contains(Level::Pixel));
        let is_due = !has_trees || ends_pixel && step.place().pixel().is_some();
        let build = |&id: &&'static str| Some((id, (catalog::panel(id, method)?.build)(&cx)?));
        let panels: Vec<_> = entry.trace_panels.iter().filter(|_| is_due).filter_map(build).collect();
        let tables: Vec<String> = panels.iter().flat_map(|(_, panel)| panel_text::panel(panel, language)).collect();
        let (line, text, at) = (step.line().name(), step.sentence().localize(language), step.place());
        if common.output.json {
            let values: Map<_, _> =
                step.arguments().into_iter().map(|(name, value)| (name.to_owned(), value.to_json())).collect();
            let cells = panel_text::cells_json(panels.iter().map(|(id, panel)| (*id, panel)));
            print_line(json!({
                "step": position, "line": line, "text": text, "row": at.row, "column": at.column, "tables": tables,
                "values": values, "cells": cells,
            }))?;
        } else {
            print_line(format_args!("{position:>6}  {line:<9} {text}"))?;
            tables
                .iter()
                .filter(|_| tables != printed)
                .try_for_each(|row| print_line(format_args!("{:18}{row}", "")))?;
        }
        if has_trees && ends_pixel && arguments.pixel.is_some() {
            break;
        }
        (search, printed) = (StepSearch::new(goal.clone(), position, 1, Breakpoints::default()), tables);
    }
    Ok(())
}
