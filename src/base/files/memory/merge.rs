//! Merges the changes that two tabs have made to one item at the same moment.

use super::{File, Files, is_editable};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

/// The editable files of one folder, by name.
pub type Texts = BTreeMap<String, String>;

/// Given a folder's texts as they were, as this tab has them, and as another tab has stored them, returns those that it
/// has merged, or `None` if they cannot be merged.
pub type MergeTexts = fn(&Texts, &Texts, &Texts) -> Option<Texts>;

fn texts_in(files: &Files, folder: &Path) -> Texts {
    let editable = files.iter().filter(|(path, _)| path.parent() == Some(folder) && is_editable(path));
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    editable.map(|(path, file)| (name(path), String::from_utf8_lossy(&file.bytes).into_owned())).collect()
}

/// Returns the item's files with the changes of both tabs, or `None` if some change would be lost.
pub(super) fn merge_item(base: &Files, ours: &Files, theirs: &Files, merge_texts: MergeTexts) -> Option<Files> {
    // Whoever deleted the item had not seen the other tab's change, so the change wins.
    if ours == base || ours.is_empty() {
        return Some(theirs.clone());
    }
    if theirs.is_empty() {
        return Some(ours.clone());
    }

    // A course's files refer to each other by position, so they are merged together even if each tab changed another.
    let mut merged = Files::new();
    for folder in BTreeSet::from_iter(ours.keys().filter_map(|path| path.parent())) {
        let [base, ours, theirs] = [base, ours, theirs].map(|files| texts_in(files, folder));
        if ours != base && theirs != base && ours != theirs {
            let texts = merge_texts(&base, &ours, &theirs)?;
            merged.extend(texts.into_iter().map(|(name, text)| (folder.join(name), File::new(text.as_bytes().into()))));
        }
    }
    for path in ours.keys().chain(theirs.keys()) {
        if merged.contains_key(path) {
            continue;
        }
        let [base, ours, theirs] = [base, ours, theirs].map(|files| files.get(path));
        if ours != base && theirs != base && ours != theirs {
            return None;
        }
        let changed = if ours == base { theirs } else { ours };
        merged.extend(changed.map(|file| (path.clone(), file.clone())));
    }
    Some(merged)
}
