//! The [`Rasteriser`] trait, and the implementation of [`Explain`] that all the rasterisers share.

use super::{
    Detail, FrameBuffer, LitPolygon, RasterCounters, RasterInput, Shaded, gouraud, panels::overlay::overlay,
    shadow_pass, span_shader,
};
use crate::{
    base::{Pixel, text::Arguments},
    exhibit::{Explain, Overlay, PanelContext},
    pipeline::shading::{LightingRecord, normal_map, phong, shadow_map, student_light},
    scene::{PolygonIx, Technique, render_options::Shading},
    step::{Algorithm, Buffers, Counter, DepthTestResult, Event, Level, Line, Paused, Place, Probe, SourceFile},
};
use std::{any::Any, sync::Arc};

/// An algorithm that draws a [`RasterInput`] into a [`FrameBuffer`].
pub trait Rasteriser: Algorithm<Detail = Detail> {
    fn input(&self) -> &RasterInput;

    fn frame_buffer(state: &Self::State) -> &FrameBuffer;

    /// Returns the source files in which its steps are reported.
    fn source_files() -> Vec<SourceFile>;

    fn pseudocode(&self) -> Vec<&'static Line>;

    /// Returns the number of depths that it keeps at a time.
    fn depth_buffer_len(&self) -> usize;

    /// Shades a single pixel, exactly as its loop shades that pixel.
    fn shade_alone(
        input: &RasterInput,
        lit_polygon: &LitPolygon,
        pixel: Pixel,
        probe: &mut impl Probe<Detail>,
    ) -> Option<Shaded> {
        span_shader::shade_alone(input, lit_polygon, pixel, probe)
    }

    /// Returns the other parts of its state that shared panels show, such as an edge table or shadow maps.
    fn extra_state(_paused: &Paused<Self>) -> Vec<&dyn Any> {
        Vec::new()
    }

    /// Returns what it draws over the picture and in the view of the world.
    fn marks(paused: &Paused<Self>) -> Overlay {
        overlay(paused.algorithm.input(), &paused.events, None)
    }
}

/// The function [`relight`] for some rasteriser.
pub type Relight = fn(&RasterInput, PolygonIx, Pixel) -> Option<LightingRecord>;

/// Runs the rasteriser's own shading again at one pixel of a polygon, and returns the record of its lighting.
pub fn relight<R: Rasteriser>(input: &RasterInput, polygon: PolygonIx, pixel: Pixel) -> Option<LightingRecord> {
    let mut record = LightingRecord::new(polygon);
    let mut probe = |event: Event<Detail>| {
        if let Detail::Light(lighting) = event.detail {
            record.add(event.line, lighting);
        }
        Ok(())
    };
    let lit_polygon =
        gouraud::light_polygon(input, input.screen.project(polygon)?, &mut RasterCounters::default(), &mut probe)
            .ok()?;
    R::shade_alone(input, &lit_polygon, pixel, &mut probe)?;
    Some(record)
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

    fn first_inner_step(paused: &Paused<Self>, pixel: Pixel) -> Option<(&'static Line, Place)> {
        let input = paused.algorithm.input();
        let polygon = R::buffers(paused)(pixel)?.polygon?;
        // A polygon that is not lit at each pixel is lit before its first pixel.
        let scene = &*input.scene;
        let shading = input.scene.options.shading;
        let is_lit_before = shading == Shading::Flat || shading == Shading::Gouraud && scene.code.light().is_some();
        if is_lit_before && scene.uses(Technique::GouraudStages) {
            return Some((phong::step_into_line(scene, &phong::NORMAL), input.place(polygon)));
        }
        let line = if shading == Shading::Phong { phong::step_into_line(scene, &phong::COLOR) } else { &phong::COLOR };
        Some((line, Place { item: None, ..input.place(polygon).at(pixel) }))
    }

    fn arguments(&self, event: &Event<Detail>) -> Arguments {
        self.input().arguments(event)
    }

    fn depth_test_result(&self, event: &Event<Detail>) -> Option<DepthTestResult> {
        self.input().depth_test_result(event)
    }

    fn buffers(paused: &Paused<Self>) -> Buffers {
        let algorithm = Arc::clone(&paused.algorithm);
        let state = Arc::clone(&paused.state);
        Buffers::new(
            algorithm.input().scene.size,
            #[inline(always)]
            move |pixel| R::frame_buffer(&state).sample(algorithm.input(), pixel),
        )
    }

    fn counters(paused: &Paused<Self>) -> Vec<Counter> {
        R::frame_buffer(&paused.state).counters(paused.algorithm.depth_buffer_len())
    }

    fn shared_state(paused: &Paused<Self>) -> Vec<&dyn Any> {
        let mut parts: Vec<&dyn Any> = vec![paused.algorithm.input(), R::frame_buffer(&paused.state), &paused.events];
        parts.extend(R::extra_state(paused));
        parts
    }

    fn lighting_so_far(paused: &Paused<Self>) -> Option<LightingRecord> {
        let event = &paused.event;
        let polygon = paused.event.detail.polygon()?;
        let is_within_pixel = event.place.column.is_some() && !event.line.levels.contains(Level::Pixel);
        if !is_within_pixel && !event.line.is_inner() {
            return None;
        }
        let mut record = LightingRecord::new(polygon);
        for step in paused.inner.iter().filter(|step| step.place == event.place) {
            if let Detail::Light(lighting) = step.detail {
                record.add(step.line, lighting);
            }
        }
        Some(record)
    }

    fn overlay(paused: &Paused<Self>, _: &PanelContext) -> Overlay {
        R::marks(paused)
    }
}
