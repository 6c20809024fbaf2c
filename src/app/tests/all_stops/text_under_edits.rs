//! Checks that a stop's text and question stay sound while a student plays with it.
//!
//! The edits are each control at both its ends, seeded clicks and drags, an orbit, a jump to the first step, and a textbook's
//! conventions. They are made both before and after the answer is revealed.

use super::{Stop, claims::StopReading};
use crate::{
    base::{Conventions, Language, Mistake, Pixel, sliced_task::block_on, text::MISSING},
    engine::{
        catalog,
        session::{Session, SessionRequest, Snapshot},
        setup::{Setup, edits},
        timeline::Anchor,
    },
    exhibit::{Domain, Edit},
    scene::render_options::Method,
    teaching::lesson::{
        AnswerForm, QuestionStates, RenderedParagraph, SetAside, domain_of,
        tests::{released_questions, worked_answers},
    },
};
use fastrand::Rng;
use glam::DVec2;
use toml::Value;

/// The nouns that lessons count. None may be plural after the number 1.
const PLURALS: [&str; 13] = [
    "pixels",
    "texels",
    "times",
    "rays",
    "patches",
    "faces",
    "rows",
    "edges",
    "steps",
    "cells",
    "sweeps",
    "intervals",
    "polygons",
];

/// What an edit is allowed to do to the stop's paragraphs.
#[derive(Clone, Copy, PartialEq)]
enum Paragraphs {
    MustStay,
    MayBeSetAside,
}

struct Player {
    stop: Stop,
    session: Session,
    random: Rng,
    /// The stop as it reads with no edits, on the present side of the reveal.
    written: Option<StopReading>,
    faults: Vec<String>,
}

/// Returns a description of each fault.
pub(super) fn check(stop: Stop) -> Vec<String> {
    let Stop { lesson, index } = stop;
    let mut player =
        Player { stop, session: Session::default(), random: stop.random_numbers(), written: None, faults: Vec::new() };
    let setup = lesson.setup(index).unwrap();
    player.play(&setup);
    if player.has_question() {
        player.play(&lesson.revealed(index, &setup).unwrap());
    }

    // A stop that depends on one convention keeps its own.
    if lesson.stops()[index].any_conventions == Some(false) {
        return player.faults;
    }
    let textbook = lesson.in_conventions(index, setup, Conventions::textbook());
    assert_eq!(textbook.conventions, Conventions::textbook(), "{}", stop.address());
    // The text about radiosity speaks of patches, which no convention affects, and the solution is slow.
    if textbook.render.algorithm != Method::Radiosity {
        player.read(&textbook, &[], Paragraphs::MustStay);
    }
    player.faults
}

/// The edits that put a control at each of its ends.
fn control_ends(key: &str, setup: &Setup) -> Vec<Edit> {
    if let Some(id) = key.strip_prefix("mistake.") {
        let mistake: Mistake = id.parse().unwrap();
        return vec![edits::assign("render.mistakes", setup.render.mistakes ^ mistake)];
    }
    let values: Vec<Value> = match domain_of(key).unwrap() {
        Domain::Number(low, high) | Domain::Log(low, high) => vec![low.into(), high.into()],
        // At its far end each of these is minutes of work, so the test goes only as far as is quick.
        Domain::Integer(low, _) if key == "render.patches" => vec![low.into(), 900.into()],
        Domain::Integer(low, _) if key == "render.hemicube" => vec![low.into(), 96.into()],
        Domain::Integer(low, _) if key == "render.paths" => vec![low.into(), 24.into()],
        Domain::Integer(low, high) => vec![low.into(), high.into()],
        Domain::Channels(high) => vec![0.into(), high.into(), vec![0.0, high / 2.0, high].into()],
        Domain::Color => vec![0.into(), vec![0.0, 1.0, 0.0].into()],
        Domain::Vector => vec![vec![0.3, -2.0, -1.0].into()],
        Domain::Size => vec![vec![1, 1].into(), vec![200, 90].into()],
        Domain::Toggle => vec![false.into(), true.into()],
        Domain::Choice(choices) => choices.iter().map(|&choice| choice.into()).collect(),
    };
    values.into_iter().map(|value| Edit::set(key, value)).collect()
}

/// Whether a paragraph shows an unfilled template, a value that is no number, a question that takes no answer, or a
/// phrase such as "1 pixels".
fn is_malformed(paragraph: &str) -> bool {
    let follows_one =
        |plural: &&str| [" ", "("].iter().any(|before| paragraph.contains(&format!("{before}1 {plural}")));
    paragraph.contains(MISSING)
        || ["{{", "NaN", "RevealOnly"].iter().any(|debris| paragraph.contains(debris))
        || PLURALS.iter().any(follows_one)
}

impl Player {
    fn has_question(&self) -> bool {
        self.stop.lesson.stops()[self.stop.index].question.is_some()
    }

    fn evaluate(&mut self, setup: &Setup, panels: Vec<String>) -> Option<Snapshot> {
        let hides_answer = self.has_question() && !setup.view.revealed;
        let request = SessionRequest { setup: setup.clone().into(), panels, hides_answer, ..SessionRequest::default() };
        block_on(self.session.evaluate(request)).ok()
    }

    fn random_point(&mut self, [low, high]: [DVec2; 2]) -> DVec2 {
        low + (high - low) * DVec2::new(self.random.f64(), self.random.f64())
    }

    fn play(&mut self, setup: &Setup) {
        let plan = &self.stop.lesson.stops()[self.stop.index];
        let layout = catalog::layout(&setup.view, setup.render.algorithm);
        let snapshot = self.evaluate(setup, catalog::panel_ids(&layout).map(str::to_owned).collect()).unwrap();

        let to_first_step = vec![edits::assign("cursor", Anchor::start())];
        let mut plays = vec![(Vec::new(), Paragraphs::MustStay), (to_first_step, Paragraphs::MustStay)];
        for canvas in snapshot.panels.values().flat_map(|panel| panel.canvases()) {
            if let Some(on_click) = &canvas.on_click {
                for at in [canvas.bounds[0] + 0.01, self.random_point(canvas.bounds), self.random_point(canvas.bounds)]
                {
                    let edits = on_click(at);
                    let only_picks = edits.iter().all(|edit| edit.key == "view.pixel");
                    plays.push((edits, if only_picks { Paragraphs::MustStay } else { Paragraphs::MayBeSetAside }));
                }
            }
            if let Some(on_orbit) = &canvas.on_orbit {
                let edits = on_orbit(DVec2::new(35.0, -10.0));
                if edits.iter().any(|edit| edit.key.starts_with("camera")) {
                    plays.push((edits, Paragraphs::MayBeSetAside));
                }
            }
            if let Some(handle) = self.random.choice(&canvas.handles) {
                plays.push(((handle.on_drag)(self.random_point(canvas.bounds)), Paragraphs::MayBeSetAside));
            }
        }
        if setup.view.pixel.is_some() {
            plays.push((vec![Edit::pick_pixel(Pixel::new(0, 0))], Paragraphs::MustStay));
        }
        for edit in plan.controls.iter().flat_map(|key| control_ends(key, setup)) {
            plays.push((vec![edit], Paragraphs::MustStay));
        }
        plays.dedup_by(|a, b| a.0 == b.0);

        // Until its answer is revealed, a question locks the keys that the reveal will change.
        let is_unlocked = |edit: &Edit| {
            let key = if edit.key.starts_with("mistake.") { "render.mistakes" } else { &edit.key };
            setup.view.revealed || plan.question.as_ref().is_none_or(|question| !question.changes(key))
        };
        for (edits, paragraphs) in plays {
            if edits.iter().all(is_unlocked) {
                self.read(setup, &edits, paragraphs);
            }
        }
    }

    /// Makes the edits, reads the whole stop in each language, and notes whatever is wrong.
    fn read(&mut self, setup: &Setup, edits: &[Edit], allowed: Paragraphs) {
        let Stop { lesson, index } = self.stop;
        let mut snapshot = None;
        let mut states = None;
        if let Ok(edited) = setup.edited(edits) {
            snapshot = self.evaluate(&edited, lesson.body_panels(index));
            if self.has_question() {
                states = block_on(lesson.question_states(index, &edited, &mut self.session)).ok();
            }
        }

        let mut faults = Vec::new();
        if let Some(snapshot) = &snapshot {
            let reading = StopReading::new(self.stop, snapshot, states.as_ref());
            match &self.written {
                Some(written) if !edits.is_empty() => faults.extend(reading.outlived_claims(written, edits)),
                _ => self.written = Some(reading),
            }
        }
        let mut set_aside_counts = Vec::new();
        for language in Language::ALL {
            let mut paragraphs: Vec<RenderedParagraph> = match &snapshot {
                Some(snapshot) => lesson.body(index, snapshot, language),
                None => vec![Err(SetAside::UnmetCondition)],
            };
            if self.has_question() {
                let states = states.as_ref().ok_or(SetAside::UnmetCondition);
                let posed = states.and_then(|states| lesson.pose(index, states, language));
                paragraphs.push(
                    posed.map(|posed| format!("{} {:?} {} {}", posed.question, posed.form, posed.hint, posed.answer)),
                );
            }
            let set_aside: Vec<_> = paragraphs.iter().enumerate().filter(|(_, paragraph)| paragraph.is_err()).collect();
            if allowed == Paragraphs::MustStay && !set_aside.is_empty() {
                faults.push(format!("sets aside {set_aside:?} in {}", language.code()));
            }
            set_aside_counts.push(set_aside.len());
            faults.extend(paragraphs.into_iter().flatten().filter(|paragraph| is_malformed(paragraph)));
        }
        if set_aside_counts.iter().any(|&count| count != set_aside_counts[0]) {
            faults.push(format!("the languages set aside {set_aside_counts:?} paragraphs"));
        }
        if let Some(states) = &states {
            faults.extend(self.check_answerable(states));
            if allowed == Paragraphs::MustStay {
                faults.extend(worked_answers::fault(lesson, index, states));
            }
            let is_as_written = edits.is_empty() && setup.conventions == Conventions::default();
            if is_as_written
                && let Some(key) = lesson.pose(index, states, Language::ENGLISH).ok().and_then(|posed| posed.key)
            {
                released_questions::check_key(&self.stop.address(), 0, &key);
            }
        }

        let context = format!("{} revealed={} {edits:?}", self.stop.address(), setup.view.revealed);
        self.faults.extend(faults.into_iter().map(|fault| format!("{context}: {fault}")));
    }

    /// A question that is asked must have exactly one right answer.
    fn check_answerable(&self, states: &QuestionStates) -> Option<String> {
        let Stop { lesson, index } = self.stop;
        let posed = lesson.pose(index, states, Language::ENGLISH).ok()?;
        let is_right = |given: &_| lesson.is_right(index, states, &states[0], given);
        let right_answers = match &posed.form {
            AnswerForm::Choice(choices) => (1..=choices.len()).filter(|&choice| is_right(&choice.into())).count(),
            AnswerForm::Pixel => 1,
            _ => posed.key.iter().filter(|key| is_right(key)).count(),
        };
        (right_answers != 1).then(|| format!("{right_answers} right answers to {posed:?}"))
    }
}
