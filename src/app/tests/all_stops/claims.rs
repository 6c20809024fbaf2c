//! Looks for sentences that a student's play has made false, though every fact that they quote is up to date.
//!
//! Whether a sentence is true cannot be computed, so these checks know the ways in which sentences have gone wrong. They
//! read the English, which the other languages follow in their conditions.

use super::Stop;
use crate::{
    app::{action::Action, lesson::action::LessonAction, platform::headless::Headless},
    base::{Language, Value},
    engine::session::Snapshot,
    exhibit::Edit,
    pipeline::bvh::RayCaster,
    teaching::lesson::{BodySection, LessonCommand, QuestionStates},
};
use regex_lite::Regex;
use std::sync::LazyLock;

static NAMES_OBJECT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)\bthe (\w+ )?(floor|wall|ceiling|sphere|teapot|block|mirror|prism)\b").unwrap());
static CLAIMS_SAMENESS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(the same (mean|picture|image|brightness)|(are|is) (identical|unchanged))\b").unwrap()
});

/// The English text of a stop in one state, and the objects that its pixels show.
pub(super) struct StopReading {
    paragraphs: Vec<String>,
    picked_object: Option<usize>,
    question: String,
    key: Option<Value>,
    question_object: Option<usize>,
}

fn picked_object(snapshot: &Snapshot) -> Option<usize> {
    let scene = snapshot.scene.as_ref()?;
    let ray = scene.lens().ray(snapshot.setup.view.pixel?.center());
    Some(scene.geometry.object_of(RayCaster::exact(&scene.geometry).intersect_within(&ray, f64::INFINITY)?.polygon))
}

fn sentences(paragraph: &str) -> Vec<&str> {
    paragraph.split(". ").collect()
}

impl StopReading {
    pub fn new(Stop { lesson, index }: Stop, screen: &Snapshot, states: Option<&QuestionStates>) -> Self {
        let body = lesson.body(index, screen, Language::ENGLISH);
        let unfolded = BodySection::unfolded(&lesson.stop_prose(index, Language::ENGLISH).sections, &body);
        let posed = states.and_then(|states| lesson.pose(index, states, Language::ENGLISH).ok());
        Self {
            paragraphs: unfolded.map(|paragraph| paragraph.clone().unwrap_or_default()).collect(),
            picked_object: picked_object(screen),
            question: posed.as_ref().map(|posed| posed.question.clone()).unwrap_or_default(),
            key: posed.and_then(|posed| posed.key),
            question_object: states.and_then(|states| picked_object(&states[0])),
        }
    }

    /// Describes each claim of the stop as it was `written` that has outlived these edits.
    pub fn outlived_claims(&self, written: &Self, edits: &[Edit]) -> Vec<String> {
        let mut faults = Vec::new();
        let same_name = |old: &str, new: &str| NAMES_OBJECT.find(old).is_some_and(|name| new.contains(name.as_str()));
        let switches_mistake = edits.iter().any(|edit| edit.key == "render.mistakes");
        for (old, new) in written.paragraphs.iter().zip(&self.paragraphs) {
            if switches_mistake && old == new && CLAIMS_SAMENESS.is_match(new) {
                faults.push(format!("claims the same with the mistake on and off: {new}"));
            }
            for (old, new) in sentences(old).into_iter().zip(sentences(new)) {
                if self.picked_object != written.picked_object && old != new && same_name(old, new) {
                    faults.push(format!("gives another object's numbers under the old name: {new}"));
                }
            }
        }
        let is_about_another = self.question_object != written.question_object && self.key != written.key;
        if is_about_another && same_name(&written.question, &self.question) {
            faults.push(format!("asks about another object under the old name: {}", self.question));
        }
        faults
    }
}

/// Presses the keys that the open stop's text names, in order. Each must lead to another step.
pub(super) fn check_keys(window: &mut Headless, stop: Stop) -> Vec<String> {
    let prose = stop.lesson.stop_prose(stop.index, Language::ENGLISH);
    let commands = BodySection::unfolded(&prose.sections, &prose.body).flat_map(|paragraph| paragraph.commands());
    let mut faults = Vec::new();
    let mut pressed = Vec::new();
    window.act(LessonAction::RevealAnswer);
    for command in commands {
        // Playing would run on through the whole timeline.
        let command = if command == LessonCommand::Play { LessonCommand::StepForward } else { command };
        if pressed.contains(&command) {
            continue;
        }
        pressed.push(command);
        let before = window.app.step();
        window.act(Action::Command(command));
        if window.app.step() == before {
            faults.push(format!("{}: the text names {command:?}, which does nothing", stop.address()));
        }
    }
    faults
}
