//! The interval scan line's pseudocode, counters and marks, and the table of a row's intervals.

use super::{INTERVAL, IntervalScanline, SOURCE, SPLIT, State, WINNER, WRITE};
use crate::{
    algorithms::{
        raster_common,
        raster_common::{
            DONE, Detail, FrameBuffer, RasterInput, Rasteriser, edge_tables,
            edge_tables::{BUCKETS, ENTER, INSERT, LEAVE, RETIRE, ROW, SORT},
            span_shader,
        },
    },
    base::{Value, id, text},
    exhibit::{Overlay, Panel, PanelContext, Row, RowStatus, Subject, Table, Tone, columns, row},
    scene::PolygonIx,
    step::{Line, Paused, SourceFile},
};
use std::{any::Any, ops::Range};

impl Rasteriser for IntervalScanline {
    fn input(&self) -> &RasterInput {
        &self.edge_table.input
    }

    fn frame_buffer(state: &State) -> &FrameBuffer {
        &state.frame_buffer
    }

    fn source_files() -> Vec<SourceFile> {
        [&[SOURCE, edge_tables::SOURCE], span_shader::SOURCES].concat()
    }

    fn pseudocode(&self) -> Vec<&'static Line> {
        let own = [
            &BUCKETS,
            &ROW,
            &ENTER,
            &INSERT,
            &SORT,
            &INTERVAL,
            &WINNER,
            &SPLIT,
            &WRITE,
            &RETIRE,
            &LEAVE,
            edge_tables::advance_line(&self.edge_table.input),
            &DONE,
        ];
        [&own[..], &span_shader::lines(&self.edge_table.input.scene)].concat()
    }

    fn depth_buffer_len(&self) -> usize {
        0
    }

    fn tables(moment: &Paused<Self>) -> Vec<&dyn Any> {
        vec![&moment.algorithm.edge_table, &moment.state.active]
    }

    fn marks(moment: &Paused<Self>) -> Overlay {
        raster_common::panels::active_tables::overlay(
            &moment.algorithm.edge_table.input,
            &moment.events,
            Some(&moment.state.active),
        )
    }
}

/// An interval that the current row has come to.
pub struct RowInterval {
    pub columns: Range<u32>,
    pub covering: usize,
    /// `None` while undecided, or if nothing covers it.
    pub winner: Option<PolygonIx>,
}

/// The intervals of the current row so far: a fold of its steps.
pub fn row_intervals(moment: &Paused<IntervalScanline>) -> Vec<RowInterval> {
    let mut found: Vec<RowInterval> = Vec::new();
    for event in &moment.events {
        let Detail::Interval { start, end, covering, winners } = event.detail else { continue };
        match found.last_mut() {
            Some(last) if *event.line == SPLIT => last.columns.end = start,
            _ => {
                found.retain(|earlier| earlier.columns.start != start);
                found.push(RowInterval {
                    columns: start..end,
                    covering,
                    winner: winners[0].filter(|_| winners[0] == winners[1]),
                });
            }
        }
    }
    found
}

/// The intervals of the current row so far, with their winners.
pub fn interval_table(cx: &PanelContext) -> Option<Panel> {
    let moment = cx.paused::<IntervalScanline>()?;
    let (input, found) = (&moment.algorithm.edge_table.input, row_intervals(moment));
    let rows = found.iter().enumerate().map(|(i, RowInterval { columns, covering, winner })| {
        let id = winner.map(|polygon| input.scene.geometry.id(polygon));
        let (first, last) = (columns.start, columns.end - 1);
        let pixels =
            if first == last { Value::from(first) } else { text!("interval-range", first = first, last = last).into() };
        let seen = match winner {
            Some(polygon) => Value::from(input.name(*polygon)),
            None if *covering == 0 => id!("scan-background").into(),
            None => Value::Unknown,
        };
        Row {
            status: if i + 1 == found.len() { RowStatus::Current } else { RowStatus::Plain },
            tone: Some(id.map_or(Tone::Faint, Tone::polygon)),
            subject: id.map(Subject::Polygon),
            ..row![pixels, *covering, seen]
        }
    });
    Some(
        Panel::default()
            .with(Table::new(columns!["pixels", "covering", "seen"], rows))
            .fact("count", found.len())
            .fact("compared", found.iter().filter(|it| it.covering > 1).count()),
    )
}
