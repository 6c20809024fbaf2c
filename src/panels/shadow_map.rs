//! The panels of shadow mapping: a map, one point's look-up in it, and a cross-section of the map around that point.

use super::{FindLighting, frame_buffers::range_of};
use crate::{
    algorithms::raster_common::{Detail, Events, panels::shadow_maps, shadow_pass::ShadowStep},
    base::{Pixel, Value, number, text},
    exhibit::{
        Canvas, Cells, Edit, Legend, Mark, Panel, PanelContext, Plot, Row, Series, Stroke, Subject, Table, Tone,
        columns, diagram_3d, palette, row,
    },
    pipeline::shading::{
        LightingRecord,
        shadow_map::{ShadowLookup, ShadowMaps},
    },
};
use glam::DVec2;
use std::sync::Arc;

/// Returns the values of the current step if it belongs to the shadow pass.
fn shadow_step(cx: &PanelContext) -> Option<ShadowStep> {
    if let Detail::Shadow(step) = cx.shared_state::<Events>()?.last()?.detail { Some(step) } else { None }
}

/// Builds a panel about the latest look-up, or a note that says why there is none.
pub(super) fn lookup_panel(
    cx: &PanelContext,
    find_lighting: FindLighting,
    build: impl FnOnce(&ShadowMaps, &LightingRecord, ShadowLookup) -> Panel,
) -> Option<Panel> {
    let maps = shadow_maps(cx);
    let record = find_lighting(cx);
    Some(match record.as_ref().and_then(|record| Some((record, *record.shadow_lookups.last()?))) {
        Some((record, lookup)) => build(&maps, record, lookup),
        None if maps.maps.is_empty() => Panel::note(text!("shadow-off")),
        None => Panel::note(text!("hint-pick-surface")),
    })
}

/// Marks the texels that a look-up compares the point with, in the colour of the result once that may be shown.
fn lookup_marks(cx: &PanelContext, maps: &ShadowMaps, lookup: ShadowLookup) -> Vec<Mark> {
    let shows_result = lookup.lit_fraction.is_some() && !cx.hides_answer;
    let mut marks = Vec::new();
    for tap in maps.taps(cx.scene, lookup) {
        let result_tone = if tap.is_lit { Tone::Good } else { Tone::Bad };
        marks.push(Mark::pixel(tap.texel, if shows_result { result_tone } else { Tone::Ink }));
    }
    marks.push(Mark::dot(lookup.at, Tone::Accent));
    marks
}

/// Shows the map that is being drawn, or else the one that the latest look-up read.
pub fn map(cx: &PanelContext, find_lighting: FindLighting) -> Option<Panel> {
    let scene = cx.scene;
    let maps = shadow_maps(cx);
    let drawing = shadow_step(cx);
    let lookup = if drawing.is_some() {
        None
    } else {
        find_lighting(cx).and_then(|record| record.shadow_lookups.last().copied())
    };
    let index = drawing.map(|step| step.map).or(lookup.map(|lookup| lookup.map)).unwrap_or(0);
    let Some(map) = maps.maps.get(index) else { return Some(Panel::note(text!("shadow-off"))) };
    let lens = map.lens;
    // The colours are scaled to the finished map, so that a texel keeps its colour while the others are drawn.
    let finished = if drawing.is_some() { ShadowMaps::of(scene) } else { Arc::clone(&maps) };
    let [near, far] = range_of(lens.size, |texel| Some(finished.maps[index].stored(&scene.geometry, texel)))
        .unwrap_or(lens.depth_range);
    let decimals = number::decimals_for(far, 2).max(1);

    let stored = {
        let map = map.clone();
        let geometry = Arc::clone(&scene.geometry);
        move |texel| map.stored(&geometry, texel)
    };
    let color = {
        let stored = stored.clone();
        move |texel| {
            let depth = stored(texel);
            depth.is_finite().then(|| palette::ramp_color((far - depth) / (far - near).max(1e-30)))
        }
    };
    // A click picks the pixel of the picture that shows the point which the light sees there.
    let pick = {
        let stored = stored.clone();
        let eye = scene.lens();
        move |at| {
            let depth = lens.size.pixel_at(at).map(&stored).filter(|depth| depth.is_finite());
            let pixel = depth.and_then(|depth| eye.size.pixel_at(eye.project(eye.to_eye(lens.world_at(at, -depth)))));
            Vec::from_iter(pixel.map(Edit::pick_pixel))
        }
    };
    let subjects = {
        let visibility = map.visibility.clone();
        let geometry = Arc::clone(&scene.geometry);
        move |at| {
            let polygon = lens.size.pixel_at(at).and_then(|texel| visibility.at(texel));
            Vec::from_iter(polygon.map(|polygon| Subject::Polygon(geometry.id(polygon))))
        }
    };
    let marks = match lookup {
        Some(lookup) => lookup_marks(cx, &maps, lookup),
        None => Vec::from_iter(drawing.and_then(|step| step.texel).map(|texel| Mark::pixel(texel, Tone::Accent))),
    };
    let canvas = Canvas {
        marks,
        rulers: true,
        legend: Legend::Ramp(
            text!("shadow-far", depth = number::fixed(far, decimals)),
            text!("shadow-near", depth = number::fixed(near, decimals)),
        ),
        on_click: Some(Arc::new(pick)),
        subjects_at: Some(Arc::new(subjects)),
        highlight: Some(diagram_3d::polygon_highlighter(scene, lens)),
        focus: lookup.map(|lookup| lookup.at),
        ..Canvas::raster(Cells::new(lens.size, color).text(move |texel| Some(number::fixed(stored(texel), decimals))))
    };
    let bytes = 4 * (maps.maps.len() * lens.size.area()) as u64;
    Some(Panel::default().with(canvas).fact("count", maps.maps.len()).fact("bytes", bytes))
}

/// Lists the texels of the latest look-up, with the result of comparing the point's depth with each.
pub fn depth_test(cx: &PanelContext, find_lighting: FindLighting) -> Option<Panel> {
    lookup_panel(cx, find_lighting, |maps, _, lookup| {
        let taps = Vec::from_iter(maps.taps(cx.scene, lookup));
        let shows_result = lookup.lit_fraction.is_some() && !cx.hides_answer;
        let format_depth = |depth: f64| number::fixed(depth, number::decimals_for(lookup.depth, 3).max(2));
        let rows = taps.iter().map(|tap| {
            let (tone, outcome) =
                if tap.is_lit { (Tone::Good, text!("shadow-lit")) } else { (Tone::Bad, text!("shadow-blocked")) };
            Row {
                tone: shows_result.then_some(tone),
                ..row![tap.texel, format_depth(tap.stored), shows_result.then_some(outcome)]
            }
        });
        let [depth, bias, tested] = [lookup.depth, lookup.bias, lookup.depth - lookup.bias].map(format_depth);
        Panel::note(text!("shadow-heading", depth = depth, bias = bias, tested = tested))
            .with(Table::new(columns!["texel", "stored", "outcome"], rows))
            .fact("depth", depth)
            .fact("bias", bias)
            .fact("tested", tested)
            .fact("stored", format_depth(taps[taps.len() / 2].stored))
            .fact("texels", Value::List(taps.iter().map(|tap| format_depth(tap.stored).into()).collect()))
            .fact("count", taps.len())
            .fact("lit", taps.iter().filter(|tap| tap.is_lit).count())
            .fact("passed", lookup.lit_fraction.map(number::short))
    })
}

/// Returns the axis of the map along which a surface's `depths` change more at a point.
pub(super) fn steeper_axis(depths: impl Fn(DVec2) -> f64, at: DVec2) -> usize {
    let [along_x, along_y] = DVec2::AXES.map(|step| (depths(at + step) - depths(at)).abs());
    usize::from(along_y > along_x)
}

/// Plots the map's depths against those of the surface, along the axis in which the surface slopes more. The map's
/// depths are a staircase, which a sloping surface is behind half the time unless it is biased.
pub fn section(cx: &PanelContext, find_lighting: FindLighting) -> Option<Panel> {
    const TEXELS_EACH_SIDE: u32 = 5;
    lookup_panel(cx, find_lighting, |maps, record, lookup| {
        let map = &maps.maps[lookup.map];
        let geometry = &cx.scene.geometry;
        let last = map.lens.size.width - 1;
        let plane = map.depths(geometry, record.polygon);
        let axis = steeper_axis(&plane, lookup.at);
        let middle = (lookup.at[axis] as u32).min(last);
        let along = middle.saturating_sub(TEXELS_EACH_SIDE)..=(middle + TEXELS_EACH_SIDE).min(last);
        let moved = |to: f64| if axis == 0 { lookup.at.with_x(to) } else { lookup.at.with_y(to) };
        let stored_at = |to: f64| {
            let at = moved(to).min(DVec2::splat(last.into()));
            map.stored(geometry, Pixel::new(at.x as u32, at.y as u32))
        };
        let steps = along.clone().flat_map(|i| [i, i + 1].map(|end| [end.into(), stored_at(i.into())]));
        let samples = along.clone().flat_map(|i| [0.1, 0.3, 0.7, 0.9].map(|within| f64::from(i) + within));
        let shadowed =
            samples.map(|to| [to, plane(moved(to)) - lookup.bias]).filter(|&[to, depth]| depth > stored_at(to));
        let line = |bias: f64| {
            [*along.start(), along.end() + 1].map(|i| [f64::from(i), plane(moved(i.into())) - bias]).to_vec()
        };
        let series = |name, tone, stroke, points| Series { name, tone, stroke, points };
        Panel::default().with(Plot {
            x_label: text!("column-texel"),
            y_label: text!("shadow-depth"),
            series: vec![
                series(
                    text!("column-stored"),
                    Tone::Light,
                    Stroke::Solid,
                    steps.filter(|[_, depth]| depth.is_finite()).collect(),
                ),
                series(text!("shadow-surface"), Tone::Ink, Stroke::Solid, line(0.0)),
                series(text!("shadow-biased"), Tone::Accent, Stroke::Dashed, line(lookup.bias)),
                series(text!("shadow-blocked"), Tone::Bad, Stroke::Dots, shadowed.collect()),
            ],
            cursor: Some(lookup.at[axis]),
            ..Plot::default()
        })
    })
}
