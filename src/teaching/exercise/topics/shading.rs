//! Shading exercises: the Phong formula at one point, and Gouraud interpolation.

use super::{
    blanks_and_graph_paper::{away_from_edges, label_toward, squared_picture},
    random_polygons,
    raster_working::{Vertex, centre_of, edge_marks, lit_line, scan_line_mark},
};
use crate::{
    base::{Mistake, Pixel, Text, Value, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Edit, Legend, Mark, MarkShape, Tone},
    pipeline::raster::Screen,
    scene::{PolygonIx, light::LightSource},
    teaching::{
        exercise::{
            Difficulty,
            blank::{TWO_DECIMALS, numbers},
            engine_run::EngineRun,
            rng::Rng,
            sheet_builder::{SheetBuilder, card, number_of, on_line, on_row, static_canvas},
        },
        working::{
            Formula, LineId,
            formula::{sqrt, sum},
        },
    },
};
use glam::{DVec2, DVec3, IVec2};

/// Directions whose lengths are integers, so that they are easy to normalise.
const IN_A_PLANE: [[f64; 3]; 5] =
    [[3.0, 0.0, 4.0], [4.0, 0.0, 3.0], [7.0, 0.0, 24.0], [24.0, 0.0, 7.0], [0.0, 0.0, 1.0]];
const IN_SPACE: [[f64; 3]; 7] = [
    [1.0, 2.0, 2.0],
    [2.0, 1.0, 2.0],
    [2.0, 2.0, 1.0],
    [2.0, 3.0, 6.0],
    [3.0, 2.0, 6.0],
    [0.0, 3.0, 4.0],
    [4.0, 4.0, 7.0],
];

/// Draws a square that faces along z, with the picture's middle pixel at the origin.
pub fn phong_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let mut direction = || {
        let [x, y, z] = if difficulty.is_hard() { rng.pick(&IN_SPACE) } else { rng.pick(&IN_A_PLANE) };
        // Adding zero turns −0 into 0.
        let direction = DVec3::new(x * rng.sign(), y * rng.sign(), z) + 0.0;
        if difficulty.is_hard() { direction } else { (direction.normalize() * 100.0).round() / 100.0 }
    };
    let light = direction().to_array();
    let eye = direction().to_array();
    let ka = rng.tenths(1, 3);
    let kd = rng.tenths(3, 8);
    let ks = rng.tenths(2, 6);
    let n = rng.pick(&[2, 3, 4, 5, 10]);
    let ambient = rng.pick(&[0.5, 1.0]);
    let intensity = rng.pick(&[0.5, 0.8, 1.0]);
    format!(
        "image.size = [9, 9]
        camera = {{ eye = {eye:?}, target = [0, 0, 0], height = 1.2 }}
        render.ambient = {ambient:?}
        light = [{{ direction = {light:?}, color = {intensity:?} }}]
        object = [{{ polygon = [[-0.5, -0.5, 0], [0.5, -0.5, 0], [0.5, 0.5, 0], [-0.5, 0.5, 0]], color = 1, ka = {ka}, kd = {kd}, ks = {ks}, n = {n} }}]
        view = {{ pixel = [4, 4], by = 'term', panels = [['vectors', 'formula'], ['code']], widths = [1.2, 1] }}"
    )
}

/// Returns the diagram of the vectors at a step. The panel always has L on the left, so it is mirrored if x would then run
/// to the left.
fn vectors_figure(run: &mut EngineRun, at: &Anchor, light: DVec3) -> Option<Canvas> {
    let mut figure = static_canvas(&run.panel("vectors", at)?)?;
    if light.x > 0.0 {
        let twice_middle = figure.bounds[0].x + figure.bounds[1].x;
        figure.marks = figure.marks.iter().map(|mark| mark.transformed(|at| at.with_x(twice_middle - at.x))).collect();
    }
    Some(Canvas { legend: Legend::None, ..figure })
}

/// Returns heavier copies of the figure's arrows that have these names.
fn arrows(figure: &Canvas, names: &[&str]) -> Vec<Mark> {
    let is_named = |mark: &&Mark| names.iter().any(|&name| mark.label == Some(name.into()));
    let arrows = figure.marks.iter().filter(|mark| matches!(mark.shape, MarkShape::Arrow(..))).filter(is_named);
    arrows.map(|mark| Mark { label: None, ..mark.clone() }.weight(2.8)).collect()
}

/// Adds the unit vector `name` along a stated direction. Only the hard exercise leaves it to the student to normalise.
fn unit_vector(builder: &mut SheetBuilder, name: &str, meaning: Text, stated: number::Tuple) -> LineId {
    if !builder.is_hard() {
        return builder.given(name, meaning, stated);
    }
    let raw_name = name.to_lowercase();
    let direction = builder.given(raw_name.as_str(), meaning, stated);
    let squares = (0..3).map(|axis| direction.component(axis).pow(2.0));
    let length = builder.line(format!("|{raw_name}|"), text!("working-phong.length"), sqrt(sum(squares)));
    builder.line(name, text!("working-phong.unit"), direction / length)
}

pub fn phong(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let at = |line| Anchor { row: Some(4), column: Some(4), ..on_line(line) };
    let setup = builder.sheet.setup.clone();
    let material = run.scene.materials[0].clone();
    let stated = |vector: [f64; 3]| number::Tuple(vector.map(number::short).into());
    let to_light = stated(setup.light.as_ref()?[0].direction?);
    let to_eye = stated(setup.camera.eye?);
    let [ka, kd, ks, n, ia, il] = [
        material.ka.x,
        material.kd.x,
        material.ks.x,
        material.n,
        setup.render.ambient.rgb().x,
        run.scene.lights[0].color.x,
    ]
    .map(number::short);
    builder.sheet.statement = text!(
        "exercise-phong.statement",
        light = to_light.clone(),
        eye = to_eye.clone(),
        ka = ka,
        kd = kd,
        ks = ks,
        n = n,
        ia = ia,
        il = il,
    );
    let terms = ["l", "n_dot_l", "axis", "cosine", "diffuse", "specular"].map(|name| run.value(&at("specular"), name));
    let [Some(unit_light), Some(facing), Some(mirrored), Some(cosine), Some(diffuse), Some(specular)] = terms else {
        return None;
    };
    let LightSource::Direction(light) = run.scene.lights[0].source else { return None };
    builder.is_suitable =
        (0.4..0.99).contains(&number_of(&cosine)?) && number_of(&specular)? > 0.03 && number_of(&facing)? < 1.0;
    let known = if run.scene.options.specular == Default::default() { "mirror" } else { "halfway" };
    let figure = vectors_figure(run, &at(known), light)?;

    let normal = builder.given("N", text!("working-phong.normal"), stated([0.0, 0.0, 1.0]));
    let ka = builder.given("k_a", text!("working-phong.ka"), ka);
    let kd = builder.given("k_d", text!("working-phong.kd"), kd);
    let ks = builder.given("k_s", text!("working-phong.ks"), ks);
    let n = builder.given("n", text!("working-phong.n"), n);
    let ia = builder.given("I_a", text!("working-phong.ia"), ia);
    let il = builder.given("I_l", text!("working-phong.il"), il);
    let l = unit_vector(builder, "L", text!("working-phong.light"), to_light.clone());
    let v = unit_vector(builder, "V", text!("working-phong.eye"), to_eye.clone());
    builder.sheet.working.highlight(l, arrows(&figure, &["L"]));
    builder.sheet.working.highlight(v, arrows(&figure, &["V"]));
    if builder.is_hard() {
        builder.begin_stage(text!("exercise-phong.unit"), at("ambient"));
        builder.ask_in_list("L", unit_light, TWO_DECIMALS).worked(l).add_slip_at(l, to_light, text!("slip-not-unit"));
        let unit_eye = run.value(&at("normal"), "view")?;
        builder.ask_in_list("V", unit_eye, TWO_DECIMALS).worked(v).add_slip_at(v, to_eye, text!("slip-not-unit"));
    }

    builder.begin_stage(text!("exercise-phong.mirror"), at("toward"));
    let n_dot_l = lit_line(builder, "N·L", text!("working-phong.facing"), normal.dot(l), arrows(&figure, &["N", "L"]));
    builder.ask_in_list("N·L", facing, TWO_DECIMALS).worked(n_dot_l);
    let marks = arrows(&figure, &["N", "L", "R"]);
    let r = lit_line(builder, "R", text!("working-phong.mirror"), 2.0 * n_dot_l * normal - l, marks);
    let once = DVec3::from_slice(&numbers(&mirrored)?) - DVec3::Z * light.z;
    builder.ask_in_list("R", mirrored, TWO_DECIMALS).worked(r).add_slip_at(
        r,
        stated(once.to_array()),
        text!("slip-mirror-once"),
    );
    builder.set_figure(&card("vectors", vectors_figure(run, &at("toward"), light)?));

    builder.begin_stage(text!("exercise-phong.terms"), at("facing"));
    let r_dot_v = lit_line(builder, "R·V", text!("working-phong.cosine"), r.dot(v), arrows(&figure, &["R", "V"]));
    builder.ask_in_list("R·V", cosine, TWO_DECIMALS).worked(r_dot_v);
    let power =
        lit_line(builder, "(R·V)^n", text!("working-phong.power"), r_dot_v.pow(n), arrows(&figure, &["R", "V"]));
    let ambient = run.value(&at("terms"), "ambient")?;
    let mut ask_term = |label: Text, key, meaning, formula, lit: &[&str]| {
        let line = lit_line(builder, label.clone(), meaning, formula, arrows(&figure, lit));
        builder.ask_in_list(label, key, TWO_DECIMALS).worked(line);
        line
    };
    let terms = [
        ask_term(text!("formula-ambient"), ambient, text!("working-phong.ambient"), ka * ia, &[]),
        ask_term(text!("formula-diffuse"), diffuse, text!("working-phong.diffuse"), il * kd * n_dot_l, &["N", "L"]),
        ask_term(text!("formula-specular"), specular, text!("working-phong.specular"), il * ks * power, &["R", "V"]),
    ];

    builder.begin_stage(text!("exercise-phong.sum"), at("specular"));
    let total = lit_line(builder, "I", text!("working-phong"), sum(terms), arrows(&figure, &["V"]));
    builder.ask_in_list("I", run.value(&at("terms"), "color")?, TWO_DECIMALS).worked(total);
    builder.set_list_as_work_panel();
    builder.set_figure(&card("vectors", figure));
    builder.add_slip(text!("slip-no-power"), [Edit::set("object.0.n", 1)]);
    builder.add_slip(text!("slip-no-lamp"), [Edit::set("light.0.color", 1), Edit::set("render.ambient", 1)]);
    builder.add_slip(text!("slip-halfway"), [Edit::set("render.specular", "halfway")]);
    builder.add_mistake_slip(text!("slip-light-reversed"), Mistake::LightReversed);
    Some(())
}

/// Draws a triangle under a light along z, so that the z of each vertex's normal is its intensity.
pub fn gouraud_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let vertices = loop {
        let (short, tall) = rng.pick(&[(4, 5), (4, 8), (5, 8), (4, 4), (5, 5), (8, 8), (2, 5), (3, 8), (3, 5)]);
        let vertices = [0, short, tall].map(|y| IVec2::new(rng.integer(1, 11), 1 + y));
        let area = (vertices[1] - vertices[0]).perp_dot(vertices[2] - vertices[0]).abs();
        if area >= 7 * tall
            && random_polygons::has_simple_slopes(&vertices, difficulty)
            && (tall - short > 1) == difficulty.is_hard()
        {
            break vertices.map(|vertex| vertex.to_array());
        }
    };
    let mut levels: Vec<f64> = (1..=10).map(|tenths| f64::from(tenths) / 10.0).collect();
    rng.shuffle(&mut levels);
    let normals = [0, 1, 2].map(|i| [(1.0 - levels[i] * levels[i]).sqrt(), 0.0, levels[i]]);
    format!(
        "image.size = [13, 11]
        render = {{ algorithm = 'scanline', shading = 'gouraud' }}
        light = [{{ direction = [0, 0, 1] }}]
        object = [{{ pixels = {vertices:?}, normals = {normals:?}, color = 1, ka = 0, kd = 1 }}]
        view.panels = [['gouraud'], ['code']]"
    )
}

/// Interpolates linearly between two values. The second has the weight `t`.
fn interpolate([from, to]: [LineId; 2], t: LineId) -> Formula {
    (1.0 - t) * from + t * to
}

/// The point at which the scan line intersects an edge.
struct SpanEnd {
    x: LineId,
    intensity: LineId,
    /// The intensities at the two ends of the edge, added up.
    sum_of_ends: f64,
    /// Its position in the figure.
    at: DVec2,
}

/// Works out the left and the right end of the span in row `y`, from the intensities of the vertices.
fn span_ends(
    builder: &mut SheetBuilder,
    run: &EngineRun,
    vertices: &[Vertex],
    levels: &[number::Number],
    y: u32,
) -> Option<[SpanEnd; 2]> {
    let values = Vec::from_iter(levels.iter().map(|level| level.value));
    let levels = Vec::from_iter(vertices.iter().zip(levels).map(|(Vertex { name, .. }, &level)| {
        builder.given(format!("I_{{{name}}}"), text!("working-gouraud.vertex", vertex = name.as_str()), level)
    }));
    let screen_y = f64::from(y) + 0.5;
    let scan_mark = scan_line_mark(&run.scene, screen_y);
    let formula = centre_of(run.scene.conventions, f64::from(y));
    let scan_line = lit_line(builder, "y_s", text!("working-scan-line", y = y), formula, [scan_mark.clone()]);
    let span = Screen::of(&run.scene).project(PolygonIx(0))?.spans(y).pop()?;
    Some([("D", span.left), ("E", span.right)].map(|(letter, edge)| {
        let ends = edge.ends.map(|end| end as usize);
        let [from, to] = ends.map(|end| &vertices[end]);
        let at = DVec2::new(edge.x(), screen_y);
        let marks =
            [&edge_marks([from, to])[..], &[scan_mark.clone(), Mark::dot(at, Tone::Accent).label(letter)]].concat();
        let meaning = text!("working-gouraud.edge-fraction", from = from.name.as_str(), to = to.name.as_str());
        let t =
            lit_line(builder, format!("t_{letter}"), meaning, (scan_line - from.y) / (to.y - from.y), marks.clone());
        let formula = interpolate([from.x, to.x], t);
        let x = lit_line(builder, format!("x_{letter}"), text!("working-gouraud.intersection"), formula, marks.clone());
        let formula = interpolate(ends.map(|end| levels[end]), t);
        let intensity = lit_line(builder, format!("I_{letter}"), text!("working-gouraud.edge"), formula, marks);
        SpanEnd { x, intensity, sum_of_ends: values[ends[0]] + values[ends[1]], at }
    }))
}

pub fn gouraud(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let object = builder.sheet.setup.object[0].clone();
    let rows: Vec<i32> = object.pixels?.iter().map(|vertex| vertex[1] as i32).collect();
    // In the hard exercise the row lies past the middle vertex, where one of the active edges has changed.
    let y =
        if builder.is_hard() { rows[1] + 1 } else { builder.rng.integer(rows[0] + 2, (rows[1] - 1).max(rows[0] + 2)) }
            as u32;
    let levels = Vec::from_iter(object.normals?.iter().map(|normal| number::short(normal[2])));
    let statement =
        text!("exercise-gouraud.statement", first = levels[0], second = levels[1], third = levels[2], y = y);
    random_polygons::state_polygons(builder, &run.scene.geometry, statement);
    let [first, count] =
        ["first", "count"].map(|name| run.value(&on_row("pair", y), name).as_ref().and_then(number_of));
    let first = first? as u32;
    let count = count? as u32;
    builder.is_suitable = count >= 4;

    let vertices = Vertex::all(builder, &run.scene, PolygonIx(0))?;
    let [a, b] = span_ends(builder, run, &vertices, &levels, y)?;

    builder.begin_stage(text!("exercise-gouraud.cross", y = y), on_row("row", y));
    for (id, point, side, end) in [("xa", "D", "left", &a), ("xb", "E", "right", &b)] {
        builder
            .ask_in_list(id, run.value(&on_row("pair", y), side)?, TWO_DECIMALS)
            .worked(end.x)
            .named(text!("label-x-of", point = point));
    }
    let mut figure = squared_picture(run, &on_row("row", y))?;
    builder.begin_stage(text!("exercise-gouraud.edges"), on_row("pair", y));
    let ends = [run.value(&on_row("edges", y), "left")?, run.value(&on_row("edges", y), "right")?];
    let [left, right] = [number_of(&ends[0])?, number_of(&ends[1])?];
    for (id, point, key, end) in [("Ia", "D", &ends[0], &a), ("Ib", "E", &ends[1], &b)] {
        let swapped = number::in_full(end.sum_of_ends - number_of(key)?);
        builder
            .ask_in_list(id, key.clone(), TWO_DECIMALS)
            .worked(end.intensity)
            .named(text!("label-intensity-at", point = point))
            .add_slip_at(end.intensity, swapped, text!("slip-weights"));
    }

    builder.begin_stage(text!("exercise-gouraud.span"), on_row("edges", y));
    let conventions = run.scene.conventions;
    let centre = f64::from(conventions.centre);
    // A student may take the scan line rightly, and still take a pixel's x by the other convention.
    let centre_error = (conventions.centre_offset() - centre) * (right - left) / (b.at.x - a.at.x);
    for x in (first + 1..first + count).take(if builder.is_hard() { 3 } else { 2 }) {
        let pixel = Pixel::new(x, y);
        let marks = [Mark::line(a.at, b.at, Tone::Accent).weight(2.6), Mark::pixel(pixel, Tone::Accent)];
        let meaning = text!("working-pixel-centre");
        let sample = lit_line(builder, "x_P", meaning, centre_of(conventions, f64::from(x)), marks.clone());
        let label = format!("I({x}, {y})");
        let t =
            lit_line(builder, "t", text!("working-gouraud.span-fraction"), (sample - a.x) / (b.x - a.x), marks.clone());
        let formula = interpolate([a.intensity, b.intensity], t);
        let line = lit_line(builder, label.as_str(), text!("working-gouraud"), formula, marks);
        let key: Value = run.value(&Anchor { column: Some(x), ..on_row("blend", y) }, "intensity")?;
        let intensity = number_of(&key)?;
        builder
            .ask_in_list(label, key, TWO_DECIMALS)
            .worked(line)
            .named(text!("label-intensity-of", pixel = pixel))
            .add_slip_at(line, number::in_full(left + right - intensity), text!("slip-weights"))
            .add_slip_at(
                sample,
                number::in_full(intensity + centre_error),
                text!("slip-centre", centre = number::short(centre)),
            );
    }
    // The rows that are already drawn would give the answers away.
    figure.cells = squared_picture(run, &on_line("buckets"))?.cells;
    let triangle = Vec::from_iter(vertices.iter().map(|vertex| vertex.at));
    for (i, level) in levels.iter().enumerate() {
        figure.marks.push(label_toward(triangle[i], away_from_edges(&triangle, i), format!("I = {level}"), Tone::Ink));
    }
    builder.set_figure(&card("picture", figure.clone()));
    builder.sheet.on_paper = vec![card("picture", figure)];
    builder.set_list_as_work_panel();
    builder.add_pixel_centre_slip(id!("slip-centre"));
    Some(())
}
