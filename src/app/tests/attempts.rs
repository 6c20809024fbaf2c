//! Tests that every attempt at an exercise, and all of a student's code, can be returned to.

use super::save_open_export::open_with_home;
use crate::{
    app::{
        code_editor::action::CodeEditorAction,
        document::action::DocumentAction,
        exercise::action::ExerciseAction,
        files::{action::FileAction, purpose::FilePurpose},
        lesson::action::LessonAction,
        platform::headless::Headless,
        revision::action::RevisionAction,
    },
    base::{Conventions, toml_file},
    engine::setup::student_code,
    open_by_name,
    scene::student_code::CodePart,
    teaching::{
        assignment::StudentWork,
        exercise::{self, Difficulty, EXERCISES},
        progress::Progress,
    },
};
use std::{fs, path::Path};
use tempfile::TempDir;

/// The text of a stop that is quick to render, which the first lesson is not.
pub fn small_stop() -> String {
    open_by_name::open("scanline:5", &[]).unwrap().to_text(Path::new(""))
}

/// A folder in which the app starts at that stop.
pub fn new_home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("last.toml"), small_stop()).unwrap();
    home
}

/// A lighting function that can be told from others by `label`.
pub fn labelled_code(label: &str) -> String {
    format!("vec3 light(vec3 N, vec3 L, vec3 V, vec3 Il) {{\n return Il; // {label}\n}}\n")
}

pub fn lighting_exercise() -> ExerciseAction {
    ExerciseAction::practise(EXERCISES.iter().find(|exercise| exercise.is_coding()).unwrap(), Conventions::default())
}

impl Headless {
    pub(super) fn lighting_code(&self) -> Option<&str> {
        self.app.state.document.setup().student_code(CodePart::Light)
    }

    fn shown_work(&self) -> StudentWork {
        self.active().work().clone()
    }
}

#[test]
fn easy_hard_another_one_and_reopening_erase_nothing() {
    let home = new_home();
    let practise = || ExerciseAction::practise(exercise::by_id("perspective").unwrap(), Conventions::default());
    let mut screen = open_with_home(home.path());
    screen.act(practise());
    screen.finish_task();
    let finished = screen.shown_work();
    screen.click_text("Hard");
    screen.act(ExerciseAction::SetAnswer(0, "0.5".to_owned()));
    let begun = screen.shown_work();
    assert!(finished.answers[0].score.is_some() && begun.set.tasks[0].level == Difficulty::Hard);

    screen.click_text("Easy");
    screen.act(ExerciseAction::Leave);
    screen.act(practise());
    assert_eq!(screen.shown_work(), finished);
    screen.act(ExerciseAction::SetLevel(Difficulty::Hard));
    screen.act(DocumentAction::SetConventions(Conventions::textbook()));
    assert!(!screen.active().answers().is_begun());
    screen.act(DocumentAction::SetConventions(Conventions::default()));
    assert_eq!(screen.shown_work(), begun);

    for _ in 0..3 {
        screen.click_text("Another one");
    }
    let on_paper = screen.shown_work();
    drop(screen);
    let mut screen = open_with_home(home.path());
    // The two others are empty: one in each set of conventions.
    assert!(screen.visible_text().contains("Your attempts (4)"));
    screen.click_text("1. Easy");
    assert_eq!(screen.shown_work(), finished);
    screen.click_text("2. Hard");
    assert_eq!(screen.shown_work(), begun);
    screen.click_text("4. Hard");
    assert_eq!(screen.shown_work(), on_paper);
}

#[test]
fn an_attempt_is_opened_from_the_revision_page_and_deleted_only_after_a_question() {
    let mut screen = Headless::open("scanline:5");
    screen.offscreen.context.enable_accesskit();
    let click_icon = |screen: &mut Headless, label: &str| {
        let nodes = &screen.offscreen.tree.as_ref().unwrap().nodes;
        let rect = nodes.iter().find(|(_, node)| node.label() == Some(label)).unwrap().1.bounds().unwrap();
        screen.drag(&[egui::pos2(rect.x0 as f32 + 5.0, rect.y0 as f32 + 5.0)]);
    };
    screen.begin("phong", Difficulty::Easy);
    screen.act(ExerciseAction::SetAnswer(0, "1".to_owned()));
    let work = screen.shown_work();
    screen.act(ExerciseAction::Leave);
    screen.act(RevisionAction::ShowOverview);
    screen.click_text("Your attempts (1)");
    screen.click_text("Evaluate the Phong model");
    assert_eq!(screen.shown_work(), work);

    screen.act(RevisionAction::ShowAttempts);
    for (answer, attempts_left) in [("Keep", 1), ("Delete", 0)] {
        click_icon(&mut screen, "Delete…");
        assert!(screen.visible_text().contains("Permanently delete"));
        screen.click_text(answer);
        assert_eq!(screen.app.state.progress.attempts().count(), attempts_left);
    }
}

#[test]
fn each_attempt_in_code_keeps_its_code() {
    let mut screen = Headless::open("scanline:5");
    screen.act(lighting_exercise());
    assert!(!screen.active().answers().is_begun());
    screen.retype(CodePart::Light, &labelled_code("mine"));
    screen.act(ExerciseAction::GiveUp);
    screen.act(ExerciseAction::SetLevel(Difficulty::Hard));
    assert!(!screen.lighting_code().unwrap().contains("mine"));
    screen.act(ExerciseAction::SetLevel(Difficulty::Easy));
    screen.act(FileAction::Open("scanline:5".to_owned()));
    screen.act(lighting_exercise());
    assert_eq!(screen.lighting_code(), Some(labelled_code("mine").as_str()));
}

#[test]
fn going_back_to_our_lighting_keeps_the_students_code() {
    let home = new_home();
    let mut screen = open_with_home(home.path());
    screen.set("view.explore", true);
    screen.act(CodeEditorAction::AddCode(CodePart::Light));
    screen.retype(CodePart::Light, &labelled_code("first"));
    screen.act(CodeEditorAction::RemoveCode(CodePart::Light));
    assert_eq!(screen.lighting_code(), None);
    drop(screen);

    let mut screen = open_with_home(home.path());
    screen.act(CodeEditorAction::AddCode(CodePart::Light));
    assert_eq!(screen.lighting_code(), Some(labelled_code("first").as_str()));
    screen.retype(CodePart::Light, &labelled_code("second"));
    let file = home.path().join("other.glsl");
    fs::write(&file, labelled_code("third")).unwrap();
    screen.use_path(FilePurpose::Open, file);
    screen.click_text("Start again");
    assert_eq!(screen.lighting_code(), Some(student_code::template(CodePart::Light)));
    screen.click_text("Code that you set aside (3)");
    screen.click_text("Lighting, 3 lines");
    assert_eq!(screen.lighting_code(), Some(labelled_code("first").as_str()));
    screen.retype(CodePart::Light, &labelled_code("fourth"));
    screen.act(LessonAction::RestoreStop);
    let kept: Vec<String> = screen.app.state.progress.code_set_aside().map(|code| code.source.clone()).collect();
    assert_eq!(kept, ["fourth", "third", "second", "first"].map(labelled_code));
}

#[test]
fn released_progress_opens_whole() {
    let source = include_str!("../../../tests/format-1/progress.toml");
    let progress: Progress = toml_file::parse_as(source).unwrap();
    assert_eq!(toml::to_string(&progress).unwrap().parse::<toml::Table>(), source.parse());

    let home = new_home();
    fs::write(home.path().join("progress.toml"), source).unwrap();
    let mut screen = open_with_home(home.path());
    assert!(screen.active().work().student == "Ada" && screen.active().answers().typed_in(0) == "12");
    screen.act(FileAction::Open("exercise:cube-map:7".to_owned()));
    assert_eq!(screen.active().answers().marked, 1);
    screen.act(FileAction::Open("scanline:5".to_owned()));
    assert!(screen.app.state.is_stop_changed());
}
