//! A triangle's weights, a pixel's coverage, a shadow map's look-up, a tilted normal, and the slab test.

use super::{drawing_2d::ask_cells, random_polygons::describe_vertices, visibility::squared_picture};
use crate::{
    base::{Mistake, Pixel, Value, number, text},
    engine::timeline::Anchor,
    exhibit::Table,
    teaching::exercise::{
        blank::{BlankKind, numbers},
        engine_run::EngineRun,
        rng::Rng,
        sheet_builder::{SheetBuilder, card, number_of, on_line, static_canvas},
    },
};

const HUNDREDTH: BlankKind = BlankKind::Near(0.011);

fn fact(run: &mut EngineRun, panel: &str, name: &str) -> Option<Value> {
    run.panel(panel, &Anchor::default())?.value(name).cloned()
}

/// Says the polygon's corners and the picked pixel, and shows the polygon on empty squared paper.
fn state_polygon(script: &mut SheetBuilder, run: &mut EngineRun, statement: crate::base::MessageId) -> Option<()> {
    let ((corners, conventions), pixel) =
        (describe_vertices(&script.sheet.setup, &run.scene.geometry), run.view.pixel?);
    script.sheet.statement = text!(
        statement,
        corners = corners,
        conventions = conventions,
        pixel = pixel,
        across = run.scene.options.samples
    );
    let figure = card("picture", squared_picture(run, &on_line("clear"))?);
    script.set_figure(&figure);
    script.sheet.on_paper = vec![figure];
    script.add_pixel_centre_slip();
    Some(())
}

fn triangle_setup(dice: &mut Rng, render: &str, keys: &str) -> String {
    let corners = [
        [dice.integer(0, 2), dice.integer(0, 2)],
        [dice.integer(6, 9), dice.integer(0, 4)],
        [dice.integer(1, 5), dice.integer(6, 8)],
    ];
    format!(
        "image = {{ size = [10, 9], background = 0 }}
        render = {{ algorithm = 'edge-function'{render} }}
        view = {{ pixel = [{}, {}], panels = [['picture'], ['corner-weights', 'samples|code']] }}
        object = [{{ pixels = {corners:?}{keys} }}]",
        dice.integer(1, 7),
        dice.integer(1, 6)
    )
}

pub fn weights_setup(dice: &mut Rng, _: bool) -> String {
    triangle_setup(dice, "", "")
}

/// The hard one's pixel is outside, where a weight is negative.
pub fn weights(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let start = Anchor { line: Some("functions".to_owned()), ..Anchor::at(run.view.pixel?) };
    script.is_suitable = (fact(run, "corner-weights", "inside")? == Value::from(true)) != script.is_hard
        && run.value(&start, "v0").is_some();
    for (prompt, name, letter) in
        [(text!("exercise-weights.functions"), "e", "E"), (text!("exercise-weights.divide"), "weight", "λ")]
    {
        script.begin_stage(prompt, start.clone());
        for i in 0..3 {
            script.ask_in_list(
                format!("{letter}{}", i + 1),
                fact(run, "corner-weights", &format!("{name}-{i}"))?,
                HUNDREDTH,
            );
        }
    }
    script.set_list_as_work_panel();
    state_polygon(script, run, crate::base::id!("exercise-weights.statement"))
}

pub fn coverage_setup(dice: &mut Rng, is_hard: bool) -> String {
    let color = format!(", color = {}", f64::from(dice.integer(10, 50)) / 50.0);
    triangle_setup(dice, if is_hard { ", samples = 4" } else { ", samples = 2" }, &color)
}

pub fn coverage(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let [count, covered, mean] = ["count", "covered", "mean"].map(|name| fact(run, "samples", name));
    script.is_suitable = (1.0..number_of(&count?)?).contains(&number_of(covered.as_ref()?)?);
    script.begin_stage(text!("exercise-coverage.count"), Anchor::at(run.view.pixel?));
    script.ask_in_list(text!("exercise-coverage.covered"), covered?, HUNDREDTH);
    script.begin_stage(
        text!("exercise-coverage.average", color = number::short(run.scene.materials[0].color.x)),
        Anchor::at(run.view.pixel?),
    );
    script.ask_in_list(text!("exercise-coverage.mean"), mean?, BlankKind::Near(0.004));
    script.set_list_as_work_panel();
    script.add_mistake_slip(text!("slip-after-gamma"), Mistake::AveragedAfterGamma);
    state_polygon(script, run, crate::base::id!("exercise-coverage.statement"))
}

/// A pixel of a floor, near the edge of a tilted plate's shadow.
pub fn shadow_look_up_setup(dice: &mut Rng, is_hard: bool) -> String {
    format!(
        "image.size = [24, 24]
        camera = {{ eye = [0, 9, 0], height = 6 }}
        render = {{ shadows = 'map', shadow_size = 12, shadow_filter = {} }}
        light = [{{ direction = [{}, 1, 0] }}]
        view = {{ pixel = [{}, {}], by = 'term', panels = [['picture', 'shadow-map'], ['shadow-test']] }}
        object = [{{ shape = 'plane', scale = 3 }}, {{ shape = 'plane', position = [1.5, {}, 0], rotation = [10, {}, 0], color = 0.5 }}]",
        if is_hard { 3 } else { 2 },
        dice.tenths(7, 11),
        dice.integer(4, 13),
        dice.integer(6, 17),
        dice.tenths(15, 25),
        dice.integer(10, 40)
    )
}

pub fn shadow_look_up(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let [depth, bias, tested, lit, passed] =
        ["depth", "bias", "tested", "lit", "passed"].map(|name| fact(run, "shadow-test", name));
    let (table, limit): (Table, f64) = (
        run.table("shadow-test", &Anchor::default())?.select_columns(&["texel", "stored"]),
        number_of(tested.as_ref()?)?,
    );
    let stored = Vec::from_iter(table.rows.iter().filter_map(|row| number_of(&row.cells[1])));
    let share = number_of(passed.as_ref()?)?;
    script.is_suitable = share > 0.0 && share < 1.0 && stored.iter().all(|depth| (depth - limit).abs() > 0.03);
    let unbiased = stored.iter().filter(|&&it| Some(it) >= depth.as_ref().and_then(number_of)).count();
    script.sheet.statement = text!("exercise-shadow-look-up.statement", depth = depth?, bias = bias?);
    script.begin_stage(
        text!("exercise-shadow-look-up.compare"),
        Anchor { line: Some("locate".to_owned()), ..Anchor::at(run.view.pixel?) },
    );
    script.ask_in_list(text!("exercise-shadow-look-up.tested"), tested?, BlankKind::Near(0.021));
    script.ask_in_list(text!("exercise-shadow-look-up.lit"), lit?, HUNDREDTH).add_slip(unbiased, text!("slip-no-bias"));
    script.ask_in_list("S", passed?, HUNDREDTH).add_slip(number::short(1.0 - share), text!("slip-shadow-share"));
    script.set_list_as_work_panel();
    script.sheet.given = vec![card("shadow-test", table)];
    Some(())
}

/// A square of studs that faces along z. A hard one has its image turned by a quarter.
pub fn tilt_setup(dice: &mut Rng, is_hard: bool) -> String {
    let uv = if is_hard { [[0, 1], [0, 0], [1, 0], [1, 1]] } else { [[0, 0], [1, 0], [1, 1], [0, 1]] };
    format!(
        "image.size = [64, 64]
        camera = {{ eye = [0, 0, 4], height = 2 }}
        light = [{{ direction = {:?} }}]
        view = {{ pixel = [{}, {}], by = 'term', panels = [['picture', 'tangent-frame'], ['tilt', 'code']] }}
        object = [{{ polygon = [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], uv = {uv:?}, normal_map.image = 'builtin:studs-normals' }}]",
        dice.pick(&[[0.6, 0.0, 0.8], [0.0, 0.6, 0.8], [-0.8, 0.0, 0.6], [0.0, -0.8, 0.6], [0.48, 0.64, 0.6]]),
        dice.integer(16, 47),
        dice.integer(16, 47)
    )
}

pub fn tilt(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    const NEAR: BlankKind = BlankKind::Near(0.026);
    let pixel: Pixel = run.view.pixel?;
    let at = |line: &str| Anchor { line: Some(line.to_owned()), ..Anchor::at(pixel) };
    let local = run.value(&at("tilt"), "local")?;
    script.is_suitable = numbers(&local)?.iter().all(|part| part.abs() > 0.15);
    let (light, [t, b]) = (
        script.sheet.setup.light.as_ref()?[0].direction?,
        if script.is_hard { [[0, 1, 0], [-1, 0, 0]] } else { [[1, 0, 0], [0, 1, 0]] },
    );
    let [t, b] = [t, b].map(|axis| number::tuple(axis, 0));
    let light = number::Tuple(light.map(number::short).into());
    script.sheet.statement =
        text!("exercise-tilt.statement", texel = run.value(&at("read"), "texel")?, t = t, b = b, light = light);
    script.begin_stage(text!("exercise-tilt.work"), at("read"));
    script.ask_in_list("(x, y, z)", local, NEAR);
    script.ask_in_list("N′", run.value(&at("tilt"), "normal")?, NEAR);
    script.ask_in_list("N′·L", run.value(&at("facing"), "n_dot_l")?, NEAR);
    script.set_list_as_work_panel();
    script.set_figure(&card("picture", static_canvas(&run.panel("picture", &Anchor::default())?)?));
    script.add_mistake_slip(text!("slip-flipped-green"), Mistake::FlippedGreen);
    Some(())
}

/// The one ray of a picture of one pixel, and a box ahead of it.
pub fn slabs_setup(dice: &mut Rng, is_hard: bool) -> String {
    let way = if is_hard {
        dice.pick(&[[2.0, 1.0, -2.0], [-1.0, 2.0, -2.0], [-2.0, -1.0, -2.0]])
    } else {
        dice.pick(&[[3.0, 0.0, -4.0], [-4.0, 0.0, -3.0], [-3.0, 0.0, -4.0]])
    };
    let position = [way[0] + f64::from(dice.integer(-2, 2)), way[1], way[2] - f64::from(dice.integer(1, 3))];
    format!(
        "image.size = [1, 1]
        camera = {{ eye = [0, 0, 0], target = {way:?}, fov = 1 }}
        render = {{ algorithm = 'bvh', leaf_size = 6 }}
        view = {{ pixel = [0, 0], panels = [['boxes'], ['slabs', 'code']] }}
        object = [{{ shape = 'cube', position = {position:?}, scale = [{}, 1, {}] }}]",
        dice.integer(1, 3),
        dice.integer(1, 2)
    )
}

pub fn slabs(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let (bounds, way) = (run.scene.geometry.bounds, run.scene.camera.target);
    let [min, max, direction] =
        [bounds.min, bounds.max, way].map(|at| number::Tuple(at.to_array().map(number::in_full).into()));
    script.sheet.statement = text!(
        "exercise-slabs.statement",
        min = min,
        max = max,
        direction = direction,
        length = number::in_full(way.length())
    );
    let mut table = run.table("slabs", &Anchor::default())?;
    table.rows.retain(|row| number_of(&row.cells[1]).is_some_and(f64::is_finite));
    for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells[1..]) {
        *cell = number::trimmed(number_of(cell)?, 2).into();
    }
    script.begin_stage(text!("exercise-slabs.each"), on_line("eye"));
    let count = table.rows.len();
    ask_cells(script, &mut table, 0..count, &[1, 2]);
    for pair in script.sheet.blanks.chunks_mut(2) {
        let other = pair[1].key.clone();
        pair[0].add_slip(other, text!("slip-slab-order"));
    }
    script.begin_stage(text!("exercise-slabs.all"), on_line("eye"));
    for (label, name) in [(text!("column-enters"), "enter"), (text!("column-leaves"), "leave")] {
        script.ask_in_list(label, number::trimmed(number_of(&fact(run, "slabs", name)?)?, 2).into(), HUNDREDTH);
    }
    let list = script.take_list();
    script.set_work_panel(text!("panel-slabs"), vec![table.into(), list.into()]);
    script.set_figure(&card("boxes", static_canvas(&run.panel("boxes", &on_line("eye"))?)?));
    Some(())
}
