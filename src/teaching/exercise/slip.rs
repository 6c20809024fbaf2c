//! A slip is a way to get a wrong answer. This file has those that an exercise knows beforehand.

use super::{ExerciseSheet, blank::Blank};
use crate::{
    base::{MessageId, Text, Value, id, text},
    exhibit::Edit,
    teaching::working::{LineId, OwnWorking, Precision, Quantity},
};

/// A known way to get a wrong answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    pub explanation: Text,
    /// The edits that make the engine go wrong in the same way. There are none if the slip is only a formula.
    pub edits: Vec<Edit>,
    /// The line of the working at which it goes wrong, if that is known.
    pub line: Option<LineId>,
    /// The wrong working that leads to the student's answer, if that has been found.
    pub own_working: Option<OwnWorking>,
}

impl Slip {
    pub fn new(explanation: Text) -> Self {
        Self { explanation, edits: Vec::new(), line: None, own_working: None }
    }

    /// Whether it puts another method in the place of the one that its exercise is about. Such a slip costs every blank that
    /// it spoils, since answers that avoid the method show none of it.
    pub(super) fn avoids_method(&self) -> bool {
        const OTHER_METHODS: [MessageId; 4] =
            [id!("slip-affine"), id!("slip-linear-w"), id!("slip-farther-wins"), id!("slip-no-depth-test")];
        matches!(&self.explanation, Text::Message(id, _) if OTHER_METHODS.contains(id))
    }
}

impl Blank {
    /// Records that answering `value` is the slip with this explanation.
    pub fn add_slip(&mut self, value: impl Into<Value>, explanation: Text) -> &mut Self {
        self.slips.push((value.into(), Slip::new(explanation)));
        self
    }

    /// Records a slip together with the line at which it is made.
    pub fn add_slip_at(&mut self, line: LineId, value: impl Into<Value>, explanation: Text) -> &mut Self {
        self.slips.push((value.into(), Slip { line: Some(line), ..Slip::new(explanation) }));
        self
    }

    /// Lists the known slips that give a wrong answer, to the digits that were typed. The likeliest comes first.
    pub fn slips_behind(&self, typed: &str) -> Vec<Slip> {
        let Some(given) = self.read(typed).filter(|_| !self.is_right(typed)) else { return Vec::new() };
        let is_near = |value: &Quantity| given.distance(value) <= self.precision().slip_tolerance(&given);
        let known = self.slips.iter().filter(|(value, _)| is_near(&Quantity::of(value)));
        let key = Quantity::of(&self.key);
        let is_negated = self.pencil_values.iter().chain([&key]).any(|right| is_near(&right.map(|value| -value)));
        let general = match self.precision() {
            Precision::Aimed if is_negated => Some(text!("slip-side")),
            _ if is_negated => Some(text!("slip-sign")),
            Precision::Decimals(decimals) if (1..decimals).any(|fewer| given.distance(&key.rounded(fewer)) < 1e-9) => {
                Some(text!("slip-few-decimals", decimals = u32::from(decimals)))
            }
            _ => None,
        };
        known.map(|(_, slip)| slip.clone()).chain(general.map(Slip::new)).collect()
    }

    /// Whether the exercise itself foresees this slip here. One that any blank may have, such as a wrong sign, is made anew
    /// each time.
    pub fn foresees(&self, slip: &Slip) -> bool {
        self.slips.iter().any(|(_, known)| known.explanation == slip.explanation)
    }

    /// Returns the likeliest known slip behind a wrong answer.
    #[cfg(test)]
    pub fn slip(&self, typed: &str) -> Option<Slip> {
        self.slips_behind(typed).into_iter().next()
    }
}

impl ExerciseSheet {
    /// Returns the index of the wrong number in a typed list, if all its others are right.
    pub fn only_wrong_component(&self, number: usize, typed: &str) -> Option<usize> {
        let blank = &self.blanks[number];
        let Quantity::Vector(given) = blank.read(typed)? else { return None };
        let right = self.working.value(blank.line?).numbers();
        let mut errors = given.iter().zip(right).map(|(given, right)| (given - right).abs());
        let is_wrong = |error: f64| error > blank.precision().tolerance();
        let first = errors.position(is_wrong)?;
        (!errors.any(is_wrong)).then_some(first)
    }

    /// Records in each blank the key that it has in `slipped`, which is this problem as it comes out with a slip.
    pub(super) fn add_slip_from(&mut self, slipped: &Self, slip: &Slip) {
        for wrong in &slipped.blanks {
            let is_same = |blank: &Blank| blank.row == wrong.row && blank.column == wrong.column;
            if let Some(number) = self.blanks.iter().position(is_same) {
                let line = self.working.first_difference(&slipped.working, &self.lines_for(number));
                self.blanks[number].slips.push((wrong.key.clone(), Slip { line, ..slip.clone() }));
            }
        }
    }
}
