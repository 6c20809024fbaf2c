//! Why a pixel has its colour: B = E + ρ·ΣF·B for its patch, and the patches that light it most.

use super::{light, percent, significant, subject};
use crate::{
    algorithms::radiosity::{Radiosity, mesh::Item},
    base::{
        Rgb, color,
        number::{self, fixed},
        text,
    },
    exhibit::{Exhibit, Formula, Link, Panel, Row, Stage, Table, Tone, row},
};

pub fn gathered(stage: &Stage) -> Option<Panel> {
    const SHOWN: usize = 6;
    let moment = stage.moment::<Radiosity>()?;
    let (algorithm, radiosity) = (&moment.algorithm, &moment.state.radiosity);
    let i = match stage.picked().map(|pixel| algorithm.sighting().item(pixel)) {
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
    let lights =
        direct.map(|direct| Row { tone: chip(direct), ..row![text!("gathered-lights"), "", "", share(direct)] });
    let brightest = terms.iter().take(SHOWN).map(|&(j, factor, part)| Row {
        tone: chip(part),
        subject: Some(subject(j)),
        link: Some(Link::Edit(algorithm.pick(j))),
        ..row![j.0, significant(factor, 2), light(radiosity[j.index()]), share(part)]
    });
    let rest = terms.get(SHOWN..).filter(|rest| !rest.is_empty()).map(|rest| {
        let (factor, part): (f32, Rgb) = (rest.iter().map(|term| term.1).sum(), rest.iter().map(|term| term.2).sum());
        Row {
            tone: chip(part),
            ..row![text!("gathered-rest", count = rest.len()), significant(factor, 2), "", share(part)]
        }
    });
    let table = Table::new(&["patch-j", "fij", "bj", "of-arriving"], lights.into_iter().chain(brightest).chain(rest));

    let emitted: Rgb = factors.iter().map(|&(j, factor)| factor * surfaces.emission[j.index()]).sum();
    let held = radiosity[i.index()];
    let panel = Panel::default().with(formula).with(Exhibit::Note(text!("gathered-held", i = i.0, held = light(held))));
    let redness = fixed(held.x / held.y.max(f32::MIN_POSITIVE), 1);
    let panel = panel.with(table).fact("patch", i.0).fact("b", light(held)).fact("red-to-green", redness);
    Some(panel.fact("direct", share(emitted + direct.unwrap_or_default())).fact("seen", terms.len()))
}
