//! The scan-line z-buffer's pseudocode, counters and marks, and its one-row depth buffer.

use super::{CLEAR, DEPTH, KEEP, PAIR, SHADE, SOURCE, STORE, Scanline, TEST, WRITE};
use crate::{
    algorithms::scan::{
        self, DONE, Detail, brush,
        exhibits::{Tables, explain_from_input},
        tables::{self, ADVANCE, BUCKETS, ENTER, INSERT, LEAVE, RETIRE, ROW, SORT},
    },
    base::{Pixel, Size, color, number::fixed},
    exhibit::{Canvas, Cells, Explain, Mark, Overlay, Panel, Stage, Subject, Tone, palette},
    step::{Line, Moment, Source},
};
use std::sync::Arc;

impl Explain for Scanline {
    explain_from_input!(sorted.input);

    fn sources() -> Vec<Source> {
        [&[SOURCE, tables::SOURCE], brush::SOURCES].concat()
    }

    fn lines(&self) -> Vec<&'static Line> {
        let own = [
            &BUCKETS, &ROW, &CLEAR, &ENTER, &INSERT, &SORT, &PAIR, &DEPTH, &TEST, &STORE, &SHADE, &WRITE, &KEEP,
            &RETIRE, &LEAVE, &ADVANCE, &DONE,
        ];
        [&own[..], &brush::lines(&self.sorted.input.scene)].concat()
    }

    fn counters(moment: &Moment<Self>) -> Vec<(&'static str, u64)> {
        moment.state.film.counters(moment.state.depths.len())
    }

    fn overlay(moment: &Moment<Self>, _: &Stage) -> Overlay {
        scan::exhibits::overlay(&moment.algorithm.sorted.input, &moment.events, Some(&moment.state.active))
    }
}

/// The buckets and active tables at the cursor.
pub fn tables<'a>(stage: &Stage<'a>) -> Option<Tables<'a>> {
    stage.moment::<Scanline>().map(|moment| (&moment.algorithm.sorted, &moment.state.active, &moment.events[..]))
}

/// ZB: the depth buffer of one row, as a window of cells that follows the current pixel.
pub fn depth_row(stage: &Stage) -> Option<Panel> {
    const WINDOW: u32 = 16;
    let moment = stage.moment::<Scanline>()?;
    let (width, place) = (stage.scene.size.width, moment.event.place);
    let in_hand =
        place.column.or(if let Detail::Span { start, .. } = moment.event.detail { Some(start) } else { None });
    let first = (in_hand.unwrap_or(0) / WINDOW * WINDOW).min(width.saturating_sub(WINDOW));
    let (algorithm, state) = (Arc::clone(&moment.algorithm), Arc::clone(&moment.state));
    let cells = Cells::new(Size::new(width, 1), move |cell| {
        let id = algorithm.sorted.input.scene.geometry.id(state.depths[cell.x as usize].polygon?);
        Some(color::mix(palette::series(id.0), [255; 3], 0.35))
    });
    let (algorithm, state) = (Arc::clone(&moment.algorithm), Arc::clone(&moment.state));
    let cells = cells.text(move |cell| {
        let (input, fragment) = (&algorithm.sorted.input, state.depths[cell.x as usize]);
        let z = fixed(input.screen.depth.z(fragment.depth), input.depth_decimals());
        fragment.polygon.map_or(z.clone(), |polygon| format!("{}\n{z}", input.name(polygon)))
    });
    let mut canvas = Canvas::raster(cells);
    canvas.bounds =
        [Pixel::new(first, 0).center() - 0.5, Pixel::new((first + WINDOW).min(width) - 1, 0).center() + 0.5];
    canvas.rulers = true;
    canvas.marks.extend(place.column.map(|x| Mark::pixel(Pixel::new(x, 0), Tone::Accent)));
    let under = move |point: glam::DVec2| {
        place.row.map(|y| Subject::Pixel(Pixel::new(point.x as u32, y))).into_iter().collect()
    };
    canvas.subjects = Some(Arc::new(under));
    Some(Panel::default().with(canvas))
}
