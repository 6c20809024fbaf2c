//! A seeded run of two desktop windows on one folder, which must lose nothing that is typed into either.
//!
//! Each thing that is typed is a new word, added to whatever its window shows. Nothing is ever deleted, so every word must
//! be found again in the end. The windows save on threads of their own, so a seed fixes what is done but not the timing.
//!
//! By default there is one short run. The environment variable `PIXELSTEP_SEEDS` asks for longer ones.

use super::{
    course_saving::write_course,
    gradebook::{BALL, assignment, hand_in, home_at_tiny_scene},
    save_open_export::open_with_home,
};
use crate::{
    app::{
        code_editor::action::CodeEditorAction,
        course_editor::action::{CourseEdit, CourseEditorAction},
        dialog::Dialog,
        document::action::DocumentAction,
        exercise::{action::ExerciseAction, state::BlankStatus},
        files::action::FileAction,
        gradebook::action::GradebookAction,
        lesson::action::LessonAction,
        platform::{folder_store::FolderStore, headless::Headless},
        storage::recents,
        window::action::WindowAction,
    },
    base::Language,
    engine::setup::{Setup, share_string},
    exhibit::Edit,
    scene::student_code::CodePart,
    teaching::{
        assignment::{Assignment, StudentWork, Task},
        exercise::Difficulty,
        lesson::Lesson,
    },
    testing::requested_seeds,
};
use egui::{Event, Id, Key, Modifiers};
use fastrand::Rng;
use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};
use strum::{EnumIter, IntoEnumIterator};

const SHORT_RUN: usize = 36;
const LONG_RUN: usize = 90;
/// An exercise in code whose picture is small.
const CODE_EXERCISE: &str = "code-depth-test";

/// The kinds of work, each of which is looked for in its own place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
enum Work {
    Practice,
    Assignment,
    CodeExercise,
    OwnCode,
    Course,
    HandIn,
    ClassList,
}

struct Run<'a> {
    /// The folder in which both windows save.
    home: &'a Path,
    course: PathBuf,
    random: Rng,
    /// The model: every word that has been typed, and where.
    typed: Vec<(Work, String)>,
    /// What has been done, for the message of a failure.
    log: Vec<String>,
}

impl Run<'_> {
    fn open_window(&self) -> Headless {
        open_with_home(self.home)
    }

    fn new_word(&mut self, work: Work) -> String {
        let word = format!("w{}z", self.typed.len());
        self.typed.push((work, word.clone()));
        self.log.push(format!("  types {word}"));
        word
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.random.u8(..count) == 0
    }

    fn work_on(&mut self, window: &mut Headless, work: Work) {
        if work != Work::HandIn && window.app.state.dialog().is_some() {
            window.act(WindowAction::CloseDialog);
        }
        match work {
            Work::Practice => self.practise(window),
            Work::Assignment => self.do_assignment(window),
            Work::CodeExercise => self.do_code_exercise(window),
            Work::OwnCode => self.write_own_code(window),
            Work::Course => self.edit_course(window),
            Work::HandIn => self.collect_hand_in(window),
            Work::ClassList => {
                let mut preferences = window.app.state.preferences.clone();
                preferences.class = format!("{}\n{}", preferences.class, self.new_word(work));
                window.app.act(WindowAction::SetPreferences(Box::new(preferences)));
            }
        }
    }

    fn practise(&mut self, window: &mut Headless) {
        if !window.is_in_exercise("perspective") {
            window.begin("perspective", Difficulty::Easy);
        }
        match self.random.u8(..8) {
            0 => window.act(ExerciseAction::NewNumbers),
            1 => window.act(ExerciseAction::SetLevel(Difficulty::Hard)),
            2 => window.act(ExerciseAction::SetLevel(Difficulty::Easy)),
            _ => {}
        }
        self.answer(window, Work::Practice);
    }

    fn do_assignment(&mut self, window: &mut Headless) {
        if !window.is_in_exercise("texels") {
            let Assignment { tasks, .. } = assignment("");
            let twice = Assignment { tasks: [tasks.clone(), tasks].concat(), ..assignment("Homework") };
            window.act(ExerciseAction::Resume(StudentWork::new(twice, "Ada")));
        }
        if self.one_in(3) {
            window.act(ExerciseAction::GoToTask(self.random.usize(..2)));
        }
        self.answer(window, Work::Assignment);
    }

    /// Adds a word to a blank, and sometimes has the stage marked.
    fn answer(&mut self, window: &mut Headless, work: Work) {
        let active = window.active();
        let open = active.current_stage().unwrap().1.blanks.clone().take(2);
        let open: Vec<usize> = open.filter(|&blank| active.blank_status(blank) == BlankStatus::Open).collect();
        let Some(blank) = self.random.choice(open) else {
            return window.app.act(ExerciseAction::GoToStage(usize::MAX));
        };
        let text = format!("{}{}", active.answers().typed_in(blank), self.new_word(work));
        window.app.act(ExerciseAction::SetAnswer(blank, text));
        if self.one_in(6) {
            window.app.act(ExerciseAction::GiveUp);
        }
    }

    fn do_code_exercise(&mut self, window: &mut Headless) {
        if !window.is_in_exercise(CODE_EXERCISE) {
            let task = Task { exercise: Some(CODE_EXERCISE.to_owned()), seed: Some(1), ..Task::default() };
            window.act(ExerciseAction::Begin(Assignment::free_practice(task, Default::default())));
        }
        self.type_code(window, Work::CodeExercise, CodePart::Draw);
        if self.one_in(8) {
            window.app.act(ExerciseAction::GiveUp);
        }
    }

    /// The code belongs to a scene from a link, or to a stop.
    fn write_own_code(&mut self, window: &mut Headless) {
        let state = &window.app.state;
        if state.exercise.is_some() || state.course_editor.is_some() || window.lighting_code().is_none() {
            let link = share_string::encode(&Setup::parse(BALL).unwrap()).unwrap();
            window.act(FileAction::Open(if self.one_in(2) { link } else { "scanline:5".to_owned() }));
        }
        // The default panels include the editor.
        let view = vec![Edit::set("view.explore", true), Edit::remove("view.panels"), Edit::remove("view.widths")];
        window.act(DocumentAction::Edit(view));
        if window.lighting_code().is_none() {
            window.act(CodeEditorAction::AddCode(CodePart::Light));
        }
        self.type_code(window, Work::OwnCode, CodePart::Light);
        match self.random.u8(..8) {
            0 => window.app.act(CodeEditorAction::RemoveCode(CodePart::Light)),
            1 => window.app.act(LessonAction::RestoreStop),
            _ => {}
        }
    }

    fn type_code(&mut self, window: &mut Headless, work: Work, part: CodePart) {
        let editor = Id::unique(("editor", part.key()));
        window.settle();
        window.offscreen.context.memory_mut(|memory| memory.request_focus(editor));
        let word = self.new_word(work);
        self.type_at_end(window, &format!("/* {word} */"));
    }

    fn edit_course(&mut self, window: &mut Headless) {
        if window.app.state.visible_course_editor().is_none() {
            window.app.act(FileAction::Open(self.course.display().to_string()));
            window.act(CourseEditorAction::ShowEditor);
        }
        let lesson = Arc::clone(&window.app.state.document.lesson().unwrap().0);
        let [from, to] = [(); 2].map(|()| self.random.usize(..lesson.stops().len()));
        match self.random.u8(..8) {
            0 => window.edit_course(CourseEdit::InsertPage(None)),
            1 => window.edit_course(CourseEdit::MoveStop { from, to }),
            2 => window.edit_course(CourseEdit::DuplicateStop(from)),
            3 => window.borrow_stop("scanline:5"),
            4 => window.act(LessonAction::OpenStop(lesson, from)),
            _ => {}
        }
        // Inserting nothing gives the field the focus.
        window.app.act(CourseEditorAction::InsertText(String::new()));
        let word = self.new_word(Work::Course);
        let separator = if self.one_in(2) { " " } else { "\n\n" };
        self.type_at_end(window, &format!("{separator}{word}"));
    }

    /// Types at the end of the field that has just been given the focus.
    fn type_at_end(&self, window: &mut Headless, text: &str) {
        window.run_one_frame();
        let is_ready = window.offscreen.context.text_edit_focused();
        let end = |pressed| Event::Key {
            key: Key::End,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::CTRL,
        };
        window.offscreen.events.extend([end(true), end(false), Event::Paste(text.to_owned())]);
        window.run_one_frame();
        let is_typed = is_ready && window.offscreen.context.text_edit_focused();
        assert!(is_typed, "{}\nno field has the focus in: {}", self.log.join("\n"), window.visible_text());
    }

    fn collect_hand_in(&mut self, window: &mut Headless) {
        let title = if self.one_in(3) { "Week 4" } else { "Week 3" };
        let text = hand_in(title, &self.new_word(Work::HandIn));
        if self.one_in(2) {
            window.app.act(FileAction::Open(text));
        } else {
            let chat = self.course.with_file_name("chat.txt");
            fs::write(&chat, text).unwrap();
            window.app.act(FileAction::Dropped(vec![chat]));
        }
    }

    /// Returns all the text of one kind of work that a user could get back to in `window`.
    fn find(&self, window: &mut Headless, work: Work) -> String {
        let progress = Arc::clone(&window.app.state.progress);
        let answers = progress.attempts().flat_map(|attempt| {
            let typed = attempt.work().answers.iter().flat_map(|answers| answers.typed.clone());
            typed.chain(attempt.other_answers().iter().map(|other| other.text.clone()))
        });
        match work {
            Work::Practice | Work::Assignment => answers.collect(),
            Work::CodeExercise | Work::OwnCode => {
                // A recent document that is not marked as unsaved may be dropped to make room, so it does not count.
                let store = FolderStore(self.home.to_owned());
                let unsaved = recents::list(&store).into_iter().filter(|entry| entry.unsaved);
                let documents = unsaved.map(|entry| recents::read(&store, &entry.name).unwrap().setup);
                let set_aside = progress.code_set_aside().map(|code| code.source.clone());
                window.act(FileAction::Open("scanline:5".to_owned()));
                answers.chain(documents).chain(set_aside).chain(window.lighting_code().map(str::to_owned)).collect()
            }
            Work::Course => {
                let lesson = Lesson::open(&self.course).unwrap();
                (0..lesson.stops().len())
                    .map(|stop| lesson.stop_prose(stop, Language::ENGLISH).source.clone())
                    .collect()
            }
            Work::HandIn => {
                let mut marked = String::new();
                for list in window.app.state.gradebook.hand_ins.lists().to_vec() {
                    window.act(GradebookAction::ChooseList(list.assignment));
                    let rows = window.app.state.gradebook.marks().hand_ins.iter();
                    marked.extend(rows.filter(|row| row.scores.is_ok()).map(|row| row.student.id.as_str()));
                }
                marked
            }
            Work::ClassList => window.app.state.preferences.class.clone(),
        }
    }
}

impl Headless {
    fn run_one_frame(&mut self) {
        self.offscreen.frame(|ui| self.app.frame(ui));
    }

    fn is_in_exercise(&self, id: &str) -> bool {
        self.app.state.exercise.as_ref().is_some_and(|active| active.task().exercise.as_deref() == Some(id))
    }
}

fn run(seed: u64, turns: usize) {
    let home = home_at_tiny_scene();
    let documents = tempfile::tempdir().unwrap();
    let course = write_course(documents.path());
    let mut run = Run {
        home: home.path(),
        course,
        random: Rng::with_seed(seed),
        typed: Vec::new(),
        log: vec![format!("seed {seed}")],
    };
    let mut windows = vec![run.open_window(), run.open_window()];
    let mut kinds: Vec<Work> = Work::iter().collect();
    run.random.shuffle(&mut kinds);
    for turn in 0..turns {
        // Both windows stay with one kind of work for a while, so that they get in each other's way.
        let stray_kind = run.random.usize(..kinds.len());
        let work = kinds[if run.one_in(5) { stray_kind } else { turn * kinds.len() / turns }];
        let index = run.random.usize(..2);
        run.log.push(format!("window {index}: {work:?}"));
        let window = &mut windows[index];
        run.work_on(window, work);

        // A window that is left alone draws no frames, and so goes stale.
        match run.random.u8(..12) {
            0 => {
                run.log.push("  restarts".to_owned());
                window.run_one_frame();
                drop(windows.remove(index));
                windows.insert(index, run.open_window());
            }
            1 | 2 if matches!(window.app.state.dialog(), Some(Dialog::Marks(_))) => window.click_background(),
            1 | 2 => window.press(Modifiers::NONE, Key::Escape),
            3 | 4 => {
                run.log.push("  gains the focus".to_owned());
                window.offscreen.events.push(Event::WindowFocused(true));
                window.settle();
            }
            5..8 => window.app.save_now(),
            _ => {}
        }
    }
    for mut window in windows {
        window.run_one_frame();
    }

    let mut window = run.open_window();
    for work in Work::iter() {
        let found = run.find(&mut window, work);
        let words = run.typed.iter().filter(|(kind, _)| *kind == work).map(|(_, word)| word);
        assert!(words.clone().next().is_some(), "seed {seed} typed nothing as {work:?}");
        let lost: Vec<&String> = words.filter(|word| !found.contains(*word)).collect();
        assert!(lost.is_empty(), "{}\nlost as {work:?}: {lost:?}\nfound: {found}", run.log.join("\n"));
    }
}

#[test]
fn two_windows_at_random_lose_nothing_that_was_typed() {
    let Some(seeds) = requested_seeds() else { return run(0, SHORT_RUN) };
    for seed in seeds {
        run(seed, LONG_RUN);
    }
}
