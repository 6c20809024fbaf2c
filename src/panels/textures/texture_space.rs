//! Texture space: a map laid flat, with the sample, the path of the span and the texels in use.

use super::CoordinateReader;
use crate::{
    base::{Pixel, Size, number::fixed, text},
    exhibit::{
        Canvas, Cells, Domain, Edit, Exhibit, Mark, MarkShape, Panel, PanelContext, PanelOption, Subject, Tone,
        canvas::rectangle,
    },
    pipeline::shading::{
        Surface, texture_coordinates,
        texture_filtering::{TextureLookup, wrapped},
    },
    scene::{
        Material, PolygonIx, Scene,
        render_options::{Filter, Wrap},
        texture::{Encoding, TextureMap},
    },
};
use glam::{DVec2, IVec2, UVec2, UVec3, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles};
use std::sync::{Arc, LazyLock};

/// Whether the picked pixel's row is traced. The span that is being drawn always is.
pub const PATH: PanelOption = PanelOption::new("row-path", Domain::Toggle, 0.0);

/// One of a material's two maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapSlot {
    Texture,
    Gloss,
}

impl MapSlot {
    pub fn map(self, material: &Material) -> Option<&TextureMap> {
        if self == Self::Texture { material.texture.as_ref() } else { material.gloss.as_ref() }
    }

    pub fn encoding(self, scene: &Scene) -> Encoding {
        if self == Self::Texture { scene.conventions.gamma } else { Encoding::Linear }
    }

    /// The question that a surface puts to this map, if it has one.
    pub fn lookup<'a>(self, reader: &CoordinateReader, surface: &Surface<'a>) -> Option<TextureLookup<'a>> {
        Some(surface.lookup(&reader.scene, self.map(surface.material)?, self.encoding(&reader.scene)))
    }
}

/// A slice of one level of a map, repeated over whole tiles of (s, t).
#[derive(Clone)]
pub struct TextureView {
    map: TextureMap,
    encoding: Encoding,
    level: u32,
    p: f32,
    /// The corners of what is shown. They always hold the unit square.
    tiles: [IVec2; 2],
}

impl TextureView {
    pub fn new(map: &TextureMap, encoding: Encoding) -> Self {
        Self { map: map.clone(), encoding, level: 0, p: 0.0, tiles: [IVec2::ZERO, IVec2::ONE] }
    }

    /// Widened to hold some coordinates, unless that would make the tiles too small to read.
    fn widened_to(self, points: &[Vec2]) -> Self {
        const SLACK: f32 = 0.01;
        let low = points.iter().fold(Vec2::ZERO, |low, &point| low.min(point + SLACK)).floor();
        let high = points.iter().fold(Vec2::ONE, |high, &point| high.max(point - SLACK)).ceil();
        let is_readable = (high - low).max_element() <= 4.0 && self.size().y > 1;
        if is_readable { Self { tiles: [low.as_ivec2(), high.as_ivec2()], ..self } } else { self }
    }

    fn size(&self) -> UVec3 {
        self.map.image.level(self.level, self.encoding).size
    }

    /// The cells of one tile. The single row of a one-dimensional map is drawn as a band.
    fn tile(&self) -> UVec2 {
        let size = self.size();
        UVec2::new(size.x, if size.y == 1 { size.x.div_ceil(4) } else { size.y })
    }

    /// Where coordinates are on the canvas. Those beyond it are wrapped as the map would wrap them.
    fn place(&self, st: Vec2) -> DVec2 {
        let [low, high] = self.tiles.map(|corner| corner.as_vec2());
        let fold = |axis: usize, c: f32| match self.map.wrap[axis] {
            Wrap::Repeat => c.rem_euclid(1.0),
            Wrap::Clamp => c.clamp(0.0, 1.0),
            Wrap::Mirror => 1.0 - (c.rem_euclid(2.0) - 1.0).abs(),
        };
        let st =
            Vec2::select(st.cmpge(low - 1e-3) & st.cmple(high + 1e-3), st, Vec2::new(fold(0, st.x), fold(1, st.y)));
        self.unwrapped(if self.size().y == 1 { st.with_y(0.5) } else { st })
    }

    fn unwrapped(&self, st: Vec2) -> DVec2 {
        Vec2::new(st.x - self.tiles[0].x as f32, self.tiles[1].y as f32 - st.y).as_dvec2() * self.tile().as_dvec2()
    }

    /// The texels alone.
    fn texel_canvas(&self) -> Canvas {
        let (Self { map, encoding, level, p, tiles: [low, high] }, size) = (self.clone(), self.size());
        let (tile, slice) = (self.tile(), wrapped(map.wrap[2], (p * size.z as f32).floor() as i64, size.z));
        let cells = tile * (high - low).as_uvec2();
        Canvas::raster(Cells::new(Size::new(cells.x, cells.y), move |pixel| {
            let i = i64::from(low.x) * i64::from(tile.x) + i64::from(pixel.x);
            let j = i64::from(high.y) * i64::from(tile.y) - 1 - i64::from(pixel.y);
            let (column, row) = (wrapped(map.wrap[0], i, size.x), wrapped(map.wrap[1], j, size.y));
            Some(map.image.level(level, encoding).at(UVec3::new(column, size.y - 1 - row, slice)))
        }))
    }

    /// The texels with their axes, linked to the picture's pixels by the coordinates that `st_of` gives them.
    pub fn canvas(&self, pixels: Size, st_of: impl Fn(Pixel) -> Option<Vec2> + Send + Sync + 'static) -> Canvas {
        let mut canvas = self.texel_canvas();
        let (extent, [low, high]) = (canvas.bounds[1], self.tiles);
        let gap = extent.max_element() * 0.06;
        for s in low.x..=high.x {
            let x = self.unwrapped(Vec2::new(s as f32, 0.0)).x;
            canvas.marks.push(Mark::text(DVec2::new(x, extent.y + gap), s, Tone::Muted));
        }
        for t in (low.y..=high.y).filter(|_| self.size().y > 1) {
            canvas.marks.push(Mark::text(DVec2::new(-gap, self.unwrapped(Vec2::new(0.0, t as f32)).y), t, Tone::Muted));
        }
        let middle = self.unwrapped(Vec2::splat(0.5));
        canvas.marks.push(Mark::text(DVec2::new(middle.x, extent.y + gap), "s", Tone::Ink));
        canvas.marks.extend((self.size().y > 1).then(|| Mark::text(DVec2::new(-gap, middle.y), "t", Tone::Ink)));
        let unit = rectangle(self.unwrapped(Vec2::ZERO), self.unwrapped(Vec2::ONE));
        canvas
            .marks
            .extend((high - low != IVec2::ONE).then(|| Mark::new(MarkShape::Outline(unit), Tone::Ink).weight(1.5)));
        canvas.bounds = [DVec2::new(-1.7, -0.7) * gap, extent + DVec2::new(0.7, 1.7) * gap];

        let sheet = self.clone();
        let place_of = Arc::new(move |pixel| st_of(pixel).map(|st| sheet.place(st)));
        let listed = Arc::clone(&place_of);
        let places = LazyLock::new(move || {
            let spread = (0..pixels.area()).step_by((pixels.area() / 200_000) | 1).map(|i| pixels.pixel(i));
            spread.filter_map(|pixel| Some((pixel, listed(pixel)?))).collect::<Vec<_>>()
        });
        let nearest = Arc::new(move |to: DVec2| {
            let near = places.iter().map(|&(pixel, place)| (pixel, place.distance_squared(to)));
            near.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, apart)| apart < 4.0 * gap * gap).map(|found| found.0)
        });
        link_to_picture(canvas, nearest, place_of)
    }

    /// The sample, and a frame round each texel that it weighs.
    pub fn sample_marks(&self, lookup: &TextureLookup) -> Vec<Mark> {
        let (at, tile, mut marks) = (self.place(lookup.at.xy()), self.tile().as_dvec2(), Vec::new());
        let taps = lookup.taps();
        for tap in taps.iter().filter(|tap| tap.unwrapped.z == taps[0].unwrapped.z || tap.level != taps[0].level) {
            let texels = lookup.image.level(tap.level, lookup.encoding).size.xy().as_dvec2();
            let middle = self.place(((tap.unwrapped.xy().as_dvec2() + 0.5) / texels).as_vec2());
            let half = tile / texels / 2.0;
            marks.push(Mark::new(MarkShape::Outline(rectangle(middle - half, middle + half)), Tone::Ink).weight(1.2));
            let is_roomy = taps.len() > 1 && taps.len() <= 4 && half.x * 20.0 >= tile.x * self.tile_count();
            // A weight is set off toward its texel's far corner, clear of the sample.
            let aside = middle + (middle - at).signum() * half * DVec2::new(0.0, 0.5);
            marks.extend(is_roomy.then(|| Mark::text(aside, fixed(tap.weight, 2), Tone::Ink)));
        }
        marks.push(Mark::dot(at, Tone::Accent).weight(1.5));
        marks
    }

    fn tile_count(&self) -> f64 {
        (self.tiles[1] - self.tiles[0]).max_element().into()
    }
}

/// Ties a canvas to the picture: pointing in either marks the other, and a click picks the pixel.
pub fn link_to_picture(
    canvas: Canvas,
    pixel_at: Arc<dyn Fn(DVec2) -> Option<Pixel> + Send + Sync>,
    place_of: Arc<dyn Fn(Pixel) -> Option<DVec2> + Send + Sync>,
) -> Canvas {
    let picked = Arc::clone(&pixel_at);
    Canvas {
        subjects_at: Some(Arc::new(move |at| pixel_at(at).map(Subject::Pixel).into_iter().collect())),
        on_click: Some(Arc::new(move |at| picked(at).map(Edit::pick_pixel).into_iter().collect())),
        locate: Some(Arc::new(move |subject| if let Subject::Pixel(pixel) = subject { place_of(pixel) } else { None })),
        ..canvas
    }
}

/// The focused surface's map, or else the scene's first.
fn shown_map<'a>(
    cx: &PanelContext,
    reader: &'a CoordinateReader,
    slot: MapSlot,
) -> Option<(&'a TextureMap, Option<Surface<'a>>)> {
    let own = reader.focused(cx).and_then(|(_, surface)| Some((slot.map(surface.material)?, Some(surface))));
    own.or_else(|| reader.scene.materials.iter().find_map(|material| Some((slot.map(material)?, None))))
}

/// The coordinates at the corners of a polygon's face.
fn vertex_coords(reader: &CoordinateReader, polygon: PolygonIx) -> Vec<Vec2> {
    let geometry = &reader.scene.geometry;
    let at_corner = |&corner| {
        let generated = texture_coordinates::generated(geometry, polygon, geometry.position(corner));
        texture_coordinates::divide_by_q(generated.unwrap_or(geometry.vertex_coords(corner))).xy()
    };
    geometry.vertices[geometry.face(polygon).vertices.range()].iter().map(at_corner).collect()
}

/// The pixel's outline, carried into texture space.
fn footprint(reader: &CoordinateReader, sheet: &TextureView, surface: &Surface, at: Vec2) -> Mark {
    let scale = sheet.tile().as_dvec2() * DVec2::new(0.5, -0.5);
    let [a, b] = texture_coordinates::pixel_steps(&reader.scene, surface)
        .map(|step| texture_coordinates::change_over(&reader.scene, surface, step).xy().as_dvec2() * scale);
    let corners = [a + b, a - b, -a - b, b - a].map(|corner| sheet.place(at) + corner);
    Mark::new(MarkShape::Outline(corners.to_vec()), Tone::Accent).weight(1.4)
}

pub fn panel(cx: &PanelContext, slot: MapSlot) -> Option<Panel> {
    const MOST_DOTS: usize = 32;
    let reader = CoordinateReader::of(cx)?;
    let Some((map, surface)) = shown_map(cx, &reader, slot) else { return Some(Panel::note(text!("sheet-no-map"))) };
    let mut run = reader.followed_pixels(cx);
    run.retain(|&(_, polygon)| slot.map(reader.scene.material(polygon)) == Some(map));
    let polygon = surface.map(|surface| surface.polygon).or(run.first().map(|&(_, polygon)| polygon));
    let corners = polygon.map(|polygon| vertex_coords(&reader, polygon)).unwrap_or_default();
    let p = surface.map_or(0.5, |surface| surface.coords.z);
    let sheet = TextureView { p, ..TextureView::new(map, slot.encoding(cx.scene)) }.widened_to(&corners);

    let (linked, own) = (reader.clone(), map.clone());
    let st_of = Arc::new(move |pixel| {
        let (_, st) =
            linked.coords_at(pixel).filter(|&(polygon, _)| slot.map(linked.scene.material(polygon)) == Some(&own))?;
        Some(texture_coordinates::lookup(&linked.scene, &own, slot.encoding(&linked.scene), st.extend(0.0)).at.xy())
    });
    let path =
        run.iter().step_by(run.len().div_ceil(MOST_DOTS).max(1)).filter(|&&entry| reader.drawn_coords(entry).is_some());
    let dot = |&(pixel, _): &(Pixel, _)| Some(Mark::dot(sheet.place(st_of(pixel)?), Tone::Ink).weight(0.75));
    let is_traced = !cx.hides_answer && (!cx.at_end || cx.view.is_on(&PATH));
    let dots: Vec<Mark> = path.filter(|_| is_traced).filter_map(dot).collect();
    let mut canvas = sheet.canvas(cx.scene.size, move |pixel| st_of(pixel));
    canvas.marks.extend(dots);
    if let Some((surface, lookup)) =
        surface.filter(|_| !cx.hides_answer).and_then(|surface| Some((surface, slot.lookup(&reader, &surface)?)))
    {
        let shape = footprint(&reader, &sheet, &surface, lookup.at.xy());
        let fits = matches!(&shape.shape, MarkShape::Outline(ring) if ring[0].distance(ring[2]) < canvas.bounds[1].x);
        canvas.marks.extend((fits && map.image.size.y > 1 && map.image.size.z == 1).then_some(shape));
        canvas.marks.extend(sheet.sample_marks(&lookup));
    }
    canvas.caption = (map.image.size.z > 1).then(|| text!("sheet-slice", p = fixed(p, 2)));
    Some(Panel::default().with(canvas))
}

/// The levels of a mipmap, or the slices of a solid texture, with the sample on those that it uses.
pub fn layers(cx: &PanelContext) -> Option<Panel> {
    const SHOWN: u32 = 6;
    let reader = CoordinateReader::of(cx)?;
    let Some((map, surface)) = shown_map(cx, &reader, MapSlot::Texture) else {
        return Some(Panel::note(text!("sheet-no-map")));
    };
    let (whole, lookup) =
        (TextureView::new(map, cx.scene.conventions.gamma), surface.and_then(|s| MapSlot::Texture.lookup(&reader, &s)));
    let (taps, at) =
        (lookup.map(|lookup| lookup.taps()).unwrap_or_default(), lookup.map_or(Vec3::NAN, |lookup| lookup.at));
    let layer = |sheet: TextureView, is_used: bool| {
        let canvas = sheet.texel_canvas();
        let frame = Mark::new(MarkShape::Outline(rectangle(DVec2::ZERO, canvas.bounds[1])), Tone::Accent).weight(2.0);
        let marks = if is_used { vec![frame, Mark::dot(sheet.place(at.xy()), Tone::Accent)] } else { Vec::new() };
        Canvas { marks, ..canvas }
    };
    let slice = |i: u32| {
        let p = (i as f32 + 0.5) / SHOWN as f32;
        let is_used = (at.z.rem_euclid(1.0) * SHOWN as f32).floor() == i as f32;
        layer(TextureView { p, ..whole.clone() }, is_used).caption(format!("p = {}", fixed(p, 2)))
    };
    let level = |level: u32| {
        let (sheet, used) = (TextureView { level, ..whole.clone() }, taps.iter().filter(|tap| tap.level == level));
        let (size, weight) = (sheet.size(), used.map(|tap| tap.weight).sum::<f32>());
        layer(sheet, weight > 0.0).caption(format!("{level}: {}×{}", size.x, size.y))
    };
    let last = map.image.last_level();
    let first = taps.last().map_or(0, |tap| tap.level.saturating_sub(SHOWN - 1));
    Some(match map.filter {
        _ if map.image.size.z > 1 => Panel::default().with(Exhibit::Gallery((0..SHOWN).map(slice).collect())),
        Filter::Mipmap => {
            Panel::default().with(Exhibit::Gallery((first..=last).take(SHOWN as usize).map(level).collect()))
        }
        Filter::Nearest | Filter::Linear => Panel::default().with(level(0)),
    })
}
