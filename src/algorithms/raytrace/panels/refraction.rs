//! Panels about Snell's law: a cross-section of the scene with the angles of one ray, the law with that ray's numbers,
//! a plot of it, and a plot of Fresnel's reflectance.

use super::{InspectedTree, legend_keys, subject, tone, tree_layout::VisibleSubtree, width_and_opacity};
use crate::{
    algorithms::raytrace::{RayKind, optics::SecondaryRays, ray_tree::RayNode},
    base::{
        MessageId, Pixel, Rgb, color, id,
        number::{Number, fixed, tuple},
        text,
    },
    exhibit::{
        Canvas, Domain, DragHandle, Edit, Formula, Legend, Mark, MarkShape, Panel, PanelContext, PanelOption, Plot,
        Series, Stroke, Tone,
    },
    pipeline::shading::optics,
    scene::{Camera, PolygonIx, Scene, geometry::Object},
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// The number of hits beyond which the ray is followed.
pub const HITS_FOLLOWED: PanelOption = PanelOption::new("slice-hits", Domain::Integer(0, 6), 3.0);

/// The plane that contains the camera's axis and its up vector. In its coordinates the target is at the origin, the eye
/// is 1 away, and y runs down.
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
        let normal = right * right[right.abs().max_position()].signum();
        let up = camera.up.normalize();
        Self { camera, normal, axes: [up.cross(normal), -up], unit: camera.eye.distance(camera.target) }
    }

    fn project_direction(&self, direction: DVec3) -> DVec2 {
        self.axes.map(|axis| axis.dot(direction)).into()
    }

    fn project_point(&self, point: DVec3) -> DVec2 {
        self.project_direction(point - self.camera.target) / self.unit
    }

    /// Moves the eye round the target, in steps of half a degree. It avoids the vertical, where the plane is not
    /// defined.
    fn drag(self, to: DVec2) -> Vec<Edit> {
        let degrees = (to.to_angle().to_degrees() * 2.0).round() / 2.0;
        let arm =
            DVec2::from_angle((degrees + if degrees.abs() == 90.0 { 0.01 } else { 0.0 }).to_radians()) * self.unit;
        vec![Edit::numbers("camera.eye", (self.camera.target + self.axes[0] * arm.x + self.axes[1] * arm.y).to_array())]
    }

    /// The cross-section of an object. It is filled if it is one simple outline.
    fn outline(&self, scene: &Scene, object: &Object) -> Vec<Mark> {
        let geometry = &scene.geometry;
        let mut segments = Vec::new();
        let height = |point: DVec3| (point - self.camera.target).dot(self.normal) - 1e-7 * self.unit;
        for polygon in object.polygons.clone().map(|index| geometry.polygons[index as usize]) {
            let vertices = geometry.outline(polygon.vertices);
            let edges =
                vertices.clone().zip(vertices.cycle().skip(1)).filter(|&(a, b)| (height(a) > 0.0) != (height(b) > 0.0));
            let mut ends: Vec<_> =
                edges.map(|(a, b)| self.project_point(a.lerp(b, height(a) / (height(a) - height(b))))).collect();
            ends.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
            segments.extend_from_slice(ends.as_chunks::<2>().0);
        }
        let mut marks: Vec<_> = segments.iter().map(|&[a, b]| Mark::line(a, b, Tone::Muted)).collect();
        let mut ring = segments.concat();
        let middle = ring.iter().sum::<DVec2>() / ring.len() as f64;
        ring.sort_by(|a, b| (a - middle).to_angle().total_cmp(&(b - middle).to_angle()));
        ring.extend(ring.first().copied());
        // The outline is simple if going round its points by angle is just as long as its segments are.
        let ring_length: f64 = ring.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let total_length: f64 = segments.iter().map(|[a, b]| a.distance(*b)).sum();
        if segments.len() > 2 && (ring_length - total_length).abs() < 1e-6 * total_length {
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

/// The hits along the branch of the tree that carries the most light.
fn strongest_path(inspected: &InspectedTree) -> impl Iterator<Item = (&RayNode, SecondaryRays)> {
    let tree = &inspected.tree;
    let weight = |node: usize| inspected.tree.nodes[node].weight.max_element();
    let direction = std::iter::successors(Some(0), move |&node| {
        tree.children(node).max_by(|&a, &b| weight(a).total_cmp(&weight(b)))
    });
    let known = direction.map(|node| &tree.nodes[node]).take_while(|node| inspected.has_reached(node.lit_at));
    known.map_while(|node| Some((node, node.secondary?)))
}

/// Whether the ray is followed past a node's hit.
fn is_followed(cx: &PanelContext, node: &RayNode) -> bool {
    f64::from(node.index.level()) <= cx.view.number(&HITS_FOLLOWED)
}

fn degrees(angle: f64) -> Number {
    fixed(angle, 1).degrees()
}

/// Where the label of an angle goes if its wedge is too narrow to hold it.
#[derive(Clone, Copy)]
enum LabelSide {
    AcrossNormal,
    /// This is for the incoming and reflected rays, each of which has the other across the normal.
    AcrossRay,
}

/// The wedge between a normal and a ray, labelled with its angle and any `name`. Both are unit vectors from the point `at`.
fn angle_marks(at: DVec2, normal: DVec2, ray: DVec2, tone: Tone, label: LabelSide, name: Option<&str>) -> Vec<Mark> {
    let wedge = normal.angle_to(ray);
    let toward = |wedge: f64| DVec2::from_angle(wedge).rotate(normal);
    let arc = |k| at + toward(wedge * f64::from(k) / 12.0) * 0.12;
    // A wide wedge holds its own label.
    let (anchor, side) = match label {
        _ if wedge.abs() > 0.9 => (toward(wedge / 2.0) * 0.13, toward(wedge / 2.0)),
        LabelSide::AcrossRay => (ray * 0.16, ray.perp() * wedge.signum()),
        LabelSide::AcrossNormal => (normal * 0.16, -normal.perp() * wedge.signum()),
    };
    if wedge.abs() < 1e-3 {
        return Vec::new();
    }
    let angle = degrees(wedge.abs().to_degrees());
    let words = name.map_or(angle.to_string(), |name| format!("{name} = {angle}"));
    vec![
        Mark::new(MarkShape::Filled([at].into_iter().chain((0..=12).map(arc)).collect()), tone).opacity(0.22),
        Mark::label_beside(at + anchor, side * 0.001, words, tone),
    ]
}

/// The cross-section, with the ray of the picture's middle column and its angles.
pub fn diagram(cx: &PanelContext) -> Option<Panel> {
    const REACH: DVec2 = DVec2::new(1.12, 1.08);
    let scene = &**cx.scene;
    let inspected = inspect(cx)?;
    let plane = SectionPlane::new(cx.scene.camera);
    let mut marks: Vec<_> = scene.geometry.objects.iter().flat_map(|object| plane.outline(scene, object)).collect();
    let mut panel = Panel::default();
    for (number, (node, secondary)) in (1..).zip(strongest_path(&inspected)) {
        let at = plane.project_point(node.ray.at(node.hit?.distance));
        let [back, reflected, refracted] = [-node.ray.direction, secondary.reflected, secondary.refracted]
            .map(|direction| plane.project_direction(direction).normalize_or_zero());
        let normal = (back + reflected).normalize_or(back);
        let is_mirrored = secondary.kt == Rgb::ZERO;
        for (name, vector) in [("at", at), ("normal", normal), ("reflected", reflected)] {
            panel = panel.fact(format!("{name}-{number}"), tuple(vector.to_array(), 3));
        }
        marks.push(Mark::line(at - normal * 0.26, at + normal * 0.26, Tone::Muted).weight(0.7).dashed());
        // Naming the angles at every hit would crowd the figure.
        let name = |name| (number == 1).then_some(name);
        marks.extend(angle_marks(at, normal, back, tone(node.index.kind()), LabelSide::AcrossRay, name("θi")));
        if !is_followed(cx, node) {
            break;
        }
        if is_mirrored {
            marks.extend(angle_marks(at, normal, reflected, Tone::Reflected, LabelSide::AcrossRay, name("θr")));
        } else {
            marks.extend(angle_marks(at, -normal, refracted, Tone::Transmitted, LabelSide::AcrossNormal, name("θt")));
        }
    }
    let followed = cx.view.number(&HITS_FOLLOWED) as u32 + 1;
    let nodes = VisibleSubtree::heaviest(&inspected.tree, &[0], |part| part.max_nodes() <= 40).nodes();
    let is_drawn = |node: &&RayNode| {
        node.is_cast() && node.index.level() <= followed && inspected.has_reached(node.intersected_at)
    };
    for node in nodes.into_iter().map(|node| &inspected.tree.nodes[node]).filter(is_drawn) {
        let from = plane.project_point(node.ray.origin);
        let direction = plane.project_direction(node.ray.direction);
        let (width, opacity) = width_and_opacity(node);
        let room = ((REACH * 0.96 * direction.signum() - from) / direction).min_element();
        let length = node.hit.map_or(room, |hit| room.min(hit.distance / plane.unit));
        let arrow =
            Mark::arrow(from, from + direction * length, tone(node.index.kind())).weight(width).opacity(opacity);
        if length > 0.0 {
            marks.push(arrow.with_subject(subject(node)));
        }
    }
    let eye = plane.project_point(scene.camera.eye);
    marks.push(Mark::dot(eye, tone(RayKind::Eye)).label(text!("slice-drag")));
    let handles = vec![DragHandle { at: eye, tone: Tone::Eye, on_drag: Arc::new(move |to| plane.drag(to)) }];
    let mut keys = legend_keys();
    keys.push((Tone::Muted, text!("slice-normal")));
    Some(panel.with(Canvas { handles, legend: Legend::Keys(keys), ..Canvas::diagram(-REACH, REACH, marks) }))
}

/// The laws of reflection and refraction, with the numbers of each hit on the strongest path.
pub fn laws(cx: &PanelContext) -> Option<Panel> {
    let inspected = inspect(cx)?;
    let mut facts = Panel::default();
    let glass = glass_index(&inspected);
    let mut formula = Formula::default();
    if glass.is_some() {
        formula = formula.line(r"n_1 \sin\theta_i = n_2 \sin\theta_t", "n1 sin θi = n2 sin θt");
    }
    for (number, (node, secondary)) in (1..).zip(strongest_path(&inspected)) {
        let [incidence, refraction] = secondary.angles();
        let [here, there] = secondary.indices.map(|index| fixed(index, 2));
        let [arriving, going] = [incidence, refraction].map(degrees);
        let product = fixed(incidence.to_radians().sin() * secondary.ratio(), 3);
        let (tone, plain) = match (secondary.is_total_reflection, secondary.kt == Rgb::ZERO) {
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

/// The refractive index of the first glass that the tree hits.
fn glass_index(inspected: &InspectedTree) -> Option<f64> {
    let mut materials =
        inspected.tree.nodes.iter().filter_map(|node| Some(inspected.tracer.scene.material(node.hit?.polygon)));
    materials.find(|material| material.kt != Rgb::ZERO).map(|material| material.ior)
}

/// A plot of θt against θi, for entering and for leaving the glass. Each hit is a dot, and total internal reflection is
/// a vertical line.
pub fn plot(cx: &PanelContext) -> Option<Panel> {
    let inspected = inspect(cx)?;
    let Some(ior) = glass_index(&inspected) else { return Some(Panel::note(text!("slice-no-glass"))) };
    let [entering, leaving] = [false, true].map(|is_leaving| optics::refractive_indices(cx.scene, ior, is_leaving));
    let curve = |name: MessageId, [from, into]: [f64; 2], tone| {
        let ratio = from / into;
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
        .filter(|(node, secondary)| is_followed(cx, node) && secondary.kt != Rgb::ZERO)
        .map(|(_, secondary)| secondary.angles())
        .collect();
    let hits = Series { name: text!("slice-this-ray"), tone: Tone::Accent, stroke: Stroke::Dots, points };
    Some(
        Panel::default().with(Plot {
            x_label: text!("slice-incidence"),
            y_label: text!("slice-refraction"),
            series: vec![
                curve(id!("slice-entering"), entering, Tone::Series(0)),
                curve(id!("slice-leaving"), leaving, Tone::Series(1)),
                hits,
            ],
            cursor: strongest_path(&inspected)
                .find(|(_, secondary)| secondary.is_total_reflection)
                .map(|(_, secondary)| secondary.angles()[0]),
            include: vec![[0.0; 2], [90.0; 2]],
            ..Plot::default()
        }),
    )
}

/// A plot of the fraction of the light that real glass reflects, against θi. The ray's first hit is a dot.
pub fn fresnel_plot(cx: &PanelContext) -> Option<Panel> {
    let inspected = inspect(cx)?;
    let Some(ior) = glass_index(&inspected) else { return Some(Panel::note(text!("slice-no-glass"))) };
    let reflectance = |degrees: f64, indices: [f64; 2]| {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let squared = 1.0 - (sine * indices[0] / indices[1]).powi(2);
        if squared < 0.0 { 1.0 } else { optics::fresnel(cosine, squared.sqrt(), indices) }
    };
    let curve = |name: MessageId, is_leaving, tone| {
        let indices = optics::refractive_indices(cx.scene, ior, is_leaving);
        let angles = (0..=360).map(|k| f64::from(k) / 4.0);
        let points = angles.map(|angle| [angle, reflectance(angle, indices)]).collect();
        Series { name: text!(name), tone, stroke: Stroke::Solid, points }
    };
    let on_glass = strongest_path(&inspected).find(|(_, secondary)| secondary.kt != Rgb::ZERO);
    let hit = on_glass.map(|(_, secondary)| {
        let [incidence, _] = secondary.angles();
        [incidence, reflectance(incidence, secondary.indices)]
    });
    let plot = Plot {
        x_label: text!("slice-incidence"),
        y_label: text!("slice-reflectance"),
        series: vec![
            curve(id!("slice-entering"), false, Tone::Series(0)),
            curve(id!("slice-leaving"), true, Tone::Series(1)),
            Series {
                name: text!("slice-this-ray"),
                tone: Tone::Accent,
                stroke: Stroke::Dots,
                points: Vec::from_iter(hit),
            },
        ],
        include: vec![[0.0; 2], [90.0, 1.0]],
        ..Plot::default()
    };
    Some(
        Panel::default()
            .with(plot)
            .fact("incidence", hit.map(|[incidence, _]| degrees(incidence)))
            .fact("reflectance", hit.map(|[_, reflectance]| fixed(reflectance, 3))),
    )
}
