//! Tests of two windows that keep their work in one folder, and of moving work from one folder to another.

use super::{
    attempts::{labelled_code, lighting_exercise, new_home},
    no_lost_work::recent_documents,
    save_open_export::open_with_home,
};
use crate::{
    app::{
        document::action::DocumentAction,
        exercise::action::ExerciseAction,
        files::{action::FileAction, purpose::FilePurpose},
        platform::{folder_store::FolderStore, headless::Headless},
        preferences::Preferences,
        storage::{backup, store::Store},
        window::action::WindowAction,
    },
    exhibit::Edit,
    teaching::{
        assignment::{Assignment, Student, Task},
        exercise::Difficulty,
    },
};
use egui::{Event, Key, Modifiers};
use std::{fs, path::Path};

fn task(exercise: &str) -> Task {
    Task { exercise: Some(exercise.to_owned()), ..Task::default() }
}

/// Opens a window, lets `prepare` work in it, and opens a second window on what the first has saved.
fn two_windows(home: &Path, prepare: impl FnOnce(&mut Headless)) -> [Headless; 2] {
    let mut first = open_with_home(home);
    prepare(&mut first);
    first.app.save_now();
    [first, open_with_home(home)]
}

fn begin_assignment(screen: &mut Headless) {
    let tasks = vec![task("perspective"), task("texels")];
    screen.act(ExerciseAction::Begin(Assignment { title: "Week 3".to_owned(), tasks, ..Assignment::default() }));
    screen.act(ExerciseAction::Sign(Student::new("", "Ada")));
}

impl Headless {
    fn gain_focus(&mut self) {
        self.offscreen.events.push(Event::WindowFocused(true));
        self.settle();
    }
}

#[test]
fn a_key_in_a_stale_window_does_not_erase_a_finished_task() {
    let home = new_home();
    let [mut first, mut second] = two_windows(home.path(), begin_assignment);
    second.finish_task();
    second.app.save_now();
    let finished = second.active().answers().clone();
    // No frame is run before the key, so the first window has taken nothing in.
    first.app.act(ExerciseAction::SetAnswer(0, "987".to_owned()));
    first.app.save_now();
    first.settle();
    assert!(finished.score.is_some() && *first.active().answers() == finished);
    assert!(first.visible_text().contains("987"));
    drop([second, first]);
    assert_eq!(*open_with_home(home.path()).active().answers(), finished);
}

#[test]
fn a_window_shows_the_others_answers_when_the_store_changes_or_it_gains_the_focus() {
    let home = new_home();
    let [mut first, mut second] = two_windows(home.path(), begin_assignment);
    second.act(ExerciseAction::SetAnswer(0, "1".to_owned()));
    second.app.save_now();
    first.gain_focus();
    assert_eq!(first.active().answers().typed_in(0), "1");

    first.act(ExerciseAction::GoToTask(1));
    first.act(ExerciseAction::SetAnswer(0, "2".to_owned()));
    let has_arrived = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        second.settle();
        second.active().work().answers[1].typed_in(0) == "2"
    });
    assert!(has_arrived && second.active().work().task == 0);

    first.act(ExerciseAction::DeleteAttempt(first.active().work().clone()));
    first.app.save_now();
    second.gain_focus();
    assert!(second.app.state.exercise.is_none() && second.app.state.progress.attempts().count() == 0);
}

#[test]
fn two_versions_of_code_are_both_kept() {
    let home = new_home();
    let mut windows = two_windows(home.path(), |screen| screen.act(lighting_exercise()));
    let versions = ["one", "two"].map(labelled_code);
    for (window, code) in windows.iter_mut().zip(&versions) {
        window.app.act(DocumentAction::Edit(vec![Edit::set("code.light", code.as_str())]));
        window.app.save_now();
    }
    let [first, _] = &mut windows;
    first.gain_focus();
    let shown = first.lighting_code().unwrap().to_owned();
    assert_eq!(first.active().answers().typed_in(0), shown);
    first.click_text("Code of 3 lines");
    let mut reached = [shown.clone(), first.lighting_code().unwrap().to_owned()];
    reached.sort();
    assert_eq!(reached, versions);
    first.click_text("Code of 3 lines");
    assert_eq!(first.active().answers().typed_in(0), shown);
}

#[test]
fn the_class_list_and_the_draft_are_merged_and_each_window_keeps_its_settings() {
    let home = new_home();
    let [mut first, mut second] =
        two_windows(home.path(), |screen| screen.app.state.preferences.class = "Ada".to_owned());
    for (window, student, exercise) in [(&mut first, "Bo", "texels"), (&mut second, "Cy", "phong")] {
        let mut preferences = Preferences { dark: student == "Bo", ..window.app.state.preferences.clone() };
        preferences.class += &format!("\n{student}");
        preferences.draft.tasks.push(task(exercise));
        window.app.act(WindowAction::SetPreferences(Box::new(preferences)));
        window.app.save_now();
    }
    assert!(!second.app.state.preferences.dark);
    drop([first, second]);
    let preferences = open_with_home(home.path()).app.state.preferences.clone();
    let mut class: Vec<&str> = preferences.class.lines().collect();
    class.sort();
    assert!(class == ["Ada", "Bo", "Cy"] && preferences.draft.tasks.len() == 2 && preferences.dark);
}

#[test]
fn a_stale_window_keeps_the_others_changes_to_a_stop() {
    let home = new_home();
    let open_stop = |screen: &mut Headless| screen.act(FileAction::Open("scanline:5".to_owned()));
    let [mut first, mut second] = two_windows(home.path(), open_stop);
    second.set("object.0.kd", 0.125);
    second.app.save_now();
    first.gain_focus();
    first.press(Modifiers::NONE, Key::ArrowRight);
    let cursor = first.app.state.document.cursor().clone();
    drop([second, first]);

    let mut screen = open_with_home(home.path());
    open_stop(&mut screen);
    let document = &screen.app.state.document;
    assert!(document.get("object.0.kd") == Some(&0.125.into()) && *document.cursor() == cursor);
}

#[test]
fn save_does_not_overwrite_what_another_window_has_saved() {
    let home = new_home();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.toml");
    fs::write(&path, "image.size = [8, 8]\n[[object]]\nshape = 'cube'\n").unwrap();
    let [mut first, mut second] = two_windows(home.path(), |screen| screen.use_path(FilePurpose::Open, &path));
    first.set("object.0.kd", 0.125);
    second.set("object.0.ks", 0.375);
    second.act(FileAction::Save);
    first.app.act(FileAction::Save);
    assert!(first.app.state.dialog().is_some() && fs::read_to_string(&path).unwrap().contains("0.375"));
    drop([first, second]);
    assert!(recent_documents(home.path()).iter().any(|recent| recent.unsaved && recent.setup.contains("0.125")));
}

#[test]
fn the_folder_is_locked_against_other_processes() {
    let home = new_home();
    let lock = FolderStore(home.path().to_owned()).lock();
    let other = fs::File::open(home.path().join("lock")).unwrap();
    assert!(other.try_lock().is_err());
    drop(lock);
    other.lock().unwrap();
}

#[test]
fn a_backup_is_merged_into_the_work_that_is_there_and_everything_can_be_deleted() {
    let [phone_home, laptop_home] = [new_home(), new_home()];
    let mut phone = open_with_home(phone_home.path());
    phone.set("object.0.kd", 0.125);
    begin_assignment(&mut phone);
    phone.finish_task();
    let mut texts = phone.app.with_services(backup::export).unwrap();
    texts.insert("recent-../../escaped".to_owned(), String::new());

    let [mut laptop, mut second] = two_windows(laptop_home.path(), |screen| {
        screen.begin("texels", Difficulty::Easy);
        screen.act(ExerciseAction::SetAnswer(0, "1".to_owned()));
        begin_assignment(screen);
    });
    for _ in 0..2 {
        laptop.app.with_services(|state, services| backup::restore(state, services, &texts)).unwrap();
    }
    second.gain_focus();
    for window in [&laptop, &second] {
        assert!(
            window.active().answers() == phone.active().answers() && window.app.state.progress.attempts().count() == 2
        );
    }
    assert!(recent_documents(laptop_home.path()).iter().map(|recent| recent.unsaved).eq([true]));

    laptop.app.with_services(backup::delete_all).unwrap();
    second.gain_focus();
    drop([laptop, second]);
    let store = FolderStore(laptop_home.path().to_owned());
    assert!(recent_documents(laptop_home.path()).is_empty());
    assert!(store.names().iter().all(|name| !store.get(name).unwrap().unwrap().contains("Ada")));
}
