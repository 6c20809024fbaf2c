//! One student's answers beside the key, blank by blank. The app and `mark --json` both show these.

use super::{Answers, BlankResult, Credit, Score, StudentWork, blank_results};
use crate::{
    base::{Language, Text, sliced_task::pause, text},
    teaching::exercise::{ExerciseSheet, SheetGenerator, Verdict},
};
use std::{iter::once, sync::Arc};

/// A task as it was marked.
#[derive(Clone)]
pub struct TaskReview {
    /// The problem with this student's numbers and its instructions, in Markdown.
    pub statement: String,
    pub score: Score,
    pub blanks: Vec<BlankReview>,
    /// Whether the task's one blank holds a program.
    pub is_code: bool,
}

#[derive(Clone)]
pub struct BlankReview {
    pub id: String,
    pub label: Text,
    pub first_try: String,
    /// This is `None` unless the student changed their answer after it was checked.
    pub second_try: Option<String>,
    pub key: String,
    pub result: BlankResult,
    /// The known slip that cost marks, or what is wrong with a program.
    pub cause: Option<Text>,
}

impl BlankReview {
    pub fn marks(&self) -> f64 {
        match self.result.credit() {
            Credit::Whole => 1.0,
            Credit::Half => 0.5,
            Credit::Nothing => 0.0,
        }
    }

    /// Says why the blank earns what it does.
    pub fn verdict(&self) -> Text {
        match (self.result.credit(), &self.result.first) {
            (Credit::Whole, Verdict::FollowsThrough(carried)) if carried.is_same_slip => text!("review.same-slip"),
            (Credit::Whole, Verdict::FollowsThrough(_)) => text!("review.follows"),
            (Credit::Whole, _) => text!("review.right"),
            (Credit::Half, _) => text!("review.half"),
            (Credit::Nothing, Verdict::Unanswered) if self.second_try.is_none() => text!("verdict.empty"),
            (Credit::Nothing, _) => text!("review.wrong"),
        }
    }
}

/// Generates the sheet that a student answered. It fails if that is not the problem that they were shown.
pub(super) async fn answered_sheet(
    work: &StudentWork,
    task: usize,
    generator: &mut SheetGenerator,
    language: Language,
) -> Result<Arc<ExerciseSheet>, Text> {
    let sheet = work.set.sheet(generator, task, &work.student, language).await.map_err(|problem| problem.cause)?;
    work.check_problem(task, &sheet)?;
    Ok(sheet)
}

/// Each task of some work, or the reason why it cannot be marked.
pub type WorkReview = Vec<Result<TaskReview, Text>>;

pub async fn review(work: &StudentWork, generator: &mut SheetGenerator, language: Language) -> WorkReview {
    let mut tasks = Vec::new();
    for (task, answers) in work.answers.iter().enumerate() {
        tasks.push(match answered_sheet(work, task, generator, language).await {
            Ok(sheet) => Ok(review_task(&sheet, answers, language).await),
            Err(reason) => Err(reason),
        });
        pause().await;
    }
    tasks
}

async fn review_task(sheet: &ExerciseSheet, answers: &Answers, language: Language) -> TaskReview {
    let mut code_fault = None;
    if let Some(judge) = sheet.code_judge()
        && !answers.is_empty_in(0)
        && let Some(failure) = judge.judge(answers.typed_in(0)).await
    {
        let scenes = judge.scenes.len();
        code_fault = Some(text!("review.failed", scene = failure.scene + 1, scenes = scenes, cause = failure.cause));
    }
    let review_blank = |(number, result): (usize, BlankResult)| {
        let blank = &sheet.blanks[number];
        let typed = answers.typed_in(number);
        let first_try = answers.first_try_in(number).unwrap_or(typed);
        BlankReview {
            id: blank.id(),
            label: blank.label(),
            first_try: first_try.to_owned(),
            second_try: (typed != first_try).then(|| typed.to_owned()),
            key: sheet.answer(number, language),
            cause: code_fault.clone().or_else(|| result.slip().map(|slip| slip.explanation.clone())),
            result,
        }
    };
    let paragraphs = once(sheet.statement.clone()).chain(sheet.instructions()).map(|text| text.localize(language));
    TaskReview {
        statement: Vec::from_iter(paragraphs).join("\n\n").trim().to_owned(),
        score: Score::new(sheet, answers),
        blanks: blank_results(sheet, answers).into_iter().enumerate().map(review_blank).collect(),
        is_code: sheet.code_judge().is_some(),
    }
}
