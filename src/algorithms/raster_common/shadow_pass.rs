//! The shadow pass, which comes before the picture: a z-buffer is drawn from each light into that light's shadow map.
//!
//! The maps are part of the rasteriser's state, and its shading reads them afterwards.

use super::{Detail, PolygonBounds, RasterInput, RowBatch};
use crate::{
    base::{
        Pixel, number,
        text::{Arguments, arguments},
    },
    pipeline::{
        raster::{DepthPlane, Fragment, Screen},
        shading::shadow_map::{ShadowMap, ShadowMaps},
        visibility::Visibility,
    },
    scene::PolygonIx,
    step::{Break, Level, Line, Place, Probe, SourceFile, this_source},
};
use std::sync::Arc;

pub const SOURCE: SourceFile = this_source!("shadow_pass.rs");

const PASS: Line = Line::landmark("shadow-pass");
const CASTER: Line = Line::new("shadow-caster", 1, &[Level::Polygon]);
const TEXEL: Line = Line::new("shadow-texel", 2, &[Level::Pixel]);

/// The values of one step of the shadow pass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShadowStep {
    pub map: usize,
    pub polygon: Option<PolygonIx>,
    pub texel: Option<Pixel>,
    /// The polygon's depth at the texel.
    pub depth: f32,
    /// The depth that the texel held before.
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

/// The scene as it is seen in one shadow map.
struct LightView {
    screen: Screen,
    /// The depth plane of each polygon that reaches the map, in the order of the polygons.
    planes: Vec<(PolygonIx, DepthPlane)>,
}

impl LightView {
    /// Returns the fragment that a map holds at `texel`. The map stores the polygon, and its plane gives the depth.
    fn stored_fragment(&self, map: &Visibility, texel: Pixel) -> Fragment {
        let Some(polygon) = map.at(texel) else { return self.screen.depth.cleared() };
        let (_, plane) = self.planes[self.planes.partition_point(|&(other, _)| other < polygon)];
        self.screen.depth.fragment(polygon, plane.at(texel))
    }

    /// Returns a fragment's distance along the light's axis.
    fn depth_of(&self, fragment: Fragment) -> f32 {
        -self.screen.depth.z(fragment.depth) as f32
    }
}

/// One unit of the shadow pass. `map` is an index into the shadow maps.
enum Unit {
    Clear { map: usize },
    Draw { map: usize, batch: RowBatch },
}

/// The units that draw a scene's shadow maps. For each map, one unit clears it and the others draw its polygons.
pub struct ShadowPass {
    views: Vec<LightView>,
    units: Vec<Unit>,
}

impl ShadowPass {
    pub fn new(input: &RasterInput) -> Self {
        const TEXELS_PER_UNIT: usize = 32_768;
        let geometry = &input.scene.geometry;
        let mut views = Vec::new();
        let mut units = Vec::new();
        for (map, ShadowMap { lens, .. }) in input.shadows.maps.iter().enumerate() {
            let screen = ShadowMap::screen(geometry, *lens);
            let mut planes = Vec::new();
            units.push(Unit::Clear { map });
            for polygon in geometry.indices().filter_map(|index| screen.project(index)) {
                planes.push((polygon.index, polygon.plane));
                units.extend(
                    PolygonBounds::of(&polygon).split_rows(TEXELS_PER_UNIT).map(|batch| Unit::Draw { map, batch }),
                );
            }
            views.push(LightView { screen, planes });
        }
        Self { views, units }
    }

    pub fn unit_count(&self) -> usize {
        self.units.len()
    }

    /// Returns the lines that the pass adds to the pseudocode.
    pub fn lines(&self) -> &'static [&'static Line] {
        if self.units.is_empty() { &[] } else { &[&PASS, &CASTER, &TEXEL] }
    }

    /// Carries out one unit, drawing into `shadow_maps`.
    pub fn run(
        &self,
        input: &RasterInput,
        unit: usize,
        shadow_maps: &mut Arc<ShadowMaps>,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let maps = &mut Arc::make_mut(shadow_maps).maps;
        match self.units[unit] {
            Unit::Clear { map } => {
                let place = Place { item: Some(map as u32), ..Place::NOWHERE };
                maps[map].visibility = Visibility::blank(maps[map].lens.size);
                probe.report(&PASS, place, Detail::Shadow(ShadowStep { map, ..ShadowStep::default() }))
            }
            Unit::Draw { map, ref batch } => self.draw_polygon(input, map, batch, &mut maps[map].visibility, probe),
        }
    }

    fn draw_polygon(
        &self,
        input: &RasterInput,
        map: usize,
        batch: &RowBatch,
        texels: &mut Visibility,
        probe: &mut impl Probe<Detail>,
    ) -> Result<(), Break> {
        let view = &self.views[map];
        let rule = &view.screen.depth;
        let index = batch.bounds.polygon;
        let step = ShadowStep { map, polygon: Some(index), ..ShadowStep::default() };
        let texel_step = |texel, z, stored| {
            let [depth, stored] = [z, stored].map(|fragment| view.depth_of(fragment));
            Detail::Shadow(ShadowStep { texel: Some(texel), depth, stored, ..step })
        };
        let Some(polygon) = view.screen.project(index) else { return Ok(()) };
        probe.report_if(batch.is_first, &CASTER, self.place(input, map, index, 0), Detail::Shadow(step))?;
        for y in batch.bounds.rows.clone() {
            let place = self.place(input, map, index, y);
            for texel in polygon.spans(y).iter().flat_map(|span| span.pixels()) {
                let stored = view.stored_fragment(texels, texel);
                let z = rule.fragment(index, polygon.plane.at(texel));
                if rule.nearer(z, stored) {
                    texels.set(texel, index);
                }
                probe.report(&TEXEL, place, texel_step(texel, z, stored))?;
            }
        }
        Ok(())
    }

    /// Returns the place of steps on one row of a map. They are at no pixel of the picture, so the item numbers the row
    /// among those of all the maps and all the pieces of a split face.
    fn place(&self, input: &RasterInput, map: usize, polygon: PolygonIx, row: u32) -> Place {
        let place = input.place(polygon);
        let layer = place.item.unwrap_or(0).wrapping_mul(self.views.len() as u32).wrapping_add(map as u32);
        Place { item: Some(layer.wrapping_mul(input.scene.options.shadow_size).wrapping_add(row)), ..place }
    }
}
