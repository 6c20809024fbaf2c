//! Tests that readers get the course that its author meant.

use super::course_saving::write_course;
use crate::{
    app::{
        course_editor::action::{CourseEdit, CourseEditorAction, CourseTemplate},
        dialog::Dialog,
        files::purpose::FilePurpose,
        lesson::action::LessonAction,
        platform::headless::Headless,
    },
    base::{Language, Value},
    teaching::lesson::{self, AnswerForm, Lesson},
};
use egui::{Key, Modifiers};

impl Headless {
    fn retype_stop(&mut self, markdown: &str) {
        self.edit_course(CourseEdit::SetText { title: "Quiz".to_owned(), markdown: markdown.to_owned() });
    }
}

#[test]
fn a_question_written_in_one_language_reaches_readers_of_both() {
    let home = tempfile::tempdir().unwrap();
    let folder = write_course(home.path());
    let (shipped, _) = lesson::find("ten-minutes").unwrap().unwrap();
    let mut screen = Headless::open(&folder.display().to_string());
    screen.use_path(FilePurpose::NewCourse(CourseTemplate::Copy(shipped, 4)), home.path().join("copy"));
    screen.edit_course(CourseEdit::KeepScene);
    screen.edit_course(CourseEdit::RemoveQuestion);
    screen.edit_course(CourseEdit::AddQuestion);
    assert_eq!(screen.app.posed().question, "");
    screen.retype_stop("# Goals\n\n? Which?\n( ) red\n( ) green\n( ) blue\n\n! Why that is the answer.");
    screen.click_text("C");
    screen.retype_stop("# Goals\n\n? Which?\n( ) green\n( ) blue\n\n! Why that is the answer.");
    assert_eq!(screen.lesson().prose(Language::ENGLISH).title, "A ten-minute tour");

    Headless::open(&format!("{}:5", home.path().join("copy").display())).in_each_language(|screen, _| {
        let posed = screen.app.posed();
        assert_eq!((posed.question.as_str(), posed.answer.as_str()), ("Which?", ""));
        assert_eq!(posed.form, AnswerForm::Choice(vec!["green".to_owned(), "blue".to_owned()]));
        assert_eq!(posed.key, Some(Value::Integer(2)));
    });
}

#[test]
fn a_scene_that_is_not_kept_is_asked_about_before_others_see_the_course() {
    let home = tempfile::tempdir().unwrap();
    let folder = write_course(home.path());
    let mut screen = Headless::open("scanline:1").start_writing(&folder);
    screen.act(CourseEditorAction::HandOut);
    assert!(matches!(screen.app.state.per_document.dialog.take(), Some(Dialog::Path(..))));

    screen.set("image.size", vec![10, 10]);
    screen.act(LessonAction::NextStop);
    assert!(screen.visible_text().contains("The changed scene of stop 1 is not in the course yet."));
    screen.edit_course(CourseEdit::MoveStop { from: 1, to: 0 });
    screen.set("image.size", vec![20, 20]);
    screen.press(Modifiers::NONE, Key::F5);
    assert!(matches!(screen.app.state.dialog(), Some(Dialog::UnkeptScenes(..))));
    screen.click_text("Continue without keeping");
    screen.press(Modifiers::NONE, Key::F5);
    assert_eq!(Lesson::open(&folder).unwrap().setup(0).unwrap().image.size.width, 16);

    screen.act(CourseEditorAction::HandOut);
    screen.click_text("Keep and continue");
    let Some(Dialog::Path(dialog, _)) = screen.app.state.dialog().cloned() else { panic!("no way to hand it out") };
    screen.use_path(dialog.purpose().clone(), home.path().join("given"));
    let given = Lesson::open(&home.path().join("given.course")).unwrap();
    assert_eq!([0, 1].map(|stop| given.setup(stop).unwrap().image.size.width), [20, 10]);
    screen.act(CourseEditorAction::HandOutAsLink);
    assert!(matches!(screen.app.state.dialog(), Some(Dialog::Share(..))));
}
