//! Tests of saving all of a user's work as one file, restoring it elsewhere, and deleting it.

use super::received_files::{GREEN, MATERIAL, RED, TRIANGLE, open_small_stop};
use crate::{
    app::{
        course_editor::action::{CourseEdit, CourseEditorAction},
        dialog::Dialog,
        files::{action::FileAction, purpose::FilePurpose},
        platform::headless::Headless,
        state::Notice,
        your_work::{action::YourWorkAction, backup_file::Backup},
    },
    base::{
        Language,
        files::{self, FileSet},
    },
    teaching::lesson,
    testing::TempFolder,
};
use egui::{Event, Key, Modifiers};
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1");
const SCENE: &str = "image.size = [8, 8]\n[[object]]\nmodel = 'models/model.obj'\n";
const PLAN: &str = "[[stop]]\nsetup = { image.size = [8, 8], object = [{ model = 'art/a.obj' }] }\n";

impl Headless {
    fn save_everything(&mut self, path: &Path) {
        self.act(YourWorkAction::SaveEverything);
        let Some(Dialog::Path(dialog, _)) = self.app.state.dialog() else { panic!("no path is asked for") };
        self.use_path(dialog.purpose().clone(), path);
    }

    fn drop_file(&mut self, path: &Path) {
        self.act(FileAction::Dropped(vec![path.to_owned()]));
    }

    /// The text of the first stop of each course that has been visited.
    fn course_texts(&self) -> Vec<String> {
        let text = |folder| lesson::find(folder).unwrap().unwrap().0.stop_prose(0, Language::ENGLISH).source.clone();
        self.app.state.progress.folders().into_iter().map(text).collect()
    }

    fn typed_answers(&self) -> Vec<String> {
        let attempts = self.app.state.progress.attempts();
        attempts.flat_map(|attempt| &attempt.work().answers).flat_map(|answers| answers.typed.clone()).collect()
    }
}

fn contents_of(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    files::read_file_set(folder, files::list_all(folder)).unwrap()
}

/// Answers an exercise, and opens a course and a scene from `documents`. Returns the course's folder.
fn do_some_work(screen: &mut Headless, documents: &TempFolder) -> PathBuf {
    screen.act(FileAction::Open("exercise:active-edges".to_owned()));
    screen.offscreen.events.push(Event::Text("4711".to_owned()));
    screen.settle();
    documents.write("week 1/art/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    documents.write("week 1/private.txt", "Not part of the course");
    documents.write("week 1/en.md", "# Week 1\n\n## A stop\n\nMy own words.\n");
    let plan = documents.write("week 1/lesson.toml", PLAN);
    screen.use_path(FilePurpose::Open, &plan);
    documents.write("models/model.obj", TRIANGLE);
    documents.write("models/model.mtl", MATERIAL);
    documents.write("models/textures/texture.ppm", RED);
    let scene = documents.write("scene.toml", SCENE);
    screen.use_path(FilePurpose::Open, scene);
    plan.parent().unwrap().to_owned()
}

#[test]
fn work_moves_to_another_machine_and_back_and_nothing_newer_is_overwritten() {
    let [home, other_home, stick] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let documents = TempFolder::new();
    let file = stick.path().join("all.pixelstep");
    let mut screen = open_small_stop(home.path());
    let course = do_some_work(&mut screen, &documents);
    screen.save_everything(&file);
    let source = fs::read_to_string(&file).unwrap();
    assert!(!source.contains(&*course.parent().unwrap().to_string_lossy()) && !source.contains("Not part"), "{source}");

    let mut other = open_small_stop(other_home.path());
    other.receive(&[("model.obj", TRIANGLE), ("model.mtl", MATERIAL), ("texture.ppm", GREEN)]);
    for _ in 0..2 {
        other.drop_file(&file);
        assert_eq!(other.recent_textures(), [RED, GREEN].map(str::to_owned).into());
        assert_eq!(other.recent_setups().iter().filter(|setup| setup.lesson.is_none()).count(), 2);
        assert!(other.typed_answers().contains(&"4711".to_owned()));
        assert!(matches!(&other.course_texts()[..], [text] if text.contains("My own words.")));
        assert!(other.recent_setups().iter().flat_map(|it| it.files()).all(|path| path.starts_with(other_home.path())));
    }

    // On the machine that it came from, the file adds nothing.
    let recent_count = screen.recent_setups().len();
    screen.drop_file(&file);
    assert_eq!((screen.recent_setups().len(), screen.course_texts().len()), (recent_count, 1));
    assert_eq!(["courses", files::OPENED_FOLDER].map(|name| files::list_all(&home.path().join(name)).len()), [0, 0]);

    documents.write("week 1/en.md", "# Week 1\n\n## A stop\n\nNewer words.\n");
    other.save_everything(&file);
    screen.drop_file(&file);
    assert_eq!(screen.recent_textures(), [RED, GREEN].map(str::to_owned).into());
    let texts = screen.course_texts().concat();
    assert!(texts.contains("Newer words.") && texts.contains("My own words."), "{texts}");
}

#[test]
fn a_texture_from_outside_its_models_folder_goes_with_it() {
    let [home, other_home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let documents = TempFolder::new();
    documents.write("models/model.obj", TRIANGLE);
    documents.write("models/model.mtl", MATERIAL);
    documents.write("textures/texture.ppm", RED);
    let mut screen = open_small_stop(home.path());
    screen.use_path(FilePurpose::Open, documents.write("scene.toml", SCENE));
    let file = home.path().join("all.pixelstep");
    screen.save_everything(&file);
    drop(documents);

    let mut other = open_small_stop(other_home.path());
    other.use_path(FilePurpose::Open, &file);
    assert_eq!(other.recent_textures(), [RED.to_owned()].into());
}

#[test]
fn edits_that_cannot_be_written_to_their_course_are_in_the_backup() {
    let [home, other_home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let documents = TempFolder::new();
    documents.write("week/en.md", "# Week\n\n## A page\n");
    let plan = documents.write("week/lesson.toml", "[[stop]]\npage = true\n");
    let mut screen = open_small_stop(home.path());
    screen.use_path(FilePurpose::Open, &plan);
    screen.act(CourseEditorAction::ShowEditor);
    fs::remove_dir_all(plan.parent().unwrap()).unwrap();
    let edit = CourseEdit::SetText { title: "A page".to_owned(), markdown: "Typed too late.".to_owned() };
    screen.act(CourseEditorAction::Edit(edit));
    let file = home.path().join("all.pixelstep");
    screen.save_everything(&file);

    let mut other = open_small_stop(other_home.path());
    other.drop_file(&file);
    assert!(other.course_texts().concat().contains("Typed too late."));
}

#[test]
fn what_a_browser_and_a_desktop_saved_in_format_1_is_restored_whole() {
    for name in ["browser.pixelstep", "desktop.pixelstep"] {
        let home = tempfile::tempdir().unwrap();
        let mut screen = open_small_stop(home.path());
        screen.use_path(FilePurpose::Restore, Path::new(FIXTURES).join(name));
        assert_eq!(screen.recent_textures(), [RED.to_owned()].into(), "{name}");
        assert!(screen.typed_answers().contains(&"4711".to_owned()), "{name}");
        assert!(screen.course_texts().concat().contains("My own words."), "{name}");
    }
}

#[test]
fn a_backup_reaches_nothing_outside_the_apps_folder() {
    let home = tempfile::tempdir().unwrap();
    let outside = TempFolder::new();
    let victim = outside.write("mine/lesson.toml", "[[stop]]\npage = true\n");
    let folder = victim.parent().unwrap();
    outside.write("mine/en.md", "# Mine\n\n## A page\n");
    let before = contents_of(folder);

    let setup = format!("lesson = '{0}:1'\n[[object]]\nshape = 'cube'\ntexture.image = '{0}/en.md'", folder.display());
    let recent = toml::toml! { setup = setup file.path = (victim.display().to_string()) };
    let stored = [
        ("recent-1", recent.to_string()),
        ("../outside", "a = 1".to_owned()),
        ("preferences", format!("course = '{}'", folder.display())),
        ("progress", format!("[stop.'{}:1']\nat = 1", folder.display())),
    ];
    let course = FileSet::from([("lesson.toml".into(), b"[[stop]]".to_vec())]);
    let backup = Backup {
        stored: stored.into_iter().map(|(name, text)| (name.to_owned(), text)).collect(),
        folders: [folder.join("../other"), "..".into()].into_iter().map(|name| (name, course.clone())).collect(),
    };
    let mut screen = open_small_stop(&home.path().join("app"));
    screen.drop_file(&outside.write("a.pixelstep", backup.to_text().unwrap()));
    assert_eq!(screen.recent_setups().len(), 1);
    assert_eq!(contents_of(folder), before);
    assert_eq!(files::list(folder.parent().unwrap()).len(), 2);
    assert_eq!(files::list(home.path()), [home.path().join("app")]);
    for (name, bytes) in contents_of(home.path()) {
        assert!(!String::from_utf8_lossy(&bytes).contains(&*folder.to_string_lossy()), "{name:?}");
    }
}

#[test]
fn a_damaged_backup_is_named_and_restores_nothing() {
    let home = tempfile::tempdir().unwrap();
    let folder = TempFolder::new();
    let mut screen = open_small_stop(home.path());
    let bad_progress = "format = 1\nentries = 2\nstored.progress = 'stop = 3'\nfolder.a.text.'a.obj' = 'v'";
    for source in ["", "\u{0}PNG", "format = 1\nentries = 3\nstored.progress = ''", bad_progress] {
        screen.drop_file(&folder.write("mine.pixelstep", source));
        let Some(Notice::Problem(problem)) = &screen.app.state.per_document.notice else { panic!("{source}") };
        assert!(problem.to_string().contains("mine.pixelstep"), "{problem}");
        assert!(!home.path().join(files::OPENED_FOLDER).exists());
    }
}

#[test]
fn deleting_removes_what_the_app_keeps_and_spares_the_users_own_folders() {
    let home = tempfile::tempdir().unwrap();
    let documents = TempFolder::new();
    let mut screen = open_small_stop(home.path());
    let course = do_some_work(&mut screen, &documents);
    let own_files = contents_of(course.parent().unwrap());
    screen.receive(&[("first.obj", TRIANGLE)]);
    screen.receive(&[("second.obj", TRIANGLE), ("model.mtl", MATERIAL)]);
    let second = screen.app.state.document.setup().files()[0].parent().unwrap().to_owned();
    screen.act(YourWorkAction::Show);
    for listed in ["Week 1", "first.obj", "second.obj, model.mtl", "1 attempt"] {
        assert!(screen.visible_text().contains(listed), "{listed}: {}", screen.visible_text());
    }

    screen.act(YourWorkAction::DeleteItem(second.clone()));
    screen.act(YourWorkAction::DeleteItem(course.clone()));
    assert!(!second.exists() && screen.app.problem().is_none());
    assert!(screen.visible_text().contains("first.obj") && !screen.visible_text().contains("second.obj"));

    screen.act(YourWorkAction::DeleteEverything);
    screen.press(Modifiers::NONE, Key::Escape);
    drop(screen);
    for (name, bytes) in contents_of(home.path()) {
        let text = String::from_utf8_lossy(&bytes);
        assert!(["\"4711", ".obj", "week 1", "mtllib"].iter().all(|word| !text.contains(word)), "{name:?}: {text}");
    }
    assert_eq!(contents_of(course.parent().unwrap()), own_files);
}
