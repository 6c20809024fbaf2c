//! A polygon's texture coordinates at any point of its plane, and the ramp that steps a linear value along a span.

use crate::{
    algorithms::raster_common::RasterInput,
    pipeline::{
        raster::{DepthPlane, ScreenPolygon},
        shading::texture_coordinates,
    },
    scene::{PolygonIx, geometry::BarycentricBasis},
    step::{SourceFile, this_source},
};
use glam::{DVec2, DVec3, DVec4};

pub const SOURCE: SourceFile = this_source!("coordinate_plane.rs");

/// The texture coordinates (s, t, p, q) of one polygon, as a function of the point in its plane.
pub struct CoordinatePlane<'a> {
    input: &'a RasterInput,
    polygon: PolygonIx,
    plane: DepthPlane,
    basis: BarycentricBasis,
    /// The coordinates at the three vertices of the basis.
    vertex_coords: [DVec4; 3],
}

impl<'a> CoordinatePlane<'a> {
    /// Returns `None` if the coordinates are angles, which are not linear and must be generated at each pixel.
    pub fn of(input: &'a RasterInput, polygon: &ScreenPolygon) -> Option<Self> {
        let geometry = &input.scene.geometry;
        let index = polygon.index;
        let is_mapped = super::map_size(input.scene.material(index)).is_some();
        if is_mapped && texture_coordinates::are_angles(texture_coordinates::source_of(geometry, index)) {
            return None;
        }
        let basis = geometry.basis(index);
        let vertex_coords = basis.vertices.map(|vertex| {
            let position = geometry.position(vertex);
            let generated = if is_mapped { texture_coordinates::generated(geometry, index, position) } else { None };
            generated.unwrap_or(geometry.vertex_coords(vertex)).as_dvec4()
        });
        Some(Self { input, polygon: index, plane: polygon.plane, basis, vertex_coords })
    }

    /// Returns (s, t, p, q) at a point in the world.
    pub fn at(&self, point: DVec3) -> DVec4 {
        let weights = self.basis.weights(point);
        let [a, b, c] = self.vertex_coords;
        a + (b - a) * weights.y + (c - a) * weights.z
    }

    /// Returns w and (s, t, p, q) at the point of the plane that a point of the screen sees.
    pub fn at_screen(&self, screen: DVec2) -> (f64, DVec4) {
        let lens = &self.input.screen.lens;
        let z = self.input.screen.z_on(self.polygon, screen, self.plane.key_at(screen));
        (lens.w(z), self.at(lens.world_at(screen, z)))
    }

    /// Returns (s/w, t/w, p/w, q/w) at a point of the screen. These are linear on the screen. The last is 1/w unless q
    /// is given.
    pub fn over_w(&self, screen: DVec2) -> DVec4 {
        let (w, coords) = self.at_screen(screen);
        coords / w
    }
}

/// Values that change by a constant step from pixel to pixel, and are found by adding it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp {
    /// The column, or the row, that `value` belongs to.
    pub at: u32,
    pub value: DVec4,
    pub step: DVec4,
}

impl Ramp {
    /// Returns the ramp that has the values `ends` at the screen positions `x`, starting at the column `first`.
    pub fn between(x: [f64; 2], ends: [DVec4; 2], first: u32) -> Self {
        let step = (ends[1] - ends[0]) / (x[1] - x[0]).max(1e-9);
        Self { at: first, value: ends[0] + step * (f64::from(first) + 0.5 - x[0]), step }
    }

    /// Adds the step once for each pixel up to `x`, including hidden ones. Returns the number of additions.
    #[inline]
    pub fn advance(&mut self, x: u32) -> u32 {
        let steps = x - self.at;
        for _ in 0..steps {
            self.value += self.step;
        }
        self.at = x;
        steps
    }
}
