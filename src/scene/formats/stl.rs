//! STL, in binary or as text. Its normals are often wrong and say nothing that the corners do not, so they are ignored.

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
    // Binary files start with "solid" too, but the highest byte of their count of triangles is no letter.
    let count = bytes.get(..HEADER_BYTES).and_then(|header| header.last_chunk().copied()).map(u32::from_le_bytes);
    let is_text = |byte: &u8| *byte >= b' ' || byte.is_ascii_whitespace();
    match count {
        Some(count) if !bytes.iter().take(2 * HEADER_BYTES).all(is_text) => {
            binary(bytes, count as usize, builder).await
        }
        _ => text(&bytes, builder).await,
    }
}

async fn binary(mut bytes: Vec<u8>, count: usize, builder: &mut MeshBuilder<'_>) -> Result<(), Problem> {
    let held = (bytes.len() - HEADER_BYTES) / TRIANGLE_BYTES;
    if held < count {
        return Err(Problem::new(text!("file-claims-triangles", claimed = count, held = held)));
    }
    check_limits(count, 0)?;
    bytes[0] = 0; // or the library would take "solid" at its word
    let triangles: Vec<_> = stl_io::create_stl_reader(&mut Cursor::new(bytes))
        .and_then(|triangles| triangles.map(|triangle| Ok(triangle?.vertices)).collect())
        .map_err(Problem::from_error)?;
    for (i, vertices) in triangles.into_iter().enumerate() {
        for vertex in vertices {
            builder.add_position(Vec3::from(vertex.0).as_dvec3())?;
        }
        builder.add_face(&[0, 1, 2].map(|corner| FaceVertex::position_only(3 * i as u32 + corner)), 0)?;
        builder.advance(i as f32 / count as f32).await;
    }
    Ok(())
}

/// Read here because the library stops after the first solid, and names no line.
async fn text(source: &[u8], builder: &mut MeshBuilder<'_>) -> Result<(), Problem> {
    let mut corners = Vec::new();
    for statement in statements(source) {
        let (keyword, rest) = statement.split();
        let at_line = |problem: Problem| problem.at_line(statement.line);
        if keyword.eq_ignore_ascii_case(b"vertex") {
            corners.push(FaceVertex::position_only(builder.mesh.positions.len() as u32));
            numbers(rest).and_then(|position| builder.add_position(position.into())).map_err(at_line)?;
        } else if keyword.eq_ignore_ascii_case(b"endloop") {
            builder.add_face(&corners, 0).map_err(at_line)?;
            corners.clear();
        }
        builder.advance(statement.progress).await;
    }
    if corners.is_empty() { Ok(()) } else { Err(Problem::new(text!("file-cut-short"))) }
}
