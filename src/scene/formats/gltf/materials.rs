//! Converting a glTF metallic-roughness or specular-glossiness material to the nearest Phong material.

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
    /// The index in the mesh of each material, by its glTF index and whether it uses vertex colours.
    indices: HashMap<(Option<usize>, bool), u32>,
    images: HashMap<usize, Option<Arc<Image>>>,
}

/// The set of texture coordinates that a material reads, and the transform that it applies to them.
#[derive(Clone, Copy)]
pub struct TextureTransform {
    pub set: u32,
    pub transform: DAffine2,
}

/// Reads a value of an extension, or returns `default` if it is missing or invalid.
fn field<'a, T: Deserialize<'a>>(value: &'a Value, default: T) -> T {
    T::deserialize(value).unwrap_or(default)
}

impl TextureTransform {
    fn of(info: &Value) -> Self {
        let given = &info["extensions"]["KHR_texture_transform"];
        let scale = field(&given["scale"], DVec2::ONE);
        let offset = field(&given["offset"], DVec2::ZERO);
        let transform = DAffine2::from_scale_angle_translation(scale, -field(&given["rotation"], 0.0), offset);
        Self { set: field(&given["texCoord"], field(&info["texCoord"], 0)), transform }
    }
}

impl MaterialCache {
    /// Returns a material's index in the mesh, adding the material on first use, and its texture transform.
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
        let mesh_index = *self.indices.entry((index.map(|index| index.value()), uses_vertex_colors)).or_insert(next);
        if mesh_index == next {
            let mut maps = [None, None];
            for (map, info) in maps.iter_mut().zip([info, &raw["normalTexture"]]) {
                let Some(index) = field::<Option<u32>>(&info["index"], None) else { continue };
                match self.map(Index::new(index), document, builder).await {
                    Ok(found) => *map = found,
                    Err(problem) => builder.warn(problem),
                }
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
        Ok((mesh_index, TextureTransform::of(if info.is_null() { &raw["normalTexture"] } else { info })))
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
            Entry::Vacant(vacant) => vacant.insert(image(source, document, builder).await),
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
    let image = match bytes {
        Ok(bytes) => images::decode_texture(&bytes).await,
        Err(problem) => Err(problem),
    };
    builder.image_or_warning(image)
}

/// Converts a material's factors. A metal keeps its diffuse colour, because with nothing around it to reflect it would
/// be black.
fn phong(given: &json::Material, glossy: Option<&Value>) -> Material {
    let pbr = &given.pbr_metallic_roughness;
    let plain = Material::default();
    let base = glossy
        .map_or(pbr.base_color_factor.0.into(), |it| field(&it["diffuseFactor"], Vec4::ONE))
        .clamp(Vec4::ZERO, Vec4::ONE);
    let opacity = if given.alpha_mode == Valid(AlphaMode::Blend) { base.w } else { 1.0 };
    let roughness =
        glossy.map_or(pbr.roughness_factor.0, |it| 1.0 - field(&it["glossinessFactor"], 1.0)).clamp(0.0, 1.0);
    let tint = Rgb::splat(0.4).lerp(base.truncate(), pbr.metallic_factor.0.clamp(0.0, 1.0));
    let tint = glossy.map_or(tint, |it| field(&it["specularFactor"], Rgb::ONE).clamp(Rgb::ZERO, Rgb::ONE));
    // With an emissive map, which is not read and is mostly black, the factor alone would light the whole surface.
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
