//! Reads and writes NumPy's `.npy` files.
//!
//! A file has a signature, a version, the length of its header, the header, and then the numbers. The header is a Python
//! dictionary such as `{'descr': '<f4', 'fortran_order': False, 'shape': (30, 40), }`.

use crate::base::{Problem, text};
use regex_lite::Regex;

const SIGNATURE: &[u8] = b"\x93NUMPY";
/// NumPy pads the header so that the numbers start at a multiple of this many bytes.
const ALIGNMENT: usize = 64;
/// NumPy refuses longer headers too.
const MAX_HEADER_BYTES: usize = 10_000;

/// Encodes a version 1.0 file in C order. The shape has two or more dimensions.
fn encode(descr: &str, shape: &[usize], numbers: impl Iterator<Item = [u8; 4]>) -> Vec<u8> {
    let lengths: Vec<String> = shape.iter().map(usize::to_string).collect();
    let header = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({}), }}", lengths.join(", "));
    let header_start = SIGNATURE.len() + 4;
    let numbers_start = (header_start + header.len() + 1).next_multiple_of(ALIGNMENT);

    let mut bytes = SIGNATURE.to_vec();
    bytes.extend([1, 0]);
    bytes.extend(((numbers_start - header_start) as u16).to_le_bytes());
    bytes.extend(header.bytes());
    bytes.resize(numbers_start - 1, b' ');
    bytes.push(b'\n');
    bytes.extend(numbers.flatten());
    bytes
}

pub fn encode_f32(shape: &[usize], values: impl IntoIterator<Item = f32>) -> Vec<u8> {
    encode("<f4", shape, values.into_iter().map(f32::to_le_bytes))
}

pub fn encode_i32(shape: &[usize], values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    encode("<i4", shape, values.into_iter().map(i32::to_le_bytes))
}

/// An array whose header has been read. Its numbers are not converted until [`Array::values`] is called, so a caller
/// can refuse a shape first.
pub struct Array<'a> {
    pub shape: Vec<u64>,
    number_type: NumberType,
    /// Whether the first index varies fastest in `data`, and not the last.
    is_fortran_order: bool,
    /// Exactly the bytes that the shape and the type call for.
    data: &'a [u8],
}

impl<'a> Array<'a> {
    /// Reads a file of version 1, 2 or 3 that holds integers, `float32` or `float64`.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Problem> {
        let bad_header = || Problem::new(text!("check-array-header"));
        let (header, rest) = split_header(bytes).ok_or_else(bad_header)?;
        let descr = header_value(header, "descr", r#"['"][^'"]*['"]|\[.*\]"#).ok_or_else(bad_header)?;
        let order = header_value(header, "fortran_order", "True|False").ok_or_else(bad_header)?;
        let shape = header_value(header, "shape", r"[(\[][^)\]]*[)\]]").and_then(parse_shape).ok_or_else(bad_header)?;
        let Some(number_type) = NumberType::parse(descr.trim_matches(['\'', '"'])) else {
            let found: String = descr.replace(char::is_control, " ").chars().take(60).collect();
            return Err(Problem::new(text!("check-array-type", found = found)));
        };

        // The header's claim is compared with the size of the file before any memory is allocated for it.
        let claimed = shape.iter().try_fold(number_type.bytes as u64, |product, &length| product.checked_mul(length));
        let data = claimed.and_then(|length| rest.get(..usize::try_from(length).ok()?));
        let data = data.ok_or_else(|| Problem::new(text!("file-cut-short")))?;
        Ok(Self { shape, number_type, is_fortran_order: order == "True", data })
    }

    /// Returns the numbers in C order, in which the last index varies fastest.
    pub fn values(&self) -> Vec<f32> {
        let bytes = self.number_type.bytes;
        let value = |index: usize| {
            let position = if self.is_fortran_order { self.fortran_position(index) } else { index };
            self.number_type.read(&self.data[position * bytes..][..bytes])
        };
        (0..self.data.len() / bytes).map(value).collect()
    }

    /// Converts the position of a number in C order to its position in Fortran order.
    fn fortran_position(&self, mut c_position: usize) -> usize {
        let mut position = 0;
        for &length in self.shape.iter().rev() {
            let length = length as usize;
            position = position * length + c_position % length;
            c_position /= length;
        }
        position
    }
}

/// Splits a file into its header and the bytes that follow.
fn split_header(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match *bytes.strip_prefix(SIGNATURE)? {
        [1, 0, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]) as usize, rest),
        [2 | 3, 0, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]) as usize, rest),
        _ => return None,
    };
    let (header, rest) = rest.split_at_checked(length)?;
    let header = str::from_utf8(header).ok()?.trim();
    (header.len() <= MAX_HEADER_BYTES).then_some((header, rest))
}

/// Finds the value of `key` in a header, if it matches the regular expression `pattern`.
fn header_value<'a>(header: &'a str, key: &str, pattern: &str) -> Option<&'a str> {
    let entry = Regex::new(&format!(r#"['"]{key}['"]\s*:\s*({pattern})"#)).expect("the pattern is valid");
    Some(entry.captures(header)?.get(1)?.as_str())
}

/// Parses a tuple such as `(30, 40)` or `(5,)`. Python 2 wrote an `L` after each number.
fn parse_shape(tuple: &str) -> Option<Vec<u64>> {
    let lengths = tuple.trim_matches(['(', ')', '[', ']']).trim().split_terminator(',');
    lengths.map(|length| length.trim().trim_end_matches('L').parse().ok()).collect()
}

#[derive(Clone, Copy)]
enum NumberKind {
    Float,
    Signed,
    Unsigned,
}

/// What NumPy calls a `dtype`.
struct NumberType {
    kind: NumberKind,
    bytes: usize,
    is_big_endian: bool,
}

impl NumberType {
    /// Parses a byte order, a kind and a size, such as `<f4`. The order `|` is written for single bytes.
    fn parse(descr: &str) -> Option<Self> {
        let &[order, kind, size] = descr.as_bytes() else { return None };
        let kind = match (kind, size) {
            (b'f', b'4' | b'8') => NumberKind::Float,
            (b'i', b'1' | b'2' | b'4' | b'8') => NumberKind::Signed,
            (b'u', b'1' | b'2' | b'4' | b'8') => NumberKind::Unsigned,
            _ => return None,
        };
        let is_big_endian = match (order, size) {
            (b'<', _) | (b'|', b'1') => false,
            (b'>', _) => true,
            _ => return None,
        };
        Some(Self { kind, bytes: usize::from(size - b'0'), is_big_endian })
    }

    fn read(&self, bytes: &[u8]) -> f32 {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian { bytes.iter().fold(0, append) } else { bytes.iter().rev().fold(0, append) };
        match self.kind {
            NumberKind::Float if self.bytes == 4 => f32::from_bits(bits as u32),
            NumberKind::Float => f64::from_bits(bits) as f32,
            NumberKind::Unsigned => bits as f32,
            NumberKind::Signed => {
                // Shifting up and back down extends the sign.
                let unused = 64 - 8 * self.bytes;
                ((bits << unused) as i64 >> unused) as f32
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    macro_rules! written_by_numpy {
        ($($name:literal),*) => {
            [$(($name, &include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/npy/", $name, ".npy"))[..])),*]
        };
    }

    /// The numbers in every file of `tests/npy/`, whose shape is (2, 3, 4).
    fn counting_from(first: i32) -> impl Iterator<Item = i32> {
        first..first + 24
    }

    fn file_with_header(header: &str) -> Vec<u8> {
        [SIGNATURE, &[1, 0], &(header.len() as u16).to_le_bytes(), header.as_bytes(), &[0; 24]].concat()
    }

    fn error(bytes: &[u8]) -> String {
        Array::parse(bytes).err().expect("the file should be refused").to_string()
    }

    #[test]
    fn every_type_order_and_version_that_numpy_writes_is_read() {
        let signed = written_by_numpy!("f4", "f8-big-endian", "f4-fortran", "i1", "i2-big-endian-v2", "i4", "i8-v3");
        let unsigned = written_by_numpy!("u1", "u2", "u4-big-endian-fortran", "u8");
        for (files, first) in [(&signed[..], -12), (&unsigned[..], 200)] {
            let expected: Vec<f32> = counting_from(first).map(|number| number as f32).collect();
            for (name, bytes) in files {
                let array = Array::parse(bytes).unwrap();
                assert_eq!(array.shape, [2, 3, 4], "{name}");
                assert_eq!(array.values(), expected, "{name}");
            }
        }
    }

    #[test]
    fn we_write_the_same_bytes_as_numpy() {
        let [(_, floats), (_, integers)] = written_by_numpy!("f4", "i4");
        assert_eq!(encode_f32(&[2, 3, 4], counting_from(-12).map(|number| number as f32)), floats);
        assert_eq!(encode_i32(&[2, 3, 4], counting_from(-12)), integers);
    }

    #[test]
    fn headers_from_other_programs_are_read() {
        let headers = [
            r#"{"shape":[2,3],"fortran_order":False,"descr":"<f4"}"#,
            "{'descr': '<f4', 'fortran_order': False, 'shape': (2L, 3L), }\n",
            "{ 'descr' : '<u1', 'fortran_order' : True, 'shape' : ( 2, 3, ) }",
        ];
        for header in headers {
            let bytes = file_with_header(header);
            let array = Array::parse(&bytes).unwrap();
            assert_eq!((array.values(), array.shape), (vec![0.0; 6], vec![2, 3]), "{header}");
        }
    }

    #[test]
    fn a_bad_header_is_refused_with_its_reason() {
        let cases = [
            ("'<f2'", "(2, 3)", "type is '<f2'"),
            ("'|f4'", "(2, 3)", "type is '|f4'"),
            ("[('r', '|u1')]", "(2, 3)", "type is [('r', '|u1')]"),
            ("'<f4'", "(2, -3)", "header"),
            ("'<f4'", "(2,, 3)", "header"),
            ("4", "(2, 3)", "header"),
            ("'<f4'", "(2, 4)", "less data than it declares"),
            ("'<f4'", "(1000000, 1000000)", "less data than it declares"),
            ("'<f4'", "(18446744073709551615, 40)", "less data than it declares"),
        ];
        for (descr, shape, reason) in cases {
            let header = format!("{{'descr': {descr}, 'fortran_order': False, 'shape': {shape}, }}");
            let error = error(&file_with_header(&header));
            assert!(error.contains(reason), "{header}: {error}");
        }
        assert!(error(b"\x93NUMPY\x02\x00\xff\xff\xff\xff{}").contains("header"));
        assert!(error(b"\x93NUMPY\x04\x00\x02\x00\x00\x00{}").contains("header"));
    }

    #[test]
    fn a_file_that_is_cut_anywhere_is_refused() {
        let [(_, bytes)] = written_by_numpy!("i2-big-endian-v2");
        for length in 0..bytes.len() {
            assert!(Array::parse(&bytes[..length]).is_err(), "{length}");
        }
    }
}
