//! Reading Stanford PLY files, as text or in binary of either byte order.

use super::{
    line_parser::{first_word, quoted, statements},
    mesh_builder::{MeshBuilder, check_limits, no_such_vertex},
};
use crate::{
    base::{Problem, Rgb, text},
    scene::{
        Material,
        mesh::{ABSENT, FaceVertex},
        opacity::{AlphaMap, Opacity},
        render_options::{Filter, Wrap},
        texture::TextureMap,
    },
};
use glam::{DVec2, DVec3};
use ply_rs_bw::{
    parser::Parser,
    ply::{ElementDef, Encoding, Header, Property, PropertyAccess, PropertyAccessResult},
};

pub async fn read(bytes: Vec<u8>, builder: &mut MeshBuilder<'_>) -> Result<(), Problem> {
    let (head, mut body) = split(&bytes).ok_or_else(|| Problem::new(text!("file-not-ply")))?;
    let header = header(head, builder).await?;
    let count = |name: &str| header.elements.get(name).map_or(0, |element| element.count);
    let vertices = count("vertex");
    check_limits(count("face"), vertices)?;
    let total = header.elements.values().fold(0, |total: usize, element| total.saturating_add(element.count));
    if total > body.len() {
        return Err(Problem::new(text!("file-cut-short")));
    }

    let parser = Parser::<PlyElement>::new();
    let first_line = statements(head).count();
    let mut lines = statements(body).filter(|statement| !statement.split().0.is_empty());
    let vertex = header.elements.get("vertex");
    let has =
        |names: &[&str]| vertex.is_some_and(|vertex| names.iter().any(|&name| vertex.properties.contains_key(name)));
    let layout =
        VertexLayout { vertices, normals: has(&["nx"]), coords: has(S_NAMES), colors: has(&["red", "diffuse_red"]) };
    let items = header.elements.values().flat_map(|element| std::iter::repeat_n(element, element.count));
    let mut has_transparency = false;
    for (i, element) in items.enumerate() {
        let cut_short = || Problem::new(text!("file-cut-short"));
        let (item, line) = match header.encoding {
            Encoding::BinaryBigEndian => {
                (parser.read_big_endian_element(&mut body, element).map_err(|_| cut_short()), None)
            }
            Encoding::BinaryLittleEndian => {
                (parser.read_little_endian_element(&mut body, element).map_err(|_| cut_short()), None)
            }
            Encoding::Ascii => {
                let statement = lines.next().ok_or_else(cut_short)?;
                (text_item(&parser, statement.whole(), element), Some(first_line + statement.line))
            }
        };
        has_transparency |= item.as_ref().is_ok_and(|item| item.is_transparent);
        item.and_then(|item| layout.add(&element.name, &item, builder))
            .map_err(|problem| Problem { line, ..problem })?;
        builder.advance(i as f32 / total as f32).await;
    }
    builder.use_vertex_colors();
    if has_transparency {
        builder.warn_unsupported(["alpha".to_owned()]);
    }
    let has_face_colors = header.elements.get("face").is_some_and(|face| face.properties.contains_key("red"));
    if has_face_colors {
        builder.warn_unsupported(["face red, green, blue".to_owned()]);
    }
    Ok(())
}

/// Splits a file into its header and its body.
fn split(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    const END: &[u8] = b"end_header";
    let start = bytes.windows(END.len()).position(|word| word == END)?;
    let mut end = start + bytes[start..].iter().position(|byte| matches!(byte, b'\n' | b'\r'))?;
    // If the header's lines end with a lone carriage return, a line feed here is the first byte of the data.
    let ends_with_return_alone = bytes[..start].ends_with(b"\r");
    end += if bytes[end..].starts_with(b"\r\n") && !ends_with_return_alone { 2 } else { 1 };
    Some(bytes.split_at(end))
}

/// Parses the header. The parser is given only the lines that describe the data, because exporters write anything in
/// between, in any encoding.
async fn header(head: &[u8], builder: &mut MeshBuilder<'_>) -> Result<Header, Problem> {
    let mut kept = b"ply\n".to_vec();
    for statement in statements(head) {
        match statement.split() {
            (b"format" | b"element" | b"property" | b"end_header", _) => {
                kept.extend([statement.whole(), b"\n"].concat())
            }
            (b"comment", rest) if first_word(rest).0.eq_ignore_ascii_case(b"TextureFile") => {
                if let Some(image) = builder.image(builder.path, Some(statement.line), first_word(rest).1).await {
                    let texture = TextureMap::new(image, Filter::default(), Wrap::Repeat);
                    let opacity = AlphaMap::transparency_of(&texture).map(Opacity::blended);
                    builder.mesh.materials =
                        vec![Material { color: Rgb::ONE, texture: Some(texture), opacity, ..Material::default() }];
                }
            }
            _ => {}
        }
    }
    Parser::<PlyElement>::new().read_ply_header(&mut &kept[..]).map_err(|error| {
        let written = error.line().and_then(|line| kept.split(|&byte| byte == b'\n').nth(line.checked_sub(1)?));
        Problem::new(written.map_or(text!("file-not-ply"), |written| text!("file-ply-header", found = quoted(written))))
    })
}

fn text_item(parser: &Parser<PlyElement>, line: &[u8], element: &ElementDef) -> Result<PlyElement, Problem> {
    parser.read_ascii_element(&String::from_utf8_lossy(line).replace(',', "."), element).map_err(|_| {
        let names: Vec<&str> = element.properties.keys().map(String::as_str).collect();
        Problem::new(text!("file-ply-item", expected = names.join(" "), found = quoted(line)))
    })
}

const S_NAMES: &[&str] = &["s", "u", "texture_s", "texture_u"];
const T_NAMES: &[&str] = &["t", "v", "texture_t", "texture_v"];

/// The properties that are read from a vertex, a face or a set of triangle strips.
#[derive(Default)]
struct PlyElement {
    position: DVec3,
    normal: DVec3,
    st: DVec2,
    /// Each channel is in 0..=1.
    color: DVec3,
    is_transparent: bool,
    indices: Vec<i64>,
    /// The s and t of each vertex of a face.
    texcoord: Vec<f32>,
}

impl PropertyAccess for PlyElement {
    fn new() -> Self {
        Self::default()
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        let value = match property {
            Property::Double(value) => value,
            Property::Int(value) => value.into(),
            _ => property.to_f32_lossy().unwrap_or_default().into(),
        };
        let fraction = match property {
            Property::Float(_) | Property::Double(_) if value <= 1.0 => value,
            Property::UShort(_) => value / 65535.0,
            _ => value / 255.0,
        };
        match (name, property) {
            ("red" | "diffuse_red", _) => self.color.x = fraction,
            ("green" | "diffuse_green", _) => self.color.y = fraction,
            ("blue" | "diffuse_blue", _) => self.color.z = fraction,
            ("alpha" | "diffuse_alpha", _) => self.is_transparent = fraction < 1.0,
            ("x", _) => self.position.x = value,
            ("y", _) => self.position.y = value,
            ("z", _) => self.position.z = value,
            ("nx", _) => self.normal.x = value,
            ("ny", _) => self.normal.y = value,
            ("nz", _) => self.normal.z = value,
            (name, _) if S_NAMES.contains(&name) => self.st.x = value,
            (name, _) if T_NAMES.contains(&name) => self.st.y = value,
            ("texcoord", Property::ListFloat(list)) => self.texcoord = list,
            ("texcoord", Property::ListDouble(list)) => self.texcoord = list.into_iter().map(|c| c as f32).collect(),
            ("vertex_indices" | "vertex_index", Property::ListInt(list)) => {
                self.indices = list.into_iter().map(i64::from).collect();
            }
            ("vertex_indices" | "vertex_index", list) => match list.to_u32_list() {
                Some(list) => self.indices = list.into_iter().map(i64::from).collect(),
                None => return PropertyAccessResult::UnsupportedType,
            },
            _ => return PropertyAccessResult::Ignored,
        }
        PropertyAccessResult::Set
    }
}

/// The number of vertices and the attributes that they have, according to the header. The faces may come before them in
/// the file.
struct VertexLayout {
    vertices: usize,
    normals: bool,
    coords: bool,
    colors: bool,
}

impl VertexLayout {
    fn add(&self, element: &str, item: &PlyElement, builder: &mut MeshBuilder) -> Result<(), Problem> {
        match element {
            "vertex" => {
                if self.normals {
                    builder.add_normal(item.normal);
                }
                if self.coords {
                    builder.add_coords(item.st);
                }
                builder.add_position(item.position)?;
                if self.colors {
                    builder.add_srgb_color(item.color);
                }
                Ok(())
            }
            "face" => {
                let mut vertices = self.face_vertices(&item.indices)?;
                if !self.coords && item.texcoord.len() == 2 * vertices.len() {
                    for (vertex, &[s, t]) in vertices.iter_mut().zip(item.texcoord.as_chunks().0) {
                        vertex.coords = builder.add_coords(DVec2::new(s.into(), t.into()));
                    }
                }
                builder.add_face(&vertices, 0)
            }
            "tristrips" => item
                .indices
                .split(|&index| index == -1)
                .try_for_each(|strip| builder.add_strip(&self.face_vertices(strip)?, 0)),
            _ => Ok(()),
        }
    }

    fn face_vertices(&self, indices: &[i64]) -> Result<Vec<FaceVertex>, Problem> {
        let vertex = |&index: &i64| {
            let position = (0..self.vertices as i64).contains(&index).then_some(index as u32);
            let position = position.ok_or_else(|| no_such_vertex(index, self.vertices))?;
            let [normal, coords] = [self.normals, self.coords].map(|given| if given { position } else { ABSENT });
            Ok(FaceVertex { position, normal, coords })
        };
        indices.iter().map(vertex).collect()
    }
}
