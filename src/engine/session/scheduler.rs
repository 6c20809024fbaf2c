//! Decides which kind of work a session does in its next slice.

/// A kind of work that a session does one slice at a time, or a reason for doing none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Reading models and building scenes.
    Loading,
    /// Rendering finished pictures with the fast paths.
    Rendering,
    /// Waiting for a large job to stop changing before its timeline is prepared, so that drags stay smooth.
    Waiting,
    /// Preparing the timeline, and moving the cursor along it.
    Seeking,
    /// Building the panels again, and nothing else.
    BuildingPanels,
    /// Running the textbook loop to its end, to index its steps.
    Indexing,
    /// Running the compared jobs' textbook loops.
    Comparing,
    /// Advancing the long computations that panels have started.
    RunningPanelTasks,
    /// Stopped by the user.
    Halted,
    /// Stopped by a problem, until the job changes.
    Failed,
    #[default]
    Idle,
}

/// The work that is left to do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Backlog {
    pub needs_loading: bool,
    pub failed: bool,
    pub halted: bool,
    pub needs_rendering: bool,
    /// The timeline belongs to an earlier job, and it is too soon to prepare the new one.
    pub is_debouncing: bool,
    /// The timeline is not prepared, or the cursor has moves to make.
    pub needs_seeking: bool,
    /// The cursor is at the end, or is going directly there.
    pub at_end: bool,
    /// Something has changed that the panels do not show yet.
    pub needs_panels: bool,
    pub needs_indexing: bool,
    pub needs_comparing: bool,
    pub has_panel_tasks: bool,
}

impl Phase {
    /// Returns the phase that follows this one.
    pub fn next(self, backlog: Backlog) -> Self {
        let after_panels = |rest| if backlog.needs_panels { Self::BuildingPanels } else { rest };
        if backlog.needs_loading {
            return Self::Loading;
        }
        if backlog.failed {
            return after_panels(Self::Failed);
        }
        if backlog.halted {
            return after_panels(Self::Halted);
        }
        // The picture comes first, so that a new slider value never waits for a timeline that it would discard. But
        // stepping must not wait for a slow picture, so the two take turns.
        let is_seeking_turn =
            self == Self::Rendering && backlog.needs_seeking && !backlog.at_end && !backlog.is_debouncing;
        if backlog.needs_rendering && !is_seeking_turn {
            return Self::Rendering;
        }
        if backlog.is_debouncing {
            return after_panels(Self::Waiting);
        }
        if backlog.needs_seeking {
            return Self::Seeking;
        }
        if self == Self::Seeking && backlog.at_end && backlog.needs_indexing {
            return Self::Indexing;
        }
        let running = if backlog.needs_indexing {
            Some(Self::Indexing)
        } else {
            backlog.needs_comparing.then_some(Self::Comparing)
        };
        // The panels' tasks take turns with the textbook loops, so that neither delays the other.
        let is_tasks_turn = backlog.has_panel_tasks && (self != Self::RunningPanelTasks || running.is_none());
        after_panels(if is_tasks_turn { Self::RunningPanelTasks } else { running.unwrap_or(Self::Idle) })
    }

    /// Returns whether `next` runs before any new command is taken. Otherwise a drag would never get as far as a picture.
    pub fn leads_straight_to(self, next: Self, backlog: Backlog) -> bool {
        match (self, next) {
            (Self::Loading, _) => next != Self::Loading,
            (Self::Rendering, Self::Seeking) => !backlog.at_end,
            (Self::Seeking, Self::Indexing) => backlog.at_end,
            _ => false,
        }
    }

    /// Returns whether nothing more will happen until the next command.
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
        for (mut phase, mut backlog) in every_backlog().flat_map(|backlog| ALL.map(|phase| (phase, backlog))) {
            loop {
                phase = phase.next(backlog);
                let work = match phase {
                    Loading => &mut backlog.needs_loading,
                    Rendering => &mut backlog.needs_rendering,
                    Waiting => &mut backlog.is_debouncing,
                    Seeking => &mut backlog.needs_seeking,
                    BuildingPanels => &mut backlog.needs_panels,
                    Indexing => &mut backlog.needs_indexing,
                    Comparing => &mut backlog.needs_comparing,
                    RunningPanelTasks => &mut backlog.has_panel_tasks,
                    Halted | Failed | Idle => break,
                };
                assert!(std::mem::take(work), "{phase:?} has nothing to do");
            }
            assert!(!backlog.needs_loading && !backlog.needs_panels, "{backlog:?}");
            let undone = backlog.needs_rendering
                || backlog.needs_seeking
                || backlog.needs_indexing
                || backlog.needs_comparing
                || backlog.has_panel_tasks;
            assert_eq!(
                phase,
                if backlog.failed {
                    Failed
                } else if backlog.halted {
                    Halted
                } else {
                    Idle
                }
            );
            assert!(phase != Idle || !undone, "{backlog:?}");
        }
    }

    #[test]
    fn slow_work_takes_turns() {
        let turns = |backlog| {
            Vec::from_iter(std::iter::successors(Some(Idle), |phase| Some(phase.next(backlog))).skip(1).take(4))
        };
        let stepping = Backlog { needs_rendering: true, needs_seeking: true, ..Backlog::default() };
        assert_eq!(turns(stepping), [Rendering, Seeking, Rendering, Seeking]);
        assert_eq!(turns(Backlog { at_end: true, ..stepping }), [Rendering; 4]);
        let with_tasks = Backlog { needs_indexing: true, has_panel_tasks: true, ..Backlog::default() };
        assert_eq!(turns(with_tasks), [RunningPanelTasks, Indexing, RunningPanelTasks, Indexing]);
    }
}
