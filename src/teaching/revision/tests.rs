//! Tests of revision, against expectations that are worked out by hand from the rules in `docs/revision.md`.
//!
//! They mostly use the lesson `lines`, which has the questions `lines:2`, `lines:3` and `lines:5`, and the exercise
//! `bresenham`.

use super::*;
use crate::{
    base::{Conventions, Language, Text, text, toml_file},
    teaching::{
        assignment::{Assignment, StudentWork, Task},
        exercise::Difficulty,
        lesson,
        progress::AnswerOutcome,
    },
};
use std::{collections::BTreeSet, fs};

fn task(name: &str, seed: u64) -> Task {
    let task = Task { seed: Some(seed), ..Task::default() };
    let named = Some(name.to_owned());
    if name.contains(':') { Task { question: named, ..task } } else { Task { exercise: named, ..task } }
}

/// Ten filled blanks, of which `right` earn their mark.
fn marked(right: usize) -> Answers {
    Answers { typed: vec!["1".to_owned(); 10], marked: 1, score: Some([right, 10]), ..Answers::default() }
}

/// Stores a new attempt at an exercise.
fn practise(progress: &mut Progress, exercise: &str, answers: Answers, slips: &[Text]) -> StudentWork {
    let set = Assignment::free_practice(task(exercise, progress.attempts().count() as u64), Conventions::default());
    let work = StudentWork { answers: vec![answers], ..StudentWork::new(set, "") };
    progress.save_work(&work, false);
    progress.record_slips(&work, 0, slips);
    work
}

fn answer(progress: &mut Progress, address: &str, outcome: AnswerOutcome) {
    let (lesson, stop) = lesson::find(address).unwrap().unwrap();
    progress.visit(&lesson, stop).record_answer(outcome);
}

fn standing(progress: &Progress, lesson: &str) -> Standing {
    Revision::new(progress, &[]).lessons.iter().find(|review| review.lesson.id == lesson).unwrap().standing()
}

fn missed(revision: &Revision) -> Vec<String> {
    revision.missed.iter().map(|miss| format!("{} {:?}", miss.item.name(), miss.latest.outcome)).collect()
}

fn next_steps(progress: &Progress) -> Vec<String> {
    let describe = |step: &NextStep| match step {
        NextStep::Finish(work) => format!("finish {}", work.set.tasks[0].exercise.as_ref().unwrap()),
        NextStep::Reread(lesson) => format!("reread {}", lesson.id),
        NextStep::Retry(item, _) => format!("retry {}", item.name()),
        NextStep::Try(item) => format!("try {}", item.name()),
        NextStep::Begin(lesson) => format!("begin {}", lesson.id),
    };
    Revision::new(progress, &[]).next_steps.iter().map(describe).collect()
}

#[test]
fn neither_a_space_nor_a_spare_cell_makes_up_for_an_empty_one() {
    let mut answers = marked(9);
    assert_eq!(Standing::of_answers(&answers), Standing::Mastered);
    answers.typed[3] = " ".to_owned();
    assert_eq!(Standing::of_answers(&answers), Standing::Weak);
    answers.typed[3].clear();
    answers.typed.push("1".to_owned());
    assert_eq!(Standing::of_answers(&answers), Standing::Weak);
}

#[test]
fn a_lesson_stands_by_the_latest_try_at_each_of_its_items() {
    let mut progress = Progress::default();
    assert_eq!(standing(&progress, "lines"), Standing::NotTried);
    for address in ["lines:2", "lines:3", "lines:5"] {
        answer(&mut progress, address, AnswerOutcome::Right);
        assert_eq!(standing(&progress, "lines"), Standing::Begun);
    }
    let poor = practise(&mut progress, "bresenham", Answers { halves: 1, ..marked(7) }, &[]);
    assert_eq!(standing(&progress, "lines"), Standing::Weak);
    practise(&mut progress, "bresenham", Answers { halves: 2, ..marked(7) }, &[]);
    assert_eq!(standing(&progress, "lines"), Standing::Mastered);

    // Neither reading an old attempt nor beginning a new one is a try.
    progress.save_work(&poor, true);
    practise(&mut progress, "bresenham", Answers { score: None, ..marked(0) }, &[]);
    assert_eq!(standing(&progress, "lines"), Standing::Mastered);
    answer(&mut progress, "lines:3", AnswerOutcome::Missed);
    assert_eq!(standing(&progress, "lines"), Standing::Weak);
}

#[test]
fn help_is_not_mastery() {
    let mut progress = Progress::default();
    let shown = practise(&mut progress, "bresenham", marked(10), &[]);
    progress.record_show_me(&shown);
    practise(&mut progress, "clipping", Answers { typed: vec!["1".to_owned(); 9], ..marked(9) }, &[]);
    answer(&mut progress, "lines:2", AnswerOutcome::Missed);
    answer(&mut progress, "lines:2", AnswerOutcome::Right);
    let (lesson, stop) = lesson::find("lines:3").unwrap().unwrap();
    progress.visit(&lesson, stop).record_help();
    assert_eq!(
        missed(&Revision::new(&progress, &[])),
        ["lines:3 Helped", "lines:2 Helped", "clipping Missed", "bresenham Helped"]
    );

    let paper = Assignment::mock_paper(vec![task("lines:5", 1)], Conventions::default());
    progress.save_work(&StudentWork { answers: vec![marked(0)], ..StudentWork::new(paper, "") }, false);
    answer(&mut progress, "lines:5", AnswerOutcome::Right);
    assert_eq!(missed(&Revision::new(&progress, &[]))[0], "lines:5 Helped");

    for (tried_at, expected) in [(599_999, Standing::Weak), (600_000, Standing::Begun)] {
        let stored = format!("stop.'lines:2' = {{ outcome = 'right', helped_at = 0, tried_at = {tried_at} }}");
        assert_eq!(standing(&toml_file::parse_as(&stored).unwrap(), "lines"), expected);
    }
}

#[test]
fn an_answer_with_no_time_does_not_grow_newer_by_being_visited() {
    let mut progress: Progress = toml_file::parse_as("stop.'lines:2' = { at = 5, outcome = 'missed' }").unwrap();
    let paper = Assignment::mock_paper(vec![task("lines:2", 1)], Conventions::default());
    progress.save_work(&StudentWork { answers: vec![marked(10)], ..StudentWork::new(paper, "") }, false);
    let (lesson, stop) = lesson::find("lines:2").unwrap().unwrap();
    progress.visit(&lesson, stop);
    assert_eq!(standing(&progress, "lines"), Standing::Begun);
}

#[test]
fn a_borrowed_question_counts_for_its_lesson_and_a_courses_own_is_listed() {
    let plan = "[[stop]]\nfrom = 'lines:2'\n[[stop]]\nlet.answer = '2'\nquestion.answer = 'let.answer'";
    let prose = "# Mine\n## Own\n? What is 1 + 1?";
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(lesson::PLAN_FILE), plan).unwrap();
    fs::write(folder.path().join("en.md"), prose).unwrap();
    let (own, _) = lesson::find(folder.path().to_str().unwrap()).unwrap().unwrap();
    let mut progress = Progress::default();
    for stop in [0, 1] {
        progress.visit(&own, stop).record_answer(AnswerOutcome::Missed);
    }
    let expected = [format!("{} Missed", own.address(1)), "lines:2 Missed".to_owned()];
    assert_eq!(missed(&Revision::new(&progress, &[own])), expected);
}

#[test]
fn slips_are_counted_across_exercises_and_drop_out_once_cured() {
    let [sign, doubled, side] = [text!("slip-sign"), text!("slip-not-doubled"), text!("slip-side-sign")];
    let mut progress = Progress::default();
    practise(&mut progress, "bresenham", marked(5), &[sign.clone(), doubled.clone()]);
    practise(&mut progress, "bresenham", marked(5), &[sign.clone(), doubled.clone(), doubled.clone()]);
    practise(&mut progress, "clipping", marked(5), &[sign.clone(), side]);
    let slips = |progress: &Progress| {
        let describe = |slip: RecurringSlip| {
            let lessons = Vec::from_iter(slip.items.iter().map(|item| item.lesson().unwrap().id.as_str())).join(" ");
            (slip.explanation, slip.count, lessons)
        };
        Vec::from_iter(Revision::new(progress, &[]).slips.into_iter().map(describe))
    };
    let all = [(sign.clone(), 3, "clipping lines".to_owned()), (doubled, 2, "lines".to_owned())];
    for _ in 0..4 {
        assert_eq!(slips(&progress), all);
        practise(&mut progress, "bresenham", marked(10), &[]);
    }
    assert_eq!(slips(&progress), [(sign, 2, "clipping lines".to_owned())]);
}

#[test]
fn the_next_steps_come_in_the_stated_order() {
    let mut progress = Progress::default();
    assert_eq!(next_steps(&progress)[0], "begin tour");
    answer(&mut progress, "lines:2", AnswerOutcome::Right);
    answer(&mut progress, "clipping:1", AnswerOutcome::Missed);
    assert_eq!(next_steps(&progress), ["retry clipping:1", "try lines:3", "begin tour"]);
    for _ in 0..2 {
        practise(&mut progress, "bresenham", marked(5), &[text!("slip-not-doubled")]);
    }
    assert_eq!(next_steps(&progress), ["reread lines", "retry bresenham", "retry clipping:1"]);
    practise(&mut progress, "slabs", Answers { score: None, ..marked(0) }, &[]);
    assert_eq!(next_steps(&progress), ["finish slabs", "reread lines", "retry bresenham"]);
}

#[test]
fn a_mock_paper_is_mixed_wide_and_leans_towards_what_was_missed() {
    let mut progress = Progress::default();
    let empty = Revision::new(&progress, &[]);
    let weak = ["lines:2", "lines:3", "lines:5", "clipping:1", "bresenham"];
    for address in &weak[..4] {
        answer(&mut progress, address, AnswerOutcome::Missed);
    }
    practise(&mut progress, "bresenham", marked(2), &[]);
    practise(&mut progress, "code-phong", marked(0), &[]);
    practise(&mut progress, "slabs", marked(10), &[]);
    let revision = Revision::new(&progress, &[]);
    let mut seeds = BTreeSet::new();
    // The weak items are all in one chapter, so each other task adds a chapter until all seven are there.
    for (length, weak_count, chapter_count) in [(5, 3, 3), (10, 5, 6), (20, 5, 7)] {
        for entropy in 0..4 {
            let paper = revision.mock_paper(length, Conventions::default(), 100 * length as u64 + entropy);
            let paper = paper.validated().and_then(Assignment::validate_tasks).unwrap();
            let items = Vec::from_iter(paper.tasks.iter().map(|task| Item::of(task).unwrap()));
            let names = BTreeSet::from_iter(items.iter().map(Item::name));
            let chapters = BTreeSet::from_iter(items.iter().map(|item| item.lesson().unwrap().chapter()));
            assert!(paper.is_mock_paper() && !names.contains("code-phong"));
            assert_eq!((names.len(), chapters.len()), (length, chapter_count));
            assert_eq!(weak.iter().filter(|&&name| names.contains(name)).count(), weak_count);
            assert_eq!(items.iter().filter(|item| item.is_exercise()).count(), length * 2 / 5);
            for task in &paper.tasks {
                assert!(seeds.insert(task.seed.unwrap()));
                assert_eq!(task.level == Difficulty::Hard, task.exercise.as_deref() == Some("slabs"));
            }
        }
    }
    let first = empty.mock_paper(5, Conventions::default(), 1);
    let chapter = |task| Item::of(task).unwrap().lesson().unwrap().chapter();
    assert_eq!(BTreeSet::from_iter(first.tasks.iter().map(chapter)).len(), 5);
}

#[test]
fn a_papers_marks_are_summed_by_chapter() {
    let tasks = vec![task("zbuffer", 1), task("lines:2", 2), task("bresenham", 3), task("clipping", 4)];
    let mut work = StudentWork::new(Assignment::mock_paper(tasks, Conventions::default()), "");
    assert_eq!(PaperMarks::of(&work), None);
    work.answers = vec![marked(2), Answers { score: Some([1, 1]), ..marked(0) }, marked(5), marked(3)];
    let chapters = vec![
        ChapterMarks { chapter: 1, tasks: vec![1, 2, 3], percent: 60.0 },
        ChapterMarks { chapter: 3, tasks: vec![0], percent: 20.0 },
    ];
    assert_eq!(PaperMarks::of(&work), Some(PaperMarks { percent: 50.0, chapters }));
}

#[test]
fn two_windows_keep_each_others_records() {
    let mut base = Progress::default();
    let work = practise(&mut base, "gouraud", Answers { score: None, ..marked(0) }, &[]);
    let mut first = base.clone();
    let mut second = base.clone();
    first.record_slips(&work, 0, &[text!("slip-few-decimals", decimals = 3)]);
    second.save_work(&StudentWork { answers: vec![Answers { marked: 2, ..marked(9) }], ..work.clone() }, false);
    second.record_show_me(&work);
    answer(&mut first, "lines:2", AnswerOutcome::Missed);
    // This window looks at the stop afterwards, but does not answer.
    let (lesson, stop) = lesson::find("lines:2").unwrap().unwrap();
    second.visit(&lesson, stop);
    for both in [Progress::merged(&base, &first, &second), Progress::merged(&base, &second, &first)] {
        let expected = ["gouraud Helped", "lines:2 Missed"].map(str::to_owned);
        assert_eq!(BTreeSet::from_iter(missed(&Revision::new(&both, &[]))), expected.into());
        let attempt = both.attempt(&work).unwrap();
        let slips = Vec::from_iter(attempt.slips(0).map(|slip| slip.localize(Language::ENGLISH)));
        assert!(attempt.was_shown(0) && slips.len() == 1 && slips[0].contains("3 decimals"));
        assert_eq!(toml_file::parse_as::<Progress>(&toml::to_string(&both).unwrap()).unwrap(), both);
    }
}

#[test]
fn released_records_open_whole() {
    let source = fs::read_to_string("tests/format-1/revision-progress.toml").unwrap();
    let progress: Progress = toml_file::parse_as(&source).unwrap();
    assert_eq!(toml::to_string(&progress).unwrap().parse::<toml::Table>(), source.parse());
    let revision = Revision::new(&progress, &[]);
    let expected = ["lines:3 Missed", "perspective Missed", "lines:2 Helped"];
    assert_eq!(BTreeSet::from_iter(missed(&revision)), expected.map(str::to_owned).into());
    assert_eq!((&revision.slips[0].explanation, revision.slips[0].count), (&text!("slip-sign"), 3));
}
