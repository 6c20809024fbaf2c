//! A mesh while it is being read: what every format must check, in one place.

use super::{
    IMAGE_EXTENSIONS, line_parser::quoted, read_image, read_model::ReadProgress, referenced_files::FileFinder,
};
use crate::{
    base::{MessageId, Problem, Rgb, color, id, limits, number, sliced_task, text},
    scene::{
        Material,
        mesh::{ABSENT, FaceVertex, Mesh, MeshFace, area_vector},
        texture::Image,
    },
};
use glam::{DVec2, DVec3, Vec3, Vec4};
use std::{
    collections::{BTreeSet, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
};

/// More warnings than this would not be read.
const MAX_WARNINGS: usize = 20;
/// Items read between two pauses.
const BETWEEN_PAUSES: usize = 1 << 12;

pub struct MeshBuilder<'a> {
    pub path: &'a Path,
    pub mesh: Mesh,
    file_finder: FileFinder,
    images: HashMap<PathBuf, Option<Arc<Image>>>,
    share: &'a ReadProgress,
    items: usize,
}

/// Refuses a model of this size if it is beyond the limits. Formats that state their size ask before reading on.
pub fn check_limits(triangles: usize, vertices: usize) -> Result<(), Problem> {
    let beyond = |key: MessageId, limit| Err(Problem::new(text!(key, limit = number::count(limit as u64))));
    match (triangles > limits::TRIANGLES, vertices > limits::VERTICES) {
        (true, _) => beyond(id!("problem-too-many-triangles"), limits::TRIANGLES),
        (_, true) => beyond(id!("file-too-many-vertices"), limits::VERTICES),
        _ => Ok(()),
    }
}

/// The problem of a face that names a vertex which is not there.
pub fn no_such_vertex(index: impl ToString, count: usize) -> Problem {
    Problem::new(text!("file-no-such-vertex", index = index.to_string(), count = count))
}

impl<'a> MeshBuilder<'a> {
    pub fn new(path: &'a Path, share: &'a ReadProgress) -> Self {
        let (mesh, file_finder, images) = Default::default();
        Self { path, mesh, file_finder, images, share, items: 0 }
    }

    /// Counts an item, after which `share` of the file is read.
    pub async fn advance(&mut self, share: f32) {
        self.items += 1;
        if self.items.is_multiple_of(BETWEEN_PAUSES) {
            self.pause(share).await;
        }
    }

    /// A place where reading may be put down, with `share` of the file read.
    pub async fn pause(&self, share: f32) {
        self.share.set(share);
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

    /// The same for one that is sRGB-encoded, in 0..=1, as scanners write it.
    pub fn add_srgb_color(&mut self, color: DVec3) {
        self.add_color(color.map(color::linear_from_srgb).as_vec3());
    }

    /// Lets the vertices' colours show on the materials that have no colour of their own, unless all are black.
    pub fn use_vertex_colors(&mut self) {
        let Mesh { colors, materials, .. } = &mut self.mesh;
        if colors.iter().any(|&color| color != Rgb::ZERO) {
            materials.resize(materials.len().max(1), Material::default());
            let is_plain = |it: &&mut Material| {
                it.texture.is_none()
                    && (**it == Material::default() || it.color.min_element() == it.color.max_element())
            };
            materials
                .iter_mut()
                .filter(is_plain)
                .for_each(|material| (material.color, material.uses_vertex_colors) = (Rgb::ONE, true));
        }
    }

    /// Warns of things in a file that have no part in the picture.
    pub fn warn_unsupported(&mut self, names: impl IntoIterator<Item = String>) {
        let names = Vec::from_iter(BTreeSet::from_iter(names.into_iter().map(|name| quoted(name.as_bytes()))));
        if !names.is_empty() {
            self.warn(Problem::new(text!("file-unread", names = names[..names.len().min(MAX_WARNINGS)].join(", "))));
        }
    }

    /// Adds a normal. One with no direction is zero, which leaves its faces flat.
    pub fn add_normal(&mut self, normal: DVec3) {
        self.mesh.normals.push(normal.try_normalize().map_or(Vec3::ZERO, DVec3::as_vec3));
    }

    /// Adds texture coordinates, and gives their index.
    pub fn add_coords(&mut self, st: DVec2) -> u32 {
        let st = if st.abs().cmple(DVec2::splat(limits::COORDINATE)).all() { st } else { DVec2::ZERO };
        self.mesh.coords.push(Vec4::new(st.x as f32, st.y as f32, 0.0, 1.0));
        self.mesh.coords.len() as u32 - 1
    }

    /// Adds a face. A point or a line has nothing to draw, and is left out.
    pub fn add_face(&mut self, corners: &[FaceVertex], material: u32) -> Result<(), Problem> {
        match corners.len() {
            0..3 => self.warn(Problem::new(text!("file-thin-face"))),
            3..=limits::FACE_VERTICES => self.mesh.add_face(corners.iter().copied(), material),
            _ => return Err(Problem::new(text!("problem-corners", limit = limits::FACE_VERTICES))),
        }
        check_limits(self.mesh.triangle_count(), 0)
    }

    /// Adds the triangles of a strip, all turning the same way.
    pub fn add_strip(&mut self, strip: &[FaceVertex], material: u32) -> Result<(), Problem> {
        strip
            .windows(3)
            .enumerate()
            .try_for_each(|(i, three)| self.add_face(&[three[i % 2], three[1 - i % 2], three[2]], material))
    }

    /// The file that the file `from` means by `name`. It is watched for changes along with the model.
    pub fn find_referenced_file(&mut self, from: &Path, name: &[u8]) -> Option<PathBuf> {
        let path = self.file_finder.find(from, name).or_else(|| self.file_finder.find(self.path, name))?;
        if !self.mesh.referenced_files.contains(&path) {
            self.mesh.referenced_files.push(path.clone());
        }
        Some(path)
    }

    /// The image that the file `from` names, or else a warning.
    pub async fn image(&mut self, from: &Path, line: Option<usize>, name: &[u8]) -> Option<Arc<Image>> {
        let Some(path) = self.find_referenced_file(from, name) else {
            let missing = text!("file-missing-texture", name = quoted(name));
            self.warn(Problem { line, ..Problem::new(missing).in_file(from) });
            return None;
        };
        if let Some(known) = self.images.get(&path) {
            return known.clone();
        }
        let image = self.image_or_warning(read_image(&path).await);
        self.images.insert(path, image.clone());
        image
    }

    /// A texture that cannot be read costs the model only a warning.
    pub fn image_or_warning(&mut self, image: Result<Image, Problem>) -> Option<Arc<Image>> {
        image.map(Arc::new).map_err(|problem| self.warn(problem)).ok()
    }

    /// Makes faces flat whose normals all lie in their own plane, if they are more than a few slivers.
    fn drop_sideways_normals(&mut self) {
        let Mesh { positions, normals, vertices, faces, .. } = &mut self.mesh;
        let is_sideways = |face: &&MeshFace| {
            let own = &vertices[face.vertices.range()];
            let flat = area_vector(positions, own).normalize_or(DVec3::NAN).as_vec3();
            let given = |corner: &FaceVertex| normals.get(corner.normal as usize)?.try_normalize();
            own.iter().all(|corner| given(corner).is_some_and(|normal| normal.dot(flat).abs() < 0.05))
        };
        let sideways: Vec<&MeshFace> =
            if normals.is_empty() { Vec::new() } else { faces.iter().filter(is_sideways).collect() };
        if sideways.len() * 50 > faces.len() {
            sideways
                .iter()
                .for_each(|face| vertices[face.vertices.range()].iter_mut().for_each(|corner| corner.normal = ABSENT));
            self.warn(Problem::new(text!("file-sideways-normals")));
        }
    }

    fn find_matching_texture(&mut self) -> Option<PathBuf> {
        let (path, stem) = (self.path, self.path.file_stem()?.to_string_lossy());
        let endings = ["_diffuse", "_albedo", "_basecolor", "_color", "_texture", "_tex", "_d", ""];
        let mut names =
            endings.iter().flat_map(|ending| IMAGE_EXTENSIONS.iter().map(move |extension| (ending, extension)));
        names.find_map(|(ending, extension)| {
            self.find_referenced_file(path, format!("{stem}{ending}.{extension}").as_bytes())
        })
    }

    pub fn finish(mut self) -> Result<Mesh, Problem> {
        self.drop_sideways_normals();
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
