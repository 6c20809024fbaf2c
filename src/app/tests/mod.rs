//! Tests that drive the app as a user does, and the helpers that they share.

mod address;
mod all_stops;
mod assignments;
mod attempts;
mod code_editor;
mod course_editor;
mod course_meaning;
mod course_saving;
mod exercises;
mod failing_store;
mod gradebook;
mod index;
mod keys_and_controls;
mod lesson_questions;
mod lesson_text;
mod no_lost_work;
mod phone;
mod presenter;
mod received_files;
mod revision;
mod save_open_export;
mod scene_editor;
mod shared_store;
mod sharing;
mod teaching_tools;
mod translations;
mod two_windows;
mod worked_solutions;
mod your_work;

use super::{
    action::Action,
    document::action::DocumentAction,
    files::{action::FileAction, purpose::FilePurpose},
    platform::headless::Headless,
    preferences::Preferences,
    window::App,
};
use crate::{
    base::{Language, Size, text::MISSING},
    exhibit::Edit,
    open_by_name,
    teaching::lesson::PosedQuestion,
};
use egui::{Event, Key, Modifiers, Shape};
use std::path::Path;

fn english() -> Preferences {
    Preferences { language: Language::ENGLISH, ..Preferences::default() }
}

impl Headless {
    fn open(input: &str) -> Self {
        let mut screen = Self::new(open_by_name::open(input, &[]).unwrap(), english(), Size::new(1280, 720));
        screen.settle();
        screen
    }

    fn act(&mut self, action: impl Into<Action>) {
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

    fn use_path(&mut self, purpose: FilePurpose, path: impl AsRef<Path>) {
        self.act(FileAction::UsePath(purpose, path.as_ref().to_owned()));
    }

    fn set(&mut self, key: &str, value: impl Into<toml::Value>) {
        self.act(DocumentAction::Edit(vec![Edit::set(key, value)]));
    }

    /// Presses the button at the first position, moves through the others, and releases it.
    fn drag(&mut self, positions: &[egui::Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = positions.iter().map(|&stop| Event::PointerMoved(stop));
        let press = [Event::PointerMoved(positions[0]), button(positions[0], true)];
        for event in press.into_iter().chain(moves).chain([button(positions[positions.len() - 1], false)]) {
            self.offscreen.events.push(event);
            self.offscreen.frame(|ui| self.app.frame(ui));
        }
        self.settle();
    }

    fn paste(&mut self, text: &str) {
        self.offscreen.events.push(Event::Paste(text.to_owned()));
        self.settle();
    }

    /// Clicks the topmost text on the screen that is exactly `label`, or else one that begins with it.
    fn click_text(&mut self, label: &str) {
        let texts = self.offscreen.shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) if text.galley.text().starts_with(label) => Some(text),
            _ => None,
        });
        let center =
            texts.max_by_key(|text| text.galley.text() == label).map(|text| text.visual_bounding_rect().center());
        self.drag(&[center.unwrap_or_else(|| panic!("“{label}” is not among: {}", self.visible_text()))]);
    }

    /// Clicks outside any dialog.
    fn click_background(&mut self) {
        self.drag(&[egui::pos2(2.0, self.offscreen.size.height as f32 - 2.0)]);
    }

    /// Returns all the text on the screen, after checking that none of it lacks a message or a glyph.
    fn visible_text(&self) -> String {
        fn gather<'a>(shape: &'a Shape, galleys: &mut Vec<&'a egui::Galley>) {
            match shape {
                Shape::Vec(shapes) => {
                    for shape in shapes {
                        gather(shape, galleys);
                    }
                }
                Shape::Text(text) => galleys.push(&text.galley),
                _ => {}
            }
        }
        let mut galleys = Vec::new();
        let stop = &self.app.state.document.setup().lesson;
        for clipped in &self.offscreen.shapes {
            gather(&clipped.shape, &mut galleys);
        }
        for (galley, section) in galleys.iter().filter_map(|galley| Some((galley, galley.job.sections.first()?))) {
            assert!(!galley.text().contains(MISSING), "{stop:?}: {}", galley.text());
            assert_eq!(
                missing_glyphs(&self.offscreen.context, &section.format.font_id, galley.text()),
                "",
                "{stop:?}: {}",
                galley.text()
            );
        }
        galleys.iter().map(|galley| galley.text()).collect()
    }
}

/// The characters of `text` that the embedded fonts cannot draw.
fn missing_glyphs(context: &egui::Context, font: &egui::FontId, text: &str) -> String {
    context.fonts_mut(|fonts| text.chars().filter(|&c| !c.is_whitespace() && !fonts.has_glyph(font, c)).collect())
}

impl App {
    fn posed(&self) -> &PosedQuestion {
        self.state.posed_question().unwrap()
    }

    /// Whether all of the stop's paragraphs and its question are shown, with none set aside.
    fn shows_all_text(&self) -> bool {
        let text = self.state.per_document.lesson.text();
        text.body().iter().all(|paragraph| matches!(paragraph, Some(Ok(_))))
            && text.question().map(Result::is_ok) == self.state.document.question().map(|_| true)
    }

    fn step(&self) -> u64 {
        self.state.snapshot.step.as_ref().unwrap().number
    }

    fn stop(&self) -> &str {
        self.state.document.setup().lesson.as_deref().unwrap()
    }
}
