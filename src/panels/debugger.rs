//! The debugger's own panels: the pseudocode, the counters, and the history of one pixel.

use crate::{
    base::{
        number::{self, fixed},
        text,
    },
    exhibit::{
        Domain, Panel, PanelContext, PanelOption, Row, RowAction, RowStatus, Subject, Table, Tone, columns, row,
    },
};

/// Which of the counters are listed.
pub const LISTED: PanelOption = PanelOption::new(
    "counters-listed",
    Domain::Choice(&["all-counters", "lighting-counters", "sample-counters", "ray-counters"]),
    0.0,
);

/// Shows the pseudocode with its current line, and the Rust behind it.
pub fn pseudocode(cx: &PanelContext) -> Option<Panel> {
    Some(Panel::default().with(cx.step?.listing()))
}

/// Lists the work that has been done so far.
pub fn counters(cx: &PanelContext) -> Option<Panel> {
    let counters = cx.step?.counters();
    let chosen: &[&str] = match cx.view.choice(&LISTED) {
        "lighting-counters" => &["shadings", "lightings"],
        "sample-counters" => &["depth-bytes", "depths", "shadings"],
        "ray-counters" => &["eye-rays", "reflected-rays", "transmitted-rays", "shadow-rays"],
        _ => &[],
    };
    // An algorithm that has none of the chosen counters lists all of its own.
    let lists_all = !counters.iter().any(|counter| chosen.contains(&counter.name));
    let listed = counters.iter().filter(|counter| lists_all || chosen.contains(&counter.name));
    let rows = listed.map(|counter| row![counter.label, number::count(counter.count)]);
    let mut panel = Panel::default().with(Table::new(columns!["work", "so-far"], rows));
    for counter in &counters {
        panel = panel.fact(counter.name, number::count(counter.count));
    }
    Some(panel)
}

/// Lists every depth test at the picked pixel, each as a link to its step.
pub fn history(cx: &PanelContext) -> Option<Panel> {
    let Some(pixel) = cx.picked_pixel() else { return Some(Panel::note(text!("hint-pick-pixel"))) };
    let geometry = &cx.scene.geometry;
    let is_past = |step| cx.at_end || step <= cx.step_number;
    let entries: Vec<_> = cx.history?.iter().filter(|entry| !cx.hides_answer || is_past(entry.step)).collect();
    let decimals = entries.first().map_or(2, |entry| number::decimals_for(entry.result.depth, 4));
    let rows = entries.iter().map(|entry| {
        let id = entry.result.polygon.map(|polygon| geometry.id(polygon));
        let depth = entry.result.depth;
        let outcome = match entry.result.color {
            Some(color) => text!("history-won", color = number::rgb(color, 2)),
            None => text!("history-lost"),
        };
        let status = if entry.step == cx.step_number {
            RowStatus::Current
        } else if is_past(entry.step) {
            RowStatus::Plain
        } else {
            RowStatus::Dimmed
        };
        Row {
            status,
            tone: id.map(Tone::polygon),
            subject: id.map(Subject::Polygon),
            action: Some(RowAction::GoToStep(entry.step)),
            ..row![id.map(|id| geometry.name(id)), depth.is_finite().then(|| fixed(depth, decimals)), outcome]
        }
    });
    let writes = entries.iter().filter(|entry| entry.result.color.is_some()).count();
    let panel = Panel::note(text!("history-heading", x = pixel.x, y = pixel.y, count = entries.len()));
    Some(
        panel
            .with(Table::new(columns!["polygon", "z", "outcome"], rows))
            .fact("count", entries.len())
            .fact("writes", writes),
    )
}
