//! Fuzz tests. Each seeded mutation of a valid file must either be refused with a message or give a picture.
//!
//! `PIXELSTEP_FUZZ=100000 cargo test --lib fuzz` runs that many of each kind.

use super::{TempFolder, sample_models};
use crate::{
    base::{Language, Mistake, Problem, Size, sliced_task::block_on, text::MISSING},
    engine::{
        buffer_file::Buffer,
        catalog::Engine,
        setup::{SceneLoader, Setup},
    },
    teaching::diagnosis::{self, Checker},
};
use fastrand::Rng;
use std::{panic::AssertUnwindSafe, sync::Arc};
use strum::IntoEnumIterator;

const OBJ: &str =
    "mtllib a.mtl\nv 0 0 0\nv 2 1 0\nv 4 0 1\nv 2 3 0 1\nv -1,5 2 -3\nvt 0 0\nvt 1 0.5\nvn 0 0 1\nusemtl glass
f 1/1/1 2/2/1 3/1/1 4/2/1\ns 1\nusemtl wall\nf -1/1 -2/2 \\\n -5/1\ng part\nf 1//1 2 3 4 5 # last\n";
const MTL: &str =
    "newmtl glass\nKd 0.1 0.2 0.3\nKs 0.5\nNs 40\nNi 1.5\nd 0.5\nTf 1 1 1\nillum 7\nnewmtl wall\nKe 1 1 1\nTr 0.1
map_Kd -s 2 2 1 -o 0.5 -clamp on a.png\nmap_Ks -bm 1 a.png\n";
const SETUP: &str = r#"format = 1
image = { size = [12, 9], background = 0.1 }
camera = { eye = [0, 1, 5], target = [0, 0, 0], up = [0, 1, 0], fov = 40, near = 0.5, far = 50 }
render = { shading = "gouraud", interpolation = "subdivided", subdivision = 4, max_depth = 3, ambient = 1, exposure = 1 }
[[light]]
position = [2, 3, 5]
falloff = 0.1
target = [0, 0, 0]
apex = 40
image = "a.png"
[[object]]
polygon = [[-1, -1, 0], [1, -1, 0], [0, 0, 0], [0, 1, 0]]
normals = [[0, 0, 1], [0, 1, 1], [1, 0, 1], [0, 0, 1]]
uv = [[0, 0], [1, 0, 0, 2], [1, 1], [0]]
texture = { image = "a.png", filter = "mipmap", wrap = "mirror" }
emit = 0.5
[[object]]
shape = "sphere"
segments = 4
position = [1, 0, -1]
rotation = [10, 20, 30]
scale = [1, 2, 0.5]
kd = 0.5
n = 10
kr = 0.3
kt = 0.5
ior = 1.5
"#;
const NUMBERS: &[&str] = &[
    "0",
    "1",
    "-1",
    "2",
    "3",
    "-0.0",
    "0.5",
    "179",
    "1e-15",
    "1e-30",
    "1e-320",
    "1e6",
    "1e15",
    "-1e15",
    "1e39",
    "1e308",
    "nan",
    "inf",
    "255",
    "2147483647",
    "-2147483648",
    "4294967295",
    "18446744073709551615",
];
const PUNCTUATION: &[u8] = b"\\/#\"[]{}=,.- \t\r\n\0\xff";

fn mutated(source: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = source.to_vec();
    for _ in 0..rng.usize(1..5) {
        let at = rng.usize(..=bytes.len());
        let end = (at + rng.usize(..24)).min(bytes.len());
        let is_numeric = |byte: &u8| byte.is_ascii_digit() || b".-".contains(byte);
        let (range, new) = match rng.u8(..12) {
            0 => (at..end, Vec::new()),
            1 => (at..at, source.iter().skip(rng.usize(..source.len())).take(rng.usize(..40)).copied().collect()),
            2 => (at..at, vec![PUNCTUATION[rng.usize(..PUNCTUATION.len())]]),
            3 => (at..end.min(at + 1), vec![rng.u8(..)]),
            // Most mutations only replace a number, which keeps the syntax valid and so reaches the code behind the
            // parser.
            _ => {
                let start = at + bytes[at..].iter().position(is_numeric).unwrap_or(0);
                let length = bytes[start..].iter().take_while(|byte| is_numeric(byte)).count();
                (start..start + length, NUMBERS[rng.usize(..NUMBERS.len())].into())
            }
        };
        bytes.splice(range, new);
    }
    bytes
}

/// Tries mutations of the sources, and fails with the first few that panic or give an incomplete message.
fn fuzz(sources: &[(&str, Vec<u8>)], mut attempt: impl FnMut(&str, &[u8], &mut Rng) -> Result<(), Problem>) {
    let rounds = std::env::var("PIXELSTEP_FUZZ").map_or(600, |rounds| rounds.parse().unwrap());
    let mut findings = Vec::new();
    let mut accepted = 0;
    for seed in 0..rounds {
        let mut rng = Rng::with_seed(seed);
        let (name, source) = &sources[rng.usize(..sources.len())];
        let bytes = mutated(source, &mut rng);
        match std::panic::catch_unwind(AssertUnwindSafe(|| attempt(name, &bytes, &mut rng))) {
            Ok(Ok(())) => accepted += 1,
            Ok(Err(problem)) if Language::ALL.iter().all(|&language| !problem.localize(language).contains(MISSING)) => {
            }
            _ => findings.push(format!("seed {seed}, {name}: {}", bytes.escape_ascii())),
        }
    }
    assert!(findings.is_empty(), "{} findings:\n{}", findings.len(), findings[..findings.len().min(8)].join("\n\n"));
    assert!(accepted > rounds / 20, "only {accepted} mutations got past the parser");
}

/// Renders a setup, reduced until it is quick, with a random algorithm and by either the textbook or the fast path.
fn render(mut setup: Setup, rng: &mut Rng) -> Result<(), Problem> {
    let Size { width, height } = setup.image.size;
    setup.image.size = Size::new(width.min(12), height.min(9));
    setup.render.algorithm =
        rng.choice(Vec::from_iter(<crate::scene::render_options::Method as strum::IntoEnumIterator>::iter())).unwrap();
    setup.render.patches = 12;
    setup.render.hemicube = 8;
    setup.render.unshot = 0.2;
    for object in setup.object.iter_mut().filter(|object| object.shape.is_some()) {
        object.segments = Some(object.segments.unwrap_or(3).min(4));
    }
    let mut engine = Engine::new(Arc::new(SceneLoader::default().build(&setup)?));
    if rng.bool() {
        engine.renderer = None;
    }
    assert_eq!(engine.render(None)?.pixels.len(), setup.image.size.area());
    Ok(())
}

fn folder_with_image() -> TempFolder {
    let folder = TempFolder::new();
    folder.write("a.png", sample_models::image(image::ImageFormat::Png));
    folder
}

#[test]
fn obj_and_mtl() {
    let folder = folder_with_image();
    let sources = [("a.obj", OBJ.into()), ("a.mtl", MTL.into())];
    fuzz(&sources, |name, bytes, rng| {
        let [model, _] =
            sources.each_ref().map(|(other, valid)| folder.write(other, if *other == name { bytes } else { valid }));
        render(Setup::open(&model)?, rng)
    });
}

#[test]
fn other_models() {
    let folder = TempFolder::new();
    fuzz(&sample_models::squares(), |name, bytes, rng| render(Setup::open(&folder.write(name, bytes))?, rng));
}

#[test]
fn setups() {
    let folder = folder_with_image();
    let scenes = Mistake::iter().filter_map(diagnosis::mistake_setup).map(|setup| setup.to_text("".as_ref()));
    let sources: Vec<_> = scenes.flat_map(|scene| [("a.toml", scene.into()), ("a.toml", SETUP.into())]).collect();
    fuzz(&sources, |name, bytes, rng| render(Setup::open(&folder.write(name, bytes))?, rng));
}

#[test]
fn students_files() {
    let folder = TempFolder::new();
    let setup = Setup::parse("image.size = [4, 3]\n[[object]]\nshape = 'cube'").unwrap();
    let scene = super::build(&setup);
    let mut checker = block_on(Checker::new(&setup)).unwrap();
    let file = |name: &'static str, buffer: Buffer| {
        let format = crate::engine::buffer_file::BufferFormat::from_extension(name.as_ref()).unwrap();
        (name, buffer.encode(format, &scene, &super::textbook(&scene)).unwrap())
    };
    let sources = [
        file("a.csv", Buffer::Color),
        file("a.csv", Buffer::Depth),
        file("a.csv", Buffer::Id),
        file("a.npy", Buffer::Depth),
    ];
    fuzz(&sources, |name, bytes, _| {
        block_on(checker.check_file(&folder.write(name, bytes), None)).map(|report| drop(report.panel()))
    });
}
