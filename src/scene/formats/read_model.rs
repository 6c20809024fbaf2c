//! Reads a model file in any of the supported formats, with pauses, so that its progress can be shown.

use super::{MODEL_EXTENSIONS, gltf, mesh_builder::MeshBuilder, obj, ply, read_decoded, stl};
use crate::{
    base::{Problem, files, text},
    scene::mesh::Mesh,
};
use std::{
    path::Path,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

/// The fraction of a file that has been read, from 0 to 1. The caller can look at it while the reader is paused.
#[derive(Default)]
pub struct ReadProgress(AtomicU32);

impl ReadProgress {
    pub fn get(&self) -> f32 {
        f32::from_bits(self.0.load(Relaxed))
    }

    pub(super) fn set(&self, fraction: f32) {
        self.0.store(fraction.to_bits(), Relaxed);
    }
}

/// Reads a model in the format that its extension names.
pub async fn read_model(path: &Path, progress: &ReadProgress) -> Result<Mesh, Problem> {
    progress.set(0.0);
    let mut builder = MeshBuilder::new(path, progress);
    let outcome = match files::extension(path).as_str() {
        "obj" => obj::read(read_decoded(path)?, &mut builder).await,
        "ply" => ply::read(read_decoded(path)?, &mut builder).await,
        "stl" => stl::read(read_decoded(path)?, &mut builder).await,
        "gltf" | "glb" => gltf::read(read_decoded(path)?, &mut builder).await,
        _ => Err(Problem::new(text!("problem-extension", known = MODEL_EXTENSIONS.join(", ")))),
    };
    outcome.and_then(|()| builder.finish()).map_err(|problem| problem.in_file(path))
}
