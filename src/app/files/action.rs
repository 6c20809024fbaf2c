//! What a user can ask to have done with a file.

use crate::{
    app::course_editor::state::CourseTemplate,
    base::{MessageId, Problem, files, id, text},
    scene::formats::{IMAGE_EXTENSIONS, MODEL_EXTENSIONS},
    teaching::{
        assignment::{Assignment, HAND_IN_EXTENSION},
        diagnosis,
    },
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use strum::{EnumString, IntoStaticStr};

/// What a path is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum FilePurpose {
    Open,
    CheckHomework,
    /// A setup to show beside this one.
    Compare,
    AddModel,
    /// The chosen object's `texture` or `gloss`.
    TextureMap(&'static str),
    Save,
    /// The folder of a lesson to add this state to.
    AddStop,
    /// The folder for a new course.
    NewCourse(CourseTemplate),
    /// An image for the open stop's words, or for a page of its own.
    InsertImage,
    AddImagePage,
    /// A panel's id, or another of [`EXTRA_EXPORTS`].
    Export(&'static str, ExportFormat),
    Write(OutputFile),
    /// A folder of hand-ins, or a file of them.
    MarkHandIns,
}

/// A file that is to be written, with a name to suggest for it.
#[derive(Clone, Debug, PartialEq)]
pub struct OutputFile {
    pub stem: String,
    pub extension: &'static str,
    pub contents: OutputContents,
}

/// What goes in a [`OutputFile`].
#[derive(Clone, Debug, PartialEq)]
pub enum OutputContents {
    Bytes(Arc<[u8]>),
    /// An assignment for each of some students.
    Paper(Assignment, Vec<String>, PrintedSide),
}

/// What is printed of some sheets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrintedSide {
    Sheets,
    Key,
}

impl OutputFile {
    pub fn new(title: &str, extension: &'static str, contents: OutputContents) -> Self {
        Self { stem: files::file_name_for(title), extension, contents }
    }

    pub fn from_bytes(title: &str, extension: &'static str, bytes: Vec<u8>) -> Self {
        Self::new(title, extension, OutputContents::Bytes(bytes.into()))
    }
}

impl FilePurpose {
    /// The message that titles its dialog, and whose `.hint` explains it.
    pub fn title(&self) -> MessageId {
        match self {
            Self::Open => id!("file-open"),
            Self::CheckHomework => id!("file-check"),
            Self::Compare => id!("file-compare"),
            Self::AddModel => id!("file-add-model"),
            Self::TextureMap(_) => id!("file-map"),
            Self::Save => id!("file-save-as"),
            Self::AddStop => id!("file-add-stop"),
            Self::NewCourse(CourseTemplate::TitlePage) => id!("course-new"),
            Self::NewCourse(_) => id!("course-copy"),
            Self::InsertImage | Self::AddImagePage => id!("file-map"),
            Self::Export(..) => id!("file-export"),
            Self::Write(_) => id!("file-deliver"),
            Self::MarkHandIns => id!("file-mark"),
        }
    }

    /// Whether it is for a folder that is written to.
    pub fn makes_folder(&self) -> bool {
        matches!(self, Self::AddStop | Self::NewCourse(_))
    }

    pub fn writes(&self) -> bool {
        matches!(self, Self::Save | Self::Export(..) | Self::Write(_))
    }

    /// The file that a path means, as it was typed. File managers copy one with quotes round it.
    pub fn resolve(&self, typed: &Path) -> PathBuf {
        let path = files::expand_home(Path::new(typed.to_string_lossy().trim().trim_matches(['"', '\''])));
        match self.extensions()[..] {
            [extension] if self.writes() && files::extension(&path) != extension => {
                path.with_added_extension(extension)
            }
            _ => path,
        }
    }

    pub fn extensions(&self) -> Vec<&'static str> {
        match self {
            Self::Open => [
                &["toml", files::COURSE_EXTENSION, HAND_IN_EXTENSION, crate::scene::student_code::GLSL_EXTENSION],
                MODEL_EXTENSIONS,
                IMAGE_EXTENSIONS,
            ]
            .concat(),
            Self::CheckHomework => diagnosis::EXTENSIONS.to_vec(),
            Self::AddModel => MODEL_EXTENSIONS.to_vec(),
            Self::TextureMap(_) | Self::InsertImage | Self::AddImagePage => IMAGE_EXTENSIONS.to_vec(),
            Self::Save => vec!["toml"],
            Self::Compare => [&["toml"], MODEL_EXTENSIONS].concat(),
            Self::AddStop | Self::NewCourse(_) | Self::MarkHandIns => Vec::new(),
            Self::Write(parcel) => vec![parcel.extension],
            Self::Export(_, format) => vec![format.extension()],
        }
    }
}

/// Something to do with a file.
#[derive(Clone, Debug)]
pub enum FileAction {
    /// Asks for a path.
    AskForPath(FilePurpose),
    /// Asks the system's own dialog for it.
    Browse(FilePurpose, PathBuf),
    /// That dialog has given one.
    Browsed(FilePurpose, PathBuf),
    UsePath(FilePurpose, PathBuf),
    /// Opens whatever the command line could.
    Open(String),
    /// Files that came together.
    Dropped(Vec<PathBuf>),

    Save,
    AddStop,
    /// Hands over the open lesson as one file, with or without the speaker's notes.
    HandOut(bool),
    /// The open setup or lesson has changed on disk.
    Reload,
    Write(PathBuf, Arc<[u8]>),
}

/// What can be exported besides panels.
pub const EXTRA_EXPORTS: [(&str, ExportFormat); 4] = [
    ("scene", ExportFormat::Obj),
    ("screen-polygons", ExportFormat::Csv),
    ("worksheet", ExportFormat::Html),
    ("worksheet-key", ExportFormat::Html),
];

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ExportFormat {
    Png,
    Svg,
    Csv,
    Gif,
    Obj,
    Html,
}

impl ExportFormat {
    pub fn extension(self) -> &'static str {
        self.into()
    }

    /// The format that `path` asks for, if `id` can be written in it.
    pub fn of(path: &Path, id: &str) -> Result<Self, Problem> {
        let extra = EXTRA_EXPORTS.iter().find(|(name, _)| *name == id).map(|&(_, format)| vec![format]);
        let offered = extra.unwrap_or(vec![Self::Png, Self::Svg, Self::Csv, Self::Gif]);
        files::extension(path).parse().ok().filter(|format| offered.contains(format)).ok_or_else(|| {
            let known: Vec<String> = offered.iter().map(|format| format!(".{}", format.extension())).collect();
            Problem::new(text!("problem-extension", known = known.join(", "))).in_file(path)
        })
    }
}
