//! The library's public interface: open a job, and then render it or iterate over its steps.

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
    /// The width and the height, in pixels.
    pub size: [u32; 2],
    /// Each pixel's colour, linear and not clamped.
    pub color: Vec<[f32; 3]>,
    /// Each pixel's z in eye space, or −∞ where nothing is visible.
    pub depth: Vec<f32>,
    /// The number of the polygon or sphere at each pixel, or −1 where nothing is visible.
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

    /// Renders the finished picture.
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

    /// Returns a step for every line of pseudocode that is run, in order. Each is computed only when it is asked for.
    pub fn steps(&self) -> Result<impl Iterator<Item = Step> + use<>, Problem> {
        let mut engine = Engine::new(Arc::clone(&self.0));
        engine.timeline()?;
        let steps = (0..).map_while(move |number| {
            let timeline = engine.timeline().ok()?;
            while timeline.steps() <= number && !timeline.is_done() {
                timeline.pump(std::time::Duration::ZERO);
            }
            if number < timeline.steps() { timeline.seek(number) } else { None }
        });
        Ok(steps.filter(|(step, _)| !step.line().is_inner()).map(|(step, _)| {
            let pixel = step.place().pixel().map(|pixel| [pixel.x, pixel.y]);
            Step { line: step.line().name(), text: step.sentence().localize(Language::ENGLISH), pixel }
        }))
    }
}
