//! The Phong model as a formula, in symbols and then with the numbers of one point.

use super::{Formula, Tone};
use crate::{
    base::{
        MessageId, Rgb, Text, id,
        number::{self, fixed},
        text,
    },
    pipeline::shading::{LightingRecord, phong},
    scene::{Scene, render_options::Specular},
};

const UNKNOWN: &str = r"{\,?\,}";

/// Writes a colour in TeX, as one number if it is grey and otherwise as three.
fn color_tex(color: Rgb, decimals: usize) -> String {
    number::rgb(color, decimals).to_string().replace(", ", r",\,")
}

/// Writes a coefficient in TeX, without trailing zeros.
fn coefficient_tex(color: Rgb) -> String {
    let [r, g, b] = color.to_array().map(|channel| number::short((channel * 1000.0).round() / 1000.0));
    if r.displays_same_as(g) && g.displays_same_as(b) {
        number::short(color.x).to_string()
    } else {
        format!(r"({r},{g},{b})")
    }
}

/// One line of the sum.
struct FormulaTerm {
    tone: Tone,
    name: MessageId,
    /// The product of the term's factors, in TeX.
    product: String,
    /// The term's value, or `None` until its step has been taken.
    value: Option<Rgb>,
}

/// The terms of a point's colour, as far as they are known.
pub struct PhongSum<'a> {
    pub scene: &'a Scene,
    pub record: &'a LightingRecord,
    /// Whether the light was summed elsewhere: at the polygon's vertices, or at its centre.
    pub is_lit_elsewhere: bool,
    /// For each light whose shadow test has been done, its number and the fraction of it that is not in shadow.
    pub visibility: &'a [(usize, Rgb)],
}

impl PhongSum<'_> {
    /// Returns whether only the light is summed, as at a vertex, where C and G are not applied yet.
    fn is_light_alone(&self) -> bool {
        self.record.base.is_none() && self.record.point.is_some()
    }

    /// Returns C and G.
    fn factors(&self) -> [Rgb; 2] {
        self.record.base.map_or([Rgb::ONE; 2], |base| [base.color, base.gloss])
    }

    /// Returns "· C" and "· G" in TeX. A factor that has its default of 1 is left out.
    fn factors_tex(&self) -> [String; 2] {
        let [color, gloss] = self.factors();
        let material = self.scene.material(self.record.polygon);
        let times_c = if color == Rgb::ONE { String::new() } else { r"\cdot C".to_owned() };
        let has_gloss = (material.gloss.is_some() || self.scene.conventions.tinted) && self.record.base.is_some();
        [times_c, if has_gloss { format!(r"\cdot {}", coefficient_tex(gloss)) } else { String::new() }]
    }

    fn has_student_light(&self) -> bool {
        self.scene.code.light().is_some()
    }

    fn has_highlight(&self) -> bool {
        self.scene.material(self.record.polygon).ks != Rgb::ZERO
    }

    /// Returns a term for what a student's function returned for each light, or one for the sum over all of them.
    fn student_terms(&self) -> Vec<FormulaTerm> {
        let term =
            |product: String, value| FormulaTerm { tone: Tone::Diffuse, name: id!("formula-coded"), product, value };
        if self.is_lit_elsewhere {
            return vec![term(
                r"\textstyle\sum \mathrm{light}".to_owned(),
                self.record.sums.map(|(sum, _)| sum.diffuse),
            )];
        }
        let of_light = |number: usize| {
            let visible = self.visibility.iter().find(|(light, _)| *light == number).map(|&(_, visible)| visible);
            let shadow = visible.map(|visible| format!(r"{} \cdot", coefficient_tex(visible))).unwrap_or_default();
            let value = self
                .record
                .light_terms(number, &phong::DIFFUSE)
                .map(|terms| terms.diffuse * visible.unwrap_or(Rgb::ONE));
            term(format!(r"{shadow} \mathrm{{light}}(N, L_{{{}}}, V, I_l)", number + 1), value)
        };
        (0..self.scene.lights.len()).map(of_light).collect()
    }

    /// Writes the formula in symbols. A term is left out if there is no light, or if its coefficient is 0.
    fn symbols(&self, name: &str) -> String {
        let [times_c, times_g] = self.factors_tex();
        let c = if times_c.is_empty() { "" } else { "C" };
        let g = if times_g.is_empty() { "" } else { "G" };
        let cosine = if self.scene.options.specular == Specular::Reflect { r"R \cdot V" } else { r"N \cdot H" };
        let sum = if self.scene.lights.len() > 1 { r"\textstyle\sum" } else { "" };
        let light = if self.visibility.is_empty() { "I_l" } else { "S I_l" };
        let [diffuse, specular] = if self.is_lit_elsewhere {
            [format!("I_d {c}"), format!("I_s {g}")]
        } else {
            [format!(r"{sum} {light} k_d {c} (N \cdot L)"), format!("{sum} {light} k_s {g} ({cosine})^n")]
        };
        let mut terms = Vec::new();
        if !self.is_light_alone() {
            terms.push(Tone::Ambient.tex(format!("k_a {c} I_a")));
        }
        if self.has_student_light() {
            let shadow = if self.visibility.is_empty() { "" } else { r"S\," };
            terms.push(Tone::Diffuse.tex(format!(r"{sum} {shadow} \mathrm{{light}}(N, L, V, I_l)")));
        } else if !self.scene.lights.is_empty() {
            terms.push(Tone::Diffuse.tex(diffuse));
            if self.has_highlight() {
                terms.push(Tone::Specular.tex(specular));
            }
        }
        format!("{name} = {}", if terms.is_empty() { "0".to_owned() } else { terms.join(" + ") })
    }

    /// Returns the diffuse and the specular term of one light.
    fn light_terms(&self, number: usize) -> [FormulaTerm; 2] {
        let record = self.record;
        let material = self.scene.material(self.record.polygon);
        let [color, gloss] = self.factors();
        let [times_c, times_g] = self.factors_tex();
        let visible = self.visibility.iter().find(|(light, _)| *light == number).map(|&(_, visible)| visible);
        let to_tex = |line, write: &dyn Fn(&phong::LightTerms) -> String| {
            record.light_terms(number, line).map_or(UNKNOWN.to_owned(), write)
        };
        let highlight_visible = visible.map(|visible| phong::highlight_visibility(self.scene, visible));
        let [light, highlight_light] = [visible, highlight_visible].map(|visible| {
            let shadow = visible.map(|visible| format!(r"{} \cdot", coefficient_tex(visible))).unwrap_or_default();
            format!("{shadow} {}", to_tex(&phong::INCIDENT, &|terms| coefficient_tex(terms.intensity)))
        });
        let is_behind = record.light_terms(number, &phong::N_DOT_L).is_some_and(|terms| terms.n_dot_l <= 0.0);
        let term = |tone, name, product, light: Option<Rgb>, factor: Rgb| {
            let is_unlit = is_behind && light == Some(Rgb::ZERO);
            let product = if is_unlit { r"(N \cdot L \le 0) \quad 0".to_owned() } else { product };
            FormulaTerm { tone, name, product, value: light.map(|light| light * factor) }
        };

        let kd = coefficient_tex(if is_behind { material.kdt } else { material.kd });
        let facing = to_tex(&phong::N_DOT_L, &|terms| fixed(terms.n_dot_l.abs(), 3).to_string());
        // A large exponent magnifies rounding, so the cosine is given more digits.
        let decimals = 3 + (material.n / 5.0).max(1.0).log10() as usize;
        let cosine = to_tex(&phong::R_DOT_V, &|terms| fixed(terms.cosine, decimals).to_string());
        let diffuse = format!(r"{light} \cdot {kd} {times_c} \cdot {facing}");
        let specular = format!(
            r"{highlight_light} \cdot {} {times_g} \cdot {cosine}^{{{}}}",
            coefficient_tex(material.ks),
            number::short(material.n)
        );
        [
            term(
                Tone::Diffuse,
                id!("formula-diffuse"),
                diffuse,
                record.light_terms(number, &phong::DIFFUSE).map(|terms| terms.diffuse),
                color * visible.unwrap_or(Rgb::ONE),
            ),
            term(
                Tone::Specular,
                id!("formula-specular"),
                specular,
                record.light_terms(number, &phong::SPECULAR).map(|terms| terms.specular),
                gloss * highlight_visible.unwrap_or(Rgb::ONE),
            ),
        ]
    }

    /// Returns the diffuse and the specular term for light that was summed elsewhere.
    fn interpolated_terms(&self) -> [FormulaTerm; 2] {
        let sums = self.record.sums;
        let [times_c, times_g] = self.factors_tex();
        let product = |light: Option<Rgb>, times| {
            format!("{} {times}", light.map_or(UNKNOWN.to_owned(), |light| color_tex(light, 4)))
        };
        [
            FormulaTerm {
                tone: Tone::Diffuse,
                name: id!("formula-diffuse"),
                product: product(sums.map(|(sum, _)| sum.diffuse), times_c),
                value: sums.map(|(_, terms)| terms.diffuse),
            },
            FormulaTerm {
                tone: Tone::Specular,
                name: id!("formula-specular"),
                product: product(sums.map(|(sum, _)| sum.specular), times_g),
                value: sums.map(|(_, terms)| terms.specular),
            },
        ]
    }

    fn terms(&self) -> Vec<FormulaTerm> {
        let scene = self.scene;
        let record = self.record;
        let material = self.scene.material(self.record.polygon);
        let mut terms = Vec::new();
        if !self.is_light_alone() {
            if material.emit != Rgb::ZERO {
                terms.push(FormulaTerm {
                    tone: Tone::Ink,
                    name: id!("formula-emitted"),
                    product: "E".to_owned(),
                    value: Some(material.emit),
                });
            }
            let ka = coefficient_tex(material.ka);
            let ia = coefficient_tex(scene.options.ambient.rgb());
            let [times_c, _] = self.factors_tex();
            terms.push(FormulaTerm {
                tone: Tone::Ambient,
                name: id!("formula-ambient"),
                product: format!(r"{ka} {times_c} \cdot {ia}"),
                value: record.ambient(),
            });
        }
        let pairs: Vec<[FormulaTerm; 2]> = if self.has_student_light() {
            terms.extend(self.student_terms());
            Vec::new()
        } else if self.is_lit_elsewhere && !scene.lights.is_empty() {
            vec![self.interpolated_terms()]
        } else {
            (0..scene.lights.len()).map(|number| self.light_terms(number)).collect()
        };
        for [diffuse, specular] in pairs {
            terms.push(diffuse);
            if self.has_highlight() {
                terms.push(specular);
            }
        }
        if let Some((_, sums)) = record.sums
            && sums.surroundings != Rgb::ZERO
        {
            terms.push(FormulaTerm {
                tone: Tone::Reflected,
                name: id!("formula-surroundings"),
                product: "k_r I_r + k_t I_t".to_owned(),
                value: Some(sums.surroundings),
            });
        }
        terms
    }

    /// Returns the sum of the terms that are shown, once the algorithm has summed them too.
    pub fn total(&self) -> Option<Rgb> {
        self.record.sums?;
        self.terms().iter().map(|term| term.value).sum()
    }

    /// Returns the number of decimals to write. A grey is a single number, so it has room for one more.
    pub fn decimals(&self) -> usize {
        let material = self.scene.material(self.record.polygon);
        let parts = [self.factors()[0], material.ka, material.kd, material.ks];
        let lights = self.scene.lights.iter().map(|light| light.color);
        let is_grey = self.total().into_iter().chain(parts).chain(lights).all(|color| number::rgb(color, 4).is_grey());
        if is_grey { 4 } else { 3 }
    }

    /// Returns the formula for `name`, in symbols and then in numbers.
    pub fn formula(&self, name: &str) -> Formula {
        let mut formula = Formula::default().line(self.symbols(name), "");
        let mut tex = String::new();
        let to_tex = |color: Option<Rgb>| color.map_or(UNKNOWN.to_owned(), |color| color_tex(color, self.decimals()));
        let plain = |color: Option<Rgb>| color.map_or("?".to_owned(), |color| number::rgb(color, 4).to_string());
        for FormulaTerm { tone, name, product, value } in self.terms() {
            tex += &format!(r"{} &{} \\ ", tone.tex(product), tone.tex(format!("{{}}= {}", to_tex(value))));
            formula.plain.push(text!("formula-term", name = name, value = plain(value)));
        }
        let total = if self.is_light_alone() {
            String::new()
        } else {
            format!(r"{name} &= \mathbf{{{}}}", to_tex(self.total()))
        };
        formula
            .line(format!(r"\begin{{aligned}} {tex} {total} \end{{aligned}}"), format!("I = {}", plain(self.total())))
    }

    /// Adds the value of C to a heading, if the formula uses C.
    pub fn with_color(&self, heading: Text) -> Text {
        match self.factors()[0] {
            Rgb::ONE => heading,
            color => text!("formula-color", heading = heading, color = number::rgb(color, 3)),
        }
    }
}

/// Returns a formula that averages a pixel's samples, and their mean.
pub fn mean_of(samples: &[Rgb]) -> (Formula, Rgb) {
    let count = samples.len();
    let mean = samples.iter().sum::<Rgb>() / samples.len() as f32;
    let tex = format!(r"\tfrac{{1}}{{{count}}} \textstyle\sum I = \mathbf{{{}}}", color_tex(mean, 3));
    (Formula::default().line(tex, text!("formula-mean", count = count, color = number::rgb(mean, 4))), mean)
}
