//! Reads hand-ins from what a learning platform gives: files, folders of any depth, and zip archives. Every file and
//! every empty folder yields at least one [`HandIn`], so that no student goes unnoticed.

use super::{HAND_IN_EXTENSION, HandIn};
use crate::{
    base::{
        Problem, Text,
        files::{self, DecodedText},
        limits, number, text,
    },
    teaching::lesson::PLAN_FILE,
};
use std::{
    collections::HashSet,
    io::{Cursor, Read},
    path::{Path, PathBuf},
};
use zip::ZipArchive;

pub const ARCHIVE_EXTENSION: &str = "zip";
/// The kinds of file in which codes are gathered: a chat's log, a saved email, or the export of a form.
const TEXT_EXTENSIONS: [&str; 3] = ["txt", "eml", "csv"];

/// Whether `path` is an archive, is named as a hand-in, is a text file with the code of one, or is a folder that holds
/// any of these. A lesson's folder is a lesson, whatever is kept in it.
pub fn holds_hand_ins(path: &Path) -> bool {
    let is_hand_in = |file: &PathBuf| match files::extension(file).as_str() {
        HAND_IN_EXTENSION | ARCHIVE_EXTENSION => true,
        extension if TEXT_EXTENSIONS.contains(&extension) => {
            DecodedText::read(file, limits::SETUP_BYTES).is_ok_and(|text| HandIn::is_in_text(&text.to_string_lossy()))
        }
        _ => false,
    };
    files::version(&path.join(PLAN_FILE)).is_none() && leaves(path).is_ok_and(|leaves| leaves.iter().any(is_hand_in))
}

/// Reads the hand-ins in some files, folders and archives. It fails only if one of `paths` does not exist, or
/// if there is more than the limits allow.
pub fn read_hand_ins(paths: &[PathBuf]) -> Result<Vec<HandIn>, Problem> {
    let mut reader = HandInReader::default();
    let has_several_folders = paths.iter().filter(|path| files::is_folder(path)).count() > 1;
    for path in paths {
        for leaf in leaves(path)? {
            // Students' files often have one name, so a source includes the folders that tell them apart.
            let root = if leaf == *path || has_several_folders { path.parent().unwrap_or(path) } else { path };
            let source = decode_name(leaf.strip_prefix(root).unwrap_or(&leaf).as_os_str().as_encoded_bytes());
            let contents = if files::is_folder(&leaf) && files::list(&leaf).iter().all(|path| is_clutter(path)) {
                Ok(Vec::new())
            } else {
                files::read(&leaf, size_limit(&source)).map_err(|problem| problem.cause)
            };
            // A mistyped path would otherwise pass for a class that has handed in nothing.
            if leaf == *path && contents.as_ref().is_err_and(|cause| *cause == files::not_found(path).cause) {
                return Err(files::not_found(path));
            }
            reader.add_file(&source, contents, 0).map_err(|problem| problem.in_file(&leaf))?;
        }
    }
    Ok(reader.hand_ins)
}

/// Lists the files and the empty folders at or below `root`, in order of name. Links to folders below it are not
/// followed.
fn leaves(root: &Path) -> Result<Vec<PathBuf>, Problem> {
    let mut leaves = Vec::new();
    let mut pending = vec![root.to_owned()];
    while let Some(path) = pending.pop() {
        let is_entered = files::is_folder(&path) && (path == root || !path.is_symlink());
        let mut children = if is_entered { files::list(&path) } else { Vec::new() };
        children.retain(|child| !is_clutter(child));
        if children.is_empty() {
            leaves.push(path);
        }
        pending.extend(children.into_iter().rev());
        if leaves.len() + pending.len() > limits::HAND_IN_FILES {
            return Err(too_much().in_file(root));
        }
    }
    Ok(leaves)
}

/// Whether an operating system made this file or folder for its own use.
fn is_clutter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("._") || [".DS_Store", ".git", "__MACOSX", "Thumbs.db", "desktop.ini"].contains(&&*name)
}

/// An archive that was made on Chinese Windows has its names in GBK, and so may the files that are unpacked from it.
fn decode_name(bytes: &[u8]) -> String {
    let name = str::from_utf8(bytes).map_or_else(|_| encoding_rs::GBK.decode(bytes).0, Into::into);
    name.replace('\\', "/")
}

fn is_archive(name: &str) -> bool {
    files::extension(Path::new(name)) == ARCHIVE_EXTENSION
}

fn size_limit(name: &str) -> u64 {
    if is_archive(name) { limits::HAND_IN_BYTES } else { limits::SETUP_BYTES }
}

fn too_much() -> Problem {
    let files = number::count(limits::HAND_IN_FILES as u64);
    Problem::new(text!("marks-too-much", files = files, megabytes = number::count(limits::HAND_IN_BYTES >> 20)))
}

#[derive(Default)]
struct HandInReader {
    hand_ins: Vec<HandIn>,
    files_read: usize,
    bytes_read: u64,
}

impl HandInReader {
    /// `depth` is the number of archives that the file is inside. An empty folder is added as an empty file.
    fn add_file(&mut self, source: &str, contents: Result<Vec<u8>, Text>, depth: usize) -> Result<(), Problem> {
        self.files_read += 1;
        if self.files_read > limits::HAND_IN_FILES || self.bytes_read > limits::HAND_IN_BYTES {
            return Err(too_much());
        }
        match contents {
            Err(reason) => self.hand_ins.push(HandIn::unreadable(source, reason)),
            Ok(bytes) if is_archive(source) && !bytes.is_empty() => self.add_archive(source, &bytes, depth)?,
            // A name in another encoding above the code does not harm the code.
            Ok(bytes) => {
                self.hand_ins.extend(HandIn::from_text(source, &DecodedText::from_bytes(&bytes).to_string_lossy()));
            }
        }
        Ok(())
    }

    fn add_archive(&mut self, source: &str, bytes: &[u8], depth: usize) -> Result<(), Problem> {
        if depth == limits::NESTED_ARCHIVES {
            return self.add_file(source, Err(text!("marks-nested-archive")), depth);
        }
        let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else {
            return self.add_file(source, Err(text!("marks-bad-archive")), depth);
        };
        if archive.len() > limits::HAND_IN_FILES {
            return Err(too_much());
        }
        let entries = archive_leaves(&mut archive);
        if entries.is_empty() {
            return self.add_file(source, Ok(Vec::new()), depth);
        }
        for (index, name) in entries {
            let contents = self.unpack(&mut archive, index, size_limit(&name));
            self.add_file(&format!("{source}/{}", name.trim_end_matches('/')), contents, depth + 1)?;
        }
        Ok(())
    }

    fn unpack(&mut self, archive: &mut ZipArchive<Cursor<&[u8]>>, index: usize, limit: u64) -> Result<Vec<u8>, Text> {
        let entry = archive.by_index(index).map_err(|_| text!("marks-bad-archive"))?;
        let size = entry.size();
        if size > limit {
            return Err(text!("problem-file-too-large", megabytes = number::count(limit >> 20)));
        }
        // An entry may hold more than it declares. Asking for one byte more also has its checksum verified.
        let mut bytes = Vec::new();
        let outcome = entry.take(size + 1).read_to_end(&mut bytes);
        self.bytes_read += bytes.len() as u64;
        if outcome.is_ok() && bytes.len() as u64 == size { Ok(bytes) } else { Err(text!("marks-bad-archive")) }
    }
}

/// Lists an archive's files and empty folders by their indices and names, in order of name.
fn archive_leaves(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Vec<(usize, String)> {
    let count = archive.len();
    let name_of = |index: usize| {
        let name = archive.by_index_raw(index).map(|entry| decode_name(entry.name_raw())).ok();
        (index, name.or_else(|| Some(archive.name_for_index(index)?.ok()?.into_owned())).unwrap_or_default())
    };
    let mut entries: Vec<(usize, String)> = (0..count).map(name_of).collect();
    entries.retain(|(_, name)| !Path::new(name).ancestors().any(is_clutter));
    entries.sort_by(|(_, first), (_, second)| first.cmp(second));
    // In this order, whatever is inside a folder comes directly after it.
    let is_parent = |pair: &&[(usize, String)]| pair[0].1.ends_with('/') && pair[1].1.starts_with(&pair[0].1);
    let parents: HashSet<usize> = entries.windows(2).filter(is_parent).map(|pair| pair[0].0).collect();
    entries.retain(|(index, _)| !parents.contains(index));
    entries
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        base::Language,
        teaching::assignment::{Assignment, StudentWork, Task},
    };
    use std::{fs, io::Write};
    use zip::{ZipWriter, write::SimpleFileOptions};

    fn code(student: &str) -> Vec<u8> {
        let set = Assignment { title: "A".to_owned(), tasks: vec![Task::default()], ..Assignment::default() };
        StudentWork::new(set, student).share_string().unwrap().into_bytes()
    }

    fn zipped(entries: &[(&str, Vec<u8>)]) -> Vec<u8> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in entries {
            writer.start_file(name, SimpleFileOptions::default()).unwrap();
            writer.write_all(bytes).unwrap();
        }
        writer.finish().unwrap().into_inner()
    }

    fn lines(path: &Path) -> Vec<String> {
        let line = |hand_in: &HandIn| {
            let reason = hand_in.work.as_ref().err().map(|reason| reason.localize(Language::ENGLISH));
            format!("{}|{}|{}", hand_in.source, hand_in.student(), reason.unwrap_or_default())
        };
        read_hand_ins(&[path.to_owned()]).unwrap().iter().map(line).collect()
    }

    #[test]
    fn every_student_in_a_folder_or_an_archive_gets_a_line() {
        let cut_short = code("Cy")[..code("Cy").len() - 8].to_vec();
        let entries = [
            ("__MACOSX/a/._work.handin", b"x".to_vec()),
            ("a/", Vec::new()),
            ("a/deep/work.handin", code("Ada")),
            ("b/", Vec::new()),
            ("b/.DS_Store", b"x".to_vec()),
            ("c/work.handin", cut_short),
            ("d/essay.pdf", b"%PDF".to_vec()),
            ("e/work.zip", zipped(&[("work.txt", code("Ed"))])),
            ("f/work.zip", b"PK".to_vec()),
        ];
        let expected = [
            "a/deep/work.handin|Ada|",
            "b||This file or folder contains no hand-in.",
            "c/work.handin|Cy|The code is damaged or cut short.",
            "d/essay.pdf||This file or folder contains no hand-in.",
            "e/work.zip/work.txt|Ed|",
            "f/work.zip||The archive is damaged, has a password, or is not an ordinary .zip.",
        ];
        let home = tempfile::tempdir().unwrap();
        let [folder, archive] = ["download", "all.zip"].map(|name| home.path().join(name));
        for (name, bytes) in &entries {
            fs::create_dir_all(folder.join(name.rsplit_once('/').unwrap().0)).unwrap();
            if !name.ends_with('/') {
                fs::write(folder.join(name), bytes).unwrap();
            }
        }
        fs::write(&archive, zipped(&entries)).unwrap();
        assert_eq!(lines(&folder), expected);
        assert_eq!(lines(&archive), expected.map(|line| format!("all.zip/{line}")));
        assert!(holds_hand_ins(&folder) && holds_hand_ins(&archive) && !holds_hand_ins(&folder.join("d")));
        let mistyped = home.path().join("al.zip");
        assert_eq!(read_hand_ins(&[folder.clone(), mistyped.clone()]).unwrap_err(), files::not_found(&mistyped));
        fs::write(folder.join(PLAN_FILE), "").unwrap();
        assert!(!holds_hand_ins(&folder));
    }

    #[test]
    fn an_archive_may_have_names_in_gbk_but_not_endless_depth() {
        let nested = (0..limits::NESTED_ARCHIVES).fold(code("Bo"), |inner, _| zipped(&[("z.zip", inner)]));
        let mut bytes = zipped(&[("NAME.handin", code("Ada")), ("z.zip", nested)]);
        while let Some(at) = bytes.windows(4).position(|window| window == b"NAME") {
            bytes[at..at + 4].copy_from_slice(b"\xd5\xc5\xc8\xfd");
        }
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("all.zip"), bytes).unwrap();
        let lines = lines(home.path());
        assert!(lines[0].contains("too many other archives"), "{lines:?}");
        assert_eq!(lines[1..], ["all.zip/张三.handin|Ada|"]);
    }

    #[test]
    fn unpacking_stops_at_the_limits() {
        let bytes = zipped(&[("a.txt", vec![b' '; 100]), ("b.txt", vec![b' '; 100])]);
        let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).unwrap();
        assert!(HandInReader::default().unpack(&mut archive, 0, 99).is_err());
        for mut reader in [
            HandInReader { bytes_read: limits::HAND_IN_BYTES - 150, ..HandInReader::default() },
            HandInReader { files_read: limits::HAND_IN_FILES - 1, ..HandInReader::default() },
        ] {
            assert_eq!(reader.add_archive("all.zip", &bytes, 0), Err(too_much()));
        }
    }
}
