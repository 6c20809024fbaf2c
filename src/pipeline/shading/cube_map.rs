//! Cube maps: images that are looked up by direction.

use super::texture_filtering::TextureLookup;
use crate::scene::{
    render_options::{Filter, Wrap},
    texture::{CubeFace, CubeMap, Encoding, Image},
};
use glam::{UVec3, Vec2, Vec3};
use std::sync::{Arc, LazyLock};

/// Where a direction leaves the cube.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CubeCoordinates {
    /// Into [`CubeFace::ALL`].
    pub face: usize,
    /// The largest magnitude among the direction's components.
    pub major: f32,
    /// The other two, with the face's signs.
    pub minor: Vec2,
}

impl CubeCoordinates {
    /// On a tie x goes before y, and y before z.
    #[inline]
    pub fn of(direction: Vec3) -> Self {
        let axis = direction.abs().max_position();
        let face = 2 * axis + usize::from(direction[axis] < 0.0);
        let minor = CubeFace::ALL[face].axes.map(|axis| axis.dot(direction));
        Self { face, major: direction[axis].abs(), minor: minor.into() }
    }

    /// The coordinates on the face, from its top left corner.
    #[inline]
    pub fn face_coords(&self) -> Vec2 {
        (self.minor / self.major + 1.0) / 2.0
    }
}

/// The question that `direction` puts to one of a cube's faces.
#[inline]
pub fn lookup(cube: &CubeMap, encoding: Encoding, direction: Vec3) -> TextureLookup<'_> {
    let exit = CubeCoordinates::of(direction);
    let (image, at) = (&cube.faces[exit.face], Vec3::new(exit.face_coords().x, 1.0 - exit.face_coords().y, 0.0));
    TextureLookup { image, filter: cube.filter, wrap: [Wrap::Clamp; 3], encoding, at, level: 0.0 }
}

/// The cube whose texel in the direction v holds (v/|v| + 1)/2, in eight bits a component.
pub static NORMALIZATION: LazyLock<CubeMap> = LazyLock::new(|| {
    const SIDE: u32 = 32;
    let image = |face: CubeFace| {
        Image::from_fn(UVec3::new(SIDE, SIDE, 1), |place| {
            let v = face.direction((place.truncate().as_vec2() + 0.5) / SIDE as f32);
            Encoding::Linear.encode((v.normalize() + 1.0) / 2.0)
        })
    };
    CubeMap { faces: CubeFace::ALL.map(image).map(Arc::new), filter: Filter::Linear }
});

/// v/|v| with no square root and no divide by it.
pub fn normalized(v: Vec3) -> Vec3 {
    2.0 * lookup(&NORMALIZATION, Encoding::Linear, v).value() - 1.0
}
