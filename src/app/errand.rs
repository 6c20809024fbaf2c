//! What a user can ask to have done with a file.

use super::writing::Seed;
use crate::{
    assignment::{Assignment, HAND_IN},
    base::{MessageId, Problem, files, id, text},
    homework,
    scene::formats::{IMAGE_EXTENSIONS, MODEL_EXTENSIONS},
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};
use strum::{EnumString, IntoStaticStr};

/// What a path is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Open,
    Check,
    /// A setup to show beside this one.
    Compare,
    AddModel,
    /// The chosen object's `texture` or `gloss`.
    Map(&'static str),
    Save,
    /// The folder of a lesson to add this state to.
    AddStop,
    /// The folder for a new course.
    NewCourse(Seed),
    /// An image for the open stop's words, or for a page of its own.
    Image,
    Page,
    /// A panel's id, or another of [`EXTRAS`].
    Export(&'static str, Format),
    Deliver(Parcel),
    /// A folder of hand-ins, or a file of them.
    Mark,
}

/// A file that is to be written, with a name to suggest for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Parcel {
    pub stem: String,
    pub extension: &'static str,
    pub contents: Contents,
}

/// What goes in a [`Parcel`].
#[derive(Clone, Debug, PartialEq)]
pub enum Contents {
    Ready(Arc<[u8]>),
    /// An assignment for each of some students.
    Paper(Assignment, Vec<String>, Side),
}

/// What is printed of some sheets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Sheets,
    Key,
}

impl Parcel {
    pub fn new(title: &str, extension: &'static str, contents: Contents) -> Self {
        Self { stem: files::name_for(title), extension, contents }
    }

    pub fn ready(title: &str, extension: &'static str, bytes: Vec<u8>) -> Self {
        Self::new(title, extension, Contents::Ready(bytes.into()))
    }
}

impl Purpose {
    /// The message that titles its dialog, and whose `.hint` explains it.
    pub fn key(&self) -> MessageId {
        match self {
            Self::Open => id!("file-open"),
            Self::Check => id!("file-check"),
            Self::Compare => id!("file-compare"),
            Self::AddModel => id!("file-add-model"),
            Self::Map(_) => id!("file-map"),
            Self::Save => id!("file-save-as"),
            Self::AddStop => id!("file-add-stop"),
            Self::NewCourse(Seed::TitlePage) => id!("course-new"),
            Self::NewCourse(_) => id!("course-copy"),
            Self::Image | Self::Page => id!("file-map"),
            Self::Export(..) => id!("file-export"),
            Self::Deliver(_) => id!("file-deliver"),
            Self::Mark => id!("file-mark"),
        }
    }

    /// Whether it is for a folder that is written to.
    pub fn makes_folder(&self) -> bool {
        matches!(self, Self::AddStop | Self::NewCourse(_))
    }

    pub fn writes(&self) -> bool {
        matches!(self, Self::Save | Self::Export(..) | Self::Deliver(_))
    }

    /// The file that a path means, as it was typed. File managers copy one with quotes round it.
    pub fn resolve(&self, typed: &Path) -> PathBuf {
        let path = files::expanded(Path::new(typed.to_string_lossy().trim().trim_matches(['"', '\''])));
        match self.extensions()[..] {
            [extension] if self.writes() && files::extension(&path) != extension => {
                path.with_added_extension(extension)
            }
            _ => path,
        }
    }

    pub fn extensions(&self) -> Vec<&'static str> {
        match self {
            Self::Open => {
                [&["toml", files::PACK, HAND_IN, crate::scene::code::GLSL], MODEL_EXTENSIONS, IMAGE_EXTENSIONS].concat()
            }
            Self::Check => homework::EXTENSIONS.to_vec(),
            Self::AddModel => MODEL_EXTENSIONS.to_vec(),
            Self::Map(_) | Self::Image | Self::Page => IMAGE_EXTENSIONS.to_vec(),
            Self::Save => vec!["toml"],
            Self::Compare => [&["toml"], MODEL_EXTENSIONS].concat(),
            Self::AddStop | Self::NewCourse(_) | Self::Mark => Vec::new(),
            Self::Deliver(parcel) => vec![parcel.extension],
            Self::Export(_, format) => vec![format.extension()],
        }
    }
}

/// Something to do with a file.
#[derive(Clone, Debug)]
pub enum Errand {
    /// Asks for a path.
    Ask(Purpose),
    /// Asks the system's own dialog for it.
    Browse(Purpose, PathBuf),
    /// That dialog has given one.
    Browsed(Purpose, PathBuf),
    Use(Purpose, PathBuf),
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
    Deliver(PathBuf, Arc<[u8]>),
}

/// What can be exported besides panels.
pub const EXTRAS: [(&str, Format); 4] = [
    ("scene", Format::Obj),
    ("screen-polygons", Format::Csv),
    ("worksheet", Format::Html),
    ("worksheet-key", Format::Html),
];

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Png,
    Svg,
    Csv,
    Gif,
    Obj,
    Html,
}

impl Format {
    pub fn extension(self) -> &'static str {
        self.into()
    }

    /// The format that `path` asks for, if `id` can be written in it.
    pub fn of(path: &Path, id: &str) -> Result<Self, Problem> {
        let extra = EXTRAS.iter().find(|(name, _)| *name == id).map(|&(_, format)| vec![format]);
        let offered = extra.unwrap_or(vec![Self::Png, Self::Svg, Self::Csv, Self::Gif]);
        files::extension(path).parse().ok().filter(|format| offered.contains(format)).ok_or_else(|| {
            let known: Vec<String> = offered.iter().map(|format| format!(".{}", format.extension())).collect();
            Problem::new(text!("problem-extension", known = known.join(", "))).in_file(path)
        })
    }
}
