//! Whatever a user names to open: a setup file, a model file, a lesson or one of its stops, a code or a link; an
//! exercise, an assignment, or hand-ins.

use crate::{
    base::{Conventions, Problem, files, text},
    engine::{
        catalog,
        setup::{Setup, dotted_keys, share_string},
    },
    exhibit::Edit,
    teaching::{
        assignment::{Assignment, StudentWork, marking::HandIn},
        lesson,
        lesson::Lesson,
    },
};
use std::{path::Path, sync::Arc};

/// The kinds of thing that a user can name.
pub enum NamedInput {
    /// An assignment or an exercise.
    Assignment(Result<Assignment, Problem>),
    HandIns(Vec<HandIn>),
    /// A course in a link.
    Course(Result<files::PackedCourse, Problem>),
    /// Whatever [`open`] takes.
    Setup,
}

/// Which kind `input` is. An exercise is in `conventions`.
pub fn classify(input: &str, conventions: Conventions) -> NamedInput {
    if let Some(pack) = files::PackedCourse::from_share_string(input) {
        return NamedInput::Course(pack);
    }
    if !StudentWork::from_share_strings(input).is_empty() {
        return NamedInput::HandIns(HandIn::from_text("", input));
    }
    if HandIn::exist_at(Path::new(input)) {
        return NamedInput::HandIns(HandIn::from_files(&[input.into()]));
    }
    Assignment::find(input, conventions).map_or(NamedInput::Setup, NamedInput::Assignment)
}

/// The setup that `input` names, with `edits` made.
pub fn open(input: &str, edits: &[Edit]) -> Result<Setup, Problem> {
    let path = Path::new(input);
    let stop = |(lesson, stop): (Arc<Lesson>, usize)| {
        let setup = lesson.setup(stop, false)?;
        let usual = Setup { conventions: lesson.conventions().unwrap_or(setup.conventions), ..setup.clone() };
        let conventions = usual.edited(edits).map_or(usual.conventions, |edited| edited.conventions);
        Ok(lesson.in_conventions(stop, setup, conventions))
    };
    let named = || lesson::find(input).map(|found| found.and_then(stop));
    let setup = match share_string::decode(input).or_else(named) {
        Some(found) => found?,
        None if path.extension().is_none() && files::version(path).is_none() => {
            let known: Vec<&str> = lesson::course().iter().map(|lesson| lesson.id.as_str()).collect();
            return Err(Problem::new(text!("problem-unknown-input", known = known.join(", "))).in_file(path));
        }
        None => Setup::open(path)?,
    };
    catalog::check_view(&setup.view).map_err(|problem| locate_problem(problem, input))?;
    let edited = setup.edited(edits).and_then(|setup| catalog::check_view(&setup.view).map(|()| setup));
    edited.map_err(|problem| problem.in_file(Path::new("--set")))
}

/// Names `input`, and the line in it, in a problem that came up after it was read.
pub fn locate_problem(problem: Problem, input: &str) -> Problem {
    let path = Path::new(input);
    if problem.file.is_none()
        && let Some(Ok((lesson, stop))) = lesson::find(input)
        && lesson.folder.is_some()
    {
        return lesson.locate_in_stop(stop, problem);
    }
    match dotted_keys::read(path) {
        Ok(source) if problem.file.is_none() => dotted_keys::locate(problem, &source, &[""]).in_file(path),
        _ => problem.in_file(path),
    }
}
