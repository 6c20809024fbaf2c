//! What has been drawn over the screen. Each stop has its own, so it is still there on the way back.

use egui::{Pos2, Vec2};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InkTool {
    Pen,
    Eraser,
}

/// Something done with the ink. Places are shares of the window's width and height.
#[derive(Clone, Copy, Debug)]
pub enum InkAction {
    /// Takes up a tool, or puts it down.
    ToggleTool(Option<InkTool>),
    BeginStroke(Pos2),
    ExtendStroke(Pos2),
    /// Takes away the strokes within this reach of a place.
    Erase(Pos2, Vec2),
    Clear,
}

/// See the module.
#[derive(Default)]
pub struct Ink {
    pub tool: Option<InkTool>,
    /// By the stop's address.
    strokes_by_stop: HashMap<Option<String>, Vec<Vec<Pos2>>>,
}

impl Ink {
    pub fn strokes(&self, stop: &Option<String>) -> &[Vec<Pos2>] {
        self.strokes_by_stop.get(stop).map_or(&[], Vec::as_slice)
    }

    pub fn apply(&mut self, stop: Option<String>, touch: InkAction) {
        let strokes = self.strokes_by_stop.entry(stop).or_default();
        match touch {
            InkAction::ToggleTool(tool) => self.tool = tool.filter(|_| tool != self.tool),
            InkAction::BeginStroke(at) => strokes.push(vec![at]),
            InkAction::ExtendStroke(to) => strokes.last_mut().into_iter().for_each(|stroke| stroke.push(to)),
            InkAction::Erase(at, reach) => {
                let is_near = |(&a, &b): (&Pos2, &Pos2)| {
                    let [a, b] = [a, b].map(|end| (end - at) / reach);
                    (a + (b - a) * (-a.dot(b - a) / (b - a).length_sq().max(1e-9)).clamp(0.0, 1.0)).length() <= 1.0
                };
                strokes.retain(|stroke| !stroke.iter().zip(stroke.iter().skip(1).chain(stroke.last())).any(is_near));
            }
            InkAction::Clear => strokes.clear(),
        }
    }
}
