//! Tests of the revision page and of mock papers, as a student uses them.

use super::{attempts::new_home, save_open_export::open_with_home};
use crate::{
    app::{
        course_index::state::{IndexDialog, IndexPage},
        dialog::Dialog,
        exercise::action::ExerciseAction,
        files::action::FileAction,
        lesson::action::LessonAction,
        platform::headless::Headless,
        revision::action::RevisionAction,
        window::action::WindowAction,
    },
    base::{Conventions, Language, toml_file},
    teaching::{
        assignment::{Assignment, Task},
        exercise::Difficulty,
        progress::Progress,
    },
};
use std::sync::Arc;

const SIGN_SLIP: &str = "The magnitude is right, but the sign is wrong.";

impl Headless {
    /// Types the first answer that is not zero with the wrong sign.
    fn slip_in_sign(&mut self) {
        let right = |blank| (blank, self.active().sheet().unwrap().answer(blank, Language::ENGLISH));
        let (blank, right) = self.active().open_blanks().map(right).find(|(_, right)| right != "0").unwrap();
        self.act(ExerciseAction::SetAnswer(blank, format!("-({right})")));
    }

    fn give_up_every_stage(&mut self) {
        while self.active().answers().score.is_none() {
            self.act(ExerciseAction::GoToStage(usize::MAX));
            self.act(ExerciseAction::GiveUp);
        }
    }
}

#[test]
fn what_is_missed_is_listed_reopened_and_set_again() {
    let home = new_home();
    let mut screen = open_with_home(home.path());
    screen.act(FileAction::Open("lines:2".to_owned()));
    screen.act(LessonAction::RevealAnswer);
    let question = screen.app.state.document.lesson().map(|(it, stop)| it.stop_prose(*stop, Language::ENGLISH).clone());
    screen.begin("perspective", Difficulty::Easy);
    screen.slip_in_sign();
    screen.give_up_every_stage();
    screen.act(FileAction::Open("exercise:perspective:8".to_owned()));
    screen.slip_in_sign();
    screen.give_up_every_stage();
    let latest = screen.active().work().clone();

    screen.click_text("Revision");
    let page = screen.visible_text();
    assert!(page.contains("Missed (2)") && page.contains("2 times") && page.contains("Weak 2"), "{page}");
    screen.click_text(&question.unwrap().title);
    assert!(screen.app.stop() == "lines:2" && screen.app.state.document.open_question().is_some());
    screen.act(RevisionAction::ShowOverview);
    screen.click_text(SIGN_SLIP);
    assert_eq!(*screen.active().work(), latest);
    screen.act(RevisionAction::ShowOverview);
    screen.click_text("Do this exercise again");
    assert!(screen.active().task().exercise == latest.set.tasks[0].exercise && !screen.active().answers().is_begun());

    let tasks = vec![
        Task { exercise: Some("perspective".to_owned()), seed: Some(3), ..Task::default() },
        Task { question: Some("lines:3".to_owned()), seed: Some(4), ..Task::default() },
    ];
    screen.act(ExerciseAction::Begin(Assignment::mock_paper(tasks, Conventions::default())));
    screen.slip_in_sign();
    screen.act(ExerciseAction::GoToTask(1));
    screen.act(RevisionAction::ShowOverview);
    let page = screen.visible_text();
    assert!(page.contains("2 times") && page.contains("Continue your unfinished paper"), "{page}");
    screen.app.save_now();
    drop(screen);

    let mut screen = open_with_home(home.path());
    assert!(screen.active().work().is_withheld() && screen.active().work().answers[0].is_begun());
    screen.act(ExerciseAction::Finish);
    assert!(screen.visible_text().contains("Texture mapping0%") && screen.visible_text().contains("Foundations0%"));
    screen.click_text("1. Interpolate with perspective correction");
    assert!(screen.app.state.dialog().is_none() && screen.visible_text().contains(SIGN_SLIP));
    screen.act(RevisionAction::ShowOverview);
    let page = screen.visible_text();
    assert!(page.contains("Missed (3)") && page.contains("3 times") && page.contains("Your last paper: 0%"), "{page}");
    screen.in_each_language(|screen, _| assert!(matches!(screen.app.state.dialog(), Some(Dialog::Revision(_)))));
}

#[test]
fn a_newcomer_is_told_where_to_start_and_can_sit_a_paper() {
    let mut screen = Headless::open("scanline:5");
    // The welcome page has the same button, but would render every chapter's cover.
    screen.act(WindowAction::OpenDialog(Dialog::Index(IndexDialog::at(IndexPage::Exercises))));
    screen.click_text("Revision");
    assert!(screen.visible_text().contains("Not tried 37") && screen.visible_text().contains("Go through this lesson"));
    screen.click_text("3  Hidden-surface removal");
    assert!(screen.visible_text().contains("0 of 5 mastered"));
    // No frame is run, since the first task's sheet may be slow to make.
    screen.app.act(RevisionAction::BeginPaper(10));
    let work = screen.active().work();
    assert!(work.is_withheld() && work.answers.len() == 10 && screen.app.state.dialog().is_none());
}

#[test]
fn every_kind_of_attempt_is_reopened_from_the_list() {
    let mut screen = Headless::open("scanline:5");
    let [first, later]: [Progress; 2] = [
        include_str!("../../../tests/format-1/progress.toml"),
        include_str!("../../../tests/format-1/revision-progress.toml"),
    ]
    .map(|source| toml_file::parse_as(source).unwrap());
    screen.app.state.progress = Arc::new(Progress::merged(&Progress::default(), &first, &later));
    for (title, typed) in [("Week 3", "12"), ("Look up a cube map", "+x"), ("Mock paper", "-(0.3)")] {
        screen.act(RevisionAction::ShowAttempts);
        screen.click_text(title);
        assert_eq!(screen.active().answers().typed_in(0), typed);
    }
}
