//! Finds the likely cause of each wrong answer, and the later answers that have the same cause.
//!
//! A cause is a slip that the exercise knows, one change to a formula, or a wrong value in a line that no blank asks for.
//! The one that explains the most answers is the likeliest.

use super::{BlankKind, ExerciseSheet, Slip};
use crate::{
    base::id,
    teaching::working::{Formula, LineId, Misworking, OwnWorking, Quantity, Working},
};
use std::{
    cell::OnceCell,
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

/// The blanks that have one cause, in order, each with the slip as it shows there.
pub(super) type Cause = Vec<(usize, Slip)>;

/// The answers that a stage may have been worked from.
struct Basis {
    own: OwnWorking,
    working: OnceCell<Working>,
}

/// An answer that can be read, in a blank that has a line.
struct Answer {
    stage: usize,
    line: LineId,
    given: Quantity,
    /// The lines that it is worked from, as far back as the givens and the other blanks.
    inputs: BTreeSet<LineId>,
    /// Those of the inputs that are worked out for it, and then its own line.
    lines: Vec<LineId>,
    /// The changes to a formula that lead to it, and the index of the basis on which they do.
    misworkings: OnceCell<(usize, Vec<Misworking>)>,
}

struct Search<'a> {
    sheet: &'a ExerciseSheet,
    typed: &'a [String],
    /// The lines that blanks ask for.
    asked: BTreeSet<LineId>,
    answers: BTreeMap<usize, Answer>,
    /// The bases of each stage.
    bases: Vec<Vec<Basis>>,
    /// The wrong blanks that have no cause yet.
    unexplained: BTreeSet<usize>,
}

impl ExerciseSheet {
    /// Groups the `wrong` blanks by their causes, and leaves out those for which none is found.
    pub(super) fn likely_causes(&self, typed: &[String], wrong: BTreeSet<usize>) -> Vec<Cause> {
        let mut causes = Vec::new();
        if wrong.is_empty() {
            return causes;
        }
        let mut search = Search::new(self, typed, wrong);
        while let Some(first) = search.unexplained.pop_first() {
            let mut found = search.known_slips(first);
            found.extend(search.wrong_formulas(first));
            found.extend(search.wrong_values(first));
            if let Some(cause) = found.into_iter().min_by_key(|cause| Reverse(cause.len())) {
                search.unexplained.retain(|number| cause.iter().all(|(explained, _)| explained != number));
                causes.push(Vec::from_iter(
                    cause.into_iter().map(|(number, slip)| (number, search.located(number, slip))),
                ));
            }
        }
        causes
    }
}

impl<'a> Search<'a> {
    fn new(sheet: &'a ExerciseSheet, typed: &'a [String], unexplained: BTreeSet<usize>) -> Self {
        let asked = BTreeSet::from_iter(sheet.blanks.iter().filter_map(|blank| blank.line));
        let mut answers = BTreeMap::new();
        let mut bases = Vec::new();
        for (index, stage) in sheet.stages.iter().enumerate() {
            for (number, text) in typed.iter().enumerate().filter(|(number, _)| stage.blanks.contains(number)) {
                let blank = &sheet.blanks[number];
                let Some((line, given)) = blank.line.zip(blank.read(text)) else { continue };
                let inputs = sheet.working.inputs(line, |input| asked.contains(&input));
                let is_step = |input: &LineId| !asked.contains(input) && !sheet.working.is_given(*input);
                let lines = inputs.iter().copied().filter(is_step).chain([line]).collect();
                answers
                    .insert(number, Answer { stage: index, line, given, inputs, lines, misworkings: OnceCell::new() });
            }
            // The earlier stages' right values have been shown, but the student may still go on from their own.
            let mut starts = vec![stage.blanks.start];
            if unexplained.first().is_some_and(|&first| first < stage.blanks.start) {
                starts.push(0);
            }
            let basis = |start: usize| {
                let answers = sheet.own_answers(typed, start..stage.blanks.end);
                let answers = answers.iter().map(|(&line, answer)| (line, sheet.carried_on(line, answer))).collect();
                Basis { own: OwnWorking { answers, misworked: None }, working: OnceCell::new() }
            };
            bases.push(starts.into_iter().map(basis).collect());
        }
        Self { sheet, typed, asked, answers, bases, unexplained }
    }

    fn workings(&self, stage: usize) -> impl Iterator<Item = &Working> {
        self.bases[stage].iter().map(|basis| basis.working.get_or_init(|| self.sheet.working.as_worked_in(&basis.own)))
    }

    /// Adds to a slip the line that is worked by a wrong formula, and the values that lead from there to the answer.
    fn with_working(&self, slip: Slip, answer: &Answer, basis: usize, line: LineId, formula: Formula) -> Slip {
        let own_working = self.workings(answer.stage).nth(basis).map(|working| {
            let used = answer.inputs.intersection(&self.asked).map(|&input| (input, working.value(input).clone()));
            let answers = used.chain([(answer.line, answer.given.clone())]).collect();
            OwnWorking { answers, misworked: Some((line, formula)) }
        });
        Slip { line: Some(line), own_working, ..slip }
    }

    fn misworkings(&self, number: usize) -> &[Misworking] {
        let Some(answer) = self.answers.get(&number).filter(|it| !it.given.numbers().is_empty()) else { return &[] };
        let precision = self.sheet.blanks[number].precision();
        let search = || {
            let found = self.workings(answer.stage).map(|it| it.misworkings(&answer.lines, &answer.given, precision));
            found.enumerate().find(|(_, found)| !found.is_empty()).unwrap_or_default()
        };
        &answer.misworkings.get_or_init(search).1
    }

    fn with_misworking(&self, slip: Slip, number: usize, found: &Misworking) -> Slip {
        let answer = &self.answers[&number];
        let basis = answer.misworkings.get().map_or(0, |(basis, _)| *basis);
        self.with_working(slip, answer, basis, found.line, found.formula.clone())
    }

    /// Gives a known slip the wrong formula that leads to the same answer, if such formulas all belong to one line.
    fn located(&self, number: usize, slip: Slip) -> Slip {
        if slip.own_working.is_some() {
            return slip;
        }
        let is_at_slip = |found: &&Misworking| slip.line.is_none_or(|line| line == found.line);
        match Vec::from_iter(self.misworkings(number).iter().filter(is_at_slip))[..] {
            [found, ref others @ ..] if others.iter().all(|other| other.line == found.line) => {
                self.with_misworking(slip, number, found)
            }
            _ => slip,
        }
    }

    fn slips_behind(&self, number: usize) -> Vec<Slip> {
        self.sheet.blanks[number].slips_behind(self.typed.get(number).map_or("", String::as_str))
    }

    fn known_slips(&self, first: usize) -> Vec<Cause> {
        let same_slip_in = |number: usize, slip: &Slip| {
            let same = self.slips_behind(number).into_iter().find(|other| other.explanation == slip.explanation)?;
            self.sheet.blanks[number].foresees(slip).then_some((number, same))
        };
        let mut slips = self.slips_behind(first);
        if slips.len() > 1 {
            // Answers that merely follow from this one tell the slips apart too.
            let explained =
                |slip: &Slip| (0..self.sheet.blanks.len()).filter_map(|number| same_slip_in(number, slip)).count();
            slips.sort_by_cached_key(|slip| Reverse(explained(slip)));
        }
        let cause = |slip: Slip| {
            let later = self.unexplained.iter().filter_map(|&number| same_slip_in(number, &slip));
            [(first, slip.clone())].into_iter().chain(later).collect()
        };
        slips.into_iter().map(cause).collect()
    }

    /// A change to a formula is not named if one to another line, or of another kind, would explain as many answers.
    fn wrong_formulas(&self, first: usize) -> Option<Cause> {
        if !matches!(self.sheet.blanks[first].kind, BlankKind::Number(_)) {
            return None;
        }
        let repetitions = |found: &Misworking| {
            let repetition_in = |&number: &usize| {
                let is_same = |other: &&Misworking| found.is_repeated_by(other, &self.sheet.working);
                Some((number, self.misworkings(number).iter().find(is_same)?))
            };
            Vec::from_iter(self.unexplained.iter().filter_map(repetition_in))
        };
        let all = Vec::from_iter(self.misworkings(first).iter().map(|found| (found, repetitions(found))));
        let (best, later) = all.iter().min_by_key(|(_, later)| Reverse(later.len()))?;
        let mut as_good = all.iter().filter(|(_, others)| others.len() == later.len());
        let is_alone = as_good.all(|(other, _)| (other.line, other.explanation) == (best.line, best.explanation));
        if !is_alone || !best.is_convincing(later.iter().map(|&(_, found)| found)) {
            return None;
        }
        let slip = |(number, found)| (number, self.with_misworking(Slip::new(best.explanation.into()), number, found));
        Some([(first, *best)].into_iter().chain(later.iter().copied()).map(slip).collect())
    }

    /// Some wrong value explains any one number, so it must explain a second answer too. Among pixels it is enough that
    /// one end of the span is right.
    fn wrong_values(&self, first: usize) -> Vec<Cause> {
        let Some(answer) = self.answers.get(&first) else { return Vec::new() };
        let is_span = matches!(answer.given, Quantity::Columns(_));
        let explanation = if is_span { id!("slip-span-end") } else { id!("slip-shared-value") };
        let ends = if is_span { self.sheet.working.named_lines(answer.line) } else { BTreeSet::new() };
        let is_shared = |line: &LineId| {
            self.unexplained.iter().filter_map(|number| self.answers.get(number)).any(|it| it.inputs.contains(line))
        };
        let suspects = answer.inputs.iter().rev().filter(|line| !self.asked.contains(line));
        let mut causes = Vec::new();
        for &line in suspects.filter(|line| ends.contains(line) || is_shared(line)) {
            let workings = self.workings(answer.stage);
            for value in workings.flat_map(|working| working.wrong_values_for(line, &answer.lines, &answer.given)) {
                let slip = |(number, basis): (usize, usize)| {
                    let slip = Slip::new(explanation.into());
                    (number, self.with_working(slip, &self.answers[&number], basis, line, value.into()))
                };
                let explained = self.explained_by_value(first, line, value);
                if explained.len() > usize::from(!ends.contains(&line)) {
                    causes.push(explained.into_iter().map(slip).collect());
                }
            }
        }
        causes
    }

    /// Lists the wrong blanks from `first` on that a wrong value of a line explains, each with the index of its basis. In
    /// a stage it explains nothing unless every answer that uses the line agrees with it.
    fn explained_by_value(&self, first: usize, line: LineId, value: f64) -> Vec<(usize, usize)> {
        let is_wrong = |number: usize| number == first || self.unexplained.contains(&number);
        let mut explained = Vec::new();
        for stage in self.answers[&first].stage..self.bases.len() {
            let users = self.answers.iter().filter(|(_, it)| it.stage == stage && it.inputs.contains(&line));
            let all_agree = |working: &Working| {
                users.clone().all(|(&number, answer)| {
                    let result = working.result_with(line, &value.into(), &answer.lines);
                    let blank = &self.sheet.blanks[number];
                    // The value has been fitted to a wrong answer, so those must match it to all their digits.
                    if is_wrong(number) {
                        result.distance(&answer.given) <= blank.precision().slip_tolerance(&answer.given)
                    } else {
                        blank.agrees_with(&self.typed[number], &[result])
                    }
                })
            };
            match self.workings(stage).position(all_agree) {
                Some(basis) => {
                    let wrong = users.filter(|&(number, _)| is_wrong(*number));
                    explained.extend(wrong.map(|(&number, _)| (number, basis)));
                }
                None if explained.is_empty() => break,
                None => {}
            }
        }
        explained
    }
}
