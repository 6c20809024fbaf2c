//! Tests that a link opens what its sender saw, that "Copied" is true, and that a stray click loses no typed text.

use super::{english, gradebook::assignment};
use crate::{
    app::{
        dialog::Dialog,
        files::{action::FileAction, purpose::FilePurpose},
        gradebook::state::AssignmentDialog,
        host::Host,
        lesson::action::LessonAction,
        offscreen::OffscreenUi,
        platform::{headless::Headless, worker::Scheduling},
        preferences::Preferences,
        sharing::{
            action::SharingAction,
            state::{CopyStatus, SelectableText, ShareSubject},
        },
        window::{App, action::WindowAction},
    },
    base::{self, Size},
    engine::setup::{Setup, share_string},
    open_by_name,
    teaching::{assignment::StudentWork, lesson::Lesson},
};
use egui::{Event, Key, Modifiers};
use std::{cell::RefCell, fs, path::PathBuf, rc::Rc, time::Duration};
use tempfile::TempDir;

const SITE: &str = "http://campus.example/pixelstep/";

/// What a [`PageHost`] has been asked to do.
#[derive(Default)]
struct Page {
    copied: Vec<String>,
    selectable: Option<SelectableText>,
}

/// A host that behaves as a browser does: it has an address, and learns only later whether it could copy.
struct PageHost {
    page: Rc<RefCell<Page>>,
    courses: TempDir,
}

impl Host for PageHost {
    fn scheduling(&self) -> Scheduling {
        Scheduling::Frames(Duration::MAX)
    }

    fn adjust_preferences(&self, preferences: &mut Preferences) {
        *preferences = english();
    }

    fn copy_text(&mut self, text: &str) -> CopyStatus {
        self.page.borrow_mut().copied.push(text.to_owned());
        CopyStatus::Pending
    }

    fn show_selectable_text(&mut self, _: &egui::Context, text: Option<&SelectableText>) {
        self.page.borrow_mut().selectable = text.cloned();
    }

    fn courses_folder(&self) -> PathBuf {
        self.courses.path().to_owned()
    }

    fn site(&self) -> Option<String> {
        Some(format!("{SITE}#tour:1"))
    }
}

fn open_in_page(input: &str) -> (Headless, Rc<RefCell<Page>>) {
    let page = Rc::default();
    let host = PageHost { page: Rc::clone(&page), courses: tempfile::tempdir().unwrap() };
    let offscreen = OffscreenUi::new(Size::new(1280, 720), 1.0);
    let app = App::new(&offscreen.context, Box::new(host), Some(open_by_name::open(input, &[]).unwrap()));
    let mut screen = Headless { app, offscreen };
    screen.settle();
    (screen, page)
}

impl Headless {
    fn shared_code(&mut self, subject: ShareSubject) -> String {
        self.act(SharingAction::Share(subject));
        let Some(Dialog::Share(dialog, _)) = self.app.state.dialog().cloned() else { panic!("nothing is shared") };
        self.act(WindowAction::CloseDialog);
        dialog.code().clone().unwrap()
    }

    /// The step and the whole setup, apart from where its lesson and its files are.
    fn step_and_setup(&self) -> (u64, Setup) {
        let mut setup = Setup { lesson: None, ..self.app.state.document.setup_with_cursor() };
        setup.map_paths(&|path| path.file_name().unwrap().into());
        (self.app.step(), setup)
    }

    /// The only square mesh of black and white on the screen, read as rows of modules.
    fn qr_modules(&self) -> Option<Vec<Vec<bool>>> {
        let mesh = self.offscreen.shapes.iter().find_map(|clipped| match &clipped.shape {
            egui::Shape::Mesh(mesh) if mesh.vertices.get(4)?.color == egui::Color32::BLACK => Some(mesh),
            _ => None,
        })?;
        let module = mesh.vertices[5].pos.x - mesh.vertices[4].pos.x;
        let area = mesh.calc_bounds().shrink(4.0 * module);
        let count = (area.width() / module).round() as usize;
        let pixels = self.offscreen.pixels();
        let is_dark = |x: usize, y: usize| {
            let center = area.min + egui::vec2(x as f32 + 0.5, y as f32 + 0.5) * module;
            pixels[center.y as usize * self.offscreen.size.width as usize + center.x as usize][0] < 128
        };
        Some((0..count).map(|y| (0..count).map(|x| is_dark(x, y)).collect()).collect())
    }
}

/// A course whose second stop has a question, a note for the speaker, and the given object.
fn own_course(object: &str, words: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let plan = format!(
        "[[stop]]\npage = true\n\n[[stop]]\nnotes = 'Wake them.'\nquestion.answer = 'image.size.0'\n\
         setup = {{ image.size = [8, 6], render.algorithm = 'zbuffer', cursor.row = 2, object = [{object}] }}\n"
    );
    fs::write(folder.path().join("lesson.toml"), plan).unwrap();
    let prose = format!("# Mine\n\n## First\n\n## Second\n\n{words}\n\n? How wide is it?\n");
    fs::write(folder.path().join("en.md"), prose).unwrap();
    fs::write(folder.path().join("tri.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    folder
}

#[test]
fn a_shared_stop_opens_as_it_was_sent_and_leaves_the_readers_own_version() {
    let (mut sender, _) = open_in_page("scanline:5");
    let (mut reader, _) = open_in_page("scanline:5");
    reader.press(Modifiers::NONE, Key::ArrowRight);
    let own = reader.step_and_setup();
    let untouched = share_string::encode(&open_by_name::open("scanline:5", &[]).unwrap());
    let mut links = vec![(untouched.unwrap(), sender.step_and_setup())];
    for _ in 0..2 {
        for subject in [ShareSubject::Document, ShareSubject::DocumentForAudience] {
            links.push((sender.shared_code(subject), sender.step_and_setup()));
        }
        sender.press(Modifiers::NONE, Key::ArrowLeft);
        sender.set("object.0.kd", 0.25);
    }
    assert!(links[2].0.len() < 200, "an untouched stop makes a coarse QR code");
    for (code, sent) in links {
        reader.paste(&format!("{SITE}#{code}"));
        assert!(reader.step_and_setup() == sent && reader.app.stop() == "scanline:5", "{code}");
        assert!(reader.visible_text().contains("Your own version has been kept"));
        reader.set("object.0.ks", 0.75);
        reader.act(LessonAction::RestoreStop);
        reader.press(Modifiers::NONE, Key::ArrowLeft);
        reader.act(FileAction::Open("scanline:5".to_owned()));
        assert!(reader.step_and_setup() == own);
    }
}

#[test]
fn a_stop_of_ones_own_course_takes_its_words_question_and_files_along() {
    for object in ["{ shape = 'cube' }", "{ model = 'tri.obj' }"] {
        let course = own_course(object, "My own words.");
        let (mut sender, _) = open_in_page(&format!("{}:2", course.path().display()));
        sender.set("object.0.kd", 0.25);
        sender.press(Modifiers::NONE, Key::ArrowRight);
        let codes = [ShareSubject::Document, ShareSubject::DocumentForAudience].map(|it| sender.shared_code(it));
        let place = course.path().display().to_string();
        drop(course);

        let (mut reader, _) = open_in_page("scanline:5");
        for code in &codes {
            reader.paste(code);
            let text = reader.visible_text();
            assert!(
                reader.step_and_setup() == sender.step_and_setup() && text.contains("words") && text.contains("How"),
                "{text}"
            );
            let unpacked = ["pixelstep-course1~", "pixelstep-stop1~", "pixelstep1~"]
                .map(|prefix| format!("{:?}", base::share_string::decode_all(prefix, code)))
                .concat();
            assert!(!unpacked.contains(&place) && !unpacked.contains("Wake them"), "{unpacked}");
        }
        // The commands read a code's scene, as long as that needs no file.
        assert_eq!(open_by_name::open(&codes[0], &[]).is_ok(), object.contains("cube"));
    }
}

#[test]
fn a_shared_stop_reaches_no_file_outside_itself() {
    let course = own_course("{ shape = 'cube' }", "");
    let model = course.path().join("tri.obj");
    let lesson = Lesson::open(course.path()).unwrap();
    let code = lesson.share_stop_briefly(1, &lesson.setup(1).unwrap()).unwrap();
    let (packed, _) = code.split_once('.').unwrap();
    let changes = |rest: &str| {
        let source = format!("object = [{{ model = '{}' }}]\n{rest}", model.display());
        base::share_string::encode("pixelstep-stop1~", &source).unwrap()
    };
    let (mut reader, _) = open_in_page("scanline:5");
    for (code, refusal) in
        [(format!("{packed}.{}", changes("")), "only its own files"), (changes("lesson = 'phong:1'"), "only built-in")]
    {
        reader.paste(&code);
        assert!(reader.app.stop() == "scanline:5" && reader.visible_text().contains(refusal));
    }
}

#[test]
fn a_stop_that_is_too_large_for_a_link_says_so_and_offers_the_file() {
    let course = own_course("{ model = 'tri.obj' }", "");
    let model = course.path().join("tri.obj");
    fs::write(&model, fs::read_to_string(&model).unwrap() + &"# padding\n".repeat(30_000)).unwrap();
    let (mut sender, page) = open_in_page(&format!("{}:2", course.path().display()));
    sender.press(Modifiers::COMMAND, Key::L);
    assert!(sender.visible_text().contains("at most 256 KB") && page.borrow().selectable.is_none());
    sender.click_text("Save as a file…");
    let Some(Dialog::Path(dialog, _)) = sender.app.state.dialog() else { panic!("no file is offered") };
    assert_eq!(dialog.typed(), "Mine.course");
}

#[test]
fn everything_is_shown_as_text_and_as_a_qr_code_and_is_copied_only_if_the_host_says_so() {
    let (mut screen, page) = open_in_page("ten-minutes:5");
    let work = StudentWork::new(assignment("Week 3"), "张三");
    let subjects = [
        (ShareSubject::Document, format!("{SITE}#pixelstep1~"), "Copy the link"),
        (ShareSubject::DocumentForAudience, format!("{SITE}#pixelstep-stop1~"), "Copy the link"),
        (
            ShareSubject::Assignment(assignment("Week 3")),
            format!("{SITE}#{}", assignment("Week 3").share_string().unwrap()),
            "Copy the link",
        ),
        (ShareSubject::HandIn(work.clone()), work.hand_in_text().unwrap(), "Copy"),
    ];
    for (subject, start, button) in subjects {
        screen.act(SharingAction::Share(subject));
        let text = page.borrow().selectable.clone().unwrap().text;
        assert!(text.starts_with(&start) && screen.visible_text().contains(&text), "{text}");
        let code = qrcodegen::QrCode::encode_binary(text.as_bytes(), qrcodegen::QrCodeEcc::Low).unwrap();
        let modules = (0..code.size()).map(|y| (0..code.size()).map(|x| code.get_module(x, y)).collect()).collect();
        assert!(screen.qr_modules() == Some(modules));

        for (outcome, message) in [(CopyStatus::Failed, "could not be copied"), (CopyStatus::Copied, "Copied")] {
            screen.click_text(button);
            assert!(page.borrow_mut().copied.pop() == Some(text.clone()) && !screen.visible_text().contains("opied"));
            screen.act(SharingAction::CopyFinished(outcome));
            assert!(screen.visible_text().contains(message));
        }
        screen.act(WindowAction::CloseDialog);
        assert!(page.borrow().selectable.is_none());
    }

    screen.act(WindowAction::OpenDialog(Dialog::Assignment(AssignmentDialog::default())));
    screen.shared_code(ShareSubject::Assignment(assignment("Week 3")));
    assert!(matches!(screen.app.state.dialog(), Some(Dialog::Assignment(_))));
}

#[test]
fn a_click_on_the_background_loses_no_typed_text() {
    let mut screen = Headless::open("scanline:5");
    let dialogs = [
        Dialog::Vertices(Default::default()),
        Dialog::path(FilePurpose::Open, "".as_ref(), None),
        Dialog::Assignment(AssignmentDialog::default()),
    ];
    for dialog in dialogs {
        screen.act(WindowAction::OpenDialog(dialog.clone()));
        screen.click_background();
        assert!(screen.app.state.dialog().is_none(), "a dialog with nothing typed closes");

        screen.act(WindowAction::OpenDialog(dialog.clone()));
        screen.offscreen.events.push(Event::Text("(7, 77)".to_owned()));
        screen.settle();
        screen.click_background();
        if screen.app.state.dialog().is_none() {
            screen.act(WindowAction::OpenDialog(dialog));
        }
        assert!(screen.visible_text().contains("(7, 77)"));
        screen.act(WindowAction::CloseDialog);
    }
}
