//! Turns a lesson's question into a sheet with one blank, for assignments and printed worksheets.

use super::{
    blank::{BlankKind, EXACT},
    engine_run::SheetGenerator,
    rng::Rng,
    sheet::{Card, ExerciseSheet},
    sheet_builder::SheetBuilder,
};
use crate::{
    base::{Conventions, Problem, Reader, Text, Value, control_domain::as_number, number, text},
    engine::{
        catalog,
        session::{Session, SessionRequest},
        setup::{Setup, controls},
    },
    exhibit::view_settings::visible_panels,
    teaching::{
        exercise::Difficulty,
        lesson::{self, AnswerForm, BodySection, Lesson, NumericAnswer},
    },
};
use std::sync::Arc;

/// Lists the built-in stops whose question is answered by typing or choosing, and so can be assigned.
pub fn assignable_questions() -> impl Iterator<Item = (&'static Arc<Lesson>, usize)> {
    lesson::built_in_stops().filter(|&(lesson, stop)| lesson.has_assignable_question(stop))
}

pub fn find_question(address: &str) -> Result<(&'static Arc<Lesson>, usize), Problem> {
    let found = assignable_questions().find(|&(lesson, stop)| lesson.address(stop) == address);
    found.ok_or_else(|| Problem::new(text!("assignment-no-question", found = address)))
}

impl SheetGenerator {
    pub async fn question_sheet(
        &mut self,
        lesson: &Lesson,
        stop: usize,
        seed: u64,
        conventions: Conventions,
        reader: impl Into<Reader>,
    ) -> Result<Arc<ExerciseSheet>, Problem> {
        let lesson = lesson.worksheet_variant(seed);
        let setup = lesson.in_conventions(stop, lesson.setup(stop)?, conventions);
        if let Some((_, sheet)) = self.questions.iter().find(|(known, _)| *known == setup) {
            return Ok(Arc::clone(sheet));
        }
        let sheet = Arc::new(build_sheet(lesson, stop, setup.clone(), reader.into()).await?);
        self.questions.push((setup, Arc::clone(&sheet)));
        Ok(sheet)
    }
}

async fn build_sheet(lesson: Lesson, stop: usize, setup: Setup, reader: Reader) -> Result<ExerciseSheet, Problem> {
    let hidden = lesson.stops()[stop].question.iter().flat_map(|question| &question.hide);
    let layout = catalog::layout(&setup.view, setup.method());
    let is_shown = |id: &&str| *id != "code" && hidden.clone().all(|hidden| hidden != id);
    let shown: Vec<String> = visible_panels(&layout).filter(is_shown).map(str::to_owned).collect();
    let mut session = Session::default();
    let panels = [lesson.body_panels(stop), shown.clone()].concat();
    let request =
        SessionRequest { setup: Arc::new(setup.clone()), panels, hides_answer: true, ..SessionRequest::default() };
    let before = session.evaluate(request).await?;
    let states = lesson.question_states(stop, &setup, &mut session).await?;
    let unusable = || Problem::new(text!("problem-vary")).at_key(lesson.address(stop));
    let posed = lesson.pose(stop, &states, reader).map_err(|_| unusable())?;

    let mut builder = SheetBuilder::new(setup.clone(), Difficulty::Easy, Rng::new(0));
    let card = |id: &String| {
        Some(Card { title: Text::named("panel", id), panel: Arc::clone(before.panels.get(id.as_str())?) })
    };
    builder.sheet.given = shown.iter().filter_map(card).collect();
    let setting = |key: &String| {
        let label = lesson::domain_of(key).map(|_| controls::label(key).localize(reader))?;
        let value = number::short(as_number(&setup.get(key)?)?);
        // A label such as `ka  ambient` starts with its symbol.
        Some(match label.split_once("  ") {
            Some((symbol, name)) => format!("{name} {symbol} = {value}"),
            None => format!("{label}: {value}"),
        })
    };
    let settings = Vec::from_iter(lesson.stops()[stop].controls.iter().filter_map(setting)).join(";\u{2002}");
    let body = lesson.body(stop, &before, reader);
    let paragraphs =
        BodySection::unfolded(&lesson.stop_prose(stop, reader.language).sections, &body).flatten().cloned();
    builder.sheet.statement = Vec::from_iter(paragraphs.chain([settings])).join("\n\n").into();
    builder.sheet.explanation = posed.answer.into();
    let mut prompt = posed.question;
    let key = posed.key.unwrap_or(Value::Unknown);
    let precision = posed.numeric.as_ref().and_then(|answer| answer.precision);
    let (key, kind) = match &posed.form {
        AnswerForm::Choice(choices) => {
            let letters: Vec<String> = ('A'..).take(choices.len()).map(String::from).collect();
            for (letter, choice) in letters.iter().zip(choices) {
                prompt += &format!("\n\n**{letter}.** {choice}");
            }
            let right = (1..).zip(&letters).find(|&(number, _)| key == Value::Integer(number)).ok_or_else(unusable)?;
            (right.1.clone().into(), BlankKind::Choice(letters.into_iter().map(Value::from).collect()))
        }
        AnswerForm::Number if precision.is_none() => {
            (key, BlankKind::Judged(Arc::new(move |given| lesson.is_right(stop, &states, &states[0], &given))))
        }
        AnswerForm::RevealOnly => (Value::Unknown, EXACT),
        AnswerForm::Number | AnswerForm::Pixel | AnswerForm::Edge | AnswerForm::Direction(_) => {
            if posed.form != AnswerForm::Number {
                prompt += &format!("\n\n{}", text!("worksheet-mark").localize(reader));
            }
            precision.map_or((Value::Unknown, EXACT), |precision| (key, BlankKind::Number(precision)))
        }
    };
    builder.begin_stage(prompt.into(), setup.cursor);
    builder.ask_in_list(text!("question-answer"), key, kind).line =
        posed.numeric.as_ref().and_then(NumericAnswer::last_line);
    builder.sheet.working = posed.numeric.map(|answer| answer.working).unwrap_or_default();
    builder.sheet.add_pencil_values();
    builder.set_list_as_work_panel();
    Ok(builder.sheet)
}
