//! The exercises: each is a way to draw a setup, and a script that makes a sheet of it.

mod coding;
mod drawing_2d;
mod modern_renderers;
mod radiosity;
mod random_polygons;
mod ray_tracing;
mod shading;
mod textures;
mod visibility;

use super::{
    engine_run::{EngineRun, SheetGenerator},
    rng::Rng,
    sheet::ExerciseSheet,
    sheet_builder::SheetBuilder,
};
use crate::{
    base::{Conventions, MessageId, Problem, Text, text},
    engine::setup::{Setup, typed_vertices::TypedVertices},
    teaching::exercise::Difficulty,
};

/// The most pixels along a side of a student's own polygon, and the most corners.
const MAX_CUSTOM_SIDE: u32 = 40;
const MAX_CUSTOM_VERTICES: usize = 16;
/// How often numbers are drawn before an exercise gives up. Each needs only a few.
const MAX_ATTEMPTS: u32 = 500;

/// What an exercise's numbers have to do with pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PixelUse {
    /// Nothing, so it is the same in all conventions.
    Unused,
    Used,
    /// They are a polygon's corners, which may be the student's own.
    CustomPolygon,
}

/// See the module. Its title is the message `exercise-ID`.
pub struct Exercise {
    pub id: &'static str,
    /// The lesson that teaches it.
    pub lesson: &'static str,
    pixels: PixelUse,
    /// The text of a setup, easy or hard.
    random_setup: fn(&mut Rng, bool) -> String,
    script: fn(&mut SheetBuilder, &mut EngineRun) -> Option<()>,
}

const fn exercise(
    id: &'static str,
    lesson: &'static str,
    pixels: PixelUse,
    random_setup: fn(&mut Rng, bool) -> String,
    script: fn(&mut SheetBuilder, &mut EngineRun) -> Option<()>,
) -> Exercise {
    MessageId::require("exercise", &[id]);
    Exercise { id, lesson, pixels, random_setup, script }
}

/// `coding!("NAME", "LESSON", scenes)`: the exercise `code-NAME`.
macro_rules! coding {
    ($name:literal, $lesson:literal, $draw:path) => {
        exercise(concat!("code-", $name), $lesson, PixelUse::Unused, $draw, |script, _| {
            coding::script(script, $name, $draw)
        })
    };
}

/// In the order of the course: those done by hand, and then those done in code.
pub static EXERCISES: [Exercise; 35] = {
    use PixelUse::{CustomPolygon, Unused, Used};
    [
        exercise("phong", "phong", Unused, shading::phong_setup, shading::phong),
        exercise("gouraud", "gouraud", Used, shading::gouraud_setup, shading::gouraud),
        exercise("zbuffer", "zbuffer", Used, random_polygons::overlapping, visibility::zbuffer),
        exercise("edge-table", "scanline", CustomPolygon, random_polygons::polygon, visibility::edge_table),
        exercise("active-edges", "scanline", CustomPolygon, random_polygons::polygon, visibility::active_edges),
        exercise("intervals", "interval", Used, random_polygons::on_one_row, visibility::intervals),
        exercise("refraction", "refraction", Unused, ray_tracing::refraction_setup, ray_tracing::refraction),
        exercise("ray-tree", "ray-tree", Unused, ray_tracing::ray_tree_setup, ray_tracing::ray_tree),
        exercise("form-factors", "form-factors", Unused, radiosity::gathering_setup, radiosity::form_factors),
        exercise("gathering", "radiosity", Unused, radiosity::gathering_setup, radiosity::gathering),
        exercise("shooting", "radiosity", Unused, radiosity::shooting_setup, radiosity::shooting),
        exercise("texels", "texture", Unused, textures::texels_setup, textures::texels),
        exercise("perspective", "perspective", Used, textures::perspective_setup, textures::perspective),
        exercise("hyperbolic", "hyperbolic", Used, textures::hyperbolic_setup, textures::hyperbolic),
        exercise("projector", "projector", Unused, textures::projector_setup, textures::projector),
        exercise("cube-map", "cube-map", Unused, textures::cube_map_setup, textures::cube_map),
        exercise("bresenham", "lines", Used, drawing_2d::bresenham_setup, drawing_2d::bresenham),
        exercise("clipping", "clipping", Unused, drawing_2d::clipping_setup, drawing_2d::clipping),
        exercise("transforms", "transforms", Unused, drawing_2d::transforms_setup, drawing_2d::transforms),
        exercise("casteljau", "curves", Unused, drawing_2d::casteljau_setup, drawing_2d::casteljau),
        exercise("weights", "triangles", Used, modern_renderers::weights_setup, modern_renderers::weights),
        exercise("coverage", "antialiasing", Used, modern_renderers::coverage_setup, modern_renderers::coverage),
        exercise(
            "shadow-look-up",
            "shadow-map",
            Unused,
            modern_renderers::shadow_look_up_setup,
            modern_renderers::shadow_look_up,
        ),
        exercise("tilt", "normal-map", Unused, modern_renderers::tilt_setup, modern_renderers::tilt),
        exercise("slabs", "bvh", Unused, modern_renderers::slabs_setup, modern_renderers::slabs),
        coding!("diffuse", "diffuse", coding::matte_scene),
        coding!("toon", "diffuse", coding::matte_scene),
        coding!("phong", "phong", coding::shiny_scene),
        coding!("halfway", "halfway", coding::halfway_scene),
        coding!("barycentric", "gouraud", coding::gouraud_scene),
        coding!("depth-test", "zbuffer", coding::triangles_scene),
        coding!("spans", "scanline", coding::convex_scene),
        coding!("scanline", "scanline", coding::concave_scene),
        coding!("gloss", "gloss", coding::gloss_map_scene),
        coding!("perspective", "perspective", coding::perspective_scene),
    ]
};

impl Exercise {
    pub fn title(&self) -> Text {
        Text::named("exercise", self.id)
    }

    #[cfg(test)]
    pub fn is_coding(&self) -> bool {
        self.id.starts_with("code-")
    }

    pub fn takes_polygon(&self) -> bool {
        self.pixels == PixelUse::CustomPolygon
    }

    pub fn follows_conventions(&self) -> bool {
        self.pixels != PixelUse::Unused
    }

    /// The setup for a student's own polygon.
    pub fn polygon_setup(&self, typed: &str, conventions: Conventions) -> Result<Setup, Problem> {
        if !self.takes_polygon() {
            return Err(Problem::new(text!("practice-no-polygon")));
        }
        let mut corners = TypedVertices::parse(typed)?;
        corners.points.iter_mut().for_each(|point| point.truncate(2));
        let size = corners.size()?;
        if size.width.max(size.height) > MAX_CUSTOM_SIDE + 2 || corners.points.len() > MAX_CUSTOM_VERTICES {
            return Err(Problem::new(text!(
                "practice-large-polygon",
                side = MAX_CUSTOM_SIDE,
                corners = MAX_CUSTOM_VERTICES
            )));
        }
        corners.setup(conventions)
    }

    /// The script on one setup. `None` if the engine never takes a step that it asks about.
    fn run_script(
        &self,
        bench: &mut SheetGenerator,
        setup: &Setup,
        level: Difficulty,
        dice: &Rng,
    ) -> Result<Option<SheetBuilder>, Problem> {
        let mut script = SheetBuilder::new(setup.clone(), level, dice.clone());
        let is_whole = (self.script)(&mut script, &mut bench.run(setup)?).is_some();
        Ok((is_whole && !script.sheet.blanks.is_empty()).then_some(script))
    }

    /// Generates the sheet for a seed. Setups are drawn until the script finds one suitable.
    pub fn sheet(
        &self,
        generator: &mut SheetGenerator,
        level: Difficulty,
        seed: u64,
        conventions: Conventions,
    ) -> Result<ExerciseSheet, Problem> {
        let conventions = if self.follows_conventions() { conventions } else { Conventions::default() };
        let mut rng = Rng::new(seed);
        for _ in 0..MAX_ATTEMPTS {
            let drawn = Setup::parse(&(self.random_setup)(&mut rng, level.is_hard()))?;
            if let Some(builder) = self.run_script(generator, &Setup { conventions, ..drawn }, level, &rng)?
                && builder.is_suitable
            {
                return self.with_slips(generator, builder, level, &rng);
            }
        }
        Err(Problem::new(text!("problem-internal")))
    }

    /// Generates the sheet for a polygon whose vertices were typed in.
    pub fn polygon_sheet(
        &self,
        generator: &mut SheetGenerator,
        typed: &str,
        level: Difficulty,
        seed: u64,
        conventions: Conventions,
    ) -> Result<ExerciseSheet, Problem> {
        let rng = Rng::new(seed);
        let builder = self.run_script(generator, &self.polygon_setup(typed, conventions)?, level, &rng)?;
        let builder = builder.ok_or_else(|| Problem::new(text!("practice-flat-polygon")))?;
        self.with_slips(generator, builder, level, &rng)
    }

    /// Runs the script again for each slip, and gives each blank the values that come of them.
    fn with_slips(
        &self,
        bench: &mut SheetGenerator,
        script: SheetBuilder,
        level: Difficulty,
        dice: &Rng,
    ) -> Result<ExerciseSheet, Problem> {
        let SheetBuilder { mut sheet, slips, .. } = script;
        sheet.paper_instruction = MessageId::find(&["exercise-", self.id, ".paper"]).map(Text::from);
        for slip in slips {
            let Some(slipped) = self.run_script(bench, &sheet.setup.edited(&slip.edits)?, level, dice)? else {
                continue;
            };
            for theirs in slipped.sheet.blanks {
                let ours = sheet.blanks.iter_mut().find(|ours| ours.row == theirs.row && ours.column == theirs.column);
                ours.into_iter().for_each(|ours| ours.slips.push((theirs.key.clone(), slip.clone())));
            }
        }
        Ok(sheet)
    }
}
