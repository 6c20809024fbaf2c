//! Compares and merges versions of a list whose items have no ids, and may be edited, moved, added and removed.
//!
//! A line-by-line diff would see a moved stop as one that was removed and one that was added, and so would part it
//! from an edit that the other side has made to it.

/// Two items that are at least this similar can be versions of one item, even in different places.
const MIN_SIMILARITY: f64 = 0.5;
/// The most pairs of items that are compared. Beyond this, items are matched only by their position.
const MAX_PAIRS: usize = 1 << 20;

/// For each item of a new version of a list, the index that it had in the old version, or `None` if it is new.
pub type Origins = Vec<Option<usize>>;

/// Matches the items that are equal, and then those that are most alike. `similarity` runs from 0 to 1.
pub fn match_by_content<T: PartialEq>(old: &[T], new: &[T], similarity: impl Fn(&T, &T) -> f64) -> Origins {
    let prefix = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let suffix = old[prefix..].iter().rev().zip(new[prefix..].iter().rev()).take_while(|(a, b)| a == b).count();
    let old_middle = prefix..old.len() - suffix;
    let new_middle = prefix..new.len() - suffix;
    let mut origins: Origins = (0..prefix).map(Some).collect();
    origins.resize(new_middle.end, None);
    origins.extend((old_middle.end..old.len()).map(Some));
    if old_middle.len().saturating_mul(new_middle.len()) > MAX_PAIRS {
        return origins;
    }

    let mut pairs = Vec::new();
    for from in old_middle {
        for to in new_middle.clone() {
            let score = if old[from] == new[to] { f64::INFINITY } else { similarity(&old[from], &new[to]) };
            if score >= MIN_SIMILARITY {
                pairs.push((score, from, to));
            }
        }
    }
    // The sort is stable, so equal items keep their order.
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut is_taken = vec![false; old.len()];
    for (_, from, to) in pairs {
        if !is_taken[from] && origins[to].is_none() {
            is_taken[from] = true;
            origins[to] = Some(from);
        }
    }
    origins
}

/// Takes each unmatched item to be a rewriting of the unmatched old item that stood in its place, if there is one.
pub fn match_by_position(origins: &mut Origins, old_count: usize) {
    let mut is_free = vec![true; old_count];
    for &from in origins.iter().flatten() {
        is_free[from] = false;
    }
    let mut next = 0;
    for origin in origins {
        if origin.is_none() && is_free.get(next) == Some(&true) {
            is_free[next] = false;
            *origin = Some(next);
        }
        next = origin.map_or(next, |from| from + 1);
    }
}

pub fn align<T: PartialEq>(old: &[T], new: &[T], similarity: impl Fn(&T, &T) -> f64) -> Origins {
    let mut origins = match_by_content(old, new, similarity);
    match_by_position(&mut origins, old.len());
    origins
}

/// One item of the merged list, by its index in each version that has it.
#[derive(Clone, Copy)]
struct Entry {
    base: Option<usize>,
    ours: Option<usize>,
    theirs: Option<usize>,
}

/// Merges the changes that two sides have made to `base`. An item that one side removed stays if the other edited it.
/// `merge_item` is given the three versions of an item that both edited, and returns the items that take its place.
pub fn merge_lists<T: PartialEq + Clone>(
    [base, ours, theirs]: [&[T]; 3],
    similarity: impl Fn(&T, &T) -> f64,
    merge_item: impl Fn([&T; 3]) -> Vec<T>,
) -> Vec<T> {
    let our_origins = align(base, ours, &similarity);
    let their_origins = align(base, theirs, &similarity);
    let mut merged = Vec::new();
    for entry in merge_order(&our_origins, &their_origins) {
        let original = entry.base.map(|index| &base[index]);
        match (original, entry.ours.map(|index| &ours[index]), entry.theirs.map(|index| &theirs[index])) {
            (Some(original), Some(ours), Some(theirs)) => match pick_changed([original, ours, theirs]) {
                Some(item) => merged.push(item.clone()),
                None => merged.extend(merge_item([original, ours, theirs])),
            },
            (_, ours, theirs) => merged.extend(ours.or(theirs).filter(|&item| Some(item) != original).cloned()),
        }
    }
    merged
}

/// Returns the version to keep, unless the two sides have changed it in different ways.
pub fn pick_changed<T: PartialEq>([base, ours, theirs]: [T; 3]) -> Option<T> {
    if ours == base || ours == theirs {
        Some(theirs)
    } else if theirs == base {
        Some(ours)
    } else {
        None
    }
}

/// Lists the items of both sides in their order, or in ours if we have moved any. Each of the other side's own items
/// follows the item that it follows there.
fn merge_order(ours: &Origins, theirs: &Origins) -> Vec<Entry> {
    let index_in = |side: &Origins, base: Option<usize>| side.iter().position(|&from| from.is_some() && from == base);
    let our_entries: Vec<Entry> = (0..ours.len())
        .map(|index| Entry { base: ours[index], ours: Some(index), theirs: index_in(theirs, ours[index]) })
        .collect();
    let their_entries: Vec<Entry> = (0..theirs.len())
        .map(|index| Entry { base: theirs[index], ours: index_in(ours, theirs[index]), theirs: Some(index) })
        .collect();
    let have_we_moved_any = !ours.iter().flatten().is_sorted();
    let (mut order, others) =
        if have_we_moved_any { (our_entries, their_entries) } else { (their_entries, our_entries) };
    let mut next = 0;
    for other in others {
        if let Some(shared) = order.iter().position(|entry| other.base.is_some() && entry.base == other.base) {
            next = shared + 1;
            continue;
        }
        while order.get(next).is_some_and(|entry| entry.base.is_none()) {
            next += 1;
        }
        order.insert(next, other);
        next += 1;
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each word is an item, and words with the same first letter are versions of one item.
    fn merged(versions: [&str; 3]) -> String {
        let lists = versions.map(|words| Vec::from_iter(words.split(' ').map(str::to_owned)));
        let similarity = |a: &String, b: &String| f64::from(a[..1] == b[..1]);
        merge_lists(lists.each_ref().map(Vec::as_slice), similarity, |[_, a, b]| vec![format!("{a}+{b}")]).join(" ")
    }

    #[test]
    fn the_changes_of_both_sides_are_kept() {
        assert_eq!(merged(["a b c", "a b c x", "a y b c"]), "a y b c x");
        assert_eq!(merged(["a b", "a b x", "a b y"]), "a b y x");
        assert_eq!(merged(["a b c", "c a b", "a b c1 y"]), "c1 y a b");
        assert_eq!(merged(["a b c", "a1 b c", "b c a"]), "b c a1");
        assert_eq!(merged(["a b c", "a c", "a b1"]), "a b1");
        assert_eq!(merged(["a b c", "a b x c", "a c"]), "a x c");
        assert_eq!(merged(["a b", "a1 b", "a2 b"]), "a1+a2 b");
    }
}
