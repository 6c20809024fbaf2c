//! Whether the algorithm is playing, and whether the user has asked for the transport bar.

#[derive(Default)]
pub struct Playback {
    /// Present while playing.
    pub(super) timer: Option<PlayTimer>,
    pub(super) is_transport_requested: bool,
}

/// Turns the time that passes into steps to take.
pub(super) struct PlayTimer {
    /// The time up to which steps have been counted, in seconds.
    pub counted_until: f64,
    pub steps_due: f64,
}

impl Playback {
    pub fn is_playing(&self) -> bool {
        self.timer.is_some()
    }

    pub fn pause(&mut self) {
        self.timer = None;
    }

    pub fn is_transport_requested(&self) -> bool {
        self.is_transport_requested
    }
}
