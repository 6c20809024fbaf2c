//! What the rasterisers share: their input, the buffers that they write, shading, and the edge tables.

pub mod edge_tables;
mod explain;
pub mod frame_buffer;
pub mod gouraud;
pub mod panels;
pub mod shade_sample;
pub mod shadow_pass;
pub mod span_shader;
pub mod step_detail;
#[cfg(test)]
mod tests;
pub mod texture_interpolation;

pub use explain::{Rasteriser, Relight, relight};
pub use frame_buffer::{FrameBuffer, RasterCounters};
pub use shade_sample::{Shaded, Varyings, shade};
pub use span_shader::SpanShader;
pub use step_detail::{Detail, Events};

use crate::{
    pipeline::{
        raster::{Fragment, Screen, ScreenPolygon},
        shading::{LightSum, LightingStep, Phong, Surface, shadow_map::ShadowMaps},
    },
    scene::{PolygonIx, Scene, render_options::Order},
    step::{Line, Place, Silent, uninterrupted},
};
use smallvec::SmallVec;
use std::{ops::Range, sync::Arc};

/// The last line of every rasteriser.
pub const DONE: Line = Line::landmark("scan-done");

/// The part of the screen that a polygon can touch.
#[derive(Clone, Debug)]
pub struct PolygonBounds {
    pub polygon: PolygonIx,
    pub rows: Range<u32>,
    pub columns: Range<u32>,
}

/// A scene as the rasterisers take it.
#[derive(Clone)]
pub struct RasterInput {
    pub scene: Arc<Scene>,
    pub screen: Screen,
    /// The polygons that reach the screen, in order.
    pub polygon_bounds: Arc<Vec<PolygonBounds>>,
    pub shadows: Arc<ShadowMaps>,
}

/// A polygon that is being drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct LitPolygon {
    pub polygon: ScreenPolygon,
    /// The light worked out ahead: one for flat shading, one a vertex for Gouraud, none for Phong.
    pub lit: SmallVec<[LightSum; 3]>,
}

impl RasterInput {
    pub fn new(scene: &Arc<Scene>, previous: Option<&Self>) -> Self {
        let screen = Screen::of(scene);
        let extent = |p: ScreenPolygon| PolygonBounds { polygon: p.index, rows: p.rows, columns: p.columns };
        let polygon_bounds = match previous.filter(|previous| previous.scene.same_view(scene)) {
            Some(previous) => Arc::clone(&previous.polygon_bounds),
            None => Arc::new(scene.geometry.indices().filter_map(|index| screen.project(index)).map(extent).collect()),
        };
        Self { scene: Arc::clone(scene), screen, polygon_bounds, shadows: ShadowMaps::of(scene) }
    }

    /// The input on the screen of samples, with no list of all the polygons.
    pub fn of_samples(scene: &Arc<Scene>) -> Self {
        Self {
            scene: Arc::clone(scene),
            screen: Screen::of_samples(scene),
            polygon_bounds: Arc::default(),
            shadows: ShadowMaps::of(scene),
        }
    }

    /// The light at a point, with nobody watching.
    #[inline]
    pub fn light_at(&self, surface: &Surface) -> LightSum {
        uninterrupted(self.shadows.light::<LightingStep>(Phong::at(&self.scene, surface), &mut Silent))
    }

    /// The place of steps that are about `polygon`.
    #[inline]
    pub fn place(&self, polygon: PolygonIx) -> Place {
        let geometry = &self.scene.geometry;
        let ids_are_shared = geometry.id_count() as usize != geometry.polygons.len();
        Place { polygon: Some(geometry.id(polygon)), item: ids_are_shared.then_some(polygon.0), ..Place::NOWHERE }
    }

    /// The depth test. Where polygons come out of order, a tie goes to the one that is there already.
    #[inline]
    pub fn nearer(&self, new: Fragment, old: Fragment) -> bool {
        self.screen.depth.nearer(new, old) && (new.depth != old.depth || self.scene.options.order == Order::AsGiven)
    }

    pub fn name(&self, polygon: PolygonIx) -> String {
        self.scene.geometry.name(self.scene.geometry.id(polygon))
    }
}
