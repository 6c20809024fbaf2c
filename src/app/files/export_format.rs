//! The file formats that can be exported, and the things that can be exported besides panels.

use crate::base::{Problem, files, text};
use std::path::Path;
use strum::{EnumString, IntoStaticStr};

/// The ids that can be exported although they name no panel, each with its one format.
pub const EXTRA_EXPORTS: [(&str, ExportFormat); 4] = [
    ("scene", ExportFormat::Obj),
    ("screen-polygons", ExportFormat::Csv),
    ("worksheet", ExportFormat::Html),
    ("worksheet-key", ExportFormat::Html),
];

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

    /// The format that the extension of `path` asks for, if `id` can be exported in it.
    pub fn of(path: &Path, id: &str) -> Result<Self, Problem> {
        let offered = match EXTRA_EXPORTS.iter().find(|(name, _)| *name == id) {
            Some(&(_, format)) => vec![format],
            None => vec![Self::Png, Self::Svg, Self::Csv, Self::Gif],
        };
        files::extension(path).parse().ok().filter(|format| offered.contains(format)).ok_or_else(|| {
            let known: Vec<String> = offered.iter().map(|format| format!(".{}", format.extension())).collect();
            Problem::new(text!("problem-extension", known = known.join(", "))).in_file(path)
        })
    }
}

/// Whether to print the students' sheets or the lecturer's key to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PrintedSide {
    Sheets,
    Key,
}
