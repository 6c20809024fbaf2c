//! `pixelstep export`: writes one panel, a run of steps, the scene or a worksheet to a file.

use super::{InputArguments, progress_bar, value_parsers};
use crate::{
    app::{
        ExportFormat,
        export::{self, ExportStyle, StepRecorder},
    },
    base::{Problem, Size, files, sliced_task::block_on},
    engine::catalog,
};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub common: InputArguments,
    /// A panel's id; or scene (.obj), screen-polygons (.csv) or worksheet or worksheet-key (.html)
    #[arg(long, default_value = "picture")]
    panel: String,
    /// The file to write: .png, .svg or .csv, or a .gif of the steps from the cursor on
    #[arg(short, long = "output", value_name = "OUT")]
    out: PathBuf,
    /// The panel's size in points; a .png has two pixels to a point
    #[arg(long, value_name = "WxH", value_parser = value_parsers::size, default_value = "720x540")]
    size: Size,
    /// In the dark theme
    #[arg(long)]
    dark: bool,
    /// The size of a .gif's steps; the view's by default
    #[arg(long, value_name = "LEVEL")]
    by: Option<String>,
    /// The most frames that a .gif has
    #[arg(long, default_value_t = export::DEFAULT_STEPS, value_parser = value_parsers::frame_count())]
    steps: u32,
    /// Varies a worksheet's numbers; 0 keeps the lesson's own
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<(), Problem> {
    let Arguments { common, panel, out, .. } = arguments;
    let format = ExportFormat::of(out, panel)?;
    let (setup, _) = common.scene()?;
    let style = ExportStyle::new(common.output.lang, arguments.dark, arguments.size);
    let bytes = if format == ExportFormat::Gif {
        let method = setup.method();
        let level = match &arguments.by {
            Some(name) => catalog::level_named(name, method)?,
            None => catalog::step_level(&setup.view, method),
        };
        let recorder = StepRecorder::new(setup, panel, level, arguments.steps, style)?;
        let bar = progress_bar();
        let gif = block_on(recorder.record(|| bar.inc((1000 / arguments.steps).into())));
        bar.finish_and_clear();
        gif
    } else {
        block_on(export::export_by_id(&setup, panel, format, style, arguments.seed))
    };
    files::write(out, &bytes.map_err(|problem| common.name_input_in(problem))?)
}
