//! `pixelstep explain`, `info`, `lessons` and `share`.

use super::{InputArguments, OutputOptions, panel_text, print_line};
use crate::{
    base::{Language, Pixel, Problem, Text, number, text},
    engine::{catalog, catalog::Engine, session::Session, timeline::Anchor},
    exhibit::{Panel, PanelContext},
    scene::Scene,
    teaching::lesson,
};
use serde_json::{Map, json};
use std::{collections::HashSet, sync::Arc};

#[derive(clap::Args)]
pub struct ExplainArguments {
    #[command(flatten)]
    pub common: InputArguments,
    /// The pixel to explain
    #[arg(long, value_name = "X,Y", value_parser = super::parse_pixel)]
    pixel: Pixel,
}

pub fn check_pixel(pixel: Pixel, scene: &Scene, flag: &str) -> Result<(), Problem> {
    let outside = text!("problem-outside-picture", width = scene.size.width, height = scene.size.height);
    if scene.size.contains(pixel) { Ok(()) } else { Err(Problem::new(outside).at_key(flag)) }
}

pub fn explain(ExplainArguments { common, pixel }: &ExplainArguments) -> Result<(), Problem> {
    let (mut setup, scene) = common.scene()?;
    check_pixel(*pixel, &scene, "--pixel")?;
    (setup.view.pixel, setup.cursor, setup.compare) = (Some(*pixel), Anchor::default(), Vec::new());
    let (method, language) = (scene.options.algorithm, common.output.lang);
    let ids = &catalog::explain_panels(&scene);
    let (panels, sample): (Vec<(&str, Arc<Panel>)>, _) = if let Some(alone) = catalog::entry(method).render_pixel {
        // The other pixels might take hours.
        let build = |&id: &&'static str| {
            Some((id, Arc::new((catalog::panel(id, method)?.build)(&PanelContext::new(&scene, &setup.view))?)))
        };
        (ids.iter().filter_map(build).collect(), alone(&scene, *pixel))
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
    let holder = id.map_or(text!("scan-background"), |id| scene.geometry.name(id).into());
    let mut lines = vec![
        text!("explain-heading", x = pixel.x, y = pixel.y, holder = holder, color = number::rgb(sample.color, 4))
            .localize(language),
    ];
    // Where there is no surface, the panels about one only ask for it.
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

pub fn info(common: &InputArguments) -> Result<(), Problem> {
    let (_, scene) = common.scene()?;
    let meshes = scene.geometry.objects.iter().map(|object| &object.placement.mesh);
    let (triangles, area) =
        meshes.fold((0, 0.0), |(triangles, area), mesh| (triangles + mesh.triangle_count(), area + mesh.area()));
    let materials = scene.geometry.faces.iter().map(|face| face.material).collect::<HashSet<_>>().len();
    let maps = scene.materials.iter().flat_map(|material| material.maps());
    let slides = scene.lights.iter().filter_map(|light| light.projector.as_ref()).map(|projector| &projector.slide);
    let images = maps.chain(slides).map(|map| &map.image).chain(scene.environment.iter().flat_map(|cube| &cube.faces));
    let textures = images.map(Arc::as_ptr).collect::<HashSet<_>>().len();
    let language = common.output.lang;
    if common.output.json {
        let warnings: Vec<String> = scene.warnings.iter().map(|warning| warning.localize(language)).collect();
        return print_line(
            json!({ "triangles": triangles, "area": area, "materials": materials, "textures": textures, "warnings": warnings }),
        );
    }
    let (triangles, area) = (number::count(triangles as u64), (area as f32).to_string());
    print_line(
        text!("info-summary", triangles = triangles, area = area, materials = materials, textures = textures)
            .localize(language),
    )
}

pub fn lessons(OutputOptions { json, lang }: OutputOptions) -> Result<(), Problem> {
    let course = lesson::course();
    if json {
        let entry = |lesson: &Arc<lesson::Lesson>| {
            let languages: Vec<_> = lesson.languages().map(Language::code).collect();
            json!({
                "id": lesson.id, "title": lesson.prose(lang).title, "stops": lesson.stops().len(), "languages": languages,
                "chapter": lesson.chapter(), "slides": lesson.slides(),
            })
        };
        return print_line(course.iter().map(entry).collect::<serde_json::Value>());
    }
    for chapter in course.chunk_by(|a, b| a.chapter() == b.chapter()) {
        print_line(format_args!(
            "{} {}",
            chapter[0].chapter(),
            Text::named("chapter", chapter[0].chapter()).localize(lang)
        ))?;
        for lesson in chapter {
            print_line(format_args!("  {:<20}{:>2}  {}", lesson.id, lesson.stops().len(), lesson.prose(lang).title))?;
        }
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct ShareArguments {
    #[command(flatten)]
    pub common: InputArguments,
    /// The address of a copy of the web build, to make a link to
    #[arg(long, value_name = "URL")]
    site: Option<String>,
}

pub fn share(ShareArguments { common, site }: &ShareArguments) -> Result<(), Problem> {
    let code = match crate::teaching::assignment::Assignment::find(&common.input, Default::default()) {
        Some(set) => {
            let set = set?;
            if set.is_assigned() { set.share_string() } else { Ok(common.input.clone()) }
        }
        None => crate::engine::setup::share_string::encode(&common.setup()?),
    };
    let code = code.map_err(|problem| common.name_input_in(problem))?;
    let link = site.as_ref().map(|site| format!("{site}#{code}"));
    print_line(if common.output.json {
        json!({ "code": code, "link": link }).to_string()
    } else {
        link.unwrap_or(code)
    })
}
