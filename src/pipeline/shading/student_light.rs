//! A student's `light`, in place of one light's diffuse and specular terms.

use super::{
    LightingStep, Surface,
    phong::{LightTerms, LightingValue},
};
use crate::{
    base::{Rgb, limits},
    glsl::{Interpreter, PauseReason, ProgramInstance, RuntimeError, StatementEvent},
    scene::{Material, Scene, student_code::ERROR_COLOR},
    step::{Break, Line, Place, Probe, SourceFile, this_source},
};
use glam::{Vec2, Vec3, Vec4Swizzles};
use std::{cell::Cell, sync::LazyLock};

pub const SOURCE: SourceFile = this_source!("student_light.rs");

pub const CALL: Line = Line::inner("coded-call", 2);
pub const STATEMENT: Line = Line::inner("coded-statement", 3);
pub const FAULT: Line = Line::inner("coded-fault", 3);
/// A [`STATEMENT`] for each line of the source.
pub static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| STATEMENT.numbered("light"));

/// What a call is given, but for its material's coefficients.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightCall {
    /// N, L, V and Il.
    pub parameters: [Vec3; 4],
    /// C, the gloss and P.
    globals: [Vec3; 3],
    uv: Vec2,
}

/// How far a call has come: its latest step, and the number of steps up to that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CallProgress {
    pub told: StatementEvent,
    pub steps: u32,
}

impl LightCall {
    pub fn new(scene: &Scene, surface: &Surface, beam: &LightTerms) -> Self {
        Self {
            parameters: [surface.normal, beam.toward_light, surface.view, beam.intensity],
            globals: [surface.color(scene), surface.gloss(scene), surface.point.as_vec3()],
            uv: surface.coords.xy(),
        }
    }

    /// Makes a machine ready to run it, and gives the address of the result.
    fn enter(&self, routine: &ProgramInstance, material: &Material, machine: &mut Interpreter) -> u32 {
        let light = routine.program.entry(0).expect("it would not have compiled");
        machine.reset(routine);
        let ([color, gloss, point], Material { ka, kd, ks, n, .. }) = (self.globals, material);
        machine.set_floats(0, [color, gloss, point, *ka, *kd, *ks].map(|it| it.to_array()).as_flattened());
        machine.set_floats(18, &[self.uv.x, self.uv.y, *n]);
        machine.set_floats(light.parameters, self.parameters.map(|it| it.to_array()).as_flattened());
        machine.enter(light, limits::LIGHT_OPERATIONS);
        light.result
    }

    /// The machine after some steps, or at its end if it takes fewer.
    pub fn machine_after(&self, routine: &ProgramInstance, material: &Material, steps: u32) -> Interpreter {
        let mut machine = Interpreter::default();
        self.enter(routine, material, &mut machine);
        for _ in 0..steps {
            if machine.run(&routine.program) != Ok(PauseReason::Step) {
                break;
            }
        }
        machine
    }

    /// What the function returns, or [`ERROR_COLOR`] if it fails or that is no number.
    pub fn run<D: From<LightingStep>>(
        self,
        routine: &ProgramInstance,
        surface: &Surface,
        place: Place,
        probe: &mut impl Probe<D>,
    ) -> Result<Rgb, Break> {
        thread_local!(static SPARE: Cell<Interpreter> = Cell::default());
        let (program, found) = (&*routine.program, |found| LightingStep(surface.polygon, found));
        let mut machine = SPARE.take();
        let result = self.enter(routine, surface.material, &mut machine);
        probe.report(&CALL, place, found(LightingValue::Call(self)))?;
        let (mut steps, is_heard) = (0, probe.is_listening());
        let fault = loop {
            steps += 1;
            match machine.run(program) {
                Ok(PauseReason::Step) if is_heard => {
                    let told = program.event(&machine);
                    probe.report(
                        &LINES[program.line(&told) - 1],
                        place,
                        found(LightingValue::Code(CallProgress { told, steps })),
                    )?;
                }
                Ok(PauseReason::Step) => {}
                Ok(_) => break None,
                Err(fault) => break Some(CallProgress { told: program.event(&machine).with_error(fault), steps }),
            }
        };
        let color = Rgb::from(machine.floats(result));
        SPARE.set(machine);
        let Some(fault) = fault.or_else(|| color.is_nan().then(|| self.first_nan(routine, surface.material))) else {
            return Ok(color.clamp(-Rgb::splat(1e6), Rgb::splat(1e6)));
        };
        probe.report(&FAULT, place, found(LightingValue::Code(fault)))?;
        Ok(ERROR_COLOR)
    }

    /// The step that first gives a NaN.
    #[cold]
    fn first_nan(&self, routine: &ProgramInstance, material: &Material) -> CallProgress {
        let (mut machine, mut steps) = (self.machine_after(routine, material, 0), 1);
        while machine.run(&routine.program) == Ok(PauseReason::Step) && !routine.program.made_nan(&machine) {
            steps += 1;
        }
        CallProgress { told: routine.program.event(&machine).with_error(RuntimeError::NotANumber), steps }
    }
}
