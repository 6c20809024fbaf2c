//! Reading and writing whole files. In a browser, the files are the ones dropped on the page.

use super::{Problem, number, text};
use std::{
    io::Read,
    path::{Path, PathBuf},
};

pub use system::*;

/// Identifies one version of a file's contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u128, u64);

/// Text from bytes: UTF-8, or whatever a byte-order mark announces, with every line end as `\n`.
pub fn decode_text(bytes: &[u8]) -> Result<String, Problem> {
    let mut words = String::new();
    let mut decoder = encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(bytes);
    decoder.read_to_string(&mut words).map_err(Problem::from_error)?;
    Ok(words.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Text that is read as bytes: as UTF-8 if a byte-order mark announces its encoding, and otherwise as it is.
pub fn without_mark(bytes: Vec<u8>) -> Vec<u8> {
    match encoding_rs::Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => bytes,
    }
}

/// The text of a file of at most `limit` bytes.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Problem> {
    decode_text(&read(path, limit)?).map_err(|problem| problem.in_file(path))
}

/// A file's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn too_large(path: &Path, limit: u64) -> Problem {
    Problem::new(text!("problem-file-too-large", megabytes = number::count(limit >> 20))).in_file(path)
}

#[cfg(not(target_arch = "wasm32"))]
mod system {
    use super::*;
    use std::{fs, io::Write};

    /// The bytes of a file of at most `limit` bytes.
    pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
        let failed = |error| Problem::from_error(error).in_file(path);
        let metadata = fs::metadata(path).map_err(failed)?;
        if !metadata.is_file() {
            return Err(Problem::new(text!("problem-not-a-file")).in_file(path));
        }
        if metadata.len() > limit {
            return Err(too_large(path, limit));
        }
        fs::read(path).map_err(failed)
    }

    /// Replaces a file in one step, so that it is never seen half written.
    pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let attempt = || -> std::io::Result<()> {
            let folder = path.parent().filter(|p| !p.as_os_str().is_empty()).unwrap_or(Path::new("."));
            let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
            file.write_all(bytes)?;
            file.as_file().sync_all()?;
            file.persist(path)?;
            Ok(())
        };
        attempt().map_err(|error| {
            Problem::new(text!("problem-cannot-write", cause = error.kind().to_string())).in_file(path)
        })
    }

    /// Makes a folder, and those above it, unless it is there.
    pub fn make_folder(folder: &Path) -> Result<(), Problem> {
        fs::create_dir_all(folder).map_err(|error| Problem::from_error(error).in_file(folder))
    }

    /// What a folder holds, in order of name.
    pub fn list(folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
        let mut paths: Vec<_> = entries.into_iter().flatten().flatten().map(|e| folder.join(e.file_name())).collect();
        paths.sort();
        paths
    }

    /// The file's present version, if it exists.
    pub fn stamp(path: &Path) -> Option<Stamp> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        let modified = metadata.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
        Some(Stamp(modified.unwrap_or_default().as_nanos(), metadata.len()))
    }
}

#[cfg(target_arch = "wasm32")]
mod system {
    use super::*;
    use std::{cell::RefCell, collections::BTreeMap};

    thread_local!(static FILES: RefCell<BTreeMap<PathBuf, (Stamp, Vec<u8>)>> = const { RefCell::new(BTreeMap::new()) });

    /// The bytes of a file of at most `limit` bytes.
    pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Problem> {
        match FILES.with_borrow(|files| files.get(path).map(|(_, bytes)| bytes.clone())) {
            Some(bytes) if bytes.len() as u64 > limit => Err(too_large(path, limit)),
            Some(bytes) => Ok(bytes),
            None => Err(Problem::new(text!("problem-not-dropped")).in_file(path)),
        }
    }

    /// Keeps a file for as long as the page is open.
    pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        let version = stamp(path).map_or(0, |Stamp(version, _)| version + 1);
        FILES.with_borrow_mut(|files| files.insert(path.to_owned(), (Stamp(version, 0), bytes.to_vec())));
        Ok(())
    }

    /// Folders are only the beginnings of names here.
    pub fn make_folder(_folder: &Path) -> Result<(), Problem> {
        Ok(())
    }

    /// What a folder holds, in order of name.
    pub fn list(folder: &Path) -> Vec<PathBuf> {
        FILES.with_borrow(|files| files.keys().filter(|path| path.parent() == Some(folder)).cloned().collect())
    }

    /// The file's present version, if it exists.
    pub fn stamp(path: &Path) -> Option<Stamp> {
        FILES.with_borrow(|files| files.get(path).map(|(stamp, _)| *stamp))
    }
}
