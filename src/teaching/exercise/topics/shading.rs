//! Shading exercises: the Phong formula at one point, and Gouraud interpolation.

use super::{
    blanks_and_graph_paper::{HUNDREDTH, squared_picture},
    random_polygons,
};
use crate::{
    base::{Mistake, Value, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Edit, Legend},
    scene::light::LightSource,
    teaching::exercise::{
        Difficulty,
        blank::{BlankKind, numbers},
        engine_run::EngineRun,
        rng::Rng,
        sheet_builder::{SheetBuilder, card, number_of, on_line, on_row, static_canvas},
    },
};
use glam::{DVec3, IVec2};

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

pub fn phong(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let at = |line| Anchor { row: Some(4), column: Some(4), ..on_line(line) };
    let setup = builder.sheet.setup.clone();
    let material = run.scene.materials[0].clone();
    let given = |vector: [f64; 3]| number::Tuple(vector.map(number::short).into());
    builder.sheet.statement = text!(
        "exercise-phong.statement",
        light = given(setup.light.as_ref()?[0].direction?),
        eye = given(setup.camera.eye?),
        ka = number::short(material.ka.x),
        kd = number::short(material.kd.x),
        ks = number::short(material.ks.x),
        n = number::short(material.n),
        ia = number::short(setup.render.ambient.rgb().x),
        il = number::short(run.scene.lights[0].color.x),
    );
    let terms = ["l", "n_dot_l", "axis", "cosine", "diffuse", "specular"].map(|name| run.value(&at("specular"), name));
    let [Some(l), Some(facing), Some(mirrored), Some(cosine), Some(diffuse), Some(specular)] = terms else {
        return None;
    };
    let r_dot_v = number_of(&cosine)?;
    let n_dot_l = number_of(&facing)?;
    let LightSource::Direction(light) = run.scene.lights[0].source else { return None };
    builder.is_suitable = (0.4..0.99).contains(&r_dot_v) && number_of(&specular)? > 0.03 && n_dot_l < 1.0;

    if builder.is_hard() {
        builder.begin_stage(text!("exercise-phong.unit"), at("ambient"));
        builder
            .ask_in_list("L", l, HUNDREDTH)
            .add_slip(given(setup.light.as_ref()?[0].direction?), text!("slip-not-unit"));
        builder
            .ask_in_list("V", run.value(&at("normal"), "view")?, HUNDREDTH)
            .add_slip(given(setup.camera.eye?), text!("slip-not-unit"));
    }
    builder.begin_stage(text!("exercise-phong.mirror"), at("toward"));
    builder.ask_in_list("N·L", facing, HUNDREDTH);
    let once = DVec3::from_slice(&numbers(&mirrored)?) - DVec3::Z * light.z;
    builder.ask_in_list("R", mirrored, HUNDREDTH).add_slip(given(once.to_array()), text!("slip-mirror-once"));
    builder.set_figure(&card(
        "vectors",
        Canvas { legend: Legend::None, ..static_canvas(&run.panel("vectors", &at("toward"))?)? },
    ));
    builder.begin_stage(text!("exercise-phong.terms"), at("facing"));
    builder.ask_in_list("R·V", cosine, HUNDREDTH);
    builder.ask_in_list(text!("formula-ambient"), run.value(&at("terms"), "ambient")?, HUNDREDTH);
    builder.ask_in_list(text!("formula-diffuse"), diffuse, HUNDREDTH);
    builder.ask_in_list(text!("formula-specular"), specular, HUNDREDTH);
    builder.begin_stage(text!("exercise-phong.sum"), at("specular"));
    builder.ask_in_list(
        "I",
        run.value(&at("terms"), "color")?,
        BlankKind::Number(crate::teaching::working::Precision::Within(0.016)),
    );
    builder.set_list_as_work_panel();
    let known = if run.scene.options.specular == Default::default() { "mirror" } else { "halfway" };
    builder.set_figure(&card("vectors", static_canvas(&run.panel("vectors", &at(known))?)?));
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

pub fn gouraud(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let object = builder.sheet.setup.object[0].clone();
    let rows: Vec<i32> = object.pixels?.iter().map(|vertex| vertex[1] as i32).collect();
    // In the hard exercise the row lies past the middle vertex, where one of the active edges has changed.
    let y =
        if builder.is_hard() { rows[1] + 1 } else { builder.rng.integer(rows[0] + 2, (rows[1] - 1).max(rows[0] + 2)) }
            as u32;
    let (vertices, conventions) = random_polygons::describe_vertices(&builder.sheet.setup, &run.scene.geometry);
    let levels = number::Tuple(object.normals?.iter().map(|normal| number::short(normal[2])).collect());
    builder.sheet.statement =
        text!("exercise-gouraud.statement", corners = vertices, conventions = conventions, levels = levels, y = y);
    let [first, count] =
        ["first", "count"].map(|name| run.value(&on_row("pair", y), name).as_ref().and_then(number_of));
    let first = first? as u32;
    let count = count? as u32;
    builder.is_suitable = count >= 4;

    builder.begin_stage(text!("exercise-gouraud.cross", y = y), on_row("row", y));
    for (label, name) in [("xa", "left"), ("xb", "right")] {
        builder.ask_in_list(label, run.value(&on_row("pair", y), name)?, HUNDREDTH);
    }
    let mut figure = squared_picture(run, &on_row("row", y))?;
    builder.begin_stage(text!("exercise-gouraud.edges"), on_row("pair", y));
    let ends = [run.value(&on_row("edges", y), "left")?, run.value(&on_row("edges", y), "right")?];
    let facts = run.panel("gouraud", &on_row("edges", y))?;
    let sum = number_of(&ends[0])? + number_of(&ends[1])?;
    let swapped = number_of(facts.value("top")?)? + number_of(facts.value("bottom")?)? - number_of(&ends[0])?;
    builder.ask_in_list("Ia", ends[0].clone(), HUNDREDTH).add_slip(number::in_full(swapped), text!("slip-weights"));
    builder.ask_in_list("Ib", ends[1].clone(), HUNDREDTH);

    builder.begin_stage(text!("exercise-gouraud.span"), on_row("edges", y));
    for x in (first + 1..first + count).take(if builder.is_hard() { 3 } else { 2 }) {
        let intensity: Value = run.value(&Anchor { column: Some(x), ..on_row("blend", y) }, "intensity")?;
        let swapped = number::in_full(sum - number_of(&intensity)?);
        builder.ask_in_list(format!("I({x}, {y})"), intensity, HUNDREDTH).add_slip(swapped, text!("slip-weights"));
    }
    // The rows that are already drawn would give the answers away.
    figure.cells = squared_picture(run, &on_line("buckets"))?.cells;
    builder.set_figure(&card("picture", figure.clone()));
    builder.sheet.on_paper = vec![card("picture", figure)];
    builder.set_list_as_work_panel();
    builder.add_pixel_centre_slip();
    Some(())
}
