//! The exercises: each is a way to draw a setup, and a script that makes a sheet of it.

mod coding;
mod figures;
mod foundations;
mod radiosity;
mod rays;
mod renderers;
mod shading;
mod textures;
mod visibility;

use super::{
    dice::Dice,
    run::{Bench, Run},
    script::Script,
    sheet::Sheet,
};
use crate::{
    assignment::{Difficulty, Task},
    base::{Conventions, MessageId, Problem, Text, text},
    setup::{Setup, corners::Corners},
};

/// The most pixels along a side of a student's own polygon, and the most corners.
const OWN_SIDE: u32 = 40;
const OWN_CORNERS: usize = 16;
/// How often numbers are drawn before an exercise gives up. Each needs only a few.
const DRAWS: u32 = 500;

/// What an exercise's numbers have to do with pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pixels {
    /// Nothing, so it is the same in all conventions.
    Unused,
    Used,
    /// They are a polygon's corners, which may be the student's own.
    OwnPolygon,
}

/// See the module. Its title is the message `exercise-ID`.
pub struct Exercise {
    pub id: &'static str,
    /// The lesson that teaches it.
    pub lesson: &'static str,
    pixels: Pixels,
    /// The text of a setup, easy or hard.
    draw: fn(&mut Dice, bool) -> String,
    script: fn(&mut Script, &mut Run) -> Option<()>,
}

const fn exercise(
    id: &'static str,
    lesson: &'static str,
    pixels: Pixels,
    draw: fn(&mut Dice, bool) -> String,
    script: fn(&mut Script, &mut Run) -> Option<()>,
) -> Exercise {
    MessageId::require("exercise", &[id]);
    Exercise { id, lesson, pixels, draw, script }
}

/// `coding!("NAME", "LESSON", scenes)`: the exercise `code-NAME`.
macro_rules! coding {
    ($name:literal, $lesson:literal, $draw:path) => {
        exercise(concat!("code-", $name), $lesson, Pixels::Unused, $draw, |script, _| {
            coding::script(script, $name, $draw)
        })
    };
}

/// In the order of the course: those done by hand, and then those done in code.
pub static EXERCISES: [Exercise; 35] = {
    use Pixels::{OwnPolygon, Unused, Used};
    [
        exercise("phong", "phong", Unused, shading::lit_point, shading::phong),
        exercise("gouraud", "gouraud", Used, shading::lit_triangle, shading::gouraud),
        exercise("zbuffer", "zbuffer", Used, figures::overlapping, visibility::zbuffer),
        exercise("edge-table", "scanline", OwnPolygon, figures::polygon, visibility::edge_table),
        exercise("active-edges", "scanline", OwnPolygon, figures::polygon, visibility::active_edges),
        exercise("intervals", "interval", Used, figures::on_one_row, visibility::intervals),
        exercise("refraction", "refraction", Unused, rays::glass, rays::refraction),
        exercise("ray-tree", "ray-tree", Unused, rays::balls, rays::tree),
        exercise("form-factors", "form-factors", Unused, radiosity::room, radiosity::form_factors),
        exercise("gathering", "radiosity", Unused, radiosity::room, radiosity::gathering),
        exercise("shooting", "radiosity", Unused, radiosity::shot_room, radiosity::shooting),
        exercise("texels", "texture", Unused, textures::sample, textures::texels),
        exercise("perspective", "perspective", Used, textures::wall, textures::perspective),
        exercise("hyperbolic", "hyperbolic", Used, textures::walked_wall, textures::hyperbolic),
        exercise("projector", "projector", Unused, textures::lit_wall, textures::projector),
        exercise("cube-map", "cube-map", Unused, textures::direction, textures::cube_map),
        exercise("bresenham", "lines", Used, foundations::line, foundations::bresenham),
        exercise("clipping", "clipping", Unused, foundations::crossing_line, foundations::clipping),
        exercise("transforms", "transforms", Unused, foundations::stack, foundations::transforms),
        exercise("casteljau", "curves", Unused, foundations::curve, foundations::casteljau),
        exercise("weights", "triangles", Used, renderers::plain_triangle, renderers::weights),
        exercise("coverage", "antialiasing", Used, renderers::sampled_triangle, renderers::coverage),
        exercise("shadow-look-up", "shadow-map", Unused, renderers::shadowed, renderers::shadow_look_up),
        exercise("tilt", "normal-map", Unused, renderers::studs, renderers::tilt),
        exercise("slabs", "bvh", Unused, renderers::box_ahead, renderers::slabs),
        coding!("diffuse", "diffuse", coding::matt),
        coding!("toon", "diffuse", coding::matt),
        coding!("phong", "phong", coding::shiny),
        coding!("halfway", "halfway", coding::halfway),
        coding!("barycentric", "gouraud", coding::smooth),
        coding!("depth-test", "zbuffer", coding::triangles),
        coding!("spans", "scanline", coding::convex),
        coding!("scanline", "scanline", coding::concave),
        coding!("gloss", "gloss", coding::glossy),
        coding!("perspective", "perspective", coding::receding),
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
        self.pixels == Pixels::OwnPolygon
    }

    pub fn follows_conventions(&self) -> bool {
        self.pixels != Pixels::Unused
    }

    /// The setup for a student's own polygon.
    pub fn on_polygon(&self, typed: &str, conventions: Conventions) -> Result<Setup, Problem> {
        if !self.takes_polygon() {
            return Err(Problem::new(text!("practice-no-polygon")));
        }
        let mut corners = Corners::parse(typed)?;
        corners.points.iter_mut().for_each(|point| point.truncate(2));
        let size = corners.size()?;
        if size.width.max(size.height) > OWN_SIDE + 2 || corners.points.len() > OWN_CORNERS {
            return Err(Problem::new(text!("practice-large-polygon", side = OWN_SIDE, corners = OWN_CORNERS)));
        }
        corners.setup(conventions)
    }

    /// The script on one setup. `None` if the engine never takes a step that it asks about.
    fn written(
        &self,
        bench: &mut Bench,
        setup: &Setup,
        level: Difficulty,
        dice: &Dice,
    ) -> Result<Option<Script>, Problem> {
        let mut script = Script::new(setup.clone(), level, dice.clone());
        let is_whole = (self.script)(&mut script, &mut bench.run(setup)?).is_some();
        Ok((is_whole && !script.sheet.blanks.is_empty()).then_some(script))
    }

    pub fn sheet(&self, bench: &mut Bench, task: &Task, seed: u64, conventions: Conventions) -> Result<Sheet, Problem> {
        let conventions = if self.follows_conventions() { conventions } else { Conventions::default() };
        let mut dice = Dice::new(seed);
        if let Some(typed) = &task.polygon {
            let script = self.written(bench, &self.on_polygon(typed, conventions)?, task.level, &dice)?;
            let script = script.ok_or_else(|| Problem::new(text!("practice-flat-polygon")))?;
            return self.with_slips(bench, script, task.level, &dice);
        }
        for _ in 0..DRAWS {
            let drawn = Setup::parse(&(self.draw)(&mut dice, task.level == Difficulty::Hard))?;
            let script = self.written(bench, &Setup { conventions, ..drawn }, task.level, &dice)?;
            if let Some(script) = script.filter(|script| script.is_fair) {
                return self.with_slips(bench, script, task.level, &dice);
            }
        }
        Err(Problem::new(text!("problem-internal")))
    }

    /// Runs the script again for each slip, and gives each blank the values that come of them.
    fn with_slips(&self, bench: &mut Bench, script: Script, level: Difficulty, dice: &Dice) -> Result<Sheet, Problem> {
        let Script { mut sheet, slips, .. } = script;
        sheet.instruction = MessageId::find(&["exercise-", self.id, ".paper"]).map(Text::from);
        for slip in slips {
            let Some(slipped) = self.written(bench, &sheet.setup.edited(&slip.edits)?, level, dice)? else { continue };
            for theirs in slipped.sheet.blanks {
                let ours = sheet.blanks.iter_mut().find(|ours| ours.row == theirs.row && ours.column == theirs.column);
                ours.into_iter().for_each(|ours| ours.slips.push((theirs.key.clone(), slip.clone())));
            }
        }
        Ok(sheet)
    }
}
