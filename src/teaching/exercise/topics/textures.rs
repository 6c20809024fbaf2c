//! Texturing exercises: bilinear weights, perspective-correct and hyperbolic interpolation along a span, a projector,
//! and a cube map.

use super::blanks_and_graph_paper::{HUNDREDTH, squared_picture};
use crate::{
    base::{Mistake, Text, Value, id, number, text},
    engine::{
        setup::{Setup, edits},
        timeline::Anchor,
    },
    exhibit::{Exhibit, Mark, Subject, Table, Tone, columns},
    scene::{render_options::Wrap, texture::CubeFace},
    teaching::exercise::{
        Difficulty,
        blank::{BlankKind, numbers},
        engine_run::EngineRun,
        rng::Rng,
        sheet_builder::{SheetBuilder, card, number_of, on_row, static_canvas},
    },
};
use glam::DVec3;

/// The width of `builtin:mosaic` in texels.
const TEXELS: f64 = 8.0;

/// Draws a square whose middle pixel has round texture coordinates. In the hard exercise they are outside the texture
/// or at its border.
pub fn texels_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let s = if difficulty.is_hard() {
        rng.pick(&[-40, 40, 0]) + rng.pick(&[-9, -6, -3, -2, -1, 1, 2, 3, 7, 11])
    } else {
        rng.integer(3, 37)
    };
    let t = if difficulty.is_hard() { rng.integer(-20, 60) } else { rng.integer(3, 37) };
    let [s, t] = [s, t].map(|step| f64::from(step) / 40.0);
    let wrap = if difficulty.is_hard() { rng.pick(&["repeat", "mirror", "clamp"]) } else { "repeat" };
    let uv = [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(|[x, y]| [s + x * 0.25, t + y * 0.25]);
    format!(
        "image.size = [15, 15]
        object = [{{ pixels = [[0, 0], [15, 0], [15, 15], [0, 15]], uv = {uv:?}, color = 1, texture = {{ image = 'builtin:mosaic', wrap = '{wrap}' }} }}]
        view = {{ pixel = [7, 7], panels = [['texture-space'], ['texel']] }}"
    )
}

pub fn texels(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let panel = run.panel("texel", &Anchor::default())?;
    let object = builder.sheet.setup.object[0].clone();
    let [s, t] = ["s", "t"].map(|name| panel.value(name).and_then(number_of).map(|value| number::trimmed(value, 3)));
    let wrap = object.texture?.wrap;
    builder.sheet.statement = text!("exercise-texels.statement", s = s?, t = t?, wrap = <&str>::from(wrap));
    builder.is_suitable = !builder.is_hard() || [s?, t?].iter().any(|at| !(0.06..0.94).contains(&at.value));
    let mut table = run.table("texel", &Anchor::default())?.select_columns(&["texel", "texel", "texel-weight"]);
    table.columns[0] = columns!["neighbour"].remove(0);
    let places =
        [id!("texels-lower-left"), id!("texels-lower-right"), id!("texels-upper-left"), id!("texels-upper-right")];

    builder.begin_stage(text!("exercise-texels.find"), Anchor::default());
    for (row, place) in table.rows.iter_mut().zip(places) {
        row.cells[0] = place.into();
        row.tone = None;
        let transposed: Vec<Value> =
            numbers(&row.cells[1])?.into_iter().rev().map(|index| number::in_full(index).into()).collect();
        builder
            .ask(&mut row.cells[1], place, id!("column-texel"), crate::teaching::exercise::blank::EXACT)
            .add_slip(Value::List(transposed), text!("slip-column-row"));
    }
    let space = run.panel("texture-space", &Anchor::default())?;
    let mut figure = static_canvas(&space)?;
    let sample = space.canvases().next()?.locate.as_ref()?(Subject::Pixel(run.view.pixel?))?;
    figure.marks.retain(|mark| mark.label.is_some());
    figure.marks.push(Mark::dot(sample, Tone::Accent).label("(s, t)"));
    builder.begin_stage(text!("exercise-texels.weigh"), Anchor::default());
    let weights: Vec<Value> = table.rows.iter().map(|row| row.cells[2].clone()).collect();
    for ((row, place), opposite) in table.rows.iter_mut().zip(places).zip(weights.into_iter().rev()) {
        builder
            .ask(
                &mut row.cells[2],
                place,
                id!("column-texel-weight"),
                BlankKind::Number(crate::teaching::working::Precision::Within(0.006)),
            )
            .add_slip(opposite, text!("slip-weights"));
    }
    builder.sheet.given = vec![card("texture-space", figure)];
    builder.set_work_panel(text!("panel-texel"), vec![table.into()]);
    let translated = Vec::from_iter(object.uv?.iter().map(|vertex| [0, 1].map(|axis| vertex[axis] + 0.5 / TEXELS)));
    builder.add_slip(text!("slip-texel-centre"), [edits::assign("object.0.uv", translated)]);
    builder.add_mistake_slip(text!("slip-flipped-t"), Mistake::FlippedT);
    for other in [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror].into_iter().filter(|&other| other != wrap) {
        builder.add_slip(text!("slip-wrap"), [edits::assign("object.0.texture.wrap", other)]);
    }
    Some(())
}

/// The row of the wall along which the student interpolates.
const ROW: u32 = 1;

/// Draws a wall that recedes along its rows, with the texture coordinates `s` at its two ends.
fn receding_wall(rng: &mut Rng, width: i32, s: [f64; 2], interpolation: &str) -> String {
    let mut w = [1, 2, 4, 5];
    rng.shuffle(&mut w);
    let left = rng.integer(1, 3);
    let vertices = [[left, 0, -w[0]], [left + width, 0, -w[1]], [left + width, 3, -w[1]], [left, 3, -w[0]]];
    let uv = [s[0], s[1], s[1], s[0]].map(|s| [s, 0.56]);
    format!(
        "image.size = [10, 4]
        camera = {{ eye = [0, 0, 0], target = [0, 0, -1] }}
        render = {{ algorithm = 'scanline', interpolation = '{interpolation}' }}
        object = [{{ pixels = {vertices:?}, uv = {uv:?}, texture = {{ image = 'builtin:mosaic', filter = 'nearest' }} }}]
        view = {{ by = 'coordinate', panels = [['picture', 'span-plot*1.5'], ['span-code', 'interpolants']] }}"
    )
}

pub fn perspective_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let low = rng.tenths(0, 4);
    let high = rng.tenths(6, 10);
    receding_wall(
        rng,
        4 + i32::from(difficulty.is_hard()),
        if difficulty.is_hard() { [high, low] } else { [low, high] },
        "exact",
    )
}

pub fn hyperbolic_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let [low, high] =
        [rng.integer(0, 2), rng.integer(4, 7)].map(|texel| (f64::from(texel) + rng.pick(&[0.2, 0.5, 0.8])) / TEXELS);
    receding_wall(rng, 5, if difficulty.is_hard() { [high, low] } else { [low, high] }, "hyperbolic")
}

/// The values at the left and right ends of a span.
struct SpanEnds {
    x: [f64; 2],
    w: [f64; 2],
    s: [f64; 2],
}

impl SpanEnds {
    fn of(setup: &Setup) -> Option<Self> {
        let vertices = setup.object[0].pixels.as_ref()?;
        let uv = setup.object[0].uv.as_ref()?;
        Some(Self {
            x: [vertices[0][0], vertices[1][0]],
            w: [-vertices[0][2], -vertices[1][2]],
            s: [uv[0][0], uv[1][0]],
        })
    }

    /// Returns the table of the span's variables, once its last pixel has its coordinates.
    fn table(&self, run: &mut EngineRun) -> Option<Table> {
        run.table("interpolants", &at("fetch", self.x[1] as u32 - 1))
    }
}

fn at(line: &str, x: u32) -> Anchor {
    Anchor { column: Some(x), ..on_row(line, ROW) }
}

pub fn perspective(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let ends = SpanEnds::of(&builder.sheet.setup)?;
    let [xa, xb] = ends.x.map(number::short);
    let [wa, wb] = ends.w.map(number::short);
    let [sa, sb] = ends.s.map(number::short);
    let centre = if run.scene.conventions.centre_offset() > 0.0 { "whole" } else { "half" };
    builder.sheet.statement =
        text!("exercise-perspective.statement", xa = xa, xb = xb, wa = wa, wb = wb, sa = sa, sb = sb, centre = centre);
    let mut table = ends.table(run)?.select_columns(&["x", "span-s-w", "span-one-w", "span-s"]);
    for row in &mut table.rows {
        let x = number_of(&row.cells[0])? as u32;
        builder.begin_stage(text!("exercise-perspective.pixel", x = x), at("shade", x.max(ends.x[0] as u32 + 1) - 1));
        for (cell, column) in row.cells.iter_mut().zip(&table.columns).skip(1) {
            let within = if column.id == "span-s" { 0.011 } else { 0.006 };
            builder.ask(
                cell,
                format!("x = {x}"),
                column.heading.clone(),
                BlankKind::Number(crate::teaching::working::Precision::Within(within)),
            );
        }
    }
    builder.sheet.stages[0].start = on_row("pair", ROW);
    builder.sheet.given = vec![card("picture", squared_picture(run, &on_row("pair", ROW))?)];
    builder.set_work_panel(text!("panel-interpolants"), vec![table.into()]);
    builder.add_mistake_slip(text!("slip-affine"), Mistake::AffineTexture);
    builder.add_pixel_centre_slip();
    Some(())
}

pub fn hyperbolic(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let ends = SpanEnds::of(&builder.sheet.setup)?;
    // Both u/w and 1/w are linear in x. This gives the change for each pixel, and the value at the first pixel.
    let line = |at: [f64; 2]| {
        let step = (at[1] - at[0]) / (ends.x[1] - ends.x[0]);
        [step, at[0] + step * f64::from(run.scene.conventions.centre)].map(number::in_full)
    };
    let [a, b] = line([0, 1].map(|i| ends.s[i] * TEXELS / ends.w[i]));
    let [c, d] = line(ends.w.map(f64::recip));
    builder.sheet.statement = text!("exercise-hyperbolic.statement", a = a, b = b, c = c, d = d);
    let mut table = ends.table(run)?.select_columns(&["x", "span-limit", "texel", "span-f"]);
    // Keep only the last row for each pixel, in which the walk has reached its texel.
    table.rows.reverse();
    table.rows.dedup_by(|a, b| a.cells[0] == b.cells[0]);
    table.rows.reverse();
    table.columns[2].heading = "u".into();
    let mut previous: Option<f64> = None;
    for (x, row) in (0_u32..).zip(&mut table.rows) {
        let [column, limit, texel, f] = &mut row.cells[..] else { return None };
        let Value::Message(_, parts) = texel else { return None };
        let start = at("test", number_of(column)? as u32);
        let u = number_of(&parts.last()?.1)?;
        let room = number_of(limit)?;
        let left = number_of(f)?;
        builder.is_suitable &=
            left > 0.025 && room - left > 0.025 && previous.is_none_or(|previous| (u - previous).abs() <= 2.0);
        *column = x.into();
        *texel = number::in_full(u).into();
        let label = Text::from(format!("x = {x}"));
        builder.begin_stage(
            if x == 0 { text!("exercise-hyperbolic.begin") } else { text!("exercise-hyperbolic.step", x = x) },
            start,
        );
        builder.ask(limit, label.clone(), id!("column-span-limit"), HUNDREDTH);
        let previous_u = previous.replace(u).unwrap_or(u);
        builder
            .ask(texel, label.clone(), "u", crate::teaching::exercise::blank::EXACT)
            .add_slip(number::in_full((u + left / room).round()), text!("slip-rounded"))
            .add_slip(number::in_full(previous_u), text!("slip-not-climbed"));
        builder
            .ask(f, label, id!("column-span-f"), HUNDREDTH)
            .add_slip(number::in_full(left + (u - previous_u) * room), text!("slip-not-climbed"));
    }
    builder.set_work_panel(text!("panel-interpolants"), vec![table.into()]);
    Some(())
}

/// Draws a projector, and a wall whose point under the picture's middle pixel has integer coordinates. In the hard
/// exercise the projector is rotated, and the point may be behind it.
pub fn projector_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let mut point = |reach: i32| DVec3::from([(); 3].map(|()| f64::from(rng.integer(-reach, reach))));
    let light = point(3);
    let offset = point(3);
    let aim = if difficulty.is_hard() { DVec3::new(rng.sign() * 3.0, 0.0, -4.0) } else { DVec3::NEG_Z };
    let ahead =
        if difficulty.is_hard() { rng.pick(&[-3.0, 3.0, 4.0, 5.0, 6.0]) } else { rng.pick(&[2.0, 4.0, 5.0, 8.0]) };
    let at = light + offset.with_z(-ahead);
    let wall =
        [[-8.0, -8.0], [8.0, -8.0], [8.0, 8.0], [-8.0, 8.0]].map(|[x, y]| (at + DVec3::new(x, y, 0.0)).to_array());
    let [light, target, eye, at] =
        [light, light + aim, at + DVec3::Z * 9.0 * ahead.signum(), at].map(|point| point.to_array());
    let apex = rng.pick(&[90.0, 53.130_102_354]);
    format!(
        "image.size = [45, 45]
        camera = {{ eye = {eye:?}, target = {at:?}, height = 14 }}
        light = [{{ position = {light:?}, target = {target:?}, apex = {apex:?}, image = 'builtin:grid' }}]
        object = [{{ polygon = {wall:?}, color = 1, ka = 0.06, kd = 0.9, ks = 0 }}]
        view = {{ pixel = [22, 22], panels = [['picture', 'projector'], ['slide']], figure.outlines = 'off' }}"
    )
}

pub fn projector(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let point = number::Tuple(builder.sheet.setup.camera.target?.map(number::short).into());
    builder.sheet.statement = text!("exercise-projector.statement", point = point);
    let slide = run.panel("slide", &Anchor::default())?;
    let mut matrices = run.standalone_panel("projector")?;
    let Exhibit::Formula(mut formula) = matrices.exhibits.pop()? else { return None };
    formula.lines.drain(if builder.is_hard() { 2..3 } else { 0..2 });
    builder.sheet.given = vec![card("projector", formula)];

    builder.begin_stage(text!("exercise-projector.multiply"), Anchor::default());
    for name in ["s", "t", "q"] {
        builder.ask_in_list(name, slide.value(name)?.clone(), HUNDREDTH);
    }
    builder.begin_stage(text!("exercise-projector.divide"), Anchor::default());
    let q = number_of(slide.value("q")?)?;
    let divided = numbers(slide.value("at")?)?;
    builder.is_suitable = q.abs() > 1.5 && divided.iter().all(|at| at.abs() > 0.03 && (at - 1.0).abs() > 0.03);
    for (label, at) in ["s/q", "t/q"].into_iter().zip(divided) {
        builder
            .ask_in_list(label, number::in_full(at).into(), HUNDREDTH)
            .add_slip(number::in_full(at * q), text!("slip-no-divide"));
    }
    let is_lit = matches!(slide.exhibits.last()?, Exhibit::Note(note) if *note == text!("projector-lit"));
    let choices = [id!("practice-yes"), id!("practice-no")].map(Value::from);
    builder.ask_in_list(
        text!("exercise-projector.lit"),
        choices[usize::from(!is_lit)].clone(),
        BlankKind::Choice(choices.into()),
    );
    builder.set_list_as_work_panel();
    builder.add_mistake_slip(text!("slip-behind"), Mistake::BackProjection);
    Some(())
}

/// Draws a direction with one clearly largest component. In the easy exercise that component is positive, and divides
/// the others evenly.
pub fn cube_map_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let major = if difficulty.is_hard() { rng.integer(4, 9) } else { rng.pick(&[4, 5, 8, 10]) };
    let mut parts = [(); 3].map(|()| rng.sign() * rng.tenths(1, major - 1));
    parts[0] = f64::from(major) / if difficulty.is_hard() { -10.0 } else { 10.0 };
    rng.shuffle(&mut parts);
    let [s, t, p] = parts;
    format!(
        "image.size = [120, 120]
        environment.faces = ['builtin:sky+x', 'builtin:sky-x', 'builtin:sky+y', 'builtin:sky-y', 'builtin:sky+z', 'builtin:sky-z']
        light = []
        object = [{{ shape = 'sphere', ka = 0, kr = 0.9 }}]
        view = {{ panels = [['cube-direction', 'cube'], ['cube-table']], figure = {{ direction-s = {s:?}, direction-t = {t:?}, direction-p = {p:?} }} }}"
    )
}

pub fn cube_map(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let panel = run.standalone_panel("cube-table")?;
    let direction = numbers(panel.value("direction")?)?;
    builder.sheet.statement = text!(
        "exercise-cube-map.statement",
        direction = number::Tuple(direction.iter().copied().map(number::short).collect())
    );
    let faces = panel.exhibits.iter().find_map(Exhibit::table)?.select_columns(&[
        "cube-face",
        "cube-major",
        "cube-across",
        "cube-down",
    ]);
    builder.sheet.given = vec![card("cube-table", faces)];

    builder.begin_stage(text!("exercise-cube-map.face"), Anchor::default());
    let greatest = (0..3).max_by(|&a, &b| direction[a].total_cmp(&direction[b]))?;
    builder
        .ask_in_list(
            id!("column-cube-face"),
            panel.value("face")?.clone(),
            BlankKind::Choice(CubeFace::ALL.map(|face| face.name.into()).into()),
        )
        .add_slip(CubeFace::ALL[2 * greatest].name, text!("slip-signed-major"));
    builder.ask_in_list("m", panel.value("major")?.clone(), HUNDREDTH);
    builder.begin_stage(text!("exercise-cube-map.place"), Anchor::default());
    for (label, at) in
        [id!("column-cube-across"), id!("column-cube-down")].into_iter().zip(numbers(panel.value("at")?)?)
    {
        builder
            .ask_in_list(label, number::in_full(at).into(), HUNDREDTH)
            .add_slip(number::in_full(1.0 - at), text!("slip-axis-sign"))
            .add_slip(number::in_full(2.0 * at - 1.0), text!("slip-not-remapped"));
    }
    builder.set_figure(&card("cube-direction", static_canvas(&run.standalone_panel("cube-direction")?)?));
    builder.set_list_as_work_panel();
    Some(())
}
