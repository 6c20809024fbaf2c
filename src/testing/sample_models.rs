//! Small, valid model and image files of every format, for tests.

use base64::{Engine, prelude::BASE64_STANDARD};
use image::{ImageFormat, RgbImage};

/// The texels of [`image`], top row first.
pub const TEXELS: [[u8; 3]; 4] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [9, 99, 199]];
const SQUARE: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [2.0, 2.0, 0.0], [0.0, 2.0, 0.0]];

pub const PLY: &str =
    "ply\nformat ascii 1.0\nwritten by an exporter\nelement vertex 4\nproperty float x\nproperty float y
property float z\nproperty uchar red\nelement face 1\nproperty list uchar int vertex_indices\nend_header
0 0 0 9\n2,0 0 0 9\n2 2 0 9\n0 2 0 9\n4 0 1 2 3\n";

/// Encodes a 2 × 2 image.
pub fn image(format: ImageFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    RgbImage::from_raw(2, 2, TEXELS.concat()).unwrap().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// Returns the names and contents of files that each hold a square of side 2 that faces +z.
pub fn squares() -> Vec<(&'static str, Vec<u8>)> {
    let halves = [[0, 1, 2], [0, 2, 3]].map(|half| half.map(|i| SQUARE[i]));
    let text_solid = |half: [[f32; 3]; 3]| {
        let vertices = half.map(|[x, y, z]| format!("VERTEX {x} {y} {z}\n")).concat();
        format!("SOLID\nFACET NORMAL nan nan nan\nOUTER LOOP\n{vertices}ENDLOOP\nENDFACET\nENDSOLID\n")
    };
    let binary_facet = |half: [[f32; 3]; 3]| [vec![0; 12], little_endian(half.as_flattened()), vec![0; 2]].concat();
    let binary_stl =
        [format!("{:79}\n", "solid square").into_bytes(), vec![2, 0, 0, 0], halves.map(binary_facet).concat()];
    let strips_header =
        "ply\r\nformat binary_big_endian 1.0\r\nelement vertex 4\r\nproperty double x\r\nproperty double y\r
element tristrips 1\r\nproperty list uchar int vertex_indices\r\nend_header\r\n";
    let vertices = SQUARE.iter().flat_map(|&[x, y, _]| [x, y]).flat_map(|c| f64::from(c).to_be_bytes());
    let strips =
        strips_header.bytes().chain(vertices).chain([5]).chain([0, 1, 3, 2, -1].into_iter().flat_map(i32::to_be_bytes));
    vec![
        ("text.ply", PLY.into()),
        ("strips.ply", strips.collect()),
        ("two-solids.stl", halves.map(text_solid).concat().into()),
        ("says-solid.stl", binary_stl.concat()),
        ("mirrored.gltf", gltf().into()),
        ("mirrored.glb", glb()),
    ]
}

fn little_endian(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// Returns a glTF buffer with the square's vertices, followed by the indices of a fan.
fn buffer() -> Vec<u8> {
    [little_endian(SQUARE.as_flattened()), vec![0, 1, 2, 3]].concat()
}

/// Returns a glTF document with a fan that one node mirrors and stretches, and another shrinks again.
fn document(buffer_uri: &str) -> String {
    let image = BASE64_STANDARD.encode(image(ImageFormat::Png));
    format!(
        r#"{{ "asset": {{ "version": "2.0" }}, "scenes": [ {{ "nodes": [0] }} ],
"nodes": [ {{ "children": [1], "scale": [ -2 , 1 , 1 ] }}, {{ "mesh": 0 , "scale": [ 0.5 , 1 , 1 ] }} ],
"meshes": [ {{ "primitives": [ {{ "attributes": {{ "POSITION": 0 , "TEXCOORD_0": 2 }}, "indices": 1 , "mode": 6 , "material": 0 }} ] }} ],
"materials": [ {{ "doubleSided": true , "pbrMetallicRoughness": {{ "roughnessFactor": 0.5 , "baseColorTexture": {{ "index": 0 }} }} }} ],
"textures": [ {{ "source": 0 }} ], "images": [ {{ "uri": "data:image/png;base64,{image}" }} ],
"accessors": [ {{ "bufferView": 0 , "componentType": 5126 , "count": 4 , "type": "VEC3" }},
  {{ "bufferView": 1 , "componentType": 5121 , "count": 4 , "type": "SCALAR" }},
  {{ "bufferView": 0 , "componentType": 5126 , "count": 4 , "type": "VEC2" }} ],
"bufferViews": [ {{ "buffer": 0 , "byteLength": 48 , "byteStride": 12 }}, {{ "buffer": 0 , "byteOffset": 48 , "byteLength": 4 }} ],
"buffers": [ {{ {buffer_uri} "byteLength": 52 }} ] }}"#
    )
}

pub fn gltf() -> String {
    document(&format!(r#""uri": "data:application/octet-stream;base64,{}","#, BASE64_STANDARD.encode(buffer())))
}

fn glb() -> Vec<u8> {
    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    gltf::Glb { header, json: document("").into_bytes().into(), bin: Some(buffer().into()) }.to_vec().unwrap()
}
