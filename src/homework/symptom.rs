//! How a picture is wrong, whether or not a cause is known.
//!
//! Each wrong pixel says how well each symptom would account for it. The symptom that accounts for most is taken, with
//! its pixels, and so on with the rest.

use super::{
    aligning::spread,
    anatomy::Anatomy,
    compare::{Outcome, around},
    expected::EMPTY,
    guess::Output,
    inquiry::Stage,
    submission::Submission,
};
use crate::{
    algorithms::raytrace::Tracer,
    base::{MessageId, Pixel, Size, Text, number, text},
    buffer::Buffer,
    scene::{FaceId, Scene, Technique},
};
use glam::{DVec2, Vec3};
use rayon::prelude::*;
use strum::{EnumCount, EnumIter, IntoEnumIterator, IntoStaticStr, VariantNames};

/// The wrong pixels that are looked into.
const EXAMINED: usize = 1500;
/// A further symptom is told if it has one in this many of them.
const WORTH_TELLING: usize = 5;
/// A difference of levels that is a jump, not a slope.
const JUMP: f32 = 12.0;

/// How well a symptom accounts for a pixel: to the level, by the colour of the difference, or just possibly.
const EXACTLY: f32 = 1.0;
const IN_COLOR: f32 = 0.9;
const POSSIBLY: f32 = 0.5;
const AT_WORST: f32 = 0.3;
/// What tips the scale between two that do equally well.
const RATHER: f32 = 0.04;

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
pub struct Sign {
    pub symptom: Symptom,
    /// About how many pixels have it.
    pub pixels: usize,
    /// The object that has most of them, and one of them that is in their midst.
    object: Option<usize>,
    place: Pixel,
    /// The share of them that are brighter than ours.
    brighter: f32,
    /// Whether they are dark specks among right pixels, as a surface that shadows itself has.
    pub is_acne: bool,
}

impl Sign {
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
            x = self.place.x,
            y = self.place.y,
            way = way,
            advice = Text::named("symptom", format!("{name}.advice")),
        )
    }
}

/// One wrong pixel.
struct Witness {
    index: usize,
    /// A large difference says more than a small one.
    weight: f32,
    accounts: [f32; Symptom::COUNT],
    is_mirror: bool,
    is_textured: bool,
}

/// Their picture beside a guess's, both as levels.
struct Pictures<'a> {
    size: Size,
    stage: &'a Stage,
    ours: Vec<Vec3>,
    theirs: Vec<Vec3>,
}

impl Pictures<'_> {
    fn wrong_around(&self, index: usize, reach: u32) -> f32 {
        let near = around(self.size, index, reach);
        near.clone().filter(|&i| self.stage.outcomes[i] == Outcome::Wrong).count() as f32 / near.count() as f32
    }

    fn is_thin(&self, index: usize) -> bool {
        self.wrong_around(index, 2) <= 0.6
    }

    fn is_at_jump(&self, index: usize) -> bool {
        around(self.size, index, 1).any(|i| (self.ours[i] - self.ours[index]).abs().max_element() > JUMP)
    }

    fn is_at_border(&self, index: usize) -> bool {
        around(self.size, index, 1).any(|i| self.stage.points[i].id != self.stage.points[index].id)
    }

    /// How well an outline accounts for a pixel. In a fine mesh every pixel is at the edge of a face, which says little.
    fn on_outline(&self, index: usize) -> f32 {
        let id = |i: usize| self.stage.points[i].id;
        let mut faces: Vec<i32> = around(self.size, index, 2).map(id).collect();
        faces.sort_unstable();
        faces.dedup();
        match (self.is_at_border(index), self.is_at_jump(index)) {
            _ if !self.is_thin(index) => 0.0,
            (true, is_jump) if is_jump || faces.len() <= 3 => EXACTLY + RATHER,
            (false, true) => POSSIBLY.midpoint(EXACTLY),
            _ if faces.len() > 1 => POSSIBLY,
            _ => 0.0,
        }
    }

    /// Whether theirs over ours changes quickly on this face, as it does from texel to texel and not with lighting.
    fn is_rough(&self, index: usize) -> bool {
        let ratio = |i: usize| ((self.theirs[i].element_sum() + 30.0) / (self.ours[i].element_sum() + 30.0)).ln();
        let mut near = around(self.size, index, 2).filter(|&i| self.stage.points[i].id == self.stage.points[index].id);
        near.any(|i| (ratio(i) - ratio(index)).abs() > 0.1)
    }

    fn witness(&self, index: usize, buffer: Buffer, anatomy: Option<&Anatomy>) -> Witness {
        use Symptom::*;
        let mut accounts = [0.0; Symptom::COUNT];
        let mut rate = |symptom: Symptom, holds: bool, how_well: f32| {
            accounts[symptom as usize] = f32::max(accounts[symptom as usize], if holds { how_well } else { 0.0 });
        };
        rate(Edges, true, self.on_outline(index));
        let is_empty = self.stage.points[index].id == EMPTY;
        rate(Visibility, is_empty || matches!(buffer, Buffer::Depth | Buffer::Id), EXACTLY);
        rate(Texture, buffer == Buffer::Uv && !is_empty, IN_COLOR);
        rate(Lighting, buffer == Buffer::Color && !is_empty, AT_WORST);
        if let Some(anatomy) = anatomy {
            let (lighting, highlight) = (anatomy.has_other_lighting(), anatomy.has_other_highlight());
            // Lighting is smooth, so it is a poor account of a thin line along a jump.
            let in_color = if self.is_thin(index) && self.is_at_jump(index) { POSSIBLY } else { IN_COLOR };
            let shows_behind = anatomy.shows_what_is_behind();
            rate(Visibility, shows_behind, EXACTLY - RATHER);
            rate(Edges, shows_behind && self.is_thin(index) && self.is_at_border(index), EXACTLY + RATHER);
            rate(Shadows, anatomy.has_other_shadows(), EXACTLY);
            rate(Lighting, lighting, in_color);
            rate(Highlights, highlight, in_color + if anatomy.shines() || !lighting { RATHER } else { -RATHER });
            rate(Reflections, anatomy.is_mirror(), POSSIBLY);
            rate(
                Reflections,
                anatomy.has_other_reflection(),
                if lighting || highlight { IN_COLOR - 3.0 * RATHER } else { IN_COLOR },
            );
            rate(Reflections, anatomy.lacks_reflection(), EXACTLY);
            if anatomy.is_textured() {
                rate(Texture, true, if !lighting || self.is_rough(index) { IN_COLOR + RATHER / 2.0 } else { POSSIBLY });
                rate(Texture, anatomy.has_other_texel(), EXACTLY);
            }
        }
        let weight = (self.theirs[index] - self.ours[index]).abs().max_element().clamp(1.0, 36.0).sqrt();
        let [is_mirror, is_textured] = [Anatomy::is_mirror, Anatomy::is_textured].map(|is| anatomy.is_some_and(is));
        Witness { index, weight, accounts, is_mirror, is_textured }
    }

    fn sign(&self, scene: &Scene, symptom: Symptom, witnesses: &[Witness], pixels: usize) -> Sign {
        let indices = witnesses.iter().map(|witness| witness.index);
        let object =
            |i: usize| u32::try_from(self.stage.points[i].id).ok().map(|id| scene.geometry.object_with(FaceId(id)));
        let mut objects: Vec<(Option<usize>, usize)> = indices.clone().map(|i| (object(i), i)).collect();
        objects.sort_unstable();
        let most = objects.chunk_by(|a, b| a.0 == b.0).max_by_key(|run| run.len()).unwrap_or_default();
        let places = most.iter().map(|&(_, i)| self.size.pixel(i));
        let middle = places.clone().map(Pixel::center).sum::<DVec2>() / most.len() as f64;
        let place = places
            .min_by(|a, b| a.center().distance(middle).total_cmp(&b.center().distance(middle)))
            .unwrap_or_default();
        let share = |holds: &dyn Fn(usize) -> bool| {
            indices.clone().filter(|&i| holds(i)).count() as f32 / witnesses.len() as f32
        };
        let brighter = share(&|i| self.theirs[i].element_sum() > self.ours[i].element_sum());
        let is_speck = |i| self.wrong_around(i, 1) < 1.0 && !self.is_at_jump(i) && self.is_restless(i);
        let is_acne = symptom == Symptom::Shadows && brighter <= 0.1 && share(&is_speck) > 0.4;
        Sign { symptom, pixels, object: most.first().and_then(|(object, _)| *object), place, brighter, is_acne }
    }

    /// Whether right and wrong pixels take turns around one, as they do not along the border of a patch.
    fn is_restless(&self, index: usize) -> bool {
        let is_wrong = |i: usize| self.stage.outcomes.get(i) == Some(&Outcome::Wrong);
        let turns =
            |i: usize| [1, self.size.width as usize].into_iter().filter(move |step| is_wrong(i) != is_wrong(i + step));
        around(self.size, index, 2).flat_map(turns).count() > 11
    }
}

/// The symptoms of what a stage leaves wrong, the strongest first. `scene` is the stage's.
pub fn signs(scene: &Scene, output: &Output, stage: &Stage, theirs: &Submission) -> Vec<Sign> {
    let wrong = stage.wrong();
    if wrong.is_empty() {
        return Vec::new();
    }
    let pictures = Pictures {
        size: scene.size,
        stage,
        ours: theirs.levels(&stage.expected.values),
        theirs: theirs.levels(&theirs.values),
    };
    let tracer = (theirs.buffer == Buffer::Color && scene.uses(Technique::Phong)).then(|| Tracer::new(scene));
    let view = stage.guess.view();
    let witness = |index: usize| {
        let anatomy = tracer.as_ref().filter(|_| stage.points[index].id != EMPTY).and_then(|tracer| {
            let screen = view.source(&tracer.lens, scene.size.pixel(index).center());
            Anatomy::at(tracer, output, screen, stage.points[index].color, theirs.values[index])
        });
        pictures.witness(index, theirs.buffer, anatomy.as_ref())
    };
    let mut rest: Vec<Witness> = spread(&wrong, EXAMINED).into_par_iter().map(witness).collect();
    let drawn = stage.points.iter().filter(|point| point.id != EMPTY).count();
    let (examined, mut signs) = (rest.len(), Vec::<Sign>::new());

    while rest.len() * WORTH_TELLING >= examined && !rest.is_empty() {
        let total =
            |part: &dyn Fn(&Witness) -> f32| rest.iter().map(|witness| witness.weight * part(witness)).sum::<f32>();
        let share =
            |holds: &dyn Fn(&Witness) -> bool| total(&|witness| f32::from(u8::from(holds(witness)))) / total(&|_| 1.0);
        let is_plain = |it: &Witness| !it.is_mirror && it.accounts[Symptom::Edges as usize] == 0.0;
        // Whatever is wrong is wrong in mirrors too, so they have little say where other surfaces are wrong.
        let in_mirrors = if share(&is_plain) > 0.08 { 0.1 } else { 1.0 };
        let belief = |symptom| match symptom {
            // A fault of textures would have left the other surfaces alone, and one of lighting few of them.
            Symptom::Texture if share(&|it| is_plain(it) && !it.is_textured) > 0.04 => 0.5,
            Symptom::Lighting if wrong.len() * 10 < drawn => 0.85,
            _ => 1.0,
        };
        let score = |symptom: Symptom| {
            total(&|it| it.accounts[symptom as usize] * if it.is_mirror { in_mirrors } else { 1.0 }) * belief(symptom)
        };
        let untold = Symptom::iter().filter(|&symptom| signs.iter().all(|sign| sign.symptom != symptom));
        let Some(best) = untold.rev().max_by(|&a, &b| score(a).total_cmp(&score(b))) else { break };
        let best = if theirs.is_blank() && signs.is_empty() { Symptom::Visibility } else { best };
        let is_its = |it: &Witness| it.accounts[best as usize] >= AT_WORST || it.is_mirror || theirs.is_blank();
        let (its, others): (Vec<Witness>, Vec<Witness>) = rest.into_iter().partition(is_its);
        if its.is_empty() || !signs.is_empty() && its.len() * WORTH_TELLING < examined {
            break;
        }
        signs.push(pictures.sign(scene, best, &its, wrong.len() * its.len() / examined));
        rest = others;
    }
    signs
}
