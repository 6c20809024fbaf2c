//! How the scan-line z-buffer describes itself: its pseudocode, its tables and its marks.

use super::{CLEAR, KEEP, PAIR, SHADE, SOURCE, STORE, Scanline, State, TEST, WRITE};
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

impl Rasteriser for Scanline {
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
            &CLEAR,
            &ENTER,
            &INSERT,
            &SORT,
            &PAIR,
            self.depth_line(),
            &TEST,
            &STORE,
            &SHADE,
            &WRITE,
            &KEEP,
            &RETIRE,
            &LEAVE,
            edge_tables::advance_line(&self.input),
            &DONE,
        ];
        [&main[..], &span_shader::lines(&self.input.scene)].concat()
    }

    fn depth_buffer_len(&self) -> usize {
        self.input().scene.size.width as usize
    }

    fn extra_state(paused: &Paused<Self>) -> Vec<&dyn Any> {
        vec![&paused.state.edge_table, &paused.state.active]
    }

    fn marks(paused: &Paused<Self>) -> Overlay {
        overlay(&paused.algorithm.input, &paused.events, Some(&paused.state.active))
    }
}
