//! Share strings: text in a compact form that can be pasted anywhere, including in a link. A share string is a prefix
//! that says what it holds, followed by the text, deflated and written in URL-safe base 64.

use super::{Problem, files::DecodedText, limits, text};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{DecompressError, TINFLStatus, decompress_to_vec_zlib_with_limit},
};

/// The header of a zlib stream, with which the digits of every share string begin.
const FIRST_DIGITS: &str = "eN";

pub fn encode(prefix: &str, source: &str) -> Result<String, Problem> {
    if source.len() > limits::SHARE_STRING_BYTES {
        return Err(too_large());
    }
    Ok(format!("{prefix}{}", BASE64_URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(source.as_bytes(), 10))))
}

/// Decodes every share string with this prefix in `pasted`.
pub fn decode_all(prefix: &str, pasted: &str) -> Vec<Result<String, Problem>> {
    find_all(prefix, pasted).iter().map(Found::decode).collect()
}

/// Finds every share string with this prefix in `pasted`. The prefix may be in capitals. If the digits follow directly,
/// it may also have lost its first word or its tilde.
pub fn find_all(prefix: &str, pasted: &str) -> Vec<Found> {
    let text = undo_transport(pasted);
    let lower_case = text.to_ascii_lowercase();
    let kind = prefix.trim_end_matches('~').rsplit('-').next().unwrap_or_default();
    let mut starts = Vec::new();
    for (index, _) in lower_case.match_indices(kind) {
        let digits = text[index + kind.len()..].trim_start_matches('~');
        let start = text.len() - digits.len();
        if lower_case[..start].ends_with(prefix) || digits.starts_with(FIRST_DIGITS) {
            starts.push((index, start));
        }
    }
    let ends = starts.iter().skip(1).map(|&(index, _)| index).chain([text.len()]);
    starts.iter().zip(ends).map(|(&(_, start), end)| Found::at_start_of(&text[start..end.max(start)])).collect()
}

/// Undoes what email, chat programs and web pages do to a long word: escaping, wrapping, quoting and typesetting it.
fn undo_transport(pasted: &str) -> String {
    let unquoted = percent_encoding::percent_decode_str(pasted).decode_utf8_lossy();
    let mut text = html_escape::decode_html_entities(&unquoted).replace("=7E", "~").replace('—', "--");
    for line_break in ["<wbr>", "<wbr/>", "<br>", "<br/>", "<br />", "=\r\n", "=\n", "\\r", "\\n"] {
        text = text.replace(line_break, "");
    }
    let plain = |c: char| match c {
        '>' | '\\' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '〜' | '∼' | '˜' => Some('~'),
        '\u{2010}'..='\u{2013}' | '−' => Some('-'),
        // The full-width forms are in the order of ASCII.
        '！'..='～' => char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')),
        _ => Some(c).filter(|c| !c.is_whitespace()),
    };
    text.chars().filter_map(plain).collect()
}

/// The digits of a share string, which may be damaged. A zlib stream marks its own end and carries a checksum, so any
/// words that follow it do no harm.
pub struct Found(String);

impl Found {
    fn at_start_of(rest: &str) -> Self {
        let mut digits: String = rest.chars().take_while(|c| c.is_ascii_alphanumeric() || "-_".contains(*c)).collect();
        // A phone takes the first digit for the start of a sentence.
        if digits.starts_with('E') {
            digits.replace_range(..1, "e");
        }
        digits += &"A".repeat(digits.len().next_multiple_of(4) - digits.len());
        Self(digits)
    }

    fn inflate(&self) -> Result<Vec<u8>, DecompressError> {
        let packed = BASE64_URL_SAFE_NO_PAD.decode(&self.0).unwrap_or_default();
        decompress_to_vec_zlib_with_limit(&packed, limits::SHARE_STRING_BYTES)
    }

    pub fn decode(&self) -> Result<String, Problem> {
        match self.inflate() {
            Ok(source) => Ok(DecodedText::from_bytes(&source).to_string_lossy()),
            Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(too_large()),
            Err(_) => Err(Problem::new(text!("problem-code-damaged"))),
        }
    }

    /// Returns as much of the text as can be read. If the string is damaged, this ends in nonsense.
    pub fn beginning(&self) -> String {
        DecodedText::from_bytes(&self.inflate().unwrap_or_else(|error| error.output)).to_string_lossy()
    }

    pub fn checksum(&self) -> u32 {
        crc32fast::hash(self.0.as_bytes())
    }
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
    fn a_share_string_survives_a_chat_program() {
        let prefix = "pixelstep-done1~";
        let source = Vec::from_iter((0..200).map(|number| (number * number).to_string())).join(" ");
        let code = encode(prefix, &source).unwrap();
        assert!(code[prefix.len()..].contains('-') && code.contains('_'));
        let wrapped = |line_break: &str| [&code[..7], &code[7..40], &code[40..]].join(line_break);
        let mut changed = Vec::from(["=\r\n", "<wbr>", "<br />\n&gt; ", "\\n"].map(wrapped));
        for other in ["Pixelstep-done1~e", "PIXELSTEP-DONE1~E", "elstep-done1~e", "pixelstep–done1e"] {
            changed.push(code.replace("pixelstep-done1~e", other));
        }
        changed.extend(["～", "〜", "&#126;", "%7e", "=7E", "~~"].map(|tilde| code.replace('~', tilde)));
        changed.push(code.replace('~', "\\~").replace('_', "\\_").replace('-', "\\-"));
        for pasted in &changed {
            assert_eq!(decode_all(prefix, pasted), [Ok(source.clone())], "{pasted}");
        }
        assert_eq!(decode_all(prefix, &changed.join("\n10:02 ")).len(), changed.len());
        assert!(decode_all(prefix, "done1.txt, done1~").is_empty());
    }

    #[test]
    fn share_strings_are_found_in_a_quoted_email() {
        let [a, b] = ["first", "第二"].map(|source| encode("p~", source).unwrap());
        let mail = format!("> {}\r\n> {} thanks\n\nand {}\u{200b}{}。", &a[..9], &a[9..], &b[..5], &b[5..]);
        assert_eq!(decode_all("p~", &mail), [Ok("first".to_owned()), Ok("第二".to_owned())]);
    }
}
