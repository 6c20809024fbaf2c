//! Runs the engine on an exercise's setup, so that a script can read its values and panels at any step.

use super::sheet::ExerciseSheet;
use crate::{
    base::{Problem, Value},
    engine::{
        catalog::{self, Engine},
        setup::{SceneLoader, Setup},
        timeline::{Anchor, StepSearch},
    },
    exhibit::{AnyPaused, Panel, PanelContext, Table, View},
    scene::{Scene, Technique},
};
use std::sync::Arc;

/// Generates sheets. It caches what would be slow to compute again for each student of a class: radiosity's form
/// factors, and the sheets of lessons' questions.
#[derive(Default)]
pub struct SheetGenerator {
    loader: SceneLoader,
    engines: Vec<Engine>,
    pub(super) questions: Vec<(Setup, Arc<ExerciseSheet>)>,
}

impl SheetGenerator {
    pub(super) fn run(&mut self, setup: &Setup) -> Result<EngineRun<'_>, Problem> {
        let scene = Arc::new(self.loader.build(setup)?);
        // Only a radiosity engine is worth keeping, for its form factors.
        self.engines.retain(|engine| engine.scene.uses(Technique::Patches));
        let known = self.engines.iter().position(|engine| Arc::ptr_eq(&engine.scene.geometry, &scene.geometry));
        let index = known.unwrap_or(self.engines.len());
        match known {
            Some(index) => self.engines[index].load(Arc::clone(&scene)),
            None => self.engines.push(Engine::new(Arc::clone(&scene))),
        }
        Ok(EngineRun { scene, view: setup.view.clone(), engine: &mut self.engines[index] })
    }
}

/// The engine with one setup loaded. Each method returns `None` if the step, value or panel does not exist.
pub struct EngineRun<'a> {
    pub scene: Arc<Scene>,
    pub view: View,
    engine: &'a mut Engine,
}

impl EngineRun<'_> {
    fn step(&mut self, at: &Anchor) -> Option<(u64, Box<dyn AnyPaused>)> {
        let timeline = self.engine.timeline().ok()?;
        let position = if at.is_end() { timeline.finish() } else { timeline.find(StepSearch::anchor(at))? };
        Some((position, timeline.seek(position)?.0))
    }

    /// Returns one of the values that a step reports.
    pub fn value(&mut self, at: &Anchor, name: &str) -> Option<Value> {
        self.step(at)?.1.arguments().into_iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// Builds a panel at a step, as it is shown while a question is unanswered.
    pub fn panel(&mut self, id: &str, at: &Anchor) -> Option<Panel> {
        let (step_number, step) = self.step(at)?;
        let base = PanelContext::new(&self.scene, &self.view);
        let cx =
            PanelContext { step: Some(step.as_ref()), step_number, at_end: at.is_end(), hides_answer: true, ..base };
        catalog::panel(id, self.scene.options.algorithm)?.show(&cx)
    }

    /// Builds a panel that needs no step, because it computes what it shows.
    pub fn standalone_panel(&self, id: &str) -> Option<Panel> {
        let cx = PanelContext { hides_answer: true, ..PanelContext::new(&self.scene, &self.view) };
        catalog::panel(id, self.scene.options.algorithm)?.show(&cx)
    }

    /// Returns the first table of a panel at a step.
    pub fn table(&mut self, id: &str, at: &Anchor) -> Option<Table> {
        self.panel(id, at)?.exhibits.iter().find_map(|exhibit| exhibit.table().cloned())
    }
}
