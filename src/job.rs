//! The library's public face.

use crate::{
    base::{Language, Problem},
    engine::{
        buffer_file::Buffer,
        catalog::Engine,
        setup::{SceneLoader, dotted_keys},
    },
    open_by_name,
    scene::Scene,
};
use std::sync::Arc;

/// A scene, an algorithm and its parameters.
#[derive(Clone, Debug)]
pub struct Job(Arc<Scene>);

/// A finished picture's buffers, top row first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// Width and height.
    pub size: [u32; 2],
    /// Linear and unclamped.
    pub color: Vec<[f32; 3]>,
    /// Eye-space z; −∞ where nothing is.
    pub depth: Vec<f32>,
    /// The polygon's or sphere's number; −1 where nothing is.
    pub id: Vec<i32>,
}

/// One step of an algorithm.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// The name of its line of pseudocode.
    pub line: &'static str,
    /// What happened, in English.
    pub text: String,
    /// The pixel that it is about, if it is about one.
    pub pixel: Option<[u32; 2]>,
}

impl Job {
    /// Loads whatever the command line takes as INPUT, with `edits` written as `--set` takes them.
    pub fn open(input: &str, edits: &[&str]) -> Result<Self, Problem> {
        let edits: Vec<_> = edits.iter().map(|edit| dotted_keys::parse_edit(edit)).collect::<Result<_, _>>()?;
        let scene = SceneLoader::default().build(&open_by_name::open(input, &edits)?);
        Ok(Self(Arc::new(scene.map_err(|problem| open_by_name::locate_problem(problem, input))?)))
    }

    /// The finished picture.
    pub fn render(&self) -> Result<Frame, Problem> {
        let picture = Engine::new(Arc::clone(&self.0)).render(None)?;
        let values = |buffer: Buffer| buffer.values(&self.0, &picture);
        Ok(Frame {
            size: [self.0.size.width, self.0.size.height],
            color: values(Buffer::Color).as_chunks().0.to_vec(),
            depth: values(Buffer::Depth),
            id: values(Buffer::Id).into_iter().map(|id| id as i32).collect(),
        })
    }

    /// Every line of pseudocode in order, each worked out when it is asked for.
    pub fn steps(&self) -> Result<impl Iterator<Item = Step> + use<>, Problem> {
        let mut engine = Engine::new(Arc::clone(&self.0));
        engine.timeline()?;
        let steps = (0..).map_while(move |number| {
            let debugger = engine.timeline().ok()?;
            while debugger.steps() <= number && !debugger.is_done() {
                debugger.pump(std::time::Duration::ZERO);
            }
            (number < debugger.steps()).then(|| debugger.seek(number))?
        });
        Ok(steps.filter(|(step, _)| !step.line().is_inner()).map(|(step, _)| {
            let pixel = step.place().pixel().map(|pixel| [pixel.x, pixel.y]);
            Step { line: step.line().name(), text: step.sentence().localize(Language::ENGLISH), pixel }
        }))
    }
}
