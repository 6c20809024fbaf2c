//! `pixelstep bench`.

use super::{InputArguments, print_line};
use crate::{
    base::{Pixel, Problem, Rgb},
    engine::{
        catalog,
        catalog::{Engine, encode_pixels},
        setup::Setup,
    },
    exhibit::{Exhibit, PanelContext, view_settings::visible_panels},
    scene::{Scene, Technique},
};
use glam::DVec2;
use std::{
    hint::black_box,
    sync::Arc,
    time::{Duration, Instant},
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub common: InputArguments,
    /// How many pictures to time
    #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    frames: u32,
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}

fn quantile(mut times: Vec<f64>, share: f64) -> f64 {
    times.sort_by(f64::total_cmp);
    times[((times.len() - 1) as f64 * share).round() as usize]
}

/// The median time to a finished picture after `change`, which is told the frame's number.
fn time_frames(engine: &mut Engine, frames: u32, change: impl Fn(&mut Scene, u32)) -> Result<f64, Problem> {
    // As in the app, each picture is held until the next one is ready.
    let mut shown = engine.render(None)?;
    let frame = |number| {
        let mut scene = Scene::clone(&engine.scene);
        change(&mut scene, number);
        let began = Instant::now();
        engine.load(Arc::new(scene));
        shown = engine.render(None)?;
        black_box(&shown);
        Ok(milliseconds(began))
    };
    Ok(quantile((0..frames).map(frame).collect::<Result<_, Problem>>()?, 0.5))
}

/// The 95th percentile of jumps to random steps, each until the usual panels are built and their cells read at about
/// the size of a panel.
fn time_seeks(engine: &mut Engine, setup: &Setup) -> Result<f64, Problem> {
    const SEEKS: usize = 100;
    const PANEL_WIDTH: u32 = 640;
    let (scene, mut random) = (Arc::clone(&engine.scene), fastrand::Rng::with_seed(1));
    let layout = catalog::layout(&setup.view, scene.options.algorithm);

    let specs: Vec<_> = visible_panels(&layout).filter_map(|id| catalog::panel(id, scene.options.algorithm)).collect();
    let finished = engine.renderer.as_ref().and_then(|renderer| renderer.picture());
    let debugger = engine.timeline()?;
    let last = debugger.finish();
    let seek = |_| {
        let (began, step_number) = (Instant::now(), random.u64(0..=last));
        let found = debugger.seek(step_number);
        let step = found.as_ref().map(|(step, _)| step.as_ref());
        let cx = PanelContext {
            step,
            step_number,
            at_end: false,
            finished: finished.as_ref(),
            ..PanelContext::new(&scene, &setup.view)
        };
        for exhibit in specs.iter().filter_map(|spec| (spec.build)(&cx)).flat_map(|panel| panel.exhibits) {
            if let Exhibit::Canvas(canvas) = exhibit
                && let Some(cells) = canvas.cells
            {
                black_box(cells.read(Pixel::new(0, 0), cells.size, cells.size.width.div_ceil(PANEL_WIDTH)));
            }
        }
        milliseconds(began)
    };
    Ok(quantile((0..SEEKS).map(seek).collect(), 0.95))
}

pub fn run(Arguments { common, frames }: &Arguments) -> Result<(), Problem> {
    let (setup, scene) = common.scene()?;
    let (began, mut engine, mut figures) = (Instant::now(), Engine::new(Arc::clone(&scene)), Vec::new());
    if scene.uses(Technique::Patches) {
        let debugger = engine.timeline().map_err(|problem| common.name_input_in(problem))?;
        let is_lit = |buffers: &crate::step::Buffers| {
            let reflects = |sample: crate::step::PixelSample| {
                sample.polygon.is_some_and(|p| sample.color.max_element() > scene.material(p).emit.max_element())
            };
            scene.size.pixels().step_by(7).filter_map(&**buffers).any(reflects)
        };
        loop {
            debugger.pump(Duration::from_millis(20));
            let buffers = debugger.seek(debugger.steps().saturating_sub(1)).map(|(step, _)| step.buffers());
            if let Some(buffers) = buffers.filter(|buffers| debugger.is_done() || is_lit(buffers)) {
                black_box(encode_pixels(&scene, &buffers));
                break;
            }
        }
        figures.push(("first_ms", milliseconds(began)));
        engine.render(None)?;
        figures.push(("solve_ms", milliseconds(began)));
    }
    engine.render(None).map_err(|problem| common.name_input_in(problem))?;
    let nudge = |scene: &mut Scene, _| scene.camera.eye = scene.camera.orbited(DVec2::new(0.1, 0.0));
    figures.push(("frame_ms", time_frames(&mut engine, *frames, nudge)?));
    let slide = |scene: &mut Scene, number: u32| {
        scene
            .materials
            .iter_mut()
            .for_each(|material| material.ks += Rgb::splat(if number.is_multiple_of(2) { 0.01 } else { -0.005 }));
    };
    figures.push(("slider_ms", time_frames(&mut engine, *frames, slide)?));
    figures.push(("seek_ms", time_seeks(&mut engine, &setup)?));
    if common.output.json {
        let rounded =
            figures.into_iter().map(|(name, time)| (name.to_owned(), ((time * 1000.0).round() / 1000.0).into()));
        return print_line(serde_json::Value::Object(rounded.collect()));
    }
    figures.into_iter().try_for_each(|(name, time)| print_line(format_args!("{name:<10}{time:>10.2}")))
}
