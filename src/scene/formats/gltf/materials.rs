//! The Phong material nearest to a metallic-roughness or a specular-glossiness one.

use super::accessors::{GltfDocument, UriTarget};
use crate::{
    base::{Problem, Rgb, text},
    scene::{
        Material,
        formats::{images, mesh_builder::MeshBuilder},
        render_options::{Filter, Wrap},
        texture::{Image, TextureMap},
    },
};
use glam::{DAffine2, DVec2, Vec4};
use gltf::json::{
    self, Index,
    material::AlphaMode,
    texture::{MagFilter, WrappingMode},
    validation::Checked::Valid,
};
use serde::Deserialize;
use serde_json::Value;
use std::{
    borrow::Cow,
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
};

/// The materials and images read so far.
#[derive(Default)]
pub struct MaterialCache {
    /// By index, and whether the vertices have colours.
    indices: HashMap<(Option<usize>, bool), u32>,
    images: HashMap<usize, Option<Arc<Image>>>,
}

/// The set of texture coordinates that a material reads, and what it does to them.
#[derive(Clone, Copy)]
pub struct TextureTransform {
    pub set: u32,
    pub transform: DAffine2,
}

/// A value of an extension, or `usual` where it is missing or unsound.
fn field<'a, T: Deserialize<'a>>(value: &'a Value, usual: T) -> T {
    T::deserialize(value).unwrap_or(usual)
}

impl TextureTransform {
    fn of(info: &Value) -> Self {
        let given = &info["extensions"]["KHR_texture_transform"];
        let (scale, offset) = (field(&given["scale"], DVec2::ONE), field(&given["offset"], DVec2::ZERO));
        let transform = DAffine2::from_scale_angle_translation(scale, -field(&given["rotation"], 0.0), offset);
        Self { set: field(&given["texCoord"], field(&info["texCoord"], 0)), transform }
    }
}

impl MaterialCache {
    /// A material's place in the mesh.
    pub async fn index_of(
        &mut self,
        index: Option<Index<json::Material>>,
        uses_vertex_colors: bool,
        document: &GltfDocument<'_>,
        builder: &mut MeshBuilder<'_>,
    ) -> Result<(u32, TextureTransform), Problem> {
        let given = index.map(|index| document.get(index)).transpose()?;
        let raw = index.map_or(&Value::Null, |index| &document.raw["materials"][index.value()]);
        let glossy = raw["extensions"].get("KHR_materials_pbrSpecularGlossiness");
        let info = glossy.map_or(&raw["pbrMetallicRoughness"]["baseColorTexture"], |glossy| &glossy["diffuseTexture"]);
        let next = builder.mesh.materials.len() as u32;
        let place = *self.indices.entry((index.map(|index| index.value()), uses_vertex_colors)).or_insert(next);
        if place == next {
            let mut maps = [None, None];
            for (map, info) in maps.iter_mut().zip([info, &raw["normalTexture"]]) {
                let Some(index) = field::<Option<u32>>(&info["index"], None) else { continue };
                *map =
                    self.map(Index::new(index), document, builder).await.map_err(|it| builder.warn(it)).ok().flatten();
            }
            let [texture, normal_map] = maps;
            let plain = if uses_vertex_colors {
                Material { color: Rgb::ONE, ..Material::default() }
            } else {
                Material::default()
            };
            let material = given.map_or(plain, |given| phong(given, glossy));
            let cutoff = match raw["alphaMode"].as_str() {
                Some("MASK") => Some(field(&raw["alphaCutoff"], 0.5)),
                Some("BLEND") => Some(0.5),
                _ => None,
            };
            let mask = texture.as_ref().zip(cutoff).and_then(|(texture, cutoff)| texture.mask(cutoff));
            if mask.is_some() && raw["alphaMode"] == "BLEND" {
                builder.warn(Problem::new(text!("file-blend")));
            }
            builder.mesh.materials.push(Material { texture, normal_map, mask, uses_vertex_colors, ..material });
        }
        Ok((place, TextureTransform::of(if info.is_null() { &raw["normalTexture"] } else { info })))
    }

    async fn map(
        &mut self,
        index: Index<json::Texture>,
        document: &GltfDocument<'_>,
        builder: &mut MeshBuilder<'_>,
    ) -> Result<Option<TextureMap>, Problem> {
        let texture = document.get(index)?;
        let source = document.get(texture.source)?;
        let image = match self.images.entry(texture.source.value()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => room.insert(image(source, document, builder).await),
        };
        let sampler = texture.sampler.map(|sampler| document.get(sampler)).transpose()?;
        let filter = match sampler.and_then(|sampler| sampler.mag_filter) {
            Some(Valid(MagFilter::Nearest)) => Filter::Nearest,
            _ => Filter::Linear,
        };
        let modes = sampler.map(|sampler| [sampler.wrap_s, sampler.wrap_t, sampler.wrap_s]);
        let wrap = modes.unwrap_or([Valid(WrappingMode::Repeat); 3]).map(|mode| match mode {
            Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        Ok(image.clone().map(|image| TextureMap { image, filter, wrap }))
    }
}

async fn image(source: &json::Image, document: &GltfDocument<'_>, builder: &mut MeshBuilder<'_>) -> Option<Arc<Image>> {
    let bytes = match (source.buffer_view, UriTarget::of(source.uri.as_deref().unwrap_or_default())) {
        (Some(view), _) => document.view(view).map(Cow::from),
        (None, Ok(UriTarget::File(name))) => return builder.image(builder.path, None, &name).await,
        (None, Ok(UriTarget::Embedded(bytes))) => Ok(bytes.into()),
        (None, Err(problem)) => Err(problem),
    };
    let image = async { images::decode_texture(&bytes?).await }.await;
    builder.image_or_warning(image)
}

/// Metals keep their diffuse colour: with nothing around them to mirror they would be black.
fn phong(given: &json::Material, glossy: Option<&Value>) -> Material {
    let (pbr, plain) = (&given.pbr_metallic_roughness, Material::default());
    let base = glossy
        .map_or(pbr.base_color_factor.0.into(), |it| field(&it["diffuseFactor"], Vec4::ONE))
        .clamp(Vec4::ZERO, Vec4::ONE);
    let opacity = if given.alpha_mode == Valid(AlphaMode::Blend) { base.w } else { 1.0 };
    let roughness =
        glossy.map_or(pbr.roughness_factor.0, |it| 1.0 - field(&it["glossinessFactor"], 1.0)).clamp(0.0, 1.0);
    let tint = Rgb::splat(0.4).lerp(base.truncate(), pbr.metallic_factor.0.clamp(0.0, 1.0));
    let tint = glossy.map_or(tint, |it| field(&it["specularFactor"], Rgb::ONE).clamp(Rgb::ZERO, Rgb::ONE));
    // The factor only scales an emissive map, which is black nearly everywhere.
    let emit = if given.emissive_texture.is_some() { Rgb::ZERO } else { given.emissive_factor.0.into() };
    Material {
        color: base.truncate(),
        ka: plain.ka * opacity,
        kd: Rgb::splat(0.9 * opacity),
        ks: tint * (1.0 - roughness),
        n: (0.5 / roughness.powi(4)).clamp(1.0, 2000.0),
        kt: Rgb::splat(1.0 - opacity),
        ior: 1.0,
        emit: emit.clamp(Rgb::ZERO, Rgb::ONE),
        ..plain
    }
}
