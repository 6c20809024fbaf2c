//! The Phong formula with one point's numbers, as the steps of lighting it report them.

use crate::{
    algorithms::raster_common::{FrameBuffer, RasterInput, Relight},
    base::{MessageId, Pixel, Rgb, Text, id, number, number::fixed, text},
    exhibit::{Formula, Panel, PanelContext, Tone},
    pipeline::{
        raster::Screen,
        shading::{LightingRecord, LightingStep, Phong, Surface, phong},
    },
    scene::{
        Scene,
        render_options::{Shading, Specular},
    },
    step::{Event, PixelSample, uninterrupted},
};
use glam::Vec4Swizzles;

/// The point that was lit for a pixel which holds `sample`, with the texture coordinates that it was given.
pub fn surface_at(scene: &Scene, pixel: Pixel, sample: PixelSample) -> Option<Surface<'_>> {
    let lens = Screen::of(scene).lens;
    let surface = Surface::shading_point(scene, &lens, sample.polygon?, lens.world_at(pixel.center(), sample.depth));
    Some(Surface { coords: surface.coords.with_xy(sample.uv), ..surface })
}

/// The surface that the pixel in focus shows, or a panel that says why there is none.
pub fn focused_surface<'a>(cx: &PanelContext<'a>) -> Option<Result<(Surface<'a>, PixelSample), Panel>> {
    let Some(pixel) = cx.focused_pixel() else { return Some(Err(Panel::note(text!("hint-pick-pixel")))) };
    let sample = cx.buffers()?(pixel);
    if sample.is_none() && cx.at_end {
        return None; // The picture is still on its way there.
    }
    let found = sample.and_then(|sample| Some((surface_at(cx.scene, pixel, sample)?, sample)));
    Some(found.ok_or_else(|| Panel::note(text!("formula-background", x = pixel.x, y = pixel.y))))
}

/// The lighting that a rasteriser's panels show.
pub struct ShownLighting {
    pub record: LightingRecord,
    /// `None` while a corner or a whole face is being lit.
    pub pixel: Option<Pixel>,
    /// What the pixel holds, once it is finished.
    pub sample: Option<PixelSample>,
}

impl ShownLighting {
    /// The lighting that the step is in the middle of, or else that of the pixel in focus.
    pub fn of(cx: &PanelContext, relight: Relight) -> Option<Result<Self, Panel>> {
        if let Some(step) = cx.step
            && let Some(record) = step.lighting_so_far()
        {
            return Some(Ok(Self { record, pixel: step.place().pixel(), sample: None }));
        }
        let (surface, sample) = match focused_surface(cx)? {
            Ok(found) => found,
            Err(note) => return Some(Err(note)),
        };
        let record = relight(&RasterInput::of_samples(cx.scene), surface.polygon, cx.focused_pixel()?)?;
        Some(Ok(Self { record, pixel: cx.focused_pixel(), sample: Some(sample) }))
    }

    /// Whether the pixel's light was worked out elsewhere, and its steps are not at hand.
    fn is_lit_elsewhere(&self, scene: &Scene) -> bool {
        match scene.options.shading {
            Shading::Phong => false,
            Shading::Flat => self.pixel.is_some() && self.sample.is_none(),
            Shading::Gouraud => self.pixel.is_some(),
        }
    }

    /// The working that has the point's own vectors. Gouraud shading never finds a pixel's, so they are found here.
    pub fn with_vectors(&self, scene: &Scene) -> LightingRecord {
        let finished = self.pixel.zip(self.sample).filter(|_| self.is_lit_elsewhere(scene));
        let Some(surface) = finished.and_then(|(pixel, sample)| surface_at(scene, pixel, sample)) else {
            return self.record.clone();
        };
        let mut working = LightingRecord::new(surface.polygon);
        uninterrupted(Phong::at(scene, &surface).unshadowed(&mut |event: Event<LightingStep>| {
            working.add(event.line, event.detail);
            Ok(())
        }));
        working
    }
}

const UNKNOWN: &str = r"{\,?\,}";

/// A number, or three in brackets, in TeX.
fn color_tex(color: Rgb, decimals: usize) -> String {
    number::rgb(color, decimals).to_string().replace(", ", r",\,")
}

/// A coefficient with no needless zeros.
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
    /// In TeX.
    product: String,
    /// `None` until its step has been taken.
    value: Option<Rgb>,
}

/// The terms of a point's colour, as far as they are known.
pub struct PhongSum<'a> {
    pub scene: &'a Scene,
    pub record: &'a LightingRecord,
    /// Whether the light comes ready summed, from the polygon's corners or its middle.
    pub is_lit_elsewhere: bool,
    /// For each light that has had its shadow ray or its look-up, the share that got through.
    pub visibility: &'a [(usize, Rgb)],
}

impl PhongSum<'_> {
    /// Whether the sum is of light alone, as at a corner, where C and G are not applied yet.
    fn is_light_alone(&self) -> bool {
        self.record.base.is_none() && self.record.point.is_some()
    }

    /// C and G.
    fn factors(&self) -> [Rgb; 2] {
        self.record.base.map_or([Rgb::ONE; 2], |base| [base.color, base.gloss])
    }

    /// "· C" and "· G". A factor that is 1 by default is left out until it matters.
    fn factors_tex(&self) -> [String; 2] {
        let ([color, gloss], material) = (self.factors(), self.scene.material(self.record.polygon));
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

    /// What a student's function has returned for each light, or for all of them.
    fn student_terms(&self) -> Vec<FormulaTerm> {
        let term =
            |product: String, value| FormulaTerm { tone: Tone::Diffuse, name: id!("formula-coded"), product, value };
        if self.is_lit_elsewhere {
            return vec![term(
                r"\textstyle\sum \mathrm{light}".to_owned(),
                self.record.sums.map(|(lit, _)| lit.diffuse),
            )];
        }
        let of_light = |number: usize| {
            let passed = self.visibility.iter().find(|(light, _)| *light == number).map(|&(_, passed)| passed);
            let shadow = passed.map(|passed| format!(r"{} \cdot", coefficient_tex(passed))).unwrap_or_default();
            let value =
                self.record.light_terms(number, &phong::DIFFUSE).map(|beam| beam.diffuse * passed.unwrap_or(Rgb::ONE));
            term(format!(r"{shadow} \mathrm{{light}}(N, L_{{{}}}, V, I_l)", number + 1), value)
        };
        (0..self.scene.lights.len()).map(of_light).collect()
    }

    /// The formula in symbols. A term that has no light to work on, or no coefficient, is left out.
    fn symbols(&self, name: &str) -> String {
        let [times_c, times_g] = self.factors_tex();
        let (c, g) = (if times_c.is_empty() { "" } else { "C" }, if times_g.is_empty() { "" } else { "G" });
        let cosine = if self.scene.options.specular == Specular::Reflect { r"R \cdot V" } else { r"N \cdot H" };
        let sum = if self.scene.lights.len() > 1 { r"\textstyle\sum" } else { "" };
        let light = if self.visibility.is_empty() { "I_l" } else { "S I_l" };
        let [diffuse, specular] = if self.is_lit_elsewhere {
            [format!("I_d {c}"), format!("I_s {g}")]
        } else {
            [format!(r"{sum} {light} k_d {c} (N \cdot L)"), format!("{sum} {light} k_s {g} ({cosine})^n")]
        };
        let mut terms = Vec::new();
        terms.extend((!self.is_light_alone()).then(|| Tone::Ambient.tex(format!("k_a {c} I_a"))));
        if self.has_student_light() {
            let shadow = if self.visibility.is_empty() { "" } else { r"S\," };
            terms.push(Tone::Diffuse.tex(format!(r"{sum} {shadow} \mathrm{{light}}(N, L, V, I_l)")));
        } else if !self.scene.lights.is_empty() {
            terms.push(Tone::Diffuse.tex(diffuse));
            terms.extend(self.has_highlight().then(|| Tone::Specular.tex(specular)));
        }
        format!("{name} = {}", if terms.is_empty() { "0".to_owned() } else { terms.join(" + ") })
    }

    /// The diffuse and the specular term of one light.
    fn light_terms(&self, number: usize) -> [FormulaTerm; 2] {
        let (working, material) = (self.record, self.scene.material(self.record.polygon));
        let ([color, gloss], [times_c, times_g]) = (self.factors(), self.factors_tex());
        let passed = self.visibility.iter().find(|(light, _)| *light == number).map(|&(_, passed)| passed);
        let written = |line, write: &dyn Fn(&phong::LightTerms) -> String| {
            working.light_terms(number, line).map_or(UNKNOWN.to_owned(), write)
        };
        let glossy = passed.map(|passed| phong::highlight_visibility(self.scene, passed));
        let [light, glossy_light] = [passed, glossy].map(|passed| {
            let shadow = passed.map(|passed| format!(r"{} \cdot", coefficient_tex(passed))).unwrap_or_default();
            format!("{shadow} {}", written(&phong::INCIDENT, &|beam| coefficient_tex(beam.intensity)))
        });
        let is_behind = working.light_terms(number, &phong::N_DOT_L).is_some_and(|beam| beam.n_dot_l <= 0.0);
        let term = |tone, name, product, light: Option<Rgb>, factor: Rgb| {
            let is_unlit = is_behind && light == Some(Rgb::ZERO);
            let product = if is_unlit { r"(N \cdot L \le 0) \quad 0".to_owned() } else { product };
            FormulaTerm { tone, name, product, value: light.map(|light| light * factor) }
        };

        let kd = coefficient_tex(if is_behind { material.kdt } else { material.kd });
        let facing = written(&phong::N_DOT_L, &|beam| fixed(beam.n_dot_l.abs(), 3).to_string());
        // A high power needs more digits of what is raised to it.
        let decimals = 3 + (material.n / 5.0).max(1.0).log10() as usize;
        let cosine = written(&phong::R_DOT_V, &|beam| fixed(beam.cosine, decimals).to_string());
        let diffuse = format!(r"{light} \cdot {kd} {times_c} \cdot {facing}");
        let specular = format!(
            r"{glossy_light} \cdot {} {times_g} \cdot {cosine}^{{{}}}",
            coefficient_tex(material.ks),
            number::short(material.n)
        );
        [
            term(
                Tone::Diffuse,
                id!("formula-diffuse"),
                diffuse,
                working.light_terms(number, &phong::DIFFUSE).map(|beam| beam.diffuse),
                color * passed.unwrap_or(Rgb::ONE),
            ),
            term(
                Tone::Specular,
                id!("formula-specular"),
                specular,
                working.light_terms(number, &phong::SPECULAR).map(|beam| beam.specular),
                gloss * glossy.unwrap_or(Rgb::ONE),
            ),
        ]
    }

    /// The same two for light that comes ready summed.
    fn interpolated_terms(&self) -> [FormulaTerm; 2] {
        let (sums, [times_c, times_g]) = (self.record.sums, self.factors_tex());
        let product = |light: Option<Rgb>, times| {
            format!("{} {times}", light.map_or(UNKNOWN.to_owned(), |light| color_tex(light, 4)))
        };
        [
            FormulaTerm {
                tone: Tone::Diffuse,
                name: id!("formula-diffuse"),
                product: product(sums.map(|(lit, _)| lit.diffuse), times_c),
                value: sums.map(|(_, terms)| terms.diffuse),
            },
            FormulaTerm {
                tone: Tone::Specular,
                name: id!("formula-specular"),
                product: product(sums.map(|(lit, _)| lit.specular), times_g),
                value: sums.map(|(_, terms)| terms.specular),
            },
        ]
    }

    fn terms(&self) -> Vec<FormulaTerm> {
        let (scene, working, material) = (self.scene, self.record, self.scene.material(self.record.polygon));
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
            let (ka, ia, [times_c, _]) =
                (coefficient_tex(material.ka), coefficient_tex(scene.options.ambient.rgb()), self.factors_tex());
            terms.push(FormulaTerm {
                tone: Tone::Ambient,
                name: id!("formula-ambient"),
                product: format!(r"{ka} {times_c} \cdot {ia}"),
                value: working.ambient(),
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
            terms.extend(self.has_highlight().then_some(specular));
        }
        if let Some((_, sums)) = working.sums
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

    /// What the lines that are shown add up to, once the algorithm has added them too.
    pub fn total(&self) -> Option<Rgb> {
        self.record.sums?;
        self.terms().iter().map(|term| term.value).sum()
    }

    fn decimals(&self) -> usize {
        let material = self.scene.material(self.record.polygon);
        let parts = [self.factors()[0], material.ka, material.kd, material.ks];
        let lights = self.scene.lights.iter().map(|light| light.color);
        let is_grey = self.total().into_iter().chain(parts).chain(lights).all(|color| number::rgb(color, 4).is_grey());
        if is_grey { 4 } else { 3 }
    }

    /// The formula for `name`, in symbols and then in numbers.
    pub fn formula(&self, name: &str) -> Formula {
        let (mut formula, mut tex) = (Formula::default().line(self.symbols(name), ""), String::new());
        let written = |color: Option<Rgb>| color.map_or(UNKNOWN.to_owned(), |color| color_tex(color, self.decimals()));
        let plain = |color: Option<Rgb>| color.map_or("?".to_owned(), |color| number::rgb(color, 4).to_string());
        for FormulaTerm { tone, name, product, value } in self.terms() {
            tex += &format!(r"{} &{} \\ ", tone.tex(product), tone.tex(format!("{{}}= {}", written(value))));
            formula.plain.push(text!("formula-term", name = name, value = plain(value)));
        }
        let total = if self.is_light_alone() {
            String::new()
        } else {
            format!(r"{name} &= \mathbf{{{}}}", written(self.total()))
        };
        formula
            .line(format!(r"\begin{{aligned}} {tex} {total} \end{{aligned}}"), format!("I = {}", plain(self.total())))
    }

    /// `heading`, with C if the formula has it.
    pub fn with_color(&self, heading: Text) -> Text {
        match self.factors()[0] {
            Rgb::ONE => heading,
            color => text!("formula-color", heading = heading, color = number::rgb(color, 3)),
        }
    }
}

/// The line that averages a pixel's samples, and their mean.
pub fn mean_of(samples: &[Rgb]) -> (Formula, Rgb) {
    let (count, mean) = (samples.len(), samples.iter().sum::<Rgb>() / samples.len() as f32);
    let tex = format!(r"\tfrac{{1}}{{{count}}} \textstyle\sum I = \mathbf{{{}}}", color_tex(mean, 3));
    (Formula::default().line(tex, text!("formula-mean", count = count, color = number::rgb(mean, 4))), mean)
}

pub fn formula(cx: &PanelContext, relight: Relight) -> Option<Panel> {
    let (scene, shown) = match ShownLighting::of(cx, relight)? {
        Ok(shown) => (&**cx.scene, shown),
        Err(note) => return Some(note),
    };
    let (looks, is_lit_elsewhere) = (shown.record.shadow_lookups.iter().enumerate(), shown.is_lit_elsewhere(scene));
    let passed = looks.filter_map(|(light, look)| Some((light, Rgb::splat(look.lit_fraction?))));
    let sum = PhongSum { scene, record: &shown.record, is_lit_elsewhere, visibility: &Vec::from_iter(passed) };
    let name = scene.geometry.name(scene.geometry.id(shown.record.polygon));
    let heading = match (shown.pixel, scene.options.shading) {
        (None, Shading::Flat) => text!("formula-heading-face", polygon = name),
        (None, _) => text!("formula-heading-corner", polygon = name),
        (Some(Pixel { x, y }), Shading::Flat) => text!("formula-heading-flat", x = x, y = y),
        (Some(Pixel { x, y }), Shading::Gouraud) => text!("formula-heading-gouraud", x = x, y = y),
        (Some(Pixel { x, y }), _) if scene.options.samples > 1 => text!("formula-heading-sample", x = x, y = y),
        (Some(Pixel { x, y }), _) => text!("formula-heading", x = x, y = y),
    };
    let color = |color: Option<Rgb>| color.map(|color| number::rgb(color, sum.decimals()));
    let (terms, first) = (shown.record.sums.map(|(_, terms)| terms), shown.with_vectors(scene).lights.first().copied());
    let mut panel = Panel::note(sum.with_color(heading))
        .with(sum.formula("I"))
        .fact("ambient", color(terms.map(|terms| terms.ambient)))
        .fact("diffuse", color(terms.map(|terms| terms.diffuse)))
        .fact("specular", color(terms.map(|terms| terms.specular)))
        .fact("total", color(sum.total()))
        .fact("shown", color(shown.sample.map(|sample| sample.color)))
        .fact("n-dot-l", first.map(|beam| fixed(beam.n_dot_l, 3)))
        .fact("cosine", first.map(|beam| fixed(beam.cosine, 3)));
    if scene.options.samples > 1
        && let (Some(pixel), Some(_)) = (shown.pixel, shown.sample)
    {
        let (line, mean) =
            mean_of(&Vec::from_iter(cx.shared_state::<FrameBuffer>()?.sample_colors(cx.shared_state()?, pixel)));
        panel = panel.with(line).fact("mean", color(Some(mean)));
    }
    Some(panel)
}
