//! Reading Wavefront OBJ files.

use super::{
    line_parser::{Statement, number, numbers, quoted, statements, words},
    mesh_builder::{MeshBuilder, no_such_vertex},
    mtl::{self, MtlMaterial},
};
use crate::{
    base::{MessageId, Problem, id, limits, text},
    scene::mesh::{ABSENT, FaceVertex, area_vector},
};
use glam::{DVec2, DVec3, Vec3, Vec4Swizzles};
use std::collections::HashMap;

/// The smoothing group of faces that are in none.
const FLAT: u32 = 0;

pub async fn read(bytes: Vec<u8>, builder: &mut MeshBuilder<'_>) -> Result<(), Problem> {
    let mut reader = ObjReader::default();
    for statement in statements(&bytes) {
        let warned = builder.mesh.warnings.len();
        reader.statement(&statement, builder).map_err(|problem| problem.at_line(statement.line))?;
        for warning in &mut builder.mesh.warnings[warned..] {
            warning.line = Some(statement.line);
        }
        builder.advance(statement.progress).await;
    }
    reader.check_indices(builder)?;
    reader.smooth(builder);
    reader.bind_materials(builder).await;
    builder.use_vertex_colors();
    Ok(())
}

/// The indices that pointed past the end of a list when they were read, each with its line. They are valid if the list
/// grows long enough later.
#[derive(Default)]
struct ForwardReferences(Vec<(u32, usize)>);

impl ForwardReferences {
    /// Converts an OBJ index to one counted from 0. It is written counted from 1 or, if negative, back from the end of
    /// the `count` items so far.
    fn resolve(&mut self, written: &[u8], count: usize, line: usize) -> Option<u32> {
        let index = match str::from_utf8(written).ok()?.parse::<i32>().ok()? {
            backward @ ..0 => (count as u32).checked_add_signed(backward)?,
            forward => (forward as u32).checked_sub(1)?,
        };
        if index as usize >= count && self.0.last().is_none_or(|&(greatest, _)| index > greatest) {
            self.0.push((index, line));
        }
        Some(index)
    }

    /// Returns the first index that a list of `count` items does not have, and its line.
    fn first_unresolved(&self, count: usize) -> Option<(u32, usize)> {
        self.0.iter().copied().find(|&(index, _)| index as usize >= count)
    }
}

/// A material's name, and the line that asks for it.
type MaterialRequest = Option<(Vec<u8>, usize)>;

#[derive(Default)]
struct ObjReader {
    positions: ForwardReferences,
    normals: ForwardReferences,
    coords: ForwardReferences,
    /// What follows each `mtllib`, and its line.
    libraries: Vec<(Vec<u8>, usize)>,
    /// The latest `usemtl`, and its index in `used` once a face has used it.
    current: (MaterialRequest, Option<u32>),
    used: Vec<MaterialRequest>,
    material_indices: HashMap<Option<Vec<u8>>, u32>,
    /// The current smoothing group.
    group: u32,
    /// Each face's smoothing group.
    groups: Vec<u32>,
    /// The vertices of the current face. The list is reused, to save an allocation for each face.
    vertices: Vec<FaceVertex>,
}

impl ObjReader {
    fn statement(&mut self, statement: &Statement, builder: &mut MeshBuilder) -> Result<(), Problem> {
        let (keyword, rest) = statement.split();
        match keyword {
            b"v" => {
                builder.add_position(numbers(rest)?.into())?;
                // Some scanners write a colour after the position.
                if words(rest).nth(5).is_some()
                    && let Ok([_, _, _, r, g, b]) = numbers(rest)
                {
                    let color = DVec3::new(r, g, b);
                    builder.add_srgb_color(if color.max_element() > 1.5 { color / 255.0 } else { color });
                }
            }
            b"vn" => {
                let normal = numbers(rest);
                if normal.is_err() {
                    builder.warn(Problem::new(text!("file-bad-normal")));
                }
                builder.add_normal(normal.map_or(DVec3::ZERO, DVec3::from));
            }
            b"vt" => {
                let mut given = words(rest).map(number);
                let st = given.next().flatten().zip(given.next().unwrap_or(Some(0.0)));
                if st.is_none() {
                    builder.warn(Problem::new(text!("file-bad-coords")));
                }
                builder.add_coords(st.map_or(DVec2::ZERO, DVec2::from));
            }
            b"f" => self.face(rest, statement.line, builder)?,
            b"s" => self.group = if rest == b"on" { 1 } else { numbers(rest).map_or(FLAT, |[group]| group as u32) },
            b"usemtl" => self.current = (Some((rest.to_vec(), statement.line)), None),
            b"mtllib" => self.libraries.push((rest.to_vec(), statement.line)),
            b"l" | b"p" => builder.warn(Problem::new(text!("file-thin-face"))),
            b"curv" | b"surf" => builder.warn(Problem::new(text!("file-free-form"))),
            _ => {}
        }
        Ok(())
    }

    fn face(&mut self, rest: &[u8], line: usize, builder: &mut MeshBuilder) -> Result<(), Problem> {
        self.vertices.clear();
        for word in words(rest).take(limits::FACE_VERTICES + 1) {
            let mut parts = word.split(|&byte| byte == b'/');
            let [position, coords, normal] = std::array::from_fn(|_| parts.next().unwrap_or_default());
            let counts = [builder.mesh.positions.len(), builder.mesh.coords.len(), builder.mesh.normals.len()];
            let position = self.positions.resolve(position, counts[0], line);
            let position = position.ok_or_else(|| no_such_vertex(quoted(word), counts[0]))?;
            let mut optional = |list: &mut ForwardReferences, written: &[u8], count, warning: MessageId| match written {
                b"" => ABSENT,
                _ => list.resolve(written, count, line).unwrap_or_else(|| {
                    builder.warn(Problem::new(text!(warning)));
                    ABSENT
                }),
            };
            let coords = optional(&mut self.coords, coords, counts[1], id!("file-bad-coords"));
            let normal = optional(&mut self.normals, normal, counts[2], id!("file-bad-normal"));
            self.vertices.push(FaceVertex { position, normal, coords });
        }
        let material = if self.vertices.len() < 3 { 0 } else { self.material() };
        builder.add_face(&self.vertices, material)?;
        self.groups.resize(builder.mesh.faces.len(), self.group);
        Ok(())
    }

    /// Returns the index of the current material among those that faces use.
    fn material(&mut self) -> u32 {
        let (request, index) = &mut self.current;
        *index.get_or_insert_with(|| {
            *self.material_indices.entry(request.clone().map(|(name, _)| name)).or_insert_with(|| {
                self.used.push(request.clone());
                self.used.len() as u32 - 1
            })
        })
    }

    /// A face can do without its normals or texture coordinates, but not without its positions.
    fn check_indices(&self, builder: &mut MeshBuilder) -> Result<(), Problem> {
        let mesh = &mut builder.mesh;
        let positions = mesh.positions.len();
        let normals = mesh.normals.len();
        let coords = mesh.coords.len();
        if let Some((index, line)) = self.positions.first_unresolved(positions) {
            return Err(no_such_vertex(index + 1, positions).at_line(line));
        }
        for vertex in &mut mesh.vertices {
            vertex.normal = if (vertex.normal as usize) < normals { vertex.normal } else { ABSENT };
            vertex.coords = if (vertex.coords as usize) < coords { vertex.coords } else { ABSENT };
        }
        for (list, count, warning) in
            [(&self.normals, normals, id!("file-bad-normal")), (&self.coords, coords, id!("file-bad-coords"))]
        {
            if let Some((_, line)) = list.first_unresolved(count) {
                builder.warn(Problem::new(text!(warning)).at_line(line));
            }
        }
        Ok(())
    }

    /// Gives each vertex that has no normal the mean normal of the faces in its smoothing group that share its
    /// position.
    fn smooth(&self, builder: &mut MeshBuilder) {
        let mesh = &mut builder.mesh;
        // Nearly every vertex is in one group only, and so needs no hashing.
        let mut firsts = vec![None; mesh.positions.len()];
        let mut others = HashMap::new();
        for (face, &group) in mesh.faces.iter().zip(&self.groups).filter(|&(_, &group)| group != FLAT) {
            let vertices = &mut mesh.vertices[face.vertices.range()];
            let normal = area_vector(&mesh.positions, vertices).normalize_or_zero().as_vec3();
            for vertex in vertices.iter_mut().filter(|vertex| vertex.normal == ABSENT) {
                let mut new_normal = || {
                    mesh.normals.push(Vec3::ZERO);
                    mesh.normals.len() as u32 - 1
                };
                vertex.normal = match *firsts[vertex.position as usize].get_or_insert_with(|| (group, new_normal())) {
                    (first, index) if first == group => index,
                    _ => *others.entry((vertex.position, group)).or_insert_with(new_normal),
                };
                mesh.normals[vertex.normal as usize] += normal;
            }
        }
    }

    async fn bind_materials(&self, builder: &mut MeshBuilder<'_>) {
        let library = mtl::MaterialLibrary::read(&self.libraries, builder);
        let definition = |request: &MaterialRequest| {
            let Some((name, line)) = request else { return library.only_material() };
            library.get(name).or_else(|| {
                builder.warn(Problem::new(text!("file-missing-material", name = quoted(name))).at_line(*line));
                None
            })
        };
        let definitions: Vec<Option<&MtlMaterial>> = self.used.iter().map(definition).collect();
        for definition in &definitions {
            let material = if let Some(it) = definition { it.material(builder).await } else { Default::default() };
            builder.mesh.materials.push(material);
        }

        // A map's scale and offset go into the coordinates of the faces that use it.
        let tilings = Vec::from_iter(definitions.iter().map(|definition| definition.and_then(MtlMaterial::tilings)));
        for i in 0..builder.mesh.faces.len() {
            let face = builder.mesh.faces[i];
            let Some(tilings) = &tilings[face.material as usize] else { continue };
            for vertex in face.vertices.range() {
                let Some(given) = builder.mesh.coords.get(builder.mesh.vertices[vertex].coords as usize) else {
                    continue;
                };
                let st = given.xy().as_dvec2();
                builder.mesh.vertices[vertex].coords = builder.add_coords(tilings.main.transform_point2(st));
                for (set, tiling) in &tilings.extra {
                    builder.add_extra_coords(*set, tiling.transform_point2(st));
                }
            }
        }
    }
}
