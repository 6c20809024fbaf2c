//! Opening, saving, exporting and checking: whatever a user does with a file.

use super::{
    action::Action,
    dialog::Dialog,
    document::Source,
    errand::{Contents, Errand, Format, Parcel, Purpose},
    export,
    export::Film,
    practice::Deed,
    state::{Notice, Zoom},
    window::{App, Scope},
    writing::Revision,
};
use crate::{
    base::{Problem, files, limits, slices, text},
    debugger::Anchor,
    exhibit::Edit,
    homework,
    input::{self, Input},
    lesson::{Lesson, PLAN_FILE, draft::Draft},
    scene::code::{GLSL, LOG, Part},
    session::{Command, Motion},
    setup::{Library, Setup, code, coding, editing},
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

impl App {
    pub(super) fn run(&mut self, errand: Errand) -> Result<(), Problem> {
        let document = &self.state.document;
        match errand {
            Errand::Ask(purpose) => {
                let suggestion = self.suggestion(&purpose);
                let from = self.dialog.take().filter(|_| matches!(purpose, Purpose::Deliver(_) | Purpose::Page));
                (self.dialog, self.state.notice) = (Some(Dialog::path(purpose, &suggestion, from)), None);
            }
            Errand::Browse(purpose, near) => {
                self.host.browse(purpose, near).into_iter().for_each(|work| self.start(Scope::Anything, work));
            }
            Errand::Browsed(purpose, chosen) => {
                // The system's dialog has warned only of the name without its extension.
                let path = purpose.resolve(&chosen);
                match &mut self.dialog {
                    Some(Dialog::Path(entry)) if path != chosen && files::stamp(&path).is_some() => {
                        entry.typed = path.display().to_string()
                    }
                    _ => self.run(Errand::Use(purpose, path))?,
                }
            }
            Errand::Use(purpose, path) => {
                let path = purpose.resolve(&path);
                self.apply(purpose, path)?;
                if matches!(self.dialog, Some(Dialog::Path(_) | Dialog::Image(_))) {
                    self.close_dialog();
                }
            }
            Errand::Open(name) => match input::sort(&name, self.state.preferences.conventions) {
                Input::Assignment(set) => self.practise(Deed::Begin(set?))?,
                Input::Course(pack) => self.receive_course(&pack?)?,
                Input::HandIns(hand_ins) => self.mark(None, hand_ins)?,
                Input::Setup => {
                    self.open(input::open(&name, &[])?);
                    self.adopt(&name);
                }
            },
            Errand::Dropped(paths) => self.take_in(paths)?,
            Errand::Save => {
                let known = document.file.as_ref().filter(|file| !file.has_changed());
                self.run(
                    known.map_or(Errand::Ask(Purpose::Save), |file| Errand::Use(Purpose::Save, file.path.clone())),
                )?;
            }
            Errand::HandOut(with_notes) => self.hand_out(with_notes)?,
            Errand::AddStop => {
                let open = document.lesson.as_ref().and_then(|(lesson, _)| Some(lesson.own_folder()?.to_owned()));
                let folder = open.or_else(|| {
                    self.state.preferences.course.clone().filter(|it| files::stamp(&it.join(PLAN_FILE)).is_some())
                });
                self.run(folder.map_or(Errand::Ask(Purpose::AddStop), |folder| Errand::Use(Purpose::AddStop, folder)))?;
            }
            Errand::Reload => {
                self.reload()?;
                if let Some(Source { path, .. }) = self.state.checked.clone().filter(Source::has_changed) {
                    self.apply(Purpose::Check, path)?;
                }
            }
            Errand::Deliver(path, bytes) => {
                self.host.deliver(&path, &bytes)?;
                self.state.notice = Some(Notice::Done(text!("file-written", file = path.display().to_string())));
            }
        }
        Ok(())
    }

    /// Takes `name` as the document's own file, if it is a setup file.
    pub fn adopt(&mut self, name: &str) {
        let path = Path::new(name);
        let is_setup = files::extension(path) == "toml" && !path.ends_with(PLAN_FILE) && code::decode(name).is_none();
        self.state.document.file = is_setup.then(|| Source::at(path));
        self.watch();
    }

    /// Asks to hear of changes to the files that the document came from.
    pub(super) fn watch(&mut self) {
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

    fn suggestion(&self, purpose: &Purpose) -> PathBuf {
        let document = &self.state.document;
        let stem =
            document.lesson.as_ref().map_or("scene".to_owned(), |(lesson, stop)| format!("{}-{}", lesson.id, stop + 1));
        let folder = document
            .file
            .as_ref()
            .and_then(|file| file.path.parent())
            .map_or_else(|| self.host.folder(), Path::to_owned);
        match purpose {
            Purpose::Save => {
                document.file.as_ref().map_or(folder.join(format!("{stem}.toml")), |file| file.path.clone())
            }
            Purpose::Export(id, format) => folder.join(format!("{stem}-{id}.{}", format.extension())),
            Purpose::AddStop | Purpose::NewCourse(_) => {
                let name = text!("course-mine").say(self.state.preferences.language);
                let mut names = [name.clone()].into_iter().chain((2..).map(|number: u32| format!("{name}-{number}")));
                folder.join(names.find(|name| files::list(&folder.join(name)).is_empty()).unwrap_or_default())
            }
            Purpose::Deliver(parcel) => folder.join(&parcel.stem).with_extension(parcel.extension),
            _ => PathBuf::new(),
        }
    }

    pub(super) fn apply(&mut self, purpose: Purpose, path: PathBuf) -> Result<(), Problem> {
        let state = &self.state;
        let (setup, language) = (state.document.whole(), state.preferences.language);
        let must_exist = || files::stamp(&path).ok_or_else(|| files::missing(&path));
        match purpose {
            Purpose::Compare => {
                let other = input::open(&path.to_string_lossy(), &[])?;
                self.undertake_here(async move {
                    let scene = Library::default().build_in_slices(&other).await;
                    let scene = scene.map_err(|problem| input::blame(problem, &path.to_string_lossy()));
                    scene.map_or_else(Action::Complain, |scene| Action::Edit(editing::pinned(&other, Some(&scene))))
                });
            }
            Purpose::AddModel => {
                let key = format!("object.{}.model", setup.object.len());
                self.verify_then_edit(&setup, vec![editing::assign(key, &path)])?;
            }
            Purpose::Map(kind) => {
                let scene = state.snapshot.scene.as_ref().filter(|_| !setup.object.is_empty());
                let edits = editing::dressed(
                    scene.ok_or_else(|| Problem::new(text!("problem-no-object")).in_file(&path))?,
                    state.chosen(),
                    kind,
                    &path,
                );
                self.verify_then_edit(&setup, edits)?;
            }
            Purpose::Check if files::extension(&path) == LOG => {
                let logged = setup.edited(&coding::logged(&path))?;
                Library::default().code(&logged)?;
                self.worker.send(Command::Reread);
                self.edit(coding::logged(&path))?;
                self.send(Motion::To(Anchor::default()));
                self.state.checked = Some(Source::at(&path));
                self.watch();
                self.act(Action::Diagnose);
            }
            Purpose::Open if files::extension(&path) == GLSL => {
                let source = files::decode_text(&files::read(&path, limits::SETUP_BYTES)?)?.replace("\r\n", "\n");
                let part = if source.contains("void draw") { Part::Draw } else { Part::Light };
                self.edit(
                    [
                        coding::begun(part, Some(source.trim_end().to_owned() + "\n")),
                        vec![Edit::set("view.explore", true)],
                    ]
                    .concat(),
                )?;
                self.state.section = super::panes::CODE;
            }
            Purpose::Open => self.run(Errand::Open(path.to_string_lossy().into_owned()))?,
            Purpose::Check => {
                (self.state.report, self.state.notice) = (None, None);
                must_exist()?;
                self.state.checked = Some(Source::at(&path));
                self.watch();
                let scope = Scope::Job(Box::new(setup.job()));
                let check = async move {
                    let checked = homework::check(&setup, &path, None).await;
                    checked.map_or_else(Action::Complain, |report| Action::Report(Some(Arc::new(report))))
                };
                self.start(scope, Box::new(slices::in_slices(check)));
            }
            Purpose::Save => {
                if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(PLAN_FILE)) {
                    return Err(Problem::new(text!("problem-over-lesson")).in_file(&path));
                }
                let old = files::stamp(&path).map(|_| files::read_text(&path, limits::SETUP_BYTES)).transpose()?;
                let source = setup.to_text_over(files::folder_of(&path), &old.unwrap_or_default());
                self.run(Errand::Deliver(path.clone(), source.into_bytes().into()))?;
                self.state.document.unsaved = false;
                self.adopt(&path.to_string_lossy());
            }
            Purpose::AddStop => self.add_stop(&path)?,
            Purpose::NewCourse(seed) => self.new_course(&path, seed)?,
            Purpose::Image => self.revise(Revision::Image(path))?,
            Purpose::Page => self.revise(Revision::Page(Some(path)))?,
            Purpose::Mark => {
                must_exist()?;
                self.mark_files(vec![path])?;
            }
            Purpose::Deliver(Parcel { contents, .. }) => match contents {
                Contents::Ready(bytes) => self.run(Errand::Deliver(path, bytes))?,
                Contents::Paper(set, class, side) => self.undertake(async move {
                    let paper = export::Paper::for_class(&set, &class, language).await;
                    let html = match paper {
                        Ok(paper) => paper.html(side).await,
                        Err(problem) => Err(problem),
                    };
                    html.map_or_else(Action::Complain, |html| {
                        Action::File(Errand::Deliver(path, html.into_bytes().into()))
                    })
                }),
            },
            Purpose::Export(id, format) => {
                let look = export::Look {
                    zoom: self.context.data(|data| data.get_temp(Zoom::id(id))).flatten(),
                    show_rust: state.preferences.show_rust,
                    ..export::Look::new(language, state.preferences.dark, export::USUAL_SIZE)
                };
                // A key is that of the worksheet before it.
                if id == "worksheet" || self.worksheet == 0 {
                    self.worksheet = 1 + self.seed() % 999;
                }
                let (seed, state) = (self.worksheet, &self.state);
                let deliver = move |bytes: Result<Vec<u8>, Problem>| {
                    bytes.map_or_else(Action::Complain, |bytes| {
                        Action::File(Errand::Deliver(path.clone(), bytes.into()))
                    })
                };
                match state.snapshot.panels.get(id).cloned() {
                    _ if format == Format::Gif => {
                        let mut film = Film::new(setup, id, state.level(), export::USUAL_STEPS, look)?;
                        self.start(Scope::Anything, Box::new(move || film.advance().map(&deliver)));
                    }
                    Some(panel) => self.undertake(async move { deliver(export::panel(&panel, format, look)) }),
                    None => self.undertake(async move { deliver(export::named(&setup, id, format, look, seed).await) }),
                }
            }
        }
        Ok(())
    }

    /// Makes edits that name a file only once it is known to load, so that a broken one leaves the scene as it was.
    fn verify_then_edit(&mut self, setup: &Setup, edits: Vec<Edit>) -> Result<(), Problem> {
        let edited = setup.edited(&edits)?;
        self.undertake_here(async move {
            Library::default().build_in_slices(&edited).await.map_or_else(Action::Complain, |_| Action::Edit(edits))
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
            if let Some(writing) = &mut self.state.writing {
                let draft = Draft::of(&lesson)?;
                if draft.files() != writing.draft.files() {
                    writing.change(draft, stop, None);
                }
            }
            let (stop, before) = (stop.min(lesson.stops().len() - 1), document.authored.clone());
            document.reword((Arc::clone(&lesson), stop));
            setup = document.authored.clone().filter(|_| document.authored != before && document.file.is_none());
            if document.setup.view.revealed {
                setup = setup.map(|setup| lesson.revealed(stop, &setup)).transpose()?;
            }
        }
        if let Some(path) = document.file.as_ref().filter(|file| file.has_changed()).map(|file| file.path.clone()) {
            setup = Some(input::open(&path.to_string_lossy(), &[])?);
            document.file = Some(Source::at(&path));
        }
        if let Some(setup) = setup {
            document.reread(setup);
            self.arrive();
            self.state.has_leftovers = false;
        } else {
            self.state.reader.forget_words();
            self.state.notice.take_if(|notice| matches!(notice, Notice::Problem(_)));
            self.watch();
            self.proofread();
        }
        Ok(())
    }
}
