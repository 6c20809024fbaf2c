//! The last step that may be shown while a question is open.

use crate::engine::timeline::{Anchor, StepSearch, Timeline};

/// The step that the cursor may not pass. It is named by an anchor, so it does not depend on how the cursor has moved.
#[derive(Debug)]
pub struct StepLimit {
    /// The question's own step.
    anchor: Anchor,
    /// The cursor at which the document was opened. A link that was saved beyond the question's step keeps its place.
    opened_at: Anchor,
    /// The searches that are still to be done, last first.
    searches: Vec<LimitSearch>,
    /// The furthest step that has been found, with its anchor.
    furthest: Option<(u64, Anchor)>,
}

#[derive(Debug)]
struct LimitSearch {
    search: StepSearch,
    anchor: Anchor,
    /// Whether a less specific anchor may be tried if this one matches no step.
    may_relax: bool,
}

impl LimitSearch {
    fn exact(anchor: Anchor) -> Self {
        Self { search: StepSearch::anchor(&anchor), anchor, may_relax: false }
    }

    fn nearest(anchor: Anchor) -> Self {
        Self { may_relax: true, ..Self::exact(anchor) }
    }
}

impl StepLimit {
    /// Returns `None` if either anchor names the end, since nothing is then out of bounds.
    pub fn new(anchor: Anchor, opened_at: Anchor) -> Option<Self> {
        if anchor.is_end() || opened_at.is_end() {
            return None;
        }
        let searches = vec![LimitSearch::exact(opened_at.clone()), LimitSearch::nearest(anchor.clone())];
        Some(Self { anchor, opened_at, searches, furthest: None })
    }

    pub fn is_for(&self, anchor: &Anchor, opened_at: &Anchor) -> bool {
        self.anchor == *anchor && self.opened_at == *opened_at
    }

    /// Returns the same limit, to be searched for again in another timeline.
    pub fn renewed(self) -> Option<Self> {
        Self::new(self.anchor, self.opened_at)
    }

    pub fn is_searching(&self) -> bool {
        !self.searches.is_empty()
    }

    /// Returns the step and its anchor, or `None` if the scene no longer has a step like the question's.
    pub fn step(&self) -> Option<&(u64, Anchor)> {
        self.furthest.as_ref()
    }

    /// Searches for a few milliseconds.
    pub fn advance(&mut self, timeline: &mut Timeline) {
        let Some(finished) = self.searches.pop_if(|next| timeline.search(&mut next.search)) else { return };
        if let Some(step) = finished.search.found() {
            if self.furthest.as_ref().is_none_or(|&(furthest, _)| step > furthest) {
                self.furthest = Some((step, finished.anchor));
            }
        } else if finished.may_relax {
            let relaxed = finished.anchor.relaxed();
            if relaxed.is_end() {
                self.searches.clear();
            } else {
                self.searches.push(LimitSearch::nearest(relaxed));
            }
        }
    }
}
