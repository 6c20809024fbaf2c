//! A mesh while it is being read: what every format must check, in one place.

use super::{companions::Companions, read_image, reading::Share, statements::quoted};
use crate::{
    base::{MessageId, Problem, id, limits, number, slices, text},
    scene::{
        mesh::{Corner, Mesh},
        texture::Image,
    },
};
use glam::{DVec2, DVec3, Vec3, Vec4};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

/// More warnings than this would not be read.
const WARNINGS: usize = 20;
/// Items read between two pauses.
const BETWEEN_PAUSES: usize = 1 << 12;

pub struct MeshBuilder<'a> {
    pub path: &'a Path,
    pub mesh: Mesh,
    companions: Companions,
    images: HashMap<PathBuf, Option<Arc<Image>>>,
    share: &'a Share,
    items: usize,
}

/// Refuses a model of this size if it is beyond the limits. Formats that state their size ask before reading on.
pub fn admit(triangles: usize, vertices: usize) -> Result<(), Problem> {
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
    pub fn new(path: &'a Path, share: &'a Share) -> Self {
        let (mesh, companions, images) = Default::default();
        Self { path, mesh, companions, images, share, items: 0 }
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
        slices::pause().await;
    }

    /// Keeps a warning, unless an earlier line gave the same one.
    pub fn warn(&mut self, warning: Problem) {
        let warnings = &mut self.mesh.warnings;
        if warnings.len() < WARNINGS && warnings.iter().all(|earlier| earlier.cause != warning.cause) {
            warnings.push(warning.in_file(self.path));
        }
    }

    pub fn add_position(&mut self, position: DVec3) -> Result<(), Problem> {
        if !position.abs().cmple(DVec3::splat(limits::COORDINATE)).all() {
            return Err(Problem::new(text!("file-coordinate", limit = format!("{:e}", limits::COORDINATE))));
        }
        self.mesh.positions.push(position);
        admit(0, self.mesh.positions.len())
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
    pub fn add_face(&mut self, corners: &[Corner], material: u32) -> Result<(), Problem> {
        match corners.len() {
            0..3 => self.warn(Problem::new(text!("file-thin-face"))),
            3..=limits::FACE_CORNERS => self.mesh.add_face(corners.iter().copied(), material),
            _ => return Err(Problem::new(text!("problem-corners", limit = limits::FACE_CORNERS))),
        }
        admit(self.mesh.triangles(), 0)
    }

    /// Adds the triangles of a strip, all turning the same way.
    pub fn add_strip(&mut self, strip: &[Corner], material: u32) -> Result<(), Problem> {
        strip
            .windows(3)
            .enumerate()
            .try_for_each(|(i, three)| self.add_face(&[three[i % 2], three[1 - i % 2], three[2]], material))
    }

    /// The file that the file `from` means by `name`. It is watched for changes along with the model.
    pub fn companion(&mut self, from: &Path, name: &[u8]) -> Option<PathBuf> {
        let path = self.companions.find(from, name).or_else(|| self.companions.find(self.path, name))?;
        if !self.mesh.companions.contains(&path) {
            self.mesh.companions.push(path.clone());
        }
        Some(path)
    }

    /// The image that the file `from` names, or else a warning.
    pub fn image(&mut self, from: &Path, line: Option<usize>, name: &[u8]) -> Option<Arc<Image>> {
        let Some(path) = self.companion(from, name) else {
            let missing = text!("file-missing-texture", name = quoted(name));
            self.warn(Problem { line, ..Problem::new(missing).in_file(from) });
            return None;
        };
        if let Some(known) = self.images.get(&path) {
            return known.clone();
        }
        let image = self.keep_image(read_image(&path));
        self.images.insert(path, image.clone());
        image
    }

    /// A texture that cannot be read costs the model only a warning.
    pub fn keep_image(&mut self, image: Result<Image, Problem>) -> Option<Arc<Image>> {
        image.map(Arc::new).map_err(|problem| self.warn(problem)).ok()
    }

    pub fn finish(self) -> Result<Mesh, Problem> {
        match (self.mesh.faces.len(), self.mesh.positions.len()) {
            (0, 0) => Err(Problem::new(text!("file-no-model"))),
            (0, vertices) => Err(Problem::new(text!("file-no-faces", count = vertices))),
            _ => Ok(self.mesh),
        }
    }
}
