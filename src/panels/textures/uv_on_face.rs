//! The panel of surface space: one face seen head on, with the coordinates u and v measured along it.

use super::{CoordinateReader, texture_space::link_to_picture};
use crate::{
    base::{
        Pixel, Size,
        number::{fixed, tuple},
        text,
    },
    exhibit::{Canvas, Cells, Mark, MarkShape, Panel, PanelContext, Tone},
    pipeline::shading::Surface,
    scene::PolygonIx,
};
use glam::{DVec2, DVec3, Vec4Swizzles};
use std::sync::Arc;

/// The number of cells along the face's longer side.
const CELLS: f64 = 384.0;

/// A face laid flat on a canvas, with u along its first edge.
struct FlattenedFace {
    origin: DVec3,
    /// The directions of u and v.
    axes: [DVec3; 2],
    /// The (u, v) of the canvas's top left corner.
    corner: DVec2,
    /// The number of cells in one unit of length.
    scale: f64,
    outline: Vec<DVec2>,
}

impl FlattenedFace {
    fn new(reader: &CoordinateReader, polygon: PolygonIx) -> Option<Self> {
        let geometry = &reader.scene.geometry;
        let points: Vec<DVec3> = geometry.outline(geometry.face(polygon).vertices).collect();
        let u = points.iter().find_map(|&point| (point - points[0]).try_normalize())?;
        let axes = [u, geometry.plane(polygon).normal.cross(u)];
        let mut face = Self { origin: points[0], axes, corner: DVec2::ZERO, scale: 1.0, outline: Vec::new() };
        let placed = points.iter().map(|&point| face.place(point));
        let low = placed.clone().reduce(DVec2::min)?;
        let high = placed.reduce(DVec2::max)?;
        face.corner = DVec2::new(low.x, -low.y);
        face.scale = CELLS / (high - low).max_element();
        face.outline = points.iter().map(|&point| face.place(point)).collect();
        Some(face)
    }

    fn uv(&self, point: DVec3) -> DVec2 {
        self.axes.map(|axis| axis.dot(point - self.origin)).into()
    }

    fn place(&self, point: DVec3) -> DVec2 {
        (self.uv(point) - self.corner) * DVec2::new(self.scale, -self.scale)
    }

    /// Returns the point of the face at a position on the canvas, if that is inside the face by the even-odd rule.
    fn point(&self, at: DVec2) -> Option<DVec3> {
        let sides = self.outline.iter().zip(self.outline.iter().cycle().skip(1));
        let crossed = sides
            .filter(|(a, b)| (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) * (b.x - a.x) / (b.y - a.y));
        let uv = self.corner + at / DVec2::new(self.scale, -self.scale);
        (crossed.count() % 2 == 1).then(|| self.origin + self.axes[0] * uv.x + self.axes[1] * uv.y)
    }
}

/// Returns the piece of a triangulated face that contains a point, or comes closest to containing it.
fn piece_at(reader: &CoordinateReader, pieces: &[PolygonIx], point: DVec3) -> PolygonIx {
    let inside = |&piece: &PolygonIx| reader.scene.geometry.basis(piece).weights(point).min_element();
    pieces.iter().copied().max_by(|a, b| inside(a).total_cmp(&inside(b))).unwrap_or(pieces[0])
}

pub fn panel(cx: &PanelContext) -> Option<Panel> {
    const MAX_PIECES: usize = 16;
    let reader = CoordinateReader::of(cx)?;
    let focused =
        reader.focused(cx).and_then(|(_, surface)| Some((surface, FlattenedFace::new(&reader, surface.polygon)?)));
    let Some((surface, face)) = focused else { return Some(Panel::note(text!("hint-pick-surface"))) };
    let geometry = &cx.scene.geometry;
    let face = Arc::new(face);
    let face_of = |polygon: &PolygonIx| geometry.polygons.get(polygon.0 as usize).map(|polygon| polygon.face);
    let nearby = (surface.polygon.0.saturating_sub(MAX_PIECES as u32)..).take(2 * MAX_PIECES).map(PolygonIx);
    let pieces: Arc<[PolygonIx]> = nearby.filter(|other| face_of(other) == face_of(&surface.polygon)).collect();
    let extent = face.outline.iter().fold(DVec2::ONE, |extent, &corner| extent.max(corner));

    let cells = Cells::new(Size::new(extent.x.ceil() as u32, extent.y.ceil() as u32), {
        let reader = reader.clone();
        let face = Arc::clone(&face);
        let pieces = Arc::clone(&pieces);
        move |cell| {
            let point = face.point(cell.center())?;
            let surface = Surface::from_camera(&reader.scene, &reader.lens, piece_at(&reader, &pieces, point), point);
            Some(reader.scene.conventions.gamma.encode(surface.color(&reader.scene)))
        }
    });
    let tone = Tone::polygon(geometry.id(surface.polygon));
    let gap = CELLS * 0.06;
    let mut marks = vec![Mark::new(MarkShape::Outline(face.outline.clone()), tone)];
    if face.outline.len() <= 6 {
        for point in geometry.outline(geometry.face(surface.polygon).vertices) {
            let st = Surface::from_camera(cx.scene, &reader.lens, piece_at(&reader, &pieces, point), point).coords.xy();
            let at = face.place(point);
            let aside = DVec2::new(at.x, at.y + gap.copysign(at.y - extent.y / 2.0));
            let decimals = if st.abs_diff_eq(st.round(), 1e-3) { 0 } else { 2 };
            marks.extend([
                Mark::dot(at, tone),
                Mark::text(aside, tuple(st.to_array(), decimals), Tone::Muted).weight(0.9),
            ]);
        }
    }
    marks.push(Mark::text(DVec2::new(extent.x / 2.0, extent.y + gap), "u →", Tone::Ink));
    marks.push(Mark::text(DVec2::new(-1.4 * gap, extent.y / 2.0), "v ↑", Tone::Ink));
    marks.push(Mark::dot(face.place(surface.point), Tone::Accent).weight(1.4));
    let margin = DVec2::new(3.0, 1.8) * gap;
    let canvas =
        Canvas { cells: Some(Cells { smooth: true, ..cells }), ..Canvas::diagram(-margin, extent + margin, marks) };

    let uv = face.uv(surface.point);
    let lens = reader.lens;
    let pixel_at = {
        let face = Arc::clone(&face);
        move |at| {
            let point = lens.to_eye(face.point(at)?);
            if point.z < 0.0 { lens.size.pixel_at(lens.project(point)) } else { None }
        }
    };
    let place_of = move |pixel: Pixel| {
        let (polygon, _) = reader.coords_at(pixel).filter(|(polygon, _)| pieces.contains(polygon))?;
        Some(face.place(reader.point(polygon, pixel.center())))
    };
    let canvas = link_to_picture(canvas, Arc::new(pixel_at), Arc::new(place_of)).caption(text!("surface-caption"));
    Some(Panel::default().with(canvas).fact("u", fixed(uv.x, 2)).fact("v", fixed(uv.y, 2)))
}
