//! A patch's hemicube where it stands in the scene, drawn large enough to see, with its cells coloured by their items.

use super::{
    pictures::{Borders, patch_canvas},
    unfolded_hemicube::{current_face, drawn_items, hemicube_patch, item_color},
};
use crate::{
    algorithms::radiosity::{
        Radiosity,
        form_factors::hemicube::{Hemicube, HemicubeFace},
        mesh::{PatchIx, VisibleItem},
    },
    base::{Pixel, Srgb8, color},
    exhibit::{Mark, MarkShape, Panel, PanelContext, Tone, diagram_3d},
    step::Paused,
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// A hemicube, and half of its width in the world.
struct EnlargedHemicube(Hemicube, f64);

impl EnlargedHemicube {
    fn on(algorithm: &Radiosity, i: PatchIx) -> Self {
        Self(algorithm.matrix.hemicube(i, 0), algorithm.mesh().geometry.bounds.radius() * 0.2)
    }

    /// A point of a face, counted in cells from its top left corner.
    fn at(&self, face: HemicubeFace, x: u32, y: u32) -> DVec3 {
        let Self(cube, size) = self;
        let [right, up, forward] = face.axes();
        let place = DVec2::new(x.into(), y.into()) * cube.cell_width() - 1.0;
        cube.eye + cube.to_world * (forward + right * place.x - up * place.y) * *size
    }

    fn block(&self, face: HemicubeFace, from: Pixel, to: Pixel) -> Vec<DVec3> {
        [(from.x, from.y), (to.x, from.y), (to.x, to.y), (from.x, to.y)].map(|(x, y)| self.at(face, x, y)).into()
    }

    fn face_outline(&self, face: HemicubeFace) -> Vec<DVec3> {
        self.block(face, Pixel::new(0, 0), Pixel::new(self.0.resolution, self.0.size(face).height))
    }

    /// A face's cells in their items' colours. Where they are too fine to see, one stands for several.
    fn tiles(&self, algorithm: &Radiosity, face: HemicubeFace, items: &[VisibleItem]) -> Vec<Mark<DVec3>> {
        let size = self.0.size(face);
        let stride = self.0.resolution.div_ceil(64);
        let mut marks = Vec::new();
        for (y, row) in (0..).zip(items.chunks(size.width as usize)).step_by(stride as usize) {
            let sampled: Vec<VisibleItem> = row.iter().copied().step_by(stride as usize).collect();
            let mut x = 0;
            for run in sampled.chunk_by(|a, b| a == b) {
                let to = Pixel::new(size.width.min(x + run.len() as u32 * stride), size.height.min(y + stride));
                let tile =
                    |fill| Mark::new(MarkShape::Filled(self.block(face, Pixel::new(x, y), to)), Tone::Exact(fill));
                marks.extend(item_color(algorithm, run[0]).map(tile));
                x = to.x;
            }
        }
        marks
    }
}

/// The hemicube on patch i as a wireframe, for the world view.
pub fn wireframe(paused: &Paused<Radiosity>, i: PatchIx) -> impl Iterator<Item = Mark<DVec3>> {
    let cube = EnlargedHemicube::on(&paused.algorithm, i);
    let current = current_face(paused, i);
    HemicubeFace::ALL.into_iter().flat_map(move |face| {
        let opacity = if current == Some(face) { 0.65 } else { 0.1 };
        let pane = Mark::new(MarkShape::Filled(cube.face_outline(face)), Tone::Accent).opacity(opacity);
        [pane, Mark::new(MarkShape::Outline(cube.face_outline(face)), Tone::Accent)]
    })
}

/// The scene in the item buffer's colours, dimmed, with the hemicube as far as it has been drawn.
pub fn panel(cx: &PanelContext) -> Option<Panel> {
    const SHADE: Srgb8 = [24, 28, 38];
    let paused = cx.paused::<Radiosity>()?;
    let algorithm = &paused.algorithm;
    let own = Arc::clone(&paused.algorithm);
    let paint = move |pixel| {
        let item = own.g_buffer().item(pixel);
        let facing = if let VisibleItem::Patch(j) = item { own.mesh()[j].normal.y.abs() } else { 0.0 };
        Some(item_color(&own, item).map_or(SHADE, |fill| color::mix(fill, SHADE, 0.5 + 0.14 * facing)))
    };
    let mut canvas = patch_canvas(cx, algorithm, Borders::Hidden, paint);
    let i = match hemicube_patch(paused, cx) {
        Ok(i) => i,
        Err(hint) => return Some(Panel::default().with(canvas.caption(hint))),
    };
    let cube = EnlargedHemicube::on(algorithm, i);
    let lens = &algorithm.g_buffer().lens;
    let items = drawn_items(paused, cx, i);
    let mut rest = &items[..];
    let mut faces =
        HemicubeFace::ALL.map(|face| (face, rest.split_off(..cube.0.size(face).area()).unwrap_or_default()));
    // The hemicube is convex, so the faces that point away from the eye can simply be drawn first.
    faces.sort_by_key(|&(face, _)| (cube.0.to_world * face.axes()[2]).dot(lens.toward_eye(cube.at(face, 0, 0))) > 0.0);
    let mut marks = Vec::new();
    for (face, items) in faces {
        marks.extend(cube.tiles(algorithm, face, items));
        marks.push(Mark::new(MarkShape::Outline(cube.face_outline(face)), Tone::Ink).weight(1.1));
    }
    marks.extend(
        current_face(paused, i)
            .map(|face| Mark::new(MarkShape::Outline(cube.face_outline(face)), Tone::Accent).weight(2.0)),
    );
    canvas.marks = marks.iter().flat_map(|mark| diagram_3d::project(lens, mark)).collect();
    Some(Panel::default().with(canvas))
}
