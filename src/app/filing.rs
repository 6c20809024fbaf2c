//! Opening, saving, exporting and checking: whatever a user does with a file.

use super::{
    action::Action,
    dialog::Dialog,
    errand::{Contents, Errand, Format, Parcel, Purpose},
    export,
    export::Film,
    practice::Deed,
    state::Notice,
    window::App,
};
use crate::{
    base::{Problem, files, text},
    homework,
    input::{self, Input},
    lesson::{Lesson, authoring},
    scene::formats::IMAGE_EXTENSIONS,
    setup::{Library, Setup, code, editing},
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
                let from = self.dialog.take().filter(|_| matches!(purpose, Purpose::Deliver(_)));
                self.dialog = Some(Dialog::path(purpose, &suggestion, from));
            }
            Errand::Browse(purpose, near) => {
                let work = self.host.browse(purpose, near);
                self.start(work);
            }
            Errand::Use(purpose, path) => {
                self.apply(purpose, path)?;
                self.close_dialog();
            }
            Errand::Open(name) => match input::sort(&name, self.state.preferences.conventions) {
                Input::Assignment(set) => self.practise(Deed::Begin(set?))?,
                Input::HandIns(hand_ins) => self.mark(None, hand_ins)?,
                Input::Setup => {
                    self.open(input::open(&name, &[])?);
                    self.adopt(&name);
                }
            },
            Errand::Mark(paths) => self.mark_files(paths)?,
            Errand::Dropped(path) => {
                let extension = files::extension(&path);
                match (
                    IMAGE_EXTENSIONS.contains(&extension.as_str()),
                    homework::EXTENSIONS.contains(&extension.as_str()),
                ) {
                    (true, true) => self.dialog = Some(Dialog::Image(path)),
                    (true, false) => self.apply(Purpose::Map("texture"), path)?,
                    (false, true) => self.apply(Purpose::Check, path)?,
                    (false, false) => self.apply(Purpose::Open, path)?,
                }
            }
            Errand::Save => {
                let known = document.file.clone().map(|file| Errand::Use(Purpose::Save, file));
                self.run(known.unwrap_or(Errand::Ask(Purpose::Save)))?;
            }
            Errand::AddStop => {
                let folder = document.lesson.as_ref().and_then(|(lesson, _)| lesson.folder.clone());
                self.run(folder.map_or(Errand::Ask(Purpose::AddStop), |folder| Errand::Use(Purpose::AddStop, folder)))?;
            }
            Errand::Reload => self.reload()?,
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
        let is_setup = files::extension(path) == "toml"
            && !path.ends_with(crate::lesson::PLAN_FILE)
            && code::decode(name).is_none();
        self.state.document.file = is_setup.then(|| path.to_owned());
        self.watch();
    }

    /// Asks to hear of changes to the files that the document came from.
    pub(super) fn watch(&mut self) {
        let document = &self.state.document;
        self.host.watch(
            document.lesson.iter().flat_map(|(lesson, _)| lesson.files()).chain(document.file.clone()).collect(),
        );
    }

    fn suggestion(&self, purpose: &Purpose) -> PathBuf {
        let document = &self.state.document;
        let stem =
            document.lesson.as_ref().map_or("scene".to_owned(), |(lesson, stop)| format!("{}-{}", lesson.id, stop + 1));
        let folder =
            document.file.as_ref().and_then(|file| file.parent()).map_or_else(|| self.host.folder(), Path::to_owned);
        match purpose {
            Purpose::Save => folder.join(format!("{stem}.toml")),
            Purpose::Export(id, format) => folder.join(format!("{stem}-{id}.{}", format.extension())),
            Purpose::AddStop => folder.join("my-lesson"),
            Purpose::Deliver(parcel) => folder.join(&parcel.stem).with_extension(parcel.extension),
            _ => PathBuf::new(),
        }
    }

    fn apply(&mut self, purpose: Purpose, path: PathBuf) -> Result<(), Problem> {
        let state = &self.state;
        let (setup, language) = (state.document.whole(), state.preferences.language);
        let must_exist = || files::stamp(&path).ok_or_else(|| Problem::new(text!("problem-not-a-file")).in_file(&path));
        match purpose {
            Purpose::Open => self.run(Errand::Open(path.to_string_lossy().into_owned()))?,
            Purpose::Compare => self.edit(editing::pinned(&input::open(&path.to_string_lossy(), &[])?, None))?,
            Purpose::AddModel => {
                let key = format!("object.{}.model", setup.object.len());
                self.verify_then_edit(&setup, vec![editing::assign(key, &path)])?;
            }
            Purpose::Map(kind) => {
                let edits = editing::mapped(state.object.min(setup.object.len().saturating_sub(1)), kind, &path);
                self.verify_then_edit(&setup, edits)?;
            }
            Purpose::Check => {
                must_exist()?;
                self.undertake(async move {
                    let checked = homework::check(&setup, &path, None).await;
                    checked.map_or_else(Action::Complain, |report| Action::Report(Some(Arc::new(report))))
                });
            }
            Purpose::Save => {
                let path = with_extension(path, "toml");
                let source = setup
                    .to_text(path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new(".")));
                self.run(Errand::Deliver(path.clone(), source.into_bytes().into()))?;
                self.adopt(&path.to_string_lossy());
            }
            Purpose::AddStop => {
                let lesson = Arc::new(authoring::add_stop(&path, &setup, language)?);
                let count = lesson.stops().len();
                self.act(Action::Lesson(Some(lesson), count - 1));
                self.state.notice =
                    Some(Notice::Done(text!("new-stop.added", stop = count, folder = path.display().to_string())));
            }
            Purpose::Mark => {
                must_exist()?;
                self.mark_files(vec![path])?;
            }
            Purpose::Deliver(Parcel { extension, contents, .. }) => {
                let path = with_extension(path, extension);
                match contents {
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
                }
            }
            Purpose::Export(id, format) => {
                let look = export::Look { language, dark: state.preferences.dark, size: export::USUAL_SIZE };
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
                        self.start(Box::new(move || film.advance().map(&deliver)));
                    }
                    Some(panel) => self.undertake(async move { deliver(export::panel(&panel, format, look)) }),
                    None => self.undertake(async move { deliver(export::named(&setup, id, format, look, seed).await) }),
                }
            }
        }
        Ok(())
    }

    /// Makes edits that name a file only once it is known to load, so that a broken one leaves the scene as it was.
    fn verify_then_edit(&mut self, setup: &Setup, edits: Vec<crate::exhibit::Edit>) -> Result<(), Problem> {
        let edited = setup.edited(&edits)?;
        self.undertake(async move {
            Library::default().build_in_slices(&edited).await.map_or_else(Action::Complain, |_| Action::Edit(edits))
        });
        Ok(())
    }

    /// Reads the document again, keeping the place unless the file now starts at another.
    fn reload(&mut self) -> Result<(), Problem> {
        let document = &mut self.state.document;
        let folder = document.lesson.as_ref().and_then(|(lesson, stop)| Some((lesson.folder.clone()?, *stop)));
        let setup = match (&document.file, folder) {
            (Some(file), _) => input::open(&file.to_string_lossy(), &[])?,
            (None, Some((folder, stop))) => {
                let lesson = Arc::new(Lesson::open(&folder)?);
                let stop = stop.min(lesson.stops().len() - 1);
                let setup = lesson.authored(stop, false, &document.setup)?;
                let setup = if document.setup.view.revealed { lesson.revealed(stop, &setup)? } else { setup };
                document.lesson = Some((lesson, stop));
                setup
            }
            (None, None) => return Ok(()),
        };
        if setup.cursor != document.setup.cursor {
            document.place = setup.cursor.clone();
        }
        document.replace(setup);
        self.arrive();
        self.leftovers = false;

        Ok(())
    }
}

fn with_extension(path: PathBuf, extension: &str) -> PathBuf {
    if files::extension(&path) == extension { path } else { path.with_added_extension(extension) }
}
