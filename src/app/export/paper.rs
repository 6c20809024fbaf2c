//! Sheets to print, one copy for each student; and their key, which is a file of its own.

use super::{look::Look, page::Page};
use crate::session::Session;
use crate::{
    app::errand::Side,
    assignment::{Assignment, Task},
    base::{Language, Problem, Text, slices::pause, text},
    lesson,
    practice::{self, Bench, Sheet},
    setup::Setup,
};
use std::sync::Arc;

/// One student's sheets, each with its title.
struct Copy {
    /// What stands above them, and above their key.
    headings: [Text; 2],
    sheets: Vec<(String, Arc<Sheet>)>,
}

/// See the module.
pub struct Paper {
    title: String,
    language: Language,
    copies: Vec<Copy>,
}

fn numbered(number: &str) -> [Text; 2] {
    [text!("worksheet-name", seed = number), text!("worksheet-key", seed = number)]
}

impl Paper {
    /// Students who go by a number get a line for their name.
    pub async fn for_class(set: &Assignment, class: &[String], language: Language) -> Result<Self, Problem> {
        let (mut bench, mut copies) = (Bench::default(), Vec::new());
        for student in class {
            let mut sheets = Vec::new();
            for (index, task) in set.tasks.iter().enumerate() {
                sheets.push((practice::title(task, language), bench.sheet(set, index, student, language).await?));
                pause().await;
            }
            let named = [
                text!("worksheet-student", student = student.as_str()),
                text!("worksheet-key-of", student = student.as_str()),
            ];
            copies.push(Copy {
                headings: if student.parse::<u64>().is_ok() { numbered(student) } else { named },
                sheets,
            });
        }
        let title = if set.is_set() { set.title.clone() } else { text!("practice").say(language) };
        Ok(Self { title, language, copies })
    }

    /// The questions and exercises of the lesson that `setup` is from. Seed 0 keeps the questions' own numbers.
    pub async fn of_lesson(setup: &Setup, seed: u64, language: Language) -> Result<Self, Problem> {
        let (lesson, _) = setup
            .lesson
            .as_deref()
            .and_then(lesson::find)
            .ok_or_else(|| Problem::new(text!("problem-not-a-lesson")))??;
        let (mut bench, mut sheets) = (Bench::default(), Vec::new());
        for stop in (0..lesson.stops().len()).filter(|&stop| lesson.stops()[stop].question.is_some()) {
            lesson.proofread(stop, &mut Session::default()).await?;
            let sheet = bench.question(&lesson, stop, seed, setup.conventions, language).await?;
            sheets.push((lesson.words(stop, language).title.clone(), sheet));
        }
        for exercise in practice::of(&lesson) {
            let sheet = exercise.sheet(&mut bench, &Task::default(), seed, setup.conventions)?;
            sheets.push((exercise.title().say(language), Arc::new(sheet)));
        }
        if sheets.is_empty() {
            return Err(Problem::new(text!("problem-no-questions")));
        }
        let copies = vec![Copy { headings: numbered(&seed.to_string()), sheets }];
        Ok(Self { title: lesson.prose(language).title.clone(), language, copies })
    }

    pub async fn html(&self, side: Side) -> Result<String, Problem> {
        let mut page = Page::new(Look::for_paper(self.language));
        for copy in &self.copies {
            page.tag(if side == Side::Key { "<article class=key>" } else { "<article>" });
            page.element("h1", &self.title);
            page.element("header", &copy.headings[usize::from(side == Side::Key)].say(self.language));
            for (number, (title, sheet)) in (1..).zip(&copy.sheets) {
                page.tag("<section>");
                page.element("h2", &format!("{number}. {title}"));
                match side {
                    Side::Sheets => asked(&mut page, sheet)?,
                    Side::Key => answered(&mut page, sheet, self.language),
                }
                page.tag("</section>");
                pause().await;
            }
            page.tag("</article>");
        }
        Ok(page.finish(&self.title))
    }
}

fn asked(page: &mut Page, sheet: &Sheet) -> Result<(), Problem> {
    page.prose(&sheet.statement);
    page.tag("<div class=figures>");
    sheet.on_paper.iter().chain(&sheet.given).try_for_each(|card| page.figure(card))?;
    page.tag("</div>");
    sheet.instructions().into_iter().for_each(|words| page.prose(words));
    match sheet.blanks.len() {
        1 => page.tag("<div class=line></div>"),
        _ => page.table(&sheet.answer_table(None), "answers"),
    }
    Ok(())
}

fn answered(page: &mut Page, sheet: &Sheet, language: Language) {
    match &sheet.blanks[..] {
        [only] if only.key.is_known() => page.element("h3", &only.written(&only.key, language)),
        [_] => {}
        _ => page.table(&sheet.answer_table(Some(language)), "answers"),
    }
    page.prose(&sheet.explanation);
}
