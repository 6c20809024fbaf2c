//! The fast rasteriser. It resolves visibility first, in bands of rows, and then shades each pixel once.
//!
//! A band goes through three stages, and a change to the scene repeats only the stages that it affects:
//!
//! 1. [`crate::pipeline::visibility`] finds the polygon at each pixel, and [`g_buffer`] stores its depth and normal.
//! 2. [`shading_layers`] stores texels, reflections, and any lighting other than plain Phong shading.
//! 3. [`simd_phong`] and [`final_color`] light the pixels and combine the layers, one SIMD register at a time.
//!
//! Changing a material's coefficient repeats only the last stage, so its cost does not depend on the polygon count.

mod coarse_preview;
mod final_color;
mod frame_in_progress;
mod g_buffer;
mod linear_interpolant;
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

/// A picture that takes less time than this gets no preview, which would only flicker. The time is shorter in a
/// browser, where rendering also delays input.
const PREVIEW_THRESHOLD: Duration = Duration::from_millis(if cfg!(target_arch = "wasm32") { 15 } else { 40 });

/// The fast path of the rasterisers that take one sample for each pixel.
#[derive(Default)]
pub struct BandRasteriser {
    frame: FrameInProgress,
    preview: Preview,
    /// The preview of the loaded scene, if one was needed.
    coarse: Option<Picture>,
    /// The time that the loaded scene was estimated to take.
    estimated: Duration,
    /// The time that it has taken so far.
    spent: Duration,
    /// The actual time of the last finished picture, divided by its estimate.
    estimate_ratio: Option<f64>,
}

impl BandRasteriser {
    /// Returns whether the scene has no texture coordinates, so that the way they are interpolated cannot matter.
    pub fn has_no_coordinates(scene: &Scene) -> bool {
        let geometry = &scene.geometry;
        geometry.coords.is_empty()
            && geometry.objects.iter().all(|object| object.placement.coordinates == Coordinates::Stored)
    }

    pub fn boxed() -> Box<dyn Renderer> {
        Box::<Self>::default()
    }

    /// Renders to the end, without a preview.
    pub async fn finish(&mut self) {
        while self.progress() < 1.0 {
            self.frame.render_for(SLICE / 3);
            pause_in_browser().await;
        }
    }

    /// Returns the polygon that is visible at each pixel of the finished picture.
    pub fn visibility(&self) -> Arc<Visibility> {
        Arc::new(self.frame.visibility())
    }
}

impl Renderer for BandRasteriser {
    fn load(&mut self, scene: &Arc<Scene>) {
        self.frame.load(scene);
        self.coarse = None;
        self.estimated = self.frame.estimate_time();
        self.spent = Duration::ZERO;
    }

    fn pump(&mut self, budget: Duration) {
        if self.progress() >= 1.0 {
            return;
        }
        let began = Instant::now();
        let is_first = self.coarse.is_none();
        let expected = self.estimated.mul_f64(self.estimate_ratio.unwrap_or(1.0));
        if !(is_first && expected > budget.max(PREVIEW_THRESHOLD)) {
            self.frame.render_for(if is_first { budget.max(PREVIEW_THRESHOLD) } else { budget });
            self.spent += began.elapsed();
        }
        if self.progress() >= 1.0 {
            self.estimate_ratio = Some(self.spent.div_duration_f64(self.estimated).min(100.0));
        } else if is_first {
            let expected = expected.max(self.spent.div_f32(self.progress().max(0.05)));
            let fraction = PREVIEW_THRESHOLD.div_duration_f64(expected);
            self.coarse = self.frame.scene().and_then(|scene| self.preview.picture(scene, fraction));
        }
    }

    fn progress(&self) -> f32 {
        self.frame.progress()
    }

    fn picture(&self) -> Option<Picture> {
        self.frame.picture().or_else(|| self.coarse.clone())
    }
}
