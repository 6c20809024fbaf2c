//! The open stop's paragraphs and question, with the numbers in them kept up to date as the scene changes.

use crate::{
    app::{document::state::Document, platform::worker::Worker},
    base::Reader,
    engine::{
        session::{SessionRequest, Snapshot},
        setup::Setup,
    },
    teaching::lesson::{BodySection, Lesson, PosedQuestion, QuestionStates, RenderedParagraph, SetAside},
};
use std::sync::Arc;

/// Computes the two states that a question is about, before and after the reveal. Neither need be on the screen, so
/// they have a worker of their own.
struct QuestionWorker {
    worker: Worker,
    requests: [SessionRequest; 2],
    /// The snapshots of the requests that are finished.
    finished: Vec<Snapshot>,
    in_progress: Snapshot,
}

impl QuestionWorker {
    fn new(worker: Worker, requests: [SessionRequest; 2]) -> Self {
        let mut this = Self { worker, requests, finished: Vec::new(), in_progress: Snapshot::default() };
        this.request_next();
        this
    }

    fn is_working(&self) -> bool {
        self.finished.len() < self.requests.len()
    }

    fn request_next(&mut self) {
        if let Some(request) = self.requests.get(self.finished.len()).cloned() {
            for command in request.opening_commands() {
                self.worker.send(command);
            }
        }
    }

    /// Returns both states once, when the second is finished.
    fn poll(&mut self) -> Option<QuestionStates> {
        for snapshot in self.worker.poll() {
            if self.worker.has_answered(&snapshot) && self.is_working() {
                self.in_progress.merge(snapshot);
            }
        }
        if !self.in_progress.settled {
            return None;
        }
        self.finished.push(std::mem::take(&mut self.in_progress));
        self.request_next();
        self.finished.clone().try_into().ok()
    }
}

#[derive(Default)]
pub struct StopText {
    body: Vec<Option<RenderedParagraph>>,
    sections: Vec<BodySection>,
    /// For each paragraph, whether its numbers are still those of an earlier setup.
    outdated: Vec<bool>,
    has_new_facts: bool,
    /// The reader that the text was last rendered for.
    reader: Option<Reader>,

    question: Option<Result<PosedQuestion, SetAside>>,
    /// Whether the panels show another pixel or step than the question is about.
    has_left_question: bool,
    /// The states that `question` was rendered from.
    question_states: Option<QuestionStates>,
    question_worker: Option<QuestionWorker>,
    /// The requests that are waiting to be given to the question's worker.
    pending_requests: Option<[SessionRequest; 2]>,
    /// The setup that the question's requests were last made from.
    last_setup: Option<Arc<Setup>>,
}

impl StopText {
    /// The paragraphs. One is `None` while its facts are still being computed.
    pub fn body(&self) -> &[Option<RenderedParagraph>] {
        &self.body
    }

    pub(super) fn is_outdated(&self, paragraph: usize) -> bool {
        self.outdated.get(paragraph) == Some(&true)
    }

    pub fn has_left_question(&self) -> bool {
        self.has_left_question
    }

    pub(super) fn sections(&self) -> &[BodySection] {
        &self.sections
    }

    /// The Markdown of those paragraphs that are ready, are true of the present scene, and are not folded away.
    pub fn shown_paragraphs(&self) -> impl Iterator<Item = &String> {
        BodySection::unfolded(&self.sections, &self.body).flatten().flatten()
    }

    /// The question, or the reason why it is set aside. `None` if there is none, or it is not ready yet.
    pub fn question(&self) -> Option<&Result<PosedQuestion, SetAside>> {
        self.question.as_ref()
    }

    pub(super) fn question_states(&self) -> Option<&QuestionStates> {
        self.question_states.as_ref()
    }

    /// Whether the question is about the document as it now is.
    pub fn is_current(&self, document: &Document) -> bool {
        document.question().is_none() || self.has_seen(document) && !self.is_recomputing()
    }

    /// Whether the question's numbers are being computed again.
    pub(super) fn is_recomputing(&self) -> bool {
        self.pending_requests.is_some() || self.question_worker.as_ref().is_some_and(QuestionWorker::is_working)
    }

    fn has_seen(&self, document: &Document) -> bool {
        self.last_setup.as_ref().is_some_and(|setup| Arc::ptr_eq(setup, document.setup()))
    }

    /// Makes the next update fill in the paragraphs again, because a new snapshot has arrived.
    pub fn invalidate_facts(&mut self) {
        self.has_new_facts = true;
    }

    /// Makes the next update render all the text again, because the lesson's source has changed.
    pub fn invalidate_text(&mut self) {
        self.reader = None;
        self.body.clear();
    }

    /// Brings the text up to date. `screen` is the snapshot of this stop, if there is one yet.
    pub fn update(
        &mut self,
        document: &Document,
        screen: Option<&Snapshot>,
        reader: Reader,
        new_worker: impl FnOnce() -> Worker,
    ) {
        let Some((lesson, stop)) = document.lesson() else { return };
        let is_new_reader = self.reader != Some(reader);
        self.reader = Some(reader);
        let has_new_facts = self.has_new_facts;
        if has_new_facts || is_new_reader {
            let empty = Snapshot { setup: Arc::clone(document.setup()), ..Snapshot::default() };
            self.render_body(lesson, *stop, screen.unwrap_or(&empty), reader);
        }

        if document.question().is_none() {
            self.clear_question();
            return;
        }
        if !self.has_seen(document) {
            self.request_question(lesson, *stop, document.setup());
        }
        // During a drag the picture comes first, so that the drag stays smooth.
        let is_screen_done = screen.is_some_and(|screen| screen.settled && screen.setup == *document.setup());
        if (!document.is_in_gesture() || is_screen_done)
            && let Some(requests) = self.pending_requests.take()
        {
            let worker = self.question_worker.take().map_or_else(new_worker, |old| old.worker);
            self.question_worker = Some(QuestionWorker::new(worker, requests));
        }
        let new_states = self.question_worker.as_mut().and_then(QuestionWorker::poll);
        let has_new_states = new_states.is_some();
        if has_new_states {
            self.question_states = new_states;
        }
        if (has_new_states || is_new_reader)
            && let Some(states) = &self.question_states
        {
            self.question = Some(lesson.pose(*stop, states, reader));
        }
        if (has_new_states || has_new_facts)
            && is_screen_done
            && !self.is_recomputing()
            && let Some((states, screen)) = self.question_states.as_ref().zip(screen)
        {
            self.has_left_question = lesson.has_left_question(*stop, states, screen);
        }
    }

    fn request_question(&mut self, lesson: &Lesson, stop: usize, setup: &Arc<Setup>) {
        self.last_setup = Some(Arc::clone(setup));
        match lesson.question_requests(stop, setup) {
            Ok(requests) => {
                let is_unchanged = self.question_worker.as_ref().is_some_and(|worker| worker.requests == requests);
                self.pending_requests = if is_unchanged { None } else { Some(requests) };
            }
            Err(_) => {
                self.clear_question();
                self.question = Some(Err(SetAside::UnmetCondition));
            }
        }
    }

    fn clear_question(&mut self) {
        self.question = None;
        self.question_states = None;
        self.question_worker = None;
        self.pending_requests = None;
    }

    /// A paragraph whose facts may still arrive keeps its previous text, so that it does not flicker.
    fn render_body(&mut self, lesson: &Lesson, stop: usize, screen: &Snapshot, reader: Reader) {
        self.has_new_facts = false;
        self.sections.clone_from(&lesson.stop_prose(stop, reader.language).sections);
        let mut previous_body = std::mem::take(&mut self.body).into_iter();
        self.outdated.clear();
        let templates = &lesson.stop_prose(stop, reader.language).body;
        for (paragraph, template) in lesson.body(stop, screen, reader).into_iter().zip(templates) {
            let previous = previous_body.next().flatten();
            let is_waiting = matches!(paragraph, Err(SetAside::MissingFact(_))) && !screen.settled;
            self.outdated.push(is_waiting || lesson.quotes_outdated_facts(stop, template, screen));
            self.body.push(if is_waiting { previous } else { Some(paragraph) });
        }
    }
}
