//! The panels of transforms: the shape after each matrix, the editable stack, and the matrix product.

use super::{MULTIPLY, NORMAL, Transforms, name};
use crate::{
    algorithms::drawing_common::{
        DrawingRunner,
        graph_paper::{self, row_status, short_number, short_point, snapped},
        steps_on,
    },
    base::{Domain, limits, number, text},
    exhibit::{
        DragHandle, Edit, Formula, Mark, MarkShape, Panel, PanelContext, PanelOption, Row, RowAction, RowStatus, Table,
        Tone, columns, row,
    },
    scene::drawing_2d::Transform,
};
use glam::{DMat3, DVec2};
use std::sync::Arc;

pub const NORMALS: PanelOption = PanelOption::new("show-normal", Domain::Toggle, 0.0);
pub const EDITING: PanelOption = PanelOption::new("edit-stack", Domain::Toggle, 1.0);

/// Returns the edit that replaces the drawing's stack of transforms.
fn set_stack(stack: &[Transform]) -> Vec<Edit> {
    toml::Value::try_from(stack).into_iter().map(|stack| Edit::set("drawing.stack", stack)).collect()
}

/// Returns a handle on the first vertex after transform `i`. Dragging it changes that transform so that the vertex
/// follows. `before` is where the vertex was before the transform.
fn handle(stack: &[Transform], i: usize, before: DVec2) -> DragHandle {
    let at = stack[i].matrix().transform_point2(before);
    let stack = stack.to_vec();
    let drag = move |to: DVec2| {
        let snapped_or = |new: f64, old: f64| if new.is_finite() { snapped(new) } else { old };
        let mut stack = stack.clone();
        stack[i] = match stack[i] {
            Transform::Translate(_) => Transform::Translate((to - before).map(snapped)),
            Transform::Rotate(_) => {
                Transform::Rotate((before.perp_dot(to).atan2(before.dot(to)).to_degrees() / 5.0).round() * 5.0)
            }
            Transform::Scale(by) => {
                Transform::Scale(DVec2::new(snapped_or(to.x / before.x, by.x), snapped_or(to.y / before.y, by.y)))
            }
            Transform::Shear(by) => Transform::Shear(snapped_or((to.x - before.x) / before.y, by)),
        };
        set_stack(&stack)
    };
    DragHandle { at, tone: Tone::Series(i as u32), on_drag: Arc::new(drag) }
}

/// Draws the path of a vertex under a transform: an arc about the origin for a rotation, and otherwise a straight arrow.
fn path_marks(transform: Transform, from: DVec2, tone: Tone) -> Vec<Mark> {
    let to = transform.matrix().transform_point2(from);
    if from.abs_diff_eq(to, 1e-9) {
        return Vec::new();
    }
    let Transform::Rotate(degrees) = transform else { return vec![Mark::arrow(from, to, tone).weight(0.6).dashed()] };
    let at = |step: u32| DVec2::from_angle(degrees.to_radians() * f64::from(step) / 24.0).rotate(from);
    vec![
        Mark::new(MarkShape::Polyline(vec![from, DVec2::ZERO, to]), tone).weight(0.5).opacity(0.6),
        Mark::new(MarkShape::Polyline((0..=21).map(at).collect()), tone).weight(0.6).dashed(),
        Mark::arrow(at(21), to, tone).weight(0.6),
        Mark::text(0.55 * at(12), "θ", tone),
    ]
}

/// Shows the original shape and the shape after each transform so far, with the path of the first vertex.
pub fn figure(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<DrawingRunner<Transforms>>()?;
    let stack = &cx.scene.drawing.stack;
    let shapes = &paused.state.shapes;
    let original = &shapes[0];
    let mut marks = vec![
        Mark::new(MarkShape::Outline(original.clone()), Tone::Ink),
        Mark::dot(original[0], Tone::Ink).label(format!("P {}", short_point(original[0]))),
    ];
    let mut handles = Vec::from_iter(graph_paper::handles(&original[..1], Tone::Ink));
    for (i, shape) in shapes[1..].iter().enumerate() {
        let tone = Tone::Series(i as u32);
        let before = shapes[i][0];
        let outline = Mark::new(MarkShape::Outline(shape.clone()), tone);
        marks.extend(path_marks(stack[i], before, tone));
        let is_latest = i + 2 == shapes.len();
        if is_latest {
            let label = format!("P′ {}", short_point(shape[0]));
            marks.extend([outline.weight(2.2), Mark::dot(shape[0], Tone::Ink).label(label)]);
        } else {
            marks.push(outline.opacity(0.6));
        }
        handles.push(handle(stack, i, before));
    }

    // The paper has room for the shapes that are still to come, so that it does not move from step to step.
    let mut framed = original.clone();
    let mut product = DMat3::IDENTITY;
    for transform in stack {
        product = DMat3::from(transform.matrix()) * product;
        framed.extend(original.iter().map(|&at| product.transform_point2(at)));
    }
    if cx.view.is_on(&NORMALS) {
        let mut normals = vec![("N", DMat3::IDENTITY, paused.events[0].detail.normal)];
        if *paused.event.line == NORMAL {
            normals.push(("N′", paused.state.matrix, paused.state.normal));
        }
        for (name, matrix, normal) in normals {
            let foot = matrix.transform_point2(original[0].midpoint(original[1]));
            let tip = foot + 1.5 * normal;
            marks.push(Mark::arrow(foot, tip, Tone::Accent).weight(1.4).label(name));
            framed.push(tip);
        }
    }
    let vertex = paused.state.first_vertex();
    let panel = Panel::default().with(graph_paper::canvas(framed, marks, handles));
    Some(panel.fact("x", short_number(vertex.x)).fact("y", short_number(vertex.y)))
}

/// Returns the rows that add a transform to the stack or remove its last one when they are clicked.
fn editing_rows(stack: &[Transform]) -> Vec<Row> {
    let button = |label, edited: &[Transform]| Row {
        status: RowStatus::Dimmed,
        action: Some(RowAction::Edit(set_stack(edited))),
        ..row![label, ""]
    };
    let mut rows = Vec::new();
    if stack.len() < limits::DRAWING_STACK {
        let choices = [
            Transform::Translate(DVec2::X),
            Transform::Rotate(45.0),
            Transform::Scale(DVec2::new(2.0, 1.0)),
            Transform::Shear(0.5),
        ];
        for added in choices {
            rows.push(button(text!("transform-add", name = name(added)), &[stack, &[added]].concat()));
        }
    }
    if let Some((_, rest)) = stack.split_last() {
        rows.push(button(text!("transform-remove"), rest));
    }
    rows
}

/// Lists the transforms. A click on one swaps it with the one before it, or the first with the second.
pub fn stack(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<DrawingRunner<Transforms>>()?;
    let stack = &cx.scene.drawing.stack;
    let rows = stack.iter().enumerate().map(|(i, &transform)| {
        let mut swapped = stack.clone();
        swapped.swap(i, if i > 0 { i - 1 } else { 1 % stack.len() });
        let vertex_after = paused.state.shapes.get(i + 1).map(|shape| short_point(shape[0]));
        Row {
            status: row_status(paused.event.place.item == Some(i as u32)),
            tone: Some(Tone::Series(i as u32)),
            action: Some(RowAction::Edit(set_stack(&swapped))),
            ..row![text!("transform-numbered", number = i + 1, name = name(transform)), vertex_after]
        }
    });
    let mut table = Table::new(columns!["transform", "corner-after"], rows);
    if cx.view.explore || cx.view.is_on(&EDITING) {
        table.rows.extend(editing_rows(stack));
    }
    Some(Panel::default().with(table).fact("count", stack.len()))
}

/// Writes a matrix in TeX and in plain text.
fn matrix_text(rows: &[Vec<f64>]) -> (String, String) {
    let cells =
        Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(|&it| number::trimmed(it, 2).to_string()))));
    let joined = |within, between| Vec::from_iter(cells.iter().map(|row| row.join(within))).join(between);
    (format!(r"\begin{{bmatrix}} {} \end{{bmatrix}}", joined(" & ", r" \\ ")), format!("[{}]", joined(" ", "; ")))
}

/// Shows the latest transform's matrix, the product so far, and that product times the first vertex.
pub fn matrices(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<DrawingRunner<Transforms>>()?;
    let state = &paused.state;
    let multiplied = steps_on(&paused.events, &MULTIPLY).count();
    let applied = state.shapes.len() - 1;
    let square = |matrix: DMat3| matrix_text(&[0, 1, 2].map(|i| matrix.row(i).to_array().to_vec()));
    let column = |at: DVec2| matrix_text(&[vec![at.x], vec![at.y], vec![1.0]]).0;

    let mut formula = Formula::default();
    if let Some(i) = paused.event.place.item.map(|i| i as usize).or(multiplied.checked_sub(1)) {
        let (tex, plain) = square(cx.scene.drawing.stack[i].matrix().into());
        formula = formula.line(format!("M_{} = {tex}", i + 1), format!("M{} = {plain}", i + 1));
    }
    let factors = match multiplied {
        0 => "I".to_owned(),
        _ => (1..=multiplied).rev().map(|number| format!("M_{number}")).collect(),
    };
    let (tex, plain) = square(state.matrix);
    let vertex = column(state.shapes[0][0]);
    let result = if applied == multiplied { column(state.first_vertex()) } else { "?".to_owned() };
    formula = formula.line(format!(r"{factors}\,P = {tex} {vertex} = {result}"), format!("M = {plain}"));
    Some(Panel::default().with(formula))
}
