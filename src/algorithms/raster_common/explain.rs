//! What a rasteriser says of itself. The rest of [`Explain`] is the same for all of them.

use super::{
    Detail, FrameBuffer, LitPolygon, RasterCounters, RasterInput, Shaded, gouraud, panels::active_tables, shadow_pass,
    span_shader,
};
use crate::{
    base::{Pixel, text::Arguments},
    exhibit::{Explain, Overlay, PanelContext},
    pipeline::shading::{LightingRecord, normal_map, phong, shadow_map, student_light},
    scene::{PolygonIx, Technique, render_options::Shading},
    step::{Algorithm, Buffers, Counter, DepthTestResult, Event, Level, Line, Paused, Place, Probe, SourceFile},
};
use std::{any::Any, sync::Arc};

/// An algorithm that draws an [`Input`] on a [`Film`].
pub trait Rasteriser: Algorithm<Detail = Detail> {
    fn input(&self) -> &RasterInput;

    fn frame_buffer(state: &Self::State) -> &FrameBuffer;

    /// The files that tell its steps.
    fn source_files() -> Vec<SourceFile>;

    fn pseudocode(&self) -> Vec<&'static Line>;

    /// How many depths it keeps at a time.
    fn depth_buffer_len(&self) -> usize;

    /// Shades one pixel with no other, just as its loop does.
    fn shade_alone(
        input: &RasterInput,
        drawn: &LitPolygon,
        pixel: Pixel,
        probe: &mut impl Probe<Detail>,
    ) -> Option<Shaded> {
        span_shader::shade_alone(input, drawn, pixel, probe)
    }

    /// Its tables, for the panels that several rasterisers share.
    fn tables(_moment: &Paused<Self>) -> Vec<&dyn Any> {
        Vec::new()
    }

    fn marks(moment: &Paused<Self>) -> Overlay {
        active_tables::overlay(moment.algorithm.input(), &moment.events, None)
    }
}

/// [`relight`] for some rasteriser.
pub type Relight = fn(&RasterInput, PolygonIx, Pixel) -> Option<LightingRecord>;

/// The working of a polygon's colour at a pixel, from running the rasteriser's own shading there again.
pub fn relight<R: Rasteriser>(input: &RasterInput, polygon: PolygonIx, pixel: Pixel) -> Option<LightingRecord> {
    let mut working = LightingRecord::new(polygon);
    let mut probe = |event: Event<Detail>| {
        if let Detail::Light(lighting) = event.detail {
            working.add(event.line, lighting);
        }
        Ok(())
    };
    let drawn =
        gouraud::light_polygon(input, input.screen.project(polygon)?, &mut RasterCounters::default(), &mut probe)
            .ok()?;
    R::shade_alone(input, &drawn, pixel, &mut probe)?;
    Some(working)
}

impl<R: Rasteriser> Explain for R {
    fn sources() -> Vec<SourceFile> {
        [
            R::source_files(),
            vec![phong::SOURCE, student_light::SOURCE, normal_map::SOURCE, shadow_map::SOURCE, shadow_pass::SOURCE],
        ]
        .concat()
    }

    fn lines(&self) -> Vec<&'static Line> {
        self.pseudocode()
    }

    fn inner_lines(&self) -> Vec<&'static Line> {
        phong::lines(&self.input().scene)
    }

    fn first_inner_step(moment: &Paused<Self>, pixel: Pixel) -> Option<(&'static Line, Place)> {
        let (input, polygon) = (moment.algorithm.input(), R::buffers(moment)(pixel)?.polygon?);
        // A face that is lit once is lit before its first pixel.
        let (scene, shading) = (&*input.scene, input.scene.options.shading);
        let is_lit_before = shading == Shading::Flat || shading == Shading::Gouraud && scene.code.light().is_some();
        if is_lit_before && scene.uses(Technique::GouraudStages) {
            return Some((phong::step_into_line(scene, &phong::NORMAL), input.place(polygon)));
        }
        Some((
            if shading == Shading::Phong { phong::step_into_line(scene, &phong::COLOR) } else { &phong::COLOR },
            Place { item: None, ..input.place(polygon).at(pixel) },
        ))
    }

    fn arguments(&self, event: &Event<Detail>) -> Arguments {
        self.input().arguments(event)
    }

    fn depth_test_result(&self, event: &Event<Detail>) -> Option<DepthTestResult> {
        self.input().depth_test_result(event)
    }

    fn buffers(moment: &Paused<Self>) -> Buffers {
        let (algorithm, state) = (Arc::clone(&moment.algorithm), Arc::clone(&moment.state));
        Buffers::new(
            algorithm.input().scene.size,
            #[inline(always)]
            move |pixel| R::frame_buffer(&state).sample(algorithm.input(), pixel),
        )
    }

    fn counters(moment: &Paused<Self>) -> Vec<Counter> {
        R::frame_buffer(&moment.state).counters(moment.algorithm.depth_buffer_len())
    }

    fn shared_state(moment: &Paused<Self>) -> Vec<&dyn Any> {
        let mut parts: Vec<&dyn Any> = vec![moment.algorithm.input(), R::frame_buffer(&moment.state), &moment.events];
        parts.extend(R::tables(moment));
        parts
    }

    fn lighting_so_far(moment: &Paused<Self>) -> Option<LightingRecord> {
        let (event, polygon) = (&moment.event, moment.event.detail.polygon()?);
        let is_amid_pixel = event.place.column.is_some() && !event.line.levels.contains(Level::Pixel);
        if !is_amid_pixel && !event.line.is_inner() {
            return None;
        }
        let mut working = LightingRecord::new(polygon);
        for told in moment.inner.iter().filter(|told| told.place == event.place) {
            if let Detail::Light(lighting) = told.detail {
                working.add(told.line, lighting);
            }
        }
        Some(working)
    }

    fn overlay(moment: &Paused<Self>, _: &PanelContext) -> Overlay {
        R::marks(moment)
    }
}
