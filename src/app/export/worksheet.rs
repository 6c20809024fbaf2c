//! A lesson's questions as a page to print, with the answers on a page of their own.

use super::look::Look;
use crate::{
    app::{
        errand::Format,
        layout::in_front,
        math, prose,
        prose::{Block, Piece},
        theme::LIGHT,
    },
    base::{Problem, Size, Text, Value, domain::as_number, id, number, text},
    catalog, lesson,
    lesson::{Form, Lesson},
    session::{Request, Session},
    setup::{Setup, controls},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use html_escape::{encode_double_quoted_attribute, encode_text};
use std::sync::Arc;

const STYLE: &str = "body{font:11pt/1.5 'Noto Sans',sans-serif;max-width:180mm;margin:12mm auto;color:#1d2330}\
h1{font-size:17pt;margin:0}h2{font-size:12.5pt}section{break-inside:avoid}small,figcaption{color:#636a78;font-size:9pt}\
.panels{display:flex;flex-wrap:wrap;gap:3mm}figure{margin:0;width:calc(50% - 2mm)}figure img{width:100%}\
.blank{height:16mm;border-bottom:1px solid #999}.key{break-before:page;margin-top:16mm}";
const EM: f32 = 16.0;

fn image(svg: &[u8], description: &str, style: &str) -> String {
    let (data, description) = (BASE64_STANDARD.encode(svg), encode_double_quoted_attribute(description));
    format!(r#"<img alt="{description}" style="{style}" src="data:image/svg+xml;base64,{data}">"#)
}

/// Markdown as HTML in which every word stays text, and each formula is a picture.
fn markup(markdown: &str, look: Look) -> String {
    let mut studio = look.studio(2);
    let mut formula = |tex: &str, display: bool| {
        let mut shape = None;
        studio.frame(|ui| {
            shape = math::typeset(ui, tex, display)
                .ok()
                .inspect(|set| set.paint(ui.painter(), &LIGHT, egui::pos2(2.0, 2.0), EM));
        });
        let Some(set) = shape else { return encode_text(tex).into_owned() };
        let depth = (set.size().y - set.ascent()) * EM + 2.0;
        image(
            studio.svg(set.size() * EM + egui::vec2(4.0, 4.0)).as_bytes(),
            tex,
            &format!("vertical-align:-{depth:.1}px"),
        )
    };
    let mut html = String::new();
    for block in prose::parse(markdown) {
        html += &match block {
            Block::Display(tex) => format!(r#"<p style="text-align:center">{}</p>"#, formula(&tex, true)),
            Block::Paragraph(pieces) => {
                let piece = |piece: &Piece| match piece {
                    Piece::Math(tex) => formula(tex, false),
                    Piece::Words { text, strong: true, .. } => format!("<b>{}</b>", encode_text(text)),
                    Piece::Words { text, .. } => encode_text(text).into_owned(),
                };
                format!("<p>{}</p>\n", pieces.iter().map(piece).collect::<String>())
            }
        };
    }
    html
}

/// One stop's question and its answer, as HTML.
async fn exercise(lesson: &Lesson, index: usize, look: Look) -> Result<Option<[String; 2]>, Problem> {
    let (stop, language) = (&lesson.stops()[index], look.language);
    let (Some(question), prose) = (&stop.question, lesson.words(index, language)) else { return Ok(None) };
    let asked = lesson.setup(index, false)?;
    let layout = catalog::layout(&asked.view, asked.render.algorithm);
    let shown: Vec<String> = in_front(&layout)
        .filter(|&id| id != "code" && question.hide.iter().all(|hidden| hidden != id))
        .map(str::to_owned)
        .collect();
    let (mut session, panels) = (Session::default(), [lesson.body_panels(index), shown.clone()].concat());
    let before = session
        .work_out(Request { setup: Arc::new(asked.clone()), panels, veiled: true, ..Request::default() })
        .await?;
    let posed = lesson.pose(index, &lesson.states(index, &asked, &mut session).await?, language);
    let posed = posed.map_err(|_| Problem::new(text!("problem-vary")).at_key(lesson.address(index)))?;

    let mut figures = String::new();
    for (id, panel) in shown.iter().filter_map(|id| Some((id, before.panels.get(id.as_str())?))) {
        let title = Text::named("panel", id).say(language);
        let picture = image(&super::panel::panel(panel, Format::Svg, look)?, &title, "");
        figures += &format!("<figure><figcaption>{}</figcaption>{picture}</figure>", encode_text(&title));
    }
    let setting = |key: &String| {
        Some(format!(
            "{}: {}",
            crate::lesson::domain_of(key).map(|_| controls::label(key).say(language))?,
            number::short(as_number(&asked.get(key)?)?)
        ))
    };
    let settings = encode_text(&stop.controls.iter().filter_map(setting).collect::<Vec<_>>().join(";  ")).into_owned();
    let body = markup(&Vec::from_iter(lesson.body(index, &before, language).into_iter().flatten()).join("\n\n"), look);
    let (mut asking, mut answer) = (posed.question, posed.answer);
    if let Form::Choice(choices) = &posed.form {
        for ((letter, number), choice) in ('A'..).zip(1..).zip(choices) {
            asking += &format!("\n\n**{letter}.** {choice}");
            if posed.key == Some(Value::Whole(number)) {
                answer = format!("**{letter}.** {answer}");
            }
        }
    }
    if matches!(posed.form, Form::Pixel | Form::Edge | Form::Direction(_)) {
        asking += &format!("\n\n{}", text!("worksheet-mark").say(language));
    }
    let asking = markup(&asking, look);
    let page = format!(
        r#"{body}<div class="panels">{figures}</div><small>{settings}</small>{asking}<div class="blank"></div>"#
    );
    Ok(Some([page, markup(&answer, look)].map(|part| format!("{}</h2>\n{part}", encode_text(&prose.title)))))
}

/// The worksheet of the lesson that `setup` is from. Seed 0 keeps the lesson's own numbers.
pub async fn html(setup: &Setup, look: Look, seed: u64) -> Result<String, Problem> {
    let look = Look { dark: false, size: Size::new(440, 330), ..look };
    let (lesson, _) =
        setup.lesson.as_deref().and_then(lesson::find).ok_or_else(|| Problem::new(text!("problem-not-a-lesson")))??;
    let lesson = lesson.varied(seed);
    let mut exercises: Vec<[String; 2]> = Vec::new();
    for stop in 0..lesson.stops().len() {
        exercises.extend(exercise(&lesson, stop, look).await?);
    }
    if exercises.is_empty() {
        return Err(Problem::new(text!("problem-no-questions")));
    }
    let sections = |part: usize| {
        (1..)
            .zip(&exercises)
            .map(|(n, exercise)| format!("<section><h2>{n}. {}</section>\n", exercise[part]))
            .collect::<String>()
    };
    let (title, code) = (encode_text(&lesson.prose(look.language).title), look.language.code());
    let [name, key] =
        [id!("worksheet-name"), id!("worksheet-key")].map(|key| text!(key, seed = seed.to_string()).say(look.language));
    Ok(format!(
        "<!doctype html>\n<html lang=\"{code}\"><meta charset=\"utf-8\"><title>{title}</title><style>{STYLE}</style>\n\
         <h1>{title}</h1><small>{name}</small>\n{}<div class=\"key\"><h1>{title}</h1><small>{key}</small>\n{}</div></html>\n",
        sections(0),
        sections(1)
    ))
}
