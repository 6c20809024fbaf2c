//! The panel that shows the Phong formula with one point's numbers, as the steps of lighting report them.

use crate::{
    algorithms::raster_common::{FrameBuffer, RasterInput, Relight, panels::shadow_maps},
    base::{
        Pixel, Rgb,
        number::{self, fixed},
        text,
    },
    exhibit::{
        Panel, PanelContext,
        phong_sum::{PhongSum, mean_of},
    },
    pipeline::{
        raster::Screen,
        shading::{LightingRecord, Surface},
    },
    scene::{Scene, render_options::Shading},
    step::PixelSample,
};
use glam::Vec4Swizzles;

/// Returns the point that was lit for a pixel that holds `sample`, with the texture coordinates that were used.
pub fn surface_at(scene: &Scene, pixel: Pixel, sample: PixelSample) -> Option<Surface<'_>> {
    let lens = Screen::of(scene).lens;
    let surface = Surface::shading_point(scene, &lens, sample.polygon?, lens.world_at(pixel.center(), sample.depth));
    Some(Surface { coords: surface.coords.with_xy(sample.uv), ..surface })
}

/// Returns the surface at the focused pixel, or a note that says why there is none.
pub fn focused_surface<'a>(cx: &PanelContext<'a>) -> Option<Result<(Surface<'a>, PixelSample), Panel>> {
    let Some(pixel) = cx.focused_pixel() else { return Some(Err(Panel::note(text!("hint-pick-pixel")))) };
    let sample = cx.buffers()?(pixel);
    if sample.is_none() && cx.at_end {
        // The picture has not been rendered as far as this pixel yet.
        return None;
    }
    let found = sample.and_then(|sample| Some((surface_at(cx.scene, pixel, sample)?, sample)));
    Some(found.ok_or_else(|| Panel::note(text!("formula-background", x = pixel.x, y = pixel.y))))
}

/// The lighting that a rasteriser's panels show.
pub struct ShownLighting {
    pub record: LightingRecord,
    /// The pixel that is being lit, or `None` while a vertex or a whole face is.
    pub pixel: Option<Pixel>,
    /// The buffers' contents at the pixel, once it is finished.
    pub sample: Option<PixelSample>,
}

impl ShownLighting {
    /// Finds the lighting that is being stepped, or else that of the focused pixel.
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
        let input = RasterInput::of_samples(cx.scene, shadow_maps(cx));
        let record = relight(&input, surface.polygon, cx.focused_pixel()?)?;
        Some(Ok(Self { record, pixel: cx.focused_pixel(), sample: Some(sample) }))
    }

    /// Returns whether the pixel's light was computed elsewhere, so that those steps are not in the record.
    fn is_lit_elsewhere(&self, scene: &Scene) -> bool {
        match scene.options.shading {
            Shading::Phong => false,
            Shading::Flat => self.pixel.is_some() && self.sample.is_none(),
            Shading::Gouraud => self.pixel.is_some(),
        }
    }

    /// Returns a record with the point's own vectors. Gouraud shading never computes a pixel's, so they are computed here.
    pub fn with_vectors(&self, scene: &Scene) -> LightingRecord {
        if self.is_lit_elsewhere(scene)
            && let (Some(pixel), Some(sample)) = (self.pixel, self.sample)
            && let Some(surface) = surface_at(scene, pixel, sample)
        {
            return LightingRecord::unshadowed(scene, &surface);
        }
        self.record.clone()
    }
}

pub fn formula(cx: &PanelContext, relight: Relight) -> Option<Panel> {
    let (scene, shown) = match ShownLighting::of(cx, relight)? {
        Ok(shown) => (&**cx.scene, shown),
        Err(note) => return Some(note),
    };
    let lookups = shown.record.shadow_lookups.iter().enumerate();
    let is_lit_elsewhere = shown.is_lit_elsewhere(scene);
    let visibility = lookups.filter_map(|(light, lookup)| Some((light, Rgb::splat(lookup.lit_fraction?))));
    let sum = PhongSum { scene, record: &shown.record, is_lit_elsewhere, visibility: &Vec::from_iter(visibility) };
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
        .fact("n-dot-l", first.map(|light| fixed(light.n_dot_l, 3)))
        .fact("cosine", first.map(|light| fixed(light.cosine, 3)));
    if scene.options.samples > 1
        && let (Some(pixel), Some(_)) = (shown.pixel, shown.sample)
    {
        let (line, mean) =
            mean_of(&Vec::from_iter(cx.shared_state::<FrameBuffer>()?.sample_colors(cx.shared_state()?, pixel)));
        panel = panel.with(line).fact("mean", color(Some(mean)));
    }
    Some(panel)
}
