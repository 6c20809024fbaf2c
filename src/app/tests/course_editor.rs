//! A course, made in the app and handed out.

use crate::{
    app::{
        Action, FileAction,
        course_editor::state::{CourseEditorAction, CourseTemplate},
        dialog::Dialog,
        files::action::FilePurpose,
        platform::headless::Headless,
    },
    base::{Language, Size, files},
    engine::setup::{SceneLoader, Setup},
    open_by_name,
    teaching::{
        lesson,
        lesson::{
            Lesson,
            editor_draft::{Draft, DraftSection},
        },
    },
};
use egui::{Key, Modifiers};
use std::{fs, path::Path};
use toml::toml;

impl Headless {
    fn revise(&mut self, revision: CourseEditorAction) {
        self.act(Action::CourseEditor(revision));
    }

    fn lesson(&self) -> &Lesson {
        &self.app.state.document.lesson.as_ref().unwrap().0
    }

    fn with_new_course(folder: &Path) -> Self {
        let mut screen = Self::open("scanline:1");
        screen.errand(FilePurpose::NewCourse(CourseTemplate::TitlePage), folder);
        screen
    }

    fn tick(&mut self, address: &str) {
        self.revise(CourseEditorAction::AppendStop(DraftSection::stop(&toml! { from = address })));
    }
}

#[test]
fn a_copy_of_any_stop_is_that_stop() {
    let mut draft = Draft::new(Path::new("/mine"), "Mine", Language::CHINESE);
    let stops = Vec::from_iter(
        lesson::course().iter().flat_map(|lesson| (0..lesson.stops().len()).map(move |stop| (lesson, stop))),
    );
    for &(lesson, stop) in &stops {
        draft.stops.push(draft.copy_stop(lesson, stop, &lesson.setup(stop, false).unwrap()).unwrap());
    }
    let copies = draft.to_lesson().unwrap();
    assert_eq!(Draft::from_lesson(&copies).unwrap().files(), draft.files());
    for (copy, (lesson, stop)) in stops.into_iter().enumerate() {
        let whole = |lesson: &Lesson, stop| {
            let setups = [false, true].map(|revealed| Setup { lesson: None, ..lesson.setup(stop, revealed).unwrap() });
            let words = lesson.stop_prose(stop, Language::CHINESE).source.trim_end().to_owned();
            (setups, words, lesson.stops()[stop].controls.clone(), lesson.beats(stop))
        };
        assert_eq!(whole(&copies, copy), whole(lesson, stop), "{}", lesson.address(stop));
    }
}

#[test]
fn a_course_is_made_given_and_opened_elsewhere_without_its_logo() {
    let [home, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (folder, logo) = (home.path().join("week1"), home.path().join("our logo.png"));
    fs::write(&logo, crate::engine::buffer_file::encode_png(Size::new(2, 1), &[[200, 0, 0], [0, 0, 200]]).unwrap())
        .unwrap();
    let mut screen = Headless::with_new_course(&folder);
    assert!(matches!(screen.app.dialog, Some(Dialog::Outline(_))));
    ["zbuffer:3", "scanline:1"].into_iter().for_each(|address| screen.tick(address));
    screen.revise(CourseEditorAction::AppendStop(DraftSection::stop(&toml! { exercise = "zbuffer" })));
    screen.errand(FilePurpose::AddImagePage, &logo);
    screen.revise(CourseEditorAction::MoveStop(3, 2));
    screen.revise(CourseEditorAction::SetLessonKey("language", Some("zh".into())));
    screen.words();
    screen.act(Action::Dialog(None));

    screen.act(Action::NewScene);
    screen.set("image.size", vec![40, 30]);
    screen.errand(FilePurpose::TextureMap("texture"), &logo);
    screen.press(Modifiers::COMMAND, Key::D);
    screen.revise(CourseEditorAction::SetText("三維形體".to_owned(), "寬 ".to_owned()));
    screen.revise(CourseEditorAction::InsertText("{{image.size.0}}".to_owned()));
    screen.revise(CourseEditorAction::Question(true));
    screen.revise(CourseEditorAction::SetStopKey("let.answer", Some("image.size.1".into())));
    screen.revise(CourseEditorAction::SetStopKey("controls", Some(vec!["object.0.kd"].into())));
    screen.revise(CourseEditorAction::SetStopKey("notes", Some("Tell the joke".into())));
    assert!(
        screen.words().contains("寬 40")
            && screen.app.posed().key.as_ref().and_then(|key| key.as_number()).is_some_and(|key| key.value == 30.0)
    );

    screen.act(Action::File(FileAction::HandOut(false)));
    let Some(Dialog::Path(entry)) = screen.app.dialog.clone() else { panic!("no way to hand it out") };
    screen.errand(entry.purpose, elsewhere.path().join("given"));
    let (file, link) =
        (elsewhere.path().join("given.course"), screen.lesson().pack(0..6, false).unwrap().to_share_string().unwrap());
    let source = fs::read_to_string(&file).unwrap();
    assert!(
        !source.contains("joke") && !source.contains(&*home.path().to_string_lossy()) && !folder.join("zh.md").exists()
    );
    drop((screen, home));

    assert_eq!(files::PackedCourse::from_share_string(&link).unwrap().unwrap().to_text().unwrap(), source);
    for keys in [[Key::PageUp, Key::PageDown], [Key::ArrowLeft, Key::ArrowRight]] {
        let mut screen = Headless::presenting(&file.to_string_lossy());
        assert_eq!(screen.app.state.preferences.language, Language::CHINESE);
        let beats: usize = (0..6).map(|stop| screen.lesson().beats(stop).len()).sum();
        assert_eq!(screen.there_and_back(keys), beats + 5);
        assert!(files::version(&screen.lesson().images(1)[0]).is_some());
    }
}

#[test]
fn half_typed_words_are_kept_and_every_change_is_undone() {
    let home = tempfile::tempdir().unwrap();
    let (mut screen, mut random) = (Headless::with_new_course(home.path()), fastrand::Rng::with_seed(16));
    screen.tick("scanline:2");
    screen.act(Action::Lesson(Some(screen.lesson().clone().into()), 1));
    screen.revise(CourseEditorAction::SetText("Mine".to_owned(), "It is {{if 1}}not\n\n## done".to_owned()));
    let reopened = Draft::from_lesson(&Lesson::open(home.path()).unwrap()).unwrap();
    assert!(
        screen.words().contains("{{if 1}}not")
            && reopened.stops[1].prose(Language::ENGLISH).1 == "It is {{if 1}}not\n\n## done"
    );

    let on_disk = || Draft::from_lesson(&Lesson::open(home.path()).unwrap()).unwrap().files();
    let start = on_disk();
    let steps = (0..30).filter(|_| {
        let (before, count) =
            (screen.app.state.course_editor.as_ref().unwrap().draft.clone(), screen.lesson().stops().len() as u64);
        let [a, b] = [(); 2].map(|()| random.u64(..=count) as usize);
        let choices = [
            CourseEditorAction::DuplicateStop(a),
            CourseEditorAction::RemoveStop(a),
            CourseEditorAction::MoveStop(a, b),
            CourseEditorAction::InsertPage(None),
            CourseEditorAction::Question(a > b),
            CourseEditorAction::KeepScene,
        ];
        screen.revise(random.choice(choices).unwrap());
        screen.words();
        assert_eq!(on_disk(), screen.app.state.course_editor.as_ref().unwrap().draft.files());
        before != screen.app.state.course_editor.as_ref().unwrap().draft
    });
    (0..steps.count()).for_each(|_| screen.press(Modifiers::COMMAND, Key::Z));
    assert_eq!(on_disk(), start);
}

#[test]
fn a_hand_written_lesson_keeps_its_comments() {
    let home = tempfile::tempdir().unwrap();
    let plan = "# Mine\n[setup]\nobject = [{ shape = 'cube' }] # a box\n\n# First\n[[stop]]\n\n# Second\n[[stop]]\ncontrols = [] # none\n";
    fs::write(home.path().join("lesson.toml"), plan).unwrap();
    fs::write(home.path().join("en.md"), "# T\n\nTo do.\n\n## A\n\n## B\n").unwrap();
    let mut draft = Draft::from_lesson(&Lesson::open(home.path()).unwrap()).unwrap();
    assert_eq!(draft.files()[0].1, plan);
    draft.stops.swap(0, 1);
    let [(_, plan), (_, words)] = &draft.files()[..] else { panic!("not two files") };
    assert!(
        plan.ends_with("# Second\n[[stop]]\ncontrols = [] # none\n\n# First\n[[stop]]\n")
            && words == "# T\n\nTo do.\n\n## B\n\n## A\n"
    );
}

#[test]
fn a_course_reaches_nothing_outside_itself() {
    let home = tempfile::tempdir().unwrap();
    let (file, secret) = (home.path().join("a.course"), home.path().join("secret.mtl"));
    fs::write(&secret, "newmtl a\nKd 0 1 0\n").unwrap();
    fs::write(home.path().join("out.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").unwrap();
    let open = |model: &str, name: &str, library: &str| {
        let texts = [
            ("lesson.toml", format!("[[stop]]\nsetup.object = [{{ model = '{model}' }}]")),
            ("en.md", "# T\n## S\n![](../x.png) ![](/x.png)".to_owned()),
            (name, format!("mtllib {library}\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")),
        ];
        fs::write(
            &file,
            files::PackedCourse(texts.map(|(name, text)| (name.into(), text.into_bytes())).into()).to_text().unwrap(),
        )
        .unwrap();
        open_by_name::open(&file.to_string_lossy(), &[]).and_then(|setup| SceneLoader::default().build(&setup))
    };
    for library in [&*secret.to_string_lossy(), "../secret.mtl"] {
        assert_ne!(open("in.obj", "in.obj", library).unwrap().materials[0].color, glam::Vec3::Y);
        assert!(Lesson::open(&file).unwrap().images(0).is_empty());
    }
    for (model, name) in
        [("../out.obj", "in.obj"), (&*home.path().join("out.obj").to_string_lossy(), "in.obj"), ("in.obj", "../in.obj")]
    {
        assert!(open(model, name, "").is_err(), "{model}, {name}");
    }
    fs::write(&file, "format = 1\n[text]\n'lesson.toml' = '").unwrap();
    assert!(open_by_name::open(&file.to_string_lossy(), &[]).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn a_released_course_opens_whole() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/format-1/week.course");
    let mut screen = Headless::presenting(file);
    assert_eq!((screen.lesson().stops().len(), screen.there_and_back([Key::ArrowUp, Key::ArrowDown])), (4, 11));
    assert_eq!(screen.lesson().stops()[1].notes, "Ask first.");
}
