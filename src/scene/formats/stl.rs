//! Reading STL files, in binary or as text. Their normals are ignored, because they are often wrong and follow from the
//! vertices anyway.

use super::{
    line_parser::{numbers, statements},
    mesh_builder::{MeshBuilder, check_limits},
};
use crate::{
    base::{Problem, text},
    scene::mesh::FaceVertex,
};
use glam::Vec3;
use std::io::Cursor;

const HEADER_BYTES: usize = 84;
const TRIANGLE_BYTES: usize = 50;

pub async fn read(bytes: Vec<u8>, builder: &mut MeshBuilder<'_>) -> Result<(), Problem> {
    // A binary file may start with "solid" too, but the highest byte of its triangle count is a control character.
    let count = bytes.get(..HEADER_BYTES).and_then(|header| header.last_chunk().copied()).map(u32::from_le_bytes);
    let is_text = |byte: &u8| *byte >= b' ' || byte.is_ascii_whitespace();
    match count {
        Some(count) if !bytes.iter().take(2 * HEADER_BYTES).all(is_text) => {
            read_binary(bytes, count as usize, builder).await
        }
        _ => read_text(&bytes, builder).await,
    }
}

async fn read_binary(mut bytes: Vec<u8>, count: usize, builder: &mut MeshBuilder<'_>) -> Result<(), Problem> {
    let held = (bytes.len() - HEADER_BYTES) / TRIANGLE_BYTES;
    if held < count {
        return Err(Problem::new(text!("file-claims-triangles", claimed = count, held = held)));
    }
    check_limits(count, 0)?;
    // Otherwise the library would take a file that starts with "solid" for text.
    bytes[0] = 0;
    let triangles: Vec<_> = stl_io::create_stl_reader(&mut Cursor::new(bytes))
        .and_then(|triangles| triangles.map(|triangle| Ok(triangle?.vertices)).collect())
        .map_err(Problem::from_error)?;
    for (i, vertices) in triangles.into_iter().enumerate() {
        for vertex in vertices {
            builder.add_position(Vec3::from(vertex.0).as_dvec3())?;
        }
        builder.add_face(&[0, 1, 2].map(|vertex| FaceVertex::position_only(3 * i as u32 + vertex)), 0)?;
        builder.advance(i as f32 / count as f32).await;
    }
    Ok(())
}

/// Reads text STL. The library is not used here, because it stops after the first solid and its errors name no line.
async fn read_text(source: &[u8], builder: &mut MeshBuilder<'_>) -> Result<(), Problem> {
    let mut vertices = Vec::new();
    for statement in statements(source) {
        let (keyword, rest) = statement.split();
        let at_line = |problem: Problem| problem.at_line(statement.line);
        if keyword.eq_ignore_ascii_case(b"vertex") {
            vertices.push(FaceVertex::position_only(builder.mesh.positions.len() as u32));
            numbers(rest).and_then(|position| builder.add_position(position.into())).map_err(at_line)?;
        } else if keyword.eq_ignore_ascii_case(b"endloop") {
            builder.add_face(&vertices, 0).map_err(at_line)?;
            vertices.clear();
        }
        builder.advance(statement.progress).await;
    }
    if vertices.is_empty() { Ok(()) } else { Err(Problem::new(text!("file-cut-short"))) }
}
