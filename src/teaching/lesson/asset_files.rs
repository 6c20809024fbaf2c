//! The images and models of a lesson: bringing them into its folder, and packing that folder as one file.

use super::{Lesson, editor_draft::Draft};
use crate::{
    base::{Problem, files, files::PackedCourse, limits, text},
    engine::setup::{SceneLoader, Setup},
};
use pulldown_cmark::{Event, Parser, Tag};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

/// Where a lesson keeps the files that were brought in.
const ASSET_FOLDER: &str = "files";

/// Each model of a setup, with the materials and textures that it names.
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

/// Copies a file into a lesson's folder, with its companions beside it, and gives its name there.
/// It replaces nothing: other contents under the same name get a numbered folder.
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
    let is_free = |place: &PathBuf| {
        let holds = |(name, bytes): &(&Path, Vec<u8>)| {
            let there = folder.join(place).join(name);
            files::version(&there).is_none() || files::read(&there, limits::PACK_BYTES).as_ref() == Ok(bytes)
        };
        copies.iter().all(holds)
    };
    let places = [PathBuf::from(ASSET_FOLDER)]
        .into_iter()
        .chain((2..).map(|number: u32| Path::new(ASSET_FOLDER).join(number.to_string())));
    let place = places.into_iter().find(is_free).unwrap_or_default();
    for (name, bytes) in &copies {
        let there = folder.join(&place).join(name);
        files::make_folder(files::folder_of(&there)).and_then(|()| files::write(&there, bytes))?;
    }
    Ok(place.join(copies[0].0))
}

/// The same for all that a setup names. Gives the setup that names the copies.
pub fn import_setup_files(folder: &Path, setup: &Setup) -> Result<Setup, Problem> {
    let (companions, mut copies) = (model_companions(setup)?, BTreeMap::new());
    for path in setup.files() {
        let name = import_file(folder, &path, companions.get(&path).map_or(&[], Vec::as_slice))?;
        copies.insert(path, folder.join(name));
    }
    let mut setup = setup.clone();
    setup.map_paths(&|path| copies.get(path).cloned().unwrap_or_else(|| path.to_owned()));
    Ok(setup)
}

impl Lesson {
    /// The images that a stop's words show.
    pub fn images(&self, stop: usize) -> Vec<PathBuf> {
        let events = self.stop_prose_in_all_languages(stop).flat_map(|words| Parser::new(&words.source));
        let named = events.filter_map(|event| {
            if let Event::Start(Tag::Image { dest_url, .. }) = event { Some(dest_url) } else { None }
        });
        named.filter_map(|name| self.image(&name)).collect()
    }

    /// The file that its words mean by a name, unless that leads out of its folder.
    pub fn image(&self, name: &str) -> Option<PathBuf> {
        let name = PathBuf::from(&*percent_encoding::percent_decode_str(name).decode_utf8_lossy());
        self.folder.as_ref().filter(|_| files::stays_inside(&name)).map(|folder| folder.join(name))
    }

    /// Some of its stops with all that they need. The speaker's notes go in only if asked for.
    pub fn pack(&self, stops: std::ops::Range<usize>, with_notes: bool) -> Result<PackedCourse, Problem> {
        let (mut draft, mut needed) = (Draft::from_lesson(self)?, BTreeSet::new());
        draft.stops = draft.stops.drain(stops.clone()).collect();
        draft.stops.iter_mut().filter(|_| !with_notes).for_each(|part| part.set("notes", None));
        for stop in stops {
            for setup in [self.setup(stop, false)?, self.setup(stop, true)?] {
                needed.extend(setup.files().into_iter().chain(model_companions(&setup)?.into_values().flatten()));
            }
            needed.extend(self.images(stop));
        }
        let mut pack =
            PackedCourse(draft.files().into_iter().map(|(name, text)| (name.into(), text.into_bytes())).collect());
        for path in needed {
            let outside = || Problem::new(text!("problem-not-brought")).in_file(&path);
            let name =
                path.strip_prefix(&draft.folder).ok().filter(|name| files::stays_inside(name)).ok_or_else(outside)?;
            pack.0.insert(name.components().collect(), files::read(&path, limits::PACK_BYTES)?);
        }
        Ok(pack)
    }

    /// Copies it to a folder that has no lesson yet.
    pub fn copy_to(&self, folder: &Path) -> Result<Self, Problem> {
        for (name, bytes) in &self.pack(0..self.stops().len(), true)?.0 {
            let path = folder.join(name);
            files::make_folder(files::folder_of(&path)).and_then(|()| files::write(&path, bytes))?;
        }
        Self::open(folder)
    }
}
