//! The pass that comes before the picture's: a z-buffer from each light, of depths alone.

use super::{Detail, FrameBuffer, PolygonBounds, RasterInput};
use crate::{
    base::{
        Pixel, TiledGrid, number,
        text::{Arguments, arguments},
    },
    pipeline::{raster::Screen, shading::shadow_map::ShadowMap},
    scene::PolygonIx,
    step::{Break, Level, Line, Place, Probe, SourceFile, this_source},
};

pub const SOURCE: SourceFile = this_source!("shadow_pass.rs");

const PASS: Line = Line::landmark("shadow-pass");
const CASTER: Line = Line::new("shadow-caster", 1, &[Level::Polygon]);
const TEXEL: Line = Line::new("shadow-texel", 2, &[Level::Pixel]);

/// The values of one of its steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShadowStep {
    pub map: usize,
    pub polygon: Option<PolygonIx>,
    pub texel: Option<Pixel>,
    /// The polygon's depth there, and what the map held before.
    pub depth: f32,
    pub stored: f32,
}

impl ShadowStep {
    pub fn arguments(&self, input: &RasterInput) -> Arguments {
        let [depth, stored] = number::distinguishable(self.depth.into(), self.stored.into(), 2);
        arguments![
            light = input.shadows.maps[self.map].light + 1,
            texel = self.texel,
            depth = depth,
            stored = stored,
            answer = self.depth < self.stored
        ]
    }
}

/// Its units are, for each map: clearing it, and each band of each polygon.
pub struct ShadowPass {
    screens: Vec<Screen>,
    units: Vec<(usize, Option<PolygonBounds>)>,
}

impl ShadowPass {
    pub fn new(input: &RasterInput) -> Self {
        const TEXELS_A_BAND: usize = 32_768;
        let geometry = &input.scene.geometry;
        let screens = Vec::from_iter(input.shadows.maps.iter().map(|map| ShadowMap::screen(geometry, map.lens)));
        let mut units = Vec::new();
        for (map, screen) in screens.iter().enumerate() {
            units.push((map, None));
            for polygon in geometry.indices().filter_map(|index| screen.project(index)) {
                let height = TEXELS_A_BAND.div_ceil(polygon.columns.len());
                units.extend(polygon.rows.clone().step_by(height).map(|y| {
                    let rows = y..polygon.rows.end.min(y + height as u32);
                    (map, Some(PolygonBounds { polygon: polygon.index, rows, columns: polygon.columns.clone() }))
                }));
            }
        }
        Self { screens, units }
    }

    pub fn units(&self) -> usize {
        self.units.len()
    }

    pub fn lines(&self) -> &'static [&'static Line] {
        if self.units.is_empty() { &[] } else { &[&PASS, &CASTER, &TEXEL] }
    }

    /// Its steps are at no pixel of the picture, so their item tells the maps' rows apart.
    fn place(&self, input: &RasterInput, map: usize, polygon: PolygonIx, row: u32) -> Place {
        let place = input.place(polygon);
        let sheet = place.item.unwrap_or(0).wrapping_mul(self.screens.len() as u32).wrapping_add(map as u32);
        Place { item: Some(sheet.wrapping_mul(input.scene.options.shadow_size).wrapping_add(row)), ..place }
    }

    pub fn run(
        &self,
        input: &RasterInput,
        unit: usize,
        film: &mut FrameBuffer,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let (map, band) = (self.units[unit].0, &self.units[unit].1);
        let (screen, mut told) = (&self.screens[map], ShadowStep { map, ..ShadowStep::default() });
        let Some((band, polygon)) = band.as_ref().and_then(|band| Some((band, screen.project(band.polygon)?))) else {
            film.shadow_maps.push(TiledGrid::new(screen.lens.size, f32::INFINITY));
            return probe.report(&PASS, Place { item: Some(map as u32), ..Place::NOWHERE }, Detail::Shadow(told));
        };
        told.polygon = Some(polygon.index);
        if band.rows.start == polygon.rows.start {
            probe.report(&CASTER, self.place(input, map, polygon.index, 0), Detail::Shadow(told))?;
        }
        for y in band.rows.clone() {
            let place = self.place(input, map, polygon.index, y);
            for texel in polygon.spans(y).iter().flat_map(|span| span.pixels()) {
                let (depth, stored) = (-screen.depth.z(polygon.plane.at(texel)) as f32, film.shadow_maps[map][texel]);
                film.shadow_maps[map][texel] = depth.min(stored);
                probe.report(
                    &TEXEL,
                    place,
                    Detail::Shadow(ShadowStep { texel: Some(texel), depth, stored, ..told }),
                )?;
            }
        }
        Ok(())
    }
}
