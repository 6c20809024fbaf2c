//! The scene loader's caches. Each model, image and geometry is built once, and shared while any scene uses it.

use super::dotted_keys::BUILTIN;
use crate::{
    base::{
        Problem, Size, TaskCache,
        files::{self, FileVersion},
        sliced_task::block_on,
        text,
    },
    glsl::Program,
    scene::{
        Geometry, builtin_textures,
        formats::{self, ReadProgress},
        geometry::Placement,
        mesh::Mesh,
        student_code::WriteLog,
        texture::Image,
    },
};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Weak},
};

/// Builds scenes from setups, either at once with [`Self::build`] or a slice at a time with [`Self::advance`].
#[derive(Default)]
pub struct SceneLoader {
    meshes: HashMap<String, Weak<Mesh>>,
    images: HashMap<String, Weak<Image>>,
    geometries: Vec<Weak<Geometry>>,
    pub(super) logs: HashMap<String, Weak<WriteLog>>,
    /// For each shader's key, the last program that compiled, and the size of picture that it was compiled for.
    pub(super) programs: HashMap<&'static str, (Size, Arc<Program>)>,
    /// The version that each file had when it was read.
    file_versions: HashMap<PathBuf, Option<FileVersion>>,
    /// The unfinished work: at most one model, one image, one geometry and one scene.
    pub(super) tasks: TaskCache,
    /// How much has been read of the model that is unfinished.
    model_progress: Arc<ReadProgress>,
    /// Models that have been read, kept until a scene holds them.
    pub(super) loaded_models: HashMap<PathBuf, Arc<Mesh>>,
    /// Images that have been read, kept likewise. One that failed is `None`, and is read again later to get the error.
    pub(super) loaded_images: HashMap<PathBuf, Option<Arc<Image>>>,
}

async fn make_image(path: PathBuf) -> Result<Image, Problem> {
    let key = path.display().to_string();
    let Some(name) = key.strip_prefix(BUILTIN) else { return formats::read_image(&path).await };
    let unknown =
        || Problem::new(text!("problem-unknown-name", found = name, known = builtin_textures::NAMES.join(", ")));
    builtin_textures::generate(name).await.ok_or_else(unknown)
}

/// Returns the cached value for `key` if a scene still holds it, and otherwise makes and caches a new one.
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
    /// Returns the mesh that `key` describes, calling `make` unless it is cached.
    pub(super) fn mesh(&mut self, key: String, make: impl FnOnce() -> Mesh) -> Result<Arc<Mesh>, Problem> {
        cached(&mut self.meshes, key, || Ok(make()))
    }

    /// Reads one slice of a model, unless it is cached. Returns the fraction read, or `None` once it is loaded.
    pub(super) fn load_model(&mut self, path: &Path) -> Result<Option<f32>, Problem> {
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
        for file in &mesh.referenced_files {
            self.watch(file);
        }
        self.loaded_models.insert(path.to_owned(), mesh);
        Ok(None)
    }

    /// Does one slice of the work of loading an image, and returns whether it has finished.
    pub(super) fn load_image(&mut self, path: &Path) -> bool {
        let key = path.display().to_string();
        if !key.starts_with(BUILTIN) {
            self.watch(path);
        }
        if self.loaded_images.contains_key(path) {
            return true;
        }
        let mut image = self.images.get(&key).and_then(Weak::upgrade);
        if image.is_none() {
            let Some(outcome) = self.tasks.advance(path.to_owned(), || make_image(path.to_owned())) else {
                return false;
            };
            image = cached(&mut self.images, key, || outcome).ok();
        }
        self.loaded_images.insert(path.to_owned(), image);
        true
    }

    pub(super) fn image(&mut self, path: &Path) -> Result<Arc<Image>, Problem> {
        cached(&mut self.images, path.display().to_string(), || block_on(make_image(path.to_owned())))
    }

    /// Does one slice of the work of building a geometry, and returns the geometry once it is built.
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

    /// Records a file's version, for [`Self::is_stale`].
    pub(super) fn watch(&mut self, path: &Path) {
        self.file_versions.entry(path.to_owned()).or_insert_with(|| files::version(path));
    }

    /// Whether any file has changed since it was read.
    pub fn is_stale(&self) -> bool {
        self.file_versions.iter().any(|(path, version)| files::version(path) != *version)
    }
}
