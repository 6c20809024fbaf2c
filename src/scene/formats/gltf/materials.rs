//! Converting a glTF metallic-roughness or specular-glossiness material to the nearest Phong material.

use super::accessors::{GltfDocument, UriTarget};
use crate::{
    base::{Problem, Rgb, limits},
    scene::{
        Material,
        coordinate_sets::CoordinateSet,
        formats::{images, mesh_builder::MeshBuilder},
        opacity::{AlphaMap, AlphaMode, Opacity},
        render_options::{Filter, Wrap},
        texture::{Channel, Image, TextureMap},
    },
};
use glam::{DAffine2, DVec2, Vec4};
use gltf::json::{
    self, Index,
    texture::{MagFilter, MinFilter, Sampler, WrappingMode},
    validation::Checked::Valid,
};
use serde::Deserialize;
use serde_json::Value;
use std::{
    borrow::Cow,
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
};

const MAX_FACTOR: f32 = limits::COEFFICIENT as f32;

/// The materials and images read so far.
#[derive(Default)]
pub struct MaterialCache {
    /// The index in the mesh of each material, by its glTF index and whether it uses vertex colours.
    indices: HashMap<(Option<usize>, bool), u32>,
    images: HashMap<usize, Option<Arc<Image>>>,
}

/// The set of texture coordinates that a map reads, and the transform that it applies to them.
#[derive(Clone, Copy, PartialEq)]
pub struct TextureTransform {
    pub set: u32,
    pub transform: DAffine2,
}

/// What a primitive needs to know of its material.
#[derive(Clone, Copy)]
pub struct PrimitiveMaterial {
    /// Its index in the mesh.
    pub index: u32,
    /// The source of the main texture coordinates.
    pub main: TextureTransform,
    /// The source of the normal map's texture coordinates, if they are not the main ones.
    pub normal_map: Option<TextureTransform>,
    pub is_double_sided: bool,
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
    /// Looks a material up, and adds it to the mesh on first use.
    pub async fn get(
        &mut self,
        index: Option<Index<json::Material>>,
        uses_vertex_colors: bool,
        document: &GltfDocument<'_>,
        builder: &mut MeshBuilder<'_>,
    ) -> Result<PrimitiveMaterial, Problem> {
        let given = index.map(|index| document.get(index)).transpose()?;
        let raw = index.map_or(&Value::Null, |index| &document.raw["materials"][index.value()]);
        let glossy = raw["extensions"].get("KHR_materials_pbrSpecularGlossiness");
        let info = glossy.map_or(&raw["pbrMetallicRoughness"]["baseColorTexture"], |glossy| &glossy["diffuseTexture"]);
        let normal_info = &raw["normalTexture"];
        let main = TextureTransform::of(if info.is_null() { normal_info } else { info });
        let of_normal_map =
            (!normal_info.is_null()).then(|| TextureTransform::of(normal_info)).filter(|&it| it != main);
        let next = builder.mesh.materials.len() as u32;
        let mesh_index = *self.indices.entry((index.map(|index| index.value()), uses_vertex_colors)).or_insert(next);
        if mesh_index == next {
            let mut maps = [None, None];
            for (map, info) in maps.iter_mut().zip([info, normal_info]) {
                let Some(index) = field::<Option<u32>>(&info["index"], None) else { continue };
                match self.map(Index::new(index), document, builder).await {
                    Ok(found) => *map = found,
                    Err(problem) => builder.warn(problem),
                }
            }
            let [texture, normal_map] = maps;
            let set = if of_normal_map.is_some() { CoordinateSet::NormalMap } else { CoordinateSet::Main };
            let plain = if uses_vertex_colors {
                Material { color: Rgb::ONE, ..Material::default() }
            } else {
                Material::default()
            };
            let base = base_color(raw, glossy);
            builder.mesh.materials.push(Material {
                opacity: opacity(raw, base.w, texture.as_ref()),
                texture,
                normal_map: normal_map.map(|map| TextureMap { set, ..map }),
                normal_scale: field(&normal_info["scale"], 1.0_f32).clamp(-MAX_FACTOR, MAX_FACTOR),
                uses_vertex_colors,
                ..given.map_or(plain, |given| phong(given, base.truncate(), raw, glossy))
            });
        }
        let is_double_sided = given.is_some_and(|given| given.double_sided);
        Ok(PrimitiveMaterial { index: mesh_index, main, normal_map: of_normal_map, is_double_sided })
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
        let filter = sampler.map_or(Filter::Linear, |sampler| filter(sampler, builder));
        let modes = sampler.map(|sampler| [sampler.wrap_s, sampler.wrap_t, sampler.wrap_s]);
        let wrap = modes.unwrap_or([Valid(WrappingMode::Repeat); 3]).map(|mode| match mode {
            Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
            Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        Ok(image.clone().map(|image| TextureMap { image, filter, wrap, set: CoordinateSet::Main }))
    }
}

/// A map has one filter, where a sampler has one for magnification and one for minification.
fn filter(sampler: &Sampler, builder: &mut MeshBuilder) -> Filter {
    let minifying = sampler.min_filter.map(|filter| match filter {
        Valid(MinFilter::Nearest) => Filter::Nearest,
        Valid(MinFilter::Linear) => Filter::Linear,
        _ => Filter::Mipmap,
    });
    let filter = match (sampler.mag_filter, minifying) {
        (Some(Valid(MagFilter::Nearest)), _) | (None, Some(Filter::Nearest)) => Filter::Nearest,
        (_, Some(Filter::Mipmap)) => Filter::Mipmap,
        _ => Filter::Linear,
    };
    if minifying.is_some_and(|minifying| minifying != filter) {
        builder.warn_unsupported(["minFilter".to_owned()]);
    }
    filter
}

/// Returns the factor of the base colour, with its alpha.
fn base_color(material: &Value, glossy: Option<&Value>) -> Vec4 {
    let factor = glossy.map_or(&material["pbrMetallicRoughness"]["baseColorFactor"], |it| &it["diffuseFactor"]);
    field(factor, Vec4::ONE).clamp(Vec4::ZERO, Vec4::ONE)
}

/// Returns a material's opacity, unless its mode is `OPAQUE`. The vertices' alpha is added as they are read.
fn opacity(material: &Value, factor: f32, texture: Option<&TextureMap>) -> Option<Opacity> {
    let mode = match material["alphaMode"].as_str()? {
        "MASK" => AlphaMode::Mask { cutoff: field(&material["alphaCutoff"], 0.5) },
        "BLEND" => AlphaMode::Blend,
        _ => return None,
    };
    let map = texture.filter(|map| !map.image.alpha.is_empty()).map(|map| AlphaMap::new(map.clone(), Channel::Alpha));
    Some(Opacity { mode, factor, map, vertex_alphas: None })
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
fn phong(given: &json::Material, color: Rgb, raw: &Value, glossy: Option<&Value>) -> Material {
    let pbr = &given.pbr_metallic_roughness;
    let roughness =
        glossy.map_or(pbr.roughness_factor.0, |it| 1.0 - field(&it["glossinessFactor"], 1.0)).clamp(0.0, 1.0);
    let tint = Rgb::splat(0.4).lerp(color, pbr.metallic_factor.0.clamp(0.0, 1.0));
    let tint = glossy.map_or(tint, |it| field(&it["specularFactor"], Rgb::ONE).clamp(Rgb::ZERO, Rgb::ONE));
    // With an emissive map, which is not read and is mostly black, the factor alone would light the whole surface.
    let emit = if given.emissive_texture.is_some() { Rgb::ZERO } else { given.emissive_factor.0.into() };
    let strength = field(&raw["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0_f32);
    Material {
        color,
        kd: Rgb::splat(0.9),
        ks: tint * (1.0 - roughness),
        n: (0.5 / roughness.powi(4)).clamp(1.0, 2000.0),
        ior: 1.0,
        emit: emit.clamp(Rgb::ZERO, Rgb::ONE) * strength.clamp(0.0, MAX_FACTOR),
        ..Material::default()
    }
}
