//! Panels about one row of the picture: its intensity, and the polygons on one pixel's ray.

use super::world_view;
use crate::{
    base::{
        Pixel, color,
        number::{self, fixed},
        text,
    },
    exhibit::{Mark, Panel, PanelContext, Plot, Row, RowStatus, Series, Stroke, Subject, Table, Tone, columns, row},
    pipeline::raster::Screen,
    scene::PolygonIx,
    step::Buffers,
};

/// Returns the current step's row, or else the picked pixel's, or else the middle one.
pub(super) fn row_in_focus(cx: &PanelContext) -> u32 {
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
