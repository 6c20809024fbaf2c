//! The undo and redo stacks that the document and the course editor each have.

/// The most steps that can be undone.
const MAX_DEPTH: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryDirection {
    Undo,
    Redo,
}

/// The versions of something before and after its present one, which its owner holds.
pub struct UndoHistory<T> {
    undo_stack: Vec<T>,
    redo_stack: Vec<T>,
}

impl<T> Default for UndoHistory<T> {
    fn default() -> Self {
        Self { undo_stack: Vec::new(), redo_stack: Vec::new() }
    }
}

impl<T> UndoHistory<T> {
    /// Records the version that a change is about to replace.
    pub fn push(&mut self, version: T) {
        self.undo_stack.push(version);
        if self.undo_stack.len() > MAX_DEPTH {
            self.undo_stack.remove(0);
        }
        self.clear_redo();
    }

    /// The version that undo would restore, for a change that is still going on to add to.
    pub fn last_mut(&mut self) -> Option<&mut T> {
        self.undo_stack.last_mut()
    }

    /// The version that undo or redo would restore.
    pub fn peek(&self, direction: HistoryDirection) -> Option<&T> {
        match direction {
            HistoryDirection::Undo => self.undo_stack.last(),
            HistoryDirection::Redo => self.redo_stack.last(),
        }
    }

    /// Takes the version that undo or redo restores, and keeps `present` for the way back.
    pub fn step(&mut self, direction: HistoryDirection, present: T) -> Option<T> {
        let (from, to) = match direction {
            HistoryDirection::Undo => (&mut self.undo_stack, &mut self.redo_stack),
            HistoryDirection::Redo => (&mut self.redo_stack, &mut self.undo_stack),
        };
        let restored = from.pop()?;
        to.push(present);
        Some(restored)
    }

    pub fn clear_redo(&mut self) {
        self.redo_stack.clear();
    }
}
