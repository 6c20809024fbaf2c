//! The named causes of a difference: our switchable mistakes, and conventions that differ from the setup's.

use super::{
    submission::{Submission, ValueScale},
    symptoms::Symptom,
};
use crate::{
    base::{Highlights, Mirrors, Mistake, Overflow, PastDepth, Rgb, Text, color::Encoding, limits, text},
    engine::{buffer_file::Buffer, catalog, setup::Setup},
    scene::{
        Material, Options, Scene, Technique,
        render_options::{Filter, Shading, Specular},
    },
};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

/// A choice that a correct renderer may make, but that the setup does not make.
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
    TintedHighlights,
    HighlightsInShadow,
    BlendedMirrors,
    SolidShadows,
    Fresnel,
    BackgroundPastDepth,
    RawTexels,
    MirroredX,
    SwappedRedBlue,
    PowerGamma,
    Srgb,
    WrappedBytes,
    ScaledOverflow,
    EncodedValues,
    PositiveDepth,
    DistanceDepth,
    RemappedDepth,
    IdsFromOne,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Mistake(Mistake),
    Convention(Convention),
}

impl From<Mistake> for Cause {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake)
    }
}

impl From<Convention> for Cause {
    fn from(convention: Convention) -> Self {
        Self::Convention(convention)
    }
}

impl Cause {
    /// Lists every cause. Of two that explain a picture equally well, the earlier is named first.
    pub fn all() -> impl Iterator<Item = Self> {
        Mistake::diagnosable().map(Self::Mistake).chain(Convention::iter().map(Self::Convention))
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Mistake(mistake) => mistake.id(),
            Self::Convention(convention) => convention.into(),
        }
    }

    /// Returns the cause's name, its symptom and its cure.
    pub fn texts(self) -> [Text; 3] {
        let family = if matches!(self, Self::Mistake(_)) { "mistake" } else { "convention" };
        ["", ".symptom", ".cure"].map(|part| Text::named(family, format!("{}{part}", self.id())))
    }

    pub fn sentence(self) -> Text {
        let [name, symptom, cure] = self.texts();
        text!("check-cause", name = name, symptom = symptom, cure = cure)
    }

    pub fn symptom(self) -> Symptom {
        use Convention::*;
        use Mistake::*;
        match self {
            Self::Mistake(mistake) => match mistake {
                FlippedY => Symptom::View,
                NoGamma => Symptom::Tone,
                NoFillRule | VertexCountedTwice | OneDepthAPixel | AveragedAfterGamma => Symptom::Edges,
                OneOctant | ClippedOnce | SwappedWeights | FirstHit => Symptom::Visibility,
                NormalsAsDirections | FlippedGreen | DecodedNormals | LampCountedTwice | UnweightedRoulette => {
                    Symptom::Lighting
                }
                DepthClearedToZero | ReversedDepthTest | FewDepthBits | NoNearClip | UnsplitIntervals | LinearDepth => {
                    Symptom::Visibility
                }
                NoRayOffset | ShadowPastLight => Symptom::Shadows,
                SpecularBehind => Symptom::Highlights,
                LostTotalReflection | IndexNotInverted => Symptom::Reflections,
                AffineTexture | FlippedT | QDividedPerVertex | BackProjection => Symptom::Texture,
                UnnormalizedNormals | LightReversed | CentreFormFactors => Symptom::Lighting,
            },
            Self::Convention(convention) => match convention {
                HorizontalFov | PixelCorners | MirroredX => Symptom::View,
                SwappedRedBlue | PowerGamma | Srgb | WrappedBytes | ScaledOverflow | EncodedValues => Symptom::Tone,
                PositiveDepth | DistanceDepth | RemappedDepth | IdsFromOne => Symptom::Tone,
                Culling => Symptom::Visibility,
                SolidShadows => Symptom::Shadows,
                Halfway | Reflect | EyeAtInfinity | TintedHighlights | HighlightsInShadow => Symptom::Highlights,
                OneLevelMore | OneLevelFewer | BlendedMirrors | Fresnel | BackgroundPastDepth => Symptom::Reflections,
                OtherFilter | RawTexels => Symptom::Texture,
                Flat | Gouraud | Phong | LightAtInfinity | NoAmbient => Symptom::Lighting,
            },
        }
    }

    /// Whether this cause could change this buffer of this scene, and so is worth trying. The causes that concern the
    /// view are never tried, because the view is fitted.
    pub fn can_affect(self, scene: &Scene, theirs: &Submission) -> bool {
        use Convention::*;
        use Mistake::*;
        let options = &scene.options;
        let buffer = theirs.buffer;
        let raster = scene.uses(Technique::Rasterising);
        let rays = scene.uses(Technique::RayTrees);
        let color = buffer == Buffer::Color;
        let values = theirs.scale == ValueScale::Values;
        let phong = color && scene.uses(Technique::Phong);
        let mapped = scene.materials.iter().any(|material| material.has_maps());
        let projected = color && scene.lights.iter().any(|light| light.projector.is_some());
        let conventions = scene.conventions;
        let has = |k: fn(&Material) -> Rgb| scene.materials.iter().any(|it| k(it) != Rgb::ZERO);
        let mirrors = rays && color && has(|it| it.kr + it.kt);
        let glass = rays && color && has(|it| it.kt);
        let textured = buffer == Buffer::Uv || color && mapped || projected;
        match self {
            Self::Mistake(mistake) => match mistake {
                UnnormalizedNormals | SpecularBehind | LightReversed => phong,
                NoGamma => color && !values && conventions.gamma != Encoding::Linear,
                FlippedY | OneOctant | ClippedOnce | NormalsAsDirections | SwappedWeights => false,
                FirstHit | LampCountedTwice | UnweightedRoulette => false,
                OneDepthAPixel | AveragedAfterGamma => color && raster && options.samples > 1,
                FlippedGreen | DecodedNormals => phong && scene.materials.iter().any(|it| it.normal_map.is_some()),
                DepthClearedToZero | ReversedDepthTest | FewDepthBits | NoFillRule | VertexCountedTwice => raster,
                NoNearClip | UnsplitIntervals | LinearDepth => raster,
                NoRayOffset | ShadowPastLight => rays && color,
                LostTotalReflection | IndexNotInverted => glass,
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
                HorizontalFov | PixelCorners | MirroredX => false,
                OtherFilter => color && mapped,
                OneLevelMore => mirrors,
                OneLevelFewer => mirrors && options.max_depth > 1,
                TintedHighlights => phong && !conventions.tinted,
                HighlightsInShadow => color && rays && conventions.highlights != Highlights::All,
                BlendedMirrors => mirrors && conventions.mirrors != Mirrors::Blend,
                SolidShadows => glass && !conventions.solid_shadows,
                Fresnel => glass && !conventions.fresnel,
                BackgroundPastDepth => mirrors && conventions.past_depth != PastDepth::Background,
                RawTexels => textured && color && conventions.gamma != Encoding::Linear,
                SwappedRedBlue => color,
                PowerGamma | WrappedBytes => color && !values,
                Srgb => color && !values && conventions.gamma != Encoding::Srgb,
                ScaledOverflow => color && conventions.overflow != Overflow::Scale,
                EncodedValues => color && values,
                PositiveDepth | DistanceDepth | RemappedDepth => buffer == Buffer::Depth && values,
                IdsFromOne => buffer == Buffer::Id && values,
            },
        }
    }

    /// Whether it changes only how the finished picture is framed or encoded.
    pub fn affects_only_output(self) -> bool {
        matches!(self.symptom(), Symptom::View | Symptom::Tone)
    }

    /// Makes those changes that must come before the scene is built.
    pub fn apply_to_setup(self, Setup { render, conventions, .. }: &mut Setup) {
        let Self::Convention(convention) = self else { return };
        match convention {
            Convention::Flat => render.shading = Shading::Flat,
            Convention::Gouraud => render.shading = Shading::Gouraud,
            Convention::Phong => render.shading = Shading::Phong,
            Convention::BlendedMirrors => conventions.mirrors = Mirrors::Blend,
            _ => {}
        }
    }

    pub fn apply_to_scene(self, scene: &mut Scene) {
        let options = &mut scene.options;
        let conventions = &mut scene.conventions;
        let convention = match self {
            Self::Convention(convention) => convention,
            Self::Mistake(mistake) => {
                options.mistakes.insert(mistake);
                if mistake == Mistake::UnsplitIntervals
                    && let Some(algorithm) = catalog::methods_with(Technique::Intervals).next()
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
            Convention::NoAmbient => {
                for material in &mut scene.materials {
                    material.ka = Rgb::ZERO;
                }
            }
            Convention::Culling => options.cull = !options.cull,
            Convention::OneLevelMore => options.max_depth = (options.max_depth + 1).min(limits::RAY_DEPTH),
            Convention::OneLevelFewer => options.max_depth -= 1,
            Convention::TintedHighlights => conventions.tinted = true,
            Convention::HighlightsInShadow => conventions.highlights = Highlights::All,
            Convention::SolidShadows => conventions.solid_shadows = true,
            Convention::Fresnel => conventions.fresnel = true,
            Convention::BackgroundPastDepth => conventions.past_depth = PastDepth::Background,
            // A render stays in linear colour, so the gamma here affects only the decoding of textures.
            Convention::RawTexels => conventions.gamma = Encoding::Linear,
            Convention::OtherFilter => {
                for map in scene.materials.iter_mut().flat_map(|it| [&mut it.texture, &mut it.gloss]).flatten() {
                    map.filter = if map.filter == Filter::Nearest { Filter::Linear } else { Filter::Nearest };
                }
            }
            _ => {}
        }
    }
}
