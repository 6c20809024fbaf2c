//! Paints egui's meshes on the CPU, blending premultiplied sRGB values as its OpenGL painter does.

use crate::{
    base::{Size, Srgb8},
    pipeline::raster::{Edge, FillRule, SubpixelPoint},
};
use egui::{
    Color32, ColorImage, TextureFilter, TextureId, TexturesDelta,
    epaint::{ClippedPrimitive, ImageData, Primitive, Vertex},
};
use glam::{DVec2, Vec2, Vec3, Vec4};
use rayon::prelude::*;
use std::{collections::HashMap, ops::Range};

/// A frame is painted in parallel, in bands of this many rows.
const BAND_ROWS: usize = 64;

struct UiTexture {
    image: ColorImage,
    filter: TextureFilter,
}

/// Holds the textures that egui has sent so far, and paints frames with them.
#[derive(Default)]
pub struct CpuPainter {
    textures: HashMap<TextureId, UiTexture>,
    /// The textures that the last frame freed. They are kept for one more update, since that frame may still be
    /// painted.
    freed: Vec<TextureId>,
}

fn unpack(color: Color32) -> Vec4 {
    Vec4::from_array(color.to_array().map(f32::from))
}

impl UiTexture {
    #[inline]
    fn sample(&self, uv: Vec2) -> Vec4 {
        let [width, height] = self.image.size;
        let texel = |x: i32, y: i32| {
            unpack(self.image.pixels[(y.max(0) as usize).min(height - 1) * width + (x.max(0) as usize).min(width - 1)])
        };
        let at = uv * Vec2::new(width as f32, height as f32);
        if self.filter == TextureFilter::Nearest {
            return texel(at.x as i32, at.y as i32);
        }
        let after = (at + 0.5).as_ivec2();
        let t = at + 0.5 - after.as_vec2();
        let row = |y| texel(after.x - 1, y).lerp(texel(after.x, y), t.x);
        row(after.y - 1).lerp(row(after.y), t.y)
    }
}

impl CpuPainter {
    /// Applies one frame's changes to the textures.
    pub fn update(&mut self, delta: &mut TexturesDelta) {
        for id in std::mem::replace(&mut self.freed, delta.free.drain().collect()) {
            self.textures.remove(&id);
        }
        for (id, change) in
            delta.set.drain().flat_map(|(id, changes)| changes.into_iter().map(move |change| (id, change)))
        {
            let ImageData::Color(patch) = change.image;
            match (change.pos, self.textures.get_mut(&id)) {
                (Some([left, top]), Some(UiTexture { image, .. })) => {
                    let rows =
                        image.pixels.chunks_mut(image.size[0]).skip(top).zip(patch.pixels.chunks(patch.width().max(1)));
                    for (row, new) in rows {
                        row[left..left + new.len()].copy_from_slice(new);
                    }
                }
                _ => {
                    let texture = UiTexture { image: ColorImage::clone(&patch), filter: change.options.magnification };
                    self.textures.insert(id, texture);
                }
            }
        }
    }

    pub fn image(&self, id: TextureId) -> Option<&ColorImage> {
        self.textures.get(&id).map(|texture| &texture.image)
    }

    /// Paints a frame, and returns its pixels row by row from the top.
    pub fn paint(&self, primitives: &[ClippedPrimitive], size: Size, pixels_per_point: f32) -> Vec<Srgb8> {
        let mut pixels = vec![[0; 3]; size.area()];
        pixels.par_chunks_mut(BAND_ROWS * size.width as usize).enumerate().for_each(|(number, band)| {
            let top = (number * BAND_ROWS) as i32;
            for ClippedPrimitive { clip_rect, primitive } in primitives {
                let Primitive::Mesh(mesh) = primitive else { continue };
                let device = |value: f32| (value * pixels_per_point).round() as i32;
                let rows = device(clip_rect.top()).max(top)
                    ..device(clip_rect.bottom()).min(top + (band.len() / size.width as usize) as i32);
                let columns = device(clip_rect.left()).max(0)..device(clip_rect.right()).min(size.width as i32);
                if rows.is_empty() {
                    continue;
                }
                let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
                let mut target = PaintTarget {
                    pixels: band,
                    top,
                    width: size.width as usize,
                    rows,
                    columns,
                    scale: pixels_per_point,
                };
                for triangle in mesh.indices.as_chunks::<3>().0 {
                    target.triangle(triangle.map(|i| mesh.vertices[i as usize]), texture);
                }
            }
        });
        pixels
    }
}

/// Some rows of the frame, and the part of them that may be drawn on.
struct PaintTarget<'a> {
    pixels: &'a mut [Srgb8],
    top: i32,
    width: usize,
    rows: Range<i32>,
    columns: Range<i32>,
    scale: f32,
}

impl PaintTarget<'_> {
    /// Fills a triangle by the renderer's own exact edge rules, so that no shared edge is blended twice.
    fn triangle(&mut self, mut vertices: [Vertex; 3], texture: &UiTexture) {
        vertices.sort_unstable_by(|a, b| a.pos.y.total_cmp(&b.pos.y));
        let [a, b, c] = vertices.map(|vertex| Vec2::new(vertex.pos.x, vertex.pos.y) * self.scale);
        let area = (b - a).perp_dot(c - a);
        if c.y < self.rows.start as f32 || a.y > self.rows.end as f32 || area == 0.0 || !area.is_finite() {
            return;
        }
        let [top, middle, bottom] =
            [a, b, c].map(|point| SubpixelPoint::new(point.as_dvec2().clamp(DVec2::splat(-2e6), DVec2::splat(2e6))));
        let edge = |from, to| Edge::new(from, to, [0; 2], FillRule::TopLeft);
        let Some(long) = edge(top, bottom) else { return };
        let colors = vertices.map(|vertex| unpack(vertex.color));
        let uvs = vertices.map(|vertex| Vec2::new(vertex.uv.x, vertex.uv.y));
        // Most triangles read one texel throughout, and many of those are one opaque colour, which needs no blending.
        let constant_texel = (uvs[0] == uvs[1] && uvs[0] == uvs[2]).then(|| texture.sample(uvs[0]) / 255.0);
        let opaque_color = constant_texel
            .map(|texel| texel * colors[0])
            .filter(|color| color.w > 254.9 && colors[0] == colors[1] && colors[0] == colors[2]);
        for short in [edge(top, middle), edge(middle, bottom)].into_iter().flatten() {
            for y in short.rows.start.max(self.rows.start)..short.rows.end.min(self.rows.end) {
                let p = long.at_row(y).column();
                let q = short.at_row(y).column();
                let span = p.min(q).max(self.columns.start)..p.max(q).min(self.columns.end);
                if span.is_empty() {
                    continue;
                }
                let row =
                    &mut self.pixels[(y - self.top) as usize * self.width..][span.start as usize..span.end as usize];
                if let Some(color) = opaque_color {
                    row.fill(color.truncate().to_array().map(|channel| (channel + 0.5) as u8));
                    continue;
                }
                for (x, pixel) in span.zip(row) {
                    let from_a = Vec2::new(x as f32, y as f32) + 0.5 - a;
                    let s = (from_a.perp_dot(c - a) / area).clamp(0.0, 1.0);
                    let t = ((b - a).perp_dot(from_a) / area).clamp(0.0, 1.0);
                    let texel = constant_texel.unwrap_or_else(|| {
                        texture.sample(uvs[0] + (uvs[1] - uvs[0]) * s + (uvs[2] - uvs[0]) * t) / 255.0
                    });
                    let source = (colors[0] + (colors[1] - colors[0]) * s + (colors[2] - colors[0]) * t) * texel;
                    let blended =
                        source.truncate() + Vec3::from_array(pixel.map(f32::from)) * (1.0 - source.w / 255.0) + 0.5;
                    *pixel = blended.to_array().map(|channel| channel as u8);
                }
            }
        }
    }
}
