//! I = local + kr·Ir + kt·It for the current ray, filled in as its values return.

use super::{InspectedTree, tone};
use crate::{
    algorithms::raytrace::{Detail, RayKind, RayTracer, explain::format_weight, ray_tree::RayTree},
    base::{Rgb, Value, id, number, sliced_task::pause, text},
    exhibit::{
        Formula, Identity, Panel, PanelContext, Row, Subject, Table, Tone, columns, lighting_diagram,
        phong_sum::{PhongSum, mean_of},
        row,
    },
    pipeline::shading::{
        LightingRecord,
        phong::{diffuse_color, highlight_visibility},
    },
    step::{Event, Place, uninterrupted},
};

/// The lighting of the current ray's hit as far as it has come, and what its shadow rays have let through.
fn lighting(cx: &PanelContext, inspected: &InspectedTree) -> Option<(LightingRecord, Vec<(usize, Rgb)>)> {
    let (tracer, node) = (&inspected.tracer, &inspected.tree.nodes[inspected.current()]);
    let (surface, _) = tracer.surface(&node.ray, node.hit.filter(|_| inspected.has_reached(node.intersected_at))?);
    let mut working = LightingRecord::new(surface.polygon);
    if inspected.has_reached(node.lit_at) {
        uninterrupted(tracer.local(&surface, Place::NOWHERE, &mut |event: Event<Detail>| {
            if let Detail::Light(lighting) = event.detail {
                working.add(event.line, lighting);
            }
            Ok(())
        }));
    } else if let Some(so_far) = cx.step?.lighting_so_far() {
        working = so_far;
    }
    let cast = node.shadows.iter().filter(|(.., time)| inspected.has_reached(*time));
    Some((working, cast.map(|(light, shadow, _)| (*light as usize, shadow.transmittance)).collect()))
}

/// That lighting alone.
pub fn working(cx: &PanelContext) -> Option<LightingRecord> {
    Some(lighting(cx, &InspectedTree::of(cx)?)?.0)
}

pub fn vectors(cx: &PanelContext) -> Option<Panel> {
    InspectedTree::panel(cx, |inspected| match lighting(cx, inspected) {
        Some((working, _)) => lighting_diagram::figure(cx, &inspected.tracer.scene, &working),
        None => Panel::note(text!("vectors-no-hit")),
    })
}

/// What makes up `local`: the light that needs no lamp, then each lamp with its shadow ray.
fn local_terms_table(inspected: &InspectedTree, working: &LightingRecord, passed: &[(usize, Rgb)]) -> Table {
    let (scene, rgb) = (&inspected.tracer.scene, |color: Option<Rgb>| {
        color.map_or(Value::Unknown, |color| number::rgb(color, 3).into())
    });
    let (base, emitted) = (working.base.unwrap_or_default(), scene.material(working.polygon).emit);
    let mut rows =
        Vec::from_iter((emitted != Rgb::ZERO).then(|| row![id!("formula-emitted"), Value::Blank, rgb(Some(emitted))]));
    rows.push(Row { tone: Some(Tone::Ambient), ..row![id!("formula-ambient"), Value::Blank, rgb(working.ambient())] });
    for number in 0..scene.lights.len() {
        let passed = passed.iter().find(|(light, _)| *light == number).map(|&(_, passed)| passed);
        let is_settled = passed.is_some() || working.sums.is_some() || working.lights.len() > number + 1;
        let shadow = match passed {
            Some(Rgb::ZERO) => id!("tree-blocked").into(),
            Some(Rgb::ONE) => id!("tree-clear").into(),
            Some(passed) => text!("tree-passed", passed = format_weight(passed)).into(),
            None if is_settled => id!("tree-not-cast").into(),
            None => Value::Unknown,
        };
        let beam = working.lights.get(number).filter(|_| is_settled);
        let [matte, glossy] =
            [passed, passed.map(|passed| highlight_visibility(scene, passed))].map(|it| it.unwrap_or(Rgb::ONE));
        let adds = beam
            .map(|beam| beam.diffuse * diffuse_color(scene, base.color) * matte + beam.specular * base.gloss * glossy);
        let cells = row![text!("world-light-numbered", number = number + 1), shadow, rgb(adds)];
        rows.push(Row { tone: Some(Tone::Light), subject: Some(Subject::Light(number)), ..cells });
    }
    Table::new(columns!["local-part", "shadow-ray", "local-adds"], rows)
}

/// The colours of the eye rays of the pixel in focus.
struct EyeRayColors(Vec<Rgb>);

pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let panel = ray_panel(cx)?;
    let Some(pixel) = cx.focused_pixel().filter(|_| cx.at_end && cx.scene.options.samples > 1) else {
        return Some(panel);
    };
    let tracer = RayTracer::new(cx.scene);
    let samples = cx.cached((Identity::of(cx.scene), pixel), || async move {
        let mut colors = Vec::new();
        for sample in 0..tracer.samples() {
            colors.push(RayTree::trace(&tracer, pixel, sample).root().color);
            pause().await;
        }
        EyeRayColors(colors)
    })?;
    let (line, mean) = mean_of(&samples.0);
    Some(panel.with(line).fact("mean", number::rgb(mean, 3)))
}

fn ray_panel(cx: &PanelContext) -> Option<Panel> {
    InspectedTree::panel(cx, |inspected| {
        let (tree, at) = (&inspected.tree, inspected.current());
        let (node, rgb) = (&tree.nodes[at], |color| number::rgb(color, 3));
        let once = |time, color| if inspected.has_reached(time) { rgb(color).to_string() } else { "?".to_owned() };
        // Each row is a tone, a name in TeX and in plain text, and what the name comes to.
        let mut rows: Vec<(Tone, [&str; 2], String)> = Vec::new();
        let has_terms = node.hit.is_some() || !inspected.has_reached(node.intersected_at);
        rows.extend(has_terms.then(|| (Tone::Ink, [r"\mathrm{local}", "local"], once(node.lit_at, node.terms.local))));
        let terms = [(RayKind::Reflected, ["k_r I_r", "kr·Ir"]), (RayKind::Transmitted, ["k_t I_t", "kt·It"])];
        for (kind, names) in terms.into_iter().filter(|_| has_terms) {
            let (k, child) =
                (node.terms.coefficient(kind), tree.children(at).find(|&child| tree.nodes[child].index.kind() == kind));
            let value = match child.map(|child| &tree.nodes[child]) {
                _ if !inspected.has_reached(node.lit_at) => "?".to_owned(),
                None => "0".to_owned(),
                Some(child) if !inspected.has_reached(child.returned_at) => format!("{} × ?", format_weight(k)),
                Some(child) if rgb(k * child.color).is_grey() => {
                    format!("{} × {} = {}", format_weight(k), rgb(child.color), rgb(k * child.color))
                }
                Some(child) => format!("{} × {}", format_weight(k), rgb(child.color)),
            };
            rows.push((tone(kind), names, value));
        }
        rows.push((Tone::Accent, ["I", "I"], once(node.returned_at, node.color)));

        let symbols = format!(
            r"I = \mathrm{{local}} + {} + {}",
            Tone::Reflected.tex("k_r I_r"),
            Tone::Transmitted.tex("k_t I_t")
        );
        let mut formula = Formula::default().line(symbols, "I = local + kr·Ir + kt·It");
        let typeset = |(tone, [name, _], value): &(Tone, [&str; 2], String)| {
            let value = value.replace('×', r"\times").replace('?', r"{\,?}");
            format!("{} &{}", tone.tex(name), tone.tex(format!("{{}}= {value}")))
        };
        let aligned: Vec<String> = rows.iter().map(typeset).collect();
        formula.lines.push(format!(r"\begin{{aligned}} {} \end{{aligned}}", aligned.join(r" \\ ")));
        formula.plain.extend(rows.iter().map(|(_, [_, name], value)| format!("{name:>5} = {value}").into()));

        let outcome = inspected.outcome(node).unwrap_or("?".into());
        let heading = text!("tree-heading", ray = node.index.name(), level = node.index.level(), outcome = outcome);
        let (sum, lighting) = (node.terms, lighting(cx, inspected));
        let is_inside = cx.step.is_some_and(|step| step.line().is_inner());
        let panel = match &lighting {
            Some((record, visibility)) if is_inside => {
                let local = PhongSum { scene: &inspected.tracer.scene, record, is_lit_elsewhere: false, visibility };
                Panel::note(local.with_color(heading)).with(local.formula(r"\mathrm{local}"))
            }
            Some((working, passed)) => {
                Panel::note(heading).with(formula).with(local_terms_table(inspected, working, passed))
            }
            None => Panel::note(heading).with(formula),
        };
        let colors: [(&str, Rgb); 4] =
            [("local", sum.local), ("ir", sum.reflected), ("it", sum.transmitted), ("total", node.color)];
        colors
            .into_iter()
            .fold(panel, |panel, (name, color)| panel.fact(name, rgb(color)))
            .fact("kr", format_weight(sum.kr))
            .fact("kt", format_weight(sum.kt))
            .fact("weight", number::short(node.weight.max_element()))
            .fact("ray", node.index.name())
    })
}
