//! `pixelstep [INPUT]`, `pixelstep screenshot` and `pixelstep export`: the commands that draw what the app draws.

use super::{InputArguments, progress_bar};
use crate::{
    app::{
        Action, ExportFormat, FileAction, Preferences, export,
        export::{ExportStyle, GifWriter, StepRecorder},
        platform::{desktop_window, desktop_window::LaunchOptions, headless::Headless},
    },
    base::{Conventions, Language, Problem, Size, files, sliced_task::block_on, text},
    engine::{buffer_file, catalog, session::CursorMove, setup::dotted_keys},
    open_by_name,
    open_by_name::NamedInput,
};
use std::{path::PathBuf, process::ExitCode};

#[derive(clap::Args)]
pub struct OpenArguments {
    /// A setup file, a model file, a lesson id or folder, ID:STOP, exercise:ID, an assignment, a code or a link;
    /// by default what was open last
    input: Option<String>,
    /// Changes one key of the setup, such as object.0.ks=0.5
    #[arg(long = "set", value_name = "KEY=VALUE", requires = "input")]
    edits: Vec<String>,
    /// The language: en or zh
    #[arg(long, value_parser = super::parse_language)]
    pub lang: Option<Language>,
    /// Starts full screen, in large type
    #[arg(long)]
    present: bool,
    /// Paints the window on the CPU, as is done anyway where OpenGL does not work
    #[arg(long)]
    no_gpu: bool,
    /// Shows the speaker's notes that come on standard input. The app starts itself so
    #[arg(long, hide = true)]
    prompter: bool,
}

#[derive(clap::Args)]
pub struct ScreenshotArguments {
    #[command(flatten)]
    pub common: InputArguments,
    /// A .png file, or a .gif of the steps from the cursor on
    #[arg(short, long = "output", value_name = "OUT")]
    out: PathBuf,
    /// The window's size in pixels
    #[arg(long, value_name = "WxH", value_parser = parse_size, default_value = "1440x900")]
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
    #[arg(long, default_value_t = 12, value_parser = frame_count_parser())]
    steps: u32,
}

#[derive(clap::Args)]
pub struct ExportArguments {
    #[command(flatten)]
    pub common: InputArguments,
    /// A panel's id; or scene (.obj), screen-polygons (.csv) or worksheet or worksheet-key (.html)
    #[arg(long, default_value = "picture")]
    panel: String,
    /// The file to write: .png, .svg or .csv, or a .gif of the steps from the cursor on
    #[arg(short, long = "output", value_name = "OUT")]
    out: PathBuf,
    /// The panel's size in points; a .png has two pixels to a point
    #[arg(long, value_name = "WxH", value_parser = parse_size, default_value = "720x540")]
    size: Size,
    /// In the dark theme
    #[arg(long)]
    dark: bool,
    /// The size of a .gif's steps; the view's by default
    #[arg(long, value_name = "LEVEL")]
    by: Option<String>,
    /// The most frames that a .gif has
    #[arg(long, default_value_t = export::DEFAULT_STEPS, value_parser = frame_count_parser())]
    steps: u32,
    /// Varies a worksheet's numbers; 0 keeps the lesson's own
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn frame_count_parser() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=2000)
}

fn parse_size(written: &str) -> Result<Size, &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (200..=4096).contains(side));
    let sides =
        written.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(Size::new(side(width)?, side(height)?)));
    sides.ok_or("expected WxH with each from 200 to 4096, such as 1280x720")
}

/// The errand that opens `name`, if it is no setup.
fn file_action(name: &str) -> Result<Option<FileAction>, Problem> {
    match open_by_name::classify(name, Conventions::default()) {
        NamedInput::Setup => Ok(None),
        NamedInput::Assignment(Err(problem)) | NamedInput::Course(Err(problem)) => Err(problem),
        NamedInput::Assignment(Ok(_)) | NamedInput::Course(Ok(_)) | NamedInput::HandIns(_) => {
            Ok(Some(FileAction::Open(name.to_owned())))
        }
    }
}

pub fn open(arguments: &OpenArguments) -> Result<ExitCode, Problem> {
    if arguments.prompter {
        return crate::app::platform::speaker_notes_window::run();
    }
    let edits: Vec<_> = arguments.edits.iter().map(|edit| dotted_keys::parse_edit(edit)).collect::<Result<_, _>>()?;
    let mut name = arguments.input.clone();
    let errand = name.as_deref().map(file_action).transpose()?.flatten();
    let input = name
        .take_if(|_| errand.is_none())
        .map(|name| open_by_name::open(&name, &edits).map(|setup| (setup, name)))
        .transpose()?;
    desktop_window::run(LaunchOptions {
        input,
        errand,
        language: arguments.lang,
        present: arguments.present,
        no_gpu: arguments.no_gpu,
    })
}

pub fn screenshot(arguments: &ScreenshotArguments) -> Result<(), Problem> {
    let ScreenshotArguments { common, out, window, .. } = arguments;
    let extension = files::extension(out);
    if !["png", "gif"].contains(&extension.as_str()) {
        return Err(Problem::new(text!("problem-extension", known = ".png, .gif")).in_file(out));
    }
    let errand = file_action(&common.input)?;
    let setup = if errand.is_some() { open_by_name::open("tour", &common.edits()?)? } else { common.setup()? };
    let preferences = Preferences {
        conventions: setup.conventions,
        language: common.output.lang,
        dark: arguments.dark,
        presenting: arguments.present,
        ..Preferences::default()
    };
    let level = catalog::step_level(&setup.view, setup.method());
    let mut screen = Headless::new(setup, preferences, *window);
    errand.into_iter().for_each(|errand| screen.app.act(Action::File(errand)));
    if arguments.reveal {
        screen.settle();
        screen.app.act(Action::Reveal);
    }
    let capture = |screen: &mut Headless| screen.screenshot().map_err(|problem| common.name_input_in(problem));
    if extension == "png" {
        return files::write(out, &buffer_file::encode_png(*window, &capture(&mut screen)?)?);
    }
    let mut gif = GifWriter::new()?;
    for _ in 1..arguments.steps {
        gif.add(*window, &capture(&mut screen)?)?;
        screen.app.act(Action::Move(CursorMove::By(level, 1)));
    }
    files::write(out, &gif.finish(*window, &capture(&mut screen)?)?)
}

pub fn export(arguments: &ExportArguments) -> Result<(), Problem> {
    let ExportArguments { common, panel, out, .. } = arguments;
    let (format, (setup, _)) = (ExportFormat::of(out, panel)?, common.scene()?);
    let look = ExportStyle::new(common.output.lang, arguments.dark, arguments.size);
    let bytes = if format == ExportFormat::Gif {
        let method = setup.method();
        let level = arguments
            .by
            .as_ref()
            .map_or(Ok(catalog::step_level(&setup.view, method)), |name| catalog::level_named(name, method))?;
        let recorder = StepRecorder::new(setup, panel, level, arguments.steps, look)?;
        let bar = progress_bar();
        let gif = block_on(recorder.record(|| bar.inc((1000 / arguments.steps).into())));
        bar.finish_and_clear();
        gif
    } else {
        block_on(export::export_by_id(&setup, panel, format, look, arguments.seed))
    };
    files::write(out, &bytes.map_err(|problem| common.name_input_in(problem))?)
}
