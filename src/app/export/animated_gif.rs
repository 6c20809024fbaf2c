//! A run of steps as an animated GIF, made a frame at a time.

use super::{export_style::ExportStyle, panel_file::require_panel};
use crate::{
    app::{exhibits, offscreen::OffscreenUi},
    base::{Problem, Size, Srgb8},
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

/// The bytes so far. The encoder keeps its writer, so they are shared with it.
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
pub struct GifWriter(SharedBytes, GifEncoder<SharedBytes>);

impl GifWriter {
    pub fn new() -> Result<Self, Problem> {
        let reel = SharedBytes::default();
        let mut encoder = GifEncoder::new_with_speed(reel.clone(), 12);
        encoder.set_repeat(Repeat::Infinite).map_err(Problem::from_error)?;
        Ok(Self(reel, encoder))
    }

    /// Adds a frame. The last one lingers.
    pub fn add(&mut self, size: Size, pixels: &[Srgb8], is_last: bool) -> Result<(), Problem> {
        let image =
            RgbaImage::from_raw(size.width, size.height, pixels.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect());
        let delay = Delay::from_numer_denom_ms(if is_last { 1500 } else { 450 }, 1);
        self.1.encode_frame(Frame::from_parts(image.unwrap_or_default(), 0, 0, delay)).map_err(Problem::from_error)
    }

    pub fn finish(self) -> Vec<u8> {
        drop(self.1);
        self.0.0.lock().map(|bytes| bytes.clone()).unwrap_or_default()
    }
}

/// One panel and each step's sentence, from the setup's cursor; or from the start, if that is the end.
pub struct StepRecorder {
    session: Session,
    id: String,
    level: Level,
    frames_left: u32,
    style: ExportStyle,
    offscreen: OffscreenUi,
    gif: Option<GifWriter>,
}

impl StepRecorder {
    pub fn new(mut setup: Setup, id: &str, level: Level, steps: u32, style: ExportStyle) -> Result<Self, Problem> {
        require_panel(&setup, id)?;
        if setup.cursor.is_end() {
            setup.cursor = Anchor::start();
        }
        setup.breakpoints = Default::default();
        Ok(Self {
            session: Session::open(setup, &[id]),
            id: id.to_owned(),
            level,
            frames_left: steps,
            style,
            offscreen: style.offscreen(1),
            gif: Some(GifWriter::new()?),
        })
    }

    /// Adds a frame, and gives the file once it is whole.
    pub fn advance(&mut self) -> Option<Result<Vec<u8>, Problem>> {
        self.record_frame().transpose()
    }

    fn record_frame(&mut self) -> Result<Option<Vec<u8>>, Problem> {
        let snapshot = self.session.settle()?;
        self.style.draw(&mut self.offscreen, |ui, cx| {
            let strip =
                egui::Panel::bottom("sentence").exact_size(46.0).show_separator_line(false).frame(egui::Frame::new());
            strip.show(ui, |ui| {
                ui.centered_and_justified(|ui| snapshot.step.as_ref().map(|step| ui.label(cx.say(&step.sentence))))
            });
            snapshot.panels.get(self.id.as_str()).into_iter().for_each(|panel| exhibits::show(ui, cx, panel));
        });
        self.frames_left = self.frames_left.saturating_sub(1);
        let is_last = self.frames_left == 0 || snapshot.step.is_none_or(|step| step.at_end);
        self.gif.iter_mut().try_for_each(|gif| gif.add(self.offscreen.size, &self.offscreen.pixels(), is_last))?;
        self.session.command(SessionCommand::Move(CursorMove::By(self.level, 1)));
        Ok(self.gif.take_if(|_| is_last).map(GifWriter::finish))
    }
}
