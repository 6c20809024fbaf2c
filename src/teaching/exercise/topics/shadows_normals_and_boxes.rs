//! Exercises on today's renderers: a shadow map's look-up, a normal map, and the slab test of a box.

use super::{
    blanks_and_graph_paper::{ask_table_cell, fact},
    vector_figures::{SlabFigure, TangentFrame},
};
use crate::{
    base::{Mistake, Pixel, number, text},
    engine::timeline::Anchor,
    exhibit::Subject,
    teaching::{
        exercise::{
            Difficulty,
            blank::{EXACT, TWO_DECIMALS, numbers},
            engine_run::EngineRun,
            rng::Rng,
            sheet_builder::{SheetBuilder, card, number_of, on_line},
        },
        working::{
            LineId,
            formula::{max, min, sqrt, sum, when},
        },
    },
};
use glam::DVec3;

const AXES: [&str; 3] = ["x", "y", "z"];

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
    let mut table = run.table("shadow-test", &Anchor::default())?.select_columns(&["texel", "stored"]);
    let limit: f64 = number_of(tested.as_ref()?)?;
    let stored = Vec::from_iter(table.rows.iter().filter_map(|row| number_of(&row.cells[1])));
    let share = number_of(passed.as_ref()?)?;
    builder.is_suitable = share > 0.0 && share < 1.0 && stored.iter().all(|depth| (depth - limit).abs() > 0.03);
    let unbiased = stored.iter().filter(|&&it| Some(it) >= depth.as_ref().and_then(number_of)).count();
    builder.sheet.statement = text!("exercise-shadow-look-up.statement", depth = depth.clone()?, bias = bias.clone()?);

    let bias_added = limit + 2.0 * number_of(bias.as_ref()?)?;
    let d = builder.given("d", text!("working-shadow.depth"), depth?);
    let bias = builder.given(text!("working-shadow.bias-name"), text!("working-shadow.bias"), bias?);
    let biased = builder.line("d′", text!("working-shadow.biased"), d - bias);
    let mut outcomes = Vec::new();
    for (k, row) in (1..).zip(&mut table.rows) {
        let z = builder.given(format!("D_{k}"), text!("working-shadow.stored"), row.cells[1].clone());
        let outcome = builder.line(format!("c_{k}"), text!("working-shadow.outcome"), when(biased.le(z), 1.0, 0.0));
        row.subject = Some(Subject::Item("shadow-texel", k));
        builder.sheet.working.point_at(outcome, row.subject);
        outcomes.push(outcome);
    }
    let total = builder.given("N", text!("working-shadow.total"), outcomes.len());
    let passing = builder.line("n", text!("working-shadow.passing"), sum(outcomes));
    let fraction = builder.line("S", text!("working-shadow.fraction"), passing / total);

    builder.begin_stage(
        text!("exercise-shadow-look-up.compare"),
        Anchor { line: Some("locate".to_owned()), ..Anchor::at(run.view.pixel?) },
    );
    builder.ask_in_list(text!("exercise-shadow-look-up.tested"), tested?, TWO_DECIMALS).worked(biased).add_slip_at(
        biased,
        number::in_full(bias_added),
        text!("slip-bias-added"),
    );
    builder
        .ask_in_list(text!("exercise-shadow-look-up.lit"), lit?, EXACT)
        .worked(passing)
        .add_slip(stored.iter().filter(|&&it| it < limit).count(), text!("slip-shadow-reversed"))
        .add_slip(unbiased, text!("slip-no-bias"));
    builder.ask_in_list("S", passed?, TWO_DECIMALS).worked(fraction).add_slip_at(
        fraction,
        number::short(1.0 - share),
        text!("slip-shadow-share"),
    );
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
    let pixel: Pixel = run.view.pixel?;
    let at = |line: &str| Anchor { line: Some(line.to_owned()), ..Anchor::at(pixel) };
    let local = run.value(&at("tilt"), "local")?;
    builder.is_suitable = numbers(&local)?.iter().all(|part| part.abs() > 0.15);
    let light = builder.sheet.setup.light.as_ref()?[0].direction?;
    let [t, b] = if builder.is_hard() { [[0, 1, 0], [-1, 0, 0]] } else { [[1, 0, 0], [0, 1, 0]] };
    let [t, b, n] = [t, b, [0, 0, 1]].map(|axis| number::tuple(axis, 0));
    let light = number::Tuple(light.map(number::short).into());
    let texel = number::tuple(numbers(&run.value(&at("read"), "texel")?)?, 2);
    builder.sheet.statement =
        text!("exercise-tilt.statement", texel = texel.clone(), t = t.clone(), b = b.clone(), light = light.clone());

    let c = builder.given("c", text!("working-tilt.texel"), texel);
    let t = builder.given("T", text!("working-tilt.tangent"), t);
    let b = builder.given("B", text!("working-tilt.bitangent"), b);
    let n = builder.given("N", text!("working-tilt.normal"), n);
    let l = builder.given("L", text!("working-tilt.light"), light);
    let decoded = builder.line("n", text!("working-tilt.decoded"), 2.0 * c - 1.0);
    let terms = [t, b, n].into_iter().enumerate().map(|(i, axis)| decoded.component(i) * axis);
    let m = builder.line("M", text!("working-tilt.world"), sum(terms));
    let magnitude =
        builder.line("|M|", text!("working-tilt.length"), sqrt(sum((0..3).map(|i| m.component(i).pow(2.0)))));
    let tilted = builder.line("N′", text!("working-tilt.unit"), m / magnitude);
    let cosine =
        builder.line("N′·L", text!("working-tilt.cosine"), sum((0..3).map(|i| tilted.component(i) * l.component(i))));

    let working = &mut builder.sheet.working;
    let [along_t, along_b, toward_light, local_normal, unit_normal] =
        [t, b, l, decoded, tilted].map(|line| DVec3::from_slice(&working.value(line).numbers()));
    let figure = TangentFrame::new([along_t, along_b], toward_light, unit_normal);
    for (line, name) in [(decoded, "n"), (m, "M")] {
        working.highlight(line, figure.components(local_normal, name));
    }
    for line in [magnitude, tilted, cosine] {
        working.highlight(line, figure.tilted_normal(unit_normal));
    }
    let swapped = (local_normal.x * along_b + local_normal.y * along_t).with_z(local_normal.z).normalize_or_zero();

    builder.begin_stage(text!("exercise-tilt.work"), at("read"));
    builder.ask_in_list("(x, y, z)", local, TWO_DECIMALS).worked(decoded).named(text!("label-tangent-normal"));
    builder.ask_in_list("N′", run.value(&at("tilt"), "normal")?, TWO_DECIMALS).worked(tilted).add_slip_at(
        m,
        number::Tuple(swapped.to_array().map(number::in_full).into()),
        text!("slip-tangents-swapped"),
    );
    builder.ask_in_list("N′·L", run.value(&at("facing"), "n_dot_l")?, TWO_DECIMALS).worked(cosine);
    builder.set_list_as_work_panel();
    builder.set_figure(&card("vectors", figure.canvas()));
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

/// Works out the ray's direction along one axis, and where it enters and leaves that slab. `length` is that of the
/// vector that aims the ray.
fn slab_crossings(builder: &mut SheetBuilder, run: &EngineRun, axis: usize, length: LineId) -> [LineId; 3] {
    let name = AXES[axis];
    let bounds = run.scene.geometry.bounds;
    let aim = number::in_full(run.scene.camera.target[axis]);
    let aim = builder.given(format!("v_{name}"), text!("working-slabs.aim"), aim);
    let origin = builder.given(format!("O_{name}"), text!("working-slabs.origin"), 0);
    let faces = [("min", bounds.min), ("max", bounds.max)].map(|(end, corner)| {
        builder.given(format!("{name}_{{{end}}}"), text!("working-slabs.face"), number::in_full(corner[axis]))
    });
    let d = builder.line(format!("D_{name}"), text!("working-slabs.direction"), aim / length);
    let [to_min, to_max] = faces.map(|face| (face - origin) / d);
    // The case that applies is tested first, so that the written reason is a strict inequality.
    let (is_as_drawn, near, far) =
        if run.scene.camera.target[axis] > 0.0 { (d.gt(0.0), to_min, to_max) } else { (d.lt(0.0), to_max, to_min) };
    let enters = when(is_as_drawn.clone(), near.clone(), far.clone());
    [
        d,
        builder.line(format!("t_{{{name}1}}"), text!("working-slabs.enters", axis = name), enters),
        builder.line(
            format!("t_{{{name}2}}"),
            text!("working-slabs.leaves", axis = name),
            when(is_as_drawn, far, near),
        ),
    ]
}

pub fn slabs(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let bounds = run.scene.geometry.bounds;
    let aim = run.scene.camera.target;
    let [low, high, direction] =
        [bounds.min, bounds.max, aim].map(|at| number::Tuple(at.to_array().map(number::in_full).into()));
    let length = number::in_full(aim.length());
    builder.sheet.statement =
        text!("exercise-slabs.statement", min = low, max = high, direction = direction, length = length);
    let mut table = run.table("slabs", &Anchor::default())?;
    table.rows.retain(|row| number_of(&row.cells[1]).is_some_and(f64::is_finite));
    for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells[1..]) {
        *cell = number::trimmed(number_of(cell)?, 2).into();
    }
    let length = builder.given("|v|", text!("working-slabs.length"), length);
    builder.begin_stage(text!("exercise-slabs.each"), on_line("eye"));
    let figure = SlabFigure::new([bounds.min, bounds.max], aim);
    let mut slabs = Vec::new();
    for (row, axis) in (0..3).filter(|&axis| aim[axis] != 0.0).enumerate() {
        let [d, enters, leaves] = slab_crossings(builder, run, axis, length);
        let exit = table.rows.get(row)?.cells[2].clone();
        ask_table_cell(builder, &mut table, [row, 1], TWO_DECIMALS)
            .worked(enters)
            .named(text!("label-slab", axis = AXES[axis]))
            .add_slip_at(enters, exit, text!("slip-slab-order"));
        ask_table_cell(builder, &mut table, [row, 2], TWO_DECIMALS)
            .worked(leaves)
            .named(text!("label-slab.exit", axis = AXES[axis]));
        for blank in builder.sheet.blanks.iter_mut().rev().take(2) {
            let unscaled = number_of(&blank.key)? / aim.length();
            blank.add_slip_at(d, number::in_full(unscaled), text!("slip-ray-not-unit"));
        }
        builder.sheet.working.highlight(d, figure.unit_vector());
        slabs.push((axis, [enters, leaves]));
    }
    builder.begin_stage(text!("exercise-slabs.all"), on_line("eye"));
    let last_entry = builder.line("t_{in}", text!("working-slabs.last-entry"), max(slabs.iter().map(|(_, t)| t[0])));
    let first_exit = builder.line("t_{out}", text!("working-slabs.first-exit"), min(slabs.iter().map(|(_, t)| t[1])));
    for (column, label, name, line) in [
        (text!("column-enters"), text!("label-box"), "enter", last_entry),
        (text!("column-leaves"), text!("label-box.exit"), "leave", first_exit),
    ] {
        let t = number::trimmed(number_of(&fact(run, "slabs", name)?)?, 2);
        builder.ask_in_list(column, t.into(), TWO_DECIMALS).worked(line).named(label);
    }
    let list = builder.take_list();
    builder.set_work_panel(text!("panel-slabs"), vec![table.into(), list.into()]);

    let crossings = slabs.iter().flat_map(|&(axis, lines)| lines.map(|line| (line, Some(axis))));
    for (line, axis) in crossings.chain([(last_entry, None), (first_exit, None)]) {
        let t = *builder.sheet.working.value(line).numbers().first()?;
        builder.sheet.working.highlight(line, figure.crossing(t, axis));
    }
    builder.set_figure(&card("slabs", figure.canvas()));
    Some(())
}
