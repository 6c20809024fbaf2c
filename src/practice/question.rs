//! A lesson's question as a sheet with one blank.

use super::{
    blank::Kind,
    dice::Dice,
    run::Bench,
    script::Script,
    sheet::{Card, Sheet},
};
use crate::exhibit::view::in_front;
use crate::{
    assignment::Difficulty,
    base::{Conventions, Language, Problem, Text, Value, text},
    catalog,
    lesson::{Form, Lesson, course},
    session::{Request, Session},
    setup::Setup,
};
use crate::{
    base::{domain::as_number, number},
    lesson,
    setup::controls,
};
use std::sync::Arc;

/// The questions of the course that are answered by typing or choosing.
pub fn askable() -> impl Iterator<Item = (&'static Arc<Lesson>, usize)> {
    let stops = course().iter().flat_map(|lesson| (0..lesson.stops().len()).map(move |stop| (lesson, stop)));
    stops.filter(|&(lesson, stop)| lesson.stops()[stop].question.as_ref().is_some_and(|it| it.click.is_none()))
}

pub fn find(address: &str) -> Result<(&'static Arc<Lesson>, usize), Problem> {
    let found = askable().find(|&(lesson, stop)| lesson.address(stop) == address);
    found.ok_or_else(|| Problem::new(text!("assignment-no-question", found = address)))
}

impl Bench {
    pub async fn question(
        &mut self,
        lesson: &Lesson,
        stop: usize,
        seed: u64,
        conventions: Conventions,
        language: Language,
    ) -> Result<Arc<Sheet>, Problem> {
        let lesson = lesson.varied(seed);
        let setup = lesson.carried(stop, lesson.setup(stop, false)?, conventions);
        if let Some((_, sheet)) = self.questions.iter().find(|(known, _)| *known == setup) {
            return Ok(Arc::clone(sheet));
        }
        let sheet = Arc::new(sheet_of(lesson, stop, setup.clone(), language).await?);
        self.questions.push((setup, Arc::clone(&sheet)));
        Ok(sheet)
    }
}

async fn sheet_of(lesson: Lesson, stop: usize, setup: Setup, language: Language) -> Result<Sheet, Problem> {
    let hidden = lesson.stops()[stop].question.iter().flat_map(|question| &question.hide);
    let layout = catalog::layout(&setup.view, setup.method());
    let is_shown = |id: &&str| *id != "code" && hidden.clone().all(|hidden| hidden != id);
    let shown: Vec<String> = in_front(&layout).filter(is_shown).map(str::to_owned).collect();
    let (mut session, panels) = (Session::default(), [lesson.body_panels(stop), shown.clone()].concat());
    let request = Request { setup: Arc::new(setup.clone()), panels, veiled: true, ..Request::default() };
    let before = session.work_out(request).await?;
    let states = lesson.states(stop, &setup, &mut session).await?;
    let unfit = || Problem::new(text!("problem-vary")).at_key(lesson.address(stop));
    let posed = lesson.pose(stop, &states, language).map_err(|_| unfit())?;

    let mut script = Script::new(setup.clone(), Difficulty::Easy, Dice::new(0));
    let card = |id: &String| {
        Some(Card { title: Text::named("panel", id), panel: Arc::clone(before.panels.get(id.as_str())?) })
    };
    script.sheet.given = shown.iter().filter_map(card).collect();
    let setting = |key: &String| {
        let label = lesson::domain_of(key).map(|_| controls::label(key).say(language))?;
        Some(format!("{label}: {}", number::short(as_number(&setup.get(key)?)?)))
    };
    let settings = Vec::from_iter(lesson.stops()[stop].controls.iter().filter_map(setting)).join(";\u{2002}");
    script.sheet.statement =
        Vec::from_iter(lesson.body(stop, &before, language).into_iter().flatten().chain([settings]))
            .join("\n\n")
            .into();
    script.sheet.explanation = posed.answer.into();
    let (mut prompt, key) = (posed.question, posed.key.unwrap_or(Value::Unknown));
    let (key, kind) = match &posed.form {
        Form::Choice(choices) => {
            let letters: Vec<String> = ('A'..).take(choices.len()).map(String::from).collect();
            letters.iter().zip(choices).for_each(|(letter, choice)| prompt += &format!("\n\n**{letter}.** {choice}"));
            let right = (1..).zip(&letters).find(|&(number, _)| key == Value::Whole(number)).ok_or_else(unfit)?;
            (right.1.clone().into(), Kind::Choice(letters.into_iter().map(Value::from).collect()))
        }
        Form::Number => (key, Kind::Judged(Arc::new(move |given| lesson.is_right(stop, &states, &states[0], &given)))),
        Form::Spoken => (Value::Unknown, Kind::Near(0.0)),
        Form::Pixel | Form::Edge | Form::Direction(_) => {
            prompt += &format!("\n\n{}", text!("worksheet-mark").say(language));
            (Value::Unknown, Kind::Near(0.0))
        }
    };
    script.stage(prompt.into(), setup.cursor);
    script.list(text!("question-answer"), key, kind);
    script.work_on_list();
    Ok(script.sheet)
}
