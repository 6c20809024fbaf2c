//! The state of a lecture: the clicks so far, the beat that is playing, and what lies over the screen.

use super::{action::ClickerButton, ink::Ink};
use crate::{
    app::document::state::LessonStop,
    engine::{setup::Setup, timeline::Anchor},
};
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, sync::Arc};
use toml::Value;

/// The part of a lecture's state that lasts from stop to stop.
#[derive(Default)]
pub struct Presenter {
    /// One record for each forward click. Back restores the last of them, so a beat needs no inverse.
    pub(super) history: Vec<ClickRecord>,
    /// The history of a course that the lecturer has left for a detour. The clicker leads back to its last record.
    pub(super) history_before_detour: Vec<ClickRecord>,
    /// The clicks that wait for the one before them to finish.
    pub(super) queued_clicks: VecDeque<ClickerButton>,
    /// Whether the worker has yet to take the steps of the last beat.
    pub(super) is_waiting_for_steps: bool,

    pub(super) ink: Ink,
    pub(super) is_screen_blank: bool,
    pub(super) has_spotlight: bool,
    /// Whether the lecturer has switched the stop's text on, or off where it is on by default.
    pub(super) is_text_toggled: bool,
    /// What the speaker's window shows, once it has been opened.
    pub(super) speaker_notes: Option<SpeakerNotes>,
}

impl Presenter {
    /// Whether the screen is blank, or the spotlight or a drawing tool is in use.
    pub fn has_overlay(&self) -> bool {
        self.is_screen_blank || self.has_spotlight || self.ink.tool().is_some()
    }

    pub fn close_overlays(&mut self) {
        self.is_screen_blank = false;
        self.has_spotlight = false;
        self.ink.put_down_tool();
    }

    pub fn close_top_overlay(&mut self) {
        if self.is_screen_blank {
            self.is_screen_blank = false;
        } else if self.has_spotlight {
            self.has_spotlight = false;
        } else {
            self.ink.put_down_tool();
        }
    }

    #[cfg(test)]
    pub fn ink(&self) -> &Ink {
        &self.ink
    }

    #[cfg(test)]
    pub fn is_screen_blank(&self) -> bool {
        self.is_screen_blank
    }
}

/// What the audience saw before a click.
pub(super) struct ClickRecord {
    pub stop: LessonStop,
    pub setup: Arc<Setup>,
    pub cursor: Anchor,
    pub is_unsaved: bool,
    pub beats_played: usize,
    pub is_exercise_shown: bool,
}

/// How far the clicker has got through the open stop's beats.
#[derive(Default)]
pub struct BeatProgress {
    pub(super) played: usize,
    pub(super) animation: Option<BeatAnimation>,
}

impl BeatProgress {
    pub fn rewind(&mut self) {
        self.played = 0;
    }

    pub fn stop_animation(&mut self) {
        self.animation = None;
    }

    #[cfg(test)]
    pub fn played(&self) -> usize {
        self.played
    }

    /// Makes the animation reach its end in the next frame.
    #[cfg(test)]
    pub fn skip_animation(&mut self) {
        if let Some(animation) = &mut self.animation {
            animation.duration = 0.0;
        }
    }
}

/// A beat that moves sliders or takes steps over some time.
#[derive(Default)]
pub(super) struct BeatAnimation {
    /// In seconds, as is the duration.
    pub start_time: f64,
    pub duration: f64,
    pub values: Vec<AnimatedValue>,
    pub total_steps: u32,
    pub steps_taken: u32,
}

pub(super) struct AnimatedValue {
    pub key: String,
    pub from: Value,
    pub to: Value,
}

/// What the speaker's window shows, in the speaker's language.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SpeakerNotes {
    pub position: String,
    pub title: String,
    pub notes: String,
    pub next_click: String,
    pub next_stop: String,
}
