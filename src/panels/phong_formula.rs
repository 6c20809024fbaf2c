//! The Phong formula with one point's numbers, as the steps of lighting it report them.

use crate::{
    algorithms::raster_common::{FrameBuffer, RasterInput, Relight},
    base::{Pixel, Rgb, number, number::fixed, text},
    exhibit::{
        Panel, PanelContext,
        phong_sum::{PhongSum, mean_of},
    },
    pipeline::{
        raster::Screen,
        shading::{LightingRecord, LightingStep, Phong, Surface},
    },
    scene::{Scene, render_options::Shading},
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

pub fn formula(cx: &PanelContext, relight: Relight) -> Option<Panel> {
    let (scene, shown) = match ShownLighting::of(cx, relight)? {
        Ok(shown) => (&**cx.scene, shown),
        Err(note) => return Some(note),
    };
    let looks = shown.record.shadow_lookups.iter().enumerate();
    let is_lit_elsewhere = shown.is_lit_elsewhere(scene);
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
    let terms = shown.record.sums.map(|(_, terms)| terms);
    let first = shown.with_vectors(scene).lights.first().copied();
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
