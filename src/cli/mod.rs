//! The command line. Results go to standard output; warnings, errors and progress to standard error.

mod bench;
mod check;
mod exercises;
mod explain;
mod export;
mod info;
mod lesson_text;
mod lessons;
mod mark;
mod panel_text;
mod panels;
mod render;
mod screenshot;
mod share;
mod sheet_text;
mod solve;
mod trace;
mod value_parsers;
mod window;
mod working_text;

use crate::{
    base::{Language, Problem},
    engine::setup::{Loading, SceneLoader, Setup, dotted_keys},
    exhibit::Edit,
    open_by_name,
    scene::Scene,
};
use clap::{Args, Parser, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use std::{io::Write, process::ExitCode, sync::Arc};

/// A debugger for the classic rendering algorithms, made for teaching.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    open: window::OpenArguments,
}

#[derive(Subcommand)]
enum Command {
    /// Writes a finished buffer as .png, .npy or .csv
    Render(render::Arguments),
    /// Prints the steps, with their tables
    Trace(trace::Arguments),
    /// Says why a pixel has its colour
    Explain(explain::Arguments),
    /// Says what was loaded
    Info(InputArguments),
    /// Lists the course, or searches it
    Lessons(lessons::Arguments),
    /// Lists the algorithm's panels, with the settings and facts that a lesson can use
    Panels(InputArguments),
    /// Prints a stop's text as the window would show it, with its question revealed
    Words(lesson_text::Arguments),
    /// Writes a picture of the real window, painted on the CPU
    Screenshot(screenshot::Arguments),
    /// Writes one panel, a run of steps, the scene or a worksheet
    Export(export::Arguments),
    /// Prints the state as a code, or a link, that anyone can paste
    Share(share::Arguments),
    /// Compares a student's output with the right one
    Check(check::Arguments),
    /// Lists the exercises
    Exercises(OutputOptions),
    /// Prints one instance of an exercise
    Exercise(exercises::ExerciseArguments),
    /// Prints the whole working of one problem of an exercise
    Solve(solve::Arguments),
    /// Marks handed-in work, as CSV or an Excel workbook
    Mark(mark::Arguments),
    /// Writes an exercise or an assignment as sheets to print, a different one for each student
    Print(exercises::PrintArguments),
    /// Times this machine
    Bench(bench::Arguments),
}

/// How results are printed.
#[derive(Args, Clone, Copy)]
pub struct OutputOptions {
    /// Prints JSON
    #[arg(long)]
    pub json: bool,
    /// The language: en or zh
    #[arg(long, value_parser = value_parsers::language, default_value = "en")]
    pub lang: Language,
}

/// What every command with an input takes.
#[derive(Args)]
pub struct InputArguments {
    /// A setup file, a model file, a lesson id or folder, or ID:STOP
    pub input: String,
    /// Changes one key of the setup, such as object.0.ks=0.5
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub edits: Vec<String>,
    /// The number of threads; all cores by default
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub output: OutputOptions,
}

impl InputArguments {
    /// Opens the input and applies the edits. It also sets the number of threads, so a command calls it only once.
    pub fn setup(&self) -> Result<Setup, Problem> {
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global().map_err(Problem::from_error)?;
        }
        let setup = open_by_name::open(&self.input, &self.edits()?)?;
        let code = SceneLoader::default().code(&setup).map_err(|problem| self.name_input_in(problem))?;
        match setup.compile_error(&code) {
            Some(problem) => Err(self.name_input_in(problem)),
            None => Ok(setup),
        }
    }

    pub fn edits(&self) -> Result<Vec<Edit>, Problem> {
        self.edits.iter().map(|edit| dotted_keys::parse_edit(edit)).collect()
    }

    /// Opens the input as [`InputArguments::setup`] does, builds its scene, and prints any warnings.
    pub fn scene(&self) -> Result<(Setup, Arc<Scene>), Problem> {
        let setup = self.setup()?;
        let bar = progress_bar();
        let mut loader = SceneLoader::default();
        let scene = loop {
            match loader.advance(&setup) {
                Ok(Loading::Reading(fraction)) => bar.set_position((fraction * 1000.0) as u64),
                Ok(Loading::Done(scene)) => break Ok(*scene),
                Err(problem) => break Err(problem),
            }
        };
        bar.finish_and_clear();
        let scene = scene.map_err(|problem| self.name_input_in(problem))?;
        for warning in &scene.warnings {
            eprintln!("warning: {}", warning.localize(self.output.lang));
        }
        Ok((setup, Arc::new(scene)))
    }

    /// Names the input in a problem that came up after it was read.
    pub fn name_input_in(&self, problem: Problem) -> Problem {
        open_by_name::locate_problem(problem, &self.input)
    }
}

/// Makes a progress bar of 1000 steps, which is drawn only on a terminal.
pub fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed}");
    ProgressBar::new(1000).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Prints a line of results. A reader that has gone away, such as `head`, ends the program quietly.
pub fn print_line(line: impl std::fmt::Display) -> Result<(), Problem> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => std::process::exit(0),
        outcome => outcome.map_err(Problem::from_error),
    }
}

/// Runs the program, as the `pixelstep` binary does.
pub fn run() -> ExitCode {
    // This build may use SSE4.2 anywhere, so an older processor would stop it with no explanation.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse4.2"))]
    if std::arch::x86_64::__cpuid(1).ecx & (1 << 20) == 0 {
        eprintln!("error: this processor lacks SSE4.2; build pixelstep with RUSTFLAGS=\"-C target-cpu=x86-64\"");
        return ExitCode::from(2);
    }
    // The shells of Windows do not expand `*.png`, so `wild` does it.
    let cli = Cli::parse_from(wild::args_os());
    let done = |outcome: Result<(), Problem>| outcome.map(|()| ExitCode::SUCCESS);
    let (outcome, output) = match &cli.command {
        Some(Command::Render(arguments)) => (done(render::run(arguments)), arguments.common.output),
        Some(Command::Trace(arguments)) => (done(trace::run(arguments)), arguments.common.output),
        Some(Command::Explain(arguments)) => (done(explain::run(arguments)), arguments.common.output),
        Some(Command::Info(common)) => (done(info::run(common)), common.output),
        Some(Command::Lessons(arguments)) => (done(lessons::run(arguments)), arguments.output),
        Some(Command::Share(arguments)) => (done(share::run(arguments)), arguments.common.output),
        Some(Command::Panels(common)) => (done(panels::run(common)), common.output),
        Some(Command::Words(arguments)) => (done(lesson_text::run(arguments)), arguments.common.output),
        Some(Command::Bench(arguments)) => (done(bench::run(arguments)), arguments.common.output),
        Some(Command::Check(arguments)) => (check::run(arguments), arguments.common.output),
        Some(Command::Screenshot(arguments)) => (done(screenshot::run(arguments)), arguments.common.output),
        Some(Command::Export(arguments)) => (done(export::run(arguments)), arguments.common.output),
        Some(Command::Exercises(output)) => (done(exercises::exercises(*output)), *output),
        Some(Command::Exercise(arguments)) => (done(exercises::exercise(arguments)), arguments.output),
        Some(Command::Solve(arguments)) => (done(solve::run(arguments)), arguments.output),
        Some(Command::Mark(arguments)) => (done(mark::run(arguments)), arguments.output),
        Some(Command::Print(arguments)) => (done(exercises::print(arguments)), arguments.output),
        None => {
            #[cfg(windows)]
            crate::app::platform::process::console::leave_if_own();
            (window::open(&cli.open), OutputOptions { json: false, lang: cli.open.lang.unwrap_or_default() })
        }
    };
    outcome.unwrap_or_else(|problem| {
        eprintln!("error: {}", problem.localize(output.lang));
        ExitCode::from(2)
    })
}
