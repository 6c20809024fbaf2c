//! Runs the whole app with no display, for screenshots and tests.

use crate::{
    app::{host::Host, offscreen::OffscreenUi, platform::worker::Scheduling, preferences::Preferences, window::App},
    base::{Problem, Size, Srgb8},
    engine::setup::Setup,
};

/// A host that starts with these preferences and saves nothing.
pub struct HeadlessHost(pub Preferences);

impl Host for HeadlessHost {
    fn scheduling(&self) -> Scheduling {
        Scheduling::Frames(std::time::Duration::MAX)
    }

    fn adjust_preferences(&self, preferences: &mut Preferences) {
        preferences.clone_from(&self.0);
    }
}

/// The app, and a screen to draw it on.
pub struct Headless {
    pub app: App,
    pub offscreen: OffscreenUi,
}

impl Headless {
    pub fn new(setup: Setup, preferences: Preferences, size: Size) -> Self {
        let offscreen = OffscreenUi::new(size, 1.0);
        Self { app: App::new(&offscreen.context, Box::new(HeadlessHost(preferences)), Some(setup)), offscreen }
    }

    /// Runs frames until the work is done and the layout has stopped moving.
    pub fn settle(&mut self) {
        const IDLE_FRAMES: u32 = 4;
        let mut idle_frames = 0;
        while idle_frames < IDLE_FRAMES {
            self.offscreen.frame(|ui| self.app.frame(ui));
            idle_frames = if self.app.is_idle() { idle_frames + 1 } else { 0 };
        }
    }

    /// Waits until the app is idle, and returns the window's pixels.
    pub fn screenshot(&mut self) -> Result<Vec<Srgb8>, Problem> {
        self.settle();
        match self.app.problem() {
            Some(problem) => Err(problem.clone()),
            None => Ok(self.offscreen.pixels()),
        }
    }
}
