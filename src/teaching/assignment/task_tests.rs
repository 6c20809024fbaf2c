//! Tests of what a task may be: weighted, withheld, a lecturer's own question, and known by its checksum.

use super::{Assignment, CollectedHandIns, HandIn, Score, StudentWork, Task};
use crate::{
    base::{Conventions, Language, Problem, Value, sliced_task::block_on, toml_file},
    exhibit::Exhibit,
    teaching::{
        exercise::{Difficulty, ExerciseSheet, LaidOutSheet, SheetGenerator, tests::pencil_exercises},
        progress::Progress,
    },
};
use std::{fs, path::Path, sync::Arc};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1/withheld");
const PLAN: &str = "[setup]
image.size = [8, 8]
render.algorithm = 'scanline'
[[stop]]
page = true
[[stop]]
notes = 'For the speaker'
let.answer = '6 * 7'
question.answer = 'let.answer'
";

/// Writes a lesson whose second stop asks a question, with `keys` added to that stop.
pub fn write_lesson(folder: &Path, keys: &str) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("lesson.toml"), format!("{PLAN}{keys}")).unwrap();
    fs::write(folder.join("en.md"), "# Mine\n## Cover\n## Sevens\n? What are six sevens?\n\n! Forty-two.\n").unwrap();
}

fn open(folder: &Path, source: &str) -> Result<Assignment, Problem> {
    let path = folder.join("set.toml");
    fs::write(&path, source).unwrap();
    Assignment::find(path.to_str().unwrap(), Conventions::default()).unwrap()
}

fn sheet(work: &StudentWork, task: usize, language: Language) -> Arc<ExerciseSheet> {
    block_on(work.set.sheet(&mut SheetGenerator::default(), task, &work.student, language)).unwrap()
}

#[test]
fn weights_share_out_the_mark() {
    let with = |first: &str, second: &str| {
        Assignment::parse(&format!(
            "assignment = 'A'\n[[task]]\nexercise = 'phong'\n{first}\n[[task]]\nexercise = 'texels'\n{second}"
        ))
    };
    let plain = with("", "").unwrap();
    let weighted = with("weight = 3", "").unwrap();
    assert_eq!([plain.total([100.0, 20.0]), weighted.total([100.0, 20.0])], [60.0, 80.0]);
    assert_eq!(with("weight = 0", "weight = 0.5").unwrap().total([100.0, 20.0]), 20.0);
    assert!(weighted.task_heading(0, Language::ENGLISH).ends_with("(75 pts)"));
    assert!(!plain.task_heading(0, Language::ENGLISH).contains("pts") && !plain.to_text().contains("weight"));
    assert!(plain.asks_same_as(&weighted) && !plain.asks_same_as(&with("level = 'hard'", "").unwrap()));
    for weight in ["-1", "nan", "inf", "1001", "0"] {
        let problem = with(&format!("weight = {weight}"), "weight = 0").unwrap_err();
        assert_eq!(problem.line, Some(4), "{problem}");
    }
}

#[test]
fn an_own_question_travels_without_its_lesson() {
    let home = tempfile::tempdir().unwrap();
    write_lesson(&home.path().join("mine"), "");
    write_lesson(&home.path().join("other"), "");
    fs::write(home.path().join("other/lesson.toml"), PLAN.replace("6 * 7", "6 * 8")).unwrap();
    let source = "assignment = 'A'\n[[task]]\nquestion = 'mine:2'\n[[task]]\nquestion = 'other:2'";
    let set = open(home.path(), source).unwrap();
    drop(home);

    let elsewhere = tempfile::tempdir().unwrap();
    assert!(open(elsewhere.path(), source).unwrap_err().to_string().contains("line 3"));
    assert_eq!(open(elsewhere.path(), &set.to_text()).unwrap(), set);
    assert!(!set.to_text().contains("Forty-two") && !format!("{set:?}").contains("For the speaker"));
    let linked = Assignment::from_share_string(&set.share_string().unwrap()).unwrap().unwrap();
    assert_eq!(linked.tasks[0].title(Language::ENGLISH), "Sevens");
    let mut work = StudentWork::new(linked, "Ada");
    for answers in &mut work.answers {
        answers.typed = vec!["42".to_owned()];
    }
    let received = HandIn::from_text("", &work.hand_in_text().unwrap()).remove(0).work.unwrap();
    let marked = block_on(received.finish()).unwrap().work;
    assert_eq!([marked.answers[0].score, marked.answers[1].score], [Some([1, 1]), Some([0, 1])]);
}

#[test]
fn a_question_that_cannot_be_carried_or_marked_is_refused() {
    let home = tempfile::tempdir().unwrap();
    let faults = [
        ("setup.object = [{ model = 'pot.obj' }]", 2, "needs the file pot.obj"),
        ("question.click = 'pixel'", 2, "numeric or multiple-choice"),
        ("", 1, "numeric or multiple-choice"),
    ];
    let refusal = |stop: usize| {
        open(home.path(), &format!("assignment = 'A'\n[[task]]\nquestion = 'mine:{stop}'")).unwrap_err().to_string()
    };
    for (keys, stop, cause) in faults {
        write_lesson(&home.path().join("mine"), keys);
        assert!(refusal(stop).contains("set.toml, line 3") && refusal(stop).contains(cause), "{}", refusal(stop));
    }
    fs::write(home.path().join("mine/lesson.toml"), PLAN.replace("'let.answer'", "'render.algorithm'")).unwrap();
    assert!(refusal(2).contains("cannot be marked"), "{}", refusal(2));
}

#[test]
fn a_checksum_tells_another_problem_and_not_another_last_bit() {
    let set = Assignment::parse("assignment = 'A'\n[[task]]\nexercise = 'texels'").unwrap();
    let old = StudentWork::new(set.clone(), "Ada");
    let new = block_on(old.clone().finish()).unwrap().work;
    let own = sheet(&new, 0, Language::ENGLISH);
    let other = sheet(&StudentWork::new(set, "Bo"), 0, Language::ENGLISH);
    assert!(new.check_problem(0, &own).is_ok() && old.check_problem(0, &other).is_ok());
    assert!(new.check_problem(0, &other).unwrap_err().localize(Language::ENGLISH).contains("task 1"));
    for (shift, is_same) in [(1e-9, true), (-1e-9, true), (0.02, false)] {
        let mut moved = ExerciseSheet::clone(&own);
        moved.statement = "Other words".into();
        for blank in &mut moved.blanks {
            if let Value::Number(number) = &mut blank.key {
                number.value += shift;
            }
        }
        assert_eq!(new.check_problem(0, &moved).is_ok(), is_same, "{shift}");
    }
}

#[test]
fn a_withheld_sheet_shows_each_blank_once() {
    let mut generator = SheetGenerator::default();
    // The radiosity of a room takes long to prepare, and `form-factors` stands for those exercises.
    for exercise in pencil_exercises().filter(|exercise| !["gathering", "shooting"].contains(&exercise.id)) {
        let task = Task { exercise: Some(exercise.id.to_owned()), level: Difficulty::Hard, ..Task::default() };
        let set = Assignment::mock_paper(vec![Task { seed: Some(7), ..task }], Conventions::default());
        let staged = block_on(set.sheet(&mut generator, 0, "", Language::ENGLISH)).unwrap();
        let LaidOutSheet { sheet, mut order, .. } = LaidOutSheet::all_at_once(&staged, Language::ENGLISH.into());
        let [stage] = &sheet.stages[..] else { panic!("{} has several stages", exercise.id) };
        let mut shown = Vec::new();
        for card in stage.figure.iter().chain(&stage.work_panel).chain(&sheet.given) {
            let tables = card.panel.exhibits.iter().filter_map(Exhibit::table);
            for cell in tables.flat_map(|table| &table.rows).flat_map(|row| &row.cells) {
                if let Value::Asked(number) = cell {
                    shown.push(*number);
                }
            }
            shown.extend(card.panel.canvases().flat_map(|canvas| &canvas.blanks).map(|&(_, number)| number));
        }
        shown.sort_unstable();
        order.sort_unstable();
        assert!(shown == order && order.into_iter().eq(0..sheet.blanks.len()), "{}: {shown:?}", exercise.id);
    }
}

#[test]
fn released_work_with_every_optional_field_opens_whole() {
    let read = |name: &str| fs::read_to_string(Path::new(FIXTURES).join(name)).unwrap();
    let set = Assignment::parse(&read("assignment.toml")).unwrap().validate_tasks().unwrap();
    assert!(set.withhold && set.share(0) == 75.0 && set.tasks[1].title(Language::ENGLISH) == "Sevens");

    for (name, total) in [("final.handin", 100.0), ("second-try.handin", 87.5)] {
        let work = HandIn::from_text("", &read(name)).remove(0).work.unwrap();
        assert_eq!([&work.student, &work.name], ["0023", "张三"]);
        assert_eq!(work.is_final() && work.set == set, name == "final.handin");
        for language in Language::ALL {
            let percent = |task: usize| {
                let sheet = sheet(&work, task, language);
                assert_eq!(work.answers[task].checksum, Some(sheet.checksum()));
                Score::new(&sheet, &work.answers[task]).percent()
            };
            assert_eq!([work.set.total([0, 1].map(percent)), work.total().unwrap()], [total; 2]);
        }
    }

    let progress: Progress = toml_file::parse_as(&read("progress.toml")).unwrap();
    let works = Vec::from_iter(progress.attempts().map(|attempt| attempt.work()));
    assert!(works[0].set.is_mock_paper() && works[0].is_withheld() && works[0].answers[0].typed_in(0) == "3");
    assert!(works[1].answers[1].first_try_in(0) == Some("41") && works[2].is_final() && works[2].set == set);

    let collected: CollectedHandIns = toml_file::parse_as(&read("hand-ins.toml")).unwrap();
    let hand_ins = Vec::from_iter(collected.to_mark(&set).map(|stored| stored.read()));
    assert!(hand_ins[0].work.is_ok() && hand_ins[1].is_damaged() && hand_ins[1].student().id == "0023");
}
