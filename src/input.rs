//! Whatever a user names to open: a setup file, a model file, a lesson or one of its stops, a code or a link.

use crate::{
    base::{Problem, files, limits, text},
    catalog,
    exhibit::Edit,
    lesson,
    setup::{Setup, code, document},
};
use std::path::Path;

/// The setup that `input` names, with `edits` made.
pub fn open(input: &str, edits: &[Edit]) -> Result<Setup, Problem> {
    let path = Path::new(input);
    let named = || lesson::find(input).map(|found| found.and_then(|(lesson, stop)| lesson.setup(stop, false)));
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
    match files::read_text(path, limits::SETUP_BYTES) {
        Ok(source) if problem.file.is_none() => document::locate(problem, &source, &[""]).in_file(path),
        _ => problem.in_file(path),
    }
}
