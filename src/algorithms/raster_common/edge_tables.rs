//! The edge table and the active tables that the scan-line algorithms keep from row to row.

use super::{Detail, LitPolygon, RasterCounters, RasterInput, gouraud};
use crate::{
    pipeline::raster::{Depth, Edge, Span, edge_stepping},
    scene::PolygonIx,
    step::{Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use std::{collections::BTreeMap, sync::Arc};

pub const SOURCE: SourceFile = this_source!("edge_tables.rs");

pub const BUCKETS: Line = Line::landmark("tables-buckets").calling(&SOURCE, "build");
pub const ROW: Line = Line::new("tables-row", 0, &[Level::Row]);
pub const ENTER: Line = Line::new("tables-enter", 1, &[Level::Polygon]);
pub const INSERT: Line = Line::new("tables-insert", 1, &[]);
pub const SORT: Line = Line::new("tables-sort", 1, &[]);
pub const RETIRE: Line = Line::new("tables-retire", 1, &[]);
pub const LEAVE: Line = Line::new("tables-leave", 1, &[Level::Polygon]);
const ADVANCE_RECIPROCAL: Line = Line::new("reciprocal-advance", 1, &[]).calling(&edge_stepping::SOURCE, "advance");
pub const ADVANCE: Line = Line::new("tables-advance", 1, &[]).calling(&edge_stepping::SOURCE, "advance");

/// Returns the line on which the edges advance to the next row. Its text names z or 1/z, whichever this view
/// interpolates.
pub fn advance_line(input: &RasterInput) -> &'static Line {
    if input.screen.lens.perspective { &ADVANCE_RECIPROCAL } else { &ADVANCE }
}

/// The polygons and edges that start on one row.
#[derive(Clone, Debug, Default)]
pub struct Bucket {
    pub polygons: Vec<PolygonIx>,
    /// Each edge is given by its polygon and its index among that polygon's edges.
    pub edges: Vec<(PolygonIx, u32)>,
}

/// The edge table, which has one bucket for each row. It is empty until the algorithm's first step has built it.
#[derive(Clone, Debug, Default)]
pub struct EdgeTable {
    pub buckets: Arc<Vec<Bucket>>,
}

impl EdgeTable {
    /// Sorts the polygons and their edges into buckets. The table is cached for as long as the view stays the same.
    pub fn build(input: &RasterInput) -> Self {
        let table = input.edge_table.get_or_init(|| {
            let mut buckets = vec![Bucket::default(); input.scene.size.height as usize];
            for polygon in input.polygon_bounds.iter().filter_map(|bounds| input.screen.project(bounds.polygon)) {
                buckets[polygon.rows.start as usize].polygons.push(polygon.index);
                for (number, edge) in (0..).zip(&polygon.edges).filter(|(_, edge)| edge.rows.end > 0) {
                    if let Some(bucket) = buckets.get_mut(edge.rows.start.max(0) as usize) {
                        bucket.edges.push((polygon.index, number));
                    }
                }
            }
            Self { buckets: Arc::new(buckets) }
        });
        table.clone()
    }
}

/// A row of the active edge table.
#[derive(Clone, Debug, PartialEq)]
pub struct ActiveEdge {
    pub owner: Arc<LitPolygon>,
    pub edge: Edge,
    /// The polygon's depth at the first pixel centre on or after the crossing.
    pub depth: Depth,
    /// Whether the edge has ended. It stays in the table until all that end on this row have been reported.
    pub retired: bool,
}

impl ActiveEdge {
    pub fn polygon(&self) -> PolygonIx {
        self.owner.polygon.index
    }

    /// Returns the polygon's depth at column `x` of the current row.
    pub fn depth_at(&self, x: u32) -> Depth {
        Depth(self.depth.0 + self.owner.polygon.plane.dx * (i64::from(x) - i64::from(self.edge.column())))
    }

    /// Moves to the next row: x ← x + Δx, and likewise for z or, in perspective, for 1/z.
    pub fn advance(&mut self) {
        let plane = &self.owner.polygon.plane;
        let before = self.edge.column();
        self.edge.advance();
        self.depth.0 += plane.dy + plane.dx * i64::from(self.edge.column() - before);
    }
}

/// The active polygon table and the active edge table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActiveTables {
    pub polygons: BTreeMap<PolygonIx, Arc<LitPolygon>>,
    pub edges: Vec<ActiveEdge>,
}

impl ActiveTables {
    /// Activates the polygons and edges that start on row `y`, and sorts the edges by x.
    pub fn begin_row(
        &mut self,
        input: &RasterInput,
        edge_table: &EdgeTable,
        y: u32,
        counters: &mut RasterCounters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let bucket = &edge_table.buckets[y as usize];
        for polygon in bucket.polygons.iter().filter_map(|&index| input.screen.project(index)) {
            let index = polygon.index;
            self.polygons.insert(index, Arc::new(gouraud::light_polygon(input, polygon, counters, probe)?));
            probe.report(&ENTER, input.place(index).row(y), Detail::Polygon(index))?;
        }
        for &(index, number) in &bucket.edges {
            let owner = Arc::clone(&self.polygons[&index]);
            let edge = owner.polygon.edges[number as usize].at_row(y as i32);
            let plane = owner.polygon.plane;
            let depth = Depth(plane.origin + plane.dy * i64::from(y) + plane.dx * i64::from(edge.column()));
            let detail = Detail::edge(index, &edge);
            self.edges.push(ActiveEdge { owner, edge, depth, retired: false });
            probe.report(&INSERT, input.place(index).row(y), detail)?;
        }
        self.edges.sort_by(|a, b| a.edge.cmp_x_then_slope(&b.edge));
        probe.report(&SORT, Place::NOWHERE.row(y), Detail::Count(self.edges.len()))
    }

    /// Pairs each edge with the next one of the same polygon. Returns the left edge and the span of each pair.
    pub fn pairs(&self, y: u32) -> Vec<(&ActiveEdge, Span)> {
        let mut pairs = Vec::new();
        let mut is_paired = vec![false; self.edges.len()];
        for (i, left) in self.edges.iter().enumerate() {
            if !is_paired[i]
                && let Some(j) = (i + 1..self.edges.len()).find(|&j| self.edges[j].polygon() == left.polygon())
            {
                is_paired[j] = true;
                pairs.push((left, left.owner.polygon.span(y, &left.edge, &self.edges[j].edge)));
            }
        }
        pairs
    }

    /// Removes the polygons and edges that end on row `y`, and advances the other edges to the next row.
    pub fn end_row(&mut self, input: &RasterInput, y: u32, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        let place = |polygon| input.place(polygon).row(y);
        for active in self.edges.iter_mut().filter(|active| active.edge.rows.end <= y as i32 + 1) {
            active.retired = true;
            probe.report(&RETIRE, place(active.polygon()), Detail::edge(active.polygon(), &active.edge))?;
        }
        self.edges.retain(|active| !active.retired);
        for (index, _) in self.polygons.extract_if(.., |_, lit_polygon| lit_polygon.polygon.rows.end <= y + 1) {
            probe.report(&LEAVE, place(index), Detail::Polygon(index))?;
        }
        for active in &mut self.edges {
            active.advance();
            probe.report(advance_line(input), place(active.polygon()), Detail::edge(active.polygon(), &active.edge))?;
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.edges[..]) + self.polygons.len() * size_of::<LitPolygon>()
    }
}
