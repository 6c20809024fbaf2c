//! Panels about one row of the picture: its intensity, its x–z cross-section, and the polygons on one pixel's ray.

use super::world_view;
use crate::{
    algorithms::interval_scanline::{self, IntervalScanline},
    base::{
        Pixel, color,
        number::{self, fixed},
        text,
    },
    exhibit::{
        Canvas, Mark, MarkShape, Panel, PanelContext, Plot, Row, RowStatus, Series, Stroke, Subject, Table, Tone,
        canvas::rectangle, columns, row,
    },
    pipeline::raster::Screen,
    scene::PolygonIx,
    step::Buffers,
};
use glam::DVec2;

/// Returns the current step's row, or else the picked pixel's, or else the middle one.
fn row_in_focus(cx: &PanelContext) -> u32 {
    cx.step
        .and_then(|step| step.place().row)
        .or(cx.picked_pixel().map(|pixel| pixel.y))
        .unwrap_or(cx.scene.size.height / 2)
}

/// Plots the intensity along the row, for this job and each compared job.
pub fn intensity_profile(cx: &PanelContext) -> Option<Panel> {
    let y = row_in_focus(cx);
    let width = cx.scene.size.width;
    let curve = |buffers: &Buffers| -> Vec<[f64; 2]> {
        (0..width).filter_map(|x| Some([f64::from(x), color::mean(buffers(Pixel::new(x, y))?.color).into()])).collect()
    };
    let same_size = cx.compared.iter().rev().filter(|job| job.scene.size == cx.scene.size);
    let mut series: Vec<Series> = (0..)
        .zip(same_size)
        .map(|(i, job)| {
            let stroke = if i == 0 { Stroke::Solid } else { Stroke::Dashed };
            Series { name: job.label.clone(), tone: Tone::Series(i), stroke, points: curve(&job.buffers) }
        })
        .collect();
    if series.is_empty() {
        series.push(Series {
            name: Default::default(),
            tone: Tone::Series(0),
            stroke: Stroke::Solid,
            points: curve(&cx.buffers()?),
        });
    }
    let peak = series[0].points.iter().map(|point| point[1]).fold(0.0, f64::max);
    let plot = Plot {
        x_label: text!("profile-x", y = y),
        y_label: text!("profile-intensity"),
        cursor: cx.focused_pixel().map(|pixel| pixel.x.into()),
        include: vec![[0.0, 0.0], [width.into(), 0.8]],
        series,
        ..Plot::default()
    };
    Some(Panel::default().with(plot).fact("peak", fixed(peak, 2)))
}

/// Draws the scan plane from above. Each polygon appears as a line, and the viewer is at the bottom.
pub fn section(cx: &PanelContext) -> Option<Panel> {
    const SAMPLES: u32 = 8;
    let scene = cx.scene;
    let screen = Screen::of(cx.scene);
    let y = row_in_focus(cx);
    let width = f64::from(scene.size.width);
    let [first, last] = screen.lens.depth_range;
    let height = width * 0.42;
    let place = |x: f64, z: f64| DVec2::new(x, (0.14 + 0.78 * ((last + z) / (last - first)).clamp(0.0, 1.0)) * height);
    let floor = height * 1.04;
    let band = height * 0.09;
    let mut marks =
        vec![Mark::new(MarkShape::Outline(rectangle(DVec2::ZERO, DVec2::new(width, height))), Tone::Faint).weight(0.6)];
    let is_simple = scene.geometry.polygons.len() <= 26;
    let intervals = cx.paused::<IntervalScanline>().map(interval_scanline::panels::row_intervals).unwrap_or_default();
    for (i, interval) in intervals.iter().enumerate() {
        let start = f64::from(interval.columns.start);
        let end = f64::from(interval.columns.end);
        let column = rectangle(DVec2::new(start, 0.0), DVec2::new(end, height));
        if i + 1 == intervals.len() {
            marks.push(Mark::new(MarkShape::Filled(column), Tone::Accent).opacity(0.12));
        }
        if is_simple {
            marks.push(
                Mark::line(DVec2::new(end, 0.0), DVec2::new(end, floor + band), Tone::Muted).weight(0.5).dashed(),
            );
        }
        if let Some(id) = interval.winner.map(|polygon| scene.geometry.id(polygon)) {
            let strip = rectangle(DVec2::new(start, floor), DVec2::new(end, floor + band));
            marks.push(Mark::new(MarkShape::Filled(strip), Tone::polygon(id)).with_subject(Subject::Polygon(id)));
        }
    }
    let crossed = screen.on_row(y);
    for polygon in crossed {
        let id = scene.geometry.id(polygon.index);
        for span in polygon.spans(y) {
            let left = span.left.x().max(0.0);
            let right = span.right.x().min(width);
            let along = (0..=SAMPLES).map(|i| left + (right - left) * f64::from(i) / f64::from(SAMPLES));
            let points: Vec<_> = along
                .map(|x| place(x, screen.depth.z_of_key(polygon.plane.key_at(DVec2::new(x, f64::from(y) + 0.5)))))
                .collect();
            if is_simple {
                marks.push(Mark::dot(points[0], Tone::polygon(id)).weight(0.7).label(scene.geometry.name(id)));
            }
            marks.push(
                Mark::new(MarkShape::Polyline(points), Tone::polygon(id))
                    .weight(1.6)
                    .with_subject(Subject::Polygon(id)),
            );
        }
    }
    if let Some(pixel) = cx.focused_pixel() {
        marks.push(Mark::arrow(pixel.center().with_y(height), pixel.center().with_y(0.0), Tone::Eye).weight(0.7));
    }
    Some(Panel::default().with(
        Canvas::diagram(DVec2::ZERO, DVec2::new(width, floor + band), marks).caption(text!("section-caption", y = y)),
    ))
}

/// Shows every polygon on the focused pixel's ray, nearest first, both in the world view and in a table.
pub fn hits(cx: &PanelContext) -> Option<Panel> {
    let Some(pixel) = cx.focused_pixel() else { return Some(Panel::note(text!("hint-pick-pixel"))) };
    let geometry = &cx.scene.geometry;
    let screen = Screen::of(cx.scene);
    let covering = screen.on_row(pixel.y).into_iter().filter(|polygon| polygon.span_at(pixel).is_some());
    let mut hits: Vec<(PolygonIx, f64)> =
        covering.map(|polygon| (polygon.index, screen.depth.z(polygon.plane.at(pixel)))).collect();
    hits.sort_by(|a, b| b.1.total_cmp(&a.1));
    let at = |z| screen.lens.world_at(pixel.center(), z);
    let mut marks =
        vec![Mark::arrow(screen.lens.ray(pixel.center()).origin, at(-screen.lens.depth_range[1]), Tone::Eye)];
    marks.extend(
        hits.iter()
            .zip(1..)
            .map(|(&(_, z), n)| Mark::dot(at(z), if n == 1 { Tone::Accent } else { Tone::Ink }).label(n)),
    );
    let rows = hits.iter().zip(1..).map(|(&(polygon, z), n): (_, u32)| Row {
        status: if n == 1 { RowStatus::Current } else { RowStatus::Plain },
        subject: Some(Subject::Polygon(geometry.id(polygon))),
        ..row![n, geometry.name(geometry.id(polygon)), fixed(z, number::decimals_for(z, 3))]
    });
    let mut panel = Panel::default();
    for (i, &(polygon, z)) in hits.iter().enumerate().take(4) {
        panel = panel
            .fact(format!("name-{i}"), geometry.name(geometry.id(polygon)))
            .fact(format!("z-{i}"), fixed(z, number::decimals_for(z, 3)));
    }
    Some(
        panel
            .with(world_view::view(cx, marks))
            .with(Table::new(columns!["hit", "polygon", "z"], rows))
            .fact("count", hits.len()),
    )
}
