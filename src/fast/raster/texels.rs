//! The common kind of map, a flat image under stored coordinates with the linear filter, read a span at a time.

use crate::{
    algorithms::scan::{Input, interpolate},
    base::{Pixel, Rgb},
    raster::ScreenPolygon,
    scene::{
        options::{Coordinates, Filter, Interpolation},
        texture::{Encoding, Map},
    },
    shade::{coordinates, sample::wrapped},
};
use glam::{DVec3, Vec3A};
use std::ops::Range;

/// Texels from the origin beyond which `f32` no longer tells them apart.
const FARTHEST: f32 = 1e7;

/// (s, t, q) over w, which is linear along a span.
pub struct Ramp {
    first: u32,
    start: DVec3,
    step: DVec3,
}

impl Ramp {
    /// The ramp over some columns of row `y`, if every map of the polygon is of the common kind.
    ///
    /// The nearest filter is not: rounding would tip pixels into the next texel, and the picture would disagree with
    /// its own explanation.
    pub fn new(input: &Input, polygon: &ScreenPolygon, y: u32, columns: &Range<u32>) -> Option<Self> {
        let (scene, screen, material) = (&*input.scene, &input.screen, input.scene.material(polygon.index));
        let mut maps = material.texture.iter().chain(&material.gloss).peekable();
        let is_common = maps.peek().is_some()
            && maps.all(|map| map.filter == Filter::Linear && map.image.size.z == 1)
            && interpolate::method(scene) == Interpolation::Exact
            && coordinates::origin(&scene.geometry, polygon.index) == Coordinates::Stored;
        let basis = is_common.then(|| scene.geometry.basis(polygon.index))?;
        let over_w = |x| {
            let pixel = Pixel::new(x, y);
            let z = screen.depth.z(polygon.plane.at(pixel));
            let coords = basis.blend(screen.lens.world_at(pixel.center(), z), |at| scene.geometry.corner_coords(at));
            DVec3::new(coords.x.into(), coords.y.into(), coords.w.into()) / screen.lens.w(z)
        };
        let (start, end) = (over_w(columns.start), over_w(columns.end - 1));
        let step = (end - start) / (columns.len() - 1).max(1) as f64;
        (start.z * end.z > 0.0).then_some(Self { first: columns.start, start, step })
    }

    /// A map's value in column `x`.
    #[inline]
    pub fn read(&self, x: u32, map: &Map, encoding: Encoding) -> Rgb {
        let (over_w, image) = (self.start + self.step * f64::from(x - self.first), &*map.image);
        let (at, [width, height, _]) = ((over_w.truncate() / over_w.z).as_vec2(), image.size.to_array());
        let axis = |coordinate: f32, count: u32, wrap| {
            let position = (coordinate * count as f32 - 0.5).clamp(-FARTHEST, FARTHEST);
            let below = position as i64 - i64::from((position as i64) as f32 > position);
            (wrapped(wrap, below, count), wrapped(wrap, below + 1, count), position - below as f32)
        };
        let ((left, right, across), (lower, upper, up)) =
            (axis(at.x, width, map.wrap[0]), axis(at.y, height, map.wrap[1]));
        let row = |row: u32| {
            let texels = &image.texels[((height - 1 - row) * width) as usize..];
            let texel = |column: u32| Vec3A::from(encoding.decode(texels[column as usize]));
            texel(left).lerp(texel(right), across)
        };
        row(lower).lerp(row(upper), up).into()
    }
}
