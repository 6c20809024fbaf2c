//! A polygon as a fan of triangles, and the barycentric interpolation of its values at a sample.

use super::{
    samples,
    triangle::{Triangle, barycentric},
};
use crate::{
    algorithms::raster_common::{
        Detail, LitPolygon, RasterCounters, RasterInput, Shaded, Varyings, shade,
        texture_interpolation::{self, CoordinatePlane},
    },
    base::{Mistake, Pixel},
    pipeline::{
        raster::edge_stepping::SUBPIXELS,
        shading::{LightSum, texture_coordinates::divide_by_q},
    },
    scene::render_options::Shading,
    step::{Place, Probe, SourceFile, this_source},
};
use glam::{DVec3, DVec4};

pub const SOURCE: SourceFile = this_source!("triangle_fan.rs");

/// A sample that is inside a polygon.
#[derive(Clone, Copy)]
pub(super) struct CoveredSample<'a> {
    pub sample: Pixel,
    /// A triangle of the fan that contains the sample.
    pub triangle: &'a Triangle,
    /// That triangle's edge functions at the sample.
    pub e: [i64; 3],
}

/// A polygon that has been set up for drawing by edge functions.
pub struct TriangleFan<'a> {
    input: &'a RasterInput,
    lit_polygon: &'a LitPolygon,
    pub(super) triangles: Vec<Triangle>,
    /// The texture coordinates, if the polygon has a map to look up.
    coordinates: Option<CoordinatePlane<'a>>,
}

impl<'a> TriangleFan<'a> {
    pub fn new(input: &'a RasterInput, lit_polygon: &'a LitPolygon) -> Self {
        let polygon = &lit_polygon.polygon;
        let is_mapped = texture_interpolation::map_size(input.scene.material(polygon.index)).is_some();
        let coordinates = if is_mapped { CoordinatePlane::of(input, polygon) } else { None };
        Self { input, lit_polygon, triangles: Triangle::fan(polygon), coordinates }
    }

    /// Returns the values at a sample that need no barycentric weights.
    pub(super) fn varyings(&self, sample: Pixel) -> Varyings {
        Varyings { at: sample.center(), depth: self.lit_polygon.polygon.plane.at(sample), coords: None, lit: None }
    }

    /// Returns whether the polygon has values at its vertices to interpolate.
    pub(super) fn needs_weights(&self) -> bool {
        self.coordinates.is_some() || self.input.scene.options.shading == Shading::Gouraud
    }

    /// Fills in the light and the texture coordinates at a sample, by weighting those at the triangle's vertices.
    ///
    /// Gouraud shading weights the light itself. Texture coordinates are linear on the screen only when divided by w.
    pub(super) fn interpolate(&self, covered: CoveredSample, varyings: &mut Varyings, counters: &mut RasterCounters) {
        let weights = barycentric(covered.e);
        let vertices = covered.triangle.vertices;
        let scene = &self.input.scene;
        let lens = &self.input.screen.lens;
        if scene.options.shading == Shading::Gouraud {
            let lights = vertices.map(|vertex| self.lit_polygon.lit[vertex as usize]);
            varyings.lit = Some(LightSum::weighted(lights, weights.as_vec3()));
        }
        if let Some(coordinates) = &self.coordinates {
            let mut over_w = DVec4::ZERO;
            for (vertex, weight) in vertices.into_iter().zip(weights.to_array()) {
                let eye = self.lit_polygon.polygon.vertices[vertex as usize].eye;
                let w = if scene.has_mistake(Mistake::AffineTexture) { 1.0 } else { lens.w(eye.z) };
                over_w += coordinates.at(lens.to_world(eye)) / w * weight;
            }
            varyings.coords = Some(divide_by_q(over_w.as_vec4()));
            // Each of s/w, t/w and 1/w takes three products and two sums, and the divide takes two more products.
            counters.multiplications += 9 + 2;
            counters.additions += 6;
            counters.divisions += 1;
        }
    }

    /// Tests whether the polygon covers a sample, which it does if an odd number of its triangles do.
    pub(super) fn coverage(&self, sample: Pixel) -> Option<CoveredSample<'_>> {
        let mut covered = None;
        for triangle in &self.triangles {
            let e = triangle.edge_functions(sample);
            if triangle.covers(e) {
                covered = if covered.is_none() { Some(CoveredSample { sample, triangle, e }) } else { None };
            }
        }
        covered
    }

    /// Shades a single sample, exactly as the rasteriser's loop shades it. Returns `None` if it is not covered.
    pub fn shade_alone(&self, sample: Pixel, probe: &mut impl Probe<Detail>) -> Option<Shaded> {
        let options = &self.input.scene.options;
        let mut shaded_at = self.coverage(sample)?;
        if options.multisample {
            let pixel = Pixel::new(sample.x / options.samples, sample.y / options.samples);
            shaded_at = samples(pixel, options.samples).find_map(|other| self.coverage(other))?;
        }
        let counters = &mut RasterCounters::default();
        let mut varyings = self.varyings(shaded_at.sample);
        if self.needs_weights() {
            self.interpolate(shaded_at, &mut varyings, counters);
        }
        shade(self.input, self.lit_polygon, varyings, Place::NOWHERE, counters, probe).ok()
    }

    /// Converts edge functions to square pixels.
    pub(super) fn in_pixels(&self, e: [i64; 3]) -> DVec3 {
        let pixel = SUBPIXELS * i64::from(self.input.scene.options.samples);
        DVec3::from(e.map(|area| area as f64)) / pixel.pow(2) as f64
    }

    /// Returns the values of the step that evaluates a triangle's edge functions.
    pub(super) fn edge_function_detail(&self, triangle: &Triangle, sample: Pixel, e: [i64; 3]) -> Detail {
        let at = sample.center() / f64::from(self.input.scene.options.samples);
        let polygon = self.lit_polygon.polygon.index;
        Detail::PerVertex { polygon, at, values: self.in_pixels(e), is_inside: triangle.covers(e) }
    }

    /// Returns the values of the step that weights a triangle's vertices.
    pub(super) fn weight_detail(&self, covered: CoveredSample) -> Detail {
        let at = covered.sample.center() / f64::from(self.input.scene.options.samples);
        let polygon = self.lit_polygon.polygon.index;
        Detail::PerVertex { polygon, at, values: barycentric(covered.e), is_inside: true }
    }
}
