//! Finished pictures, by threads and SIMD. Tests hold these paths to the textbook loops, which are what is stepped.

pub mod path_tracer;
pub mod raster;
pub mod ray_tracer;

use crate::{exhibit::panel_context::Picture, scene::Scene};
use std::{sync::Arc, time::Duration};

/// A tuned way to a finished picture.
pub trait Renderer: Send {
    /// Starts on a scene, keeping whatever of the last one still holds.
    fn load(&mut self, scene: &Arc<Scene>);

    /// Works for about `budget`. With [`Duration::MAX`] it finishes, and wastes nothing on coarse pictures.
    fn pump(&mut self, budget: Duration);

    /// The share done; 1 when the picture is finished.
    fn progress(&self) -> f32;

    /// The best picture of the loaded scene so far.
    fn picture(&self) -> Option<Picture>;
}
