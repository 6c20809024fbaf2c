//! Helpers that the tests of every module share.

mod fuzz;
pub mod sample_models;

use crate::{
    engine::{
        catalog::Engine,
        setup::{SceneLoader, Setup},
    },
    exhibit::panel_context::Picture,
    scene::Scene,
};
use std::{ops::Range, path::PathBuf, sync::Arc};

/// Returns the seeds that the environment variable `PIXELSTEP_SEEDS` asks for, in place of a test's usual few. Its value
/// is one seed, such as `7`, or a range without its end, such as `0..40`.
pub fn requested_seeds() -> Option<Range<u64>> {
    let selection = std::env::var("PIXELSTEP_SEEDS").ok()?;
    let parse = |seed: &str| seed.parse::<u64>().expect("PIXELSTEP_SEEDS is a number, or a range such as 0..40");
    Some(match selection.split_once("..") {
        Some((first, end)) => parse(first)..parse(end),
        None => parse(&selection)..parse(&selection) + 1,
    })
}

/// Builds the scene of a setup.
pub fn build(setup: &Setup) -> Arc<Scene> {
    Arc::new(SceneLoader::default().build(setup).unwrap())
}

/// Builds the scene of a setup's text.
pub fn scene(source: &str) -> Arc<Scene> {
    build(&Setup::parse(source).unwrap())
}

/// Returns a copy of a scene after a change.
pub fn changed(scene: &Scene, change: impl FnOnce(&mut Scene)) -> Arc<Scene> {
    let mut scene = scene.clone();
    change(&mut scene);
    let options = scene.options;
    Arc::new(crate::engine::catalog::with_options(scene, options))
}

/// Renders a scene with the textbook loop, which is the one that is stepped.
pub fn textbook(scene: &Arc<Scene>) -> Picture {
    let mut engine = Engine::new(Arc::clone(scene));
    engine.renderer = None;
    engine.render(None).unwrap()
}

/// Renders a scene with the fast path, which must accept it.
pub fn fast_path(scene: &Arc<Scene>) -> Picture {
    let mut engine = Engine::new(Arc::clone(scene));
    assert!(engine.renderer.is_some(), "the fast path does not take this scene");
    engine.render(None).unwrap()
}

/// A temporary folder that is deleted when it is dropped.
pub struct TempFolder(tempfile::TempDir);

impl TempFolder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }
}
