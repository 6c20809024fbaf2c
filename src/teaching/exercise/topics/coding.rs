//! Exercises whose answer is GLSL.
//!
//! Each has one solution in `assets/coding/`, which also marks what the student is not given. `«answer|placeholder»` is
//! a gap in the easy exercise, and the lines between `//<` and `//>` are left out of the hard one. `NAME-clamped.glsl`
//! is lighting that clamps each cosine by itself, and so lets a lamp behind the surface give a highlight. It passes too.

use crate::{
    base::{Text, Value, text},
    engine::{catalog, setup::Setup, timeline::Anchor},
    exhibit::{Row, Table, columns, row},
    scene::student_code::CodePart,
    teaching::exercise::{
        CodeJudge, Difficulty,
        blank::BlankKind,
        rng::Rng,
        sheet_builder::{SheetBuilder, card},
    },
};
use glam::DVec3;
use include_dir::{Dir, include_dir};
use std::sync::Arc;

static SOLUTIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/coding");
/// The number of scenes that an answer is judged on.
const SCENES: usize = 4;
const GAP: &str = "/* ? */";

fn source(name: &str) -> Option<&'static str> {
    SOLUTIONS.get_file(format!("{name}.glsl"))?.contents_utf8()
}

/// Removes the markup from a source, and puts `fill(answer, placeholder)` in each gap.
fn fill_gaps(marked: &str, fill: impl Fn(&str, &str) -> String) -> String {
    let lines = marked.lines().filter(|line| !["//<", "//>"].contains(&line.trim())).map(|line| format!("{line}\n"));
    let source = String::from_iter(lines);
    let mut filled = String::new();
    for (index, piece) in source.split(['«', '»']).enumerate() {
        let is_gap = index % 2 == 1;
        match piece.rsplit_once('|') {
            Some((answer, placeholder)) if is_gap => filled += &fill(answer, placeholder),
            _ => filled += piece,
        }
    }
    filled
}

fn solution(marked: &str) -> String {
    fill_gaps(marked, |answer, _| answer.to_owned())
}

fn starter(marked: &str, difficulty: Difficulty) -> String {
    let given = match marked.split_once("//<").zip(marked.rsplit_once("//>")) {
        Some(((before, _), (_, after))) if difficulty.is_hard() => format!("{before}{GAP}{after}"),
        _ => marked.to_owned(),
    };
    fill_gaps(&given, |_, placeholder| format!("{placeholder} {GAP}").trim_start().to_owned())
}

/// Writes the sheet of the exercise `code-NAME`. `draw` draws each scene that the answer is judged on.
pub fn script(builder: &mut SheetBuilder, name: &str, draw: fn(&mut Rng, Difficulty) -> String) -> Option<()> {
    let marked = source(name)?;
    let solution = solution(marked);
    let starter = starter(marked, builder.difficulty);
    let part = CodePart::of_source(&solution);
    let mut scenes = vec![builder.sheet.setup.clone()];
    while scenes.len() < SCENES {
        scenes.push(Setup::parse(&draw(&mut builder.rng, builder.difficulty)).ok()?);
    }
    let layout: &[&[&str]] = match part {
        CodePart::Light => &[&["source*1.3", "variables"], &["beside*1.5", "watch|code-vectors|picture"]],
        CodePart::Draw => &[&["source"], &["beside", "picture|watch", "variables|history"]],
    };
    for scene in &mut scenes {
        scene.view.panels = catalog::owned_layout(layout);
        // Our own lighting has no toon shading, so that exercise is judged against its solution.
        if name == "toon" {
            scene.code.right = Some(solution.clone());
        }
    }
    let line = |line: &str| Row { indent: ((line.len() - line.trim_start().len()) / 2) as u8, ..row![line.trim()] };
    builder.sheet.on_paper = vec![card("source", Table::new(columns!["code"], starter.lines().map(line)))];
    builder.sheet.statement = Text::named("exercise", format!("code-{name}.statement"));
    let judge = CodeJudge::new(part, starter, scenes, source(&format!("{name}-clamped")));
    builder.sheet.setup = judge.setup(0, &judge.starter).ok()?;
    builder.begin_stage(Text::named("coding-given", <&str>::from(part)), Anchor::default());
    builder.ask_in_list(text!("column-code"), Value::Name(solution), BlankKind::Code(Arc::new(judge)));
    builder.set_list_as_work_panel();
    Some(())
}

fn color(rng: &mut Rng) -> String {
    let mut channels = [rng.tenths(7, 9), rng.tenths(3, 6), rng.tenths(1, 3)];
    rng.shuffle(&mut channels);
    format!("{channels:?}")
}

/// Draws a shape lit by one light in front, and by a weaker one from the side and behind.
fn lit_scene(rng: &mut Rng, render: &str, surface: &str) -> String {
    let shape = rng.pick(&["sphere", "torus", "sphere"]);
    let side = rng.sign();
    format!(
        "image.size = [160, 120]\ncamera = {{ eye = [0, 0.6, 3.7], fov = 40 }}\nview.by = 'term'\n{render}
        light = [{{ position = [{}, -1, -2], color = [0.2, 0.3, 0.5] }}, {{ position = [{}, {}, 4], color = 0.9 }}]
        [[object]]\nshape = '{shape}'\nrotation = [{}, 0, 20]\ncolor = {}\nkd = {}\nn = {}\n{surface}",
        -4.0 * side,
        rng.tenths(15, 35) * side,
        rng.tenths(15, 35),
        rng.integer(30, 60),
        color(rng),
        rng.tenths(5, 8),
        rng.integer(3, 24),
    )
}

pub fn matte_scene(rng: &mut Rng, _: Difficulty) -> String {
    lit_scene(rng, "", "ks = 0")
}

pub fn shiny_scene(rng: &mut Rng, _: Difficulty) -> String {
    let ks = rng.tenths(3, 6);
    lit_scene(rng, "", &format!("ks = {ks}"))
}

pub fn halfway_scene(rng: &mut Rng, _: Difficulty) -> String {
    let ks = rng.tenths(3, 6);
    lit_scene(rng, "render.specular = 'halfway'", &format!("ks = {ks}"))
}

pub fn gloss_map_scene(rng: &mut Rng, _: Difficulty) -> String {
    lit_scene(rng, "", "ks = 0.7\ngloss.image = 'builtin:checks'")
}

struct TiltedPolygon {
    toml: String,
    /// The coefficients of its depth, z = ax + by + c.
    plane: DVec3,
}

/// Draws a tilted polygon around a point near the middle of a picture of 32 × 24. No vertex is level with a pixel's
/// centre.
fn polygon(rng: &mut Rng, radii: &[f64]) -> TiltedPolygon {
    let middle = [rng.integer(13, 19), rng.integer(11, 13)].map(f64::from);
    let rotation = rng.tenths(0, 62);
    let [a, b, middle_depth] = [rng.tenths(-5, 5), rng.tenths(-5, 5), rng.tenths(-9, 9)];
    let vertex = |(i, radius): (u32, &f64)| {
        let (sin, cos) = (rotation + std::f64::consts::TAU * f64::from(i) / radii.len() as f64).sin_cos();
        let [x, y] = [cos * 1.2, sin].map(|along| (along * radius * 4.0).round() / 4.0 + 0.125);
        [middle[0] + x, middle[1] + y, a * x + b * y + middle_depth]
    };
    TiltedPolygon {
        toml: format!("[[object]]\npixels = {:?}\n", Vec::from_iter((0..).zip(radii).map(vertex))),
        plane: DVec3::new(a, b, middle_depth - a * middle[0] - b * middle[1]),
    }
}

const SMALL_IMAGE: &str = "image.size = [32, 24]\n";

/// Draws three triangles in three different planes, since neither of two coplanar triangles is the nearer.
pub fn triangles_scene(rng: &mut Rng, _: Difficulty) -> String {
    let mut triangles: Vec<TiltedPolygon> = Vec::new();
    while triangles.len() < 3 {
        let triangle = polygon(rng, &[10.0, 9.0, 10.0]);
        if !triangles.iter().any(|other| other.plane.abs_diff_eq(triangle.plane, 1e-6)) {
            triangles.push(triangle);
        }
    }
    SMALL_IMAGE.to_owned() + &String::from_iter(triangles.into_iter().map(|triangle| triangle.toml))
}

pub fn convex_scene(rng: &mut Rng, _: Difficulty) -> String {
    let vertices = rng.integer(3, 6) as usize;
    SMALL_IMAGE.to_owned() + &polygon(rng, &vec![10.0; vertices]).toml
}

pub fn concave_scene(rng: &mut Rng, _: Difficulty) -> String {
    let inner = rng.tenths(25, 45);
    let points = rng.integer(3, 5) as usize;
    SMALL_IMAGE.to_owned() + &polygon(rng, &[10.0, inner].repeat(points)).toml
}

pub fn gouraud_scene(rng: &mut Rng, _: Difficulty) -> String {
    let mut vertex = |x: f64, y: f64| [x + rng.tenths(-3, 3), y + rng.tenths(-2, 2), 0.0];
    let vertices = [vertex(-1.1, -0.8), vertex(1.1, -0.6), vertex(0.0, 0.85)];
    let mut normals = [[-0.6, 0.6, 0.5], [0.9, -0.3, 0.3], [0.0, 0.0, 1.0]];
    rng.shuffle(&mut normals);
    format!(
        "{SMALL_IMAGE}camera = {{ eye = [0, 0, 5], height = 2.4 }}\nrender.shading = 'gouraud'\nlight = [{{ direction = [-1, 1, 1] }}]
        [[object]]\npolygon = {vertices:?}\nnormals = {normals:?}\nkd = 0.9\nks = 0\ncolor = {}",
        color(rng)
    )
}

pub fn perspective_scene(rng: &mut Rng, _: Difficulty) -> String {
    let vertices = [
        [-1.3, -0.7, 0.8],
        [1.3, -0.7, rng.tenths(0, 8)],
        [rng.tenths(-20, 20), rng.tenths(8, 16), -rng.tenths(30, 50)],
    ];
    format!(
        "image.size = [48, 36]\ncamera = {{ eye = [0, 0, 3.6], fov = 40 }}\nlight = []
        [[object]]\npolygon = {vertices:?}\nuv = [[0, 0], [1, 0], [0.5, 1]]\nka = 1\ntexture.image = 'builtin:mosaic'"
    )
}
