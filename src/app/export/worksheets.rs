//! Printable worksheets, with one copy for each student, and their answer key, which is a separate file.

use super::{export_style::ExportStyle, html_page::HtmlPage};
use crate::{
    app::files::export_format::PrintedSide,
    base::{Language, Problem, Text, Value, sliced_task::pause, text},
    engine::{session::Session, setup::Setup},
    teaching::{
        assignment::{Assignment, PrintedNumbers, Quiz, Student},
        exercise::{self, AnswerTable, Difficulty, ExerciseSheet, SheetGenerator},
        lesson,
    },
};
use std::sync::Arc;

/// The height in millimetres of the room for a task's working: for each line of our own, and at least and at most.
const ROOM_PER_LINE: usize = 6;
const MIN_ROOM: usize = 20;
const MAX_ROOM: usize = 60;

/// One student's sheets, each with its heading.
struct StudentCopy {
    /// What each page of the worksheet says of its owner, and what each page of the key does.
    headings: [Text; 2],
    sheets: Vec<(String, Arc<ExerciseSheet>)>,
}

/// The sheets of a whole class, from which both the worksheets and the key can be written.
pub struct Worksheets {
    title: String,
    language: Language,
    copies: Vec<StudentCopy>,
    /// Names the tasks of a quiz that have to repeat the homework, if there are any.
    pub warning: Option<Text>,
}

fn numbered_headings(number: &str) -> [Text; 2] {
    [text!("worksheet-name", seed = number), text!("worksheet-key", seed = number)]
}

/// A student who is known only by a number gets a line for their name.
fn headings_of(student: &Student) -> [Text; 2] {
    let Student { id, name } = student;
    let key = text!("worksheet-key-of", student = student.to_string());
    if !name.is_empty() {
        [text!("worksheet-numbered-student", number = id.as_str(), name = name.as_str()), key]
    } else if id.parse::<u64>().is_ok() {
        numbered_headings(id)
    } else {
        [text!("worksheet-student", student = id.as_str()), key]
    }
}

/// Returns the title that heads each page, and names the file.
pub fn printed_title(assignment: &Assignment, numbers: PrintedNumbers, language: Language) -> String {
    let title = assignment.display_title(language);
    match numbers {
        PrintedNumbers::Homework => title,
        PrintedNumbers::Quiz => text!("worksheet-quiz", title = title).localize(language),
    }
}

/// On paper a task says what it is worth even if all are worth the same.
fn task_heading(assignment: &Assignment, task: usize, language: Language) -> String {
    let heading = assignment.task_heading(task, language);
    if assignment.is_weighted() || assignment.tasks.len() == 1 {
        return heading;
    }
    text!("assignment.heading", title = heading, points = assignment.points(task)).localize(language)
}

impl Worksheets {
    /// Makes each student's copy of an assignment.
    pub async fn for_class(
        assignment: &Assignment,
        class: &[Student],
        numbers: PrintedNumbers,
        language: Language,
    ) -> Result<Self, Problem> {
        let mut generator = SheetGenerator::default();
        let mut quiz = Quiz::new(assignment);
        let mut copies = Vec::new();
        for student in class {
            let mut sheets = Vec::new();
            for task in 0..assignment.tasks.len() {
                let sheet = match numbers {
                    PrintedNumbers::Homework => assignment.sheet(&mut generator, task, &student.id, language).await?,
                    PrintedNumbers::Quiz => quiz.sheet(&mut generator, task, &student.id, language).await?,
                };
                sheets.push((task_heading(assignment, task, language), sheet));
                pause().await;
            }
            copies.push(StudentCopy { headings: headings_of(student), sheets });
        }
        let fixed = Vec::from_iter(quiz.fixed_tasks.iter().map(|task| (task + 1).to_string()));
        let warning = (!fixed.is_empty()).then(|| text!("worksheet-fixed-tasks", tasks = fixed.join(", ")));
        Ok(Self { title: printed_title(assignment, numbers, language), language, copies, warning })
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
        for &stop in lesson.sequence().iter().filter(|&&stop| lesson.stops()[stop].question.is_some()) {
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
        let sheets = (1..).zip(sheets).map(|(number, (title, sheet))| (format!("{number}. {title}"), sheet)).collect();
        let copies = vec![StudentCopy { headings: numbered_headings(&seed.to_string()), sheets }];
        Ok(Self { title: lesson.prose(language).title.clone(), language, copies, warning: None })
    }

    /// Writes one article for each student, which `assets/paper.js` cuts into pages.
    pub async fn html(&self, side: PrintedSide) -> Result<String, Problem> {
        let mut page = HtmlPage::new(ExportStyle::for_paper(self.language));
        let mut warning = self.warning.as_ref().filter(|_| side == PrintedSide::Key);
        for copy in &self.copies {
            let [sheet_heading, key_heading] = &copy.headings;
            let (article, heading) = match side {
                PrintedSide::Sheets => ("<article class=handed-out><header>", sheet_heading),
                PrintedSide::Key => ("<article class=key><header>", key_heading),
            };
            page.tag(article);
            page.element("b", &self.title);
            page.element("span", &heading.localize(self.language));
            page.tag("<span class=page-number></span></header>");
            if let Some(warning) = warning.take() {
                page.markdown(warning);
            }
            for (heading, sheet) in &copy.sheets {
                page.tag("<section>");
                page.element("h2", heading);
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
    page.tag("<div class='beside figures'>");
    for card in sheet.figures_on_paper() {
        page.figure(card)?;
    }
    page.tag("</div>");
    for instruction in sheet.instructions() {
        page.markdown(&instruction);
    }
    Ok(())
}

/// Writes the tables that the screen has, with what `answer` returns in each box. Code, and an answer that is drawn or
/// put in words, have none.
fn write_tables(page: &mut HtmlPage, sheet: &ExerciseSheet, answer: impl Fn(usize) -> String) {
    if sheet.code_judge().is_some() || sheet.blanks.iter().all(|blank| blank.key == Value::Unknown) {
        return;
    }
    for AnswerTable { caption, table } in sheet.answer_tables() {
        page.tag("<figure>");
        if let Some(caption) = &caption {
            page.tag("<figcaption>");
            page.markdown(caption);
            page.tag("</figcaption>");
        }
        let class = match &table.columns[..] {
            // Only a grid of pixels or a matrix has no heading over the numbers of its rows.
            [corner, ..] if corner.id.is_empty() => "grid",
            columns if columns.len() <= 3 => "few-columns",
            _ => "many-columns",
        };
        page.table(&table, class, &answer);
        page.tag("</figure>");
    }
}

fn write_questions(page: &mut HtmlPage, sheet: &ExerciseSheet) -> Result<(), Problem> {
    write_problem(page, sheet)?;
    page.tag("<div class=beside>");
    write_tables(page, sheet, |_| String::new());
    let wanted = if sheet.code_judge().is_some() { MAX_ROOM } else { ROOM_PER_LINE * sheet.worked_lines().len() };
    page.room(&text!("worksheet-room"), wanted.clamp(MIN_ROOM, MAX_ROOM));
    page.tag("</div>");
    Ok(())
}

fn write_answers(page: &mut HtmlPage, sheet: &ExerciseSheet, language: Language) {
    if sheet.code_judge().is_some() {
        page.element("pre", &sheet.answer(0, language));
    }
    page.tag("<div class=beside>");
    write_tables(page, sheet, |number| sheet.answer_in_box(number, language));
    page.tag("</div>");
}

fn write_key(page: &mut HtmlPage, sheet: &ExerciseSheet, language: Language) {
    page.markdown(&sheet.statement);
    for instruction in sheet.instructions() {
        page.markdown(&instruction);
    }
    write_answers(page, sheet, language);
    let mut explained = Vec::new();
    for line in sheet.worked_lines() {
        let meaning = &sheet.working[line].meaning;
        page.tag("<div class=worked>");
        page.element("small", &if explained.contains(&meaning) { String::new() } else { meaning.localize(language) });
        page.line_of_working(&sheet.working.write(line, language).tex());
        page.tag("</div>");
        explained.push(meaning);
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
