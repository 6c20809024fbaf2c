//! Turning the bytes of a file into text. Every text file that a user gives goes through [`decode`].

use super::{open, read_error};
use crate::base::{Problem, text};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::{
    io::{self, Read},
    path::Path,
};

/// The contents of a file in UTF-8, without a byte-order mark.
///
/// Bytes that are not valid UTF-8 are kept as they were, so each caller chooses what they mean: an error, a comment to
/// skip, a name in a local encoding, or the binary body that follows a text header.
pub struct DecodedText(Vec<u8>);

/// Removes a byte-order mark, and converts to UTF-8 if the mark announces UTF-16.
fn decode(source: impl Read, length: usize) -> io::Result<DecodedText> {
    let mut bytes = Vec::with_capacity(length);
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source).read_to_end(&mut bytes)?;
    Ok(DecodedText(bytes))
}

impl DecodedText {
    /// Reads a file of at most `limit` bytes. It is decoded as it is read, so a large model is not copied.
    pub fn read(path: &Path, limit: u64) -> Result<Self, Problem> {
        let file = open(path, limit)?;
        decode(file.reader, file.length as usize).map_err(|error| read_error(path, &error))
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        decode(bytes, bytes.len()).expect("reading from memory cannot fail")
    }

    /// Returns the bytes, with the file's own line ends.
    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }

    /// Returns the text with `\n` for every line end, and U+FFFD for every byte that is not valid UTF-8.
    pub fn to_string_lossy(&self) -> String {
        String::from_utf8_lossy(&self.0).replace("\r\n", "\n").replace('\r', "\n")
    }
}

/// Reads a text file of at most `limit` bytes, with `\n` for every line end. Invalid UTF-8 is an error.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Problem> {
    let source = DecodedText::read(path, limit)?.to_string_lossy();
    require_valid_text(source.lines()).map_err(|problem| problem.in_file(path))?;
    Ok(source)
}

/// Fails at the first line in which [`DecodedText::to_string_lossy`] replaced a byte.
pub fn require_valid_text<'a>(mut lines: impl Iterator<Item = &'a str>) -> Result<(), Problem> {
    match lines.position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        Some(index) => Err(Problem::new(text!("problem-not-utf8")).at_line(index + 1)),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::TempFolder;

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let folder = TempFolder::new();
        for clean in ["a", "扫描线\nscan line\n"] {
            for line_end in ["\n", "\r\n", "\r"] {
                let plain = clean.replace('\n', line_end);
                let marked = format!("\u{feff}{plain}");
                let mut saved = vec![plain.into_bytes(), marked.clone().into_bytes()];
                saved.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
                saved.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
                for bytes in saved {
                    assert_eq!(read_text(&folder.write("a.txt", &bytes), 100).unwrap(), clean, "{bytes:?}");
                    assert_eq!(DecodedText::from_bytes(&bytes).to_string_lossy(), clean, "{bytes:?}");
                }
            }
        }
    }

    #[test]
    fn another_encoding_keeps_its_bytes_and_is_refused_as_text() {
        let folder = TempFolder::new();
        let gbk = b"red\r\n\xba\xec\r\n";
        let path = folder.write("a.txt", gbk);
        assert_eq!(DecodedText::read(&path, 100).unwrap().into_bytes(), gbk);
        let message = read_text(&path, 100).unwrap_err().to_string();
        assert!(message.contains("a.txt, line 2: this is not UTF-8"), "{message}");
    }
}
