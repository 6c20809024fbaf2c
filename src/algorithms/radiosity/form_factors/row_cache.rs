//! The cache of the rows that have been measured. What it keeps changes how long a run takes, but never its result.

use super::{FormFactorRow, hemicube::DeltaFormFactors};
use crate::algorithms::radiosity::mesh::PatchIx;
use std::{
    collections::VecDeque,
    sync::{
        Arc, Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

/// The most memory that the permanent rows may take.
const MEMORY_CAP: usize = 400 << 20;

/// The first rows are kept permanently, since a solver comes back to each in turn. Beyond the cap, only the most recent
/// rows are kept.
pub struct RowCache {
    permanent: Vec<OnceLock<Arc<FormFactorRow>>>,
    bytes: AtomicUsize,
    recent: Mutex<VecDeque<(PatchIx, Arc<FormFactorRow>)>>,
    /// The delta form factors for the resolution that was used last.
    deltas: Mutex<Option<Arc<DeltaFormFactors>>>,
}

impl RowCache {
    pub const MAX_RECENT: usize = 256;

    pub fn new(patches: usize) -> Self {
        Self {
            permanent: vec![OnceLock::new(); patches],
            bytes: AtomicUsize::new(0),
            recent: Mutex::default(),
            deltas: Mutex::default(),
        }
    }

    pub fn deltas(&self, resolution: u32) -> Arc<DeltaFormFactors> {
        let mut kept = self.deltas.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|deltas| deltas.resolution != resolution);
        Arc::clone(kept.get_or_insert_with(|| Arc::new(DeltaFormFactors::new(resolution))))
    }

    fn recent(&self) -> MutexGuard<'_, VecDeque<(PatchIx, Arc<FormFactorRow>)>> {
        self.recent.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_full(&self) -> bool {
        self.bytes.load(Ordering::Relaxed) >= MEMORY_CAP
    }

    pub fn get(&self, i: PatchIx) -> Option<Arc<FormFactorRow>> {
        let lately = || self.recent().iter().find(|entry| entry.0 == i).map(|entry| Arc::clone(&entry.1));
        self.permanent[i.index()].get().cloned().or_else(|| self.is_full().then(lately)?)
    }

    pub fn insert(&self, i: PatchIx, row: FormFactorRow) -> Arc<FormFactorRow> {
        let row = Arc::new(row);
        if self.is_full() {
            let mut recent = self.recent();
            recent.truncate(Self::MAX_RECENT - 1);
            recent.push_front((i, Arc::clone(&row)));
        } else if self.permanent[i.index()].set(Arc::clone(&row)).is_ok() {
            self.bytes.fetch_add(size_of_val(&row.factors[..]), Ordering::Relaxed);
        }
        row
    }
}
