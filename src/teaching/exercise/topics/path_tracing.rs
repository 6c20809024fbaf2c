//! One path through a grey room: its throughput at each hit, the light that it gathers, and its pixel's mean.
//!
//! In the easy exercise the path finds its light by hitting walls that glow. In the hard one it samples the light source at
//! every hit, and plays Russian roulette.

use super::blanks_and_graph_paper::label_toward;
use crate::{
    algorithms::pathtrace::{PathTracer, PathVertex},
    base::{Pixel, Rgb, Text, Value, YAxis, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Mark, Table, Tone, columns, row},
    scene::Scene,
    teaching::{
        exercise::{
            Difficulty,
            blank::THREE_DECIMALS,
            engine_run::EngineRun,
            rng::Rng,
            sheet_builder::{SheetBuilder, card},
        },
        working::{LineId, formula::sum},
    },
};
use glam::DVec2;

/// The number of paths of the pixel, and the number of hits of the one that the student follows.
const PATHS: u32 = 4;
const HITS: usize = 4;

const WALLS: [(&str, [[i32; 3]; 4]); 6] = [
    ("ceiling", [[-1, 1, -1], [1, 1, -1], [1, 1, 1], [-1, 1, 1]]),
    ("floor", [[-1, -1, 1], [1, -1, 1], [1, -1, -1], [-1, -1, -1]]),
    ("left wall", [[-1, -1, 1], [-1, -1, -1], [-1, 1, -1], [-1, 1, 1]]),
    ("right wall", [[1, -1, -1], [1, -1, 1], [1, 1, 1], [1, 1, -1]]),
    ("back wall", [[-1, -1, -1], [1, -1, -1], [1, 1, -1], [-1, 1, -1]]),
    ("front wall", [[1, -1, 1], [-1, -1, 1], [-1, 1, 1], [1, 1, 1]]),
];

/// Draws a closed room, and picks a pixel of a camera inside it.
pub fn path_setup(rng: &mut Rng, difficulty: Difficulty) -> String {
    let is_hard = difficulty.is_hard();
    let mut objects = String::new();
    for (name, vertices) in WALLS {
        let emit = match name {
            "ceiling" => rng.integer(4, 8),
            _ if is_hard => 0,
            _ => rng.integer(0, 3),
        };
        let kd = rng.tenths(5, 9);
        objects += &format!("{{ name = '{name}', polygon = {vertices:?}, color = 1, kd = {kd}, emit = {emit} }}, ");
    }
    let method = if is_hard {
        "sample_lamps = true, roulette = true"
    } else {
        "sample_lamps = false, roulette = false, bounces = 3"
    };
    format!(
        "image.size = [32, 32]
        camera = {{ eye = [0, 0, 0.9], fov = 90 }}
        render = {{ algorithm = 'pathtrace', paths = {PATHS}, exposure = 0.12, {method} }}
        light = []
        view = {{ pixel = [{}, {}], by = 'ray', panels = [['world'], ['path', 'code']] }}
        object = [{objects}]",
        rng.integer(0, 31),
        rng.integer(0, 31)
    )
}

/// What the sheet says about one hit, and what the engine found there.
struct Hit {
    surface: Text,
    reflectance: f64,
    emission: f64,
    throughput: f64,
    contribution: f64,
    survival_probability: f64,
}

impl Hit {
    fn new(scene: &Scene, vertex: &PathVertex) -> Option<Self> {
        let polygon = vertex.polygon?;
        let material = scene.material(polygon);
        Some(Self {
            surface: scene.object_name(scene.geometry.object_of(polygon))?,
            reflectance: grey(material.kd),
            emission: grey(material.emit),
            throughput: grey(vertex.throughput),
            contribution: grey(vertex.contribution),
            survival_probability: vertex.survival_probability.into(),
        })
    }

    /// The direct light D that the shadow ray brought.
    fn direct_light(&self) -> f64 {
        self.contribution / (self.throughput * self.reflectance)
    }
}

fn grey(color: Rgb) -> f64 {
    color.x.into()
}

/// Whether a path has the right length, and finds light at enough of its hits for every throughput to matter.
fn is_suitable(hits: &[Hit], is_hard: bool) -> bool {
    if hits.len() != HITS {
        return false;
    }
    if is_hard {
        return hits.iter().all(|hit| hit.emission == 0.0 && (0.1..5.0).contains(&hit.direct_light()));
    }
    hits[1..].iter().all(|hit| hit.emission > 0.0)
}

/// Where the figure has the eye, which is point 0, and each hit. The path is drawn as a zigzag.
fn figure_point(k: usize) -> DVec2 {
    DVec2::new(k as f64, if k.is_multiple_of(2) { 1.0 } else { 0.0 })
}

/// The ray that arrives at hit `k`.
fn ray_to(k: usize, tone: Tone) -> Mark {
    Mark::arrow(figure_point(k - 1), figure_point(k), tone)
}

fn figure(hits: &[Hit], is_hard: bool) -> Canvas {
    let eye = figure_point(0);
    let mut marks =
        vec![Mark::dot(eye, Tone::Eye), label_toward(eye, DVec2::Y, text!("exercise-path-tracing.eye"), Tone::Eye)];
    for (k, hit) in (1..).zip(hits) {
        let at = figure_point(k);
        let outward = DVec2::new(0.0, 2.0 * at.y - 1.0);
        let half = DVec2::new(0.35, 0.0);
        let tone = if hit.emission > 0.0 { Tone::Light } else { Tone::Muted };
        let middle = figure_point(k - 1).midpoint(at);
        marks.extend([
            Mark::line(at - half, at + half, tone).weight(3.0),
            label_toward(
                at,
                outward,
                text!("exercise-path-tracing.surface", k = k, name = hit.surface.clone()),
                Tone::Ink,
            ),
            ray_to(k, Tone::Ink),
            label_toward(middle, DVec2::new(-1.0, outward.y), format!("β{}", subscript(k)), Tone::Ink),
        ]);
        if is_hard {
            let source = at - 0.5 * outward;
            marks.push(Mark::arrow(source, at, Tone::Light).dashed());
            marks.push(label_toward(source, -outward, format!("D{}", subscript(k)), Tone::Light));
        }
    }
    Canvas { y_axis: YAxis::Up, ..Canvas::diagram(DVec2::new(-0.4, -0.45), DVec2::new(4.8, 1.45), marks) }
}

fn subscript(k: usize) -> char {
    ['₀', '₁', '₂', '₃', '₄'][k]
}

/// Asks for the throughput at each hit after the first, and returns the lines of all the throughputs.
fn ask_throughputs(
    builder: &mut SheetBuilder,
    table: &mut Table,
    hits: &[Hit],
    reflectances: &[LineId],
) -> Vec<LineId> {
    let mut lines = vec![builder.given("β_1", text!("working-path.first"), 1)];
    for (i, hit) in hits.iter().enumerate().skip(1) {
        let k = i + 1;
        let last = &hits[i - 1];
        let scattered = lines[i - 1] * reflectances[i - 1];
        let has_survived = builder.is_hard() && k == HITS;
        let line = if has_survived {
            let p = builder.line("p", text!("working-path.probability"), scattered.clone());
            builder
                .ask_in_list("p", number::in_full(last.survival_probability).into(), THREE_DECIMALS)
                .worked(p)
                .named(text!("exercise-path-tracing.probability"))
                .add_slip_at(p, number::in_full(last.reflectance), text!("slip-throughput-restarted"));
            builder.line(format!("β_{k}"), text!("working-path.survivor"), scattered / p)
        } else {
            builder.line(format!("β_{k}"), text!("working-path.throughput"), scattered)
        };
        builder.sheet.working.highlight(line, [ray_to(k, Tone::Accent).weight(2.0)]);
        let blank = builder.ask(&mut table.rows[i].cells[3], hit_label(k), text!("column-throughput"), THREE_DECIMALS);
        blank.worked(line).named(text!("exercise-path-tracing.throughput", k = k));
        if has_survived {
            blank.add_slip_at(line, number::in_full(last.survival_probability), text!("slip-roulette-unweighted"));
            blank.add_slip_at(
                line,
                number::in_full(last.survival_probability.powi(2)),
                text!("slip-roulette-multiplied"),
            );
        } else {
            blank.add_slip_at(
                line,
                number::in_full(last.throughput * hit.reflectance),
                text!("slip-reflectance-ahead"),
            );
            blank.add_slip_at(line, number::in_full(last.reflectance), text!("slip-throughput-restarted"));
        }
        lines.push(line);
    }
    lines
}

/// Asks for the light that hit `k` adds, given the lines of its throughput and its reflectance.
fn ask_contribution(
    builder: &mut SheetBuilder,
    table: &mut Table,
    k: usize,
    hit: &Hit,
    [beta, rho]: [LineId; 2],
) -> LineId {
    let cells = &mut table.rows[k - 1].cells;
    let (line, wrong_value, slip) = if builder.is_hard() {
        let direct = builder.given(format!("D_{k}"), text!("working-path.direct"), cells[2].clone());
        let line = builder.line(format!("c_{k}"), text!("working-path.reflected"), beta * rho * direct);
        (line, hit.contribution / hit.reflectance, text!("slip-direct-not-reflected"))
    } else {
        let emitted = builder.given(format!("L_{{e{k}}}"), text!("working-path.emission"), cells[2].clone());
        let line = builder.line(format!("c_{k}"), text!("working-path.emitted"), beta * emitted);
        (line, hit.contribution * hit.reflectance, text!("slip-emission-reflected"))
    };
    builder.sheet.working.highlight(line, (1..=k).map(|k| ray_to(k, Tone::Accent).weight(2.0)));
    builder
        .ask(&mut cells[4], hit_label(k), text!("column-path-adds"), THREE_DECIMALS)
        .worked(line)
        .named(text!("exercise-path-tracing.contribution", k = k))
        .add_slip_at(line, number::in_full(wrong_value), slip)
        .add_slip_at(line, number::in_full(hit.contribution / hit.throughput), text!("slip-no-throughput"));
    line
}

fn hit_label(k: usize) -> Text {
    text!("label-hit", k = k)
}

/// Names the first step on a line within one path of a pixel.
fn on_path(line: &str, pixel: Pixel, number: u32) -> Anchor {
    Anchor { line: Some(line.to_owned()), item: Some(number), ..Anchor::at(pixel) }
}

pub fn path(builder: &mut SheetBuilder, run: &mut EngineRun) -> Option<()> {
    let pixel = run.view.pixel?;
    let is_hard = builder.is_hard();
    let tracer = PathTracer::new(&run.scene);
    let (chosen, hits) = (0..PATHS).find_map(|number| {
        let vertices = PathVertex::all_of(&tracer.path_steps(pixel, number));
        let hits: Vec<Hit> = vertices.iter().map(|vertex| Hit::new(&run.scene, vertex)).collect::<Option<_>>()?;
        is_suitable(&hits, is_hard).then_some((number, hits))
    })?;
    let radiance = |number| grey(tracer.path_radiance(pixel, number));
    let others = Vec::from_iter((0..PATHS).filter(|&it| it != chosen).map(|it| number::fixed(radiance(it), 2)));
    builder.sheet.statement = text!("exercise-path-tracing.statement", a = others[0], b = others[1], c = others[2]);

    let rows = (1_usize..).zip(&hits).map(|(k, hit)| {
        let light = if is_hard { number::fixed(hit.direct_light(), 2) } else { number::short(hit.emission) };
        let [throughput, contribution] = [hit.throughput, hit.contribution].map(number::in_full);
        row![k, number::fixed(hit.reflectance, 1), light, throughput, contribution]
    });
    let columns = if is_hard {
        columns!["bounce", "rho", "direct-light", "throughput", "path-adds"]
    } else {
        columns!["bounce", "rho", "emitted-radiance", "throughput", "path-adds"]
    };
    let mut table = Table::new(columns, rows);
    let mut reflectances = Vec::new();
    for (k, row) in (1_usize..).zip(&table.rows) {
        reflectances.push(builder.given(format!("ρ_{k}"), text!("working-path.reflectance"), row.cells[1].clone()));
    }

    builder.begin_stage(text!("exercise-path-tracing.throughputs"), on_path("eye", pixel, chosen));
    let throughputs = ask_throughputs(builder, &mut table, &hits, &reflectances);
    builder.begin_stage(text!("exercise-path-tracing.contributions"), on_path("eye", pixel, chosen));
    let mut contributions = Vec::new();
    for (i, hit) in hits.iter().enumerate() {
        contributions.push(ask_contribution(builder, &mut table, i + 1, hit, [throughputs[i], reflectances[i]]));
    }

    let written = on_path("write", pixel, PATHS - 1);
    builder.begin_stage(text!("exercise-path-tracing.totals"), on_path("write", pixel, chosen));
    let own = builder.line("L", text!("working-path.radiance"), sum(contributions));
    let mut estimates = vec![own];
    for (name, other) in ["L_a", "L_b", "L_c"].into_iter().zip(others) {
        estimates.push(builder.given(name, text!("working-path.other"), other));
    }
    let count = builder.given("n", text!("working-path.count"), PATHS);
    let mean = builder.line("L_{mean}", text!("working-path.mean"), sum(estimates) / count);
    builder
        .ask_in_list("L", number::in_full(radiance(chosen)).into(), THREE_DECIMALS)
        .worked(own)
        .named(text!("exercise-path-tracing.radiance"))
        .add_slip_at(own, number::in_full(radiance(chosen) / HITS as f64), text!("slip-hits-averaged"));
    let pixel_value = run.value(&written, "gain")?.as_number()?.value;
    builder
        .ask_in_list(text!("label-pixel-mean"), Value::from(number::in_full(pixel_value)), THREE_DECIMALS)
        .worked(mean)
        .add_slip_at(mean, number::in_full(pixel_value * f64::from(PATHS)), text!("slip-paths-summed"));
    let list = builder.take_list();
    builder.sheet.given = vec![card("path", table.select_columns(&["bounce", "rho", &table.columns[2].id]))];
    let answers = table.select_columns(&["bounce", "throughput", "path-adds"]);
    builder.set_work_panel(text!("practice-working"), vec![answers.into(), list.into()]);
    builder.set_figure(&card("path", figure(&hits, is_hard)));
    Some(())
}
