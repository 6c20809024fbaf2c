//! The exercise on bilinear filtering: the four texels round a sample, and their weights.

use super::TEXELS;
use crate::{
    base::{
        Mistake, Value, id,
        number::{self, Number},
        text,
    },
    engine::{setup::edits, timeline::Anchor},
    exhibit::{Mark, MarkShape, Subject, Tone, canvas::rectangle, columns},
    scene::render_options::Wrap,
    teaching::{
        exercise::{
            Difficulty,
            blank::{EXACT, THREE_DECIMALS, numbers},
            engine_run::EngineRun,
            rng::Rng,
            sheet_builder::{SheetBuilder, card, number_of, static_canvas},
        },
        working::{
            Formula, LineId,
            formula::{floor, max, min, vector, when},
        },
    },
};
use glam::DVec2;

/// How far right and up each of the four texels is from the lower left one.
const NEIGHBOURS: [[u32; 2]; 4] = [[0, 0], [1, 0], [0, 1], [1, 1]];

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

/// Where the sample lies along one axis of the map.
struct TexelAxis {
    /// The index of the texel whose centre comes before the sample, before it is wrapped.
    index: LineId,
    /// How far the sample is from that centre toward the next one.
    fraction: LineId,
}

impl TexelAxis {
    /// The symbols name the texture coordinate, the position in texels, its whole part and its fraction.
    fn new(builder: &mut SheetBuilder, symbols: [&str; 4], coordinate: Number, axis: &str) -> Self {
        let coordinate = builder.given(symbols[0], id!("working-texels.coordinate"), coordinate);
        let position = builder.line(symbols[1], id!("working-texels.position"), TEXELS * coordinate - 0.5);
        let index = builder.line(symbols[2], text!("working-texels.index", axis = axis), floor(position));
        let fraction = builder.line(symbols[3], text!("working-texels.fraction", axis = axis), position - index);
        Self { index, fraction }
    }
}

/// Brings an index that may lie outside the map into it.
fn wrapped(index: Formula, wrap: Wrap) -> Formula {
    match wrap {
        Wrap::Repeat => index.modulo(TEXELS),
        Wrap::Clamp => min([max([index, 0.0.into()]), (TEXELS - 1.0).into()]),
        Wrap::Mirror => {
            let in_period = index.modulo(2.0 * TEXELS);
            when(in_period.clone().lt(TEXELS), in_period.clone(), (2.0 * TEXELS - 1.0) - in_period)
        }
    }
}

/// Returns the lines of the four texels: lower left, lower right, upper left and upper right.
fn work_texels(builder: &mut SheetBuilder, axes: &[TexelAxis; 2], wrap: Wrap) -> [LineId; 4] {
    let first = vector(axes.iter().map(|axis| wrapped(axis.index.into(), wrap)));
    let first = builder.line("T_{00}", text!("working-texels.first", wrap = <&str>::from(wrap)), first);
    let [next_column, next_row] = [0, 1].map(|axis| {
        let index = axes[axis].index;
        // The next texel follows from the first, unless clamping or mirroring has lost the direction in which to go.
        let is_inside = builder.sheet.working.value(index).numbers().iter().all(|it| (0.0..TEXELS - 1.0).contains(it));
        match wrap {
            Wrap::Repeat => wrapped(first.component(axis) + 1.0, wrap),
            _ if is_inside => first.component(axis) + 1.0,
            _ => wrapped(index + 1.0, wrap),
        }
    });
    let right = builder.line("T_{10}", id!("working-texels.right"), vector([next_column, first.component(1)]));
    let above = builder.line("T_{01}", id!("working-texels.above"), vector([first.component(0), next_row]));
    let last = builder.line("T_{11}", id!("working-texels.last"), vector([right.component(0), above.component(1)]));
    [first, right, above, last]
}

/// Returns the lines of the four texels' weights, in the same order.
fn work_weights(builder: &mut SheetBuilder, axes: &[TexelAxis; 2]) -> [LineId; 4] {
    NEIGHBOURS.map(|[right, up]| {
        let share = |axis: &TexelAxis, step| if step == 0 { 1.0 - axis.fraction } else { axis.fraction.into() };
        let weight = share(&axes[0], right) * share(&axes[1], up);
        builder.line(format!("w_{{{right}{up}}}"), id!("working-texels.weight"), weight)
    })
}

/// Outlines each texel in the figure, and shades the rectangle whose area is its weight.
fn highlight_neighbours(builder: &mut SheetBuilder, sample: DVec2, texels: [LineId; 4], weights: [LineId; 4]) {
    // In the figure a texel is one unit wide, and y runs down.
    let lower_left = (sample - 0.5).floor() + DVec2::new(0.5, 1.5);
    let centres = NEIGHBOURS.map(|[right, up]| lower_left + DVec2::new(right.into(), -f64::from(up)));
    for (i, centre) in centres.into_iter().enumerate() {
        let outline = Mark::new(MarkShape::Outline(rectangle(centre - 0.5, centre + 0.5)), Tone::Accent).weight(1.8);
        let area = Mark::new(MarkShape::Filled(rectangle(sample, centres[3 - i])), Tone::Accent).opacity(0.6);
        builder.sheet.working.highlight(texels[i], [outline.clone()]);
        builder.sheet.working.highlight(texels[i], centres.map(|at| Mark::dot(at, Tone::Accent).weight(0.6)));
        builder.sheet.working.highlight(weights[i], [outline, area]);
    }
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

    let space = run.panel("texture-space", &Anchor::default())?;
    let mut figure = static_canvas(&space)?;
    let sample = space.canvases().next()?.locate.as_ref()?(Subject::Pixel(run.view.pixel?))?;
    figure.marks.retain(|mark| mark.label.is_some());
    figure.marks.push(Mark::dot(sample, Tone::Ink).label("(s, t)"));

    let axes = [
        TexelAxis::new(builder, ["s", "u", "i", "α"], s?, "across"),
        TexelAxis::new(builder, ["t", "v", "j", "β"], t?, "up"),
    ];
    let texels = work_texels(builder, &axes, wrap);
    let weight_lines = work_weights(builder, &axes);
    highlight_neighbours(builder, sample, texels, weight_lines);
    let first_texel = builder.sheet.working[texels[0]].marks.clone();
    for line in builder.sheet.working.inputs(texels[0], |_| false) {
        builder.sheet.working.highlight(line, first_texel.clone());
    }

    builder.begin_stage(text!("exercise-texels.find"), Anchor::default());
    for ((row, place), line) in table.rows.iter_mut().zip(places).zip(texels) {
        row.cells[0] = place.into();
        row.tone = None;
        let transposed: Vec<Value> =
            numbers(&row.cells[1])?.into_iter().rev().map(|index| number::in_full(index).into()).collect();
        builder
            .ask(&mut row.cells[1], place, id!("column-texel"), EXACT)
            .worked(line)
            .add_slip(Value::List(transposed), text!("slip-column-row"));
    }
    builder.begin_stage(text!("exercise-texels.weigh"), Anchor::default());
    let opposites: Vec<Value> = table.rows.iter().rev().map(|row| row.cells[2].clone()).collect();
    for (i, (row, opposite)) in table.rows.iter_mut().zip(opposites).enumerate() {
        builder
            .ask(&mut row.cells[2], places[i], id!("column-texel-weight"), THREE_DECIMALS)
            .worked(weight_lines[i])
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
