//! Judging a student's code, by its pictures of several scenes.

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
    /// What the student starts from.
    pub starter: String,
    pub scenes: Vec<Setup>,
    /// The code that was judged last, and its verdict.
    latest: Mutex<Option<(String, Option<FailedScene>)>>,
}

impl CodeJudge {
    pub fn new(part: CodePart, starter: String, scenes: Vec<Setup>) -> Self {
        Self { part, starter, scenes, latest: Mutex::default() }
    }

    /// One of the scenes with some code in it.
    pub fn setup(&self, scene: usize, code: &str) -> Result<Setup, Problem> {
        // With a line's end, it cannot be taken for the name of a file.
        let code = if code.contains('\n') { code.to_owned() } else { format!("{code}\n") };
        self.scenes[scene].edited(&[Edit::set(self.part.key(), code)])
    }

    async fn judge_scene(&self, scene: usize, code: &str) -> Result<Option<Text>, Problem> {
        let setup = self.setup(scene, code)?;
        let made = StudentRender::render(&setup).await?;
        if let Some(trouble) = made.runtime_error() {
            return Ok(Some(trouble));
        }
        let wrong = Checker::new(&setup.reference()).await?.count_wrong(&made).await?;
        Ok((wrong > 0).then(|| text!("coding-differing", count = number::count(wrong as u64))))
    }

    pub async fn judge(&self, code: &str) -> Option<FailedScene> {
        let known = self.latest.lock().ok().and_then(|latest| latest.clone()).filter(|(known, _)| known == code);
        if let Some((_, verdict)) = known {
            return verdict;
        }
        let mut verdict = None;
        for scene in 0..self.scenes.len() {
            if let Some(cause) = self.judge_scene(scene, code).await.unwrap_or_else(|problem| Some(problem.cause)) {
                verdict = Some(FailedScene { scene, cause });
                break;
            }
        }
        self.latest.lock().into_iter().for_each(|mut latest| *latest = Some((code.to_owned(), verdict.clone())));
        verdict
    }

    pub fn passes(&self, code: &str) -> bool {
        block_on(self.judge(code)).is_none()
    }
}
