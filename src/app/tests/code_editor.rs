//! Tests of writing GLSL in the window and stepping through it.

use crate::{
    app::{
        diagnosis::action::DiagnosisAction, document::action::DocumentAction, exercise::action::ExerciseAction,
        files::purpose::FilePurpose, platform::headless::Headless, playback::action::PlaybackAction,
        window::action::WindowAction,
    },
    base::{Conventions, Pixel},
    engine::{
        catalog,
        session::CursorMove,
        setup::{Setup, share_string, student_code},
        timeline::Anchor,
    },
    exhibit::Edit,
    scene::student_code::CodePart,
    step::Level,
    teaching::exercise::EXERCISES,
    testing::{self, TempFolder},
};
use egui::{Event, Id, Key, Modifiers};

const BALL: &str = "image.size = [24, 18]\nview.pixel = [11, 8]\n[[object]]\nshape = 'sphere'\nsegments = 8";

fn editing_code(part: CodePart) -> Headless {
    let mut screen = Headless::open("tour:2");
    screen.app.open(Setup::parse(BALL).unwrap());
    screen.act(DocumentAction::Edit(student_code::start_editing(part, None)));
    screen
}

impl Headless {
    pub(super) fn retype(&mut self, part: CodePart, source: &str) {
        self.offscreen.context.memory_mut(|memory| memory.request_focus(Id::unique(("editor", part.key()))));
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.offscreen.events.push(Event::Paste(source.to_owned()));
        self.settle();
        self.press(Modifiers::NONE, Key::Escape);
    }

    fn fact(&self, key: &str) -> String {
        self.app.state.snapshot.fact(key).unwrap_or_else(|| panic!("{key}")).localize(Default::default())
    }
}

#[test]
fn broken_code_keeps_the_last_picture_and_is_saved_shared_and_undone() {
    let mut screen = editing_code(CodePart::Light);
    let before = screen.app.state.document.setup().clone();
    let color = screen.fact("picture.color");
    screen.retype(CodePart::Light, "vec3 light(vec3 N, vec3 L, vec3 V, vec3 Il) {\n return Il * dott(N, L);\n}");
    assert!(screen.visible_text().contains("Line 2: Nothing called “dott”") && screen.fact("picture.color") == color);
    let shared =
        share_string::decode(&share_string::encode(screen.app.state.document.setup()).unwrap()).unwrap().unwrap();
    screen.act(WindowAction::Undo);
    assert_eq!(screen.app.state.document.setup().code, before.code);
    screen.app.open(shared);
    screen.settle();
    assert!(screen.visible_text().contains("Did you mean “dot”"));
}

#[test]
fn tab_indents_the_selected_lines_as_one_step_to_undo() {
    let mut screen = editing_code(CodePart::Light);
    let code =
        |screen: &Headless| screen.app.state.document.get(CodePart::Light.key()).unwrap().as_str().unwrap().to_owned();
    screen.retype(CodePart::Light, "// one\n// two\n// three");
    screen.offscreen.context.memory_mut(|memory| memory.request_focus(Id::unique(("editor", CodePart::Light.key()))));
    screen.settle();
    screen.press(Modifiers::CTRL, Key::Home);
    // On a slow machine, the keys that select the lines arrive in the same frame as the Tab.
    let down = Event::Key {
        key: Key::ArrowDown,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::SHIFT,
    };
    screen.offscreen.events.extend([down.clone(), down]);
    screen.press(Modifiers::NONE, Key::Tab);
    assert_eq!(code(&screen), "    // one\n    // two\n// three");
    screen.press(Modifiers::NONE, Key::Tab);
    assert_eq!(code(&screen), "        // one\n        // two\n// three");
    screen.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(code(&screen), "    // one\n    // two\n// three");
    screen.press(Modifiers::SHIFT, Key::Tab);
    assert_eq!(code(&screen), "// one\n// two\n// three");
}

#[test]
fn a_pixel_is_stepped_forward_and_back_and_stops_at_a_breakpoint() {
    for algorithm in ["zbuffer", "scanline", "edge-function", "raytrace"] {
        let mut screen = editing_code(CodePart::Light);
        screen.set("render.algorithm", algorithm);
        let last = screen.fact("variables.shine");
        screen.act(PlaybackAction::StepInto);
        let mut go = |by| {
            screen.act(PlaybackAction::Move(CursorMove::By(Level::Term, by)));
            screen.fact("source.line")
        };
        assert_eq!([1, 1, 1, 1, 1, -1, -2].map(&mut go), ["1", "2", "3", "4", "5", "4", "2"], "{algorithm}");
        assert_eq!(screen.app.state.snapshot.fact("variables.shine"), None);
        screen.act(PlaybackAction::ToggleBreakpoint("light-5"));
        screen.act(PlaybackAction::Move(CursorMove::ToNextBreakpoint));
        assert_eq!(screen.fact("variables.shine"), last, "{algorithm}");
    }
}

#[test]
fn a_nan_is_marked_and_leads_to_the_line_that_made_it() {
    let mut screen = editing_code(CodePart::Light);
    screen.retype(CodePart::Light, "vec3 light(vec3 N, vec3 L, vec3 V, vec3 Il) {\n float c = dot(N, L);\n float s = sqrt(c - 0.5);\n c += s;\n return Il * c;\n}");
    assert!(screen.visible_text().contains("magenta pixels. Line 3: This gives NaN"));
    screen.act(PlaybackAction::Move(CursorMove::To(Anchor { line: Some("fault".to_owned()), ..Anchor::default() })));
    assert_eq!([screen.fact("source.line"), screen.fact("variables.s")], ["3", "NaN"]);
}

#[test]
fn an_endless_rasteriser_stops_at_its_line() {
    let mut screen = editing_code(CodePart::Draw);
    screen.retype(CodePart::Draw, "void draw() {\n int x = 0;\n while (x < WIDTH) { }\n}");
    assert!(screen.visible_text().contains("Line 3: This has run for too long"));
}

#[test]
fn every_panel_shows_code_at_any_step() {
    let mut random = fastrand::Rng::with_seed(19);
    for (part, watch) in [(CodePart::Light, "R"), (CodePart::Draw, "depth"), (CodePart::Draw, "k")] {
        let mut screen = editing_code(part);
        screen.set("view.watch", watch);
        for spec in catalog::panels_of(screen.app.state.method()).filter(|spec| spec.id != "scaling") {
            screen.act(DocumentAction::Edit(vec![Edit::set("view.panels", vec![vec![spec.id]])]));
            for cursor_move in
                [CursorMove::ToStep(random.u64(..screen.app.state.snapshot.steps)), CursorMove::To(Anchor::default())]
            {
                screen.act(PlaybackAction::Move(cursor_move));
                screen.in_each_language(|screen, _| {
                    assert!(screen.app.state.snapshot.panels.contains_key(spec.id), "{}", spec.id)
                });
            }
        }
    }
}

#[test]
fn each_exercise_is_tried_mended_and_passed() {
    let mut screen = Headless::open("tour:2");
    for exercise in EXERCISES.iter().filter(|exercise| exercise.is_coding()) {
        screen.press(Modifiers::NONE, Key::F2);
        screen.act(ExerciseAction::practise(exercise, Conventions::default()));
        screen.act(ExerciseAction::Check);
        let active = screen.app.state.code_exercise().unwrap();
        assert!(active.has_failed_check() && active.answers().score.is_none(), "{}", exercise.id);
        let sheet = active.sheet().cloned().unwrap();
        screen.act(DiagnosisAction::CheckCode);
        screen.visible_text();
        screen.retype(sheet.code_judge().unwrap().part, &sheet.blanks[0].key.localize(Default::default()));
        screen.act(ExerciseAction::Check);
        assert_eq!(screen.app.state.code_exercise().unwrap().answers().score, Some([1, 1]), "{}", exercise.id);
    }
    screen.act(WindowAction::Undo);
    screen.app.open(Setup::parse(BALL).unwrap());
    assert!(screen.app.state.exercise.is_none());
}

#[test]
fn a_log_opens_at_its_first_wrong_write() {
    let mut screen = Headless::open("tour:2");
    let scene = "image = { size = [2, 2], background = 0 }\n[[object]]\npixels = [[0, 0], [2, 0], [2, 2], [0, 2]]\ncolor = [1, 0, 0]";
    screen.app.open(Setup::parse(scene).unwrap());
    let folder = TempFolder::new();
    let log = "x,y,r,g,b\n0 0 0 9 0\n1,1,0,0,255\nhalfway\n0 0 255 0 0 0 0\n1 0 0 255 0\n0 1 255 0 0\n";
    screen.use_path(FilePurpose::CheckHomework, folder.write("mine.log", log));
    assert_eq!(screen.app.state.document.setup().view.pixel, Some(Pixel::new(1, 1)));
    assert!(screen.visible_text().contains("Line 3 of the log writes it") && screen.fact("step.line") == "3");
    screen.use_path(FilePurpose::CheckHomework, folder.write("other.log", "0 0 1 1 1\n2 0 1 1 1"));
    assert!(screen.visible_text().contains("other.log, line 2: (2, 0) is no pixel"));
}

#[test]
fn code_that_format_1_saved_draws_the_same() {
    let setup = Setup::parse(include_str!("../../../tests/format-1/code.toml")).unwrap();
    let mut screen = Headless::open("tour:2");
    screen.app.open(setup.clone());
    screen.settle();
    assert_eq!(screen.app.state.document.setup().view, setup.view);
    let buffers = testing::textbook(&testing::scene(&setup.to_table().to_string())).buffers;
    assert_eq!(buffers(Pixel::new(2, 1)).unwrap().color.truncate().to_array(), [0.25, 0.5]);
}

#[test]
fn an_arrow_steps_into_the_picked_pixel_of_code_from_a_file() {
    let mut screen = editing_code(CodePart::Light);
    screen.set("view.by", "line");
    screen.press(Modifiers::NONE, Key::ArrowLeft);
    assert_eq!(screen.app.state.level(), Level::Term);
    assert_eq!(screen.app.state.snapshot.step.as_ref().unwrap().place.pixel(), Some(Pixel::new(11, 8)));
}
