//! The panels of a student's own code: its source, its variables, and its picture beside the right one.

pub mod reference_comparison;
pub mod variables;
pub mod watched_variable;

use super::phong_formula::surface_at;
use crate::{
    algorithms::{
        raytrace::RayTracer,
        student_code,
        student_code::{Detail, StudentRasteriser},
    },
    base::{Pixel, Text, number, sliced_task::SlicedTask, text},
    exhibit::{Editor, Panel, PanelContext, Row, RowAction, RowStatus, Table, columns, panel_context::Picture, row},
    glsl::{Interpreter, ProgramInstance, StatementEvent},
    pipeline::{
        shading,
        shading::{LightingRecord, LightingStep, Phong, Surface, student_light},
    },
    scene::{
        Scene, Technique,
        student_code::{CodePart, ERROR_COLOR, WriteLog},
    },
    step::{Buffers, Event, uninterrupted},
};
use std::sync::Arc;

/// Finds the lighting that an algorithm's panels are about.
pub type FindLighting = fn(&PanelContext) -> Option<LightingRecord>;
/// Makes a scene's finished picture, with pauses.
pub type RenderInSlices = fn(Arc<Scene>) -> SlicedTask<Option<Picture>>;

/// The student's code at a step.
struct PausedCode<'a> {
    routine: &'a ProgramInstance,
    told: StatementEvent,
    machine: Interpreter,
    /// Whether it is the cursor's own step, and not the end of the picked pixel's call.
    is_current: bool,
}

impl<'a> PausedCode<'a> {
    fn at(cx: &PanelContext<'a>, working: FindLighting) -> Option<Self> {
        let routine = cx.scene.code.stepped()?.1.instance.as_ref()?;
        if let Some(moment) = cx.paused::<StudentRasteriser>() {
            return Some(Self {
                routine,
                told: moment.event.detail.statement()?,
                machine: moment.state.machine.clone(),
                is_current: true,
            });
        }
        let (working, line) = (working(cx)?, cx.step.map(|step| step.line().key));
        let is_current =
            line.is_some_and(|line| [student_light::STATEMENT.key, student_light::FAULT.key].contains(&line));
        let (call, reached) =
            working.failed.filter(|_| cx.at_end).or(working.call.and_then(|(call, reached)| Some((call, reached?))))?;
        let machine = call.machine_after(routine, cx.scene.material(working.polygon), reached.steps);
        Some(Self { routine, told: reached.told, machine, is_current: is_current || reached.told.error.is_some() })
    }
}

/// Finds the point that was lit first for each pixel of a finished picture.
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

/// Why some pixels are marked, if any are.
fn light_runtime_error(cx: &PanelContext, routine: &ProgramInstance) -> Option<Text> {
    const LOOKED_AT: usize = 32;
    let (scene, mark) = (&**cx.scene, shading::display(cx.scene, ERROR_COLOR));
    let buffers = cx.finished.map(|picture| picture.buffers.clone()).or(cx.buffers())?;
    let is_marked = |pixel: &Pixel| buffers(*pixel).is_some_and(|sample| sample.color.y < ERROR_COLOR.y * 1e-3);
    let may_be = |pixel: &Pixel| cx.finished.is_none_or(|picture| picture.pixels[scene.size.index(*pixel)] == mark);
    let suspects =
        Vec::from_iter(scene.size.pixels().filter(may_be).filter(|pixel| cx.finished.is_some() || is_marked(pixel)));
    let marked = Vec::from_iter(suspects.iter().step_by(suspects.len() / LOOKED_AT + 1).copied().filter(is_marked));
    let surfaces = (!marked.is_empty()).then(|| PrimarySurfaces::new(scene, &buffers))?;
    let fault = marked.iter().find_map(|&pixel| {
        let surface = surfaces.at(pixel)?;
        let mut working = LightingRecord::new(surface.polygon);
        uninterrupted(Phong::at(scene, &surface).unshadowed(&mut |event: Event<LightingStep>| {
            working.add(event.line, event.detail);
            Ok(())
        }));
        routine.program.error_message(&working.failed?.1.told)
    });
    Some(text!("coding-marked", cause = fault.unwrap_or_default()))
}

/// What goes wrong when a student's code runs.
pub fn runtime_error(cx: &PanelContext) -> Option<Text> {
    let (part, written) = cx.scene.code.stepped()?;
    let routine = written.instance.as_ref()?;
    match part {
        CodePart::Light => light_runtime_error(cx, routine),
        CodePart::Draw => routine.program.error_message(&cx.paused::<StudentRasteriser>()?.state.failure()?),
    }
}

pub fn source(cx: &PanelContext, working: FindLighting) -> Option<Panel> {
    if let Some(log) = &cx.scene.code.log {
        return log_lines(cx, log);
    }
    let Some((part, written)) = cx.scene.code.stepped() else { return Some(Panel::note(text!("coding-none"))) };
    let paused = PausedCode::at(cx, working).filter(|paused| paused.is_current);
    let (lines, runtime_error) =
        (if part == CodePart::Light { &student_light::LINES[..] } else { &student_code::LINES[..] }, runtime_error(cx));
    let line = paused.as_ref().map(|it| it.routine.program.line(&it.told));
    let current_statement = paused.map(|it| it.routine.program.span(&it.told));
    Some(
        Panel::default()
            .with(Editor { part, code: written.clone(), current_statement, runtime_error, lines })
            .fact("line", line),
    )
}

/// The lines of a log around the cursor. Its first step writes nothing.
fn log_lines(cx: &PanelContext, log: &WriteLog) -> Option<Panel> {
    const AROUND: usize = 100;
    let moment = cx.paused::<StudentRasteriser>()?;
    let current = if let Detail::Plot(_, Err(number)) = moment.event.detail { Some(number) } else { None };
    let first = (moment.state.writes as usize).saturating_sub(AROUND);
    let rows = log.writes.iter().enumerate().skip(first).take(2 * AROUND).map(|(number, write)| {
        let color = number::rgb(write.color, if log.is_levels { 0 } else { 3 });
        Row {
            status: match number {
                _ if Some(number) == current => RowStatus::Current,
                _ if (number as u64) < moment.state.writes => RowStatus::Plain,
                _ => RowStatus::Dimmed,
            },
            action: Some(RowAction::GoToStep(number as u64 + 1)),
            ..row![
                write.line,
                write.pixel.x,
                write.pixel.y,
                color,
                write.z.map(|z| number::significant(z, 4)),
                write.polygon
            ]
        }
    });
    Some(Panel::default().with(Table::new(columns!["log-line", "x", "y", "written", "z", "polygon"], rows)))
}
