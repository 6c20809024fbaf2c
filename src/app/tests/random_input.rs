//! A seeded monkey that points, clicks, drags, answers and turns through every stop, and does not wait for the app.

use super::*;
use crate::{
    app::{document::autosave::SavedState, host::Host, offscreen::OffscreenUi, platform::worker::Scheduling},
    base::text,
    teaching::lesson,
    testing::TempFolder,
};
use egui::{PointerButton, Pos2, Vec2, pos2, vec2};
use fastrand::Rng;
use std::{path::PathBuf, time::Duration};

const WINDOW: Size = Size::new(1280, 720);
const GESTURES: usize = 14;
const KEYS: &[Key] = &[
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowDown,
    Key::ArrowUp,
    Key::Home,
    Key::Insert,
    Key::Delete,
    Key::End,
    Key::PageDown,
    Key::PageUp,
    Key::Num1,
    Key::Num3,
    Key::Num5,
    Key::G,
    Key::R,
    Key::C,
    Key::M,
    Key::Space,
    Key::F2,
    Key::F5,
    Key::F9,
    Key::Escape,
];

/// Surroundings in which a frame does a little work, as in a browser, and files go to a folder of the test's own.
struct MonkeyHost(TempFolder);

impl Host for MonkeyHost {
    fn pace(&self) -> Scheduling {
        Scheduling::Frames(Duration::from_millis(10))
    }

    fn load_saved_state(&mut self) -> SavedState {
        SavedState { preferences: english(), ..SavedState::default() }
    }

    fn default_folder(&self) -> PathBuf {
        self.0.write("here", "").with_file_name("")
    }
}

struct Monkey {
    screen: Headless,
    random: Rng,
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let offscreen = OffscreenUi::new(WINDOW, 1.0);
        let app = App::new(&offscreen.context, Box::new(MonkeyHost(TempFolder::new())), None);
        Self { screen: Headless { app, offscreen }, random: Rng::with_seed(seed) }
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        let Headless { app, offscreen } = &mut self.screen;
        offscreen.events.extend(events);
        offscreen.frame(|ui| app.frame(ui));
        assert_ne!(app.problem().map(|problem| &problem.cause), Some(&text!("problem-internal")));
    }

    /// Waits for the panels, but not for all that may follow.
    fn glance(&mut self) {
        for _ in 0..40 {
            self.frame([]);
            if !self.screen.app.state.has_stale_panels {
                break;
            }
        }
        self.frame([]);
    }

    /// Anywhere below the header, which only leads away.
    fn somewhere(&mut self) -> Pos2 {
        let window = self.screen.offscreen.context.content_rect();
        pos2(self.random.f32() * window.width(), 44.0 + self.random.f32() * (window.height() - 44.0))
    }

    fn drag(&mut self, button: PointerButton, reach: f32) {
        let mut at = self.somewhere();
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.frame([Event::PointerMoved(at)]);
        self.frame([press(at, true)]);
        for _ in 0..if reach > 0.0 { 3 } else { 0 } {
            at += (vec2(self.random.f32(), self.random.f32()) - Vec2::splat(0.5)) * reach;
            self.frame([Event::PointerMoved(at)]);
        }
        self.frame([press(at, false)]);
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.frame([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
    }

    fn gesture(&mut self) {
        let (at, key) = (self.somewhere(), *self.random.choice(KEYS).unwrap());
        match self.random.u8(..13) {
            0..2 => self.frame([Event::PointerMoved(at)]),
            2..5 => self.drag(PointerButton::Primary, 0.0),
            5 => self.drag(PointerButton::Primary, 60.0),
            6 => self.drag(PointerButton::Primary, 900.0),
            7 => self.drag(PointerButton::Secondary, 200.0),
            8 => self.frame([Event::PointerMoved(at), Event::Zoom(4.0)]),
            9 => self.key(Modifiers::COMMAND, Key::Z),
            10 => {
                let typed = self.random.choice(["2", "1/0", "-.5", "9e999"]).unwrap();
                self.frame([Event::Text(typed.to_owned())]);
                self.key(Modifiers::NONE, Key::Enter);
            }
            _ => self.key(Modifiers::NONE, key),
        }
        self.frame([]);
        self.screen.words();
    }
}

fn go_through(chapter: u32) {
    let mut monkey = Monkey::new(chapter.into());
    for lesson in lesson::course().iter().filter(|lesson| lesson.chapter() == chapter) {
        for stop in 0..lesson.stops().len() {
            // The pointer rests where it is while the page turns.
            monkey.screen.app.act(Action::Lesson(Some(lesson.clone()), stop));
            monkey.glance();
            (0..GESTURES).for_each(|_| monkey.gesture());
        }
    }
}

chapters!(go_through: on_shading 1 on_visibility 2 on_rays 3 on_radiosity 4 on_textures 5 on_foundations 6 on_renderers 7);

#[test]
fn a_pixel_that_is_pointed_at_is_not_looked_up_in_the_next_stops_smaller_picture() {
    for stop in ["perspective:1", "constant-z:5"] {
        let mut screen = Headless::open(stop);
        screen.offscreen.events.push(Event::PointerMoved(pos2(700.0, 420.0)));
        screen.settle();
        while screen.app.stop() == stop {
            screen.press(Modifiers::NONE, Key::PageDown);
        }
        assert!(screen.app.problem().is_none() && !screen.app.state.snapshot.panels.is_empty());
    }
}
