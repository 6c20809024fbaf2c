//! `pixelstep trace`.

use super::{Common, describe::check_pixel, emit, print};
use crate::{
    base::{Pixel, Problem},
    catalog,
    catalog::Engine,
    debugger::{Breakpoints, Goal, Search},
    exhibit::PanelContext,
    step::{Level, Place},
};
use serde_json::{Map, json};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub common: Common,
    /// The size of step: line, pixel, span, row, polygon, coordinate, term, ray, face, patch, shot or sweep
    #[arg(long, value_name = "LEVEL", default_value = "line")]
    by: String,
    /// Only the steps on this row
    #[arg(long, value_name = "Y")]
    row: Option<u32>,
    /// Only the steps at this pixel
    #[arg(long, value_name = "X,Y", value_parser = super::pixel)]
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
    let debugger = engine.debugger().map_err(|problem| common.blame(problem))?;
    let goal = Goal::Level(level, place);
    let (mut search, mut printed) = (Search::from_start(goal.clone(), 1), Vec::new());
    while let Some((position, (step, _))) = debugger.find(search).and_then(|found| Some((found, debugger.seek(found)?)))
    {
        let cx = PanelContext {
            step: Some(step.as_ref()),
            position,
            at_end: false,
            ..PanelContext::bare(&scene, &setup.view)
        };
        // A ray tree is printed once, when it is whole.
        let (has_trees, ends_pixel) = (entry.levels.contains(&Level::Ray), step.line().levels.contains(Level::Pixel));
        let is_due = !has_trees || ends_pixel && step.place().pixel().is_some();
        let build = |&id: &&'static str| Some((id, (catalog::panel(id, method)?.build)(&cx)?));
        let panels: Vec<_> = entry.traced.iter().filter(|_| is_due).filter_map(build).collect();
        let tables: Vec<String> = panels.iter().flat_map(|(_, panel)| print::panel(panel, language)).collect();
        let (line, text, at) = (step.line().name(), step.sentence().say(language), step.place());
        if common.output.json {
            let values: Map<_, _> =
                step.arguments().into_iter().map(|(name, value)| (name.to_owned(), value.to_json())).collect();
            let cells = print::cells(panels.iter().map(|(id, panel)| (*id, panel)));
            emit(json!({
                "step": position, "line": line, "text": text, "row": at.row, "column": at.column, "tables": tables,
                "values": values, "cells": cells,
            }))?;
        } else {
            emit(format_args!("{position:>6}  {line:<9} {text}"))?;
            tables.iter().filter(|_| tables != printed).try_for_each(|row| emit(format_args!("{:18}{row}", "")))?;
        }
        if has_trees && ends_pixel && arguments.pixel.is_some() {
            break;
        }
        (search, printed) = (Search::new(goal.clone(), position, 1, Breakpoints::default()), tables);
    }
    Ok(())
}
