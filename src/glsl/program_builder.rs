//! Building a program: allocating its memory and appending its operations.

use super::{
    Program, Type,
    interpreter::{Address, ComponentFunction, Operation},
    program::Operand,
    types::Scalar,
};

#[derive(Default)]
pub struct ProgramBuilder {
    pub program: Program,
    /// The number of words of memory allocated so far.
    pub words: u32,
    /// The address and initial value of each word that does not start as 0.
    pub initial: Vec<(u32, u32)>,
    /// The statement that new operations belong to.
    pub statement: usize,
}

impl ProgramBuilder {
    pub fn reserve(&mut self, words: u32) -> u32 {
        let at = self.words;
        // A program this large is refused later, so here the addresses only have to avoid overflow.
        self.words = at.saturating_add(words).min(1 << 30);
        at
    }

    pub fn allocate(&mut self, kind: Type) -> (u32, Operand) {
        let at = self.reserve(kind.words());
        (at, Operand { address: Address::Direct(at), kind })
    }

    /// Allocates a value with some initial words, each given with its offset.
    pub fn allocate_with(&mut self, kind: Type, words: &[(u32, u32)]) -> Operand {
        let (at, operand) = self.allocate(kind);
        self.initial.extend(words.iter().map(|&(offset, word)| (at + offset, word)));
        operand
    }

    /// Returns the index that the next operation will have.
    pub fn next_operation(&self) -> u32 {
        self.program.operations.len() as u32
    }

    /// Appends an operation, and returns its index.
    pub fn add(&mut self, operation: Operation) -> u32 {
        self.program.operations.push(operation);
        self.program.origins.push(self.statement);
        self.next_operation() - 1
    }

    pub fn branch(&mut self, on: &Operand, when: bool) -> u32 {
        let on = self.direct_address(on);
        self.add(Operation::Branch { on, when, to: 0 })
    }

    /// Points an earlier jump or branch at the next operation.
    pub fn patch_jump(&mut self, jump: u32) {
        let here = self.next_operation();
        if let Operation::Jump(to) | Operation::Branch { to, .. } = &mut self.program.operations[jump as usize] {
            *to = here;
        }
    }

    pub fn copy(&mut self, to: Address, from: &Operand) {
        self.add(Operation::Copy { to, from: from.address, words: from.kind.words() });
    }

    pub fn copy_to_temporary(&mut self, from: &Operand) -> (u32, Operand) {
        let (at, copy) = self.allocate(from.kind.clone());
        self.copy(copy.address, from);
        (at, copy)
    }

    /// Returns the fixed address of a value. One whose address is known only at run time is first copied to a
    /// temporary.
    pub fn direct_address(&mut self, operand: &Operand) -> u32 {
        if let Address::Direct(at) = operand.address { at } else { self.copy_to_temporary(operand).0 }
    }

    /// Returns the part of a value that starts `by` words into it.
    pub fn part(&mut self, whole: &Operand, by: u32, kind: Type) -> Operand {
        if let Address::Direct(at) = whole.address {
            return Operand { address: Address::Direct(at + by), kind };
        }
        let to = self.reserve(1);
        self.add(Operation::Offset { to, base: whole.address, by });
        Operand { address: Address::Indirect(to), kind }
    }

    /// Copies `parts`, one after another, into a new value.
    pub fn concatenate(&mut self, kind: Type, parts: &[Operand]) -> Operand {
        let (mut at, whole) = self.allocate(kind);
        for part in parts {
            self.copy(Address::Direct(at), part);
            at += part.kind.words();
        }
        whole
    }

    /// Applies a function to each component of up to three operands. A scalar operand is used for every component.
    pub fn map(&mut self, each: ComponentFunction, scalar: Scalar, operands: &[&Operand]) -> Operand {
        let (rows, columns) = match operands.iter().map(|it| &it.kind).max_by_key(|kind| kind.words()) {
            Some(&Type::Numbers { rows, columns, .. }) => (rows, columns),
            _ => (1, 1),
        };
        let mut from = [0; 3];
        let mut strides = [0; 3];
        for (i, operand) in operands.iter().enumerate() {
            from[i] = self.direct_address(operand);
            strides[i] = u8::from(operand.kind.words() > 1);
        }
        let (to, result) = self.allocate(Type::Numbers { scalar, rows, columns });
        self.add(Operation::Map { each, to, from, strides, count: (rows * columns) as u8 });
        result
    }

    pub fn dot(&mut self, a: &Operand, b: &Operand) -> Operand {
        let count = a.kind.words() as u8;
        let a = self.direct_address(a);
        let b = self.direct_address(b);
        let (to, result) = self.allocate(Scalar::Float.one());
        self.add(Operation::Dot { to, a, b, stride: 1, count });
        result
    }
}
