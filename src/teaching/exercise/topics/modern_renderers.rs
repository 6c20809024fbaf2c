//! Exercises on today's renderers: a shadow map's look-up, a normal map, and the slab test.

use super::blanks_and_graph_paper::{HUNDREDTH, ask_table_cells};
use crate::{
    base::{Mistake, Pixel, Value, number, text},
    engine::timeline::Anchor,
    exhibit::Table,
    teaching::exercise::{
        Difficulty,
        blank::{BlankKind, numbers},
        engine_run::EngineRun,
        rng::Rng,
        sheet_builder::{SheetBuilder, card, number_of, on_line, static_canvas},
    },
};

pub fn fact(run: &mut EngineRun, panel: &str, name: &str) -> Option<Value> {
    run.panel(panel, &Anchor::default())?.value(name).cloned()
}

/// Draws a floor and a tilted plate above it, and picks a pixel near the edge of the plate's shadow.
pub fn shadow_look_up_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    format!(
        "image.size = [24, 24]
        camera = {{ eye = [0, 9, 0], height = 6 }}
        render = {{ shadows = 'map', shadow_size = 12, shadow_filter = {} }}
        light = [{{ direction = [{}, 1, 0] }}]
        view = {{ pixel = [{}, {}], by = 'term', panels = [['picture', 'shadow-map'], ['shadow-test']] }}
        object = [{{ shape = 'plane', scale = 3 }}, {{ shape = 'plane', position = [1.5, {}, 0], rotation = [10, {}, 0], color = 0.5 }}]",
        if difficulty.is_hard() { 3 } else { 2 },
        rng.tenths(7, 11),
        rng.integer(4, 13),
        rng.integer(6, 17),
        rng.tenths(15, 25),
        rng.integer(10, 40)
    )
}

pub fn shadow_look_up(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let [depth, bias, tested, lit, passed] =
        ["depth", "bias", "tested", "lit", "passed"].map(|name| fact(run, "shadow-test", name));
    let table: Table = run.table("shadow-test", &Anchor::default())?.select_columns(&["texel", "stored"]);
    let limit: f64 = number_of(tested.as_ref()?)?;
    let stored = Vec::from_iter(table.rows.iter().filter_map(|row| number_of(&row.cells[1])));
    let share = number_of(passed.as_ref()?)?;
    builder.is_suitable = share > 0.0 && share < 1.0 && stored.iter().all(|depth| (depth - limit).abs() > 0.03);
    let unbiased = stored.iter().filter(|&&it| Some(it) >= depth.as_ref().and_then(number_of)).count();
    builder.sheet.statement = text!("exercise-shadow-look-up.statement", depth = depth?, bias = bias?);
    builder.begin_stage(
        text!("exercise-shadow-look-up.compare"),
        Anchor { line: Some("locate".to_owned()), ..Anchor::at(run.view.pixel?) },
    );
    builder.ask_in_list(
        text!("exercise-shadow-look-up.tested"),
        tested?,
        BlankKind::Number(crate::teaching::working::Precision::Within(0.021)),
    );
    builder
        .ask_in_list(text!("exercise-shadow-look-up.lit"), lit?, HUNDREDTH)
        .add_slip(unbiased, text!("slip-no-bias"));
    builder.ask_in_list("S", passed?, HUNDREDTH).add_slip(number::short(1.0 - share), text!("slip-shadow-share"));
    builder.set_list_as_work_panel();
    builder.sheet.given = vec![card("shadow-test", table)];
    Some(())
}

/// Draws a square with a normal map of studs, facing along z. In the hard exercise the map is rotated by 90°.
pub fn tilt_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let uv = if difficulty.is_hard() { [[0, 1], [0, 0], [1, 0], [1, 1]] } else { [[0, 0], [1, 0], [1, 1], [0, 1]] };
    format!(
        "image.size = [64, 64]
        camera = {{ eye = [0, 0, 4], height = 2 }}
        light = [{{ direction = {:?} }}]
        view = {{ pixel = [{}, {}], by = 'term', panels = [['picture', 'tangent-frame'], ['tilt', 'code']] }}
        object = [{{ polygon = [[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], uv = {uv:?}, normal_map.image = 'builtin:studs-normals' }}]",
        rng.pick(&[[0.6, 0.0, 0.8], [0.0, 0.6, 0.8], [-0.8, 0.0, 0.6], [0.0, -0.8, 0.6], [0.48, 0.64, 0.6]]),
        rng.integer(16, 47),
        rng.integer(16, 47)
    )
}

pub fn tilt(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    const NEAR: BlankKind = BlankKind::Number(crate::teaching::working::Precision::Within(0.026));
    let pixel: Pixel = run.view.pixel?;
    let at = |line: &str| Anchor { line: Some(line.to_owned()), ..Anchor::at(pixel) };
    let local = run.value(&at("tilt"), "local")?;
    builder.is_suitable = numbers(&local)?.iter().all(|part| part.abs() > 0.15);
    let light = builder.sheet.setup.light.as_ref()?[0].direction?;
    let [t, b] = if builder.is_hard() { [[0, 1, 0], [-1, 0, 0]] } else { [[1, 0, 0], [0, 1, 0]] };
    let [t, b] = [t, b].map(|axis| number::tuple(axis, 0));
    let light = number::Tuple(light.map(number::short).into());
    builder.sheet.statement =
        text!("exercise-tilt.statement", texel = run.value(&at("read"), "texel")?, t = t, b = b, light = light);
    builder.begin_stage(text!("exercise-tilt.work"), at("read"));
    builder.ask_in_list("(x, y, z)", local, NEAR);
    builder.ask_in_list("N′", run.value(&at("tilt"), "normal")?, NEAR);
    builder.ask_in_list("N′·L", run.value(&at("facing"), "n_dot_l")?, NEAR);
    builder.set_list_as_work_panel();
    builder.set_figure(&card("picture", static_canvas(&run.panel("picture", &Anchor::default())?)?));
    builder.add_mistake_slip(text!("slip-flipped-green"), Mistake::FlippedGreen);
    Some(())
}

/// Draws a picture of one pixel, and a box ahead of that pixel's ray.
pub fn slabs_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let aim = if difficulty.is_hard() {
        rng.pick(&[[2.0, 1.0, -2.0], [-1.0, 2.0, -2.0], [-2.0, -1.0, -2.0]])
    } else {
        rng.pick(&[[3.0, 0.0, -4.0], [-4.0, 0.0, -3.0], [-3.0, 0.0, -4.0]])
    };
    let position = [aim[0] + f64::from(rng.integer(-2, 2)), aim[1], aim[2] - f64::from(rng.integer(1, 3))];
    format!(
        "image.size = [1, 1]
        camera = {{ eye = [0, 0, 0], target = {aim:?}, fov = 1 }}
        render = {{ algorithm = 'bvh', leaf_size = 6 }}
        view = {{ pixel = [0, 0], panels = [['boxes'], ['slabs', 'code']] }}
        object = [{{ shape = 'cube', position = {position:?}, scale = [{}, 1, {}] }}]",
        rng.integer(1, 3),
        rng.integer(1, 2)
    )
}

pub fn slabs(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let bounds = run.scene.geometry.bounds;
    let aim = run.scene.camera.target;
    let [min, max, direction] =
        [bounds.min, bounds.max, aim].map(|at| number::Tuple(at.to_array().map(number::in_full).into()));
    builder.sheet.statement = text!(
        "exercise-slabs.statement",
        min = min,
        max = max,
        direction = direction,
        length = number::in_full(aim.length())
    );
    let mut table = run.table("slabs", &Anchor::default())?;
    table.rows.retain(|row| number_of(&row.cells[1]).is_some_and(f64::is_finite));
    for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells[1..]) {
        *cell = number::trimmed(number_of(cell)?, 2).into();
    }
    builder.begin_stage(text!("exercise-slabs.each"), on_line("eye"));
    let count = table.rows.len();
    ask_table_cells(builder, &mut table, 0..count, &[1, 2]);
    for pair in builder.sheet.blanks.chunks_mut(2) {
        let other = pair[1].key.clone();
        pair[0].add_slip(other, text!("slip-slab-order"));
    }
    builder.begin_stage(text!("exercise-slabs.all"), on_line("eye"));
    for (label, name) in [(text!("column-enters"), "enter"), (text!("column-leaves"), "leave")] {
        builder.ask_in_list(label, number::trimmed(number_of(&fact(run, "slabs", name)?)?, 2).into(), HUNDREDTH);
    }
    let list = builder.take_list();
    builder.set_work_panel(text!("panel-slabs"), vec![table.into(), list.into()]);
    builder.set_figure(&card("boxes", static_canvas(&run.panel("boxes", &on_line("eye"))?)?));
    Some(())
}
