//! `pixelstep screenshot`: runs the app with no display, and saves its window as a PNG or an animated GIF.

use super::{InputArguments, value_parsers, window::opening_action};
use crate::{
    app::{LessonAction, PlaybackAction, Preferences, export::GifWriter, platform::headless::Headless},
    base::{Problem, Size, files, text},
    engine::{buffer_file, catalog, session::CursorMove},
    open_by_name,
};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub common: InputArguments,
    /// A .png file, or a .gif of the steps from the cursor on
    #[arg(short, long = "output", value_name = "OUT")]
    out: PathBuf,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH", value_parser = value_parsers::size, default_value = "1440x900")]
    window: Size,
    /// As when presenting
    #[arg(long)]
    present: bool,
    /// In the dark theme
    #[arg(long)]
    dark: bool,
    /// With the stop's question revealed
    #[arg(long)]
    reveal: bool,
    /// The number of frames of a .gif
    #[arg(long, default_value_t = 12, value_parser = value_parsers::frame_count())]
    steps: u32,
}

pub fn run(arguments: &Arguments) -> Result<(), Problem> {
    let Arguments { common, out, window, .. } = arguments;
    let extension = files::extension(out);
    if !["png", "gif"].contains(&extension.as_str()) {
        return Err(Problem::new(text!("problem-extension", known = ".png, .gif")).in_file(out));
    }
    let file_action = opening_action(&common.input)?;
    let setup = if file_action.is_some() { open_by_name::open("tour", &common.edits()?)? } else { common.setup()? };
    let preferences = Preferences {
        conventions: setup.conventions,
        language: common.output.lang,
        dark: arguments.dark,
        presenting: arguments.present,
        ..Preferences::default()
    };
    let level = catalog::step_level(&setup.view, setup.method());
    let mut screen = Headless::new(setup, preferences, *window);
    if let Some(action) = file_action {
        screen.app.act(action);
    }
    if arguments.reveal {
        screen.settle();
        screen.app.act(LessonAction::RevealAnswer);
    }
    let capture = |screen: &mut Headless| screen.screenshot().map_err(|problem| common.name_input_in(problem));
    if extension == "png" {
        return files::write(out, &buffer_file::encode_png(*window, &capture(&mut screen)?)?);
    }
    let mut gif = GifWriter::new()?;
    for _ in 1..arguments.steps {
        gif.add(*window, &capture(&mut screen)?)?;
        screen.app.act(PlaybackAction::Move(CursorMove::By(level, 1)));
    }
    files::write(out, &gif.finish(*window, &capture(&mut screen)?)?)
}
