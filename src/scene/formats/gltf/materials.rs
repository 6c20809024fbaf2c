//! The Phong material nearest to a metallic-roughness one.

use super::data::{Document, Source};
use crate::{
    base::{Problem, Rgb},
    scene::{
        Material,
        formats::{builder::MeshBuilder, pictures},
        options::{Filter, Wrap},
        texture::{Image, Map},
    },
};
use glam::Vec4;
use gltf::json::{
    self, Index,
    material::AlphaMode,
    texture::{MagFilter, WrappingMode},
    validation::Checked::Valid,
};
use std::{collections::HashMap, sync::Arc};

/// The materials and images read so far.
#[derive(Default)]
pub struct Materials {
    places: HashMap<Option<usize>, u32>,
    images: HashMap<usize, Option<Arc<Image>>>,
}

impl Materials {
    /// A material's place in the mesh, and the set of texture coordinates that it reads.
    pub fn place(
        &mut self,
        index: Option<Index<json::Material>>,
        document: &Document,
        builder: &mut MeshBuilder,
    ) -> Result<(u32, u32), Problem> {
        let given = index.map(|index| document.get(index)).transpose()?;
        let info = given.and_then(|material| material.pbr_metallic_roughness.base_color_texture.as_ref());
        let next = builder.mesh.materials.len() as u32;
        let place = *self.places.entry(index.map(|index| index.value())).or_insert(next);
        if place == next {
            let texture =
                info.and_then(|info| self.map(info.index, document, builder).map_err(|it| builder.warn(it)).ok()?);
            builder.mesh.materials.push(Material { texture, ..given.map(phong).unwrap_or_default() });
        }
        Ok((place, info.map_or(0, |info| info.tex_coord)))
    }

    fn map(
        &mut self,
        index: Index<json::Texture>,
        document: &Document,
        builder: &mut MeshBuilder,
    ) -> Result<Option<Map>, Problem> {
        let texture = document.get(index)?;
        let source = document.get(texture.source)?;
        let image = self.images.entry(texture.source.value()).or_insert_with(|| {
            let image = match (source.buffer_view, Source::of(source.uri.as_deref().unwrap_or_default())) {
                (Some(view), _) => document.view(view).and_then(pictures::texture),
                (None, Ok(Source::Beside(name))) => return builder.image(builder.path, None, &name),
                (None, Ok(Source::Embedded(bytes))) => pictures::texture(&bytes),
                (None, Err(problem)) => Err(problem),
            };
            builder.keep_image(image)
        });
        let sampler = texture.sampler.map(|sampler| document.get(sampler)).transpose()?;
        let filter = match sampler.and_then(|sampler| sampler.mag_filter) {
            Some(Valid(MagFilter::Nearest)) => Filter::Nearest,
            _ => Filter::Linear,
        };
        let wrap = match sampler.map(|sampler| (sampler.wrap_s, sampler.wrap_t)) {
            Some((Valid(WrappingMode::ClampToEdge), Valid(WrappingMode::ClampToEdge))) => Wrap::Clamp,
            Some((Valid(WrappingMode::MirroredRepeat), _) | (_, Valid(WrappingMode::MirroredRepeat))) => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        Ok(image.clone().map(|image| Map { image, filter, wrap }))
    }
}

/// Metals keep their diffuse colour: with nothing around them to mirror they would be black.
fn phong(given: &json::Material) -> Material {
    let (pbr, plain) = (&given.pbr_metallic_roughness, Material::default());
    let base = Vec4::from(pbr.base_color_factor.0).clamp(Vec4::ZERO, Vec4::ONE);
    let opacity = if given.alpha_mode == Valid(AlphaMode::Blend) { base.w } else { 1.0 };
    let roughness = pbr.roughness_factor.0.clamp(0.0, 1.0);
    let tint = Rgb::splat(0.4).lerp(base.truncate(), pbr.metallic_factor.0.clamp(0.0, 1.0));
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
