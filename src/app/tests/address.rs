//! Tests that a browser's address names what is on the screen, and that reloading, Back and Forward lose nothing.

use super::failing_store::{LimitedHost, LimitedStore};
use crate::{
    app::{
        action::Action,
        dialog::Dialog,
        document::action::DocumentAction,
        exercise::action::ExerciseAction,
        files::action::FileAction,
        lesson::action::LessonAction,
        offscreen::OffscreenUi,
        platform::{
            address::{self, Address, Entry, TabHistory},
            headless::Headless,
        },
        window::action::WindowAction,
    },
    base::{Conventions, Size},
    engine::setup::{Setup, share_string},
    exhibit::Edit,
    open_by_name,
    teaching::{
        assignment::{Assignment, Student, Task},
        exercise::Difficulty,
        lesson,
    },
};
use std::{cell::RefCell, rc::Rc, sync::Arc};

#[derive(Default)]
struct History {
    entries: Vec<Entry>,
    current: usize,
    has_arrived: bool,
}

impl TabHistory for Rc<RefCell<History>> {
    fn take_arrival(&mut self) -> Option<Entry> {
        let mut history = self.borrow_mut();
        std::mem::take(&mut history.has_arrived).then(|| history.entries[history.current].clone())
    }

    fn push(&mut self, entry: Entry) {
        let History { entries, current, .. } = &mut *self.borrow_mut();
        *current += 1;
        entries.truncate(*current);
        entries.push(entry);
    }

    fn replace(&mut self, entry: Entry) {
        let History { entries, current, .. } = &mut *self.borrow_mut();
        entries[*current] = entry;
    }
}

struct Tab {
    screen: Headless,
    address: Address<Rc<RefCell<History>>>,
    history: Rc<RefCell<History>>,
    store: Arc<LimitedStore>,
}

fn link(fragment: &str) -> Entry {
    Entry { fragment: fragment.to_owned(), note: None }
}

impl Tab {
    fn open(store: &Arc<LimitedStore>, fragment: &str) -> Self {
        Self::load(store, Rc::new(RefCell::new(History { entries: vec![link(fragment)], ..History::default() })))
    }

    fn load(store: &Arc<LimitedStore>, history: Rc<RefCell<History>>) -> Self {
        history.borrow_mut().has_arrived = true;
        let offscreen = OffscreenUi::new(Size::new(1280, 720), 1.0);
        let host = Box::new(LimitedHost(Arc::clone(store)));
        let (app, address) = Address::start(&offscreen.context, host, Rc::clone(&history));
        let mut tab = Self { screen: Headless { app, offscreen }, address, history, store: Arc::clone(store) };
        tab.settle();
        tab
    }

    fn settle(&mut self) {
        self.address.follow_user(&mut self.screen.app);
        self.screen.settle();
        self.address.follow_app(&self.screen.app.state);
    }

    fn act(&mut self, action: impl Into<Action>) {
        self.screen.app.act(action);
        self.settle();
    }

    fn reload(&mut self) {
        *self = Self::load(&self.store, Rc::clone(&self.history));
    }

    fn go(&mut self, steps: isize) {
        let current = self.history.borrow().current.checked_add_signed(steps).unwrap();
        self.history.borrow_mut().current = current;
        self.history.borrow_mut().has_arrived = true;
        self.settle();
    }

    fn follow_link(&mut self, fragment: &str) {
        self.history.push(link(fragment));
        self.go(0);
    }

    fn fragment(&self) -> String {
        let history = self.history.borrow();
        history.entries[history.current].fragment.clone()
    }

    fn first_answer(&self) -> &str {
        self.screen.active().answers().typed_in(0)
    }
}

fn week_3() -> String {
    let task = Task { exercise: Some("perspective".to_owned()), ..Task::default() };
    Assignment { title: "Week 3".to_owned(), tasks: vec![task], ..Assignment::default() }.share_string().unwrap()
}

#[test]
fn an_assignment_stays_in_the_address_before_and_after_a_name_is_given() {
    let mut tab = Tab::open(&LimitedStore::new(), &week_3());
    tab.reload();
    assert_eq!(tab.fragment(), week_3());
    assert!(tab.screen.visible_text().contains("Week 3"));
    // The first lesson, which lies under the assignment, has taken no time from it.
    assert!(tab.screen.app.state.snapshot.panels.is_empty());

    tab.act(ExerciseAction::Sign(Student::new("", "Ada")));
    tab.act(ExerciseAction::SetAnswer(0, "417".to_owned()));
    tab.reload();
    assert_eq!((tab.fragment(), tab.first_answer()), (week_3(), "417"));
    assert_eq!(tab.history.borrow().entries.len(), 1);
}

#[test]
fn each_tab_reloads_its_own_student_or_stop() {
    let store = LimitedStore::new();
    let mut reader = Tab::open(&store, "scanline:1");
    let students = ["Ada", "Bo"].map(|name| {
        let mut tab = Tab::open(&store, &week_3());
        tab.act(ExerciseAction::Sign(Student::new("", name)));
        tab.act(ExerciseAction::SetAnswer(0, name.len().to_string()));
        tab
    });
    reader.reload();
    assert!(reader.screen.app.state.exercise.is_none() && reader.fragment() == "scanline:1");
    for (mut tab, answer) in students.into_iter().zip(["3", "2"]) {
        tab.reload();
        assert_eq!(tab.first_answer(), answer);
    }
}

#[test]
fn back_and_forward_return_to_each_stop_scene_and_attempt_as_it_was_left() {
    let mut tab = Tab::open(&LimitedStore::new(), "scanline:1");
    assert!(tab.screen.app.state.progress.record(&lesson::course()[0], 0).is_none());
    tab.act(LessonAction::NextStop);
    let cube = Setup::parse("image.size = [8, 8]\n[[object]]\nshape = 'cube'").unwrap();
    tab.follow_link(&share_string::encode(&cube).unwrap());
    tab.act(DocumentAction::Edit(vec![Edit::set("object.0.kd", 0.125)]));
    tab.follow_link("exercise:perspective:5");
    tab.act(ExerciseAction::SetAnswer(0, "417".to_owned()));
    tab.follow_link("exercise:perspective:6:hard");
    let fragments = Vec::from_iter(tab.history.borrow().entries.iter().map(|entry| entry.fragment.clone()));
    assert_eq!(fragments, ["scanline:1", "scanline:2", "", "exercise:perspective:5", "exercise:perspective:6:hard"]);

    tab.go(-3);
    assert!(tab.screen.app.state.exercise.is_none() && tab.screen.app.stop() == "scanline:2");
    tab.reload();
    tab.go(1);
    assert_eq!(tab.screen.app.state.document.get("object.0.kd"), Some(&0.125.into()));
    tab.go(1);
    assert_eq!(tab.first_answer(), "417");
    tab.go(1);
    assert!(tab.screen.active().task().level.is_hard());
    assert_eq!(tab.history.borrow().entries.len(), fragments.len());
}

#[test]
fn a_shared_copy_of_a_stop_and_the_readers_own_version_are_separate_entries() {
    let diffuse = |tab: &Tab| tab.screen.app.state.document.get("object.0.kd").cloned();
    let mut tab = Tab::open(&LimitedStore::new(), "scanline:1");
    tab.act(DocumentAction::Edit(vec![Edit::set("object.0.kd", 0.125)]));
    let sent = open_by_name::open("scanline:1", &[Edit::set("object.0.kd", 0.25)]).unwrap();
    tab.follow_link(&share_string::encode(&sent).unwrap());
    tab.reload();
    assert_eq!((tab.fragment().as_str(), diffuse(&tab)), ("scanline:1", Some(0.25.into())));
    tab.go(-1);
    assert_eq!(diffuse(&tab), Some(0.125.into()));
    tab.go(1);
    assert_eq!(diffuse(&tab), Some(0.25.into()));
}

#[test]
fn back_does_not_discard_what_is_typed_in_a_dialog() {
    let mut tab = Tab::open(&LimitedStore::new(), "scanline:1");
    tab.act(LessonAction::NextStop);
    tab.act(WindowAction::OpenDialog(Dialog::Vertices(Default::default())));
    tab.screen.paste("(4, 17)");
    tab.go(-1);
    assert!(tab.screen.visible_text().contains("(4, 17)") && tab.fragment() == "scanline:2");
    tab.act(WindowAction::CloseDialog);
    tab.go(-1);
    assert_eq!(tab.screen.app.stop(), "scanline:1");
}

#[test]
fn a_course_with_any_name_is_in_the_address_and_a_bad_link_is_not() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("第 3 周 #100%41");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("lesson.toml"), "[[stop]]\nsetup.image.size = [8, 8]\n").unwrap();
    std::fs::write(folder.join("en.md"), "# Mine\n\n## First\n\nWords.\n").unwrap();
    let mut tab = Tab::open(&LimitedStore::new(), "scanline:1");
    tab.act(FileAction::Open(folder.display().to_string()));
    let fragment = tab.fragment();
    assert!(fragment.ends_with("%E7%AC%AC%203%20%E5%91%A8%20%23100%2541:1"), "{fragment}");

    let mut other = Tab::open(&LimitedStore::new(), &fragment);
    assert_eq!(other.screen.app.stop(), tab.screen.app.stop());
    other.follow_link("no-such-lesson:1");
    assert!(other.screen.app.state.per_document.notice.is_some() && other.fragment() == fragment);
}

#[test]
fn an_exercises_address_names_its_numbers_level_and_polygon() {
    let conventions = Conventions::default();
    let find = |address: &str| Assignment::find(address, conventions).unwrap();
    let easy = Task { exercise: Some("active-edges".to_owned()), seed: Some(7), ..Task::default() };
    let hard = Task { level: Difficulty::Hard, ..easy.clone() };
    let own = Task { polygon: Some("(1, 1) (6, 2)\n(3, 7)".to_owned()), ..easy.clone() };
    for (task, rest) in [(easy, "7"), (hard, "7:hard"), (own, "7:easy:(1, 1) (6, 2)\n(3, 7)")] {
        let practice = Assignment::free_practice(task, conventions);
        let address = format!("exercise:active-edges:{rest}");
        assert_eq!(practice.address().as_ref(), Ok(&address));
        assert_eq!(find(&address), Ok(practice));
    }
    for wrong in ["active-edges:x", "active-edges:7:fiendish", "active-edges:7:easy:no", "perspective:7:easy:(1, 1)"] {
        assert!(find(&format!("exercise:{wrong}")).is_err(), "{wrong}");
    }
}

#[test]
fn the_query_may_ask_to_embed_and_is_left_out_of_links() {
    for query in ["?embed", "?embed=1", "?from=chat&embed", "?embed&lang=zh", "?a&embed=&b"] {
        assert!(address::asks_to_embed(query), "{query}");
    }
    for query in ["", "?embedded", "?from=embed", "?embed=0", "?embed=false"] {
        assert!(!address::asks_to_embed(query), "{query}");
    }
    for rest in ["", "?embed#phong:2", "#a?b"] {
        assert_eq!(address::site_of(&format!("http://campus.test/cg/{rest}")), "http://campus.test/cg/");
    }
}
