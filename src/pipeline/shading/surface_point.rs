//! A point about to be lit.

use super::{cube_map, texture_coordinates, texture_filtering::TextureLookup};
use crate::{
    base::{Mistake, Rgb},
    scene::{
        Lens, Material, PolygonIx, Scene,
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
    /// N, turned toward the viewer.
    pub normal: Vec3,
    /// V.
    pub view: Vec3,
    /// (s, t, p, q), already divided by q.
    pub coords: Vec4,
}

impl<'a> Surface<'a> {
    /// The point of a polygon that is looked at from `view`, with its interpolated normal.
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
        let (geometry, material) = (&scene.geometry, scene.material(polygon));
        let flat = geometry.plane(polygon).normal.as_vec3();
        let normal = match normalization {
            _ if scene.has_mistake(Mistake::UnnormalizedNormals) => normal,
            Normalization::Exact => normal.normalize_or(flat),
            Normalization::CubeMap => cube_map::normalized(normal),
            Normalization::None => normal,
        };
        // The side is the polygon's, not the normal's, or a smooth outline would flicker where N·V passes zero.
        let normal = if flat.dot(normal) * flat.dot(view) < 0.0 { -normal } else { normal };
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

    /// The point of a polygon as a rasteriser's camera sees it.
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

    /// Where lighting is evaluated for `point`: there, or under flat shading at the middle of its face.
    pub fn shading_point(scene: &'a Scene, lens: &Lens, polygon: PolygonIx, point: DVec3) -> Self {
        if scene.options.shading != Shading::Flat {
            return Self::from_camera(scene, lens, polygon, point);
        }
        let geometry = &scene.geometry;
        let corners = geometry.face(polygon).vertices;
        let middle = geometry.outline(corners).sum::<DVec3>() / f64::from(corners.len);
        let area = area_vector(&geometry.positions, &geometry.vertices[corners.range()]);
        let normal = area.normalize_or(geometry.plane(polygon).normal);
        let normal = if normal.dot(lens.toward_eye(middle)) < 0.0 { -normal } else { normal };
        Self { normal: normal.as_vec3(), ..Self::from_camera(scene, lens, polygon, middle) }
    }

    /// The direction in which a rasteriser looks up the environment: worked out here, or at the corners.
    #[inline]
    pub fn reflection_direction(&self, scene: &Scene) -> Vec3 {
        let here = |surface: &Surface| (-surface.view).reflect(surface.normal);
        if scene.options.reflection == Reflection::PerPixel {
            return here(self);
        }
        let (geometry, lens) = (&scene.geometry, scene.lens());
        let at_corner =
            |corner| here(&Surface::from_camera(scene, &lens, self.polygon, geometry.position(corner))).extend(0.0);
        texture_coordinates::interpolate_from_vertices(geometry, self.polygon, self.point, at_corner).truncate()
    }

    /// The question that this point puts to one of its material's maps.
    #[inline]
    pub fn lookup(&self, scene: &Scene, map: &'a TextureMap, encoding: Encoding) -> TextureLookup<'a> {
        let lookup = texture_coordinates::lookup(scene, map, encoding, self.coords.truncate());
        texture_coordinates::with_mipmap_level(scene, self, lookup, |step| {
            texture_coordinates::change_over(scene, self, step)
        })
    }

    /// A map's value here. It is kept out of line, so that surfaces with no map do not pay for it.
    #[inline(never)]
    fn texel(&self, scene: &Scene, map: &'a TextureMap, encoding: Encoding) -> Rgb {
        self.lookup(scene, map, encoding).value()
    }

    /// C: the material's colour times its texel, and its vertices' colour.
    #[inline]
    pub fn color(&self, scene: &Scene) -> Rgb {
        let Material { color, texture, uses_vertex_colors, .. } = self.material;
        let color = if *uses_vertex_colors { color * scene.geometry.color(self.polygon, self.point) } else { *color };
        texture.as_ref().map_or(color, |map| color * self.texel(scene, map, scene.conventions.gamma))
    }

    /// G: the gloss texel.
    #[inline]
    pub fn gloss(&self, scene: &Scene) -> Rgb {
        self.material.gloss.as_ref().map_or(Rgb::ONE, |map| self.texel(scene, map, Encoding::Linear))
    }
}

/// The front of one polygon, ready to give many of its points.
pub struct FrontFace<'a> {
    scene: &'a Scene,
    attributes: PolygonAttributes<'a>,
    /// One of its points, and whether the others differ from it only in where they are.
    template: Surface<'a>,
    is_uniform: bool,
}

impl<'a> FrontFace<'a> {
    #[inline(always)]
    pub fn of(scene: &'a Scene, polygon: PolygonIx) -> Self {
        let (attributes, material) = (scene.geometry.attributes_over(polygon), scene.material(polygon));
        let flat = scene.geometry.plane(polygon).normal.as_vec3();
        let template = Surface { material, polygon, point: DVec3::ZERO, normal: flat, view: flat, coords: Vec4::W };
        let is_uniform = attributes.are_absent() && !material.has_maps() && scene.code.light.is_none();
        Self { scene, attributes, template, is_uniform }
    }

    #[inline(always)]
    pub fn at(&self, point: DVec3) -> Surface<'a> {
        let Surface { polygon, view, .. } = self.template;
        match self.is_uniform {
            true => Surface { point, ..self.template },
            false => Surface::new(self.scene, polygon, point, view, self.attributes.at(point), Normalization::Exact),
        }
    }
}
