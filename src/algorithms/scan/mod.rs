//! What the rasterisers share: their input, the buffers that they write, shading, and the edge tables.

pub mod chains;
pub mod detail;
pub mod exhibits;
pub mod film;
pub mod gouraud;
pub mod interpolate;
mod rasteriser;
pub mod shading;
pub mod shadow_pass;
pub mod span;
pub mod tables;
#[cfg(test)]
mod tests;

pub use detail::{Detail, Events};
pub use film::{Counters, Film};
pub use rasteriser::{Rasteriser, Relight, relight};
pub use shading::{Shaded, Varyings, shade};
pub use span::SpanShader;

use crate::{
    raster::{Fragment, Screen, ScreenPolygon},
    scene::{PolygonIx, Scene, options::Order},
    shade::{Lighting, Lit, Phong, Surface, shadow::ShadowMaps},
    step::{Line, Place, Silent, unstopped},
};
use smallvec::SmallVec;
use std::{ops::Range, sync::Arc};

/// The last line of every rasteriser.
pub const DONE: Line = Line::landmark("scan-done");

/// The part of the screen that a polygon can touch.
#[derive(Clone, Debug)]
pub struct Extent {
    pub polygon: PolygonIx,
    pub rows: Range<u32>,
    pub columns: Range<u32>,
}

/// A scene as the rasterisers take it.
#[derive(Clone)]
pub struct Input {
    pub scene: Arc<Scene>,
    pub screen: Screen,
    /// The polygons that reach the screen, in order.
    pub extents: Arc<Vec<Extent>>,
    pub shadows: Arc<ShadowMaps>,
}

/// A polygon that is being drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawn {
    pub polygon: ScreenPolygon,
    /// The light worked out ahead: one for flat shading, one a vertex for Gouraud, none for Phong.
    pub lit: SmallVec<[Lit; 3]>,
}

impl Input {
    pub fn new(scene: &Arc<Scene>, previous: Option<&Self>) -> Self {
        let screen = Screen::of(scene);
        let extent = |p: ScreenPolygon| Extent { polygon: p.index, rows: p.rows, columns: p.columns };
        let extents = match previous.filter(|previous| previous.scene.same_view(scene)) {
            Some(previous) => Arc::clone(&previous.extents),
            None => Arc::new(scene.geometry.indices().filter_map(|index| screen.project(index)).map(extent).collect()),
        };
        Self { scene: Arc::clone(scene), screen, extents, shadows: ShadowMaps::of(scene) }
    }

    /// The input on the screen of samples, with no list of all the polygons.
    pub fn of_samples(scene: &Arc<Scene>) -> Self {
        Self {
            scene: Arc::clone(scene),
            screen: Screen::of_samples(scene),
            extents: Arc::default(),
            shadows: ShadowMaps::of(scene),
        }
    }

    /// The light at a point, with nobody watching.
    #[inline]
    pub fn lit(&self, surface: &Surface) -> Lit {
        unstopped(self.shadows.light::<Lighting>(Phong::at(&self.scene, surface), &mut Silent))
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
