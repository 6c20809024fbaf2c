//! Why a pixel has its colour: B = E + ρ·ΣF·B for its patch, and the objects and patches that light it most.

use super::{light, percent, significant, subject};
use crate::{
    algorithms::radiosity::{
        Radiosity,
        mesh::{Item, Mesh, PatchIx},
    },
    base::{
        Rgb, Value, color,
        number::{self, fixed},
        text,
    },
    exhibit::{Exhibit, Formula, Link, Panel, PanelContext, Row, Subject, Table, Tone, columns, row},
    scene::FaceId,
};
use std::collections::BTreeMap;

/// What a patch gets from all the patches of one object.
struct Total {
    /// The face of the one that gives most.
    face: FaceId,
    patches: usize,
    factor: f32,
    light: Rgb,
}

/// Adds up the terms (j, Fij, Fij·Bj) for each object. Both come brightest first.
fn by_object(mesh: &Mesh, terms: &[(PatchIx, f32, Rgb)]) -> Vec<(usize, Total)> {
    let mut totals = BTreeMap::new();
    for &(j, factor, light) in terms {
        let polygon = mesh[j].centre.polygon;
        let none = Total { face: mesh.geometry.id(polygon), patches: 0, factor: 0.0, light: Rgb::ZERO };
        let total = totals.entry(mesh.geometry.object_of(polygon)).or_insert(none);
        total.patches += 1;
        total.factor += factor;
        total.light += light;
    }
    let mut totals = Vec::from_iter(totals);
    totals.sort_by(|a, b| b.1.light.element_sum().total_cmp(&a.1.light.element_sum()));
    totals
}

pub fn gathered(cx: &PanelContext) -> Option<Panel> {
    const SHOWN: usize = 4;
    let moment = cx.moment::<Radiosity>()?;
    let (algorithm, radiosity) = (&moment.algorithm, &moment.state.radiosity);
    let i = match cx.picked().map(|pixel| algorithm.g_buffer().item(pixel)) {
        Some(Item::Patch(i)) => i,
        Some(Item::Back) => return Some(Panel::note(text!("gathered-back"))),
        _ => return Some(Panel::note(text!("hint-pick-patch"))),
    };
    let (surfaces, factors) = (&algorithm.surfaces, algorithm.matrix.gathering(i, &algorithm.matrix.row(i)));
    let mut terms: Vec<_> = factors.iter().map(|&(j, factor)| (j, factor, factor * radiosity[j.index()])).collect();
    terms.sort_by(|a, b| b.2.element_sum().total_cmp(&a.2.element_sum()));
    let sum: Rgb = terms.iter().map(|term| term.2).sum();
    let direct = surfaces.direct.as_ref().map(|direct| direct[i.index()]);
    let arriving = sum + direct.unwrap_or_default();
    let (emission, reflectance) = (surfaces.emission[i.index()], surfaces.reflectance[i.index()]);
    let [e, rho, h, b] =
        [light(emission), number::rgb(reflectance, 2), light(arriving), light(emission + reflectance * arriving)];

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
            format!(r"= {e} + {} \cdot {}", Tone::Diffuse.tex(&rho), Tone::Light.tex(&h)),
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
        link: Some(Link::Edit(algorithm.pick(j))),
        ..row![j.0, significant(factor, 2), light(radiosity[j.index()]), share(part)]
    });
    let patches = Table::new(columns!["patch-j", "fij", "bj", "of-arriving"], brightest);
    let largest = by_object(algorithm.mesh(), &terms).into_iter().take(SHOWN).map(|(object, total)| Row {
        tone: chip(total.light),
        subject: Some(Subject::Polygon(total.face)),
        ..row![text!("gathered-object", number = object + 1), total.patches, fixed(total.factor, 3), share(total.light)]
    });
    let objects = Table::new(
        columns!["seen-object", "seen-patches", "sum-fij", "of-arriving"],
        lights.into_iter().chain(largest),
    );

    let emitted: Rgb = factors.iter().map(|&(j, factor)| factor * surfaces.emission[j.index()]).sum();
    let held = radiosity[i.index()];
    let panel = Panel::default().with(formula).with(Exhibit::Note(text!("gathered-held", i = i.0, held = light(held))));
    let redness = fixed(held.x / held.y.max(f32::MIN_POSITIVE), 1);
    let panel =
        panel.with(objects).with(patches).fact("patch", i.0).fact("b", light(held)).fact("red-to-green", redness);
    Some(panel.fact("direct", share(emitted + direct.unwrap_or_default())).fact("seen", terms.len()))
}
