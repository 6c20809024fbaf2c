//! The transform between a canvas's own coordinates and points on the screen.

use crate::base::YAxis;
use egui::{Pos2, Rect, Vec2, pos2};
use glam::DVec2;

/// A uniform scale and a translation, with y flipped if the canvas's y axis points up.
#[derive(Clone, Copy, Debug)]
pub struct CanvasTransform {
    /// Where the canvas's origin is on the screen.
    pub origin: DVec2,
    /// The number of screen points in one unit of the canvas.
    pub scale: f64,
    pub y_axis: YAxis,
}

impl CanvasTransform {
    /// The scale along each axis, negative if the axis is flipped.
    pub fn axis_scales(&self) -> DVec2 {
        DVec2::new(self.scale, -self.y_axis.upward() * self.scale)
    }

    /// The rectangle on the screen between two points of the canvas.
    pub fn rect(&self, [a, b]: [DVec2; 2]) -> Rect {
        Rect::from_two_pos(self.to_screen(a), self.to_screen(b))
    }

    pub fn to_screen(self, point: DVec2) -> Pos2 {
        // Far-off points are pulled in along their direction, to where `f32` still draws lines straight.
        let position = (self.origin + point * self.axis_scales()).clamp_length_max(1e6);
        pos2(position.x as f32, position.y as f32)
    }

    pub fn to_canvas(self, position: Pos2) -> DVec2 {
        (to_dvec2(position.to_vec2()) - self.origin) / self.axis_scales()
    }
}

pub fn to_dvec2(vector: Vec2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}
