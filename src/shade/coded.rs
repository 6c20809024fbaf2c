//! A student's `light`, in place of one light's diffuse and specular terms.

use super::{
    Lighting, Surface,
    phong::{Beam, Found},
};
use crate::{
    base::{Rgb, limits},
    glsl::{Fault, Machine, Pause, Routine, Told},
    scene::{Material, Scene, code::MARKED},
    step::{Line, Place, Probe, Source, Stop, this_source},
};
use glam::{Vec2, Vec3, Vec4Swizzles};
use std::{cell::Cell, sync::LazyLock};

pub const SOURCE: Source = this_source!("coded.rs");

pub const CALL: Line = Line::term("coded-call", 2);
pub const STATEMENT: Line = Line::term("coded-statement", 3);
pub const FAULT: Line = Line::term("coded-fault", 3);
/// A [`STATEMENT`] for each line of the source.
pub static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| STATEMENT.numbered("light"));

/// What a call is given, but for its material's coefficients.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Call {
    /// N, L, V and Il.
    pub parameters: [Vec3; 4],
    /// C, the gloss and P.
    globals: [Vec3; 3],
    uv: Vec2,
}

/// How far a call has come: its latest step, and the number of steps up to that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reached {
    pub told: Told,
    pub steps: u32,
}

impl Call {
    pub fn new(scene: &Scene, surface: &Surface, beam: &Beam) -> Self {
        Self {
            parameters: [surface.normal, beam.toward_light, surface.view, beam.intensity],
            globals: [surface.color(scene), surface.gloss(scene), surface.point.as_vec3()],
            uv: surface.coords.xy(),
        }
    }

    /// Makes a machine ready to run it, and gives the address of the result.
    fn enter(&self, routine: &Routine, material: &Material, machine: &mut Machine) -> u32 {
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
    pub fn after(&self, routine: &Routine, material: &Material, steps: u32) -> Machine {
        let mut machine = Machine::default();
        self.enter(routine, material, &mut machine);
        for _ in 0..steps {
            if machine.run(&routine.program) != Ok(Pause::Step) {
                break;
            }
        }
        machine
    }

    /// What the function returns, or [`MARKED`] if it fails or that is no number.
    pub fn run<D: From<Lighting>>(
        self,
        routine: &Routine,
        surface: &Surface,
        place: Place,
        probe: &mut impl Probe<D>,
    ) -> Result<Rgb, Stop> {
        thread_local!(static SPARE: Cell<Machine> = Cell::default());
        let (program, found) = (&*routine.program, |found| Lighting(surface.polygon, found));
        let mut machine = SPARE.take();
        let result = self.enter(routine, surface.material, &mut machine);
        probe.tell(&CALL, place, found(Found::Call(self)))?;
        let (mut steps, is_heard) = (0, probe.is_listening());
        let fault = loop {
            steps += 1;
            match machine.run(program) {
                Ok(Pause::Step) if is_heard => {
                    let told = program.told(&machine);
                    probe.tell(&LINES[program.line(&told) - 1], place, found(Found::Code(Reached { told, steps })))?;
                }
                Ok(Pause::Step) => {}
                Ok(_) => break None,
                Err(fault) => break Some(Reached { told: program.told(&machine).failing(fault), steps }),
            }
        };
        let color = Rgb::from(machine.floats(result));
        SPARE.set(machine);
        let Some(fault) = fault.or_else(|| color.is_nan().then(|| self.first_nan(routine, surface.material))) else {
            return Ok(color.clamp(-Rgb::splat(1e6), Rgb::splat(1e6)));
        };
        probe.tell(&FAULT, place, found(Found::Code(fault)))?;
        Ok(MARKED)
    }

    /// The step that first gives a NaN.
    #[cold]
    fn first_nan(&self, routine: &Routine, material: &Material) -> Reached {
        let (mut machine, mut steps) = (self.after(routine, material, 0), 1);
        while machine.run(&routine.program) == Ok(Pause::Step) && !routine.program.made_nan(&machine) {
            steps += 1;
        }
        Reached { told: routine.program.told(&machine).failing(Fault::NotANumber), steps }
    }
}
