//! The panel that lists the intervals of the current row.

use super::{IntervalScanline, SPLIT};
use crate::{
    algorithms::raster_common::Detail,
    base::{Value, id, text},
    exhibit::{Panel, PanelContext, Row, RowStatus, Subject, Table, Tone, columns, row},
    scene::PolygonIx,
    step::Paused,
};
use std::ops::Range;

/// An interval of the current row that the algorithm has reached.
pub struct RowInterval {
    pub columns: Range<u32>,
    /// The number of polygons that cover it.
    pub covering: usize,
    /// The visible polygon. It is `None` while that is undecided, or if nothing covers the interval.
    pub winner: Option<PolygonIx>,
}

/// Collects the intervals of the current row from the steps so far.
pub fn row_intervals(paused: &Paused<IntervalScanline>) -> Vec<RowInterval> {
    let mut intervals: Vec<RowInterval> = Vec::new();
    for event in &paused.events {
        let Detail::Interval { start, end, covering, winners } = event.detail else { continue };
        match intervals.last_mut() {
            Some(last) if *event.line == SPLIT => last.columns.end = start,
            _ => {
                intervals.retain(|earlier| earlier.columns.start != start);
                intervals.push(RowInterval {
                    columns: start..end,
                    covering,
                    winner: if winners[0] == winners[1] { winners[0] } else { None },
                });
            }
        }
    }
    intervals
}

/// Lists the intervals of the current row so far, with the polygon that is visible in each.
pub fn interval_table(cx: &PanelContext) -> Option<Panel> {
    let paused = cx.paused::<IntervalScanline>()?;
    let input = &paused.algorithm.input;
    let intervals = row_intervals(paused);
    let rows = intervals.iter().enumerate().map(|(i, RowInterval { columns, covering, winner })| {
        let id = winner.map(|polygon| input.scene.geometry.id(polygon));
        let first = columns.start;
        let last = columns.end - 1;
        let pixels =
            if first == last { Value::from(first) } else { text!("interval-range", first = first, last = last).into() };
        let visible = match winner {
            Some(polygon) => Value::from(input.name(*polygon)),
            None if *covering == 0 => id!("scan-background").into(),
            None => Value::Unknown,
        };
        Row {
            status: if i + 1 == intervals.len() { RowStatus::Current } else { RowStatus::Plain },
            tone: Some(id.map_or(Tone::Faint, Tone::polygon)),
            subject: id.map(Subject::Polygon),
            ..row![pixels, *covering, visible]
        }
    });
    let table = Table::new(columns!["pixels", "covering", "seen"], rows);
    let compared = intervals.iter().filter(|interval| interval.covering > 1).count();
    Some(Panel::default().with(table).fact("count", intervals.len()).fact("compared", compared))
}
