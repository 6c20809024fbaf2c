//! Panels about interpolating texture coordinates along one span: its pseudocode, its cost, a plot against the exact
//! curve, and a table of its variables.

use super::{CoordinateReader, read_rasterised_uv::events};
use crate::{
    algorithms::raster_common::{
        Detail,
        texture_interpolation::{self, TextureStep},
    },
    base::{
        Pixel,
        number::{self, fixed},
        text,
    },
    exhibit::{
        Column, Listing, Panel, PanelContext, Plot, Row, RowStatus, Series, Stroke, Subject, Table, Tone, columns, row,
    },
    scene::{Technique, render_options::Interpolation},
    step::{Counter, Event, counter},
};
use glam::{Vec2, Vec4Swizzles};

/// Shows only the lines of the pseudocode that do the interpolation.
pub fn pseudocode(cx: &PanelContext) -> Option<Panel> {
    let listing = cx.step?.listing();
    let interpolation = texture_interpolation::lines(cx.scene);
    match interpolation.split_first() {
        Some((_heading, lines)) if cx.scene.uses(Technique::Spans) && !listing.current.is_inner() => {
            Some(Panel::default().with(Listing { lines: lines.to_vec(), ..listing }))
        }
        _ => Some(Panel::default().with(listing)),
    }
}

/// Tabulates the operations that the coordinates have cost so far.
pub fn operation_counts(cx: &PanelContext) -> Option<Panel> {
    let counters = cx.step?.counters();
    let kinds =
        [counter!("shadings", 0), counter!("divisions", 0), counter!("multiplications", 0), counter!("additions", 0)];
    let rows = kinds.map(|kind| row![kind.label, number::count(Counter::find(&counters, kind.name).unwrap_or(0))]);
    Some(Panel::default().with(Table::new(columns!["work", "so-far"], rows)))
}

/// Plots the coordinate that changes most along the span, both as the algorithm computed it and exactly.
pub fn plot(cx: &PanelContext) -> Option<Panel> {
    const MAX_DOTS: usize = 80;
    let reader = CoordinateReader::of(cx)?;
    let run = reader.followed_pixels(cx);
    let (Some(&(first, polygon)), Some(&(last, _))) = (run.first(), run.last()) else {
        return Some(Panel::note(text!("span-idle")));
    };
    let exact: Vec<Vec2> =
        run.iter().map(|&(pixel, polygon)| reader.exact_surface(polygon, pixel).coords.xy()).collect();
    let axis = (exact[exact.len() - 1] - exact[0]).abs().max_position();
    let is_steep = last.y.abs_diff(first.y) > last.x.abs_diff(first.x);
    let along = |pixel: Pixel| f64::from(if is_steep { pixel.y } else { pixel.x });
    let is_hyperbolic = texture_interpolation::method(cx.scene) == Interpolation::Hyperbolic;
    let unit = if is_hyperbolic { reader.map_size(polygon)[axis] } else { 1.0 };

    let curve: Vec<[f64; 2]> = run.iter().zip(&exact).map(|(at, st)| [along(at.0), (st[axis] * unit).into()]).collect();
    let drawn = run
        .iter()
        .zip(&exact)
        .filter_map(|(&at, true_st)| Some((along(at.0), reader.drawn_coords(at)?[axis], true_st[axis])));
    let worst = drawn.clone().map(|(_, found, exact)| (found - exact).abs()).fold(0.0, f32::max);
    let knots = knots(events(cx), axis);
    let (points, stroke) = if is_hyperbolic {
        let tread = |(x, found, _): (f64, f32, f32)| [x - 0.5, x + 0.5].map(|x| [x, (found * unit).floor().into()]);
        let mut stairs: Vec<[f64; 2]> = drawn.flat_map(tread).collect();
        // The current pixel has no coordinates yet, but the walk has gone part of the way to them.
        if let Some(last) = events(cx).last()
            && last.place.pixel().is_some_and(|at| reader.coords_at(at).is_none())
            && let Some(stair) = current_stair(events(cx), last, axis)
        {
            stairs.extend(stair);
        }
        (stairs, Stroke::Solid)
    } else {
        let stroke = if run.len() <= MAX_DOTS && knots.is_empty() { Stroke::Dots } else { Stroke::Solid };
        (drawn.map(|(x, found, _)| [x, found.into()]).collect(), stroke)
    };
    let name = if is_hyperbolic { TextureStep::AXES[axis] } else { ["s", "t"][axis] };
    let ends = [curve[0], curve[curve.len() - 1]];
    let mut plot = Plot {
        x_label: (if is_steep { "y" } else { "x" }).into(),
        y_label: if is_hyperbolic { text!("span-in-texels", name = name) } else { name.into() },
        include: ends
            .iter()
            .flat_map(|&[x, y]| [[x - 0.5, if is_hyperbolic { y.floor() } else { y }], [x + 0.5, y]])
            .collect(),
        series: vec![
            Series { name: text!("span-true"), tone: Tone::Muted, stroke: Stroke::Dashed, points: curve },
            Series { name: text!("span-found"), tone: Tone::Accent, stroke, points },
        ],
        cursor: cx.focused_pixel().map(along),
        ..Plot::default()
    };
    if !knots.is_empty() {
        plot.series.push(Series { name: text!("span-knots"), tone: Tone::Ink, stroke: Stroke::Dots, points: knots });
    }
    let panel = Panel::default().with(plot).fact("worst", fixed(worst, 3));
    Some(panel.fact("count", run.len()))
}

/// Returns the points of the current span at which a subdivided interpolation has divided so far.
fn knots(events: &[Event<Detail>], axis: usize) -> Vec<[f64; 2]> {
    let is_start = |event: &Event<Detail>| matches!(event.detail, Detail::Texture(_, TextureStep::Ends { .. }));
    let knot = |event: &Event<Detail>| match event.detail {
        Detail::Texture(_, TextureStep::Knot { column, st }) => Some([column.into(), st[axis].into()]),
        _ => None,
    };
    events.iter().rev().take_while(|event| !is_start(event)).filter_map(knot).collect()
}

/// Returns the stair that the walk along one axis has reached, at the pixel of the `last` step.
fn current_stair(events: &[Event<Detail>], last: &Event<Detail>, wanted: usize) -> Option<[[f64; 2]; 2]> {
    let x = f64::from(last.place.column?);
    events.iter().rev().take_while(|event| event.place == last.place).find_map(|event| match event.detail {
        Detail::Texture(_, TextureStep::Walk { axis, texel, .. }) if usize::from(axis) == wanted => {
            Some([x - 0.5, x + 0.5].map(|x| [x, texel as f64]))
        }
        _ => None,
    })
}

/// Tabulates the variables after each step so far on the current span or line.
pub fn table(cx: &PanelContext) -> Option<Panel> {
    const MAX_ROWS: usize = 400;
    let reader = CoordinateReader::of(cx)?;
    let events = events(cx);
    let starts = |event: &Event<Detail>| {
        matches!(event.detail, Detail::Texture(_, TextureStep::Ends { .. } | TextureStep::DepthLine { .. }))
    };
    let since = &events[events.iter().rposition(starts).unwrap_or(0)..];
    let reports = since.iter().filter_map(|event| match event.detail {
        Detail::Texture(polygon, report) => Some((event.place.pixel()?, polygon, report, event.line)),
        _ => None,
    });
    let mut columns: Vec<Column> = Vec::new();
    let mut rows: Vec<Row> = Vec::new();
    // A coordinate that never leaves its texel is left out, since it would only make the table twice as long.
    let moves = |axis| {
        reports
            .clone()
            .any(|(.., report, _)| matches!(report, TextureStep::Walk { axis: walked_axis, steps: 1.., .. } if walked_axis == axis))
    };
    let walked = [true, moves(1), moves(2)];
    for (pixel, polygon, report, line) in reports.clone() {
        let sums = |over_w: glam::Vec3| over_w.to_array().map(|value| fixed(value, 4));
        let (headings, row) = match report {
            TextureStep::Sum { over_w, .. } | TextureStep::Divided { over_w, .. } => {
                // The row of a division replaces the row of the sums that it divides.
                let mut st = None;
                if let TextureStep::Divided { st: divided, .. } = report
                    && rows.pop().is_some()
                {
                    st = Some(divided);
                }
                let [s_w, t_w, one_w] = sums(over_w);
                let [s, t] = [0, 1].map(|axis| st.map(|st| fixed(st[axis], 3)));
                let changed = if st.is_some() { vec![4, 5] } else { vec![1, 2, 3] };
                (
                    columns!["x", "span-s-w", "span-t-w", "span-one-w", "span-s", "span-t"],
                    Row { changed, ..row![pixel.x, s_w, t_w, one_w, s, t] },
                )
            }
            TextureStep::Along { st, .. } => {
                let exact = reader.exact_surface(polygon, pixel).coords.xy();
                let error = ((st - exact) * reader.map_size(polygon)).abs().max_element();
                let cells = row![pixel.x, pixel.y, fixed(st.x, 3), fixed(st.y, 3), fixed(error, 1)];
                (columns!["x", "y", "span-s", "span-t", "span-error"], Row { changed: vec![2, 3], ..cells })
            }
            TextureStep::Walk { axis, texel, f, added, limit, steps } if walked[usize::from(axis)] => {
                let name = TextureStep::AXES[usize::from(axis)];
                let (moved, added) = match steps {
                    _ if *line == texture_interpolation::hyperbolic::START => (text!("span-start"), None),
                    0 => ("x + 1".into(), Some(fixed(added, 3))),
                    _ => (format!("{name} {} 1", if added < 0.0 { "+" } else { "−" }).into(), Some(fixed(added, 3))),
                };
                let cells = row![
                    moved,
                    pixel.x,
                    text!("compare-value", name = name, value = texel),
                    added,
                    fixed(f, 3),
                    fixed(limit, 3)
                ];
                let changed = vec![if steps == 0 { 1 } else { 2 }, 4];
                (columns!["span-step", "x", "texel", "span-added", "span-f", "span-limit"], Row { changed, ..cells })
            }
            _ => continue,
        };
        if let Some(previous) = rows.last_mut() {
            previous.changed.clear();
        }
        rows.push(Row { subject: Some(Subject::Pixel(pixel)), ..row });
        columns = headings;
    }
    let Some(last) = rows.last_mut() else { return Some(Panel::note(text!("span-step-in"))) };
    last.status = RowStatus::Current;
    Some(Panel::default().with(Table::new(columns, rows.split_off(rows.len().saturating_sub(MAX_ROWS)))))
}
