//! The panels for a student's GLSL code, whether it is a lighting function or a rasteriser: its source, its variables,
//! and its picture beside the reference picture.

pub mod reference_comparison;
pub mod variables;
pub mod watched_variable;

use super::{FindLighting, phong_formula::surface_at};
use crate::{
    algorithms::{
        raytrace::RayTracer,
        student_code::{self, StudentRasteriser},
    },
    base::{Pixel, Text, sliced_task::SlicedTask, text},
    exhibit::{Editor, Panel, PanelContext, panel_context::Picture},
    glsl::{Interpreter, ProgramInstance, StatementEvent},
    pipeline::shading::{self, LightingRecord, Surface, student_light},
    scene::{
        Scene, Technique,
        student_code::{CodePart, ERROR_COLOR},
    },
    step::Buffers,
};
use std::sync::Arc;

/// Renders a scene's finished picture as a sliced task.
pub type RenderInSlices = fn(Arc<Scene>) -> SlicedTask<Option<Picture>>;

/// The student's code, paused at one statement.
struct PausedCode<'a> {
    instance: &'a ProgramInstance,
    event: StatementEvent,
    interpreter: Interpreter,
    /// Whether this is the step at the cursor, rather than the end of the picked pixel's call.
    is_current: bool,
}

impl<'a> PausedCode<'a> {
    fn at(cx: &PanelContext<'a>, find_lighting: FindLighting) -> Option<Self> {
        let instance = cx.scene.code.stepped()?.1.instance.as_ref()?;
        if let Some(paused) = cx.paused::<StudentRasteriser>() {
            return Some(Self {
                instance,
                event: paused.event.detail.statement()?,
                interpreter: paused.state.machine.clone(),
                is_current: true,
            });
        }
        let record = find_lighting(cx)?;
        let line = cx.step.map(|step| step.line().key);
        let is_current =
            line.is_some_and(|line| [student_light::STATEMENT.key, student_light::FAULT.key].contains(&line));
        let (call, progress) = match (record.failed, record.call) {
            (Some(failed), _) if cx.at_end => failed,
            (_, Some((call, Some(progress)))) => (call, progress),
            _ => return None,
        };
        let interpreter = call.interpreter_after(instance, cx.scene.material(record.polygon), progress.steps);
        Some(Self {
            instance,
            event: progress.event,
            interpreter,
            is_current: is_current || progress.event.error.is_some(),
        })
    }
}

/// Finds the surface that is directly visible at each pixel of a finished picture.
struct PrimarySurfaces<'a> {
    scene: &'a Scene,
    tracer: Option<RayTracer>,
    buffers: &'a Buffers,
}

impl<'a> PrimarySurfaces<'a> {
    fn new(scene: &'a Scene, buffers: &'a Buffers) -> Self {
        Self { scene, tracer: scene.uses(Technique::RayTrees).then(|| RayTracer::new(scene)), buffers }
    }

    fn at(&self, pixel: Pixel) -> Option<Surface<'_>> {
        let Some(tracer) = &self.tracer else { return surface_at(self.scene, pixel, (self.buffers)(pixel)?) };
        let ray = tracer.eye_ray(pixel, tracer.central_sample());
        Some(tracer.surface(&ray, tracer.caster.intersect_within(&ray, f64::INFINITY)?).0)
    }
}

/// Explains why some pixels have the error colour, if any do.
fn light_runtime_error(cx: &PanelContext, instance: &ProgramInstance) -> Option<Text> {
    const MAX_CHECKED: usize = 32;
    let scene = &**cx.scene;
    let mark = shading::display(cx.scene, ERROR_COLOR);
    let buffers = cx.finished.map(|picture| picture.buffers.clone()).or(cx.buffers())?;
    let is_marked = |pixel: &Pixel| buffers(*pixel).is_some_and(|sample| sample.color.y < ERROR_COLOR.y * 1e-3);
    let may_be_marked =
        |pixel: &Pixel| cx.finished.is_none_or(|picture| picture.pixels[scene.size.index(*pixel)] == mark);
    let suspects = Vec::from_iter(
        scene.size.pixels().filter(may_be_marked).filter(|pixel| cx.finished.is_some() || is_marked(pixel)),
    );
    let marked = Vec::from_iter(suspects.iter().step_by(suspects.len() / MAX_CHECKED + 1).copied().filter(is_marked));
    if marked.is_empty() {
        return None;
    }
    let surfaces = PrimarySurfaces::new(scene, &buffers);
    let cause = marked.iter().find_map(|&pixel| {
        let surface = surfaces.at(pixel)?;
        let (_, progress) = LightingRecord::unshadowed(scene, &surface).failed?;
        instance.program.error_message(&progress.event)
    });
    Some(text!("coding-marked", cause = cause.unwrap_or_default()))
}

/// Returns the error that running the student's code produces, if any.
pub fn runtime_error(cx: &PanelContext) -> Option<Text> {
    let (part, shader) = cx.scene.code.stepped()?;
    let instance = shader.instance.as_ref()?;
    match part {
        CodePart::Light => light_runtime_error(cx, instance),
        CodePart::Draw => instance.program.error_message(&cx.paused::<StudentRasteriser>()?.state.failure()?),
    }
}

/// Shows the student's source in an editor, or the lines of their log.
pub fn source(cx: &PanelContext, find_lighting: FindLighting) -> Option<Panel> {
    if let Some(log) = &cx.scene.code.log {
        return student_code::panels::log_lines(cx, log);
    }
    let Some((part, shader)) = cx.scene.code.stepped() else { return Some(Panel::note(text!("coding-none"))) };
    let paused = PausedCode::at(cx, find_lighting).filter(|paused| paused.is_current);
    let lines = if part == CodePart::Light { &student_light::LINES[..] } else { &student_code::LINES[..] };
    let runtime_error = runtime_error(cx);
    let line = paused.as_ref().map(|paused| paused.instance.program.line(&paused.event));
    let current_statement = paused.map(|paused| paused.instance.program.span(&paused.event));
    Some(
        Panel::default()
            .with(Editor { part, code: shader.clone(), current_statement, runtime_error, lines })
            .fact("line", line),
    )
}
