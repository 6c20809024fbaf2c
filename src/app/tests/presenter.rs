//! A course, given by clicker.

use super::english;
use crate::{
    app::{Action, FileAction, Preferences, platform::headless::Headless, presenter::ink::InkTool},
    base::{Size, Srgb8},
    engine::{setup::Setup, timeline::Anchor},
    open_by_name,
    teaching::{lesson, lesson::Beat},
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

    /// What a click may change, and Back must restore.
    fn seen(&self) -> (Setup, Anchor, usize, bool) {
        let state = &self.app.state;
        (
            (*state.document.setup).clone(),
            state.document.cursor.clone(),
            state.beat,
            state.exercise_on_screen().is_some(),
        )
    }

    /// Clicks to the end and back to the beginning. Gives the number of clicks each way.
    pub(super) fn there_and_back(&mut self, [back, on]: [Key; 2]) -> usize {
        let mut trail = vec![self.seen()];
        loop {
            self.press(PLAIN, on);
            assert!(
                self.app.problem().is_none() && self.app.state.notice.is_none(),
                "{}: {:?}",
                self.app.stop(),
                self.app.state.notice
            );
            if trail.last() == Some(&self.seen()) {
                break;
            }
            trail.push(self.seen());
        }
        for expected in trail.iter().rev().skip(1) {
            self.press(PLAIN, back);
            assert_eq!(self.seen(), *expected);
        }
        trail.len() - 1
    }
}

#[test]
fn every_stop_has_a_script_and_the_lecture_is_short() {
    for lesson in lesson::course().iter().chain(lesson::shipped_courses()) {
        lesson.validate().unwrap();
        assert!((0..lesson.stops().len()).all(|stop| !lesson.beats(stop).is_empty()), "{}", lesson.id);
    }
    let [lecture, _tour] = lesson::shipped_courses() else { panic!("two courses are shipped") };
    let clicks: usize = (0..lecture.stops().len()).map(|stop| lecture.beats(stop).len() + 1).sum();
    assert!(clicks <= 130 && lecture.stops().len() >= 35, "{clicks}");
}

/// The hall sees a change when a thousandth of the screen differs clearly.
#[test]
fn each_click_of_the_lecture_changes_what_the_hall_sees() {
    let (mut screen, mut unseen) = (Headless::presenting("ninety-minutes"), Vec::new());
    let lecture = &lesson::shipped_courses()[0];
    let differs = |(a, b): &(&Srgb8, &Srgb8)| (0..3).any(|i| a[i].abs_diff(b[i]) > 16);
    let mut before = screen.offscreen.pixels();
    for _ in 1..(0..lecture.stops().len()).map(|stop| lecture.beats(stop).len() + 1).sum() {
        screen.app.act(Action::Click(true));
        screen.offscreen.frame(|ui| screen.app.frame(ui));
        screen.app.lectern.glide.iter_mut().for_each(|glide| glide.seconds = 0.0);
        screen.settle();
        let now = screen.offscreen.pixels();
        if now.iter().zip(&before).filter(differs).count() < now.len() / 1000 || !screen.app.holds() {
            unseen.push((screen.app.stop().to_owned(), screen.app.state.beat, screen.app.holds()));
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
        assert_eq!(
            Vec::from_iter(
                keys.iter().zip(before).filter(|(key, old)| screen.app.state.value(key) != *old).map(|(key, _)| key)
            ),
            [key]
        );
    }
}

#[test]
fn back_undoes_one_click_however_fast_they_come() {
    let mut screen = Headless::presenting("hyperbolic:2");
    let clicks = screen.app.state.document.lesson.as_ref().unwrap().0.beats(1);
    assert_eq!(clicks[0], Beat::Reveal);
    clicks.iter().for_each(|_| screen.press(PLAIN, Key::PageDown));
    let last = screen.seen();
    [true, false].into_iter().for_each(|forward| screen.act(Action::Click(forward)));
    assert_eq!(screen.seen(), last);

    let mut screen = Headless::presenting("hyperbolic:2");
    let burst = clicks.iter().map(|_| true).chain([true, true, false, false]);
    burst.for_each(|forward| screen.app.act(Action::Click(forward)));
    screen.settle();
    assert_eq!(screen.seen(), last);
}

#[test]
fn improvising_loses_neither_the_change_nor_the_place() {
    let mut screen = Headless::presenting("ten-minutes:5");
    screen.set("object.0.kd", 0.123);
    let improvised = screen.seen();
    (0..3).for_each(|_| screen.press(PLAIN, Key::ArrowDown));
    assert_eq!(screen.app.stop(), "ten-minutes:6");
    (0..3).for_each(|_| screen.press(PLAIN, Key::ArrowUp));
    assert_eq!(screen.seen(), improvised);

    screen.act(Action::NewScene);
    screen.press(PLAIN, Key::PageDown);
    assert_eq!(screen.seen(), improvised);
    screen.act(Action::File(FileAction::Open("zbuffer:4".to_owned())));
    (0..3).for_each(|_| screen.press(PLAIN, Key::PageDown));
    assert_eq!(screen.seen(), improvised);
}

#[test]
fn ink_lies_over_everything_stays_with_its_stop_and_rubs_out() {
    let mut screen = Headless::presenting("zbuffer:4");
    let (before, strokes) = (screen.seen(), |screen: &Headless| {
        screen.app.state.ink.strokes(&screen.app.state.document.setup.lesson).len()
    });
    screen.press(PLAIN, Key::P);
    screen.drag(&[pos2(100.0, 200.0), pos2(300.0, 200.0)]);
    screen.drag(&[pos2(100.0, 300.0), pos2(300.0, 300.0)]);
    assert!(screen.app.state.ink.tool == Some(InkTool::Pen) && strokes(&screen) == 2 && screen.seen() == before);
    (0..3).for_each(|_| screen.press(PLAIN, Key::PageDown));
    assert_eq!(strokes(&screen), 0);
    screen.press(PLAIN, Key::PageUp);
    screen.press(Modifiers::SHIFT, Key::P);
    screen.drag(&[pos2(200.0, 180.0), pos2(200.0, 205.0)]);
    assert_eq!(strokes(&screen), 1);
}

#[test]
fn the_speaker_is_told_what_comes_and_the_hall_gets_a_short_link() {
    let screen = Headless::presenting("ten-minutes:5");
    let cue = screen.app.cue();
    assert_eq!([cue.next_click, cue.next_stop], ["Next click: Take 3 steps", "Next stop: Every pixel has a tree"]);
    assert_eq!(screen.app.link_to_stop().unwrap(), "scanline:1");
}
