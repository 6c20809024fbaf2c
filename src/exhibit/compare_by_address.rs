//! Comparing shared values by address, which is how a cache tells one scene from the next.

use std::sync::{Arc, Weak};

/// A key that stands for one shared value, and does not keep it alive. Two are equal if they are of the same `Arc`.
pub struct Identity<T: ?Sized>(Weak<T>);

impl<T: ?Sized> Identity<T> {
    pub fn of(shared: &Arc<T>) -> Self {
        Self(Arc::downgrade(shared))
    }
}

impl<T: ?Sized> PartialEq for Identity<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl<T: ?Sized> Clone for Identity<T> {
    fn clone(&self) -> Self {
        Self(Weak::clone(&self.0))
    }
}

impl<T> Default for Identity<T> {
    fn default() -> Self {
        Self(Weak::new())
    }
}
