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
        Canvas, Identity, Legend, Mark, MarkShape, Panel, PanelContext, Row, RowStatus, Table, Tone, canvas::rectangle,
        columns, row,
    },
    pipeline::shading,
    scene::Bounds,
    step::{Event, Line, Paused, Silent, uninterrupted},
};
use glam::{DVec2, DVec3};
use std::f64::consts::TAU;

/// The number of levels of the tree that are drawn.
const DRAWN_LEVELS: u32 = 6;
const MAX_DRAWN_SURFACES: usize = 300;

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
    let mut marks = surface_marks(focus.tracer);
    for (node, tone) in focus.drawn_nodes() {
        // Each box is drawn a little outside its children, which would otherwise hide it.
        let margin = radius * 0.008 * f64::from(DRAWN_LEVELS.saturating_sub(nodes[node].depth));
        let corners = outline(&nodes[node].bounds, margin);
        if tone == Tone::Accent {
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
    let min = framed.iter().copied().reduce(DVec2::min)?;
    let max = framed.iter().copied().reduce(DVec2::max)?;
    let canvas = Canvas { y_axis: YAxis::Up, legend: focus.legend(), ..Canvas::diagram(min, max, marks) };
    Some(Panel::default().with(canvas))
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
        dots.push(if size.nodes < 32 || tone == Tone::Accent { dot.label(node + 1) } else { dot.weight(1.0) });
    }
    let bottom = f64::from(size.depth.min(DRAWN_LEVELS)) + 0.5;
    let canvas = Canvas::diagram(DVec2::splat(-0.5), DVec2::new(12.5, bottom), [lines, dots].concat());
    let stack = Vec::from_iter(focus.stack().iter().map(|node| (node + 1).to_string())).join(", ");
    let caption =
        focus.pixel.map(|_| text!("bvh-stack", stack = if stack.is_empty() { "–".to_owned() } else { stack }));
    let traversal = focus.traversal();
    let panel = Panel::default()
        .with(Canvas { is_stretchable: true, caption, ..canvas })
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
    let entries = Value::List((0..3).map(|axis| format(enter[axis]).into()).collect());
    Some(Panel::default().with(table).fact("entries", entries).fact("enter", last_entry).fact("leave", first_exit))
}
