//! Cube maps: images that are looked up by direction.

use super::texture_filtering::TextureLookup;
use crate::scene::{
    render_options::{Filter, Wrap},
    texture::{CubeFace, CubeMap, Encoding, Image},
};
use glam::{UVec3, Vec2, Vec3};
use std::sync::{Arc, LazyLock};

/// The face and the position at which a direction from the cube's centre leaves the cube.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CubeCoordinates {
    /// An index into [`CubeFace::ALL`].
    pub face: usize,
    /// The largest magnitude among the direction's components.
    pub major: f32,
    /// The other two components, measured along the face's axes.
    pub minor: Vec2,
}

impl CubeCoordinates {
    /// If two components are equally large, x wins over y, and y over z.
    #[inline]
    pub fn of(direction: Vec3) -> Self {
        let axis = direction.abs().max_position();
        let face = 2 * axis + usize::from(direction[axis] < 0.0);
        let minor = CubeFace::ALL[face].axes.map(|axis| axis.dot(direction));
        Self { face, major: direction[axis].abs(), minor: minor.into() }
    }

    /// Returns the coordinates on the face, in 0..=1 from its top left corner.
    #[inline]
    pub fn face_coords(&self) -> Vec2 {
        (self.minor / self.major + 1.0) / 2.0
    }
}

/// Returns the texture lookup for `direction`, on the face that it points at.
#[inline]
pub fn lookup(cube: &CubeMap, encoding: Encoding, direction: Vec3) -> TextureLookup<'_> {
    let coords = CubeCoordinates::of(direction);
    let image = &cube.faces[coords.face];
    let at = Vec3::new(coords.face_coords().x, 1.0 - coords.face_coords().y, 0.0);
    TextureLookup { image, filter: cube.filter, wrap: [Wrap::Clamp; 3], encoding, at, level: 0.0 }
}

/// The normalisation cube map. Its texel in the direction v holds (v/|v| + 1)/2, with eight bits for each component.
pub static NORMALIZATION: LazyLock<CubeMap> = LazyLock::new(|| {
    const SIDE: u32 = 32;
    let image = |face: CubeFace| {
        Image::from_fn(UVec3::new(SIDE, SIDE, 1), |texel| {
            let v = face.direction((texel.truncate().as_vec2() + 0.5) / SIDE as f32);
            Encoding::Linear.encode((v.normalize() + 1.0) / 2.0)
        })
    };
    CubeMap { faces: CubeFace::ALL.map(image).map(Arc::new), filter: Filter::Linear }
});

/// Approximates v/|v| by a lookup in the normalisation cube map, which needs no square root.
pub fn normalized(v: Vec3) -> Vec3 {
    2.0 * lookup(&NORMALIZATION, Encoding::Linear, v).value() - 1.0
}
