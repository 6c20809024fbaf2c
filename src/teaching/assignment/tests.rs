//! Tests of assignments, from the file that is handed out to the marks.

use crate::{
    base::{Language, csv_export, number, sliced_task::block_on},
    teaching::{
        assignment::{self, Assignment, CollectedHandIns, HandIn, StoredHandIn, StudentWork, marking::mark},
        exercise::{SheetGenerator, tests::hand_solutions},
    },
};

const SET: &str = include_str!("../../../tests/format-1/assignment.toml");

/// Completes an assignment as a student would, with the first `wrong` blanks of each task wrong.
fn completed_work(set: &Assignment, student: &str, wrong: usize) -> StudentWork {
    let mut work = StudentWork::new(set.clone(), student);
    for (index, task) in set.tasks.iter().enumerate() {
        let sheet = block_on(set.sheet(&mut SheetGenerator::default(), index, student, Language::ENGLISH)).unwrap();
        let mut typed = match &task.exercise {
            Some(id) => hand_solutions::solve(id, &sheet, task.level),
            None => vec![sheet.blanks[0].key.localize(Language::ENGLISH)],
        };
        for answer in typed.iter_mut().take(wrong) {
            *answer = "77".to_owned();
        }
        work.answers[index].typed = typed;
        work.answers[index].marked = sheet.stages.len();
    }
    work
}

#[test]
fn each_hand_in_gets_its_mark_or_its_reason() {
    let set = Assignment::parse(SET).unwrap();
    let file = |work: StudentWork| work.hand_in_text().unwrap();
    let mut boasting = StudentWork::new(set.clone(), "=cmd");
    for answers in &mut boasting.answers {
        answers.score = Some([9, 9]);
    }
    let copied = StudentWork { student: "李四".to_owned(), ..completed_work(&set, "张三", 0) };
    let whole = file(completed_work(&set, "王五", 0));
    let texts = [
        file(StudentWork::new(set.clone(), "张 三")),
        file(completed_work(&set, "张三", 0)),
        file(completed_work(&set, "Ada", 999)),
        file(boasting),
        whole[..whole.len() - 30].to_owned(),
        "Dear teacher".to_owned(),
        file(StudentWork::new(Assignment { title: "Week 9".to_owned(), ..set.clone() }, "Bo")),
        file(StudentWork::new(Assignment { tasks: set.tasks[..1].to_vec(), ..set.clone() }, "Cy")),
        file(copied),
    ];
    let hand_ins: Vec<HandIn> = texts.iter().flat_map(|words| HandIn::from_text("", words)).collect();
    let marks = mark(set, &hand_ins, &[], Language::ENGLISH);
    let lines = marks.table(Language::ENGLISH).to_text_rows(Language::ENGLISH);
    let expected = [
        ["张 三", "", "more than once"],
        ["张三", "100", ""],
        ["Ada", "0", ""],
        ["=cmd", "0", "Not finished"],
        ["王五", "", "damaged"],
        ["", "", "no hand-in"],
        ["Bo", "", "Week 9"],
        ["Cy", "", "another version"],
    ];
    for (line, [student, mark, note]) in lines[1..].iter().zip(expected) {
        assert!(line[..2] == [student, mark] && line[line.len() - 2].contains(note), "{line:?}");
    }
    assert!(lines[9][2].parse::<f64>().unwrap() < 50.0, "another student's answers are not right for these numbers");
    let csv = String::from_utf8(csv_export::csv(&lines).unwrap()).unwrap();
    assert!(csv.starts_with('\u{feff}') && csv.contains("\n张三,100,") && csv.contains("\n'=cmd,"));
}

#[test]
fn a_released_hand_in_is_still_marked() {
    let set = Assignment::parse(SET).unwrap();
    let hand_ins = HandIn::from_text("", include_str!("../../../tests/format-1/work.handin"));
    let lines =
        mark(set.clone(), &hand_ins, &[], Language::ENGLISH).table(Language::ENGLISH).to_text_rows(Language::ENGLISH);
    assert_eq!(lines[1][..2], ["张三", "100"], "{}", completed_work(&set, "张三", 0).hand_in_text().unwrap());
}

#[test]
fn a_faulty_assignment_names_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.toml");
    let faults = [
        ("exercise = 'edge-tabel'", "edge-table"),
        ("question = 'phong:99'", "phong:99"),
        ("polygon = '1 1 5 1 3 4'\nexercise = 'phong'", "does not take a polygon"),
        ("level = 'harder'\nexercise = 'phong'", "hard"),
    ];
    for (task, cause) in faults {
        std::fs::write(&path, format!("assignment = 'A'\n[[task]]\n{task}")).unwrap();
        let problem = Assignment::find(path.to_str().unwrap(), Default::default()).unwrap().unwrap_err().to_string();
        assert!(problem.contains("set.toml, line 3") && problem.contains(cause), "{problem}");
    }
}

fn one_short_task() -> Assignment {
    Assignment::parse("assignment = 'A'\n[[task]]\nexercise = 'bresenham'").unwrap()
}

/// Marks some work, and returns each line as the student, the mark, the note and any name.
fn marked_lines(works: &[&StudentWork], class: &[assignment::Student]) -> Vec<String> {
    let hand_ins = HandIn::from_text("", &String::from_iter(works.iter().map(|work| work.hand_in_text().unwrap())));
    let marks = mark(one_short_task(), &hand_ins, class, Language::ENGLISH);
    let rows = marks.table(Language::ENGLISH).to_text_rows(Language::ENGLISH);
    rows[1..].iter().map(|row| [&row[..2], &row[3..4], &row[5..]].concat().join("|")).collect()
}

#[test]
fn namesakes_are_both_marked_and_the_list_says_who_is_missing() {
    let set = one_short_task();
    let class = assignment::parse_class_list("姓名,学号\n张三,001\n张三,002\n李四,003").unwrap();
    let signed = |number: &str, name: &str| StudentWork { name: name.to_owned(), ..completed_work(&set, number, 0) };
    assert_eq!(
        marked_lines(&[&signed("002", "张三"), &signed("001", "张三"), &signed("009", "Ada")], &class),
        ["002|100||张三", "001|100||张三", "009|100|Not on the class list.|Ada", "003||Not handed in.|李四"]
    );
}

#[test]
fn the_class_list_says_whose_work_it_is() {
    let set = one_short_task();
    let class = assignment::parse_class_list("Number,Name\n001,Ada\n002,Bo").unwrap();
    let signed = |number: &str, name: &str| StudentWork { name: name.to_owned(), ..completed_work(&set, number, 0) };
    let rival = "001|100|This student also handed in different work. Choose which hand-in counts.|Ada";
    assert_eq!(marked_lines(&[&signed("1", ""), &signed("ada", "")], &class)[..2], [rival; 2]);

    // Ada has mistyped her number as Bo's, and has got further than he has.
    let begun = StudentWork::new(set.clone(), "002");
    assert_eq!(
        marked_lines(&[&signed("002", "Ada"), &begun], &class),
        ["002|100|Not on the class list.|Ada", "002|0|Not finished.|Bo", "001||Not handed in.|Ada"]
    );
}

#[test]
fn threads_give_each_result_to_its_own_hand_in() {
    let work = |number: usize| StudentWork::new(one_short_task(), &number.to_string());
    let mut hand_ins = vec![HandIn::unreadable("", Default::default())];
    hand_ins.extend((1..=250).map(|number| HandIn { source: String::new(), work: Ok(work(number)), remains: None }));
    let students = assignment::marking::map_work(&one_short_task(), &hand_ins, |work, _| work.student.clone());
    assert!(students.len() == 250 && students.iter().all(|(index, student)| index.to_string() == *student));
}

#[test]
fn two_different_finished_hand_ins_are_flagged_in_either_order() {
    let set = one_short_task();
    let [right, wrong] = [0, 999].map(|wrong| completed_work(&set, "Ada", wrong));
    let begun = StudentWork::new(set, "Ada");
    let [forwards, backwards] = [[&right, &begun, &wrong, &right], [&wrong, &right, &right, &begun]].map(|works| {
        let mut lines = marked_lines(&works, &[]);
        lines.sort();
        lines
    });
    assert_eq!(forwards, backwards);
    let count = |words: &str| forwards.iter().filter(|line| line.contains(words)).count();
    assert_eq!([count("different work"), count("Ada||Handed in more"), count("|100|")], [2, 2, 1], "{forwards:?}");
    assert_eq!(marked_lines(&[&right, &right], &[])[0], "Ada|100|");
}

fn weighted_pair(weights: [u32; 2]) -> Assignment {
    let tasks = weights.map(|weight| format!("[[task]]\nexercise = 'bresenham'\nweight = {weight}\n"));
    Assignment::parse(&format!("assignment = 'A'\n{}", tasks.concat())).unwrap()
}

#[test]
fn the_lecturers_weights_count_and_another_problem_is_not_marked() {
    let mut half_done = completed_work(&weighted_pair([9, 1]), "Ada", 0);
    half_done.answers[1] = assignment::Answers::default();
    let mut changed = completed_work(&weighted_pair([1, 3]), "Ada", 0);
    changed.answers[1].checksum = Some(0);
    let hand_ins = HandIn::from_text("", &[half_done, changed].map(|work| work.hand_in_text().unwrap()).concat());
    let marks = mark(weighted_pair([1, 3]), &hand_ins, &[], Language::ENGLISH);
    let rows = marks.table(Language::ENGLISH).to_text_rows(Language::ENGLISH);
    assert!(rows[0][2].ends_with("(weight 25%)") && rows[0][3].ends_with("(weight 75%)"), "{rows:?}");
    assert_eq!(rows[1][..4], ["Ada", "25", "100", "0"]);
    assert!(rows[2][..4] == ["Ada", "", "", ""] && rows[2][4].contains("in task 2"), "{rows:?}");
}

#[test]
fn a_review_has_each_try_beside_the_key() {
    let right = completed_work(&one_short_task(), "Ada", 0);
    let mut work = completed_work(&one_short_task(), "Ada", 1);
    let blanks = work.answers[0].typed.len();
    work.answers[0].begin_second_try(0..blanks);
    work.answers[0].typed.clone_from(&right.answers[0].typed);
    work.answers[0].typed[blanks - 1].clear();
    work.answers[0].first_tries[blanks - 1].text.clear();
    let mut tasks = block_on(assignment::review::review(&work, &mut SheetGenerator::default(), Language::ENGLISH));
    let task = tasks.remove(0).unwrap();
    let sheet = block_on(work.set.sheet(&mut SheetGenerator::default(), 0, "Ada", Language::ENGLISH)).unwrap();
    for paragraph in [&sheet.statement, &sheet.stages[0].prompt] {
        assert!(task.statement.contains(&paragraph.localize(Language::ENGLISH)), "{}", task.statement);
    }
    let first = &task.blanks[0];
    assert_eq!((first.first_try.as_str(), first.second_try.as_ref()), ("77", Some(&right.answers[0].typed[0])));
    assert_eq!(number::parse(&first.key), number::parse(&right.answers[0].typed[0]));
    let verdicts = [0, 1, blanks - 1].map(|blank| task.blanks[blank].verdict().localize(Language::ENGLISH));
    assert_eq!(verdicts, ["Right at the second try", "Right", "Not answered"]);
    let marks: f64 = task.blanks.iter().map(|blank| blank.marks()).sum();
    assert_eq!([marks, task.score.marks()], [blanks as f64 - 1.5; 2]);
}

#[test]
fn merged_lists_keep_both_sides_additions_deletions_and_weights() {
    let collected = |set: &Assignment, students: &[&str]| {
        let code = |student: &&str| StudentWork::new(weighted_pair([1, 1]), student).share_string().unwrap();
        let hand_ins = HandIn::from_text("", &Vec::from_iter(students.iter().map(code)).join("\n"));
        let mut collected = CollectedHandIns::default();
        collected.add_all(hand_ins.iter().map(|it| (StoredHandIn::new(it), set)));
        collected
    };
    let [even, uneven] = [[1, 1], [1, 3]].map(weighted_pair);
    let base = collected(&even, &["a", "b", "c"]);
    let merged = CollectedHandIns::merged(
        &base,
        &collected(&even, &["b", "c", "d"]),
        &collected(&uneven, &["a", "c", "e", "d"]),
    );
    assert_eq!(merged, collected(&uneven, &["c", "d", "e"]));
}

#[test]
fn different_damaged_codes_are_each_collected_once() {
    let set = one_short_task();
    let code = StudentWork::new(set.clone(), "Ada").share_string().unwrap();
    let hand_ins = [20, 30, 30].map(|length| HandIn::from_text("", &code[..length]).remove(0));
    let mut collected = CollectedHandIns::default();
    assert_eq!(collected.add_all(hand_ins.iter().map(|it| (StoredHandIn::new(it), &set))), [true, true, false]);
    let stored = toml::to_string(&collected).unwrap();
    assert_eq!(crate::base::toml_file::parse_as::<CollectedHandIns>(&stored).unwrap(), collected);
}
