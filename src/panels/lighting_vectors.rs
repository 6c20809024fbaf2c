//! The vectors of the lighting model at one pixel, and the light that would leave in each direction.

use super::phong_formula::ShownLighting;
use crate::{
    algorithms::raster_common::Relight,
    exhibit::{Panel, PanelContext, lighting_diagram::figure},
};

pub fn panel(cx: &PanelContext, relight: Relight) -> Option<Panel> {
    Some(
        ShownLighting::of(cx, relight)?
            .map_or_else(|note| note, |shown| figure(cx, cx.scene, &shown.with_vectors(cx.scene))),
    )
}
