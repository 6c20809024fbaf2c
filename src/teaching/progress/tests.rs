//! Tests of storing and merging a student's progress.

use super::*;
use crate::{
    base::toml_file,
    teaching::{
        assignment::{Answers, Assignment, Task},
        lesson::course,
    },
};

/// Progress with one attempt, whose blanks hold the characters of `typed`. A dot is an empty blank.
fn answered(earlier: &Progress, typed: &str, marked: usize) -> Progress {
    let task = Task { exercise: Some("texels".to_owned()), seed: Some(1), ..Task::default() };
    let mut work = StudentWork::new(Assignment::free_practice(task, Default::default()), "");
    work.answers[0] = Answers {
        typed: typed.chars().map(|c| c.to_string().replace('.', "")).collect(),
        marked,
        ..Answers::default()
    };
    let mut progress = earlier.clone();
    progress.save_work(&work, true);
    progress
}

#[test]
fn any_state_of_a_stop_comes_back_whole() {
    let stops = course().iter().flat_map(|it| (0..it.stops().len()).map(|stop| it.revealed_setup(stop).unwrap()));
    for pair in stops.collect::<Vec<_>>().windows(2) {
        let mut record = StopRecord::default();
        record.save_changes(&pair[0], &pair[1]);
        let stored: StopRecord = toml_file::parse_as(&toml::to_string(&record).unwrap()).unwrap();
        assert_eq!(stored.saved_setup(&pair[1]).as_ref(), Ok(&pair[0]));
    }
}

#[test]
fn two_windows_keep_each_others_progress() {
    let lesson = &course()[0];
    let mut first = Progress::default();
    let mut second = Progress::default();
    first.visit(lesson, 1).outcome = Some(AnswerOutcome::Missed);
    let [left, authored] = [0, 2].map(|stop| lesson.setup(stop).unwrap());
    first.visit(lesson, 2).save_changes(&left, &authored);
    for stop in [1, 2] {
        second.visit(lesson, stop);
    }
    second.visit(lesson, 3).outcome = Some(AnswerOutcome::Right);
    let both = Progress::merged(&Progress::default(), &second, &first);
    assert_eq!(
        [1, 2, 3].map(|stop| both.record(lesson, stop).and_then(|record| record.outcome)),
        [Some(AnswerOutcome::Missed), None, Some(AnswerOutcome::Right)]
    );
    assert_eq!(both.record(lesson, 2).unwrap().saved_setup(&authored), Ok(left));
}

#[test]
fn answers_are_merged_blank_by_blank_and_the_furthest_are_kept() {
    let base = answered(&Progress::default(), "a..", 0);
    for (ours, theirs, expected, others) in [
        (("ab.", 0), ("a.c", 0), ("abc", 0), ""),
        (("ab.", 0), ("...", 0), (".b.", 0), ""),
        (("ab.", 0), ("axc", 0), ("abc", 0), "x"),
        (("abc", 0), ("ax.", 1), ("ax.", 1), "bc"),
        (("ab.", 2), ("axc", 1), ("ab.", 2), "xc"),
        (("ab.", 1), ("ax.", 1), ("ax.", 1), "b"),
    ] {
        let [ours, theirs, expected] = [ours, theirs, expected].map(|(typed, marked)| answered(&base, typed, marked));
        let merged = Progress::merged(&base, &ours, &theirs);
        let [attempt] = &merged.attempts[..] else { panic!("not one attempt") };
        assert_eq!(attempt.work, expected.attempts[0].work);
        assert_eq!(attempt.other_answers.iter().map(|other| other.text.as_str()).collect::<String>(), others);
    }
}

#[test]
fn a_first_try_survives_a_merge_and_so_does_the_other_windows() {
    let base = answered(&Progress::default(), "a..", 0);
    let retried = |first: &str, second: &str| {
        let mut work = answered(&base, first, 0).attempts[0].work.clone();
        work.answers[0].begin_second_try(0..3);
        work.answers[0].typed = second.chars().map(String::from).collect();
        let mut progress = base.clone();
        progress.save_work(&work, true);
        progress
    };
    let checked = retried("abc", "adc");
    for (other, others) in [(answered(&base, "axc", 0), "x"), (retried("axc", "ayc"), "xy")] {
        let merged = Progress::merged(&base, &other, &checked);
        assert_eq!(merged.attempts[0].work, checked.attempts[0].work);
        assert_eq!(String::from_iter(merged.attempts[0].other_answers.iter().map(|other| &*other.text)), others);
        assert_eq!(toml_file::parse_as::<Progress>(&toml::to_string(&merged).unwrap()).unwrap(), merged);
    }
}

#[test]
fn an_older_version_that_is_put_back_undoes_nothing() {
    let old = answered(&Progress::default(), "a..", 0);
    let new = answered(&old, "ab.", 0);
    assert_eq!(Progress::merged(&new, &new, &old), new);
}

#[test]
fn a_deleted_attempt_stays_deleted_unless_it_is_worked_on() {
    let base = answered(&Progress::default(), "a..", 0);
    let deleted = Progress::default();
    assert_eq!(Progress::merged(&base, &base, &deleted), deleted);
    let continued = answered(&base, "ab.", 0);
    assert_eq!(Progress::merged(&base, &continued, &deleted), continued);
}
