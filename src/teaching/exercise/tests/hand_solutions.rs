//! Solves each exercise as a student would: from the numbers that its sheet gives, and without the engine.

use crate::{
    base::{Language, Pixel},
    exhibit::Table,
    scene::render_options::{Solver, Wrap},
    teaching::exercise::{Card, Difficulty, ExerciseSheet},
};
use glam::{DVec2, DVec3};

/// Returns what a student would type into each blank, in order.
pub fn solve(id: &str, sheet: &ExerciseSheet, difficulty: Difficulty) -> Vec<String> {
    match id {
        "phong" => phong(sheet, difficulty),
        "gouraud" => gouraud(sheet),
        "zbuffer" => zbuffer(sheet),
        "edge-table" => edge_table(sheet),
        "active-edges" => active_edges(sheet, difficulty),
        "intervals" => intervals(sheet),
        "refraction" => refraction(sheet, difficulty),
        "ray-tree" => ray_tree(sheet),
        "form-factors" => form_factors(sheet),
        "gathering" => gathering(sheet),
        "shooting" => shooting(sheet),
        "texels" => texels(sheet),
        "perspective" => perspective(sheet),
        "hyperbolic" => hyperbolic(sheet),
        "projector" => projector(sheet),
        "cube-map" => cube_map(sheet),
        _ => super::hand_solutions_2d_and_modern::solve(id, sheet),
    }
}

pub fn typed(values: impl IntoIterator<Item = f64>) -> Vec<String> {
    values.into_iter().map(|value| format!("{value:.3}")).collect()
}

pub fn list(values: impl IntoIterator<Item = impl ToString>) -> String {
    let all: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    if all.is_empty() { "-".to_owned() } else { all.join(", ") }
}

/// Finds the numbers in some text.
pub fn numbers_in(text: &str) -> Vec<f64> {
    text.replace('−', "-")
        .split(|c: char| !c.is_ascii_digit() && !"-.".contains(c))
        .filter_map(|word| word.trim_end_matches('.').parse().ok())
        .collect()
}

fn work_table(sheet: &ExerciseSheet) -> &Table {
    sheet.stages.last().unwrap().work_panel.as_ref().unwrap().panel.exhibits[0].table().unwrap()
}

pub fn centre(sheet: &ExerciseSheet) -> f64 {
    sheet.setup.conventions.centre.into()
}

pub fn vertices(sheet: &ExerciseSheet, object: usize) -> Vec<DVec3> {
    let point = |point: &Vec<f64>| DVec3::new(point[0], point[1], point.get(2).copied().unwrap_or(0.0));
    sheet.setup.object[object].pixels.iter().flatten().map(point).collect()
}

/// Returns the number at a key of the sheet's setup.
pub fn given(sheet: &ExerciseSheet, key: &str) -> f64 {
    numbers_in(&sheet.setup.get(key).unwrap().to_string())[0]
}

fn phong(sheet: &ExerciseSheet, difficulty: Difficulty) -> Vec<String> {
    let l = DVec3::from(sheet.setup.light.as_ref().unwrap()[0].direction.unwrap()).normalize();
    let v = DVec3::from(sheet.setup.camera.eye.unwrap()).normalize();
    let r = 2.0 * l.z * DVec3::Z - l;
    let [ka, kd, ks, n] = ["ka", "kd", "ks", "n"].map(|name| given(sheet, &format!("object.0.{name}")));
    let il = given(sheet, "light.0.color");
    let terms = [ka * given(sheet, "render.ambient"), il * kd * l.z, il * ks * r.dot(v).powf(n)];
    let units = [l, v].map(|unit| list(unit.to_array()))[..2 * usize::from(difficulty.is_hard())].to_vec();
    [units, typed([l.z]), vec![list(r.to_array())], typed([r.dot(v)]), typed(terms), typed([terms.iter().sum()])]
        .concat()
}

/// For each edge that intersects the line at `y`, from left to right, returns its x there, its Δx, its greatest y, and
/// its z there.
fn intersections(vertices: &[DVec3], y: f64) -> Vec<[f64; 4]> {
    let sides = (0..vertices.len()).map(|i| [vertices[i], vertices[(i + 1) % vertices.len()]]);
    let intersection = |[a, b]: [DVec3; 2]| {
        let (low, high) = if a.y < b.y { (a, b) } else { (b, a) };
        let at = low + (high - low) * (y - low.y) / (high.y - low.y);
        (low.y <= y && y < high.y)
            .then(|| [(at.x * 1e6).round() / 1e6, (high.x - low.x) / (high.y - low.y), high.y, at.z])
    };
    let mut all: Vec<_> = sides.filter_map(intersection).collect();
    all.sort_by(|a, b| a.partial_cmp(b).unwrap());
    all
}

/// Returns the z of a polygon at a pixel's centre, if it covers that point.
fn depth(vertices: &[DVec3], x: u32, y: u32, centre: f64) -> Option<f64> {
    let x = f64::from(x) + centre;
    let all = intersections(vertices, f64::from(y) + centre);
    let pair = all.chunks(2).find(|pair| pair[0][0] <= x && x < pair[1][0])?;
    Some(pair[0][3] + (pair[1][3] - pair[0][3]) * (x - pair[0][0]) / (pair[1][0] - pair[0][0]))
}

fn gouraud(sheet: &ExerciseSheet) -> Vec<String> {
    let normals = sheet.setup.object[0].normals.iter().flatten();
    let lit: Vec<DVec3> =
        vertices(sheet, 0).iter().zip(normals).map(|(vertex, normal)| vertex.with_z(normal[2])).collect();
    let pixels: Vec<Vec<f64>> =
        sheet.blanks[4..].iter().map(|blank| numbers_in(&blank.row.localize(Language::ENGLISH))).collect();
    let [a, b] = intersections(&lit, pixels[0][1] + centre(sheet))[..] else { panic!() };
    let inside = pixels.iter().map(|at| depth(&lit, at[0] as u32, at[1] as u32, centre(sheet)).unwrap());
    typed([a[0], b[0], a[3], b[3]].into_iter().chain(inside))
}

fn zbuffer(sheet: &ExerciseSheet) -> Vec<String> {
    let mut buffer = [[f64::NEG_INFINITY; 7]; 5];
    let mut written = Vec::new();
    for object in 0..sheet.setup.object.len() {
        for (y, x) in (0..5).flat_map(|y| (0..7).map(move |x| (y, x))) {
            if let Some(z) = depth(&vertices(sheet, object), x, y, centre(sheet)) {
                let held = &mut buffer[y as usize][x as usize];
                *held = held.max(z);
                written.push(*held);
            }
        }
    }
    typed(written)
}

fn edge_table(sheet: &ExerciseSheet) -> Vec<String> {
    let vertices = vertices(sheet, 0);
    let centre = centre(sheet);
    let mut buckets = Vec::new();
    let mut boxes = Vec::new();
    for i in 0..vertices.len() {
        let side = [vertices[i], vertices[(i + 1) % vertices.len()]];
        let first = (0..50).find_map(|y| Some((f64::from(y), *intersections(&side, f64::from(y) + centre).first()?)));
        buckets.push(list(first.map(|(y, _)| y)));
        boxes.extend(first);
    }
    boxes.sort_by(|a, b| a.partial_cmp(b).unwrap());
    [buckets, typed(boxes.iter().flat_map(|(_, edge)| edge[..3].to_vec()))].concat()
}

fn active_edges(sheet: &ExerciseSheet, difficulty: Difficulty) -> Vec<String> {
    let vertices = vertices(sheet, 0);
    let centre = centre(sheet);
    let row = |y: u32| {
        let active = intersections(&vertices, f64::from(y) + centre);
        let mut row = typed(active.iter().flat_map(|edge| edge[..if difficulty.is_hard() { 3 } else { 1 }].to_vec()));
        row.extend((!active.is_empty()).then(|| list((0..50).filter(|&x| depth(&vertices, x, y, centre).is_some()))));
        row
    };
    (0..50).flat_map(row).collect()
}

fn intervals(sheet: &ExerciseSheet) -> Vec<String> {
    let over = |x: u32| {
        let depths =
            (0..sheet.setup.object.len()).filter_map(|i| Some((i, depth(&vertices(sheet, i), x, 3, centre(sheet))?)));
        (Vec::from_iter(depths.clone().map(|(i, _)| i)), depths.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(i, _)| i))
    };
    let columns = Vec::from_iter(0..16);
    let runs: Vec<&[u32]> = columns.chunk_by(|&a, &b| over(a) == over(b)).collect();
    let named = |run: &&[u32]| {
        let (all, seen) = over(run[0]);
        [all.len().to_string(), seen.map_or("background", |i| ["A", "B", "C"][i]).to_owned()]
    };
    runs.iter().map(|run| list(*run)).chain(runs.iter().flat_map(named)).collect()
}

fn refraction(sheet: &ExerciseSheet, difficulty: Difficulty) -> Vec<String> {
    let ior = given(sheet, "object.0.ior");
    let eye = DVec3::from(sheet.setup.camera.eye.unwrap());
    let hit = |(row, ratio): (&crate::exhibit::Row, f64)| {
        let incidence = if difficulty.is_hard() {
            row.cells[3].as_number().unwrap().value
        } else {
            eye.angle_between(DVec3::Y).to_degrees()
        };
        let sine = ratio * incidence.to_radians().sin();
        [incidence.to_string(), list((sine <= 1.0).then(|| sine.asin().to_degrees()))]
    };
    work_table(sheet).rows.iter().zip([1.0 / ior, ior]).flat_map(hit).collect()
}

fn ray_tree(sheet: &ExerciseSheet) -> Vec<String> {
    let lines = &work_table(sheet).to_text_rows(Language::ENGLISH)[1..];
    let path = |line: &[String]| line[0].replace('E', "");
    let object_hit = |line: &[String]| ["diffuse", "glass", "mirror"].iter().position(|name| line[1] == *name);
    let coefficient = |line: &[String]| {
        let own = path(line);
        let coefficient_name = if line[0].ends_with('R') { "kr" } else { "kt" };
        let parent = lines.iter().find(|other| path(other) == own[..own.len() - 1]).unwrap();
        given(sheet, &format!("object.{}.{coefficient_name}", object_hit(parent).unwrap()))
    };
    let weight = |line: &[String]| -> f64 {
        lines[1..].iter().filter(|above| path(line).starts_with(&path(above))).map(|above| coefficient(above)).product()
    };
    let local = |line: &[String]| {
        given(sheet, &object_hit(line).map_or("image.background".to_owned(), |i| format!("object.{i}.ka")))
    };
    let returns = |line: &[String]| {
        lines
            .iter()
            .filter(|below| path(below).starts_with(&path(line)))
            .map(|below| weight(below) * local(below))
            .sum::<f64>()
            / weight(line)
    };
    let level = |level: usize| lines.iter().filter(move |line| path(line).len() == level);
    let levels = 1..given(sheet, "render.max_depth") as usize;
    let grown =
        levels.clone().flat_map(|i| [level(i).count() as f64].into_iter().chain(level(i).map(|line| weight(line))));
    typed(grown.chain((0..levels.end).rev().flat_map(level).map(|line| returns(line))))
}

/// Computes a convex room's areas and form factors, using Lambert's formula at many points of each wall.
fn room(sheet: &ExerciseSheet) -> (Vec<f64>, Vec<Vec<f64>>) {
    const CUTS: i32 = 24;
    let walls: Vec<Vec<DVec3>> =
        sheet.setup.object.iter().map(|it| it.polygon.iter().flatten().map(|&at| DVec3::from(at)).collect()).collect();
    let doubled = |wall: &[DVec3]| (wall[1] - wall[0]).cross(wall[wall.len() - 1] - wall[0]);
    let factor = |from: &Vec<DVec3>, to: &Vec<DVec3>| {
        let thirds = (0..CUTS * CUTS).flat_map(|i| {
            [1.0, 2.0].map(|k| (DVec2::new((i % CUTS).into(), (i / CUTS).into()) + k / 3.0) / f64::from(CUTS))
        });
        let shares: Vec<DVec2> = thirds.filter(|at| from.len() == 4 || at.x + at.y < 1.0).collect();
        let seen = |share: &DVec2| {
            let at = from[0] + (from[1] - from[0]) * share.x + (from[from.len() - 1] - from[0]) * share.y;
            let arc = |i: usize| {
                let a = to[i] - at;
                let b = to[(i + 1) % to.len()] - at;
                a.angle_between(b) * a.cross(b).normalize().dot(doubled(from).normalize())
            };
            (0..to.len()).map(arc).sum::<f64>().abs() / std::f64::consts::TAU
        };
        if from == to { 0.0 } else { shares.iter().map(seen).sum::<f64>() / shares.len() as f64 }
    };
    let areas = walls.iter().map(|wall| doubled(wall).length() / if wall.len() == 3 { 2.0 } else { 1.0 }).collect();
    (areas, walls.iter().map(|from| walls.iter().map(|to| factor(from, to)).collect()).collect())
}

fn each(sheet: &ExerciseSheet, name: &str) -> Vec<f64> {
    (0..sheet.setup.object.len()).map(|i| given(sheet, &format!("object.{i}.{name}"))).collect()
}

/// Reads the matrix of form factors that a card shows, and checks it against Lambert's formula. A blank has no factor.
fn shown_factors(sheet: &ExerciseSheet, card: &Card) -> Vec<Vec<Option<f64>>> {
    let text = card.panel.canvases().next().unwrap().cells.as_ref().unwrap().text.clone().unwrap();
    let read = |i: u32, (j, exact): (u32, f64)| {
        let shown = numbers_in(&text(Pixel::new(j, i))).pop()?;
        assert!((shown - exact).abs() < 0.011, "F{i}{j} is shown as {shown}, and is {exact}");
        Some(shown)
    };
    (0..).zip(room(sheet).1).map(|(i, row)| (0..).zip(row).map(|entry| read(i, entry)).collect()).collect()
}

fn given_factors(sheet: &ExerciseSheet) -> Vec<Vec<f64>> {
    shown_factors(sheet, &sheet.given[0]).into_iter().map(|row| row.into_iter().flatten().collect()).collect()
}

fn form_factors(sheet: &ExerciseSheet) -> Vec<String> {
    let (areas, _) = room(sheet);
    let mut f = shown_factors(sheet, &sheet.on_paper[0]);
    typed(sheet.blanks.iter().map(|blank| {
        let at = numbers_in(&blank.label().localize(Language::ENGLISH));
        let [i, j] = [at[0] as usize, at[1] as usize];
        let rest: f64 = f[i].iter().flatten().sum();
        let factor = f[j][i].map_or(1.0 - rest, |back| back * areas[j] / areas[i]);
        *f[i][j].insert(factor)
    }))
}

fn gathering(sheet: &ExerciseSheet) -> Vec<String> {
    let f = given_factors(sheet);
    let rho = each(sheet, "kd");
    let e = each(sheet, "emit");
    let mut b = e.clone();
    let mut all = Vec::new();
    for _ in 0..2 {
        let before = b.clone();
        for i in 0..b.len() {
            let read = if sheet.setup.render.solver == Solver::Jacobi { &before } else { &b };
            b[i] = e[i] + rho[i] * f[i].iter().zip(read).map(|(f, b)| f * b).sum::<f64>();
        }
        all.extend(b.clone());
    }
    typed(all)
}

fn shooting(sheet: &ExerciseSheet) -> Vec<String> {
    let (areas, _) = room(sheet);
    let f = given_factors(sheet);
    let rho = each(sheet, "kd");
    let mut b = each(sheet, "emit");
    let mut unshot = b.clone();
    let mut all = Vec::new();
    for _ in 0..3 {
        let i = (0..b.len()).max_by(|&i, &j| (unshot[i] * areas[i]).total_cmp(&(unshot[j] * areas[j]))).unwrap();
        let shot = std::mem::take(&mut unshot[i]);
        for j in 0..b.len() {
            b[j] += rho[j] * f[j][i] * shot;
            unshot[j] += rho[j] * f[j][i] * shot;
        }
        all.extend([i as f64].into_iter().chain(unshot.clone()));
    }
    typed(all.into_iter().chain(b))
}

fn texels(sheet: &ExerciseSheet) -> Vec<String> {
    let at = DVec2::from_slice(&numbers_in(&sheet.statement.localize(Language::ENGLISH))[2..]) * 8.0 - 0.5;
    let wrapped = |i: f64| match sheet.setup.object[0].texture.as_ref().unwrap().wrap {
        Wrap::Repeat => i.rem_euclid(8.0),
        Wrap::Clamp => i.clamp(0.0, 7.0),
        Wrap::Mirror => i.rem_euclid(16.0).min(15.0 - i.rem_euclid(16.0)),
    };
    let round = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|step| at.floor() + step);
    let weights = typed(round.map(|texel| (1.0 - (texel - at).abs()).element_product()));
    [round.map(|texel| list(texel.to_array().map(wrapped))).to_vec(), weights].concat()
}

fn perspective(sheet: &ExerciseSheet) -> Vec<String> {
    let [xa, wa, sa, xb, wb, sb, ..] = numbers_in(&sheet.statement.localize(Language::ENGLISH))[..] else { panic!() };
    let pixel = |x: u32| {
        let share = (f64::from(x) + centre(sheet) - xa) / (xb - xa);
        let over = DVec2::new(sa / wa, 1.0 / wa).lerp(DVec2::new(sb / wb, 1.0 / wb), share);
        [over.x, over.y, over.x / over.y]
    };
    typed((xa as u32..xb as u32).flat_map(pixel))
}

fn hyperbolic(sheet: &ExerciseSheet) -> Vec<String> {
    let [a, b, c, d, ..] = numbers_in(&sheet.statement.localize(Language::ENGLISH))[..] else { panic!() };
    let pixel = |x: f64| [c * x + d, ((a * x + b) / (c * x + d)).floor(), (a * x + b) % (c * x + d)];
    typed((0..5).map(f64::from).flat_map(pixel))
}

fn projector(sheet: &ExerciseSheet) -> Vec<String> {
    let light = &sheet.setup.light.as_ref().unwrap()[0];
    let [position, target, point] =
        [light.position, light.target, sheet.setup.camera.target].map(|at| DVec3::from(at.unwrap()));
    let ahead = (target - position).normalize();
    let zoom = 1.0 / (given(sheet, "light.0.apex") / 2.0).to_radians().tan();
    let q = (point - position).dot(ahead);
    let [s, t] = [ahead.cross(DVec3::Y), DVec3::Y].map(|axis| (zoom * (point - position).dot(axis) + q) / 2.0);
    let is_lit = q > 0.0 && [s, t].iter().all(|at| (0.0..=q).contains(at));
    [typed([s, t, q, s / q, t / q]), vec![if is_lit { "yes" } else { "no" }.to_owned()]].concat()
}

fn cube_map(sheet: &ExerciseSheet) -> Vec<String> {
    let [x, y, z, ..] = numbers_in(&sheet.statement.localize(Language::ENGLISH))[..] else { panic!() };
    let faces = [
        ("+x", x, -z, -y),
        ("-x", -x, z, -y),
        ("+y", y, x, z),
        ("-y", -y, x, -z),
        ("+z", z, x, -y),
        ("-z", -z, -x, -y),
    ];
    let (name, m, across, down) = faces.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    [vec![name.to_owned()], typed([m, (across / m + 1.0) / 2.0, (down / m + 1.0) / 2.0])].concat()
}
