//! The engine, stepped through an exercise's setup.

use super::sheet::ExerciseSheet;
use crate::{
    base::{Problem, Value},
    engine::{
        catalog,
        catalog::Engine,
        setup::{SceneLoader, Setup},
        timeline::{Anchor, StepSearch},
    },
    exhibit::{AnyPaused, Panel, PanelContext, Table, View},
    scene::{Scene, Technique},
};
use std::sync::Arc;

/// Makes sheets. It keeps what is dear to work out again for a whole class: form factors, and lessons' questions.
#[derive(Default)]
pub struct SheetGenerator {
    library: SceneLoader,
    engines: Vec<Engine>,
    pub questions: Vec<(Setup, Arc<ExerciseSheet>)>,
}

impl SheetGenerator {
    pub fn run(&mut self, setup: &Setup) -> Result<EngineRun<'_>, Problem> {
        let scene = Arc::new(self.library.build(setup)?);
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

/// See the module. Whatever a script looks for and does not find is `None`.
pub struct EngineRun<'a> {
    pub scene: Arc<Scene>,
    pub view: View,
    engine: &'a mut Engine,
}

impl EngineRun<'_> {
    fn step(&mut self, at: &Anchor) -> Option<(u64, Box<dyn AnyPaused>)> {
        let debugger = self.engine.timeline().ok()?;
        let position = if at.is_end() { debugger.finish() } else { debugger.find(StepSearch::anchor(at))? };
        Some((position, debugger.seek(position)?.0))
    }

    /// One of the values that a step reports.
    pub fn value(&mut self, at: &Anchor, name: &str) -> Option<Value> {
        self.step(at)?.1.arguments().into_iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// A panel at a step, as it is while a question is open.
    pub fn panel(&mut self, id: &str, at: &Anchor) -> Option<Panel> {
        let (step_number, step) = self.step(at)?;
        let bare = PanelContext::new(&self.scene, &self.view);
        let cx =
            PanelContext { step: Some(step.as_ref()), step_number, at_end: at.is_end(), hides_answer: true, ..bare };
        catalog::panel(id, self.scene.options.algorithm)?.show(&cx)
    }

    /// A panel that works out what it shows with no timeline.
    pub fn standalone_panel(&self, id: &str) -> Option<Panel> {
        let cx = PanelContext { hides_answer: true, ..PanelContext::new(&self.scene, &self.view) };
        catalog::panel(id, self.scene.options.algorithm)?.show(&cx)
    }

    /// The table of a panel at a step.
    pub fn table(&mut self, id: &str, at: &Anchor) -> Option<Table> {
        self.panel(id, at)?.exhibits.iter().find_map(|exhibit| exhibit.table().cloned())
    }
}
