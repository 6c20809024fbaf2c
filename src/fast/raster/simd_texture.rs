//! Texture sampling with SIMD, for the common case of a two-dimensional image and coordinates stored in the mesh.

use super::{
    linear_interpolant::ScreenGradient,
    simd_math::{Lanes, MAX_LANES, Vector, load, log2},
};
use crate::{
    algorithms::raster_common::{RasterInput, texture_interpolation},
    base::{Pixel, Srgb8},
    pipeline::shading::texture_coordinates,
    scene::{
        PolygonIx, Scene,
        coordinate_sets::CoordinateSet,
        render_options::{Coordinates, Filter, Interpolation, Wrap},
        texture::{Encoding, Image, TextureMap},
    },
};
use fearless_simd::prelude::*;
use glam::{DVec2, DVec3, Vec2, Vec3A};

/// Returns the gradient of (s/w, t/w, 1/w) for a polygon that covers `pixel`.
///
/// Returns `None` if the coordinates are generated or projective, or if the polygon is so thin that its depth plane
/// has been flattened.
#[inline(always)]
pub fn coords_over_w(
    input: &RasterInput,
    polygon: PolygonIx,
    set: CoordinateSet,
    pixel: Pixel,
) -> Option<ScreenGradient<3>> {
    let geometry = &*input.scene.geometry;
    let lens = &input.screen.lens;
    let basis = geometry.basis(polygon);
    let (normal, offset) = input.screen.eye_plane(polygon);
    let axes = lens.eye_from_world.transpose();
    let vertices = basis.vertices.map(|vertex| geometry.vertex_coords_in(set, vertex).as_dvec4());
    if texture_coordinates::source_of(geometry, polygon) != Coordinates::Stored
        || vertices.iter().any(|vertex| vertex.w != 1.0)
    {
        return None;
    }
    let blend = |weights: DVec3| {
        (vertices[0] * weights.x + vertices[1] * weights.y + vertices[2] * weights.z).truncate().truncate()
    };
    let at_eye = blend(basis.weights(lens.eye));
    let change = |step: DVec3| blend(basis.weights_delta(axes * step));
    let steps = [DVec3::X / lens.scale, DVec3::Y * (lens.upward / lens.scale)];
    // The quantity that is linear on the screen is 1/w in perspective, and z in a parallel view.
    let (first, [across, down], key): (DVec3, [DVec3; 2], [f64; 2]) = if lens.perspective {
        let along = |ray: DVec3| (at_eye * (normal.dot(ray) / offset) + change(ray)).extend(normal.dot(ray) / offset);
        (along(lens.unproject(pixel.center(), -1.0)), steps.map(along), steps.map(|step| normal.dot(step) / offset))
    } else {
        let on_plane = |point: DVec3, offset: f64| point.with_z((offset - normal.dot(point)) / normal.z);
        let first = at_eye + change(on_plane(lens.unproject(pixel.center(), 0.0), offset));
        (
            first.extend(1.0),
            steps.map(|step| change(on_plane(step, 0.0)).extend(0.0)),
            steps.map(|step| on_plane(step, 0.0).z),
        )
    };
    let keys = DVec3::from(basis.vertices.map(|vertex| {
        let z = lens.to_eye(geometry.position(vertex)).z;
        if lens.perspective { -z.min(-lens.near).recip() } else { z }
    }));
    let is_accurate =
        DVec2::from(key).abs().element_sum() <= 4.0 * (keys.max_element() - keys.min_element()) + 1e-12 * keys.x.abs();
    let [values, per_column, per_row] = [first, across, down].map(|vector| vector.as_vec3().to_array());
    is_accurate.then_some(ScreenGradient { pixel, values, per_column, per_row })
}

/// A texture map, prepared for the SIMD loops.
pub struct SimdTexture<'a> {
    levels: Vec<&'a [Srgb8]>,
    size: Vec2,
    filter: Filter,
    wrap: [Wrap; 3],
    /// The linear value of each byte.
    decoded: [f32; 256],
}

impl<'a> SimdTexture<'a> {
    pub fn can_read(scene: &Scene, map: &TextureMap) -> bool {
        map.image.size.z == 1 && texture_interpolation::method(scene) == Interpolation::Exact
    }

    pub fn new(image: &'a Image, filter: Filter, wrap: [Wrap; 3], encoding: Encoding) -> Self {
        let last = if filter == Filter::Mipmap { image.last_level() } else { 0 };
        Self {
            levels: (0..=last).map(|level| &image.level(level, encoding).texels[..]).collect(),
            size: image.size.truncate().as_vec2(),
            filter,
            wrap,
            decoded: std::array::from_fn(|byte| encoding.decode([byte as u8; 3]).x),
        }
    }

    /// Returns s, t and the mipmap level for a register of pixels.
    #[inline(always)]
    pub fn locate<S: Simd>(&self, simd: S, gradient: &ScreenGradient<3>, first: Pixel) -> [Lanes<S>; 3] {
        let w = Lanes::<S>::splat(simd, 1.0) / gradient.lanes_at(simd, 2, first);
        let s = gradient.lanes_at(simd, 0, first) * w;
        let t = gradient.lanes_at(simd, 1, first) * w;
        let zero = Lanes::<S>::splat(simd, 0.0);
        if self.levels.len() == 1 {
            return [s, t, zero];
        }
        let [width, height] = Vec2::select(self.size.cmpgt(Vec2::ONE), self.size, Vec2::ZERO).to_array();
        let mut longer = zero;
        for [ds, dt, dq] in [gradient.per_column, gradient.per_row] {
            let across = s.mul_add(-dq, ds) * width;
            let up = t.mul_add(-dq, dt) * height;
            longer = longer.max(across.mul_add(across, up * up));
        }
        [s, t, log2(simd, longer * w * w) * 0.5]
    }

    /// Samples the texture at each lane's s, t and level. It also returns a bit for each lane that is near a texel's border.
    ///
    /// With the nearest filter, rounding could move such a point across the border, and the picture would then disagree
    /// with the panels that explain it. The caller shades those pixels with the textbook code.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, [s, t, level]: Vector<S>) -> (Vector<S>, u64) {
        let mut at = [s, t];
        let mut near_border = 0;
        for (axis, coordinate) in at.iter_mut().enumerate() {
            if self.filter == Filter::Nearest {
                let position = *coordinate * self.size[axis];
                let middle = position.floor() + 0.5;
                let margin = (position.abs() + self.size[axis]) * 1e-5;
                near_border |= ((position - middle).abs() + margin).simd_gt(0.499).to_bitmask();
                *coordinate = middle / self.size[axis];
            }
            *coordinate = wrap_coordinate(simd, *coordinate, self.wrap[axis]);
        }
        let last = (self.levels.len() - 1) as f32;
        // Lanes past the end of a run may hold any value.
        let level = level.simd_gt(0.0).select(level.min(last), Lanes::<S>::splat(simd, 0.0));
        let finer = level.floor();
        let mut sums = [Vec3A::ZERO; MAX_LANES];
        self.add_level(simd, at, finer, finer + 1.0 - level, &mut sums);
        if level.simd_gt(finer).any_true() {
            self.add_level(simd, at, (finer + 1.0).min(last), level - finer, &mut sums);
        }
        let mut channels = [[0.0; MAX_LANES]; 3];
        for (lane, sum) in sums[..Lanes::<S>::LEN].iter().enumerate() {
            channels[0][lane] = sum.x;
            channels[1][lane] = sum.y;
            channels[2][lane] = sum.z;
        }
        ([load(simd, &channels[0], 0), load(simd, &channels[1], 0), load(simd, &channels[2], 0)], near_border)
    }

    /// Adds to `sums` the bilinear blend of the four texels around each lane's point, in that lane's mipmap level.
    #[inline(always)]
    fn add_level<S: Simd>(
        &self,
        simd: S,
        [s, t]: [Lanes<S>; 2],
        level: Lanes<S>,
        level_weight: Lanes<S>,
        sums: &mut [Vec3A; MAX_LANES],
    ) {
        let level: S::i32s = level.to_int();
        let shrink: Lanes<S> = ((S::i32s::splat(simd, 127) - level) << 23).bitcast();
        let (width, height) = ((shrink * self.size.x).floor().max(1.0), (shrink * self.size.y).floor().max(1.0));
        let (left, right, across) = neighbouring_texels(simd, s, width, self.wrap[0]);
        let (lower, upper, up) = neighbouring_texels(simd, t, height, self.wrap[1]);
        let row: S::i32s = width.to_int();
        let top: S::i32s = (height - 1.0).to_int();
        let lower = (top - lower) * row;
        let upper = (top - upper) * row;
        let above = up * level_weight;
        let indices = [lower + left, lower + right, upper + left, upper + right];
        let weights = [
            (level_weight - above) - (level_weight - above) * across,
            (level_weight - above) * across,
            above - above * across,
            above * across,
        ];
        for (lane, sum) in sums[..Lanes::<S>::LEN].iter_mut().enumerate() {
            let texels = self.levels[level.as_slice()[lane] as usize];
            let mut color = *sum;
            for (index, weight) in indices.iter().zip(&weights) {
                let [r, g, b] = texels[index.as_slice()[lane].cast_unsigned() as usize];
                let decoded = Vec3A::new(
                    self.decoded[usize::from(r)],
                    self.decoded[usize::from(g)],
                    self.decoded[usize::from(b)],
                );
                color += decoded * weight.as_slice()[lane];
            }
            *sum = color;
        }
    }
}

/// Wraps any coordinate into 0..=1. NaN becomes 0.
#[inline(always)]
fn wrap_coordinate<S: Simd>(simd: S, coordinate: Lanes<S>, wrap: Wrap) -> Lanes<S> {
    let within = match wrap {
        Wrap::Repeat => coordinate - coordinate.floor(),
        Wrap::Clamp => coordinate,
        Wrap::Mirror => (coordinate - (coordinate * 0.5).round_ties_even() * 2.0).abs(),
    };
    within.simd_gt(0.0).select(within.min(1.0), Lanes::<S>::splat(simd, 0.0))
}

/// Returns the texels on either side of a wrapped coordinate, and how far the coordinate is past the first.
#[inline(always)]
fn neighbouring_texels<S: Simd>(
    simd: S,
    coordinate: Lanes<S>,
    count: Lanes<S>,
    wrap: Wrap,
) -> (S::i32s, S::i32s, Lanes<S>) {
    let position = coordinate * count - 0.5;
    let zero = Lanes::<S>::splat(simd, 0.0);
    let last = count - 1.0;
    let below = position.floor();
    let [before, after] = if wrap == Wrap::Repeat { [last, zero] } else { [zero, last] };
    (
        below.simd_lt(zero).select(before, below).to_int(),
        below.simd_ge(last).select(after, below + 1.0).to_int(),
        position - below,
    )
}
