//! Judges a student's GLSL by the pictures that it renders of several scenes.

use crate::{
    base::{Problem, Text, number, sliced_task::block_on, text},
    engine::setup::Setup,
    exhibit::Edit,
    scene::student_code::CodePart,
    teaching::diagnosis::{Checker, StudentRender},
};
use std::sync::Mutex;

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
    /// The code that was judged last, and its verdict.
    latest: Mutex<Option<(String, Option<FailedScene>)>>,
}

impl CodeJudge {
    pub fn new(part: CodePart, starter: String, scenes: Vec<Setup>) -> Self {
        Self { part, starter, scenes, latest: Mutex::default() }
    }

    /// Returns the setup of one of the scenes with `code` in it.
    pub fn setup(&self, scene: usize, code: &str) -> Result<Setup, Problem> {
        // Text that has a line break cannot be mistaken for the name of a file.
        let code = if code.contains('\n') { code.to_owned() } else { format!("{code}\n") };
        self.scenes[scene].edited(&[Edit::set(self.part.key(), code)])
    }

    /// Returns what is wrong with the code's picture of one scene, if anything is.
    async fn judge_scene(&self, scene: usize, code: &str) -> Result<Option<Text>, Problem> {
        let setup = self.setup(scene, code)?;
        let render = StudentRender::render(&setup).await?;
        if let Some(error) = render.runtime_error() {
            return Ok(Some(error));
        }
        let wrong = Checker::new(&setup.reference()).await?.count_wrong(&render).await?;
        Ok((wrong > 0).then(|| text!("coding-differing", count = number::count(wrong as u64))))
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
