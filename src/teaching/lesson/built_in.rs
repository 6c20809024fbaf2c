//! The lessons and courses that come with the program.
//!
//! A release or web build embeds their folders. A debug build reads them from the source tree when it starts, so that
//! editing a lesson compiles nothing. `build.rs` makes the choice, by setting `embed_lessons`.

use super::Lesson;
use crate::base::Problem;
use std::{
    path::Path,
    sync::{Arc, LazyLock},
};

/// The built-in lessons, in the order of the course.
pub fn course() -> &'static [Arc<Lesson>] {
    static COURSE: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| {
        let mut lessons = read_all(&folders::LESSONS);
        lessons.sort_by_key(|lesson| (lesson.plan.chapter, lesson.plan.order));
        lessons
    });
    &COURSE
}

/// The courses that come with the app, which are made of the built-in lessons' stops.
pub fn shipped_courses() -> &'static [Arc<Lesson>] {
    static COURSES: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| read_all(&folders::COURSES));
    &COURSES
}

/// Reads every lesson in a folder. An error here is a fault in the source tree, which the tests catch.
fn read_all(folder: &folders::Folder) -> Vec<Arc<Lesson>> {
    let read = |name: &Path| Lesson::read(name, None, &|path| folders::read_text(folder, path));
    let lessons: Result<Vec<Lesson>, Problem> = folders::names(folder).iter().map(|name| read(name)).collect();
    match lessons {
        Ok(lessons) => lessons.into_iter().map(Arc::new).collect(),
        Err(problem) => panic!("a built-in lesson cannot be read: {problem}"),
    }
}

#[cfg(embed_lessons)]
mod folders {
    use crate::base::{Problem, files::DecodedText};
    use include_dir::{Dir, include_dir};
    use std::path::{Path, PathBuf};

    pub type Folder = Dir<'static>;

    pub static LESSONS: Folder = include_dir!("$CARGO_MANIFEST_DIR/lessons");
    pub static COURSES: Folder = include_dir!("$CARGO_MANIFEST_DIR/courses");

    pub fn names(folder: &Folder) -> Vec<PathBuf> {
        folder.dirs().map(|lesson| lesson.path().to_owned()).collect()
    }

    pub fn read_text(folder: &Folder, path: &Path) -> Option<Result<String, Problem>> {
        let file = folder.get_file(path)?;
        Some(Ok(DecodedText::from_bytes(file.contents()).to_string_lossy()))
    }
}

#[cfg(not(embed_lessons))]
mod folders {
    use crate::base::{Problem, files, limits};
    use std::path::{Path, PathBuf};

    pub type Folder = &'static str;

    pub static LESSONS: Folder = concat!(env!("CARGO_MANIFEST_DIR"), "/lessons");
    pub static COURSES: Folder = concat!(env!("CARGO_MANIFEST_DIR"), "/courses");

    pub fn names(folder: &Folder) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(folder)
            .unwrap_or_else(|error| panic!("a debug build reads its lessons from {folder}: {error}"));
        let lessons = entries.flatten().filter(|entry| entry.path().is_dir());
        let mut names: Vec<PathBuf> = lessons.map(|lesson| lesson.file_name().into()).collect();
        names.sort();
        names
    }

    pub fn read_text(folder: &Folder, path: &Path) -> Option<Result<String, Problem>> {
        let path = Path::new(folder).join(path);
        path.exists().then(|| files::read_text(&path, limits::SETUP_BYTES))
    }
}
