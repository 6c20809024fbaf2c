//! Models, images and geometry, each made once and shared for as long as any scene uses it.

use super::dotted_keys::BUILTIN;
use crate::{
    base::{Problem, Size, TaskCache, files, files::FileVersion, sliced_task::block_on, text},
    glsl::Program,
    scene::{
        Geometry, builtin_textures, formats, formats::ReadProgress, geometry::Placement, mesh::Mesh,
        student_code::WriteLog, texture::Image,
    },
};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Weak},
};

/// Builds scenes from setups; see [`Library::advance`].
#[derive(Default)]
pub struct SceneLoader {
    meshes: HashMap<String, Weak<Mesh>>,
    images: HashMap<String, Weak<Image>>,
    geometries: Vec<Weak<Geometry>>,
    pub(super) logs: HashMap<String, Weak<WriteLog>>,
    /// For each key of GLSL, the last that compiled, and the size of picture that it was compiled for.
    pub(super) programs: HashMap<&'static str, (Size, Arc<Program>)>,
    /// The files that have been read, as they were then.
    file_versions: HashMap<PathBuf, Option<FileVersion>>,
    /// The unfinished work: at most one model, one image, one geometry and one scene.
    pub(super) tasks: TaskCache,
    /// How much has been read of the model that is unfinished.
    model_progress: Arc<ReadProgress>,
    /// Models that have been read, kept until a scene holds them.
    pub(super) fetched: HashMap<PathBuf, Arc<Mesh>>,
    /// The same for images. One that could not be read is tried again when it is needed, to tell why.
    pub(super) decoded: HashMap<PathBuf, Option<Arc<Image>>>,
}

async fn make_image(path: PathBuf) -> Result<Image, Problem> {
    let key = path.display().to_string();
    let Some(name) = key.strip_prefix(BUILTIN) else { return formats::read_image(&path).await };
    let unknown =
        || Problem::new(text!("problem-unknown-name", found = name, known = builtin_textures::NAMES.join(", ")));
    builtin_textures::generate(name).await.ok_or_else(unknown)
}

pub(super) fn cached<T>(
    cache: &mut HashMap<String, Weak<T>>,
    key: String,
    make: impl FnOnce() -> Result<T, Problem>,
) -> Result<Arc<T>, Problem> {
    if let Some(alive) = cache.get(&key).and_then(Weak::upgrade) {
        return Ok(alive);
    }
    cache.retain(|_, entry| entry.strong_count() > 0);
    let made = Arc::new(make()?);
    cache.insert(key, Arc::downgrade(&made));
    Ok(made)
}

impl SceneLoader {
    /// The mesh that `key` describes, made by `make` unless it is at hand.
    pub(super) fn mesh(&mut self, key: String, make: impl FnOnce() -> Mesh) -> Result<Arc<Mesh>, Problem> {
        cached(&mut self.meshes, key, || Ok(make()))
    }

    /// Reads a slice of a model, unless it is at hand. Gives the share done, or `None` once it is among the `fetched`.
    pub(super) fn fetch(&mut self, path: &Path) -> Result<Option<f32>, Problem> {
        let key = path.display().to_string();
        self.watch(path);
        let mesh = match self.meshes.get(&key).and_then(Weak::upgrade) {
            Some(mesh) => mesh,
            None => {
                let read = || {
                    let path = path.to_owned();
                    let progress = Arc::clone(&self.model_progress);
                    async move { formats::read_model(&path, &progress).await }
                };
                let Some(outcome) = self.tasks.advance(path.to_owned(), read) else {
                    return Ok(Some(self.model_progress.get()));
                };
                cached(&mut self.meshes, key, || outcome)?
            }
        };
        mesh.referenced_files.iter().for_each(|companion| self.watch(companion));
        self.fetched.insert(path.to_owned(), mesh);
        Ok(None)
    }

    /// Takes a slice of the work of an image, and says whether it is now among the `decoded`.
    pub(super) fn fetch_image(&mut self, path: &Path) -> bool {
        let key = path.display().to_string();
        if !key.starts_with(BUILTIN) {
            self.watch(path);
        }
        if self.decoded.contains_key(path) {
            return true;
        }
        let mut image = self.images.get(&key).and_then(Weak::upgrade);
        if image.is_none() {
            let Some(outcome) = self.tasks.advance(path.to_owned(), || make_image(path.to_owned())) else {
                return false;
            };
            image = cached(&mut self.images, key, || outcome).ok();
        }
        self.decoded.insert(path.to_owned(), image);
        true
    }

    pub(super) fn image(&mut self, path: &Path) -> Result<Arc<Image>, Problem> {
        cached(&mut self.images, path.display().to_string(), || block_on(make_image(path.to_owned())))
    }

    /// Takes a slice of the work of a geometry, and gives it once it is built.
    pub(super) fn geometry(&mut self, placements: Vec<Placement>, triangulated: bool) -> Option<Arc<Geometry>> {
        self.geometries.retain(|entry| entry.strong_count() > 0);
        let fits = |geometry: &Arc<Geometry>| {
            geometry.triangulated == triangulated
                && geometry.objects.iter().map(|object| &object.placement).eq(&placements)
        };
        if let Some(geometry) = self.geometries.iter().filter_map(Weak::upgrade).find(fits) {
            return Some(geometry);
        }
        let geometry_key = (placements.clone(), triangulated);
        let build = || async move { Geometry::build(&placements, triangulated).await };
        let geometry = Arc::new(self.tasks.advance(geometry_key, build)?);
        self.geometries.push(Arc::downgrade(&geometry));
        Some(geometry)
    }

    pub(super) fn watch(&mut self, path: &Path) {
        self.file_versions.entry(path.to_owned()).or_insert_with(|| files::version(path));
    }

    /// Whether any file has changed since it was read.
    pub fn is_stale(&self) -> bool {
        self.file_versions.iter().any(|(path, stamp)| files::version(path) != *stamp)
    }
}
