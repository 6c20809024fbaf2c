//! `pixelstep render`.

use super::{Common, progress_bar};
use crate::{
    base::{Problem, files},
    buffer::{Buffer, Format},
    catalog::Engine,
};
use std::{path::PathBuf, sync::Arc};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub common: Common,
    /// The file to write: .png, .npy or .csv
    #[arg(short, long = "output", value_name = "OUT")]
    out: PathBuf,
    /// The buffer to write
    #[arg(long, value_enum, default_value_t)]
    buffer: Buffer,
    /// Uses the loop that is stepped, and not the tuned path
    #[arg(long)]
    textbook: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Problem> {
    let format = Format::of(&arguments.out)?;
    let (_, scene) = arguments.common.scene()?;
    let mut engine = Engine::new(Arc::clone(&scene));
    if arguments.textbook {
        engine.renderer = None;
    }
    let bar = progress_bar();
    let picture = engine.finish(Some(&mut |share| bar.set_position((share * 1000.0) as u64)));
    bar.finish_and_clear();
    let picture = picture.map_err(|problem| arguments.common.blame(problem))?;
    if let Some(trouble) = engine.trouble(&picture) {
        return Err(arguments.common.blame(Problem::new(trouble).at_key("code")));
    }
    files::write(&arguments.out, &arguments.buffer.encode(format, &scene, &picture)?)
}
