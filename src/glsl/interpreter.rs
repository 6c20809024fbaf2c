//! The interpreter that runs a [`Program`]. GLSL has no recursion, so every value has a fixed address and there is no
//! stack.

use super::{Function, Program, ProgramInstance};
use crate::base::{Text, text};
use glam::Mat4;

/// The location of a value: an address, or the address that is stored at an address.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Address {
    Direct(u32),
    Indirect(u32),
}

/// A function that is applied to each component of up to three operands.
pub type ComponentFunction = fn(u32, u32, u32) -> u32;

/// One instruction. A plain number is an address, unless it is a count, a stride or the target of a jump.
#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Copy {
        to: Address,
        from: Address,
        words: u32,
    },
    /// Stores the address `base + by` at `to`.
    Offset {
        to: u32,
        base: Address,
        by: u32,
    },
    /// Checks an index against `count`, and stores the address of that item at `to`.
    Index {
        to: u32,
        base: Address,
        index: u32,
        count: u32,
        stride: u32,
    },
    /// Applies a function to each component. A scalar operand has a stride of 0.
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
    /// Pads a `size` × `size` matrix to 4 × 4 with the identity, applies a function, and stores `rows` × `rows` numbers
    /// of the result.
    MatrixFunction {
        function: fn(Mat4) -> Mat4,
        to: u32,
        from: u32,
        size: u8,
        rows: u8,
    },
    /// Fails if any of `count` words is zero.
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
    /// Calls a predefined function, which the host implements.
    Host(u32),
    /// Ends a statement. The number indexes the program's steps.
    Step(u32),
    Fail(RuntimeError),
}

/// An error that stops a running program.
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
    /// The host must run the predefined function with this number.
    Host(usize),
    /// The function that was entered has returned.
    Done,
}

/// The return address of a function that the host called.
const HOST: u32 = u32::MAX;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interpreter {
    pub memory: Vec<u32>,
    /// The index of the next operation.
    next: u32,
    /// The index of the operation at which it last paused or failed.
    pub latest: u32,
    /// The number of operations that it may still run.
    pub fuel: i64,
}

impl Interpreter {
    /// Sets all memory to its initial values.
    pub fn reset(&mut self, ProgramInstance { program, values }: &ProgramInstance) {
        self.memory.clone_from(&program.memory);
        for (uniform, value) in program.uniforms.iter().zip(values) {
            self.memory[uniform.address as usize] = value.to_bits();
        }
    }

    pub fn enter(&mut self, function: &Function, fuel: i64) {
        self.next = function.entry;
        self.latest = function.entry;
        self.fuel = fuel;
        self.memory[function.link as usize] = HOST;
    }

    #[inline]
    pub fn floats<const N: usize>(&self, at: u32) -> [f32; N] {
        std::array::from_fn(|i| f32::from_bits(self.memory[at as usize + i]))
    }

    #[inline]
    pub fn set_floats(&mut self, at: u32, values: &[f32]) {
        for (word, value) in self.memory[at as usize..].iter_mut().zip(values) {
            *word = value.to_bits();
        }
    }

    /// Returns the memory from an address onward.
    pub fn memory_from(&self, address: Address) -> &[u32] {
        &self.memory[resolve(&self.memory, address)..]
    }

    /// Runs to the next pause.
    pub fn run(&mut self, program: &Program) -> Result<PauseReason, RuntimeError> {
        let memory = &mut self.memory[..];
        let mut next = self.next;
        let mut fuel = self.fuel;
        let (latest, outcome) = loop {
            let current = next;
            next += 1;
            fuel -= 1;
            match program.operations[current as usize] {
                Operation::Copy { to, from, words } => {
                    let to = resolve(memory, to);
                    let from = resolve(memory, from);
                    match words {
                        1 => memory[to] = memory[from],
                        3 => memory.copy_within(from..from + 3, to),
                        _ => memory.copy_within(from..from + words as usize, to),
                    }
                    fuel -= i64::from(words / 16);
                }
                Operation::Offset { to, base, by } => memory[to as usize] = resolve(memory, base) as u32 + by,
                Operation::Index { to, base, index, count, stride } => {
                    let index = memory[index as usize];
                    if index >= count {
                        break (current, Err(RuntimeError::Index { index: index.cast_signed(), count }));
                    }
                    memory[to as usize] = resolve(memory, base) as u32 + index * stride;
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
                Operation::MatrixFunction { function, to, from, size, rows } => {
                    let mut columns = Mat4::IDENTITY.to_cols_array_2d();
                    let size = usize::from(size);
                    let rows = usize::from(rows);
                    for i in 0..size * size {
                        columns[i / size][i % size] = f32::from_bits(memory[from as usize + i]);
                    }
                    let columns = function(Mat4::from_cols_array_2d(&columns)).to_cols_array_2d();
                    for i in 0..rows * rows {
                        memory[to as usize + i] = columns[i / rows][i % rows].to_bits();
                    }
                }
                Operation::RequireDivisor { at, count } => {
                    if memory[at as usize..][..count as usize].contains(&0) {
                        break (current, Err(RuntimeError::DivisionByZero));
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
                    memory[function.link as usize] = next;
                    next = function.entry;
                }
                Operation::Return { link } if memory[link as usize] == HOST => break (current, Ok(PauseReason::Done)),
                Operation::Return { link } => next = memory[link as usize],
                Operation::Host(function) => break (current, Ok(PauseReason::Host(function as usize))),
                // Every loop and every function contains a step, so it is enough to check the fuel here.
                Operation::Step(_) if fuel < 0 => break (current, Err(RuntimeError::OutOfFuel)),
                Operation::Step(_) => break (current, Ok(PauseReason::Step)),
                Operation::Fail(error) => break (current, Err(error)),
            }
        };
        self.latest = latest;
        self.next = next;
        self.fuel = fuel;
        outcome
    }
}

#[inline(always)]
fn resolve(memory: &[u32], address: Address) -> usize {
    match address {
        Address::Direct(at) => at as usize,
        Address::Indirect(at) => memory[at as usize] as usize,
    }
}
