//! What is linear on the screen: a polygon's texture coordinates divided by w.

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

/// One polygon's (s, t, p, q), anywhere in its plane.
pub struct CoordinatePlane<'a> {
    input: &'a RasterInput,
    polygon: PolygonIx,
    plane: DepthPlane,
    basis: BarycentricBasis,
    /// At the corners of the basis.
    vertex_coords: [DVec4; 3],
}

impl<'a> CoordinatePlane<'a> {
    /// `None` where the coordinates are angles, which have to be generated anew at each pixel.
    pub fn of(input: &'a RasterInput, polygon: &ScreenPolygon) -> Option<Self> {
        let (geometry, index) = (&input.scene.geometry, polygon.index);
        let is_mapped = super::map_size(input.scene.material(index)).is_some();
        if is_mapped && texture_coordinates::are_angles(texture_coordinates::source_of(geometry, index)) {
            return None;
        }
        let basis = geometry.basis(index);
        let vertex_coords = basis.vertices.map(|corner| {
            let generated =
                texture_coordinates::generated(geometry, index, geometry.position(corner)).filter(|_| is_mapped);
            generated.unwrap_or(geometry.vertex_coords(corner)).as_dvec4()
        });
        Some(Self { input, polygon: index, plane: polygon.plane, basis, vertex_coords })
    }

    /// (s, t, p, q) at a point in the world.
    pub fn at(&self, point: DVec3) -> DVec4 {
        let (weights, [a, b, c]) = (self.basis.weights(point), self.vertex_coords);
        a + (b - a) * weights.y + (c - a) * weights.z
    }

    /// w and (s, t, p, q) where a point of the screen meets the plane.
    pub fn at_screen(&self, screen: DVec2) -> (f64, DVec4) {
        let (lens, z) =
            (&self.input.screen.lens, self.input.screen.z_on(self.polygon, screen, self.plane.key_at(screen)));
        (lens.w(z), self.at(lens.world_at(screen, z)))
    }

    /// (s/w, t/w, p/w, q/w) at a point of the screen. The last is 1/w unless q is given.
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
    /// The ramp that has the values `ends` at the screen positions `x`, from the column `first` on.
    pub fn between(x: [f64; 2], ends: [DVec4; 2], first: u32) -> Self {
        let step = (ends[1] - ends[0]) / (x[1] - x[0]).max(1e-9);
        Self { at: first, value: ends[0] + step * (f64::from(first) + 0.5 - x[0]), step }
    }

    /// Adds the step once for each pixel up to `x`, hidden ones too, and says how many times that was.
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
