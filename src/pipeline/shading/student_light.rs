//! Calls a student's GLSL function `light`, which replaces the diffuse and specular terms of each light.

use super::{
    LightingStep, Surface,
    phong::{LightTerms, LightingValue},
};
use crate::{
    base::{Rgb, limits},
    glsl::{Interpreter, PauseReason, Program, ProgramInstance, RuntimeError, StatementEvent},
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

/// The inputs of one call, apart from the material's coefficients.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LightCall {
    /// N, L, V and Il.
    pub parameters: [Vec3; 4],
    /// C, the gloss and P.
    globals: [Vec3; 3],
    uv: Vec2,
}

/// How far a call has run: its latest statement, and the number of steps up to and including it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CallProgress {
    pub event: StatementEvent,
    pub steps: u32,
}

impl LightCall {
    pub fn new(scene: &Scene, surface: &Surface, terms: &LightTerms) -> Self {
        Self {
            parameters: [surface.normal, terms.toward_light, surface.view, terms.intensity],
            globals: [surface.color(scene), surface.gloss(scene), surface.point.as_vec3()],
            uv: surface.coords.xy(),
        }
    }

    /// Prepares an interpreter to run this call, and returns the address of the result.
    fn enter(&self, instance: &ProgramInstance, material: &Material, interpreter: &mut Interpreter) -> u32 {
        let light = instance.program.entry(0).expect("it would not have compiled");
        interpreter.reset(instance);
        let [color, gloss, point] = self.globals;
        let Material { ka, kd, ks, n, .. } = material;
        interpreter.set_floats(0, [color, gloss, point, *ka, *kd, *ks].map(|vector| vector.to_array()).as_flattened());
        interpreter.set_floats(18, &[self.uv.x, self.uv.y, *n]);
        interpreter.set_floats(light.parameters, self.parameters.map(|vector| vector.to_array()).as_flattened());
        interpreter.enter(light, limits::LIGHT_OPERATIONS);
        light.result
    }

    /// Returns the interpreter after `steps` steps, or at the end of the call if that comes first.
    pub fn interpreter_after(&self, instance: &ProgramInstance, material: &Material, steps: u32) -> Interpreter {
        let mut interpreter = Interpreter::default();
        self.enter(instance, material, &mut interpreter);
        for _ in 0..steps {
            if interpreter.run(&instance.program) != Ok(PauseReason::Step) {
                break;
            }
        }
        interpreter
    }

    /// Runs the call and returns its result, or [`ERROR_COLOR`] if it fails or returns NaN.
    pub fn run<D: From<LightingStep>>(
        self,
        instance: &ProgramInstance,
        surface: &Surface,
        place: Place,
        probe: &mut impl Probe<D>,
    ) -> Result<Rgb, Break> {
        thread_local!(static SPARE: Cell<Interpreter> = Cell::default());
        let program = &*instance.program;
        let step = |value| LightingStep(surface.polygon, value);
        let mut call = RunningCall { program, interpreter: SPARE.take(), steps: 0, error: None };
        let result = self.enter(instance, surface.material, &mut call.interpreter);
        probe.report(&CALL, place, step(LightingValue::Call(self)))?;
        if probe.is_listening() {
            while let Some(progress) = call.run_and_describe_statement() {
                probe.report(&LINES[program.line(&progress.event) - 1], place, step(LightingValue::Code(progress)))?;
            }
        } else {
            while call.run_statement() {}
        }
        let mut color = Rgb::from(call.interpreter.floats(result));
        let mut failure = call.failure();
        SPARE.set(call.interpreter);
        if failure.is_none() && color.is_nan() {
            failure = Some(self.first_nan(instance, surface.material));
        }
        if let Some(failure) = failure {
            color = ERROR_COLOR;
            probe.report(&FAULT, place, step(LightingValue::Code(failure)))?;
        } else {
            // No result may be as large as the error colour, or it could be mistaken for an error.
            color = color.clamp(-Rgb::splat(1e6), Rgb::splat(1e6));
        }
        Ok(color)
    }

    /// Runs the call again to find the first step that produces a NaN.
    #[cold]
    fn first_nan(&self, instance: &ProgramInstance, material: &Material) -> CallProgress {
        let mut interpreter = self.interpreter_after(instance, material, 0);
        let mut steps = 1;
        while interpreter.run(&instance.program) == Ok(PauseReason::Step) && !instance.program.made_nan(&interpreter) {
            steps += 1;
        }
        CallProgress { event: instance.program.event(&interpreter).with_error(RuntimeError::NotANumber), steps }
    }
}

/// A call that is being run one statement at a time.
struct RunningCall<'a> {
    program: &'a Program,
    interpreter: Interpreter,
    steps: u32,
    error: Option<RuntimeError>,
}

impl RunningCall<'_> {
    /// Runs the next statement. Returns `false` if the call has returned or failed instead.
    #[inline]
    fn run_statement(&mut self) -> bool {
        self.steps += 1;
        match self.interpreter.run(self.program) {
            Ok(reason) => reason == PauseReason::Step,
            Err(error) => {
                self.error = Some(error);
                false
            }
        }
    }

    #[inline]
    fn run_and_describe_statement(&mut self) -> Option<CallProgress> {
        self.run_statement().then(|| CallProgress { event: self.program.event(&self.interpreter), steps: self.steps })
    }

    /// Returns the step at which the call failed, if it did.
    #[inline]
    fn failure(&self) -> Option<CallProgress> {
        let error = self.error?;
        Some(CallProgress { event: self.program.event(&self.interpreter).with_error(error), steps: self.steps })
    }
}
