//! The projector's matrices, and its slide.

use super::{CoordinateReader, texel_lookup::plain_formula, texture_space::TextureView};
use crate::{
    base::{
        number::{fixed, tuple},
        text,
    },
    exhibit::{Exhibit, Formula, Panel, PanelContext},
    pipeline::shading::projector::SlideProjection,
    scene::Scene,
};
use glam::{Vec3Swizzles, Vec4Swizzles};

/// The scene's first projector.
fn first_projector(scene: &Scene) -> Option<SlideProjection<'_>> {
    scene.lights.iter().find_map(SlideProjection::of)
}

pub fn matrices(cx: &PanelContext) -> Option<Panel> {
    let Some(throw) = first_projector(cx.scene) else { return Some(Panel::note(text!("projector-none"))) };
    let formula = Formula::default().matrix("M_1", throw.view_matrix).matrix("M_2", throw.projection_matrix);
    let panel = Panel::default().with(formula.matrix("M", throw.projection_matrix * throw.view_matrix));
    Some(panel.fact("e", fixed(2.0 * throw.projection_matrix.x_axis.x, 2)))
}

/// The focused point's way to the slide.
pub fn slide(cx: &PanelContext) -> Option<Panel> {
    let Some(own) = first_projector(cx.scene) else { return Some(Panel::note(text!("projector-none"))) };
    let (reader, sheet) = (CoordinateReader::of(cx)?, TextureView::new(own.slide, cx.scene.conventions.gamma));
    let linked = reader.clone();
    let mut canvas = sheet.canvas(cx.scene.size, move |pixel| {
        let (scene, throw) = (&*linked.scene, first_projector(&linked.scene)?);
        Some(throw.lookup(scene, throw.coords_on(scene, &linked.surface(pixel)?))?.at.xy())
    });
    let Some((_, surface)) = reader.focused(cx) else { return Some(Panel::default().with(canvas)) };
    let coords = own.coords_on(cx.scene, &surface);
    let (lookup, st) = (own.lookup(cx.scene, coords), coords.xy() / coords.w);
    canvas.marks.extend(lookup.iter().filter(|_| !cx.hides_answer).flat_map(|lookup| sheet.sample_marks(lookup)));
    let formula = plain_formula([
        format!("P = {}", tuple(surface.point.to_array(), 2)),
        format!("(s, t, q) = {}", tuple(coords.xyw().to_array(), 2)),
        format!("(s/q, t/q) = {}", if cx.hides_answer { "?".to_owned() } else { tuple(st.to_array(), 3).to_string() }),
    ]);
    let verdict = match lookup {
        Some(_) => text!("projector-lit"),
        None if coords.w <= 0.0 => text!("projector-behind"),
        None => text!("projector-outside"),
    };
    let panel = Panel::default().with(canvas).with(formula).with(Exhibit::Note(verdict));
    let width = f64::from(coords.w) / own.projection_matrix.x_axis.x;
    let panel = panel.fact("s", fixed(coords.x, 2)).fact("t", fixed(coords.y, 2)).fact("q", fixed(coords.w, 2));
    Some(panel.fact("at", tuple(st.to_array(), 2)).fact("width", fixed(width, 2)))
}
