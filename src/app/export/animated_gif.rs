//! Writes animated GIFs, and records a run of steps in one panel as one.

use super::{export_style::ExportStyle, panel_file::require_panel};
use crate::{
    app::exhibits,
    base::{Problem, Size, Srgb8, sliced_task::pause},
    engine::{
        session::{CursorMove, Session, SessionCommand},
        setup::Setup,
        timeline::Anchor,
    },
    step::Level,
};
use image::{
    Delay, Frame, RgbaImage,
    codecs::gif::{GifEncoder, Repeat},
};
use std::{
    io::Write,
    sync::{Arc, Mutex},
};

const FRAME_MILLISECONDS: u32 = 450;
const LAST_FRAME_MILLISECONDS: u32 = 1500;

/// The bytes written so far. The encoder does not give its writer back, so they are shared with it.
#[derive(Clone, Default)]
struct SharedBytes(Arc<Mutex<Vec<u8>>>);

impl Write for SharedBytes {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().map_err(|_| std::io::ErrorKind::Other)?.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// An animated GIF that is being written.
pub struct GifWriter {
    bytes: SharedBytes,
    encoder: GifEncoder<SharedBytes>,
}

impl GifWriter {
    pub fn new() -> Result<Self, Problem> {
        let bytes = SharedBytes::default();
        let mut encoder = GifEncoder::new_with_speed(bytes.clone(), 12);
        encoder.set_repeat(Repeat::Infinite).map_err(Problem::from_error)?;
        Ok(Self { bytes, encoder })
    }

    /// Adds any frame but the last.
    pub fn add(&mut self, size: Size, pixels: &[Srgb8]) -> Result<(), Problem> {
        self.encode(size, pixels, FRAME_MILLISECONDS)
    }

    /// Adds the last frame, which is shown for longer, and returns the file.
    pub fn finish(mut self, size: Size, pixels: &[Srgb8]) -> Result<Vec<u8>, Problem> {
        self.encode(size, pixels, LAST_FRAME_MILLISECONDS)?;
        // The encoder writes the end of the file when it is dropped.
        drop(self.encoder);
        Ok(self.bytes.0.lock().map(|bytes| bytes.clone()).unwrap_or_default())
    }

    fn encode(&mut self, size: Size, pixels: &[Srgb8], milliseconds: u32) -> Result<(), Problem> {
        let rgba = pixels.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect();
        let image = RgbaImage::from_raw(size.width, size.height, rgba).unwrap_or_default();
        let delay = Delay::from_numer_denom_ms(milliseconds, 1);
        self.encoder.encode_frame(Frame::from_parts(image, 0, 0, delay)).map_err(Problem::from_error)
    }
}

/// Records one panel, with each step's sentence below it. It starts at the setup's cursor, or at the first step if the
/// cursor is at the end.
pub struct StepRecorder {
    session: Session,
    panel_id: String,
    level: Level,
    max_frames: u32,
    style: ExportStyle,
}

impl StepRecorder {
    pub fn new(
        mut setup: Setup,
        panel_id: &str,
        level: Level,
        max_frames: u32,
        style: ExportStyle,
    ) -> Result<Self, Problem> {
        require_panel(&setup, panel_id)?;
        if setup.cursor.is_end() {
            setup.cursor = Anchor::start();
        }
        setup.breakpoints = Default::default();
        Ok(Self { session: Session::open(setup, &[panel_id]), panel_id: panel_id.to_owned(), level, max_frames, style })
    }

    /// Returns the GIF file. `on_frame` is called after each frame but the last.
    pub async fn record(mut self, mut on_frame: impl FnMut()) -> Result<Vec<u8>, Problem> {
        let mut offscreen = self.style.offscreen(1);
        let mut gif = GifWriter::new()?;
        let mut frames = 0;
        loop {
            let snapshot = self.session.settle_in_slices().await?;
            self.style.draw(&mut offscreen, |ui, cx| {
                let strip = egui::Panel::bottom("sentence").exact_size(46.0).show_separator_line(false);
                strip.frame(egui::Frame::new()).show(ui, |ui| {
                    ui.centered_and_justified(|ui| {
                        if let Some(step) = &snapshot.step {
                            ui.label(cx.localize(&step.sentence));
                        }
                    })
                });
                if let Some(panel) = snapshot.panels.get(self.panel_id.as_str()) {
                    exhibits::show(ui, cx, panel);
                }
            });
            frames += 1;
            if frames >= self.max_frames || snapshot.step.is_none_or(|step| step.at_end) {
                return gif.finish(offscreen.size, &offscreen.pixels());
            }
            gif.add(offscreen.size, &offscreen.pixels())?;
            on_frame();
            self.session.command(SessionCommand::Move(CursorMove::By(self.level, 1)));
            pause().await;
        }
    }
}
