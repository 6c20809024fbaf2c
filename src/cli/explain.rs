//! `pixelstep explain`: says why one pixel has its colour.

use super::{
    InputArguments, panel_text, print_line,
    value_parsers::{self, check_pixel},
};
use crate::{
    base::{Pixel, Problem, number, text},
    engine::{
        catalog::{self, Engine},
        session::Session,
        timeline::Anchor,
    },
    exhibit::{Panel, PanelContext},
};
use serde_json::{Map, json};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub common: InputArguments,
    /// The pixel to explain
    #[arg(long, value_name = "X,Y", value_parser = value_parsers::pixel)]
    pixel: Pixel,
}

pub fn run(Arguments { common, pixel }: &Arguments) -> Result<(), Problem> {
    let (mut setup, scene) = common.scene()?;
    check_pixel(*pixel, &scene, "--pixel")?;
    setup.view.pixel = Some(*pixel);
    setup.cursor = Anchor::default();
    setup.compare = Vec::new();
    let method = scene.options.algorithm;
    let language = common.output.lang;
    let ids = &catalog::explain_panels(&scene);
    let (panels, sample): (Vec<(&str, Arc<Panel>)>, _) = if let Some(render_pixel) = catalog::entry(method).render_pixel
    {
        // Only this pixel is rendered, since the others might take hours.
        let build = |&id: &&'static str| {
            Some((id, Arc::new((catalog::panel(id, method)?.build)(&PanelContext::new(&scene, &setup.view))?)))
        };
        (ids.iter().filter_map(build).collect(), render_pixel(&scene, *pixel))
    } else {
        let mut session = Session::open(setup, ids);
        let mut snapshot = session.settle().map_err(|problem| common.name_input_in(problem))?;
        let picture = session
            .engine()
            .map_or_else(|| Engine::new(Arc::clone(&scene)).render(None), |engine| engine.render(None))?;
        (ids.iter().filter_map(|id| snapshot.panels.remove_entry(id)).collect(), (picture.buffers)(*pixel))
    };
    let Some(sample) = sample else { return Ok(()) };
    let id = sample.polygon.map(|polygon| scene.geometry.id(polygon));
    let surface = id.map_or(text!("scan-background"), |id| scene.geometry.name(id).into());
    let mut lines = vec![
        text!("explain-heading", x = pixel.x, y = pixel.y, holder = surface, color = number::rgb(sample.color, 4))
            .localize(language),
    ];
    // At a background pixel, the panels about a surface would only ask for one to be picked, so they are left out.
    for (_, panel) in panels.iter().filter(|(_, panel)| id.is_some() || !panel.facts.is_empty()) {
        lines.push(String::new());
        lines.extend(panel_text::panel(panel, language));
    }
    if common.output.json {
        let id = id.map_or(-1, |id| i64::from(id.0));
        let facts = panels.iter().flat_map(|(id, panel)| panel.facts.iter().map(move |fact| (id, fact)));
        let values: Map<_, _> = facts.map(|(id, (name, value))| (format!("{id}.{name}"), value.to_json())).collect();
        let cells = panel_text::cells_json(panels.iter().map(|(id, panel)| (*id, &**panel)));
        print_line(json!({
            "id": id, "color": sample.color.to_array(), "depth": sample.depth, "uv": sample.uv.to_array(),
            "text": lines, "values": values, "cells": cells,
        }))
    } else {
        print_line(lines.join("\n"))
    }
}
