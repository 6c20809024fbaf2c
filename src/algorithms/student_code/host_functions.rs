//! What a student's rasteriser is given: each polygon's vertices, `plot` and `shade`.

use super::{HOST_WORK, PlottedPixel, State, StudentRasteriser};
use crate::{
    algorithms::{
        raster_common,
        raster_common::{LitPolygon, RasterCounters, Varyings, gouraud},
    },
    base::{Pixel, limits},
    glsl::{Function, RuntimeError},
    pipeline::shading::{PhongTerms, Surface},
    scene::{PolygonIx, render_options::Shading},
    step::{Place, Silent, uninterrupted},
};
use glam::{Vec2, Vec3};

/// Addresses and numbers, in the order of the contract's declarations.
const POLYGON: usize = 0;
const COUNT: usize = 1;
const VERTICES: u32 = 2;
const VERTEX_WORDS: usize = 9;
const PLOT: usize = 0;
const SHADE_WITH_UV: usize = 2;

/// The closed rings that some sides make. Clipping can cut a concave polygon into several.
pub fn rings(sides: &[[u32; 2]]) -> Vec<Vec<u32>> {
    let (mut left, mut rings) = (sides.to_vec(), Vec::new());
    while let Some(&[first, _]) = left.first() {
        let (mut ring, mut at) = (Vec::new(), first);
        while let Some(side) = left.iter().position(|side| side[0] == at).or(left.iter().position(|side| side[1] == at))
        {
            let [from, to] = left.remove(side);
            ring.push(at);
            at = if from == at { to } else { from };
        }
        rings.push(ring);
    }
    rings
}

impl StudentRasteriser {
    fn lit_polygon<'a>(&self, polygon: PolygonIx, kept: &'a mut Option<LitPolygon>) -> Option<&'a LitPolygon> {
        if kept.as_ref().is_none_or(|drawn| drawn.polygon.index != polygon) {
            let is_there = (polygon.0 as usize) < self.input.scene.geometry.polygons.len();
            *kept = is_there
                .then(|| self.input.screen.project(polygon))
                .flatten()
                .map(|it| gouraud::light_polygon_silently(&self.input, it));
        }
        kept.as_ref()
    }

    /// Sets `polygon`, `count` and `v`.
    pub(super) fn set_polygon_inputs(&self, polygon: PolygonIx, ring: &[u32], state: &mut State) {
        let (scene, lens) = (&*self.input.scene, &self.input.screen.lens);
        let mut words = [0.0; VERTEX_WORDS * limits::DRAW_VERTICES];
        let Some(drawn) = self.lit_polygon(polygon, &mut state.lit_polygon) else { return };
        for (&number, words) in ring.iter().zip(words.as_chunks_mut::<VERTEX_WORDS>().0) {
            let vertex = drawn.polygon.vertices[number as usize];
            let surface = Surface::from_camera(scene, lens, polygon, lens.to_world(vertex.eye));
            let lit = match scene.options.shading {
                Shading::Phong => self.input.light_at(&surface),
                Shading::Flat => drawn.lit[0],
                Shading::Gouraud => drawn.lit[number as usize],
            };
            let (at, w) = (vertex.screen.point().as_vec2(), lens.w(vertex.eye.z) as f32);
            let (z, color) = (
                if lens.perspective { w.recip() } else { vertex.eye.z as f32 },
                PhongTerms::local(scene, &surface, lit).sum(),
            );
            *words = [at.x, at.y, z, w, surface.coords.x, surface.coords.y, color.x, color.y, color.z];
        }
        (state.machine.memory[POLYGON], state.machine.memory[COUNT]) = (polygon.0, ring.len() as u32);
        state.machine.set_floats(VERTICES, &words);
    }

    /// Carries out a given function. `plot` gives its write.
    pub(super) fn call_host_function(
        &self,
        function: &Function,
        number: usize,
        state: &mut State,
    ) -> Result<Option<(Pixel, PlottedPixel)>, RuntimeError> {
        let (input, machine, at) = (&self.input, &mut state.machine, function.parameters);
        let (pixel, named) =
            (Pixel::new(machine.memory[at as usize], machine.memory[at as usize + 1]), machine.memory[POLYGON]);
        if !input.scene.size.contains(pixel) {
            return Err(RuntimeError::Outside { x: pixel.x.cast_signed(), y: pixel.y.cast_signed() });
        }
        (machine.fuel, state.work) = (machine.fuel - HOST_WORK, state.work + HOST_WORK);
        let drawn = self.lit_polygon(PolygonIx(named), &mut state.lit_polygon);
        if number == PLOT {
            let z = drawn.map(|drawn| input.screen.depth.z(drawn.polygon.plane.at(pixel)) as f32);
            let (color, polygon) = (Vec3::from(machine.floats(at + 2)), drawn.map(|drawn| drawn.polygon.index));
            return Ok(Some((pixel, state.write(pixel, color, z, polygon))));
        }
        let drawn = drawn.ok_or(RuntimeError::NoPolygon(named.cast_signed()))?;
        let coords = (number == SHADE_WITH_UV).then(|| Vec2::from(machine.floats(at + 2)).extend(0.0).extend(1.0));
        let (depth, lit) = (drawn.polygon.plane.at(pixel), gouraud::light_at_pixel(input, drawn, pixel));
        let varyings = Varyings { at: pixel.center(), depth, coords, lit };
        let shaded = uninterrupted(raster_common::shade(
            input,
            drawn,
            varyings,
            Place::NOWHERE,
            &mut RasterCounters::default(),
            &mut Silent,
        ));
        machine.set_floats(function.result, &shaded.color.to_array());
        Ok(None)
    }
}
