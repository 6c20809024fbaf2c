//! What must hold of a built-in question's working, in any state that the stop is written for.

use crate::{
    base::{Language, Value, number},
    teaching::{
        lesson::{AnswerForm, Lesson, QuestionStates, Symbol, SymbolKey},
        working::{Precision, Quantity},
    },
};

/// Describes what is wrong with the working of a question that asks for a number or a direction, if anything is.
pub fn fault(lesson: &Lesson, stop: usize, states: &QuestionStates) -> Option<String> {
    let posed = lesson.pose(stop, states, Language::ENGLISH).ok()?;
    if !matches!(posed.form, AnswerForm::Number | AnswerForm::Direction(_)) {
        return None;
    }
    let (key, answer) = posed.key.as_ref().zip(posed.numeric.as_ref())?;
    let Some(line) = answer.last_line() else {
        let cause = answer.working_fault.as_ref().map(|fault| fault.localize(Language::ENGLISH));
        return Some(format!("there is no working: {cause:?}"));
    };
    // A question with a condition of its own states no precision, so its working must arrive at the key itself.
    let precision = answer.precision.unwrap_or(Precision::Exact);
    let working = &answer.working;
    let exact = &working.evaluate_exactly()[line];
    if exact.distance(&Quantity::of(key)) > precision.tolerance().max(2e-5) / 2.0 {
        return Some(format!("the working gives {exact:?}, and the engine {key:?}"));
    }

    let is_right = |given: &Quantity| {
        let typed = Value::from(number::in_full(given.numbers()[0]));
        lesson.is_right(stop, states, &states[0], &typed)
    };
    let by_calculator = &working.evaluate(|_, result| result.clone())[line];
    for pencil in [by_calculator, working.value(line), &Quantity::of(&answer.shown())] {
        if pencil.numbers().is_empty() || !is_right(&precision.round(pencil)) {
            return Some(format!("a pencil gets {pencil:?}, which is marked wrong at {precision:?}"));
        }
    }
    let far_off = Quantity::of(key).map(|key| key + key.abs() / 2.0 + 3.0 * precision.tolerance() + 0.01);
    if posed.form == AnswerForm::Number && is_right(&far_off) {
        return Some(format!("{far_off:?} is marked right"));
    }

    Language::ALL.into_iter().find_map(|language| {
        let declared = lesson.symbols_in(stop, language);
        let mut symbols = working.lines().map(|line| working[line].symbol.localize(language));
        symbols
            .find(|symbol| Symbol::find(&declared, &SymbolKey::of_tex(symbol)).is_none())
            .map(|it| format!("{} does not declare {it}", language.code()))
    })
}
