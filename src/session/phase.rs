//! What a session is doing, and what it does next.

/// One kind of work, of which a session does a slice at a time; or a reason for doing none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Reading models and building scenes.
    Loading,
    /// Finished pictures, by the tuned paths.
    Painting,
    /// Letting a large job stop changing before its timeline is prepared, so that drags stay smooth.
    Waiting,
    /// Preparing the timeline, and moving the cursor along it.
    Seeking,
    /// Building the panels again, and nothing else.
    Showing,
    /// Running the textbook loop on to its end.
    Indexing,
    /// The same for the jobs that are compared.
    Comparing,
    /// The panels' own long work.
    Studying,
    /// Stopped by the user.
    Halted,
    /// Stopped by a problem, until the job changes.
    Failed,
    #[default]
    Settled,
}

/// What is left to do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Backlog {
    pub unloaded: bool,
    pub failed: bool,
    pub halted: bool,
    pub unpainted: bool,
    /// The timeline is of an earlier job, and it is too soon to prepare this one's.
    pub too_soon: bool,
    /// The timeline is not prepared, or the cursor has moves to make.
    pub unsought: bool,
    /// The cursor is at the end, or on its way straight there.
    pub at_end: bool,
    /// Something has changed that the panels do not show yet.
    pub unshown: bool,
    pub unindexed: bool,
    pub uncompared: bool,
    pub unstudied: bool,
}

impl Phase {
    /// The phase after this one.
    pub fn next(self, left: Backlog) -> Self {
        let shown_then = |rest| if left.unshown { Self::Showing } else { rest };
        if left.unloaded {
            return Self::Loading;
        }
        if left.failed {
            return shown_then(Self::Failed);
        }
        if left.halted {
            return shown_then(Self::Halted);
        }
        // The picture comes first, so that a newer slider value never waits for a timeline that it would discard. But
        // a step is not kept waiting for a slow picture: the two take turns.
        let steps_turn = self == Self::Painting && left.unsought && !left.at_end && !left.too_soon;
        if left.unpainted && !steps_turn {
            return Self::Painting;
        }
        if left.too_soon {
            return shown_then(Self::Waiting);
        }
        if left.unsought {
            return Self::Seeking;
        }
        if self == Self::Seeking && left.at_end && left.unindexed {
            return Self::Indexing;
        }
        let running = if left.unindexed { Some(Self::Indexing) } else { left.uncompared.then_some(Self::Comparing) };
        // The panels' work takes turns with the loops, so that neither holds the other up.
        let studies_turn = left.unstudied && (self != Self::Studying || running.is_none());
        shown_then(if studies_turn { Self::Studying } else { running.unwrap_or(Self::Settled) })
    }

    /// Whether `next` follows before any new command is taken. A drag would otherwise never get as far as a picture.
    pub fn leads_straight_to(self, next: Self, left: Backlog) -> bool {
        match (self, next) {
            (Self::Loading, _) => next != Self::Loading,
            (Self::Painting, Self::Seeking) => !left.at_end,
            (Self::Seeking, Self::Indexing) => left.at_end,
            _ => false,
        }
    }

    /// Whether nothing more will happen until the next command.
    pub fn is_rest(self) -> bool {
        matches!(self, Self::Halted | Self::Failed | Self::Settled)
    }
}

#[cfg(test)]
mod tests {
    use super::{Phase::*, *};

    const ALL: [Phase; 11] =
        [Loading, Painting, Waiting, Seeking, Showing, Indexing, Comparing, Studying, Halted, Failed, Settled];

    fn every_backlog() -> impl Iterator<Item = Backlog> {
        (0..1 << 11).map(|bits: u32| {
            let [
                unloaded,
                failed,
                halted,
                unpainted,
                too_soon,
                unsought,
                at_end,
                unshown,
                unindexed,
                uncompared,
                unstudied,
            ] = std::array::from_fn(|bit| bits >> bit & 1 == 1);
            Backlog {
                unloaded,
                failed,
                halted,
                unpainted,
                too_soon,
                unsought,
                at_end,
                unshown,
                unindexed,
                uncompared,
                unstudied,
            }
        })
    }

    #[test]
    fn from_anywhere_each_piece_of_work_is_done_once_and_then_the_session_rests() {
        for (mut phase, mut left) in every_backlog().flat_map(|left| ALL.map(|phase| (phase, left))) {
            loop {
                phase = phase.next(left);
                let work = match phase {
                    Loading => &mut left.unloaded,
                    Painting => &mut left.unpainted,
                    Waiting => &mut left.too_soon,
                    Seeking => &mut left.unsought,
                    Showing => &mut left.unshown,
                    Indexing => &mut left.unindexed,
                    Comparing => &mut left.uncompared,
                    Studying => &mut left.unstudied,
                    Halted | Failed | Settled => break,
                };
                assert!(std::mem::take(work), "{phase:?} has nothing to do");
            }
            assert!(!left.unloaded && !left.unshown, "{left:?}");
            let undone = left.unpainted || left.unsought || left.unindexed || left.uncompared || left.unstudied;
            assert_eq!(
                phase,
                if left.failed {
                    Failed
                } else if left.halted {
                    Halted
                } else {
                    Settled
                }
            );
            assert!(phase != Settled || !undone, "{left:?}");
        }
    }

    #[test]
    fn slow_work_takes_turns() {
        let turns =
            |left| Vec::from_iter(std::iter::successors(Some(Settled), |phase| Some(phase.next(left))).skip(1).take(4));
        let stepping = Backlog { unpainted: true, unsought: true, ..Backlog::default() };
        assert_eq!(turns(stepping), [Painting, Seeking, Painting, Seeking]);
        assert_eq!(turns(Backlog { at_end: true, ..stepping }), [Painting; 4]);
        let studying = Backlog { unindexed: true, unstudied: true, ..Backlog::default() };
        assert_eq!(turns(studying), [Studying, Indexing, Studying, Indexing]);
    }
}
