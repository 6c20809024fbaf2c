//! Jobs side by side, and what each of them cost.

use crate::{
    base::{Pixel, Value, number, text},
    exhibit::{
        Canvas, Cells, Column, Domain, DragHandle, Exhibit, Legend, Mark, Panel, PanelContext, PanelOption, Row, Table,
        Tone, palette, panel_context::ComparedJob, scene_canvas::scene_canvas,
    },
    scene::Scene,
    step::Counter,
};
use glam::DVec2;
use std::sync::Arc;

pub const MODE: PanelOption =
    PanelOption::new("compare-mode", Domain::Choice(&["side-by-side", "wipe", "difference"]), 0.0);
pub const WIPE: PanelOption = PanelOption::new("compare-wipe", Domain::Number(0.0, 1.0), 0.5);

/// The compared jobs once they are ready, or a panel that says how to get some.
fn compared_jobs<'a>(cx: &PanelContext<'a>) -> Option<Result<&'a [ComparedJob], Panel>> {
    if !cx.comparing {
        return Some(Err(Panel::note(text!("compare-nothing"))));
    }
    (!cx.compared.is_empty()).then_some(Ok(cx.compared))
}

/// An outcome's colours at the open job's size, so that pictures of any two sizes can be laid over each other.
/// They are matched by their heights and their middles, as a camera's views are.
fn resized(outcome: &ComparedJob, scene: &Scene) -> impl Fn(Pixel) -> Option<[u8; 3]> + use<> {
    let (own, pixels) = (outcome.scene.size, Arc::clone(&outcome.pixels));
    let (stretch, middle) = (f64::from(own.height) / f64::from(scene.size.height), scene.size.as_dvec2() / 2.0);
    let is_turned = outcome.scene.conventions.y != scene.conventions.y;
    move |pixel| {
        let Pixel { x, y } = own.pixel_at((pixel.center() - middle) * stretch + own.as_dvec2() / 2.0)?;
        Some(pixels[own.index(Pixel::new(x, if is_turned { own.height - 1 - y } else { y }))])
    }
}

pub fn pictures(cx: &PanelContext) -> Option<Panel> {
    let all = match compared_jobs(cx)? {
        Ok(all) => all,
        Err(note) => return Some(note),
    };
    let (size, first, last) = (cx.scene.size, all.first()?, all.last()?);
    let (a, b) = (resized(first, cx.scene), resized(last, cx.scene));
    let gap = {
        let (a, b) = (resized(first, cx.scene), resized(last, cx.scene));
        move |pixel| a(pixel).zip(b(pixel)).and_then(|(a, b)| (0..3).map(|i| a[i].abs_diff(b[i])).max()).unwrap_or(0)
    };
    let (differing, largest) =
        size.pixels().map(&gap).fold((0, 0), |(count, largest), gap| (count + u64::from(gap > 0), gap.max(largest)));
    let summary = text!(
        "compare-summary",
        count = differing,
        first = first.label.clone(),
        second = last.label.clone(),
        largest = u32::from(largest)
    );
    let exhibit = match cx.view.choice(&MODE) {
        "wipe" => {
            let (width, height) = (f64::from(size.width), f64::from(size.height));
            let split = cx.view.number(&WIPE) * width;
            let mut canvas = scene_canvas(
                cx,
                Cells::new(size, move |pixel| if pixel.center().x < split { a(pixel) } else { b(pixel) }),
            );
            canvas.marks.push(Mark::line(DVec2::new(split, 0.0), DVec2::new(split, height), Tone::Accent));
            let on_drag = Arc::new(move |to: DVec2| vec![WIPE.set((to.x / width).clamp(0.0, 1.0))]);
            canvas.handles.push(DragHandle { at: DVec2::new(split, height / 2.0), tone: Tone::Accent, on_drag });
            canvas.caption(text!("compare-sides", first = first.label.clone(), second = last.label.clone())).into()
        }
        "difference" => {
            let top = f64::from(largest.max(8));
            let cells = Cells::new(size, move |pixel| {
                Some(gap(pixel)).filter(|&gap| gap > 0).map(|gap| palette::ramp_color(f64::from(gap) / top))
            });
            Canvas {
                legend: Legend::Ramp("1".into(), text!("compare-levels", count = top as u32)),
                ..scene_canvas(cx, cells)
            }
            .caption(summary)
            .into()
        }
        _ => {
            let canvas = |outcome: &ComparedJob| {
                let canvas = scene_canvas(cx, Cells::new(size, resized(outcome, cx.scene)));
                Canvas { rulers: false, lens: None, ..canvas }.caption(outcome.label.clone())
            };
            Exhibit::Gallery(all.iter().map(canvas).collect())
        }
    };
    Some(Panel::default().with(exhibit).fact("differing", differing).fact("largest", u32::from(largest)))
}

/// The counters of every compared job.
pub fn costs(cx: &PanelContext) -> Option<Panel> {
    let all = match compared_jobs(cx).filter(|_| !cx.awaits_counters())? {
        Ok(all) => all,
        Err(note) => return Some(note),
    };
    let mut kinds: Vec<&Counter> = Vec::new();
    for counter in all.iter().flat_map(|outcome| &outcome.counters) {
        kinds.extend(kinds.iter().all(|kind| kind.name != counter.name).then_some(counter));
    }
    let count = |outcome: &ComparedJob, name| {
        Counter::find(&outcome.counters, name).map_or(Value::Absent, |it| number::count(it).into())
    };
    let row = |kind: &&Counter| {
        let cells = [kind.label.into()].into_iter().chain(all.iter().map(|outcome| count(outcome, kind.name)));
        Row { cells: cells.collect(), ..Row::default() }
    };
    let jobs = all.iter().enumerate().map(|(i, outcome)| Column::new(i.to_string(), outcome.label.clone()));
    let columns = [Column::new("work", "")].into_iter().chain(jobs).collect();
    let mut panel = Panel::default().with(Table::new(columns, kinds.iter().map(row)));
    for (i, outcome) in all.iter().enumerate() {
        panel.facts.extend(kinds.iter().map(|kind| (format!("{}-{i}", kind.name), count(outcome, kind.name))));
    }
    Some(panel)
}
