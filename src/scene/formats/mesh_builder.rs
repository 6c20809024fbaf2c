//! The builder that every model format fills, so that limits, warnings and referenced files are handled in one place.

use super::{
    IMAGE_EXTENSIONS,
    line_parser::quoted,
    read_image,
    read_model::ReadProgress,
    referenced_files::{FileFinder, MissingFile},
};
use crate::{
    base::{MessageId, Problem, Rgb, color, id, limits, number, sliced_task, text},
    scene::{
        Material,
        coordinate_sets::CoordinateSet,
        mesh::{ABSENT, FaceVertex, Mesh, MeshFace, area_vector},
        texture::Image,
    },
};
use glam::{DVec2, DVec3, Vec2, Vec3, Vec4};
use std::{
    collections::{BTreeSet, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
};

/// Further warnings are dropped, because nobody would read them.
const MAX_WARNINGS: usize = 20;
/// The number of items that are read between two pauses.
const BETWEEN_PAUSES: usize = 1 << 12;

pub struct MeshBuilder<'a> {
    pub path: &'a Path,
    pub mesh: Mesh,
    file_finder: FileFinder,
    images: HashMap<PathBuf, Option<Arc<Image>>>,
    progress: &'a ReadProgress,
    items: usize,
}

/// Refuses a model of this size if it is beyond the limits. A format that states its size calls this before it reads
/// the data.
pub fn check_limits(triangles: usize, vertices: usize) -> Result<(), Problem> {
    let beyond = |key: MessageId, limit| Err(Problem::new(text!(key, limit = number::count(limit as u64))));
    if triangles > limits::TRIANGLES {
        beyond(id!("problem-too-many-triangles"), limits::TRIANGLES)
    } else if vertices > limits::VERTICES {
        beyond(id!("file-too-many-vertices"), limits::VERTICES)
    } else {
        Ok(())
    }
}

/// Returns the error for a face that refers to a vertex which does not exist.
pub fn no_such_vertex(index: impl ToString, count: usize) -> Problem {
    Problem::new(text!("file-no-such-vertex", index = index.to_string(), count = count))
}

/// Replaces texture coordinates that are not finite, or are beyond the limit, with (0, 0).
fn checked_coords(st: DVec2) -> Vec2 {
    if st.abs().cmple(DVec2::splat(limits::COORDINATE)).all() { st.as_vec2() } else { Vec2::ZERO }
}

impl<'a> MeshBuilder<'a> {
    pub fn new(path: &'a Path, progress: &'a ReadProgress) -> Self {
        Self {
            path,
            mesh: Mesh::default(),
            file_finder: FileFinder::default(),
            images: HashMap::new(),
            progress,
            items: 0,
        }
    }

    /// Counts one item, and pauses now and then. `progress` is the fraction of the file that has been read.
    pub async fn advance(&mut self, progress: f32) {
        self.items += 1;
        if self.items.is_multiple_of(BETWEEN_PAUSES) {
            self.pause(progress).await;
        }
    }

    /// Reports the fraction of the file that has been read, and lets other work run.
    pub async fn pause(&self, progress: f32) {
        self.progress.set(progress);
        sliced_task::pause().await;
    }

    /// Keeps a warning, unless an earlier line gave the same one.
    pub fn warn(&mut self, warning: Problem) {
        let warnings = &mut self.mesh.warnings;
        if warnings.len() < MAX_WARNINGS && warnings.iter().all(|earlier| earlier.cause != warning.cause) {
            warnings.push(warning.in_file(self.path));
        }
    }

    pub fn add_position(&mut self, position: DVec3) -> Result<(), Problem> {
        if !position.abs().cmple(DVec3::splat(limits::COORDINATE)).all() {
            return Err(Problem::new(text!("file-coordinate", limit = format!("{:e}", limits::COORDINATE))));
        }
        self.mesh.positions.push(position);
        check_limits(0, self.mesh.positions.len())
    }

    /// Gives the latest position a linear colour.
    pub fn add_color(&mut self, color: Rgb) {
        self.mesh.colors.resize(self.mesh.positions.len().saturating_sub(1), Rgb::ONE);
        self.mesh.colors.push(if color.is_finite() { color.clamp(Rgb::ZERO, Rgb::ONE) } else { Rgb::ONE });
    }

    /// Gives the latest position an alpha.
    pub fn add_alpha(&mut self, alpha: f32) {
        self.mesh.alphas.resize(self.mesh.positions.len().saturating_sub(1), 1.0);
        self.mesh.alphas.push(alpha);
    }

    /// Gives the latest position an sRGB-encoded colour in 0..=1, as scanners write it.
    pub fn add_srgb_color(&mut self, color: DVec3) {
        self.add_color(color.map(color::linear_from_srgb).as_vec3());
    }

    /// Makes the materials that have no colour of their own use the vertex colours, unless those are all black.
    pub fn use_vertex_colors(&mut self) {
        let Mesh { colors, materials, .. } = &mut self.mesh;
        if colors.iter().any(|&color| color != Rgb::ZERO) {
            materials.resize(materials.len().max(1), Material::default());
            let is_plain = |it: &&mut Material| {
                it.texture.is_none()
                    && (**it == Material::default() || it.color.min_element() == it.color.max_element())
            };
            for material in materials.iter_mut().filter(is_plain) {
                material.color = Rgb::ONE;
                material.uses_vertex_colors = true;
            }
            let has_tints = colors.iter().any(|&color| color != Rgb::ONE);
            if has_tints && materials.iter().any(|material| !material.uses_vertex_colors) {
                self.warn(Problem::new(text!("file-unused-colors")));
            }
        }
    }

    /// Warns of features of the file that are not read.
    pub fn warn_unsupported(&mut self, names: impl IntoIterator<Item = String>) {
        let names = Vec::from_iter(BTreeSet::from_iter(names.into_iter().map(|name| quoted(name.as_bytes()))));
        if !names.is_empty() {
            self.warn(Problem::new(text!("file-unread", names = names[..names.len().min(MAX_WARNINGS)].join(", "))));
        }
    }

    /// Adds a normal. One that cannot be normalised becomes zero, so its faces are shaded flat.
    pub fn add_normal(&mut self, normal: DVec3) {
        self.mesh.normals.push(normal.try_normalize().map_or(Vec3::ZERO, DVec3::as_vec3));
    }

    /// Adds texture coordinates, and returns their index.
    pub fn add_coords(&mut self, st: DVec2) -> u32 {
        let st = checked_coords(st);
        self.mesh.coords.push(Vec4::new(st.x, st.y, 0.0, 1.0));
        self.mesh.coords.len() as u32 - 1
    }

    /// Gives the latest texture coordinates their value in another set.
    pub fn add_extra_coords(&mut self, set: CoordinateSet, st: DVec2) {
        self.mesh.extra_coords.push(set, self.mesh.coords.len() as u32 - 1, checked_coords(st));
    }

    /// Adds a face. A point or a line has nothing to draw, and is left out.
    pub fn add_face(&mut self, vertices: &[FaceVertex], material: u32) -> Result<(), Problem> {
        match vertices.len() {
            0..3 => self.warn(Problem::new(text!("file-thin-face"))),
            3..=limits::FACE_VERTICES => self.mesh.add_face(vertices.iter().copied(), material),
            _ => return Err(Problem::new(text!("problem-corners", limit = limits::FACE_VERTICES))),
        }
        check_limits(self.mesh.triangle_count(), 0)
    }

    /// Adds the triangles of a strip, all with the same winding.
    pub fn add_strip(&mut self, strip: &[FaceVertex], material: u32) -> Result<(), Problem> {
        for (i, three) in strip.windows(3).enumerate() {
            self.add_face(&[three[i % 2], three[1 - i % 2], three[2]], material)?;
        }
        Ok(())
    }

    /// Finds the file that the file `from` refers to as `name`, and records it so that it is watched for changes with
    /// the model.
    pub fn find_referenced_file(&mut self, from: &Path, name: &[u8]) -> Option<PathBuf> {
        let path = self.file_finder.find(from, name).or_else(|| self.file_finder.find(self.path, name))?;
        if !self.mesh.referenced_files.contains(&path) {
            self.mesh.referenced_files.push(path.clone());
        }
        Some(path)
    }

    /// Records that no file was found for `name`, and warns of it.
    pub fn report_missing(&mut self, name: &[u8], warning: Problem) {
        self.mesh.missing_files.push(MissingFile::new(name));
        self.warn(warning);
    }

    /// Reads the image that the file `from` refers to, or warns and returns `None`.
    pub async fn image(&mut self, from: &Path, line: Option<usize>, name: &[u8]) -> Option<Arc<Image>> {
        let Some(path) = self.find_referenced_file(from, name) else {
            let missing = text!("file-missing-texture", name = quoted(name));
            self.report_missing(name, Problem { line, ..Problem::new(missing).in_file(from) });
            return None;
        };
        if let Some(known) = self.images.get(&path) {
            return known.clone();
        }
        let image = self.image_or_warning(read_image(&path).await);
        self.images.insert(path, image.clone());
        image
    }

    /// Turns a failure to read a texture into a warning, since the model can be shown without it.
    pub fn image_or_warning(&mut self, image: Result<Image, Problem>) -> Option<Arc<Image>> {
        match image {
            Ok(image) => Some(Arc::new(image)),
            Err(problem) => {
                self.warn(problem);
                None
            }
        }
    }

    /// Removes the normals of faces whose normals all lie in the face's own plane, unless only a few slivers are like
    /// that.
    fn drop_sideways_normals(&mut self) {
        let Mesh { positions, normals, vertices, faces, .. } = &mut self.mesh;
        let is_sideways = |face: &&MeshFace| {
            let face_vertices = &vertices[face.vertices.range()];
            let flat = area_vector(positions, face_vertices).normalize_or(DVec3::NAN).as_vec3();
            let given = |vertex: &FaceVertex| normals.get(vertex.normal as usize)?.try_normalize();
            face_vertices.iter().all(|vertex| given(vertex).is_some_and(|normal| normal.dot(flat).abs() < 0.05))
        };
        let sideways: Vec<&MeshFace> =
            if normals.is_empty() { Vec::new() } else { faces.iter().filter(is_sideways).collect() };
        if sideways.len() * 50 > faces.len() {
            for face in sideways {
                for vertex in &mut vertices[face.vertices.range()] {
                    vertex.normal = ABSENT;
                }
            }
            self.warn(Problem::new(text!("file-sideways-normals")));
        }
    }

    /// Warns if a face has a map, but no texture coordinates at which to read it.
    fn check_mapped_faces(&mut self) {
        let Mesh { vertices, faces, materials, .. } = &self.mesh;
        let has_map = |material: &Material| material.has_maps() || material.opacity.iter().any(|it| it.map.is_some());
        let lacks_coords = |face: &MeshFace| {
            materials.get(face.material as usize).is_some_and(has_map)
                && vertices[face.vertices.range()].iter().any(|vertex| vertex.coords == ABSENT)
        };
        if materials.iter().any(has_map) && faces.iter().any(lacks_coords) {
            self.warn(Problem::new(text!("file-bad-coords")));
        }
    }

    /// Looks for an image that is named after the model, such as `teapot_diffuse.png`.
    fn find_matching_texture(&mut self) -> Option<PathBuf> {
        let path = self.path;
        let stem = self.path.file_stem()?.to_string_lossy();
        let endings = ["_diffuse", "_albedo", "_basecolor", "_color", "_texture", "_tex", "_d", ""];
        let mut names =
            endings.iter().flat_map(|ending| IMAGE_EXTENSIONS.iter().map(move |extension| (ending, extension)));
        names.find_map(|(ending, extension)| {
            self.find_referenced_file(path, format!("{stem}{ending}.{extension}").as_bytes())
        })
    }

    pub fn finish(mut self) -> Result<Mesh, Problem> {
        self.drop_sideways_normals();
        self.check_mapped_faces();
        self.mesh.missing_files.sort();
        self.mesh.missing_files.dedup();
        if !self.mesh.coords.is_empty() && self.mesh.materials.iter().all(|material| *material == Material::default()) {
            self.mesh.matching_texture = self.find_matching_texture();
        }
        match (self.mesh.faces.len(), self.mesh.positions.len()) {
            (0, 0) => Err(Problem::new(text!("file-no-model"))),
            (0, vertices) => Err(Problem::new(text!("file-no-faces", count = vertices))),
            _ => Ok(self.mesh),
        }
    }
}
