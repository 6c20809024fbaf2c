//! What a session is doing, and what it does next.

/// One kind of work, of which a session does a slice at a time; or a reason for doing none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Reading models and building scenes.
    Loading,
    /// Finished pictures, by the tuned paths.
    Rendering,
    /// Letting a large job stop changing before its timeline is prepared, so that drags stay smooth.
    Waiting,
    /// Preparing the timeline, and moving the cursor along it.
    Seeking,
    /// Building the panels again, and nothing else.
    BuildingPanels,
    /// Running the textbook loop on to its end.
    Indexing,
    /// The same for the jobs that are compared.
    Comparing,
    /// The panels' own long work.
    RunningPanelTasks,
    /// Stopped by the user.
    Halted,
    /// Stopped by a problem, until the job changes.
    Failed,
    #[default]
    Idle,
}

/// What is left to do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Backlog {
    pub needs_loading: bool,
    pub failed: bool,
    pub halted: bool,
    pub needs_rendering: bool,
    /// The timeline is of an earlier job, and it is too soon to prepare this one's.
    pub is_debouncing: bool,
    /// The timeline is not prepared, or the cursor has moves to make.
    pub needs_seeking: bool,
    /// The cursor is at the end, or on its way straight there.
    pub at_end: bool,
    /// Something has changed that the panels do not show yet.
    pub needs_panels: bool,
    pub needs_indexing: bool,
    pub needs_comparing: bool,
    pub has_panel_tasks: bool,
}

impl Phase {
    /// The phase after this one.
    pub fn next(self, left: Backlog) -> Self {
        let shown_then = |rest| if left.needs_panels { Self::BuildingPanels } else { rest };
        if left.needs_loading {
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
        let steps_turn = self == Self::Rendering && left.needs_seeking && !left.at_end && !left.is_debouncing;
        if left.needs_rendering && !steps_turn {
            return Self::Rendering;
        }
        if left.is_debouncing {
            return shown_then(Self::Waiting);
        }
        if left.needs_seeking {
            return Self::Seeking;
        }
        if self == Self::Seeking && left.at_end && left.needs_indexing {
            return Self::Indexing;
        }
        let running =
            if left.needs_indexing { Some(Self::Indexing) } else { left.needs_comparing.then_some(Self::Comparing) };
        // The panels' work takes turns with the loops, so that neither holds the other up.
        let studies_turn = left.has_panel_tasks && (self != Self::RunningPanelTasks || running.is_none());
        shown_then(if studies_turn { Self::RunningPanelTasks } else { running.unwrap_or(Self::Idle) })
    }

    /// Whether `next` follows before any new command is taken. A drag would otherwise never get as far as a picture.
    pub fn leads_straight_to(self, next: Self, left: Backlog) -> bool {
        match (self, next) {
            (Self::Loading, _) => next != Self::Loading,
            (Self::Rendering, Self::Seeking) => !left.at_end,
            (Self::Seeking, Self::Indexing) => left.at_end,
            _ => false,
        }
    }

    /// Whether nothing more will happen until the next command.
    pub fn is_idle(self) -> bool {
        matches!(self, Self::Halted | Self::Failed | Self::Idle)
    }
}

#[cfg(test)]
mod tests {
    use super::{Phase::*, *};

    const ALL: [Phase; 11] = [
        Loading,
        Rendering,
        Waiting,
        Seeking,
        BuildingPanels,
        Indexing,
        Comparing,
        RunningPanelTasks,
        Halted,
        Failed,
        Idle,
    ];

    fn every_backlog() -> impl Iterator<Item = Backlog> {
        (0..1 << 11).map(|bits: u32| {
            let [
                needs_loading,
                failed,
                halted,
                needs_rendering,
                is_debouncing,
                needs_seeking,
                at_end,
                needs_panels,
                needs_indexing,
                needs_comparing,
                has_panel_tasks,
            ] = std::array::from_fn(|bit| bits >> bit & 1 == 1);
            Backlog {
                needs_loading,
                failed,
                halted,
                needs_rendering,
                is_debouncing,
                needs_seeking,
                at_end,
                needs_panels,
                needs_indexing,
                needs_comparing,
                has_panel_tasks,
            }
        })
    }

    #[test]
    fn from_anywhere_each_piece_of_work_is_done_once_and_then_the_session_rests() {
        for (mut phase, mut left) in every_backlog().flat_map(|left| ALL.map(|phase| (phase, left))) {
            loop {
                phase = phase.next(left);
                let work = match phase {
                    Loading => &mut left.needs_loading,
                    Rendering => &mut left.needs_rendering,
                    Waiting => &mut left.is_debouncing,
                    Seeking => &mut left.needs_seeking,
                    BuildingPanels => &mut left.needs_panels,
                    Indexing => &mut left.needs_indexing,
                    Comparing => &mut left.needs_comparing,
                    RunningPanelTasks => &mut left.has_panel_tasks,
                    Halted | Failed | Idle => break,
                };
                assert!(std::mem::take(work), "{phase:?} has nothing to do");
            }
            assert!(!left.needs_loading && !left.needs_panels, "{left:?}");
            let undone = left.needs_rendering
                || left.needs_seeking
                || left.needs_indexing
                || left.needs_comparing
                || left.has_panel_tasks;
            assert_eq!(
                phase,
                if left.failed {
                    Failed
                } else if left.halted {
                    Halted
                } else {
                    Idle
                }
            );
            assert!(phase != Idle || !undone, "{left:?}");
        }
    }

    #[test]
    fn slow_work_takes_turns() {
        let turns =
            |left| Vec::from_iter(std::iter::successors(Some(Idle), |phase| Some(phase.next(left))).skip(1).take(4));
        let stepping = Backlog { needs_rendering: true, needs_seeking: true, ..Backlog::default() };
        assert_eq!(turns(stepping), [Rendering, Seeking, Rendering, Seeking]);
        assert_eq!(turns(Backlog { at_end: true, ..stepping }), [Rendering; 4]);
        let studying = Backlog { needs_indexing: true, has_panel_tasks: true, ..Backlog::default() };
        assert_eq!(turns(studying), [RunningPanelTasks, Indexing, RunningPanelTasks, Indexing]);
    }
}
