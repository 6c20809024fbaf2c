//! What a student's answers earn. The exercise's screen and the lecturer's marking both count here.
//!
//! A blank earns its whole mark if the first try earns it, and half if only the second does. Whatever is typed counts,
//! whether or not it has been checked.

use super::Answers;
use crate::{
    base::Text,
    teaching::exercise::{ExerciseSheet, Slip, Verdict},
};

/// The judgement of one blank.
#[derive(Clone, Debug, PartialEq)]
pub struct BlankResult {
    pub first: Verdict,
    /// The verdict on the answer as it stands, if the blank's stage has had a second try.
    pub second: Option<Verdict>,
}

/// How much of its mark a blank has earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Credit {
    Whole,
    Half,
    Nothing,
}

impl BlankResult {
    pub fn credit(&self) -> Credit {
        if self.first.earns_mark() {
            Credit::Whole
        } else if self.second.as_ref().is_some_and(Verdict::earns_mark) {
            Credit::Half
        } else {
            Credit::Nothing
        }
    }

    /// The verdict on the answer as it stands.
    pub fn last(&self) -> &Verdict {
        self.second.as_ref().unwrap_or(&self.first)
    }

    /// The known slip that cost the blank some of its mark. If both tries made one, it is the later.
    pub fn slip(&self) -> Option<&Slip> {
        match (&self.first, self.last()) {
            (first, _) if first.earns_mark() => None,
            (_, Verdict::Wrong(Some(slip))) | (Verdict::Wrong(Some(slip)), _) => Some(slip),
            _ => None,
        }
    }
}

/// Judges every blank of a sheet.
pub fn blank_results(sheet: &ExerciseSheet, answers: &Answers) -> Vec<BlankResult> {
    let verdicts_with_first_tries_from = |start: usize| {
        let text =
            |blank: usize| answers.first_try_in(blank).filter(|_| blank >= start).unwrap_or(answers.typed_in(blank));
        sheet.verdicts(&Vec::from_iter((0..sheet.blanks.len()).map(|blank| text(blank).to_owned())))
    };
    let last = verdicts_with_first_tries_from(usize::MAX);
    if answers.first_tries.is_empty() {
        return last.into_iter().map(|first| BlankResult { first, second: None }).collect();
    }
    // A stage may go on from the earlier stages' final answers, or from their first ones if all was worked out on paper
    // beforehand. Either way the slip has already been paid for.
    let from_first_answers = verdicts_with_first_tries_from(0);
    let mut results = Vec::new();
    for stage in &sheet.stages {
        let is_retried = answers.first_try_in(stage.blanks.start).is_some();
        let from_final_answers = is_retried.then(|| verdicts_with_first_tries_from(stage.blanks.start));
        for blank in stage.blanks.clone() {
            let mut first = &from_final_answers.as_ref().unwrap_or(&last)[blank];
            if !first.earns_mark() && from_first_answers[blank].earns_mark() {
                first = &from_first_answers[blank];
            }
            results.push(BlankResult { first: first.clone(), second: is_retried.then(|| last[blank].clone()) });
        }
    }
    results
}

/// How one student did in one task.
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// The number of blanks that earn their whole mark.
    pub right: usize,
    /// The number of blanks that earn half of it.
    pub halves: usize,
    pub total: usize,
    /// Whether every blank has been filled in or given up.
    pub is_finished: bool,
    /// The kinds of blank that the student got wrong at the first try, each listed once.
    pub missed: Vec<Text>,
    /// The slips that the student made, each listed once.
    pub slips: Vec<Text>,
}

impl Score {
    pub fn new(sheet: &ExerciseSheet, answers: &Answers) -> Self {
        let mut score = Self { total: sheet.blanks.len(), is_finished: true, ..Self::default() };
        let marked = sheet.blanks_before(answers.marked);
        for (number, (blank, result)) in sheet.blanks.iter().zip(blank_results(sheet, answers)).enumerate() {
            if !marked.contains(&number) && answers.is_empty_in(number) && result.second.is_none() {
                score.is_finished = false;
                continue;
            }
            match result.credit() {
                Credit::Whole => {
                    score.right += 1;
                    continue;
                }
                Credit::Half => score.halves += 1,
                Credit::Nothing => {}
            }
            let kind = if blank.label() == blank.row { &blank.row } else { &blank.column };
            if !score.missed.contains(kind) {
                score.missed.push(kind.clone());
            }
            if let Some(slip) = result.slip()
                && !score.slips.contains(&slip.explanation)
            {
                score.slips.push(slip.explanation.clone());
            }
        }
        score
    }

    pub fn marks(&self) -> f64 {
        marks(self.right, self.halves)
    }

    /// Scores are compared as percentages, since students' sheets have different numbers of blanks.
    pub fn percent(&self) -> f64 {
        percent(self.marks(), self.total)
    }
}

pub(super) fn percent(marks: f64, total: usize) -> f64 {
    100.0 * marks / total.max(1) as f64
}

pub(super) fn marks(whole: usize, halves: usize) -> f64 {
    whole as f64 + halves as f64 / 2.0
}
