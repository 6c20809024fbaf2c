//! `pixelstep bench`: times frames, slider changes and seeks on this machine.

use super::{InputArguments, print_line};
use crate::{
    base::{Pixel, Problem, Rgb},
    engine::{
        catalog::{self, Engine, encode_pixels},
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

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

fn quantile(mut times: Vec<f64>, fraction: f64) -> f64 {
    times.sort_by(f64::total_cmp);
    times[((times.len() - 1) as f64 * fraction).round() as usize]
}

/// Returns the median time to a finished picture after `change`, which is given the frame's number.
fn time_frames(engine: &mut Engine, frames: u32, change: impl Fn(&mut Scene, u32)) -> Result<f64, Problem> {
    // As in the app, each picture is held until the next one is ready.
    let mut shown = engine.render(None)?;
    black_box(&shown);
    let mut times = Vec::new();
    for number in 0..frames {
        let mut scene = Scene::clone(&engine.scene);
        change(&mut scene, number);
        let began = Instant::now();
        engine.load(Arc::new(scene));
        shown = engine.render(None)?;
        black_box(&shown);
        times.push(milliseconds_since(began));
    }

    Ok(quantile(times, 0.5))
}

/// Returns the 95th percentile of the time to jump to a random step. That includes building the usual panels, and
/// reading their cells at about the size of a panel.
fn time_seeks(engine: &mut Engine, setup: &Setup) -> Result<f64, Problem> {
    const SEEKS: usize = 100;
    const PANEL_WIDTH: u32 = 640;
    let scene = Arc::clone(&engine.scene);
    let mut random = fastrand::Rng::with_seed(1);
    let layout = catalog::layout(&setup.view, scene.options.algorithm);

    let specs: Vec<_> = visible_panels(&layout).filter_map(|id| catalog::panel(id, scene.options.algorithm)).collect();
    let finished = engine.renderer.as_ref().and_then(|renderer| renderer.picture());
    let timeline = engine.timeline()?;
    let last = timeline.finish();
    let mut times = Vec::new();
    for _ in 0..SEEKS {
        let began = Instant::now();
        let step_number = random.u64(0..=last);
        let found = timeline.seek(step_number);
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
        times.push(milliseconds_since(began));
    }
    Ok(quantile(times, 0.95))
}

pub fn run(Arguments { common, frames }: &Arguments) -> Result<(), Problem> {
    let (setup, scene) = common.scene()?;
    let began = Instant::now();
    let mut engine = Engine::new(Arc::clone(&scene));
    let mut timings = Vec::new();
    if scene.uses(Technique::Patches) {
        let timeline = engine.timeline().map_err(|problem| common.name_input_in(problem))?;
        let is_lit = |buffers: &crate::step::Buffers| {
            let reflects = |sample: crate::step::PixelSample| {
                sample.polygon.is_some_and(|p| sample.color.max_element() > scene.material(p).emit.max_element())
            };
            scene.size.pixels().step_by(7).filter_map(&**buffers).any(reflects)
        };
        // This times the first picture that has any reflected light.
        loop {
            timeline.pump(Duration::from_millis(20));
            let buffers = timeline.seek(timeline.steps().saturating_sub(1)).map(|(step, _)| step.buffers());
            if let Some(buffers) = buffers.filter(|buffers| timeline.is_done() || is_lit(buffers)) {
                black_box(encode_pixels(&scene, &buffers));
                break;
            }
        }
        timings.push(("first_ms", milliseconds_since(began)));
        engine.render(None)?;
        timings.push(("solve_ms", milliseconds_since(began)));
    }
    engine.render(None).map_err(|problem| common.name_input_in(problem))?;
    let move_camera = |scene: &mut Scene, _| scene.camera.eye = scene.camera.orbited(DVec2::new(0.1, 0.0));
    timings.push(("frame_ms", time_frames(&mut engine, *frames, move_camera)?));
    let move_slider = |scene: &mut Scene, number: u32| {
        let change = if number.is_multiple_of(2) { 0.01 } else { -0.005 };
        for material in &mut scene.materials {
            material.ks += Rgb::splat(change);
        }
    };
    timings.push(("slider_ms", time_frames(&mut engine, *frames, move_slider)?));
    timings.push(("seek_ms", time_seeks(&mut engine, &setup)?));
    if common.output.json {
        let rounded =
            timings.into_iter().map(|(name, time)| (name.to_owned(), ((time * 1000.0).round() / 1000.0).into()));
        return print_line(serde_json::Value::Object(rounded.collect()));
    }
    for (name, time) in timings {
        print_line(format_args!("{name:<10}{time:>10.2}"))?;
    }
    Ok(())
}
