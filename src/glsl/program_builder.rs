//! A program being made: its memory and its operations so far.

use super::{
    Program, Type,
    interpreter::{Address, ComponentFunction, Operation},
    program::Operand,
    types::Scalar,
};

#[derive(Default)]
pub struct ProgramBuilder {
    pub program: Program,
    /// The memory that has been given out, and those of its words that do not start as 0.
    pub words: u32,
    pub initial: Vec<(u32, u32)>,
    /// The sentence that new operations are from.
    pub statement: usize,
}

impl ProgramBuilder {
    pub fn reserve(&mut self, words: u32) -> u32 {
        let at = self.words;
        // Past this it is refused, so addresses only have to stay clear of overflow.
        self.words = at.saturating_add(words).min(1 << 30);
        at
    }

    pub fn allocate(&mut self, kind: Type) -> (u32, Operand) {
        let at = self.reserve(kind.words());
        (at, Operand { place: Address::Direct(at), kind })
    }

    /// A value that starts with some words, each given with its offset.
    pub fn allocate_with(&mut self, kind: Type, words: &[(u32, u32)]) -> Operand {
        let (at, operand) = self.allocate(kind);
        self.initial.extend(words.iter().map(|&(offset, word)| (at + offset, word)));
        operand
    }

    /// The number of the next operation.
    pub fn next_operation(&self) -> u32 {
        self.program.operations.len() as u32
    }

    /// Adds an operation, and gives its number.
    pub fn add(&mut self, operation: Operation) -> u32 {
        self.program.operations.push(operation);
        self.program.origins.push(self.statement);
        self.next_operation() - 1
    }

    pub fn branch(&mut self, on: &Operand, when: bool) -> u32 {
        let on = self.direct_address(on);
        self.add(Operation::Branch { on, when, to: 0 })
    }

    /// Makes an earlier jump or branch lead here.
    pub fn patch_jump(&mut self, jump: u32) {
        let here = self.next_operation();
        if let Operation::Jump(to) | Operation::Branch { to, .. } = &mut self.program.operations[jump as usize] {
            *to = here;
        }
    }

    pub fn copy(&mut self, to: Address, from: &Operand) {
        self.add(Operation::Copy { to, from: from.place, words: from.kind.words() });
    }

    pub fn copy_to_temporary(&mut self, from: &Operand) -> (u32, Operand) {
        let (at, copy) = self.allocate(from.kind.clone());
        self.copy(copy.place, from);
        (at, copy)
    }

    /// The address of a value, or of a copy where that is not known yet.
    pub fn direct_address(&mut self, operand: &Operand) -> u32 {
        if let Address::Direct(at) = operand.place { at } else { self.copy_to_temporary(operand).0 }
    }

    /// What lies some words into a value.
    pub fn part(&mut self, whole: &Operand, by: u32, kind: Type) -> Operand {
        if let Address::Direct(at) = whole.place {
            return Operand { place: Address::Direct(at + by), kind };
        }
        let to = self.reserve(1);
        self.add(Operation::Offset { to, base: whole.place, by });
        Operand { place: Address::Indirect(to), kind }
    }

    /// Some values, one after another.
    pub fn concatenate(&mut self, kind: Type, parts: &[Operand]) -> Operand {
        let (mut at, whole) = self.allocate(kind);
        for part in parts {
            self.copy(Address::Direct(at), part);
            at += part.kind.words();
        }
        whole
    }

    /// Up to three values, component by component. A scalar stands for each of them.
    pub fn map(&mut self, each: ComponentFunction, scalar: Scalar, operands: &[&Operand]) -> Operand {
        let (rows, columns) = match operands.iter().map(|it| &it.kind).max_by_key(|kind| kind.words()) {
            Some(&Type::Numbers { rows, columns, .. }) => (rows, columns),
            _ => (1, 1),
        };
        let (mut from, mut strides) = ([0; 3], [0; 3]);
        for (i, operand) in operands.iter().enumerate() {
            (from[i], strides[i]) = (self.direct_address(operand), u8::from(operand.kind.words() > 1));
        }
        let (to, result) = self.allocate(Type::Numbers { scalar, rows, columns });
        self.add(Operation::Map { each, to, from, strides, count: (rows * columns) as u8 });
        result
    }

    pub fn dot(&mut self, a: &Operand, b: &Operand) -> Operand {
        let (count, a, b) = (a.kind.words() as u8, self.direct_address(a), self.direct_address(b));
        let (to, result) = self.allocate(Scalar::Float.one());
        self.add(Operation::Dot { to, a, b, stride: 1, count });
        result
    }
}
