//! What might explain a difference: our mistake switches, and conventions that differ from the setup's.

use super::submission::{Scale, Submission};
use crate::{
    base::{Mistake, Text, limits},
    buffer::Buffer,
    catalog,
    scene::{
        Options, Scene, Technique,
        camera::Projection,
        options::{Filter, Shading, Specular},
    },
    setup::Setup,
};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

/// A choice that a sound renderer may make, but the setup does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Convention {
    Halfway,
    Reflect,
    Flat,
    Gouraud,
    Phong,
    LightAtInfinity,
    EyeAtInfinity,
    NoAmbient,
    Culling,
    HorizontalFov,
    PixelCorners,
    OtherFilter,
    OneLevelMore,
    OneLevelFewer,
    MirroredX,
    SwappedRedBlue,
    PowerGamma,
    EncodedValues,
    PositiveDepth,
    DistanceDepth,
    RemappedDepth,
    IdsFromOne,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suspect {
    Mistake(Mistake),
    Convention(Convention),
}

impl From<Mistake> for Suspect {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake)
    }
}

impl From<Convention> for Suspect {
    fn from(convention: Convention) -> Self {
        Self::Convention(convention)
    }
}

impl Suspect {
    /// Every suspect. Of two that explain a picture equally well, the earlier is named first.
    pub fn all() -> impl Iterator<Item = Self> {
        Mistake::iter().map(Self::Mistake).chain(Convention::iter().map(Self::Convention))
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Mistake(mistake) => mistake.id(),
            Self::Convention(convention) => convention.into(),
        }
    }

    /// Its name, symptom and cure.
    pub fn words(self) -> [Text; 3] {
        let family = if matches!(self, Self::Mistake(_)) { "mistake" } else { "convention" };
        ["", ".symptom", ".cure"].map(|part| Text::named(family, format!("{}{part}", self.id())))
    }

    /// Whether it could make any difference to this buffer of this scene.
    pub fn bears_on(self, scene: &Scene, theirs: &Submission) -> bool {
        use Convention::*;
        use Mistake::*;
        let (options, buffer) = (&scene.options, theirs.buffer);
        let (raster, rays) = (scene.uses(Technique::Rasterising), scene.uses(Technique::RayTrees));
        let (color, values) = (buffer == Buffer::Color, theirs.scale == Scale::Values);
        let phong = color && scene.uses(Technique::Phong);
        let mapped = scene.materials.iter().any(|material| material.texture.is_some() || material.gloss.is_some());
        let projected = color && scene.lights.iter().any(|light| light.projector.is_some());
        let textured = buffer == Buffer::Uv || color && mapped || projected;
        match self {
            Self::Mistake(mistake) => match mistake {
                UnnormalizedNormals | SpecularBehind | LightReversed => phong,
                NoGamma => color && !values,
                FlippedY => true,
                DepthClearedToZero | ReversedDepthTest | FewDepthBits | NoFillRule | VertexCountedTwice => raster,
                NoNearClip | UnsplitIntervals => raster,
                NoRayOffset | ShadowPastLight | LostTotalReflection | IndexNotInverted => rays && color,
                CentreFormFactors => color && scene.uses(Technique::Patches),
                AffineTexture | FlippedT | QDividedPerVertex | BackProjection => textured,
            },
            Self::Convention(convention) => match convention {
                Halfway => phong && options.specular != Specular::Halfway,
                Reflect => phong && options.specular != Specular::Reflect,
                Flat => color && raster && options.shading != Shading::Flat,
                Gouraud => color && raster && options.shading != Shading::Gouraud,
                Phong => color && raster && options.shading != Shading::Phong,
                LightAtInfinity => color && raster && !options.light_at_infinity,
                EyeAtInfinity => color && raster && !options.eye_at_infinity,
                NoAmbient => phong,
                Culling => raster,
                HorizontalFov | PixelCorners | MirroredX => true,
                OtherFilter => color && mapped,
                OneLevelMore => color && rays,
                OneLevelFewer => color && rays && options.max_depth > 1,
                SwappedRedBlue => color,
                PowerGamma => color && !values,
                EncodedValues => color && values,
                PositiveDepth | DistanceDepth | RemappedDepth => buffer == Buffer::Depth && values,
                IdsFromOne => buffer == Buffer::Id && values,
            },
        }
    }

    /// Whether it changes only how the finished buffers are written down.
    pub fn is_in_output(self) -> bool {
        use Convention::*;
        match self {
            Self::Mistake(mistake) => matches!(mistake, Mistake::NoGamma | Mistake::FlippedY),
            Self::Convention(MirroredX | SwappedRedBlue | PowerGamma | EncodedValues) => true,
            Self::Convention(convention) => {
                matches!(convention, PositiveDepth | DistanceDepth | RemappedDepth | IdsFromOne)
            }
        }
    }

    /// Makes the change that has to come before the scene is built: shading decides how faces are split.
    pub fn change_setup(self, setup: &mut Setup) {
        setup.render.shading = match self {
            Self::Convention(Convention::Flat) => Shading::Flat,
            Self::Convention(Convention::Gouraud) => Shading::Gouraud,
            Self::Convention(Convention::Phong) => Shading::Phong,
            _ => return,
        }
    }

    pub fn change_scene(self, scene: &mut Scene) {
        let (options, size) = (&mut scene.options, scene.size.as_dvec2());
        let convention = match self {
            Self::Convention(convention) => convention,
            Self::Mistake(mistake) => {
                options.mistakes.insert(mistake);
                if mistake == Mistake::UnsplitIntervals
                    && let Some(algorithm) = catalog::having(Technique::Intervals).next()
                {
                    *scene = catalog::with_options(scene.clone(), Options { algorithm, ..scene.options });
                }
                return;
            }
        };
        match convention {
            Convention::Halfway => options.specular = Specular::Halfway,
            Convention::Reflect => options.specular = Specular::Reflect,
            Convention::LightAtInfinity => options.light_at_infinity = true,
            Convention::EyeAtInfinity => options.eye_at_infinity = true,
            Convention::NoAmbient => scene.materials.iter_mut().for_each(|material| material.ka *= 0.0),
            Convention::Culling => options.cull = !options.cull,
            Convention::OneLevelMore => options.max_depth = (options.max_depth + 1).min(limits::RAY_DEPTH),
            Convention::OneLevelFewer => options.max_depth -= 1,
            Convention::HorizontalFov => widen(&mut scene.camera.projection, size.y / size.x),
            // The centres of a picture one pixel larger each way are this one's corners.
            Convention::PixelCorners => {
                widen(&mut scene.camera.projection, (size.y + 1.0) / size.y);
                scene.size = [scene.size.width + 1, scene.size.height + 1].into();
            }
            Convention::OtherFilter => {
                for map in scene.materials.iter_mut().flat_map(|it| [&mut it.texture, &mut it.gloss]).flatten() {
                    map.filter = if map.filter == Filter::Nearest { Filter::Linear } else { Filter::Nearest };
                }
            }
            _ => {}
        }
    }
}

/// Makes the view `factor` times as tall.
fn widen(projection: &mut Projection, factor: f64) {
    match projection {
        Projection::Perspective { fov } => *fov = 2.0 * ((*fov / 2.0).to_radians().tan() * factor).atan().to_degrees(),
        Projection::Parallel { height } => *height *= factor,
    }
}
