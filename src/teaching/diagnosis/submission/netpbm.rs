//! PPM, PGM and PFM as first programs write them. The way in which such a file is wrong says much about the program.

use super::{RawPixels, ValueScale, require_size};
use crate::base::{Problem, Size, Text, YAxis, files, text};

/// Whether the bytes are one of these formats, whatever the file is called.
pub fn has_signature(bytes: &[u8]) -> bool {
    matches!(
        files::DecodedText::from_bytes(&bytes[..bytes.len().min(8)]).into_bytes().trim_ascii_start(),
        [b'P', b'2' | b'3' | b'5' | b'6' | b'F' | b'f', ..]
    )
}

/// What is left to read.
struct HeaderWords<'a>(&'a [u8]);

impl<'a> Iterator for HeaderWords<'a> {
    type Item = &'a [u8];

    /// The next word that is not in a comment.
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

/// The numbers, from the top row on, and what they stand for. Pixels are named as `rows` counts them.
pub fn read(bytes: Vec<u8>, size: Size, rows: YAxis) -> Result<(RawPixels, ValueScale), Problem> {
    let was_text = bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff");
    let bytes = files::DecodedText::from_bytes(&bytes).into_bytes();
    let mut rest = HeaderWords(&bytes);
    let [kind, width, height, top] = std::array::from_fn(|_| rest.next().unwrap_or_default());
    let header =
        parsed(width).zip(parsed(height)).zip(parsed::<f32>(top).filter(|top| top.is_normal() && *top <= 65535.0));
    let ((width, height), top) = header.ok_or_else(|| Problem::new(text!("check-ppm-header")))?;
    require_size(width, height, size)?;
    let channels = if matches!(kind, b"P3" | b"P6" | b"PF") { 3 } else { 1 };
    let count = channels * size.area();
    let at_sample = |sample: usize, found: String| {
        let pixel = size.pixel(sample / channels);
        let y = if rows == YAxis::Up { size.height - 1 - pixel.y } else { pixel.y };
        Problem::new(text!("check-ppm-sample", x = pixel.x, y = y, found = found, top = top.to_string()))
    };
    let level = |(sample, value): (usize, f32)| {
        (0.0..=top).contains(&value).then_some(value / top * 255.0).ok_or_else(|| at_sample(sample, value.to_string()))
    };
    let values = match kind {
        b"P2" | b"P3" => {
            let words: Vec<&[u8]> = rest.take(2 * count).collect();
            let number = |(sample, word): (usize, &&[u8])| {
                let found = || String::from_utf8_lossy(&word[..word.len().min(20)]).replace(char::is_control, " ");
                parsed::<i64>(word)
                    .ok_or_else(|| at_sample(sample, found()))
                    .and_then(|value| level((sample, value as f32)).map_err(|_| at_sample(sample, found())))
            };
            let values = words.iter().take(count).enumerate().map(number).collect::<Result<Vec<_>, _>>()?;
            (words.len() == count).then_some(values).ok_or_else(|| Problem::new(miscounted(words.len(), count)))?
        }
        _ if was_text => return Err(Problem::new(text!("check-ppm-redirected"))),
        b"P5" | b"P6" => {
            let length = if top > 255.0 { 2 } else { 1 };
            let whole = |bytes: &[u8]| bytes.iter().fold(0.0, |value, &byte| 256.0 * value + f32::from(byte));
            binary_samples(rest.0, count, length)?
                .chunks(length)
                .map(whole)
                .enumerate()
                .map(level)
                .collect::<Result<_, _>>()?
        }
        b"PF" | b"Pf" => {
            let float = if top < 0.0 { f32::from_le_bytes } else { f32::from_be_bytes };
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

/// The bytes of `count` samples, from what follows the header's last word.
fn binary_samples(rest: &[u8], count: usize, length: usize) -> Result<&[u8], Problem> {
    let data = rest.get(1..).unwrap_or_default();
    let (doubled, feeds) =
        (data.windows(2).filter(|pair| pair == b"\r\n").count(), data.iter().filter(|&&byte| byte == b'\n').count());
    let is_text = rest.starts_with(b"\r\n") || doubled > 0 && doubled + 1 >= feeds;
    match data.split_at_checked(count * length) {
        Some((data, [])) => Ok(data),
        Some(_) if is_text => Err(Problem::new(text!("check-ppm-text-mode"))),
        Some((data, more)) if more.len() <= 2 && more.trim_ascii().is_empty() => Ok(data),
        _ => Err(Problem::new(miscounted(data.len() / length, count))),
    }
}
