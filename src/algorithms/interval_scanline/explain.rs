//! How the interval scan-line algorithm describes itself: its pseudocode, its tables and its marks.

use super::{INTERVAL, IntervalScanline, SOURCE, SPLIT, State, WINNER, WRITE};
use crate::{
    algorithms::raster_common::{
        DONE, FrameBuffer, RasterInput, Rasteriser,
        edge_tables::{self, BUCKETS, ENTER, INSERT, LEAVE, RETIRE, ROW, SORT},
        panels::overlay::overlay,
        span_shader,
    },
    exhibit::Overlay,
    step::{Line, Paused, SourceFile},
};
use std::any::Any;

impl Rasteriser for IntervalScanline {
    fn input(&self) -> &RasterInput {
        &self.input
    }

    fn frame_buffer(state: &State) -> &FrameBuffer {
        &state.frame_buffer
    }

    fn source_files() -> Vec<SourceFile> {
        [&[SOURCE, edge_tables::SOURCE], span_shader::SOURCES].concat()
    }

    fn pseudocode(&self) -> Vec<&'static Line> {
        let main = [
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
            edge_tables::advance_line(&self.input),
            &DONE,
        ];
        [&main[..], &span_shader::lines(&self.input.scene)].concat()
    }

    fn depth_buffer_len(&self) -> usize {
        0
    }

    fn extra_state(paused: &Paused<Self>) -> Vec<&dyn Any> {
        vec![&paused.state.edge_table, &paused.state.active]
    }

    fn marks(paused: &Paused<Self>) -> Overlay {
        overlay(&paused.algorithm.input, &paused.events, Some(&paused.state.active))
    }
}
