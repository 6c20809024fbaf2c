//! `pixelstep words`: a stop's text as the window would show it.

use super::{InputArguments, print_line};
use crate::{
    base::{Problem, Value, sliced_task, text},
    engine::session::{Session, SessionRequest},
    teaching::{
        lesson,
        lesson::{AnswerForm, RenderedParagraph, SetAside},
    },
};
use clap::Args;
use serde_json::json;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    pub common: InputArguments,
    /// The body as it reads before the reveal
    #[arg(long)]
    unrevealed: bool,
}

pub fn run(Arguments { common, unrevealed }: &Arguments) -> Result<(), Problem> {
    let (setup, language) = (common.setup()?, common.output.lang);
    let not_a_stop = || common.name_input_in(Problem::new(text!("problem-not-a-stop")));
    let (lesson, stop) = setup.lesson.as_deref().and_then(lesson::find).ok_or_else(not_a_stop)??;
    let is_open = lesson.stops()[stop].question.is_some() && !setup.view.revealed;
    let setup = if is_open && !unrevealed { lesson.revealed(stop, &setup)? } else { setup };
    let (mut session, panels) = (Session::default(), lesson.body_panels(stop));
    sliced_task::block_on(lesson.check_facts(stop, &mut session))?;
    let request = SessionRequest {
        setup: setup.into(),
        panels,
        hides_answer: is_open && *unrevealed,
        ..SessionRequest::default()
    };
    let screen = sliced_task::block_on(session.evaluate(request)).map_err(|problem| common.name_input_in(problem))?;
    let mut body = lesson.body(stop, &screen, language);
    body.dedup_by(|a, b| a.is_err() && a == b);
    let posed = match lesson.stops()[stop].question {
        Some(_) => Some(lesson.pose(
            stop,
            &sliced_task::block_on(lesson.question_states(stop, &screen.setup, &mut session))?,
            language,
        )),
        None => None,
    };

    let lapses = body.iter().filter_map(|said| said.as_ref().err());
    let lapses: Vec<&SetAside> = lapses.chain(posed.iter().filter_map(|posed| posed.as_ref().err())).collect();
    for lapse in &lapses {
        if let SetAside::MissingFact(key) = lapse {
            eprintln!("warning: {}", text!("problem-no-fact", key = key.as_str()).localize(language));
        }
    }
    let shown = |said: RenderedParagraph| said.unwrap_or_else(|lapse| lapse.note().localize(language));
    let holds = lapses.is_empty();
    let body = body.into_iter().map(shown).filter(|words| !words.is_empty()).collect::<Vec<_>>().join("\n\n");
    let question = posed.clone().map(|posed| shown(posed.map(|posed| posed.question))).unwrap_or_default();
    let (mut choices, mut hint, mut answer, mut key) = Default::default();
    if let Some(Ok(posed)) = posed {
        (hint, answer, key) = (posed.hint, posed.answer, posed.key);
        if let AnswerForm::Choice(offered) = posed.form {
            choices = offered;
        }
    }
    let title = &lesson.stop_prose(stop, language).title;
    if common.output.json {
        let key = key.as_ref().map(Value::to_json);
        return print_line(json!({
            "title": title, "body": body, "question": question, "choices": choices, "hint": hint, "answer": answer,
            "key": key, "holds": holds,
        }));
    }
    let parts = [("## ", title), ("", &body), ("? ", &question)].into_iter();
    let parts = parts.chain(choices.iter().map(|choice| ("( ) ", choice))).chain([("?? ", &hint), ("! ", &answer)]);
    parts
        .filter(|(_, words)| !words.is_empty())
        .try_for_each(|(marker, words)| print_line(format_args!("{marker}{words}\n")))
}
