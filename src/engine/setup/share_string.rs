//! Encoding a setup as a share string, and decoding one.

use super::Setup;
use crate::base::{Problem, share_string, text};
use std::path::Path;

const PREFIX: &str = "pixelstep1~";

/// A share string may come from a stranger, so it must not refer to any file or lesson folder on this computer.
fn without_file_access(setup: Setup) -> Result<Setup, Problem> {
    let is_plain = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "-:".contains(c));
    require_no_files(&setup)?;
    Ok(Setup { lesson: setup.lesson.filter(|name| is_plain(name)), ..setup })
}

pub fn require_no_files(setup: &Setup) -> Result<(), Problem> {
    if setup.files().is_empty() { Ok(()) } else { Err(Problem::new(text!("problem-code-names-files"))) }
}

pub fn encode(setup: &Setup) -> Result<String, Problem> {
    share_string::encode(PREFIX, &without_file_access(setup.clone())?.to_text(Path::new("")))
}

/// Finds a setup in a share string or link. Returns `None` if `pasted` holds neither.
pub fn decode(pasted: &str) -> Option<Result<Setup, Problem>> {
    let source = share_string::decode_all(PREFIX, pasted).into_iter().next()?;
    Some(source.and_then(|source| without_file_access(Setup::parse(&source)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode_source(source: &str) -> Result<Setup, Problem> {
        decode(&share_string::encode(PREFIX, source)?).unwrap()
    }

    #[test]
    fn a_share_string_survives_a_link_and_an_email() {
        let setup = Setup::parse("lesson = 'phong:2'\ncursor.row = 3\n[[object]]\nshape = 'torus'").unwrap();
        let shared = encode(&setup).unwrap();
        let (head, tail) = shared.split_at(30);
        for pasted in
            [shared.clone(), format!("<https://example.org/#{head}\r\n  {tail}>."), shared.replace('~', "%7E")]
        {
            assert_eq!(decode(&pasted), Some(Ok(setup.clone())));
        }
        assert!(decode(&shared[..shared.len() - 8]).unwrap().unwrap_err().to_string().contains("cut short"));
        assert_eq!(decode("scene.toml"), None);
    }

    #[test]
    fn a_share_string_reaches_no_file() {
        for source in
            ["[[object]]\nmodel = 'a.obj'", "[[object]]\nshape = 'cube'\n[[compare]]\nobject.0.texture.image = 'a.png'"]
        {
            assert!(decode_source(source).unwrap_err().to_string().contains("built-in"));
        }
        assert_eq!(decode_source("lesson = '../mine:1'").unwrap().lesson, None);
        assert!(decode_source("[[object]]\nshape = 'cube'\ntexture.image = 'builtin:grid'").is_ok());
    }
}
