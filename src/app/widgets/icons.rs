//! The icons on buttons. They are drawn as shapes, so that they are sharp at any size and need no font.

use super::theme::bold;
use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

/// A picture on a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    First,
    Back,
    Play,
    Pause,
    Forward,
    Last,
    Up,
    Down,
    Undo,
    Redo,
    Theme,
    Help,
    More,
    Close,
    Search,
    Move,
    Rotate,
    Scale,
    Copy,
    Trash,
    Pen,
    Notes,
    Qr,
}

impl Icon {
    pub fn paint(self, painter: &Painter, center: Pos2, color: Color32) {
        let is_mirrored = matches!(self, Self::First | Self::Back | Self::Redo);
        let at = |&(x, y): &(f32, f32)| {
            center + vec2(if is_mirrored { -x } else { x }, if self == Self::Up { -y } else { y })
        };
        let stroke = Stroke::new(1.8, color);
        let line = |points: &[(f32, f32)]| {
            painter.add(Shape::line(points.iter().map(at).collect(), stroke));
        };
        let fill = |points: &[(f32, f32)]| {
            painter.add(Shape::convex_polygon(points.iter().map(at).collect(), color, Stroke::NONE));
        };
        let arc = |x: f32, y: f32, radius: f32, degrees: std::ops::RangeInclusive<i16>| -> Vec<(f32, f32)> {
            degrees
                .step_by(15)
                .map(|degrees| f32::from(degrees).to_radians().sin_cos())
                .map(|(sin, cos)| (x + radius * cos, y + radius * sin))
                .collect()
        };
        match self {
            Self::Back | Self::Forward => line(&[(-2.5, -5.5), (3.0, 0.0), (-2.5, 5.5)]),
            Self::First | Self::Last => {
                line(&[(-4.5, -5.5), (1.0, 0.0), (-4.5, 5.5)]);
                line(&[(4.5, -6.0), (4.5, 6.0)]);
            }
            Self::Up | Self::Down => line(&[(-4.5, -2.0), (0.0, 2.5), (4.5, -2.0)]),
            Self::Play => fill(&[(-4.0, -6.5), (7.0, 0.0), (-4.0, 6.5)]),
            Self::Pause => {
                for x in [-5.0, 1.5] {
                    fill(&[(x, -6.0), (x + 3.5, -6.0), (x + 3.5, 6.0), (x, 6.0)]);
                }
            }
            Self::Undo | Self::Redo => {
                line(&[vec![(-6.0, -2.5)], arc(2.0, 1.75, 4.25, -90..=90), vec![(-2.0, 6.0)]].concat());
                line(&[(-2.5, -6.0), (-6.0, -2.5), (-2.5, 1.0)]);
            }
            Self::Theme => {
                painter.circle_stroke(center, 6.5, Stroke::new(1.5, color));
                fill(&arc(0.0, 0.0, 6.5, -90..=90));
            }
            Self::Help => {
                painter.text(center, egui::Align2::CENTER_CENTER, "?", bold(17.0), color);
            }
            Self::More => {
                for x in [-5.0, 0.0, 5.0] {
                    painter.circle_filled(at(&(x, 0.0)), 1.5, color);
                }
            }
            Self::Close => {
                line(&[(-4.5, -4.5), (4.5, 4.5)]);
                line(&[(4.5, -4.5), (-4.5, 4.5)]);
            }
            Self::Move => {
                for (x, y) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
                    line(&[(0.0, 0.0), (5.0 * x, 5.0 * y)]);
                    fill(&[
                        (8.5 * x, 8.5 * y),
                        (4.5 * x - 3.0 * y, 4.5 * y + 3.0 * x),
                        (4.5 * x + 3.0 * y, 4.5 * y - 3.0 * x),
                    ]);
                }
            }
            Self::Rotate => {
                line(&arc(0.0, 0.0, 5.8, 30..=315));
                fill(&[(7.2, -6.8), (7.2, -0.8), (1.2, -1.4)]);
            }
            Self::Scale => {
                line(&[(-5.0, -5.0), (5.0, 5.0)]);
                for end in [-5.2, 5.2] {
                    line(&[(end, 0.0), (end, end), (0.0, end)]);
                }
            }
            Self::Copy => {
                line(&[(-2.0, -2.0), (6.0, -2.0), (6.0, 6.0), (-2.0, 6.0), (-2.0, -2.8)]);
                line(&[(-5.5, 3.0), (-5.5, -5.5), (3.0, -5.5)]);
            }
            Self::Trash => {
                line(&[(-6.0, -4.0), (6.0, -4.0)]);
                line(&[(-2.2, -6.4), (2.2, -6.4)]);
                line(&[(-4.4, -4.0), (-3.6, 6.4), (3.6, 6.4), (4.4, -4.0)]);
            }
            Self::Pen => line(&[(-6.0, 6.0), (-5.0, 2.0), (3.5, -6.5), (6.5, -3.5), (-2.0, 5.0), (-6.0, 6.0)]),
            Self::Notes => {
                for (y, end) in [(-4.5, 6.0), (0.0, 6.0), (4.5, 1.0)] {
                    line(&[(-6.0, y), (end, y)]);
                }
            }
            Self::Qr => {
                for (x, y) in [(-6.0, -6.0), (1.5, -6.0), (-6.0, 1.5)] {
                    line(&[(x, y), (x + 4.5, y), (x + 4.5, y + 4.5), (x, y + 4.5), (x, y - 0.9)]);
                }
                fill(&[(2.0, 2.0), (6.0, 2.0), (6.0, 6.0), (2.0, 6.0)]);
            }
            Self::Search => {
                painter.circle_stroke(at(&(-1.0, -1.0)), 4.5, Stroke::new(1.6, color));
                line(&[(2.4, 2.4), (6.0, 6.0)]);
            }
        }
    }
}
