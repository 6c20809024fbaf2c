//! What the rasterisers share: their input, the frame buffer, shading, the shadow pass and the edge tables.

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
use edge_tables::EdgeTable;
use smallvec::SmallVec;
use std::{
    borrow::Cow,
    ops::Range,
    sync::{Arc, OnceLock},
};

/// The last line of every rasteriser.
pub const DONE: Line = Line::landmark("scan-done");

/// The rows and columns of the screen that a polygon can touch.
#[derive(Clone, Debug)]
pub struct PolygonBounds {
    pub polygon: PolygonIx,
    pub rows: Range<u32>,
    pub columns: Range<u32>,
}

impl PolygonBounds {
    pub fn of(polygon: &ScreenPolygon) -> Self {
        Self { polygon: polygon.index, rows: polygon.rows.clone(), columns: polygon.columns.clone() }
    }

    /// Splits the rows into batches of about `pixels` pixels each, from the top down.
    pub fn split_rows(&self, pixels: usize) -> impl Iterator<Item = RowBatch> {
        let height = pixels.div_ceil(self.columns.len());
        self.rows.clone().step_by(height).map(move |y| RowBatch {
            bounds: Self { rows: y..self.rows.end.min(y + height as u32), ..self.clone() },
            is_first: y == self.rows.start,
        })
    }
}

/// Some rows of one polygon, which are few enough to be drawn as one unit.
pub struct RowBatch {
    pub bounds: PolygonBounds,
    /// Whether these are the polygon's first rows.
    pub is_first: bool,
}

/// A scene that has been prepared for a rasteriser.
#[derive(Clone)]
pub struct RasterInput {
    pub scene: Arc<Scene>,
    pub screen: Screen,
    /// The bounds of the polygons that reach the screen, in the order of the polygons.
    pub polygon_bounds: Arc<Vec<PolygonBounds>>,
    /// The cache of [`EdgeTable::build`].
    pub edge_table: Arc<OnceLock<EdgeTable>>,
    /// The maps that shading reads.
    pub shadows: Arc<ShadowMaps>,
}

/// A projected polygon, with the lighting that is computed before its pixels are drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct LitPolygon {
    pub polygon: ScreenPolygon,
    /// One value for flat shading, one for each vertex for Gouraud shading, and none for Phong shading.
    pub lit: SmallVec<[LightSum; 3]>,
}

impl RasterInput {
    /// Prepares a scene. What depends only on the view is taken from the `previous` input if the view is the same.
    pub fn new(scene: &Arc<Scene>, shadows: Arc<ShadowMaps>, previous: Option<&Self>) -> Self {
        let screen = Screen::of(scene);
        if let Some(previous) = previous
            && previous.scene.same_view(scene)
        {
            return Self { scene: Arc::clone(scene), screen, shadows, ..previous.clone() };
        }
        let projected = scene.geometry.indices().filter_map(|index| screen.project(index));
        let polygon_bounds = Arc::new(projected.map(|polygon| PolygonBounds::of(&polygon)).collect());
        Self { scene: Arc::clone(scene), screen, polygon_bounds, edge_table: Arc::default(), shadows }
    }

    /// Prepares a scene on a screen that has a pixel for each sample. `polygon_bounds` is left empty.
    pub fn of_samples(scene: &Arc<Scene>, shadows: Arc<ShadowMaps>) -> Self {
        Self {
            scene: Arc::clone(scene),
            screen: Screen::of_samples(scene),
            polygon_bounds: Arc::default(),
            edge_table: Arc::default(),
            shadows,
        }
    }

    /// Returns this input with other maps for shading to read, such as those that a shadow pass has drawn.
    pub fn with_shadows(&self, shadows: &Arc<ShadowMaps>) -> Cow<'_, Self> {
        if Arc::ptr_eq(&self.shadows, shadows) {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(Self { shadows: Arc::clone(shadows), ..self.clone() })
        }
    }

    /// Returns the light at a point, without reporting any steps.
    #[inline]
    pub fn light_at(&self, surface: &Surface) -> LightSum {
        uninterrupted(self.shadows.light::<LightingStep>(Phong::at(&self.scene, surface), &mut Silent))
    }

    /// Returns the place of steps that are about `polygon`. The item tells the pieces of a split face apart.
    #[inline]
    pub fn place(&self, polygon: PolygonIx) -> Place {
        let geometry = &self.scene.geometry;
        let ids_are_shared = geometry.id_count() as usize != geometry.polygons.len();
        Place { polygon: Some(geometry.id(polygon)), item: ids_are_shared.then_some(polygon.0), ..Place::NOWHERE }
    }

    /// The depth test. When the polygons are drawn out of order, a tie goes to the one that is already there.
    #[inline]
    pub fn nearer(&self, new: Fragment, old: Fragment) -> bool {
        self.screen.depth.nearer(new, old) && (new.depth != old.depth || self.scene.options.order == Order::AsGiven)
    }

    pub fn name(&self, polygon: PolygonIx) -> String {
        self.scene.geometry.name(self.scene.geometry.id(polygon))
    }
}
