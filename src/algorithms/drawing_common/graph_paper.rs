//! Graph paper with the y axis pointing up, on which a drawing is shown and its points are dragged.

use crate::{
    base::{
        YAxis, limits,
        number::{self, Tuple},
    },
    exhibit::{Canvas, DragHandle, Edit, Mark, RowStatus, Tone},
};
use glam::DVec2;
use std::sync::Arc;

/// Formats a number with at most three decimals and no trailing zeros.
pub fn short_number(value: f64) -> number::Number {
    number::trimmed(value, 3)
}

/// Formats both coordinates of a point as [`short_number`] does.
pub fn short_point(at: DVec2) -> Tuple {
    Tuple(at.to_array().map(short_number).into())
}

/// Names one of a series, as in P₂.
pub fn indexed(letter: char, index: usize) -> String {
    let subscript = |digit: char| char::from_u32(u32::from('₀') + digit.to_digit(10)?);
    std::iter::once(letter).chain(index.to_string().chars().filter_map(subscript)).collect()
}

/// Returns the status of a table's row, which is highlighted while the current step is about it.
pub fn row_status(is_current: bool) -> RowStatus {
    if is_current { RowStatus::Current } else { RowStatus::Plain }
}

/// Rounds a dragged coordinate to the nearest half, within the limits of a drawing. Adding 0 turns −0 into 0.
pub fn snapped(value: f64) -> f64 {
    ((value * 2.0).round() / 2.0).clamp(-limits::DRAWING_COORDINATE, limits::DRAWING_COORDINATE) + 0.0
}

/// Returns a handle that writes the point it is dragged to into the setup's `key`.
pub fn handle(at: DVec2, tone: Tone, key: String) -> DragHandle {
    DragHandle {
        at,
        tone,
        on_drag: Arc::new(move |to: DVec2| vec![Edit::numbers(key.clone(), to.to_array().map(snapped))]),
    }
}

/// Returns a handle for each point of the drawing.
pub fn handles(points: &[DVec2], tone: Tone) -> impl Iterator<Item = DragHandle> {
    points.iter().enumerate().map(move |(i, &at)| handle(at, tone, format!("drawing.points.{i}")))
}

/// Returns the side of the paper's squares: 1, 2 or 5 times a power of ten, such that about 16 of them span `extent`.
fn square_size(extent: f64) -> f64 {
    let smallest = extent / 16.0;
    let power_of_ten = 10_f64.powf(smallest.log10().floor().max(0.0));
    power_of_ten * [1.0, 2.0, 5.0].into_iter().find(|factor| power_of_ten * factor >= smallest).unwrap_or(10.0)
}

/// Draws `marks` on graph paper that is large enough for the origin and the `framed` points.
///
/// The paper grows by whole squares, so that it seldom moves while a point is dragged.
pub fn canvas(framed: impl IntoIterator<Item = DVec2>, marks: Vec<Mark>, handles: Vec<DragHandle>) -> Canvas {
    let (min, max) = framed.into_iter().fold((DVec2::ZERO, DVec2::ONE), |(min, max), at| (min.min(at), max.max(at)));
    let square = square_size((max - min).max_element());
    // These two corners of the paper are counted in squares.
    let low = (min / square + 1e-9).floor() - 1.0;
    let high = (max / square - 1e-9).ceil() + 1.0;
    let mut grid = Vec::new();
    for (axis, along) in DVec2::AXES.into_iter().enumerate() {
        let across = 1.0 - along;
        grid.push(Mark::text((along * (high - 0.25) + across * 0.25) * square, ["x", "y"][axis], Tone::Muted));
        for count in low[axis] as i32..=high[axis] as i32 {
            let at = along * f64::from(count);
            let [from, to] = [low, high].map(|end| (at + across * end) * square);
            if count == 0 {
                grid.push(Mark::line(from, to, Tone::Muted).weight(0.7));
            } else {
                grid.push(Mark::line(from, to, Tone::Faint).weight(0.5).opacity(0.45));
            }
            if count % 2 == 0 && f64::from(count) > low[axis] && f64::from(count) < high[axis] {
                // The 0 stands beside its axis, which would otherwise strike it out.
                let offset = if count == 0 { -0.35 * along } else { DVec2::ZERO };
                let label_at = (at + offset + across * (low + 0.3)) * square;
                grid.push(Mark::text(label_at, short_number(f64::from(count) * square), Tone::Muted).weight(0.9));
            }
        }
    }
    Canvas { y_axis: YAxis::Up, handles, ..Canvas::diagram(low * square, high * square, [grid, marks].concat()) }
}
