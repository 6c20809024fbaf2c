//! The panels of texture space: a map laid flat, with the sample point, the span's path and the texels that are read.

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
        coordinate_sets::CoordinateSet,
        render_options::{Filter, Wrap},
        texture::{Encoding, TextureMap},
    },
};
use glam::{DVec2, IVec2, UVec2, UVec3, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles};
use std::sync::{Arc, LazyLock};

/// Whether the path of the picked pixel's row is drawn. That of the span being stepped always is.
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

    /// Returns a surface's lookup in this map, if its material has one.
    pub fn lookup<'a>(self, reader: &CoordinateReader, surface: &Surface<'a>) -> Option<TextureLookup<'a>> {
        Some(surface.lookup(&reader.scene, self.map(surface.material)?, self.encoding(&reader.scene)))
    }
}

/// A view of one slice of one mipmap level, repeated over whole tiles of (s, t).
#[derive(Clone)]
pub struct TextureView {
    map: TextureMap,
    encoding: Encoding,
    level: u32,
    p: f32,
    /// The corners of the area that is shown, which always contains the unit square.
    tiles: [IVec2; 2],
    axis_names: [&'static str; 2],
}

impl TextureView {
    pub fn new(map: &TextureMap, encoding: Encoding) -> Self {
        Self { map: map.clone(), encoding, level: 0, p: 0.0, tiles: [IVec2::ZERO, IVec2::ONE], axis_names: ["s", "t"] }
    }

    pub fn with_axis_names(self, axis_names: [&'static str; 2]) -> Self {
        Self { axis_names, ..self }
    }

    /// Widens the view to contain some coordinates, unless that would make the tiles too small to read.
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

    /// Returns the size of one tile in cells. The single row of a one-dimensional map is drawn as a band.
    fn tile(&self) -> UVec2 {
        let size = self.size();
        UVec2::new(size.x, if size.y == 1 { size.x.div_ceil(4) } else { size.y })
    }

    /// Returns the position of coordinates on the canvas. Those outside it are wrapped as the map would wrap them.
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

    /// Returns a canvas with only the texels.
    fn texel_canvas(&self) -> Canvas {
        let Self { map, encoding, level, p, tiles: [low, high], .. } = self.clone();
        let size = self.size();
        let tile = self.tile();
        let slice = wrapped(map.wrap[2], (p * size.z as f32).floor() as i64, size.z);
        let cells = tile * (high - low).as_uvec2();
        Canvas::raster(Cells::new(Size::new(cells.x, cells.y), move |pixel| {
            let i = i64::from(low.x) * i64::from(tile.x) + i64::from(pixel.x);
            let j = i64::from(high.y) * i64::from(tile.y) - 1 - i64::from(pixel.y);
            let column = wrapped(map.wrap[0], i, size.x);
            let row = wrapped(map.wrap[1], j, size.y);
            Some(map.image.level(level, encoding).at(UVec3::new(column, size.y - 1 - row, slice)))
        }))
    }

    /// Returns a canvas with the texels and axes, linked to the picture by the coordinates that `st_of` gives each pixel.
    pub fn canvas(&self, pixels: Size, st_of: impl Fn(Pixel) -> Option<Vec2> + Send + Sync + 'static) -> Canvas {
        let mut canvas = self.texel_canvas();
        let extent = canvas.bounds[1];
        let [low, high] = self.tiles;
        let gap = extent.max_element() * 0.06;
        for s in low.x..=high.x {
            let x = self.unwrapped(Vec2::new(s as f32, 0.0)).x;
            canvas.marks.push(Mark::text(DVec2::new(x, extent.y + gap), s, Tone::Muted));
        }
        let has_t_axis = self.size().y > 1;
        if has_t_axis {
            for t in low.y..=high.y {
                canvas.marks.push(Mark::text(
                    DVec2::new(-gap, self.unwrapped(Vec2::new(0.0, t as f32)).y),
                    t,
                    Tone::Muted,
                ));
            }
        }
        let middle = self.unwrapped(Vec2::splat(0.5));
        canvas.marks.push(Mark::text(DVec2::new(middle.x, extent.y + gap), self.axis_names[0], Tone::Ink));
        if has_t_axis {
            canvas.marks.push(Mark::text(DVec2::new(-gap, middle.y), self.axis_names[1], Tone::Ink));
        }
        if high - low != IVec2::ONE {
            let unit_square = rectangle(self.unwrapped(Vec2::ZERO), self.unwrapped(Vec2::ONE));
            canvas.marks.push(Mark::new(MarkShape::Outline(unit_square), Tone::Ink).weight(1.5));
        }
        canvas.bounds = [DVec2::new(-1.7, -0.7) * gap, extent + DVec2::new(0.7, 1.7) * gap];

        let view = self.clone();
        let place_of = Arc::new(move |pixel| st_of(pixel).map(|st| view.place(st)));
        let listed = Arc::clone(&place_of);
        let places = LazyLock::new(move || {
            let spread = (0..pixels.area()).step_by((pixels.area() / 200_000) | 1).map(|i| pixels.pixel(i));
            spread.filter_map(|pixel| Some((pixel, listed(pixel)?))).collect::<Vec<_>>()
        });
        let nearest = Arc::new(move |to: DVec2| {
            let near = places.iter().map(|&(pixel, place)| (pixel, place.distance_squared(to)));
            near.min_by(|a, b| a.1.total_cmp(&b.1))
                .filter(|&(_, distance_squared)| distance_squared < 4.0 * gap * gap)
                .map(|found| found.0)
        });
        link_to_picture(canvas, nearest, place_of)
    }

    /// Marks the sample point, and outlines each texel that it reads.
    pub fn sample_marks(&self, lookup: &TextureLookup) -> Vec<Mark> {
        let at = self.place(lookup.at.xy());
        let tile = self.tile().as_dvec2();
        let mut marks = Vec::new();
        let taps = lookup.taps();
        for tap in taps.iter().filter(|tap| tap.unwrapped.z == taps[0].unwrapped.z || tap.level != taps[0].level) {
            let texels = lookup.image.level(tap.level, lookup.encoding).size.xy().as_dvec2();
            let middle = self.place(((tap.unwrapped.xy().as_dvec2() + 0.5) / texels).as_vec2());
            let half = tile / texels / 2.0;
            marks.push(Mark::new(MarkShape::Outline(rectangle(middle - half, middle + half)), Tone::Ink).weight(1.2));
            let has_room_for_weights = taps.len() > 1 && taps.len() <= 4 && half.x * 20.0 >= tile.x * self.tile_count();
            if has_room_for_weights {
                // The weight is moved away from the sample point, so that the two do not overlap.
                let aside = middle + (middle - at).signum() * half * DVec2::new(0.0, 0.5);
                marks.push(Mark::text(aside, fixed(tap.weight, 2), Tone::Ink));
            }
        }
        marks.push(Mark::dot(at, Tone::Accent).weight(1.5));
        marks
    }

    fn tile_count(&self) -> f64 {
        (self.tiles[1] - self.tiles[0]).max_element().into()
    }
}

/// Links a canvas to the picture, so that pointing in either highlights the other, and a click picks the pixel.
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

/// Returns the focused surface and its map, or else the scene's first map.
fn shown_map<'a>(
    cx: &PanelContext,
    reader: &'a CoordinateReader,
    slot: MapSlot,
) -> Option<(&'a TextureMap, Option<Surface<'a>>)> {
    if let Some((_, surface)) = reader.focused(cx)
        && let Some(map) = slot.map(surface.material)
    {
        return Some((map, Some(surface)));
    }
    reader.scene.materials.iter().find_map(|material| Some((slot.map(material)?, None)))
}

/// Returns the coordinates at the vertices of a polygon's face.
fn vertex_coords(reader: &CoordinateReader, polygon: PolygonIx, set: CoordinateSet) -> Vec<Vec2> {
    let geometry = &reader.scene.geometry;
    let at_vertex = |&vertex| {
        let generated = texture_coordinates::generated(geometry, polygon, geometry.position(vertex));
        texture_coordinates::divide_by_q(generated.unwrap_or(geometry.vertex_coords_in(set, vertex))).xy()
    };
    geometry.vertices[geometry.face(polygon).vertices.range()].iter().map(at_vertex).collect()
}

/// Returns the pixel's outline, mapped into texture space.
fn footprint(reader: &CoordinateReader, view: &TextureView, surface: &Surface, at: Vec2) -> Mark {
    let scale = view.tile().as_dvec2() * DVec2::new(0.5, -0.5);
    let [a, b] = texture_coordinates::pixel_steps(&reader.scene, surface).map(|step| {
        texture_coordinates::change_over(&reader.scene, surface, view.map.set, step).xy().as_dvec2() * scale
    });
    let corners = [a + b, a - b, -a - b, b - a].map(|corner| view.place(at) + corner);
    Mark::new(MarkShape::Outline(corners.to_vec()), Tone::Accent).weight(1.4)
}

pub fn panel(cx: &PanelContext, slot: MapSlot) -> Option<Panel> {
    const MAX_DOTS: usize = 32;
    let reader = CoordinateReader::of(cx)?;
    let Some((map, surface)) = shown_map(cx, &reader, slot) else { return Some(Panel::note(text!("sheet-no-map"))) };
    let mut run = reader.followed_pixels(cx);
    run.retain(|&(_, polygon)| slot.map(reader.scene.material(polygon)) == Some(map));
    let polygon = surface.map(|surface| surface.polygon).or(run.first().map(|&(_, polygon)| polygon));
    let corners = polygon.map(|polygon| vertex_coords(&reader, polygon, map.set)).unwrap_or_default();
    let p = surface.map_or(0.5, |surface| surface.coords.z);
    let view = TextureView { p, ..TextureView::new(map, slot.encoding(cx.scene)) }.widened_to(&corners);

    let linked = reader.clone();
    let linked_map = map.clone();
    let st_of = Arc::new(move |pixel| {
        let surface = linked.surface(pixel).filter(|surface| slot.map(surface.material) == Some(&linked_map))?;
        let at = surface.coords_in(&linked.scene, linked_map.set);
        Some(texture_coordinates::lookup(&linked.scene, &linked_map, slot.encoding(&linked.scene), at).at.xy())
    });
    let path =
        run.iter().step_by(run.len().div_ceil(MAX_DOTS).max(1)).filter(|&&entry| reader.drawn_coords(entry).is_some());
    let dot = |&(pixel, _): &(Pixel, _)| Some(Mark::dot(view.place(st_of(pixel)?), Tone::Ink).weight(0.75));
    let is_traced = !cx.hides_answer && (!cx.at_end || cx.view.is_on(&PATH));
    let dots: Vec<Mark> = if is_traced { path.filter_map(dot).collect() } else { Vec::new() };
    let mut canvas = view.canvas(cx.scene.size, move |pixel| st_of(pixel));
    canvas.marks.extend(dots);
    if !cx.hides_answer
        && let Some(surface) = surface
        && let Some(lookup) = slot.lookup(&reader, &surface)
    {
        let shape = footprint(&reader, &view, &surface, lookup.at.xy());
        let fits = matches!(&shape.shape, MarkShape::Outline(ring) if ring[0].distance(ring[2]) < canvas.bounds[1].x);
        if fits && map.image.size.y > 1 && map.image.size.z == 1 {
            canvas.marks.push(shape);
        }
        canvas.marks.extend(view.sample_marks(&lookup));
    }
    canvas.caption = (map.image.size.z > 1).then(|| text!("sheet-slice", p = fixed(p, 2)));
    Some(Panel::default().with(canvas))
}

/// Shows the levels of a mipmap or the slices of a solid texture, and marks the sample on those that it reads.
pub fn layers(cx: &PanelContext) -> Option<Panel> {
    const SHOWN: u32 = 6;
    let reader = CoordinateReader::of(cx)?;
    let Some((map, surface)) = shown_map(cx, &reader, MapSlot::Texture) else {
        return Some(Panel::note(text!("sheet-no-map")));
    };
    let whole = TextureView::new(map, cx.scene.conventions.gamma);
    let lookup = surface.and_then(|s| MapSlot::Texture.lookup(&reader, &s));
    let taps = lookup.map(|lookup| lookup.taps()).unwrap_or_default();
    let at = lookup.map_or(Vec3::NAN, |lookup| lookup.at);
    let layer = |view: TextureView, is_used: bool| {
        let canvas = view.texel_canvas();
        let frame = Mark::new(MarkShape::Outline(rectangle(DVec2::ZERO, canvas.bounds[1])), Tone::Accent).weight(2.0);
        let marks = if is_used { vec![frame, Mark::dot(view.place(at.xy()), Tone::Accent)] } else { Vec::new() };
        Canvas { marks, ..canvas }
    };
    let slice = |i: u32| {
        let p = (i as f32 + 0.5) / SHOWN as f32;
        let is_used = (at.z.rem_euclid(1.0) * SHOWN as f32).floor() == i as f32;
        layer(TextureView { p, ..whole.clone() }, is_used).caption(format!("p = {}", fixed(p, 2)))
    };
    let level = |level: u32| {
        let view = TextureView { level, ..whole.clone() };
        let used = taps.iter().filter(|tap| tap.level == level);
        let size = view.size();
        let weight = used.map(|tap| tap.weight).sum::<f32>();
        layer(view, weight > 0.0).caption(text!("sheet-level", level = level, width = size.x, height = size.y))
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
