//! The hierarchy as boxes from above and as a tree, the splits that were tried, and the slab test.

use super::{
    BvhTracer, Detail, INTERSECT, PUSH, SKIP, SLABS, Traversal,
    build::{COST, SPLIT},
    explain::{AXES, format_distance},
    slabs,
};
use crate::{
    base::{Pixel, YAxis, number, text},
    exhibit::{
        Canvas, Legend, Mark, MarkShape, Panel, PanelContext, Row, RowStatus, Table, Tone, canvas::rectangle, columns,
        row,
    },
    scene::Bounds,
    step::{Event, Line, Paused, uninterrupted},
};
use glam::{DVec2, DVec3};
use std::f64::consts::TAU;

/// The levels of the tree that are drawn, and the most surfaces.
const DRAWN_LEVELS: u32 = 6;
const MAX_DRAWN_SURFACES: usize = 300;

/// The steps that the panels are about: those of the box being split, or of the ray in focus.
struct FocusedSteps<'a> {
    bvh: &'a BvhTracer,
    built: usize,
    pixel: Option<Pixel>,
    steps: Vec<Event<Detail>>,
    node: Option<usize>,
}

impl<'a> FocusedSteps<'a> {
    fn of(cx: &PanelContext<'a>) -> Option<Self> {
        let Paused { algorithm, state, events, event, .. } = cx.paused::<BvhTracer>()?;
        let mut steps = Vec::from_iter(events.iter().copied().filter(|it| it.place.pixel() == event.place.pixel()));
        let pixel = event.place.pixel().or(cx.picked_pixel().filter(|_| cx.at_end));
        if let Some(pixel) = pixel.filter(|_| cx.at_end) {
            uninterrupted(algorithm.traverse(pixel, &mut |event: Event<Detail>| {
                steps.push(event);
                Ok(())
            }));
        }
        Some(Self {
            bvh: algorithm,
            built: state.built,
            pixel,
            steps,
            node: event.place.item.map(|node| node as usize),
        })
    }

    fn has_step(&self, line: &Line, node: usize) -> bool {
        self.steps.iter().any(|step| step.line == line && step.place.item == Some(node as u32))
    }

    fn traversal(&self) -> Option<Traversal> {
        self.steps.last().and_then(|step| if let Detail::Traversal(search) = step.detail { Some(search) } else { None })
    }

    /// The boxes that the ray has still to test, the next one first.
    fn stack(&self) -> Vec<usize> {
        let Some(ray) = self.pixel.map(|pixel| self.bvh.eye_ray(pixel)) else { return Vec::new() };
        let pushed = self.steps.iter().rev().filter(|step| *step.line == PUSH);
        let children = pushed.filter_map(|step| self.bvh.children(step.place.item? as usize, &ray)).flatten();
        children.chain([0]).filter(|&node| !self.has_step(&SLABS, node)).collect()
    }

    /// The boxes that are drawn, each with its tone.
    fn drawn_nodes(&self) -> Vec<(usize, Tone)> {
        let stack = self.stack();
        let tone = |node| match () {
            () if self.node == Some(node) => Tone::Accent,
            () if self.has_step(&SKIP, node) => Tone::Bad,
            () if self.has_step(&PUSH, node) || self.has_step(&INTERSECT, node) => Tone::Good,
            () if stack.contains(&node) => Tone::Light,
            () => Tone::Muted,
        };
        let drawn =
            (0..self.built).filter(|&node| self.bvh.tree.nodes[node].depth < DRAWN_LEVELS || self.node == Some(node));
        drawn.map(|node| (node, tone(node))).collect()
    }

    fn legend(&self) -> Legend {
        let keys = [
            (Tone::Good, text!("bvh-entered")),
            (Tone::Bad, text!("bvh-skipped")),
            (Tone::Light, text!("bvh-waiting")),
        ];
        self.pixel.map_or(Legend::None, |_| Legend::Keys(keys.into()))
    }
}

fn from_above(point: DVec3) -> DVec2 {
    DVec2::new(point.x, -point.z)
}

fn outline(bounds: &Bounds, margin: f64) -> Vec<DVec2> {
    let [a, b] = [bounds.min, bounds.max].map(from_above);
    rectangle(a.min(b) - margin, a.max(b) + margin)
}

pub fn boxes(cx: &PanelContext) -> Option<Panel> {
    let (shown, scene) = (FocusedSteps::of(cx)?, cx.scene);
    let (tree, radius) = (&shown.bvh.tree, scene.geometry.bounds.radius());
    let mut marks = Vec::new();
    for (piece, bounds) in tree.primitives.list.iter().zip(&tree.boxes).take(MAX_DRAWN_SURFACES) {
        let tone = Tone::Exact(crate::pipeline::shading::display(scene, scene.material(piece.polygon).color));
        let rim = |i| {
            from_above(bounds.center())
                + DVec2::from_angle(TAU * f64::from(i) / 40.0) * from_above(bounds.max - bounds.center())
        };
        marks.push(match shown.bvh.caster.sphere(piece.polygon) {
            Some(_) => Mark::new(MarkShape::Filled((0..40).map(rim).collect()), tone).opacity(0.8),
            None => Mark::new(
                MarkShape::Outline(
                    scene
                        .geometry
                        .vertices_of(piece.polygon)
                        .iter()
                        .map(|&it| from_above(scene.geometry.position(it)))
                        .collect(),
                ),
                tone,
            )
            .weight(0.6),
        });
    }
    // Each box is drawn a little outside its children, which would otherwise hide it.
    let margin = |depth: u32| radius * 0.008 * f64::from(DRAWN_LEVELS.saturating_sub(depth));
    for (node, tone) in shown.drawn_nodes() {
        let corners = outline(&tree.nodes[node].bounds, margin(tree.nodes[node].depth));
        marks.extend((tone == Tone::Accent).then(|| Mark::dot(corners[3], tone).weight(0.5).label(node + 1)));
        let (weight, opacity) = match tone {
            Tone::Accent => (1.9, 1.0),
            Tone::Muted => (0.6, 0.6),
            _ => (1.1, 1.0),
        };
        marks.push(Mark::new(MarkShape::Outline(corners), tone).weight(weight).opacity(opacity));
    }
    if let Some(Event { line, detail: Detail::Build(parting), .. }) = shown.steps.last()
        && [&COST, &SPLIT].contains(line)
    {
        marks.extend(
            (0..)
                .zip(parting.sides)
                .map(|(i, side)| Mark::new(MarkShape::Filled(outline(&side, 0.0)), Tone::Series(i)).opacity(0.3)),
        );
    }
    let mut held = outline(&tree.nodes[0].bounds, radius * 0.12);
    if let Some((pixel, search)) = shown.pixel.zip(shown.traversal()) {
        let ray = shown.bvh.eye_ray(pixel);
        let ([first, last], before) = (shown.bvh.lens.depth_range, radius * 0.15);
        let [start, end] =
            [(first - before).max(0.0), search.nearest.map_or(last, |hit| hit.distance)].map(|t| from_above(ray.at(t)));
        marks.push(Mark::arrow(start, end, Tone::Eye).weight(1.3));
        let crossed = search.box_interval.into_iter().filter(|t| shown.node.is_some() && t.is_finite());
        marks.extend(
            crossed
                .map(|t| Mark::dot(from_above(ray.at(t)), Tone::Accent).label(format!("t = {}", format_distance(t)))),
        );
        held.push(start);
    }
    let (min, max) = held.iter().fold((held[0], held[0]), |(min, max), &at| (min.min(at), max.max(at)));
    Some(Panel::default().with(Canvas {
        y_axis: YAxis::Up,
        legend: shown.legend(),
        ..Canvas::diagram(min, max, marks)
    }))
}

pub fn hierarchy(cx: &PanelContext) -> Option<Panel> {
    let shown = FocusedSteps::of(cx)?;
    let (nodes, count) = (&shown.bvh.tree.nodes, shown.bvh.tree.order.len().max(1) as f64);
    let at = |node: usize| {
        DVec2::new(
            (nodes[node].surfaces.start + nodes[node].surfaces.end) as f64 / count * 6.0,
            nodes[node].depth.into(),
        )
    };
    let (mut lines, mut dots) = (Vec::new(), Vec::new());
    for (node, tone) in shown.drawn_nodes().into_iter().filter(|&(node, _)| nodes[node].depth < DRAWN_LEVELS) {
        let children = nodes[node].split.into_iter().flat_map(|(_, second)| [node + 1, second]);
        lines.extend(
            children.filter(|&child| child < shown.built).map(|child| Mark::line(at(node), at(child), Tone::Faint)),
        );
        let dot = Mark::dot(at(node), tone).weight(if tone == Tone::Accent { 2.4 } else { 1.7 });
        dots.push(if nodes.len() < 32 || tone == Tone::Accent { dot.label(node + 1) } else { dot.weight(1.0) });
    }
    let deepest = nodes.iter().map(|node| node.depth).max()?;
    let canvas = Canvas::diagram(
        DVec2::splat(-0.5),
        DVec2::new(12.5, f64::from(deepest.min(DRAWN_LEVELS)) + 0.5),
        [lines, dots].concat(),
    );
    let stack = Vec::from_iter(shown.stack().iter().map(|node| (node + 1).to_string())).join(", ");
    let caption =
        shown.pixel.map(|_| text!("bvh-stack", stack = if stack.is_empty() { "–".to_owned() } else { stack }));
    let search = shown.pixel.and(shown.traversal());
    let panel = Panel::default()
        .with(Canvas { is_stretchable: true, caption, ..canvas })
        .fact("nodes", nodes.len())
        .fact("levels", deepest + 1);
    Some(panel.fact("boxes", search.map(|it| it.box_tests)).fact("surfaces", search.map(|it| it.surface_tests)))
}

pub fn splits(cx: &PanelContext) -> Option<Panel> {
    let shown = FocusedSteps::of(cx)?;
    let (Some(node), Some(Event { detail: Detail::Build(now), .. })) = (shown.node, shown.steps.last()) else {
        return Some(Panel::note(text!("bvh-no-split")));
    };
    let count = shown.bvh.tree.nodes[node].surfaces.len();
    let rows = shown.steps.iter().filter(|step| *step.line == COST).filter_map(|step| {
        let Detail::Build(tried) = step.detail else { return None };
        let status = if tried == *now { RowStatus::Current } else { RowStatus::Plain };
        Some(Row { status, ..row![tried.first_count, count - tried.first_count, number::fixed(tried.cost, 2)] })
    });
    Some(Panel::default().with(Table::new(columns!["first-side", "second-side", "cost"], rows)))
}

pub fn slab_test(cx: &PanelContext) -> Option<Panel> {
    let shown = FocusedSteps::of(cx)?;
    let Some(pixel) = shown.pixel else { return Some(Panel::note(text!("hint-pick-pixel"))) };
    let (node, ray) = (shown.node.unwrap_or(0), shown.bvh.eye_ray(pixel));
    let [enter, leave] = slabs(&shown.bvh.tree.nodes[node].bounds, &ray);
    // A ray that all but lies in a slab never leaves it.
    let far = 1e3 * shown.bvh.lens.depth_range[1];
    let written = |t: f64| format_distance(if t.abs() > far { t * f64::INFINITY } else { t });
    let mut table = Table::new(
        columns!["slab", "enters", "leaves"],
        (0..3).map(|axis| row![AXES[axis], written(enter[axis]), written(leave[axis])]),
    );
    let [first, last] = [enter.max_element(), leave.min_element()].map(written);
    if !cx.hides_answer {
        table.rows.push(Row { status: RowStatus::Current, ..row![text!("bvh-box", node = node + 1), first, last] });
    }
    Some(Panel::default().with(table).fact("enter", first).fact("leave", last))
}
