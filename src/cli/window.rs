//! `pixelstep [INPUT]`: opens the app's window.

use super::value_parsers;
use crate::{
    app::{
        FileAction,
        platform::{
            desktop_window::{self, LaunchOptions},
            speaker_notes_window,
        },
    },
    base::{Conventions, Language, Problem},
    engine::setup::dotted_keys,
    open_by_name::{self, NamedInput},
};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct OpenArguments {
    /// A setup file, a model file, a lesson id or folder, ID:STOP, exercise:ID, an assignment, a code or a link;
    /// by default what was open last
    input: Option<String>,
    /// Changes one key of the setup, such as object.0.ks=0.5
    #[arg(long = "set", value_name = "KEY=VALUE", requires = "input")]
    edits: Vec<String>,
    /// The language: en or zh
    #[arg(long, value_parser = value_parsers::language)]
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

/// Returns the action that opens `name`, or `None` if it names a setup.
pub fn opening_action(name: &str) -> Result<Option<FileAction>, Problem> {
    match open_by_name::classify(name, Conventions::default()) {
        NamedInput::Setup => Ok(None),
        NamedInput::Assignment(Err(problem)) | NamedInput::Course(Err(problem)) | NamedInput::HandIns(Err(problem)) => {
            Err(problem)
        }
        NamedInput::Assignment(Ok(_)) | NamedInput::Course(Ok(_)) | NamedInput::HandIns(Ok(_)) => {
            Ok(Some(FileAction::Open(name.to_owned())))
        }
    }
}

pub fn open(arguments: &OpenArguments) -> Result<ExitCode, Problem> {
    if arguments.prompter {
        return speaker_notes_window::run();
    }
    let edits: Vec<_> = arguments.edits.iter().map(|edit| dotted_keys::parse_edit(edit)).collect::<Result<_, _>>()?;
    let mut input = None;
    let mut file_action = None;
    if let Some(name) = &arguments.input {
        file_action = opening_action(name)?;
        if file_action.is_none() {
            let setup = open_by_name::open(name, &edits)?;
            // The app is told the name of a shared or saved stop, so that it does not take the setup for an address.
            if setup.lesson.is_some() && edits.is_empty() && !open_by_name::is_stop_address(name) {
                file_action = Some(FileAction::Open(name.clone()));
            } else {
                input = Some((setup, name.clone()));
            }
        }
    }
    desktop_window::run(LaunchOptions {
        input,
        file_action,
        language: arguments.lang,
        present: arguments.present,
        no_gpu: arguments.no_gpu,
    })
}
