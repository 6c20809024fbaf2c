//! The exercise on the laws of reflection and refraction, at one hit or two.

use crate::{
    base::{Mistake, Value, id, number, text},
    engine::timeline::Anchor,
    exhibit::{Canvas, Legend, Mark, MarkShape, Table, Tone, columns, row},
    teaching::{
        exercise::{
            Difficulty,
            blank::{BlankKind, numbers},
            engine_run::EngineRun,
            rng::Rng,
            sheet_builder::{SheetBuilder, card, number_of, on_line, static_canvas},
        },
        working::{
            LineId,
            formula::{asin, nothing, sin, when},
        },
    },
};
use glam::DVec2;

/// The radius of the arc that marks an angle in the figure.
const ARC_RADIUS: f64 = 0.3;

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

/// Works the laws of reflection and refraction at one hit. Returns the lines of θᵣ, sin θₜ and θₜ.
fn work_hit(builder: &mut SheetBuilder, [from, into]: [Value; 2], incidence: f64) -> [LineId; 3] {
    let from = builder.given("n_1", id!("working-refraction.from"), from);
    let into = builder.given("n_2", id!("working-refraction.into"), into);
    let incidence = builder.given("θ_i", id!("working-refraction.incidence"), number::trimmed(incidence, 1).degrees());
    let working = &mut builder.sheet.working;
    let reflection = working.angle("θ_r", id!("working-refraction.reflection"), incidence);
    let sine = working.line("sin θ_t", id!("working-refraction.sine"), from / into * sin(incidence));
    let refraction = when(sine.le(1.0), asin(sine), nothing());
    [reflection, sine, working.angle("θ_t", id!("working-refraction.refraction"), refraction)]
}

/// Marks the angle that a ray from `at` makes with `axis`, toward `side`.
fn angle_marks(at: DVec2, [axis, side]: [DVec2; 2], radians: f64, label: &str, tone: Tone) -> [Mark; 3] {
    let toward = |angle: f64, radius: f64| at + (axis * angle.cos() + side * angle.sin()) * radius;
    let arc = Vec::from_iter((0..=12).map(|step| toward(radians * f64::from(step) / 12.0, ARC_RADIUS)));
    [
        Mark::new(MarkShape::Filled([&[at], &arc[..]].concat()), tone).opacity(0.25),
        Mark::new(MarkShape::Polyline(arc), tone),
        Mark::text(toward(radians / 2.0, 1.5 * ARC_RADIUS), label, tone),
    ]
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
        let [reflection, snell, refraction] = work_hit(builder, [law("from")?, law("into")?], incidence);
        let working = &mut builder.sheet.working;
        working.highlight(reflection, angle_marks(at, [normal, side], incidence.to_radians(), "θᵣ", Tone::Accent));
        if sine <= 1.0 {
            for line in [snell, refraction] {
                working.highlight(line, angle_marks(at, [-normal, side], sine.asin(), "θₜ", Tone::Accent));
            }
        }
        let swapped_sine = sine / ratio / ratio;
        let (swapped, explanation) = if swapped_sine > 1.0 {
            (Value::Absent, text!("slip-indices-no-ray"))
        } else {
            (angle(swapped_sine.asin().to_degrees()).into(), text!("slip-indices"))
        };
        builder
            .ask(&mut line.cells[4], label.clone(), id!("column-reflection"), aimed(normal, Tone::Reflected))
            .worked(reflection)
            .named(text!("label-reflection", hit = hit))
            .add_slip_at(reflection, angle(90.0 - incidence), text!("slip-from-surface"));
        builder
            .ask(&mut line.cells[5], label, id!("column-refraction"), aimed(-normal, Tone::Transmitted))
            .worked(refraction)
            .named(text!("label-refraction", hit = hit))
            .add_slip_at(snell, swapped, explanation)
            .add_slip_at(snell, angle(incidence * ratio), text!("slip-no-sines"))
            .add_slip(angle(90.0 - sine.asin().to_degrees()), text!("slip-from-surface"));
        table.rows.push(line);
        let mut figure = static_canvas(&slice)?;
        // The table has the size of each angle, so the figure only names the one that is given here.
        figure.marks.retain(|mark| !matches!(mark.shape, MarkShape::Dot(_)) && mark.label.is_none());
        figure.marks.extend(angle_marks(at, [normal, -side], incidence.to_radians(), "θᵢ", Tone::Muted));
        let legend = Legend::Keys(vec![
            (Tone::Eye, text!("figure-incident-ray")),
            (Tone::Reflected, text!("figure-reflected-ray")),
            (Tone::Transmitted, text!("figure-refracted-ray")),
        ]);
        builder.set_figure(&card("slice", Canvas { legend, ..figure }));
    }
    builder.sheet.on_paper = Vec::from_iter(builder.sheet.stages[0].figure.clone());
    builder.sheet.on_paper.push(card("snell", table.select_columns(&["hit", "from", "into", "incidence"])));
    builder.set_work_panel(text!("panel-snell"), vec![table.into()]);
    builder.add_mistake_slip(text!("slip-indices"), Mistake::IndexNotInverted);
    Some(())
}
