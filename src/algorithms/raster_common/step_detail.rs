//! The values that the rasterisers' steps report, and the arguments that they give to a step's sentence.

use super::{RasterInput, shadow_pass::ShadowStep, texture_interpolation::TextureStep};
use crate::{
    base::{
        Pixel, Rgb, Text, Value, color,
        number::{self, fixed},
        text,
        text::{Arguments, arguments},
    },
    pipeline::{
        raster::{Edge, Fragment, Span},
        shading::{LightSum, LightingStep, PhongTerms, Surface},
    },
    scene::PolygonIx,
    step::{DepthTestResult, Event, Level, Place},
};
use glam::{DVec2, DVec3, Vec3};

/// The steps of a rasteriser's current unit so far.
pub type Events = Vec<Event<Detail>>;

/// The values of one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    None,
    Count(usize),
    Polygon(PolygonIx),
    /// The result of a test on a polygon.
    Answer(PolygonIx, bool),
    /// A polygon and its number of sides.
    Sides(PolygonIx, usize),
    Edge {
        polygon: PolygonIx,
        ends: [u32; 2],
        x: f64,
        dx: f64,
        last_row: i32,
    },
    /// The columns `start..end` between two crossings.
    Span {
        polygon: PolygonIx,
        edges: [[u32; 2]; 2],
        x: [f64; 2],
        start: u32,
        end: u32,
    },
    /// The columns `start..end`, with the number of polygons that cover them and the nearest polygon at each end.
    Interval {
        start: u32,
        end: u32,
        covering: usize,
        winners: [Option<PolygonIx>; 2],
    },
    /// A depth test. `color` is known once a fragment that passed has been shaded.
    DepthTest {
        new: Fragment,
        old: Fragment,
        color: Option<Rgb>,
    },
    /// A vertex in Gouraud shading, with its normal and its light.
    Vertex {
        polygon: PolygonIx,
        vertex: u32,
        normal: Vec3,
        lit: LightSum,
    },
    /// The light at both ends of a span in Gouraud shading.
    SpanEnds {
        polygon: PolygonIx,
        x: [f64; 2],
        lit: [LightSum; 2],
    },
    /// The light at the fraction `t` along a span in Gouraud shading.
    Blend {
        polygon: PolygonIx,
        t: f32,
        lit: LightSum,
    },
    /// The edge functions or the barycentric weights of a triangle's three vertices at one sample.
    PerVertex {
        polygon: PolygonIx,
        at: DVec2,
        values: DVec3,
        is_inside: bool,
    },
    /// A step of the pass that draws a shadow map.
    Shadow(ShadowStep),
    /// A step in interpolating texture coordinates.
    Texture(PolygonIx, TextureStep),
    Light(LightingStep),
}

impl From<(PolygonIx, TextureStep)> for Detail {
    #[inline]
    fn from((polygon, step): (PolygonIx, TextureStep)) -> Self {
        Self::Texture(polygon, step)
    }
}

impl From<LightingStep> for Detail {
    #[inline]
    fn from(lighting: LightingStep) -> Self {
        Self::Light(lighting)
    }
}

impl Detail {
    #[inline]
    pub fn edge(polygon: PolygonIx, edge: &Edge) -> Self {
        Self::Edge { polygon, ends: edge.ends, x: edge.x(), dx: edge.dx(), last_row: edge.rows.end - 1 }
    }

    #[inline]
    pub fn span(polygon: PolygonIx, Span { left, right, columns, .. }: &Span) -> Self {
        Self::Span {
            polygon,
            edges: [left.ends, right.ends],
            x: [left.x(), right.x()],
            start: columns.start,
            end: columns.end,
        }
    }

    #[inline]
    pub fn depth_test(new: Fragment, old: Fragment) -> Self {
        Self::DepthTest { new, old, color: None }
    }

    #[inline]
    pub fn shaded(new: Fragment, old: Fragment, color: Rgb) -> Self {
        Self::DepthTest { new, old, color: Some(color) }
    }

    /// Returns the polygon that the step is about.
    pub fn polygon(&self) -> Option<PolygonIx> {
        match *self {
            Self::None | Self::Count(_) | Self::Interval { .. } => None,
            Self::DepthTest { new, .. } => new.polygon,
            Self::Shadow(step) => step.polygon,
            Self::Polygon(polygon)
            | Self::Answer(polygon, _)
            | Self::Sides(polygon, _)
            | Self::Texture(polygon, _)
            | Self::Light(LightingStep(polygon, _))
            | Self::Edge { polygon, .. }
            | Self::Span { polygon, .. }
            | Self::Vertex { polygon, .. }
            | Self::SpanEnds { polygon, .. }
            | Self::PerVertex { polygon, .. }
            | Self::Blend { polygon, .. } => Some(polygon),
        }
    }
}

impl RasterInput {
    /// Returns the number of decimals that suits this scene's depths.
    pub fn depth_decimals(&self) -> usize {
        let [first, last] = self.screen.lens.depth_range;
        number::decimals_for(last.abs().max(first.abs()).max(if first < 0.0 { 1.0 } else { 0.0 }), 3)
            .max(number::decimals_for(last - first, 2).min(2))
    }

    /// Returns the number of decimals that shows the effect of adding `increment` to z or to 1/z.
    pub fn increment_decimals(&self, increment: f64) -> usize {
        let least = self.depth_decimals() + if self.screen.lens.perspective { 2 } else { 1 };
        number::decimals_for(increment, 2).min(least + 3).max(least)
    }

    /// Returns the brightness that `lit` gives a polygon, as the single number I of Gouraud's formulas.
    pub fn intensity(&self, polygon: PolygonIx, lit: LightSum) -> f32 {
        let scene = &*self.scene;
        let geometry = &self.scene.geometry;
        let surface = Surface::from_camera(
            scene,
            &self.screen.lens,
            polygon,
            geometry.position(geometry.vertices_of(polygon)[0]),
        );
        color::mean(PhongTerms::local(scene, &surface, lit).sum())
    }

    /// Returns the result of a depth test if this step finishes one.
    pub fn depth_test_result(&self, event: &Event<Detail>) -> Option<DepthTestResult> {
        let Detail::DepthTest { new, color, .. } = event.detail else { return None };
        let result = DepthTestResult { polygon: Some(new.polygon?), depth: self.screen.depth.z(new.depth), color };
        event.line.levels.contains(Level::Pixel).then_some(result)
    }

    fn name_or_background(&self, polygon: Option<PolygonIx>) -> Text {
        polygon.map_or(text!("scan-background"), |polygon| Text::from(self.name(polygon)))
    }

    fn depth_test_arguments(&self, new: Fragment, old: Fragment, color: Option<Rgb>, place: Place) -> Arguments {
        let rule = &self.screen.depth;
        let [z, stored] = number::distinguishable(rule.z(new.depth), rule.z(old.depth), self.depth_decimals());
        let (relation, sign) = match new.depth.cmp(&old.depth) {
            std::cmp::Ordering::Greater => ("nearer", ">"),
            std::cmp::Ordering::Equal => ("tie", "="),
            std::cmp::Ordering::Less => ("farther", "<"),
        };
        let comparison = text!("scan-comparison", z = z, stored = stored, relation = relation);
        let mut values = arguments![z = z, stored = stored, sign = sign, comparison = comparison];
        values.extend(arguments![
            holder = self.name_or_background(old.polygon),
            answer = if self.nearer(new, old) { "yes" } else { "no" }
        ]);
        if let Some(pixel) = place.pixel()
            && let Some(polygon) = new.polygon.and_then(|index| self.screen.project(index))
        {
            let key = polygon.plane.at(pixel).0 as f64;
            let [previous, carried] = [key - polygon.plane.dx as f64, key].map(|key| rule.interpolated(key));
            let decimals = self.increment_decimals(carried - previous);
            values.extend(arguments![
                previous = fixed(previous, decimals),
                increment = fixed(carried - previous, decimals),
                carried = fixed(carried, decimals)
            ]);
        }
        values.extend(color.map(|color| ("color", number::rgb(color, 2).into())));
        values
    }

    /// Returns the values that fill in a step's sentence.
    pub fn arguments(&self, event: &Event<Detail>) -> Arguments {
        let conventions = self.scene.conventions;
        let coordinate = |x| fixed(conventions.user_coordinate(x), 3);
        let mut values = match event.detail {
            Detail::None | Detail::Polygon(_) => {
                arguments![z = fixed(self.screen.depth.z(self.screen.depth.cleared().depth), 0)]
            }
            Detail::Count(count) | Detail::Sides(_, count) => arguments![count = count],
            Detail::Answer(_, yes) => arguments![answer = yes],
            Detail::Edge { polygon, ends, x, dx, last_row } => arguments![
                edge = self.scene.geometry.edge_name(polygon, ends),
                crossing = coordinate(x),
                before = coordinate(x - dx),
                way = <&str>::from(conventions.y),
                dx = fixed(dx, 3),
                last = last_row
            ],
            Detail::Span { polygon, edges, x, start, end } => arguments![
                left = coordinate(x[0]),
                right = coordinate(x[1]),
                left_edge = self.scene.geometry.edge_name(polygon, edges[0]),
                right_edge = self.scene.geometry.edge_name(polygon, edges[1]),
                first = start,
                last = i64::from(end) - 1,
                count = end.saturating_sub(start)
            ],
            Detail::Interval { start, end, covering, winners } => arguments![
                pixels = text!("interval-pixels", count = end - start, first = start, last = end - 1),
                first = start,
                last = end - 1,
                count = covering,
                winner = self.name_or_background(winners[0]),
                rival = self.name_or_background(winners[1]),
                answer = winners[0] == winners[1]
            ],
            Detail::DepthTest { new, old, color } => self.depth_test_arguments(new, old, color, event.place),
            Detail::Vertex { polygon, vertex, normal, lit } => {
                let geometry = &self.scene.geometry;
                let number = geometry.vertex_number(polygon, vertex);
                let averaged = geometry.objects[geometry.object_of(polygon)].placement.smooth;
                arguments![
                    corner = geometry.vertex_names(polygon).get(number).cloned().map_or(number.into(), Value::Name),
                    normal = number::tuple(normal.to_array(), 2),
                    answer = averaged,
                    intensity = fixed(self.intensity(polygon, lit), 3)
                ]
            }
            Detail::SpanEnds { polygon, lit, .. } => {
                arguments![
                    left = fixed(self.intensity(polygon, lit[0]), 3),
                    right = fixed(self.intensity(polygon, lit[1]), 3)
                ]
            }
            Detail::Blend { polygon, t, lit } => {
                arguments![t = fixed(t, 3), intensity = fixed(self.intensity(polygon, lit), 3)]
            }
            Detail::PerVertex { at, values, is_inside, .. } => {
                let [v0, v1, v2] = values.to_array().map(number::short);
                arguments![
                    at = number::Tuple(conventions.user_point(at).to_array().map(number::short).into()),
                    v0 = v0,
                    v1 = v1,
                    v2 = v2,
                    answer = is_inside
                ]
            }
            Detail::Shadow(step) => step.arguments(self),
            Detail::Texture(_, step) => step.arguments(),
            Detail::Light(lighting) => lighting.arguments(&self.scene),
        };
        if let Detail::Interval { start, end, winners, .. } = event.detail
            && let Some(y) = event.place.row
        {
            for (winner, names) in
                winners.into_iter().zip([["winner-first", "winner-last"], ["rival-first", "rival-last"]])
            {
                let Some(polygon) = winner.and_then(|it| self.screen.project(it)) else { continue };
                let z =
                    |x| fixed(self.screen.depth.z(polygon.plane.at(Pixel::new(x, y))), self.depth_decimals()).into();
                values.extend(names.into_iter().zip([start, end - 1].map(z)));
            }
        }
        values.extend(event.place.column.map(|x| ("x", x.into())));
        values.extend(event.place.row.map(|y| ("y", y.into())));
        values.extend(event.detail.polygon().map(|polygon| ("polygon", self.name(polygon).into())));
        values
    }
}
