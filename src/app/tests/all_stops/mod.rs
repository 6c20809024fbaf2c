//! One sweep over the stops of the built-in lessons, which puts each stop through every check in this folder.
//!
//! The whole sweep takes many minutes, so by default it visits a seeded sample of each chapter. The environment variable
//! `PIXELSTEP_STOPS` chooses otherwise:
//!
//! | Value | Stops |
//! |---|---|
//! | `all` | All of them, as in `.ci/run` |
//! | A number | The sample with that seed |
//! | `phong`, or `phong:3` | One lesson, or one stop |

mod claims;
mod completeness;
mod random_input;
mod symbols;
mod text_legibility;
mod text_under_edits;

use super::english;
use crate::{
    app::{lesson::action::LessonAction, platform::headless::Headless},
    base::Size,
    open_by_name,
    teaching::lesson::{self, Lesson},
};
use fastrand::Rng;
use std::sync::Arc;

const SAMPLED_STOPS_PER_CHAPTER: usize = 2;

/// A stop of a built-in lesson.
#[derive(Clone, Copy)]
struct Stop {
    lesson: &'static Arc<Lesson>,
    index: usize,
}

impl Stop {
    fn all() -> impl Iterator<Item = Self> {
        lesson::built_in_stops().map(|(lesson, index)| Self { lesson, index })
    }

    fn address(self) -> String {
        self.lesson.address(self.index)
    }

    /// Random numbers that depend on the stop alone, so that a failure recurs when the stop is checked by itself.
    fn random_numbers(self) -> Rng {
        Rng::with_seed(crc32fast::hash(self.address().as_bytes()).into())
    }

    fn open_action(self) -> LessonAction {
        LessonAction::OpenStop(Arc::clone(self.lesson), self.index)
    }
}

/// The stops of a chapter that `selection`, a value of `PIXELSTEP_STOPS`, asks for.
fn select(selection: &str, chapter: u32) -> Vec<Stop> {
    let in_chapter = Stop::all().filter(|stop| stop.lesson.chapter() == chapter);
    if selection == "all" {
        return in_chapter.collect();
    }
    if let Ok(seed) = selection.parse() {
        return Rng::with_seed(seed).choose_multiple(in_chapter, SAMPLED_STOPS_PER_CHAPTER);
    }
    let is_named = |stop: &Stop| stop.lesson.id == selection || stop.address() == selection;
    assert!(Stop::all().any(|stop| is_named(&stop)), "PIXELSTEP_STOPS={selection} names no lesson or stop");
    in_chapter.filter(is_named).collect()
}

fn check_chapter(chapter: u32) {
    let selection = std::env::var("PIXELSTEP_STOPS").unwrap_or_else(|_| "0".to_owned());
    let mut window = Headless::new(open_by_name::open("lines", &[]).unwrap(), english(), Size::new(1280, 720));
    window.offscreen.context.enable_accesskit();
    let mut faults = Vec::new();
    for stop in select(&selection, chapter) {
        // The test harness shows this only on a failure, where it names the stop that panicked.
        println!("checking {}", stop.address());
        window.app.act(stop.open_action());
        faults.extend(text_legibility::check(&mut window, stop));
        completeness::check(&mut window, stop);
        faults.extend(symbols::check(&mut window, stop));
        faults.extend(claims::check_keys(&mut window, stop));
        faults.extend(text_under_edits::check(stop));
        random_input::check(stop);
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// Defines a test for each chapter, so that the chapters are checked in parallel.
macro_rules! chapter_tests {
    ($($name:ident: $chapter:literal),*) => {$(
        #[test]
        fn $name() {
            check_chapter($chapter);
        }
    )*};
}

chapter_tests!(foundations: 1, shading: 2, visibility: 3, ray_tracing: 4, radiosity: 5, textures: 6, modern_renderers: 7);

#[test]
fn the_whole_sweep_visits_every_stop_and_a_sample_depends_on_its_seed() {
    let addresses = |selection: &str| -> Vec<String> {
        (1..=7).flat_map(|chapter| select(selection, chapter)).map(Stop::address).collect()
    };
    assert_eq!(addresses("all"), Stop::all().map(Stop::address).collect::<Vec<_>>());
    assert_eq!(addresses("0").len(), 7 * SAMPLED_STOPS_PER_CHAPTER);
    assert_eq!(addresses("0"), addresses("0"));
    assert_ne!(addresses("0"), addresses("1"));
    assert_eq!(addresses("phong:3"), ["phong:3"]);
}
