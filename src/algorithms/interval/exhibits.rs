//! The interval scan line's pseudocode, counters and marks, and the table of a row's intervals.

use super::{INTERVAL, Interval, SOURCE, SPLIT, State, WINNER, WRITE};
use crate::{
    algorithms::scan::{
        self, DONE, Detail, Film, Input, Rasteriser, span,
        tables::{self, BUCKETS, ENTER, INSERT, LEAVE, RETIRE, ROW, SORT},
    },
    base::{Value, id, text},
    exhibit::{Overlay, Panel, PanelContext, Row, Standing, Subject, Table, Tone, columns, row},
    scene::PolygonIx,
    step::{Line, Moment, Source},
};
use std::{any::Any, ops::Range};

impl Rasteriser for Interval {
    fn input(&self) -> &Input {
        &self.sorted.input
    }

    fn film(state: &State) -> &Film {
        &state.film
    }

    fn files() -> Vec<Source> {
        [&[SOURCE, tables::SOURCE], span::SOURCES].concat()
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
            tables::advance_line(&self.sorted.input),
            &DONE,
        ];
        [&own[..], &span::lines(&self.sorted.input.scene)].concat()
    }

    fn depths_kept(&self) -> usize {
        0
    }

    fn tables(moment: &Moment<Self>) -> Vec<&dyn Any> {
        vec![&moment.algorithm.sorted, &moment.state.active]
    }

    fn marks(moment: &Moment<Self>) -> Overlay {
        scan::exhibits::overlay(&moment.algorithm.sorted.input, &moment.events, Some(&moment.state.active))
    }
}

/// An interval that the current row has come to.
pub struct Found {
    pub columns: Range<u32>,
    pub covering: usize,
    /// `None` while undecided, or if nothing covers it.
    pub winner: Option<PolygonIx>,
}

/// The intervals of the current row so far: a fold of its steps.
pub fn found(moment: &Moment<Interval>) -> Vec<Found> {
    let mut found: Vec<Found> = Vec::new();
    for event in &moment.events {
        let Detail::Interval { start, end, covering, winners } = event.detail else { continue };
        match found.last_mut() {
            Some(last) if *event.line == SPLIT => last.columns.end = start,
            _ => {
                found.retain(|earlier| earlier.columns.start != start);
                found.push(Found {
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
    let moment = cx.moment::<Interval>()?;
    let (input, found) = (&moment.algorithm.sorted.input, found(moment));
    let rows = found.iter().enumerate().map(|(i, Found { columns, covering, winner })| {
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
            standing: if i + 1 == found.len() { Standing::Current } else { Standing::Plain },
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
