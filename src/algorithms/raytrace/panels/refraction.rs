//! The scene cut along the plane of the picture's middle column, with one ray's angles: a bench for Snell's law.

use super::{InspectedTree, label_beside, legend, subject, tone, tree_layout::VisibleSubtree, width_and_opacity};
use crate::{
    algorithms::raytrace::{RayKind, optics::SecondaryRays, ray_tree::RayNode},
    base::{
        MessageId, Pixel, Rgb, color, id,
        number::{Number, fixed, tuple},
        text,
    },
    exhibit::{
        Canvas, Domain, DragHandle, Edit, Formula, Mark, MarkShape, Panel, PanelContext, PanelOption, Plot, Series,
        Stroke, Tone,
    },
    pipeline::shading::optics,
    scene::{Camera, PolygonIx, Scene, geometry::Object},
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// How many surfaces the ray is followed past.
pub const HITS_FOLLOWED: PanelOption = PanelOption::new("slice-hits", Domain::Integer(0, 6), 3.0);

/// The plane through the camera's axis and its up, with the target at the origin, the eye 1 from it, and y down.
#[derive(Clone, Copy)]
struct SectionPlane {
    camera: Camera,
    normal: DVec3,
    axes: [DVec3; 2],
    unit: f64,
}

impl SectionPlane {
    fn new(camera: Camera) -> Self {
        // The side that it is seen from must not change when the eye is dragged over the top.
        let right = camera.rotation().row(0);
        let (normal, up) = (right * right[right.abs().max_position()].signum(), camera.up.normalize());
        Self { camera, normal, axes: [up.cross(normal), -up], unit: camera.eye.distance(camera.target) }
    }

    fn project_direction(&self, direction: DVec3) -> DVec2 {
        self.axes.map(|axis| axis.dot(direction)).into()
    }

    fn project_point(&self, point: DVec3) -> DVec2 {
        self.project_direction(point - self.camera.target) / self.unit
    }

    /// Swings the eye round the target, in half degrees. Straight up or down there would be no plane.
    fn drag(self, to: DVec2) -> Vec<Edit> {
        let degrees = (to.to_angle().to_degrees() * 2.0).round() / 2.0;
        let arm =
            DVec2::from_angle((degrees + if degrees.abs() == 90.0 { 0.01 } else { 0.0 }).to_radians()) * self.unit;
        vec![Edit::numbers("camera.eye", (self.camera.target + self.axes[0] * arm.x + self.axes[1] * arm.y).to_array())]
    }

    /// Where an object's polygons cross the plane. A simple outline is filled.
    fn outline(&self, scene: &Scene, object: &Object) -> Vec<Mark> {
        let (geometry, mut pieces) = (&scene.geometry, Vec::new());
        let height = |point: DVec3| (point - self.camera.target).dot(self.normal) - 1e-7 * self.unit;
        for polygon in object.polygons.clone().map(|index| geometry.polygons[index as usize]) {
            let corners = geometry.outline(polygon.vertices);
            let edges =
                corners.clone().zip(corners.cycle().skip(1)).filter(|&(a, b)| (height(a) > 0.0) != (height(b) > 0.0));
            let mut ends: Vec<_> =
                edges.map(|(a, b)| self.project_point(a.lerp(b, height(a) / (height(a) - height(b))))).collect();
            ends.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
            pieces.extend_from_slice(ends.as_chunks::<2>().0);
        }
        let mut marks: Vec<_> = pieces.iter().map(|&[a, b]| Mark::line(a, b, Tone::Muted)).collect();
        let mut ring = pieces.concat();
        let middle = ring.iter().sum::<DVec2>() / ring.len() as f64;
        ring.sort_by(|a, b| (a - middle).to_angle().total_cmp(&(b - middle).to_angle()));
        ring.extend(ring.first().copied());
        let [round, along]: [f64; 2] = [
            ring.windows(2).map(|pair| pair[0].distance(pair[1])).sum(),
            pieces.iter().map(|[a, b]| a.distance(*b)).sum(),
        ];
        if pieces.len() > 2 && (round - along).abs() < 1e-6 * along {
            let material = scene.material(PolygonIx(object.polygons.start));
            let (tone, opacity) = match (material.kt != Rgb::ZERO, material.kr != Rgb::ZERO) {
                (true, _) => (Tone::Series(0), 0.2),
                (false, true) => (Tone::Muted, 0.2),
                (false, false) => (Tone::Exact(color::encode(material.color)), 0.6),
            };
            marks.insert(0, Mark::new(MarkShape::Filled([vec![middle], ring].concat()), tone).opacity(opacity));
        }
        marks
    }
}

/// The tree of the middle column's pixel on the row in focus.
fn inspect(cx: &PanelContext) -> Option<InspectedTree> {
    let size = cx.scene.size;
    InspectedTree::at(cx, Pixel::new(size.width / 2, cx.focused_pixel().map_or(size.height / 2, |pixel| pixel.y)))
}

/// The hits along the way that most of the light takes.
fn strongest_path(inspected: &InspectedTree) -> impl Iterator<Item = (&RayNode, SecondaryRays)> {
    let (tree, weight) = (&inspected.tree, |node: usize| inspected.tree.nodes[node].weight.max_element());
    let way = std::iter::successors(Some(0), move |&node| {
        tree.children(node).max_by(|&a, &b| weight(a).total_cmp(&weight(b)))
    });
    let known = way.map(|node| &tree.nodes[node]).take_while(|node| inspected.has_reached(node.lit_at));
    known.map_while(|node| Some((node, node.onward?)))
}

/// Whether the ray is followed past a node's hit.
fn is_followed(cx: &PanelContext, node: &RayNode) -> bool {
    f64::from(node.index.level()) <= cx.view.number(&HITS_FOLLOWED)
}

fn degrees(angle: f64) -> Number {
    fixed(angle, 1).degrees()
}

/// An arc from a normal to a ray, both unit vectors from `at`, with its angle.
fn angle_marks(at: DVec2, normal: DVec2, ray: DVec2, tone: Tone, has_twin: bool) -> Vec<Mark> {
    let (turn, toward) = (normal.angle_to(ray), |turn: f64| DVec2::from_angle(turn).rotate(normal));
    let arc = |k| at + toward(turn * f64::from(k) / 12.0) * 0.12;
    // A narrow wedge has no room for its label, which goes across the normal, or across the ray if a twin is there.
    let (anchor, side) = match (turn.abs() > 0.9, has_twin) {
        (true, _) => (toward(turn / 2.0) * 0.13, toward(turn / 2.0)),
        (false, true) => (ray * 0.16, ray.perp() * turn.signum()),
        (false, false) => (normal * 0.16, -normal.perp() * turn.signum()),
    };
    if turn.abs() < 1e-3 {
        return Vec::new();
    }
    vec![
        Mark::new(MarkShape::Filled([at].into_iter().chain((0..=12).map(arc)).collect()), tone).opacity(0.22),
        label_beside(at + anchor, side * 0.001, degrees(turn.abs().to_degrees()), tone),
    ]
}

pub fn diagram(cx: &PanelContext) -> Option<Panel> {
    const REACH: DVec2 = DVec2::new(1.12, 1.08);
    let (scene, inspected, cut) = (&**cx.scene, inspect(cx)?, SectionPlane::new(cx.scene.camera));
    let mut marks: Vec<_> = scene.geometry.objects.iter().flat_map(|object| cut.outline(scene, object)).collect();
    let mut panel = Panel::default();
    for (number, (node, onward)) in (1..).zip(strongest_path(&inspected)) {
        let at = cut.project_point(node.ray.at(node.hit?.distance));
        let [back, reflected, bent] = [-node.ray.direction, onward.reflected, onward.refracted]
            .map(|way| cut.project_direction(way).normalize_or_zero());
        let (normal, is_mirrored) = ((back + reflected).normalize_or(back), onward.kt == Rgb::ZERO);
        for (name, vector) in [("at", at), ("normal", normal), ("reflected", reflected)] {
            panel = panel.fact(format!("{name}-{number}"), tuple(vector.to_array(), 3));
        }
        marks.push(Mark::line(at - normal * 0.26, at + normal * 0.26, Tone::Muted).weight(0.7).dashed());
        marks.extend(angle_marks(at, normal, back, tone(node.index.kind()), is_mirrored));
        if !is_followed(cx, node) {
            break;
        }
        marks.extend(match is_mirrored {
            true => angle_marks(at, normal, reflected, Tone::Reflected, true),
            false => angle_marks(at, -normal, bent, Tone::Transmitted, false),
        });
    }
    let followed = cx.view.number(&HITS_FOLLOWED) as u32 + 1;
    let nodes = VisibleSubtree::heaviest(&inspected.tree, &[0], |part| part.max_nodes() <= 40).nodes();
    let is_drawn = |node: &&RayNode| {
        node.is_cast() && node.index.level() <= followed && inspected.has_reached(node.intersected_at)
    };
    for node in nodes.into_iter().map(|node| &inspected.tree.nodes[node]).filter(is_drawn) {
        let (from, way, (width, opacity)) =
            (cut.project_point(node.ray.origin), cut.project_direction(node.ray.direction), width_and_opacity(node));
        let room = ((REACH * 0.96 * way.signum() - from) / way).min_element();
        let length = node.hit.map_or(room, |hit| room.min(hit.distance / cut.unit));
        let arrow = Mark::arrow(from, from + way * length, tone(node.index.kind())).weight(width).opacity(opacity);
        marks.extend((length > 0.0).then(|| arrow.with_subject(subject(node))));
    }
    let eye = cut.project_point(scene.camera.eye);
    marks.push(Mark::dot(eye, tone(RayKind::Eye)).label(text!("slice-drag")));
    let handles = vec![DragHandle { at: eye, tone: Tone::Eye, on_drag: Arc::new(move |to| cut.drag(to)) }];
    Some(panel.with(Canvas { handles, legend: legend(false), ..Canvas::diagram(-REACH, REACH, marks) }))
}

/// The laws, with the numbers of each hit along the main way.
pub fn laws(cx: &PanelContext) -> Option<Panel> {
    let (inspected, mut facts) = (inspect(cx)?, Panel::default());
    let (glass, mut formula) = (glass_index(&inspected), Formula::default());
    if glass.is_some() {
        formula = formula.line(r"n_1 \sin\theta_i = n_2 \sin\theta_t", "n1 sin θi = n2 sin θt");
    }
    for (number, (node, onward)) in (1..).zip(strongest_path(&inspected)) {
        let ([incidence, refraction], [here, there]) = (onward.angles(), onward.indices.map(|index| fixed(index, 2)));
        let [arriving, going] = [incidence, refraction].map(degrees);
        let product = fixed(incidence.to_radians().sin() * onward.ratio(), 3);
        let (tone, plain) = match (onward.is_total_reflection, onward.kt == Rgb::ZERO) {
            (true, _) => (Tone::Reflected, format!("{here} sin {arriving} / {there} = {product} > 1")),
            (false, true) => (Tone::Reflected, format!("θr = θi = {arriving}")),
            (false, false) => (Tone::Transmitted, format!("{here} sin {arriving} = {there} sin {going}")),
        };
        let tex = plain.replace("sin", r"\sin").replace('°', r"^\circ").replace('θ', r"\theta_");
        if is_followed(cx, node) {
            formula = formula.line(tone.tex(tex), plain);
        }
        facts = facts
            .fact(format!("in-{number}"), arriving)
            .fact(format!("out-{number}"), going)
            .fact(format!("sine-{number}"), product);
        facts = facts.fact(format!("from-{number}"), here).fact(format!("into-{number}"), there);
        facts = facts.fact(format!("least-index-{number}"), fixed(incidence.to_radians().sin().recip(), 3));
    }
    let critical = glass.map(|ior| fixed(optics::critical_angle(ior), 2).degrees());
    Some(facts.with(formula).fact("critical", critical))
}

/// The refractive index of the first glass on the way.
fn glass_index(inspected: &InspectedTree) -> Option<f64> {
    let mut materials =
        inspected.tree.nodes.iter().filter_map(|node| Some(inspected.tracer.scene.material(node.hit?.polygon)));
    materials.find(|material| material.kt != Rgb::ZERO).map(|material| material.ior)
}

/// θt against θi, going in and coming out, with a dot for each hit and a line for one that has no θt.
pub fn plot(cx: &PanelContext) -> Option<Panel> {
    let inspected = inspect(cx)?;
    let Some(ior) = glass_index(&inspected) else { return Some(Panel::note(text!("slice-no-glass"))) };
    let curve = |name: MessageId, leaving: bool, tone| {
        let [here, there] = optics::refractive_indices(cx.scene, ior, leaving);
        let ratio = here / there;
        let point = |k: u32| {
            let incidence = optics::critical_angle(ratio)
                * (1.0 - 1e-9)
                * (f64::from(k) / 40.0 * std::f64::consts::FRAC_PI_2).sin();
            let arriving = DVec2::from_angle(incidence.to_radians()).extend(0.0);
            Some([incidence, optics::refract(arriving, DVec3::NEG_X, ratio)?.angle_between(DVec3::X).to_degrees()])
        };
        Series { name: text!(name), tone, stroke: Stroke::Solid, points: (0..=40).filter_map(point).collect() }
    };
    let points = strongest_path(&inspected)
        .filter(|(node, onward)| is_followed(cx, node) && onward.kt != Rgb::ZERO)
        .map(|(_, onward)| onward.angles())
        .collect();
    let hits = Series { name: text!("slice-this-ray"), tone: Tone::Accent, stroke: Stroke::Dots, points };
    Some(
        Panel::default().with(Plot {
            x_label: text!("slice-incidence"),
            y_label: text!("slice-refraction"),
            series: vec![
                curve(id!("slice-entering"), false, Tone::Series(0)),
                curve(id!("slice-leaving"), true, Tone::Series(1)),
                hits,
            ],
            cursor: strongest_path(&inspected)
                .find(|(_, onward)| onward.is_total_reflection)
                .map(|(_, onward)| onward.angles()[0]),
            include: vec![[0.0; 2], [90.0; 2]],
            ..Plot::default()
        }),
    )
}
