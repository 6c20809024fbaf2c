//! A canvas's marks, handles and labels.

use super::canvas_transform::CanvasTransform;
use crate::{
    app::widgets::theme::{LABEL_SIZE, Theme},
    base::Language,
    exhibit::{DragHandle, Mark, MarkAnimation, MarkShape},
};
use egui::{Color32, FontId, Galley, Painter, Pos2, Rect, Stroke, Vec2, emath::Rot2, vec2};
use std::{f32::consts::FRAC_PI_4, sync::Arc};

const LINE_WIDTH: f32 = 1.6;
const DOT_RADIUS: f32 = 3.8;
const MAX_LABELS: usize = 400;

/// A label, waiting to be drawn over all the shapes.
struct PendingLabel {
    galley: Arc<Galley>,
    anchor: Pos2,
    /// The side that it would rather be on; none to sit on the anchor.
    side: Option<Vec2>,
    /// Whether it lies over a shape that it does not belong to, and needs a backing.
    has_background: bool,
}

/// A mark as it is when the motions after a step are `share` of the way along, if it is there at all.
pub fn animated(mark: &Mark, share: Option<f32>) -> Option<Mark> {
    let MarkShape::Arrow(from, to) = mark.shape else { return Some(mark.clone()) };
    let tip = from.lerp(to, share.map_or(1.0, f64::from));
    match mark.animation {
        MarkAnimation::Travel => share.map(|_| mark.with_shape(MarkShape::Dot(tip))),
        MarkAnimation::Grow | MarkAnimation::Still => Some(mark.with_shape(MarkShape::Arrow(from, tip))),
    }
}

/// Draws marks.
pub struct MarkPainter {
    painter: Painter,
    theme: Theme,
    transform: CanvasTransform,
    is_over_picture: bool,
    pub has_halo: bool,
    language: Language,
    labels: Vec<PendingLabel>,
}

fn screen_points(shape: &MarkShape<glam::DVec2>, fit: CanvasTransform) -> Vec<Pos2> {
    match shape {
        MarkShape::Polyline(points) | MarkShape::Outline(points) | MarkShape::Filled(points) => {
            points.iter().map(|&point| fit.to_screen(point)).collect()
        }
        MarkShape::Arrow(from, to) => vec![fit.to_screen(*from), fit.to_screen(*to)],
        MarkShape::Dot(at) | MarkShape::Label(at) => vec![fit.to_screen(*at)],
    }
}

/// How far the pointer is from a mark. The inside of an area counts as just within reach, so that lines on it win.
pub fn distance(mark: &Mark, fit: CanvasTransform, pointer: Pos2) -> f32 {
    let points = screen_points(&mark.shape, fit);
    let closed = matches!(mark.shape, MarkShape::Outline(_) | MarkShape::Filled(_));
    let sides =
        points.iter().zip(points.iter().cycle().skip(1)).take(points.len().saturating_sub(usize::from(!closed)));
    let turns: Vec<f32> = sides.clone().map(|(&a, &b)| (b - a).rot90().dot(pointer - a)).collect();
    match mark.shape {
        MarkShape::Dot(_) | MarkShape::Label(_) => points[0].distance(pointer) - DOT_RADIUS * mark.weight,
        MarkShape::Filled(_) if turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0) => 5.9,
        MarkShape::Filled(_) => f32::INFINITY,
        _ => {
            let nearest = |(&a, &b): (&Pos2, &Pos2)| {
                a.lerp(b, ((pointer - a).dot(b - a) / (b - a).length_sq().max(1e-6)).clamp(0.0, 1.0))
            };
            sides.map(|side| nearest(side).distance(pointer)).fold(f32::INFINITY, f32::min)
        }
    }
}

impl MarkPainter {
    pub fn new(
        painter: Painter,
        theme: Theme,
        transform: CanvasTransform,
        is_over_picture: bool,
        language: Language,
    ) -> Self {
        Self { painter, theme, transform, is_over_picture, has_halo: false, language, labels: Vec::new() }
    }

    pub fn draw(&mut self, mark: &Mark, lit: bool) {
        let mut points = screen_points(&mark.shape, self.transform);
        points.dedup_by(|a, b| a.distance_sq(*b) < 1e-4);
        let Some(&last) = points.last().filter(|_| points.iter().all(|point| point.is_finite())) else { return };
        let color = self.theme.tone(mark.tone).gamma_multiply(if lit { mark.opacity.sqrt() } else { mark.opacity });
        let stroke = Stroke::new(LINE_WIDTH * mark.weight + if lit { 2.0 } else { 0.0 }, color);
        let bounds = Rect::from_points(&points);
        let (mut anchor, mut side) = (bounds.center(), None);
        match mark.shape {
            MarkShape::Polyline(_) => self.line(points, stroke, mark.dashed, false),
            MarkShape::Outline(_) => {
                // A frame round one small pixel is opened up until it can be seen.
                let small = points.len() == 4 && self.is_over_picture && bounds.size().max_elem() < 13.0;
                let grow = if small { 13.0 / bounds.size().max_elem().max(0.01) } else { 1.0 };
                let stroke = Stroke::new(if small { stroke.width.min(2.0) } else { stroke.width }, color);
                self.line(
                    points.iter().map(|&point| anchor + (point - anchor) * grow).collect(),
                    stroke,
                    mark.dashed,
                    true,
                );
            }
            MarkShape::Filled(_) => {
                self.area(points, color, if lit { Stroke::new(2.0, self.theme.accent) } else { Stroke::NONE })
            }
            MarkShape::Arrow(..) => {
                let along = (last - points[0]).normalized();
                let head = (5.0 + 2.6 * stroke.width).min(last.distance(points[0]) * 0.6);
                let base = last - along * head;
                self.line(vec![points[0], base + along], stroke, mark.dashed, false);
                self.area(
                    vec![last, base + along.rot90() * head * 0.42, base - along.rot90() * head * 0.42],
                    color,
                    Stroke::NONE,
                );
                (anchor, side) = (last, Some(along));
            }
            MarkShape::Dot(_) => {
                let rim = Stroke::new(
                    1.2,
                    if self.is_over_picture { Color32::BLACK } else { self.theme.card }.gamma_multiply(mark.opacity),
                );
                let radius = DOT_RADIUS * mark.weight + if lit { 2.0 } else { 0.0 };
                self.painter.circle(last, radius, color, if radius > 2.5 { rim } else { Stroke::NONE });
                side = Some(vec2(0.8, -0.6) * (1.0 + (radius - DOT_RADIUS).max(0.0) / 8.0));
            }
            MarkShape::Label(_) => {}
        }
        let Some(words) = &mark.label else { return };
        let size = LABEL_SIZE * if matches!(mark.shape, MarkShape::Label(_)) { mark.weight } else { 1.0 };
        let ink = if matches!(mark.shape, MarkShape::Filled(_)) {
            self.theme.ink
        } else {
            self.theme.tone(mark.tone).gamma_multiply(mark.opacity.max(0.6))
        };
        let galley = self.painter.layout_no_wrap(
            words.localize(self.language),
            FontId::proportional(size.max(self.theme.min_size)),
            ink,
        );
        self.labels.push(PendingLabel {
            galley,
            anchor,
            side,
            has_background: self.is_over_picture || !matches!(mark.shape, MarkShape::Label(_) | MarkShape::Filled(_)),
        });
    }

    fn line(&self, mut points: Vec<Pos2>, stroke: Stroke, dashed: bool, closed: bool) {
        if dashed && Rect::from_points(&points).size().max_elem() < 20_000.0 {
            points.extend(closed.then_some(points[0]));
            self.painter.extend(egui::Shape::dashed_line(&points, stroke, 5.0, 4.0));
            return;
        }
        let behind = if self.is_over_picture { Color32::from_black_alpha(128) } else { self.theme.card };
        let rim = Stroke::new(stroke.width + 1.6, behind.gamma_multiply_u8(stroke.color.a()));
        for stroke in
            ((self.is_over_picture || self.has_halo) && stroke.width > 1.0).then_some(rim).into_iter().chain([stroke])
        {
            self.painter.add(if closed {
                egui::Shape::closed_line(points.clone(), stroke)
            } else {
                egui::Shape::line(points.clone(), stroke)
            });
        }
    }

    /// A mesh, not a feathered shape: feathering throws spikes from the corners of a sliver, and leaves seams in a tiling.
    fn area(&self, points: Vec<Pos2>, color: Color32, outline: Stroke) {
        let mut mesh = egui::Mesh::default();
        points.iter().for_each(|&point| mesh.colored_vertex(point, color));
        (2..points.len() as u32).for_each(|i| mesh.add_triangle(0, i - 1, i));
        self.painter.add(mesh);
        let outline = if outline.is_empty() && color.is_opaque() { Stroke::new(0.8, color) } else { outline };
        if !outline.is_empty() {
            self.painter.extend(
                points
                    .iter()
                    .zip(points.iter().cycle().skip(1))
                    .map(|(&a, &b)| egui::Shape::line_segment([a, b], outline)),
            );
        }
    }

    pub fn handle(&self, handle: &DragHandle, under_pointer: bool) {
        let (at, color) = (self.transform.to_screen(handle.at), self.theme.tone(handle.tone));
        self.painter.circle(at, if under_pointer { 11.0 } else { 8.5 }, color.gamma_multiply(0.25), (1.2, color));
        self.painter.circle_filled(at, 3.5, color);
    }

    /// Draws the labels, each in the nearest place that is clear of the border and of what is `taken`, which it joins.
    /// One that has to go far gets a line to its anchor, and one that has no place at all is left out.
    pub fn draw_labels(self, taken: &mut Vec<Rect>) {
        let clip = self.painter.clip_rect();
        // A label keeps off the pixel that it is about.
        let gap = if self.is_over_picture { (self.transform.scale as f32 / 2.0 + 4.0).clamp(9.0, 30.0) } else { 9.0 };
        let (centred, beside): (Vec<_>, Vec<_>) = self.labels.into_iter().partition(|label| label.side.is_none());
        let labels = centred.into_iter().chain(beside).filter(|label| clip.expand(8.0).contains(label.anchor));
        for PendingLabel { galley, anchor, side, has_background } in labels.take(MAX_LABELS) {
            let size = galley.size();
            let inside = |rect: Rect| {
                rect.translate((clip.min - rect.min).max(Vec2::ZERO) + (clip.max - rect.max).min(Vec2::ZERO))
            };
            let on =
                |side: Vec2, gap: f32| Rect::from_center_size(anchor + side * (size / 2.0 + Vec2::splat(gap)), size);
            let first = side.unwrap_or(Vec2::UP);
            let around = |gap| {
                [0.0, 2.0, -2.0, 4.0, 1.0, -1.0, 3.0, -3.0]
                    .map(|eighths| on(Rot2::from_angle(eighths * FRAC_PI_4) * first, gap))
            };
            let near = match side {
                Some(_) => around(gap)
                    .into_iter()
                    .filter(|rect| clip.contains_rect(*rect))
                    .chain(around(gap).map(inside))
                    .collect(),
                None => [0.0, -0.5, 0.5, -1.0, 1.0].map(|lines| inside(on(Vec2::DOWN * lines, size.y / 2.0))).to_vec(),
            };
            let far = [14.0, 30.0, 50.0]
                .into_iter()
                .filter(|_| has_background)
                .flat_map(|more| around(gap + more).map(inside));
            let is_clear = |rect: &Rect| {
                let ink = rect.shrink2(vec2(-1.0, size.y * 0.12));
                clip.expand(0.1).contains_rect(*rect) && taken.iter().all(|other| !other.intersects(ink))
            };
            let Some(rect) = near.into_iter().chain(far).find(is_clear) else { continue };
            if rect.distance_to_pos(anchor) > gap + 8.0 {
                self.painter.line_segment([anchor, rect.clamp(anchor)], (1.0, self.theme.muted));
            }
            if has_background {
                let fill = self.theme.card.gamma_multiply(if self.is_over_picture { 0.95 } else { 0.72 });
                self.painter.rect_filled(rect.expand2(vec2(2.5, -1.0)), 4.0, fill);
            }
            self.painter.galley(rect.min, galley, self.theme.ink);
            taken.push(rect.shrink2(vec2(-1.0, size.y * 0.12)));
        }
    }
}
