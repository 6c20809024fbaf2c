//! Sheets to print, one copy for each student; and their key, which is a file of its own.

use super::{export_style::ExportStyle, html_page::HtmlPage};
use crate::{
    app::files::action::PrintedSide,
    base::{Language, Problem, Text, sliced_task::pause, text},
    engine::{session::Session, setup::Setup},
    teaching::{
        assignment::Assignment,
        exercise,
        exercise::{Difficulty, ExerciseSheet, SheetGenerator},
        lesson,
    },
};
use std::sync::Arc;

/// One student's sheets, each with its title.
struct StudentCopy {
    /// What stands above them, and above their key.
    headings: [Text; 2],
    sheets: Vec<(String, Arc<ExerciseSheet>)>,
}

/// See the module.
pub struct Worksheets {
    title: String,
    language: Language,
    copies: Vec<StudentCopy>,
}

fn numbered_headings(number: &str) -> [Text; 2] {
    [text!("worksheet-name", seed = number), text!("worksheet-key", seed = number)]
}

impl Worksheets {
    /// Students who go by a number get a line for their name.
    pub async fn for_class(set: &Assignment, class: &[String], language: Language) -> Result<Self, Problem> {
        let (mut bench, mut copies) = (SheetGenerator::default(), Vec::new());
        for student in class {
            let mut sheets = Vec::new();
            for (index, task) in set.tasks.iter().enumerate() {
                sheets.push((task.title(language), set.sheet(&mut bench, index, student, language).await?));
                pause().await;
            }
            let named = [
                text!("worksheet-student", student = student.as_str()),
                text!("worksheet-key-of", student = student.as_str()),
            ];
            copies.push(StudentCopy {
                headings: if student.parse::<u64>().is_ok() { numbered_headings(student) } else { named },
                sheets,
            });
        }
        let title = if set.is_assigned() { set.title.clone() } else { text!("practice").localize(language) };
        Ok(Self { title, language, copies })
    }

    /// The questions and exercises of the lesson that `setup` is from. Seed 0 keeps the questions' own numbers.
    pub async fn of_lesson(setup: &Setup, seed: u64, language: Language) -> Result<Self, Problem> {
        let (lesson, _) = setup
            .lesson
            .as_deref()
            .and_then(lesson::find)
            .ok_or_else(|| Problem::new(text!("problem-not-a-lesson")))??;
        let (mut bench, mut sheets) = (SheetGenerator::default(), Vec::new());
        for stop in (0..lesson.stops().len()).filter(|&stop| lesson.stops()[stop].question.is_some()) {
            lesson.check_facts(stop, &mut Session::default()).await?;
            let sheet = bench.question_sheet(&lesson, stop, seed, setup.conventions, language).await?;
            sheets.push((lesson.stop_prose(stop, language).title.clone(), sheet));
        }
        for exercise in exercise::taught_by(&lesson) {
            let sheet = exercise.sheet(&mut bench, Difficulty::Easy, seed, setup.conventions)?;
            sheets.push((exercise.title().localize(language), Arc::new(sheet)));
        }
        if sheets.is_empty() {
            return Err(Problem::new(text!("problem-no-questions")));
        }
        let copies = vec![StudentCopy { headings: numbered_headings(&seed.to_string()), sheets }];
        Ok(Self { title: lesson.prose(language).title.clone(), language, copies })
    }

    pub async fn html(&self, side: PrintedSide) -> Result<String, Problem> {
        let mut page = HtmlPage::new(ExportStyle::for_paper(self.language));
        for copy in &self.copies {
            page.tag(if side == PrintedSide::Key { "<article class=key>" } else { "<article>" });
            page.element("h1", &self.title);
            page.element("header", &copy.headings[usize::from(side == PrintedSide::Key)].localize(self.language));
            for (number, (title, sheet)) in (1..).zip(&copy.sheets) {
                page.tag("<section>");
                page.element("h2", &format!("{number}. {title}"));
                match side {
                    PrintedSide::Sheets => write_questions(&mut page, sheet)?,
                    PrintedSide::Key => write_key(&mut page, sheet, self.language),
                }
                page.tag("</section>");
                pause().await;
            }
            page.tag("</article>");
        }
        Ok(page.finish(&self.title))
    }
}

fn write_questions(page: &mut HtmlPage, sheet: &ExerciseSheet) -> Result<(), Problem> {
    page.markdown(&sheet.statement);
    page.tag("<div class=figures>");
    sheet.on_paper.iter().chain(&sheet.given).try_for_each(|card| page.figure(card))?;
    page.tag("</div>");
    sheet.instructions().into_iter().for_each(|words| page.markdown(words));
    match sheet.blanks.len() {
        1 => page.tag("<div class=line></div>"),
        _ => page.table(&sheet.answer_table(None), "answers"),
    }
    Ok(())
}

fn write_key(page: &mut HtmlPage, sheet: &ExerciseSheet, language: Language) {
    match &sheet.blanks[..] {
        [only] if only.key.is_known() => page.element("h3", &only.format(&only.key, language)),
        [_] => {}
        _ => page.table(&sheet.answer_table(Some(language)), "answers"),
    }
    page.markdown(&sheet.explanation);
}
