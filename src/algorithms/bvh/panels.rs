//! The hierarchy's panels: its boxes from above, its tree, the splits that were tried, and the slab test.

use super::{
    BvhTracer, Detail,
    build::{COST, SPLIT},
    explain::{AXES, format_distance, reason_to_skip},
    traversal::{INTERSECT, PUSH, SKIP, SLABS, Traversal, overlap, slabs},
    tree::{BinaryTree, ROOT},
};
use crate::{
    base::{Pixel, Value, YAxis, number, sliced_task::pause, text},
    exhibit::{
        Canvas, Domain, Identity, Legend, Mark, MarkShape, Panel, PanelContext, PanelOption, Row, RowStatus, Table,
        Tone, canvas::rectangle, columns, row,
    },
    pipeline::shading,
    scene::{Bounds, Ray},
    step::{Event, Line, Paused, Silent, uninterrupted},
};
use glam::{DVec2, DVec3};
use std::f64::consts::TAU;

/// The number of levels of the tree that are drawn.
const DRAWN_LEVELS: u32 = 6;
const MAX_DRAWN_SURFACES: usize = 300;
/// A tree with fewer nodes than this has them numbered.
const MAX_NUMBERED_NODES: usize = 32;
/// The tone of the slab on each axis.
const SLAB_TONES: [Tone; 3] = [Tone::Series(1), Tone::Series(2), Tone::Series(4)];

/// Whether the view from above shows the slabs of one box, in place of all the boxes.
pub const SHOW_SLABS: PanelOption = PanelOption::new("boxes-slabs", Domain::Toggle, 0.0);

/// The steps that the panels are about: those of the node being built, or of the ray in focus.
struct FocusedSteps<'a> {
    tracer: &'a BvhTracer,
    /// The tree as the current step has left it.
    tree: &'a BinaryTree,
    pixel: Option<Pixel>,
    steps: Vec<Event<Detail>>,
    current_node: Option<usize>,
}

impl<'a> FocusedSteps<'a> {
    fn of(cx: &PanelContext<'a>) -> Option<Self> {
        let Paused { algorithm, state, events, event, .. } = cx.paused::<BvhTracer>()?;
        let mut pixel = event.place.pixel();
        let mut steps = Vec::from_iter(events.iter().copied().filter(|step| step.place.pixel() == pixel));
        // Once the picture is finished, the picked pixel's ray goes through the finished tree again.
        if cx.at_end
            && let Some(picked) = pixel.or(cx.picked_pixel())
        {
            pixel = Some(picked);
            uninterrupted(algorithm.traverse(&state.tree, picked, &mut |step: Event<Detail>| {
                steps.push(step);
                Ok(())
            }));
        }
        let current_node = event.place.item.map(|node| node as usize);
        Some(Self { tracer: algorithm, tree: &state.tree, pixel, steps, current_node })
    }

    fn has_step(&self, line: &Line, node: usize) -> bool {
        self.steps.iter().any(|step| step.line == line && step.place.item == Some(node as u32))
    }

    /// The variables of the ray in focus, if there is one.
    fn traversal(&self) -> Option<Traversal> {
        match self.steps.last()?.detail {
            Detail::Traversal(traversal) if self.pixel.is_some() => Some(traversal),
            _ => None,
        }
    }

    /// Counts the surfaces in the boxes that the ray has skipped for one of these reasons.
    fn skipped_surfaces(&self, reasons: &[&str]) -> usize {
        let count = |step: &Event<Detail>| match step.detail {
            Detail::Traversal(skip) if reasons.contains(&reason_to_skip(skip.box_interval)) => skip.surfaces_in_box,
            _ => 0,
        };
        self.steps.iter().filter(|step| *step.line == SKIP).map(count).sum()
    }

    /// The boxes that the ray has still to test, the next one first.
    fn stack(&self) -> Vec<usize> {
        let Some(ray) = self.pixel.map(|pixel| self.tracer.eye_ray(pixel)) else { return Vec::new() };
        let pushes = self.steps.iter().rev().filter(|step| *step.line == PUSH);
        let pushed = pushes.filter_map(|step| self.tree.near_and_far_child(step.place.item? as usize, &ray)).flatten();
        pushed.chain([ROOT]).filter(|&node| !self.has_step(&SLABS, node)).collect()
    }

    /// The nodes of the upper levels and the current node, each with the tone that says what the ray did with it.
    fn drawn_nodes(&self) -> Vec<(usize, Tone)> {
        let stack = self.stack();
        let tone = |node| {
            if self.current_node == Some(node) {
                Tone::Accent
            } else if self.has_step(&SKIP, node) {
                Tone::Bad
            } else if self.has_step(&PUSH, node) || self.has_step(&INTERSECT, node) {
                Tone::Good
            } else if stack.contains(&node) {
                Tone::Light
            } else {
                Tone::Muted
            }
        };
        let nodes = self.tree.nodes.iter().enumerate();
        let drawn = nodes.filter(|&(index, node)| node.depth < DRAWN_LEVELS || self.current_node == Some(index));
        drawn.map(|(index, _)| (index, tone(index))).collect()
    }

    fn legend(&self) -> Legend {
        if self.pixel.is_none() {
            return Legend::None;
        }
        Legend::Keys(vec![
            (Tone::Good, text!("bvh-entered")),
            (Tone::Bad, text!("bvh-skipped")),
            (Tone::Light, text!("bvh-waiting")),
        ])
    }
}

fn from_above(point: DVec3) -> DVec2 {
    DVec2::new(point.x, -point.z)
}

fn outline(bounds: &Bounds, margin: f64) -> Vec<DVec2> {
    let [a, b] = [bounds.min, bounds.max].map(from_above);
    rectangle(a.min(b) - margin, a.max(b) + margin)
}

/// The surfaces from above: a disc for each sphere, and an outline for each polygon.
fn surface_marks(tracer: &BvhTracer) -> Vec<Mark> {
    let scene = &*tracer.scene;
    let mut marks = Vec::new();
    for (surface, bounds) in tracer.surfaces.list.iter().zip(tracer.surface_boxes.iter()).take(MAX_DRAWN_SURFACES) {
        let tone = Tone::Exact(shading::display(scene, scene.material(surface.polygon).color));
        if tracer.caster.sphere(surface.polygon).is_some() {
            let radii = from_above(bounds.max - bounds.center());
            let rim =
                (0..40).map(|k| from_above(bounds.center()) + DVec2::from_angle(TAU * f64::from(k) / 40.0) * radii);
            marks.push(Mark::new(MarkShape::Filled(rim.collect()), tone).opacity(0.8));
        } else {
            let vertices = scene.geometry.vertices_of(surface.polygon).iter();
            let points = vertices.map(|&vertex| from_above(scene.geometry.position(vertex)));
            marks.push(Mark::new(MarkShape::Outline(points.collect()), tone).weight(0.6));
        }
    }
    marks
}

/// The scene from above, with the boxes, the split that is being tried, and the ray in focus.
pub fn boxes(cx: &PanelContext) -> Option<Panel> {
    let focus = FocusedSteps::of(cx)?;
    let nodes = &focus.tree.nodes;
    let radius = cx.scene.geometry.bounds.radius();
    if let Some(pixel) = focus.pixel.filter(|_| cx.view.is_on(&SHOW_SLABS)) {
        return Some(Panel::default().with(slabs_from_above(&focus, &focus.tracer.eye_ray(pixel), radius)));
    }
    let mut marks = surface_marks(focus.tracer);
    for (node, tone) in focus.drawn_nodes() {
        // Each box is drawn a little outside its children, which would otherwise hide it.
        let margin = radius * 0.008 * f64::from(DRAWN_LEVELS.saturating_sub(nodes[node].depth));
        let corners = outline(&nodes[node].bounds, margin);
        if tone == Tone::Accent || tone == Tone::Light && nodes.len() < MAX_NUMBERED_NODES {
            marks.push(Mark::dot(corners[3], tone).weight(0.5).label(node + 1));
        }
        let (weight, opacity) = match tone {
            Tone::Accent => (1.9, 1.0),
            Tone::Muted => (0.6, 0.6),
            _ => (1.1, 1.0),
        };
        marks.push(Mark::new(MarkShape::Outline(corners), tone).weight(weight).opacity(opacity));
    }
    if let Some(Event { line, detail: Detail::Build(split), .. }) = focus.steps.last()
        && [&COST, &SPLIT].contains(line)
    {
        for (number, side) in (0..).zip(&split.sides) {
            marks.push(Mark::new(MarkShape::Filled(outline(side, 0.0)), Tone::Series(number)).opacity(0.3));
        }
    }
    let mut framed = outline(&nodes[ROOT].bounds, radius * 0.12);
    if let Some((pixel, traversal)) = focus.pixel.zip(focus.traversal()) {
        let ray = focus.tracer.eye_ray(pixel);
        let [near, far] = focus.tracer.lens.depth_range;
        let start = from_above(ray.at((near - radius * 0.15).max(0.0)));
        let end = from_above(ray.at(traversal.nearest.map_or(far, |hit| hit.distance)));
        marks.push(Mark::arrow(start, end, Tone::Eye).weight(1.3));
        if focus.current_node.is_some() {
            for t in traversal.box_interval.into_iter().filter(|t| t.is_finite()) {
                marks.push(Mark::dot(from_above(ray.at(t)), Tone::Accent).label(format!("t = {}", format_distance(t))));
            }
        }
        framed.push(start);
    }
    // The axes are drawn in a margin at the left.
    let min = framed.iter().copied().reduce(DVec2::min)? - DVec2::X * radius * 0.2;
    let max = framed.iter().copied().reduce(DVec2::max)?;
    marks.extend(axis_marks(min, max));
    let canvas = Canvas { y_axis: YAxis::Up, legend: focus.legend(), ..Canvas::diagram(min, max, marks) };
    Some(Panel::default().with(canvas))
}

/// Arrows for the x and z axes, in the top left corner of a view from above.
fn axis_marks(min: DVec2, max: DVec2) -> [Mark; 2] {
    let length = (max - min).max_element() * 0.05;
    let corner = DVec2::new(min.x + 0.2 * length, max.y - 0.2 * length);
    [(DVec3::X, "x"), (DVec3::Z, "z")].map(|(axis, name)| {
        Mark::arrow(corner, corner + from_above(axis) * length, Tone::Muted).weight(0.7).label(name)
    })
}

/// The x and z slabs of the current box, or else of the root, with the points at which a ray crosses their planes.
fn slabs_from_above(focus: &FocusedSteps, ray: &Ray, radius: f64) -> Canvas {
    let node = focus.current_node.unwrap_or(ROOT);
    let bounds = focus.tree.nodes[node].bounds;
    let root = focus.tree.nodes[ROOT].bounds;
    let frame = Bounds::around([root.min - radius * 0.3, root.max + radius * 0.3, ray.origin]);
    let [enter, leave] = slabs(&bounds, ray);
    let [_, end] = overlap(slabs(&frame, ray));
    let mut marks = Vec::new();
    let mut crossings = Vec::new();
    let mut keys = Vec::new();
    for axis in [0, 2] {
        let tone = SLAB_TONES[axis];
        let mut slab = frame;
        slab.min[axis] = bounds.min[axis];
        slab.max[axis] = bounds.max[axis];
        marks.push(Mark::new(MarkShape::Filled(outline(&slab, 0.0)), tone).opacity(0.16));
        for t in [enter[axis], leave[axis]].into_iter().filter(|t| (0.0..=end).contains(t)) {
            crossings
                .push(Mark::dot(from_above(ray.at(t)), tone).weight(1.2).label(format!("t = {}", format_distance(t))));
        }
        keys.push((tone, text!("bvh-slab", axis = AXES[axis])));
    }
    keys.push((Tone::Accent, text!("bvh-box", node = node + 1)));
    marks.extend(surface_marks(focus.tracer).into_iter().map(|mark| mark.opacity(0.35)));
    marks.push(Mark::new(MarkShape::Outline(outline(&bounds, 0.0)), Tone::Accent).weight(1.6));
    marks.push(Mark::arrow(from_above(ray.origin), from_above(ray.at(end)), Tone::Eye).weight(1.3));
    marks.push(Mark::dot(from_above(ray.origin), Tone::Eye).label("O"));
    marks.extend(crossings);
    let corners = outline(&frame, radius * 0.05);
    marks.extend(axis_marks(corners[0], corners[2]));
    Canvas { y_axis: YAxis::Up, legend: Legend::Keys(keys), ..Canvas::diagram(corners[0], corners[2], marks) }
}

/// The size of the finished tree. The diagram is framed by it, so that it holds still while the tree grows.
#[derive(Clone, Copy)]
struct FinalSize {
    nodes: usize,
    depth: u32,
}

impl FinalSize {
    /// During the build this is found by letting a copy of the build run ahead. It is `None` until that has finished.
    fn of(cx: &PanelContext, focus: &FocusedSteps) -> Option<Self> {
        let measure = |tree: &BinaryTree| Self { nodes: tree.nodes.len(), depth: tree.depth };
        if focus.tree.is_built() {
            return Some(measure(focus.tree));
        }
        let size = cx.cached(Identity::of(cx.scene), || {
            let tracer = focus.tracer.clone();
            async move {
                let mut tree = BinaryTree::new(tracer.surface_boxes.len());
                while !tree.is_built() {
                    uninterrupted(tracer.build_node(&mut tree, &mut Silent));
                    pause().await;
                }
                measure(&tree)
            }
        })?;
        Some(*size)
    }
}

/// The upper levels of the tree as a diagram, with the ray's stack beneath it.
pub fn hierarchy(cx: &PanelContext) -> Option<Panel> {
    let focus = FocusedSteps::of(cx)?;
    let size = FinalSize::of(cx, &focus)?;
    let nodes = &focus.tree.nodes;
    let surface_count = focus.tracer.surface_boxes.len().max(1) as f64;
    // A node is drawn over the middle of its surfaces.
    let position = |node: usize| {
        let surfaces = &nodes[node].surfaces;
        DVec2::new((surfaces.start + surfaces.end) as f64 / surface_count * 6.0, nodes[node].depth.into())
    };
    let mut lines = Vec::new();
    let mut dots = Vec::new();
    for (node, tone) in focus.drawn_nodes().into_iter().filter(|&(node, _)| nodes[node].depth < DRAWN_LEVELS) {
        for child in focus.tree.children(node) {
            lines.push(Mark::line(position(node), position(child), Tone::Faint));
        }
        let dot = Mark::dot(position(node), tone).weight(if tone == Tone::Accent { 2.4 } else { 1.7 });
        dots.push(if size.nodes < MAX_NUMBERED_NODES || tone == Tone::Accent {
            dot.label(node + 1)
        } else {
            dot.weight(1.0)
        });
    }
    let bottom = f64::from(size.depth.min(DRAWN_LEVELS)) + 0.5;
    let canvas = Canvas::diagram(DVec2::splat(-0.5), DVec2::new(12.5, bottom), [lines, dots].concat());
    let stack = Vec::from_iter(focus.stack().iter().map(|node| (node + 1).to_string())).join(", ");
    let caption =
        focus.pixel.map(|_| text!("bvh-stack", stack = if stack.is_empty() { "–".to_owned() } else { stack }));
    let traversal = focus.traversal();
    let panel = Panel::default()
        .with(Canvas { is_stretchable: true, caption, legend: focus.legend(), ..canvas })
        .fact("nodes", size.nodes)
        .fact("levels", size.depth + 1)
        .fact("boxes", traversal.map(|traversal| traversal.box_tests))
        .fact("surfaces", traversal.map(|traversal| traversal.surface_tests))
        .fact("missed", focus.skipped_surfaces(&["misses", "behind"]))
        .fact("beyond", focus.skipped_surfaces(&["beyond"]));
    Some(panel)
}

/// The splits that have been tried for the current node, each with its cost.
pub fn splits(cx: &PanelContext) -> Option<Panel> {
    let focus = FocusedSteps::of(cx)?;
    let Some(Event { detail: Detail::Build(current), .. }) = focus.steps.last() else {
        return Some(Panel::note(text!("bvh-no-split")));
    };
    let rows = focus.steps.iter().filter(|step| *step.line == COST).filter_map(|step| {
        let Detail::Build(tried) = step.detail else { return None };
        let status = if tried == *current { RowStatus::Current } else { RowStatus::Plain };
        Some(Row { status, ..row![tried.counts[0], tried.counts[1], number::fixed(tried.cost, 2)] })
    });
    Some(Panel::default().with(Table::new(columns!["first-side", "second-side", "cost"], rows)))
}

/// Where the ray in focus enters and leaves each slab of the current box, or else of the root.
pub fn slab_test(cx: &PanelContext) -> Option<Panel> {
    let focus = FocusedSteps::of(cx)?;
    let Some(pixel) = focus.pixel else { return Some(Panel::note(text!("hint-pick-pixel"))) };
    let node = focus.current_node.unwrap_or(ROOT);
    let [enter, leave] = slabs(&focus.tree.nodes[node].bounds, &focus.tracer.eye_ray(pixel));
    // A ray that is almost parallel to a slab is shown as never leaving it.
    let far = 1e3 * focus.tracer.lens.depth_range[1];
    let format = |t: f64| format_distance(if t.abs() > far { t * f64::INFINITY } else { t });
    let rows = (0..3).map(|axis| row![AXES[axis], format(enter[axis]), format(leave[axis])]);
    let mut table = Table::new(columns!["slab", "enters", "leaves"], rows);
    let [last_entry, first_exit] = overlap([enter, leave]).map(format);
    if !cx.hides_answer {
        let cells = row![text!("bvh-box", node = node + 1), last_entry, first_exit];
        table.rows.push(Row { status: RowStatus::Current, ..cells });
    }
    let [entries, exits] = [enter, leave].map(|ts| Value::List((0..3).map(|axis| format(ts[axis]).into()).collect()));
    let intervals = interval_diagram([enter, leave], focus.tracer.lens.depth_range[1] * 1.3, cx.hides_answer);
    let panel = Panel::default().with(intervals).with(table).fact("entries", entries).fact("exits", exits);
    Some(panel.fact("enter", last_entry).fact("leave", first_exit))
}

/// Bars along the t axis, from 0 to `t_max`, for the ray's interval in each slab and for their overlap.
fn interval_diagram([enter, leave]: [DVec3; 2], t_max: f64, hides_overlap: bool) -> Canvas {
    const WIDTH: f64 = 8.0;
    const AXIS_ROW: f64 = 4.0;
    let at = |t: f64, row: f64| DVec2::new((t / t_max).clamp(0.0, 1.0) * WIDTH, row);
    let bar = |from: f64, to: f64, row: f64, tone| {
        Mark::new(MarkShape::Filled(rectangle(at(from, row - 0.22), at(to, row + 0.22))), tone).opacity(0.8)
    };
    let mut marks = vec![
        Mark::arrow(at(0.0, AXIS_ROW), at(t_max, AXIS_ROW), Tone::Muted).weight(0.7).label("t"),
        Mark::line(at(0.0, -0.4), at(0.0, AXIS_ROW), Tone::Muted).weight(0.7),
        Mark::label_beside(at(0.0, AXIS_ROW), DVec2::Y * 0.05, "0", Tone::Muted),
    ];
    for axis in 0..3 {
        marks.push(bar(enter[axis], leave[axis], axis as f64, SLAB_TONES[axis]));
        marks.push(Mark::label_beside(at(0.0, axis as f64), DVec2::NEG_X * 0.05, AXES[axis], Tone::Ink));
    }
    if !hides_overlap {
        let [last_entry, first_exit] = overlap([enter, leave]);
        for t in [last_entry, first_exit].into_iter().filter(|t| (0.0..t_max).contains(t)) {
            marks.push(Mark::line(at(t, -0.4), at(t, AXIS_ROW), Tone::Accent).weight(0.7).dashed());
            marks.push(Mark::label_beside(at(t, AXIS_ROW), DVec2::Y * 0.05, format_distance(t), Tone::Accent));
        }
        if last_entry <= first_exit {
            marks.push(bar(last_entry, first_exit, 3.0, Tone::Accent));
        } else {
            // The words go in the wider space beside the dashed lines.
            let is_left = first_exit > t_max - last_entry;
            let (t, side) = if is_left { (first_exit, DVec2::NEG_X) } else { (last_entry, DVec2::X) };
            marks.push(Mark::label_beside(at(t, 3.0), side * 0.05, text!("bvh-no-overlap"), Tone::Bad));
        }
    }
    Canvas::diagram(DVec2::new(-0.8, -0.6), DVec2::new(WIDTH + 0.7, AXIS_ROW + 0.9), marks)
        .caption(text!("bvh-intervals"))
}
