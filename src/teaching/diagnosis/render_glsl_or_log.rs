//! Renders the picture of a student's GLSL, or replays a log of the pixels that their own program wrote.

use super::submission::{Submission, ValueScale};
use crate::{
    algorithms::student_code::{self, StudentRasteriser},
    base::{Pixel, Problem, Text, text},
    engine::{
        buffer_file::Buffer,
        catalog,
        setup::{SceneLoader, Setup},
        timeline::Anchor,
    },
    scene::Scene,
    step::{Buffers, Place},
};
use std::sync::Arc;

pub struct StudentRender {
    scene: Arc<Scene>,
    buffers: Buffers,
    /// The final state of the student's rasteriser, if one drew the picture.
    state: Option<Arc<student_code::State>>,
}

/// The first write that leaves a pixel wrong.
#[derive(Clone, Debug)]
pub struct WrongWrite {
    pub pixel: Pixel,
    pub step: Anchor,
    /// The line of the write in the student's log, if there is a log.
    pub line: Option<u32>,
    pub sentence: Text,
}

impl StudentRender {
    pub async fn render(setup: &Setup) -> Result<Self, Problem> {
        let scene = Arc::new(SceneLoader::default().build_in_slices(setup).await?);
        if setup.method() != catalog::STUDENT_CODE {
            let picture = catalog::render_in_slices(Arc::clone(&scene))
                .await
                .ok_or_else(|| Problem::new(text!("problem-internal")))?;
            return Ok(Self { scene, buffers: picture.buffers, state: None });
        }
        let state = Arc::new(StudentRasteriser::finished(&scene, |_, _, _| {}).await?);
        Ok(Self { buffers: Arc::clone(&state).buffers(Arc::clone(&scene)), scene, state: Some(state) })
    }

    /// Explains why the student's rasteriser stopped early, if it did.
    pub fn runtime_error(&self) -> Option<Text> {
        self.scene.code.stepped()?.1.instance.as_ref()?.program.error_message(&self.state.as_ref()?.failure()?)
    }

    pub(super) fn submission(&self) -> Submission {
        let values = self.scene.size.pixels().map(|pixel| (self.buffers)(pixel).map(|it| it.color).unwrap_or_default());
        Submission { buffer: Buffer::Color, scale: ValueScale::Values, values: values.collect() }
    }

    pub(super) fn first_wrong_write(&self, wrong: impl Iterator<Item = Pixel>) -> Option<WrongWrite> {
        let (pixel, cell) = self.state.as_ref()?.earliest(wrong)?;
        let Some(earlier) = cell.writes.checked_sub(1) else {
            return Some(WrongWrite {
                pixel,
                step: Anchor::default(),
                line: None,
                sentence: text!("check-unwritten", pixel = pixel),
            });
        };
        // The first step of a replayed log writes nothing.
        let line = self.scene.code.log.as_ref().map(|log| log.writes[cell.step as usize - 1].line);
        let step = Anchor { skip: Some(earlier), ..Anchor::on(&student_code::PLOT, Place::NOWHERE.at(pixel)) };
        Some(WrongWrite {
            pixel,
            step,
            line,
            sentence: text!("check-parting", pixel = pixel, line = line.unwrap_or(0)),
        })
    }
}
