//! The Phong formula at one point, and Gouraud's interpolation.

use super::{random_polygons, visibility::squared_picture};
use crate::{
    base::{Mistake, Value, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Edit, Legend},
    scene::light::LightSource,
    teaching::exercise::{
        blank::{BlankKind, numbers},
        engine_run::EngineRun,
        rng::Rng,
        sheet_builder::{SheetBuilder, card, number_of, on_line, on_row, static_canvas},
    },
};
use glam::{DVec3, IVec2};

/// Directions whose lengths are whole numbers.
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

/// A square that faces along z, with the picture's middle pixel on the origin.
pub fn phong_setup(dice: &mut Rng, is_hard: bool) -> String {
    let mut direction = || {
        let [x, y, z] = if is_hard { dice.pick(&IN_SPACE) } else { dice.pick(&IN_A_PLANE) };
        let direction = DVec3::new(x * dice.sign(), y * dice.sign(), z) + 0.0;
        if is_hard { direction } else { (direction.normalize() * 100.0).round() / 100.0 }
    };
    let (light, eye) = (direction().to_array(), direction().to_array());
    let (ka, kd, ks) = (dice.tenths(1, 3), dice.tenths(3, 8), dice.tenths(2, 6));
    let (n, ambient, lamp) = (dice.pick(&[2, 3, 4, 5, 10]), dice.pick(&[0.5, 1.0]), dice.pick(&[0.5, 0.8, 1.0]));
    format!(
        "image.size = [9, 9]
        camera = {{ eye = {eye:?}, target = [0, 0, 0], height = 1.2 }}
        render.ambient = {ambient:?}
        light = [{{ direction = {light:?}, color = {lamp:?} }}]
        object = [{{ polygon = [[-0.5, -0.5, 0], [0.5, -0.5, 0], [0.5, 0.5, 0], [-0.5, 0.5, 0]], color = 1, ka = {ka}, kd = {kd}, ks = {ks}, n = {n} }}]
        view = {{ pixel = [4, 4], by = 'term', panels = [['vectors', 'formula'], ['code']], widths = [1.2, 1] }}"
    )
}

pub fn phong(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    const NEAR: BlankKind = BlankKind::Near(0.011);
    let at = |line| Anchor { row: Some(4), column: Some(4), ..on_line(line) };
    let (setup, material) = (script.sheet.setup.clone(), run.scene.materials[0].clone());
    let given = |vector: [f64; 3]| number::Tuple(vector.map(number::short).into());
    script.sheet.statement = text!(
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
    let beam = ["l", "n_dot_l", "axis", "cosine", "diffuse", "specular"].map(|name| run.value(&at("specular"), name));
    let [Some(l), Some(facing), Some(mirrored), Some(cosine), Some(diffuse), Some(specular)] = beam else {
        return None;
    };
    let (r_dot_v, n_dot_l, LightSource::Direction(light)) =
        (number_of(&cosine)?, number_of(&facing)?, run.scene.lights[0].source)
    else {
        return None;
    };
    script.is_suitable = (0.4..0.99).contains(&r_dot_v) && number_of(&specular)? > 0.03 && n_dot_l < 1.0;

    if script.is_hard {
        script.begin_stage(text!("exercise-phong.unit"), at("ambient"));
        script.ask_in_list("L", l, NEAR).add_slip(given(setup.light.as_ref()?[0].direction?), text!("slip-not-unit"));
        script
            .ask_in_list("V", run.value(&at("normal"), "view")?, NEAR)
            .add_slip(given(setup.camera.eye?), text!("slip-not-unit"));
    }
    script.begin_stage(text!("exercise-phong.mirror"), at("toward"));
    script.ask_in_list("N·L", facing, NEAR);
    let once = DVec3::from_slice(&numbers(&mirrored)?) - DVec3::Z * light.z;
    script.ask_in_list("R", mirrored, NEAR).add_slip(given(once.to_array()), text!("slip-mirror-once"));
    script.set_figure(&card(
        "vectors",
        Canvas { legend: Legend::None, ..static_canvas(&run.panel("vectors", &at("toward"))?)? },
    ));
    script.begin_stage(text!("exercise-phong.terms"), at("facing"));
    script.ask_in_list("R·V", cosine, NEAR);
    script.ask_in_list(text!("formula-ambient"), run.value(&at("terms"), "ambient")?, NEAR);
    script.ask_in_list(text!("formula-diffuse"), diffuse, NEAR);
    script.ask_in_list(text!("formula-specular"), specular, NEAR);
    script.begin_stage(text!("exercise-phong.sum"), at("specular"));
    script.ask_in_list("I", run.value(&at("terms"), "color")?, BlankKind::Near(0.016));
    script.set_list_as_work_panel();
    let known = if run.scene.options.specular == Default::default() { "mirror" } else { "halfway" };
    script.set_figure(&card("vectors", static_canvas(&run.panel("vectors", &at(known))?)?));
    script.add_slip(text!("slip-no-power"), [Edit::set("object.0.n", 1)]);
    script.add_slip(text!("slip-no-lamp"), [Edit::set("light.0.color", 1), Edit::set("render.ambient", 1)]);
    script.add_slip(text!("slip-halfway"), [Edit::set("render.specular", "halfway")]);
    script.add_mistake_slip(text!("slip-light-reversed"), Mistake::LightReversed);
    Some(())
}

/// A triangle under a light along z, so that the z of each corner's normal is its intensity.
pub fn gouraud_setup(dice: &mut Rng, is_hard: bool) -> String {
    let corners = loop {
        let (short, tall) = dice.pick(&[(4, 5), (4, 8), (5, 8), (4, 4), (5, 5), (8, 8), (2, 5), (3, 8), (3, 5)]);
        let corners = [0, short, tall].map(|y| IVec2::new(dice.integer(1, 11), 1 + y));
        let area = (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]).abs();
        if area >= 7 * tall && random_polygons::has_simple_slopes(&corners, is_hard) && (tall - short > 1) == is_hard {
            break corners.map(|corner| corner.to_array());
        }
    };
    let mut levels: Vec<f64> = (1..=10).map(|tenths| f64::from(tenths) / 10.0).collect();
    dice.shuffle(&mut levels);
    let normals = [0, 1, 2].map(|i| [(1.0 - levels[i] * levels[i]).sqrt(), 0.0, levels[i]]);
    format!(
        "image.size = [13, 11]
        render = {{ algorithm = 'scanline', shading = 'gouraud' }}
        light = [{{ direction = [0, 0, 1] }}]
        object = [{{ pixels = {corners:?}, normals = {normals:?}, color = 1, ka = 0, kd = 1 }}]
        view.panels = [['gouraud'], ['code']]"
    )
}

pub fn gouraud(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    const NEAR: BlankKind = BlankKind::Near(0.011);
    let object = script.sheet.setup.object[0].clone();
    let rows: Vec<i32> = object.pixels?.iter().map(|corner| corner[1] as i32).collect();
    // A hard row lies past the middle corner, where one of the edges has changed.
    let y = if script.is_hard { rows[1] + 1 } else { script.rng.integer(rows[0] + 2, (rows[1] - 1).max(rows[0] + 2)) }
        as u32;
    let (corners, conventions) = random_polygons::describe_vertices(&script.sheet.setup, &run.scene.geometry);
    let levels = number::Tuple(object.normals?.iter().map(|normal| number::short(normal[2])).collect());
    script.sheet.statement =
        text!("exercise-gouraud.statement", corners = corners, conventions = conventions, levels = levels, y = y);
    let [first, count] =
        ["first", "count"].map(|name| run.value(&on_row("pair", y), name).as_ref().and_then(number_of));
    let (first, count) = (first? as u32, count? as u32);
    script.is_suitable = count >= 4;

    script.begin_stage(text!("exercise-gouraud.cross", y = y), on_row("row", y));
    for (label, name) in [("xa", "left"), ("xb", "right")] {
        script.ask_in_list(label, run.value(&on_row("pair", y), name)?, NEAR);
    }
    let mut figure = squared_picture(run, &on_row("row", y))?;
    script.begin_stage(text!("exercise-gouraud.edges"), on_row("pair", y));
    let ends = [run.value(&on_row("edges", y), "left")?, run.value(&on_row("edges", y), "right")?];
    let (facts, sum) = (run.panel("gouraud", &on_row("edges", y))?, number_of(&ends[0])? + number_of(&ends[1])?);
    let swapped = number_of(facts.value("top")?)? + number_of(facts.value("bottom")?)? - number_of(&ends[0])?;
    script.ask_in_list("Ia", ends[0].clone(), NEAR).add_slip(number::in_full(swapped), text!("slip-weights"));
    script.ask_in_list("Ib", ends[1].clone(), NEAR);

    script.begin_stage(text!("exercise-gouraud.span"), on_row("edges", y));
    for x in (first + 1..first + count).take(if script.is_hard { 3 } else { 2 }) {
        let intensity: Value = run.value(&Anchor { column: Some(x), ..on_row("blend", y) }, "intensity")?;
        let swapped = number::in_full(sum - number_of(&intensity)?);
        script.ask_in_list(format!("I({x}, {y})"), intensity, NEAR).add_slip(swapped, text!("slip-weights"));
    }
    // The rows that are drawn already would let the answers be read off.
    figure.cells = squared_picture(run, &on_line("buckets"))?.cells;
    script.set_figure(&card("picture", figure.clone()));
    script.sheet.on_paper = vec![card("picture", figure)];
    script.set_list_as_work_panel();
    script.add_pixel_centre_slip();
    Some(())
}
