//! The interval scan line's pseudocode, counters and marks, and the table of a row's intervals.

use super::{INTERVAL, Interval, SOURCE, SPLIT, WINNER, WRITE};
use crate::{
    algorithms::scan::{
        self, DONE, Detail, brush,
        exhibits::{Tables, explain_from_input},
        tables::{self, ADVANCE, BUCKETS, ENTER, INSERT, LEAVE, RETIRE, ROW, SORT},
    },
    base::{Text, text},
    exhibit::{Explain, Overlay, Panel, Row, Stage, Standing, Subject, Table, Tone, row},
    scene::PolygonIx,
    step::{Line, Moment, Source},
};
use std::ops::Range;

impl Explain for Interval {
    explain_from_input!(sorted.input);

    fn sources() -> Vec<Source> {
        [&[SOURCE, tables::SOURCE], brush::SOURCES].concat()
    }

    fn lines(&self) -> Vec<&'static Line> {
        let own = [
            &BUCKETS, &ROW, &ENTER, &INSERT, &SORT, &INTERVAL, &WINNER, &SPLIT, &WRITE, &RETIRE, &LEAVE, &ADVANCE,
            &DONE,
        ];
        [&own[..], &brush::lines(&self.sorted.input.scene)].concat()
    }

    fn counters(moment: &Moment<Self>) -> Vec<(&'static str, u64)> {
        moment.state.film.counters(0)
    }

    fn overlay(moment: &Moment<Self>, _: &Stage) -> Overlay {
        scan::exhibits::overlay(&moment.algorithm.sorted.input, &moment.events, Some(&moment.state.active))
    }
}

/// The buckets and active tables at the cursor.
pub fn tables<'a>(stage: &Stage<'a>) -> Option<Tables<'a>> {
    stage.moment::<Interval>().map(|moment| (&moment.algorithm.sorted, &moment.state.active, &moment.events[..]))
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
pub fn interval_table(stage: &Stage) -> Option<Panel> {
    let moment = stage.moment::<Interval>()?;
    let (input, found) = (&moment.algorithm.sorted.input, found(moment));
    let rows = found.iter().enumerate().map(|(i, Found { columns, covering, winner })| {
        let id = winner.map(|polygon| input.scene.geometry.id(polygon));
        let (first, last) = (columns.start, columns.end - 1);
        let pixels = if first == last { first.to_string() } else { format!("{first} – {last}") };
        let seen = match winner {
            Some(polygon) => Text::from(input.name(*polygon)),
            None if *covering == 0 => text!("scan-background"),
            None => "?".into(),
        };
        Row {
            standing: if i + 1 == found.len() { Standing::Current } else { Standing::Plain },
            tone: Some(id.map_or(Tone::Faint, Tone::polygon)),
            subject: id.map(Subject::Polygon),
            ..row![pixels, *covering, seen]
        }
    });
    Some(Panel::default().with(Table::new(&["pixels", "covering", "seen"], rows)).fact("count", found.len()))
}
