//! Applies a [`CourseEdit`] to a draft of the course.

use super::{action::CourseEdit, state::Typing, unkept_scenes::unkept_scene};
use crate::{
    app::state::State,
    base::{Language, Problem, files, limits, text},
    engine::setup::Setup,
    scene::formats::decode_image,
    teaching::lesson::{
        Lesson, TYPED_ANSWER,
        editor_draft::{Draft, DraftSection},
        import_and_pack,
    },
};
use std::path::Path;
use toml::toml;

/// What the editor must do once an edit has been applied.
#[derive(Default)]
pub struct EditOutcome {
    /// The stop to open afresh, if the edit has rearranged the stops or changed how one opens.
    pub reopen_stop: Option<usize>,
    /// The field that the edit was typed in.
    pub typed_in: Option<&'static str>,
}

/// Applies `edit` to `draft` while `stop` of `lesson` is open. Returns `None` if the edit cannot be made, such as
/// removing the only stop.
pub fn apply_course_edit(
    draft: &mut Draft,
    edit: CourseEdit,
    (lesson, mut stop): (&Lesson, usize),
    state: &State,
    typing: &mut Typing,
) -> Result<Option<EditOutcome>, Problem> {
    let language = draft.language_for(state.preferences.language);
    let plan = &lesson.stops()[stop];
    if changes_stop_contents(&edit) {
        make_own(draft, lesson, stop)?;
    }
    if rearranges_stops(&edit) {
        draft.apply_sequence(lesson);
        stop = lesson.position(stop);
    }
    let stop_count = draft.stops.len();
    let mut outcome = EditOutcome::default();
    match edit {
        CourseEdit::SetText { title, markdown } if plan.exercise.is_none() => {
            typing.set_text(draft, stop, language, (&title, &markdown));
            outcome.typed_in = Some("text");
        }
        CourseEdit::SetStopKey(key, value) => {
            draft.stops[stop].set(key, value.as_ref());
            if value.is_some_and(|value| value.is_str()) {
                outcome.typed_in = Some(key);
            }
            if key == TYPED_ANSWER {
                draft.stops[stop].set("question.answer", Some(&key.into()));
            }
        }
        CourseEdit::AddQuestion if !plan.page && plan.question.is_none() => {
            let question = text!("write.asking").localize(language);
            let answer = text!("write.because").localize(language);
            let (title, body) = draft.stops[stop].prose(language);
            let title = title.to_owned();
            let markdown = format!("{body}\n\n? {question}\n\n! {answer}");
            *typing = Typing::default();
            typing.set_text(draft, stop, language, (&title, markdown.trim_start_matches('\n')));
        }
        CourseEdit::RemoveQuestion if plan.question.is_some() => draft.stops[stop].remove_question(),
        CourseEdit::KeepScene => {
            keep_scene(draft, lesson, stop, &state.document.setup_with_cursor())?;
            outcome.reopen_stop = Some(stop);
        }
        CourseEdit::KeepChangedScenes(stops) => {
            for (index, scene) in stops.into_iter().filter_map(|index| Some((index, unkept_scene(state, index)?))) {
                keep_scene(draft, lesson, index, &scene)?;
            }
            outcome.reopen_stop = Some(stop);
        }
        CourseEdit::SetLessonKey(key, value) => {
            draft.head.set(key, value.as_ref());
            outcome.reopen_stop = Some(stop);
        }
        CourseEdit::SetLessonTitle(title) => {
            draft.set_title(language, &title);
            outcome.typed_in = Some("title");
        }
        CourseEdit::AppendStop(section) => draft.stops.push(section),
        CourseEdit::InsertPage(image) => {
            let page = new_page(draft, image.as_deref(), language)?;
            draft.stops.insert(stop + 1, page);
            outcome.reopen_stop = Some(stop + 1);
        }
        CourseEdit::DuplicateStop(index) if index < stop_count => {
            draft.stops.insert(index, draft.stops[index].clone());
            outcome.reopen_stop = Some(index + 1);
        }
        CourseEdit::RemoveStop(index) if index < stop_count && stop_count > 1 => {
            draft.stops.remove(index);
            outcome.reopen_stop = Some(if index < stop { stop - 1 } else { stop });
        }
        CourseEdit::MoveStop { from, to } if from.max(to) < stop_count => {
            let section = draft.stops.remove(from);
            draft.stops.insert(to, section);
            outcome.reopen_stop = Some(to);
        }
        CourseEdit::SetText { .. }
        | CourseEdit::AddQuestion
        | CourseEdit::RemoveQuestion
        | CourseEdit::DuplicateStop(_)
        | CourseEdit::RemoveStop(_)
        | CourseEdit::MoveStop { .. } => return Ok(None),
    }
    draft.fill_languages();
    Ok(Some(outcome))
}

/// Such an edit names its stops by their places in the outline, which lists them in teaching order.
fn rearranges_stops(edit: &CourseEdit) -> bool {
    matches!(
        edit,
        CourseEdit::InsertPage(_)
            | CourseEdit::DuplicateStop(_)
            | CourseEdit::RemoveStop(_)
            | CourseEdit::MoveStop { .. }
    )
}

/// Whether a stop that is borrowed from another lesson must first become a copy. It can have notes and beats of its
/// own.
fn changes_stop_contents(edit: &CourseEdit) -> bool {
    match edit {
        CourseEdit::SetText { .. } | CourseEdit::AddQuestion | CourseEdit::RemoveQuestion => true,
        CourseEdit::SetStopKey(key, _) => !["notes", "beats"].contains(key),
        _ => false,
    }
}

/// Makes a copy of a stop that is borrowed from another lesson, so that it can be changed.
fn make_own(draft: &mut Draft, lesson: &Lesson, stop: usize) -> Result<(), Problem> {
    if lesson.stops()[stop].from.is_some() {
        draft.stops[stop] = draft.copy_stop(lesson, stop, &lesson.setup(stop)?)?;
    }
    Ok(())
}

fn keep_scene(draft: &mut Draft, lesson: &Lesson, stop: usize, scene: &Setup) -> Result<(), Problem> {
    make_own(draft, lesson, stop)?;
    let shown = lesson.state_as_authored(stop, scene)?;
    let setup = draft.stop_setup(&import_and_pack::import_setup_files(&draft.folder, &shown)?)?;
    draft.stops[stop].set("setup", Some(&setup));
    Ok(())
}

fn new_page(draft: &Draft, image: Option<&Path>, language: Language) -> Result<DraftSection, Problem> {
    let title = match image.and_then(Path::file_stem) {
        Some(stem) => stem.to_string_lossy().into_owned(),
        None => text!("write.page").localize(language),
    };
    let markdown = match image {
        Some(path) => import_image(&draft.folder, path)?,
        None => String::new(),
    };
    Ok(DraftSection::with_words(&toml! { page = true }, language, &title, &markdown))
}

/// Copies an image into the course's folder, and returns the Markdown that shows it.
pub fn import_image(folder: &Path, path: &Path) -> Result<String, Problem> {
    decode_image(&files::read(path, limits::PACK_BYTES)?, limits::TEXTURE_SIDE)
        .map_err(|problem| problem.in_file(path))?;
    let name =
        import_and_pack::import_file(folder, path, &[])?.to_string_lossy().replace('\\', "/").replace('%', "%25");
    Ok(if name.contains([' ', '(', ')']) { format!("![](<{name}>)") } else { format!("![]({name})") })
}
