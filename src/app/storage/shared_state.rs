//! [`SharedState`], which lists the parts of the state that are stored and that all windows share.

use super::{shared_text::SharedText, store::Store, store_writer::StoreWriter};
use crate::{
    app::{preferences::Preferences, state::State},
    base::Problem,
    teaching::{assignment::CollectedHandIns, progress::Progress},
};
use std::{collections::BTreeMap, sync::Arc};

/// Texts by the names that they are stored under.
pub type StoredTexts = BTreeMap<String, String>;

/// Each field is a [`SharedText`].
#[derive(Clone, Default, PartialEq)]
pub struct SharedState {
    pub preferences: Preferences,
    pub progress: Arc<Progress>,
    pub hand_ins: Arc<CollectedHandIns>,
}

impl SharedState {
    pub const NAMES: &[&str] = &[Preferences::NAME, Progress::NAME, CollectedHandIns::NAME];

    pub fn of(state: &State) -> Self {
        Self {
            preferences: state.preferences.clone(),
            progress: Arc::clone(&state.progress),
            hand_ins: Arc::clone(&state.gradebook.hand_ins),
        }
    }

    pub fn apply_to(self, state: &mut State) {
        state.preferences.take_typed_text(self.preferences);
        state.progress = self.progress;
        state.gradebook.hand_ins = self.hand_ins;
    }

    pub(super) fn merged(base: &Self, ours: &Self, theirs: &Self) -> Self {
        Self {
            preferences: SharedText::merged(&base.preferences, &ours.preferences, &theirs.preferences),
            progress: SharedText::merged(&base.progress, &ours.progress, &theirs.progress),
            hand_ins: SharedText::merged(&base.hand_ins, &ours.hand_ins, &theirs.hand_ins),
        }
    }

    pub(super) fn read(reader: &mut TextReader) -> Self {
        Self { preferences: reader.read(), progress: reader.read(), hand_ins: reader.read() }
    }

    pub(super) fn to_texts(&self) -> Result<StoredTexts, Problem> {
        Ok([named_text(&self.preferences)?, named_text(&self.progress)?, named_text(&self.hand_ins)?].into())
    }

    /// Merges this with what is stored, and stores the result. `base` is what this window last knew to be stored.
    pub(super) fn save(&mut self, base: &mut Self, store: &dyn Store, writer: &mut StoreWriter) -> Result<(), Problem> {
        let results = [
            writer.merge_and_write(store, &mut base.progress, &mut self.progress),
            writer.merge_and_write(store, &mut base.hand_ins, &mut self.hand_ins),
            writer.merge_and_write(store, &mut base.preferences, &mut self.preferences),
        ];
        results.into_iter().collect()
    }
}

fn named_text<T: SharedText>(value: &T) -> Result<(String, String), Problem> {
    Ok((T::NAME.to_owned(), value.to_text()?))
}

/// Reads shared texts from a store or a backup. One that is missing or damaged is read as its default.
pub(super) struct TextReader<'a> {
    pub get: &'a dyn Fn(&str) -> Option<Result<String, Problem>>,
    /// The names of the damaged texts, each with what is wrong with it.
    pub damaged: Vec<(&'static str, Problem)>,
}

impl TextReader<'_> {
    fn read<T: SharedText>(&mut self) -> T {
        let Some(source) = (self.get)(T::NAME) else { return T::default() };
        source.and_then(|source| T::from_text(&source)).unwrap_or_else(|problem| {
            self.damaged.push((T::NAME, problem));
            T::default()
        })
    }
}
