//! `pixelstep render`: writes one buffer of the finished picture to a file.

use super::{InputArguments, progress_bar};
use crate::{
    base::{Problem, files},
    engine::{
        buffer_file::{Buffer, BufferFormat},
        catalog::Engine,
    },
};
use std::{path::PathBuf, sync::Arc};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub common: InputArguments,
    /// The file to write: .png, .npy or .csv
    #[arg(short, long = "output", value_name = "OUT")]
    out: PathBuf,
    /// The buffer to write
    #[arg(long, value_enum, default_value_t)]
    buffer: Buffer,
    /// Uses the loop that is stepped, and not the fast path
    #[arg(long)]
    textbook: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Problem> {
    let format = BufferFormat::from_extension(&arguments.out)?;
    let (_, scene) = arguments.common.scene()?;
    let mut engine = Engine::new(Arc::clone(&scene));
    if arguments.textbook {
        engine.renderer = None;
    }
    let bar = progress_bar();
    let picture = engine.render(Some(&mut |fraction| bar.set_position((fraction * 1000.0) as u64)));
    bar.finish_and_clear();
    let picture = picture.map_err(|problem| arguments.common.name_input_in(problem))?;
    if let Some(error) = engine.runtime_error(&picture) {
        return Err(arguments.common.name_input_in(Problem::new(error).at_key("code")));
    }
    files::write(&arguments.out, &arguments.buffer.encode(format, &scene, &picture)?)
}
