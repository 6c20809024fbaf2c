//! How a scene is rendered: the `[render]` table of a setup.

use crate::base::{Mistakes, Rgb};
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr, VariantNames};

/// Declares an enum whose variants are words in a setup file.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[derive(Serialize, Deserialize, EnumIter, IntoStaticStr, VariantNames)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        pub enum $name { $($(#[$variant_doc])* $variant),* }
    };
}

choice! {
    /// The algorithms.
    Method { #[default] Zbuffer, OneDepth, Scanline, Interval, ConstantZ, Raytrace, Radiosity }
}
choice! {
    /// Where lighting is evaluated: once a face, at corners, or at every pixel.
    Shading { Flat, Gouraud, #[default] Phong }
}
choice! {
    /// The order in which the z-buffer takes the polygons.
    Order { #[default] AsGiven, Reversed, NearFirst, FarFirst }
}
choice! {
    /// The cosine that makes the highlight: R·V or N·H.
    Specular { #[default] Reflect, Halfway }
}
choice! {
    /// How texture coordinates are carried along a span.
    Interpolation { #[default] Exact, Bilinear, Subdivided, Hyperbolic }
}
choice! {
    /// How an interpolated normal gets its unit length back.
    Normalization { #[default] Exact, CubeMap, None }
}
choice! {
    /// Where the mirrored ray into the environment is worked out.
    Reflection { #[default] PerPixel, PerVertex }
}
choice! {
    /// What the ray tracer follows: nothing, straight transmitted rays, or everything.
    Transport { Local, Transmission, #[default] Global }
}
choice! {
    /// How the radiosity equations are solved.
    Solver { #[default] Shooting, Jacobi, GaussSeidel }
}
choice! {
    /// How form factors are found.
    FormFactors { #[default] Hemicube, RayCasting }
}

/// The options of every algorithm. Each reads the ones it knows, so one scene can go through them all.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub algorithm: Method,
    pub shading: Shading,
    pub specular: Specular,
    pub cull: bool,
    pub order: Order,
    /// Whether the z-buffer steps through transform, cull, clip and project for each polygon.
    pub stages: bool,
    /// Ia.
    pub ambient: Channels,
    /// Treats each lamp as a direction, the one it has from the scene's centre.
    pub light_at_infinity: bool,
    /// Uses the camera's axis for V everywhere.
    pub eye_at_infinity: bool,
    pub interpolation: Interpolation,
    /// Pixels between divides, when subdivided.
    pub subdivision: u32,
    pub normalization: Normalization,
    pub reflection: Reflection,
    pub transport: Transport,
    pub max_depth: u32,
    pub min_weight: f64,
    /// Rays along each side of a pixel.
    pub samples: u32,
    pub patches: u32,
    pub solver: Solver,
    pub form_factors: FormFactors,
    /// Cells across a hemicube's top; 0 chooses by the number of patches.
    pub hemicube: u32,
    /// Solving ends when this share of the emitted energy is left unshot.
    pub unshot: f64,
    /// Whether radiosity is interpolated between patches, or constant on each.
    pub smooth: bool,
    /// Scales linear colour just before it is encoded for display.
    pub exposure: f64,
    pub mistakes: Mistakes,
}

impl Options {
    /// Whether the polygons are taken in the order of their ids, so that a tie goes to the lower one.
    pub fn keeps_order(&self) -> bool {
        self.algorithm != Method::Zbuffer || self.order == Order::AsGiven
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Method::default(),
            shading: Shading::default(),
            specular: Specular::default(),
            cull: false,
            order: Order::default(),
            stages: false,
            ambient: Channels::Grey(1.0),
            light_at_infinity: false,
            eye_at_infinity: false,
            interpolation: Interpolation::default(),
            subdivision: 8,
            normalization: Normalization::default(),
            reflection: Reflection::default(),
            transport: Transport::default(),
            max_depth: 5,
            min_weight: 0.0,
            samples: 1,
            patches: 1500,
            solver: Solver::default(),
            form_factors: FormFactors::default(),
            hemicube: 0,
            unshot: 0.001,
            smooth: true,
            exposure: 1.0,
            mistakes: Mistakes::default(),
        }
    }
}

/// A colour or coefficient as it was written: one number, or one a channel.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number or [r, g, b]")]
pub enum Channels {
    Grey(f64),
    Each([f64; 3]),
}

impl Channels {
    #[inline]
    pub fn rgb(self) -> Rgb {
        match self {
            Self::Grey(value) => Rgb::splat(value as f32),
            Self::Each(values) => glam::DVec3::from(values).as_vec3(),
        }
    }
}

choice! {
    /// How texels are combined into a sample.
    Filter { Nearest, #[default] Linear, Mipmap }
}
choice! {
    /// What coordinates outside 0..1 mean.
    Wrap { #[default] Repeat, Clamp, Mirror }
}
choice! {
    /// Where texture coordinates come from: the corners, or the point's place in its object.
    Coordinates { #[default] Stored, Plane, Cylinder, Sphere, Solid }
}
choice! {
    /// The built-in shapes, each about 2 units across and centred on the origin.
    Shape { #[default] Sphere, Cube, Torus, Cylinder, Plane, Teapot, Prism }
}
