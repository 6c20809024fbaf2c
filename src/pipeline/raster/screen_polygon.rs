//! A polygon on the screen, and the spans that it covers.

use super::{DepthPlane, Edge, FillRule, SubpixelPoint};
use crate::{base::Pixel, scene::PolygonIx};
use glam::DVec3;
use smallvec::SmallVec;
use std::ops::Range;

/// A vertex of a clipped and projected polygon.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScreenVertex {
    pub screen: SubpixelPoint,
    pub eye: DVec3,
}

/// The pixels of one row between a pair of edges.
#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub y: u32,
    /// The columns, cut to the screen. The range may be empty.
    pub columns: Range<u32>,
    pub left: Edge,
    pub right: Edge,
}

impl Span {
    pub fn pixels(&self) -> impl Iterator<Item = Pixel> + use<> {
        let y = self.y;
        self.columns.clone().map(move |x| Pixel::new(x, y))
    }
}

/// A polygon ready to be filled by the even-odd rule.
#[derive(Clone, Debug, PartialEq)]
pub struct ScreenPolygon {
    pub index: PolygonIx,
    /// The polygon's own vertices in order, followed by any that clipping made.
    pub vertices: SmallVec<[ScreenVertex; 4]>,
    /// The whole boundary, as pairs of indices into `vertices`.
    pub sides: SmallVec<[[u32; 2]; 4]>,
    /// The sides that cross at least one row, each at its first row.
    pub edges: SmallVec<[Edge; 4]>,
    pub plane: DepthPlane,
    /// The rows and columns of the screen that it can touch.
    pub rows: Range<u32>,
    pub columns: Range<u32>,
    pub fill_rule: FillRule,
}

impl ScreenPolygon {
    /// Returns the span between two crossings of row `y`.
    #[inline]
    pub fn span(&self, y: u32, left: &Edge, right: &Edge) -> Span {
        let end = right.column() + i32::from(self.fill_rule == FillRule::AllEdges && right.hits_center());
        let [start, end] =
            [left.column(), end].map(|x| x.clamp(self.columns.start as i32, self.columns.end as i32) as u32);
        Span { y, columns: start..end, left: left.clone(), right: right.clone() }
    }

    /// Returns the spans of row `y` from left to right, leaving out empty ones.
    pub fn spans(&self, y: u32) -> SmallVec<[Span; 1]> {
        let crossing = self.edges.iter().filter(|edge| edge.rows.contains(&(y as i32)));
        let mut crossings: SmallVec<[Edge; 4]> = crossing.map(|edge| edge.at_row(y as i32)).collect();
        crossings.sort_by(Edge::cmp_x);
        let spans = crossings.as_chunks().0.iter().map(|[left, right]| self.span(y, left, right));
        spans.filter(|span| !span.columns.is_empty()).collect()
    }

    /// Calls `visit` with the row and columns of every span above row `end`. It steps the edges from row to row, and so
    /// is much faster than calling [`Self::spans`] for each.
    #[inline(always)]
    pub fn for_each_run(&self, end: u32, mut visit: impl FnMut(u32, Range<u32>)) {
        let first = self.rows.start as i32;
        let mut edges: SmallVec<[Edge; 8]> = self.edges.iter().map(|it| it.at_row(first.max(it.rows.start))).collect();
        let mut crossings = SmallVec::<[u32; 8]>::new();
        for y in self.rows.start..self.rows.end.min(end) {
            crossings.clear();
            for edge in edges.iter_mut().filter(|edge| edge.rows.contains(&(y as i32))) {
                crossings.push(edge.column().max(self.columns.start as i32).min(self.columns.end as i32) as u32);
                edge.advance();
            }
            if crossings.len() > 2 {
                crossings.sort_unstable();
            }
            for &[a, b] in crossings.as_chunks().0 {
                visit(y, a.min(b)..a.max(b));
            }
        }
    }

    /// Returns the span that contains `pixel`, if the polygon covers it.
    pub fn span_at(&self, pixel: Pixel) -> Option<Span> {
        if !self.rows.contains(&pixel.y) || !self.columns.contains(&pixel.x) {
            return None;
        }
        self.spans(pixel.y).into_iter().find(|span| span.columns.contains(&pixel.x))
    }

    /// Returns the top and bottom vertices of an edge, and the fraction of the way between them at which row `y` lies.
    pub fn along(&self, edge: &Edge, y: u32) -> ([ScreenVertex; 2], f64) {
        let [top, bottom] = edge.ends.map(|end| self.vertices[end as usize]);
        let from = top.screen.point().y;
        let to = bottom.screen.point().y;
        ([top, bottom], (f64::from(y) + 0.5 - from) / (to - from))
    }
}
