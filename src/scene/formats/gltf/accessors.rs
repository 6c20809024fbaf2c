//! Reading glTF buffers, views and accessors, with every index and range checked.

use super::damaged;
use crate::{
    base::{Problem, limits, text},
    scene::formats::{line_parser::quoted, mesh_builder::MeshBuilder, read_binary},
};
use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use glam::{DMat4, DVec4};
use gltf::json::{
    Accessor, Index, Root,
    accessor::ComponentType,
    buffer::View,
    mesh::{Primitive, Semantic},
    root::Get,
    validation::{Checked::Valid, USize64},
};
use serde_json::Value;
use std::borrow::Cow;

/// The data that a URI refers to.
pub enum UriTarget {
    Embedded(Vec<u8>),
    /// The name of a file beside the model.
    File(Vec<u8>),
}

impl UriTarget {
    pub fn of(uri: &str) -> Result<Self, Problem> {
        match uri.strip_prefix("data:").and_then(|data| data.split_once(',')) {
            Some((_, data)) => {
                BASE64_STANDARD_NO_PAD.decode(data.trim_end_matches('=')).map(Self::Embedded).map_err(damaged)
            }
            None => Ok(Self::File(percent_encoding::percent_decode_str(uri).collect())),
        }
    }
}

pub struct GltfDocument<'a> {
    pub root: &'a Root,
    /// The same document as plain JSON, from which extensions are read.
    pub raw: &'a Value,
    buffers: Vec<Cow<'a, [u8]>>,
}

fn size(size: Option<USize64>) -> usize {
    usize::try_from(size.map_or(0, |size| size.0)).unwrap_or(usize::MAX)
}

impl<'a> GltfDocument<'a> {
    /// Reads every buffer. `blob` is the binary chunk of a GLB file.
    pub fn new(
        root: &'a Root,
        raw: &'a Value,
        mut blob: Option<Cow<'a, [u8]>>,
        builder: &mut MeshBuilder,
    ) -> Result<Self, Problem> {
        let mut buffers = Vec::new();
        let mut total = 0;
        for buffer in &root.buffers {
            let bytes = match buffer.uri.as_deref().map(UriTarget::of).transpose()? {
                None => blob.take().unwrap_or_default(),
                Some(UriTarget::Embedded(bytes)) => bytes.into(),
                Some(UriTarget::File(name)) => {
                    let missing = || Problem::new(text!("file-missing-buffer", name = quoted(&name)));
                    read_binary(&builder.find_referenced_file(builder.path, &name).ok_or_else(missing)?)?.into()
                }
            };
            total += bytes.len() as u64;
            if total > limits::FILE_BYTES {
                return Err(Problem::new(text!("problem-file-too-large", megabytes = limits::FILE_BYTES >> 20)));
            }
            buffers.push(bytes);
        }
        Ok(Self { root, raw, buffers })
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&'a T, Problem>
    where
        Root: Get<T>,
    {
        let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
        self.root.get(index).ok_or_else(|| Problem::new(text!("file-gltf-index", kind = kind, index = index.value())))
    }

    pub fn count(&self, accessor: Index<Accessor>) -> Result<usize, Problem> {
        Ok(size(Some(self.get(accessor)?.count)))
    }

    pub fn view(&self, index: Index<View>) -> Result<&[u8], Problem> {
        let view = self.get(index)?;
        let buffer = self.buffers.get(view.buffer.value());
        let bytes = buffer.and_then(|bytes| bytes.get(size(view.byte_offset)..)?.get(..size(Some(view.byte_length))));
        bytes.ok_or_else(|| Problem::new(text!("file-cut-short")))
    }

    /// Reads an accessor's elements, converting each from its first four components.
    pub fn read<T: Clone>(&self, index: Index<Accessor>, convert: impl Fn(DVec4) -> T) -> Result<Vec<T>, Problem> {
        let accessor = self.get(index)?;
        let count = self.count(index)?;
        let invalid = || damaged(format!("accessors[{index}]"));
        let (Valid(component), Valid(shape)) = (accessor.component_type, accessor.type_) else { return Err(invalid()) };
        let element = ElementLayout {
            component: component.0,
            width: shape.multiplicity().min(4),
            normalized: accessor.normalized,
        };
        let stored: usize = self.buffers.iter().map(|buffer| buffer.len()).sum();
        let mut values = match accessor.buffer_view {
            Some(view) => self.elements(view, size(accessor.byte_offset), count, element)?.map(&convert).collect(),
            None if accessor.sparse.is_some() && count <= stored => vec![convert(DVec4::ZERO); count],
            None => return Err(invalid()),
        };
        if let Some(sparse) = &accessor.sparse {
            let Valid(component) = sparse.indices.component_type else { return Err(invalid()) };
            let count = size(Some(sparse.count));
            let index = ElementLayout { component: component.0, width: 1, normalized: false };
            let indices =
                self.elements(sparse.indices.buffer_view, size(Some(sparse.indices.byte_offset)), count, index)?;
            let replacements =
                self.elements(sparse.values.buffer_view, size(Some(sparse.values.byte_offset)), count, element)?;
            for (target, replacement) in indices.zip(replacements) {
                *values.get_mut(target.x as usize).ok_or_else(invalid)? = convert(replacement);
            }
        }
        Ok(values)
    }

    /// Reads one attribute of a primitive's vertices. The list is empty if the primitive does not have it.
    pub fn attribute(&self, primitive: &Primitive, semantic: Semantic) -> Result<Vec<DVec4>, Problem> {
        primitive.attributes.get(&Valid(semantic)).map_or(Ok(Vec::new()), |&index| self.read(index, |value| value))
    }

    pub fn matrices(&self, index: Index<Accessor>) -> Result<Vec<DMat4>, Problem> {
        let accessor = self.get(index)?;
        let column = ElementLayout { component: ComponentType::F32, width: 4, normalized: false };
        let Some(view) = accessor.buffer_view else { return Ok(Vec::new()) };
        let columns: Vec<DVec4> =
            self.elements(view, size(accessor.byte_offset), self.count(index)?.saturating_mul(4), column)?.collect();
        Ok(columns.as_chunks().0.iter().map(|&[x, y, z, w]| DMat4::from_cols(x, y, z, w)).collect())
    }

    fn elements(
        &self,
        view: Index<View>,
        offset: usize,
        count: usize,
        element: ElementLayout,
    ) -> Result<impl Iterator<Item = DVec4>, Problem> {
        let length = element.width * element.component.size();
        let stride = self.get(view)?.byte_stride.map_or(length, |stride| stride.0.max(length));
        let bytes = self.view(view)?.get(offset..).unwrap_or_default();
        if bytes.windows(length).step_by(stride).len() < count {
            return Err(Problem::new(text!("file-cut-short")));
        }
        Ok(bytes.windows(length).step_by(stride).take(count).map(move |bytes| element.decode(bytes)))
    }
}

/// How one element of an accessor is stored.
#[derive(Clone, Copy)]
struct ElementLayout {
    component: ComponentType,
    width: usize,
    /// Whether an integer stands for its fraction of the largest value of its type.
    normalized: bool,
}

impl ElementLayout {
    fn decode(self, bytes: &[u8]) -> DVec4 {
        let mut value = DVec4::ZERO;
        for (i, bytes) in bytes.chunks(self.component.size()).enumerate() {
            let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u32::from(byte));
            let (number, largest): (f64, f64) = match self.component {
                ComponentType::I8 => ((bits as i8).into(), i8::MAX.into()),
                ComponentType::U8 => (bits.into(), u8::MAX.into()),
                ComponentType::I16 => ((bits as i16).into(), i16::MAX.into()),
                ComponentType::U16 => (bits.into(), u16::MAX.into()),
                ComponentType::U32 => (bits.into(), 1.0),
                ComponentType::F32 => (f32::from_bits(bits).into(), 1.0),
            };
            value[i] = if self.normalized { (number / largest).max(-1.0) } else { number };
        }
        value
    }
}
