//! Models, images and geometry, each made once and shared for as long as any scene uses it.

use super::{Setup, build::shapes_within_limit, document::BUILTIN};
use crate::{
    base::{
        Problem,
        files::{self, Stamp},
        limits, text,
    },
    scene::{
        Geometry,
        formats::{self, Reading},
        geometry::Placement,
        mesh::Mesh,
        patterns,
        texture::Image,
    },
};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Weak},
};

/// Builds scenes from setups; see [`Library::build`].
#[derive(Default)]
pub struct Library {
    meshes: HashMap<String, Weak<Mesh>>,
    images: HashMap<String, Weak<Image>>,
    geometries: Vec<Weak<Geometry>>,
    /// The files that have been read, as they were then.
    stamps: HashMap<PathBuf, Option<Stamp>>,
    /// The model that is partly read.
    reading: Option<Reading>,
    /// Models that have been fetched, kept until a scene holds them.
    pub(super) fetched: Vec<Arc<Mesh>>,
}

fn cached<T>(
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

impl Library {
    /// The mesh that `key` describes, made by `make` unless it is at hand.
    pub(super) fn mesh(&mut self, key: String, make: impl FnOnce() -> Mesh) -> Result<Arc<Mesh>, Problem> {
        cached(&mut self.meshes, key, || Ok(make()))
    }

    /// Reads a slice of a model that `setup` needs and gives the share of it done, or `None` once all are at hand.
    ///
    /// This only spreads the work out: [`Library::build`] reads whatever is still missing.
    pub fn fetch(&mut self, setup: &Setup) -> Result<Option<f32>, Problem> {
        let (mut reading, mut triangles) = (self.reading.take(), 0);
        shapes_within_limit(setup)?;
        for path in setup.object.iter().filter_map(|object| object.model.as_deref()) {
            let key = path.display().to_string();
            let mesh = match self.meshes.get(&key).and_then(Weak::upgrade) {
                Some(mesh) => mesh,
                None => {
                    self.watch(path);
                    let mut reading = reading.take().filter(|it| it.path == path).unwrap_or_else(|| Reading::new(path));
                    let Some(outcome) = reading.advance() else {
                        return Ok(Some(self.reading.insert(reading).share()));
                    };
                    let mesh = cached(&mut self.meshes, key, || outcome)?;
                    self.fetched.push(Arc::clone(&mesh));
                    mesh
                }
            };
            triangles += mesh.triangles();
            if triangles > limits::TRIANGLES {
                break; // the build refuses such a scene
            }
        }
        Ok(None)
    }

    pub(super) fn model(&mut self, path: &Path) -> Result<Arc<Mesh>, Problem> {
        self.watch(path);
        let mesh = cached(&mut self.meshes, path.display().to_string(), || formats::read_model(path))?;
        mesh.companions.iter().for_each(|companion| self.watch(companion));
        Ok(mesh)
    }

    pub(super) fn image(&mut self, path: &Path) -> Result<Arc<Image>, Problem> {
        let key = path.display().to_string();
        let Some(name) = key.strip_prefix(BUILTIN) else {
            self.watch(path);
            return cached(&mut self.images, key, || formats::read_image(path));
        };
        let unknown = || Problem::new(text!("problem-unknown-name", found = name, known = patterns::NAMES.join(", ")));
        cached(&mut self.images, key.clone(), || patterns::generate(name).ok_or_else(unknown))
    }

    pub(super) fn geometry(&mut self, placements: &[Placement], triangulated: bool) -> Arc<Geometry> {
        self.geometries.retain(|entry| entry.strong_count() > 0);
        let fits = |geometry: &Arc<Geometry>| {
            geometry.triangulated == triangulated
                && geometry.objects.iter().map(|object| &object.placement).eq(placements)
        };
        self.geometries.iter().filter_map(Weak::upgrade).find(fits).unwrap_or_else(|| {
            let geometry = Arc::new(Geometry::new(placements, triangulated));
            self.geometries.push(Arc::downgrade(&geometry));
            geometry
        })
    }

    fn watch(&mut self, path: &Path) {
        self.stamps.entry(path.to_owned()).or_insert_with(|| files::stamp(path));
    }

    /// Forgets everything if any file has changed since it was read, and says whether one has.
    pub fn refresh(&mut self) -> bool {
        let changed = self.stamps.iter().any(|(path, stamp)| files::stamp(path) != *stamp);
        if changed {
            *self = Self::default();
        }
        changed
    }
}
