//! The words, buffers and marks of a student's own rasteriser.

use super::{BEGIN, CallPhase, Detail, FAULT, FINISH, PLOT, POLYGON, SOURCE, STATEMENT, State, StudentRasteriser};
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
    /// Where in the student's code the step is.
    pub fn statement(&self) -> Option<StatementEvent> {
        match *self {
            Self::Code(told) | Self::Plot(_, Ok(told)) => Some(told),
            _ => None,
        }
    }
}

impl State {
    pub fn buffers(self: Arc<Self>, scene: Arc<Scene>) -> Buffers {
        let lens = scene.lens();
        Buffers::new(scene.size, move |pixel| {
            let cell = self.pixels[pixel];
            Some(PixelSample {
                color: if cell.writes > 0 { cell.color } else { shading::background_at(&scene, &lens, pixel) },
                depth: cell.z.map_or(f64::NEG_INFINITY, f64::from),
                polygon: cell.polygon,
                uv: glam::Vec2::ZERO,
                work: cell.writes,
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
        let (scene, pixel) = (&self.input.scene, event.place.pixel().unwrap_or_default());
        let mut values = match event.detail {
            Detail::None | Detail::Code(_) => Vec::new(),
            Detail::Polygon(polygon, count) => arguments![polygon = self.input.name(polygon), count = count],
            Detail::Plot(cell, _) => {
                arguments![x = pixel.x, y = pixel.y, color = number::rgb(cell.color, 3), count = cell.writes]
            }
        };
        values.extend(
            event.detail.statement().zip(self.routine()).into_iter().flat_map(|(told, it)| it.program.arguments(&told)),
        );
        if let (Detail::Plot(_, Err(number)), Some(log)) = (event.detail, &scene.code.log) {
            values.extend(arguments![line = log.writes[number].line]);
        }
        values
    }

    fn depth_test_result(&self, event: &Event<Detail>) -> Option<DepthTestResult> {
        let Detail::Plot(cell, _) = event.detail else { return None };
        Some(DepthTestResult {
            polygon: cell.polygon,
            depth: cell.z.map_or(f64::NEG_INFINITY, f64::from),
            color: Some(cell.color),
        })
    }

    fn buffers(moment: &Paused<Self>) -> Buffers {
        Arc::clone(&moment.state).buffers(Arc::clone(&moment.algorithm.input.scene))
    }

    fn counters(moment: &Paused<Self>) -> Vec<Counter> {
        vec![counter!("writes", moment.state.writes), counter!("steps", moment.state.steps)]
    }

    fn overlay(moment: &Paused<Self>, _: &PanelContext) -> Overlay {
        let (StudentRasteriser { input, rings }, mut overlay) = (&*moment.algorithm, Overlay::default());
        if let CallPhase::Within(call @ 1..) = moment.state.phase
            && let Some(polygon) = rings.get(call - 1).and_then(|(polygon, _)| input.screen.project(*polygon))
        {
            overlay
                .picture
                .extend(outline(&polygon, input.scene.geometry.id(polygon.index)).map(|mark| mark.weight(1.5)));
        }
        overlay
    }
}
