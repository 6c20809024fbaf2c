//! How a student's own rasteriser describes itself: its pseudocode, its buffers and its marks.

use super::{
    BEGIN, CallPhase, Detail, FAULT, FINISH, PLOT, POLYGON, SOURCE, STATEMENT, State, StudentRasteriser, WriteOrigin,
};
use crate::{
    algorithms::raster_common::DONE,
    base::{
        number,
        text::{Arguments, arguments},
    },
    exhibit::{Explain, Overlay, PanelContext, scene_canvas::outline},
    glsl::StatementEvent,
    pipeline::shading,
    scene::Scene,
    step::{Buffers, Counter, DepthTestResult, Event, Line, Paused, PixelSample, SourceFile, counter},
};
use std::sync::Arc;

impl Detail {
    /// Returns the statement of the student's code that the step is on.
    pub fn statement(&self) -> Option<StatementEvent> {
        match *self {
            Self::Code(statement) | Self::Plot(_, WriteOrigin::Statement(statement)) => Some(statement),
            _ => None,
        }
    }
}

impl State {
    pub fn buffers(self: Arc<Self>, scene: Arc<Scene>) -> Buffers {
        let lens = scene.lens();
        Buffers::new(scene.size, move |pixel| {
            let plotted = self.pixels[pixel];
            Some(PixelSample {
                color: if plotted.writes > 0 { plotted.color } else { shading::background_at(&scene, &lens, pixel) },
                depth: plotted.z.map_or(f64::NEG_INFINITY, f64::from),
                polygon: plotted.polygon,
                uv: glam::Vec2::ZERO,
                work: plotted.writes,
            })
        })
    }
}

impl Explain for StudentRasteriser {
    fn sources() -> Vec<SourceFile> {
        vec![SOURCE]
    }

    fn lines(&self) -> Vec<&'static Line> {
        match self.input.scene.code.log {
            Some(_) => vec![&BEGIN, &PLOT, &DONE],
            None => vec![&BEGIN, &POLYGON, &STATEMENT, &PLOT, &FINISH, &FAULT, &DONE],
        }
    }

    fn arguments(&self, event: &Event<Detail>) -> Arguments {
        let scene = &self.input.scene;
        let pixel = event.place.pixel().unwrap_or_default();
        let mut values = match event.detail {
            Detail::None | Detail::Code(_) => Vec::new(),
            Detail::Polygon(polygon, count) => arguments![polygon = self.input.name(polygon), count = count],
            Detail::Plot(plotted, _) => {
                arguments![x = pixel.x, y = pixel.y, color = number::rgb(plotted.color, 3), count = plotted.writes]
            }
        };
        if let Some(statement) = event.detail.statement()
            && let Some(instance) = self.instance()
        {
            values.extend(instance.program.arguments(&statement));
        }
        if let Detail::Plot(_, WriteOrigin::Log(number)) = event.detail
            && let Some(log) = &scene.code.log
        {
            values.extend(arguments![line = log.writes[number].line]);
        }
        values
    }

    fn depth_test_result(&self, event: &Event<Detail>) -> Option<DepthTestResult> {
        let Detail::Plot(plotted, _) = event.detail else { return None };
        Some(DepthTestResult {
            polygon: plotted.polygon,
            depth: plotted.z.map_or(f64::NEG_INFINITY, f64::from),
            color: Some(plotted.color),
        })
    }

    fn buffers(paused: &Paused<Self>) -> Buffers {
        Arc::clone(&paused.state).buffers(Arc::clone(&paused.algorithm.input.scene))
    }

    fn counters(paused: &Paused<Self>) -> Vec<Counter> {
        vec![counter!("writes", paused.state.writes), counter!("steps", paused.state.steps)]
    }

    fn overlay(paused: &Paused<Self>, _: &PanelContext) -> Overlay {
        let StudentRasteriser { input, rings } = &*paused.algorithm;
        let mut overlay = Overlay::default();
        if let CallPhase::Within(call @ 1..) = paused.state.phase
            && let Some(polygon) = rings.get(call - 1).and_then(|(polygon, _)| input.screen.project(*polygon))
        {
            overlay
                .picture
                .extend(outline(&polygon, input.scene.geometry.id(polygon.index)).map(|mark| mark.weight(1.5)));
        }
        overlay
    }
}
