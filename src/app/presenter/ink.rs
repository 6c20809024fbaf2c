//! The pen strokes that a lecturer draws over the screen. Each stop has its own, which are there again on the way back.

use egui::{Pos2, Vec2};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InkTool {
    Pen,
    Eraser,
}

/// Positions and sizes are fractions of the window's width and height.
#[derive(Clone, Copy, Debug)]
pub enum InkAction {
    /// Takes up a tool, or puts it down if it is already in use.
    ToggleTool(InkTool),
    PutDownTool,
    BeginStroke(Pos2),
    ExtendStroke(Pos2),
    /// Removes every stroke that touches this ellipse.
    Erase {
        center: Pos2,
        radii: Vec2,
    },
    Clear,
}

#[derive(Default)]
pub struct Ink {
    tool: Option<InkTool>,
    /// The key is the stop's address, or `None` outside a lesson.
    strokes_by_stop: HashMap<Option<String>, Vec<Vec<Pos2>>>,
}

impl Ink {
    pub fn tool(&self) -> Option<InkTool> {
        self.tool
    }

    pub fn strokes(&self, stop: &Option<String>) -> &[Vec<Pos2>] {
        self.strokes_by_stop.get(stop).map_or(&[], Vec::as_slice)
    }

    pub(super) fn put_down_tool(&mut self) {
        self.tool = None;
    }

    pub(super) fn apply(&mut self, stop: Option<String>, action: InkAction) {
        let strokes = self.strokes_by_stop.entry(stop).or_default();
        match action {
            InkAction::ToggleTool(tool) => self.tool = if self.tool == Some(tool) { None } else { Some(tool) },
            InkAction::PutDownTool => self.put_down_tool(),
            InkAction::BeginStroke(point) => strokes.push(vec![point]),
            InkAction::ExtendStroke(point) => {
                if let Some(stroke) = strokes.last_mut() {
                    stroke.push(point);
                }
            }
            InkAction::Erase { center, radii } => strokes.retain(|stroke| !touches_ellipse(stroke, center, radii)),
            InkAction::Clear => strokes.clear(),
        }
    }
}

fn touches_ellipse(stroke: &[Pos2], center: Pos2, radii: Vec2) -> bool {
    // The last point is also paired with itself, so that a stroke of one point has a segment.
    let segment_ends = stroke.iter().skip(1).chain(stroke.last());
    stroke.iter().zip(segment_ends).any(|(&start, &end)| {
        // In these coordinates the ellipse is the unit circle.
        let start = (start - center) / radii;
        let direction = (end - center) / radii - start;
        let nearest_t = (-start.dot(direction) / direction.length_sq().max(1e-9)).clamp(0.0, 1.0);
        (start + direction * nearest_t).length() <= 1.0
    })
}
