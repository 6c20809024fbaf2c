//! What comes of each change to a lecturer's own lesson; beginning one, and handing it out.

use super::state::{CourseEditor, CourseEditorAction, CourseTemplate, markdown_field_id};
use crate::{
    app::{
        dialog::Dialog,
        files::action::{FileAction, FilePurpose, OutputFile},
        lesson::stop_text::StopText,
        state::Notice,
        window::App,
    },
    base::{Problem, files, limits, text},
    engine::setup::{Setup, share_string},
    scene::formats::decode_image,
    teaching::{
        lesson::{
            Lesson, PLAN_FILE, asset_files,
            editor_draft::{Draft, DraftSection},
        },
        progress::StopRecord,
    },
};
use egui::{
    TextEdit,
    text::{CCursor, CCursorRange},
};
use std::{path::Path, sync::Arc};
use toml::{Value, toml};

/// The longest code that a hall can still scan.
const SCANNABLE: usize = 1200;

/// The Markdown for an image, once it is in the lesson's folder.
fn image_tag(folder: &Path, path: &Path) -> Result<String, Problem> {
    decode_image(&files::read(path, limits::PACK_BYTES)?, limits::TEXTURE_SIDE)
        .map_err(|problem| problem.in_file(path))?;
    let name = asset_files::import_file(folder, path, &[])?.to_string_lossy().replace('\\', "/").replace('%', "%25");
    Ok(if name.contains([' ', '(', ')']) { format!("![](<{name}>)") } else { format!("![]({name})") })
}

/// Gives a question whose choices are simply right or wrong as many as its words have.
fn count_choices(part: &mut DraftSection, markdown: &str) {
    let lines = crate::teaching::lesson::count_choices(markdown);
    let Some(question) = part.keys().remove("question") else { return };
    let old = Vec::from_iter(
        question.get("choices").and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str),
    );
    if lines != old.len() && old.iter().all(|test| ["true", "false"].contains(test)) {
        let right = old.iter().position(|&test| test == "true").filter(|&right| right < lines).unwrap_or(0);
        part.set("question.choices", Some(&Vec::from_iter((0..lines).map(|i| (i == right).to_string())).into()));
    }
}

impl App {
    pub fn revise(&mut self, revision: CourseEditorAction) -> Result<(), Problem> {
        let open = self.state.document.lesson.clone();
        let Some((lesson, stop)) = open.clone().filter(|(lesson, _)| lesson.writable_folder().is_some()) else {
            // What cannot be changed in place is copied first.
            return match (revision, open) {
                (CourseEditorAction::Show(false), _) => Ok(()),
                (_, Some((lesson, stop))) if lesson.is_standalone() => {
                    self.run(FileAction::AskForPath(FilePurpose::NewCourse(CourseTemplate::Copy(lesson, stop))))
                }
                _ => self.run(FileAction::AddStop),
            };
        };
        let mut writing =
            self.state.course_editor.take().map_or_else(|| Draft::from_lesson(&lesson).map(CourseEditor::new), Ok)?;
        writing.is_shown = if let CourseEditorAction::Show(is_shown) = revision { is_shown } else { writing.is_shown };
        let (mut draft, next) = (writing.draft.clone(), [false, true].map(|forward| writing.next(forward).cloned()));
        self.state.course_editor = Some(writing);
        let (language, said) = (draft.language_for(self.state.preferences.language), self.state.preferences.language);
        let is_of_stop = matches!(
            revision,
            CourseEditorAction::SetText(..) | CourseEditorAction::Question(_) | CourseEditorAction::KeepScene
        ) || matches!(revision, CourseEditorAction::SetStopKey(key, _) if !["notes", "beats"].contains(&key));
        if is_of_stop && lesson.stops()[stop].from.is_some() {
            draft.stops[stop] = draft.copy_stop(&lesson, stop, &lesson.setup(stop, false)?)?;
        }
        let (mut shown, mut typed_in) = (None, None);
        match revision {
            CourseEditorAction::Show(_) => return self.edit(vec![crate::exhibit::Edit::set("view.explore", false)]),
            CourseEditorAction::ShowOutline => {
                self.dialog = Some(Dialog::Outline(Default::default()));
                return Ok(());
            }
            CourseEditorAction::Travel(forward) => {
                let Some((draft, there)) = next.into_iter().nth(forward.into()).flatten() else { return Ok(()) };
                let lesson = draft.to_lesson().and_then(|lesson| draft.save().map(|()| lesson))?;
                self.state.course_editor.iter_mut().for_each(|writing| writing.go(forward, stop));
                return self.show_revised(lesson, Some(there));
            }
            CourseEditorAction::SetText(title, markdown) => {
                let before = draft.stops[stop].clone();
                draft.stops[stop].set_prose(language, &title, &markdown);
                count_choices(&mut draft.stops[stop], &markdown);
                let problem = draft.to_lesson().err();
                if problem.is_some() {
                    draft.stops[stop] = before;
                    draft.stops[stop].set_unfinished_prose(language, &markdown);
                }
                self.commit(draft, None, Some("words"))?;
                self.state.course_editor.iter_mut().for_each(|writing| writing.problem.clone_from(&problem));
                return Ok(());
            }
            CourseEditorAction::InsertText(snippet) => return self.insert(&lesson, stop, &snippet),
            CourseEditorAction::InsertImage(path) => {
                return self.insert(&lesson, stop, &format!("\n\n{}\n\n", image_tag(&draft.folder, &path)?));
            }
            CourseEditorAction::SetStopKey(key, value) => {
                draft.stops[stop].set(key, value.as_ref());
                typed_in = Some(key).filter(|_| value.is_some_and(|value| value.is_str()));
                if key == "let.answer" {
                    draft.stops[stop].set("question.answer", Some(&key.into()));
                }
            }
            CourseEditorAction::SetLessonKey(key, value) => {
                draft.head.set(key, value.as_ref());
                shown = Some(stop);
                self.state.preferences.language = draft.to_lesson()?.language().unwrap_or(said);
            }
            CourseEditorAction::SetTitle(title) => {
                draft.set_title(language, &title);
                typed_in = Some("title");
            }
            CourseEditorAction::Question(is_asked) => {
                for language in draft.languages() {
                    let (title, markdown) = draft.stops[stop].prose(language);
                    let (title, mut body) = (title.to_owned(), crate::teaching::lesson::body_of(markdown).to_owned());
                    if is_asked {
                        body += &format!(
                            "\n\n? {}\n\n! {}",
                            text!("write.asking").localize(language),
                            text!("write.because").localize(language)
                        );
                    }
                    draft.stops[stop].set_prose(language, &title, body.trim_start());
                }
                draft.stops[stop].set("question", is_asked.then(|| toml! { answer = "let.answer" }.into()).as_ref());
                if is_asked {
                    draft.stops[stop].set("let.answer", Some(&"1".into()));
                }
            }
            CourseEditorAction::KeepScene => {
                let state = asset_files::import_setup_files(
                    &draft.folder,
                    &lesson.state_as_authored(stop, &self.state.document.setup_with_cursor())?,
                )?;
                let scene = draft.stop_setup(&state)?;
                draft.stops[stop].set("setup", Some(&scene));
                shown = Some(stop);
            }
            CourseEditorAction::AppendStop(part) => draft.stops.push(part),
            CourseEditorAction::InsertPage(image) => {
                let title = image.as_ref().and_then(|path| Some(path.file_stem()?.to_string_lossy().into_owned()));
                let markdown = image.map(|path| image_tag(&draft.folder, &path)).transpose()?.unwrap_or_default();
                let page = draft.new_stop(
                    &toml! { page = true },
                    &title.unwrap_or_else(|| text!("write.page").localize(language)),
                    &markdown,
                );
                draft.stops.insert(stop + 1, page);
                shown = Some(stop + 1);
            }
            CourseEditorAction::DuplicateStop(index) if index < draft.stops.len() => {
                draft.stops.insert(index, draft.stops[index].clone());
                shown = Some(index + 1);
            }
            CourseEditorAction::RemoveStop(index) if index < draft.stops.len() && draft.stops.len() > 1 => {
                draft.stops.remove(index);
                shown = Some(stop - usize::from(index < stop));
            }
            CourseEditorAction::MoveStop(from, to) if from.max(to) < draft.stops.len() => {
                let part = draft.stops.remove(from);
                draft.stops.insert(to, part);
                shown = Some(to);
            }
            CourseEditorAction::DuplicateStop(_)
            | CourseEditorAction::RemoveStop(_)
            | CourseEditorAction::MoveStop(..) => return Ok(()),
        }
        self.commit(draft, shown, typed_in)
    }

    /// Writes a sound draft to its files. If the stops have been rearranged, the one to be `shown` opens afresh.
    fn commit(&mut self, draft: Draft, shown: Option<usize>, typed_in: Option<&'static str>) -> Result<(), Problem> {
        let lesson = draft.to_lesson().and_then(|lesson| draft.save().map(|()| lesson))?;
        let (stop, time) =
            (self.state.document.lesson.as_ref().map_or(0, |(_, stop)| *stop), self.context.input(|input| input.time));
        self.state.preferences.course = Some(draft.folder.clone());
        if let Some(writing) = &mut self.state.course_editor {
            writing.change(draft, stop, typed_in.map(|field| (field, time)));
        }
        self.show_revised(lesson, shown)
    }

    fn show_revised(&mut self, lesson: Lesson, shown: Option<usize>) -> Result<(), Problem> {
        let (lesson, state) = (Arc::new(lesson), &mut self.state);
        state.course_editor.iter_mut().for_each(|writing| writing.problem = None);
        state.notice = None;
        let Some(stop) = shown else {
            let stop = state.document.lesson.as_ref().map_or(0, |(_, stop)| *stop);
            state.document.update_lesson((lesson, stop));
            state.reader.invalidate_text();
            self.watch();
            return Ok(());
        };
        // What was left at each number was left at another stop.
        for seen in
            Vec::from_iter((0..lesson.stops().len()).filter(|&index| state.progress.record(&lesson, index).is_some()))
        {
            StopRecord::discard_changes(Arc::make_mut(&mut state.progress).visit(&lesson, seen));
        }
        (state.touched, state.reader) = (false, StopText::default());
        let (dialog, stop) = (self.dialog.take(), stop.min(lesson.stops().len() - 1));
        let opened = self.go_to(lesson, stop);
        self.dialog = dialog;
        opened
    }

    fn insert(&mut self, lesson: &Lesson, stop: usize, snippet: &str) -> Result<(), Problem> {
        let Some(writing) = &self.state.course_editor else { return Ok(()) };
        let (title, mut markdown) = writing.words(lesson, stop, self.state.preferences.language);
        let mut field = TextEdit::load_state(&self.context, markdown_field_id()).unwrap_or_default();
        let caret = field
            .cursor
            .char_range()
            .map_or(usize::MAX, |range| range.primary.index.into())
            .min(markdown.chars().count());
        markdown.insert_str(markdown.char_indices().nth(caret).map_or(markdown.len(), |(at, _)| at), snippet);
        field.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(caret + snippet.chars().count()))));
        field.store(&self.context, markdown_field_id());
        self.context.memory_mut(|memory| memory.request_focus(markdown_field_id()));
        self.revise(CourseEditorAction::SetText(title, markdown))
    }

    fn draft_in(&self, folder: &Path) -> Result<Draft, Problem> {
        let folder = files::absolute(folder);
        if files::version(&folder.join(PLAN_FILE)).is_some() {
            return Draft::from_lesson(&Lesson::open(&folder)?);
        }
        let language = self.state.preferences.language;
        let draft = Draft::new(&folder, &folder.file_name().unwrap_or_default().to_string_lossy(), language);
        match draft.files().iter().map(|(name, _)| folder.join(name)).find(|path| files::version(path).is_some()) {
            Some(other) => Err(Problem::new(text!("problem-course-exists")).in_file(&other)),
            None => Ok(draft),
        }
    }

    /// Opens a stop of a course that has just been written to, with the editor beside it.
    fn begin_writing(&mut self, lesson: Lesson, stop: usize) -> Result<(), Problem> {
        self.state.preferences.course.clone_from(&lesson.folder);
        self.go_to(Arc::new(lesson), stop)?;
        self.revise(CourseEditorAction::Show(true))
    }

    /// Adds the screen as the last stop of the lesson in `folder`, which is begun if there is none.
    pub fn add_stop(&mut self, folder: &Path) -> Result<(), Problem> {
        let (mut draft, document) = (self.draft_in(folder)?, &self.state.document);
        let state = asset_files::import_setup_files(&draft.folder, &document.setup_with_cursor())?;
        let part = match &document.lesson {
            Some((lesson, stop)) => {
                for image in lesson.images(*stop).iter().filter(|_| lesson.folder.as_ref() != Some(&draft.folder)) {
                    asset_files::import_file(&draft.folder, image, &[])?;
                }
                draft.copy_stop(lesson, *stop, &state)?
            }
            None => {
                let language = draft.language_for(self.state.preferences.language);
                let keys = [("setup".to_owned(), draft.stop_setup(&state)?)].into_iter().collect();
                draft.new_stop(&keys, &text!("new-stop").localize(language), "")
            }
        };
        draft.stops.push(part);
        let (lesson, count) = (draft.to_lesson().and_then(|lesson| draft.save().map(|()| lesson))?, draft.stops.len());
        if let Some(writing) = self.state.course_editor.as_mut().filter(|writing| writing.draft.folder == draft.folder)
        {
            writing.change(draft, count - 2, None);
        }
        // A lecture goes on where it is.
        match self.state.document.lesson.clone() {
            _ if !self.state.preferences.presenting => self.begin_writing(lesson, count - 1)?,
            Some((open, stop)) if open.folder == lesson.folder => {
                self.state.document.update_lesson((Arc::new(lesson), stop))
            }
            _ => self.state.preferences.course = lesson.folder,
        }
        self.state.notice =
            Some(Notice::Done(text!("new-stop.added", stop = count, folder = folder.display().to_string())));
        Ok(())
    }

    pub fn new_course(&mut self, folder: &Path, seed: CourseTemplate) -> Result<(), Problem> {
        let mut draft = self.draft_in(folder)?;
        if !draft.stops.is_empty() {
            return Err(Problem::new(text!("problem-course-exists")).in_file(folder));
        }
        if let CourseTemplate::Copy(lesson, stop) = seed {
            return self.begin_writing(lesson.copy_to(&draft.folder)?, stop);
        }
        let title = folder.file_name().unwrap_or_default().to_string_lossy();
        draft.stops.push(draft.new_stop(&toml! { page = true }, &title, ""));
        self.begin_writing(draft.to_lesson().and_then(|lesson| draft.save().map(|()| lesson))?, 0)?;
        self.revise(CourseEditorAction::ShowOutline)
    }

    pub fn hand_out(&mut self, with_notes: bool) -> Result<(), Problem> {
        let Some((lesson, _)) = &self.state.document.lesson else { return Ok(()) };
        let source = lesson.pack(0..lesson.stops().len(), with_notes)?.to_text()?;
        let title = &lesson.prose(self.state.preferences.language).title;
        self.run(FileAction::AskForPath(FilePurpose::Write(OutputFile::from_bytes(
            title,
            files::COURSE_EXTENSION,
            source.into_bytes(),
        ))))
    }

    /// A course that came as a link becomes a file, so that it is there after a restart.
    pub fn receive_course(&mut self, pack: &files::PackedCourse) -> Result<(), Problem> {
        let (source, library) = (pack.to_text()?, self.host.courses_folder());
        let path =
            library.join(format!("{:08x}", crc32fast::hash(source.as_bytes()))).with_extension(files::COURSE_EXTENSION);
        files::make_folder(&library).and_then(|()| files::write(&path, source.as_bytes()))?;
        self.go_to(Arc::new(Lesson::open(&path)?), 0)
    }

    /// What follows `#` in the shortest link that shows the screen: a stop's address, the stop itself, or its scene.
    pub fn link_to_stop(&self) -> Result<String, Problem> {
        let state = self.state.document.setup_with_cursor();
        let Some((lesson, stop)) = &self.state.document.lesson else { return share_string::encode(&state) };
        let (home, index) = lesson.origin(*stop);
        if let Some(id) = &lesson.stops()[*stop].exercise {
            return Ok(format!("exercise:{id}"));
        }
        if home.folder.is_none() {
            return Ok(home.address(index));
        }
        let whole = lesson.pack(*stop..stop + 1, false)?.to_share_string().ok().filter(|code| code.len() <= SCANNABLE);
        let scene = || {
            share_string::encode(&Setup { lesson: None, ..state })
                .ok()
                .filter(|code| code.len() <= SCANNABLE && !lesson.stops()[*stop].page)
        };
        whole.or_else(scene).ok_or_else(|| Problem::new(text!("problem-no-qr")))
    }
}
