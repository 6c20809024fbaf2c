//! Shows the pictures of compared jobs, and a table of what each of them cost.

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

/// Returns the compared jobs once they are ready, or a note that says how to add some.
fn compared_jobs<'a>(cx: &PanelContext<'a>) -> Option<Result<&'a [ComparedJob], Panel>> {
    if !cx.comparing {
        return Some(Err(Panel::note(text!("compare-nothing"))));
    }
    (!cx.compared.is_empty()).then_some(Ok(cx.compared))
}

/// Returns a job's colours at the open job's size, so that pictures of different sizes can be overlaid.
///
/// The pictures are aligned by their heights and centres, as two views from the same camera would be.
fn resized(job: &ComparedJob, scene: &Scene) -> impl Fn(Pixel) -> Option<[u8; 3]> + use<> {
    let job_size = job.scene.size;
    let pixels = Arc::clone(&job.pixels);
    let stretch = f64::from(job_size.height) / f64::from(scene.size.height);
    let middle = scene.size.as_dvec2() / 2.0;
    let is_flipped = job.scene.conventions.y != scene.conventions.y;
    move |pixel| {
        let Pixel { x, y } = job_size.pixel_at((pixel.center() - middle) * stretch + job_size.as_dvec2() / 2.0)?;
        Some(pixels[job_size.index(Pixel::new(x, if is_flipped { job_size.height - 1 - y } else { y }))])
    }
}

pub fn pictures(cx: &PanelContext) -> Option<Panel> {
    let all = match compared_jobs(cx)? {
        Ok(all) => all,
        Err(note) => return Some(note),
    };
    let size = cx.scene.size;
    let first = all.first()?;
    let last = all.last()?;
    let a = resized(first, cx.scene);
    let b = resized(last, cx.scene);
    let difference_at = {
        let a = resized(first, cx.scene);
        let b = resized(last, cx.scene);
        move |pixel| a(pixel).zip(b(pixel)).and_then(|(a, b)| (0..3).map(|i| a[i].abs_diff(b[i])).max()).unwrap_or(0)
    };
    let mut differing = 0_u64;
    let mut largest = 0;
    for difference in size.pixels().map(&difference_at) {
        differing += u64::from(difference > 0);
        largest = largest.max(difference);
    }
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
                let difference = difference_at(pixel);
                (difference > 0).then(|| palette::ramp_color(f64::from(difference) / top))
            });
            Canvas {
                legend: Legend::Ramp("1".into(), text!("compare-levels", count = top as u32)),
                ..scene_canvas(cx, cells)
            }
            .caption(summary)
            .into()
        }
        _ => {
            let canvas = |job: &ComparedJob| {
                let canvas = scene_canvas(cx, Cells::new(size, resized(job, cx.scene)));
                Canvas { rulers: false, lens: None, ..canvas }.caption(job.label.clone())
            };
            Exhibit::Gallery(all.iter().map(canvas).collect())
        }
    };
    Some(Panel::default().with(exhibit).fact("differing", differing).fact("largest", u32::from(largest)))
}

/// Tabulates the counters of every compared job.
pub fn costs(cx: &PanelContext) -> Option<Panel> {
    if cx.awaits_counters() {
        return None;
    }
    let all = match compared_jobs(cx)? {
        Ok(all) => all,
        Err(note) => return Some(note),
    };
    let mut kinds: Vec<&Counter> = Vec::new();
    for counter in all.iter().flat_map(|job| &job.counters) {
        if kinds.iter().all(|kind| kind.name != counter.name) {
            kinds.push(counter);
        }
    }
    let count = |job: &ComparedJob, name| {
        Counter::find(&job.counters, name).map_or(Value::Absent, |count| number::count(count).into())
    };
    let row = |kind: &&Counter| {
        let cells = [kind.label.into()].into_iter().chain(all.iter().map(|job| count(job, kind.name)));
        Row { cells: cells.collect(), ..Row::default() }
    };
    let jobs = all.iter().enumerate().map(|(i, job)| Column::new(i.to_string(), job.label.clone()));
    let columns = [Column::new("work", "")].into_iter().chain(jobs).collect();
    let mut panel = Panel::default().with(Table::new(columns, kinds.iter().map(row)));
    for (i, job) in all.iter().enumerate() {
        panel.facts.extend(kinds.iter().map(|kind| (format!("{}-{i}", kind.name), count(job, kind.name))));
    }
    Some(panel)
}
