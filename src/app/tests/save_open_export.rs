//! Tests of saving, reopening and exporting, and of files that other people made.

use crate::{
    app::{
        export::{self, ExportStyle},
        files::{action::FileAction, export_format::ExportFormat, purpose::FilePurpose},
        lesson::action::LessonAction,
        offscreen::OffscreenUi,
        platform::{desktop_host::DesktopHost, headless::Headless},
        preferences::Preferences,
        state::Notice,
        window::App,
    },
    base::{Language, Pixel, Size, sliced_task::block_on},
    engine::{
        buffer_file::{Buffer, BufferFormat},
        catalog::Engine,
        setup::{SceneLoader, Setup, dotted_keys},
    },
    exhibit::Edit,
    open_by_name,
    step::Level,
    teaching::lesson::Lesson,
};
use egui::{Key, Modifiers};
use std::{fs, path::Path, sync::Arc};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1");
const STYLE: ExportStyle = ExportStyle::new(Language::ENGLISH, false, Size::new(400, 300));

pub fn open_with_home(home: &Path) -> Headless {
    let offscreen = OffscreenUi::new(Size::new(1280, 720), 1.0);
    let app = App::new(&offscreen.context, Box::new(DesktopHost::new(&offscreen.context, home.to_owned())), None);
    let mut screen = Headless { app, offscreen };
    screen.settle();
    screen
}

#[test]
fn the_app_reopens_where_it_was_and_starts_whatever_is_damaged() {
    let home = tempfile::tempdir().unwrap();
    let mut screen = open_with_home(home.path());
    assert_eq!(screen.app.stop(), "tour:1");
    screen.act(FileAction::Open("scanline:5".to_owned()));
    screen.press(Modifiers::NONE, Key::ArrowRight);
    screen.press(Modifiers::NONE, Key::F3);
    let left = (screen.app.step(), screen.app.state.document.setup_with_cursor());
    drop(screen);
    let screen = open_with_home(home.path());
    assert!(
        (screen.app.step(), screen.app.state.document.setup_with_cursor()) == left && screen.app.state.preferences.dark
    );
    drop(screen);

    for name in ["last.toml", "preferences.toml"] {
        fs::write(home.path().join(name), b"[[\xff\0").unwrap();
    }
    assert_eq!(open_with_home(home.path()).app.stop(), "tour:1");
    assert_eq!(fs::read(home.path().join("last.toml.damaged")).unwrap(), b"[[\xff\0");
}

#[test]
fn what_format_1_saved_opens_whole() {
    let read = |name: &str| fs::read_to_string(Path::new(FIXTURES).join(name)).unwrap();
    let saved = Setup::parse(&read("saved.toml")).unwrap();
    let table = saved.to_table();
    dotted_keys::for_each_leaf(&read("saved.toml").parse().unwrap(), &mut |key, value| {
        assert_eq!(dotted_keys::get(&table, key), Some(value), "{key}")
    });
    assert_eq!(open_by_name::open(&read("link.txt"), &[]).unwrap(), saved);
    let step = Headless::open(&read("link.txt")).app.state.snapshot.step.unwrap();
    assert_eq!((step.line.name(), step.place.pixel()), ("write", Some(Pixel::new(4, 3))));

    let site = "https://example.org/pixelstep/".to_owned();
    assert_eq!(
        Preferences::parse(&read("preferences.toml")).unwrap(),
        Preferences {
            language: Language::CHINESE,
            dark: true,
            presenting: true,
            speed: 12.0,
            show_rust: true,
            site,
            ..Preferences::default()
        }
    );
    let mut screen = Headless::open(&format!("{FIXTURES}/lesson:2"));
    screen.act(LessonAction::RevealAnswer);
    assert_eq!(screen.app.posed().key, Some(4.into()));
}

#[test]
fn dropping_is_suggested_only_where_it_works() {
    for accepts_drops in [true, false] {
        let home = tempfile::tempdir().unwrap();
        let offscreen = OffscreenUi::new(Size::new(1280, 720), 1.0);
        let mut host = DesktopHost::new(&offscreen.context, home.path().to_owned());
        host.accepts_drops = accepts_drops;
        let mut screen = Headless { app: App::new(&offscreen.context, Box::new(host), None), offscreen };
        screen.app.state.preferences.language = Language::ENGLISH;
        for purpose in [FilePurpose::Open, FilePurpose::MarkHandIns] {
            screen.act(FileAction::AskForPath(purpose));
            assert_eq!(screen.visible_text().contains("drop "), accepts_drops);
        }
    }
}

#[test]
fn a_broken_file_leaves_the_open_scene_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("broken.obj");
    fs::write(&path, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n").unwrap();
    let mut screen = Headless::open("scanline:5");
    screen.press(Modifiers::NONE, Key::ArrowRight);
    let before = (screen.app.step(), screen.app.state.document.setup_with_cursor());
    for action in [FileAction::Dropped(vec![path.clone()]), FileAction::UsePath(FilePurpose::AddModel, path)] {
        screen.act(action);
        assert!((screen.app.step(), screen.app.state.document.setup_with_cursor()) == before);
        assert!(screen.visible_text().contains("broken.obj, line 4"));
    }
}

#[test]
fn a_students_picture_leads_to_its_first_wrong_pixel() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.npy");
    let theirs =
        open_by_name::open("scanline:5", &[Edit::set("render.mistakes", vec!["reversed-depth-test"])]).unwrap();
    let scene = Arc::new(SceneLoader::default().build(&theirs).unwrap());
    let picture = Engine::new(scene.clone()).render(None).unwrap();
    fs::write(&path, Buffer::Id.encode(BufferFormat::Npy, &scene, &picture).unwrap()).unwrap();
    let mut screen = Headless::open("scanline:5");
    screen.act(FileAction::Dropped(vec![path]));
    let state = &screen.app.state;
    assert!(state.document.setup().view.pixel.is_some() && screen.visible_text().contains("Depth test reversed"));
    assert_eq!(state.snapshot.step.as_ref().unwrap().place.pixel(), state.document.setup().view.pixel);
}

#[test]
fn a_lecturer_adds_a_stop_and_sees_edits_and_errors() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("mine");
    let mut screen = Headless::open("scanline:5");
    screen.act(FileAction::UsePath(FilePurpose::AddStop, folder.clone()));
    screen.press(Modifiers::COMMAND, Key::D);
    assert_eq!(Lesson::open(&folder).unwrap().stops().len(), 2);
    fs::write(folder.join("en.md"), "# Mine\n## One\n## Spans\nRow {{cursor.row}}.").unwrap();
    screen.act(FileAction::Reload);
    assert!(screen.visible_text().contains("Row 3."));
    fs::write(folder.join("lesson.toml"), "[[stop]]\n[[stop]]\nsetup.render.shading = 'blinn'").unwrap();
    screen.act(FileAction::Reload);
    assert!(
        matches!(screen.app.state.per_document.notice, Some(Notice::Problem(_)))
            && screen.visible_text().contains("lesson.toml, line 3")
    );
}

#[test]
fn exports_hold_the_panels_own_numbers() {
    let setup = open_by_name::open("scanline:4", &[]).unwrap();
    let text =
        |format| String::from_utf8(block_on(export::export_by_id(&setup, "edges", format, STYLE, 0)).unwrap()).unwrap();
    assert!(text(ExportFormat::Csv).contains(",1.833,0.333,6,") && text(ExportFormat::Svg).contains(">1.833</text>"));
    let recorder = export::StepRecorder::new(setup.clone(), "picture", Level::Pixel, 3, STYLE).unwrap();
    let gif = block_on(recorder.record(|| {})).unwrap();
    let frames =
        image::AnimationDecoder::into_frames(image::codecs::gif::GifDecoder::new(std::io::Cursor::new(gif)).unwrap())
            .collect_frames()
            .unwrap();
    assert!(frames.len() == 3 && frames[0].buffer() != frames[2].buffer());
}

#[test]
fn a_worksheet_varies_by_seed_and_has_its_key_apart() {
    let setup = open_by_name::open(&format!("{FIXTURES}/lesson"), &[]).unwrap();
    let page = |id, seed| {
        String::from_utf8(block_on(export::export_by_id(&setup, id, ExportFormat::Html, STYLE, seed)).unwrap()).unwrap()
    };
    let answer = |seed| page("worksheet-key", seed).rsplit_once("<p>").unwrap().1.to_owned();
    let sheet = page("worksheet", 0);
    assert!(answer(0).starts_with("4 pixels") && !sheet.contains("4 pixels"));
    assert!(
        sheet.contains("&lt;b&gt;") && sheet.contains("@font-face") && page("worksheet", 1) == page("worksheet", 1)
    );
    assert!((1..6).any(|seed| answer(seed) != answer(0)));
}
