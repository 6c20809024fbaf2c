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

fn write_problem(page: &mut HtmlPage, sheet: &ExerciseSheet) -> Result<(), Problem> {
    page.markdown(&sheet.statement);
    page.tag("<div class=figures>");
    for card in sheet.on_paper.iter().chain(&sheet.given) {
        page.figure(card)?;
    }
    page.tag("</div>");
    for instruction in sheet.instructions() {
        page.markdown(&instruction);
    }
    Ok(())
}

fn write_questions(page: &mut HtmlPage, sheet: &ExerciseSheet) -> Result<(), Problem> {
    write_problem(page, sheet)?;
    match sheet.blanks.len() {
        1 => page.tag("<div class=line></div>"),
        _ => page.table(&sheet.answer_table(None), "answers"),
    }
    Ok(())
}

fn write_answers(page: &mut HtmlPage, sheet: &ExerciseSheet, language: Language) {
    match &sheet.blanks[..] {
        [_] if sheet.code_judge().is_some() => page.element("pre", &sheet.answer(0, language)),
        [only] if only.key.is_known() => page.element("h3", &sheet.answer(0, language)),
        [_] => {}
        _ => page.table(&sheet.answer_table(Some(language)), "answers"),
    }
}

fn write_key(page: &mut HtmlPage, sheet: &ExerciseSheet, language: Language) {
    write_answers(page, sheet, language);
    // A class's key has thousands of lines, which would take many megabytes if each were typeset.
    for line in sheet.worked_lines() {
        page.math_as_text(&sheet.working.write(line, language).plain());
    }
    page.markdown(&sheet.explanation);
}

/// Writes the page of one problem and its whole worked solution, with each line typeset under its meaning.
pub fn solution_html(title: &str, sheet: &ExerciseSheet, language: Language) -> Result<String, Problem> {
    let mut page = HtmlPage::new(ExportStyle::for_paper(language));
    page.element("h1", title);
    write_problem(&mut page, sheet)?;
    for (heading, lines) in
        [(text!("solve-given"), sheet.given_lines()), (text!("solve-working"), sheet.worked_lines())]
    {
        if !lines.is_empty() {
            page.element("h2", &heading.localize(language));
        }
        for line in lines {
            page.tag("<div class=step>");
            page.element("small", &sheet.working[line].meaning.localize(language));
            page.display_math(&sheet.working.write(line, language).tex());
            page.tag("</div>");
        }
    }
    page.element("h2", &text!("solve-answers").localize(language));
    write_answers(&mut page, sheet, language);
    page.markdown(&sheet.explanation);
    Ok(page.finish(title))
}
