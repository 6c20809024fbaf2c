//! Tests that collected hand-ins are kept until the lecturer deletes them.

use super::save_open_export::open_with_home;
use crate::{
    app::{
        dialog::Dialog,
        files::{action::FileAction, purpose::FilePurpose},
        gradebook::action::GradebookAction,
        lesson::action::LessonAction,
        platform::headless::Headless,
        window::action::WindowAction,
    },
    base::{Language, Size, files, join_sentences, text, workbook},
    teaching::assignment::{Assignment, StudentWork, Task},
};
use std::fs;
use tempfile::TempDir;

pub(super) const BALL: &str = "image.size = [8, 6]\n[[object]]\nshape = 'sphere'\nsegments = 4";

/// A folder in which the app starts at a tiny scene, which is much quicker to render than the first lesson.
pub(super) fn home_at_tiny_scene() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("last.toml"), BALL).unwrap();
    home
}

pub(super) fn assignment(title: &str) -> Assignment {
    let task = Task { exercise: Some("texels".to_owned()), ..Task::default() };
    Assignment { title: title.to_owned(), tasks: vec![task], ..Assignment::default() }
}

pub(super) fn hand_in(title: &str, student: &str) -> String {
    StudentWork::new(assignment(title), student).hand_in_text().unwrap()
}

impl Headless {
    /// Each row of the marks that are shown, as the student's name and either their mark or the note.
    fn marks(&self) -> Vec<String> {
        let rows = self.app.state.gradebook.marks().table(Language::ENGLISH).to_text_rows(Language::ENGLISH);
        let result = |row: &[String]| if row[1].is_empty() { row[row.len() - 2].clone() } else { row[1].clone() };
        rows[1..].iter().map(|row| format!("{}: {}", row[0], result(row))).collect()
    }
}

#[test]
fn no_paste_click_drop_or_cancellation_loses_a_hand_in() {
    let mut screen = Headless::open("scanline:5");
    // The second hand-in arrives while the first is being marked, and then the marking is stopped.
    screen.app.act(FileAction::Open(hand_in("Week 3", "Ada")));
    screen.offscreen.frame(|ui| screen.app.frame(ui));
    screen.app.act(FileAction::Open(hand_in("Week 3", "Bo")));
    screen.act(WindowAction::CancelTasks);
    assert_eq!(screen.marks(), ["Ada: 0", "Bo: 0"]);

    screen.click_background();
    assert!(screen.app.state.dialog().is_none());
    screen.act(LessonAction::NextStop);
    screen.click_text("File");
    screen.click_text("Marks");
    assert!(screen.visible_text().contains("Week 3: 2 marked") && screen.visible_text().contains("on this computer"));

    let folder = tempfile::tempdir().unwrap();
    let drop_file = |screen: &mut Headless, name: &str, text: String| {
        fs::write(folder.path().join(name), text).unwrap();
        screen.act(FileAction::Dropped(vec![folder.path().join(name)]));
    };
    let chat = [hand_in("Week 3", "张三"), hand_in("Week 3", "Ada"), hand_in("Week 4", "Cy")].join("Thanks!\n");
    drop_file(&mut screen, "chat.txt", chat);
    assert!(screen.visible_text().contains("Added: 1. Already in the list: 1. For other assignments"));
    drop_file(&mut screen, "photo.png", "not a hand-in".to_owned());
    assert!(screen.visible_text().contains("photo.png: This file or folder contains no hand-in"));
    screen.paste(&hand_in("Week 3", "Di")[..60]);
    screen.click_background();
    drop_file(&mut screen, "late.txt", hand_in("Week 3", "Ed"));
    assert_eq!(screen.marks(), ["Ada: 0", "Bo: 0", "张三: 0", ": The code is damaged or cut short.", "Ed: 0"]);

    screen.click_text("Other assignments");
    screen.click_text("Week 4 (1)");
    assert_eq!(screen.marks(), ["Cy: 0"]);
}

#[test]
fn the_dialog_takes_a_folder_and_a_code_and_says_who_is_missing() {
    let home = home_at_tiny_scene();
    let mut screen = open_with_home(home.path());
    screen.act(FileAction::Open(assignment("Week 3").share_string().unwrap()));
    screen.offscreen.events.push(egui::Event::Text("0023".to_owned()));
    screen.settle();
    screen.press(egui::Modifiers::NONE, egui::Key::Tab);
    screen.enter(&["张三".to_owned()]);
    let code = screen.active().work().share_string().unwrap();

    let download = tempfile::tempdir().unwrap();
    for name in ["ada", "bo"] {
        fs::create_dir(download.path().join(name)).unwrap();
    }
    fs::write(download.path().join("ada/work.handin"), hand_in("Week 3", "Ada")).unwrap();
    screen.app.state.preferences.class = "Number\tName\n0022\tAda\n0023\t张三\n0024\tBo".to_owned();
    for typed in [download.path().to_owned(), code.into()] {
        screen.act(FileAction::AskForPath(FilePurpose::MarkHandIns));
        screen.act(FileAction::UsePath(FilePurpose::MarkHandIns, typed));
    }
    let text = screen.visible_text();
    for expected in ["2 marked, 1 not marked", "Not handed in: 1.", "0023 张三", "0024 Bo", "contains no hand-in"] {
        assert!(text.contains(expected), "{expected}: {text}");
    }
}

#[test]
fn a_students_answers_are_shown_and_do_not_become_the_lecturers_own() {
    let home = home_at_tiny_scene();
    let mut screen = open_with_home(home.path());
    let answering = |student: &str, typed: &str| {
        let mut work = StudentWork::new(assignment("Week 3"), student);
        work.answers[0].typed = vec![typed.to_owned()];
        work.hand_in_text().unwrap()
    };
    screen.paste(&[answering("Ada", "701"), answering("Bo", "702"), answering("Bo", "703")].concat());
    screen.click_text("Ada");
    for (button, expected) in [("Previous", "701"), ("Compare their other", "703"), ("All students", "702")] {
        let text = screen.visible_text();
        assert!(text.contains(expected) && text.contains("Wrong"), "{expected}: {text}");
        screen.click_text(button);
    }
    assert!(screen.visible_text().contains("Hand-ins to choose between: 2"));
    assert_eq!(screen.app.state.progress.attempts().count(), 0);
}

#[test]
fn the_list_has_room_for_many_students_and_their_notes_on_any_screen() {
    let home = home_at_tiny_scene();
    let mut screen = open_with_home(home.path());
    screen.app.state.preferences.class = String::from_iter((101..=130).map(|number| format!("{number},Ada\n")));
    screen.paste(&String::from_iter((101..=130).map(|number| hand_in("Week 3", &number.to_string()))));
    for size in [Size::new(1366, 768), Size::new(390, 844)] {
        screen.offscreen.size = size;
        screen.settle();
        screen.click_text("Students");
        let text = screen.visible_text();
        for expected in ["Everyone on the class list", "101 Ada", "107 Ada", "Not finished."] {
            assert!(text.contains(expected), "{expected}: {text}");
        }
        assert!(!text.contains("130 Ada"), "only the rows in view are drawn");
        screen.click_text("Tasks");
        assert!(screen.visible_text().contains("mean: 0"));
        screen.click_text("Class list");
        assert!(screen.visible_text().contains("Students: 30."));
    }
    let remarks = [text!("marks-unfinished"), text!("marks-unlisted")];
    assert_eq!(join_sentences(remarks, Language::CHINESE), "未做完。不在名单中。");
}

#[test]
fn a_dropped_class_list_and_corrected_weights_reach_the_workbook() {
    let home = home_at_tiny_scene();
    let mut screen = open_with_home(home.path());
    let mut set = assignment("Week 3");
    screen.paste(&hand_in("Week 3", "0023"));
    set.tasks[0].set_weight(2.0);
    for (name, contents) in [("class.csv", "Name;Mail;Number\nBo;b@b.org;0024".to_owned()), ("set.toml", set.to_text())]
    {
        fs::write(home.path().join(name), contents).unwrap();
        screen.act(FileAction::Dropped(vec![home.path().join(name)]));
    }
    assert_eq!(screen.app.state.preferences.class, "Number\tName\n0024\tBo\n");
    assert_eq!(screen.app.state.gradebook.hand_ins.lists()[0].assignment, set);
    screen.click_text("Save for Excel");
    let Some(Dialog::Path(dialog, _)) = screen.app.state.dialog().cloned() else { panic!("no path is asked for") };
    screen.use_path(dialog.purpose().clone(), home.path().join("marks"));
    let marks = workbook::read(&home.path().join("marks.xlsx")).unwrap().remove(0).text;
    assert!(marks.contains("\n0023\t\t0\t0\t") && marks.contains("\n0024\tBo\t\t\tNot handed in."), "{marks}");
}

#[test]
fn a_hand_in_for_another_version_is_noted_and_has_a_list_of_its_own() {
    let mut screen = Headless::open("scanline:5");
    let mut altered = assignment("Week 3");
    altered.tasks[0].seed = Some(1);
    screen.paste(&hand_in("Week 3", "Ada"));
    screen.paste(&StudentWork::new(altered.clone(), "Bo").hand_in_text().unwrap());
    assert_eq!(screen.marks(), ["Ada: 0", "Bo: It is for another version of this assignment."]);
    screen.act(GradebookAction::ChooseList(altered));
    assert_eq!(screen.marks()[1], "Bo: 0");
}

#[test]
fn two_windows_share_their_hand_ins_and_a_deleted_one_stays_deleted() {
    let home = home_at_tiny_scene();
    let [mut first, mut second] = [(); 2].map(|()| open_with_home(home.path()));
    first.paste(&[hand_in("Week 3", "Ada"), hand_in("Week 3", "Bo")].concat());
    second.paste(&hand_in("Week 3", "Cy"));
    drop(second);
    drop(first);

    let [mut first, mut second] = [(); 2].map(|()| open_with_home(home.path()));
    first.act(GradebookAction::ShowMarks);
    let mut marks = first.marks();
    marks.sort();
    assert_eq!(marks, ["Ada: 0", "Bo: 0", "Cy: 0"]);
    first.click_text("Bo");
    first.click_text("Delete this hand-in");
    assert_eq!(first.marks().len(), 3, "nothing is deleted before the question is answered");
    first.click_text("Delete");
    first.app.save_now();
    second.paste(&hand_in("Week 3", "Di"));
    drop(second);
    first.app.save_now();
    first.settle();
    let mut marks = first.marks();
    marks.sort();
    assert_eq!(marks, ["Ada: 0", "Cy: 0", "Di: 0"]);

    first.click_text("Delete this list");
    first.click_text("Delete");
    assert!(first.visible_text().contains("No hand-ins have been collected"));
    drop(first);
    for file in files::list(home.path()).iter().filter(|path| path.is_file()) {
        assert!(!fs::read_to_string(file).unwrap().contains("pixelstep-done1~"), "{file:?}");
    }
}

#[test]
fn the_hand_ins_that_format_1_stored_open_whole() {
    let home = home_at_tiny_scene();
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1/hand-ins.toml");
    fs::copy(stored, home.path().join("hand-ins.toml")).unwrap();
    let mut screen = open_with_home(home.path());
    screen.act(GradebookAction::ShowMarks);
    assert_eq!(screen.marks(), ["张三: 100", ": The code is damaged or cut short."]);
}
