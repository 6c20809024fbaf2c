//! The scene that is rendered: its geometry, materials, lights and camera, and the options of the algorithm.

pub mod alpha_cutout;
pub mod bounding_box;
pub mod builtin_shapes;
pub mod builtin_textures;
pub mod camera;
pub mod coordinate_sets;
mod cut_out_faces;
pub mod drawing_2d;
pub mod formats;
pub mod geometry;
pub mod light;
pub mod material;
pub mod mesh;
pub mod opacity;
mod polygon_names;
pub mod render_options;
pub mod student_code;
mod technique;
pub mod texture;
mod triangulation;

pub use bounding_box::Bounds;
pub use camera::{Camera, Lens, Ray};
pub use geometry::{FaceId, Geometry, PolygonIx};
pub use light::Light;
pub use material::Material;
pub use render_options::Options;
pub use technique::{Control, Technique, Techniques};

use crate::base::{Conventions, MessageId, Mistake, Problem, Rgb, Size, Text};
use std::sync::Arc;

/// Everything that a picture depends on. Cloning is cheap: the large parts are shared.
#[derive(Clone, Debug)]
pub struct Scene {
    pub size: Size,
    pub conventions: Conventions,
    pub background: Rgb,
    pub camera: Camera,
    /// The options that the algorithm reads. The others have their defaults.
    pub options: Options,
    /// The techniques that the algorithm uses.
    pub techniques: Techniques,
    pub geometry: Arc<Geometry>,
    /// These are indexed by [`Geometry::material_index`].
    pub materials: Vec<Material>,
    /// The name that the setup gives each object, if any.
    pub object_names: Vec<Option<String>>,
    pub lights: Vec<Light>,
    pub environment: Option<Arc<texture::CubeMap>>,
    pub code: student_code::StudentCode,
    pub drawing: drawing_2d::Drawing,
    pub warnings: Vec<Problem>,
}

/// An object's name as it is shown. The usual names of a room's parts, such as "floor", are translated.
pub fn translated_name(name: &str) -> Text {
    MessageId::find(&["room-part.", &name.replace(' ', "-")]).map_or_else(|| name.to_owned().into(), Text::from)
}

impl Scene {
    #[inline]
    pub fn has_mistake(&self, mistake: Mistake) -> bool {
        self.options.mistakes.contains(mistake)
    }

    pub fn object_name(&self, object: usize) -> Option<Text> {
        self.object_names.get(object)?.as_deref().map(translated_name)
    }

    /// The name of a polygon's object, or else the polygon's own.
    pub fn surface_name(&self, polygon: PolygonIx) -> Text {
        let geometry = &self.geometry;
        self.object_name(geometry.object_of(polygon)).unwrap_or_else(|| geometry.name(geometry.id(polygon)).into())
    }

    pub fn uses(&self, technique: Technique) -> bool {
        self.techniques.contains(technique)
    }

    #[inline]
    pub fn material(&self, polygon: PolygonIx) -> &Material {
        &self.materials[self.geometry.material_index(polygon) as usize]
    }

    /// Lists the material files and textures that the scene's models name, but that were not found.
    pub fn missing_files(&self) -> impl Iterator<Item = &formats::MissingFile> {
        self.geometry.objects.iter().flat_map(|object| &object.placement.mesh.missing_files)
    }

    /// Returns the camera, fitted to this scene's picture.
    pub fn lens(&self) -> Lens {
        Lens::new(&self.camera, self.size, &self.geometry.bounds).with_conventions(self.conventions)
    }

    /// Whether every pixel of `other` sees the same polygon as here, however it is lit.
    pub fn same_view(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.geometry, &other.geometry)
            && (self.size, self.camera, self.conventions) == (other.size, other.camera, other.conventions)
            && (self.options.cull, self.options.mistakes) == (other.options.cull, other.options.mistakes)
    }
}
