//! Applies a [`CourseEdit`] to a draft of the course, and saves a draft.

use super::action::CourseEdit;
use crate::{
    app::state::State,
    base::{Language, Problem, files, limits, text},
    engine::setup::dotted_keys,
    scene::formats::decode_image,
    teaching::lesson::{
        self, Lesson,
        editor_draft::{Draft, DraftSection},
        import_and_pack,
    },
};
use std::path::Path;
use toml::{Value, toml};

/// What the editor must do once an edit has been applied.
#[derive(Default)]
pub struct EditOutcome {
    /// The stop to open afresh, if the edit has rearranged the stops or changed how one opens.
    pub reopen_stop: Option<usize>,
    /// The field that the edit was typed in.
    pub typed_in: Option<&'static str>,
    /// The reason why the typed text cannot be parsed. The text is kept all the same.
    pub problem: Option<Problem>,
}

/// Writes the draft to its files if it is a valid lesson, and returns that lesson.
pub fn save_draft(draft: &Draft) -> Result<Lesson, Problem> {
    let lesson = draft.to_lesson()?;
    draft.save()?;
    Ok(lesson)
}

/// Applies `edit` to `draft` while `stop` of `lesson` is open. Returns `None` if the edit cannot be made, such as
/// removing the only stop.
pub fn apply_course_edit(
    draft: &mut Draft,
    edit: CourseEdit,
    (lesson, stop): (&Lesson, usize),
    state: &State,
) -> Result<Option<EditOutcome>, Problem> {
    let language = draft.language_for(state.preferences.language);
    if changes_stop_contents(&edit) && lesson.stops()[stop].from.is_some() {
        draft.stops[stop] = draft.copy_stop(lesson, stop, &lesson.setup(stop)?)?;
    }
    let stop_count = draft.stops.len();
    let mut outcome = EditOutcome::default();
    match edit {
        CourseEdit::SetText { title, markdown } => {
            outcome.problem = set_text(draft, stop, language, &title, &markdown).err();
            outcome.typed_in = Some("text");
        }
        CourseEdit::SetStopKey(key, value) => {
            draft.stops[stop].set(key, value.as_ref());
            if value.is_some_and(|value| value.is_str()) {
                outcome.typed_in = Some(key);
            }
            if key == "let.answer" {
                draft.stops[stop].set("question.answer", Some(&key.into()));
            }
        }
        CourseEdit::AddQuestion => {
            replace_question_text(draft, stop, |language| {
                let question = text!("write.asking").localize(language);
                let answer = text!("write.because").localize(language);
                format!("\n\n? {question}\n\n! {answer}")
            });
            draft.stops[stop].set("question", Some(&toml! { answer = "let.answer" }.into()));
            draft.stops[stop].set("let.answer", Some(&"1".into()));
        }
        CourseEdit::RemoveQuestion => {
            replace_question_text(draft, stop, |_| String::new());
            draft.stops[stop].set("question", None);
        }
        CourseEdit::KeepScene => {
            let shown = lesson.state_as_authored(stop, &state.document.setup_with_cursor())?;
            let setup = draft.stop_setup(&import_and_pack::import_setup_files(&draft.folder, &shown)?)?;
            draft.stops[stop].set("setup", Some(&setup));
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
        CourseEdit::DuplicateStop(_) | CourseEdit::RemoveStop(_) | CourseEdit::MoveStop { .. } => return Ok(None),
    }
    Ok(Some(outcome))
}

/// Whether a stop that is borrowed from another lesson must first become a copy. It can have notes and beats of its
/// own.
fn changes_stop_contents(edit: &CourseEdit) -> bool {
    match edit {
        CourseEdit::SetText { .. } | CourseEdit::AddQuestion | CourseEdit::RemoveQuestion | CourseEdit::KeepScene => {
            true
        }
        CourseEdit::SetStopKey(key, _) => !["notes", "beats"].contains(key),
        _ => false,
    }
}

/// Sets a stop's text. If that would make the lesson invalid, the text is stored as unfinished and the reason returned.
fn set_text(draft: &mut Draft, stop: usize, language: Language, title: &str, markdown: &str) -> Result<(), Problem> {
    let before = draft.stops[stop].clone();
    draft.stops[stop].set_prose(language, title, markdown);
    match_choice_count(&mut draft.stops[stop], markdown);
    if let Err(problem) = draft.to_lesson() {
        draft.stops[stop] = before;
        draft.stops[stop].set_unfinished_prose(language, markdown);
        return Err(problem);
    }
    Ok(())
}

/// If a question's choices are simply right or wrong, gives it as many as `markdown` lists.
fn match_choice_count(section: &mut DraftSection, markdown: &str) {
    let keys = section.keys();
    if !keys.contains_key("question") {
        return;
    }
    let count = lesson::count_choices(markdown);
    if let Some(choices) = fixed_choices(&keys)
        && choices.len() != count
    {
        let right = choices.iter().position(|&is_right| is_right).filter(|&right| right < count).unwrap_or(0);
        section.set("question.choices", Some(&choice_conditions(count, right).into()));
    }
}

/// Whether each choice of a stop's question is right, or `None` if that depends on the scene.
pub fn fixed_choices(stop_keys: &toml::Table) -> Option<Vec<bool>> {
    let conditions = dotted_keys::get(stop_keys, "question.choices").and_then(Value::as_array);
    conditions.into_iter().flatten().filter_map(Value::as_str).map(|condition| condition.parse().ok()).collect()
}

/// The conditions of `count` choices, of which only the one at index `right` is right.
pub fn choice_conditions(count: usize, right: usize) -> Vec<String> {
    (0..count).map(|index| (index == right).to_string()).collect()
}

/// Replaces whatever follows the body of a stop's text, in every language of the course.
fn replace_question_text(draft: &mut Draft, stop: usize, question_text: impl Fn(Language) -> String) {
    for language in draft.languages() {
        let (title, markdown) = draft.stops[stop].prose(language);
        let title = title.to_owned();
        let markdown = lesson::body_of(markdown).to_owned() + &question_text(language);
        draft.stops[stop].set_prose(language, &title, markdown.trim_start());
    }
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
    Ok(draft.new_stop(&toml! { page = true }, &title, &markdown))
}

/// Copies an image into the course's folder, and returns the Markdown that shows it.
pub fn import_image(folder: &Path, path: &Path) -> Result<String, Problem> {
    decode_image(&files::read(path, limits::PACK_BYTES)?, limits::TEXTURE_SIDE)
        .map_err(|problem| problem.in_file(path))?;
    let name =
        import_and_pack::import_file(folder, path, &[])?.to_string_lossy().replace('\\', "/").replace('%', "%25");
    Ok(if name.contains([' ', '(', ')']) { format!("![](<{name}>)") } else { format!("![]({name})") })
}
