//! The names by which lessons are found: a built-in lesson's id, or the folder of a lecturer's own.

use super::{Lesson, PLAN_FILE, course, shipped_courses};
use crate::base::{Problem, files, text};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

fn built_in_lessons() -> impl Iterator<Item = &'static Arc<Lesson>> {
    course().iter().chain(shipped_courses())
}

/// Whether an address that starts with this name would lead to something that is built in.
fn is_reserved(name: &str) -> bool {
    name.split(':').next() == Some("exercise") || built_in_lessons().any(|lesson| lesson.id == name)
}

/// Returns the name that stands for a folder in addresses. In a browser a folder has a bare name, which may also be
/// the id of a built-in lesson. Such a folder is written `./NAME`.
pub fn folder_name(folder: &Path) -> String {
    let name = folder.display().to_string();
    if is_reserved(&name) { format!("./{name}") } else { name }
}

/// Returns the folder that a name in an address stands for.
pub fn folder_named(name: &str) -> &Path {
    Path::new(name.strip_prefix("./").filter(|rest| is_reserved(rest)).unwrap_or(name))
}

/// Lists the stored courses whose folders are named like a built-in lesson. Saved progress may hold no trace of these,
/// since it cannot tell `radiosity:1` from the built-in stop.
pub fn shadowed_folders() -> impl Iterator<Item = PathBuf> {
    let folders = built_in_lessons().map(|lesson| files::absolute(Path::new(&lesson.id)));
    folders.filter(|folder| folder.is_relative() && files::version(&folder.join(PLAN_FILE)).is_some())
}

/// Finds the lesson and the stop, counted from 0, that `ID`, `ID:STOP` or `FOLDER:STOP` names. Returns `None` if
/// `input` names no lesson.
pub fn find(input: &str) -> Option<Result<(Arc<Lesson>, usize), Problem>> {
    let numbered = input.rsplit_once(':').and_then(|(name, stop)| Some((name, stop.parse::<usize>().ok()?)));
    let (name, stop) = numbered.unwrap_or((input, 1));
    let named = folder_named(name);
    let is_plan_file = named.ends_with(PLAN_FILE) && files::version(&named.join(PLAN_FILE)).is_none();
    let folder = if is_plan_file { files::folder_of(named) } else { named };
    let lesson = match built_in_lessons().find(|lesson| lesson.id == name) {
        Some(lesson) => Ok(Arc::clone(lesson)),
        None if files::extension(folder) == files::COURSE_EXTENSION => Lesson::open(folder).map(Arc::new),
        None => files::version(&folder.join(PLAN_FILE)).map(|_| Lesson::open(folder).map(Arc::new))?,
    };
    Some(lesson.and_then(|lesson| match lesson.stops().len() {
        count if (1..=count).contains(&stop) => Ok((lesson, stop - 1)),
        count => Err(Problem::new(text!("problem-no-such-stop", count = count)).at_key(input)),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::Conventions,
        teaching::{assignment::Assignment, lesson::CourseTexts, progress::Progress},
    };

    #[test]
    fn a_course_named_like_something_built_in_has_addresses_of_its_own() {
        let texts = [(PLAN_FILE, "[[stop]]\npage = true"), ("en.md", "# Mine\n## One")];
        let texts = CourseTexts::from(texts.map(|(name, text)| (name.to_owned(), text.to_owned())));
        let (built_in, _) = find("radiosity:1").unwrap().unwrap();
        for name in ["radiosity", "ten-minutes", "exercise", "week"] {
            let own = Lesson::from_texts(Path::new(name), &texts).unwrap();
            let address = own.address(0);
            assert_eq!(address, if name == "week" { "week:1".to_owned() } else { format!("./{name}:1") });
            // The folder is not on this disk, so nothing at all may be found.
            assert!(find(&address).is_none() && Assignment::find(&address, Conventions::default()).is_none());

            let mut progress = Progress::default();
            progress.visit(&own, 0);
            assert!(progress.record(&built_in, 0).is_none());
            assert_eq!(Vec::from_iter(progress.folders().into_iter().map(folder_named)), [Path::new(name)]);
        }
    }
}
