//! Types in every kind of text field while the keyboard has part of the screen.

use super::{Phone, SIDEWAYS, SMALL_SIDEWAYS, UPRIGHT, Widget};
use crate::{
    app::{
        course_editor::action::{CourseEditorAction, CourseTemplate},
        dialog::Dialog,
        document::action::DocumentAction,
        exercise::{action::ExerciseAction, state::ActiveExercise},
        files::{action::FileAction, purpose::FilePurpose},
        lesson::action::LessonAction,
        widgets::{ScreenShape, on_screen_keyboard},
        window::action::WindowAction,
    },
    base::{Conventions, Size},
    exhibit::{Edit, Exhibit},
    teaching::{
        assignment::{Assignment, Task},
        exercise::{
            Difficulty,
            tests::{hand_solutions, pencil_exercises},
        },
        lesson,
    },
};
use egui::{Event, Id, Key, Modifiers, accesskit::Role};

impl Phone {
    fn active(&self) -> &ActiveExercise {
        self.state().exercise.as_ref().unwrap()
    }

    pub(super) fn begin(&mut self, id: &str, level: Difficulty) {
        let task = Task { exercise: Some(id.to_owned()), level, seed: Some(7), ..Task::default() };
        self.act(ExerciseAction::Begin(Assignment::free_practice(task, Conventions::textbook())));
    }

    pub(super) fn fields(&self) -> Vec<Widget> {
        let is_field = |role| matches!(role, Role::TextInput | Role::MultilineTextInput);
        self.widgets().into_iter().filter(|widget| is_field(widget.role)).collect()
    }

    fn hide_keyboard(&mut self) {
        on_screen_keyboard::close(&self.screen.offscreen.context);
        self.settle();
    }

    /// Taps a field and types in it. The keyboard must open with the tap and stay, and the field must stay in view.
    fn type_in(&mut self, field: &Widget, text: &str) {
        let shape = self.state().screen.shape;
        let openings = self.keyboard_openings + usize::from(!self.is_keyboard_open());
        assert!(self.tap(field), "the tap did not ask for the keyboard: {field:?}");
        self.type_text(text);
        let focused = self.focused();
        assert_eq!(focused.id, field.id, "{field:?}");
        assert!(self.is_keyboard_open() && self.keyboard_openings == openings, "{field:?}");
        assert_eq!(self.state().screen.shape, shape);
        let caret = self.screen.offscreen.caret.unwrap();
        assert!(focused.visible.expand(2.0).contains_rect(caret), "the caret {caret:?} is hidden in {focused:?}");
        assert!(focused.is_in_view() || focused.role == Role::MultilineTextInput, "{focused:?}");
    }

    /// Fills in the first `stages` by the buttons above the keyboard, which must stay open from blank to blank.
    fn do_exercise(&mut self, id: &str, level: Difficulty, stages: usize) {
        self.begin(id, level);
        assert!(!self.is_keyboard_open(), "{id} covers its statement with the keyboard");
        let sheet = self.active().sheet().unwrap().clone();
        let answers = hand_solutions::solve(id, &sheet, level);
        let openings = self.keyboard_openings + 1;
        let first = self.by_id(Id::unique(("blank", 0_usize)));
        assert!(self.tap(&first));
        let stages = &sheet.stages[..stages.min(sheet.stages.len())];
        for stage in stages {
            for number in stage.blanks.clone() {
                let place = format!("{id} {level:?} at {:?}, blank {number}", self.size);
                let blank = self.focused();
                assert_eq!(blank.id, Id::unique(("blank", number)), "{place}");
                assert!(blank.is_in_view() && blank.rect.size().min_elem() >= 42.0, "{place}: {blank:?}");
                assert_eq!(self.keyboard_openings, openings, "{place}");
                self.frame([Event::Text(answers[number].clone())]);
                let button = self.find(if number + 1 == stage.blanks.end { "Check" } else { "Next cell" });
                assert!(button.is_in_view(), "{place}: {button:?}");
                if let Some(figure) = stage.figure.iter().chain(&sheet.given).next()
                    && matches!(figure.panel.exhibits[0], Exhibit::Canvas(_))
                {
                    let least = if self.size == UPRIGHT { 80.0 } else { 25.0 };
                    assert!(self.with_role(Role::Image)[0].visible.height() >= least, "{place}");
                }
                assert!(self.tap_at(button.rect.center()), "{place}");
            }
        }
        let given = self.active().answers();
        assert_eq!(given.marked, stages.len(), "{id} {level:?}");
        assert!(
            sheet.blanks_before(stages.len()).all(|i| sheet.blanks[i].is_right(given.typed_in(i))),
            "{id} {level:?}"
        );
        // The keyboard closes after the last stage, and otherwise waits for the next.
        assert_eq!(self.is_keyboard_open(), given.score.is_none(), "{id} {level:?}");
        self.hide_keyboard();
    }
}

#[test]
fn every_exercise_is_done_upright() {
    let mut phone = Phone::open("lines", UPRIGHT);
    for exercise in pencil_exercises() {
        phone.do_exercise(exercise.id, Difficulty::Easy, 2);
    }
}

#[test]
fn every_exercise_is_done_sideways() {
    let mut phone = Phone::open("lines", SIDEWAYS);
    for (exercise, size) in pencil_exercises().zip([SMALL_SIDEWAYS, SIDEWAYS].into_iter().cycle()) {
        phone.turn_to(size);
        phone.do_exercise(exercise.id, Difficulty::Hard, 1);
    }
}

#[test]
fn the_keyboard_stays_through_enter_scrolling_and_turning_until_it_is_put_away() {
    let mut phone = Phone::open("lines", UPRIGHT);
    phone.begin("active-edges", Difficulty::Hard);
    phone.type_in(&phone.fields()[0], "1");
    phone.press_enter();
    let second = phone.focused();
    assert_eq!((second.id, phone.active().focused_blank()), (phone.fields()[1].id, 1));

    phone.swipe(second.rect.center(), egui::vec2(0.0, 500.0));
    assert!(!phone.focused().visible.is_positive());
    phone.type_text("2");
    assert!(phone.focused().is_in_view());
    for size in [SIDEWAYS, UPRIGHT] {
        phone.turn_to(size);
        assert!(phone.focused().is_in_view() && phone.focused().id == second.id, "{size:?}");
    }
    assert_eq!(phone.keyboard_openings, 1);

    phone.tap(&phone.find("Hide the keyboard"));
    assert!(!phone.is_keyboard_open() && phone.active().answers().typed_in(1) == "2");
}

#[test]
fn a_blanks_choices_are_above_the_keyboard() {
    let mut phone = Phone::open("lines", UPRIGHT);
    phone.begin("cube-map", Difficulty::Easy);
    phone.tap(&phone.fields()[0]);
    let choice = phone.with_role(Role::RadioButton).pop().unwrap();
    assert!(choice.is_in_view() && choice.rect.top() > phone.focused().rect.bottom());
    phone.tap(&choice);
    assert_eq!((phone.active().answers().typed_in(0), phone.keyboard_openings), (&*choice.label, 1));
}

#[test]
fn the_keyboard_shows_a_reading_and_then_makes_way_for_a_hint() {
    let mut phone = Phone::open("lines", UPRIGHT);
    phone.begin("phong", Difficulty::Easy);
    phone.type_in(&phone.fields()[1], "1, 2, 3");
    phone.type_in(&phone.fields()[0], "25%");
    assert!(phone.screen.visible_text().contains("25% = 0.25"));
    phone.tap(&phone.find("Check"));
    assert!(phone.active().is_second_try() && !phone.is_keyboard_open());
    assert!(phone.screen.visible_text().contains("25% is not right") && phone.find("Show me").is_in_view());
}

#[test]
fn a_notice_waits_until_the_keyboard_has_closed() {
    let mut phone = Phone::open("lines:2", UPRIGHT);
    phone.type_in(&phone.fields()[0], "1");
    phone.screen.app.state.show_info("A notice".into());
    phone.settle();
    assert!(!phone.screen.visible_text().contains("A notice"));
    phone.hide_keyboard();
    assert!(phone.screen.visible_text().contains("A notice"));
}

#[test]
fn a_keyboard_that_the_system_has_closed_stays_closed_after_a_scroll() {
    let mut phone = Phone::open("lines", UPRIGHT);
    phone.begin("active-edges", Difficulty::Easy);
    phone.type_in(&phone.fields()[0], "1");
    phone.screen.offscreen.size = UPRIGHT;
    phone.screen.settle();
    phone.swipe(egui::pos2(30.0, 500.0), egui::vec2(0.0, 100.0));
    assert!(!phone.is_keyboard_open());
}

#[test]
fn a_sample_of_numeric_questions_is_answered() {
    let stops = lesson::course().iter().flat_map(|lesson| (0..lesson.stops().len()).map(move |stop| (lesson, stop)));
    let mut stops: Vec<_> = stops.filter(|&(lesson, stop)| lesson.stops()[stop].question.is_some()).collect();
    stops.retain(|(lesson, _)| [1, 3, 6].contains(&lesson.chapter()));
    fastrand::Rng::with_seed(1).shuffle(&mut stops);
    let mut phone = Phone::open("lines", UPRIGHT);
    let mut sizes = [UPRIGHT, SIDEWAYS, SMALL_SIDEWAYS, Size::new(820, 1180)].repeat(2);
    while let Some(&size) = sizes.last() {
        let (lesson, stop) = stops.pop().unwrap();
        phone.turn_to(size);
        phone.act(LessonAction::OpenStop(lesson.clone(), stop));
        if !phone.state().awaits_number() {
            continue;
        }
        sizes.pop();
        let key = phone.screen.app.posed().key.as_ref().unwrap().localize(Default::default());
        phone.type_in(&phone.find("A number or a fraction"), &key);
        let check = phone.find("Check");
        assert!(check.is_in_view(), "{}", lesson.address(stop));
        phone.tap(&check);
        assert!(phone.state().document.setup().view.revealed && !phone.is_keyboard_open(), "{}", lesson.address(stop));
    }
}

#[test]
fn a_name_a_search_and_the_fields_of_dialogs_are_typed() {
    for size in [UPRIGHT, SMALL_SIDEWAYS] {
        let mut phone = Phone::open("lines", size);
        let dialogs = [
            Dialog::index(),
            Dialog::Vertices(Default::default()),
            Dialog::Assignment(Default::default()),
            Dialog::path(FilePurpose::Save, "a".as_ref(), None),
        ];
        for dialog in dialogs {
            phone.act(WindowAction::OpenDialog(dialog));
            assert!(!phone.is_keyboard_open() && !phone.fields().is_empty());
            for field in phone.fields() {
                phone.type_in(&field, "qz");
                assert!(phone.screen.visible_text().contains("qz"));
                phone.hide_keyboard();
            }
            phone.act(WindowAction::CloseDialog);
        }

        let task = Task { exercise: Some("texels".to_owned()), ..Task::default() };
        let assignment = Assignment { title: "Week 1".to_owned(), tasks: vec![task], ..Assignment::default() };
        phone.act(ExerciseAction::Begin(assignment.validated().unwrap()));
        phone.type_in(&phone.fields()[0], "Li Hua");
        phone.press_enter();
        assert!(phone.active().work().student == "Li Hua" && !phone.is_keyboard_open());
    }
}

#[test]
fn a_number_in_explore_is_typed() {
    for size in [UPRIGHT, SIDEWAYS] {
        let mut phone = Phone::open("lines", size);
        phone.act(DocumentAction::NewScene);
        phone.act(DocumentAction::Edit(vec![Edit::set("image.size", vec![16, 12])]));
        let before = phone.state().document.setup().clone();
        phone.type_in(&phone.with_role(Role::SpinButton)[0], "0.37");
        phone.press_enter();
        assert!(*phone.state().document.setup() != before && !phone.is_keyboard_open());
    }
}

#[test]
fn the_caret_stays_in_view_in_the_glsl_editor() {
    for size in [UPRIGHT, SMALL_SIDEWAYS] {
        let mut phone = Phone::open("lines", size);
        phone.begin("code-diffuse", Difficulty::Easy);
        phone.act(WindowAction::SelectPhoneTab(Some("source".to_owned())));
        let editor = phone.fields()[0].clone();
        phone.type_in(&editor, " ");
        let modifiers = Modifiers::COMMAND;
        phone.frame([Event::Key { key: Key::End, physical_key: None, pressed: true, repeat: false, modifiers }]);
        phone.frame([Event::Paste("\n".repeat(30))]);
        phone.type_text(&"/".repeat(90));
        let caret = phone.screen.offscreen.caret.unwrap();
        assert!(phone.focused().visible.expand(2.0).contains_rect(caret), "{caret:?} in {:?}", phone.focused());
        assert!(phone.active().answers().typed_in(0).ends_with("////") && phone.keyboard_openings == 1);
        if size == SMALL_SIDEWAYS {
            phone.hide_keyboard();
        }
        phone.tap(&phone.find("Check"));
        assert!(phone.active().has_failed_check() && phone.state().per_document.phone_tab.is_none());
    }
}

#[test]
fn a_course_is_written() {
    for size in [UPRIGHT, SIDEWAYS] {
        let folder = tempfile::tempdir().unwrap();
        let mut phone = Phone::open("lines", size);
        phone.act(FileAction::UsePath(FilePurpose::NewCourse(CourseTemplate::TitlePage), folder.path().join("mine")));
        phone.act(CourseEditorAction::ShowOutline);
        phone.type_in(&phone.fields()[0], "qz");
        phone.hide_keyboard();
        phone.act(WindowAction::CloseDialog);
        phone.act(CourseEditorAction::ShowEditor);
        let fields = phone.fields();
        assert!(fields.len() >= 3);
        for (field, text) in fields.iter().zip(["qa", "qb", "qc"]) {
            phone.type_in(field, text);
        }
        let written = std::fs::read_to_string(folder.path().join("mine/en.md")).unwrap();
        assert!(["qz", "qa", "qb"].iter().all(|text| written.contains(text)), "{written}");
    }
}

#[test]
fn a_window_that_a_mouse_makes_lower_is_not_taken_for_a_keyboard() {
    let mut phone = Phone::open("lines", Size::new(900, 700));
    phone.screen.app.act(WindowAction::OpenDialog(Dialog::index()));
    for height in (520..=700).rev().step_by(60) {
        phone.screen.offscreen.size = Size::new(900, height);
        phone.screen.settle();
    }
    let screen = phone.state().screen;
    assert!(phone.screen.offscreen.caret.is_some());
    assert_eq!((screen.keyboard_height, screen.shape), (0.0, ScreenShape::Desktop));
}
