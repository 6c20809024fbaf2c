//! The panels of a student's own code: its source, its variables, and its picture beside the right one.

pub mod beside;
pub mod variables;
pub mod watch;

use super::lighting::surface_at;
use crate::{
    algorithms::{
        own::{self, Detail, Own},
        raytrace::Tracer,
    },
    base::{Pixel, Text, number, slices::Work, text},
    exhibit::{Editor, Link, Panel, PanelContext, Row, Standing, Table, columns, context::Picture, row},
    glsl::{Machine, Routine, Told},
    scene::{
        Scene, Technique,
        code::{Log, MARKED, Part},
    },
    shade::{self, Lighting, Phong, Surface, Working, coded},
    step::{Buffers, Event, unstopped},
};
use std::sync::Arc;

/// Finds the lighting that an algorithm's panels are about.
pub type FindWorking = fn(&PanelContext) -> Option<Working>;
/// Makes a scene's finished picture, with pauses.
pub type Finish = fn(Arc<Scene>) -> Work<Option<Picture>>;

/// The student's code at a step.
struct Paused<'a> {
    routine: &'a Routine,
    told: Told,
    machine: Machine,
    /// Whether it is the cursor's own step, and not the end of the picked pixel's call.
    is_current: bool,
}

impl<'a> Paused<'a> {
    fn at(cx: &PanelContext<'a>, working: FindWorking) -> Option<Self> {
        let routine = cx.scene.code.stepped()?.1.routine.as_ref()?;
        if let Some(moment) = cx.moment::<Own>() {
            return Some(Self {
                routine,
                told: moment.event.detail.told()?,
                machine: moment.state.machine.clone(),
                is_current: true,
            });
        }
        let (working, line) = (working(cx)?, cx.step.map(|step| step.line().key));
        let is_current = line.is_some_and(|line| [coded::STATEMENT.key, coded::FAULT.key].contains(&line));
        let (call, reached) =
            working.failed.filter(|_| cx.at_end).or(working.call.and_then(|(call, reached)| Some((call, reached?))))?;
        let machine = call.after(routine, cx.scene.material(working.polygon), reached.steps);
        Some(Self { routine, told: reached.told, machine, is_current: is_current || reached.told.fault.is_some() })
    }
}

/// Finds the point that was lit first for each pixel of a finished picture.
struct Surfaces<'a> {
    scene: &'a Scene,
    tracer: Option<Tracer>,
    buffers: &'a Buffers,
}

impl<'a> Surfaces<'a> {
    fn new(scene: &'a Scene, buffers: &'a Buffers) -> Self {
        Self { scene, tracer: scene.uses(Technique::RayTrees).then(|| Tracer::new(scene)), buffers }
    }

    fn at(&self, pixel: Pixel) -> Option<Surface<'_>> {
        let Some(tracer) = &self.tracer else { return surface_at(self.scene, pixel, (self.buffers)(pixel)?) };
        let ray = tracer.eye_ray(pixel, tracer.central_sample());
        Some(tracer.surface(&ray, tracer.caster.nearest(&ray, f64::INFINITY)?).0)
    }
}

/// Why some pixels are marked, if any are.
fn light_trouble(cx: &PanelContext, routine: &Routine) -> Option<Text> {
    const LOOKED_AT: usize = 32;
    let (scene, mark) = (&**cx.scene, shade::display(cx.scene, MARKED));
    let buffers = cx.finished.map(|picture| picture.buffers.clone()).or(cx.buffers())?;
    let is_marked = |pixel: &Pixel| buffers(*pixel).is_some_and(|sample| sample.color.y < MARKED.y * 1e-3);
    let may_be = |pixel: &Pixel| cx.finished.is_none_or(|picture| picture.pixels[scene.size.index(*pixel)] == mark);
    let suspects =
        Vec::from_iter(scene.size.pixels().filter(may_be).filter(|pixel| cx.finished.is_some() || is_marked(pixel)));
    let marked = Vec::from_iter(suspects.iter().step_by(suspects.len() / LOOKED_AT + 1).copied().filter(is_marked));
    let surfaces = (!marked.is_empty()).then(|| Surfaces::new(scene, &buffers))?;
    let fault = marked.iter().find_map(|&pixel| {
        let surface = surfaces.at(pixel)?;
        let mut working = Working::new(surface.polygon);
        unstopped(Phong::at(scene, &surface).unshadowed(&mut |event: Event<Lighting>| {
            working.add(event.line, event.detail);
            Ok(())
        }));
        routine.program.trouble(&working.failed?.1.told)
    });
    Some(text!("coding-marked", cause = fault.unwrap_or_default()))
}

/// What goes wrong when a student's code runs.
pub fn trouble(cx: &PanelContext) -> Option<Text> {
    let (part, written) = cx.scene.code.stepped()?;
    let routine = written.routine.as_ref()?;
    match part {
        Part::Light => light_trouble(cx, routine),
        Part::Draw => routine.program.trouble(&cx.moment::<Own>()?.state.failure()?),
    }
}

pub fn source(cx: &PanelContext, working: FindWorking) -> Option<Panel> {
    if let Some(log) = &cx.scene.code.log {
        return log_lines(cx, log);
    }
    let Some((part, written)) = cx.scene.code.stepped() else { return Some(Panel::note(text!("coding-none"))) };
    let paused = Paused::at(cx, working).filter(|paused| paused.is_current);
    let (lines, trouble) = (if part == Part::Light { &coded::LINES[..] } else { &own::LINES[..] }, trouble(cx));
    let line = paused.as_ref().map(|it| it.routine.program.line(&it.told));
    let lit = paused.map(|it| it.routine.program.span(&it.told));
    Some(Panel::default().with(Editor { part, written: written.clone(), lit, trouble, lines }).fact("line", line))
}

/// The lines of a log around the cursor. Its first step writes nothing.
fn log_lines(cx: &PanelContext, log: &Log) -> Option<Panel> {
    const AROUND: usize = 100;
    let moment = cx.moment::<Own>()?;
    let current = if let Detail::Plot(_, Err(number)) = moment.event.detail { Some(number) } else { None };
    let first = (moment.state.writes as usize).saturating_sub(AROUND);
    let rows = log.writes.iter().enumerate().skip(first).take(2 * AROUND).map(|(number, write)| {
        let color = number::rgb(write.color, if log.is_levels { 0 } else { 3 });
        Row {
            standing: match number {
                _ if Some(number) == current => Standing::Current,
                _ if (number as u64) < moment.state.writes => Standing::Plain,
                _ => Standing::Dimmed,
            },
            link: Some(Link::Step(number as u64 + 1)),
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
