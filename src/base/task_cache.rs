//! A keyed cache of sliced tasks, for code that asks for the same result again and again until it is ready.

use super::sliced_task::{SLICE, SlicedTask};
use std::{
    any::{Any, TypeId},
    collections::BTreeMap,
    sync::Arc,
};

type AnyValue = dyn Any + Send + Sync;

enum EntryState {
    Running(SlicedTask<Arc<AnyValue>>),
    Finished(Arc<AnyValue>),
}

struct CacheEntry {
    key: Box<AnyValue>,
    state: EntryState,
    /// Whether it has been asked for since the last call of [`TaskCache::cancel_unrequested`].
    is_requested: bool,
}

impl CacheEntry {
    fn advance(&mut self) {
        if let EntryState::Running(task) = &mut self.state
            && let Some(result) = task.advance(SLICE)
        {
            self.state = EntryState::Finished(result);
        }
    }

    fn is_running(&self) -> bool {
        matches!(self.state, EntryState::Running(_))
    }

    fn result<V: Send + Sync + 'static>(&self) -> Option<Arc<V>> {
        match &self.state {
            EntryState::Running(_) => None,
            EntryState::Finished(result) => Arc::clone(result).downcast().ok(),
        }
    }
}

/// Holds one task for each type of result, with the key that the task was started for. Asking for the same type of
/// result with another key drops that task and starts a new one, so outdated work is never finished.
#[derive(Default)]
pub struct TaskCache {
    entries: BTreeMap<TypeId, CacheEntry>,
}

impl TaskCache {
    /// Returns the result for `key` if it is ready, and keeps it for the next call.
    ///
    /// A new key starts a task and runs its first slice. [`TaskCache::advance_all`] runs the rest.
    pub fn get<K, V, F>(&mut self, key: K, start: impl FnOnce() -> F) -> Option<Arc<V>>
    where
        K: PartialEq + Send + Sync + 'static,
        V: Send + Sync + 'static,
        F: Future<Output = V> + Send + 'static,
    {
        let is_new = self.start_if_new(key, start);
        let entry = self.entries.get_mut(&TypeId::of::<V>())?;
        entry.is_requested = true;
        if is_new {
            entry.advance();
        }
        entry.result()
    }

    /// Runs one slice of the task for `key`, starting it if need be. The last slice takes the result out of the cache.
    pub fn advance<K, V, F>(&mut self, key: K, start: impl FnOnce() -> F) -> Option<V>
    where
        K: PartialEq + Send + Sync + 'static,
        V: Send + Sync + 'static,
        F: Future<Output = V> + Send + 'static,
    {
        self.start_if_new(key, start);
        let entry = self.entries.get_mut(&TypeId::of::<V>())?;
        entry.advance();
        let result = entry.result()?;
        self.remove::<V>();
        Arc::into_inner(result)
    }

    /// Starts a task unless there is one for `key` already. Returns whether it did.
    fn start_if_new<K, V, F>(&mut self, key: K, start: impl FnOnce() -> F) -> bool
    where
        K: PartialEq + Send + Sync + 'static,
        V: Send + Sync + 'static,
        F: Future<Output = V> + Send + 'static,
    {
        let result_type = TypeId::of::<V>();
        if self.entries.get(&result_type).is_some_and(|entry| entry.key.downcast_ref() == Some(&key)) {
            return false;
        }
        let future = start();
        let state = EntryState::Running(SlicedTask::new(async { Arc::new(future.await) as Arc<AnyValue> }));
        self.entries.insert(result_type, CacheEntry { key: Box::new(key), state, is_requested: true });
        true
    }

    /// Drops the task, or the result, of type `V`.
    pub fn remove<V: 'static>(&mut self) {
        self.entries.remove(&TypeId::of::<V>());
    }

    pub fn is_busy(&self) -> bool {
        self.entries.values().any(CacheEntry::is_running)
    }

    /// Runs one slice of each unfinished task. Returns whether any of them finished.
    pub fn advance_all(&mut self) -> bool {
        let mut has_finished_any = false;
        for entry in self.entries.values_mut().filter(|entry| entry.is_running()) {
            entry.advance();
            has_finished_any |= !entry.is_running();
        }
        has_finished_any
    }

    /// Drops the unfinished tasks that have not been asked for since the last call.
    pub fn cancel_unrequested(&mut self) {
        self.entries.retain(|_, entry| entry.is_requested || !entry.is_running());
        for entry in self.entries.values_mut() {
            entry.is_requested = false;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{clock, sliced_task::pause};

    /// Takes two slices when each pause uses up a slice's budget.
    async fn slowly<T>(result: T) -> T {
        pause().await;
        result
    }

    #[test]
    fn a_task_starts_again_when_another_key_is_asked_for() {
        let mut cache = TaskCache::default();
        let results = clock::simulated(SLICE, || [1, 2, 2, 2, 1, 1].map(|key| cache.advance(key, || slowly(2 * key))));
        assert_eq!(results, [None, None, Some(4), None, None, Some(2)]);
    }

    #[test]
    fn a_result_is_kept_for_its_key_beside_results_of_other_types() {
        clock::simulated(SLICE, || {
            let mut cache = TaskCache::default();
            assert_eq!(cache.get('a', || slowly(1)), None);
            assert_eq!(cache.get('b', || slowly("text")), None);
            assert!(cache.advance_all());
            assert!(!cache.is_busy());
            assert_eq!(cache.get('a', || slowly(2)).as_deref(), Some(&1));
            assert_eq!(cache.get('b', || slowly("other")).as_deref(), Some(&"text"));
            assert_eq!(cache.get('c', || slowly(3)), None);
        });
    }

    #[test]
    fn only_unfinished_tasks_are_cancelled_when_nobody_asks_for_them() {
        clock::simulated(SLICE, || {
            let mut cache = TaskCache::default();
            cache.get('a', || async { "finished" });
            cache.get('a', || slowly(1));
            cache.cancel_unrequested();
            cache.get('a', || slowly(1));
            cache.cancel_unrequested();
            assert!(cache.is_busy());
            cache.cancel_unrequested();
            assert!(!cache.is_busy());
            assert_eq!(cache.get('a', || slowly("again")).as_deref(), Some(&"finished"));
        });
    }
}
