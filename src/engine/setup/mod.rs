//! The setup: one TOML document that describes everything on the screen.
//!
//! It has three parts: the *job* (the scene, the algorithm and its options), the *cursor* (the current step), and the
//! *view* (the panels). Only a change to the job invalidates a render.

mod build_scene;
pub mod controls;
mod convert_conventions;
pub mod dotted_keys;
pub mod edits;
#[cfg(test)]
mod error_message_tests;
#[cfg(test)]
mod material_tests;
mod model_defaults;
#[cfg(test)]
mod model_render_tests;
pub mod object_edits;
mod object_materials;
mod pixel_polygons;
mod save_keeping_comments;
pub mod scene_loader;
pub mod schema;
pub mod share_string;
pub mod student_code;
pub mod typed_vertices;
pub mod validate;

pub use build_scene::Loading;
pub use scene_loader::SceneLoader;

use crate::{
    base::{Conventions, Problem, files, text, toml_file},
    engine::timeline::{Anchor, Breakpoints},
    exhibit::{Edit, View},
    scene::{
        Options,
        drawing_2d::Drawing,
        formats::{IMAGE_EXTENSIONS, MODEL_EXTENSIONS},
        render_options::Shape,
    },
};
use schema::{CameraSpec, CodeSpec, EnvironmentSpec, ImageSpec, LightSpec, ObjectSpec};
use serde::{Deserialize, Serialize};
use std::path::Path;
use toml::{Table, Value};

/// The version of the file format that is read and written.
pub const FORMAT: u32 = 1;

/// A whole setup, with every path already resolved against its file's folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    pub format: u32,
    /// The lesson stop that this setup started from, as `ID:STOP`.
    pub lesson: Option<String>,
    pub conventions: Conventions,
    pub image: ImageSpec,
    pub camera: CameraSpec,
    pub render: Options,
    pub code: CodeSpec,
    pub drawing: Drawing,
    pub environment: Option<EnvironmentSpec>,
    /// `None` asks for the default light.
    pub light: Option<Vec<LightSpec>>,
    pub object: Vec<ObjectSpec>,
    /// Other jobs to show beside this one. Each is given as the keys in which it differs.
    pub compare: Vec<Table>,
    pub cursor: Anchor,
    pub breakpoints: Breakpoints,
    pub view: View,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            format: FORMAT,
            lesson: None,
            conventions: Conventions::default(),
            image: ImageSpec::default(),
            camera: CameraSpec::default(),
            render: Options::default(),
            code: CodeSpec::default(),
            drawing: Drawing::default(),
            environment: None,
            light: None,
            object: Vec::new(),
            compare: Vec::new(),
            cursor: Anchor::default(),
            breakpoints: Breakpoints::default(),
            view: View::default(),
        }
    }
}

impl Setup {
    /// Reads a setup file, or makes a setup that shows a model or image file.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        if !path.is_dir() && files::version(path).is_none() {
            return Err(files::not_found(path));
        }
        if MODEL_EXTENSIONS.contains(&files::extension(path).as_str()) {
            let object = ObjectSpec { model: Some(path.to_owned()), guess: Some(true), ..ObjectSpec::default() };
            return Ok(Self { object: vec![object], ..Self::default() });
        }
        if IMAGE_EXTENSIONS.contains(&files::extension(path).as_str()) {
            let card = ObjectSpec { shape: Some(Shape::Plane), ..ObjectSpec::default() };
            return Self { object: vec![card], ..Self::default() }.edited(&[edits::set_map(0, "texture", path)]);
        }
        let source = toml_file::read(path)?;
        let mut setup = Self::parse(&source).map_err(|problem| problem.in_file(path))?;
        setup.resolve_paths(path.parent().unwrap_or(Path::new("")));
        Ok(setup)
    }

    /// Parses the text of a setup file.
    pub fn parse(source: &str) -> Result<Self, Problem> {
        let table = toml_file::parse(source)?;
        if table.is_empty() {
            return Err(Problem::new(text!("problem-empty-setup")));
        }
        Self::from_table(table).map_err(|problem| toml_file::locate(problem, source, &[""]))
    }

    pub fn from_table(table: Table) -> Result<Self, Problem> {
        if let Some(format) = table.get("format").filter(|&format| *format != Value::from(FORMAT)) {
            return Err(
                Problem::new(text!("problem-format", found = format.to_string(), known = FORMAT)).at_key("format")
            );
        }
        let setup: Self = toml_file::from_table(table)?;
        validate::check(&setup)?;
        setup.variants()?;
        Ok(setup)
    }

    /// Converts the setup to a table with every key, including those that have their defaults.
    pub fn to_table(&self) -> Table {
        Table::try_from(self).unwrap_or_default()
    }

    /// Writes the text of a file that is to be saved in `folder`. Keys that have their defaults are left out.
    pub fn to_text(&self, folder: &Path) -> String {
        let mut setup = self.clone();
        let folder = files::absolute(folder);
        setup.map_paths(&|path| {
            let absolute = files::absolute(path);
            absolute.strip_prefix(&folder).unwrap_or(&absolute).to_owned()
        });
        let mut table = dotted_keys::difference(&setup.to_table(), &Self::default().to_table());
        table.insert("format".to_owned(), FORMAT.into());
        table.to_string()
    }

    pub fn get(&self, key: &str) -> Option<Value> {
        dotted_keys::get(&self.to_table(), key).cloned()
    }

    /// Returns the setup after some edits, or an error if it would no longer be valid.
    pub fn edited(&self, edits: &[Edit]) -> Result<Self, Problem> {
        let mut table = self.to_table();
        if edits.iter().any(|edit| edit.key == "conventions.preset") {
            // Keys beside a preset override it, so the old ones must go for the preset to have any effect.
            table.remove("conventions");
        }
        for edit in edits {
            dotted_keys::apply(&mut table, edit)?;
        }
        Self::from_table(table)
    }

    /// Returns the setup with the keys of `changes` merged into it.
    pub fn merged(&self, changes: &Table) -> Result<Self, Problem> {
        let mut table = self.to_table();
        dotted_keys::merge(&mut table, changes)?;
        Self::from_table(table)
    }

    /// Returns the job alone, with a default cursor and view.
    pub fn job(&self) -> Self {
        let Self { conventions, image, camera, render, code, drawing, environment, light, object, .. } = self.clone();
        Self { conventions, image, camera, render, code, drawing, environment, light, object, ..Self::default() }
    }

    /// Returns the jobs that this one is compared with.
    pub fn variants(&self) -> Result<Vec<Self>, Problem> {
        let variant = |(i, changes): (usize, &Table)| {
            let mut changes = changes.clone();
            changes.remove("compare");
            self.job().merged(&changes).map_err(|problem| {
                let key = format!("compare.{i}.{}", problem.key.as_deref().unwrap_or_default());
                problem.at_key(key)
            })
        };
        self.compare.iter().enumerate().map(variant).collect()
    }

    /// Resolves the paths of a setup that was read from a file in `folder`.
    pub fn resolve_paths(&mut self, folder: &Path) {
        self.map_paths(&|path| folder.join(path.to_string_lossy().replace('\\', "/")));
    }

    /// Lists the files that the setup refers to. Built-in textures are not files.
    pub fn files(&self) -> Vec<std::path::PathBuf> {
        let mut found = Vec::new();
        dotted_keys::for_each_path(&mut self.to_table(), &mut |path| found.push(path.as_str().into()));
        found
    }

    /// Replaces every file path in the setup by `map(path)`.
    pub fn map_paths(&mut self, map: &dyn Fn(&Path) -> std::path::PathBuf) {
        let mut table = self.to_table();
        dotted_keys::for_each_path(&mut table, &mut |path| *path = map(Path::new(path)).to_string_lossy().into_owned());
        if let Ok(mapped) = toml_file::from_table(table) {
            *self = mapped;
        }
    }
}
