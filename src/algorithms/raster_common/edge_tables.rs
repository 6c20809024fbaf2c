//! The Y buckets and the active tables that scan-line algorithms keep from row to row.

use super::{Detail, LitPolygon, RasterCounters, RasterInput, gouraud};
use crate::{
    pipeline::raster::{Depth, Edge, Span, edge_stepping},
    scene::PolygonIx,
    step::{Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use std::{collections::BTreeMap, sync::Arc};

pub const SOURCE: SourceFile = this_source!("edge_tables.rs");

pub const BUCKETS: Line = Line::landmark("tables-buckets");
pub const ROW: Line = Line::new("tables-row", 0, &[Level::Row]);
pub const ENTER: Line = Line::new("tables-enter", 1, &[Level::Polygon]);
pub const INSERT: Line = Line::new("tables-insert", 1, &[]);
pub const SORT: Line = Line::new("tables-sort", 1, &[]);
pub const RETIRE: Line = Line::new("tables-retire", 1, &[]);
pub const LEAVE: Line = Line::new("tables-leave", 1, &[Level::Polygon]);
const ADVANCE_RECIPROCAL: Line = Line::new("reciprocal-advance", 1, &[]).calling(&edge_stepping::SOURCE, "advance");
pub const ADVANCE: Line = Line::new("tables-advance", 1, &[]).calling(&edge_stepping::SOURCE, "advance");

/// The line on which edges step to the next row, which says what they carry in this view.
pub fn advance_line(input: &RasterInput) -> &'static Line {
    if input.screen.lens.perspective { &ADVANCE_RECIPROCAL } else { &ADVANCE }
}

/// What starts on one row.
#[derive(Clone, Debug, Default)]
pub struct Bucket {
    pub polygons: Vec<PolygonIx>,
    /// Each as a polygon and an index into its edges.
    pub edges: Vec<(PolygonIx, u32)>,
}

/// The input of a scan-line algorithm: one bucket a row.
#[derive(Clone)]
pub struct EdgeTable {
    pub input: RasterInput,
    pub buckets: Arc<Vec<Bucket>>,
}

impl EdgeTable {
    pub fn new(input: RasterInput, previous: Option<&Self>) -> Self {
        if let Some(previous) =
            previous.filter(|previous| Arc::ptr_eq(&previous.input.polygon_bounds, &input.polygon_bounds))
        {
            return Self { input, buckets: Arc::clone(&previous.buckets) };
        }
        let mut buckets = vec![Bucket::default(); input.scene.size.height as usize];
        for polygon in input.polygon_bounds.iter().filter_map(|extent| input.screen.project(extent.polygon)) {
            buckets[polygon.rows.start as usize].polygons.push(polygon.index);
            for (number, edge) in (0..).zip(&polygon.edges).filter(|(_, edge)| edge.rows.end > 0) {
                if let Some(bucket) = buckets.get_mut(edge.rows.start.max(0) as usize) {
                    bucket.edges.push((polygon.index, number));
                }
            }
        }
        Self { input, buckets: Arc::new(buckets) }
    }
}

/// A row of the active edge table.
#[derive(Clone, Debug, PartialEq)]
pub struct ActiveEdge {
    pub owner: Arc<LitPolygon>,
    pub edge: Edge,
    /// The polygon's depth at the first pixel centre on or after the crossing.
    pub depth: Depth,
    pub retired: bool,
}

impl ActiveEdge {
    pub fn polygon(&self) -> PolygonIx {
        self.owner.polygon.index
    }

    /// The polygon's depth at column `x` of the current row.
    pub fn depth_at(&self, x: u32) -> Depth {
        Depth(self.depth.0 + self.owner.polygon.plane.dx * (i64::from(x) - i64::from(self.edge.column())))
    }

    /// x ← x + Δx, and the same for z or, in perspective, for 1/z.
    pub fn advance(&mut self) {
        let (plane, before) = (&self.owner.polygon.plane, self.edge.column());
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
    /// Brings in what starts on row `y`, and sorts the edges by x.
    pub fn begin_row(
        &mut self,
        from: &EdgeTable,
        y: u32,
        counters: &mut RasterCounters,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let (input, bucket) = (&from.input, &from.buckets[y as usize]);
        for polygon in bucket.polygons.iter().filter_map(|&index| input.screen.project(index)) {
            let index = polygon.index;
            self.polygons.insert(index, Arc::new(gouraud::light_polygon(input, polygon, counters, probe)?));
            probe.report(&ENTER, input.place(index).row(y), Detail::Polygon(index))?;
        }
        for &(index, number) in &bucket.edges {
            let owner = Arc::clone(&self.polygons[&index]);
            let (edge, plane) = (owner.polygon.edges[number as usize].at_row(y as i32), owner.polygon.plane);
            let depth = Depth(plane.origin + plane.dy * i64::from(y) + plane.dx * i64::from(edge.column()));
            let detail = Detail::edge(index, &edge);
            self.edges.push(ActiveEdge { owner, edge, depth, retired: false });
            probe.report(&INSERT, input.place(index).row(y), detail)?;
        }
        self.edges.sort_by(|a, b| a.edge.cmp_x_then_slope(&b.edge));
        probe.report(&SORT, Place::NOWHERE.row(y), Detail::Count(self.edges.len()))
    }

    /// Pairs each edge with the next one of the same polygon. Gives the left edge and the span of each pair.
    pub fn pairs(&self, y: u32) -> Vec<(&ActiveEdge, Span)> {
        let (mut pairs, mut taken) = (Vec::new(), vec![false; self.edges.len()]);
        for (i, left) in self.edges.iter().enumerate() {
            if !taken[i]
                && let Some(j) = (i + 1..self.edges.len()).find(|&j| self.edges[j].polygon() == left.polygon())
            {
                taken[j] = true;
                pairs.push((left, left.owner.polygon.span(y, &left.edge, &self.edges[j].edge)));
            }
        }
        pairs
    }

    /// Drops what ends on row `y`, and moves the remaining edges on to the next.
    pub fn end_row(&mut self, input: &RasterInput, y: u32, probe: &mut impl Probe<Detail>) -> Result<(), Break> {
        for active in self.edges.iter_mut().filter(|active| active.edge.rows.end <= y as i32 + 1) {
            active.retired = true;
            probe.report(
                &RETIRE,
                input.place(active.polygon()).row(y),
                Detail::edge(active.polygon(), &active.edge),
            )?;
        }
        self.edges.retain(|active| !active.retired);
        for (index, _) in self.polygons.extract_if(.., |_, drawn| drawn.polygon.rows.end <= y + 1) {
            probe.report(&LEAVE, input.place(index).row(y), Detail::Polygon(index))?;
        }
        for active in &mut self.edges {
            active.advance();
            probe.report(
                advance_line(input),
                input.place(active.polygon()).row(y),
                Detail::edge(active.polygon(), &active.edge),
            )?;
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.edges[..]) + self.polygons.len() * size_of::<LitPolygon>()
    }
}
