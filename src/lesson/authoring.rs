//! Turning what is on the screen into a stop of a lecturer's own lesson.

use super::{Lesson, PLAN_FILE};
use crate::{
    base::{Language, Problem, files, limits, text},
    setup::{FORMAT, Setup, document},
};
use std::{
    collections::BTreeSet,
    io::{Cursor, Write},
    path::Path,
};
use toml::{Table, Value};
use zip::{ZipWriter, write::SimpleFileOptions};

/// The lines `setup.KEY = VALUE` that turn `base` into `setup`.
fn stop_lines(base: &Table, setup: &Setup, folder: &Path) -> Result<String, Problem> {
    let mut setup = Setup { lesson: None, ..setup.clone() };
    (setup.view.explore, setup.view.revealed) = (false, false);
    let relative = Setup::parse(&setup.to_text(folder))?.to_table();
    let mut start = Setup::default().to_table();
    document::merge(&mut start, base)?;
    let start = Setup::from_table(start.clone()).map_or(start, |setup| setup.to_table());
    let line = |(key, value): (&String, &Value)| format!("setup.{key} = {value}\n");
    Ok(document::difference(&relative, &start).iter().map(line).collect())
}

/// Appends `setup` as a stop of the lesson in `folder`, which is begun if there is none. What is written stays as it is.
pub fn add_stop(folder: &Path, setup: &Setup, language: Language) -> Result<Lesson, Problem> {
    let plan = folder.join(PLAN_FILE);
    let lesson = files::stamp(&plan).map(|_| Lesson::open(folder)).transpose()?;
    let languages = lesson.as_ref().map_or(vec![language], |lesson| lesson.languages().collect());
    let base = lesson.as_ref().map(|lesson| lesson.base().clone()).unwrap_or_default();
    let mut additions =
        vec![(plan, format!("format = {FORMAT}"), format!("[[stop]]\n{}", stop_lines(&base, setup, folder)?))];
    for language in languages {
        let title = format!("# {}", folder.file_name().unwrap_or_default().display());
        let stop = format!("## {}\n\n{}\n", text!("new-stop").say(language), text!("new-stop.body").say(language));
        additions.push((folder.join(format!("{}.md", language.code())), title, stop));
    }
    let mut changes = Vec::new();
    for (path, opening, addition) in additions {
        let old = files::stamp(&path).map(|_| files::read(&path, limits::SETUP_BYTES)).transpose()?;
        let before = if old.is_some() { files::read_text(&path, limits::SETUP_BYTES)? } else { opening };
        changes.push((path, old, format!("{}\n\n{addition}", before.trim_end())));
    }
    files::make_folder(folder)?;
    let written = changes.iter().try_for_each(|(path, _, new)| files::write(path, new.as_bytes()));
    written.and_then(|()| Lesson::open(folder)).inspect_err(|_| {
        changes
            .iter()
            .filter_map(|(path, old, _)| Some((path, old.as_ref()?)))
            .for_each(|(path, old)| drop(files::write(path, old)));
    })
}

/// A lesson's own files as a zip archive of its folder, with those of its models and images that lie in or beside it.
pub fn archive(lesson: &Lesson) -> Result<Vec<u8>, Problem> {
    let mut paths = BTreeSet::from_iter(lesson.files());
    for stop in 0..lesson.stops().len() {
        paths.extend([lesson.setup(stop, false)?, lesson.setup(stop, true)?].iter().flat_map(Setup::files));
    }
    let above = lesson.folder.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for path in paths.iter().filter(|path| files::stamp(path).is_some()) {
        let Ok(name) = path.strip_prefix(above) else { continue };
        archive.start_file_from_path(name, SimpleFileOptions::default()).map_err(Problem::from_error)?;
        archive.write_all(&files::read(path, limits::FILE_BYTES)?).map_err(Problem::from_error)?;
    }
    Ok(archive.finish().map_err(Problem::from_error)?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exhibit::Edit;

    #[test]
    fn an_added_stop_opens_as_the_state_that_was_added() {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("mine");
        let first = crate::input::open("scanline:3", &[]).unwrap();
        let second = first.edited(&[Edit::set("object.1.ks", 0.25), Edit::set("cursor.row", 5)]).unwrap();
        add_stop(&folder, &first, Language::Chinese).unwrap();
        let lesson = add_stop(&folder, &second, Language::English).unwrap();
        assert_eq!(lesson.languages().collect::<Vec<_>>(), [Language::Chinese]);
        for (stop, setup) in [first, second].into_iter().enumerate() {
            assert_eq!(Setup { lesson: setup.lesson.clone(), ..lesson.setup(stop, false).unwrap() }, setup);
        }
    }
}
