//! The images and models that a lesson uses: copying them into its folder, and packing that folder as one `.course`
//! file.

use super::{Lesson, editor_draft::Draft, text_file_names};
use crate::{
    base::{
        Problem,
        files::{self, PackedCourse},
        limits, text,
    },
    engine::setup::{SceneLoader, Setup},
};
use pulldown_cmark::{Event, Parser, Tag};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

/// The subfolder in which a lesson keeps imported files.
const ASSET_FOLDER: &str = "files";

/// Whether a packed course has the speaker's notes in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackNotes {
    Include,
    Omit,
}

/// Maps each model of a setup to its companions, which are the material and texture files that it refers to.
fn model_companions(setup: &Setup) -> Result<BTreeMap<PathBuf, Vec<PathBuf>>, Problem> {
    let mut found = BTreeMap::new();
    for job in
        [setup.job()].into_iter().chain(setup.variants()?).filter(|job| job.object.iter().any(|it| it.model.is_some()))
    {
        let scene = SceneLoader::default().build(&job)?;
        let objects = job.object.into_iter().zip(&scene.geometry.objects);
        found.extend(
            objects.filter_map(|(spec, object)| Some((spec.model?, object.placement.mesh.referenced_files.clone()))),
        );
    }
    Ok(found)
}

/// Copies a file and its companions into a lesson's folder, and returns the copy's path within that folder. Nothing is
/// overwritten: if a name is taken by different contents, the copies go in a numbered subfolder.
pub fn import_file(folder: &Path, path: &Path, companions: &[PathBuf]) -> Result<PathBuf, Problem> {
    if let Some(name) = path.strip_prefix(folder).ok().filter(|name| files::stays_inside(name)) {
        return Ok(name.to_owned());
    }
    let mut copies = Vec::new();
    for file in [path].into_iter().chain(companions.iter().map(PathBuf::as_path)) {
        let below = file.strip_prefix(files::folder_of(path)).ok().filter(|name| files::stays_inside(name));
        copies.push((
            below.unwrap_or(Path::new(file.file_name().unwrap_or_default())),
            files::read(file, limits::PACK_BYTES)?,
        ));
    }
    let is_free = |subfolder: &PathBuf| {
        let holds = |(name, bytes): &(&Path, Vec<u8>)| {
            let destination = folder.join(subfolder).join(name);
            files::version(&destination).is_none()
                || files::read(&destination, limits::PACK_BYTES).as_ref() == Ok(bytes)
        };
        copies.iter().all(holds)
    };
    let subfolders = [PathBuf::from(ASSET_FOLDER)]
        .into_iter()
        .chain((2..).map(|number: u32| Path::new(ASSET_FOLDER).join(number.to_string())));
    let subfolder = subfolders.into_iter().find(is_free).unwrap_or_default();
    for (name, bytes) in &copies {
        let destination = folder.join(&subfolder).join(name);
        files::make_folder(files::folder_of(&destination))?;
        files::write(&destination, bytes)?;
    }
    Ok(subfolder.join(copies[0].0))
}

/// Imports every file that a setup names, and returns a setup that names the copies.
pub fn import_setup_files(folder: &Path, setup: &Setup) -> Result<Setup, Problem> {
    let companions = model_companions(setup)?;
    let mut copies = BTreeMap::new();
    for path in setup.files() {
        let name = import_file(folder, &path, companions.get(&path).map_or(&[], Vec::as_slice))?;
        copies.insert(path, folder.join(name));
    }
    let mut setup = setup.clone();
    setup.map_paths(&|path| copies.get(path).cloned().unwrap_or_else(|| path.to_owned()));
    Ok(setup)
}

impl Lesson {
    /// Lists the images that a stop's prose shows.
    pub fn images(&self, stop: usize) -> Vec<PathBuf> {
        let events = self.stop_prose_in_all_languages(stop).flat_map(|prose| Parser::new(&prose.source));
        let named = events.filter_map(|event| {
            if let Event::Start(Tag::Image { dest_url, .. }) = event { Some(dest_url) } else { None }
        });
        named.filter_map(|name| self.image(&name)).collect()
    }

    /// Resolves the name of an image in the prose. Returns `None` if it leads out of the lesson's folder.
    pub fn image(&self, name: &str) -> Option<PathBuf> {
        let name = PathBuf::from(&*percent_encoding::percent_decode_str(name).decode_utf8_lossy());
        let folder = self.folder.as_ref()?;
        files::stays_inside(&name).then(|| folder.join(name))
    }

    /// Packs some of the stops, with all the files that they need.
    pub fn pack(&self, stops: std::ops::Range<usize>, notes: PackNotes) -> Result<PackedCourse, Problem> {
        let mut draft = Draft::from_lesson(self)?;
        let mut needed = BTreeSet::new();
        if stops.len() < draft.stops.len() {
            draft.head.set("sequence", None);
        }
        draft.stops = draft.stops.drain(stops.clone()).collect();
        if notes == PackNotes::Omit {
            for section in &mut draft.stops {
                section.set("notes", None);
            }
        }
        for stop in stops {
            for setup in [self.setup(stop)?, self.revealed_setup(stop)?] {
                needed.extend(setup.files().into_iter().chain(model_companions(&setup)?.into_values().flatten()));
            }
            needed.extend(self.images(stop));
        }
        let mut pack = draft.pack();
        for path in needed {
            let outside = || Problem::new(text!("problem-not-brought")).in_file(&path);
            let name =
                path.strip_prefix(&draft.folder).ok().filter(|name| files::stays_inside(name)).ok_or_else(outside)?;
            pack.0.insert(name.components().collect(), files::read(&path, limits::PACK_BYTES)?);
        }
        Ok(pack)
    }

    /// Copies the lesson to a folder that has no lesson yet, and opens the copy. Its stops are numbered in teaching order.
    pub fn copy_to(&self, folder: &Path) -> Result<Self, Problem> {
        let mut pack = self.pack(0..self.stops().len(), PackNotes::Include)?;
        let mut draft = Draft::from_lesson(self)?;
        draft.apply_sequence(self);
        pack.0.extend(draft.pack().0);
        write_new_course(folder, pack)
    }
}

/// Fails if the folder has any of a lesson's text files.
pub fn require_no_course(folder: &Path) -> Result<(), Problem> {
    match text_file_names().map(|name| folder.join(name)).find(|path| files::version(path).is_some()) {
        Some(existing) => Err(Problem::new(text!("problem-course-exists")).in_file(&existing)),
        None => Ok(()),
    }
}

/// Writes all the files of a new course, or none, and opens it. Nothing is overwritten.
pub fn write_new_course(folder: &Path, course: PackedCourse) -> Result<Lesson, Problem> {
    require_no_course(folder)?;
    let new_files: Vec<_> = course.0.into_iter().map(|(name, bytes)| (folder.join(name), bytes)).collect();
    for (path, bytes) in &new_files {
        if files::version(path).is_some() && files::read(path, limits::PACK_BYTES).as_ref() != Ok(bytes) {
            return Err(Problem::new(text!("problem-course-exists")).in_file(path));
        }
        files::make_folder(files::folder_of(path))?;
    }
    files::write_together(&new_files)?;
    Lesson::open(folder)
}

/// Lists a course's text files and imported files. Its folder may hold other things too.
pub fn course_files(folder: &Path) -> Vec<PathBuf> {
    let texts = text_file_names().map(|name| folder.join(name)).filter(|path| files::version(path).is_some());
    texts.chain(files::list_all(&folder.join(ASSET_FOLDER))).collect()
}

/// Packs a course's text files and imported files as they are, whether or not they can be read as a lesson.
pub fn pack_folder(folder: &Path) -> Result<PackedCourse, Problem> {
    let mut pack = PackedCourse::default();
    for path in course_files(folder) {
        pack.0.insert(path.strip_prefix(folder).unwrap_or(&path).to_owned(), files::read(&path, limits::PACK_BYTES)?);
    }
    Ok(pack)
}
