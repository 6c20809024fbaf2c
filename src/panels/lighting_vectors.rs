//! The panel that shows a rasteriser's lighting vectors at one pixel.

use super::phong_formula::ShownLighting;
use crate::{
    algorithms::raster_common::Relight,
    exhibit::{Panel, PanelContext, lighting_diagram::figure},
};

pub fn panel(cx: &PanelContext, relight: Relight) -> Option<Panel> {
    match ShownLighting::of(cx, relight)? {
        Ok(shown) => Some(figure(cx, cx.scene, &shown.with_vectors(cx.scene))),
        Err(note) => Some(note),
    }
}
