//! Adding a glTF primitive's vertices and faces to the mesh.

use super::{
    accessors::GltfDocument,
    materials::{PrimitiveMaterial, TextureTransform},
    node_transforms::Pose,
    surface_checks::{self, TangentVertex},
};
use crate::{
    base::{MessageId, Problem, id, text},
    scene::{
        coordinate_sets::CoordinateSet,
        formats::mesh_builder::{MeshBuilder, no_such_vertex},
        mesh::{ABSENT, FaceVertex},
    },
};
use glam::{DVec2, DVec3, DVec4, Vec4Swizzles};
use gltf::json::{
    accessor::Type,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};

/// A primitive's attributes, before it is posed. Each list is empty, or has a value for every position.
struct Attributes {
    positions: Vec<DVec3>,
    normals: Vec<DVec3>,
    /// These are read only for a material that has a normal map.
    tangents: Vec<DVec4>,
    coords: Vec<DVec2>,
    /// The normal map's coordinates, if they are not the main ones.
    normal_map_coords: Vec<DVec2>,
    colors: Vec<DVec4>,
}

impl Attributes {
    fn read(
        primitive: &Primitive,
        material: PrimitiveMaterial,
        document: &GltfDocument,
        builder: &mut MeshBuilder,
    ) -> Result<Self, Problem> {
        let positions = Vec::from_iter(document.attribute(primitive, Semantic::Positions)?.iter().map(|it| it.xyz()));
        let has_normal_map = builder.mesh.materials[material.index as usize].normal_map.is_some();
        let mut optional = |semantic, warning: MessageId| match document.attribute(primitive, semantic) {
            Ok(values) if values.is_empty() || values.len() == positions.len() => values,
            _ => {
                builder.warn(Problem::new(text!(warning)));
                Vec::new()
            }
        };
        let normals = optional(Semantic::Normals, id!("file-bad-normal")).iter().map(|it| it.xyz()).collect();
        let tangents = if has_normal_map { document.attribute(primitive, Semantic::Tangents).ok() } else { None };
        let mut colors = optional(Semantic::Colors(0), id!("file-bad-colors"));
        let mut read_coords = |TextureTransform { set, transform }| {
            let stored = optional(Semantic::TexCoords(set), id!("file-bad-coords"));
            // glTF measures t from the top of an image.
            let transformed = stored.iter().map(|uv| transform.transform_point2(uv.xy()));
            Vec::from_iter(transformed.map(|uv| DVec2::new(uv.x, 1.0 - uv.y)))
        };
        let mut coords = read_coords(material.main);
        let mut normal_map_coords = material.normal_map.map(read_coords).unwrap_or_default();
        if material.normal_map.is_some() && (coords.is_empty() || normal_map_coords.is_empty()) {
            builder.warn(Problem::new(text!("file-bad-coords")));
            coords.resize(positions.len(), DVec2::ZERO);
            normal_map_coords.resize(positions.len(), DVec2::ZERO);
        }
        let color_accessor =
            primitive.attributes.get(&Valid(Semantic::Colors(0))).and_then(|&it| document.get(it).ok());
        let has_alpha = color_accessor.is_some_and(|accessor| accessor.type_ == Valid(Type::Vec4));
        for color in &mut colors {
            color.w = if has_alpha && color.w.is_finite() { color.w.clamp(0.0, 1.0) } else { 1.0 };
        }
        let tangents = tangents.unwrap_or_default();
        Ok(Self { positions, normals, tangents, coords, normal_map_coords, colors })
    }

    fn tangent_vertex(&self, index: usize) -> Option<TangentVertex> {
        let st = self.normal_map_coords.get(index).or(self.coords.get(index));
        Some(TangentVertex { position: self.positions[index], st: *st?, tangent: *self.tangents.get(index)? })
    }
}

pub fn add_primitive(
    primitive: &Primitive,
    pose: &Pose,
    material: PrimitiveMaterial,
    document: &GltfDocument,
    builder: &mut MeshBuilder,
) -> Result<(), Problem> {
    let attributes = Attributes::read(primitive, material, document, builder)?;
    let first_position = builder.mesh.positions.len();
    let first_face = builder.mesh.faces.len();
    let vertices = add_vertices(primitive, pose, &attributes, document, builder)?;
    add_faces(primitive, &vertices, material.index, builder)?;

    let mesh = &mut builder.mesh;
    if let Some(opacity) = &mut mesh.materials[material.index as usize].opacity
        && !attributes.colors.is_empty()
    {
        let alphas = attributes.colors.iter().map(|color| color.w as f32);
        let earlier = opacity.vertex_alphas.iter().flat_map(|range| [*range.start(), *range.end()]);
        let all = alphas.chain(earlier);
        opacity.vertex_alphas = Some(all.clone().fold(1.0, f32::min)..=all.fold(0.0, f32::max));
    }
    let triangles = mesh.faces[first_face..].iter().filter_map(|face| {
        let vertices = &mesh.vertices[face.vertices.range()];
        let vertex = |i: usize| attributes.tangent_vertex(vertices[i].position as usize - first_position);
        Some([vertex(0)?, vertex(1)?, vertex(2)?])
    });
    let tangents_differ = !attributes.tangents.is_empty() && surface_checks::tangents_differ(triangles);
    if pose.is_mirrored() {
        for face in &mesh.faces[first_face..] {
            mesh.vertices[face.vertices.range()].reverse();
        }
    }
    if tangents_differ {
        builder.warn_unsupported(["TANGENT".to_owned()]);
    }
    Ok(())
}

/// Adds a primitive's attributes to the mesh. Returns its vertices in the order in which they are drawn.
fn add_vertices(
    primitive: &Primitive,
    pose: &Pose,
    attributes: &Attributes,
    document: &GltfDocument,
    builder: &mut MeshBuilder,
) -> Result<Vec<FaceVertex>, Problem> {
    let Attributes { coords, normal_map_coords, colors, .. } = attributes;
    let mut positions = attributes.positions.clone();
    let mut normals = attributes.normals.clone();
    pose.apply(primitive, document, &mut positions, &mut normals)?;

    let firsts = [builder.mesh.positions.len(), builder.mesh.normals.len(), builder.mesh.coords.len()];
    for (i, &position) in positions.iter().enumerate() {
        builder.add_position(position)?;
        if let Some(color) = colors.get(i) {
            builder.add_color(color.xyz().as_vec3());
            builder.add_alpha(color.w as f32);
        }
    }
    for &normal in &normals {
        builder.add_normal(normal);
    }
    for (i, &st) in coords.iter().enumerate() {
        builder.add_coords(st);
        if let Some(&st) = normal_map_coords.get(i) {
            builder.add_extra_coords(CoordinateSet::NormalMap, st);
        }
    }
    let vertex = |index: usize| {
        let of = |first: usize, count: usize| if index < count { (first + index) as u32 } else { ABSENT };
        match of(firsts[0], positions.len()) {
            ABSENT => Err(no_such_vertex(index, positions.len())),
            position => {
                Ok(FaceVertex { position, normal: of(firsts[1], normals.len()), coords: of(firsts[2], coords.len()) })
            }
        }
    };
    match primitive.indices {
        Some(indices) => document.read(indices, |index| index.x as usize)?.into_iter().map(vertex).collect(),
        None => (0..positions.len()).map(vertex).collect(),
    }
}

fn add_faces(
    primitive: &Primitive,
    vertices: &[FaceVertex],
    material: u32,
    builder: &mut MeshBuilder,
) -> Result<(), Problem> {
    match primitive.mode {
        Valid(Mode::Triangles) => vertices.chunks(3).try_for_each(|triangle| builder.add_face(triangle, material)),
        Valid(Mode::TriangleStrip) => builder.add_strip(vertices, material),
        Valid(Mode::TriangleFan) => vertices
            .windows(2)
            .skip(1)
            .try_for_each(|pair| builder.add_face(&[vertices[0], pair[0], pair[1]], material)),
        _ => builder.add_face(&[], material),
    }
}
