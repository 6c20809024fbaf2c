//! Tests that a student is spared a lecturer's tools, and that a lecturer can reach them all.

use super::save_open_export::open_with_home;
use crate::{
    app::{dialog::Dialog, platform::headless::Headless, window::action::WindowAction},
    base::{Language, Text, id},
};
use egui::{Key, Modifiers};
use std::fs;

const PLAIN: Modifiers = Modifiers::NONE;

impl Headless {
    /// Says whether each of these is shown: the count of steps, slide numbers, the presenter's keys and the File menu's
    /// items for teaching.
    fn shown_tools(&mut self) -> [bool; 4] {
        let english = |id| Text::from(id).localize(Language::ENGLISH);
        let count = format!("{} / {}", self.app.step() + 1, self.app.state.snapshot.steps);
        let has_count = self.visible_text().contains(&count);
        self.act(WindowAction::OpenDialog(Dialog::index()));
        let has_slides = self.visible_text().contains("22–25");
        self.act(WindowAction::OpenDialog(Dialog::Help));
        let has_keys = self.visible_text().contains(&english(id!("key-blank")));
        self.act(WindowAction::CloseDialog);
        self.click_text("File");
        let has_items = self.visible_text().contains(&english(id!("course-new")));
        self.click_background();
        [has_count, has_slides, has_keys, has_items]
    }
}

#[test]
fn the_file_menu_shows_and_hides_all_the_tools() {
    let mut screen = Headless::open("scanline:1");
    for is_shown in [false, true, false] {
        assert_eq!(screen.shown_tools(), [is_shown; 4]);
        screen.click_text("File");
        screen.click_text("Teaching tools");
        assert_eq!(screen.visible_text().contains("New course"), !is_shown);
        screen.click_background();
    }
}

#[test]
fn the_presenters_keys_act_only_while_presenting() {
    let mut screen = Headless::open("scanline:1");
    let before = screen.offscreen.pixels();
    for key in [Key::B, Key::Period, Key::L, Key::P, Key::N, Key::U, Key::T] {
        screen.press(PLAIN, key);
        assert!(!screen.app.state.presenter.has_overlay() && screen.offscreen.pixels() == before, "{key:?}");
    }
    for key in [Key::D, Key::E] {
        screen.press(Modifiers::COMMAND, key);
        assert!(screen.app.state.dialog().is_none(), "{key:?}");
    }

    screen.press(PLAIN, Key::F5);
    screen.press(PLAIN, Key::B);
    assert!(screen.offscreen.pixels().iter().all(|&pixel| pixel == [0; 3]));
    screen.press(PLAIN, Key::F5);
    assert!(!screen.app.state.presenter.has_overlay() && screen.app.state.is_teaching());
    screen.press(Modifiers::COMMAND, Key::D);
    assert!(screen.app.state.dialog().is_some());
}

#[test]
fn a_lecturers_stored_preferences_turn_the_tools_on_unless_they_were_turned_off() {
    let cases = [
        ("dark = true\nstudent = '0023'", false),
        ("class = 'Ada'", true),
        ("course = 'week-1'", true),
        ("presenting = true", true),
        ("teaching = true", true),
        ("teaching = false\nclass = 'Ada'", false),
    ];
    for (stored, is_teaching) in cases {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("preferences.toml"), stored).unwrap();
        fs::write(home.path().join("last.toml"), "image.size = [8, 6]\n[[object]]\nshape = 'cube'").unwrap();
        assert_eq!(open_with_home(home.path()).app.state.is_teaching(), is_teaching, "{stored}");
    }
}
