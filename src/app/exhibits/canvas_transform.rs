//! The map between a canvas's own units and the screen.

use crate::base::YAxis;
use egui::{Pos2, Rect, Vec2, pos2};
use glam::DVec2;

/// See the module.
#[derive(Clone, Copy, Debug)]
pub struct CanvasTransform {
    pub origin: DVec2,
    pub scale: f64,
    pub y_axis: YAxis,
}

impl CanvasTransform {
    /// Points on the screen to a unit of the canvas, along each axis and with its sign.
    pub fn axis_scales(&self) -> DVec2 {
        DVec2::new(self.scale, -self.y_axis.upward() * self.scale)
    }

    /// The part of the screen between two corners.
    pub fn rect(&self, [a, b]: [DVec2; 2]) -> Rect {
        Rect::from_two_pos(self.to_screen(a), self.to_screen(b))
    }

    pub fn to_screen(&self, point: DVec2) -> Pos2 {
        // Far-off points are pulled in along their direction, to where `f32` still draws lines straight.
        let place = (self.origin + point * self.axis_scales()).clamp_length_max(1e6);
        pos2(place.x as f32, place.y as f32)
    }

    pub fn to_canvas(&self, place: Pos2) -> DVec2 {
        (to_dvec2(place.to_vec2()) - self.origin) / self.axis_scales()
    }
}

pub fn to_dvec2(vector: Vec2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}
