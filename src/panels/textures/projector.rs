//! Panels that show a projector's matrices and its slide.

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

fn first_projector(scene: &Scene) -> Option<SlideProjection<'_>> {
    scene.lights.iter().find_map(SlideProjection::of)
}

pub fn matrices(cx: &PanelContext) -> Option<Panel> {
    let Some(projector) = first_projector(cx.scene) else { return Some(Panel::note(text!("projector-none"))) };
    let formula = Formula::default().matrix("M_1", projector.view_matrix).matrix("M_2", projector.projection_matrix);
    let panel = Panel::default().with(formula.matrix("M", projector.projection_matrix * projector.view_matrix));
    Some(panel.fact("e", fixed(2.0 * projector.projection_matrix.x_axis.x, 2)))
}

/// Shows the slide, and the steps by which the focused point is projected onto it.
pub fn slide(cx: &PanelContext) -> Option<Panel> {
    let Some(projector) = first_projector(cx.scene) else { return Some(Panel::note(text!("projector-none"))) };
    let reader = CoordinateReader::of(cx)?;
    let texture_view = TextureView::new(projector.slide, cx.scene.conventions.gamma);
    let linked = reader.clone();
    let mut canvas = texture_view.canvas(cx.scene.size, move |pixel| {
        let scene = &*linked.scene;
        let projector = first_projector(&linked.scene)?;
        Some(projector.lookup(scene, projector.coords_on(scene, &linked.surface(pixel)?))?.at.xy())
    });
    let Some((_, surface)) = reader.focused(cx) else { return Some(Panel::default().with(canvas)) };
    let coords = projector.coords_on(cx.scene, &surface);
    let lookup = projector.lookup(cx.scene, coords);
    let st = coords.xy() / coords.w;
    if !cx.hides_answer
        && let Some(lookup) = &lookup
    {
        canvas.marks.extend(texture_view.sample_marks(lookup));
    }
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
    let width = f64::from(coords.w) / projector.projection_matrix.x_axis.x;
    let panel = panel.fact("s", fixed(coords.x, 2)).fact("t", fixed(coords.y, 2)).fact("q", fixed(coords.w, 2));
    Some(panel.fact("at", tuple(st.to_array(), 2)).fact("width", fixed(width, 2)))
}
