//! The picture that a student's code makes here, or that a log of their program's writes comes to.

use super::submission::{Scale, Submission};
use crate::{
    algorithms::own::{self, Own},
    base::{Pixel, Problem, Text, text},
    buffer::Buffer,
    catalog,
    debugger::Anchor,
    scene::Scene,
    setup::{Library, Setup},
    step::{Buffers, Place},
};
use std::sync::Arc;

pub struct Made {
    scene: Arc<Scene>,
    buffers: Buffers,
    /// Where a rasteriser made it, how that ended.
    state: Option<Arc<own::State>>,
}

/// The first write that leaves a pixel wrong.
#[derive(Clone, Debug)]
pub struct Parting {
    pub pixel: Pixel,
    pub step: Anchor,
    /// In a log.
    pub line: Option<u32>,
    pub sentence: Text,
}

impl Made {
    pub async fn of(setup: &Setup) -> Result<Self, Problem> {
        let scene = Arc::new(Library::default().build_in_slices(setup).await?);
        if setup.method() != catalog::OWN {
            let picture =
                catalog::finish(Arc::clone(&scene)).await.ok_or_else(|| Problem::new(text!("problem-internal")))?;
            return Ok(Self { scene, buffers: picture.buffers, state: None });
        }
        let state = Arc::new(Own::finished(&scene, |_, _, _| {}).await?);
        Ok(Self { buffers: Arc::clone(&state).buffers(Arc::clone(&scene)), scene, state: Some(state) })
    }

    /// Why a rasteriser stopped short, if it did.
    pub fn trouble(&self) -> Option<Text> {
        self.scene.code.stepped()?.1.routine.as_ref()?.program.trouble(&self.state.as_ref()?.failure()?)
    }

    pub(super) fn submission(&self) -> Submission {
        let values = self.scene.size.pixels().map(|pixel| (self.buffers)(pixel).map(|it| it.color).unwrap_or_default());
        Submission { buffer: Buffer::Color, scale: Scale::Values, values: values.collect() }
    }

    pub(super) fn parting(&self, wrong: impl Iterator<Item = Pixel>) -> Option<Parting> {
        let (pixel, cell) = self.state.as_ref()?.earliest(wrong)?;
        let Some(earlier) = cell.writes.checked_sub(1) else {
            return Some(Parting {
                pixel,
                step: Anchor::default(),
                line: None,
                sentence: text!("check-unwritten", pixel = pixel),
            });
        };
        // A log's first step writes nothing.
        let line = self.scene.code.log.as_ref().map(|log| log.writes[cell.step as usize - 1].line);
        let step = Anchor { skip: Some(earlier), ..Anchor::on(&own::PLOT, Place::NOWHERE.at(pixel)) };
        Some(Parting { pixel, step, line, sentence: text!("check-parting", pixel = pixel, line = line.unwrap_or(0)) })
    }
}
