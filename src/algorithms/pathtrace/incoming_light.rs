//! The panel that shows the integrand of the rendering equation: the radiance that arrives at one point from each direction.
//!
//! The hemisphere of directions is projected straight down onto a disc. An area of the disc is then cos θ dω, so the
//! irradiance is π times the disc's mean, and cosine-weighted samples cover it evenly. The values are those that the picked
//! pixel's own paths bring back after their first bounce.

use super::{Bsdf, EMIT, HIT, PathState, PathTracer, SCATTER, bsdf::Lobe};
use crate::{
    base::{Pixel, Rgb, Size, TiledGrid, number, sliced_task::pause, text},
    exhibit::{Canvas, Cells, Formula, Identity, Legend, Mark, MarkShape, Panel, PanelContext, Tone},
    pipeline::shading,
};
use glam::{DVec2, DVec3};
use std::{collections::BTreeMap, f64::consts::TAU, sync::Arc};

/// The number of cells across the disc.
const SIDE: u32 = 56;
const RADIUS: f64 = SIDE as f64 / 2.0;
/// About twenty paths fall in each cell.
const PATHS: u32 = 50_000;
const MAX_DOTS: usize = 256;

/// What one path found in the direction of its first bounce.
struct Sample {
    on_disc: DVec2,
    radiance: Rgb,
    object: Option<usize>,
}

struct IncomingLight {
    emitted: Rgb,
    reflectance: Rgb,
    /// The mean over the disc.
    mean: Rgb,
    /// The total radiance and the number of the samples in each cell.
    cells: TiledGrid<(Rgb, u32)>,
    /// The directions of the pixel's first paths.
    first_directions: Vec<DVec2>,
    /// A place on the disc for the name of each object that fills enough of it.
    labels: Vec<(usize, DVec2)>,
}

/// Returns `None` unless the path's first bounce is diffuse. `axes` are the disc's directions to the right and down.
fn sample(tracer: &PathTracer, pixel: Pixel, number: u32, axes: [DVec3; 2]) -> Option<Sample> {
    let steps = tracer.path_steps(pixel, number);
    let leaving = steps.iter().find(|step| *step.line == SCATTER)?.detail;
    if leaving.lobe != Lobe::Matt {
        return None;
    }
    let at_next_hit = |line| steps.iter().find(|step| step.line == line && step.detail.bounce == 1);
    let gathered = steps.last()?.detail.radiance - leaving.radiance;
    let mut radiance = Rgb::select(leaving.throughput.cmpgt(Rgb::ZERO), gathered / leaving.throughput, Rgb::ZERO);
    // A path leaves out an emitter that its shadow ray has counted, but that light does arrive from this direction.
    if let Some(step) = at_next_hit(&EMIT).filter(|step| step.detail.contribution == Rgb::ZERO) {
        radiance += tracer.scene.material(step.detail.polygon?).emit;
    }
    let polygon = at_next_hit(&HIT).and_then(|step| step.detail.polygon);
    Some(Sample {
        on_disc: (DVec2::from(axes.map(|axis| axis.dot(leaving.direction))) + 1.0) * RADIUS,
        radiance,
        object: polygon.map(|polygon| tracer.scene.geometry.object_of(polygon)),
    })
}

/// Puts each object's name where it is farthest from the other objects and from the horizon.
fn label_places(samples: &[Sample]) -> Vec<(usize, DVec2)> {
    /// The number of places that are tried. The samples are in random order.
    const CANDIDATES: usize = 400;
    /// This many samples, about two in each cell, show the outline of even a small object.
    const OUTLINE_SAMPLES: usize = 5000;
    /// The least distance, in cells, at which a name has room.
    const MIN_CLEARANCE: f64 = 3.0;
    let samples = &samples[..samples.len().min(OUTLINE_SAMPLES)];
    let mut best: BTreeMap<usize, (f64, DVec2)> = BTreeMap::new();
    for sample in samples.iter().take(CANDIDATES) {
        let Some(object) = sample.object else { continue };
        let to_horizon = RADIUS - sample.on_disc.distance(DVec2::splat(RADIUS));
        let others = samples.iter().filter(|other| other.object != sample.object);
        let clearance = others.map(|other| other.on_disc.distance(sample.on_disc)).fold(to_horizon, f64::min);
        if clearance > best.get(&object).map_or(MIN_CLEARANCE, |&(most, _)| most) {
            best.insert(object, (clearance, sample.on_disc));
        }
    }
    best.into_iter().map(|(object, (_, at))| (object, at)).collect()
}

/// Returns `None` if the pixel shows no diffuse surface, or paths may not bounce.
async fn measure(tracer: PathTracer, pixel: Pixel) -> Option<IncomingLight> {
    let ray = tracer.eye_ray(pixel, 0);
    let hit = tracer.find_next_hit(&ray, &mut PathState::at_eye(&ray.ray))?;
    let emitted = if hit.emits() { hit.surface.material.emit } else { Rgb::ZERO };
    let reflectance = Bsdf::at(&tracer.scene, &hit, ray.ray.direction).matt;
    let normal = hit.surface.normal.as_dvec3();
    let across = if normal.x.abs() < 0.9 { DVec3::X } else { DVec3::Y.cross(normal) };
    let right = across.reject_from(normal).normalize();

    let mut samples = Vec::new();
    for k in 0..PATHS {
        // These paths all take the pixel's first sample position, and so hit the same point.
        let number = k * tracer.scene.options.samples.pow(2);
        samples.extend(sample(&tracer, pixel, number, [right, right.cross(normal)]));
        if k % 256 == 255 {
            pause().await;
        }
    }
    if samples.is_empty() {
        return None;
    }
    let size = Size::new(SIDE, SIDE);
    let mut cells = TiledGrid::new(size, (Rgb::ZERO, 0));
    for sample in &samples {
        if let Some(cell) = size.pixel_at(sample.on_disc) {
            cells[cell].0 += sample.radiance;
            cells[cell].1 += 1;
        }
    }
    Some(IncomingLight {
        emitted,
        reflectance,
        mean: samples.iter().map(|sample| sample.radiance).sum::<Rgb>() / samples.len() as f32,
        cells,
        first_directions: samples.iter().take(MAX_DOTS).map(|sample| sample.on_disc).collect(),
        labels: label_places(&samples),
    })
}

pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let Some(pixel) = cx.picked_pixel() else { return Some(Panel::note(text!("hint-pick-pixel"))) };
    let measured = cx.cached((Identity::of(cx.scene), pixel), || measure(PathTracer::new(cx.scene), pixel))?;
    let Some(light) = &*measured else { return Some(Panel::note(text!("incoming-not-diffuse"))) };

    let scene = Arc::clone(cx.scene);
    let totals = light.cells.clone();
    let cells = Cells::new(Size::new(SIDE, SIDE), move |cell| {
        let (sum, count) = totals[cell];
        (count > 0).then(|| shading::display(&scene, sum / count as f32))
    });
    let horizon = (0..96).map(|k| (DVec2::from_angle(TAU * f64::from(k) / 96.0) + 1.0) * RADIUS);
    let mut marks = vec![Mark::new(MarkShape::Outline(horizon.collect()), Tone::Muted).weight(2.0)];
    let traced = light.first_directions.iter().take(cx.scene.options.paths as usize);
    marks.extend(traced.map(|&at| Mark::dot(at, Tone::Accent)));
    for &(object, at) in &light.labels {
        marks.extend(cx.scene.object_name(object).map(|name| Mark::text(at, name, Tone::Ink)));
    }
    let legend = Legend::Keys(vec![(Tone::Accent, text!("incoming-directions"))]);
    let canvas = Canvas { marks, legend, ..Canvas::raster(cells) }.caption(text!("incoming-caption"));

    let leaving = light.emitted + light.reflectance * light.mean;
    let [emitted, rho, mean, leaving] =
        [light.emitted, light.reflectance, light.mean, leaving].map(|it| number::rgb(it, 2));
    let mut panel = Panel::default().with(canvas);
    // A point light lies in no direction that a path can find, so the disc does not account for its light.
    if cx.scene.materials.iter().any(|material| material.emit != Rgb::ZERO) {
        let formula = Formula::default()
            .line(r"L_o = L_e + \rho\,\bar{L}_i", "Lo = Le + ρ·mean(Li)")
            .line(format!(r"= {emitted} + {rho} \cdot {mean}"), format!("  = {emitted} + {rho} · {mean}"))
            .line(format!("= {leaving}"), format!("  = {leaving}"));
        panel = panel.with(formula);
    }
    Some(panel.fact("mean", mean).fact("leaving", leaving))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{base::sliced_task::block_on, testing::scene};

    #[test]
    fn a_sphere_of_light_fills_the_square_of_its_sine_of_the_disc() {
        let lit = scene(
            "image.size = [1, 1]
            camera = { eye = [0, 0.5, 0.5], height = 0.01 }
            render.algorithm = 'pathtrace'
            object = [{ shape = 'plane', color = 0.5, kd = 1 }, { shape = 'sphere', position = [0, 2, 0], kd = 0, emit = 8 }]",
        );
        let light = block_on(measure(PathTracer::new(&lit), Pixel::new(0, 0))).unwrap();
        assert!(light.mean.abs_diff_eq(Rgb::splat(8.0 / 4.0), 0.06), "{}", light.mean);
        let (sum, count) = light.cells[Pixel::new(SIDE / 2, SIDE / 2)];
        assert_eq!(sum / count as f32, Rgb::splat(8.0));
    }
}
