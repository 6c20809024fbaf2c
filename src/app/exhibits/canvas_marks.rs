//! Paints a canvas's marks and drag handles, and places their labels so that none overlap.

use super::canvas_transform::CanvasTransform;
use crate::{
    app::widgets::{
        symbol_hover,
        theme::{LABEL_SIZE, Theme},
    },
    base::Language,
    exhibit::{DragHandle, Mark, MarkAnimation, MarkShape},
};
use egui::{Color32, FontId, Galley, Painter, Pos2, Rect, Stroke, Vec2, emath::Rot2, vec2};
use std::{f32::consts::FRAC_PI_4, sync::Arc};

const LINE_WIDTH: f32 = 1.6;
const DOT_RADIUS: f32 = 3.8;
const MAX_LABELS: usize = 400;
/// How near the pointer must be to a mark to hover over it, in points.
pub const HOVER_DISTANCE: f32 = 6.0;

#[derive(Clone, Copy, PartialEq)]
enum PathKind {
    Open,
    Closed,
}

/// A label, waiting to be drawn over all the shapes.
struct PendingLabel {
    galley: Arc<Galley>,
    anchor: Pos2,
    /// The preferred direction from the anchor, or `None` for a label that is centred on it.
    side: Option<Vec2>,
    /// Whether it may lie over other shapes, and so needs a background to be readable.
    has_background: bool,
    is_hovered: bool,
}

/// Returns a mark as it is at some `progress` through the animation after a step, or at rest for `None`. A travelling
/// dot exists only during the animation.
pub fn animated(mark: &Mark, progress: Option<f32>) -> Option<Mark> {
    let MarkShape::Arrow(from, to) = mark.shape else { return Some(mark.clone()) };
    let tip = from.lerp(to, progress.map_or(1.0, f64::from));
    match mark.animation {
        MarkAnimation::Travel => progress.map(|_| mark.with_shape(MarkShape::Dot(tip))),
        MarkAnimation::Grow | MarkAnimation::Still => Some(mark.with_shape(MarkShape::Arrow(from, tip))),
    }
}

/// Draws marks at once, and collects their labels for [`MarkPainter::draw_labels`].
pub struct MarkPainter {
    painter: Painter,
    pub theme: Theme,
    transform: CanvasTransform,
    /// Whether the marks lie over a picture's pixels, and so need a dark rim.
    pub is_over_picture: bool,
    /// Whether lines lie over a scene's own colours, and so need a rim in the colour of the panel.
    pub has_halo: bool,
    language: Language,
    labels: Vec<PendingLabel>,
}

fn screen_points(shape: &MarkShape<glam::DVec2>, transform: CanvasTransform) -> Vec<Pos2> {
    match shape {
        MarkShape::Polyline(points) | MarkShape::Outline(points) | MarkShape::Filled(points) => {
            points.iter().map(|&point| transform.to_screen(point)).collect()
        }
        MarkShape::Arrow(from, to) => vec![transform.to_screen(*from), transform.to_screen(*to)],
        MarkShape::Dot(at) | MarkShape::Label(at) => vec![transform.to_screen(*at)],
    }
}

/// Returns the distance from the pointer to a mark. The inside of a filled shape counts as only just near enough, so
/// that a line drawn on it is nearer.
pub fn distance(mark: &Mark, transform: CanvasTransform, pointer: Pos2) -> f32 {
    let points = screen_points(&mark.shape, transform);
    let closed = matches!(mark.shape, MarkShape::Outline(_) | MarkShape::Filled(_));
    let edge_count = if closed { points.len() } else { points.len().saturating_sub(1) };
    let edges = points.iter().zip(points.iter().cycle().skip(1)).take(edge_count);
    let edge_functions: Vec<f32> = edges.clone().map(|(&a, &b)| (b - a).rot90().dot(pointer - a)).collect();
    match mark.shape {
        MarkShape::Dot(_) | MarkShape::Label(_) => points[0].distance(pointer) - DOT_RADIUS * mark.weight,
        MarkShape::Filled(_)
            if edge_functions.iter().all(|&value| value > 0.0) || edge_functions.iter().all(|&value| value < 0.0) =>
        {
            HOVER_DISTANCE - 0.1
        }
        MarkShape::Filled(_) => f32::INFINITY,
        _ => {
            let nearest = |(&a, &b): (&Pos2, &Pos2)| {
                a.lerp(b, ((pointer - a).dot(b - a) / (b - a).length_sq().max(1e-6)).clamp(0.0, 1.0))
            };
            edges.map(|side| nearest(side).distance(pointer)).fold(f32::INFINITY, f32::min)
        }
    }
}

impl MarkPainter {
    pub fn new(painter: Painter, theme: Theme, transform: CanvasTransform, language: Language) -> Self {
        Self { painter, theme, transform, is_over_picture: false, has_halo: false, language, labels: Vec::new() }
    }

    pub fn draw(&mut self, mark: &Mark, is_hovered: bool) {
        let mut points = screen_points(&mark.shape, self.transform);
        points.dedup_by(|a, b| a.distance_sq(*b) < 1e-4);
        let Some(&last) = points.last() else { return };
        if !points.iter().all(|point| point.is_finite()) {
            return;
        }
        let color =
            self.theme.tone(mark.tone).gamma_multiply(if is_hovered { mark.opacity.sqrt() } else { mark.opacity });
        let stroke = Stroke::new(LINE_WIDTH * mark.weight + if is_hovered { 2.0 } else { 0.0 }, color);
        let bounds = Rect::from_points(&points);
        let mut anchor = bounds.center();
        let mut side = None;
        match mark.shape {
            MarkShape::Polyline(_) => self.line(points, stroke, mark.dashed, PathKind::Open),
            MarkShape::Outline(_) => {
                // The outline of one small pixel is enlarged until it can be seen.
                let is_small = points.len() == 4 && self.is_over_picture && bounds.size().max_elem() < 13.0;
                let grow = if is_small { 13.0 / bounds.size().max_elem().max(0.01) } else { 1.0 };
                let stroke = Stroke::new(if is_small { stroke.width.min(2.0) } else { stroke.width }, color);
                self.line(
                    points.iter().map(|&point| anchor + (point - anchor) * grow).collect(),
                    stroke,
                    mark.dashed,
                    PathKind::Closed,
                );
            }
            MarkShape::Filled(_) => self.fill_polygon(
                points,
                color,
                if is_hovered { Stroke::new(2.0, self.theme.accent) } else { Stroke::NONE },
            ),
            // An arrow with no weight only places its label.
            MarkShape::Arrow(..) if mark.weight == 0.0 => {
                anchor = last;
                side = Some((last - points[0]).normalized());
            }
            MarkShape::Arrow(..) => {
                let along = (last - points[0]).normalized();
                let head = (5.0 + 2.6 * stroke.width).min(last.distance(points[0]) * 0.6);
                let base = last - along * head;
                self.line(vec![points[0], base + along], stroke, mark.dashed, PathKind::Open);
                self.fill_polygon(
                    vec![last, base + along.rot90() * head * 0.42, base - along.rot90() * head * 0.42],
                    color,
                    Stroke::NONE,
                );
                anchor = last;
                side = Some(along);
            }
            MarkShape::Dot(_) => {
                let rim = Stroke::new(
                    1.2,
                    if self.is_over_picture { Color32::BLACK } else { self.theme.card }.gamma_multiply(mark.opacity),
                );
                let radius = DOT_RADIUS * mark.weight + if is_hovered { 2.0 } else { 0.0 };
                self.painter.circle(last, radius, color, if radius > 2.5 { rim } else { Stroke::NONE });
                side = Some(vec2(0.8, -0.6) * (1.0 + (radius - DOT_RADIUS).max(0.0) / 8.0));
            }
            MarkShape::Label(_) => {}
        }
        let Some(text) = &mark.label else { return };
        let size = LABEL_SIZE * if matches!(mark.shape, MarkShape::Label(_)) { mark.weight } else { 1.0 };
        let ink = if matches!(mark.shape, MarkShape::Filled(_)) {
            self.theme.ink
        } else {
            self.theme.tone(mark.tone).gamma_multiply(mark.opacity.max(0.6))
        };
        let galley = self.painter.layout_no_wrap(
            text.localize(self.language),
            FontId::proportional(size.max(self.theme.min_size)),
            ink,
        );
        self.labels.push(PendingLabel {
            galley,
            anchor,
            side,
            is_hovered,
            has_background: self.is_over_picture || !matches!(mark.shape, MarkShape::Label(_) | MarkShape::Filled(_)),
        });
    }

    fn line(&self, mut points: Vec<Pos2>, stroke: Stroke, dashed: bool, kind: PathKind) {
        if dashed && Rect::from_points(&points).size().max_elem() < 20_000.0 {
            if kind == PathKind::Closed {
                points.push(points[0]);
            }
            self.painter.extend(egui::Shape::dashed_line(&points, stroke, 5.0, 4.0));
            return;
        }
        let path = |points, stroke: Stroke| match kind {
            PathKind::Open => egui::Shape::line(points, stroke),
            PathKind::Closed => egui::Shape::closed_line(points, stroke),
        };
        if (self.is_over_picture || self.has_halo) && stroke.width > 1.0 {
            let rim_color = if self.is_over_picture { Color32::from_black_alpha(128) } else { self.theme.card };
            let rim = Stroke::new(stroke.width + 1.6, rim_color.gamma_multiply_u8(stroke.color.a()));
            self.painter.add(path(points.clone(), rim));
        }
        self.painter.add(path(points, stroke));
    }

    /// Fills a convex polygon as a mesh. egui's feathered shapes throw spikes from the vertices of a sliver, and leave
    /// seams between neighbours.
    fn fill_polygon(&self, points: Vec<Pos2>, color: Color32, outline: Stroke) {
        let mut mesh = egui::Mesh::default();
        for &point in &points {
            mesh.colored_vertex(point, color);
        }
        for i in 2..points.len() as u32 {
            mesh.add_triangle(0, i - 1, i);
        }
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

    pub fn draw_handle(&self, handle: &DragHandle, under_pointer: bool) {
        let at = self.transform.to_screen(handle.at);
        let color = self.theme.tone(handle.tone);
        self.painter.circle(at, if under_pointer { 11.0 } else { 8.5 }, color.gamma_multiply(0.25), (1.2, color));
        self.painter.circle_filled(at, 3.5, color);
    }

    /// Draws each label in the nearest position that is inside the clip rectangle and clear of those that are `taken`,
    /// and adds it to them. A label that is far from its anchor gets a leader line, and one that fits nowhere is left
    /// out.
    pub fn draw_labels(self, taken: &mut Vec<Rect>) {
        let clip = self.painter.clip_rect();
        // The gap keeps a label from covering the pixel that it is about.
        let gap = if self.is_over_picture { (self.transform.scale as f32 / 2.0 + 4.0).clamp(9.0, 30.0) } else { 9.0 };
        let (centred, beside): (Vec<_>, Vec<_>) = self.labels.into_iter().partition(|label| label.side.is_none());
        let labels = centred.into_iter().chain(beside).filter(|label| clip.expand(8.0).contains(label.anchor));
        for PendingLabel { galley, anchor, side, has_background, is_hovered } in labels.take(MAX_LABELS) {
            let size = galley.size();
            let moved_inside = |rect: Rect| {
                rect.translate((clip.min - rect.min).max(Vec2::ZERO) + (clip.max - rect.max).min(Vec2::ZERO))
            };
            let beside_anchor =
                |side: Vec2, gap: f32| Rect::from_center_size(anchor + side * (size / 2.0 + Vec2::splat(gap)), size);
            let first = side.unwrap_or(Vec2::UP);
            let around = |gap| {
                [0.0, 2.0, -2.0, 4.0, 1.0, -1.0, 3.0, -3.0]
                    .map(|eighths| beside_anchor(Rot2::from_angle(eighths * FRAC_PI_4) * first, gap))
            };
            let mut candidates: Vec<Rect> = match side {
                Some(_) => around(gap)
                    .into_iter()
                    .filter(|rect| clip.contains_rect(*rect))
                    .chain(around(gap).map(moved_inside))
                    .collect(),
                None => [0.0, -0.5, 0.5, -1.0, 1.0]
                    .map(|lines| moved_inside(beside_anchor(Vec2::DOWN * lines, size.y / 2.0)))
                    .to_vec(),
            };
            if has_background {
                candidates.extend([14.0, 30.0, 50.0].into_iter().flat_map(|more| around(gap + more).map(moved_inside)));
            }
            let is_clear = |rect: &Rect| {
                let ink = rect.shrink2(vec2(-1.0, size.y * 0.12));
                clip.expand(0.1).contains_rect(*rect) && taken.iter().all(|other| !other.intersects(ink))
            };
            let Some(rect) = candidates.into_iter().find(is_clear) else { continue };
            if rect.distance_to_pos(anchor) > gap + 8.0 {
                self.painter.line_segment([anchor, rect.clamp(anchor)], (1.0, self.theme.muted));
            }
            if has_background {
                let fill = self.theme.card.gamma_multiply(if self.is_over_picture { 0.95 } else { 0.72 });
                self.painter.rect_filled(rect.expand2(vec2(2.5, -1.0)), 4.0, fill);
            }
            if is_hovered {
                symbol_hover::light(&self.painter, &self.theme, rect.expand2(vec2(1.0, -2.0)));
            }
            self.painter.galley(rect.min, galley, self.theme.ink);
            taken.push(rect.shrink2(vec2(-1.0, size.y * 0.12)));
        }
    }
}
