//! The scan-line z-buffer's pseudocode, counters and marks, and its one-row depth buffer.

use super::{CLEAR, KEEP, PAIR, SHADE, SOURCE, STORE, Scanline, State, TEST, WRITE};
use crate::{
    algorithms::{
        raster_common,
        raster_common::{
            DONE, Detail, FrameBuffer, RasterInput, Rasteriser, edge_tables,
            edge_tables::{BUCKETS, ENTER, INSERT, LEAVE, RETIRE, ROW, SORT},
            span_shader,
        },
    },
    base::{Pixel, Size, color, number::fixed},
    exhibit::{Canvas, Cells, Mark, Overlay, Panel, PanelContext, Subject, Tone, palette},
    step::{Line, Paused, SourceFile},
};
use std::{any::Any, sync::Arc};

impl Rasteriser for Scanline {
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
            edge_tables::advance_line(&self.edge_table.input),
            &DONE,
        ];
        [&own[..], &span_shader::lines(&self.edge_table.input.scene)].concat()
    }

    fn depth_buffer_len(&self) -> usize {
        self.input().scene.size.width as usize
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

/// ZB: the depth buffer of one row, as a window of cells that follows the current pixel.
pub fn depth_row(cx: &PanelContext) -> Option<Panel> {
    const WINDOW: u32 = 16;
    let moment = cx.paused::<Scanline>()?;
    let (width, place) = (cx.scene.size.width, moment.event.place);
    let in_hand =
        place.column.or(if let Detail::Span { start, .. } = moment.event.detail { Some(start) } else { None });
    let first = (in_hand.unwrap_or(0) / WINDOW * WINDOW).min(width.saturating_sub(WINDOW));
    let (algorithm, state) = (Arc::clone(&moment.algorithm), Arc::clone(&moment.state));
    let cells = Cells::new(Size::new(width, 1), move |cell| {
        let id = algorithm.edge_table.input.scene.geometry.id(state.depths[cell.x as usize].polygon?);
        Some(color::mix(palette::series_color(id.0), [255; 3], 0.35))
    });
    let (algorithm, state) = (Arc::clone(&moment.algorithm), Arc::clone(&moment.state));
    let cells = cells.text(move |cell| {
        let (input, fragment) = (&algorithm.edge_table.input, state.depths[cell.x as usize]);
        let z = fixed(input.screen.depth.z(fragment.depth), input.depth_decimals());
        Some(fragment.polygon.map_or(z.to_string(), |polygon| format!("{}\n{z}", input.name(polygon))))
    });
    let mut canvas = Canvas::raster(cells);
    canvas.bounds =
        [Pixel::new(first, 0).center() - 0.5, Pixel::new((first + WINDOW).min(width) - 1, 0).center() + 0.5];
    canvas.rulers = true;
    canvas.marks.extend(place.column.map(|x| Mark::pixel(Pixel::new(x, 0), Tone::Accent)));
    let under = move |point: glam::DVec2| {
        let cell = Size::new(width, 1).pixel_at(point);
        cell.zip(place.row).map(|(cell, y)| Subject::Pixel(Pixel::new(cell.x, y))).into_iter().collect()
    };
    canvas.subjects_at = Some(Arc::new(under));
    Some(Panel::default().with(canvas))
}
