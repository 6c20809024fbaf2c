//! Opens whatever a user can name on the command line or in a link: a setup file, a model, a lesson or one of its
//! stops, a share string, an exercise, an assignment, or hand-ins.

use crate::{
    base::{Conventions, Problem, files, text, toml_file},
    engine::{catalog, setup::Setup},
    exhibit::Edit,
    teaching::{
        assignment::{self, Assignment, HandIn},
        lesson::{self, Lesson},
    },
};
use std::path::Path;

/// The kinds of thing that a user can name.
pub enum NamedInput {
    /// An assignment or an exercise.
    Assignment(Result<Assignment, Problem>),
    HandIns(Result<Vec<HandIn>, Problem>),
    /// A course, or one stop of it, that is encoded in a link.
    Course(Result<files::PackedCourse, Problem>),
    /// Anything else, which should be passed to [`open`].
    Setup,
}

/// Decides which kind of thing `input` names. An exercise is set in `conventions`.
pub fn classify(input: &str, conventions: Conventions) -> NamedInput {
    if HandIn::is_in_text(input) {
        return NamedInput::HandIns(Ok(HandIn::from_text("", input)));
    }
    if let Some(pack) = files::PackedCourse::from_share_string(input) {
        return NamedInput::Course(pack);
    }
    if assignment::holds_hand_ins(Path::new(input)) {
        return NamedInput::HandIns(assignment::read_hand_ins(&[input.into()]));
    }
    Assignment::find(input, conventions).map_or(NamedInput::Setup, NamedInput::Assignment)
}

/// Whether `input` is the address of a stop, which opens as the student left it. A link or a file holds a state of its
/// own, and opens as it was sent or saved.
pub fn is_stop_address(input: &str) -> bool {
    lesson::decode_shared_setup(input).is_none() && lesson::find(input).is_some()
}

/// Opens the setup that `input` names, and applies `edits` to it.
pub fn open(input: &str, edits: &[Edit]) -> Result<Setup, Problem> {
    let path = Path::new(input);
    let setup = if let Some(decoded) = lesson::decode_shared_setup(input) {
        decoded?
    } else if let Some(found) = lesson::find(input) {
        let (lesson, stop) = found?;
        stop_setup(&lesson, stop, edits)?
    } else if path.extension().is_none() && files::version(path).is_none() {
        let known: Vec<&str> = lesson::course().iter().map(|lesson| lesson.id.as_str()).collect();
        return Err(Problem::new(text!("problem-unknown-input", known = known.join(", "))).in_file(path));
    } else {
        let mut setup = Setup::open(path)?;
        setup.map_paths(&files::locate);
        setup
    };
    catalog::check_view(&setup.view).map_err(|problem| locate_problem(problem, input))?;

    let in_edits = |problem: Problem| problem.in_file(Path::new("--set"));
    let edited = setup.edited(edits).map_err(in_edits)?;
    catalog::check_view(&edited.view).map_err(in_edits)?;
    Ok(edited)
}

/// A stop's setup in the conventions that `edits` ask for, or else in those of its lesson.
fn stop_setup(lesson: &Lesson, stop: usize, edits: &[Edit]) -> Result<Setup, Problem> {
    let setup = lesson.setup(stop)?;
    let unedited = Setup { conventions: lesson.conventions().unwrap_or(setup.conventions), ..setup.clone() };
    let conventions = unedited.edited(edits).map_or(unedited.conventions, |edited| edited.conventions);
    Ok(lesson.in_conventions(stop, setup, conventions))
}

/// Adds the file and line of `input` to a problem that arose after it had been read.
pub fn locate_problem(problem: Problem, input: &str) -> Problem {
    let path = Path::new(input);
    if problem.file.is_none()
        && let Some(Ok((lesson, stop))) = lesson::find(input)
        && lesson.folder.is_some()
    {
        return lesson.locate_in_stop(stop, problem);
    }
    match toml_file::read(path) {
        Ok(source) if problem.file.is_none() => toml_file::locate(problem, &source, &[""]).in_file(path),
        _ => problem.in_file(path),
    }
}
