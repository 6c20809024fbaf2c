//! The tuned rasteriser. It settles visibility first, in bands of rows, and then shades each pixel once.
//!
//! A band goes through three stages, and a change to the scene undoes only those that it must:
//!
//! 1. [`crate::visibility`] finds the polygon that each pixel sees, and [`surfaces`] its depth and normal;
//! 2. [`layers`] keeps texels, reflections, and all light but that of plain Phong shading;
//! 3. [`light`] and [`paint`] light the pixels and weigh the layers, a register at a time.
//!
//! A coefficient's slider repeats the last stage alone, so it costs the same at any polygon count.

mod effects;
mod frame;
pub(super) mod lanes;
mod layers;
mod light;
mod paint;
mod preview;
mod ramps;
mod readers;
mod samples;
mod surfaces;
#[cfg(test)]
mod tests;
mod texels;
mod vertices;

pub use samples::SampleRasteriser;

use super::Renderer;
use crate::{
    base::slices::{SLICE, pause_in_browser},
    exhibit::context::Picture,
    scene::{Scene, options::Coordinates},
    visibility::Visibility,
};
use frame::Frame;
use preview::Preview;
use std::{sync::Arc, time::Duration};
use web_time::Instant;

/// A picture that comes within this time is waited for. A coarse one before it would only flicker. In a browser
/// the keys wait as well.
const PATIENCE: Duration = Duration::from_millis(if cfg!(target_arch = "wasm32") { 15 } else { 40 });

/// See the module.
#[derive(Default)]
pub struct BandRasteriser {
    frame: Frame,
    preview: Preview,
    /// The coarse picture of the loaded scene, if one was needed.
    coarse: Option<Picture>,
    /// What the loaded scene was reckoned to take, and has taken so far.
    reckoned: Duration,
    spent: Duration,
    /// The time that the last finished picture took, over what it was reckoned to.
    pace: Option<f64>,
}

impl BandRasteriser {
    /// For an algorithm that finds texture coordinates in a way of its own: whether there are none to find.
    pub fn has_no_coordinates(scene: &Scene) -> bool {
        let geometry = &scene.geometry;
        geometry.coords.is_empty()
            && geometry.objects.iter().all(|object| object.placement.coordinates == Coordinates::Stored)
    }

    pub fn boxed() -> Box<dyn Renderer> {
        Box::<Self>::default()
    }

    /// Works to the end, with no coarse picture.
    pub async fn finish(&mut self) {
        while self.progress() < 1.0 {
            self.frame.work(SLICE / 3);
            pause_in_browser().await;
        }
    }

    /// The polygon that each pixel of the finished picture sees.
    pub fn visibility(&self) -> Arc<Visibility> {
        Arc::new(self.frame.visibility())
    }
}

impl Renderer for BandRasteriser {
    fn load(&mut self, scene: &Arc<Scene>) {
        self.frame.load(scene);
        (self.coarse, self.reckoned, self.spent) = (None, self.frame.reckon(), Duration::ZERO);
    }

    fn pump(&mut self, budget: Duration) {
        if self.progress() >= 1.0 {
            return;
        }
        let (began, is_first) = (Instant::now(), self.coarse.is_none());
        let expected = self.reckoned.mul_f64(self.pace.unwrap_or(1.0));
        if !(is_first && expected > budget.max(PATIENCE)) {
            self.frame.work(if is_first { budget.max(PATIENCE) } else { budget });
            self.spent += began.elapsed();
        }
        if self.progress() >= 1.0 {
            self.pace = Some(self.spent.div_duration_f64(self.reckoned).min(100.0));
        } else if is_first {
            let expected = expected.max(self.spent.div_f32(self.progress().max(0.05)));
            let share = PATIENCE.div_duration_f64(expected);
            self.coarse = self.frame.scene().and_then(|scene| self.preview.picture(scene, share));
        }
    }

    fn progress(&self) -> f32 {
        self.frame.progress()
    }

    fn picture(&self) -> Option<Picture> {
        self.frame.picture().or_else(|| self.coarse.clone())
    }
}
