//! Judges a student's GLSL by the pictures that it renders of several scenes.

use crate::{
    base::{Problem, Text, number, sliced_task::block_on, text},
    engine::setup::Setup,
    exhibit::Edit,
    scene::student_code::CodePart,
    teaching::diagnosis::{Checker, StudentRender},
};
use std::sync::Mutex;

/// How much nearer a polygon is brought to make it win its ties. Depths that differ in a scene differ by much more.
const TIE_BREAK: f64 = 0.005;

/// The first scene that some code gets wrong, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct FailedScene {
    pub scene: usize,
    pub cause: Text,
}

pub struct CodeJudge {
    pub part: CodePart,
    /// The code that the student starts from.
    pub starter: String,
    pub scenes: Vec<Setup>,
    /// Lighting that gives another picture than ours, and that the statement allows too.
    other_lighting: Option<&'static str>,
    /// The code that was judged last, and its verdict.
    latest: Mutex<Option<(String, Option<FailedScene>)>>,
}

impl CodeJudge {
    pub fn new(part: CodePart, starter: String, scenes: Vec<Setup>, other_lighting: Option<&'static str>) -> Self {
        Self { part, starter, scenes, other_lighting, latest: Mutex::default() }
    }

    /// Returns the setup of one of the scenes with `code` in it.
    pub fn setup(&self, scene: usize, code: &str) -> Result<Setup, Problem> {
        // Text that has a line break cannot be mistaken for the name of a file.
        let code = if code.contains('\n') { code.to_owned() } else { format!("{code}\n") };
        self.scenes[scene].edited(&[Edit::set(self.part.key(), code)])
    }

    /// Returns the jobs whose pictures are as right as that of `ours`, because the statement leaves a choice open: the
    /// other lighting, and each way to settle a tie between depths.
    fn alternatives(&self, ours: &Setup) -> Vec<Setup> {
        let mut alternatives = Vec::new();
        if let Some(lighting) = self.other_lighting {
            let mut job = ours.clone();
            job.code.light = Some(lighting.to_owned());
            alternatives.push(job);
        }
        if ours.object.len() > 1 {
            for winner in 0..ours.object.len() {
                let mut job = ours.clone();
                for z in job.object[winner].pixels.iter_mut().flatten().filter_map(|vertex| vertex.get_mut(2)) {
                    *z += TIE_BREAK;
                }
                alternatives.push(job);
            }
        }
        alternatives
    }

    /// Returns what is wrong with the code's picture of one scene, if anything is. A pixel is wrong if no right picture
    /// has it so.
    async fn judge_scene(&self, scene: usize, code: &str) -> Result<Option<Text>, Problem> {
        let setup = self.setup(scene, code)?;
        let render = StudentRender::render(&setup).await?;
        if let Some(error) = render.runtime_error() {
            return Ok(Some(error));
        }
        let ours = setup.reference();
        let mut wrong = Checker::new(&ours).await?.wrong_pixels(&render).await?;
        for alternative in self.alternatives(&ours) {
            if !wrong.is_empty() {
                wrong = &wrong & &Checker::new(&alternative).await?.wrong_pixels(&render).await?;
            }
        }
        Ok((!wrong.is_empty()).then(|| text!("coding-differing", count = number::count(wrong.len() as u64))))
    }

    /// Returns the first scene that the code gets wrong, or `None` if the code passes.
    pub async fn judge(&self, code: &str) -> Option<FailedScene> {
        let cached = self.latest.lock().ok().and_then(|latest| latest.clone()).filter(|(cached, _)| cached == code);
        if let Some((_, verdict)) = cached {
            return verdict;
        }
        let mut verdict = None;
        for scene in 0..self.scenes.len() {
            if let Some(cause) = self.judge_scene(scene, code).await.unwrap_or_else(|problem| Some(problem.cause)) {
                verdict = Some(FailedScene { scene, cause });
                break;
            }
        }
        if let Ok(mut latest) = self.latest.lock() {
            *latest = Some((code.to_owned(), verdict.clone()));
        }
        verdict
    }

    pub fn passes(&self, code: &str) -> bool {
        block_on(self.judge(code)).is_none()
    }
}
