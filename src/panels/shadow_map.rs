//! A shadow map, one point's look-up in it, and the row of it that the point falls in.

use super::frame_buffers::range_of;
use crate::{
    algorithms::raster_common::{Detail, Events, FrameBuffer, shadow_pass::ShadowStep},
    base::{Pixel, number, text},
    exhibit::{
        Canvas, Cells, Edit, Legend, Mark, Panel, PanelContext, Plot, Row, Series, Stroke, Subject, Table, Tone,
        columns, diagram_3d, palette, row,
    },
    pipeline::shading::{
        LightingRecord,
        shadow_map::{ShadowLookup, ShadowMaps},
    },
};
use std::sync::Arc;

/// The lighting that the step is in, or else that of the pixel in focus.
type FindLighting = fn(&PanelContext) -> Option<LightingRecord>;

fn shadow_step(cx: &PanelContext) -> Option<ShadowStep> {
    if let Detail::Shadow(casting) = cx.shared_state::<Events>()?.last()?.detail { Some(casting) } else { None }
}

/// A panel about the latest look-up, or a note that says why there is none.
fn lookup_panel(
    cx: &PanelContext,
    lit: FindLighting,
    build: impl FnOnce(&ShadowMaps, &LightingRecord, ShadowLookup) -> Panel,
) -> Option<Panel> {
    let (maps, working) = (ShadowMaps::of(cx.scene), lit(cx));
    Some(match working.as_ref().and_then(|working| Some((working, *working.shadow_lookups.last()?))) {
        Some((working, look)) => build(&maps, working, look),
        None if maps.maps.is_empty() => Panel::note(text!("shadow-off")),
        None => Panel::note(text!("hint-pick-surface")),
    })
}

pub fn map(cx: &PanelContext, lit: FindLighting) -> Option<Panel> {
    let (scene, maps, casting) = (cx.scene, ShadowMaps::of(cx.scene), shadow_step(cx));
    let look = lit(cx).and_then(|working| working.shadow_lookups.last().copied()).filter(|_| casting.is_none());
    let number = casting.map(|it| it.map).or(look.map(|it| it.map)).unwrap_or(0);
    let Some(lens) = maps.maps.get(number).map(|map| map.lens) else { return Some(Panel::note(text!("shadow-off"))) };
    let (drawn, geometry) = (
        casting.and_then(|_| cx.shared_state::<FrameBuffer>()?.shadow_maps.get(number).cloned()),
        Arc::clone(&scene.geometry),
    );
    let [near, far] =
        range_of(lens.size, |texel| Some(maps.maps[number].stored(&geometry, texel))).unwrap_or(lens.depth_range);

    let mut marks = Vec::from_iter(casting.and_then(|it| it.texel).map(|texel| Mark::pixel(texel, Tone::Accent)));
    for look in look.into_iter() {
        let tone = |is_lit| {
            if look.lit_fraction.is_none() || cx.hides_answer {
                Tone::Ink
            } else if is_lit {
                Tone::Good
            } else {
                Tone::Bad
            }
        };
        marks.extend(maps.taps(scene, look).map(|tap| Mark::pixel(tap.texel, tone(tap.is_lit))));
        marks.push(Mark::dot(look.at, Tone::Accent));
    }
    let (finished, seen, eye) = (Arc::clone(&maps), Arc::clone(&maps), scene.lens());
    let stored = Arc::new(move |texel: Pixel| match &drawn {
        Some(drawn) => f64::from(drawn[texel]),
        None => finished.maps[number].stored(&geometry, texel),
    });
    let (colored, pointed, geometry) = (Arc::clone(&stored), Arc::clone(&stored), Arc::clone(&scene.geometry));
    let ramp = move |texel| {
        Some(colored(texel))
            .filter(|depth| depth.is_finite())
            .map(|depth| palette::ramp_color((far - depth) / (far - near).max(1e-30)))
    };
    let decimals = number::decimals_for(far, 2).max(1);
    // A click picks the pixel of the picture that shows what the light sees there.
    let pick = move |at| {
        let depth = lens.size.pixel_at(at).map(&*pointed).filter(|depth| depth.is_finite());
        let pixel = depth.and_then(|depth| eye.size.pixel_at(eye.project(eye.to_eye(lens.world_at(at, -depth)))));
        Vec::from_iter(pixel.map(Edit::pick_pixel))
    };
    let subjects = move |at| {
        Vec::from_iter(
            lens.size
                .pixel_at(at)
                .and_then(|texel| Some(Subject::Polygon(geometry.id(seen.maps[number].visibility.at(texel)?)))),
        )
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
        focus: look.map(|look| look.at),
        ..Canvas::raster(Cells::new(lens.size, ramp).text(move |texel| Some(number::fixed(stored(texel), decimals))))
    };
    Some(
        Panel::default()
            .with(canvas)
            .fact("count", maps.maps.len())
            .fact("bytes", number::count(4 * (maps.maps.len() * lens.size.area()) as u64)),
    )
}

pub fn depth_test(cx: &PanelContext, lit: FindLighting) -> Option<Panel> {
    lookup_panel(cx, lit, |maps, _, look| {
        let (taps, is_told) =
            (Vec::from_iter(maps.taps(cx.scene, look)), look.lit_fraction.is_some() && !cx.hides_answer);
        let written = |depth: f64| number::fixed(depth, number::decimals_for(look.depth, 3).max(2));
        let rows = taps.iter().map(|tap| {
            let (tone, verdict) =
                if tap.is_lit { (Tone::Good, text!("shadow-lit")) } else { (Tone::Bad, text!("shadow-blocked")) };
            Row { tone: is_told.then_some(tone), ..row![tap.texel, written(tap.stored), is_told.then_some(verdict)] }
        });
        let [depth, bias, tested] = [look.depth, look.bias, look.depth - look.bias].map(written);
        Panel::note(text!("shadow-heading", depth = depth, bias = bias, tested = tested))
            .with(Table::new(columns!["texel", "stored", "outcome"], rows))
            .fact("depth", depth)
            .fact("bias", bias)
            .fact("tested", tested)
            .fact("stored", written(taps[taps.len() / 2].stored))
            .fact("count", taps.len())
            .fact("lit", taps.iter().filter(|tap| tap.is_lit).count())
            .fact("passed", look.lit_fraction.map(number::short))
    })
}

/// The map's depths are steps, which a slanting surface is behind half the time.
pub fn section(cx: &PanelContext, lit: FindLighting) -> Option<Panel> {
    const REACH: u32 = 5;
    lookup_panel(cx, lit, |maps, working, look| {
        let (map, geometry) = (&maps.maps[look.map], &cx.scene.geometry);
        let (last, plane) = (map.lens.size.width - 1, map.depths(geometry, working.polygon));
        let axis = usize::from(
            (plane(look.at + glam::DVec2::Y) - look.depth).abs() > (plane(look.at + glam::DVec2::X) - look.depth).abs(),
        );
        let middle = (look.at[axis] as u32).min(last);
        let along = middle.saturating_sub(REACH)..=(middle + REACH).min(last);
        let moved = |to: f64| if axis == 0 { look.at.with_x(to) } else { look.at.with_y(to) };
        let steps = along.clone().flat_map(|i| {
            let at = moved(i.into()).min(glam::DVec2::splat(last.into()));
            let stored = map.stored(geometry, Pixel::new(at.x as u32, at.y as u32));
            [[f64::from(i), stored], [f64::from(i + 1), stored]]
        });
        let line = |less: f64| {
            [*along.start(), along.end() + 1].map(|i| [f64::from(i), plane(moved(i.into())) - less]).to_vec()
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
                series(text!("shadow-biased"), Tone::Accent, Stroke::Dashed, line(look.bias)),
            ],
            cursor: Some(look.at[axis]),
            ..Plot::default()
        })
    })
}

#[cfg(test)]
mod tests {
    use crate::{
        algorithms::raster_common::FrameBuffer,
        engine::catalog::Engine,
        pipeline::shading::shadow_map::ShadowMaps,
        scene::render_options::{Method, Shadows},
        testing::{changed, scene, textbook},
    };

    fn lit_by(light: &str, side: u32) -> std::sync::Arc<crate::scene::Scene> {
        scene(&format!(
            "image.size = [80, 60]
            camera.eye = [1, 4, 6]
            render = {{ shadows = 'map', shadow_size = {side} }}
            light = [{{ {light} }}]
            object = [
                {{ shape = 'plane', scale = 3 }},
                {{ shape = 'cube', scale = 0.5, position = [-1, 1, 0], rotation = [20, 30, 0] }},
                {{ polygon = [[0.5, 0, 1], [2, 0, 0], [1, 2, 0]] }},
            ]"
        ))
    }

    const LIGHTS: [&str; 4] =
        ["direction = [1, 2, 0.6]", "direction = [0, 1, 0]", "position = [2, 7, 3]", "position = [0.1, 1.1, 1]"];

    #[test]
    fn mapped_shadows_are_the_traced_ones_but_for_their_edges() {
        for light in LIGHTS {
            let mapped = lit_by(light, 512);
            let traced = changed(&mapped, |scene| scene.options.algorithm = Method::Raytrace);
            let none = changed(&mapped, |scene| scene.options.shadows = Shadows::None);
            let [mapped, traced, none] = [mapped, traced, none].map(|scene| textbook(&scene).pixels);
            let differing =
                |other: &[[u8; 3]]| other.iter().zip(&*traced).filter(|(a, b)| a[0].abs_diff(b[0]) > 2).count();
            assert!(
                differing(&none) > 60 && differing(&mapped) * 8 < differing(&none),
                "{light}: {}",
                differing(&mapped)
            );
        }
    }

    #[test]
    fn the_pass_that_is_stepped_draws_the_maps_that_are_read() {
        for scene in LIGHTS.map(|light| lit_by(light, 40)) {
            let mut engine = Engine::new(scene.clone());
            let debugger = engine.timeline().unwrap();
            let last = debugger.finish();
            let (step, maps) = (debugger.seek(last).unwrap().0, ShadowMaps::of(&scene));
            let film: &FrameBuffer =
                step.shared_state().into_iter().find_map(<dyn std::any::Any>::downcast_ref).unwrap();
            assert_eq!(film.shadow_maps.len(), maps.maps.len());
            for (drawn, map) in film.shadow_maps.iter().zip(&maps.maps) {
                for texel in map.lens.size.pixels() {
                    let (drawn, read) = (f64::from(drawn[texel]), map.stored(&scene.geometry, texel));
                    assert!(drawn == read || (drawn - read).abs() < 1e-4, "{texel:?}: {drawn} and {read}");
                }
            }
        }
    }
}
