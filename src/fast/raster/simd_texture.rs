//! The common kind of map: a flat image under stored coordinates.

use super::{
    screen_gradient::ScreenGradient,
    simd_math::{Lanes, MAX_LANES, Vector, load, log2},
};
use crate::{
    algorithms::raster_common::{RasterInput, texture_interpolation},
    base::{Pixel, Srgb8},
    pipeline::shading::texture_coordinates,
    scene::{
        PolygonIx, Scene,
        render_options::{Coordinates, Filter, Interpolation, Wrap},
        texture::{Encoding, Image, TextureMap},
    },
};
use fearless_simd::prelude::*;
use glam::{DVec2, DVec3, Vec2, Vec3A};

/// (s, t, 1) over w for a polygon that covers `pixel`, unless its coordinates are of another kind, or it is such a
/// sliver that its depths have been flattened.
#[inline(always)]
pub fn coords_over_w(input: &RasterInput, polygon: PolygonIx, pixel: Pixel) -> Option<ScreenGradient<3>> {
    let (geometry, lens) = (&*input.scene.geometry, &input.screen.lens);
    let (basis, (normal, offset), axes) =
        (geometry.basis(polygon), input.screen.eye_plane(polygon), lens.eye_from_world.transpose());
    let corners = basis.vertices.map(|corner| geometry.vertex_coords(corner).as_dvec4());
    if texture_coordinates::source_of(geometry, polygon) != Coordinates::Stored
        || corners.iter().any(|corner| corner.w != 1.0)
    {
        return None;
    }
    let blend = |weights: DVec3| {
        (corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z).truncate().truncate()
    };
    let (at_eye, change) = (blend(basis.weights(lens.eye)), |step: DVec3| blend(basis.weights_delta(axes * step)));
    let steps = [DVec3::X / lens.scale, DVec3::Y * (lens.upward / lens.scale)];
    // What is linear on the screen is 1/w in perspective, and z in a parallel view.
    let (first, [across, down], key): (DVec3, [DVec3; 2], [f64; 2]) = if lens.perspective {
        let along =
            |sight: DVec3| (at_eye * (normal.dot(sight) / offset) + change(sight)).extend(normal.dot(sight) / offset);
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
    let keys = DVec3::from(basis.vertices.map(|corner| {
        let z = lens.to_eye(geometry.position(corner)).z;
        if lens.perspective { -z.min(-lens.near).recip() } else { z }
    }));
    let is_sound =
        DVec2::from(key).abs().element_sum() <= 4.0 * (keys.max_element() - keys.min_element()) + 1e-12 * keys.x.abs();
    let [values, per_column, per_row] = [first, across, down].map(|it| it.as_vec3().to_array());
    is_sound.then_some(ScreenGradient { pixel, values, per_column, per_row })
}

/// A map, ready to be read.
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

    /// s, t and the mipmap level of a register of pixels.
    #[inline(always)]
    pub fn locate<S: Simd>(&self, simd: S, ramp: &ScreenGradient<3>, first: Pixel) -> [Lanes<S>; 3] {
        let w = Lanes::<S>::splat(simd, 1.0) / ramp.lanes_at(simd, 2, first);
        let (s, t) = (ramp.lanes_at(simd, 0, first) * w, ramp.lanes_at(simd, 1, first) * w);
        let zero = Lanes::<S>::splat(simd, 0.0);
        if self.levels.len() == 1 {
            return [s, t, zero];
        }
        let [width, height] = Vec2::select(self.size.cmpgt(Vec2::ONE), self.size, Vec2::ZERO).to_array();
        let mut longer = zero;
        for [ds, dt, dq] in [ramp.per_column, ramp.per_row] {
            let (across, up) = (s.mul_add(-dq, ds) * width, t.mul_add(-dq, dt) * height);
            longer = longer.max(across.mul_add(across, up * up));
        }
        [s, t, log2(simd, longer * w * w) * 0.5]
    }

    /// The colours at a register of pixels' s, t and level; and a bit for each that is in doubt.
    ///
    /// Under the nearest filter, rounding could tip a point that is beside a texel's border over it, and the picture
    /// would then disagree with its own explanation.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, [s, t, wanted]: Vector<S>) -> (Vector<S>, u64) {
        let (mut at, mut doubtful) = ([s, t], 0);
        for (axis, coordinate) in at.iter_mut().enumerate() {
            if self.filter == Filter::Nearest {
                let position = *coordinate * self.size[axis];
                let (middle, margin) = (position.floor() + 0.5, (position.abs() + self.size[axis]) * 1e-5);
                doubtful |= ((position - middle).abs() + margin).simd_gt(0.499).to_bitmask();
                *coordinate = middle / self.size[axis];
            }
            *coordinate = wrap_coordinate(simd, *coordinate, self.wrap[axis]);
        }
        let last = (self.levels.len() - 1) as f32;
        // Lanes past a run's end hold anything.
        let wanted = wanted.simd_gt(0.0).select(wanted.min(last), Lanes::<S>::splat(simd, 0.0));
        let (finer, mut sums) = (wanted.floor(), [Vec3A::ZERO; MAX_LANES]);
        self.add_level(simd, at, finer, finer + 1.0 - wanted, &mut sums);
        if wanted.simd_gt(finer).any_true() {
            self.add_level(simd, at, (finer + 1.0).min(last), wanted - finer, &mut sums);
        }
        let mut channels = [[0.0; MAX_LANES]; 3];
        for (lane, sum) in sums[..Lanes::<S>::LEN].iter().enumerate() {
            [channels[0][lane], channels[1][lane], channels[2][lane]] = sum.to_array();
        }
        ([load(simd, &channels[0], 0), load(simd, &channels[1], 0), load(simd, &channels[2], 0)], doubtful)
    }

    /// The four texels round each lane's point, in that lane's level.
    #[inline(always)]
    fn add_level<S: Simd>(
        &self,
        simd: S,
        [s, t]: [Lanes<S>; 2],
        level: Lanes<S>,
        share: Lanes<S>,
        sums: &mut [Vec3A; MAX_LANES],
    ) {
        let level: S::i32s = level.to_int();
        let shrink: Lanes<S> = ((S::i32s::splat(simd, 127) - level) << 23).bitcast();
        let (width, height) = ((shrink * self.size.x).floor().max(1.0), (shrink * self.size.y).floor().max(1.0));
        let (left, right, across) = neighbouring_texels(simd, s, width, self.wrap[0]);
        let (lower, upper, up) = neighbouring_texels(simd, t, height, self.wrap[1]);
        let (row, top): (S::i32s, S::i32s) = (width.to_int(), (height - 1.0).to_int());
        let (lower, upper, above) = ((top - lower) * row, (top - upper) * row, up * share);
        let indices = [lower + left, lower + right, upper + left, upper + right];
        let weights = [
            (share - above) - (share - above) * across,
            (share - above) * across,
            above - above * across,
            above * across,
        ];
        for (lane, sum) in sums[..Lanes::<S>::LEN].iter_mut().enumerate() {
            let (texels, mut color) = (self.levels[level.as_slice()[lane] as usize], *sum);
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

/// The coordinate in 0..=1 that stands for any other, or for none.
#[inline(always)]
fn wrap_coordinate<S: Simd>(simd: S, coordinate: Lanes<S>, wrap: Wrap) -> Lanes<S> {
    let within = match wrap {
        Wrap::Repeat => coordinate - coordinate.floor(),
        Wrap::Clamp => coordinate,
        Wrap::Mirror => (coordinate - (coordinate * 0.5).round_ties_even() * 2.0).abs(),
    };
    within.simd_gt(0.0).select(within.min(1.0), Lanes::<S>::splat(simd, 0.0))
}

/// The texels on either side of a folded coordinate, and how far it is past the first.
#[inline(always)]
fn neighbouring_texels<S: Simd>(
    simd: S,
    coordinate: Lanes<S>,
    count: Lanes<S>,
    wrap: Wrap,
) -> (S::i32s, S::i32s, Lanes<S>) {
    let (position, zero, last) = (coordinate * count - 0.5, Lanes::<S>::splat(simd, 0.0), count - 1.0);
    let (below, [before, after]) = (position.floor(), if wrap == Wrap::Repeat { [last, zero] } else { [zero, last] });
    (
        below.simd_lt(zero).select(before, below).to_int(),
        below.simd_ge(last).select(after, below + 1.0).to_int(),
        position - below,
    )
}
