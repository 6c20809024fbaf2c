//! The last step that may be shown while a question is open.

use crate::engine::timeline::{Anchor, Debugger, StepSearch};

/// See the module. It is named by an anchor, so it is the same step however the cursor came to be where it is.
#[derive(Debug)]
pub struct StepLimit {
    /// The question's own step.
    anchor: Anchor,
    /// Where the document was opened. A link that was saved beyond the question's step keeps its place.
    opened_at: Anchor,
    /// The searches that are left, each with its anchor and whether a near step will do.
    searches: Vec<(StepSearch, Anchor, bool)>,
    /// The furthest step found.
    furthest: Option<(u64, Anchor)>,
}

impl StepLimit {
    pub fn new(anchor: Anchor, opened_at: Anchor) -> Option<Self> {
        let searches =
            [(&opened_at, false), (&anchor, true)].map(|(it, near)| (StepSearch::anchor(it), it.clone(), near)).into();
        (!anchor.is_end() && !opened_at.is_end()).then_some(Self { anchor, opened_at, searches, furthest: None })
    }

    pub fn is_for(&self, anchor: &Anchor, opened_at: &Anchor) -> bool {
        self.anchor == *anchor && self.opened_at == *opened_at
    }

    /// The same fence, to be looked for in another timeline.
    pub fn renewed(self) -> Option<Self> {
        Self::new(self.anchor, self.opened_at)
    }

    pub fn is_searching(&self) -> bool {
        !self.searches.is_empty()
    }

    /// The step and its name, unless the scene no longer has any like the question's.
    pub fn step(&self) -> Option<&(u64, Anchor)> {
        self.furthest.as_ref()
    }

    /// Searches for a few milliseconds.
    pub fn advance(&mut self, debugger: &mut dyn Debugger) {
        let Some((search, anchor, near)) = self.searches.pop_if(|(search, ..)| debugger.search(search)) else { return };
        match search.found() {
            Some(step) if self.furthest.as_ref().is_none_or(|&(furthest, _)| step > furthest) => {
                self.furthest = Some((step, anchor))
            }
            None if near && anchor.relaxed().is_end() => self.searches.clear(),
            None if near => self.searches.push((StepSearch::anchor(&anchor.relaxed()), anchor.relaxed(), near)),
            _ => {}
        }
    }
}
