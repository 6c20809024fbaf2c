//! Reads a student's file, in any supported format, as one value for each pixel.

mod netpbm;
mod text_table;

use super::statistics::min_max;
use crate::{
    base::{Problem, Size, YAxis, files, limits, text},
    engine::buffer_file::{Buffer, npy},
    scene::formats::decode_image,
};
use glam::Vec3;
use std::path::Path;

/// The extensions of the files that can be checked. JPEG is not among them, because it is lossy.
pub const EXTENSIONS: &[&str] = &["png", "ppm", "pgm", "pfm", "bmp", "tga", "npy", "csv", "tsv", "txt", "log"];

/// What a student's numbers stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueScale {
    /// The buffer's own values.
    Values,
    /// The levels of an image of the buffer, from 0 to 255.
    Levels,
}

pub struct Submission {
    pub buffer: Buffer,
    pub scale: ValueScale,
    /// The pixels from row 0 on. A single number is repeated in all three channels.
    pub values: Vec<Vec3>,
}

/// The numbers of a file, top row first, with `channels` numbers for each pixel.
pub struct RawPixels {
    pub channels: usize,
    pub values: Vec<f32>,
}

impl Submission {
    /// Reads a file whose picture must have the given size. If `buffer` is `None`, the contents decide which buffer it
    /// is.
    pub fn read(path: &Path, size: Size, y_axis: YAxis, buffer: Option<Buffer>) -> Result<Self, Problem> {
        let extension = files::extension(path);
        if !EXTENSIONS.contains(&extension.as_str()) {
            return Err(Problem::new(text!("problem-extension", known = EXTENSIONS.join(", "))).in_file(path));
        }
        let bytes = files::read(path, limits::FILE_BYTES)?;
        let read = match extension.as_str() {
            _ if bytes.is_empty() => Err(Problem::new(text!("check-empty"))),
            _ if netpbm::has_signature(&bytes) => {
                netpbm::read(bytes, size, y_axis).and_then(|(numbers, scale)| match scale {
                    ValueScale::Levels => Self::from_levels(&numbers, buffer.unwrap_or_default()),
                    ValueScale::Values => Self::from_numbers(&numbers, buffer),
                })
            }
            "npy" => read_npy(&bytes, size).and_then(|numbers| Self::from_numbers(&numbers, buffer)),
            "csv" | "tsv" | "txt" => {
                text_table::read(&files::DecodedText::from_bytes(&bytes).to_string_lossy(), size, y_axis)
                    .and_then(|numbers| Self::from_numbers(&numbers, buffer))
            }
            _ => Self::from_image(&bytes, size, buffer.unwrap_or_default()),
        };
        let read = read.map_err(|problem| problem.in_file(path))?;
        let values = y_axis.rows_top_first(read.values, size.width as usize);
        match values.iter().position(|value| value.is_nan()).map(|index| size.pixel(index)) {
            Some(pixel) => Err(Problem::new(text!("check-nan", x = pixel.x, y = pixel.y)).in_file(path)),
            None => Ok(Self { values, ..read }),
        }
    }

    /// Returns the pixels at some indices.
    pub fn subset(&self, indices: &[usize]) -> Self {
        Self { values: indices.iter().map(|&i| self.values[i]).collect(), ..*self }
    }

    /// Whether every pixel is the same.
    pub fn is_blank(&self) -> bool {
        self.values.iter().all(|value| *value == self.values[0])
    }

    /// Converts values of this submission's kind to levels. Depths, ids and coordinates are spread from 32 to 255, which
    /// leaves 0 for empty pixels.
    pub fn levels(&self, values: &[Vec3]) -> Vec<Vec3> {
        let (least, floor, step) = if self.buffer == Buffer::Color || self.scale == ValueScale::Levels {
            (0.0, 0.0, 1.0)
        } else {
            let [least, greatest] = min_max(values.iter().flat_map(Vec3::to_array).filter(|value| value.is_finite()));
            (least, 32.0, 223.0 / (greatest - least).max(f32::MIN_POSITIVE.sqrt()))
        };
        values.iter().map(|value| if value.is_finite() { (value - least) * step + floor } else { Vec3::ZERO }).collect()
    }

    fn from_image(bytes: &[u8], size: Size, buffer: Buffer) -> Result<Self, Problem> {
        let image = decode_image(bytes, limits::IMAGE_SIDE)?.into_rgb32f();
        require_size(image.width().into(), image.height().into(), size)?;
        Self::from_levels(&RawPixels { channels: 3, values: image.iter().map(|value| value * 255.0).collect() }, buffer)
    }

    fn from_levels(&RawPixels { channels, ref values }: &RawPixels, buffer: Buffer) -> Result<Self, Problem> {
        if buffer == Buffer::Uv {
            return Err(Problem::new(text!("check-uv-picture")));
        }
        let pixel = |levels: &[f32]| Vec3::from_array(std::array::from_fn(|i| levels[i % channels]));
        Ok(Self { buffer, scale: ValueScale::Levels, values: values.chunks(channels).map(pixel).collect() })
    }

    fn from_numbers(&RawPixels { channels, ref values }: &RawPixels, buffer: Option<Buffer>) -> Result<Self, Problem> {
        let are_integers_from = |least: f32| values.iter().all(|&value| value >= least && value.fract() == 0.0);
        let buffer = buffer.unwrap_or_else(|| match channels {
            // A file of nothing but zeros is taken for a depth buffer that was cleared to zero.
            1 if are_integers_from(-1.0) && values.iter().any(|&value| value != 0.0) => Buffer::Id,
            1 => Buffer::Depth,
            2 => Buffer::Uv,
            _ => Buffer::Color,
        });
        let with_alpha = buffer == Buffer::Color && channels == 4;
        if channels != buffer.channels() && !with_alpha {
            return Err(Problem::new(text!("check-channels", found = channels, expected = buffer.channels())));
        }
        let is_levels = buffer == Buffer::Color && are_integers_from(0.0) && values.iter().any(|&value| value > 1.0);
        let pixel = |numbers: &[f32]| match *numbers {
            [value] => Vec3::splat(if value.is_nan() { f32::NEG_INFINITY } else { value }),
            [s, t] => Vec3::new(s, t, 0.0).map(|value| if value.is_nan() { f32::NEG_INFINITY } else { value }),
            _ => Vec3::from_slice(numbers),
        };
        let scale = if is_levels { ValueScale::Levels } else { ValueScale::Values };
        Ok(Self { buffer, scale, values: values.chunks(channels).map(pixel).collect() })
    }
}

pub fn require_size(width: u64, height: u64, size: Size) -> Result<(), Problem> {
    if (width, height) == (size.width.into(), size.height.into()) {
        return Ok(());
    }
    let shown = |width: u64, height: u64| format!("{width} × {height}");
    let found = shown(width, height);
    let expected = shown(size.width.into(), size.height.into());
    Err(Problem::new(text!("check-size", found = found, expected = expected)))
}

fn read_npy(bytes: &[u8], size: Size) -> Result<RawPixels, Problem> {
    let array = npy::Array::parse(bytes)?;
    let (height, width, channels) = match array.shape[..] {
        [height, width] => (height, width, 1),
        [height, width, channels @ 1..=4] => (height, width, channels as usize),
        _ => return Err(Problem::new(text!("check-array-shape", found = format!("{:?}", array.shape)))),
    };
    require_size(width, height, size)?;
    Ok(RawPixels { channels, values: array.values() })
}
