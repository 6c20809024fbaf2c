//! The options of the algorithms, which are the `[render]` table of a setup.

use super::technique::{
    Control,
    Technique::{
        Bvh, Clipping, Coverage, Lines, Patches, Paths, Phong, Pipeline, Rasterising, RayTrees, Spans, Supersampling,
    },
    Techniques, is_read,
};
use crate::base::{
    Domain::{self, Choice, Integer, Log, Number, Toggle},
    Mistakes, Rgb,
    limits::{BOUNCES, COEFFICIENT, PATCHES, PATHS, RAY_DEPTH, SHADOW_SIDE},
};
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
    /// The name of an algorithm. Only the catalog matches on it.
    Method {
        #[default] Zbuffer, OneDepth, Scanline, Interval, ConstantZ, EdgeFunction, Raytrace, Radiosity,
        Bvh, Pathtrace, Lines, Clipping, Transforms, Curves,
        /// A student's rasteriser, or a log of its writes. `[code]` selects it, and `render.algorithm` cannot.
        #[serde(skip_deserializing)]
        Own,
    }
}

impl Method {
    /// The names that `render.algorithm` accepts.
    const NAMES: &[&str] = Self::VARIANTS.split_at(Self::Own as usize).0;

    #[cfg(test)]
    pub fn choices() -> impl Iterator<Item = Self> {
        <Self as strum::IntoEnumIterator>::iter().take(Self::NAMES.len())
    }
}

choice! {
    /// Where lighting is evaluated: once for each face, at the vertices, or at every pixel.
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
    /// How texture coordinates are interpolated along a span.
    Interpolation { #[default] Exact, Bilinear, Subdivided, Hyperbolic }
}
choice! {
    /// How an interpolated normal is restored to unit length.
    Normalization { #[default] Exact, CubeMap, None }
}
choice! {
    /// Where the reflection vector for the environment map is computed.
    Reflection { #[default] PerPixel, PerVertex }
}
choice! {
    /// Which secondary rays the ray tracer follows: none, transmitted rays without refraction, or all.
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

choice! {
    /// How a rasteriser finds shadows.
    Shadows { #[default] None, Map }
}
choice! {
    /// The algorithm that plots a line or a circle.
    Plotter { Dda, #[default] Bresenham, Circle }
}
choice! {
    /// The algorithm that clips a line or a polygon.
    Clipper { #[default] CohenSutherland, LiangBarsky, SutherlandHodgman }
}
choice! {
    /// How a BVH node's surfaces are split between its children.
    Split { Median, #[default] SurfaceArea }
}

/// Declares each option once, as `name: Type = default, read by [techniques], control, within limits;`.
macro_rules! options {
    ($(
        $(#[$doc:meta])*
        $name:ident: $kind:ty = $default:expr, read by $readers:expr $(, $domain:expr $(, within $limits:expr)?$(=> $mark:ident)?)?;
    )*) => {
        /// The options of every algorithm. Each reads the ones it knows, so one scene can go through them all.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Options {
            $($(#[$doc])* pub $name: $kind),*
        }

        impl Default for Options {
            fn default() -> Self {
                Self { $($name: $default),* }
            }
        }

        impl Options {
            pub const CONTROLS: &[Control] = &[$($(
                Control::new(concat!("render.", stringify!($name)), &$readers, $domain)
                    $(.within($limits.0 as f64, $limits.1 as f64))?$(.$mark())?,
            )?)*];

            /// Returns the options as an algorithm sees them: those that it does not read have their defaults.
            #[must_use]
            pub fn read_by(self, techniques: Techniques) -> Self {
                Self { $($name: if is_read(&$readers, techniques) { self.$name } else { $default }),* }
            }

            /// Lists the names of the options that differ from their defaults.
            pub fn changed(&self) -> impl Iterator<Item = &'static str> {
                let defaults = Self::default();
                [$((self.$name != defaults.$name).then_some(stringify!($name))),*].into_iter().flatten()
            }
        }
    };
}

// Explore lists the options in this order.
options! {
    algorithm: Method = Method::default(), read by [], Choice(Method::NAMES);
    shading: Shading = Shading::default(), read by [Rasterising], Choice(Shading::VARIANTS);
    specular: Specular = Specular::default(), read by [Phong], Choice(Specular::VARIANTS);
    /// The ambient intensity Ia.
    ambient: Channels = Channels::Grey(1.0), read by [Phong], Domain::Channels(2.0);
    cull: bool = false, read by [Rasterising, Patches], Toggle => advanced;
    order: Order = Order::default(), read by [Pipeline], Choice(Order::VARIANTS) => advanced;
    /// Whether to step through transform, cull, clip and project for each polygon.
    stages: bool = false, read by [Pipeline], Toggle => advanced;
    /// Whether each light is treated as directional, with the direction that it has from the scene's centre.
    light_at_infinity: bool = false, read by [Rasterising, Patches], Toggle => advanced;
    /// Whether the camera's axis is used for V everywhere.
    eye_at_infinity: bool = false, read by [Rasterising], Toggle => advanced;
    interpolation: Interpolation = Interpolation::default(), read by [Spans], Choice(Interpolation::VARIANTS);
    /// The number of pixels between perspective divides, when interpolation is subdivided.
    subdivision: u32 = 8, read by [Spans], Integer(1, 64), within (1, 1024) => advanced;
    normalization: Normalization = Normalization::default(), read by [Rasterising], Choice(Normalization::VARIANTS) => advanced;
    reflection: Reflection = Reflection::default(), read by [Rasterising], Choice(Reflection::VARIANTS) => advanced;
    transport: Transport = Transport::default(), read by [RayTrees], Choice(Transport::VARIANTS) => advanced;
    max_depth: u32 = 5, read by [RayTrees], Integer(1, RAY_DEPTH), within (1, RAY_DEPTH);
    min_weight: f64 = 0.0, read by [RayTrees], Number(0.0, 0.5), within (0, 1) => advanced;
    /// Samples along each side of a pixel.
    samples: u32 = 1, read by [Supersampling], Integer(1, 4), within (1, 8);
    /// Whether a polygon is shaded once for all of its samples in a pixel.
    multisample: bool = false, read by [Coverage], Toggle;
    shadows: Shadows = Shadows::default(), read by [Rasterising], Choice(Shadows::VARIANTS);
    /// Texels along each side of a shadow map.
    shadow_size: u32 = 1024, read by [Rasterising], Integer(8, 1024), within (1, SHADOW_SIDE) => advanced;
    /// The depth bias. 1 is just enough to keep a flat surface from shadowing itself.
    shadow_bias: f64 = 1.0, read by [Rasterising], Number(0.0, 8.0), within (0, 1000) => advanced;
    /// Texels along each side of the block that a point is compared with.
    shadow_filter: u32 = 1, read by [Rasterising], Integer(1, 5), within (1, 9) => advanced;
    paths: u32 = 64, read by [Paths], Integer(1, 1024), within (1, PATHS);
    bounces: u32 = BOUNCES, read by [Paths], Integer(0, BOUNCES), within (0, BOUNCES);
    /// Whether each diffuse bounce samples an emitter directly. If not, a path finds emitters only by chance.
    sample_lamps: bool = true, read by [Paths], Toggle;
    roulette: bool = true, read by [Paths], Toggle;
    split: Split = Split::default(), read by [Bvh], Choice(Split::VARIANTS);
    /// The most surfaces in a leaf of the BVH.
    leaf_size: u32 = 1, read by [Bvh], Integer(1, 16), within (1, 64);
    plotter: Plotter = Plotter::default(), read by [Lines], Choice(Plotter::VARIANTS);
    clipper: Clipper = Clipper::default(), read by [Clipping], Choice(Clipper::VARIANTS);
    patches: u32 = 1500, read by [Patches], Integer(6, 8000), within (1, PATCHES);
    solver: Solver = Solver::default(), read by [Patches], Choice(Solver::VARIANTS);
    form_factors: FormFactors = FormFactors::default(), read by [Patches], Choice(FormFactors::VARIANTS) => advanced;
    /// Cells across a hemicube's top; 0 chooses by the number of patches.
    hemicube: u32 = 0, read by [Patches], Integer(0, 512), within (0, 2048) => advanced;
    /// Solving ends when this fraction of the emitted energy is left unshot.
    unshot: f64 = 0.001, read by [Patches], Log(0.0001, 0.5), within (1e-6, 1) => advanced;
    /// Whether radiosity is interpolated between patches, or constant on each.
    smooth: bool = true, read by [Patches], Toggle;
    /// Scales linear colour just before it is encoded for display.
    exposure: f64 = 1.0, read by [], Log(0.1, 10.0), within (0, COEFFICIENT);
    mistakes: Mistakes = Mistakes::new(), read by [];
}

/// A colour or coefficient as it was written: one number for all channels, or one for each.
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
    /// How texture coordinates outside 0..1 are treated.
    Wrap { #[default] Repeat, Clamp, Mirror }
}
choice! {
    /// Where texture coordinates come from: the vertices, or a projection of the point in object space.
    Coordinates { #[default] Stored, Plane, Cylinder, Sphere, Solid }
}
choice! {
    /// The axis of a model's file that points up.
    Up { #[default] Y, Z, X }
}
choice! {
    /// The built-in shapes, each about 2 units across and centred on the origin.
    Shape { #[default] Sphere, Cube, Torus, Cylinder, Plane, Teapot, Prism }
}
