//! The shape after each matrix, the stack to edit, and the product.

use super::{APPLY, MULTIPLY, NORMAL, Transforms, name};
use crate::{
    algorithms::drawing_common::{
        graph_paper,
        graph_paper::{short_number, short_point, snapped, standing},
        steps, steps_on,
    },
    base::{Domain, limits, text},
    exhibit::{
        DragHandle, Edit, Formula, Mark, MarkShape, Panel, PanelContext, PanelOption, Row, RowAction, RowStatus, Table,
        Tone, columns, row,
    },
    scene::drawing_2d::Transform,
};
use glam::{DMat3, DVec2};
use std::sync::Arc;

pub const NORMALS: PanelOption = PanelOption::new("show-normal", Domain::Toggle, 0.0);

fn set_stack(stack: &[Transform]) -> Vec<Edit> {
    toml::Value::try_from(stack).into_iter().map(|stack| Edit::set("drawing.stack", stack)).collect()
}

/// Takes hold of the first corner after a transform, and changes that transform so that the corner follows.
fn handle(stack: &[Transform], i: usize, before: DVec2) -> DragHandle {
    let (at, stack) = (stack[i].matrix().transform_point2(before), stack.to_vec());
    let drag = move |to: DVec2| {
        let or_else = |new: f64, old: f64| if new.is_finite() { snapped(new) } else { old };
        let mut stack = stack.clone();
        stack[i] = match stack[i] {
            Transform::Translate(_) => Transform::Translate((to - before).map(snapped)),
            Transform::Rotate(_) => {
                Transform::Rotate((before.perp_dot(to).atan2(before.dot(to)).to_degrees() / 5.0).round() * 5.0)
            }
            Transform::Scale(by) => {
                Transform::Scale(DVec2::new(or_else(to.x / before.x, by.x), or_else(to.y / before.y, by.y)))
            }
            Transform::Shear(by) => Transform::Shear(or_else((to.x - before.x) / before.y, by)),
        };
        set_stack(&stack)
    };
    DragHandle { at, tone: Tone::Series(i as u32), on_drag: Arc::new(drag) }
}

pub fn figure(cx: &PanelContext) -> Option<Panel> {
    let (drawing, steps) = (&cx.scene.drawing, steps::<Transforms>(cx)?);
    let (now, points) = (steps.last()?, &drawing.points);
    let moved = |matrix: DMat3| Vec::from_iter(points.iter().map(|&at| matrix.transform_point2(at)));
    let mut marks = vec![
        Mark::new(MarkShape::Outline(points.clone()), Tone::Ink),
        Mark::dot(points[0], Tone::Ink).label(short_point(points[0])),
    ];
    let (mut handles, mut before) = (Vec::from_iter(graph_paper::handles(&points[..1], Tone::Ink)), points[0]);
    let (mut held, latest) = (points.clone(), steps_on(steps, &APPLY).next_back().map(|(i, _)| i));
    for (i, product) in steps_on(steps, &APPLY) {
        let (shape, tone) =
            (Mark::new(MarkShape::Outline(moved(product.matrix)), Tone::Series(i as u32)), Tone::Series(i as u32));
        marks.push(Mark::arrow(before, product.vertex, tone).weight(0.6).dashed());
        if latest == Some(i) {
            marks.extend([shape.weight(2.2), Mark::dot(product.vertex, Tone::Ink).label(short_point(product.vertex))]);
        } else {
            marks.push(shape.opacity(0.6));
        }
        handles.push(handle(&drawing.stack, i, std::mem::replace(&mut before, product.vertex)));
    }
    // The paper is for the whole stack, so that it holds still from step to step.
    drawing.stack.iter().fold(DMat3::IDENTITY, |matrix, transform| {
        held.extend(moved(DMat3::from(transform.matrix()) * matrix));
        DMat3::from(transform.matrix()) * matrix
    });
    for step in [&steps[0]]
        .into_iter()
        .chain(steps.iter().filter(|step| *step.line == NORMAL))
        .filter(|_| cx.view.is_on(&NORMALS))
    {
        let middle = step.detail.matrix.transform_point2(points[0].midpoint(points[1]));
        marks.push(Mark::arrow(middle, middle + 1.5 * step.detail.normal, Tone::Accent).weight(1.4).label("N"));
        held.push(middle + 1.5 * step.detail.normal);
    }
    let corner = now.detail.vertex;
    Some(
        Panel::default()
            .with(graph_paper::canvas(held, marks, handles))
            .fact("x", short_number(corner.x))
            .fact("y", short_number(corner.y)),
    )
}

/// A click on a transform swaps it with the one before, or the first with the second.
pub fn stack(cx: &PanelContext) -> Option<Panel> {
    let (stack, steps) = (&cx.scene.drawing.stack, steps::<Transforms>(cx)?);
    let now = steps.last()?;
    let link = |stack: &[Transform]| Some(RowAction::Edit(set_stack(stack)));
    let transform = |(i, &transform): (usize, &Transform)| {
        let (mut swapped, corner) =
            (stack.clone(), steps_on(steps, &APPLY).nth(i).map(|(_, product)| short_point(product.vertex)));
        swapped.swap(i, if i > 0 { i - 1 } else { 1 % stack.len() });
        let (status, tone) = (standing(now.place.item == Some(i as u32)), Some(Tone::Series(i as u32)));
        Row {
            status,
            tone,
            action: link(&swapped),
            ..row![text!("transform-numbered", number = i + 1, name = name(transform)), corner]
        }
    };
    let mut table = Table::new(columns!["transform", "corner-after"], stack.iter().enumerate().map(transform));
    let offer = |words, stack: &[Transform]| Row { status: RowStatus::Dimmed, action: link(stack), ..row![words, ""] };
    if cx.view.explore || cx.view.is_on(&EDITING) {
        let new = [
            Transform::Translate(DVec2::X),
            Transform::Rotate(45.0),
            Transform::Scale(DVec2::new(2.0, 1.0)),
            Transform::Shear(0.5),
        ];
        let added = new.map(|it| offer(text!("transform-add", name = name(it)), &[&stack[..], &[it]].concat()));
        table.rows.extend(added.into_iter().filter(|_| stack.len() < limits::DRAWING_STACK));
        table.rows.extend(stack.split_last().map(|(_, rest)| offer(text!("transform-remove"), rest)));
    }
    Some(Panel::default().with(table).fact("count", stack.len()))
}

pub const EDITING: PanelOption = PanelOption::new("edit-stack", Domain::Toggle, 1.0);

fn matrix_text(rows: &[Vec<f64>]) -> (String, String) {
    let cells = Vec::from_iter(
        rows.iter().map(|row| Vec::from_iter(row.iter().map(|&it| crate::base::number::trimmed(it, 2).to_string()))),
    );
    let joined = |within, between| Vec::from_iter(cells.iter().map(|row| row.join(within))).join(between);
    (format!(r"\begin{{bmatrix}} {} \end{{bmatrix}}", joined(" & ", r" \\ ")), format!("[{}]", joined(" ", "; ")))
}

/// The latest transform's matrix, the product so far, and that times the first corner.
pub fn matrices(cx: &PanelContext) -> Option<Panel> {
    let (drawing, steps) = (&cx.scene.drawing, steps::<Transforms>(cx)?);
    let (now, count) = (steps.last()?, steps_on(steps, &MULTIPLY).count());
    let square = |matrix: DMat3| matrix_text(&[0, 1, 2].map(|i| matrix.row(i).to_array().to_vec()));
    let column = |at: DVec2| matrix_text(&[vec![at.x], vec![at.y], vec![1.0]]);
    let mut formula = Formula::default();
    if let Some(i) = now.place.item.map(|i| i as usize).or(count.checked_sub(1)) {
        let (tex, plain) = square(drawing.stack[i].matrix().into());
        formula = formula.line(format!("T_{} = {tex}", i + 1), format!("T{} = {plain}", i + 1));
    }
    let factors = String::from_iter((1..=count).rev().map(|number| format!("T_{number}")));
    let ((tex, plain), corner) = (square(now.detail.matrix), column(drawing.points[0]).0);
    let result = if steps_on(steps, &APPLY).count() == count { column(now.detail.vertex).0 } else { "?".to_owned() };
    let factors = if count == 0 { "I".to_owned() } else { factors };
    Some(
        Panel::default()
            .with(formula.line(format!(r"{factors}\,p = {tex} {corner} = {result}"), format!("M = {plain}"))),
    )
}
