//! The fast paths, which render finished pictures with threads and SIMD.
//!
//! They cannot be stepped. Tests check that they give the same pictures as the textbook loops, which can.

pub mod path_tracer;
pub mod raster;
pub mod ray_tracer;

use crate::{exhibit::panel_context::Picture, scene::Scene};
use std::{sync::Arc, time::Duration};

/// A fast path to a finished picture.
pub trait Renderer: Send {
    /// Starts on a scene, keeping any results from the previous scene that are still valid.
    fn load(&mut self, scene: &Arc<Scene>);

    /// Renders for about `budget`. With [`Duration::MAX`] it finishes, and makes no coarse preview.
    fn pump(&mut self, budget: Duration);

    /// Returns the fraction that is done, which is 1 when the picture is finished.
    fn progress(&self) -> f32;

    /// Returns the finished picture, or until then a coarse preview if there is one.
    fn picture(&self) -> Option<Picture>;
}
