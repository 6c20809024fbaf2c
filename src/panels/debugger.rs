//! Panels about the run itself: the pseudocode, the counters, and one pixel's history.

use crate::{
    base::{
        number::{self, fixed},
        text,
    },
    exhibit::{Panel, PanelContext, Row, RowAction, RowStatus, Subject, Table, Tone, columns, row},
};

pub fn pseudocode(cx: &PanelContext) -> Option<Panel> {
    Some(Panel::default().with(cx.step?.listing()))
}

pub fn counters(cx: &PanelContext) -> Option<Panel> {
    let counters = cx.step?.counters();
    let rows = counters.iter().map(|counter| row![counter.label, number::count(counter.count)]);
    let panel = Panel::default().with(Table::new(columns!["work", "so-far"], rows));
    Some(counters.iter().fold(panel, |panel, counter| panel.fact(counter.name, number::count(counter.count))))
}

/// Every fragment that won or lost at the picked pixel, each a link to its step.
pub fn history(cx: &PanelContext) -> Option<Panel> {
    let Some(pixel) = cx.picked_pixel() else { return Some(Panel::note(text!("hint-pick-pixel"))) };
    let geometry = &cx.scene.geometry;
    let is_past = |step| cx.at_end || step <= cx.step_number;
    let visits: Vec<_> = cx.history?.iter().filter(|visit| !cx.hides_answer || is_past(visit.step)).collect();
    let decimals = visits.first().map_or(2, |visit| number::decimals_for(visit.result.depth, 4));
    let rows = visits.iter().map(|visit| {
        let (id, depth) = (visit.result.polygon.map(|polygon| geometry.id(polygon)), visit.result.depth);
        let outcome = visit
            .result
            .color
            .map_or(text!("history-lost"), |color| text!("history-won", color = number::rgb(color, 2)));
        Row {
            status: match visit.step {
                step if step == cx.step_number => RowStatus::Current,
                step if is_past(step) => RowStatus::Plain,
                _ => RowStatus::Dimmed,
            },
            tone: id.map(Tone::polygon),
            subject: id.map(Subject::Polygon),
            action: Some(RowAction::GoToStep(visit.step)),
            ..row![id.map(|id| geometry.name(id)), depth.is_finite().then(|| fixed(depth, decimals)), outcome]
        }
    });
    let writes = visits.iter().filter(|visit| visit.result.color.is_some()).count();
    let panel = Panel::note(text!("history-heading", x = pixel.x, y = pixel.y, count = visits.len()));
    Some(
        panel
            .with(Table::new(columns!["polygon", "z", "outcome"], rows))
            .fact("count", visits.len())
            .fact("writes", writes),
    )
}
