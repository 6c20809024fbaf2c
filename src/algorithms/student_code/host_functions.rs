//! What the host provides to a student's rasteriser: each polygon's vertices, and the functions `plot` and `shade`.

use super::{HOST_WORK, PlottedPixel, State, StudentRasteriser};
use crate::{
    algorithms::raster_common::{LitPolygon, RasterCounters, Varyings, gouraud, shade},
    base::{Pixel, limits},
    glsl::{Function, RuntimeError},
    pipeline::shading::{PhongTerms, Surface},
    scene::{PolygonIx, render_options::Shading},
    step::{Place, Silent, uninterrupted},
};
use glam::{Vec2, Vec3};

/// The addresses of the variables `polygon`, `count` and `v`, in the order that the host interface declares them.
const POLYGON: usize = 0;
const COUNT: usize = 1;
const VERTICES: u32 = 2;
/// The number of words in one element of `v`.
const VERTEX_WORDS: usize = 9;
/// The indices of two of the host's functions, in the order that the host interface declares them.
const PLOT: usize = 0;
const SHADE_WITH_UV: usize = 2;

/// Joins a polygon's sides into closed rings of vertices. There may be several, since clipping can cut a concave
/// polygon into pieces.
pub fn rings(sides: &[[u32; 2]]) -> Vec<Vec<u32>> {
    let mut remaining = sides.to_vec();
    let mut rings = Vec::new();
    while let Some(&[first, _]) = remaining.first() {
        let mut ring = Vec::new();
        let mut at = first;
        while let Some(side) =
            remaining.iter().position(|side| side[0] == at).or(remaining.iter().position(|side| side[1] == at))
        {
            let [from, to] = remaining.remove(side);
            ring.push(at);
            at = if from == at { to } else { from };
        }
        rings.push(ring);
    }
    rings
}

impl StudentRasteriser {
    /// Returns a polygon that is ready for shading, reusing the one in `cache` if it is the same.
    fn lit_polygon<'a>(&self, polygon: PolygonIx, cache: &'a mut Option<LitPolygon>) -> Option<&'a LitPolygon> {
        if cache.as_ref().is_none_or(|lit_polygon| lit_polygon.polygon.index != polygon) {
            // The student's code may have set `polygon` to any number.
            let exists = (polygon.0 as usize) < self.input.scene.geometry.polygons.len();
            let projected = if exists { self.input.screen.project(polygon) } else { None };
            *cache = projected.map(|projected| gouraud::light_polygon_silently(&self.input, projected));
        }
        cache.as_ref()
    }

    /// Sets the student's variables `polygon`, `count` and `v` for one call of `draw`.
    pub(super) fn set_polygon_inputs(&self, polygon: PolygonIx, ring: &[u32], state: &mut State) {
        let scene = &*self.input.scene;
        let lens = &self.input.screen.lens;
        let mut words = [0.0; VERTEX_WORDS * limits::DRAW_VERTICES];
        let Some(lit_polygon) = self.lit_polygon(polygon, &mut state.lit_polygon) else { return };
        for (&number, words) in ring.iter().zip(words.as_chunks_mut::<VERTEX_WORDS>().0) {
            let vertex = lit_polygon.polygon.vertices[number as usize];
            let surface = Surface::from_camera(scene, lens, polygon, lens.to_world(vertex.eye));
            let lit = match scene.options.shading {
                Shading::Phong => self.input.light_at(&surface),
                Shading::Flat => lit_polygon.lit[0],
                Shading::Gouraud => lit_polygon.lit[number as usize],
            };
            let at = vertex.screen.point().as_vec2();
            let w = lens.w(vertex.eye.z) as f32;
            let z = if lens.perspective { w.recip() } else { vertex.eye.z as f32 };
            let color = PhongTerms::local(scene, &surface, lit).sum();
            *words = [at.x, at.y, z, w, surface.coords.x, surface.coords.y, color.x, color.y, color.z];
        }
        state.machine.memory[POLYGON] = polygon.0;
        state.machine.memory[COUNT] = ring.len() as u32;
        state.machine.set_floats(VERTICES, &words);
    }

    /// Carries out a call of `plot` or `shade`. For `plot` it returns the pixel that was written.
    pub(super) fn call_host_function(
        &self,
        function: &Function,
        number: usize,
        state: &mut State,
    ) -> Result<Option<(Pixel, PlottedPixel)>, RuntimeError> {
        let input = &self.input;
        let machine = &mut state.machine;
        let at = function.parameters;
        let pixel = Pixel::new(machine.memory[at as usize], machine.memory[at as usize + 1]);
        let polygon_number = machine.memory[POLYGON];
        if !input.scene.size.contains(pixel) {
            return Err(RuntimeError::Outside { x: pixel.x.cast_signed(), y: pixel.y.cast_signed() });
        }
        machine.fuel -= HOST_WORK;
        state.work += HOST_WORK;
        let lit_polygon = self.lit_polygon(PolygonIx(polygon_number), &mut state.lit_polygon);
        if number == PLOT {
            let z = lit_polygon.map(|lit_polygon| input.screen.depth.z(lit_polygon.polygon.plane.at(pixel)) as f32);
            let color = Vec3::from(machine.floats(at + 2));
            let polygon = lit_polygon.map(|lit_polygon| lit_polygon.polygon.index);
            return Ok(Some((pixel, state.write(pixel, color, z, polygon))));
        }
        let lit_polygon = lit_polygon.ok_or(RuntimeError::NoPolygon(polygon_number.cast_signed()))?;
        let coords = (number == SHADE_WITH_UV).then(|| Vec2::from(machine.floats(at + 2)).extend(0.0).extend(1.0));
        let depth = lit_polygon.polygon.plane.at(pixel);
        let lit = gouraud::light_at_pixel(input, lit_polygon, pixel);
        let varyings = Varyings { at: pixel.center(), depth, coords, lit };
        let counters = &mut RasterCounters::default();
        let shaded = uninterrupted(shade(input, lit_polygon, varyings, Place::NOWHERE, counters, &mut Silent));
        machine.set_floats(function.result, &shaded.color.to_array());
        Ok(None)
    }
}
