//! The file in which all of a user's work is saved at once. `docs/your-work.md` describes its format.

use crate::base::{
    Problem,
    files::{self, EncodedFiles, FileSet},
    limits, number, text, toml_file,
};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

pub const BACKUP_EXTENSION: &str = "pixelstep";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Backup {
    /// The texts of the app's store, by name. Every path in them leads into one of the folders.
    pub stored: BTreeMap<String, String>,
    /// The courses and the other files, by the names of their folders.
    pub folders: BTreeMap<PathBuf, FileSet>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct BackupFile {
    format: u32,
    /// The number of texts and files. TOML that is cut off between two of them is still valid, and this reveals it.
    entries: usize,
    stored: BTreeMap<String, String>,
    folder: BTreeMap<String, EncodedFiles>,
}

/// Whether every file could be written inside one folder, on any system.
fn are_safe_to_write(files: &FileSet) -> bool {
    let is_safe = |name: &PathBuf| {
        files::stays_inside(name)
            && name.file_name().is_some()
            && !name.to_string_lossy().contains('\\')
            && !name.ancestors().skip(1).any(|folder| files.contains_key(folder))
    };
    files.keys().all(is_safe)
}

impl Backup {
    fn entries(&self) -> usize {
        self.stored.len() + self.folders.values().map(FileSet::len).sum::<usize>()
    }

    pub fn to_text(&self) -> Result<String, Problem> {
        let encode = |(name, files): (&PathBuf, &FileSet)| (portable_name(name), EncodedFiles::new(files));
        let folder = self.folders.iter().map(encode).collect();
        let file = BackupFile { format: FORMAT, entries: self.entries(), stored: self.stored.clone(), folder };
        let source = toml::to_string(&file).map_err(Problem::from_error)?;
        if source.len() as u64 > limits::BACKUP_BYTES {
            let megabytes = number::count(limits::BACKUP_BYTES >> 20);
            return Err(Problem::new(text!("problem-file-too-large", megabytes = megabytes)));
        }
        Ok(source)
    }

    pub fn read(path: &Path) -> Result<Self, Problem> {
        let source = files::DecodedText::read(path, limits::BACKUP_BYTES)?.to_string_lossy();
        Self::parse(&source).map_err(|problem| problem.in_file(path))
    }

    fn parse(source: &str) -> Result<Self, Problem> {
        let damaged = || Problem::new(text!("problem-backup-damaged"));
        let mut table = toml_file::parse(source).map_err(|problem| Problem { line: problem.line, ..damaged() })?;
        // The format is read first, because a later one may lay the rest out in another way.
        let format = table.remove("format").and_then(|format| format.as_integer()).ok_or_else(damaged)?;
        if format != i64::from(FORMAT) {
            return Err(Problem::new(text!("problem-format", found = format.to_string(), known = FORMAT)));
        }
        let file: BackupFile = toml_file::from_table(table).map_err(|_| damaged())?;
        if file.entries > limits::BACKUP_ENTRIES {
            return Err(Problem::new(text!("problem-too-many", limit = limits::BACKUP_ENTRIES)).at_key("entries"));
        }

        let mut backup = Self { stored: file.stored, folders: BTreeMap::new() };
        for (name, encoded) in file.folder {
            let files = encoded.decode().ok_or_else(damaged)?;
            if !are_safe_to_write(&files) {
                return Err(Problem::new(text!("problem-backup-outside")).at_key(name));
            }
            backup.folders.insert(name.into(), files);
        }
        if file.entries == 0 || backup.entries() != file.entries {
            return Err(damaged());
        }
        Ok(backup)
    }
}

/// Spells a path as every system reads it.
pub fn portable_name(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Backup {
        let files = FileSet::from([("a.obj".into(), b"v 0 0 0\n".to_vec()), ("b/c.png".into(), vec![0, 255, 13])]);
        let stored = BTreeMap::from([("progress".to_owned(), "a = '''\r\n\"\"\"'''\n".to_owned())]);
        Backup { stored, folders: BTreeMap::from([("opened-files/1".into(), files)]) }
    }

    #[test]
    fn a_backup_is_read_whole_or_not_at_all() {
        let source = sample().to_text().unwrap();
        assert_eq!(Backup::parse(&source), Ok(sample()));
        for length in 0..source.trim_end().len() {
            assert!(Backup::parse(&source[..length]).is_err(), "{}", &source[..length]);
        }
        let later = Backup::parse("format = 2\nfolder = 3").unwrap_err().to_string();
        assert!(later.contains("format") && later.contains('2'), "{later}");
    }

    #[test]
    fn no_name_leads_out_of_its_folder() {
        for name in ["../a", "/a", "b/../../a", "C:/a", "..\\a", "\\a", ".", "", "a.obj/below"] {
            let source = format!("format = 1\nentries = 2\n[folder.x.text]\n'a.obj' = ''\n'{name}' = ''");
            assert!(Backup::parse(&source).unwrap_err().to_string().contains("outside"), "{name}");
        }
    }
}
