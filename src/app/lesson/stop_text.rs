//! The open stop's words, kept true of the screen.

use crate::{
    app::{document::state::Document, platform::worker::Worker},
    base::Language,
    engine::{
        session::{SessionRequest, Snapshot},
        setup::Setup,
    },
    teaching::lesson::{Lesson, PosedQuestion, QuestionStates, RenderedParagraph, SetAside},
};
use std::sync::Arc;

/// Works out the states that a question is about, which need not be on the screen.
struct QuestionWorker {
    worker: Worker,
    requests: [SessionRequest; 2],
    /// The states that have settled, and the one that is on its way.
    found: Vec<Snapshot>,
    latest: Snapshot,
}

impl QuestionWorker {
    fn new(worker: Worker, requests: [SessionRequest; 2]) -> Self {
        let mut oracle = Self { worker, requests, found: Vec::new(), latest: Snapshot::default() };
        oracle.request_next();
        oracle
    }

    fn request_next(&mut self) {
        let next = self.requests.get(self.found.len()).cloned();
        next.into_iter().flat_map(SessionRequest::opening_commands).for_each(|command| self.worker.send(command));
    }

    /// The states, at the moment when both have settled.
    fn poll(&mut self) -> Option<QuestionStates> {
        for snapshot in self.worker.poll() {
            if self.worker.has_answered(&snapshot) && self.found.len() < self.requests.len() {
                self.latest.merge(snapshot);
            }
        }
        if !self.latest.settled {
            return None;
        }
        self.found.push(std::mem::take(&mut self.latest));
        self.request_next();
        self.found.clone().try_into().ok()
    }
}

/// See the module.
#[derive(Default)]
pub struct StopText {
    /// `None` is a paragraph whose facts have yet to come.
    pub body: Vec<Option<RenderedParagraph>>,
    pub question: Option<Result<PosedQuestion, SetAside>>,
    /// What `question` was read from.
    pub states: Option<QuestionStates>,
    question_worker: Option<QuestionWorker>,
    /// What the oracle is to be asked next.
    wanted: Option<[SessionRequest; 2]>,
    /// The setup that was last looked at, and the language of the words.
    last_setup: Option<Arc<Setup>>,
    language: Option<Language>,
}

impl StopText {
    /// Whether the question is about the document as it now is.
    pub fn is_current(&self, document: &Document) -> bool {
        let is_heard = self.last_setup.as_ref().is_some_and(|setup| Arc::ptr_eq(setup, &document.setup));
        document.question().is_none() || is_heard && !self.is_behind()
    }

    /// Has the words read again, from states that are still good.
    pub fn invalidate_text(&mut self) {
        self.language = None;
        self.body.clear();
    }

    /// Whether the question's numbers are being worked out anew.
    pub fn is_behind(&self) -> bool {
        self.wanted.is_some()
            || self.question_worker.as_ref().is_some_and(|oracle| oracle.found.len() < oracle.requests.len())
    }

    /// `screen` is a snapshot of this stop, if there is one yet, and `has_news` says whether it is a new one.
    pub fn update(
        &mut self,
        document: &Document,
        screen: Option<&Snapshot>,
        has_news: bool,
        language: Language,
        hire: impl FnOnce() -> Worker,
    ) {
        let Some((lesson, stop)) = &document.lesson else { return };
        let is_translated = self.language.replace(language) != Some(language);
        if has_news || is_translated {
            let nothing_yet = Snapshot { setup: Arc::clone(&document.setup), ..Snapshot::default() };
            self.read_body(lesson, *stop, screen.unwrap_or(&nothing_yet), language);
        }
        if document.question().is_some() && !self.last_setup.as_ref().is_some_and(|it| Arc::ptr_eq(it, &document.setup))
        {
            self.last_setup = Some(Arc::clone(&document.setup));
            self.wanted = lesson.question_requests(*stop, &document.setup).ok();
            if self.wanted.is_none() {
                (self.question_worker, self.states, self.question) = (None, None, Some(Err(SetAside::UnmetCondition)));
            }
            self.wanted
                .take_if(|wanted| self.question_worker.as_ref().is_some_and(|oracle| oracle.requests == *wanted));
        }
        // The screen comes first, so that a drag stays smooth.
        let may_ask = !document.is_in_gesture() || screen.is_some_and(|it| it.settled && it.setup == document.setup);
        if let Some(requests) = self.wanted.take_if(|_| may_ask) {
            self.question_worker = Some(QuestionWorker::new(
                self.question_worker.take().map_or_else(hire, |oracle| oracle.worker),
                requests,
            ));
        }
        if document.question().is_none() {
            (self.question_worker, self.states, self.question) = (None, None, None);
        }
        let found = self.question_worker.as_mut().and_then(QuestionWorker::poll);
        if found.is_some() || is_translated && self.states.is_some() {
            self.states = found.or(self.states.take());
            self.question = self.states.as_ref().map(|states| lesson.pose(*stop, states, language));
        }
    }

    fn read_body(&mut self, lesson: &Lesson, stop: usize, screen: &Snapshot, language: Language) {
        let mut earlier = std::mem::take(&mut self.body).into_iter();
        for said in lesson.body(stop, screen, language) {
            let (earlier, may_come) =
                (earlier.next().flatten(), matches!(said, Err(SetAside::MissingFact(_))) && !screen.settled);
            self.body.push(if may_come { earlier } else { Some(said) });
        }
    }
}
