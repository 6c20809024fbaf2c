//! The real window with no display, for screenshots and tests.

use crate::app::keeping::Recalled;
use crate::{
    app::{host::Host, paint::Studio, preferences::Preferences, window::App, worker::Pace},
    base::{Problem, Size, Srgb8},
    setup::Setup,
};

/// Surroundings that keep nothing.
pub struct Nowhere(pub Preferences);

impl Host for Nowhere {
    fn pace(&self) -> Pace {
        Pace::Frames(std::time::Duration::MAX)
    }

    fn recall(&mut self) -> Recalled {
        Recalled { preferences: self.0.clone(), ..Recalled::default() }
    }
}

/// The app, and a screen to draw it on.
pub struct Headless {
    pub app: App,
    pub studio: Studio,
}

impl Headless {
    pub fn new(setup: Setup, preferences: Preferences, size: Size) -> Self {
        let studio = Studio::new(size, 1.0);
        Self { app: App::new(&studio.context, Box::new(Nowhere(preferences)), Some(setup)), studio }
    }

    /// Runs frames until the work is done and the layout has stopped moving.
    pub fn settle(&mut self) {
        const QUIET_FRAMES: u32 = 4;
        let mut quiet = 0;
        while quiet < QUIET_FRAMES {
            self.studio.frame(|ui| self.app.frame(ui));
            quiet = if self.app.is_at_rest() { quiet + 1 } else { 0 };
        }
    }

    /// The settled window's pixels.
    pub fn shoot(&mut self) -> Result<Vec<Srgb8>, Problem> {
        self.settle();
        self.app.problem().cloned().map_or_else(|| Ok(self.studio.pixels()), Err)
    }
}
