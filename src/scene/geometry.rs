//! All of a scene's faces in world space, as planar polygons over which normals and texture coordinates are linear.

pub use super::triangulation::{BarycentricBasis, triangulate};
use super::{
    Bounds,
    alpha_cutout::AlphaMask,
    coordinate_sets::{CoordinateSet, ExtraCoords},
    cut_out_faces::FaceCutter,
    mesh::{ABSENT, FaceVertex, Mesh, VertexRange, area_vector},
    render_options::Coordinates,
    triangulation,
};
use crate::base::{
    Rgb,
    sliced_task::{block_on, pause_in_browser},
};
use glam::{DAffine3, DVec3, Vec3, Vec4};
use std::{
    any::Any,
    ops::Range,
    sync::{Arc, OnceLock},
};

/// The number of faces that are transformed between two pauses. A model with fewer can be dragged without waiting for a
/// later frame.
const BETWEEN_PAUSES: usize = 1 << 16;

/// The number that the id buffer holds. Faces are numbered in file order, and a whole sphere has one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct FaceId(pub u32);

/// An index into [`Geometry::polygons`]. The order agrees with that of the ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PolygonIx(pub u32);

/// A face as the model or the setup gave it.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub vertices: VertexRange,
    pub id: FaceId,
    /// An index into the scene's materials.
    pub material: u32,
}

/// The unit that is drawn: a whole face, one triangle of a face that is not planar or not linear, or a piece of a
/// cut-out.
#[derive(Clone, Copy, Debug)]
pub struct Polygon {
    pub vertices: VertexRange,
    /// An index into [`Geometry::faces`].
    pub face: u32,
    /// An index into the scene's materials. It is the face's, except in a piece that is partly transparent.
    pub material: u32,
}

/// The points p with `normal · (p − centre of the scene) = offset`.
///
/// Both parts are rounded to a grid far coarser than rounding noise, so coplanar polygons get *equal* planes and
/// tie exactly. A degenerate polygon has a zero normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

/// The coordinates in which the setup gives a polygon's vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VertexSpace {
    World,
    Pixels,
}

/// A mesh and where to put it.
#[derive(Clone, Debug)]
pub struct Placement {
    pub mesh: Arc<Mesh>,
    pub world_from_object: DAffine3,
    /// Whether the mesh stands for the unit sphere. If so it has one id, and rays intersect the exact surface.
    pub is_sphere: bool,
    /// If the mesh is one polygon whose vertices the setup lists, so that they can be edited, this is their space.
    pub editable_in: Option<VertexSpace>,
    /// The names of those vertices, if they have any.
    pub vertex_names: Vec<String>,
    /// Whether each vertex's normal is replaced by the mean normal of the faces that share it.
    pub smooth: bool,
    pub coordinates: Coordinates,
    /// Whether faces are split to keep their texture coordinates linear. Only an untextured built-in shape does
    /// without.
    pub needs_coords: bool,
    /// The alpha mask of each of its materials.
    pub masks: Vec<Option<AlphaMask>>,
}

impl Placement {
    /// Places a mesh with a transform and no other options.
    pub fn plain(mesh: Arc<Mesh>, world_from_object: DAffine3) -> Self {
        Self {
            mesh,
            world_from_object,
            is_sphere: false,
            editable_in: None,
            vertex_names: Vec::new(),
            smooth: false,
            coordinates: Coordinates::Stored,
            needs_coords: false,
            masks: Vec::new(),
        }
    }

    /// Returns how many of the scene's materials are this object's.
    pub fn material_count(&self) -> usize {
        self.masks.len().max(self.mesh.materials.len()).max(1)
    }
}

impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        let rest =
            |p: &Self| (p.world_from_object, p.is_sphere, p.editable_in, p.smooth, p.coordinates, p.needs_coords);
        Arc::ptr_eq(&self.mesh, &other.mesh)
            && rest(self) == rest(other)
            && (&self.vertex_names, &self.masks) == (&other.vertex_names, &other.masks)
    }
}

/// One object of the scene, and its ranges in the geometry's lists.
#[derive(Clone, Debug)]
pub struct Object {
    pub placement: Placement,
    pub polygons: Range<u32>,
    pub positions: Range<u32>,
    /// Whether its cut-outs are too intricate to follow every texel.
    pub is_cut_coarsely: bool,
}

/// The world-space geometry of a scene. It knows nothing of cameras, lights or materials.
#[derive(Debug)]
pub struct Geometry {
    pub positions: Vec<DVec3>,
    /// The colour of each position, up to the last that has one.
    pub(super) colors: Vec<Rgb>,
    /// These have unit length.
    pub normals: Vec<Vec3>,
    pub coords: Vec<Vec4>,
    pub(super) extra_coords: ExtraCoords,
    pub vertices: Vec<FaceVertex>,
    pub faces: Vec<Face>,
    pub polygons: Vec<Polygon>,
    /// The plane of each polygon.
    pub planes: Vec<Plane>,
    pub objects: Vec<Object>,
    pub bounds: Bounds,
    /// Whether every face was cut into triangles, as Gouraud shading needs.
    pub triangulated: bool,
    /// The ray tracer's BVH, which is built on first use and lives as long as the geometry. Its type is defined in a
    /// later module.
    pub bvh: OnceLock<Arc<dyn Any + Send + Sync>>,
    /// The most recent shadow maps, cached in the same way.
    pub shadow_maps: std::sync::Mutex<Option<Arc<dyn Any + Send + Sync>>>,
}

impl Geometry {
    pub fn new(placements: &[Placement], triangulated: bool) -> Self {
        block_on(Self::build(placements, triangulated))
    }

    /// Like [`Self::new`], but pauses now and then in a large model.
    pub async fn build(placements: &[Placement], triangulated: bool) -> Self {
        let mut geometry = Self {
            positions: Vec::new(),
            colors: Vec::new(),
            normals: Vec::new(),
            coords: Vec::new(),
            extra_coords: ExtraCoords::default(),
            vertices: Vec::new(),
            faces: Vec::new(),
            polygons: Vec::new(),
            planes: Vec::new(),
            objects: Vec::new(),
            bounds: Bounds::around([]),
            triangulated,
            bvh: OnceLock::new(),
            shadow_maps: Default::default(),
        };
        let mut first_material = 0;
        for placement in placements {
            geometry.add(placement, first_material).await;
            first_material += placement.material_count() as u32;
        }
        geometry.bounds = Bounds::around(geometry.vertices.iter().map(|&vertex| geometry.position(vertex)));
        geometry.planes.reserve_exact(geometry.polygons.len());
        for polygon in geometry.indices() {
            geometry.planes.push(geometry.fit_plane(polygon));
            if geometry.planes.len().is_multiple_of(BETWEEN_PAUSES) {
                pause_in_browser().await;
            }
        }
        geometry
    }

    async fn add(&mut self, placement: &Placement, first_material: u32) {
        let smoothed = placement.smooth.then(|| {
            let mut mesh = Mesh::clone(&placement.mesh);
            mesh.average_normals();
            mesh
        });
        let mesh = smoothed.as_ref().unwrap_or(&placement.mesh);
        let transform = placement.world_from_object;
        let first_position = self.positions.len() as u32;
        let first_normal = self.normals.len() as u32;
        let first_coords = self.coords.len() as u32;
        let first_polygon = self.polygons.len() as u32;
        let first_id = self.id_count();
        let normal_matrix = transform.matrix3.inverse().transpose();
        self.positions.extend(mesh.positions.iter().map(|&p| transform.transform_point3(p)));
        self.normals.extend(mesh.normals.iter().map(|n| (normal_matrix * n.as_dvec3()).normalize_or_zero().as_vec3()));
        if !mesh.colors.is_empty() {
            self.colors.resize(first_position as usize, Rgb::ONE);
            self.colors.extend(&mesh.colors);
        }
        let cutter = FaceCutter::new(mesh, &placement.masks, first_position, first_material);
        self.coords.extend(&mesh.coords);
        self.extra_coords.append(first_coords, &mesh.extra_coords);
        self.vertices.reserve(mesh.vertices.len());
        self.faces.reserve(mesh.faces.len());
        self.polygons.reserve(mesh.faces.len());

        for (number, face) in (0..).zip(&mesh.faces) {
            let given = &mesh.vertices[face.vertices.range()];
            let has_normal = |vertex: &FaceVertex| {
                vertex.normal != ABSENT && self.normals[(first_normal + vertex.normal) as usize] != Vec3::ZERO
            };
            let has_normals = given.iter().all(has_normal);
            let has_coords = given.iter().all(|vertex| vertex.coords != ABSENT);
            let vertices = VertexRange { first: self.vertices.len() as u32, len: face.vertices.len };
            self.vertices.extend(given.iter().map(|vertex| FaceVertex {
                position: first_position + vertex.position,
                normal: if has_normals { first_normal + vertex.normal } else { ABSENT },
                coords: if has_coords { first_coords + vertex.coords } else { ABSENT },
            }));
            if transform.matrix3.determinant() < 0.0 {
                // A mirror image would be inside out unless its winding were reversed.
                self.vertices[vertices.range()][1..].reverse();
            }
            let id = FaceId(first_id + if placement.is_sphere { 0 } else { number });
            let material = first_material + face.material;
            self.faces.push(Face { vertices, id, material });
            match cutter.mask_of(face) {
                Some(mask) => cutter.add_pieces(self, vertices, mask),
                None => self.add_polygons(vertices, material, placement.needs_coords),
            }
            if self.faces.len().is_multiple_of(BETWEEN_PAUSES) {
                pause_in_browser().await;
            }
        }
        let polygons = first_polygon..self.polygons.len() as u32;
        let positions = first_position..self.positions.len() as u32;
        self.objects.push(Object {
            placement: placement.clone(),
            polygons,
            positions,
            is_cut_coarsely: cutter.is_coarse(),
        });
    }

    /// Adds the polygons of the latest face: the face itself if it is planar and linear, or else its triangles.
    fn add_polygons(&mut self, run: VertexRange, material: u32, needs_coords: bool) {
        let face = self.faces.len() as u32 - 1;
        let vertices = &self.vertices[run.range()];
        let normal = |vertex| self.vertex_normal(vertex).unwrap_or_default().extend(0.0);
        let coords = |vertex| if needs_coords { self.vertex_coords(vertex) } else { Vec4::ZERO };
        let color = |vertex| self.vertex_color(vertex).extend(0.0);
        if run.len == 3
            || !self.triangulated && triangulation::is_linear(&self.positions, vertices, [&normal, &coords, &color])
        {
            self.polygons.push(Polygon { vertices: run, face, material });
            return;
        }
        for triangle in triangulate(&self.positions, vertices) {
            self.add_piece(&triangle, material);
        }
    }

    /// Adds a polygon to the latest face.
    pub(super) fn add_piece(&mut self, vertices: &[FaceVertex], material: u32) {
        let run = VertexRange { first: self.vertices.len() as u32, len: vertices.len() as u32 };
        self.polygons.push(Polygon { vertices: run, face: self.faces.len() as u32 - 1, material });
        self.vertices.extend(vertices);
    }

    fn fit_plane(&self, polygon: PolygonIx) -> Plane {
        const GRID: f64 = (1u64 << 36) as f64;
        let vertices = self.vertices_of(polygon);
        let area = area_vector(&self.positions, vertices);
        let normal = area.try_normalize().unwrap_or_else(|| {
            // The areas of the two halves of a figure of eight cancel, but it still has a plane.
            area_vector(&self.positions, &BarycentricBasis::new(&self.positions, vertices).vertices).normalize_or_zero()
        });
        let step = self.bounds.radius() / GRID;
        let offset = normal.dot(self.position(vertices[0]) - self.bounds.center());
        Plane { normal: (normal * GRID).round() / GRID, offset: (offset / step).round() * step }
    }

    pub fn indices(&self) -> impl Iterator<Item = PolygonIx> + use<> {
        (0..self.polygons.len() as u32).map(PolygonIx)
    }

    pub fn id_count(&self) -> u32 {
        self.faces.last().map_or(0, |face| face.id.0 + 1)
    }

    #[inline]
    pub fn face(&self, polygon: PolygonIx) -> &Face {
        &self.faces[self.polygons[polygon.0 as usize].face as usize]
    }

    /// Returns the index of a polygon's material among the scene's.
    #[inline]
    pub fn material_index(&self, polygon: PolygonIx) -> u32 {
        self.polygons[polygon.0 as usize].material
    }

    #[inline]
    pub fn id(&self, polygon: PolygonIx) -> FaceId {
        self.face(polygon).id
    }

    /// Returns the index of the object that `polygon` belongs to.
    pub fn object_of(&self, polygon: PolygonIx) -> usize {
        self.objects.partition_point(|object| object.polygons.end <= polygon.0)
    }

    /// Returns the index of the object that has this id.
    pub fn object_with(&self, id: FaceId) -> usize {
        let face = self.faces.partition_point(|face| face.id < id) as u32;
        self.object_of(PolygonIx(self.polygons.partition_point(|polygon| polygon.face < face) as u32))
    }

    #[inline]
    pub fn plane(&self, polygon: PolygonIx) -> &Plane {
        &self.planes[polygon.0 as usize]
    }

    #[inline]
    pub fn vertices_of(&self, polygon: PolygonIx) -> &[FaceVertex] {
        &self.vertices[self.polygons[polygon.0 as usize].vertices.range()]
    }

    #[inline]
    pub fn position(&self, vertex: FaceVertex) -> DVec3 {
        self.positions[vertex.position as usize]
    }

    #[inline]
    pub fn vertex_normal(&self, vertex: FaceVertex) -> Option<Vec3> {
        self.normals.get(vertex.normal as usize).copied()
    }

    #[inline]
    pub fn vertex_coords(&self, vertex: FaceVertex) -> Vec4 {
        self.coords.get(vertex.coords as usize).copied().unwrap_or(Vec4::W)
    }

    #[inline]
    pub fn vertex_coords_in(&self, set: CoordinateSet, vertex: FaceVertex) -> Vec4 {
        match self.extra_coords.get(set, vertex.coords) {
            Some(st) => Vec4::new(st.x, st.y, 0.0, 1.0),
            None => self.vertex_coords(vertex),
        }
    }

    #[inline]
    pub(super) fn vertex_color(&self, vertex: FaceVertex) -> Rgb {
        self.colors.get(vertex.position as usize).copied().unwrap_or(Rgb::ONE)
    }

    /// Interpolates the vertex colours at a point of a polygon.
    #[inline(never)]
    pub fn color(&self, polygon: PolygonIx, point: DVec3) -> Rgb {
        self.basis(polygon).interpolate(point, |vertex| self.vertex_color(vertex).extend(0.0)).truncate().max(Rgb::ZERO)
    }

    /// Iterates over the positions of a range of vertices.
    pub fn outline(&self, vertices: VertexRange) -> impl Iterator<Item = DVec3> + Clone {
        self.vertices[vertices.range()].iter().map(|&vertex| self.position(vertex))
    }

    #[inline]
    pub fn basis(&self, polygon: PolygonIx) -> BarycentricBasis {
        BarycentricBasis::new(&self.positions, self.vertices_of(polygon))
    }

    /// Returns the interpolated normal, not yet of unit length, and the texture coordinates at a point of a polygon.
    #[inline(always)]
    pub fn attributes(&self, polygon: PolygonIx, point: DVec3) -> (Vec3, Vec4) {
        self.attributes_over(polygon).at(point)
    }

    /// Prepares to interpolate [`Self::attributes`] at many points of one polygon.
    #[inline(always)]
    pub fn attributes_over(&self, polygon: PolygonIx) -> PolygonAttributes<'_> {
        let first = self.vertices_of(polygon)[0];
        let flat = self.plane(polygon).normal.as_vec3();
        let basis = if first.normal == ABSENT && first.coords == ABSENT { None } else { Some(self.basis(polygon)) };
        PolygonAttributes { geometry: self, flat, basis }
    }
}

/// The normals and texture coordinates of one polygon.
pub struct PolygonAttributes<'a> {
    geometry: &'a Geometry,
    flat: Vec3,
    basis: Option<BarycentricBasis>,
}

impl PolygonAttributes<'_> {
    #[inline(always)]
    pub fn are_absent(&self) -> bool {
        self.basis.is_none()
    }

    #[inline(always)]
    pub fn at(&self, point: DVec3) -> (Vec3, Vec4) {
        let Self { geometry, flat, basis: Some(basis) } = self else { return (self.flat, Vec4::W) };
        let normal = basis.interpolate(point, |vertex| geometry.vertex_normal(vertex).unwrap_or(*flat).extend(0.0));
        (normal.truncate(), basis.interpolate(point, |vertex| geometry.vertex_coords(vertex)))
    }
}
