//! Every stop, played with: each control at its ends, and seeded clicks and drags, and Home, before and after the reveal.

use crate::{
    base::{Language, Mistake, Pixel, sliced_task, text::MISSING},
    engine::{
        catalog,
        session::{Session, SessionRequest, Snapshot},
        setup::{Setup, edits},
        timeline::Anchor,
    },
    exhibit::{Domain, Edit},
    teaching::lesson::{AnswerForm, Lesson, RenderedParagraph, SetAside, course, domain_of},
    testing::chapters,
};
use fastrand::Rng;
use glam::DVec2;
use toml::Value;

/// Whether the words must stand whatever comes of a play, or may be set aside.
#[derive(Clone, Copy, PartialEq)]
enum Words {
    Stand,
    MayYield,
}

struct Player<'a> {
    lesson: &'a Lesson,
    stop: usize,
    session: Session,
    faults: Vec<String>,
}

/// The values at the ends of a control.
fn ends(key: &str, setup: &Setup) -> Vec<Edit> {
    if let Some(mistake) = key.strip_prefix("mistake.").map(|id| id.parse::<Mistake>().unwrap()) {
        return vec![edits::assign("render.mistakes", setup.render.mistakes ^ mistake)];
    }
    let values: Vec<Value> = match domain_of(key).unwrap() {
        Domain::Number(low, high) | Domain::Log(low, high) => vec![low.into(), high.into()],
        // At its far end each of these is minutes of work, so the test goes as far as a quick one can.
        Domain::Integer(low, _) if key == "render.patches" => vec![low.into(), 900.into()],
        Domain::Integer(low, _) if key == "render.hemicube" => vec![low.into(), 96.into()],
        Domain::Integer(low, _) if key == "render.paths" => vec![low.into(), 24.into()],
        Domain::Integer(low, high) => vec![low.into(), high.into()],
        Domain::Channels(high) => vec![0.into(), high.into(), vec![0.0, high / 2.0, high].into()],
        Domain::Color => vec![0.into(), vec![0.0, 1.0, 0.0].into()],
        Domain::Vector => vec![vec![0.3, -2.0, -1.0].into()],
        Domain::Size => vec![vec![1, 1].into(), vec![200, 90].into()],
        Domain::Toggle => vec![false.into(), true.into()],
        Domain::Choice(words) => words.iter().map(|&word| word.into()).collect(),
    };
    values.into_iter().map(|value| Edit::set(key, value)).collect()
}

impl Player<'_> {
    fn show(&mut self, setup: &Setup, panels: Vec<String>) -> Option<Snapshot> {
        let hides_answer = self.lesson.stops()[self.stop].question.is_some() && !setup.view.revealed;
        sliced_task::block_on(self.session.evaluate(SessionRequest {
            setup: setup.clone().into(),
            panels,
            hides_answer,
            ..SessionRequest::default()
        }))
        .ok()
    }

    /// Reads the whole stop in each language, and notes whatever is amiss.
    fn read(&mut self, setup: &Setup, edits: &[Edit], words: Words) {
        let (lesson, stop) = (self.lesson, self.stop);
        let asks = lesson.stops()[stop].question.is_some();
        let played = setup.edited(edits).ok();
        let shown = played.as_ref().and_then(|setup| self.show(setup, lesson.body_panels(stop)));
        let states = played
            .filter(|_| asks)
            .and_then(|it| sliced_task::block_on(lesson.question_states(stop, &it, &mut self.session)).ok());
        let said = Language::ALL.map(|language| {
            let mut said: Vec<RenderedParagraph> =
                shown.as_ref().map_or(vec![Err(SetAside::UnmetCondition)], |it| lesson.body(stop, it, language));
            let posed =
                states.as_ref().ok_or(SetAside::UnmetCondition).and_then(|states| lesson.pose(stop, states, language));
            let whole =
                posed.map(|posed| format!("{} {:?} {} {}", posed.question, posed.form, posed.hint, posed.answer));
            said.extend(asks.then_some(whole));
            said
        });
        let mut fault = |what: String| {
            self.faults.push(format!("{} revealed={} {edits:?}: {what}", lesson.address(stop), setup.view.revealed));
        };
        let lapses = said.each_ref().map(|said| said.iter().filter_map(|it| it.as_ref().err()).collect::<Vec<_>>());
        if words == Words::Stand && !lapses[0].is_empty() || lapses[0].len() != lapses[1].len() {
            fault(format!("set aside {lapses:?} of {:?}", said[0].iter().map(Result::is_ok).collect::<Vec<_>>()));
        }
        for passage in said.iter().flatten().flatten() {
            let is_lone = |noun: &str| [" ", "("].iter().any(|before| passage.contains(&format!("{before}1 {noun}s")));
            let nouns = [
                "pixel", "texel", "time", "ray", "patche", "face", "row", "edge", "step", "cell", "sweep", "interval",
                "polygon",
            ];
            if passage.contains(MISSING)
                || ["{{", "NaN", "Spoken"].iter().any(|it| passage.contains(it))
                || nouns.into_iter().any(is_lone)
            {
                fault(passage.clone());
            }
        }
        // Whatever is asked can be answered.
        if let Some((states, Ok(posed))) = states.as_ref().map(|it| (it, lesson.pose(stop, it, Language::ENGLISH))) {
            let is_right = |given: &_| lesson.is_right(stop, states, &states[0], given);
            let right_ones = match &posed.form {
                AnswerForm::Choice(choices) => (1..=choices.len()).filter(|&i| is_right(&i.into())).count(),
                AnswerForm::Pixel => 1,
                _ => posed.key.iter().filter(|key| is_right(key)).count(),
            };
            if right_ones != 1 {
                fault(format!("{right_ones} right answers to {posed:?}"));
            }
        }
    }

    fn play(&mut self, setup: &Setup, random: &mut Rng) {
        let plan = &self.lesson.stops()[self.stop];
        let is_open = |key: &str| {
            let key = if key.starts_with("mistake.") { "render.mistakes" } else { key };
            setup.view.revealed || plan.question.as_ref().is_none_or(|question| !question.changes(key))
        };
        let layout = catalog::layout(&setup.view, setup.render.algorithm);
        let screen = self.show(setup, catalog::panel_ids(&layout).map(str::to_owned).collect()).unwrap();
        let mut plays =
            vec![(Vec::new(), Words::Stand), (vec![edits::assign("cursor", Anchor::start())], Words::Stand)];
        let canvases: Vec<_> = screen.panels.values().flat_map(|panel| panel.canvases()).collect();
        let mut somewhere = |[low, high]: [DVec2; 2]| low + (high - low) * DVec2::new(random.f64(), random.f64());
        for canvas in &canvases {
            for at in [canvas.bounds[0] + 0.01, somewhere(canvas.bounds), somewhere(canvas.bounds)] {
                let edits = canvas.on_click.iter().flat_map(|pick| pick(at)).collect::<Vec<_>>();
                let words =
                    if edits.iter().all(|edit| edit.key == "view.pixel") { Words::Stand } else { Words::MayYield };
                plays.push((edits, words));
            }
        }
        if setup.view.pixel.is_some() {
            plays.push((vec![Edit::pick_pixel(Pixel::new(0, 0))], Words::Stand));
        }
        plays.extend(plan.controls.iter().flat_map(|key| ends(key, setup)).map(|edit| (vec![edit], Words::Stand)));
        for canvas in &canvases {
            let handle =
                canvas.handles.get((somewhere([DVec2::ZERO, DVec2::ONE]).x * canvas.handles.len() as f64) as usize);
            plays.extend(handle.map(|handle| ((handle.on_drag)(somewhere(canvas.bounds)), Words::MayYield)));
        }
        plays.dedup_by(|a, b| a.0 == b.0);
        for (edits, words) in plays.into_iter().filter(|(edits, _)| edits.iter().all(|edit| is_open(&edit.key))) {
            self.read(setup, &edits, words);
        }
    }
}

fn play_chapter(chapter: u32) {
    let (mut faults, mut random) = (Vec::new(), Rng::with_seed(chapter.into()));
    for lesson in course().iter().filter(|lesson| lesson.chapter() == chapter) {
        for stop in 0..lesson.stops().len() {
            let mut player = Player { lesson, stop, session: Session::default(), faults: Vec::new() };
            let setup = lesson.setup(stop).unwrap();
            player.play(&setup, &mut random);
            if lesson.stops()[stop].question.is_some() {
                player.play(&lesson.revealed(stop, &setup).unwrap(), &mut random);
            }
            faults.append(&mut player.faults);
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

chapters!(play_chapter: with_shading 1 with_visibility 2 with_rays 3 with_radiosity 4 with_textures 5 with_foundations 6 with_renderers 7);
