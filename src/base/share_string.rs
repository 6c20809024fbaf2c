//! Share strings: text in a compact form that can be pasted anywhere, including in a link. A share string is a prefix
//! that says what it holds, followed by the text, deflated and written in URL-safe base 64.

use super::{Problem, files::DecodedText, limits, text};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};

pub fn encode(prefix: &str, source: &str) -> Result<String, Problem> {
    if source.len() > limits::SHARE_STRING_BYTES {
        return Err(too_large());
    }
    Ok(format!("{prefix}{}", BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(source.as_bytes(), 10))))
}

/// Decodes every share string with this prefix in `pasted`.
pub fn decode_all(prefix: &str, pasted: &str) -> Vec<Result<String, Problem>> {
    // Email wraps and quotes long lines, and chat programs insert invisible break points.
    let is_padding =
        |c: char| c.is_whitespace() || matches!(c, '>' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    let pasted = percent_encoding::percent_decode_str(pasted).decode_utf8_lossy().replace(is_padding, "");
    pasted.split(prefix).skip(1).map(inflate).collect()
}

/// Decodes the share string at the start of `rest`. A zlib stream marks its own end and carries a checksum, so any
/// words that follow it do no harm.
fn inflate(rest: &str) -> Result<String, Problem> {
    let mut digits: String = rest.chars().take_while(|c| c.is_ascii_alphanumeric() || "-_".contains(*c)).collect();
    digits += &"A".repeat(digits.len().next_multiple_of(4) - digits.len());
    let damaged = || Problem::new(text!("problem-code-damaged"));
    let packed = BASE64_URL_SAFE_NO_PAD.decode(digits).map_err(|_| damaged())?;
    let source = decompress_to_vec_zlib_with_limit(&packed, limits::SHARE_STRING_BYTES)
        .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { too_large() } else { damaged() })?;
    Ok(DecodedText::from_bytes(&source).to_string_lossy())
}

fn too_large() -> Problem {
    Problem::new(text!("problem-code-too-large", kilobytes = limits::SHARE_STRING_BYTES >> 10))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_limit_applies_to_encoding_and_decoding() {
        let source = " ".repeat(limits::SHARE_STRING_BYTES + 1);
        let oversized = BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(source.as_bytes(), 6));
        assert_eq!(encode("p~", &source), Err(too_large()));
        assert_eq!(decode_all("p~", &format!("p~{oversized}")), [Err(too_large())]);
    }

    #[test]
    fn share_strings_are_found_in_a_quoted_email() {
        let [a, b] = ["first", "第二"].map(|source| encode("p~", source).unwrap());
        let mail = format!("> {}\r\n> {} thanks\n\nand {}\u{200b}{}。", &a[..9], &a[9..], &b[..5], &b[5..]);
        assert_eq!(decode_all("p~", &mail), [Ok("first".to_owned()), Ok("第二".to_owned())]);
    }
}
