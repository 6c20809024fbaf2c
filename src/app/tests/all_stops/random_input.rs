//! A seeded monkey that points, clicks, drags, types and presses keys at a stop, and does not wait for the app.
//!
//! The app runs on the test's own thread under a simulated clock. So a panic anywhere in it fails the test, and a seed
//! gives the same run on every machine.

use super::Stop;
use crate::{
    app::{
        host::Host,
        lesson::action::LessonAction,
        offscreen::OffscreenUi,
        platform::{headless::Headless, worker::Scheduling},
        preferences::Preferences,
        state::State,
        tests::english,
        window::App,
    },
    base::{Size, clock},
    teaching::lesson::{self, Lesson},
    testing::TempFolder,
};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, pos2, vec2};
use fastrand::Rng;
use std::{path::PathBuf, sync::Arc, time::Duration};

const WINDOW: Size = Size::new(1280, 720);
const GESTURES_PER_STOP: usize = 14;
/// The time that the simulated clock counts for each pause in sliced work.
const TICK: Duration = Duration::from_millis(1);
/// A stop whose first panels take more frames than this is taken to hang.
const MAX_FRAMES_TO_OPEN: usize = 2000;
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

/// A host in which each frame does a little work, as in a browser, and files go to a temporary folder.
struct MonkeyHost(TempFolder);

impl Host for MonkeyHost {
    fn scheduling(&self) -> Scheduling {
        Scheduling::Frames(Duration::from_millis(10))
    }

    fn adjust_preferences(&self, preferences: &mut Preferences) {
        *preferences = english();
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
    fn new(random: Rng) -> Self {
        let offscreen = OffscreenUi::new(WINDOW, 1.0);
        let app = App::new(&offscreen.context, Box::new(MonkeyHost(TempFolder::new())), None);
        Self { screen: Headless { app, offscreen }, random }
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        let Headless { app, offscreen } = &mut self.screen;
        offscreen.events.extend(events);
        offscreen.frame(|ui| app.frame(ui));
    }

    /// Opens a stop and waits for its first panels, but not for the rest of its work. The pointer stays where it is.
    fn open(&mut self, lesson: &Arc<Lesson>, stop: usize) {
        let address = lesson.address(stop);
        self.screen.app.act(LessonAction::OpenStop(Arc::clone(lesson), stop));
        assert_eq!(self.screen.app.state.document.setup().lesson.as_ref(), Some(&address));
        let mut frames = 0;
        while self.screen.app.state.per_document.has_stale_panels {
            assert!(frames < MAX_FRAMES_TO_OPEN, "{address} shows no panels");
            self.frame([]);
            frames += 1;
        }
        self.frame([]);
    }

    /// A random point below the header, whose buttons would only lead away from the stop.
    fn random_point(&mut self) -> Pos2 {
        let window = self.screen.offscreen.context.content_rect();
        pos2(self.random.f32() * window.width(), 44.0 + self.random.f32() * (window.height() - 44.0))
    }

    /// Drags in three random moves of up to half of `reach` each. With no reach it is a click.
    fn drag(&mut self, button: PointerButton, reach: f32) {
        let mut at = self.random_point();
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.frame([Event::PointerMoved(at)]);
        self.frame([press(at, true)]);
        let moves = if reach > 0.0 { 3 } else { 0 };
        for _ in 0..moves {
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

    /// Makes one random gesture, and checks that all the text on the screen has its messages and glyphs.
    fn gesture(&mut self) {
        let at = self.random_point();
        let key = *self.random.choice(KEYS).unwrap();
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
        self.screen.visible_text();
    }
}

/// Plays with a stop, and then turns to the next one in mid-play, with the pointer resting where it is.
pub(super) fn check(stop: Stop) {
    clock::simulated(TICK, || {
        let mut monkey = Monkey::new(stop.random_numbers());
        monkey.open(stop.lesson, stop.index);
        for _ in 0..GESTURES_PER_STOP {
            monkey.gesture();
        }
        if let Some(next) = Stop::all().skip_while(|earlier| earlier.address() != stop.address()).nth(1) {
            monkey.open(next.lesson, next.index);
            monkey.gesture();
        }
    });
}

/// The ray tracer takes many frames, so how far it has got at each gesture would differ if the wall clock played any
/// part.
#[test]
fn a_seed_gives_the_same_run_every_time() {
    let run = |seed| {
        clock::simulated(TICK, || {
            let (lesson, stop) = lesson::find("ray-tree:1").unwrap().unwrap();
            let mut monkey = Monkey::new(Rng::with_seed(seed));
            monkey.open(&lesson, stop);
            let mut trace = Vec::new();
            for _ in 0..GESTURES_PER_STOP {
                monkey.gesture();
                let State { document, snapshot, .. } = &monkey.screen.app.state;
                trace.push((
                    document.setup_with_cursor(),
                    snapshot.rendered,
                    snapshot.steps,
                    monkey.screen.visible_text(),
                ));
            }
            trace
        })
    };
    let first = run(1);
    assert!(first.iter().any(|&(_, rendered, ..)| rendered < 1.0), "the monkey never met unfinished work");
    assert_eq!(first, run(1));
    assert_ne!(first, run(2));
}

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
