//! Tests of giving a course by clicker.

use super::english;
use crate::{
    app::{
        document::action::DocumentAction,
        files::action::FileAction,
        platform::headless::Headless,
        preferences::Preferences,
        presenter::{
            action::{ClickerButton, PresenterAction},
            ink::InkTool,
            speaker_notes::compose_speaker_notes,
        },
    },
    base::{Size, Srgb8},
    engine::{setup::Setup, timeline::Anchor},
    open_by_name,
    teaching::lesson::{self, Beat},
};
use egui::{Key, Modifiers, pos2};

const PLAIN: Modifiers = Modifiers::NONE;

impl Headless {
    pub(super) fn presenting(input: &str) -> Self {
        let preferences = Preferences { presenting: true, ..english() };
        let mut screen = Self::new(open_by_name::open(input, &[]).unwrap(), preferences, Size::new(1024, 768));
        screen.settle();
        screen
    }

    /// Everything that a click may change, and that Back must restore.
    fn seen(&self) -> (Setup, Anchor, usize, bool) {
        let state = &self.app.state;
        (
            Setup::clone(state.document.setup()),
            state.document.cursor().clone(),
            state.per_document.beats.played(),
            state.exercise_on_screen().is_some(),
        )
    }

    /// Clicks to the end and back to the beginning, and returns the number of clicks each way.
    pub(super) fn there_and_back(&mut self, [back, on]: [Key; 2]) -> usize {
        let mut history = vec![self.seen()];
        loop {
            self.press(PLAIN, on);
            assert!(
                self.app.problem().is_none() && self.app.state.per_document.notice.is_none(),
                "{}: {:?}",
                self.app.stop(),
                self.app.state.per_document.notice
            );
            if history.last() == Some(&self.seen()) {
                break;
            }
            history.push(self.seen());
        }
        for expected in history.iter().rev().skip(1) {
            self.press(PLAIN, back);
            assert_eq!(self.seen(), *expected);
        }
        history.len() - 1
    }
}

#[test]
fn every_stop_has_a_script_and_the_lecture_is_short() {
    for lesson in lesson::course().iter().chain(lesson::shipped_courses()) {
        lesson.validate().unwrap();
        for stop in (0..lesson.stops().len()).filter(|&stop| !lesson.stops()[stop].summary) {
            // These are played by dragging their vertices, which no beat can do.
            let is_dragged = ["clipping:6", "clipping:8", "transforms:7"].contains(&lesson.address(stop).as_str());
            assert_eq!(lesson.beats(stop).is_empty(), is_dragged, "{}", lesson.address(stop));
        }
    }
    let [lecture, _tour] = lesson::shipped_courses() else { panic!("two courses are shipped") };
    let clicks: usize = (0..lecture.stops().len()).map(|stop| lecture.beats(stop).len() + 1).sum();
    assert!(clicks <= 130 && lecture.stops().len() >= 35, "{clicks}");
}

/// The hall sees a change when a thousandth of the screen differs clearly.
#[test]
fn each_click_of_the_lecture_changes_what_the_hall_sees() {
    let mut screen = Headless::presenting("ninety-minutes");
    let mut unseen = Vec::new();
    let lecture = &lesson::shipped_courses()[0];
    let differs = |(a, b): &(&Srgb8, &Srgb8)| (0..3).any(|i| a[i].abs_diff(b[i]) > 16);
    let mut before = screen.offscreen.pixels();
    for _ in 1..(0..lecture.stops().len()).map(|stop| lecture.beats(stop).len() + 1).sum() {
        screen.app.act(PresenterAction::Click(ClickerButton::Forward));
        screen.offscreen.frame(|ui| screen.app.frame(ui));
        screen.app.state.per_document.beats.skip_animation();
        screen.settle();
        let now = screen.offscreen.pixels();
        if now.iter().zip(&before).filter(differs).count() < now.len() / 1000 || !screen.app.shows_all_text() {
            unseen.push((
                screen.app.stop().to_owned(),
                screen.app.state.per_document.beats.played(),
                screen.app.shows_all_text(),
            ));
        }
        before = now;
    }
    assert_eq!((unseen, screen.app.stop()), (Vec::new(), lecture.address(lecture.stops().len() - 1).as_str()));
}

#[test]
fn the_clicks_at_phong_show_the_four_numbers_in_turn() {
    let mut screen = Headless::presenting("phong:1");
    let keys = ["ka", "kd", "ks", "n"].map(|name| format!("object.0.{name}"));
    for key in &keys {
        let before = keys.clone().map(|key| screen.app.state.value(&key));
        screen.press(PLAIN, Key::ArrowRight);
        let changed = keys.iter().zip(before).filter(|(key, old)| screen.app.state.value(key) != *old);
        assert_eq!(changed.map(|(key, _)| key).collect::<Vec<_>>(), [key]);
    }
}

#[test]
fn back_undoes_one_click_however_fast_they_come() {
    let mut screen = Headless::presenting("hyperbolic:2");
    let clicks = screen.app.state.document.lesson().unwrap().0.beats(1);
    assert_eq!(clicks[0], Beat::Reveal);
    for _ in &clicks {
        screen.press(PLAIN, Key::PageDown);
    }
    let last = screen.seen();
    screen.act(PresenterAction::Click(ClickerButton::Forward));
    screen.act(PresenterAction::Click(ClickerButton::Back));
    assert_eq!(screen.seen(), last);

    let mut screen = Headless::presenting("hyperbolic:2");
    for _ in 0..clicks.len() + 2 {
        screen.app.act(PresenterAction::Click(ClickerButton::Forward));
    }
    for _ in 0..2 {
        screen.app.act(PresenterAction::Click(ClickerButton::Back));
    }
    screen.settle();
    assert_eq!(screen.seen(), last);
}

#[test]
fn improvising_loses_neither_the_change_nor_the_place() {
    let mut screen = Headless::presenting("ten-minutes:5");
    screen.set("object.0.kd", 0.123);
    let improvised = screen.seen();
    for _ in 0..3 {
        screen.press(PLAIN, Key::ArrowDown);
    }
    assert_eq!(screen.app.stop(), "ten-minutes:6");
    for _ in 0..3 {
        screen.press(PLAIN, Key::ArrowUp);
    }
    assert_eq!(screen.seen(), improvised);

    screen.act(DocumentAction::NewScene);
    screen.press(PLAIN, Key::PageDown);
    assert_eq!(screen.seen(), improvised);
    screen.act(FileAction::Open("zbuffer:4".to_owned()));
    for _ in 0..3 {
        screen.press(PLAIN, Key::PageDown);
    }
    assert_eq!(screen.seen(), improvised);
}

#[test]
fn ink_lies_over_everything_stays_with_its_stop_and_rubs_out() {
    let mut screen = Headless::presenting("zbuffer:4");
    let before = screen.seen();
    let strokes =
        |screen: &Headless| screen.app.state.presenter.ink().strokes(&screen.app.state.document.setup().lesson).len();
    screen.press(PLAIN, Key::P);
    screen.drag(&[pos2(100.0, 200.0), pos2(300.0, 200.0)]);
    screen.drag(&[pos2(100.0, 300.0), pos2(300.0, 300.0)]);
    assert!(
        screen.app.state.presenter.ink().tool() == Some(InkTool::Pen)
            && strokes(&screen) == 2
            && screen.seen() == before
    );
    for _ in 0..3 {
        screen.press(PLAIN, Key::PageDown);
    }
    assert_eq!(strokes(&screen), 0);
    screen.press(PLAIN, Key::PageUp);
    screen.press(Modifiers::SHIFT, Key::P);
    screen.drag(&[pos2(200.0, 180.0), pos2(200.0, 205.0)]);
    assert_eq!(strokes(&screen), 1);
}

#[test]
fn the_speaker_is_told_what_comes() {
    let screen = Headless::presenting("ten-minutes:5");
    let notes = compose_speaker_notes(&screen.app.state);
    assert_eq!(
        [notes.next_click, notes.next_stop],
        ["Next click: Take 3 steps", "Next stop: Ray tracing and the ray tree"]
    );
}
