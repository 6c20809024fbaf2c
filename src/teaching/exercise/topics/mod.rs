//! The list of all exercises, and the generation of a sheet from one. Each file in this folder holds one topic's
//! exercises.
//!
//! An exercise is a pair of functions. One draws a random setup, as TOML. The other is its script, which steps the
//! engine through that setup and writes the sheet.

mod active_edges;
mod blanks_and_graph_paper;
mod clipping;
mod coding;
mod coverage;
mod drawing_2d;
mod edge_table;
mod intervals;
mod path_tracing;
mod radiosity;
mod random_polygons;
mod raster_working;
mod ray_tracing;
mod shading;
mod shadows_normals_and_boxes;
mod textures;
mod triangles;
mod vector_figures;
mod zbuffer;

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

/// The greatest extent in pixels of a polygon that a student types in.
const MAX_CUSTOM_SIDE: u32 = 40;
const MAX_CUSTOM_VERTICES: usize = 16;
/// The number of setups that are drawn before an exercise gives up. Each exercise needs only a few.
const MAX_ATTEMPTS: u32 = 500;

/// How an exercise's numbers depend on the pixel grid.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PixelUse {
    /// They do not, so the exercise is the same in all conventions.
    Unused,
    Used,
    /// They are the vertices of a polygon, which the student may type in.
    CustomPolygon,
}

/// One kind of problem. Its title is the message `exercise-ID`.
pub struct Exercise {
    pub id: &'static str,
    /// The lesson that teaches it.
    pub lesson: &'static str,
    pixels: PixelUse,
    /// Draws a setup, and returns it as TOML.
    random_setup: fn(&mut Rng, Difficulty) -> String,
    script: fn(&mut SheetBuilder, &mut EngineRun) -> Option<()>,
}

const fn exercise(
    id: &'static str,
    lesson: &'static str,
    pixels: PixelUse,
    random_setup: fn(&mut Rng, Difficulty) -> String,
    script: fn(&mut SheetBuilder, &mut EngineRun) -> Option<()>,
) -> Exercise {
    MessageId::require("exercise", &[id]);
    Exercise { id, lesson, pixels, random_setup, script }
}

/// `coding!("NAME", "LESSON", random_scene)` defines the exercise `code-NAME`.
macro_rules! coding {
    ($name:literal, $lesson:literal, $draw:path) => {
        exercise(concat!("code-", $name), $lesson, PixelUse::Unused, $draw, |builder, _| {
            coding::script(builder, $name, $draw)
        })
    };
}

/// All exercises, in the order of the course: first those done by hand, and then those done in code.
pub static EXERCISES: [Exercise; 36] = {
    use PixelUse::{CustomPolygon, Unused, Used};
    [
        exercise("phong", "phong", Unused, shading::phong_setup, shading::phong),
        exercise("gouraud", "gouraud", Used, shading::gouraud_setup, shading::gouraud),
        exercise("zbuffer", "zbuffer", Used, random_polygons::zbuffer_setup, zbuffer::zbuffer),
        exercise("edge-table", "scanline", CustomPolygon, random_polygons::scanline_setup, edge_table::edge_table),
        exercise(
            "active-edges",
            "scanline",
            CustomPolygon,
            random_polygons::scanline_setup,
            active_edges::active_edges,
        ),
        exercise("intervals", "interval", Used, random_polygons::intervals_setup, intervals::intervals),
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
        exercise("clipping", "clipping", Unused, clipping::clipping_setup, clipping::clipping),
        exercise("transforms", "transforms", Unused, drawing_2d::transforms_setup, drawing_2d::transforms),
        exercise("casteljau", "curves", Unused, drawing_2d::casteljau_setup, drawing_2d::casteljau),
        exercise("weights", "triangles", Used, triangles::weights_setup, triangles::weights),
        exercise("coverage", "antialiasing", Used, coverage::coverage_setup, coverage::coverage),
        exercise(
            "shadow-look-up",
            "shadow-map",
            Unused,
            shadows_normals_and_boxes::shadow_look_up_setup,
            shadows_normals_and_boxes::shadow_look_up,
        ),
        exercise("tilt", "normal-map", Unused, shadows_normals_and_boxes::tilt_setup, shadows_normals_and_boxes::tilt),
        exercise("slabs", "bvh", Unused, shadows_normals_and_boxes::slabs_setup, shadows_normals_and_boxes::slabs),
        exercise("path-tracing", "path-tracing", Unused, path_tracing::path_setup, path_tracing::path),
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

    pub fn is_coding(&self) -> bool {
        self.id.starts_with("code-")
    }

    pub fn takes_polygon(&self) -> bool {
        self.pixels == PixelUse::CustomPolygon
    }

    pub fn follows_conventions(&self) -> bool {
        self.pixels != PixelUse::Unused
    }

    /// Returns the setup for a polygon whose vertices were typed in.
    pub fn polygon_setup(&self, typed: &str, conventions: Conventions) -> Result<Setup, Problem> {
        if !self.takes_polygon() {
            return Err(Problem::new(text!("practice-no-polygon")));
        }
        let mut vertices = TypedVertices::parse(typed)?;
        for point in &mut vertices.points {
            point.truncate(2);
        }
        let size = vertices.size()?;
        if size.width.max(size.height) > MAX_CUSTOM_SIDE + 2 || vertices.points.len() > MAX_CUSTOM_VERTICES {
            return Err(Problem::new(text!(
                "practice-large-polygon",
                side = MAX_CUSTOM_SIDE,
                corners = MAX_CUSTOM_VERTICES
            )));
        }
        vertices.setup(conventions)
    }

    /// Runs the script on one setup. Returns `None` if the engine never takes a step that the script asks about.
    fn run_script(
        &self,
        generator: &mut SheetGenerator,
        setup: &Setup,
        difficulty: Difficulty,
        rng: &Rng,
    ) -> Result<Option<SheetBuilder>, Problem> {
        let mut builder = SheetBuilder::new(setup.clone(), difficulty, rng.clone());
        let is_complete = (self.script)(&mut builder, &mut generator.run(setup)?).is_some();
        Ok((is_complete && !builder.sheet.blanks.is_empty()).then_some(builder))
    }

    /// Generates the sheet for a seed. Setups are drawn until the script finds one suitable.
    pub fn sheet(
        &self,
        generator: &mut SheetGenerator,
        difficulty: Difficulty,
        seed: u64,
        conventions: Conventions,
    ) -> Result<ExerciseSheet, Problem> {
        let conventions = if self.follows_conventions() { conventions } else { Conventions::default() };
        let mut rng = Rng::new(seed);
        for _ in 0..MAX_ATTEMPTS {
            let drawn = Setup::parse(&(self.random_setup)(&mut rng, difficulty))?;
            if let Some(builder) = self.run_script(generator, &Setup { conventions, ..drawn }, difficulty, &rng)?
                && builder.is_suitable
            {
                return self.finish(generator, builder, difficulty, &rng);
            }
        }
        Err(Problem::new(text!("problem-internal")))
    }

    /// Generates the sheet for a polygon whose vertices were typed in.
    pub fn polygon_sheet(
        &self,
        generator: &mut SheetGenerator,
        typed: &str,
        difficulty: Difficulty,
        seed: u64,
        conventions: Conventions,
    ) -> Result<ExerciseSheet, Problem> {
        let rng = Rng::new(seed);
        let builder = self.run_script(generator, &self.polygon_setup(typed, conventions)?, difficulty, &rng)?;
        let builder = builder.ok_or_else(|| Problem::new(text!("practice-flat-polygon")))?;
        self.finish(generator, builder, difficulty, &rng)
    }

    /// Words the sheet for its level. Runs the script again for each slip, and records in each blank the value that the
    /// slip gives it.
    fn finish(
        &self,
        generator: &mut SheetGenerator,
        builder: SheetBuilder,
        difficulty: Difficulty,
        rng: &Rng,
    ) -> Result<ExerciseSheet, Problem> {
        let SheetBuilder { mut sheet, slips, .. } = builder;
        sheet.paper_instruction = MessageId::find(&["exercise-", self.id, ".paper"]).map(Text::from);
        if difficulty.is_hard() {
            sheet.leave_out_method();
        }
        sheet.add_pencil_values();
        for slip in slips {
            let Some(slipped) = self.run_script(generator, &sheet.setup.edited(&slip.edits)?, difficulty, rng)? else {
                continue;
            };
            sheet.add_slip_from(&slipped.sheet, &slip);
        }
        Ok(if difficulty == Difficulty::Exam { sheet.into_exam(self.id) } else { sheet })
    }
}
