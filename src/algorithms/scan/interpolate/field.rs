//! What is linear on the screen: a polygon's texture coordinates divided by w.

use crate::{
    algorithms::scan::Input,
    raster::{DepthPlane, ScreenPolygon},
    scene::geometry::Basis,
    shade::coordinates,
};
use glam::{DVec2, DVec3, DVec4};

/// One polygon's (s, t, p, q), anywhere in its plane.
pub struct Field<'a> {
    input: &'a Input,
    plane: DepthPlane,
    basis: Basis,
    /// At the corners of the basis.
    corners: [DVec4; 3],
}

impl<'a> Field<'a> {
    /// `None` where the coordinates are angles, which have to be generated anew at each pixel.
    pub fn of(input: &'a Input, polygon: &ScreenPolygon) -> Option<Self> {
        let (geometry, index) = (&input.scene.geometry, polygon.index);
        let is_mapped = super::texels(input.scene.material(index)).is_some();
        if is_mapped && coordinates::are_angles(coordinates::origin(geometry, index)) {
            return None;
        }
        let basis = geometry.basis(index);
        let corners = basis.corners.map(|corner| {
            let generated = coordinates::generated(geometry, index, geometry.position(corner)).filter(|_| is_mapped);
            generated.unwrap_or(geometry.corner_coords(corner)).as_dvec4()
        });
        Some(Self { input, plane: polygon.plane, basis, corners })
    }

    /// (s, t, p, q) at a point in the world.
    pub fn at(&self, point: DVec3) -> DVec4 {
        let (weights, [a, b, c]) = (self.basis.weights(point), self.corners);
        a + (b - a) * weights.y + (c - a) * weights.z
    }

    /// w and (s, t, p, q) where a point of the screen meets the plane.
    pub fn under(&self, screen: DVec2) -> (f64, DVec4) {
        let (lens, z) = (&self.input.screen.lens, self.input.screen.depth.z_of_key(self.plane.key_at(screen)));
        (lens.w(z), self.at(lens.world_at(screen, z)))
    }

    /// (s/w, t/w, p/w, q/w) at a point of the screen. The last is 1/w unless q is given.
    pub fn over_w(&self, screen: DVec2) -> DVec4 {
        let (w, coords) = self.under(screen);
        coords / w
    }

    /// How far apart two roundings to `f32` of one coordinate can be.
    pub fn rounding(&self) -> f32 {
        1e-5 * self.corners.iter().map(|coords| (*coords / coords.w).abs().max_element() as f32).fold(1.0, f32::max)
    }
}

/// Values that change by a constant step from pixel to pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp {
    /// The column, or the row, that `first` belongs to.
    pub start: u32,
    pub first: DVec4,
    pub step: DVec4,
}

impl Ramp {
    /// The ramp that has the values `ends` at the screen positions `x`.
    pub fn between(x: [f64; 2], ends: [DVec4; 2], start: u32) -> Self {
        let step = (ends[1] - ends[0]) / (x[1] - x[0]).max(1e-9);
        Self { start, first: ends[0] + step * (f64::from(start) + 0.5 - x[0]), step }
    }

    /// The sum of the steps up to `x`. It is taken in one go, so that passing over hidden pixels cannot change it.
    #[inline]
    pub fn at(&self, x: u32) -> DVec4 {
        self.first + self.step * f64::from(x - self.start)
    }
}
