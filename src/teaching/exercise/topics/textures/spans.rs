//! The exercises on texture coordinates along a span: perspective-correct interpolation, and the hyperbolic walk.

use super::TEXELS;
use crate::{
    base::{Mistake, Text, Value, YAxis, id, number, text},
    engine::{setup::Setup, timeline::Anchor},
    exhibit::{Canvas, Mark, MarkShape, Table, Tone, canvas::rectangle},
    teaching::{
        exercise::{
            Difficulty,
            blank::{EXACT, THREE_DECIMALS},
            engine_run::EngineRun,
            rng::Rng,
            sheet::Card,
            sheet_builder::{SheetBuilder, card, number_of, on_row},
            topics::blanks_and_graph_paper::label_toward,
        },
        working::{
            Formula, LineId,
            formula::{floor, when},
        },
    },
};
use glam::DVec2;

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

    /// Draws the span along y = 0, through a row of pixels that are each sampled at `x + centre`.
    fn figure(&self, centre: f64) -> Canvas {
        let [start, end] = self.x.map(|x| DVec2::new(x, 0.0));
        let mut marks = vec![Mark::line(start, end, Tone::Ink)];
        for x in self.x[0] as u32..self.x[1] as u32 {
            let sample = DVec2::new(f64::from(x) + centre, 0.0);
            marks.extend([
                Mark::new(MarkShape::Outline(rectangle(sample - 0.5, sample + 0.5)), Tone::Faint),
                Mark::dot(sample, Tone::Muted).weight(0.8),
                Mark::text(sample - 0.75 * DVec2::Y, text!("figure-pixel", x = x), Tone::Muted),
            ]);
        }
        for (i, at) in [start, end].into_iter().enumerate() {
            let [x, w, s] = [self.x[i], self.w[i], self.s[i]].map(number::short);
            marks.extend([
                Mark::line(at, at + 0.75 * DVec2::Y, Tone::Ink).weight(0.7),
                Mark::dot(at, Tone::Ink),
                label_toward(at + 0.7 * DVec2::Y, DVec2::Y, format!("x = {x}\nw = {w}\ns = {s}"), Tone::Ink),
            ]);
        }
        Canvas { y_axis: YAxis::Up, ..Canvas::diagram(start - DVec2::new(0.7, 1.1), end + DVec2::new(0.7, 2.2), marks) }
    }

    /// Returns the table of the span's variables, once its last pixel has its coordinates.
    fn table(&self, run: &mut EngineRun) -> Option<Table> {
        run.table("interpolants", &at("fetch", self.x[1] as u32 - 1))
    }
}

fn at(line: &str, x: u32) -> Anchor {
    Anchor { column: Some(x), ..on_row(line, ROW) }
}

/// A quantity that is linear along the span, so that it changes by the same step from each pixel to the next.
struct Interpolant {
    symbol: &'static str,
    at_start: LineId,
    step: LineId,
    at_last_pixel: Option<LineId>,
}

impl Interpolant {
    fn new(builder: &mut SheetBuilder, symbol: &'static str, [a, b]: [Formula; 2], [xa, xb]: [LineId; 2]) -> Self {
        let at_start = builder.line(format!("({symbol})_a"), text!("working-perspective.ends", name = symbol), a);
        let at_end = builder.line(format!("({symbol})_b"), text!("working-perspective.ends", name = symbol), b);
        let meaning = text!("working-perspective.step", name = symbol);
        let step = builder.line(format!("Δ({symbol})"), meaning, (at_end - at_start) / (xb - xa));
        Self { symbol, at_start, step, at_last_pixel: None }
    }

    /// Adds the line for the next pixel, which is sampled at `x + centre`.
    fn advance(&mut self, builder: &mut SheetBuilder, x: u32, centre: f64) -> LineId {
        let (meaning, value) = match self.at_last_pixel {
            Some(previous) => (id!("working-perspective.next"), previous + self.step),
            None if centre > 0.0 => (id!("working-perspective.half-step"), self.at_start + centre * self.step),
            None => (id!("working-perspective.no-step"), self.at_start.into()),
        };
        *self.at_last_pixel.insert(builder.line(format!("({})_{{{x}}}", self.symbol), meaning, value))
    }
}

/// Adds the givens at the span's ends, and returns the interpolants s/w and 1/w.
fn work_span(builder: &mut SheetBuilder, ends: &SpanEnds) -> [Interpolant; 2] {
    let mut givens = |name: &str, [a, b]: [f64; 2]| {
        [
            builder.given(format!("{name}_a"), id!("working-perspective.at-start"), number::short(a)),
            builder.given(format!("{name}_b"), id!("working-perspective.at-end"), number::short(b)),
        ]
    };
    let x = givens("x", ends.x);
    let w = givens("w", ends.w);
    let s = givens("s", ends.s);
    [
        Interpolant::new(builder, "s/w", [0, 1].map(|end| s[end] / w[end]), x),
        Interpolant::new(builder, "1/w", w.map(|w| 1.0 / w), x),
    ]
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
    let mut interpolants = work_span(builder, &ends);
    let centre = f64::from(run.scene.conventions.centre);
    for row in &mut table.rows {
        let x = number_of(&row.cells[0])? as u32;
        builder.begin_stage(text!("exercise-perspective.pixel", x = x), at("shade", x.max(ends.x[0] as u32 + 1) - 1));
        let [s_over_w, one_over_w] = interpolants.each_mut().map(|interpolant| interpolant.advance(builder, x, centre));
        let s = builder.line(format!("s_{{{x}}}"), id!("working-perspective.divide"), s_over_w / one_over_w);
        let sample = DVec2::new(f64::from(x) + centre, 0.0);
        let marks = [
            Mark::new(MarkShape::Outline(rectangle(sample - 0.5, sample + 0.5)), Tone::Accent).weight(1.8),
            Mark::dot(sample, Tone::Accent).weight(1.3),
            label_toward(sample, -DVec2::Y, format!("x = {}", number::short(sample.x)), Tone::Accent),
        ];
        let along = (sample.x - ends.x[0]) / (ends.x[1] - ends.x[0]);
        let linear_w = ends.w[0] + along * (ends.w[1] - ends.w[0]);
        for ((cell, column), line) in row.cells.iter_mut().zip(&table.columns).skip(1).zip([s_over_w, one_over_w, s]) {
            builder.sheet.working.highlight(line, marks.clone());
            let blank = builder.ask(cell, format!("x = {x}"), column.heading.clone(), THREE_DECIMALS).worked(line);
            blank.named(text!("label-at-pixel", quantity = column.heading.clone(), x = x));
            if line == one_over_w {
                blank.add_slip_at(line, number::in_full(linear_w.recip()), text!("slip-linear-w"));
            }
        }
    }
    let [start, end] = ends.x.map(|x| DVec2::new(x, 0.0));
    for Interpolant { at_start, step, .. } in interpolants {
        builder.sheet.working.highlight(at_start, [Mark::dot(start, Tone::Accent)]);
        builder.sheet.working.highlight(step, [Mark::arrow(start, end, Tone::Accent)]);
    }
    builder.sheet.stages[0].start = on_row("pair", ROW);
    builder.sheet.given = vec![Card { title: text!("figure-span"), ..card("picture", ends.figure(centre)) }];
    builder.set_work_panel(text!("panel-interpolants"), vec![table.into()]);
    builder.add_mistake_slip(text!("slip-affine"), Mistake::AffineTexture);
    builder.add_pixel_centre_slip(id!("slip-span-centre"));
    Some(())
}

/// The lines of the walk along the hyperbola at one pixel.
#[derive(Clone, Copy)]
struct WalkLines {
    denominator: LineId,
    texel: LineId,
    remainder: LineId,
    /// What the step in x adds to the remainder. The first pixel has no such step.
    increment: Option<LineId>,
}

impl WalkLines {
    fn first(builder: &mut SheetBuilder, [_, b, _, d]: [LineId; 4]) -> Self {
        let denominator = builder.line("(cx + d)_0", id!("working-hyperbolic.first-denominator"), d);
        let texel = builder.line("u_0", id!("working-hyperbolic.first-texel"), floor(b / denominator));
        let remainder = builder.line("f_0", id!("working-hyperbolic.first-remainder"), b - texel * denominator);
        Self { denominator, texel, remainder, increment: None }
    }

    /// Steps on to pixel `x`, where the engine's walk moves by `moved` texels.
    fn next(self, builder: &mut SheetBuilder, [a, _, c, _]: [LineId; 4], x: u32, moved: f64) -> Self {
        let denominator =
            builder.line(format!("(cx + d)_{x}"), id!("working-hyperbolic.denominator"), self.denominator + c);
        let increment = builder.line("Δf", id!("working-hyperbolic.increment"), a - self.texel * c);
        let trial = builder.line("f′", id!("working-hyperbolic.trial"), self.remainder + increment);
        let times = |factor: f64| match factor {
            0.0 => Formula::from(0.0),
            1.0 => denominator.into(),
            -1.0 => -denominator,
            _ => factor * denominator,
        };
        let walked = match moved {
            0.0 => Formula::from(self.texel),
            ..0.0 => self.texel - moved.abs(),
            _ => self.texel + moved,
        };
        // The walk needs no division. The quotient only says where a student's own numbers would take it instead.
        let is_enough = trial.ge(times(moved)).and(trial.lt(times(moved + 1.0)));
        let texel = when(is_enough, walked, self.texel + floor(trial / denominator));
        let texel = builder.line(format!("u_{x}"), id!("working-hyperbolic.texel"), texel);
        let change = builder.line("Δu", id!("working-hyperbolic.change"), texel - self.texel);
        let remainder = trial - change * denominator;
        let remainder = builder.line(format!("f_{x}"), id!("working-hyperbolic.remainder"), remainder);
        Self { denominator, texel, remainder, increment: Some(increment) }
    }
}

/// The graph of the quotient (ax + b)/(cx + d) over the span. Its vertical axis has no scale, which would give u away.
struct Hyperbola {
    coefficients: [f64; 4],
    last_x: u32,
}

impl Hyperbola {
    /// The height of one texel, in units of x.
    const TEXEL_HEIGHT: f64 = 0.55;

    fn point(&self, x: f64) -> DVec2 {
        let [a, b, c, d] = self.coefficients;
        DVec2::new(x, (a * x + b) / (c * x + d) * Self::TEXEL_HEIGHT)
    }

    fn figure(&self) -> Card {
        let width = f64::from(self.last_x);
        let [origin, far] = [DVec2::new(-0.3, 0.0), DVec2::new(width + 0.5, TEXELS * Self::TEXEL_HEIGHT)];
        let curve = (0..=60).map(|step| self.point(width * f64::from(step) / 60.0)).collect();
        let mut marks = vec![
            Mark::arrow(origin, far.with_y(0.0), Tone::Muted).weight(0.7).label("x"),
            Mark::arrow(origin, far.with_x(origin.x), Tone::Muted).weight(0.7).label("(ax + b)/(cx + d)"),
            Mark::new(MarkShape::Polyline(curve), Tone::Ink).weight(1.2),
        ];
        for x in 0..=self.last_x {
            let at = self.point(x.into());
            marks.extend([
                Mark::line(at.with_y(0.0), at, Tone::Faint).weight(0.6),
                Mark::dot(at, Tone::Ink).weight(0.8),
                label_toward(at.with_y(0.0), -DVec2::Y, x, Tone::Muted),
            ]);
        }
        let canvas = Canvas { y_axis: YAxis::Up, ..Canvas::diagram(origin - DVec2::new(0.9, 0.5), far + 0.5, marks) };
        Card { title: text!("figure-hyperbola"), ..card("picture", canvas) }
    }

    /// Marks the texel `u` that the curve is in at `x`, and how far the curve is into it.
    fn texel_marks(&self, x: u32, u: f64) -> Vec<Mark> {
        let at = self.point(x.into());
        let [low, high] = [u, u + 1.0].map(|level| DVec2::new(-0.3, level * Self::TEXEL_HEIGHT));
        vec![
            Mark::new(MarkShape::Filled(rectangle(low, high.with_x(f64::from(self.last_x) + 0.3))), Tone::Accent)
                .opacity(0.12),
            label_toward(low.midpoint(high), -DVec2::X, format!("u = {}", number::short(u)), Tone::Accent),
            Mark::line(at.with_y(low.y), at, Tone::Accent).weight(2.0),
            Mark::dot(at, Tone::Accent),
        ]
    }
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
    let givens = [("a", a), ("b", b), ("c", c), ("d", d)]
        .map(|(symbol, value)| builder.given(symbol, id!("working-hyperbolic.coefficient"), value));
    let mut lines = WalkLines::first(builder, givens);
    let hyperbola = Hyperbola { coefficients: [a, b, c, d].map(|it| it.value), last_x: table.rows.len() as u32 - 1 };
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
        let previous_u = previous.replace(u).unwrap_or(u);
        if x > 0 {
            lines = lines.next(builder, givens, x, u - previous_u);
        }
        for line in [lines.denominator, lines.texel, lines.remainder].into_iter().chain(lines.increment) {
            builder.sheet.working.point_at(line, row.subject);
            builder.sheet.working.highlight(line, hyperbola.texel_marks(x, u));
        }
        let name = |quantity: &str| text!("label-at-x", quantity = quantity, x = x);
        builder
            .ask(limit, label.clone(), id!("column-span-limit"), THREE_DECIMALS)
            .worked(lines.denominator)
            .named(name("cx + d"));
        builder
            .ask(texel, label.clone(), "u", EXACT)
            .worked(lines.texel)
            .named(name("u"))
            .add_slip_at(lines.texel, number::in_full((u + left / room).round()), text!("slip-rounded"))
            .add_slip_at(lines.texel, number::in_full(previous_u), text!("slip-not-climbed"));
        let blank = builder
            .ask(f, label, id!("column-span-f"), THREE_DECIMALS)
            .worked(lines.remainder)
            .named(name("f"))
            .add_slip_at(lines.remainder, number::in_full(left + (u - previous_u) * room), text!("slip-not-climbed"))
            .add_slip_at(
                lines.remainder,
                number::in_full(left + (u - previous_u) * c.value),
                text!("slip-old-denominator"),
            );
        if let Some(increment) = lines.increment
            && a.value < 0.0
        {
            blank.add_slip_at(increment, number::in_full(left - 2.0 * a.value), text!("slip-lost-minus"));
        }
    }
    builder.set_figure(&hyperbola.figure());
    builder.set_work_panel(text!("panel-interpolants"), vec![table.into()]);
    Some(())
}
