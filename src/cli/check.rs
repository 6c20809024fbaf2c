//! `pixelstep check`.

use super::Common;
use crate::base::Problem;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub common: Common,
}

pub fn run(_: &Arguments) -> Result<ExitCode, Problem> {
    Err(Problem::new("checking is not available yet"))
}
