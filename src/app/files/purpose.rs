//! [`FilePurpose`], which says what a path is wanted for and so which extensions it may have.

use super::export_format::{ExportFormat, PrintedSide};
use crate::{
    app::{course_editor::action::CourseTemplate, your_work::backup_file::BACKUP_EXTENSION},
    base::{MessageId, files, id},
    scene::{
        formats::{IMAGE_EXTENSIONS, MODEL_EXTENSIONS},
        student_code::GLSL_EXTENSION,
    },
    teaching::{
        assignment::{
            ARCHIVE_EXTENSION, Assignment, CLASS_TEXT_EXTENSIONS, HAND_IN_EXTENSION, PrintedNumbers, Student,
            WORKBOOK_EXTENSIONS,
        },
        diagnosis,
    },
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(Clone, Debug, PartialEq)]
pub enum FilePurpose {
    Open,
    CheckHomework,
    /// A setup or model to show beside the open one.
    Compare,
    AddModel,
    /// An image for the selected object's `texture`, `gloss` or `normal_map`.
    TextureMap(&'static str),
    Save,
    /// The folder of the course to add the document to, as a stop.
    AddStop,
    /// The folder for a new course.
    NewCourse(CourseTemplate),
    /// An image to put into the open stop's text.
    InsertImage,
    /// An image to add to the course as a page of its own.
    AddImagePage,
    /// The first field is a panel's id, or the id of one of the extra exports.
    Export(&'static str, ExportFormat),
    Write(OutputFile),
    /// A folder, an archive or a file of hand-ins, or their codes in place of a path.
    MarkHandIns,
    /// A folder of hand-ins. The system's dialog picks either files or folders, so it has to be told which.
    MarkFolder,
    /// A workbook or a text file that lists a class.
    ClassList,
    /// A file with all of a user's work.
    Restore,
}

/// A file that is to be written, with a name to suggest for it.
#[derive(Clone, Debug, PartialEq)]
pub struct OutputFile {
    pub(super) stem: String,
    pub(super) extension: &'static str,
    pub(super) contents: OutputContents,
}

#[derive(Clone, Debug, PartialEq)]
pub enum OutputContents {
    Bytes(Arc<[u8]>),
    /// A sheet for each student. These take a while to make, so they are made once the path is known.
    Worksheets {
        assignment: Assignment,
        students: Vec<Student>,
        numbers: PrintedNumbers,
        side: PrintedSide,
    },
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
    /// The title of the path dialog. The message's `.hint` explains the purpose.
    pub fn title(&self) -> MessageId {
        match self {
            Self::Open => id!("file-open"),
            Self::CheckHomework => id!("file-check"),
            Self::Compare => id!("file-compare"),
            Self::AddModel => id!("file-add-model"),
            Self::TextureMap(_) | Self::InsertImage | Self::AddImagePage => id!("file-map"),
            Self::Save => id!("file-save-as"),
            Self::AddStop => id!("file-add-stop"),
            Self::NewCourse(CourseTemplate::TitlePage) => id!("course-new"),
            Self::NewCourse(CourseTemplate::Copy(..)) => id!("course-copy"),
            Self::Export(..) => id!("file-export"),
            Self::Write(_) => id!("file-deliver"),
            Self::MarkHandIns | Self::MarkFolder => id!("file-mark"),
            Self::ClassList => id!("file-class"),
            Self::Restore => id!("file-restore"),
        }
    }

    /// Whether the path is a folder that will be written to.
    pub fn makes_folder(&self) -> bool {
        matches!(self, Self::AddStop | Self::NewCourse(_))
    }

    /// Whether the path is a file that will be written.
    pub fn writes(&self) -> bool {
        matches!(self, Self::Save | Self::Export(..) | Self::Write(_))
    }

    /// Completes a typed path. It expands `~`, adds a missing extension, and removes the quotes that a file manager
    /// puts round a copied path.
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
                &[
                    "toml",
                    files::COURSE_EXTENSION,
                    HAND_IN_EXTENSION,
                    ARCHIVE_EXTENSION,
                    GLSL_EXTENSION,
                    BACKUP_EXTENSION,
                ],
                MODEL_EXTENSIONS,
                IMAGE_EXTENSIONS,
            ]
            .concat(),
            Self::CheckHomework => diagnosis::EXTENSIONS.to_vec(),
            Self::AddModel => MODEL_EXTENSIONS.to_vec(),
            Self::TextureMap(_) | Self::InsertImage | Self::AddImagePage => IMAGE_EXTENSIONS.to_vec(),
            Self::ClassList => [WORKBOOK_EXTENSIONS, CLASS_TEXT_EXTENSIONS].concat(),
            Self::Restore => vec![BACKUP_EXTENSION],
            Self::Save => vec!["toml"],
            Self::Compare => [&["toml"], MODEL_EXTENSIONS].concat(),
            Self::AddStop | Self::NewCourse(_) | Self::MarkHandIns | Self::MarkFolder => Vec::new(),
            Self::Write(file) => vec![file.extension],
            Self::Export(_, format) => vec![format.extension()],
        }
    }
}
