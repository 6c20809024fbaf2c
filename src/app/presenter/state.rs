//! Where a clicker has got to, and what the speaker is told.

use crate::{
    app::document::state::LessonStop,
    base::{Text, text},
    engine::{
        setup::{Setup, controls},
        timeline::Anchor,
    },
    teaching::lesson::Beat,
};
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, sync::Arc};
use toml::Value;

/// What the hall saw before a click.
pub struct ClickRecord {
    pub stop: LessonStop,
    pub setup: Arc<Setup>,
    pub place: Anchor,
    pub unsaved: bool,
    /// The beats that had been played.
    pub beat: usize,
    pub is_practising: bool,
}

/// A beat that takes a moment.
pub struct BeatAnimation {
    pub began: f64,
    pub seconds: f64,
    /// Each key with its first and last value.
    pub values: Vec<(String, Value, Value)>,
    /// The steps to take, and those taken.
    pub steps: [u32; 2],
}

/// See the module.
#[derive(Default)]
pub struct Presenter {
    /// One for each click, which Back takes up again.
    pub trail: Vec<ClickRecord>,
    /// The trail up to where a course was left for something else. The clicker leads back there.
    pub home: Vec<ClickRecord>,
    /// The clicks that wait for the steps before them to be found; `true` is forward.
    pub waiting: VecDeque<bool>,
    pub glide: Option<BeatAnimation>,
    pub is_stepping: bool,
}

impl Presenter {
    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.glide.is_none()
    }
}

/// What the speaker's own window shows, in their language.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpeakerNotes {
    pub position: String,
    pub title: String,
    pub notes: String,
    pub next_click: String,
    pub next_stop: String,
}

/// What a beat does, in a few words.
pub fn describe_beat(beat: &Beat) -> Text {
    let listed = |first, second| text!("compare-both", first = first, second = second);
    match beat {
        Beat::Reveal => text!("key-reveal"),
        Beat::Sweep(key) => text!("beat.sweep", name = controls::label(key)),
        Beat::Set(values) => {
            let each = values
                .iter()
                .map(|(key, value)| text!("beat.set", name = controls::label(key), value = value.to_string()));
            each.reduce(listed).unwrap_or_default()
        }
        &Beat::Pick(pixel) => text!("beat.pick", pixel = pixel),
        Beat::Tab(id) => text!("beat.tab", name = Text::named("panel", id)),
        &Beat::Steps(count) => text!("beat.steps", count = count),
        Beat::Begin => text!("beat.begin"),
    }
}
