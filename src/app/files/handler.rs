//! Opening, saving, exporting and checking: whatever a user does with a file.

use super::action::{ExportFormat, FileAction, FilePurpose, OutputContents, OutputFile};
use crate::{
    app::{
        action::Action,
        course_editor::state::CourseEditorAction,
        dialog::Dialog,
        document::state::TrackedFile,
        exercise::state::ExerciseAction,
        export,
        export::StepRecorder,
        state::{Notice, Zoom},
        window::{App, TaskScope},
    },
    base::{Problem, files, limits, text},
    engine::{
        session::{CursorMove, SessionCommand},
        setup::{SceneLoader, Setup, edits, share_string, student_code},
        timeline::Anchor,
    },
    exhibit::Edit,
    open_by_name,
    open_by_name::NamedInput,
    scene::student_code::{CodePart, GLSL_EXTENSION, LOG_EXTENSION},
    teaching::{
        diagnosis,
        lesson::{Lesson, PLAN_FILE, editor_draft::Draft},
    },
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

impl App {
    pub fn run(&mut self, errand: FileAction) -> Result<(), Problem> {
        let document = &self.state.document;
        match errand {
            FileAction::AskForPath(purpose) => {
                let suggestion = self.suggestion(&purpose);
                let from =
                    self.dialog.take().filter(|_| matches!(purpose, FilePurpose::Write(_) | FilePurpose::AddImagePage));
                (self.dialog, self.state.notice) = (Some(Dialog::path(purpose, &suggestion, from)), None);
            }
            FileAction::Browse(purpose, near) => {
                self.host.browse(purpose, near).into_iter().for_each(|work| self.start(TaskScope::App, work));
            }
            FileAction::Browsed(purpose, chosen) => {
                // The system's dialog has warned only of the name without its extension.
                let path = purpose.resolve(&chosen);
                match &mut self.dialog {
                    Some(Dialog::Path(entry)) if path != chosen && files::version(&path).is_some() => {
                        entry.typed = path.display().to_string()
                    }
                    _ => self.run(FileAction::UsePath(purpose, path))?,
                }
            }
            FileAction::UsePath(purpose, path) => {
                let path = purpose.resolve(&path);
                self.apply(purpose, path)?;
                if matches!(self.dialog, Some(Dialog::Path(_) | Dialog::DroppedImage(_))) {
                    self.close_dialog();
                }
            }
            FileAction::Open(name) => match open_by_name::classify(&name, self.state.preferences.conventions) {
                NamedInput::Assignment(set) => self.practise(ExerciseAction::Begin(set?))?,
                NamedInput::Course(pack) => self.receive_course(&pack?)?,
                NamedInput::HandIns(hand_ins) => self.mark(None, hand_ins)?,
                NamedInput::Setup => {
                    self.open(open_by_name::open(&name, &[])?);
                    self.adopt(&name);
                }
            },
            FileAction::Dropped(paths) => self.take_in(paths)?,
            FileAction::Save => {
                let known = document.file.as_ref().filter(|file| !file.has_changed());
                self.run(known.map_or(FileAction::AskForPath(FilePurpose::Save), |file| {
                    FileAction::UsePath(FilePurpose::Save, file.path.clone())
                }))?;
            }
            FileAction::HandOut(with_notes) => self.hand_out(with_notes)?,
            FileAction::AddStop => {
                let open = document.lesson.as_ref().and_then(|(lesson, _)| Some(lesson.writable_folder()?.to_owned()));
                let folder = open.or_else(|| {
                    self.state.preferences.course.clone().filter(|it| files::version(&it.join(PLAN_FILE)).is_some())
                });
                self.run(folder.map_or(FileAction::AskForPath(FilePurpose::AddStop), |folder| {
                    FileAction::UsePath(FilePurpose::AddStop, folder)
                }))?;
            }
            FileAction::Reload => {
                self.reload()?;
                if let Some(TrackedFile { path, .. }) = self.state.checked.clone().filter(TrackedFile::has_changed) {
                    self.apply(FilePurpose::CheckHomework, path)?;
                }
            }
            FileAction::Write(path, bytes) => {
                self.host.write_file(&path, &bytes)?;
                self.state.notice = Some(Notice::Done(text!("file-written", file = path.display().to_string())));
            }
        }
        Ok(())
    }

    /// Takes `name` as the document's own file, if it is a setup file.
    pub fn adopt(&mut self, name: &str) {
        let path = Path::new(name);
        let is_setup =
            files::extension(path) == "toml" && !path.ends_with(PLAN_FILE) && share_string::decode(name).is_none();
        self.state.document.file = is_setup.then(|| TrackedFile::at(path));
        self.watch();
    }

    /// Asks to hear of changes to the files that the document came from.
    pub fn watch(&mut self) {
        let document = &self.state.document;
        self.host.watch(
            document
                .lesson
                .iter()
                .flat_map(|(lesson, _)| lesson.files())
                .chain(document.file.iter().chain(&self.state.checked).map(|file| file.path.clone()))
                .collect(),
        );
    }

    fn suggestion(&self, purpose: &FilePurpose) -> PathBuf {
        let document = &self.state.document;
        let stem =
            document.lesson.as_ref().map_or("scene".to_owned(), |(lesson, stop)| format!("{}-{}", lesson.id, stop + 1));
        let folder = document
            .file
            .as_ref()
            .and_then(|file| file.path.parent())
            .map_or_else(|| self.host.default_folder(), Path::to_owned);
        match purpose {
            FilePurpose::Save => {
                document.file.as_ref().map_or(folder.join(format!("{stem}.toml")), |file| file.path.clone())
            }
            FilePurpose::Export(id, format) => folder.join(format!("{stem}-{id}.{}", format.extension())),
            FilePurpose::AddStop | FilePurpose::NewCourse(_) => {
                let name = text!("course-mine").localize(self.state.preferences.language);
                let mut names = [name.clone()].into_iter().chain((2..).map(|number: u32| format!("{name}-{number}")));
                folder.join(names.find(|name| files::list(&folder.join(name)).is_empty()).unwrap_or_default())
            }
            FilePurpose::Write(parcel) => folder.join(&parcel.stem).with_extension(parcel.extension),
            _ => PathBuf::new(),
        }
    }

    pub fn apply(&mut self, purpose: FilePurpose, path: PathBuf) -> Result<(), Problem> {
        let state = &self.state;
        let (setup, language) = (state.document.setup_with_cursor(), state.preferences.language);
        let must_exist = || files::version(&path).ok_or_else(|| files::not_found(&path));
        match purpose {
            FilePurpose::Compare => {
                let other = open_by_name::open(&path.to_string_lossy(), &[])?;
                self.undertake_here(async move {
                    let scene = SceneLoader::default().build_in_slices(&other).await;
                    let scene = scene.map_err(|problem| open_by_name::locate_problem(problem, &path.to_string_lossy()));
                    scene.map_or_else(Action::ShowProblem, |scene| {
                        Action::Edit(edits::pin_for_comparison(&other, Some(&scene)))
                    })
                });
            }
            FilePurpose::AddModel => {
                let key = format!("object.{}.model", setup.object.len());
                self.verify_then_edit(&setup, vec![edits::assign(key, &path)])?;
            }
            FilePurpose::TextureMap(kind) => {
                let scene = state.snapshot.scene.as_ref().filter(|_| !setup.object.is_empty());
                let edits = edits::apply_texture(
                    scene.ok_or_else(|| Problem::new(text!("problem-no-object")).in_file(&path))?,
                    state.selected_object(),
                    kind,
                    &path,
                );
                self.verify_then_edit(&setup, edits)?;
            }
            FilePurpose::CheckHomework if files::extension(&path) == LOG_EXTENSION => {
                let logged = setup.edited(&student_code::show_log(&path))?;
                SceneLoader::default().code(&logged)?;
                self.worker.send(SessionCommand::ReloadFiles);
                self.edit(student_code::show_log(&path))?;
                self.send(CursorMove::To(Anchor::default()));
                self.state.checked = Some(TrackedFile::at(&path));
                self.watch();
                self.act(Action::Diagnose);
            }
            FilePurpose::Open if files::extension(&path) == GLSL_EXTENSION => {
                let source = files::DecodedText::read(&path, limits::SETUP_BYTES)?.to_string_lossy();
                let part = if source.contains("void draw") { CodePart::Draw } else { CodePart::Light };
                self.edit(
                    [
                        student_code::start_editing(part, Some(source.trim_end().to_owned() + "\n")),
                        vec![Edit::set("view.explore", true)],
                    ]
                    .concat(),
                )?;
                self.state.section = crate::app::window::screen_layout::CODE;
            }
            FilePurpose::Open => self.run(FileAction::Open(path.to_string_lossy().into_owned()))?,
            FilePurpose::CheckHomework => {
                (self.state.report, self.state.notice) = (None, None);
                must_exist()?;
                self.state.checked = Some(TrackedFile::at(&path));
                self.watch();
                let scope = TaskScope::Job(Box::new(setup.job()));
                let check = async move {
                    let checked = diagnosis::check(&setup, &path, None).await;
                    checked.map_or_else(Action::ShowProblem, |report| Action::Report(Some(Arc::new(report))))
                };
                self.start(scope, check);
            }
            FilePurpose::Save => {
                if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(PLAN_FILE)) {
                    return Err(Problem::new(text!("problem-over-lesson")).in_file(&path));
                }
                let old = files::version(&path).map(|_| files::read_text(&path, limits::SETUP_BYTES)).transpose()?;
                let source = setup.to_text_over(files::folder_of(&path), &old.unwrap_or_default());
                self.run(FileAction::Write(path.clone(), source.into_bytes().into()))?;
                self.state.document.unsaved = false;
                self.adopt(&path.to_string_lossy());
            }
            FilePurpose::AddStop => self.add_stop(&path)?,
            FilePurpose::NewCourse(seed) => self.new_course(&path, seed)?,
            FilePurpose::InsertImage => self.revise(CourseEditorAction::InsertImage(path))?,
            FilePurpose::AddImagePage => self.revise(CourseEditorAction::InsertPage(Some(path)))?,
            FilePurpose::MarkHandIns => {
                must_exist()?;
                self.mark_files(vec![path])?;
            }
            FilePurpose::Write(OutputFile { contents, .. }) => match contents {
                OutputContents::Bytes(bytes) => self.run(FileAction::Write(path, bytes))?,
                OutputContents::Paper(set, class, side) => self.undertake(async move {
                    let paper = export::Worksheets::for_class(&set, &class, language).await;
                    let html = match paper {
                        Ok(paper) => paper.html(side).await,
                        Err(problem) => Err(problem),
                    };
                    html.map_or_else(Action::ShowProblem, |html| {
                        Action::File(FileAction::Write(path, html.into_bytes().into()))
                    })
                }),
            },
            FilePurpose::Export(id, format) => {
                let look = export::ExportStyle {
                    zoom: self.context.data(|data| data.get_temp(Zoom::id(id))).flatten(),
                    show_rust: state.preferences.show_rust,
                    ..export::ExportStyle::new(language, state.preferences.dark, export::DEFAULT_SIZE)
                };
                // A key is that of the worksheet before it.
                if id == "worksheet" || self.worksheet == 0 {
                    self.worksheet = 1 + self.seed() % 999;
                }
                let (seed, state) = (self.worksheet, &self.state);
                let deliver = move |bytes: Result<Vec<u8>, Problem>| {
                    bytes.map_or_else(Action::ShowProblem, |bytes| {
                        Action::File(FileAction::Write(path.clone(), bytes.into()))
                    })
                };
                match state.snapshot.panels.get(id).cloned() {
                    _ if format == ExportFormat::Gif => {
                        let recorder = StepRecorder::new(setup, id, state.level(), export::DEFAULT_STEPS, look)?;
                        self.start(TaskScope::App, async move { deliver(recorder.record(|| {}).await) });
                    }
                    Some(panel) => self.undertake(async move { deliver(export::export_panel(&panel, format, look)) }),
                    None => self
                        .undertake(async move { deliver(export::export_by_id(&setup, id, format, look, seed).await) }),
                }
            }
        }
        Ok(())
    }

    /// Makes edits that name a file only once it is known to load, so that a broken one leaves the scene as it was.
    fn verify_then_edit(&mut self, setup: &Setup, edits: Vec<Edit>) -> Result<(), Problem> {
        let edited = setup.edited(&edits)?;
        self.undertake_here(async move {
            SceneLoader::default()
                .build_in_slices(&edited)
                .await
                .map_or_else(Action::ShowProblem, |_| Action::Edit(edits))
        });
        Ok(())
    }

    /// Reads the document again. If only a lesson's words have changed, all else stays as it is.
    fn reload(&mut self) -> Result<(), Problem> {
        let document = &mut self.state.document;
        let folder = document.lesson.as_ref().and_then(|(lesson, stop)| Some((lesson.folder.clone()?, *stop)));
        let mut setup = None;
        if let Some((folder, stop)) = folder {
            let lesson = Arc::new(Lesson::open(&folder)?);
            if let Some(writing) = &mut self.state.course_editor {
                let draft = Draft::from_lesson(&lesson)?;
                if draft.files() != writing.draft.files() {
                    writing.change(draft, stop, None);
                }
            }
            let (stop, before) = (stop.min(lesson.stops().len() - 1), document.authored.clone());
            document.update_lesson((Arc::clone(&lesson), stop));
            setup = document.authored.clone().filter(|_| document.authored != before && document.file.is_none());
            if document.setup.view.revealed {
                setup = setup.map(|setup| lesson.revealed(stop, &setup)).transpose()?;
            }
        }
        if let Some(path) = document.file.as_ref().filter(|file| file.has_changed()).map(|file| file.path.clone()) {
            setup = Some(open_by_name::open(&path.to_string_lossy(), &[])?);
            document.file = Some(TrackedFile::at(&path));
        }
        if let Some(setup) = setup {
            document.reload(setup);
            self.arrive();
            self.state.has_stale_panels = false;
        } else {
            self.state.reader.invalidate_text();
            self.state.notice.take_if(|notice| matches!(notice, Notice::Problem(_)));
            self.watch();
            self.proofread();
        }
        Ok(())
    }
}
