//! Tests of making a course in the app and handing it out.

use crate::{
    app::{
        course_editor::action::{CourseEdit, CourseEditorAction, CourseTemplate},
        dialog::Dialog,
        document::action::DocumentAction,
        files::purpose::FilePurpose,
        lesson::action::LessonAction,
        platform::headless::Headless,
        window::action::WindowAction,
    },
    base::{Language, Size, files},
    engine::{
        buffer_file,
        setup::{SceneLoader, Setup},
    },
    open_by_name,
    teaching::lesson::{
        self, Lesson, PackNotes,
        editor_draft::{Draft, DraftSection},
    },
};
use egui::{Key, Modifiers};
use std::{fs, path::Path};
use toml::toml;

impl Headless {
    pub(super) fn edit_course(&mut self, edit: CourseEdit) {
        self.act(CourseEditorAction::Edit(edit));
    }

    fn draft(&self) -> &Draft {
        self.app.state.course_editor.as_ref().unwrap().draft()
    }

    pub(super) fn lesson(&self) -> &Lesson {
        &self.app.state.document.lesson().unwrap().0
    }

    pub(super) fn with_new_course(folder: &Path) -> Self {
        let mut screen = Self::open("scanline:1");
        screen.use_path(FilePurpose::NewCourse(CourseTemplate::TitlePage), folder);
        screen
    }

    pub(super) fn borrow_stop(&mut self, address: &str) {
        self.edit_course(CourseEdit::AppendStop(DraftSection::stop(&toml! { from = address })));
    }
}

#[test]
fn a_copy_of_any_stop_is_that_stop() {
    let mut draft = Draft::new(Path::new("/mine"), "Mine", Language::CHINESE);
    let stops: Vec<_> =
        lesson::course().iter().flat_map(|lesson| (0..lesson.stops().len()).map(move |stop| (lesson, stop))).collect();
    for &(lesson, stop) in &stops {
        draft.stops.push(draft.copy_stop(lesson, stop, &lesson.setup(stop).unwrap()).unwrap());
    }
    let copies = draft.to_lesson().unwrap();
    assert_eq!(Draft::from_lesson(&copies).unwrap().files(), draft.files());
    for (copy, (lesson, stop)) in stops.into_iter().enumerate() {
        let whole = |lesson: &Lesson, stop| {
            let setups =
                [lesson.setup(stop), lesson.revealed_setup(stop)].map(|setup| Setup { lesson: None, ..setup.unwrap() });
            let words = lesson.stop_prose(stop, Language::CHINESE).source.trim_end().to_owned();
            (setups, words, lesson.stops()[stop].controls.clone(), lesson.beats(stop))
        };
        assert_eq!(whole(&copies, copy), whole(lesson, stop), "{}", lesson.address(stop));
    }
}

#[test]
fn a_course_is_made_given_and_opened_elsewhere_without_its_logo() {
    let [home, elsewhere] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let folder = home.path().join("week1");
    let logo = home.path().join("our logo.png");
    fs::write(&logo, buffer_file::encode_png(Size::new(2, 1), &[[200, 0, 0], [0, 0, 200]]).unwrap()).unwrap();
    let mut screen = Headless::with_new_course(&folder);
    assert!(matches!(screen.app.state.dialog(), Some(Dialog::Outline(_))));
    screen.borrow_stop("zbuffer:3");
    screen.borrow_stop("scanline:1");
    screen.edit_course(CourseEdit::AppendStop(DraftSection::stop(&toml! { exercise = "zbuffer" })));
    screen.use_path(FilePurpose::AddImagePage, &logo);
    screen.edit_course(CourseEdit::MoveStop { from: 3, to: 2 });
    screen.edit_course(CourseEdit::SetLessonKey("language", Some("zh".into())));
    screen.visible_text();
    screen.act(WindowAction::CloseDialog);

    screen.act(DocumentAction::NewScene);
    screen.set("image.size", vec![40, 30]);
    screen.use_path(FilePurpose::TextureMap("texture"), &logo);
    screen.press(Modifiers::COMMAND, Key::D);
    screen.edit_course(CourseEdit::SetText { title: "三維形體".to_owned(), markdown: "寬 ".to_owned() });
    screen.act(CourseEditorAction::InsertText("{{image.size.0}}".to_owned()));
    screen.edit_course(CourseEdit::AddQuestion);
    screen.edit_course(CourseEdit::SetStopKey("let.answer", Some("image.size.1".into())));
    screen.edit_course(CourseEdit::SetStopKey("controls", Some(vec!["object.0.kd"].into())));
    screen.edit_course(CourseEdit::SetStopKey("notes", Some("Tell the joke".into())));
    assert!(
        screen.visible_text().contains("寬 40")
            && screen.app.posed().key.as_ref().and_then(|key| key.as_number()).is_some_and(|key| key.value == 30.0)
    );

    screen.act(CourseEditorAction::HandOut);
    let Some(Dialog::Path(dialog, _)) = screen.app.state.dialog().cloned() else { panic!("no way to hand it out") };
    screen.use_path(dialog.purpose().clone(), elsewhere.path().join("given"));
    let file = elsewhere.path().join("given.course");
    let link = screen.lesson().pack(0..6, PackNotes::Omit).unwrap().to_share_string().unwrap();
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
    let mut screen = Headless::with_new_course(home.path());
    let mut random = fastrand::Rng::with_seed(16);
    screen.borrow_stop("scanline:2");
    screen.act(LessonAction::OpenStop(screen.lesson().clone().into(), 1));
    screen.edit_course(CourseEdit::SetText {
        title: "Mine".to_owned(),
        markdown: "It is {{if 1}}not\n\n## done".to_owned(),
    });
    assert!(screen.visible_text().contains("It is {{if 1}}not\n\n## done"));
    let reopened = Lesson::open(home.path()).unwrap();
    let body = reopened.body(1, &screen.app.state.snapshot, Language::ENGLISH);
    assert_eq!(body, [Ok("It is {{if 1}}not".to_owned()), Ok("### done".to_owned())]);

    let on_disk = || Draft::from_lesson(&Lesson::open(home.path()).unwrap()).unwrap().files();
    let start = on_disk();
    let mut change_count = 0;
    for _ in 0..30 {
        let before = screen.draft().clone();
        let count = screen.lesson().stops().len() as u64;
        let [a, b] = [(); 2].map(|()| random.u64(..=count) as usize);
        let choices = [
            CourseEdit::DuplicateStop(a),
            CourseEdit::RemoveStop(a),
            CourseEdit::MoveStop { from: a, to: b },
            CourseEdit::InsertPage(None),
            if a > b { CourseEdit::AddQuestion } else { CourseEdit::RemoveQuestion },
            CourseEdit::KeepScene,
        ];
        screen.edit_course(random.choice(choices).unwrap());
        screen.visible_text();
        assert_eq!(on_disk(), screen.draft().files());
        if before != *screen.draft() {
            change_count += 1;
        }
    }
    for _ in 0..change_count {
        screen.press(Modifiers::COMMAND, Key::Z);
    }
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
    let file = home.path().join("a.course");
    let secret = home.path().join("secret.mtl");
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
