//! A setup as a short code that can be pasted anywhere: its text, deflated, in URL-safe base 64.

use super::Setup;
use crate::base::{Problem, files, limits, text};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};
use std::path::Path;

const PREFIX: &str = "pixelstep1~";

/// A code comes from a stranger, so it may reach nothing on this computer: no file, and no lesson folder.
fn confined(setup: Setup) -> Result<Setup, Problem> {
    let is_plain = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || "-:".contains(c));
    if setup.names_files() {
        return Err(Problem::new(text!("problem-code-names-files")));
    }
    Ok(Setup { lesson: setup.lesson.filter(|name| is_plain(name)), ..setup })
}

pub fn encode(setup: &Setup) -> Result<String, Problem> {
    let source = confined(setup.clone())?.to_text(Path::new(""));
    if source.len() > limits::CODE_BYTES {
        return Err(too_large());
    }
    Ok(format!("{PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(source.as_bytes(), 10))))
}

/// The setup in a code or link; `None` if `pasted` holds neither. Mail wraps long lines, so blanks are passed over.
pub fn decode(pasted: &str) -> Option<Result<Setup, Problem>> {
    let pasted = percent_encoding::percent_decode_str(pasted).decode_utf8_lossy();
    let digits = pasted.split_once(PREFIX)?.1.chars().filter(|c| !c.is_whitespace());
    let digits: String = digits.take_while(|c| c.is_ascii_alphanumeric() || "-_".contains(*c)).collect();
    let damaged = || Problem::new(text!("problem-code-damaged"));
    let packed = BASE64_URL_SAFE_NO_PAD.decode(digits).map_err(|_| damaged());
    let source = packed.and_then(|packed| {
        decompress_to_vec_zlib_with_limit(&packed, limits::CODE_BYTES)
            .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { too_large() } else { damaged() })
    });
    Some(source.and_then(|source| confined(Setup::parse(&files::decode_text(&source)?)?)))
}

fn too_large() -> Problem {
    Problem::new(text!("problem-code-too-large", kilobytes = limits::CODE_BYTES >> 10))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forged(source: &str) -> Result<Setup, Problem> {
        decode(&format!("{PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(source.as_bytes(), 6))))
            .unwrap()
    }

    #[test]
    fn a_code_survives_a_link_and_a_mail() {
        let setup = Setup::parse("lesson = 'phong:2'\ncursor.row = 3\n[[object]]\nshape = 'torus'").unwrap();
        let code = encode(&setup).unwrap();
        let (head, tail) = code.split_at(30);
        for pasted in [code.clone(), format!("<https://example.org/#{head}\r\n  {tail}>."), code.replace('~', "%7E")] {
            assert_eq!(decode(&pasted), Some(Ok(setup.clone())));
        }
        assert!(decode(&code[..code.len() - 8]).unwrap().unwrap_err().to_string().contains("cut short"));
        assert_eq!(decode("scene.toml"), None);
    }

    #[test]
    fn a_code_is_bounded_and_reaches_no_file() {
        assert_eq!(forged(&" ".repeat(limits::CODE_BYTES + 1)), Err(too_large()));
        for source in
            ["[[object]]\nmodel = 'a.obj'", "[[object]]\nshape = 'cube'\n[[compare]]\nobject.0.texture.image = 'a.png'"]
        {
            assert!(forged(source).unwrap_err().to_string().contains("built-in"));
        }
        assert_eq!(forged("lesson = '../mine:1'").unwrap().lesson, None);
        assert!(forged("[[object]]\nshape = 'cube'\ntexture.image = 'builtin:grid'").is_ok());
    }
}
