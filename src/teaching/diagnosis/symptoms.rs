//! How a picture is wrong, whether or not a cause is known.
//!
//! Each wrong pixel says how well each symptom would account for it. The symptom that accounts for most is taken, with
//! its pixels, and so on with the rest.

use super::{
    cause_search::ImageComparison,
    expected_buffer::EMPTY_ID,
    hypothesis::OutputEncoding,
    pixel_breakdown::PixelBreakdown,
    pixel_comparison::{PixelMatch, neighborhood},
    submission::Submission,
    view_alignment::subsample,
};
use crate::{
    algorithms::raytrace::RayTracer,
    base::{MessageId, Pixel, Size, Text, number, text},
    engine::buffer_file::Buffer,
    scene::{FaceId, Scene, Technique},
};
use glam::{DVec2, Vec3};
use rayon::prelude::*;
use strum::{EnumCount, EnumIter, IntoEnumIterator, IntoStaticStr, VariantNames};

/// The wrong pixels that are looked into.
const MAX_EXAMINED_PIXELS: usize = 1500;
/// A further symptom is told if it has one in this many of them.
const MIN_SHARE_DIVISOR: usize = 5;
/// A difference of levels that is a jump, not a slope.
const JUMP: f32 = 12.0;

/// How well a symptom accounts for a pixel: to the level, by the colour of the difference, or just possibly.
const EXACTLY: f32 = 1.0;
const IN_COLOR: f32 = 0.9;
const POSSIBLY: f32 = 0.5;
const AT_WORST: f32 = 0.3;
/// What tips the scale between two that do equally well.
const TIE_BREAK: f32 = 0.04;

/// Of two that account for as much, the earlier is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, EnumIter, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Symptom {
    View,
    Tone,
    Edges,
    Shadows,
    Visibility,
    Highlights,
    Reflections,
    Texture,
    Lighting,
}

const _: () = MessageId::require("symptom", Symptom::VARIANTS);

/// A symptom, and where it shows.
#[derive(Clone, Debug)]
pub struct Observation {
    pub symptom: Symptom,
    /// About how many pixels have it.
    pub pixels: usize,
    /// The object that has most of them, and one of them that is in their midst.
    object: Option<usize>,
    pixel: Pixel,
    /// The share of them that are brighter than ours.
    brighter: f32,
    /// Whether they are dark specks among right pixels, as a surface that shadows itself has.
    pub is_acne: bool,
}

impl Observation {
    pub fn sentence(&self, buffer: Buffer) -> Text {
        let way = match self.brighter {
            _ if buffer != Buffer::Color => "other",
            0.9.. => "brighter",
            ..=0.1 => "darker",
            _ => "other",
        };
        let name: &str = self.symptom.into();
        text!(
            "check-symptom",
            name = Text::named("symptom", name.to_owned()),
            count = self.pixels,
            shown = number::count(self.pixels as u64),
            object = self.object.map_or(0, |object| object + 1),
            x = self.pixel.x,
            y = self.pixel.y,
            way = way,
            advice = Text::named("symptom", format!("{name}.advice")),
        )
    }
}

/// One wrong pixel.
struct WrongPixel {
    index: usize,
    /// A large difference says more than a small one.
    weight: f32,
    scores: [f32; Symptom::COUNT],
    is_mirror: bool,
    is_textured: bool,
}

/// Their picture beside a guess's, both as levels.
struct ComparedPictures<'a> {
    size: Size,
    comparison: &'a ImageComparison,
    ours: Vec<Vec3>,
    theirs: Vec<Vec3>,
}

impl ComparedPictures<'_> {
    fn wrong_around(&self, index: usize, reach: u32) -> f32 {
        let near = neighborhood(self.size, index, reach);
        near.clone().filter(|&i| self.comparison.matches[i] == PixelMatch::Wrong).count() as f32 / near.count() as f32
    }

    fn is_thin(&self, index: usize) -> bool {
        self.wrong_around(index, 2) <= 0.6
    }

    fn is_at_jump(&self, index: usize) -> bool {
        neighborhood(self.size, index, 1).any(|i| (self.ours[i] - self.ours[index]).abs().max_element() > JUMP)
    }

    fn is_at_border(&self, index: usize) -> bool {
        neighborhood(self.size, index, 1).any(|i| self.comparison.pixels[i].id != self.comparison.pixels[index].id)
    }

    /// How well an outline accounts for a pixel. In a fine mesh every pixel is at the edge of a face, which says little.
    fn outline_score(&self, index: usize) -> f32 {
        let id = |i: usize| self.comparison.pixels[i].id;
        let mut faces: Vec<i32> = neighborhood(self.size, index, 2).map(id).collect();
        faces.sort_unstable();
        faces.dedup();
        match (self.is_at_border(index), self.is_at_jump(index)) {
            _ if !self.is_thin(index) => 0.0,
            (true, is_jump) if is_jump || faces.len() <= 3 => EXACTLY + TIE_BREAK,
            (false, true) => POSSIBLY.midpoint(EXACTLY),
            _ if faces.len() > 1 => POSSIBLY,
            _ => 0.0,
        }
    }

    /// Whether theirs over ours changes quickly on this face, as it does from texel to texel and not with lighting.
    fn is_rough(&self, index: usize) -> bool {
        let ratio = |i: usize| ((self.theirs[i].element_sum() + 30.0) / (self.ours[i].element_sum() + 30.0)).ln();
        let mut near = neighborhood(self.size, index, 2)
            .filter(|&i| self.comparison.pixels[i].id == self.comparison.pixels[index].id);
        near.any(|i| (ratio(i) - ratio(index)).abs() > 0.1)
    }

    fn score_pixel(&self, index: usize, buffer: Buffer, anatomy: Option<&PixelBreakdown>) -> WrongPixel {
        use Symptom::*;
        let mut scores = [0.0; Symptom::COUNT];
        let mut rate = |symptom: Symptom, holds: bool, how_well: f32| {
            scores[symptom as usize] = f32::max(scores[symptom as usize], if holds { how_well } else { 0.0 });
        };
        rate(Edges, true, self.outline_score(index));
        let is_empty = self.comparison.pixels[index].id == EMPTY_ID;
        rate(Visibility, is_empty || matches!(buffer, Buffer::Depth | Buffer::Id), EXACTLY);
        rate(Texture, buffer == Buffer::Uv && !is_empty, IN_COLOR);
        rate(Lighting, buffer == Buffer::Color && !is_empty, AT_WORST);
        if let Some(anatomy) = anatomy {
            let (lighting, highlight) = (anatomy.has_other_lighting(), anatomy.has_other_highlight());
            // Lighting is smooth, so it is a poor account of a thin line along a jump.
            let in_color = if self.is_thin(index) && self.is_at_jump(index) { POSSIBLY } else { IN_COLOR };
            let shows_behind = anatomy.shows_what_is_behind();
            rate(Visibility, shows_behind, EXACTLY - TIE_BREAK);
            rate(Edges, shows_behind && self.is_thin(index) && self.is_at_border(index), EXACTLY + TIE_BREAK);
            rate(Shadows, anatomy.has_other_shadows(), EXACTLY);
            rate(Lighting, lighting, in_color);
            rate(
                Highlights,
                highlight,
                in_color + if anatomy.has_highlight() || !lighting { TIE_BREAK } else { -TIE_BREAK },
            );
            rate(Reflections, anatomy.is_mirror(), POSSIBLY);
            rate(
                Reflections,
                anatomy.has_other_reflection(),
                if lighting || highlight { IN_COLOR - 3.0 * TIE_BREAK } else { IN_COLOR },
            );
            rate(Reflections, anatomy.lacks_reflection(), EXACTLY);
            if anatomy.is_textured() {
                rate(
                    Texture,
                    true,
                    if !lighting || self.is_rough(index) { IN_COLOR + TIE_BREAK / 2.0 } else { POSSIBLY },
                );
                rate(Texture, anatomy.has_other_texel(), EXACTLY);
            }
        }
        let weight = (self.theirs[index] - self.ours[index]).abs().max_element().clamp(1.0, 36.0).sqrt();
        let [is_mirror, is_textured] =
            [PixelBreakdown::is_mirror, PixelBreakdown::is_textured].map(|is| anatomy.is_some_and(is));
        WrongPixel { index, weight, scores, is_mirror, is_textured }
    }

    fn observation(&self, scene: &Scene, symptom: Symptom, witnesses: &[WrongPixel], pixels: usize) -> Observation {
        let indices = witnesses.iter().map(|witness| witness.index);
        let object = |i: usize| {
            u32::try_from(self.comparison.pixels[i].id).ok().map(|id| scene.geometry.object_with(FaceId(id)))
        };
        let mut objects: Vec<(Option<usize>, usize)> = indices.clone().map(|i| (object(i), i)).collect();
        objects.sort_unstable();
        let most = objects.chunk_by(|a, b| a.0 == b.0).max_by_key(|run| run.len()).unwrap_or_default();
        let places = most.iter().map(|&(_, i)| self.size.pixel(i));
        let middle = places.clone().map(Pixel::center).sum::<DVec2>() / most.len() as f64;
        let pixel = places
            .min_by(|a, b| a.center().distance(middle).total_cmp(&b.center().distance(middle)))
            .unwrap_or_default();
        let share = |holds: &dyn Fn(usize) -> bool| {
            indices.clone().filter(|&i| holds(i)).count() as f32 / witnesses.len() as f32
        };
        let brighter = share(&|i| self.theirs[i].element_sum() > self.ours[i].element_sum());
        let is_speck = |i| self.wrong_around(i, 1) < 1.0 && !self.is_at_jump(i) && self.is_speckled(i);
        let is_acne = symptom == Symptom::Shadows && brighter <= 0.1 && share(&is_speck) > 0.4;
        Observation { symptom, pixels, object: most.first().and_then(|(object, _)| *object), pixel, brighter, is_acne }
    }

    /// Whether right and wrong pixels take turns around one, as they do not along the border of a patch.
    fn is_speckled(&self, index: usize) -> bool {
        let is_wrong = |i: usize| self.comparison.matches.get(i) == Some(&PixelMatch::Wrong);
        let turns =
            |i: usize| [1, self.size.width as usize].into_iter().filter(move |step| is_wrong(i) != is_wrong(i + step));
        neighborhood(self.size, index, 2).flat_map(turns).count() > 11
    }
}

/// The symptoms of what a stage leaves wrong, the strongest first. `scene` is the stage's.
pub fn observe(
    scene: &Scene,
    output: &OutputEncoding,
    comparison: &ImageComparison,
    theirs: &Submission,
) -> Vec<Observation> {
    let wrong = comparison.wrong();
    if wrong.is_empty() {
        return Vec::new();
    }
    let pictures = ComparedPictures {
        size: scene.size,
        comparison,
        ours: theirs.levels(&comparison.expected.values),
        theirs: theirs.levels(&theirs.values),
    };
    let tracer = (theirs.buffer == Buffer::Color && scene.uses(Technique::Phong)).then(|| RayTracer::new(scene));
    let view = comparison.hypothesis.view();
    let witness = |index: usize| {
        let anatomy = tracer.as_ref().filter(|_| comparison.pixels[index].id != EMPTY_ID).and_then(|tracer| {
            let screen = view.our_point(&tracer.lens, scene.size.pixel(index).center());
            PixelBreakdown::at(tracer, output, screen, comparison.pixels[index].color, theirs.values[index])
        });
        pictures.score_pixel(index, theirs.buffer, anatomy.as_ref())
    };
    let mut rest: Vec<WrongPixel> = subsample(&wrong, MAX_EXAMINED_PIXELS).into_par_iter().map(witness).collect();
    let drawn = comparison.pixels.iter().filter(|point| point.id != EMPTY_ID).count();
    let (examined, mut signs) = (rest.len(), Vec::<Observation>::new());

    while rest.len() * MIN_SHARE_DIVISOR >= examined && !rest.is_empty() {
        let total =
            |part: &dyn Fn(&WrongPixel) -> f32| rest.iter().map(|witness| witness.weight * part(witness)).sum::<f32>();
        let share = |holds: &dyn Fn(&WrongPixel) -> bool| {
            total(&|witness| f32::from(u8::from(holds(witness)))) / total(&|_| 1.0)
        };
        let is_plain = |it: &WrongPixel| !it.is_mirror && it.scores[Symptom::Edges as usize] == 0.0;
        // Whatever is wrong is wrong in mirrors too, so they have little say where other surfaces are wrong.
        let in_mirrors = if share(&is_plain) > 0.08 { 0.1 } else { 1.0 };
        let belief = |symptom| match symptom {
            // A fault of textures would have left the other surfaces alone, and one of lighting few of them.
            Symptom::Texture if share(&|it| is_plain(it) && !it.is_textured) > 0.04 => 0.5,
            Symptom::Lighting if wrong.len() * 10 < drawn => 0.85,
            _ => 1.0,
        };
        let score = |symptom: Symptom| {
            total(&|it| it.scores[symptom as usize] * if it.is_mirror { in_mirrors } else { 1.0 }) * belief(symptom)
        };
        let untold = Symptom::iter().filter(|&symptom| signs.iter().all(|sign| sign.symptom != symptom));
        let Some(best) = untold.rev().max_by(|&a, &b| score(a).total_cmp(&score(b))) else { break };
        let best = if theirs.is_blank() && signs.is_empty() { Symptom::Visibility } else { best };
        let is_its = |it: &WrongPixel| it.scores[best as usize] >= AT_WORST || it.is_mirror || theirs.is_blank();
        let (its, others): (Vec<WrongPixel>, Vec<WrongPixel>) = rest.into_iter().partition(is_its);
        if its.is_empty() || !signs.is_empty() && its.len() * MIN_SHARE_DIVISOR < examined {
            break;
        }
        signs.push(pictures.observation(scene, best, &its, wrong.len() * its.len() / examined));
        rest = others;
    }
    signs
}
