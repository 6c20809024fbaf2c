//! The tuned rasteriser. It settles visibility first, in bands of rows, and then shades each pixel once.
//!
//! A band goes through three stages, and a change to the scene undoes only those that it must:
//!
//! 1. [`crate::pipeline::visibility`] finds the polygon that each pixel sees, and [`surfaces`] its depth and normal;
//! 2. [`layers`] keeps texels, reflections, and all light but that of plain Phong shading;
//! 3. [`light`] and [`paint`] light the pixels and weigh the layers, a register at a time.
//!
//! A coefficient's slider repeats the last stage alone, so it costs the same at any polygon count.

mod coarse_preview;
mod final_color;
mod frame_in_progress;
mod g_buffer;
mod screen_gradient;
mod shading_layers;
mod simd_layers;
pub mod simd_math;
mod simd_normal_shadow_cube_maps;
mod simd_phong;
mod simd_texture;
mod supersampling;
#[cfg(test)]
mod tests;
mod vertex_lighting;

pub use supersampling::SampleRasteriser;

use super::Renderer;
use crate::{
    base::{
        clock::Instant,
        sliced_task::{SLICE, pause_in_browser},
    },
    exhibit::panel_context::Picture,
    pipeline::visibility::Visibility,
    scene::{Scene, render_options::Coordinates},
};
use coarse_preview::Preview;
use frame_in_progress::FrameInProgress;
use std::{sync::Arc, time::Duration};

/// A picture that comes within this time is waited for. A coarse one before it would only flicker. In a browser
/// the keys wait as well.
const PREVIEW_THRESHOLD: Duration = Duration::from_millis(if cfg!(target_arch = "wasm32") { 15 } else { 40 });

/// See the module.
#[derive(Default)]
pub struct BandRasteriser {
    frame: FrameInProgress,
    preview: Preview,
    /// The coarse picture of the loaded scene, if one was needed.
    coarse: Option<Picture>,
    /// What the loaded scene was reckoned to take, and has taken so far.
    estimated: Duration,
    spent: Duration,
    /// The time that the last finished picture took, over what it was reckoned to.
    estimate_ratio: Option<f64>,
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
            self.frame.render_for(SLICE / 3);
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
        (self.coarse, self.estimated, self.spent) = (None, self.frame.estimate_time(), Duration::ZERO);
    }

    fn pump(&mut self, budget: Duration) {
        if self.progress() >= 1.0 {
            return;
        }
        let (began, is_first) = (Instant::now(), self.coarse.is_none());
        let expected = self.estimated.mul_f64(self.estimate_ratio.unwrap_or(1.0));
        if !(is_first && expected > budget.max(PREVIEW_THRESHOLD)) {
            self.frame.render_for(if is_first { budget.max(PREVIEW_THRESHOLD) } else { budget });
            self.spent += began.elapsed();
        }
        if self.progress() >= 1.0 {
            self.estimate_ratio = Some(self.spent.div_duration_f64(self.estimated).min(100.0));
        } else if is_first {
            let expected = expected.max(self.spent.div_f32(self.progress().max(0.05)));
            let share = PREVIEW_THRESHOLD.div_duration_f64(expected);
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
