//! `pixelstep check`.

use super::{Common, emit, progress_bar};
use crate::{
    base::{Language, Problem, files, slices::at_once, text},
    buffer::{self, Buffer},
    homework::{Marker, Report},
};
use serde_json::{Value, json};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub common: Common,
    /// Your program's output: .png, .ppm, .bmp, .tga, .npy or .csv. Several files give a CSV for marking
    #[arg(required = true)]
    yours: Vec<PathBuf>,
    /// The buffer that the files hold; told from their contents by default
    #[arg(long, value_enum)]
    buffer: Option<Buffer>,
    /// Writes the difference picture of one file
    #[arg(short = 'o', long, value_name = "OUT.png")]
    difference: Option<PathBuf>,
}

pub fn run(Arguments { common, yours, buffer, difference }: &Arguments) -> Result<ExitCode, Problem> {
    if let Some(path) = difference.as_ref().filter(|path| yours.len() > 1 || files::extension(path) != "png") {
        return Err(Problem::new(text!("check-one-difference")).in_file(path));
    }
    let language = common.output.lang;
    let mut marker = at_once(Marker::new(&common.setup()?)).map_err(|problem| common.blame(problem))?;
    for warning in marker.warnings() {
        eprintln!("warning: {}", warning.say(language));
    }
    let [path] = &yours[..] else { return mark_all(&mut marker, yours, *buffer, common) };
    let report = at_once(marker.mark(path, *buffer)).map_err(|problem| common.blame(problem))?;
    if let Some(path) = difference {
        files::write(path, &buffer::png(report.size(), &report.difference())?)?;
    }
    if common.output.json {
        emit(fields(path, &report, language))?;
    } else {
        report.sentences().iter().try_for_each(|sentence| emit(sentence.say(language)))?;
    }
    Ok(ExitCode::from(u8::from(!report.matches())))
}

fn fields(path: &Path, report: &Report, language: Language) -> Value {
    let sentences: Vec<String> = report.sentences().iter().map(|sentence| sentence.say(language)).collect();
    json!({
        "file": path.to_string_lossy(), "buffer": report.buffer(), "match": report.matches(),
        "wrong": report.wrong(), "forgiven": report.forgiven(), "first_pixel": report.first_pixel(),
        "likely": report.likely(), "text": sentences,
    })
}

/// Prints a line for each file. One that cannot be read does not hold up the rest.
fn mark_all(
    marker: &mut Marker,
    paths: &[PathBuf],
    buffer: Option<Buffer>,
    common: &Common,
) -> Result<ExitCode, Problem> {
    let (language, bar, mut status) = (common.output.lang, progress_bar(), 0);
    if !common.output.json {
        emit("file,match,buffer,wrong,forgiven,first_x,first_y,likely,error")?;
    }
    for (i, path) in paths.iter().enumerate() {
        let marked = at_once(marker.mark(path, buffer)).map_err(|problem| problem.say(language));
        status = status.max(marked.as_ref().map_or(2, |report| u8::from(!report.matches())));
        let line = match (&marked, common.output.json) {
            (Ok(report), true) => fields(path, report, language).to_string(),
            (Err(error), true) => json!({ "file": path.to_string_lossy(), "match": false, "error": error }).to_string(),
            (_, false) => row(path, &marked),
        };
        if let Err(error) = &marked {
            bar.suspend(|| eprintln!("error: {error}"));
        }
        bar.suspend(|| emit(line))?;
        bar.set_position((1000 * (i + 1) / paths.len()) as u64);
    }
    bar.finish_and_clear();
    Ok(ExitCode::from(status))
}

fn row(path: &Path, marked: &Result<Report, String>) -> String {
    let file = cell(&path.to_string_lossy());
    match marked {
        Ok(report) => {
            let first = report.first_pixel().map_or(",".to_owned(), |pixel| format!("{},{}", pixel.x, pixel.y));
            let (matches, buffer, likely) = (report.matches(), report.buffer(), report.likely().join(" "));
            format!("{file},{matches},{buffer},{},{},{first},{likely},", report.wrong(), report.forgiven())
        }
        Err(error) => format!("{file},false,,,,,,,{}", cell(error)),
    }
}

/// Words that a student chose, as a cell that no spreadsheet takes for a formula.
fn cell(words: &str) -> String {
    let guard = if words.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let words = format!("{guard}{}", words.replace(char::is_control, " "));
    if words.contains([',', ';', '"']) { format!("\"{}\"", words.replace('"', "\"\"")) } else { words }
}
