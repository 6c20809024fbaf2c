//! Whatever a user names to open: a setup file, a model file, a lesson or one of its stops, a code or a link; an
//! exercise, an assignment, or hand-ins.

use crate::{
    assignment::{Assignment, Work},
    base::Conventions,
    practice::{self, marking::HandIn},
};
use crate::{
    base::{Problem, files, text},
    catalog,
    exhibit::Edit,
    lesson::{self, Lesson},
    setup::{Setup, code, document},
};
use std::{path::Path, sync::Arc};

/// The kinds of thing that a user can name.
pub enum Input {
    /// An assignment or an exercise.
    Assignment(Result<Assignment, Problem>),
    HandIns(Vec<HandIn>),
    /// A course in a link.
    Course(Result<files::Pack, Problem>),
    /// Whatever [`open`] takes.
    Setup,
}

/// Which kind `input` is. An exercise is in `conventions`.
pub fn sort(input: &str, conventions: Conventions) -> Input {
    if let Some(pack) = files::Pack::decode(input) {
        return Input::Course(pack);
    }
    if !Work::decode_all(input).is_empty() {
        return Input::HandIns(HandIn::in_text("", input));
    }
    if HandIn::are_in(Path::new(input)) {
        return Input::HandIns(HandIn::in_files(&[input.into()]));
    }
    practice::find(input, conventions).map_or(Input::Setup, Input::Assignment)
}

/// The setup that `input` names, with `edits` made.
pub fn open(input: &str, edits: &[Edit]) -> Result<Setup, Problem> {
    let path = Path::new(input);
    let stop = |(lesson, stop): (Arc<Lesson>, usize)| {
        let setup = lesson.setup(stop, false)?;
        let usual = Setup { conventions: lesson.conventions().unwrap_or(setup.conventions), ..setup.clone() };
        let conventions = usual.edited(edits).map_or(usual.conventions, |edited| edited.conventions);
        Ok(lesson.carried(stop, setup, conventions))
    };
    let named = || lesson::find(input).map(|found| found.and_then(stop));
    let setup = match code::decode(input).or_else(named) {
        Some(found) => found?,
        None if path.extension().is_none() && files::stamp(path).is_none() => {
            let known: Vec<&str> = lesson::course().iter().map(|lesson| lesson.id.as_str()).collect();
            return Err(Problem::new(text!("problem-unknown-input", known = known.join(", "))).in_file(path));
        }
        None => Setup::open(path)?,
    };
    catalog::check_view(&setup.view).map_err(|problem| blame(problem, input))?;
    let edited = setup.edited(edits).and_then(|setup| catalog::check_view(&setup.view).map(|()| setup));
    edited.map_err(|problem| problem.in_file(Path::new("--set")))
}

/// Names `input`, and the line in it, in a problem that came up after it was read.
pub fn blame(problem: Problem, input: &str) -> Problem {
    let path = Path::new(input);
    if problem.file.is_none()
        && let Some(Ok((lesson, stop))) = lesson::find(input)
        && lesson.folder.is_some()
    {
        return lesson.blame(stop, problem);
    }
    match document::read(path) {
        Ok(source) if problem.file.is_none() => document::locate(problem, &source, &[""]).in_file(path),
        _ => problem.in_file(path),
    }
}
