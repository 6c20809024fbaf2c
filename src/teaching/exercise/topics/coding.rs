//! Exercises whose answer is GLSL.
//!
//! Each has one solution in `assets/coding/`. In it `«answer|stand-in»` is a blank of the easy exercise, and the lines
//! between `//<` and `//>` are left out of the hard one.

use crate::{
    base::{Text, Value, text},
    engine::{catalog, setup::Setup, timeline::Anchor},
    exhibit::{Row, Table, columns, row},
    scene::student_code::CodePart,
    teaching::exercise::{
        CodeJudge,
        blank::BlankKind,
        rng::Rng,
        sheet_builder::{SheetBuilder, card},
    },
};
use include_dir::{Dir, include_dir};
use std::sync::Arc;

static SOLUTIONS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/coding");
/// The scenes that an answer is judged on.
const SCENES: usize = 4;
const GAP: &str = "/* ? */";

/// A solution, with each blank's answer or else its stand-in.
fn filled(marked: &str, with_answers: bool) -> String {
    let piece = |(i, piece): (usize, &str)| match piece.rsplit_once('|').filter(|_| i % 2 == 1) {
        Some((answer, _)) if with_answers => answer.to_owned(),
        Some((_, stand_in)) => format!("{stand_in} {GAP}").trim_start().to_owned(),
        None => piece.to_owned(),
    };
    let lines = marked.lines().filter(|line| !["//<", "//>"].contains(&line.trim())).map(|line| format!("{line}\n"));
    String::from_iter(lines).split(['«', '»']).enumerate().map(piece).collect()
}

fn starter(marked: &str, is_hard: bool) -> String {
    match marked.split_once("//<").zip(marked.rsplit_once("//>")) {
        Some(((before, _), (_, after))) if is_hard => filled(&format!("{before}{GAP}{after}"), false),
        _ => filled(marked, false),
    }
}

/// The script of the exercise `code-NAME`, whose scenes `draw` gives.
pub fn script(script: &mut SheetBuilder, name: &str, draw: fn(&mut Rng, bool) -> String) -> Option<()> {
    let marked = SOLUTIONS.get_file(format!("{name}.glsl"))?.contents_utf8()?;
    let (solution, starter) = (filled(marked, true), starter(marked, script.is_hard));
    let part = if solution.contains("void draw()") { CodePart::Draw } else { CodePart::Light };
    let mut scenes = vec![script.sheet.setup.clone()];
    while scenes.len() < SCENES {
        scenes.push(Setup::parse(&draw(&mut script.rng, script.is_hard)).ok()?);
    }
    let layout: &[&[&str]] = match part {
        CodePart::Light => &[&["source*1.3", "variables"], &["beside*1.5", "watch|code-vectors|picture"]],
        CodePart::Draw => &[&["source"], &["beside", "picture|watch", "variables|history"]],
    };
    scenes.iter_mut().for_each(|scene| scene.view.panels = catalog::owned_layout(layout));
    // Our own lighting has no bands.
    scenes.iter_mut().filter(|_| name == "toon").for_each(|scene| scene.code.right = Some(solution.clone()));

    let line = |line: &str| Row { indent: ((line.len() - line.trim_start().len()) / 2) as u8, ..row![line.trim()] };
    script.sheet.on_paper = vec![card("source", Table::new(columns!["code"], starter.lines().map(line)))];
    script.sheet.statement = Text::named("exercise", format!("code-{name}.statement"));
    let trial = CodeJudge::new(part, starter, scenes);
    script.sheet.setup = trial.setup(0, &trial.starter).ok()?;
    script.begin_stage(Text::named("coding-given", <&str>::from(part)), Anchor::default());
    script.ask_in_list(text!("column-code"), Value::Name(solution), BlankKind::Code(Arc::new(trial)));
    script.set_list_as_work_panel();
    Some(())
}

fn color(dice: &mut Rng) -> String {
    let mut channels = [dice.tenths(7, 9), dice.tenths(3, 6), dice.tenths(1, 3)];
    dice.shuffle(&mut channels);
    format!("{channels:?}")
}

/// A shape under a lamp in front, and a weaker one from the side and behind.
fn lit_scene(dice: &mut Rng, render: &str, surface: &str) -> String {
    let (shape, side) = (dice.pick(&["sphere", "torus", "sphere"]), dice.sign());
    format!(
        "image.size = [160, 120]\ncamera = {{ eye = [0, 0.6, 3.7], fov = 40 }}\nview.by = 'term'\n{render}
        light = [{{ position = [{}, -1, -2], color = [0.2, 0.3, 0.5] }}, {{ position = [{}, {}, 4], color = 0.9 }}]
        [[object]]\nshape = '{shape}'\nrotation = [{}, 0, 20]\ncolor = {}\nkd = {}\nn = {}\n{surface}",
        -4.0 * side,
        dice.tenths(15, 35) * side,
        dice.tenths(15, 35),
        dice.integer(30, 60),
        color(dice),
        dice.tenths(5, 8),
        dice.integer(3, 24),
    )
}

pub fn matte_scene(dice: &mut Rng, _: bool) -> String {
    lit_scene(dice, "", "ks = 0")
}

pub fn shiny_scene(dice: &mut Rng, _: bool) -> String {
    let ks = dice.tenths(3, 6);
    lit_scene(dice, "", &format!("ks = {ks}"))
}

pub fn halfway_scene(dice: &mut Rng, _: bool) -> String {
    let ks = dice.tenths(3, 6);
    lit_scene(dice, "render.specular = 'halfway'", &format!("ks = {ks}"))
}

pub fn gloss_map_scene(dice: &mut Rng, _: bool) -> String {
    lit_scene(dice, "", "ks = 0.7\ngloss.image = 'builtin:checks'")
}

/// A polygon that leans, round a point near the middle of a picture of 32 × 24. No corner is level with a pixel's centre.
fn polygon(dice: &mut Rng, radii: &[f64]) -> String {
    let (middle, turn) = ([dice.integer(13, 19), dice.integer(11, 13)].map(f64::from), dice.tenths(0, 62));
    let lean = [dice.tenths(-5, 5), dice.tenths(-5, 5), dice.tenths(-9, 9)];
    let corner = |(i, radius): (u32, &f64)| {
        let (sin, cos) = (turn + std::f64::consts::TAU * f64::from(i) / radii.len() as f64).sin_cos();
        let [x, y] = [cos * 1.2, sin].map(|along| (along * radius * 4.0).round() / 4.0 + 0.125);
        [middle[0] + x, middle[1] + y, lean[0] * x + lean[1] * y + lean[2]]
    };
    format!("[[object]]\npixels = {:?}\n", Vec::from_iter((0..).zip(radii).map(corner)))
}

const SMALL: &str = "image.size = [32, 24]\n";

pub fn triangles_scene(dice: &mut Rng, _: bool) -> String {
    SMALL.to_owned() + &String::from_iter((0..3).map(|_| polygon(dice, &[10.0, 9.0, 10.0])))
}

pub fn convex_scene(dice: &mut Rng, _: bool) -> String {
    let corners = dice.integer(3, 6) as usize;
    SMALL.to_owned() + &polygon(dice, &vec![10.0; corners])
}

pub fn concave_scene(dice: &mut Rng, _: bool) -> String {
    let (inner, points) = (dice.tenths(25, 45), dice.integer(3, 5) as usize);
    SMALL.to_owned() + &polygon(dice, &[10.0, inner].repeat(points))
}

pub fn gouraud_scene(dice: &mut Rng, _: bool) -> String {
    let mut corner = |x: f64, y: f64| [x + dice.tenths(-3, 3), y + dice.tenths(-2, 2), 0.0];
    let corners = [corner(-1.1, -0.8), corner(1.1, -0.6), corner(0.0, 0.85)];
    let mut normals = [[-0.6, 0.6, 0.5], [0.9, -0.3, 0.3], [0.0, 0.0, 1.0]];
    dice.shuffle(&mut normals);
    format!(
        "{SMALL}camera = {{ eye = [0, 0, 5], height = 2.4 }}\nrender.shading = 'gouraud'\nlight = [{{ direction = [-1, 1, 1] }}]
        [[object]]\npolygon = {corners:?}\nnormals = {normals:?}\nkd = 0.9\nks = 0\ncolor = {}",
        color(dice)
    )
}

pub fn perspective_scene(dice: &mut Rng, _: bool) -> String {
    let corners = [
        [-1.3, -0.7, 0.8],
        [1.3, -0.7, dice.tenths(0, 8)],
        [dice.tenths(-20, 20), dice.tenths(8, 16), -dice.tenths(30, 50)],
    ];
    format!(
        "image.size = [48, 36]\ncamera = {{ eye = [0, 0, 3.6], fov = 40 }}\nlight = []
        [[object]]\npolygon = {corners:?}\nuv = [[0, 0], [1, 0], [0.5, 1]]\nka = 1\ntexture.image = 'builtin:mosaic'"
    )
}
