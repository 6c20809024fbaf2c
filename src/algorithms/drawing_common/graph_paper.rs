//! Squared paper with y up, for a drawing to be shown and dragged on.

use crate::{
    base::{
        YAxis, limits,
        number::{self, Tuple},
    },
    exhibit::{Canvas, DragHandle, Edit, Mark, RowStatus, Tone},
};
use glam::DVec2;
use std::sync::Arc;

/// A number as a pencil would write it.
pub fn short_number(value: f64) -> number::Number {
    number::trimmed(value, 3)
}

pub fn short_point(at: DVec2) -> Tuple {
    Tuple(at.to_array().map(short_number).into())
}

pub fn standing(is_current: bool) -> RowStatus {
    if is_current { RowStatus::Current } else { RowStatus::Plain }
}

/// The nearest half, within reach.
pub fn snapped(value: f64) -> f64 {
    ((value * 2.0).round() / 2.0).clamp(-limits::DRAWING_COORDINATE, limits::DRAWING_COORDINATE) + 0.0
}

/// A handle that sets a key to where it is taken.
pub fn handle(at: DVec2, tone: Tone, key: String) -> DragHandle {
    DragHandle {
        at,
        tone,
        on_drag: Arc::new(move |to: DVec2| vec![Edit::numbers(key.clone(), to.to_array().map(snapped))]),
    }
}

pub fn handles(points: &[DVec2], tone: Tone) -> impl Iterator<Item = DragHandle> {
    points.iter().enumerate().map(move |(i, &at)| handle(at, tone, format!("drawing.points.{i}")))
}

/// Paper that holds the origin and some points, with `marks` on it. It grows by whole squares, so it is mostly still.
pub fn canvas(held: impl IntoIterator<Item = DVec2>, marks: Vec<Mark>, handles: Vec<DragHandle>) -> Canvas {
    let (min, max) = held.into_iter().fold((DVec2::ZERO, DVec2::ONE), |(min, max), at| (min.min(at), max.max(at)));
    let least = (max - min).max_element() / 16.0;
    let square = 10_f64.powf(least.log10().floor().max(0.0));
    let square = square * [1.0, 2.0, 5.0].into_iter().find(|times| square * times >= least).unwrap_or(10.0);
    let [low, high] = [(min / square + 1e-9).floor() - 1.0, (max / square - 1e-9).ceil() + 1.0];
    let mut ruled = Vec::new();
    for (axis, along) in DVec2::AXES.into_iter().enumerate() {
        for count in low[axis] as i32..=high[axis] as i32 {
            let (at, across) = (along * f64::from(count), 1.0 - along);
            let [from, to] = [low, high].map(|end| (at + across * end) * square);
            ruled.push(if count == 0 {
                Mark::line(from, to, Tone::Muted).weight(0.7)
            } else {
                Mark::line(from, to, Tone::Faint).weight(0.5).opacity(0.45)
            });
            if count % 2 == 0 && f64::from(count) > low[axis] && f64::from(count) < high[axis] {
                let edge = (at + across * (low + 0.3)) * square;
                ruled.push(Mark::text(edge, short_number(f64::from(count) * square), Tone::Muted).weight(0.9));
            }
        }
    }
    Canvas { y_axis: YAxis::Up, handles, ..Canvas::diagram(low * square, high * square, [ruled, marks].concat()) }
}
