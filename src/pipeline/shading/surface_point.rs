//! A point on a surface, with the normal, view direction and texture coordinates that lighting needs.

use super::{cube_map, texture_coordinates, texture_filtering::TextureLookup};
use crate::{
    base::{Mistake, Rgb},
    scene::{
        Lens, Material, PolygonIx, Scene,
        coordinate_sets::CoordinateSet,
        geometry::PolygonAttributes,
        mesh::area_vector,
        render_options::{Normalization, Reflection, Shading},
        texture::{Encoding, TextureMap},
    },
};
use glam::{DVec3, Vec3, Vec4};

/// Everything that lighting needs to know about one point.
#[derive(Clone, Copy, Debug)]
pub struct Surface<'a> {
    pub material: &'a Material,
    pub polygon: PolygonIx,
    pub point: DVec3,
    /// The normal N, flipped if necessary to face the viewer.
    pub normal: Vec3,
    /// The direction V toward the viewer.
    pub view: Vec3,
    /// (s, t, p, q), already divided by q.
    pub coords: Vec4,
}

impl<'a> Surface<'a> {
    /// Returns a point of a polygon, seen from the direction `view`, with its interpolated normal.
    #[inline(always)]
    pub fn on_polygon(scene: &'a Scene, polygon: PolygonIx, point: DVec3, view: Vec3) -> Self {
        Self::new(scene, polygon, point, view, scene.geometry.attributes(polygon, point), Normalization::Exact)
    }

    #[inline(always)]
    fn new(
        scene: &'a Scene,
        polygon: PolygonIx,
        point: DVec3,
        view: Vec3,
        (normal, stored): (Vec3, Vec4),
        normalization: Normalization,
    ) -> Self {
        let geometry = &scene.geometry;
        let material = scene.material(polygon);
        let face_normal = geometry.plane(polygon).normal.as_vec3();
        let normal = match normalization {
            _ if scene.has_mistake(Mistake::UnnormalizedNormals) => normal,
            Normalization::Exact => normal.normalize_or(face_normal),
            Normalization::CubeMap => cube_map::normalized(normal),
            Normalization::None => normal,
        };
        // The polygon's plane decides which side is seen. If the interpolated normal did, a smooth silhouette would
        // flicker where N·V passes through zero.
        let normal = if face_normal.dot(normal) * face_normal.dot(view) < 0.0 { -normal } else { normal };
        let is_mapped = material.has_maps() || scene.code.light.is_some();
        let generated = if is_mapped { texture_coordinates::generated(geometry, polygon, point) } else { None };
        Self {
            material,
            polygon,
            point,
            normal,
            view,
            coords: texture_coordinates::divide_by_q(generated.unwrap_or(stored)),
        }
    }

    /// Returns a point of a polygon as a rasteriser's camera sees it.
    #[inline]
    pub fn from_camera(scene: &'a Scene, lens: &Lens, polygon: PolygonIx, point: DVec3) -> Self {
        let view = lens.toward_eye(point).as_vec3();
        let mut surface = Self::new(
            scene,
            polygon,
            point,
            view,
            scene.geometry.attributes(polygon, point),
            scene.options.normalization,
        );
        if scene.options.eye_at_infinity {
            surface.view = lens.eye_from_world.row(2).as_vec3();
        }
        surface
    }

    /// Returns where lighting is evaluated for `point`: the point itself, or under flat shading the centre of its face.
    pub fn shading_point(scene: &'a Scene, lens: &Lens, polygon: PolygonIx, point: DVec3) -> Self {
        if scene.options.shading != Shading::Flat {
            return Self::from_camera(scene, lens, polygon, point);
        }
        let geometry = &scene.geometry;
        let vertices = geometry.face(polygon).vertices;
        let center = geometry.outline(vertices).sum::<DVec3>() / f64::from(vertices.len);
        let area = area_vector(&geometry.positions, &geometry.vertices[vertices.range()]);
        let normal = area.normalize_or(geometry.plane(polygon).normal);
        let normal = if normal.dot(lens.toward_eye(center)) < 0.0 { -normal } else { normal };
        Self { normal: normal.as_vec3(), ..Self::from_camera(scene, lens, polygon, center) }
    }

    /// Returns the direction in which a rasteriser looks up the environment map, computed per pixel or per vertex.
    #[inline]
    pub fn reflection_direction(&self, scene: &Scene) -> Vec3 {
        let reflect = |surface: &Surface| (-surface.view).reflect(surface.normal);
        if scene.options.reflection == Reflection::PerPixel {
            return reflect(self);
        }
        let geometry = &scene.geometry;
        let lens = scene.lens();
        let at_vertex =
            |vertex| reflect(&Surface::from_camera(scene, &lens, self.polygon, geometry.position(vertex))).extend(0.0);
        texture_coordinates::interpolate_from_vertices(geometry, self.polygon, self.point, at_vertex).truncate()
    }

    /// Returns (s, t, p) in one set of coordinates.
    #[inline]
    pub fn coords_in(&self, scene: &Scene, set: CoordinateSet) -> Vec3 {
        match set {
            CoordinateSet::Main => self.coords.truncate(),
            _ => texture_coordinates::at_in(scene, set, self.polygon, self.point).truncate(),
        }
    }

    /// Returns the lookup in one of the material's maps at this point, including its mipmap level.
    #[inline]
    pub fn lookup(&self, scene: &Scene, map: &'a TextureMap, encoding: Encoding) -> TextureLookup<'a> {
        let lookup = texture_coordinates::lookup(scene, map, encoding, self.coords_in(scene, map.set));
        texture_coordinates::with_mipmap_level(scene, self, lookup, |step| {
            texture_coordinates::change_over(scene, self, map.set, step)
        })
    }

    /// Returns a map's value here. This is not inlined, so that surfaces with no map do not pay for it.
    #[inline(never)]
    fn texel(&self, scene: &Scene, map: &'a TextureMap, encoding: Encoding) -> Rgb {
        self.lookup(scene, map, encoding).value()
    }

    /// Returns C, the product of the material's colour, its texel and the interpolated vertex colour.
    #[inline]
    pub fn color(&self, scene: &Scene) -> Rgb {
        let Material { color, texture, uses_vertex_colors, .. } = self.material;
        let color = if *uses_vertex_colors { color * scene.geometry.color(self.polygon, self.point) } else { *color };
        texture.as_ref().map_or(color, |map| color * self.texel(scene, map, scene.conventions.gamma))
    }

    /// Returns G, the value of the gloss map.
    #[inline]
    pub fn gloss(&self, scene: &Scene) -> Rgb {
        self.material.gloss.as_ref().map_or(Rgb::ONE, |map| self.texel(scene, map, Encoding::Linear))
    }
}

/// The front of one polygon, prepared so that many of its points can be computed quickly.
pub struct FrontFace<'a> {
    scene: &'a Scene,
    attributes: PolygonAttributes<'a>,
    /// One point of the polygon.
    template: Surface<'a>,
    /// Whether all other points differ from `template` only in their position.
    is_uniform: bool,
}

impl<'a> FrontFace<'a> {
    #[inline(always)]
    pub fn of(scene: &'a Scene, polygon: PolygonIx) -> Self {
        let attributes = scene.geometry.attributes_over(polygon);
        let material = scene.material(polygon);
        let face_normal = scene.geometry.plane(polygon).normal.as_vec3();
        let template =
            Surface { material, polygon, point: DVec3::ZERO, normal: face_normal, view: face_normal, coords: Vec4::W };
        let is_uniform = attributes.are_absent() && !material.has_maps() && scene.code.light.is_none();
        Self { scene, attributes, template, is_uniform }
    }

    #[inline(always)]
    pub fn at(&self, point: DVec3) -> Surface<'a> {
        let Surface { polygon, view, .. } = self.template;
        if self.is_uniform {
            Surface { point, ..self.template }
        } else {
            Surface::new(self.scene, polygon, point, view, self.attributes.at(point), Normalization::Exact)
        }
    }
}
