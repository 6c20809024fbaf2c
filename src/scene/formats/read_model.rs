//! A model file that is read a slice at a time, so that its progress can be shown and it can be given up.

use super::{MODEL_EXTENSIONS, contents, gltf, mesh_builder::MeshBuilder, obj, ply, stl};
use crate::{
    base::{Problem, files, sliced_task, text},
    scene::mesh::Mesh,
};
use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

/// How much of a file is read, from 0 to 1. It can be seen while the reader is paused.
#[derive(Default)]
pub(super) struct ReadProgress(AtomicU32);

impl ReadProgress {
    pub fn set(&self, share: f32) {
        self.0.store(share.to_bits(), Relaxed);
    }
}

/// See the module.
pub struct Reading {
    pub path: PathBuf,
    share: Arc<ReadProgress>,
    slices: sliced_task::Slices<Result<Mesh, Problem>>,
}

impl Reading {
    pub fn new(path: &Path) -> Self {
        let share = Arc::<ReadProgress>::default();
        let (file, done) = (path.to_owned(), Arc::clone(&share));
        let work = async move { read(&file, &done).await };
        Self { path: path.to_owned(), share, slices: Box::new(sliced_task::in_slices(work)) }
    }

    /// Reads a slice. The last gives the model, and there must be none after it.
    pub fn advance(&mut self) -> Option<Result<Mesh, Problem>> {
        (self.slices)()
    }

    pub fn share(&self) -> f32 {
        f32::from_bits(self.share.0.load(Relaxed))
    }
}

async fn read(path: &Path, share: &ReadProgress) -> Result<Mesh, Problem> {
    let mut builder = MeshBuilder::new(path, share);
    let outcome = match files::extension(path).as_str() {
        "obj" => obj::read(contents(path)?, &mut builder).await,
        "ply" => ply::read(contents(path)?, &mut builder).await,
        "stl" => stl::read(contents(path)?, &mut builder).await,
        "gltf" | "glb" => gltf::read(contents(path)?, &mut builder).await,
        _ => Err(Problem::new(text!("problem-extension", known = MODEL_EXTENSIONS.join(", ")))),
    };
    outcome.and_then(|()| builder.finish()).map_err(|problem| problem.in_file(path))
}
