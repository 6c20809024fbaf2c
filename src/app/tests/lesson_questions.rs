//! Tests of a lesson's questions, of text that follows the scene, and of the student's saved progress.

use super::{english, save_open_export::open_with_home};
use crate::{
    app::{
        document::action::DocumentAction, lesson::action::LessonAction, platform::headless::Headless,
        playback::action::PlaybackAction, preferences::Preferences, revision::action::RevisionAction,
        window::action::WindowAction,
    },
    base::{Language, Pixel, Size, Value, number, text},
    engine::{session::CursorMove, setup::Setup, timeline::Anchor},
    exhibit::{Edit, Subject},
    open_by_name,
    teaching::{lesson, progress::AnswerOutcome},
};
use egui::{Event, Key, Modifiers};
use std::path::Path;

const PLAIN: Modifiers = Modifiers::NONE;

impl Headless {
    fn at_home(home: &Path) -> Self {
        let mut screen = open_with_home(home);
        screen.act(WindowAction::SetPreferences(Box::new(english())));
        screen
    }

    fn go_to_stop(&mut self, address: &str) {
        let (lesson, stop) = lesson::find(address).unwrap().unwrap();
        self.act(LessonAction::OpenStop(lesson, stop));
    }

    fn reloaded(&self) -> Self {
        let mut screen = Self::new(self.app.state.document.setup_with_cursor(), english(), self.offscreen.size);
        screen.settle();
        screen
    }

    fn answer(&mut self, value: f64) {
        self.act(LessonAction::SubmitAnswer(number::in_full(value).into()));
    }

    fn key(&self) -> f64 {
        self.app.posed().key.as_ref().and_then(Value::as_number).unwrap().value
    }

    fn outcome(&self) -> Option<AnswerOutcome> {
        let (lesson, stop) = self.app.state.document.lesson().unwrap();
        self.app.state.progress.record(lesson, *stop)?.outcome
    }
}

#[test]
fn stepping_picking_undoing_and_reloading_leave_a_question_where_it_is() {
    let mut screen = Headless::open("zbuffer:3");
    let limit = screen.app.step();
    let posed = screen.app.posed().clone();
    screen.press(PLAIN, Key::End);
    assert!(
        screen.app.step() == limit
            && screen.visible_text().contains(&text!("question-fenced").localize(Language::ENGLISH))
    );
    assert_eq!(screen.reloaded().app.state.snapshot.step.map(|step| step.at_limit), Some(true));
    screen.press(PLAIN, Key::ArrowLeft);
    screen.press(PLAIN, Key::ArrowLeft);
    screen.act(DocumentAction::Edit(vec![Edit::pick_pixel(Pixel::new(0, 0))]));
    screen = screen.reloaded();
    assert!(screen.app.step() < limit && *screen.app.posed() == posed);
    screen.press(PLAIN, Key::Home);
    screen.set("object.2.polygon.0.0", 2.25);
    screen.press(PLAIN, Key::End);
    assert!(screen.app.step() == limit && *screen.app.posed() == posed);
    screen.press(PLAIN, Key::R);
    assert!(screen.app.step() > limit && *screen.app.posed() == posed);
    screen.press(Modifiers::COMMAND, Key::Z);
    assert!(screen.app.step() == limit && screen.app.state.document.open_question().is_some());
}

#[test]
fn a_link_that_was_saved_beyond_a_questions_step_keeps_its_place() {
    let setup = Setup { cursor: Anchor::default(), ..open_by_name::open("zbuffer:3", &[]).unwrap() };
    let mut screen = Headless::new(setup, english(), Size::new(1280, 720));
    screen.settle();
    assert!(screen.app.state.snapshot.step.unwrap().at_end);
}

#[test]
fn an_answer_follows_the_stops_controls_before_and_after_the_reveal() {
    let mut screen = Headless::open("phong:3");
    let by_hand = |kd: f64| 0.1 + kd * 0.5 + 0.3 * 0.75_f64.powi(5);
    screen.set("object.0.kd", 0.2);
    screen.act(LessonAction::RevealAnswer);
    assert!((screen.reloaded().key() - by_hand(0.2)).abs() < 1e-4);
    screen.set("object.0.kd", 0.9);
    screen.act(DocumentAction::Edit(vec![Edit::pick_pixel(Pixel::new(0, 0))]));
    assert!((screen.key() - by_hand(0.9)).abs() < 1e-4);
}

#[test]
fn words_about_another_scene_are_set_aside_until_it_is_restored() {
    let mut screen = Headless::open("zbuffer:3");
    screen.set("render.algorithm", "raytrace");
    assert!(
        !screen.app.shows_all_text()
            && screen.visible_text().contains(&text!("aside-unmet").localize(Language::ENGLISH))
    );
    screen.act(LessonAction::RestoreStop);
    assert!(screen.app.shows_all_text() && !screen.app.state.is_stop_changed());
    screen.press(Modifiers::COMMAND, Key::Z);
    assert!(!screen.app.shows_all_text());
}

#[test]
fn a_wrong_answer_gets_a_hint_and_a_second_try() {
    let mut screen = Headless::open("phong:3");
    screen.answer(0.6);
    screen.answer(0.6);
    assert!(screen.app.state.document.open_question().is_some() && screen.outcome() == Some(AnswerOutcome::Missed));
    screen.answer(0.471);
    assert!(screen.app.state.document.setup().view.revealed && screen.outcome() == Some(AnswerOutcome::Right));
    screen.act(LessonAction::ReopenQuestion);
    screen.answer(0.1);
    screen.answer(0.2);
    assert!(screen.app.state.document.setup().view.revealed && screen.outcome() == Some(AnswerOutcome::Missed));
}

/// The edge runs from (1, 1) to (3, 7).
#[test]
fn a_missed_question_shows_both_values_and_its_working() {
    // The window is tall enough to show the whole question without scrolling.
    let mut screen = Headless::new(open_by_name::open("scanline:3", &[]).unwrap(), english(), Size::new(1280, 1200));
    screen.settle();
    screen.act(LessonAction::TypeAnswer("1 1/2".to_owned()));
    let asking = screen.visible_text();
    assert!(asking.contains("1 1/2 = 1.5") && asking.contains("at least 2 decimals"), "{asking}");
    screen.answer(1.5);
    screen.answer(2.0);
    let missed = screen.visible_text();
    assert!(missed.contains("Your answer: 2") && missed.contains("Right answer: 1.833"), "{missed}");
    let line = screen.app.posed().numeric.as_ref().unwrap().last_line().unwrap();
    screen.act(LessonAction::LightLine(line));
    let state = &screen.app.state;
    let lit = state.per_document.lesson.lit_subjects(&state.snapshot.setup);
    assert!(matches!(lit, Some([Subject::Edge(_, [0, 1])])), "{lit:?}");
}

#[test]
fn a_given_angle_is_typeset() {
    let mut screen = Headless::open("diffuse:3");
    screen.act(LessonAction::RevealAnswer);
    let revealed = screen.visible_text();
    assert!(revealed.contains("incidence") && !revealed.contains('$'), "{revealed}");
}

#[test]
fn a_number_is_typed_without_first_clicking_its_field() {
    let mut screen = Headless::open("phong:3");
    for answer in [["3", "/", "4"], [".", "4", "7"]] {
        for typed in answer {
            screen.offscreen.events.push(Event::Text(typed.to_owned()));
            screen.press(PLAIN, Key::from_name(typed).unwrap());
        }
        screen.press(PLAIN, Key::Enter);
    }
    let state = &screen.app.state;
    assert_eq!(
        (state.per_document.lesson.wrong_answers(), screen.outcome()),
        (&[number::in_full(0.75).into()][..], Some(AnswerOutcome::Right))
    );
    assert!(
        !state.presenter.is_screen_blank()
            && state.document.setup().view.by == state.document.authored().unwrap().view.by
    );
}

#[test]
fn a_revealed_step_is_found_again_when_its_test_goes_the_other_way() {
    let mut screen = Headless::open("zbuffer:3");
    screen.act(LessonAction::RevealAnswer);
    screen.set("object.1.polygon.0.0", 9.0);
    let step = screen.app.state.snapshot.step.as_ref().unwrap();
    let answer = &screen.app.posed().answer;
    // The plane through (9, −2, −2), (7, −10.25, −4) and (15, −6, −9.5), at the pixel's centre.
    let z = -2.0 - (53.875 * 1.5 + 27.0 * 1.5) / 57.5;
    assert!(
        step.line.name() == "store" && answer.contains("B is nearer") && (screen.key() - z).abs() < 1e-3,
        "{answer}"
    );
}

#[test]
fn progress_and_each_stops_changes_outlast_turning_the_page_and_closing() {
    let home = tempfile::tempdir().unwrap();
    let mut screen = Headless::at_home(home.path());
    screen.go_to_stop("phong:3");
    screen.set("object.0.kd", 0.2);
    screen.answer(9.0);
    screen.go_to_stop("zbuffer:2");
    screen.press(PLAIN, Key::ArrowRight);
    let step = screen.app.step();
    screen.press(PLAIN, Key::CloseBracket);
    drop(screen);

    let mut screen = Headless::at_home(home.path());
    screen.press(PLAIN, Key::OpenBracket);
    assert_eq!((screen.app.stop(), screen.app.step()), ("zbuffer:2", step));
    screen.act(RevisionAction::ShowOverview);
    assert!(screen.visible_text().contains("Missed (1)Evaluating the model from angles"));
    screen.app.open(open_by_name::open("phong:3", &[]).unwrap());
    screen.settle();
    assert_eq!(
        (screen.app.state.document.get("object.0.kd"), screen.outcome()),
        (Some(&0.2.into()), Some(AnswerOutcome::Missed))
    );

    screen.act(WindowAction::SetPreferences(Box::new(Preferences { presenting: true, ..english() })));
    screen.go_to_stop("phong:3");
    assert!(!screen.app.state.is_stop_changed());
    screen.act(LessonAction::RevealAnswer);
    assert!(screen.visible_text().contains("Predict") && screen.visible_text().contains("Answer"));
    screen.act(WindowAction::SetPreferences(Box::new(english())));
    screen.go_to_stop("phong:2");
    screen.go_to_stop("phong:3");
    assert_eq!(screen.app.state.document.get("object.0.kd"), Some(&0.2.into()));
}

#[test]
fn undoing_a_value_leaves_the_picked_pixel_alone() {
    let mut screen = Headless::open("phong:1");
    screen.set("object.0.kd", 0.2);
    screen.act(DocumentAction::Edit(vec![Edit::pick_pixel(Pixel::new(7, 9))]));
    screen.press(Modifiers::COMMAND, Key::Z);
    let document = &screen.app.state.document;
    assert_eq!((document.get("object.0.kd"), document.setup().view.pixel), (Some(&0.6.into()), Some(Pixel::new(7, 9))));
}

#[test]
fn running_starts_over_and_an_uncovered_pixel_is_said_to_be_one() {
    let mut screen = Headless::open("zbuffer:4");
    let end = screen.app.step();
    screen.act(PlaybackAction::Move(CursorMove::ToPixel(Pixel::new(15, 0))));
    assert!(screen.app.step() == end && screen.visible_text().contains("never visits pixel (15, 0)"));
    screen.act(PlaybackAction::ToggleBreakpoint("clear"));
    screen.press(PLAIN, Key::C);
    assert_eq!(
        screen.app.state.snapshot.step.as_ref().map(|step| (step.line.name(), step.at_breakpoint)),
        Some(("clear", true))
    );
}

#[test]
fn an_answer_that_is_typed_but_not_checked_survives_a_restart() {
    let home = super::gradebook::home_at_tiny_scene();
    let mut screen = Headless::at_home(home.path());
    screen.go_to_stop("lines:2");
    screen.offscreen.events.push(Event::Text("1234".to_owned()));
    screen.settle();
    screen.app.save_now();
    drop(screen);

    let mut screen = Headless::at_home(home.path());
    assert!(screen.visible_text().contains("1234"));
    screen.click_text("Check");
    assert_eq!(screen.outcome(), Some(AnswerOutcome::Missed));
    let (lesson, stop) = screen.app.state.document.lesson().unwrap();
    assert_eq!(screen.app.state.progress.record(lesson, *stop).unwrap().typed, "");
}
