//! Panels that show why interpolation must allow for perspective: a span seen from above with the rays through its
//! pixels, and plots of the quantities that are linear on the screen and of those that are not.

use super::{CoordinateReader, texture_space::MapSlot};
use crate::{
    base::{
        Pixel, YAxis,
        number::{fixed, trimmed},
        text,
    },
    exhibit::{
        Canvas, Domain, Edit, Mark, MarkShape, Panel, PanelContext, PanelOption, Plot, Series, Stroke, Subject, Tone,
    },
    pipeline::{
        raster::Screen,
        shading::{self, Surface},
    },
    scene::PolygonIx,
};
use glam::DVec2;
use std::{ops::Range, sync::Arc};

/// Whether the diagram shows the similar triangles of the projection, in place of the fractions α and β.
pub const TRIANGLES: PanelOption = PanelOption::new("similar-triangles", Domain::Toggle, 0.0);

/// The screen is drawn at this fraction of the span's least depth.
const SCREEN_DEPTH: f64 = 0.72;
const MAX_RAYS: usize = 32;
/// The number of pieces in which a strip of texels is coloured.
const STRIP_PIECES: u32 = 168;

/// The span of one polygon that contains the pixel in focus.
struct FocusedSpan {
    reader: CoordinateReader,
    polygon: PolygonIx,
    pixel: Pixel,
    columns: Range<u32>,
    /// The screen x of the two ends.
    ends: [f64; 2],
}

impl FocusedSpan {
    fn of(cx: &PanelContext, reader: CoordinateReader) -> Option<Self> {
        let followed = reader.followed_pixels(cx);
        let focused = followed.iter().find(|&&(pixel, _)| Some(pixel) == cx.focused_pixel());
        let &(pixel, polygon) = focused.or(followed.first())?;
        let span = Screen::of(cx.scene).project(polygon)?.span_at(pixel)?;
        let ends = [span.left.x(), span.right.x()];
        Some(Self { reader, polygon, pixel, columns: span.columns, ends })
    }

    /// Returns the eye-space X and the depth w of the point that is seen at `x` on the span's row.
    fn point_at(&self, x: f64) -> DVec2 {
        let lens = &self.reader.lens;
        let in_eye_space = lens.to_eye(self.reader.point(self.polygon, self.pixel.center().with_x(x)));
        DVec2::new(in_eye_space.x, lens.w(in_eye_space.z))
    }

    fn pixels(&self) -> impl Iterator<Item = Pixel> + use<> {
        let y = self.pixel.y;
        self.columns.clone().map(move |x| Pixel::new(x, y))
    }

    /// Returns the colour of the texture on a surface.
    fn texel_tone(&self, surface: &Surface) -> Option<Tone> {
        let lookup = MapSlot::Texture.lookup(&self.reader, surface)?;
        Some(Tone::Exact(shading::display(&self.reader.scene, lookup.value())))
    }

    /// Returns the colour of the texture at the fraction `beta` of the way along the surface.
    fn tone_on_surface(&self, beta: f64) -> Option<Tone> {
        let [left, right] = self.ends.map(|x| self.reader.point(self.polygon, self.pixel.center().with_x(x)));
        let point = left.lerp(right, beta);
        self.texel_tone(&Surface::from_camera(&self.reader.scene, &self.reader.lens, self.polygon, point))
    }

    /// Returns the colour that the algorithm has fetched at the fraction `alpha` of the way along the span.
    fn tone_on_screen(&self, alpha: f64) -> Option<Tone> {
        let [left, right] = self.ends;
        let x = ((left + alpha * (right - left)) as u32).clamp(self.columns.start, self.columns.end - 1);
        let pixel = Pixel::new(x, self.pixel.y);
        self.reader.drawn_coords((pixel, self.polygon))?;
        self.texel_tone(&self.reader.surface(pixel)?)
    }
}

/// Draws a thick line whose colour at each fraction of its length is given by `tone_at`.
fn strip([from, to]: [DVec2; 2], tone_at: impl Fn(f64) -> Option<Tone>) -> Vec<Mark> {
    let fraction = |piece: f64| piece / f64::from(STRIP_PIECES);
    let pieces = Vec::from_iter((0..STRIP_PIECES).map(f64::from).map(|i| (i, tone_at(fraction(i + 0.5)))));
    let mut marks = vec![Mark::line(from, to, Tone::Muted).weight(6.4)];
    for run in pieces.chunk_by(|a, b| a.1 == b.1) {
        let (first, tone) = run[0];
        let [start, end] = [first, first + run.len() as f64].map(|i| from.lerp(to, fraction(i)));
        marks.extend(tone.map(|tone| Mark::line(start, end, tone).weight(5.0)));
    }
    marks
}

/// Draws the span from above: the eye, the screen, the surface, and the ray through each pixel.
pub fn rays(cx: &PanelContext) -> Option<Panel> {
    let reader = CoordinateReader::of(cx)?;
    let lens = reader.lens;
    if !lens.perspective {
        return Some(Panel::note(text!("span-rays-parallel")));
    }
    let Some(span) = FocusedSpan::of(cx, reader) else { return Some(Panel::note(text!("span-idle"))) };
    let [left, right] = span.ends.map(|x| span.point_at(x));
    let point = span.point_at(span.pixel.center().x);
    let alpha = (span.pixel.center().x - span.ends[0]) / (span.ends[1] - span.ends[0]);
    let beta = left.distance(point) / left.distance(right);

    // Each axis is scaled to fill the diagram, which changes no ratio along a line.
    let least_x = left.x.min(right.x).min(0.0);
    let scale = DVec2::new(1.5 / (left.x.max(right.x).max(0.0) - least_x), 1.0 / left.y.max(right.y));
    let eye = DVec2::new(-least_x * scale.x, 0.0);
    let place = |point: DVec2| eye + point * scale;
    let screen_depth = SCREEN_DEPTH * left.y.min(right.y);
    let on_screen = |point: DVec2| place(point * screen_depth / point.y);
    let [screen_left, screen_right, screen_point] = [left, right, point].map(on_screen);
    let [surface_left, surface_right, surface_point] = [left, right, point].map(place);

    let axis_x = -0.1;
    let mut marks = vec![
        Mark::arrow(DVec2::new(axis_x, 0.0), DVec2::new(axis_x, 1.08), Tone::Muted)
            .weight(0.6)
            .label(text!("span-rays-depth")),
    ];
    for (end, name) in [(left, "w₁"), (right, "w₂")] {
        let on_axis = place(end).with_x(axis_x);
        marks.push(Mark::line(on_axis, place(end), Tone::Muted).weight(0.4).dashed());
        marks.push(Mark::text(on_axis - DVec2::new(0.12, 0.0), format!("{name} = {}", trimmed(end.y, 2)), Tone::Ink));
    }
    let shows_triangles = cx.view.is_on(&TRIANGLES);
    let ray_opacity = if shows_triangles { 0.12 } else { 0.35 };
    for pixel in span.pixels().step_by(span.columns.len().div_ceil(MAX_RAYS)) {
        let ray = Mark::line(eye, place(span.point_at(pixel.center().x)), Tone::Eye);
        marks.push(ray.weight(0.5).opacity(ray_opacity).with_subject(Subject::Pixel(pixel)));
    }
    marks.extend(strip([surface_left, surface_right], |beta| span.tone_on_surface(beta)));
    marks.extend(strip([screen_left, screen_right], |alpha| span.tone_on_screen(alpha)));
    marks.push(Mark::text(screen_right + DVec2::new(0.13, -0.02), text!("span-rays-screen"), Tone::Ink));
    let above = DVec2::new(0.0, 0.045);
    let far_end = if left.y > right.y { surface_left } else { surface_right };
    marks.push(Mark::text(far_end + DVec2::new(-0.04, 0.06), text!("span-rays-surface"), Tone::Ink));

    if shows_triangles {
        for (vertex, across, along) in [(surface_point, "X", "w"), (screen_point, "x", "d")] {
            let foot = vertex.with_x(eye.x);
            marks.push(Mark::new(MarkShape::Filled(vec![eye, foot, vertex]), Tone::Accent).opacity(0.14));
            marks.push(Mark::new(MarkShape::Polyline(vec![eye, foot, vertex]), Tone::Accent));
            marks.push(Mark::text(foot.midpoint(vertex) + above, across, Tone::Accent).weight(1.2));
            let beside = DVec2::new(0.045 * (foot.x - vertex.x).signum(), 0.0);
            marks.push(Mark::text(eye.lerp(foot, 0.8) + beside, along, Tone::Accent).weight(1.2));
        }
    } else {
        let beta_label = if cx.hides_answer { "β = ?".to_owned() } else { format!("β = {}", fixed(beta, 2)) };
        let measures = [
            (screen_left, screen_point, -0.8 * above, format!("α = {}", fixed(alpha, 2))),
            (surface_left, surface_point, above, beta_label),
        ];
        for (from, to, offset, label) in measures {
            marks.push(Mark::arrow(from + offset, to + offset, Tone::Accent));
            let label_at = from.midpoint(to) + 2.0 * offset - DVec2::new(0.08, 0.0);
            marks.push(Mark::text(label_at, label, Tone::Accent).weight(1.1));
        }
    }
    marks.push(Mark::line(eye, surface_point, Tone::Accent).weight(1.2).with_subject(Subject::Pixel(span.pixel)));
    marks.extend([screen_point, surface_point].map(|at| Mark::dot(at, Tone::Accent)));
    marks.push(Mark::dot(eye, Tone::Eye).weight(1.3));
    marks.push(Mark::text(eye - above, text!("world-eye"), Tone::Eye));

    let FocusedSpan { pixel, columns, .. } = span;
    let pick = move |at: DVec2| {
        let point = (at - eye) / scale;
        let x = lens.principal_point.x + lens.scale * point.x / point.y.max(1e-9);
        vec![Edit::pick_pixel(Pixel::new((x as u32).clamp(columns.start, columns.end - 1), pixel.y))]
    };
    let canvas = Canvas {
        y_axis: YAxis::Up,
        is_stretchable: true,
        on_click: Some(Arc::new(pick)),
        ..Canvas::diagram(DVec2::new(-0.36, -0.09), DVec2::new(1.58, 1.16), marks)
    };
    let panel = Panel::default().with(canvas).fact("alpha", fixed(alpha, 2)).fact("beta", fixed(beta, 2));
    Some(panel.fact("w", fixed(point.y, 2)))
}

/// Plots w and s along the span, which are curves, and then 1/w and s/w, which are straight lines.
pub fn linear_quantities(cx: &PanelContext) -> Option<Panel> {
    let Some(span) = FocusedSpan::of(cx, CoordinateReader::of(cx)?) else {
        return Some(Panel::note(text!("span-idle")));
    };
    let series = |name: &'static str, color, value: fn(f64, f64) -> f64| {
        let point = |pixel: Pixel| {
            let s = span.reader.exact_surface(span.polygon, pixel).coords.x;
            [pixel.x.into(), value(s.into(), span.point_at(pixel.center().x).y)]
        };
        let points = span.pixels().map(point).collect();
        Series { name: name.into(), tone: Tone::Series(color), stroke: Stroke::Solid, points }
    };
    let plot = |y_label, series| Plot {
        x_label: "x".into(),
        y_label,
        series,
        cursor: Some(span.pixel.x.into()),
        include: vec![[span.pixel.x.into(), 0.0]],
        ..Plot::default()
    };
    let plain = plot(text!("span-undivided"), vec![series("w", 0, |_, w| w), series("s", 1, |s, _| s)]);
    let divided = plot(text!("span-divided"), vec![series("1/w", 0, |_, w| 1.0 / w), series("s/w", 1, |s, w| s / w)]);
    Some(Panel::default().with(plain).with(divided))
}
