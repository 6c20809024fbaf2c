//! Tests that Netpbm files are read however they were saved, and that faulty ones are explained.

use super::{SIZE, check_bytes, setup, values};
use crate::{
    base::{Pixel, sliced_task::block_on},
    engine::{buffer_file::Buffer, catalog::Engine},
    teaching::diagnosis::check,
    testing::{self, TempFolder},
};

fn levels() -> Vec<u8> {
    Engine::new(testing::build(&setup())).render(None).unwrap().pixels.as_flattened().to_vec()
}

fn p3(words: &[String]) -> String {
    format!("P3\n# mine\n40 30 # size\n255\n{}\n", words.join(" "))
}

fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    block_on(check(&setup(), &TempFolder::new().write(name, bytes), None)).err().unwrap().to_string()
}

#[test]
fn a_picture_matches_however_it_was_saved() {
    let text = p3(&Vec::from_iter(levels().iter().map(u8::to_string)));
    let wide: Vec<u8> =
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let floats = values(Buffer::Color)
        .rchunks(3 * SIZE.width as usize)
        .flatten()
        .flat_map(|c| c.to_le_bytes())
        .collect::<Vec<u8>>();
    let files = [
        ("a.ppm", format!("\u{feff}{text}").into_bytes()),
        ("a.txt", text.into_bytes()),
        ("a.ppm", wide),
        ("a.ppm", [b"P6 40 30 255\n", &levels()[..]].concat()),
        ("a.pfm", [b"PF\n40 30\n-1.0\n", &floats[..]].concat()),
    ];
    for (i, (name, bytes)) in files.into_iter().enumerate() {
        assert!(check_bytes(&setup(), name, bytes, None).matches(), "file {i}");
    }
}

#[test]
fn a_sample_that_is_no_level_is_reported_with_its_pixel() {
    for word in ["256", "-2147483648", "nan", "-nan(ind)"] {
        let mut words = Vec::from_iter(levels().iter().map(u8::to_string));
        words[3 * SIZE.index(Pixel::new(7, 9)) + 1] = word.to_owned();
        assert!(refusal("a.ppm", p3(&words)).contains(&format!("pixel (7, 9) has \"{word}\"")));
    }
}

#[test]
fn text_mode_and_an_empty_file_are_called_that() {
    let whole = [b"P6\n40 30\n255\n", &[10; 3][..], &levels()[3..]].concat();
    assert!(
        refusal("a.ppm", whole.split(|&byte| byte == 10).collect::<Vec<_>>().join(&b"\r\n"[..])).contains("text mode")
    );
    assert!(refusal("a.ppm", &whole[..100]).contains("calls for 3600 samples"));
    assert!(refusal("a.png", "").contains("is empty"));
}
