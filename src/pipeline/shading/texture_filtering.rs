//! Texture filtering: which texels a lookup reads after wrapping, and the weight of each.

pub use crate::scene::texture::wrapped;
use crate::{
    base::Rgb,
    scene::{
        render_options::{Filter, Wrap},
        texture::{Encoding, Image, TextureMap},
    },
};
use glam::{I64Vec3, UVec3, Vec3};

/// One texel that a lookup reads, with its weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tap {
    pub level: u32,
    /// The texel's indices along s, t and p within its level, before wrapping.
    pub unwrapped: I64Vec3,
    /// The same indices after wrapping.
    pub texel: UVec3,
    pub weight: f32,
    pub value: Rgb,
}

/// One filtered read from an image.
#[derive(Clone, Copy, Debug)]
pub struct TextureLookup<'a> {
    pub image: &'a Image,
    pub filter: Filter,
    pub wrap: [Wrap; 3],
    pub encoding: Encoding,
    /// The coordinates (s, t, p), where t = 0 is the image's bottom row.
    pub at: Vec3,
    /// The mipmap level λ, whose texels are as large as the pixel.
    pub level: f32,
}

impl<'a> TextureLookup<'a> {
    #[inline]
    pub fn new(map: &'a TextureMap, encoding: Encoding, at: Vec3) -> Self {
        Self { image: &map.image, filter: map.filter, wrap: map.wrap, encoding, at, level: 0.0 }
    }

    /// Returns the weighted sum of the taps.
    pub fn value(&self) -> Rgb {
        let mut sum = Rgb::ZERO;
        self.visit(|tap| sum += tap.value * tap.weight);
        sum
    }

    pub fn taps(&self) -> Vec<Tap> {
        let mut taps = Vec::new();
        self.visit(|tap| taps.push(tap));
        taps
    }

    /// Calls `visit` for each tap. A mipmap blends the two levels on either side of λ.
    #[inline(always)]
    fn visit(&self, mut visit: impl FnMut(Tap)) {
        let is_minified = self.filter == Filter::Mipmap && self.level > 0.0;
        let level = if is_minified { self.level.min(self.image.last_level() as f32) } else { 0.0 };
        let finer = level as u32;
        let blend = level - (level as u32) as f32;
        for &(level, level_weight) in &[(finer, 1.0 - blend), (finer + 1, blend)][..1 + usize::from(blend > 0.0)] {
            self.visit_level(level, level_weight, &mut visit);
        }
    }

    /// Returns the taps along axis `i`, and their number. Each has its index before and after wrapping, and its weight.
    ///
    /// The nearest filter takes the texel that contains the point. The linear filter takes the two around it.
    #[inline(always)]
    fn axis_taps(&self, image: &Image, i: usize) -> ([(i64, u32, f32); 2], usize) {
        const FARTHEST: f32 = 1e15;
        let count = image.size[i];
        let blends = self.filter != Filter::Nearest && image.size[i] > 1;
        let position = self.at[i] * count as f32 - if blends { 0.5 } else { 0.0 };
        let position = if position.abs() < FARTHEST { position } else { 0.0 };
        let below = position as i64 - i64::from((position as i64) as f32 > position);
        let first = (below, wrapped(self.wrap[i], below, count), 1.0);
        if !blends {
            return ([first; 2], 1);
        }
        let fraction = position - below as f32;
        ([(below, first.1, 1.0 - fraction), (below + 1, wrapped(self.wrap[i], below + 1, count), fraction)], 2)
    }

    #[inline(always)]
    fn visit_level(&self, level: u32, level_weight: f32, visit: &mut impl FnMut(Tap)) {
        let image = self.image.level(level, self.encoding);
        let (columns, across) = self.axis_taps(image, 0);
        let (rows, up) = self.axis_taps(image, 1);
        let (slices, deep) = self.axis_taps(image, 2);
        for &(k, slice, along_p) in &slices[..deep] {
            for &(j, row, along_t) in &rows[..up] {
                for &(i, column, along_s) in &columns[..across] {
                    visit(Tap {
                        level,
                        unwrapped: I64Vec3::new(i, j, k),
                        texel: UVec3::new(column, row, slice),
                        weight: level_weight * along_s * along_t * along_p,
                        value: self.encoding.decode(image.at(UVec3::new(column, image.size.y - 1 - row, slice))),
                    });
                }
            }
        }
    }
}
