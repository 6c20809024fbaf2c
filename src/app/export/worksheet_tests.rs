//! Tests of printed sheets, quizzes and their keys.

use super::{Worksheets, math_html::math_html};
use crate::{
    app::PrintedSide,
    base::{Conventions, Language, sliced_task::block_on, text},
    teaching::{
        assignment::{Assignment, PrintedNumbers, Quiz, Student},
        exercise::{Difficulty, SheetGenerator, tests::pencil_exercises},
    },
};

fn assignment(tasks: &str) -> Assignment {
    Assignment::parse(&format!("assignment = 'Week <3>'\ntask = [{tasks}]")).unwrap()
}

#[test]
fn each_copy_is_headed_by_its_student_as_text() {
    let class = [Student::new("0023", "</style><b>\"&"), Student::new("", "张三"), Student::new("7", "")];
    let set = assignment("{ exercise = 'slabs', seed = 1 }");
    let worksheets =
        block_on(Worksheets::for_class(&set, &class, PrintedNumbers::Homework, Language::ENGLISH)).unwrap();
    let [sheets, key] = [PrintedSide::Sheets, PrintedSide::Key].map(|side| block_on(worksheets.html(side)).unwrap());
    for heading in ["Number: 0023    Name: &lt;/style&gt;&lt;b&gt;\"&amp;", "Name: 张三", "Sheet 7."] {
        assert!(sheets.contains(&format!("<header><b>Week &lt;3&gt;</b>\n<span>{heading}")), "{heading}");
    }
    assert_eq!([&sheets, &key].map(|page| page.matches("</style>").count()), [1, 1]);
    assert!(key.contains("at least 2 decimals"));
    assert!(sheets.contains("at least 2 decimals") && sheets.contains("<td class=box></td>"));
    assert_eq!([&sheets, &key].map(|page| page.contains("<i>t</i><sub><i>in</i></sub> = max(")), [false, true]);
}

#[test]
fn a_quiz_has_other_numbers_and_can_be_drawn_again() {
    let set = assignment(
        "{ exercise = 'bresenham' }, { exercise = 'bresenham', seed = 4 }, \
         { exercise = 'edge-table', polygon = '(0, 0) (4, 1) (2, 4)' }",
    );
    let mut generator = SheetGenerator::default();
    let mut statements = |task, student| {
        let homework = block_on(set.sheet(&mut generator, task, student, Language::ENGLISH));
        let [quiz, again] =
            [(); 2].map(|()| block_on(Quiz::new(&set).sheet(&mut generator, task, student, Language::ENGLISH)));
        [homework, quiz, again].map(|sheet| sheet.unwrap().statement.clone())
    };
    let drawn = [(0, "Ada"), (0, "Bob"), (1, "Ada"), (1, "Bob")].map(|(task, student)| statements(task, student));
    assert!(drawn.iter().all(|[homework, quiz, again]| homework != quiz && quiz == again));
    assert!(drawn[0][1] != drawn[1][1] && drawn[2][1] == drawn[3][1]);
    // A later release must print the key of this quiz. The seed is the CRC-32 of "quiz\n0\n4".
    let released = assignment("{ exercise = 'bresenham', seed = 3080457948 }");
    assert_eq!(block_on(released.sheet(&mut generator, 0, "", Language::ENGLISH)).unwrap().statement, drawn[2][1]);

    let class = [Student::new("1", "")];
    let quiz = block_on(Worksheets::for_class(&set, &class, PrintedNumbers::Quiz, Language::ENGLISH)).unwrap();
    assert_eq!(quiz.warning, Some(text!("worksheet-fixed-tasks", tasks = "3")));
}

#[test]
fn every_line_of_a_key_is_set_as_text() {
    let mut generator = SheetGenerator::default();
    for exercise in pencil_exercises() {
        let sheet = exercise.sheet(&mut generator, Difficulty::Hard, 1, Conventions::default()).unwrap();
        for line in sheet.worked_lines() {
            let tex = sheet.working.write(line, Language::CHINESE).tex();
            assert!(math_html(&tex).is_some(), "{tex}");
        }
    }
}
