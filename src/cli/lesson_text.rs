//! `pixelstep words`: prints a stop's text as the window would show it.

use super::{InputArguments, print_line, working_text};
use crate::{
    base::{Problem, Value, sliced_task, text},
    engine::session::{Session, SessionRequest},
    teaching::lesson::{self, AnswerForm, BodySection, RenderedParagraph, SetAside},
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
    let setup = common.setup()?;
    let language = common.output.lang;
    let not_a_stop = || common.name_input_in(Problem::new(text!("problem-not-a-stop")));
    let (lesson, stop) = setup.lesson.as_deref().and_then(lesson::find).ok_or_else(not_a_stop)??;
    let is_open = lesson.stops()[stop].question.is_some() && !setup.view.revealed;
    let setup = if is_open && !unrevealed { lesson.revealed(stop, &setup)? } else { setup };
    let mut session = Session::default();
    let panels = lesson.body_panels(stop);
    sliced_task::block_on(lesson.check_facts(stop, &mut session))?;
    let request = SessionRequest {
        setup: setup.into(),
        panels,
        hides_answer: is_open && *unrevealed,
        ..SessionRequest::default()
    };
    let snapshot = sliced_task::block_on(session.evaluate(request)).map_err(|problem| common.name_input_in(problem))?;
    let body = lesson.body(stop, &snapshot, language);
    let posed = match lesson.stops()[stop].question {
        Some(_) => Some(lesson.pose(
            stop,
            &sliced_task::block_on(lesson.question_states(stop, &snapshot.setup, &mut session))?,
            language,
        )),
        None => None,
    };

    let reasons = body.iter().filter_map(|paragraph| paragraph.as_ref().err());
    let reasons: Vec<&SetAside> = reasons.chain(posed.iter().filter_map(|posed| posed.as_ref().err())).collect();
    for reason in &reasons {
        if let SetAside::MissingFact(key) = reason {
            eprintln!("warning: {}", text!("problem-no-fact", key = key.as_str()).localize(language));
        }
    }
    let text_or_note =
        |paragraph: RenderedParagraph| paragraph.unwrap_or_else(|reason| reason.note().localize(language));
    let holds = reasons.is_empty();
    let joined = |mut paragraphs: Vec<RenderedParagraph>| {
        paragraphs.dedup_by(|a, b| a.is_err() && a == b);
        Vec::from_iter(paragraphs.into_iter().map(text_or_note).filter(|text| !text.is_empty())).join("\n\n")
    };
    let prose = lesson.stop_prose(stop, language);
    let fold = |section: &BodySection| Some((section.fold.clone()?, joined(body[section.paragraphs.clone()].to_vec())));
    let folds = Vec::from_iter(prose.sections.iter().filter_map(fold));
    let body = joined(BodySection::unfolded(&prose.sections, &body).cloned().collect());
    let question = posed.clone().map(|posed| text_or_note(posed.map(|posed| posed.question))).unwrap_or_default();
    let mut choices = Vec::new();
    let mut hint = String::new();
    let mut answer = String::new();
    let mut key = None;
    let mut numeric = None;
    if let Some(Ok(posed)) = posed {
        hint = posed.hint;
        answer = posed.answer;
        key = posed.key;
        numeric = posed.numeric;
        if let AnswerForm::Choice(offered) = posed.form {
            choices = offered;
        }
    }
    if let Some(fault) = numeric.as_ref().and_then(|answer| answer.working_fault.as_ref()) {
        eprintln!("warning: {}", fault.localize(language));
    }
    let precision = numeric.as_ref().and_then(|answer| answer.precision?.note()).map(|note| note.localize(language));
    let (working, [given, computed]) = match numeric {
        Some(answer) => (answer.working.clone(), [answer.given_lines(), answer.computed_lines()]),
        None => Default::default(),
    };
    let title = &prose.title;
    if common.output.json {
        let key = key.as_ref().map(Value::to_json);
        let [given, computed] = [given, computed].map(|lines| {
            Vec::from_iter(lines.into_iter().map(|line| working_text::line_json(&working, line, language)))
        });
        let folds = Vec::from_iter(folds.iter().map(|(title, body)| json!({ "title": title, "body": body })));
        return print_line(json!({
            "title": title, "body": body, "question": question, "choices": choices, "hint": hint, "answer": answer,
            "key": key, "holds": holds, "precision": precision, "given": given, "working": computed, "folds": folds,
        }));
    }
    let precision = precision.unwrap_or_default();
    let given = working_text::section(&text!("solve-given"), &given, &working, language);
    let computed = working_text::section(&text!("solve-working"), &computed, &working, language);
    let folds = Vec::from_iter(folds.iter().map(|(title, body)| format!("### {title}\n\n{body}"))).join("\n\n");
    let parts = [("## ", title), ("", &body), ("", &folds), ("? ", &question), ("", &precision)].into_iter();
    let parts = parts.chain(choices.iter().map(|choice| ("( ) ", choice))).chain([
        ("?? ", &hint),
        ("! ", &answer),
        ("", &given),
        ("", &computed),
    ]);
    for (marker, text) in parts {
        if !text.is_empty() {
            print_line(format_args!("{marker}{text}\n"))?;
        }
    }
    Ok(())
}
