//! Reads PPM, PGM and PFM files as beginners' programs write them. The errors are specific, because the way in which
//! such a file is wrong says much about the program that wrote it.

use super::{RawPixels, ValueScale, require_size};
use crate::base::{Problem, Size, Text, YAxis, files, text};

/// Whether the bytes are one of these formats, whatever the file is called.
pub fn has_signature(bytes: &[u8]) -> bool {
    matches!(
        files::DecodedText::from_bytes(&bytes[..bytes.len().min(8)]).into_bytes().trim_ascii_start(),
        [b'P', b'2' | b'3' | b'5' | b'6' | b'F' | b'f', ..]
    )
}

/// An iterator over the words of a file. It holds the bytes that have not been read yet.
struct WordReader<'a>(&'a [u8]);

impl<'a> Iterator for WordReader<'a> {
    type Item = &'a [u8];

    /// Returns the next word that is not in a comment.
    fn next(&mut self) -> Option<Self::Item> {
        self.0 = self.0.trim_ascii_start();
        while self.0.starts_with(b"#") {
            self.0 = self.0[self.0.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(self.0.len())..]
                .trim_ascii_start();
        }
        let end = self.0.iter().position(|&byte| byte.is_ascii_whitespace() || byte == b'#').unwrap_or(self.0.len());
        self.0.split_off(..end).filter(|word| !word.is_empty())
    }
}

fn parsed<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// Reads the numbers, top row first, and says what they stand for. Errors number the rows according to `y_axis`.
pub fn read(bytes: Vec<u8>, size: Size, y_axis: YAxis) -> Result<(RawPixels, ValueScale), Problem> {
    let is_utf16 = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
    let bytes = files::DecodedText::from_bytes(&bytes).into_bytes();
    let mut rest = WordReader(&bytes);
    let [kind, width, height, max_value] = std::array::from_fn(|_| rest.next().unwrap_or_default());
    let header = parsed(width)
        .zip(parsed(height))
        .zip(parsed::<f32>(max_value).filter(|max_value| max_value.is_normal() && *max_value <= 65535.0));
    let ((width, height), max_value) = header.ok_or_else(|| Problem::new(text!("check-ppm-header")))?;
    require_size(width, height, size)?;
    let channels = if matches!(kind, b"P3" | b"P6" | b"PF") { 3 } else { 1 };
    let count = channels * size.area();
    let bad_sample = |sample: usize, found: String| {
        let pixel = size.pixel(sample / channels);
        let y = if y_axis == YAxis::Up { size.height - 1 - pixel.y } else { pixel.y };
        Problem::new(text!("check-ppm-sample", x = pixel.x, y = y, found = found, top = max_value.to_string()))
    };
    let level = |(sample, value): (usize, f32)| {
        if (0.0..=max_value).contains(&value) {
            Ok(value / max_value * 255.0)
        } else {
            Err(bad_sample(sample, value.to_string()))
        }
    };
    let values = match kind {
        b"P2" | b"P3" => {
            let words: Vec<&[u8]> = rest.take(2 * count).collect();
            let number = |(sample, word): (usize, &&[u8])| {
                let found = || String::from_utf8_lossy(&word[..word.len().min(20)]).replace(char::is_control, " ");
                parsed::<i64>(word)
                    .ok_or_else(|| bad_sample(sample, found()))
                    .and_then(|value| level((sample, value as f32)).map_err(|_| bad_sample(sample, found())))
            };
            let values = words.iter().take(count).enumerate().map(number).collect::<Result<Vec<_>, _>>()?;
            if words.len() != count {
                return Err(Problem::new(miscounted(words.len(), count)));
            }
            values
        }
        _ if is_utf16 => return Err(Problem::new(text!("check-ppm-redirected"))),
        b"P5" | b"P6" => {
            let length = if max_value > 255.0 { 2 } else { 1 };
            let integer = |bytes: &[u8]| bytes.iter().fold(0.0, |value, &byte| 256.0 * value + f32::from(byte));
            binary_samples(rest.0, count, length)?
                .chunks(length)
                .map(integer)
                .enumerate()
                .map(level)
                .collect::<Result<_, _>>()?
        }
        b"PF" | b"Pf" => {
            let float = if max_value < 0.0 { f32::from_le_bytes } else { f32::from_be_bytes };
            let values = binary_samples(rest.0, count, 4)?.as_chunks().0.iter().map(|&bytes| float(bytes)).collect();
            let values = YAxis::Up.rows_top_first(values, channels * size.width as usize);
            return Ok((RawPixels { channels, values }, ValueScale::Values));
        }
        _ => return Err(Problem::new(text!("check-ppm-header"))),
    };
    Ok((RawPixels { channels, values }, ValueScale::Levels))
}

fn miscounted(found: usize, expected: usize) -> Text {
    text!("check-ppm-count", found = found.to_string(), expected = expected.to_string())
}

/// Returns the bytes of `count` samples of `length` bytes each. `rest` starts just after the header's last word.
fn binary_samples(rest: &[u8], count: usize, length: usize) -> Result<&[u8], Problem> {
    let data = rest.get(1..).unwrap_or_default();
    let crlf_count = data.windows(2).filter(|pair| pair == b"\r\n").count();
    let line_feeds = data.iter().filter(|&&byte| byte == b'\n').count();
    // A file that was opened in text mode on Windows has a carriage return before every line feed.
    let is_text = rest.starts_with(b"\r\n") || crlf_count > 0 && crlf_count + 1 >= line_feeds;
    match data.split_at_checked(count * length) {
        Some((data, [])) => Ok(data),
        Some(_) if is_text => Err(Problem::new(text!("check-ppm-text-mode"))),
        Some((data, more)) if more.len() <= 2 && more.trim_ascii().is_empty() => Ok(data),
        _ => Err(Problem::new(miscounted(data.len() / length, count))),
    }
}
