//! What comes of each action.

use super::{
    action::Action,
    course_editor::state::CourseEditorAction,
    dialog::{Dialog, RecentsDialog},
    document::{recent_document::Thumbnail, state::Document},
    lesson::{answer_attempts::AnswerAttempts, stop_text::StopText},
    state::{Mystery, Notice, Selection},
    window::{App, TaskScope},
};
use crate::{
    base::{Mistake, Problem, text},
    engine::{
        catalog,
        session::{CursorMove, Session, SessionCommand},
        setup::{Setup, edits, object_edits},
        timeline::Anchor,
    },
    exhibit::Edit,
    pipeline::shading::phong,
    step::{Level, Place},
    teaching::{diagnosis, diagnosis::mystery_bug, lesson},
};
use std::sync::Arc;

const NEW_SCENE: &str = include_str!("../../assets/new-scene.toml");

impl App {
    pub fn act(&mut self, action: Action) {
        if let Err(problem) = self.attempt(action) {
            self.complain(problem);
        }
        self.follow_desk();
        self.remember();
    }

    pub(super) fn complain(&mut self, problem: Problem) {
        self.state.notice = Some(Notice::Problem(problem));
    }

    /// A number that differs from one click to the next, in a browser too.
    pub(super) fn seed(&self) -> u64 {
        self.context.input(|input| input.time * 1e6) as u64
    }

    pub(super) fn start(&mut self, scope: TaskScope, work: impl Future<Output = Action> + Send + 'static) {
        self.tasks.push((scope, self.worker.spawn(work)));
    }

    /// Starts work that pauses.
    pub(super) fn undertake(&mut self, work: impl Future<Output = Action> + Send + 'static) {
        self.start(TaskScope::App, work);
    }

    /// The same for work that means nothing once another document is open.
    pub(super) fn undertake_here(&mut self, work: impl Future<Output = Action> + Send + 'static) {
        self.start(TaskScope::Document(self.state.document.lineage), work);
    }

    fn attempt(&mut self, action: Action) -> Result<(), Problem> {
        let state = &mut self.state;
        match action {
            Action::Edit(edits) => {
                self.lectern.glide = None;
                self.edit(edits)?;
            }
            Action::Travel(forward)
                if state.visible_course_editor().is_none() && !matches!(self.dialog, Some(Dialog::Outline(_))) =>
            {
                let was_revealed = state.document.setup.view.revealed;
                if state.document.go(forward) {
                    self.arrive();
                } else if state.document.setup.view.revealed != was_revealed {
                    let Document { setup, authored, .. } = &state.document;
                    let cursor = authored.as_ref().filter(|_| was_revealed).unwrap_or(setup).cursor.clone();
                    state.attempt = AnswerAttempts::default();
                    self.send(CursorMove::To(cursor));
                }
                self.state.touched = true;
            }
            Action::Move(motion) => {
                (state.playing, state.touched, state.shows_transport) = (None, true, true);
                state.notice.take_if(|notice| matches!(notice, Notice::Done(_)));
                self.explain_fence(&motion);
                self.send(motion);
            }
            Action::Into(inward) => self.step_into(inward)?,
            Action::Play => self.toggle_play(),
            Action::CancelTasks => self.tasks.clear(),
            Action::Halt(halted) => {
                state.playing = None;
                self.worker.send(if halted { SessionCommand::Halt } else { SessionCommand::Resume });
            }
            Action::BreakOnLine(name) => {
                let lines = edits::toggled(&state.document.setup.breakpoints.lines, name.to_owned());
                self.edit(vec![Edit::set("breakpoints.lines", lines)])?;
            }
            Action::Lesson(lesson, stop) => {
                let lesson = lesson
                    .or_else(|| lesson::course().first().cloned())
                    .ok_or_else(|| Problem::new(text!("problem-not-a-lesson")))?;
                self.go_to(lesson, stop)?;
            }
            Action::Turn(forward) => self.turn(forward),
            Action::Click(forward) => self.lectern.waiting.push_back(forward),
            Action::Ink(touch) => state.ink.apply(state.document.setup.lesson.clone(), touch),
            Action::Notes => {
                self.host.open_speaker_notes()?;
                self.cue = Some(Default::default());
            }
            Action::Qr => self.dialog = Some(Dialog::QrCode(self.link_to_stop()?)),
            Action::Begin => self.begin_exercise(),
            #[cfg(target_arch = "wasm32")]
            Action::Windowed => state.preferences.presenting = false,
            Action::CourseEditor(revision) => self.revise(revision)?,
            Action::Travel(forward) => self.revise(CourseEditorAction::Travel(forward))?,
            Action::Reveal => self.reveal()?,
            Action::Draft(value) => state.attempt.selected = Some(value),
            Action::Answer(value) => state.attempt.submitted = Some(value),
            Action::Reopen => self.reopen()?,
            Action::Restore => self.restore()?,
            Action::Exercise(deed) => self.practise(deed)?,
            Action::SetPreferences(preferences) => {
                state.preferences = preferences;
                self.translate_sheet();
            }
            Action::Conventions(conventions) => self.adopt_conventions(conventions),
            Action::Blank => state.blank ^= true,
            Action::Spotlight => state.spotlight ^= true,
            Action::Wordy => state.wordy ^= true,
            Action::Escape => self.escape(),
            Action::Dialog(None) => _ = self.close_dialog(),
            Action::Dialog(dialog) => self.dialog = dialog,
            Action::SelectPhoneTab(sheet) => state.phone_tab = sheet,
            Action::ShowTransport => state.shows_transport = true,
            Action::PaintCover(chapter, address) => {
                state.covers.insert(chapter, None);
                let cover = async move { Action::Cover(chapter, Thumbnail::of_stop(address).await) };
                self.start(TaskScope::Background, cover);
            }
            Action::Cover(chapter, cover) => _ = state.covers.insert(chapter, cover),
            Action::Section(section) => state.section = section,
            Action::SelectObject(object, grasp) => (state.object, state.grasp) = (object, grasp),
            Action::Duplicate => {
                let (setup, scene) = (&state.document.setup, state.snapshot.scene.as_ref());
                let (copy, edits) = (
                    setup.object.len(),
                    scene.map(|scene| object_edits::duplicate(setup, scene, state.selected_object())),
                );
                self.edit(edits.unwrap_or_default())?;
                self.state.object =
                    if self.state.document.setup.object.len() > copy { copy } else { self.state.object };
            }
            Action::Delete => {
                let edit = Edit::remove(format!("object.{}", state.selected_object()));
                state.grasp = Selection::None;
                self.edit(vec![edit])?;
            }
            Action::NewScene => {
                let setup = Setup { conventions: state.preferences.conventions, ..Setup::parse(NEW_SCENE)? };
                self.open(setup);
                self.state.section = 0;
            }
            Action::Recents => {
                self.dialog = Some(Dialog::Recents(RecentsDialog::new(self.host.recents())));
            }
            Action::Recall(recent) => {
                self.open(Setup::parse(&recent.setup)?);
                let document = &mut self.state.document;
                (document.file, document.unsaved) = (recent.file.clone(), recent.unsaved);
                self.thumbnail.clone_from(&recent.thumbnail);
                self.watch();
            }
            Action::Sketch => state.sketch = Some(Vec::new()),
            Action::Corner(at) => state.sketch.iter_mut().for_each(|corners| corners.push(at)),
            Action::CloseSketch => {
                if let Some((corners, scene)) = state.sketch.take().zip(state.snapshot.scene.clone()) {
                    state.object = state.document.setup.object.len();
                    let edits = edits::add_drawn_polygon(&state.document.setup, &scene, &corners);
                    self.edit(edits)?;
                }
            }
            Action::Polygon(corners) => {
                let setup = corners.setup(state.preferences.conventions)?;
                self.open(setup);
            }
            Action::Demonstrate(mistake) => {
                diagnosis::demonstration(mistake).into_iter().for_each(|setup| self.open(setup))
            }
            Action::Mystery => {
                let avoid = state.document.setup.render.mistakes;
                mystery_bug::pick_setup(self.seed(), avoid).into_iter().for_each(|setup| self.open(setup));
            }
            Action::Guess(mistake) => self.guess(mistake),
            Action::GiveUp => {
                state.inquiry.is_given_up = true;
                state.document.setup.render.mistakes.iter().take(1).for_each(|mistake| self.guess(mistake));
            }
            Action::Culprit(anchor, instead) => {
                if state.inquiry.solved.is_some() {
                    state.inquiry.correct_step = Some(instead);
                    self.act(Action::Move(CursorMove::To(anchor)));
                }
            }
            Action::Diagnose => {
                let setup = state.document.setup.job();
                let scope = TaskScope::Job(Box::new(setup.clone()));
                let check = async move {
                    diagnosis::check_code(&setup)
                        .await
                        .map_or_else(Action::ShowProblem, |report| Action::Report(Some(Arc::new(report))))
                };
                self.start(scope, check);
            }
            Action::Report(report) => {
                state.checked.take_if(|_| report.is_none());
                state.report = report.as_ref().map(|report| Arc::new(report.panel()));
                if let Some((pixel, anchor)) = report.and_then(|report| report.first_wrong()) {
                    self.edit(vec![Edit::pick_pixel(pixel)])?;
                    self.act(Action::Move(CursorMove::To(anchor)));
                }
            }
            Action::File(errand) => self.run(errand)?,
            Action::ShowProblem(problem) => return Err(problem),
            Action::DismissNotice => state.notice = None,
            Action::Nothing => {}
        }
        Ok(())
    }

    /// Opens a setup, inside its lesson if it names one. A bare stop opens as it was left.
    pub(super) fn open(&mut self, mut setup: Setup) {
        let stop = setup.lesson.as_deref().and_then(lesson::find).transpose();
        if stop.is_err() {
            setup.lesson = None;
        }
        if let Ok(Some((lesson, stop))) = &stop
            && lesson.setup(*stop, false).as_ref() == Ok(&setup)
        {
            return self.act(Action::Lesson(Some(Arc::clone(lesson)), *stop));
        }
        self.wander(None);
        self.leave_practice();
        self.keep_changes();
        self.remember();
        self.state.document.open(setup, stop.clone().unwrap_or_default());
        self.arrive();
        stop.err().into_iter().for_each(|problem| self.complain(problem));
    }

    /// Starts afresh on the document that has just been opened.
    pub(super) fn arrive(&mut self) {
        let state = &mut self.state;
        (state.reader, state.attempt, state.touched) = (StopText::default(), AnswerAttempts::default(), false);
        (state.playing, state.beat, state.object, state.sketch) = (None, 0, 0, None);
        (state.notice, state.report, state.checked, state.inquiry) = (None, None, None, Mystery::default());
        (state.grasp, self.lectern.glide) = (Selection::None, None);
        (state.phone_tab, state.shows_transport) = (None, false);
        if state.document.setup.code != Default::default() {
            state.section = super::window::screen_layout::CODE;
        }
        let folder = state.document.lesson.as_ref().and_then(|(lesson, _)| lesson.writable_folder());
        state.course_editor.take_if(|writing| Some(writing.draft.folder.as_path()) != folder);
        (self.dialog, self.state.has_stale_panels, self.kept, self.thumbnail) = (None, true, None, None);
        self.record(|_| {});
        self.watch();
        self.proofread();
        self.send(CursorMove::To(self.state.document.cursor.clone()));
    }

    /// Reports a fact that the open stop of a lecturer's own lesson quotes in vain.
    pub(super) fn proofread(&mut self) {
        if let Some((lesson, stop)) = self.state.document.lesson.clone().filter(|(lesson, _)| lesson.folder.is_some()) {
            let words = &lesson.stop_prose(stop, self.state.preferences.language).source;
            let has = |c| self.context.fonts_mut(|fonts| fonts.has_glyph(&egui::FontId::default(), c));
            let lacking = if self.context.cumulative_pass_nr() > 0 {
                super::widgets::fonts::missing_characters(words).replace(has, "")
            } else {
                String::new()
            };
            if !lacking.is_empty() {
                self.state.notice = Some(Notice::Done(text!("write.undrawn", characters = lacking)));
            }
            self.undertake_here(async move {
                lesson
                    .check_facts(stop, &mut Session::default())
                    .await
                    .map_or_else(Action::ShowProblem, |()| Action::Nothing)
            });
        }
    }

    /// Goes back to what was open, when what was opened after it turns out to give no picture.
    pub(super) fn give_up_opening(&mut self, problem: Problem) {
        let document = &mut self.state.document;
        let problem = document
            .file
            .iter()
            .fold(problem, |problem, file| crate::open_by_name::locate_problem(problem, &file.path.to_string_lossy()));
        self.state.has_stale_panels = false;
        if document.lesson.is_none() && document.can_go(false) {
            document.go(false);
            document.clear_redo();
            self.arrive();
            self.complain(problem);
        }
    }

    pub(super) fn edit(&mut self, mut edits: Vec<Edit>) -> Result<(), Problem> {
        let state = &mut self.state;
        if edits.iter().any(|edit| state.document.is_locked(&edit.key)) {
            state.notice = Some(Notice::Done(text!("question-locked")));
            return Ok(());
        }
        let view = &state.document.setup.view;
        let chosen = edits
            .iter()
            .find(|edit| edit.key == "render.algorithm")
            .and_then(|edit| edit.value.clone()?.try_into().ok());
        let is_exploring = view.explore || state.document.lesson.is_none();
        if chosen.is_some_and(|method| {
            is_exploring && catalog::panel_ids(&view.panels).any(|id| catalog::panel(id, method).is_none())
        }) {
            edits.extend(["view.panels", "view.widths"].map(Edit::remove));
        }
        state.touched = true;
        state.document.edit(&edits, state.snapshot.scene.as_deref().filter(|_| !state.has_stale_panels))
    }

    /// From a finished picture the way in leads to the picked pixel; otherwise to the next point that is lit.
    fn step_into(&mut self, inward: bool) -> Result<(), Problem> {
        let Some(step) = self.state.snapshot.step.clone() else { return Ok(()) };
        if !catalog::entry(self.state.method()).levels.contains(&Level::Term) || !inward && !step.line.is_inner() {
            return Ok(());
        }
        if let Some(pixel) = self.state.document.setup.view.pixel.filter(|_| step.at_end && step.step_into.is_none()) {
            self.state.notice = Some(Notice::Done(text!("step-never-lit", pixel = pixel)));
            return Ok(());
        }
        let level = if inward { Level::Term } else { Level::Line };
        self.edit(vec![edits::assign("view.by", level)])?;
        self.act(Action::Move(match step.step_into {
            Some(anchor) => CursorMove::BackTo(anchor),
            None if step.at_end => CursorMove::To(Anchor::on(&phong::COLOR, Place::NOWHERE)),
            None => CursorMove::By(level, 1),
        }));
        Ok(())
    }

    fn toggle_play(&mut self) {
        if self.state.playing.take().is_some() {
            return;
        }
        if self.state.snapshot.step.as_ref().is_none_or(|step| step.at_end || step.at_limit) {
            self.send(CursorMove::To(Anchor::start()));
        } else {
            self.send(CursorMove::By(self.state.level(), 1));
        }
        (self.owed, self.state.touched) = (0.0, true);
        self.state.playing = Some(self.context.input(|input| input.time));
    }

    fn guess(&mut self, mistake: Mistake) {
        let setup = self.state.document.setup.job();
        if !setup.render.mistakes.contains(mistake) {
            return self.state.inquiry.ruled_out.push(mistake);
        }
        self.state.inquiry.solved = Some(mistake);
        self.undertake_here(async move {
            let found = mystery_bug::first_wrong_step(&setup).await;
            found.map_or_else(Action::ShowProblem, |(anchor, instead)| Action::Culprit(anchor, instead))
        });
    }

    /// Says whether one was open.
    pub(super) fn close_dialog(&mut self) -> bool {
        let was_open = self.dialog.is_some();
        self.dialog = self.dialog.take().and_then(Dialog::closed);
        was_open
    }

    fn escape(&mut self) {
        let had_dialog = self.close_dialog();
        let state = &mut self.state;
        let backed_out = had_dialog
            || std::mem::take(&mut state.blank)
            || std::mem::take(&mut state.spotlight)
            || state.ink.tool.take().is_some()
            || state.sketch.take().is_some()
            || state.notice.take().is_some()
            || std::mem::take(&mut state.grasp) == Selection::Held
            || std::mem::take(&mut state.preferences.presenting);
        if !backed_out && state.exercise_on_screen().is_none() {
            self.tasks.clear();
        }
        if !backed_out && !state.snapshot.settled {
            self.act(Action::Halt(true));
        }
    }
}
