//! How the z-buffer with a single depth describes itself: its pseudocode and its buffers.

use super::{COVER, EMPTY, PIXEL, ROW, SOURCE, STORE, SingleDepth, State, TEST, WRITE};
use crate::{
    algorithms::raster_common::{DONE, FrameBuffer, RasterInput, Rasteriser, span_shader},
    step::{Line, SourceFile},
};

impl Rasteriser for SingleDepth {
    fn input(&self) -> &RasterInput {
        &self.input
    }

    fn frame_buffer(state: &State) -> &FrameBuffer {
        &state.frame_buffer
    }

    fn source_files() -> Vec<SourceFile> {
        [&[SOURCE], span_shader::SOURCES].concat()
    }

    fn pseudocode(&self) -> Vec<&'static Line> {
        [&[&ROW, &PIXEL, &COVER, &TEST, &STORE, &WRITE, &EMPTY, &DONE][..], &span_shader::lines(&self.input.scene)]
            .concat()
    }

    fn depth_buffer_len(&self) -> usize {
        1
    }
}
