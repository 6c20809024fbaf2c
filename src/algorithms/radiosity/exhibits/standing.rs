//! A patch's hemicube where it stands in the scene, drawn large enough to see, with its cells coloured by their items.

use super::{
    hemicube::{current_face, drawn_items, subject_of, swatch},
    pictures::{Frame, painted},
};
use crate::{
    algorithms::radiosity::{
        Radiosity,
        factors::hemicube::{Face, Hemicube},
        mesh::{Item, PatchIx},
    },
    base::{Pixel, Srgb8, color},
    exhibit::{Mark, Panel, PanelContext, Shape, Tone, space},
    step::Moment,
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// A hemicube, and half of its width in the world.
struct Enlarged(Hemicube, f64);

impl Enlarged {
    fn on(algorithm: &Radiosity, i: PatchIx) -> Self {
        Self(algorithm.matrix.hemicube(i, 0), algorithm.mesh().geometry.bounds.radius() * 0.2)
    }

    /// A point of a face, counted in cells from its top left corner.
    fn at(&self, face: Face, x: u32, y: u32) -> DVec3 {
        let (Self(cube, size), [right, up, forward]) = (self, face.axes());
        let place = DVec2::new(x.into(), y.into()) * cube.cell_width() - 1.0;
        cube.eye + cube.to_world * (forward + right * place.x - up * place.y) * *size
    }

    fn block(&self, face: Face, from: Pixel, to: Pixel) -> Vec<DVec3> {
        [(from.x, from.y), (to.x, from.y), (to.x, to.y), (from.x, to.y)].map(|(x, y)| self.at(face, x, y)).into()
    }

    fn rim(&self, face: Face) -> Vec<DVec3> {
        self.block(face, Pixel::new(0, 0), Pixel::new(self.0.resolution, self.0.size(face).height))
    }

    /// A face's cells in their items' colours. Where they are too fine to see, one stands for several.
    fn tiles(&self, algorithm: &Radiosity, face: Face, items: &[Item]) -> Vec<Mark<DVec3>> {
        let (size, stride, mut marks) = (self.0.size(face), self.0.resolution.div_ceil(64), Vec::new());
        for (y, row) in (0..).zip(items.chunks(size.width as usize)).step_by(stride as usize) {
            let (sampled, mut x): (Vec<Item>, _) = (row.iter().copied().step_by(stride as usize).collect(), 0);
            for run in sampled.chunk_by(|a, b| a == b) {
                let to = Pixel::new(size.width.min(x + run.len() as u32 * stride), size.height.min(y + stride));
                let tile = |fill| Mark::new(Shape::Area(self.block(face, Pixel::new(x, y), to)), Tone::Exact(fill));
                marks.extend(swatch(algorithm, run[0]).map(tile));
                x = to.x;
            }
        }
        marks
    }
}

/// The hemicube on patch i as a cage, for the world view.
pub(super) fn cage(moment: &Moment<Radiosity>, i: PatchIx) -> impl Iterator<Item = Mark<DVec3>> {
    let (cube, current) = (Enlarged::on(&moment.algorithm, i), current_face(moment, i));
    Face::ALL.into_iter().flat_map(move |face| {
        let opacity = if current == Some(face) { 0.65 } else { 0.1 };
        let pane = Mark::new(Shape::Area(cube.rim(face)), Tone::Accent).opacity(opacity);
        [pane, Mark::new(Shape::Ring(cube.rim(face)), Tone::Accent)]
    })
}

/// The scene in the item buffer's colours, dimmed, with the hemicube as far as it has been drawn.
pub fn panel(cx: &PanelContext, frame: Frame) -> Option<Panel> {
    const SHADE: Srgb8 = [24, 28, 38];
    let moment = cx.moment::<Radiosity>()?;
    let (algorithm, own) = (&moment.algorithm, Arc::clone(&moment.algorithm));
    let paint = move |pixel| {
        let item = own.g_buffer().item(pixel);
        let facing = if let Item::Patch(j) = item { own.mesh()[j].normal.y.abs() } else { 0.0 };
        Some(swatch(&own, item).map_or(SHADE, |fill| color::mix(fill, SHADE, 0.5 + 0.14 * facing)))
    };
    let mut canvas = painted(cx, algorithm, frame, false, paint);
    let i = match subject_of(moment, cx) {
        Ok(i) => i,
        Err(hint) => return Some(Panel::default().with(canvas.caption(hint))),
    };
    let (cube, lens, items) = (Enlarged::on(algorithm, i), &algorithm.g_buffer().lens, drawn_items(moment, cx, i));
    let mut rest = &items[..];
    let mut faces = Face::ALL.map(|face| (face, rest.split_off(..cube.0.size(face).area()).unwrap_or_default()));
    // It is convex, so the faces that turn away from the eye can simply be drawn first.
    faces.sort_by_key(|&(face, _)| (cube.0.to_world * face.axes()[2]).dot(lens.toward_eye(cube.at(face, 0, 0))) > 0.0);
    let mut marks = Vec::new();
    for (face, items) in faces {
        marks.extend(cube.tiles(algorithm, face, items));
        marks.push(Mark::new(Shape::Ring(cube.rim(face)), Tone::Ink).weight(1.1));
    }
    marks.extend(current_face(moment, i).map(|face| Mark::new(Shape::Ring(cube.rim(face)), Tone::Accent).weight(2.0)));
    canvas.marks = marks.iter().flat_map(|mark| space::project(lens, mark)).collect();
    Some(Panel::default().with(canvas))
}
