//! The numbers in a question and its answer. They are read off the screen while it shows what was asked about, and
//! then held, so that stepping on does not rewrite them.

use super::{document::Document, worker::Worker};
use crate::{
    base::{Language, Value},
    lesson::prose,
    session::{Command, Motion, Request, Snapshot},
    setup::Setup,
};
use std::{collections::BTreeMap, sync::Arc};

type Facts = BTreeMap<String, Value>;

/// See the module.
#[derive(Default)]
pub struct Quoted {
    /// The facts before the reveal, and after it.
    held: [Option<Facts>; 2],
    /// Whether the screen still shows what the stop, or its reveal, put there.
    pub following: bool,
    /// Works out what the screen never showed, as when a revealed stop is reopened.
    oracle: Option<(bool, Arc<Setup>, Worker, Snapshot)>,
}

impl Quoted {
    pub fn new(following: bool) -> Self {
        Self { following, ..Self::default() }
    }

    /// The facts from before or after the reveal, once they are known.
    pub fn facts(&self, revealed: bool) -> Option<&Facts> {
        self.held[usize::from(revealed)].as_ref()
    }

    pub fn is_at_rest(&self) -> bool {
        self.oracle.is_none()
    }

    /// Takes what it can from a `snapshot` of the document as it now is.
    pub fn update(&mut self, document: &Document, snapshot: Option<&Snapshot>, hire: impl FnOnce() -> Worker) {
        let Some((lesson, stop)) =
            document.lesson.as_ref().filter(|(lesson, stop)| lesson.stops()[*stop].question.is_some())
        else {
            return;
        };
        let keys = |revealed: bool| {
            let words = Language::ALL.map(|language| lesson.words(*stop, language));
            words
                .iter()
                .flat_map(|words| prose::facts(if revealed { &words.answer } else { &words.question }))
                .collect::<Vec<_>>()
        };
        let read = |revealed, snapshot: &Snapshot, setup: &Setup| {
            Some(
                keys(revealed)
                    .into_iter()
                    .filter_map(|key| snapshot.fact(setup, &key).map(|fact| (key, fact)))
                    .collect(),
            )
        };
        let revealed = document.setup.view.revealed;
        let is_in_view =
            |snapshot: &&Snapshot| self.following || snapshot.step.as_ref().is_some_and(|step| step.at_fence);
        if let Some(snapshot) = snapshot.filter(|snapshot| snapshot.settled).filter(is_in_view) {
            self.held[usize::from(revealed)] = read(revealed, snapshot, &document.setup);
        }
        if let Some((part, setup, worker, latest)) = &mut self.oracle {
            worker.poll().into_iter().for_each(|snapshot| latest.absorb(snapshot));
            if !worker.has_answered(latest) || !latest.settled {
                return;
            }
            self.held[usize::from(*part)] = read(*part, latest, setup);
            self.oracle = None;
        }
        let is_missed =
            |&part: &bool| part <= revealed && self.facts(part).is_none() && !(self.following && part == revealed);
        let Some(part) = [false, true].into_iter().find(is_missed) else { return };
        match lesson.setup(*stop, part).ok().filter(|_| !keys(part).is_empty()).map(Arc::new) {
            Some(setup) => {
                let (mut worker, panels) = (hire(), prose::panels_of(&keys(part)));
                worker.send(Command::Show(Request { setup: Arc::clone(&setup), panels, ..Request::default() }));
                worker.send(Command::Move(Motion::To(setup.cursor.clone())));
                self.oracle = Some((part, setup, worker, Snapshot::default()));
            }
            None => self.held[usize::from(part)] = Some(Facts::new()),
        }
    }
}
