//! What panels work out for themselves and ask for again, such as a ray tree or a run of every solver.
//!
//! One result of each type is kept, with the key that it was made for. Long work is done in slices.

use crate::base::sliced_task;
use std::{
    any::{Any, TypeId},
    cell::RefCell,
    collections::HashMap,
    sync::{Arc, Weak},
};

type Outcome = Arc<dyn Any + Send + Sync>;

enum Work {
    Going(Box<dyn FnMut() -> Option<Outcome> + Send>),
    Done(Outcome),
}

struct Slot {
    key: Box<dyn Any + Send>,
    work: Work,
}

/// See the module.
#[derive(Default)]
pub struct TaskCache {
    slots: RefCell<HashMap<TypeId, Slot>>,
    /// The results that have been asked for since [`TaskCache::forget_unasked`].
    asked: RefCell<Vec<TypeId>>,
}

impl TaskCache {
    /// The result for `key`. If there is none, `begin` gives work toward it, of which one slice is done at once.
    pub(super) fn get<K, V, F>(&self, key: K, begin: impl FnOnce() -> F) -> Option<Arc<V>>
    where
        K: PartialEq + Send + 'static,
        V: Send + Sync + 'static,
        F: Future<Output = V> + Send + 'static,
    {
        let kind = TypeId::of::<V>();
        self.asked.borrow_mut().push(kind);
        if self.slots.borrow().get(&kind).is_none_or(|slot| slot.key.downcast_ref() != Some(&key)) {
            let future = begin();
            let mut work = sliced_task::in_slices(async { Arc::new(future.await) as Outcome });
            let work = work().map_or_else(|| Work::Going(Box::new(work)), Work::Done);
            self.slots.borrow_mut().insert(kind, Slot { key: Box::new(key), work });
        }
        match &self.slots.borrow()[&kind].work {
            Work::Done(outcome) => Arc::clone(outcome).downcast().ok(),
            Work::Going(_) => None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.slots.borrow().values().any(|slot| matches!(slot.work, Work::Going(_)))
    }

    /// Does a slice of each unfinished piece of work, and says whether that finished any.
    pub fn pump(&mut self) -> bool {
        let mut finished = false;
        for slot in self.slots.get_mut().values_mut() {
            if let Work::Going(work) = &mut slot.work
                && let Some(outcome) = work()
            {
                (slot.work, finished) = (Work::Done(outcome), true);
            }
        }
        finished
    }

    /// Gives up the unfinished work that no panel has asked for since the last call.
    pub fn cancel_unrequested(&mut self) {
        let asked = self.asked.take();
        self.slots.get_mut().retain(|kind, slot| asked.contains(kind) || matches!(slot.work, Work::Done(_)));
    }
}

/// A key that stands for one shared thing, and does not keep it alive.
pub struct Identity<T>(Weak<T>);

impl<T> Identity<T> {
    pub fn of(shared: &Arc<T>) -> Self {
        Self(Arc::downgrade(shared))
    }
}

impl<T> PartialEq for Identity<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl<T> Clone for Identity<T> {
    fn clone(&self) -> Self {
        Self(Weak::clone(&self.0))
    }
}

impl<T> Default for Identity<T> {
    fn default() -> Self {
        Self(Weak::new())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn slow(answer: u32) -> u32 {
        std::thread::sleep(sliced_task::SLICE);
        sliced_task::pause().await;
        answer
    }

    #[test]
    fn work_is_finished_by_pumping_kept_for_its_key_and_given_up_when_nobody_asks() {
        let mut memo = TaskCache::default();
        assert_eq!(memo.get('a', || slow(1)), None);
        assert!(memo.pump() && !memo.is_busy());
        assert_eq!(memo.get('a', || slow(2)).as_deref(), Some(&1));
        assert_eq!(memo.get('b', || slow(3)), None);
        memo.cancel_unrequested();
        assert!(memo.is_busy());
        memo.cancel_unrequested();
        assert!(!memo.is_busy());
    }
}
