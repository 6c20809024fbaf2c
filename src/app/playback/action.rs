//! The actions that move through an algorithm's steps.

use crate::engine::session::CursorMove;

#[derive(Clone)]
pub enum PlaybackAction {
    Move(CursorMove),
    /// Steps into the lighting of a point, term by term.
    StepInto,
    StepOut,
    TogglePlay,
    /// Sets or clears the breakpoint on the line of pseudocode with this name.
    ToggleBreakpoint(&'static str),
    HaltRendering,
    ResumeRendering,
    /// Shows the transport bar at a stop that hides it.
    ShowTransport,
}
