//! Tests that no edit to a course is lost to another window, a text editor, or files that cannot be written.

use crate::{
    app::{
        course_editor::action::{CourseEdit, CourseEditorAction, CourseTemplate},
        course_index::state::{IndexDialog, IndexPage},
        dialog::Dialog,
        files::{action::FileAction, purpose::FilePurpose},
        offscreen::OffscreenUi,
        platform::{desktop_host::DesktopHost, headless::Headless},
        state::Notice,
        storage::{action::StorageAction, status::SaveTarget},
        window::{App, action::WindowAction},
    },
    base::{Language, Size, files},
    open_by_name,
    teaching::lesson::{self, Lesson},
};
use egui::{Event, Key, Modifiers};
use std::{
    fs,
    path::{Path, PathBuf},
};

const PLAN: &str = "format = 1\n[setup]\nimage.size=[16,12]\nobject=[{shape='cube'}]\n\n[[stop]]\n\n[[stop]]\n";
const WORDS: &str = "# Mine\n\n## One\n\nfirst words\n\n## Two\n\nsecond words\n";

pub(super) fn write_course(home: &Path) -> PathBuf {
    let folder = home.join("mine");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("lesson.toml"), PLAN).unwrap();
    fs::write(folder.join("en.md"), WORDS).unwrap();
    folder
}

fn words_in(folder: &Path) -> String {
    fs::read_to_string(folder.join("en.md")).unwrap()
}

fn titles_in(folder: &Path) -> Vec<String> {
    let lesson = Lesson::open(folder).unwrap();
    (0..lesson.stops().len()).map(|stop| lesson.stop_prose(stop, Language::ENGLISH).title.clone()).collect()
}

/// A window that saves its state in `home`. It starts with a small picture, which keeps the test quick.
fn window_with_home(home: &Path) -> Headless {
    let offscreen = OffscreenUi::new(Size::new(1280, 720), 1.0);
    let host = Box::new(DesktopHost::new(&offscreen.context, home.to_owned()));
    let app = App::new(&offscreen.context, host, open_by_name::open("scanline:1", &[]).ok());
    Headless { app, offscreen }
}

impl Headless {
    pub(super) fn start_writing(mut self, folder: &Path) -> Self {
        let preferences = super::Preferences { language: Language::ENGLISH, ..self.app.state.preferences.clone() };
        self.app.act(WindowAction::SetPreferences(Box::new(preferences)));
        self.app.act(FileAction::Open(folder.display().to_string()));
        self.act(CourseEditorAction::ShowEditor);
        self
    }

    /// Types at the end of the stop's text.
    fn type_in_stop(&mut self, text: &str) {
        self.act(CourseEditorAction::InsertText(String::new()));
        self.press(Modifiers::COMMAND, Key::End);
        self.offscreen.events.push(Event::Text(text.to_owned()));
        self.settle();
    }

    fn is_warning_about(&self, folder: &Path) -> bool {
        self.app.state.saving.is_failing(&SaveTarget::Course(folder.to_owned()))
    }

    fn show_courses(&mut self) {
        self.act(WindowAction::OpenDialog(Dialog::Index(IndexDialog::at(IndexPage::Courses))));
    }
}

#[test]
fn two_windows_edit_one_course_and_each_undoes_only_its_own() {
    let home = tempfile::tempdir().unwrap();
    let folder = write_course(home.path());
    let [mut first, mut second] = [(); 2].map(|()| Headless::open("scanline:1").start_writing(&folder));
    let borrowed = lesson::find("tour:1").unwrap().unwrap().0.stop_prose(0, Language::ENGLISH).title.clone();
    first.edit_course(CourseEdit::InsertPage(None));
    second.borrow_stop("tour:1");
    assert_eq!(titles_in(&folder), ["One", "A new page", "Two", &borrowed]);

    // The first window has not heard of the move, and the second is at the stop that is moved.
    second.edit_course(CourseEdit::MoveStop { from: 1, to: 2 });
    first.edit_course(CourseEdit::SetText { title: "Aims".to_owned(), markdown: "ours".to_owned() });
    assert_eq!(titles_in(&folder), ["One", "Two", "Aims", &borrowed]);
    assert!(first.app.stop().ends_with(":3"));
    second.act(CourseEditorAction::Undo);
    second.act(CourseEditorAction::Undo);
    assert_eq!(titles_in(&folder), ["One", "Aims", "Two"]);
    second.act(CourseEditorAction::Redo);
    assert_eq!(titles_in(&folder), ["One", "Aims", "Two", &borrowed]);
}

#[test]
fn what_a_text_editor_adds_is_kept_and_other_files_are_not_rewritten() {
    let home = tempfile::tempdir().unwrap();
    let folder = write_course(home.path());
    let mut screen = Headless::open("scanline:1").start_writing(&folder);
    screen.type_in_stop("x");
    fs::write(folder.join("en.md"), words_in(&folder).replace("first", "### Added\n\nfirst")).unwrap();
    screen.type_in_stop("y");
    assert_eq!(words_in(&folder), WORDS.replace("first words", "### Added\n\nfirst wordsxy"));
    assert!(screen.visible_text().contains("### Added"));
    assert_eq!(fs::read_to_string(folder.join("lesson.toml")).unwrap(), PLAN);
}

#[test]
fn typing_waits_for_a_heading_that_has_no_stop_yet() {
    let home = tempfile::tempdir().unwrap();
    let folder = write_course(home.path());
    let mut screen = window_with_home(&home.path().join("home")).start_writing(&folder);
    let with_heading = format!("{WORDS}\n## Three\n\nthird words\n");
    fs::write(folder.join("en.md"), &with_heading).unwrap();
    screen.act(FileAction::Reload);
    screen.type_in_stop("x");
    assert_eq!(words_in(&folder), with_heading);
    assert!(screen.is_warning_about(&folder) && screen.visible_text().contains("first wordsx"));

    screen.click_text("Repair");
    assert_eq!(words_in(&folder), with_heading.replace("first words", "first wordsx"));
    assert!(!screen.is_warning_about(&folder) && screen.lesson().stops().len() == 3);
}

#[test]
fn edits_to_a_read_only_course_outlast_leaving_it_and_a_restart() {
    let temporary = tempfile::tempdir().unwrap();
    let home = temporary.path().join("home");
    let folder = write_course(temporary.path());
    let writable = fs::metadata(folder.join("en.md")).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(folder.join("en.md"), read_only).unwrap();

    let mut screen = window_with_home(&home).start_writing(&folder);
    screen.type_in_stop(" typed");
    screen.edit_course(CourseEdit::InsertPage(None));
    screen.act(FileAction::Open("scanline:1".to_owned()));
    screen.act(StorageAction::Retry);
    assert!(screen.is_warning_about(&folder));
    assert_eq!(titles_in(&folder), ["One", "Two"]);
    drop(screen);

    let mut screen = window_with_home(&home).start_writing(&folder);
    assert!(screen.is_warning_about(&folder) && screen.visible_text().contains("first words typed"));
    screen.show_courses();
    assert!(screen.visible_text().contains("Some edits to “mine” are not saved."));
    fs::set_permissions(folder.join("en.md"), writable).unwrap();
    screen.act(StorageAction::Retry);
    assert!(!screen.is_warning_about(&folder) && words_in(&folder).contains("first words typed"));
    assert_eq!(titles_in(&folder), ["One", "A new page", "Two"]);
    assert!(files::list(&home.join("courses/unsaved-edits")).is_empty());
}

#[test]
fn a_damaged_course_is_listed_saved_out_and_repaired() {
    let home = tempfile::tempdir().unwrap();
    let folder = write_course(home.path());
    let mut screen = Headless::open("scanline:1").start_writing(&folder);
    screen.act(FileAction::Open("scanline:1".to_owned()));
    let damaged = WORDS.replace("## Two", "## A new page\n\n## Two");
    fs::write(folder.join("en.md"), &damaged).unwrap();
    screen.show_courses();
    assert!(screen.visible_text().contains("there are 3 \"## \" headings"));

    screen.click_text("Save as one file…");
    let Some(Dialog::Path(dialog, _)) = screen.app.state.dialog().cloned() else { panic!("no way to save it") };
    screen.use_path(dialog.purpose().clone(), home.path().join("out"));
    assert_eq!(files::read(&home.path().join("out.course/en.md"), 1000).unwrap(), damaged.as_bytes());

    screen.act(WindowAction::DismissNotice);
    screen.click_text("Repair");
    assert_eq!(titles_in(&folder), ["One", "A new page", "Two"]);
    assert!(screen.lesson().stops()[1].page && !screen.lesson().stops()[2].page);
}

#[test]
fn a_new_course_overwrites_nothing_and_namesakes_can_be_told_apart() {
    let home = tempfile::tempdir().unwrap();
    let (shipped, _) = lesson::find("ten-minutes").unwrap().unwrap();
    let copy = FilePurpose::NewCourse(CourseTemplate::Copy(shipped, 4));
    let mut screen = Headless::open("scanline:1");
    fs::write(home.path().join("zh.md"), "mine").unwrap();
    let existing = write_course(home.path());
    for purpose in [copy.clone(), FilePurpose::NewCourse(CourseTemplate::TitlePage)] {
        for folder in [home.path(), &existing] {
            screen.app.act(FileAction::UsePath(purpose.clone(), folder.to_owned()));
            assert!(matches!(screen.app.state.per_document.notice.take(), Some(Notice::Problem(_))));
        }
    }
    assert!(fs::read(home.path().join("zh.md")).unwrap() == b"mine" && words_in(&existing) == WORDS);

    for name in ["monday", "friday"] {
        screen.app.act(FileAction::UsePath(copy.clone(), home.path().join(name)));
    }
    screen.show_courses();
    assert!(["tour  (monday)", "tour  (friday)"].iter().all(|title| screen.visible_text().contains(title)));
}
