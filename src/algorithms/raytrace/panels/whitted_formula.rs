//! The formula I = Ilocal + kr·Ir + kt·It for the current ray, filled in as its values become known.

use super::{InspectedTree, shadow_outcome, tone};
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

const LOCAL_TERM: &str = r"I_{\text{local}}";

/// The lighting of the current ray's hit so far, and the transmittance of each of its shadow rays.
fn lighting(cx: &PanelContext, inspected: &InspectedTree) -> Option<(LightingRecord, Vec<(usize, Rgb)>)> {
    let tracer = &inspected.tracer;
    let node = &inspected.tree.nodes[inspected.current()];
    if !inspected.has_reached(node.intersected_at) {
        return None;
    }
    let (surface, _) = tracer.surface(&node.ray, node.hit?);
    let mut record = LightingRecord::new(surface.polygon);
    if inspected.has_reached(node.lit_at) {
        uninterrupted(tracer.local(&surface, Place::NOWHERE, &mut |event: Event<Detail>| {
            if let Detail::Light(lighting) = event.detail {
                record.add(event.line, lighting);
            }
            Ok(())
        }));
    } else if let Some(so_far) = cx.step?.lighting_so_far() {
        record = so_far;
    }
    let cast = node.shadows.iter().filter(|(.., step)| inspected.has_reached(*step));
    Some((record, cast.map(|(light, shadow, _)| (*light as usize, shadow.transmittance)).collect()))
}

/// The lighting of the current ray's hit so far.
pub fn lighting_record(cx: &PanelContext) -> Option<LightingRecord> {
    Some(lighting(cx, &InspectedTree::of(cx)?)?.0)
}

/// The vectors of the lighting model at the current ray's hit.
pub fn vectors(cx: &PanelContext) -> Option<Panel> {
    InspectedTree::panel(cx, |inspected| match lighting(cx, inspected) {
        Some((record, _)) => lighting_diagram::figure(cx, &inspected.tracer.scene, &record),
        None => Panel::note(text!("vectors-no-hit")),
    })
}

/// The terms of `local`: the emitted and ambient light, and then each light with its shadow ray.
fn local_terms_table(inspected: &InspectedTree, record: &LightingRecord, passed: &[(usize, Rgb)]) -> Table {
    let scene = &inspected.tracer.scene;
    let rgb = |color: Option<Rgb>| color.map_or(Value::Unknown, |color| number::rgb(color, 3).into());
    let base = record.base.unwrap_or_default();
    let emitted = scene.material(record.polygon).emit;
    let mut rows = Vec::new();
    if emitted != Rgb::ZERO {
        rows.push(row![id!("formula-emitted"), Value::Blank, rgb(Some(emitted))]);
    }
    rows.push(Row { tone: Some(Tone::Ambient), ..row![id!("formula-ambient"), Value::Blank, rgb(record.ambient())] });
    for number in 0..scene.lights.len() {
        let passed = passed.iter().find(|(light, _)| *light == number).map(|&(_, passed)| passed);
        let is_settled = passed.is_some() || record.sums.is_some() || record.lights.len() > number + 1;
        let shadow = match passed {
            Some(passed) => shadow_outcome(passed).into(),
            None if is_settled => id!("tree-not-cast").into(),
            None => Value::Unknown,
        };
        let light_terms = if is_settled { record.lights.get(number) } else { None };
        let matte = passed.unwrap_or(Rgb::ONE);
        let glossy = passed.map_or(Rgb::ONE, |passed| highlight_visibility(scene, passed));
        let adds = light_terms.map(|light_terms| {
            light_terms.diffuse * diffuse_color(scene, base.color) * matte + light_terms.specular * base.gloss * glossy
        });
        let cells = row![text!("world-light-numbered", number = number + 1), shadow, rgb(adds)];
        rows.push(Row { tone: Some(Tone::Light), subject: Some(Subject::Light(number)), ..cells });
    }
    Table::new(columns!["local-part", "shadow-ray", "local-adds"], rows)
}

/// The colours of the eye rays of the pixel in focus.
struct EyeRayColors(Vec<Rgb>);

/// The formula for the current ray. For a finished pixel with several samples, their mean follows it.
pub fn panel(cx: &PanelContext) -> Option<Panel> {
    let panel = ray_panel(cx)?;
    if !cx.at_end || cx.scene.options.samples <= 1 {
        return Some(panel);
    }
    let Some(pixel) = cx.focused_pixel() else { return Some(panel) };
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
        let tree = &inspected.tree;
        let at = inspected.current();
        let node = &tree.nodes[at];
        let rgb = |color| number::rgb(color, 3);
        let once = |step, color| if inspected.has_reached(step) { rgb(color).to_string() } else { "?".to_owned() };
        // Each row has a tone, a name in TeX and in plain text, and a value.
        let mut rows: Vec<(Tone, [&str; 2], String)> = Vec::new();
        let has_terms = node.hit.is_some() || !inspected.has_reached(node.intersected_at);
        if has_terms {
            rows.push((Tone::Ink, [LOCAL_TERM, "Ilocal"], once(node.lit_at, node.terms.local)));
            let terms = [(RayKind::Reflected, ["k_r I_r", "kr·Ir"]), (RayKind::Transmitted, ["k_t I_t", "kt·It"])];
            for (kind, names) in terms {
                let k = node.terms.coefficient(kind);
                let child = tree.children(at).find(|&child| tree.nodes[child].index.kind() == kind);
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
        }
        rows.push((Tone::Accent, ["I", "I"], once(node.returned_at, node.color)));

        let symbols =
            format!(r"I = {LOCAL_TERM} + {} + {}", Tone::Reflected.tex("k_r I_r"), Tone::Transmitted.tex("k_t I_t"));
        let mut formula = Formula::default().line(symbols, "I = Ilocal + kr·Ir + kt·It");
        let typeset = |(tone, [name, _], value): &(Tone, [&str; 2], String)| {
            let value = value.replace('×', r"\times").replace('?', r"{\,?}");
            format!("{} &{}", tone.tex(name), tone.tex(format!("{{}}= {value}")))
        };
        let aligned: Vec<String> = rows.iter().map(typeset).collect();
        formula.lines.push(format!(r"\begin{{aligned}} {} \end{{aligned}}", aligned.join(r" \\ ")));
        formula.plain.extend(rows.iter().map(|(_, [_, name], value)| format!("{name:>6} = {value}").into()));

        let outcome = inspected.outcome(node).unwrap_or("?".into());
        let heading = text!("tree-heading", ray = node.index.name(), level = node.index.level(), outcome = outcome);
        let whitted = node.terms;
        let lighting = lighting(cx, inspected);
        let is_inside = cx.step.is_some_and(|step| step.line().is_inner());
        let panel = match &lighting {
            Some((record, visibility)) if is_inside => {
                let local = PhongSum { scene: &inspected.tracer.scene, record, is_lit_elsewhere: false, visibility };
                Panel::note(local.with_color(heading)).with(local.formula(LOCAL_TERM))
            }
            Some((record, passed)) => {
                Panel::note(heading).with(formula).with(local_terms_table(inspected, record, passed))
            }
            None => Panel::note(heading).with(formula),
        };
        panel
            .fact("local", rgb(whitted.local))
            .fact("ir", rgb(whitted.reflected))
            .fact("it", rgb(whitted.transmitted))
            .fact("total", rgb(node.color))
            .fact("kr", format_weight(whitted.kr))
            .fact("kt", format_weight(whitted.kt))
            .fact("weight", number::short(node.weight.max_element()))
            .fact("ray", node.index.name())
    })
}
