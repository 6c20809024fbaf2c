//! An object's materials: those of its model, changed by the object's keys, and one for each level of opacity.

use super::schema::ObjectSpec;
use crate::{
    base::{Problem, Rgb, Text, text},
    scene::{
        Material, Technique, Techniques,
        alpha_cutout::{AlphaMask, MaskLevel},
        opacity::{self, AlphaMap, Approximation, Opacity},
        render_options::{Channels, Coordinates, Shape},
        texture::TextureMap,
    },
};

/// The maps that an object gives in place of its model's.
pub struct ObjectMaps {
    pub texture: Option<TextureMap>,
    pub gloss: Option<TextureMap>,
    pub normal_map: Option<TextureMap>,
}

/// Returns `material` with the coefficients and maps that the object gives in place of its own.
pub fn override_material(material: &Material, object: &ObjectSpec, maps: &ObjectMaps) -> Material {
    let ObjectMaps { texture, gloss, normal_map } = maps;
    let pick = |given: Option<Channels>, own: Rgb| given.map_or(own, Channels::rgb);
    // The default colour would tint a texture that was meant to be seen as it is.
    let own_color = if texture.is_some() && object.model.is_none() { Rgb::ONE } else { material.color };
    let opacity = match (texture, material.opacity.clone()) {
        (None, own) => own,
        (Some(texture), Some(own)) => Some(Opacity { map: AlphaMap::transparency_of(texture), ..own }),
        (Some(texture), None) => AlphaMap::transparency_of(texture).map(Opacity::blended),
    };
    Material {
        color: pick(object.color, own_color),
        ka: pick(object.ka, material.ka),
        kd: pick(object.kd, material.kd),
        ks: pick(object.ks, material.ks),
        n: object.n.map_or(material.n, |n| n as f32),
        kr: pick(object.kr, material.kr),
        kt: pick(object.kt, material.kt),
        kdt: pick(object.kdt, material.kdt),
        ior: object.ior.unwrap_or(material.ior),
        emit: pick(object.emit, material.emit),
        texture: texture.clone().or_else(|| material.texture.clone()),
        gloss: gloss.clone().or_else(|| material.gloss.clone()),
        normal_map: normal_map.clone().or_else(|| material.normal_map.clone()),
        normal_scale: if normal_map.is_some() { 1.0 } else { material.normal_scale },
        opacity,
        uses_vertex_colors: material.uses_vertex_colors && object.color.is_none() && texture.is_none(),
    }
}

/// Returns a warning about the object with this index. It names the object's model, or else its key.
pub fn object_warning(object: &ObjectSpec, index: usize, cause: Text) -> Problem {
    match &object.model {
        Some(model) => Problem::new(cause).in_file(model),
        None => Problem::new(cause).at_key(format!("object.{index}")),
    }
}

/// The materials of one object, with the mask of each.
pub struct ObjectMaterials {
    /// The materials of the object's faces, followed by those of the pieces that are partly transparent.
    pub materials: Vec<Material>,
    pub masks: Vec<Option<AlphaMask>>,
    /// How the picture falls short of what the object's files ask for.
    pub warnings: Vec<Text>,
}

impl ObjectMaterials {
    pub fn new(materials: Vec<Material>, object: &ObjectSpec, techniques: Techniques) -> Self {
        let count = materials.len();
        let mut all = Self { materials, masks: Vec::new(), warnings: Vec::new() };
        for index in 0..count {
            let mask = all.make_mask(index, object);
            all.masks.push(mask);
        }
        all.masks.resize(all.materials.len(), None);
        // Whoever gives `kt` in a setup is trying out the algorithm. Transparency from a file is taken on trust.
        let is_transparent = object.kt.is_none() && all.materials.iter().any(|material| material.kt != Rgb::ZERO);
        if is_transparent && techniques.is_disjoint(Technique::RayTrees | Technique::Paths) {
            all.warn(text!("file-not-see-through"));
        }
        all
    }

    fn warn(&mut self, warning: Text) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Returns the mask of a material, unless it is solid, and adds the materials that its levels need.
    fn make_mask(&mut self, index: usize, object: &ObjectSpec) -> Option<AlphaMask> {
        let mut opacity = self.materials[index].opacity.clone()?;
        // Rays meet the exact sphere, and generated coordinates are not linear over a polygon.
        let can_be_cut =
            object.shape != Some(Shape::Sphere) && object.coordinates.unwrap_or_default() == Coordinates::Stored;
        if !can_be_cut && opacity.map.is_some() {
            opacity.map = None;
            self.warn(text!("file-cannot-cut-out"));
        }
        if opacity.is_solid() {
            return None;
        }
        let divided = opacity.levels();
        match divided.approximation {
            Some(Approximation::SharpEdges) => self.warn(text!("file-sharp-edges")),
            Some(Approximation::Steps) => self.warn(text!("file-opacity-steps", count = opacity::MAX_LEVELS)),
            None => {}
        }
        let mut levels = Vec::new();
        for level in divided.levels {
            let mut material = index;
            if level.opacity < 1.0 {
                material = self.materials.len();
                self.materials.push(self.materials[index].dissolved(level.opacity));
            }
            levels.push(MaskLevel { least: level.least, material: material as u32 });
        }
        Some(AlphaMask { opacity, levels })
    }
}
