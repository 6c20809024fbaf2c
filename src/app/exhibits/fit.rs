//! The map between a canvas's own units and the screen.

use egui::{Pos2, Vec2, pos2};
use glam::DVec2;

/// See the module.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub origin: DVec2,
    pub scale: f64,
}

impl Fit {
    pub fn screen(&self, point: DVec2) -> Pos2 {
        // Far-off points are pulled in along their direction, to where `f32` still draws lines straight.
        let place = (self.origin + point * self.scale).clamp_length_max(1e6);
        pos2(place.x as f32, place.y as f32)
    }

    pub fn canvas(&self, place: Pos2) -> DVec2 {
        (precise(place.to_vec2()) - self.origin) / self.scale
    }
}

pub fn precise(vector: Vec2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}
