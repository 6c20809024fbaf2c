//! Why a pixel has its colour: B = E + ρ·ΣF·B for its patch, and the objects and patches that light it most.

use super::{first_namesake, format_radiosity, object_label, percent, significant, subject};
use crate::{
    algorithms::radiosity::{
        Radiosity,
        mesh::{PatchIx, PatchMesh, VisibleItem},
        reconstruction::PixelTerms,
    },
    base::{
        Rgb, Value, color,
        number::{self, fixed},
        text,
    },
    exhibit::{Exhibit, Formula, Panel, PanelContext, Row, RowAction, Subject, Table, Tone, columns, row},
    scene::{FaceId, Scene, render_options::Solver},
    step::Paused,
};
use std::collections::BTreeMap;

/// What a patch gets from all the patches of one object.
struct ObjectContribution {
    /// The face of the one that gives most.
    face: FaceId,
    patches: usize,
    factor: f32,
    light: Rgb,
}

/// Adds up the terms (j, Fij, Fij·Bj) for each object. Objects that share a name count as one. The terms are given
/// brightest first, and so are the objects returned.
fn by_object(scene: &Scene, mesh: &PatchMesh, terms: &[(PatchIx, f32, Rgb)]) -> Vec<(usize, ObjectContribution)> {
    let mut totals = BTreeMap::new();
    for &(j, factor, light) in terms {
        let polygon = mesh[j].centre.polygon;
        let none = ObjectContribution { face: mesh.geometry.id(polygon), patches: 0, factor: 0.0, light: Rgb::ZERO };
        let total = totals.entry(first_namesake(scene, mesh.geometry.object_of(polygon))).or_insert(none);
        total.patches += 1;
        total.factor += factor;
        total.light += light;
    }
    let mut totals = Vec::from_iter(totals);
    totals.sort_by(|a, b| b.1.light.element_sum().total_cmp(&a.1.light.element_sum()));
    totals
}

/// Each patch j that lights patch i, with the Fij that the solver uses and the light that comes through it.
fn received(paused: &Paused<Radiosity>, i: PatchIx) -> Vec<(PatchIx, f32, Rgb)> {
    let algorithm = &paused.algorithm;
    let state = &paused.state;
    let areas = &paused.algorithm.mesh().area_fractions;
    if algorithm.solver != Solver::Shooting {
        let row = algorithm.matrix.gathering_row(i, algorithm.matrix.row(i));
        return row.factors.iter().map(|&(j, factor)| (j, factor, factor * state.radiosity[j.index()])).collect();
    }
    // Shooting does not use row i here. What patch j has shot so far arrived through j's own row.
    let from = |j: PatchIx| {
        let factor = algorithm.matrix.cached_row(j)?.factor_to(i) * areas[j.index()] / areas[i.index()];
        (factor > 0.0).then(|| (j, factor, factor * (state.radiosity[j.index()] - state.unshot[j.index()])))
    };
    algorithm.mesh().indices().filter(|j| state.measured[j.index()]).filter_map(from).collect()
}

/// The radiosity equation with the numbers of the picked patch, and the objects and patches that light it most.
pub fn gathered(cx: &PanelContext) -> Option<Panel> {
    const SHOWN: usize = 4;
    let paused = cx.paused::<Radiosity>()?;
    let algorithm = &paused.algorithm;
    let radiosity = &paused.state.radiosity;
    let (pixel, i) = match cx.picked_pixel().map(|pixel| (pixel, algorithm.g_buffer().item(pixel))) {
        Some((pixel, VisibleItem::Patch(i))) => (pixel, i),
        Some((_, VisibleItem::Back)) => return Some(Panel::note(text!("gathered-back"))),
        _ => return Some(Panel::note(text!("hint-pick-patch"))),
    };
    let lighting = &algorithm.lighting;
    let mut terms = received(paused, i);
    terms.sort_by(|a, b| b.2.element_sum().total_cmp(&a.2.element_sum()));
    let sum: Rgb = terms.iter().map(|term| term.2).sum();
    let direct = lighting.direct.as_ref().map(|direct| direct[i.index()]);
    let arriving = sum + direct.unwrap_or_default();
    let emission = lighting.emission[i.index()];
    let reflectance = lighting.reflectance[i.index()];
    // The formula must come to the solver's own B, so H is worked back from that B.
    let held = radiosity[i.index()];
    let used = Rgb::select(reflectance.cmpgt(Rgb::ZERO), (held - emission).max(Rgb::ZERO) / reflectance, arriving);
    let [e, rho, h, b] =
        [format_radiosity(emission), number::rgb(reflectance, 2), format_radiosity(used), format_radiosity(held)];

    let (from_lights, plainly) = if direct.is_some() { (r"I_l\,N\!\cdot\!L + ", "Il·(N·L) + ") } else { ("", "") };
    let formula = Formula::default()
        .line(
            format!(
                r"B_i = E_i + {}\,{}",
                Tone::Diffuse.tex(r"\rho_i"),
                Tone::Light.tex(format!(r"({from_lights}\textstyle\sum F_{{ij}} B_j)"))
            ),
            format!("B = E + ρ·({plainly}ΣF·B)"),
        )
        .line(
            format!(r"= {e} + {} \cdot {}", Tone::Diffuse.tex(rho), Tone::Light.tex(h)),
            format!("  = {e} + {rho} · {h}"),
        )
        .line(format!("= {b}"), format!("  = {b}"));

    let share = |part: Rgb| percent(f64::from(part.element_sum() / arriving.element_sum().max(f32::MIN_POSITIVE)));
    let chip = |light: Rgb| Some(Tone::Exact(color::encode(light / light.max_element().max(f32::MIN_POSITIVE) * 0.8)));
    let lights = direct.map(|direct| Row {
        tone: chip(direct),
        ..row![text!("gathered-lights"), Value::Blank, Value::Blank, share(direct)]
    });
    let brightest = terms.iter().take(SHOWN).map(|&(j, factor, part)| Row {
        tone: chip(part),
        subject: Some(subject(j)),
        action: Some(RowAction::Edit(algorithm.pick(j))),
        ..row![j.0, significant(factor, 2), format_radiosity(radiosity[j.index()]), share(part)]
    });
    let patches = Table::new(columns!["patch-j", "fij", "bj", "of-arriving"], brightest);
    let largest = by_object(cx.scene, algorithm.mesh(), &terms).into_iter().take(SHOWN).map(|(object, total)| Row {
        tone: chip(total.light),
        subject: Some(Subject::Polygon(total.face)),
        ..row![object_label(cx.scene, object), total.patches, fixed(total.factor, 3), share(total.light)]
    });
    let objects = Table::new(
        columns!["seen-object", "seen-patches", "sum-fij", "of-arriving"],
        lights.into_iter().chain(largest),
    );

    let emitted: Rgb = terms.iter().map(|&(j, factor, _)| factor * lighting.emission[j.index()]).sum();
    let mut panel = Panel::note(text!("gathered-held", i = i.0)).with(formula);
    let mut total = emission + reflectance * used;
    if let Some(PixelTerms { source, reflectance, irradiance }) = paused.reconstruction().smooth_terms(pixel) {
        total = source + reflectance * irradiance;
        let [e, rho, h] = [format_radiosity(source), number::rgb(reflectance, 2), format_radiosity(irradiance)];
        panel = panel.with(Exhibit::Note(text!(
            "gathered-pixel",
            e = e,
            rho = rho,
            h = h,
            color = format_radiosity(total)
        )));
    }
    let panel = panel.fact("total", format_radiosity(total));
    let redness = fixed(held.x / held.y.max(f32::MIN_POSITIVE), 1);
    let panel = panel
        .with(objects)
        .with(patches)
        .fact("patch", i.0)
        .fact("b", format_radiosity(held))
        .fact("red-to-green", redness);
    Some(panel.fact("direct", share(emitted + direct.unwrap_or_default())).fact("seen", terms.len()))
}
