//! The app, driven as a user drives it.

mod code_editor;
mod course_editor;
mod exercises;
mod keys_and_controls;
mod lesson_questions;
mod no_lost_work;
mod phone_layout;
mod presenter;
mod random_input;
mod save_open_export;
mod scene_editor;
mod text_legibility;
mod translations;

use super::{action::Action, platform::headless::Headless, preferences::Preferences, window::App};
use crate::{
    base::{Language, Size, text::MISSING},
    open_by_name,
    testing::chapters,
};
use egui::{Event, Key, Modifiers, Shape};

fn english() -> Preferences {
    Preferences { language: Language::ENGLISH, ..Preferences::default() }
}

impl Headless {
    fn open(input: &str) -> Self {
        let mut screen = Self::new(open_by_name::open(input, &[]).unwrap(), english(), Size::new(1280, 720));
        screen.settle();
        screen
    }

    fn act(&mut self, action: Action) {
        self.app.act(action);
        self.settle();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.offscreen.events.extend([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
        self.settle();
    }

    fn errand(&mut self, purpose: crate::app::files::action::FilePurpose, path: impl AsRef<std::path::Path>) {
        self.act(Action::File(crate::app::FileAction::UsePath(purpose, path.as_ref().to_owned())));
    }

    fn set(&mut self, key: &str, value: impl Into<toml::Value>) {
        self.act(Action::Edit(vec![crate::exhibit::Edit::set(key, value)]));
    }

    /// Presses at the first place, goes through the others, and lets go.
    fn drag(&mut self, places: &[egui::Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = places.iter().map(|&place| Event::PointerMoved(place));
        let press = [Event::PointerMoved(places[0]), button(places[0], true)];
        for event in press.into_iter().chain(moves).chain([button(places[places.len() - 1], false)]) {
            self.offscreen.events.push(event);
            self.offscreen.frame(|ui| self.app.frame(ui));
        }
        self.settle();
    }

    /// All the words on the screen, once each is known to have its message and its glyphs.
    fn words(&self) -> String {
        fn gather<'a>(shape: &'a Shape, galleys: &mut Vec<&'a egui::Galley>) {
            match shape {
                Shape::Vec(shapes) => shapes.iter().for_each(|shape| gather(shape, galleys)),
                Shape::Text(text) => galleys.push(&text.galley),
                _ => {}
            }
        }
        let (mut galleys, place) = (Vec::new(), &self.app.state.document.setup.lesson);
        self.offscreen.shapes.iter().for_each(|clipped| gather(&clipped.shape, &mut galleys));
        for (galley, section) in galleys.iter().filter_map(|galley| Some((galley, galley.job.sections.first()?))) {
            assert!(!galley.text().contains(MISSING), "{place:?}: {}", galley.text());
            assert_eq!(
                lacking(&self.offscreen.context, &section.format.font_id, galley.text()),
                "",
                "{place:?}: {}",
                galley.text()
            );
        }
        galleys.iter().map(|galley| galley.text()).collect()
    }
}

/// The characters of `words` that the embedded fonts cannot draw.
fn lacking(context: &egui::Context, font: &egui::FontId, words: &str) -> String {
    context.fonts_mut(|fonts| words.chars().filter(|&c| !c.is_whitespace() && !fonts.has_glyph(font, c)).collect())
}

impl App {
    fn posed(&self) -> &crate::teaching::lesson::PosedQuestion {
        self.state.posed_question().unwrap()
    }

    /// Whether every passage of the stop is on the screen.
    fn holds(&self) -> bool {
        let reader = &self.state.reader;
        reader.body.iter().all(|said| matches!(said, Some(Ok(_))))
            && reader.question.as_ref().map(Result::is_ok) == self.state.document.question().map(|_| true)
    }

    fn step(&self) -> u64 {
        self.state.snapshot.step.as_ref().unwrap().number
    }

    fn stop(&self) -> &str {
        self.state.document.setup.lesson.as_deref().unwrap()
    }
}
