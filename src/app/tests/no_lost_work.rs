//! Tests that only the user destroys work: saving, reloading, dropping files, and the recent documents.

use super::{english, save_open_export::open_with_home};
use crate::{
    app::{
        action::Action,
        dialog::Dialog,
        document::{action::DocumentAction, recent_document::RecentDocument},
        files::{action::FileAction, export_format::ExportFormat, purpose::FilePurpose},
        lesson::action::LessonAction,
        mystery::action::MysteryAction,
        platform::{desktop_host::DesktopHost, folder_store::FolderStore, headless::Headless},
        state::{Notice, Zoom},
        storage::recents,
        window::{App, action::WindowAction},
    },
    base::{Mistake, Size, files, limits, sliced_task::block_on},
    engine::{
        session::Session,
        setup::{SceneLoader, Setup},
    },
    exhibit::Edit,
    open_by_name,
    teaching::{diagnosis::mystery_bug, lesson::Lesson},
};
use egui::{Event, Key, Modifiers};
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};
use tempfile::TempDir;

const BALL: &str = "# A ball\nimage.size = [16, 12]\n\n[[object]]\nshape = 'sphere' # round\nsegments = 4\n";
const PLAN: &str = "[setup]\nimage.size = [8, 8]\ncamera = { eye = [4, -4, 0], target = [4, -4, -4], height = 8 }\n\
    render.algorithm = 'scanline'\nobject = [{ polygon = [[1, -1, -4], [3, -7, -4], [7, -3, -4]] }]\n\n\
    [[stop]]\nsetup.cursor = { line = 'pair', row = 3 }\n";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn lesson_saying(words: &str) -> TempDir {
    folder_with(&[("lesson.toml", PLAN), ("en.md", &format!("# Mine\n\n## Spans\n\n{words}\n"))])
}

pub fn recent_documents(home: &Path) -> Vec<RecentDocument> {
    let store = FolderStore(home.to_owned());
    recents::list(&store).iter().map(|entry| recents::read(&store, &entry.name).unwrap()).collect()
}

fn opened(path: impl AsRef<Path>) -> Headless {
    let mut screen = Headless::open("scanline:1");
    screen.use_path(FilePurpose::Open, path);
    screen
}

impl Headless {
    fn shown_problem(&self) -> String {
        if let Some(Notice::Problem(problem)) = &self.app.state.per_document.notice {
            problem.to_string()
        } else {
            String::new()
        }
    }
}

#[test]
fn undo_does_not_take_back_the_name_and_comments_are_kept() {
    let folder = folder_with(&[("a.toml", BALL)]);
    let [a, b] = ["a.toml", "b.toml"].map(|name| folder.path().join(name));
    let mut screen = opened(&a);
    screen.set("object.0.ks", 0.25);
    screen.set("object.0.ks", 0.5);
    screen.use_path(FilePurpose::Save, &b);
    screen.press(Modifiers::COMMAND, Key::Z);
    screen.press(Modifiers::COMMAND, Key::S);
    assert!(
        fs::read_to_string(&a).unwrap() == BALL && Setup::open(&b).unwrap().get("object.0.ks") == Some(0.25.into())
    );

    let mut screen = opened(&a);
    screen.set("object.0.ks", 0.5);
    screen.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&a).unwrap(), format!("{BALL}ks = 0.5\n"));
    fs::write(&a, "half typed").unwrap();
    screen.press(Modifiers::COMMAND, Key::S);
    assert!(screen.visible_text().contains("a.toml already exists") && fs::read_to_string(&a).unwrap() == "half typed");
}

#[test]
fn a_name_is_completed_before_it_is_looked_for() {
    let folder = folder_with(&[("week1.toml", BALL)]);
    let typed = folder.path().join("week1");
    let file = folder.path().join("week1.toml");
    let mut screen = Headless::open("scanline:1");
    screen.act(WindowAction::OpenDialog(Dialog::path(FilePurpose::Save, &typed, None)));
    screen.press(Modifiers::NONE, Key::Enter);
    assert!(screen.visible_text().contains("week1.toml already exists") && fs::read_to_string(&file).unwrap() == BALL);
    screen.press(Modifiers::NONE, Key::Enter);
    assert_eq!(Setup::open(&file).unwrap().lesson.as_deref(), Some("scanline:1"));

    screen.use_path(FilePurpose::Export("picture", ExportFormat::Png), folder.path().join("my figure"));
    assert!(fs::read(folder.path().join("my figure.png")).unwrap().starts_with(b"\x89PNG"));
    assert_eq!(FilePurpose::Save.resolve(Path::new(" \"~/x\" ")), dirs::home_dir().unwrap().join("x.toml"));
}

#[test]
fn a_lesson_is_not_saved_over_or_garbled() {
    let folder = lesson_saying("Words.");
    let [plan, words] = ["lesson.toml", "en.md"].map(|name| folder.path().join(name));
    let mut screen = opened(folder.path());
    screen.use_path(FilePurpose::Save, &plan);
    assert!(screen.shown_problem().contains("add the scene as a stop"));
    let gbk = encoding_rs::GBK.encode("# 扫描线\n\n## 区间\n").0;
    fs::write(&words, &gbk).unwrap();
    screen.press(Modifiers::COMMAND, Key::D);
    assert!(screen.shown_problem().contains("en.md, line 1") && screen.shown_problem().contains("save it as UTF-8"));
    assert!(fs::read(&words).unwrap() == *gbk && fs::read_to_string(&plan).unwrap() == PLAN);
    fs::write(folder.path().join("a.toml"), encoding_rs::GBK.encode(&format!("# 球\n{BALL}")).0).unwrap();
    assert_eq!(Setup::open(&folder.path().join("a.toml")), Setup::parse(BALL));
}

#[test]
fn a_stop_keeps_a_removed_key_and_new_words_keep_the_scene() {
    let folder = lesson_saying("Words.");
    let mut screen = opened(folder.path());
    screen.act(DocumentAction::Edit(vec![Edit::remove("camera.height")]));
    let job = screen.app.state.document.setup().job();
    screen.press(Modifiers::COMMAND, Key::D);
    assert_eq!(Lesson::open(folder.path()).unwrap().setup(1).unwrap().job(), job);

    screen.set("object.0.kd", 0.25);
    screen.press(Modifiers::NONE, Key::ArrowRight);
    let before = screen.app.state.document.setup_with_cursor();
    fs::write(folder.path().join("en.md"), "# Mine\n## One\n## Two\nBetter").unwrap();
    screen.act(FileAction::Reload);
    assert!(screen.visible_text().contains("Better") && screen.app.state.document.setup_with_cursor() == before);
}

#[test]
fn a_mistyped_fact_and_a_missing_model_name_their_lines() {
    let folder = lesson_saying("First.\n\nThere are\n{{step.cuont}} pixels.");
    let problem =
        block_on(Lesson::open(folder.path()).unwrap().check_facts(0, &mut Session::default())).unwrap_err().to_string();
    assert!(problem.contains("en.md, line 8") && problem.ends_with("the nearest is step.count"), "{problem}");
    assert_eq!(opened(folder.path()).shown_problem(), problem);

    let folder = folder_with(&[("a.toml", "\n[[object]]\nmodel = 'gone.obj'")]);
    let problem = opened(folder.path().join("a.toml")).shown_problem();
    assert!(problem.contains("a.toml, line 3") && problem.ends_with("gone.obj: there is no such file"), "{problem}");
}

#[test]
fn a_dropped_image_completes_the_scene_only_if_its_whole_name_is_missing() {
    let folder = folder_with(&[
        ("tri.obj", "mtllib tri.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
        ("tri.mtl", "newmtl a\nmap_Kd old-wall.png\n"),
    ]);
    let mut screen = opened(folder.path().join("tri.obj"));
    for (name, is_asked_about) in [("wall.png", true), ("Old-Wall.png", false)] {
        let path = folder.path().join(name);
        fs::write(&path, crate::testing::sample_models::image(image::ImageFormat::Png)).unwrap();
        screen.act(FileAction::Dropped(vec![path]));
        assert_eq!(screen.app.state.dialog().is_some(), is_asked_about, "{name}");
    }
    assert!(screen.app.state.snapshot.scene.as_ref().unwrap().materials[0].texture.is_some());
}

#[test]
fn a_drop_answers_the_dialog_and_completes_the_scene() {
    let folder =
        folder_with(&[("tri.obj", "mtllib tri.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), ("a.toml", BALL)]);
    let drop = |screen: &mut Headless, name: &str| screen.act(FileAction::Dropped(vec![folder.path().join(name)]));
    let mut screen = Headless::open("phong:1");
    let objects = screen.app.state.document.setup().object.len();
    screen.act(FileAction::AskForPath(FilePurpose::AddModel));
    drop(&mut screen, "tri.obj");
    assert!(!screen.app.state.snapshot.scene.as_ref().unwrap().warnings.is_empty());
    fs::write(folder.path().join("tri.mtl"), "newmtl a\nKd 0 1 0\n").unwrap();
    drop(&mut screen, "tri.mtl");
    drop(&mut screen, "tri.obj");
    let scene = screen.app.state.snapshot.scene.clone().unwrap();
    assert!(scene.geometry.objects.len() == objects + 1 && scene.materials.last().unwrap().color == glam::Vec3::Y);

    screen.act(FileAction::AskForPath(FilePurpose::Compare));
    drop(&mut screen, "a.toml");
    let lights = |setup: &Setup| SceneLoader::default().build(setup).unwrap().lights;
    let [a] = &screen.app.state.document.setup().variants().unwrap()[..] else { panic!("nothing is compared") };
    let own = lights(&Setup::parse(BALL).unwrap());
    let shown = lights(a);
    assert!(
        shown.len() == 1
            && shown[0]
                .direction_and_distance(glam::DVec3::ZERO)
                .0
                .distance(own[0].direction_and_distance(glam::DVec3::ZERO).0)
                < 1e-3
    );
}

#[test]
fn a_checked_file_is_checked_again_when_it_changes() {
    let folder = folder_with(&[("ids.csv", &"0,0\n".repeat(2))]);
    let mut screen = Headless::open("scanline:5");
    screen.set("image.size", vec![2, 2]);
    screen.act(FileAction::UsePath(FilePurpose::CheckHomework, folder.path().join("ids.csv")));
    let report = |screen: &Headless| screen.app.state.per_document.diagnosis.report().map(Arc::as_ptr);
    let first = report(&screen);
    let _alive = screen.app.state.per_document.diagnosis.report().cloned();
    screen.act(FileAction::Reload);
    assert_eq!(report(&screen), first);
    fs::write(folder.path().join("ids.csv"), "-1,-1\n".repeat(2)).unwrap();
    screen.act(FileAction::Reload);
    assert!(report(&screen).is_some() && report(&screen) != first);
}

#[test]
fn a_verdict_is_about_one_scene() {
    let folder = folder_with(&[("ids.csv", &"0,0\n".repeat(2))]);
    let check = || Action::File(FileAction::UsePath(FilePurpose::CheckHomework, folder.path().join("ids.csv")));
    let mut screen = Headless::open("scanline:5");
    screen.set("image.size", vec![2, 2]);
    screen.act(check());
    assert!(screen.app.state.per_document.diagnosis.report().is_some());
    screen.use_path(FilePurpose::CheckHomework, "gone.png");
    assert!(screen.app.state.per_document.diagnosis.report().is_none());
    let edit = DocumentAction::Edit(vec![Edit::set("object.0.kd", 0.3)]);
    for interruption in [Action::from(WindowAction::CancelTasks), edit.into(), LessonAction::NextStop.into()] {
        screen.app.act(check());
        screen.act(interruption);
        assert!(screen.app.state.per_document.diagnosis.report().is_none());
    }
}

#[test]
fn an_export_is_what_the_panel_shows() {
    let folder = tempfile::tempdir().unwrap();
    let mut screen = Headless::open("scanline:5");
    screen.set("view.panels", vec![vec!["picture"], vec!["code"]]);
    let export = |screen: &mut Headless, id| {
        screen.use_path(FilePurpose::Export(id, ExportFormat::Svg), folder.path().join(id));
        fs::read_to_string(folder.path().join(id).with_extension("svg")).unwrap()
    };
    let before = ["picture", "code"].map(|id| export(&mut screen, id));
    screen.offscreen.events.extend([Event::PointerMoved(egui::pos2(560.0, 330.0)), Event::Zoom(2.0)]);
    screen.app.state.preferences.show_rust = true;
    screen.settle();
    assert!(
        screen.offscreen.context.data(|data| data.get_temp::<Option<Zoom>>(Zoom::id("picture"))).flatten().is_some()
    );
    let after = ["picture", "code"].map(|id| export(&mut screen, id));
    assert!(before[0] != after[0] && !before[1].contains("probe") && after[1].contains("probe"));
}

#[test]
fn a_mystery_can_be_given_up() {
    let setup = mystery_bug::pick_setup(0, !Mistake::NoGamma).unwrap();
    let mut screen = Headless::new(setup, english(), Size::new(1280, 720));
    screen.act(MysteryAction::GiveUp);
    assert!(screen.visible_text().contains("The mistake was") && screen.app.state.document.cursor().is_end());
}

#[test]
fn what_the_first_release_left_open_outlives_a_launch_with_an_input() {
    let home = folder_with(&[("last.toml", BALL)]);
    let context = egui::Context::default();
    let host = DesktopHost::new(&context, home.path().to_owned());
    drop(App::new(&context, Box::new(host), open_by_name::open("phong:1", &[]).ok()));
    let [only] = &recent_documents(home.path())[..] else { panic!("not one state") };
    assert!(only.unsaved && Setup::parse(&only.setup) == Setup::parse(BALL));
}

#[test]
fn browsing_pushes_out_no_unsaved_scene() {
    let home = tempfile::tempdir().unwrap();
    let mut screen = open_with_home(home.path());
    screen.act(DocumentAction::NewScene);
    screen.set("image.size", vec![9, 9]);
    for width in 1..limits::SAVED_STATES + 5 {
        screen.app.open(Setup::parse(&BALL.replace("16", &width.to_string())).unwrap());
    }
    drop(screen);
    let recents = recent_documents(home.path());
    let unsaved: Vec<&RecentDocument> = recents.iter().filter(|recent| recent.unsaved).collect();
    assert!(
        recents.len() == limits::SAVED_STATES + 1
            && unsaved.len() == 1
            && unsaved[0].thumbnail.as_ref().unwrap().image().is_some()
    );
}

/// Every edited job that was ever replaced or closed must be among the recent documents at the end.
#[test]
fn random_opens_edits_saves_undos_and_restarts_lose_nothing() {
    for seed in 0..3 {
        let home = tempfile::tempdir().unwrap();
        let folder = folder_with(&[("0.toml", BALL), ("1.toml", &BALL.replace("16", "14"))]);
        let on_disk = || -> BTreeMap<PathBuf, Vec<u8>> {
            files::list(folder.path()).into_iter().map(|path| (path.clone(), fs::read(path).unwrap())).collect()
        };
        let mut screen = open_with_home(home.path());
        let mut random = fastrand::Rng::with_seed(seed);
        let mut left = Vec::new();
        screen.use_path(FilePurpose::Open, folder.path().join("0.toml"));
        for turn in 0..50_u32 {
            let before = on_disk();
            let document = &screen.app.state.document;
            let lineage = document.lineage();
            let edited = (document.is_unsaved() && document.has_own_work())
                .then(|| (document.setup().job(), document.file().cloned()));
            let some_file = folder.path().join(format!("{}.toml", random.u8(..4)));
            let mut written = None;
            let choice = random.u8(..11);
            match choice {
                0 => screen.use_path(FilePurpose::Open, some_file),
                1 => screen.act(FileAction::Open(
                    random.choice(["scanline:1", "zbuffer:2", "pixelstep1~x"]).unwrap().to_owned(),
                )),
                2 => screen.use_path(FilePurpose::Save, written.insert(some_file)),
                3 => {
                    written = document.file().map(|file| file.path.clone());
                    screen.act(FileAction::Save);
                    screen.act(WindowAction::CloseDialog);
                }
                4 => screen.act(WindowAction::Undo),
                5 => screen.act(WindowAction::Redo),
                6 => {
                    drop(screen);
                    screen = open_with_home(home.path());
                    let document = &screen.app.state.document;
                    assert!(
                        edited
                            .clone()
                            .is_none_or(|edited| edited == (document.setup().job(), document.file().cloned())),
                        "seed {seed}, turn {turn}"
                    );
                }
                _ => screen.app.act(DocumentAction::Edit(vec![Edit::set("object.0.n", turn + 1)])),
            }
            if choice == 6 || screen.app.state.document.lineage() != lineage {
                left.extend(edited);
            }
            let after = on_disk();
            assert!(
                after.iter().all(|(path, bytes)| written.as_ref() == Some(path) || before.get(path) == Some(bytes)),
                "seed {seed}, turn {turn}"
            );
        }
        drop(screen);
        let recents = recent_documents(home.path());
        for (job, file) in &left {
            let is_match = |recent: &RecentDocument| {
                Setup::parse(&recent.setup).unwrap().job() == *job
                    && recent.file.as_ref().map(|file| &file.path) == file.as_ref().map(|file| &file.path)
            };
            assert!(recents.iter().any(is_match), "seed {seed} lost {job:?}");
        }
        assert!(left.len() > 2);
    }
}
