//! Writes egui's shapes as SVG, so that an exported panel is the one on the screen, whatever fonts its reader has.

use super::{cpu_painter::CpuPainter, svg_text::GlyphOutlines};
use base64::{Engine, prelude::BASE64_STANDARD};
use egui::{
    Color32, ColorImage, Mesh, Pos2, Rect, Shape, Stroke, TextureId, Vec2,
    epaint::{ClippedShape, ColorMode},
};
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};

/// Pictures with no more cells than this are written cell by cell, so that they stay sharp in any viewer.
const CRISP_CELLS: usize = 64 * 64;

/// Returns an SVG document of `size` points. Each run of shapes with one clip rectangle becomes a group.
pub fn document(shapes: &[ClippedShape], size: Vec2, textures: &CpuPainter) -> String {
    let Vec2 { x: width, y: height } = size;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linejoin="round">"#
    );
    let mut glyphs = GlyphOutlines::default();
    for (i, group) in shapes.chunk_by(|a, b| a.clip_rect == b.clip_rect).enumerate() {
        let clip = rectangle(group[0].clip_rect.intersect(Rect::from_min_size(Pos2::ZERO, size)));
        let body: String = group.iter().map(|clipped| element(&clipped.shape, textures, &mut glyphs)).collect();
        svg += &format!("\n<clipPath id=\"c{i}\"><rect {clip}/></clipPath><g clip-path=\"url(#c{i})\">\n{body}</g>");
    }
    svg + &glyphs.definitions() + "</svg>\n"
}

fn rectangle(rect: Rect) -> String {
    format!(
        r#"x="{:.2}" y="{:.2}" width="{:.2}" height="{:.2}""#,
        rect.left(),
        rect.top(),
        rect.width().max(0.0),
        rect.height().max(0.0)
    )
}

fn paint(attribute: &str, color: Color32) -> String {
    match color.to_srgba_unmultiplied() {
        [.., 0] => format!(r#"{attribute}="none""#),
        [r, g, b, 255] => format!(r##"{attribute}="#{r:02x}{g:02x}{b:02x}""##),
        [r, g, b, a] => {
            format!(r##"{attribute}="#{r:02x}{g:02x}{b:02x}" {attribute}-opacity="{:.2}""##, f32::from(a) / 255.0)
        }
    }
}

fn style(fill: Color32, stroke: Stroke) -> String {
    format!(r#"{} {} stroke-width="{:.2}""#, paint("fill", fill), paint("stroke", stroke.color), stroke.width)
}

fn path(points: impl IntoIterator<Item = Pos2>, closed: bool) -> String {
    let points: Vec<String> = points.into_iter().map(|point| format!("{:.2} {:.2}", point.x, point.y)).collect();
    format!("M{}{}", points.join("L"), if closed { "Z" } else { "" })
}

fn element(shape: &Shape, textures: &CpuPainter, glyphs: &mut GlyphOutlines) -> String {
    match shape {
        Shape::Vec(shapes) => shapes.iter().map(|shape| element(shape, textures, glyphs)).collect(),
        Shape::Circle(c) => format!(
            "<circle cx=\"{:.2}\" cy=\"{:.2}\" r=\"{:.2}\" {}/>\n",
            c.center.x,
            c.center.y,
            c.radius,
            style(c.fill, c.stroke)
        ),
        Shape::LineSegment { points, stroke } => {
            format!("<path d=\"{}\" {}/>\n", path(*points, false), style(Color32::TRANSPARENT, *stroke))
        }
        Shape::Path(p) => {
            let color = if let ColorMode::Solid(color) = p.stroke.color { color } else { Color32::BLACK };
            format!(
                "<path d=\"{}\" {}/>\n",
                path(p.points.iter().copied(), p.closed),
                style(p.fill, Stroke::new(p.stroke.width, color))
            )
        }
        Shape::Rect(r) => {
            format!("<rect {} rx=\"{}\" {}/>\n", rectangle(r.rect), r.corner_radius.nw, style(r.fill, r.stroke))
        }
        Shape::Text(text) => glyphs.text(text, |color| paint("fill", color)),
        Shape::Mesh(mesh) if mesh.texture_id == TextureId::default() => triangles(mesh),
        Shape::Mesh(mesh) => {
            textures.image(mesh.texture_id).map(|image| picture(image, mesh.calc_bounds())).unwrap_or_default()
        }
        _ => String::new(),
    }
}

fn triangles(mesh: &Mesh) -> String {
    let outlines: String = mesh
        .indices
        .chunks(3)
        .map(|triangle| path(triangle.iter().map(|&i| mesh.vertices[i as usize].pos), true))
        .collect();
    mesh.vertices
        .first()
        .map(|first| format!("<path d=\"{outlines}\" {}/>\n", paint("fill", first.color)))
        .unwrap_or_default()
}

fn picture(image: &ColorImage, rect: Rect) -> String {
    let [width, height] = image.size;
    if image.pixels.len() <= CRISP_CELLS {
        let side = rect.size() / Vec2::new(width as f32, height as f32);
        let cell = |(i, &color): (usize, &Color32)| {
            let cell_rect =
                Rect::from_min_size(rect.min + side * Vec2::new((i % width) as f32, (i / width) as f32), side);
            format!("<rect {} {}/>", rectangle(cell_rect), paint("fill", color))
        };
        return format!(
            "<g shape-rendering=\"crispEdges\">{}</g>\n",
            image.pixels.iter().enumerate().map(cell).collect::<String>()
        );
    }
    let mut png = Vec::new();
    let encoded =
        PngEncoder::new(&mut png).write_image(image.as_raw(), width as u32, height as u32, ExtendedColorType::Rgba8);
    if encoded.is_err() {
        return String::new();
    }
    let data = BASE64_STANDARD.encode(&png);
    format!("<image {} preserveAspectRatio=\"none\" href=\"data:image/png;base64,{data}\"/>\n", rectangle(rect))
}
