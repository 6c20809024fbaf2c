//! Describes how a picture is wrong, whether or not the cause is known.
//!
//! Each wrong pixel gives each symptom a score for how well it would account for that pixel. The symptom with the
//! highest total is reported and its pixels are removed, and the same is then done with the rest.

use super::{
    expected_buffer::EMPTY_ID,
    hypothesis::OutputEncoding,
    image_comparison::ImageComparison,
    pixel_breakdown::PixelBreakdown,
    pixel_comparison::{PixelMatch, neighborhood},
    statistics::subsample,
    submission::Submission,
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

const MAX_EXAMINED_PIXELS: usize = 1500;
/// A second or later symptom is reported only if it accounts for one in this many of the examined pixels.
const MIN_SHARE_DIVISOR: usize = 5;
/// A difference in levels between neighbours that counts as a discontinuity.
const JUMP: f32 = 12.0;

/// The scores of a symptom at a pixel: it predicts the exact levels, it predicts the colour of the difference, it is
/// possible, or it is a last resort.
const EXACTLY: f32 = 1.0;
const IN_COLOR: f32 = 0.9;
const POSSIBLY: f32 = 0.5;
const LAST_RESORT: f32 = 0.3;
/// A small amount that decides between two symptoms that would score the same.
const TIE_BREAK: f32 = 0.04;

/// A kind of difference between two pictures. Of two that score the same, the earlier is reported.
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
    /// The approximate number of pixels that have the symptom.
    pub pixels: usize,
    /// The object that has most of those pixels.
    object: Option<usize>,
    /// The one of those pixels that is nearest to their middle on that object.
    pixel: Pixel,
    /// The fraction of those pixels that are brighter than ours.
    brighter: f32,
    /// Whether they are dark specks among right pixels, which is the look of shadow acne.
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

/// A wrong pixel, with the score that it gives to each symptom.
struct WrongPixel {
    index: usize,
    /// A large difference is stronger evidence than a small one.
    weight: f32,
    scores: [f32; Symptom::COUNT],
    is_mirror: bool,
    is_textured: bool,
}

/// Their picture and the one that a hypothesis predicts, both as levels.
struct ComparedPictures<'a> {
    size: Size,
    comparison: &'a ImageComparison,
    ours: Vec<Vec3>,
    theirs: Vec<Vec3>,
}

impl ComparedPictures<'_> {
    /// Returns the fraction of a pixel's neighbourhood that is wrong.
    fn wrong_around(&self, index: usize, reach: u32) -> f32 {
        let near = neighborhood(self.size, index, reach);
        near.clone().filter(|&i| self.comparison.matches[i] == PixelMatch::Wrong).count() as f32 / near.count() as f32
    }

    /// Whether a pixel belongs to a line or a speck of wrong pixels, and not to a solid region.
    fn is_thin(&self, index: usize) -> bool {
        self.wrong_around(index, 2) <= 0.6
    }

    fn is_at_jump(&self, index: usize) -> bool {
        neighborhood(self.size, index, 1).any(|i| (self.ours[i] - self.ours[index]).abs().max_element() > JUMP)
    }

    fn is_at_border(&self, index: usize) -> bool {
        neighborhood(self.size, index, 1).any(|i| self.comparison.pixels[i].id != self.comparison.pixels[index].id)
    }

    /// Scores the symptom of edges. In a fine mesh every pixel is near the edge of some face, which is weak evidence.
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

    /// Whether the ratio of their colour to ours changes quickly on this face. It does from texel to texel, but not
    /// under a change of lighting.
    fn is_rough(&self, index: usize) -> bool {
        let ratio = |i: usize| ((self.theirs[i].element_sum() + 30.0) / (self.ours[i].element_sum() + 30.0)).ln();
        let mut near = neighborhood(self.size, index, 2)
            .filter(|&i| self.comparison.pixels[i].id == self.comparison.pixels[index].id);
        near.any(|i| (ratio(i) - ratio(index)).abs() > 0.1)
    }

    fn score_pixel(&self, index: usize, buffer: Buffer, breakdown: Option<&PixelBreakdown>) -> WrongPixel {
        use Symptom::*;
        let mut scores = [0.0; Symptom::COUNT];
        let mut raise = |symptom: Symptom, score: f32| {
            scores[symptom as usize] = f32::max(scores[symptom as usize], score);
        };
        raise(Edges, self.outline_score(index));
        let is_empty = self.comparison.pixels[index].id == EMPTY_ID;
        match buffer {
            Buffer::Color if !is_empty => raise(Lighting, LAST_RESORT),
            Buffer::Uv if !is_empty => raise(Texture, IN_COLOR),
            _ => raise(Visibility, EXACTLY),
        }
        if let Some(breakdown) = breakdown {
            let lighting = breakdown.has_other_lighting();
            let highlight = breakdown.has_other_highlight();
            // Lighting is smooth, so it is a poor account of a thin line along a discontinuity.
            let in_color = if self.is_thin(index) && self.is_at_jump(index) { POSSIBLY } else { IN_COLOR };
            if breakdown.shows_what_is_behind() {
                raise(Visibility, EXACTLY - TIE_BREAK);
                if self.is_thin(index) && self.is_at_border(index) {
                    raise(Edges, EXACTLY + TIE_BREAK);
                }
            }
            if breakdown.has_other_shadows() {
                raise(Shadows, EXACTLY);
            }
            if lighting {
                raise(Lighting, in_color);
            }
            if highlight {
                raise(
                    Highlights,
                    in_color + if breakdown.has_highlight() || !lighting { TIE_BREAK } else { -TIE_BREAK },
                );
            }
            if breakdown.is_mirror() {
                raise(Reflections, POSSIBLY);
            }
            if breakdown.has_other_reflection() {
                raise(Reflections, if lighting || highlight { IN_COLOR - 3.0 * TIE_BREAK } else { IN_COLOR });
            }
            if breakdown.lacks_reflection() {
                raise(Reflections, EXACTLY);
            }
            if breakdown.is_textured() {
                raise(Texture, if !lighting || self.is_rough(index) { IN_COLOR + TIE_BREAK / 2.0 } else { POSSIBLY });
                if breakdown.has_other_texel() {
                    raise(Texture, EXACTLY);
                }
            }
        }
        let weight = (self.theirs[index] - self.ours[index]).abs().max_element().clamp(1.0, 36.0).sqrt();
        let is_mirror = breakdown.is_some_and(PixelBreakdown::is_mirror);
        let is_textured = breakdown.is_some_and(PixelBreakdown::is_textured);
        WrongPixel { index, weight, scores, is_mirror, is_textured }
    }

    fn observation(&self, scene: &Scene, symptom: Symptom, wrong: &[WrongPixel], pixels: usize) -> Observation {
        let indices = wrong.iter().map(|pixel| pixel.index);
        let object = |i: usize| {
            u32::try_from(self.comparison.pixels[i].id).ok().map(|id| scene.geometry.object_with(FaceId(id)))
        };
        let mut objects: Vec<(Option<usize>, usize)> = indices.clone().map(|i| (object(i), i)).collect();
        objects.sort_unstable();
        let most = objects.chunk_by(|a, b| a.0 == b.0).max_by_key(|run| run.len()).unwrap_or_default();
        let positions = most.iter().map(|&(_, i)| self.size.pixel(i));
        let middle = positions.clone().map(Pixel::center).sum::<DVec2>() / most.len() as f64;
        let pixel = positions
            .min_by(|a, b| a.center().distance(middle).total_cmp(&b.center().distance(middle)))
            .unwrap_or_default();
        let share =
            |holds: &dyn Fn(usize) -> bool| indices.clone().filter(|&i| holds(i)).count() as f32 / wrong.len() as f32;
        let brighter = share(&|i| self.theirs[i].element_sum() > self.ours[i].element_sum());
        let is_speck = |i| self.wrong_around(i, 1) < 1.0 && !self.is_at_jump(i) && self.is_speckled(i);
        let is_acne = symptom == Symptom::Shadows && brighter <= 0.1 && share(&is_speck) > 0.4;
        Observation { symptom, pixels, object: most.first().and_then(|(object, _)| *object), pixel, brighter, is_acne }
    }

    /// Whether right and wrong pixels alternate around a pixel. Along the border of a solid region they do not.
    fn is_speckled(&self, index: usize) -> bool {
        let is_wrong = |i: usize| self.comparison.matches.get(i) == Some(&PixelMatch::Wrong);
        let alternations =
            |i: usize| [1, self.size.width as usize].into_iter().filter(move |step| is_wrong(i) != is_wrong(i + step));
        neighborhood(self.size, index, 2).flat_map(alternations).count() > 11
    }
}

/// Finds the symptoms of the pixels that are wrong in a comparison, the strongest first. `scene` is the scene of the
/// comparison's hypothesis.
pub fn observe(
    scene: &Scene,
    encoding: &OutputEncoding,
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
    let breakdown = |index: usize| {
        let tracer = tracer.as_ref()?;
        let ours = comparison.pixels[index];
        if ours.id == EMPTY_ID {
            return None;
        }
        let screen = view.our_point(&tracer.lens, scene.size.pixel(index).center());
        PixelBreakdown::at(tracer, encoding, screen, ours.color, theirs.values[index])
    };
    let score = |index: usize| pictures.score_pixel(index, theirs.buffer, breakdown(index).as_ref());
    let mut rest: Vec<WrongPixel> = subsample(&wrong, MAX_EXAMINED_PIXELS).into_par_iter().map(score).collect();
    let examined = rest.len();
    let drawn = comparison.pixels.iter().filter(|pixel| pixel.id != EMPTY_ID).count();
    let wrong_are_few = wrong.len() * 10 < drawn;
    let is_blank = theirs.is_blank();

    let mut observations: Vec<Observation> = Vec::new();
    while rest.len() * MIN_SHARE_DIVISOR >= examined && !rest.is_empty() {
        let totals = Symptom::iter()
            .filter(|&symptom| observations.iter().all(|observation| observation.symptom != symptom))
            .map(|symptom| (symptom, total_score(symptom, &rest, wrong_are_few)));
        let Some((best, _)) = totals.rev().max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        let best = if is_blank && observations.is_empty() { Symptom::Visibility } else { best };
        let is_explained =
            |pixel: &WrongPixel| pixel.scores[best as usize] >= LAST_RESORT || pixel.is_mirror || is_blank;
        let (explained, others): (Vec<WrongPixel>, Vec<WrongPixel>) = rest.into_iter().partition(is_explained);
        if explained.is_empty() || !observations.is_empty() && explained.len() * MIN_SHARE_DIVISOR < examined {
            break;
        }
        observations.push(pictures.observation(scene, best, &explained, wrong.len() * explained.len() / examined));
        rest = others;
    }
    observations
}

/// Adds up the scores that some wrong pixels give to a symptom. `wrong_are_few` says that most of the surfaces are right.
fn total_score(symptom: Symptom, pixels: &[WrongPixel], wrong_are_few: bool) -> f32 {
    let total_weight: f32 = pixels.iter().map(|pixel| pixel.weight).sum();
    let share = |holds: &dyn Fn(&WrongPixel) -> bool| {
        pixels.iter().filter(|pixel| holds(pixel)).map(|pixel| pixel.weight).sum::<f32>() / total_weight
    };
    let is_plain = |pixel: &WrongPixel| !pixel.is_mirror && pixel.scores[Symptom::Edges as usize] == 0.0;
    // Whatever is wrong is also wrong in its reflection, so mirrors count for little when other surfaces are wrong.
    let mirror_weight = if share(&is_plain) > 0.08 { 0.1 } else { 1.0 };
    let plausibility = match symptom {
        // A fault in texturing would have left the untextured surfaces alone.
        Symptom::Texture if share(&|pixel| is_plain(pixel) && !pixel.is_textured) > 0.04 => 0.5,
        // A fault in lighting would have affected most surfaces.
        Symptom::Lighting if wrong_are_few => 0.85,
        _ => 1.0,
    };
    let score = |pixel: &WrongPixel| pixel.scores[symptom as usize] * if pixel.is_mirror { mirror_weight } else { 1.0 };
    pixels.iter().map(|pixel| pixel.weight * score(pixel)).sum::<f32>() * plausibility
}
