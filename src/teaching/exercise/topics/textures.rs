//! Texels and their weights, coordinates along a span, a projector's slide, and a cube's face.

use super::visibility::squared_picture;
use crate::{
    base::{Mistake, Text, Value, id, number, text},
    engine::{
        setup::{Setup, edits},
        timeline::Anchor,
    },
    exhibit::{Exhibit, Mark, Subject, Table, Tone, columns},
    scene::{render_options::Wrap, texture::CubeFace},
    teaching::exercise::{
        blank::{BlankKind, numbers},
        engine_run::EngineRun,
        rng::Rng,
        sheet_builder::{SheetBuilder, card, number_of, on_row, static_canvas},
    },
};
use glam::DVec3;

const NEAR: BlankKind = BlankKind::Near(0.006);
/// The texels across `builtin:mosaic`.
const TEXELS: f64 = 8.0;

/// A square whose middle pixel has round coordinates. Hard ones are off the map, or at its rim.
pub fn texels_setup(dice: &mut Rng, is_hard: bool) -> String {
    let s = if is_hard {
        dice.pick(&[-40, 40, 0]) + dice.pick(&[-9, -6, -3, -2, -1, 1, 2, 3, 7, 11])
    } else {
        dice.integer(3, 37)
    };
    let [s, t] =
        [s, if is_hard { dice.integer(-20, 60) } else { dice.integer(3, 37) }].map(|step| f64::from(step) / 40.0);
    let wrap = if is_hard { dice.pick(&["repeat", "mirror", "clamp"]) } else { "repeat" };
    let uv = [[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(|[x, y]| [s + x * 0.25, t + y * 0.25]);
    format!(
        "image.size = [15, 15]
        object = [{{ pixels = [[0, 0], [15, 0], [15, 15], [0, 15]], uv = {uv:?}, color = 1, texture = {{ image = 'builtin:mosaic', wrap = '{wrap}' }} }}]
        view = {{ pixel = [7, 7], panels = [['texture-space'], ['texel']] }}"
    )
}

pub fn texels(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let (panel, object) = (run.panel("texel", &Anchor::default())?, script.sheet.setup.object[0].clone());
    let [s, t] = ["s", "t"].map(|name| panel.value(name).and_then(number_of).map(|value| number::trimmed(value, 3)));
    let wrap = object.texture?.wrap;
    script.sheet.statement = text!("exercise-texels.statement", s = s?, t = t?, wrap = <&str>::from(wrap));
    script.is_suitable = !script.is_hard || [s?, t?].iter().any(|at| !(0.06..0.94).contains(&at.value));
    let mut table = run.table("texel", &Anchor::default())?.select_columns(&["texel", "texel", "texel-weight"]);
    table.columns[0] = columns!["neighbour"].remove(0);
    let places =
        [id!("texels-lower-left"), id!("texels-lower-right"), id!("texels-upper-left"), id!("texels-upper-right")];

    script.begin_stage(text!("exercise-texels.find"), Anchor::default());
    for (row, place) in table.rows.iter_mut().zip(places) {
        (row.cells[0], row.tone) = (place.into(), None);
        let turned: Vec<Value> =
            numbers(&row.cells[1])?.into_iter().rev().map(|index| number::in_full(index).into()).collect();
        script
            .ask(&mut row.cells[1], place, id!("column-texel"), BlankKind::Near(0.0))
            .add_slip(Value::List(turned), text!("slip-column-row"));
    }
    let space = run.panel("texture-space", &Anchor::default())?;
    let (mut figure, sample) =
        (static_canvas(&space)?, space.canvases().next()?.locate.as_ref()?(Subject::Pixel(run.view.pixel?))?);
    figure.marks.retain(|mark| mark.label.is_some());
    figure.marks.push(Mark::dot(sample, Tone::Accent).label("(s, t)"));
    script.begin_stage(text!("exercise-texels.weigh"), Anchor::default());
    let weights: Vec<Value> = table.rows.iter().map(|row| row.cells[2].clone()).collect();
    for ((row, place), opposite) in table.rows.iter_mut().zip(places).zip(weights.into_iter().rev()) {
        script
            .ask(&mut row.cells[2], place, id!("column-texel-weight"), NEAR)
            .add_slip(opposite, text!("slip-weights"));
    }
    script.sheet.given = vec![card("texture-space", figure)];
    script.set_work_panel(text!("panel-texel"), vec![table.into()]);
    let shifted = Vec::from_iter(object.uv?.iter().map(|corner| [0, 1].map(|axis| corner[axis] + 0.5 / TEXELS)));
    script.add_slip(text!("slip-texel-centre"), [edits::assign("object.0.uv", shifted)]);
    script.add_mistake_slip(text!("slip-flipped-t"), Mistake::FlippedT);
    for other in [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror].into_iter().filter(|&other| other != wrap) {
        script.add_slip(text!("slip-wrap"), [edits::assign("object.0.texture.wrap", other)]);
    }
    Some(())
}

/// The row of a wall that is worked along.
const ROW: u32 = 1;

/// A wall that recedes along its rows, with `s` at its two ends.
fn receding_wall(dice: &mut Rng, width: i32, s: [f64; 2], interpolation: &str) -> String {
    let mut w = [1, 2, 4, 5];
    dice.shuffle(&mut w);
    let left = dice.integer(1, 3);
    let corners = [[left, 0, -w[0]], [left + width, 0, -w[1]], [left + width, 3, -w[1]], [left, 3, -w[0]]];
    let uv = [s[0], s[1], s[1], s[0]].map(|s| [s, 0.56]);
    format!(
        "image.size = [10, 4]
        camera = {{ eye = [0, 0, 0], target = [0, 0, -1] }}
        render = {{ algorithm = 'scanline', interpolation = '{interpolation}' }}
        object = [{{ pixels = {corners:?}, uv = {uv:?}, texture = {{ image = 'builtin:mosaic', filter = 'nearest' }} }}]
        view = {{ by = 'coordinate', panels = [['picture', 'span-plot*1.5'], ['span-code', 'interpolants']] }}"
    )
}

pub fn perspective_setup(dice: &mut Rng, is_hard: bool) -> String {
    let (low, high) = (dice.tenths(0, 4), dice.tenths(6, 10));
    receding_wall(dice, 4 + i32::from(is_hard), if is_hard { [high, low] } else { [low, high] }, "exact")
}

pub fn hyperbolic_setup(dice: &mut Rng, is_hard: bool) -> String {
    let [low, high] =
        [dice.integer(0, 2), dice.integer(4, 7)].map(|texel| (f64::from(texel) + dice.pick(&[0.2, 0.5, 0.8])) / TEXELS);
    receding_wall(dice, 5, if is_hard { [high, low] } else { [low, high] }, "hyperbolic")
}

/// A span's left and right end.
struct SpanEnds {
    x: [f64; 2],
    w: [f64; 2],
    s: [f64; 2],
}

impl SpanEnds {
    fn of(setup: &Setup) -> Option<Self> {
        let (corners, uv) = (setup.object[0].pixels.as_ref()?, setup.object[0].uv.as_ref()?);
        Some(Self { x: [corners[0][0], corners[1][0]], w: [-corners[0][2], -corners[1][2]], s: [uv[0][0], uv[1][0]] })
    }

    /// The table of the span's variables once its last pixel has its coordinates.
    fn table(&self, run: &mut EngineRun) -> Option<Table> {
        run.table("interpolants", &at("fetch", self.x[1] as u32 - 1))
    }
}

fn at(line: &str, x: u32) -> Anchor {
    Anchor { column: Some(x), ..on_row(line, ROW) }
}

pub fn perspective(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let ends = SpanEnds::of(&script.sheet.setup)?;
    let ([xa, xb], [wa, wb], [sa, sb]) =
        (ends.x.map(number::short), ends.w.map(number::short), ends.s.map(number::short));
    let centre = if run.scene.conventions.centre_offset() > 0.0 { "whole" } else { "half" };
    script.sheet.statement =
        text!("exercise-perspective.statement", xa = xa, xb = xb, wa = wa, wb = wb, sa = sa, sb = sb, centre = centre);
    let mut table = ends.table(run)?.select_columns(&["x", "span-s-w", "span-one-w", "span-s"]);
    for row in &mut table.rows {
        let x = number_of(&row.cells[0])? as u32;
        script.begin_stage(text!("exercise-perspective.pixel", x = x), at("shade", x.max(ends.x[0] as u32 + 1) - 1));
        for (cell, column) in row.cells.iter_mut().zip(&table.columns).skip(1) {
            let within = if column.id == "span-s" { 0.011 } else { 0.006 };
            script.ask(cell, format!("x = {x}"), column.heading.clone(), BlankKind::Near(within));
        }
    }
    script.sheet.stages[0].start = on_row("pair", ROW);
    script.sheet.given = vec![card("picture", squared_picture(run, &on_row("pair", ROW))?)];
    script.set_work_panel(text!("panel-interpolants"), vec![table.into()]);
    script.add_mistake_slip(text!("slip-affine"), Mistake::AffineTexture);
    script.add_pixel_centre_slip();
    Some(())
}

pub fn hyperbolic(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    const NEAR: BlankKind = BlankKind::Near(0.011);
    let ends = SpanEnds::of(&script.sheet.setup)?;
    // u/w and 1/w are linear: their changes for each pixel, and their values at the first one.
    let line = |at: [f64; 2]| {
        let step = (at[1] - at[0]) / (ends.x[1] - ends.x[0]);
        [step, at[0] + step * f64::from(run.scene.conventions.centre)].map(number::in_full)
    };
    let ([a, b], [c, d]) = (line([0, 1].map(|i| ends.s[i] * TEXELS / ends.w[i])), line(ends.w.map(f64::recip)));
    script.sheet.statement = text!("exercise-hyperbolic.statement", a = a, b = b, c = c, d = d);
    let mut table = ends.table(run)?.select_columns(&["x", "span-limit", "texel", "span-f"]);
    // A pixel's last step is where the walk comes to rest.
    table.rows.reverse();
    table.rows.dedup_by(|a, b| a.cells[0] == b.cells[0]);
    table.rows.reverse();
    table.columns[2].heading = "u".into();
    let mut previous: Option<f64> = None;
    for (x, row) in (0_u32..).zip(&mut table.rows) {
        let [column, limit, texel, f] = &mut row.cells[..] else { return None };
        let Value::Message(_, parts) = texel else { return None };
        let (start, u) = (at("test", number_of(column)? as u32), number_of(&parts.last()?.1)?);
        let (room, left) = (number_of(limit)?, number_of(f)?);
        script.is_suitable &=
            left > 0.025 && room - left > 0.025 && previous.is_none_or(|previous| (u - previous).abs() <= 2.0);
        (*column, *texel) = (x.into(), number::in_full(u).into());
        let label = Text::from(format!("x = {x}"));
        script.begin_stage(
            if x == 0 { text!("exercise-hyperbolic.begin") } else { text!("exercise-hyperbolic.step", x = x) },
            start,
        );
        script.ask(limit, label.clone(), id!("column-span-limit"), NEAR);
        let stayed = previous.replace(u).unwrap_or(u);
        script
            .ask(texel, label.clone(), "u", BlankKind::Near(0.0))
            .add_slip(number::in_full((u + left / room).round()), text!("slip-rounded"))
            .add_slip(number::in_full(stayed), text!("slip-not-climbed"));
        script
            .ask(f, label, id!("column-span-f"), NEAR)
            .add_slip(number::in_full(left + (u - stayed) * room), text!("slip-not-climbed"));
    }
    script.set_work_panel(text!("panel-interpolants"), vec![table.into()]);
    Some(())
}

/// A projector, and a wall whose point under the picture's middle pixel has whole coordinates. A hard one is turned
/// aside, and the point may be behind it.
pub fn projector_setup(dice: &mut Rng, is_hard: bool) -> String {
    let mut point = |reach: i32| DVec3::from([(); 3].map(|()| f64::from(dice.integer(-reach, reach))));
    let (lamp, offset) = (point(3), point(3));
    let aim = if is_hard { DVec3::new(dice.sign() * 3.0, 0.0, -4.0) } else { DVec3::NEG_Z };
    let ahead = if is_hard { dice.pick(&[-3.0, 3.0, 4.0, 5.0, 6.0]) } else { dice.pick(&[2.0, 4.0, 5.0, 8.0]) };
    let at = lamp + offset.with_z(-ahead);
    let wall =
        [[-8.0, -8.0], [8.0, -8.0], [8.0, 8.0], [-8.0, 8.0]].map(|[x, y]| (at + DVec3::new(x, y, 0.0)).to_array());
    let [lamp, target, eye, at] =
        [lamp, lamp + aim, at + DVec3::Z * 9.0 * ahead.signum(), at].map(|point| point.to_array());
    let apex = dice.pick(&[90.0, 53.130_102_354]);
    format!(
        "image.size = [45, 45]
        camera = {{ eye = {eye:?}, target = {at:?}, height = 14 }}
        light = [{{ position = {lamp:?}, target = {target:?}, apex = {apex:?}, image = 'builtin:grid' }}]
        object = [{{ polygon = {wall:?}, color = 1, ka = 0.06, kd = 0.9, ks = 0 }}]
        view = {{ pixel = [22, 22], panels = [['picture', 'projector'], ['slide']], figure.outlines = 'off' }}"
    )
}

pub fn projector(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    const NEAR: BlankKind = BlankKind::Near(0.011);
    let point = number::Tuple(script.sheet.setup.camera.target?.map(number::short).into());
    script.sheet.statement = text!("exercise-projector.statement", point = point);
    let (slide, mut matrices) = (run.panel("slide", &Anchor::default())?, run.standalone_panel("projector")?);
    let Exhibit::Formula(mut formula) = matrices.exhibits.pop()? else { return None };
    formula.lines.drain(if script.is_hard { 2..3 } else { 0..2 });
    script.sheet.given = vec![card("projector", formula)];

    script.begin_stage(text!("exercise-projector.multiply"), Anchor::default());
    for name in ["s", "t", "q"] {
        script.ask_in_list(name, slide.value(name)?.clone(), NEAR);
    }
    script.begin_stage(text!("exercise-projector.divide"), Anchor::default());
    let (q, divided) = (number_of(slide.value("q")?)?, numbers(slide.value("at")?)?);
    script.is_suitable = q.abs() > 1.5 && divided.iter().all(|at| at.abs() > 0.03 && (at - 1.0).abs() > 0.03);
    for (label, at) in ["s/q", "t/q"].into_iter().zip(divided) {
        script
            .ask_in_list(label, number::in_full(at).into(), NEAR)
            .add_slip(number::in_full(at * q), text!("slip-no-divide"));
    }
    let is_lit = matches!(slide.exhibits.last()?, Exhibit::Note(words) if *words == text!("projector-lit"));
    let choices = [id!("practice-yes"), id!("practice-no")].map(Value::from);
    script.ask_in_list(
        text!("exercise-projector.lit"),
        choices[usize::from(!is_lit)].clone(),
        BlankKind::Choice(choices.into()),
    );
    script.set_list_as_work_panel();
    script.add_mistake_slip(text!("slip-behind"), Mistake::BackProjection);
    Some(())
}

/// A direction whose largest part is clear. An easy one points along a positive axis, and divides evenly.
pub fn cube_map_setup(dice: &mut Rng, is_hard: bool) -> String {
    let major = if is_hard { dice.integer(4, 9) } else { dice.pick(&[4, 5, 8, 10]) };
    let mut parts = [(); 3].map(|()| dice.sign() * dice.tenths(1, major - 1));
    parts[0] = f64::from(major) / if is_hard { -10.0 } else { 10.0 };
    dice.shuffle(&mut parts);
    let [s, t, p] = parts;
    format!(
        "image.size = [120, 120]
        environment.faces = ['builtin:sky+x', 'builtin:sky-x', 'builtin:sky+y', 'builtin:sky-y', 'builtin:sky+z', 'builtin:sky-z']
        light = []
        object = [{{ shape = 'sphere', ka = 0, kr = 0.9 }}]
        view = {{ panels = [['cube-direction', 'cube'], ['cube-table']], figure = {{ direction-s = {s:?}, direction-t = {t:?}, direction-p = {p:?} }} }}"
    )
}

pub fn cube_map(script: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    const NEAR: BlankKind = BlankKind::Near(0.011);
    let panel = run.standalone_panel("cube-table")?;
    let direction = numbers(panel.value("direction")?)?;
    script.sheet.statement = text!(
        "exercise-cube-map.statement",
        direction = number::Tuple(direction.iter().copied().map(number::short).collect())
    );
    let faces = panel.exhibits.iter().find_map(Exhibit::table)?.select_columns(&[
        "cube-face",
        "cube-major",
        "cube-across",
        "cube-down",
    ]);
    script.sheet.given = vec![card("cube-table", faces)];

    script.begin_stage(text!("exercise-cube-map.face"), Anchor::default());
    let greatest = (0..3).max_by(|&a, &b| direction[a].total_cmp(&direction[b]))?;
    script
        .ask_in_list(
            id!("column-cube-face"),
            panel.value("face")?.clone(),
            BlankKind::Choice(CubeFace::ALL.map(|face| face.name.into()).into()),
        )
        .add_slip(CubeFace::ALL[2 * greatest].name, text!("slip-signed-major"));
    script.ask_in_list("m", panel.value("major")?.clone(), NEAR);
    script.begin_stage(text!("exercise-cube-map.place"), Anchor::default());
    for (label, at) in
        [id!("column-cube-across"), id!("column-cube-down")].into_iter().zip(numbers(panel.value("at")?)?)
    {
        script
            .ask_in_list(label, number::in_full(at).into(), NEAR)
            .add_slip(number::in_full(1.0 - at), text!("slip-axis-sign"))
            .add_slip(number::in_full(2.0 * at - 1.0), text!("slip-not-remapped"));
    }
    script.set_figure(&card("cube-direction", static_canvas(&run.standalone_panel("cube-direction")?)?));
    script.set_list_as_work_panel();
    Some(())
}
