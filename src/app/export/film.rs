//! A run of steps as an animated GIF, made a frame at a time.

use super::{look::Look, panel::known};
use crate::{
    app::{exhibits, paint::Studio},
    base::{Problem, Size, Srgb8},
    debugger::Anchor,
    session::{Command, Motion, Session},
    setup::Setup,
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
struct Reel(Arc<Mutex<Vec<u8>>>);

impl Write for Reel {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().map_err(|_| std::io::ErrorKind::Other)?.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// An animated GIF that is being written.
pub struct Gif(Reel, GifEncoder<Reel>);

impl Gif {
    pub fn new() -> Result<Self, Problem> {
        let reel = Reel::default();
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
pub struct Film {
    session: Session,
    id: String,
    level: Level,
    left: u32,
    look: Look,
    studio: Studio,
    gif: Option<Gif>,
}

impl Film {
    pub fn new(mut setup: Setup, id: &str, level: Level, steps: u32, look: Look) -> Result<Self, Problem> {
        known(&setup, id)?;
        if setup.cursor.is_end() {
            setup.cursor = Anchor::start();
        }
        setup.breakpoints = Default::default();
        Ok(Self {
            session: Session::open(setup, &[id]),
            id: id.to_owned(),
            level,
            left: steps,
            look,
            studio: look.studio(1),
            gif: Some(Gif::new()?),
        })
    }

    /// Adds a frame, and gives the file once it is whole.
    pub fn advance(&mut self) -> Option<Result<Vec<u8>, Problem>> {
        self.shoot().transpose()
    }

    fn shoot(&mut self) -> Result<Option<Vec<u8>>, Problem> {
        let snapshot = self.session.settle()?;
        self.look.draw(&mut self.studio, |ui, cx| {
            let strip =
                egui::Panel::bottom("sentence").exact_size(46.0).show_separator_line(false).frame(egui::Frame::new());
            strip.show(ui, |ui| {
                ui.centered_and_justified(|ui| snapshot.step.as_ref().map(|step| ui.label(cx.say(&step.sentence))))
            });
            snapshot.panels.get(self.id.as_str()).into_iter().for_each(|panel| exhibits::show(ui, cx, panel));
        });
        self.left = self.left.saturating_sub(1);
        let is_last = self.left == 0 || snapshot.step.is_none_or(|step| step.at_end);
        self.gif.iter_mut().try_for_each(|gif| gif.add(self.studio.size, &self.studio.pixels(), is_last))?;
        self.session.command(Command::Move(Motion::By(self.level, 1)));
        Ok(self.gif.take_if(|_| is_last).map(Gif::finish))
    }
}
