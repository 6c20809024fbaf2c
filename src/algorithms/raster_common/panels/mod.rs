//! What the rasterisers share of their display: the marks over the picture, and the panels of the edge tables.

pub mod active_tables;
pub mod edge_chains;
pub mod overlay;

use crate::{exhibit::PanelContext, pipeline::shading::shadow_map::ShadowMaps};
use std::sync::Arc;

/// Returns the shadow maps that shading reads at the current step.
///
/// A rasteriser with a shadow pass has them in its state. Any other reads the scene's finished maps.
pub fn shadow_maps(cx: &PanelContext) -> Arc<ShadowMaps> {
    cx.shared_state::<Arc<ShadowMaps>>().map_or_else(|| ShadowMaps::of(cx.scene), Arc::clone)
}
