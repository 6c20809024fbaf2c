//! Printable worksheets, with one copy for each student, and their answer key, which is a separate file.

use super::{export_style::ExportStyle, html_page::HtmlPage};
use crate::{
    app::files::export_format::PrintedSide,
    base::{Language, Problem, Text, sliced_task::pause, text},
    engine::{session::Session, setup::Setup},
    teaching::{
        assignment::{Assignment, Student},
        exercise::{self, Difficulty, ExerciseSheet, SheetGenerator},
        lesson,
    },
};
use std::sync::Arc;

/// One student's sheets, each with its title.
struct StudentCopy {
    /// The heading of the worksheet, and that of its key.
    headings: [Text; 2],
    sheets: Vec<(String, Arc<ExerciseSheet>)>,
}

/// The sheets of a whole class, from which both the worksheets and the key can be written.
pub struct Worksheets {
    title: String,
    language: Language,
    copies: Vec<StudentCopy>,
}

fn numbered_headings(number: &str) -> [Text; 2] {
    [text!("worksheet-name", seed = number), text!("worksheet-key", seed = number)]
}

impl Worksheets {
    /// Makes each student's copy of an assignment. A student who is known only by a number gets a line for their name.
    pub async fn for_class(assignment: &Assignment, class: &[Student], language: Language) -> Result<Self, Problem> {
        let mut generator = SheetGenerator::default();
        let mut copies = Vec::new();
        for student in class {
            let mut sheets = Vec::new();
            for (index, task) in assignment.tasks.iter().enumerate() {
                sheets.push((
                    task.title(language),
                    assignment.sheet(&mut generator, index, &student.id, language).await?,
                ));
                pause().await;
            }
            let student = &student.to_string();
            let named = [
                text!("worksheet-student", student = student.as_str()),
                text!("worksheet-key-of", student = student.as_str()),
            ];
            copies.push(StudentCopy {
                headings: if student.parse::<u64>().is_ok() { numbered_headings(student) } else { named },
                sheets,
            });
        }
        let title =
            if assignment.is_assigned() { assignment.title.clone() } else { text!("practice").localize(language) };
        Ok(Self { title, language, copies })
    }

    /// Makes one copy of the questions and exercises in the lesson that `setup` is from. Seed 0 keeps the questions'
    /// own numbers.
    pub async fn of_lesson(setup: &Setup, seed: u64, language: Language) -> Result<Self, Problem> {
        let (lesson, _) = setup
            .lesson
            .as_deref()
            .and_then(lesson::find)
            .ok_or_else(|| Problem::new(text!("problem-not-a-lesson")))??;
        let mut generator = SheetGenerator::default();
        let mut sheets = Vec::new();
        for stop in (0..lesson.stops().len()).filter(|&stop| lesson.stops()[stop].question.is_some()) {
            lesson.check_facts(stop, &mut Session::default()).await?;
            let sheet = generator.question_sheet(&lesson, stop, seed, setup.conventions, language).await?;
            sheets.push((lesson.stop_prose(stop, language).title.clone(), sheet));
        }
        for exercise in exercise::taught_by(&lesson) {
            let sheet = exercise.sheet(&mut generator, Difficulty::Easy, seed, setup.conventions)?;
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
            let [sheet_heading, key_heading] = &copy.headings;
            let heading = if side == PrintedSide::Key { key_heading } else { sheet_heading };
            page.element("header", &heading.localize(self.language));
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
    for card in sheet.on_paper.iter().chain(&sheet.given) {
        page.figure(card)?;
    }
    page.tag("</div>");
    for instruction in sheet.instructions() {
        page.markdown(instruction);
    }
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
