//! The exercise on bilinear filtering: the four texels round a sample, and their weights.

use super::TEXELS;
use crate::{
    base::{
        Mistake, Value, YAxis, color, id,
        number::{self, Number},
        text,
    },
    engine::{setup::edits, timeline::Anchor},
    exhibit::{Canvas, Cells, Mark, MarkShape, Subject, Tone, canvas::rectangle, columns},
    scene::render_options::Wrap,
    teaching::{
        exercise::{
            Difficulty,
            blank::{EXACT, THREE_DECIMALS, numbers},
            engine_run::EngineRun,
            rng::Rng,
            sheet::Card,
            sheet_builder::{SheetBuilder, card, number_of, static_canvas},
            topics::blanks_and_graph_paper::{dimension, label_toward},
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
const NAMES: [&str; 4] = ["T₀₀", "T₁₀", "T₀₁", "T₁₁"];

/// Gives a letter the subscript of one of the four texels, as in `T_{10}`.
fn symbol(letter: char, texel: usize) -> String {
    let [right, up] = NEIGHBOURS[texel];
    format!("{letter}_{{{right}{up}}}")
}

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

/// Works out where the sample at (s, t) lies along each axis.
fn work_axes(builder: &mut SheetBuilder, [s, t]: [Number; 2]) -> [TexelAxis; 2] {
    let positions = [("s", "a", s), ("t", "b", t)].map(|(coordinate, position, value)| {
        let coordinate = builder.given(coordinate, id!("working-texels.coordinate"), value);
        builder.line(position, id!("working-texels.position"), TEXELS * coordinate - 0.5)
    });
    let indices =
        [0, 1].map(|axis| builder.line(["i", "j"][axis], id!("working-texels.index"), floor(positions[axis])));
    [0, 1].map(|axis| TexelAxis {
        index: indices[axis],
        fraction: builder.line(["α", "β"][axis], id!("working-texels.fraction"), positions[axis] - indices[axis]),
    })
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
    let first = builder.line(symbol('T', 0), text!("working-texels.first", wrap = <&str>::from(wrap)), first);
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
    let right = builder.line(symbol('T', 1), id!("working-texels.right"), vector([next_column, first.component(1)]));
    let above = builder.line(symbol('T', 2), id!("working-texels.above"), vector([first.component(0), next_row]));
    let last =
        builder.line(symbol('T', 3), id!("working-texels.last"), vector([right.component(0), above.component(1)]));
    [first, right, above, last]
}

/// Returns the lines of the four texels' weights, in the same order.
fn work_weights(builder: &mut SheetBuilder, axes: &[TexelAxis; 2]) -> [LineId; 4] {
    std::array::from_fn(|texel| {
        let [right, up] = NEIGHBOURS[texel];
        let share = |axis: &TexelAxis, step| if step == 0 { 1.0 - axis.fraction } else { axis.fraction.into() };
        let weight = share(&axes[0], right) * share(&axes[1], up);
        builder.line(symbol('w', texel), id!("working-texels.weight"), weight)
    })
}

/// Draws the four texels large, with the centre of the lower left one at the origin. Gives the lines of the working their
/// parts of it: the two fractions, each texel, and the rectangle whose area is its weight.
fn close_up(
    builder: &mut SheetBuilder,
    axes: &[TexelAxis; 2],
    texels: [LineId; 4],
    weights: [LineId; 4],
) -> Option<Card> {
    let working = &mut builder.sheet.working;
    let [alpha, beta] = axes.each_ref().map(|axis| working.value(axis.fraction).numbers().pop());
    let sample = DVec2::new(alpha?, beta?);
    let centres = NEIGHBOURS.map(|[right, up]| DVec2::new(right.into(), up.into()));
    let fractions = [
        dimension(DVec2::ZERO, sample.with_y(0.0), -0.3 * DVec2::Y, "α"),
        dimension(DVec2::ZERO, sample.with_x(0.0), -0.3 * DVec2::X, "β"),
    ]
    .concat();
    let mut marks =
        vec![Mark::new(MarkShape::Outline(rectangle(DVec2::ZERO, DVec2::ONE)), Tone::Muted).weight(0.6).dashed()];
    for (i, centre) in centres.into_iter().enumerate() {
        let square = MarkShape::Outline(rectangle(centre - 0.5, centre + 0.5));
        marks.extend([
            Mark::new(square.clone(), Tone::Faint),
            Mark::dot(centre, Tone::Muted),
            label_toward(centre, centre - 0.5, NAMES[i], Tone::Ink),
        ]);
        let area = Mark::new(MarkShape::Filled(rectangle(sample, centres[3 - i])), Tone::Accent).opacity(0.25);
        working.highlight(texels[i], [Mark::new(square, Tone::Accent).weight(1.8)]);
        working.highlight(weights[i], [area, Mark::dot(centre, Tone::Accent).weight(1.6)]);
    }
    marks.extend([Mark::dot(sample, Tone::Ink).weight(1.2), label_toward(sample, 0.5 - sample, "(s, t)", Tone::Ink)]);
    for line in weights.into_iter().chain(axes.iter().map(|axis| axis.fraction)) {
        working.highlight(line, fractions.clone());
    }
    let canvas = Canvas { y_axis: YAxis::Up, ..Canvas::diagram(DVec2::splat(-0.55), DVec2::splat(1.55), marks) };
    Some(Card { title: text!("figure-four-texels"), ..card("texel", canvas) })
}

/// Draws the texture, pale, with the sample on it.
fn overview(run: &mut EngineRun) -> Option<Canvas> {
    let space = run.panel("texture-space", &Anchor::default())?;
    let mut figure = static_canvas(&space)?;
    let sample = space.canvases().next()?.locate.as_ref()?(Subject::Pixel(run.view.pixel?))?;
    figure.marks.retain(|mark| mark.label.is_some());
    figure.marks.push(Mark::dot(sample, Tone::Accent).label("(s, t)"));
    let cells = figure.cells?;
    let pale = Cells::new(cells.size, move |cell| cells.color(cell).map(|own| color::mix(own, [255; 3], 0.6)));
    Some(Canvas { cells: Some(pale), is_graph_paper: true, ..figure })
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

    let axes = work_axes(builder, [s?, t?]);
    let texels = work_texels(builder, &axes, wrap);
    let weight_lines = work_weights(builder, &axes);
    let figure = close_up(builder, &axes, texels, weight_lines)?;

    builder.begin_stage(text!("exercise-texels.find"), Anchor::default());
    for ((row, place), line) in table.rows.iter_mut().zip(places).zip(texels) {
        row.cells[0] = place.into();
        row.tone = None;
        let transposed: Vec<Value> =
            numbers(&row.cells[1])?.into_iter().rev().map(|index| number::in_full(index).into()).collect();
        builder.ask(&mut row.cells[1], place, id!("column-texel"), EXACT).worked(line).add_slip_at(
            line,
            Value::List(transposed),
            text!("slip-column-row"),
        );
    }
    builder.begin_stage(text!("exercise-texels.weigh"), Anchor::default());
    let opposites: Vec<Value> = table.rows.iter().rev().map(|row| row.cells[2].clone()).collect();
    for (i, (row, opposite)) in table.rows.iter_mut().zip(opposites).enumerate() {
        let line = weight_lines[i];
        let blank = builder.ask(&mut row.cells[2], places[i], id!("column-texel-weight"), THREE_DECIMALS).worked(line);
        blank.named(text!("label-texel-weight", texel = NAMES[i]));
        // Exchanging the two fractions exchanges the weights of the lower right and the upper left texel only.
        if NEIGHBOURS[i][0] != NEIGHBOURS[i][1] {
            blank.add_slip_at(line, opposite.clone(), text!("slip-fractions-swapped"));
        }
        blank.add_slip_at(line, opposite, text!("slip-opposite-texel"));
    }
    builder.set_figure(&figure);
    builder.sheet.given = vec![card("texture-space", overview(run)?)];
    builder.set_work_panel(text!("panel-texel"), vec![table.into()]);
    let translated = Vec::from_iter(object.uv?.iter().map(|vertex| [0, 1].map(|axis| vertex[axis] + 0.5 / TEXELS)));
    builder.add_slip(text!("slip-texel-centre"), [edits::assign("object.0.uv", translated)]);
    builder.add_mistake_slip(text!("slip-flipped-t"), Mistake::FlippedT);
    for other in [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror].into_iter().filter(|&other| other != wrap) {
        builder.add_slip(text!("slip-wrap"), [edits::assign("object.0.texture.wrap", other)]);
    }
    Some(())
}
