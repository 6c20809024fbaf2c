//! Three-way merges. `ours` and `theirs` are two versions that were made separately from `base`.

use std::collections::BTreeMap;

/// Returns the version that was changed, or ours if both were.
pub fn value<T: PartialEq + Clone>(base: &T, ours: &T, theirs: &T) -> T {
    if ours == base { theirs.clone() } else { ours.clone() }
}

/// Makes both sides' additions and removals. What only they added goes at the end, and an item may occur many times.
pub fn list<T: PartialEq + Clone>(base: &[T], ours: &[T], theirs: &[T]) -> Vec<T> {
    if ours == base {
        return theirs.to_vec();
    }
    let added = without(without(theirs, base), without(ours, base));
    let removed = without(without(base, theirs), without(base, ours));
    without(ours, removed).into_iter().chain(added).cloned().collect()
}

/// Takes one occurrence of each of `removed` out of `items`.
fn without<'a, T: PartialEq>(
    items: impl IntoIterator<Item = &'a T>,
    removed: impl IntoIterator<Item = &'a T>,
) -> Vec<&'a T> {
    let mut items: Vec<&T> = items.into_iter().collect();
    for unwanted in removed {
        if let Some(index) = items.iter().position(|&item| item == unwanted) {
            items.remove(index);
        }
    }
    items
}

/// Merges by `merge_entry` the entries that both sides have. An entry that one side removed stays removed, unless the
/// other side changed it.
pub fn map<K: Ord + Clone, V: PartialEq + Clone>(
    base: &BTreeMap<K, V>,
    ours: &BTreeMap<K, V>,
    theirs: &BTreeMap<K, V>,
    merge_entry: impl Fn(Option<&V>, &V, &V) -> V,
) -> BTreeMap<K, V> {
    let mut merged = BTreeMap::new();
    for key in ours.keys().chain(theirs.keys().filter(|key| !ours.contains_key(key))) {
        let entry = match (ours.get(key), theirs.get(key)) {
            (Some(ours), Some(theirs)) => merge_entry(base.get(key), ours, theirs),
            (Some(only), None) | (None, Some(only)) if base.get(key) != Some(only) => only.clone(),
            _ => continue,
        };
        merged.insert(key.clone(), entry);
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_gets_both_sides_additions_and_removals() {
        for [base, ours, theirs, expected] in [
            ["abc", "abcd", "bce", "bcde"],
            ["a", "ab", "ab", "ab"],
            ["aa", "ab", "ac", "abc"],
            ["a", "ab", "aa", "aba"],
            ["ab", "ab", "ba", "ba"],
        ] {
            assert_eq!(list(base.as_bytes(), ours.as_bytes(), theirs.as_bytes()), expected.as_bytes());
        }
    }

    #[test]
    fn a_removed_entry_comes_back_only_if_it_was_changed() {
        let base = BTreeMap::from([('a', 1), ('b', 1), ('c', 1)]);
        let ours = BTreeMap::from([('a', 1), ('b', 2), ('c', 3)]);
        let theirs = BTreeMap::from([('c', 4), ('d', 5)]);
        let merged = map(&base, &ours, &theirs, |_, ours, theirs| ours + theirs);
        assert_eq!(merged, BTreeMap::from([('b', 2), ('c', 7), ('d', 5)]));
    }
}
