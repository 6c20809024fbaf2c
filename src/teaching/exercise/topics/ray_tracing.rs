//! Ray-tracing exercises: reflection and refraction at successive hits, and a whole ray tree.

use crate::{
    base::{Mistake, Text, Value, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Edit, MarkShape, Row, Table, Tone, columns, row},
    teaching::exercise::{
        Difficulty,
        blank::{BlankKind, numbers},
        engine_run::EngineRun,
        rng::Rng,
        sheet_builder::{SheetBuilder, card, number_of, on_line, static_canvas},
    },
};
use glam::DVec2;
use std::sync::Arc;

/// Draws a slab of glass or, in the hard exercise, a prism whose far side may reflect the ray totally.
pub fn refraction_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let (solid, degrees) = if difficulty.is_hard() {
        ("shape = 'prism', scale = [1.3, 1.3, 0.7]", -f64::from(rng.integer(40, 125)))
    } else {
        ("shape = 'cube', position = [0, -0.9, 0], scale = [2.6, 0.9, 1]", rng.sign() * f64::from(rng.integer(15, 72)))
    };
    let (sin, cos) = degrees.to_radians().sin_cos();
    let eye = [2.8 * sin, 2.8 * cos, 0.0];
    let ior = rng.pick(&[1.2, 1.25, 1.33, 1.4, 1.5, 1.6, 1.8, 2.0, 2.42]);
    format!(
        "image = {{ size = [61, 45], background = [0.1, 0.17, 0.32] }}
        camera = {{ eye = {eye:?}, target = [0, 0, 0], up = [0, 1, 0], fov = 50 }}
        render = {{ algorithm = 'raytrace', max_depth = 4 }}
        light = [{{ position = [-2, 6, 3] }}]
        object = [{{ {solid}, color = 1, ka = 0, kd = 0.03, ks = 0, kr = 0.08, kt = 0.9, ior = {ior:?} }}]
        view = {{ pixel = [30, 22], by = 'ray', panels = [['slice'], ['code', 'snell']], widths = [1.3, 1] }}"
    )
}

pub fn refraction(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let ior = run.scene.materials[0].ior;
    builder.sheet.statement = text!("exercise-refraction.statement", ior = number::short(ior));
    let laws = run.standalone_panel("snell")?;
    let pixel = run.view.pixel?;
    let mut table = Table::new(columns!["hit", "from", "into", "incidence", "reflection", "refraction"], []);
    let hits: u32 = if builder.is_hard() { 2 } else { 1 };
    for hit in 1..=hits {
        run.view.figure.insert("slice-hits".to_owned(), (hit - 1).into());
        let slice = run.standalone_panel("slice")?;
        let law = |name| laws.value(&format!("{name}-{hit}")).cloned();
        let vector = |name| Some(DVec2::from_slice(&numbers(slice.value(&format!("{name}-{hit}"))?)?));
        let at = vector("at")?;
        let normal = vector("normal")?;
        let side = vector("reflected")?.reject_from(normal).normalize_or_zero();
        let [incidence, sine, from, into] =
            ["in", "sine", "from", "into"].map(|name| law(name).as_ref().and_then(number_of));
        let incidence = incidence?;
        let sine = sine?;
        let ratio = from? / into?;
        // Near the critical angle, rounding the angle of incidence by 0.1° changes the angle of refraction by degrees.
        builder.is_suitable &= (10.0..75.0).contains(&incidence) && !(0.96..1.04).contains(&sine);

        let start = Anchor { item: Some((1 << hit) - 1), row: Some(pixel.y), column: Some(pixel.x), ..on_line("hit") };
        builder.begin_stage(text!("exercise-refraction.aim", hit = hit), start);
        let refracted = if sine > 1.0 { Value::Absent } else { law("out")? };
        let mut line = row![hit, law("from")?, law("into")?, law("in")?, law("in")?, refracted];
        let label = text!("exercise-refraction.hit", hit = hit);
        let angle = |degrees: f64| number::in_full(degrees);
        let aimed = |axis, tone| BlankKind::Angle { at, axis, side, tone };
        builder
            .ask(&mut line.cells[4], label.clone(), id!("column-reflection"), aimed(normal, Tone::Reflected))
            .add_slip(angle(90.0 - incidence), text!("slip-from-surface"));
        builder
            .ask(&mut line.cells[5], label, id!("column-refraction"), aimed(-normal, Tone::Transmitted))
            .add_slip(angle((sine / ratio / ratio).asin().to_degrees()), text!("slip-indices"))
            .add_slip(angle(incidence * ratio), text!("slip-no-sines"))
            .add_slip(angle(90.0 - sine.asin().to_degrees()), text!("slip-from-surface"));
        table.rows.push(line);
        let mut figure = static_canvas(&slice)?;
        figure.marks.retain(|mark| !matches!(mark.shape, MarkShape::Dot(_)));
        builder.set_figure(&card("slice", figure));
    }
    builder.sheet.on_paper = Vec::from_iter(builder.sheet.stages[0].figure.clone());
    builder.sheet.on_paper.push(card("snell", table.select_columns(&["hit", "from", "into", "incidence"])));
    builder.set_work_panel(text!("panel-snell"), vec![table.into()]);
    builder.add_mistake_slip(text!("slip-indices"), Mistake::IndexNotInverted);
    Some(())
}

/// Draws a glass ball, a mirror ball and a floor. They are grey and have only ambient light, so each local term is a
/// round number.
pub fn ray_tree_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let kr = rng.tenths(1, 3);
    let kt = rng.tenths(5, 7);
    let mirror = rng.tenths(5, 9);
    let sky = rng.tenths(2, 9);
    let floor = rng.tenths(2, 8);
    let local_value = rng.pick(&[0.05, 0.1]);
    let pixel = [rng.integer(66, 104), rng.integer(22, 58)];
    let depth = 3 + i32::from(difficulty.is_hard());
    let least = if difficulty.is_hard() { 0.055 } else { 0.0 };
    format!(
        "image = {{ size = [120, 90], background = {sky} }}
        camera = {{ eye = [0, 2.6, 5.4], target = [0, 0.6, 0], fov = 36 }}
        render = {{ algorithm = 'raytrace', max_depth = {depth}, min_weight = {least:?} }}
        light = []
        object = [
            {{ shape = 'plane', scale = 3, color = 1, ka = {floor} }},
            {{ shape = 'sphere', position = [0.85, 0.95, 1], scale = 0.85, color = 1, ka = {local_value}, kr = {kr}, kt = {kt} }},
            {{ shape = 'sphere', position = [-1.1, 0.85, -0.1], scale = 0.85, color = 1, ka = 0.1, kr = {mirror} }},
        ]
        view = {{ pixel = {pixel:?}, by = 'ray', panels = [['ray-tree'], ['code', 'ray-table']] }}"
    )
}

pub fn ray_tree(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    const NEAR: BlankKind = BlankKind::Number(crate::teaching::working::Precision::Within(0.006));
    let scene = Arc::clone(&run.scene);
    let pixel = run.view.pixel?;
    let glass = &scene.materials[1];
    let mirror = &scene.materials[2];
    let options = &scene.options;
    builder.sheet.statement = text!(
        "exercise-ray-tree.statement",
        kr = number::short(glass.kr.x),
        kt = number::short(glass.kt.x),
        mirror = number::short(mirror.kr.x),
        sky = number::short(scene.background.x),
        depth = options.max_depth,
        least = number::short(options.min_weight),
        level = if builder.is_hard() { "hard" } else { "easy" },
    );
    let whole = run.standalone_panel("ray-table")?.exhibits.iter().find_map(|exhibit| exhibit.table().cloned())?;
    let mut table = whole.select_columns(&["ray", "ray-meets", "ray-local", "ray-weight", "ray-returns"]);
    let is_cast =
        |row: &Row| [id!("tree-depth"), id!("tree-weight")].iter().all(|&ending| row.cells[1] != ending.into());
    table.rows.retain(is_cast);
    let deepest = table.rows.iter().map(|row| row.indent).max()?;
    builder.is_suitable = u32::from(deepest) + 1 == options.max_depth && (5..=9).contains(&table.rows.len());
    builder.sheet.on_paper = vec![card("ray-table", table.select_columns(&["ray", "ray-meets", "ray-local"]))];
    let name = |row: &Row| Text::from(row.cells[0].localize(Default::default()));
    let start = Anchor { row: Some(pixel.y), column: Some(pixel.x), ..on_line("trace") };

    let weights: Vec<f64> = table.rows.iter().map(|row| number_of(&row.cells[3])).collect::<Option<_>>()?;
    let so_far = |table: &Table, level: u8| {
        let mut grown = table.select_columns(&["ray", "ray-meets", "ray-local", "ray-weight"]);
        grown.rows.retain(|row| row.indent <= level);
        grown
    };
    for level in 0..=deepest {
        let kind = if level == 0 {
            "first"
        } else if level == deepest {
            "last"
        } else {
            "between"
        };
        builder.begin_stage(text!("exercise-ray-tree.grow", level = u32::from(level) + 1, kind = kind), start.clone());
        for i in (0..table.rows.len()).filter(|&i| level > 0 && table.rows[i].indent == level).collect::<Vec<_>>() {
            let parent = table.rows[..i].iter().rposition(|row| row.indent < level)?;
            let label = name(&table.rows[i]);
            let local_value = number::in_full(weights[i] / weights[parent]);
            builder
                .ask(&mut table.rows[i].cells[3], label, id!("column-ray-weight"), NEAR)
                .add_slip(local_value, text!("slip-own-weight"));
        }
        let mut exhibits = vec![so_far(&table, level).into()];
        if level < deepest {
            let next = table.rows.iter().filter(|row| row.indent == level + 1).count();
            builder.ask_in_list(
                text!("exercise-ray-tree.count", level = u32::from(level) + 2),
                next.into(),
                crate::teaching::exercise::blank::EXACT,
            );
            exhibits.push(builder.take_list().into());
        }
        builder.set_work_panel(text!("panel-ray-table"), exhibits);
    }
    for level in (0..=deepest).rev() {
        builder.begin_stage(text!("exercise-ray-tree.sum", level = u32::from(level) + 1), start.clone());
        for row in table.rows.iter_mut().filter(|row| row.indent == level) {
            let label = name(row);
            let returned = number_of(&row.cells[4])?;
            let local = number_of(&row.cells[2]).unwrap_or(0.0);
            let without = number::in_full(returned - local);
            builder
                .ask(&mut row.cells[4], label, id!("column-ray-returns"), NEAR)
                .add_slip(without, text!("slip-no-local"));
        }
    }
    builder.set_work_panel(text!("panel-ray-table"), vec![table.into()]);
    let swapped = [("kr", glass.kt.x), ("kt", glass.kr.x)]
        .map(|(key, value)| Edit::set(format!("object.1.{key}"), f64::from(value)));
    builder.add_slip(text!("slip-kr-kt"), swapped);
    Some(())
}
