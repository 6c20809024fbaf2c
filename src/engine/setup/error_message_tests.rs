//! Tests that the error for an invalid setup names its file, its line, its key and what is allowed.

use crate::{base::Language, open_by_name};

/// Each case is a file whose last line is wrong, the key at fault, and phrases that the error must contain.
const WRONG: &[(&str, &str, &[&str])] = &[
    ("[render]\nalgorithm = 'painter'", "render.algorithm", &["painter", "zbuffer", "interval", "radiosity"]),
    ("[render]\ncull = true\nshadeing = 'flat'", "render.shadeing", &["shading", "specular"]),
    ("format = 1\n[camra]", "camra", &["camera", "light"]),
    ("# New\nformat = 2", "format", &["format 1"]),
    ("[image]\nsize = [0, 10]", "image.size", &["from 1 to"]),
    ("[image]\nsize = [-4, 10]", "image.size.0", &["a whole number"]),
    ("[camera]\nfov = 180", "camera.fov", &["180", "0.01 to 179"]),
    ("[camera]\nfov = 'wide'", "camera.fov", &["a number"]),
    ("[camera]\nfov = 'f64 variant'", "camera.fov", &["\"f64 variant\", expected a number"]),
    ("[camera]\nfield_of_view = 40", "camera.field_of_view", &["unknown key `field_of_view`", "`fov`"]),
    ("[camera]\nfov = nan", "camera.fov", &["0.01 to 179"]),
    ("[camera]\neye = [1, 2]", "camera.eye", &["3"]),
    ("[camera]\ntarget = [1, 2, 3]\neye = [1, 2, 3]", "camera.eye", &["move one"]),
    ("[camera]\neye = [0, 5, 0]\nup = [0, 1, 0]", "camera.up", &["must not be parallel"]),
    ("[camera]\nnear = 5\nfar = 2", "camera.far", &["greater than near"]),
    ("[[light]]\nposition = [1, 1, 1]\n[[light]]", "light.1", &["position, direction"]),
    ("[[light]]\ndirection = [0, 0, 0]", "light.0.direction", &["cannot be"]),
    ("[[object]]\nshape = 'cube'\n[[object]]\nshape = 'cone'", "object.1.shape", &["cone", "sphere", "teapot"]),
    ("[[object]]\nshape = 'cube'\nkd = -1", "object.0.kd", &["from 0 to"]),
    ("[[object]]\nshape = 'cube'\nks = [1, 2]", "object.0.ks", &["a number or [r, g, b]"]),
    ("[[object]]\nshape = 'cube'\ncolour = 1", "object.0.colour", &["color"]),
    ("[[object]]\nshape = 'cube'\ntexture = { image = 'a.png', wrap = 'tile' }", "object.0.texture.wrap", &["repeat"]),
    ("[[object]]\npolygon = [[0, 0, 0], [1, 0, 0]]", "object.0.polygon", &["from 3 to"]),
    (
        "[[object]]\npolygon = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]\nuv = [[0, 0]]",
        "object.0.uv",
        &["each of its vertices"],
    ),
    ("[render]\nmistakes = ['typo']", "render.mistakes.0", &["no-fill-rule"]),
    ("[[compare]]\nrender.shading = 'smooth'", "compare.0.render.shading", &["gouraud"]),
    ("[view]\npanels = [['picture', 'zbuffer']]", "view.panels", &["zbuffer", "depth"]),
    ("[view.figure]\ncompare-wipe = 3", "view.figure.compare-wipe", &["from 0 to 1"]),
];

/// Returns the error for a setup file with this text.
fn error_message(source: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wrong.toml");
    std::fs::write(&path, source).unwrap();
    open_by_name::open(path.to_str().unwrap(), &[]).expect_err(source).localize(Language::ENGLISH)
}

#[test]
fn a_wrong_key_or_value_is_placed_and_explained() {
    for (source, key, phrases) in WRONG {
        let message = error_message(source);
        let line = source.lines().count();
        assert!(message.contains(&format!("wrong.toml, line {line}: {key}: ")), "{source}\n{message}");
        assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{source}\n{message}");
    }
}

#[test]
fn broken_syntax_is_quoted_with_its_line() {
    let message = error_message("format = 1\n[render]\nalgorithm = scanline\n");
    assert!(message.contains("wrong.toml, line 3: ") && message.contains("algorithm = scanline"), "{message}");
}

#[test]
fn a_character_that_only_looks_like_ascii_is_named() {
    for (line, code) in [("eye = [0，1，5]", "U+FF0C"), ("fov =\u{a0}40", "U+00A0"), ("up = “y”", "U+201C")] {
        let message = error_message(&format!("[camera] # 相机，视点\n{line}\n"));
        assert!(message.contains("line 2: ") && message.contains(code), "{message}");
    }
}
