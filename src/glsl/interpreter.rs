//! The machine that runs a [`Program`]. GLSL has no recursion, so every value has a fixed address and there is no stack.

use super::{Function, Program, ProgramInstance};
use crate::base::{Text, text};
use glam::Mat4;

/// Where a value is: at an address, or at the one that the word there holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Address {
    Direct(u32),
    Indirect(u32),
}

/// What is done to each component.
pub type ComponentFunction = fn(u32, u32, u32) -> u32;

/// Bare numbers are addresses, but for counts, strides, and the targets of jumps.
#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Copy {
        to: Address,
        from: Address,
        words: u32,
    },
    /// Leaves an address.
    Offset {
        to: u32,
        base: Address,
        by: u32,
    },
    Index {
        to: u32,
        base: Address,
        index: u32,
        count: u32,
        stride: u32,
    },
    /// A scalar has a stride of 0.
    Map {
        each: ComponentFunction,
        to: u32,
        from: [u32; 3],
        strides: [u8; 3],
        count: u8,
    },
    Dot {
        to: u32,
        a: u32,
        b: u32,
        stride: u8,
        count: u8,
    },
    /// The matrix is put in the corner of an identity, and `rows` × `rows` numbers are taken from the result.
    MatrixFunction {
        whole: fn(Mat4) -> Mat4,
        to: u32,
        from: u32,
        size: u8,
        rows: u8,
    },
    RequireDivisor {
        at: u32,
        count: u32,
    },
    Jump(u32),
    Branch {
        on: u32,
        when: bool,
        to: u32,
    },
    Call(u32),
    Return {
        link: u32,
    },
    /// A call of a given function.
    Host(u32),
    /// The end of a statement, with its number among the program's steps.
    Step(u32),
    Fail(RuntimeError),
}

/// Why code cannot go on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuntimeError {
    Index { index: i32, count: u32 },
    DivisionByZero,
    NoReturn,
    OutOfFuel,
    NotANumber,
    Outside { x: i32, y: i32 },
    NoPolygon(i32),
}

impl RuntimeError {
    pub fn message(self) -> Text {
        match self {
            Self::Index { index, count } => text!("glsl-fault-index", index = index, last = count - 1),
            Self::DivisionByZero => text!("glsl-fault-division"),
            Self::NoReturn => text!("glsl-fault-return"),
            Self::OutOfFuel => text!("glsl-fault-endless"),
            Self::NotANumber => text!("glsl-fault-nan"),
            Self::Outside { x, y } => text!("glsl-fault-outside", x = x, y = y),
            Self::NoPolygon(polygon) => text!("glsl-fault-polygon", polygon = polygon),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseReason {
    Step,
    /// The host is to carry out the function with this number.
    Host(usize),
    /// The function that was entered has returned.
    Done,
}

/// What the link of the function that the host called holds.
const HOST: u32 = u32::MAX;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interpreter {
    pub memory: Vec<u32>,
    next: u32,
    /// The operation that it last paused or failed at.
    pub latest: u32,
    /// The operations that it may still carry out.
    pub fuel: i64,
}

impl Interpreter {
    /// Gives all memory its first values.
    pub fn reset(&mut self, ProgramInstance { program, values }: &ProgramInstance) {
        self.memory.clone_from(&program.memory);
        for (uniform, value) in program.uniforms.iter().zip(values) {
            self.memory[uniform.address as usize] = value.to_bits();
        }
    }

    pub fn enter(&mut self, function: &Function, fuel: i64) {
        (self.next, self.latest, self.fuel) = (function.entry, function.entry, fuel);
        self.memory[function.link as usize] = HOST;
    }

    #[inline]
    pub fn floats<const N: usize>(&self, at: u32) -> [f32; N] {
        std::array::from_fn(|i| f32::from_bits(self.memory[at as usize + i]))
    }

    #[inline]
    pub fn set_floats(&mut self, at: u32, values: &[f32]) {
        self.memory[at as usize..].iter_mut().zip(values).for_each(|(word, value)| *word = value.to_bits());
    }

    /// The memory from a place on.
    pub fn memory_from(&self, place: Address) -> &[u32] {
        &self.memory[address(&self.memory, place)..]
    }

    /// Runs to the next pause.
    pub fn run(&mut self, program: &Program) -> Result<PauseReason, RuntimeError> {
        let (memory, mut next, mut fuel) = (&mut self.memory[..], self.next, self.fuel);
        let (latest, outcome) = loop {
            let now = next;
            (next, fuel) = (now + 1, fuel - 1);
            match program.operations[now as usize] {
                Operation::Copy { to, from, words } => {
                    let (to, from) = (address(memory, to), address(memory, from));
                    match words {
                        1 => memory[to] = memory[from],
                        3 => memory.copy_within(from..from + 3, to),
                        _ => memory.copy_within(from..from + words as usize, to),
                    }
                    fuel -= i64::from(words / 16);
                }
                Operation::Offset { to, base, by } => memory[to as usize] = address(memory, base) as u32 + by,
                Operation::Index { to, base, index, count, stride } => {
                    let index = memory[index as usize];
                    if index >= count {
                        break (now, Err(RuntimeError::Index { index: index.cast_signed(), count }));
                    }
                    memory[to as usize] = address(memory, base) as u32 + index * stride;
                }
                Operation::Map { each, to, from, strides, count } => {
                    for i in 0..usize::from(count) {
                        let word = |k: usize| memory[from[k] as usize + i * usize::from(strides[k])];
                        memory[to as usize + i] = each(word(0), word(1), word(2));
                    }
                }
                Operation::Dot { to, a, b, stride, count } => {
                    let float = |at: u32, i: u8| f32::from_bits(memory[at as usize + usize::from(i)]);
                    let sum: f32 = (0..count).map(|i| float(a, i * stride) * float(b, i)).sum();
                    memory[to as usize] = sum.to_bits();
                }
                Operation::MatrixFunction { whole, to, from, size, rows } => {
                    let (mut columns, size, rows) =
                        (Mat4::IDENTITY.to_cols_array_2d(), usize::from(size), usize::from(rows));
                    (0..size * size)
                        .for_each(|i| columns[i / size][i % size] = f32::from_bits(memory[from as usize + i]));
                    let columns = whole(Mat4::from_cols_array_2d(&columns)).to_cols_array_2d();
                    (0..rows * rows).for_each(|i| memory[to as usize + i] = columns[i / rows][i % rows].to_bits());
                }
                Operation::RequireDivisor { at, count } => {
                    if memory[at as usize..][..count as usize].contains(&0) {
                        break (now, Err(RuntimeError::DivisionByZero));
                    }
                }
                Operation::Jump(to) => next = to,
                Operation::Branch { on, when, to } => {
                    if (memory[on as usize] != 0) == when {
                        next = to;
                    }
                }
                Operation::Call(function) => {
                    let function = &program.functions[function as usize];
                    (memory[function.link as usize], next) = (next, function.entry);
                }
                Operation::Return { link } if memory[link as usize] == HOST => break (now, Ok(PauseReason::Done)),
                Operation::Return { link } => next = memory[link as usize],
                Operation::Host(function) => break (now, Ok(PauseReason::Host(function as usize))),
                // Every loop and every function has a step.
                Operation::Step(_) if fuel < 0 => break (now, Err(RuntimeError::OutOfFuel)),
                Operation::Step(_) => break (now, Ok(PauseReason::Step)),
                Operation::Fail(fault) => break (now, Err(fault)),
            }
        };
        (self.latest, self.next, self.fuel) = (latest, next, fuel);
        outcome
    }
}

#[inline(always)]
fn address(memory: &[u32], place: Address) -> usize {
    match place {
        Address::Direct(at) => at as usize,
        Address::Indirect(at) => memory[at as usize] as usize,
    }
}
