//! Panels about the run itself: the pseudocode, the counters, and one pixel's history.

use crate::{
    base::{
        Text,
        number::{self, fixed},
        text,
    },
    exhibit::{Link, Panel, Row, Stage, Standing, Subject, Table, Tone, row},
};

pub fn code(stage: &Stage) -> Option<Panel> {
    Some(Panel::default().with(stage.step?.listing()))
}

pub fn counters(stage: &Stage) -> Option<Panel> {
    let counters = stage.step?.counters();
    let rows = counters.iter().map(|&(name, count)| row![Text::key(format!("counter-{name}")), number::count(count)]);
    let panel = Panel::default().with(Table::new(&["work", "so-far"], rows));
    Some(counters.iter().fold(panel, |panel, &(name, count)| panel.fact(name, number::count(count))))
}

/// Every fragment that won or lost at the picked pixel, each a link to its step.
pub fn history(stage: &Stage) -> Option<Panel> {
    let Some(pixel) = stage.picked() else { return Some(Panel::note(text!("hint-pick-pixel"))) };
    let geometry = &stage.scene.geometry;
    let is_past = |step| stage.at_end || step <= stage.position;
    let visits: Vec<_> = stage.history?.iter().filter(|visit| !stage.veiled || is_past(visit.step)).collect();
    let decimals = visits.first().map_or(2, |visit| number::decimals_for(visit.verdict.depth, 4));
    let rows = visits.iter().map(|visit| {
        let id = geometry.id(visit.verdict.polygon);
        let outcome = visit
            .verdict
            .color
            .map_or(text!("history-lost"), |color| text!("history-won", color = number::rgb(color, 2)));
        Row {
            standing: match visit.step {
                step if step == stage.position => Standing::Current,
                step if is_past(step) => Standing::Plain,
                _ => Standing::Dimmed,
            },
            tone: Some(Tone::polygon(id)),
            subject: Some(Subject::Polygon(id)),
            link: Some(Link::Step(visit.step)),
            ..row![geometry.name(id), fixed(visit.verdict.depth, decimals), outcome]
        }
    });
    let writes = visits.iter().filter(|visit| visit.verdict.color.is_some()).count();
    let panel = Panel::note(text!("history-heading", x = pixel.x, y = pixel.y, count = visits.len()));
    Some(panel.with(Table::new(&["polygon", "z", "outcome"], rows)).fact("count", visits.len()).fact("writes", writes))
}
