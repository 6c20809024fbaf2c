//! Runs `pixelstep check` on the pictures of a small renderer that shares no code with the product.

use serde_json::{Value, json};
use std::{fs, process::Command};

type Vector = [f64; 3];

const WIDTH: usize = 96;
const HEIGHT: usize = 72;
/// The pixels per unit at distance 1, for a field of view of 90°.
const SCALE: f64 = HEIGHT as f64 / 2.0;
const LIGHT: Vector = [-1.0, 2.0, 0.0];
/// Each triangle's vertices and colour. The eye is at the origin, and the first triangle's edges run through pixel
/// centres.
const TRIANGLES: [([Vector; 3], Vector); 3] = [
    ([[-4.05, -2.05, -3.6], [1.95, -2.05, -3.6], [-4.05, 2.45, -3.6]], [0.8, 0.3, 0.1]),
    ([[-3.0, -1.0, -5.0], [2.0, -0.6, -2.0], [0.3, 2.6, -3.3]], [0.01, 0.4, 0.8]),
    ([[1.0, -2.0, -2.5], [4.0, 0.5, -4.0], [0.5, 1.0, -4.5]], [0.2, 0.7, 0.3]),
];

fn setup() -> String {
    let objects = TRIANGLES.map(|(vertices, color)| {
        format!("[[object]]\npolygon = {vertices:?}\ncolor = {color:?}\nka = 0.1\nkd = 0.7\nks = 0.4\nn = 12\n")
    });
    format!(
        "image = {{ size = [{WIDTH}, {HEIGHT}], background = 0 }}\ncamera = {{ eye = [0, 0, 0], target = [0, 0, -1], fov = 90 }}
light = [{{ position = {LIGHT:?} }}]\n{}",
        objects.concat()
    )
}

fn minus(a: Vector, b: Vector) -> Vector {
    [0, 1, 2].map(|i| a[i] - b[i])
}

fn dot(a: Vector, b: Vector) -> f64 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

fn unit(a: Vector) -> Vector {
    a.map(|c| c / dot(a, a).sqrt())
}

/// Computes the colour and depth at a point of the screen, using edge functions.
fn sample(x: f64, y: f64) -> (Vector, f64) {
    let mut nearest = ([0.0; 3], f64::NEG_INFINITY);
    for (vertices, color) in TRIANGLES {
        let screen =
            vertices.map(|[x, y, z]| (WIDTH as f64 / 2.0 - SCALE * x / z, HEIGHT as f64 / 2.0 + SCALE * y / z));
        let weights = [0, 1, 2].map(|i| {
            let a = screen[(i + 1) % 3];
            let b = screen[(i + 2) % 3];
            (b.1 - a.1) * (x - a.0) - (b.0 - a.0) * (y - a.1)
        });
        let z = weights.iter().sum::<f64>() / (0..3).map(|i| weights[i] / vertices[i][2]).sum::<f64>();
        if weights.iter().any(|&weight| weight < 0.0) || z <= nearest.1 {
            continue;
        }
        let point = [(WIDTH as f64 / 2.0 - x) * z / SCALE, (y - HEIGHT as f64 / 2.0) * z / SCALE, z];
        let u = minus(vertices[1], vertices[0]);
        let w = minus(vertices[2], vertices[0]);
        let n = unit([0, 1, 2].map(|i| u[(i + 1) % 3] * w[(i + 2) % 3] - u[(i + 2) % 3] * w[(i + 1) % 3]));
        let l = unit(minus(LIGHT, point));
        let v = unit(point.map(|c| -c));
        let highlight = dot(minus(n.map(|c| 2.0 * dot(n, l) * c), l), v).max(0.0).powi(12);
        let lit = if dot(n, l) > 0.0 { 1.0 } else { 0.0 };
        nearest = (color.map(|c| 0.1 * c + lit * (0.7 * c * dot(n, l) + 0.4 * highlight)), z);
    }
    nearest
}

/// Renders every pixel, sampling it at `offset` from its top left corner along both axes.
fn render(offset: f64) -> impl Iterator<Item = (Vector, f64)> {
    (0..WIDTH * HEIGHT).map(move |i| sample((i % WIDTH) as f64 + offset, (i / WIDTH) as f64 + offset))
}

/// This offset is just short of the centre, so bottom and right edges own their pixels. That is the opposite of our
/// rule.
const CENTRE: f64 = 0.5 - 1e-6;

fn ppm(offset: f64, encode: fn(f64) -> f64) -> Vec<u8> {
    let levels = render(offset).flat_map(|(color, _)| color.map(|c| (encode(c) * 255.0) as u8));
    format!("P6\n{WIDTH} {HEIGHT}\n255\n").bytes().chain(levels).collect()
}

fn srgb(c: f64) -> f64 {
    if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 }
}

/// Runs `check` on files with these names and contents, and returns its exit status and output.
fn check(files: &[(&str, Vec<u8>)], flags: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scene.toml"), setup()).unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_pixelstep"));
    command.current_dir(&folder).args(["check", "scene.toml"]).args(files.iter().map(|(name, _)| name)).args(flags);
    let output = command.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn verdict(name: &str, bytes: Vec<u8>) -> (i32, Value) {
    let (status, output) = check(&[(name, bytes)], &["--json"]);
    (status, serde_json::from_str(&output).unwrap())
}

#[test]
fn a_right_picture_with_another_fill_rule_is_accepted() {
    let depths: String = render(CENTRE).map(|(_, z)| format!("{:.3}\n", z.max(-1e9))).collect();
    for (name, bytes) in [("color.ppm", ppm(CENTRE, srgb)), ("depth.csv", depths.into_bytes())] {
        let (status, fields) = verdict(name, bytes);
        assert_eq!(
            (status, &fields["match"], &fields["first_pixel"], &fields["likely"]),
            (0, &json!(true), &json!(null), &json!([]))
        );
        assert!(fields["forgiven"].as_u64().unwrap() > 50, "{fields}");
    }
}

#[test]
fn its_faults_are_named() {
    let cases = [
        (ppm(CENTRE, |c| c), "no-gamma"),
        (ppm(CENTRE, |c| c.powf(1.0 / 2.2)), "power-gamma"),
        (ppm(0.0, srgb), "pixel-corners"),
    ];
    for (bytes, cause) in cases {
        let (status, fields) = verdict("a.ppm", bytes);
        assert_eq!((status, &fields["match"], &fields["likely"][0]), (1, &json!(false), &json!(cause)), "{fields}");
        assert!(fields["first_pixel"].is_array());
    }
}

#[test]
fn several_files_give_a_table_for_marking() {
    let files = [("=1+1.ppm", ppm(CENTRE, srgb)), ("张三, 2.ppm", ppm(CENTRE, |c| c)), ("empty.png", Vec::new())];
    let (status, table) = check(&files, &[]);
    let rows: Vec<_> = csv::Reader::from_reader(table.as_bytes()).records().map(Result::unwrap).collect();
    let shown: Vec<_> = rows.iter().map(|row| (&row[0], &row[1], &row[7], row[8].is_empty())).collect();
    assert_eq!(
        shown,
        [
            ("'=1+1.ppm", "true", "", true),
            ("张三, 2.ppm", "false", "no-gamma", true),
            ("empty.png", "false", "", false)
        ]
    );
    assert_eq!((status, check(&files[..2], &[]).0), (2, 1));
}
