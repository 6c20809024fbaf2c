//! Tests of the index: searching it, and the order of its pages.

use crate::{
    app::{
        course_index::state::{IndexDialog, IndexPage},
        dialog::Dialog,
        platform::headless::Headless,
        window::action::WindowAction,
    },
    base::{Language, text},
    teaching::{
        exercise,
        lesson::{self, search_index},
    },
};
use egui::{Event, Key, Modifiers};

impl Headless {
    fn search_on(&mut self, page: IndexPage, typed: &str) {
        self.act(WindowAction::OpenDialog(Dialog::Index(IndexDialog::at(page))));
        self.offscreen.events.push(Event::Text(typed.to_owned()));
        self.settle();
    }
}

#[test]
fn enter_opens_the_first_result_and_the_arrows_choose_another() {
    let found = search_index::search("depth pixel", Language::ENGLISH);
    let mut screen = Headless::open("scanline:1");
    for (keys, position) in
        [(vec![], 0), (vec![Key::ArrowUp, Key::ArrowDown, Key::ArrowDown, Key::ArrowDown, Key::ArrowUp], 2)]
    {
        screen.search_on(IndexPage::Lessons, "depth pixel");
        assert!(screen.visible_text().contains(&found[0].lesson.stop_prose(found[0].stop, Language::ENGLISH).title));
        for key in keys {
            screen.press(Modifiers::NONE, key);
        }
        screen.press(Modifiers::NONE, Key::Enter);
        assert_eq!(screen.app.stop(), found[position].lesson.address(found[position].stop));
        assert!(screen.app.state.dialog().is_none());
    }
}

#[test]
fn the_list_scrolls_to_the_chosen_result() {
    let mut screen = Headless::open("scanline:1");
    screen.search_on(IndexPage::Lessons, "pixel");
    let found = search_index::search("pixel", Language::ENGLISH);
    let last = found.last().unwrap();
    let press =
        Event::Key { key: Key::ArrowDown, physical_key: None, pressed: true, repeat: true, modifiers: Modifiers::NONE };
    screen.offscreen.events.extend(vec![press; 2 * found.len()]);
    screen.settle();
    assert!(screen.visible_text().contains(&last.lesson.stop_prose(last.stop, Language::ENGLISH).title));
    screen.press(Modifiers::NONE, Key::Enter);
    assert_eq!(screen.app.stop(), last.lesson.address(last.stop));
}

#[test]
fn each_page_lists_its_own_kind_first() {
    let mut screen = Headless::open("scanline:1");
    screen.search_on(IndexPage::Lessons, "zzyzx");
    screen.press(Modifiers::NONE, Key::Enter);
    assert!(screen.visible_text().contains(&text!("index.nothing").localize(Language::ENGLISH)));

    screen.search_on(IndexPage::Glossary, "AET");
    screen.press(Modifiers::NONE, Key::Enter);
    assert!(screen.app.state.dialog().is_none() && screen.app.stop().starts_with("scanline:"));

    screen.search_on(IndexPage::Exercises, &exercise::by_id("edge-table").unwrap().title().localize(Language::CHINESE));
    screen.press(Modifiers::NONE, Key::Enter);
    assert!(screen.app.state.exercise_on_screen().is_some());
}

#[test]
fn a_chapters_card_opens_its_first_stop_that_has_not_been_seen() {
    let first = lesson::course().iter().find(|lesson| lesson.chapter() == 3).unwrap();
    let mut screen = Headless::open("lines:1");
    for position in 0..2 {
        screen.act(WindowAction::OpenDialog(Dialog::Index(IndexDialog::at(IndexPage::Welcome))));
        screen.click_text(&text!("chapter-3").localize(Language::ENGLISH));
        assert_eq!(screen.app.stop(), first.address(first.sequence()[position]));
    }
}

#[test]
fn every_exercise_has_a_place_in_the_course() {
    assert_eq!(exercise::in_course_order().count(), exercise::EXERCISES.len());
    assert_eq!(exercise::in_course_order().next().unwrap().id, "bresenham");
}
