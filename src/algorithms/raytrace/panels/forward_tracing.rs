//! Panels about forward ray tracing. Rays are shot from the light, as real light travels, and very few reach the eye.

use super::rays_in_scene::{self, WorldView};
use crate::{
    algorithms::raytrace::{RayTracer, optics::SecondaryRays},
    base::{Rgb, Value, color, id, number, sliced_task::pause, text},
    exhibit::{
        Canvas, Cells, Domain, Identity, Legend, Mark, MarkShape, Panel, PanelContext, PanelOption, Row, Table, Tone,
        columns, row,
    },
    pipeline::shading,
    scene::{Ray, light::LightSource},
};
use glam::{DVec2, DVec3};
use rayon::prelude::*;
use smallvec::{SmallVec, smallvec};
use std::f64::consts::TAU;

/// The number of rays that are shot.
pub const RAY_COUNT: PanelOption = PanelOption::new("lamp-rays", Domain::Log(10.0, 300_000.0), 100.0);
/// The radius of the eye, as a fraction of the scene's radius.
pub const PUPIL_RADIUS: PanelOption = PanelOption::new("lamp-pupil", Domain::Log(0.005, 0.2), 0.1);

/// A ray that has bounced this many times counts as absorbed.
const MAX_BOUNCES: usize = 24;
/// The most rays that are drawn, of all rays and of those that reach the eye.
const MAX_DRAWN: u32 = 100;
const MAX_DRAWN_SEEN: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum PathEnd {
    Escaped,
    Absorbed,
    Seen,
}

/// The path of one ray from the light.
struct LightPath {
    points: SmallVec<[DVec3; 4]>,
    color: Rgb,
    end: PathEnd,
}

/// What became of all the rays.
struct ForwardTrace {
    /// The number of paths with each [`PathEnd`].
    counts: [u64; 3],
    /// The first few paths, however they ended.
    sampled: Vec<LightPath>,
    /// All the paths that reached the eye.
    seen: Vec<LightPath>,
}

fn random_direction(rng: &mut fastrand::Rng) -> DVec3 {
    let height = 2.0 * rng.f64() - 1.0;
    (DVec2::from_angle(TAU * rng.f64()) * (1.0 - height * height).sqrt()).extend(height)
}

/// Traces one ray from the light. At each surface it is reflected, transmitted or scattered at random, with the
/// probabilities kr, kt and kd·C. Otherwise it is absorbed.
fn trace_from_light(tracer: &RayTracer, source: LightSource, pupil: f64, number: u32) -> LightPath {
    let scene = &*tracer.scene;
    let mut rng = fastrand::Rng::with_seed(u64::from(number).wrapping_mul(0x2545_f491_4f6c_dd1d));
    let center = scene.geometry.bounds.center();
    let radius = scene.geometry.bounds.radius();
    let mut ray = match source {
        LightSource::Point(origin) => Ray { origin, direction: random_direction(&mut rng) },
        LightSource::Direction(toward) => {
            let (u, v) = toward.any_orthonormal_pair();
            let on_disc = DVec2::from_angle(TAU * rng.f64()) * rng.f64().sqrt();
            Ray { origin: center + (toward * 1.3 + u * on_disc.x + v * on_disc.y) * radius, direction: -toward }
        }
    };
    let mut path = LightPath { points: smallvec![ray.origin], color: Rgb::ONE, end: PathEnd::Absorbed };
    for bounce in 0..MAX_BOUNCES {
        let hit = tracer.caster.intersect(&ray, tracer.ray_offset..f64::INFINITY, |_| {});
        let passing = (tracer.lens.eye - ray.origin).dot(ray.direction);
        let reaches = bounce > 0 && passing > 0.0 && hit.is_none_or(|hit| passing < hit.distance);
        if reaches && ray.at(passing).distance(tracer.lens.eye) < pupil * radius && is_in_view(tracer, ray.origin) {
            path.points.push(ray.at(passing));
            return LightPath { end: PathEnd::Seen, ..path };
        }
        let Some(hit) = hit else {
            path.points.push(ray.at(radius * if bounce == 0 { 0.13 } else { 0.3 }));
            return LightPath { end: PathEnd::Escaped, ..path };
        };
        let (surface, leaving) = tracer.surface(&ray, hit);
        let secondary = SecondaryRays::at(scene, &surface, ray.direction, leaving);
        let scattered = (surface.normal.as_dvec3() + random_direction(&mut rng)).normalize_or(secondary.reflected);
        let lobes = [
            (secondary.kr, secondary.reflected),
            (secondary.kt, secondary.refracted),
            (surface.material.kd * surface.color(scene), scattered),
        ];
        let mut chance = rng.f32() * lobes.iter().map(|(share, _)| color::mean(*share)).sum::<f32>().max(1.0);
        path.points.push(surface.point);
        let mut taken = None;
        for (share, direction) in lobes {
            chance -= color::mean(share);
            if chance < 0.0 {
                taken = Some((share, direction));
                break;
            }
        }
        let Some((share, direction)) = taken else { break };
        path.color = path.color * share / color::mean(share);
        ray = Ray { origin: surface.point, direction };
    }
    path
}

fn is_in_view(tracer: &RayTracer, point: DVec3) -> bool {
    let lens = &tracer.lens;
    let seen = tracer.lens.to_eye(point);
    seen.z < 0.0 && lens.size.pixel_at(lens.project(seen)).is_some()
}

async fn trace_all(tracer: RayTracer, source: LightSource, pupil: f64, count: u32) -> ForwardTrace {
    const BATCH: u32 = 2048;
    let path = |number| trace_from_light(&tracer, source, pupil, number);
    let mut trace =
        ForwardTrace { counts: [0; 3], sampled: (0..count.min(MAX_DRAWN)).map(path).collect(), seen: Vec::new() };
    for first in (0..count).step_by(BATCH as usize) {
        let paths: Vec<LightPath> =
            (first..count.min(first + BATCH)).into_par_iter().with_min_len(256).map(path).collect();
        for path in paths {
            trace.counts[path.end as usize] += 1;
            if path.end == PathEnd::Seen {
                trace.seen.push(path);
            }
        }
        pause().await;
    }
    trace
}

/// Builds a panel from the first light's rays, or says that there is no light.
fn with_forward_trace(cx: &PanelContext, build: impl FnOnce(&ForwardTrace) -> Panel) -> Option<Panel> {
    let Some(light) = cx.scene.lights.first() else { return Some(Panel::note(text!("formula-no-light"))) };
    let count = cx.view.number(&RAY_COUNT).round() as u32;
    let pupil = cx.view.number(&PUPIL_RADIUS);
    let trace = cx.cached((Identity::of(cx.scene), count, pupil), || {
        trace_all(RayTracer::new(cx.scene), light.source, pupil, count)
    })?;
    let [.., seen] = trace.counts;
    let one_in = u64::from(count)
        .checked_div(seen)
        .map_or(Value::from(number::fixed(f64::INFINITY, 0)), |each| number::count(each).into());
    Some(
        build(&trace)
            .fact("shot", number::count(count.into()))
            .fact("seen", number::count(seen))
            .fact("one-in", one_in),
    )
}

/// The first few rays in the scene, and the first few that are seen.
pub fn paths(cx: &PanelContext, world: WorldView) -> Option<Panel> {
    with_forward_trace(cx, |trace| {
        let line = |path: &LightPath, tone| Mark::new(MarkShape::Polyline(path.points.to_vec()), tone);
        let mut marks: Vec<_> =
            trace.sampled.iter().map(|path| line(path, Tone::Light).weight(0.7).opacity(0.75)).collect();
        let absorbed = trace.sampled.iter().filter(|path| path.end == PathEnd::Absorbed);
        marks.extend(absorbed.filter_map(|path| Some(Mark::dot(*path.points.last()?, Tone::Light).weight(0.7))));
        let seen = trace.seen.iter().take(if cx.hides_answer { 0 } else { MAX_DRAWN_SEEN });
        marks.extend(seen.map(|path| line(path, Tone::Accent).weight(1.2)));
        let lens = cx.scene.lens();
        let pupil = cx.view.number(&PUPIL_RADIUS) * cx.scene.geometry.bounds.radius();
        let rim = (0..32).map(|k| lens.to_world((DVec2::from_angle(TAU * f64::from(k) / 32.0) * pupil).extend(0.0)));
        marks.push(Mark::new(MarkShape::Filled(rim.collect()), Tone::Eye).opacity(0.3));
        let keys =
            vec![(Tone::Light, text!("lamp-first", count = trace.sampled.len())), (Tone::Accent, text!("lamp-seen"))];
        let view = rays_in_scene::view(cx, world, marks, &rays_in_scene::points_of_lights(cx.scene));
        Panel::default().with(Canvas { legend: Legend::Keys(keys), ..view })
    })
}

/// The picture made by the rays that reach the eye, and a table of how all the rays ended.
pub fn tally(cx: &PanelContext) -> Option<Panel> {
    with_forward_trace(cx, |trace| {
        let lens = cx.scene.lens();
        let all = trace.counts.iter().sum::<u64>() as f64;
        let speck = |path: &LightPath| {
            let from = lens.project(lens.to_eye(path.points[path.points.len() - 2]));
            Mark::dot(from, Tone::Exact(shading::display(cx.scene, path.color * 0.75)))
                .weight(if trace.seen.len() < 100 { 1.0 } else { 0.62 })
        };
        let film = Cells::new(lens.size, |_| Some([0; 3]));
        let canvas =
            Canvas { marks: trace.seen.iter().take(20_000).map(speck).collect(), ..Canvas::picture(cx.scene, film) };
        let rows = [id!("lamp-escaped"), id!("lamp-absorbed"), id!("lamp-seen")].into_iter().zip(trace.counts).map(
            |(name, count)| Row {
                tone: Some(if name == id!("lamp-seen") { Tone::Accent } else { Tone::Light }),
                ..row![text!(name), number::count(count), number::fixed(100.0 * count as f64 / all, 3).percent()]
            },
        );
        Panel::default().with(canvas).with(Table::new(columns!["lamp-fate", "lamp-count", "lamp-share"], rows))
    })
}
