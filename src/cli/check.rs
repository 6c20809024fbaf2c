//! `pixelstep check`.

use super::{Common, emit, progress_bar};
use crate::{
    base::{Language, Problem, files, slices::at_once, spreadsheet, text},
    buffer::{self, Buffer},
    homework::{Marker, Report},
};
use serde_json::{Value, json};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

/// How often watched files are looked at. One that has changed is read once it has been left alone this long.
const WATCH: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub common: Common,
    /// Your program's output: .png, .ppm, .pfm, .bmp, .tga, .npy, .csv or a .log of writes. Several files give a CSV for marking
    #[arg(required = true)]
    yours: Vec<PathBuf>,
    /// The buffer that the files hold; told from their contents by default
    #[arg(long, value_enum)]
    buffer: Option<Buffer>,
    /// Writes the difference picture of one file (.png), or the marks (.csv)
    #[arg(short = 'o', long, value_name = "OUT")]
    difference: Option<PathBuf>,
    /// Checks again whenever one of the files changes
    #[arg(long)]
    watch: bool,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Problem> {
    let Arguments { common, yours, difference, watch, .. } = arguments;
    let is_table = difference.as_ref().map_or(yours.len() > 1, |path| files::extension(path) == "csv");
    if let Some(path) =
        difference.as_ref().filter(|path| !is_table && (yours.len() > 1 || files::extension(path) != "png"))
    {
        return Err(Problem::new(text!("check-one-difference")).in_file(path));
    }
    let language = common.output.lang;
    let mut marker = at_once(Marker::new(&common.setup()?)).map_err(|problem| common.blame(problem))?;
    for warning in marker.warnings() {
        eprintln!("warning: {}", warning.say(language));
    }
    let mut mark = || if is_table { mark_all(&mut marker, arguments) } else { mark_one(&mut marker, arguments) };
    if !watch {
        return mark();
    }
    let stamps = || yours.iter().map(|path| files::stamp(path)).collect::<Vec<_>>();
    let (mut checked, mut seen) = (None, stamps());
    loop {
        let now = stamps();
        if now == seen && checked.as_ref() != Some(&now) {
            mark().err().into_iter().for_each(|problem| eprintln!("error: {}", problem.say(language)));
            eprintln!("{}", text!("check-watching").say(language));
            checked = Some(now.clone());
        }
        seen = now;
        std::thread::sleep(WATCH);
    }
}

fn mark_one(
    marker: &mut Marker,
    Arguments { common, yours, buffer, difference, .. }: &Arguments,
) -> Result<ExitCode, Problem> {
    let report = at_once(marker.mark(&yours[0], *buffer)).map_err(|problem| common.blame(problem))?;
    if let Some(path) = difference {
        files::write(path, &buffer::png(report.size(), &report.difference())?)?;
    }
    if common.output.json {
        emit(fields(&report, common.output.lang))?;
    } else {
        report.sentences().iter().try_for_each(|sentence| emit(sentence.say(common.output.lang)))?;
    }
    Ok(ExitCode::from(u8::from(!report.matches())))
}

fn fields(report: &Report, language: Language) -> Value {
    let sentences: Vec<String> = report.sentences().iter().map(|sentence| sentence.say(language)).collect();
    json!({
        "file": report.file().to_string_lossy(), "buffer": report.buffer(), "match": report.matches(),
        "differing": report.differing(), "wrong": report.wrong(), "forgiven": report.forgiven(),
        "first_pixel": report.first_pixel(), "first_line": report.first_line(),
        "likely": report.likely(), "symptoms": report.symptoms(), "text": sentences,
    })
}

/// Gives a line for each file. One that cannot be read does not hold up the rest.
fn mark_all(
    marker: &mut Marker,
    Arguments { common, yours, buffer, difference, .. }: &Arguments,
) -> Result<ExitCode, Problem> {
    const HEADING: &str = "file,match,buffer,wrong,forgiven,first_x,first_y,likely,error,symptoms";
    let (language, bar, mut status) = (common.output.lang, progress_bar(), 0);
    let mut rows = vec![HEADING.split(',').map(str::to_owned).collect()];
    for (i, path) in yours.iter().enumerate() {
        let marked = at_once(marker.mark(path, *buffer)).map_err(|problem| problem.say(language));
        status = status.max(marked.as_ref().map_or(2, |report| u8::from(!report.matches())));
        if let Err(error) = &marked {
            bar.suspend(|| eprintln!("error: {error}"));
        }
        if common.output.json {
            let refused = |error| json!({ "file": path.to_string_lossy(), "match": false, "error": error });
            bar.suspend(|| emit(marked.as_ref().map_or_else(refused, |report| fields(report, language))))?;
        }
        rows.push(row(path, marked));
        bar.set_position((1000 * (i + 1) / yours.len()) as u64);
    }
    bar.finish_and_clear();
    let table = spreadsheet::csv(&rows)?;
    match difference {
        Some(path) => files::write(path, &table)?,
        None if common.output.json => {}
        None => emit(String::from_utf8_lossy(&table).trim_end())?,
    }
    Ok(ExitCode::from(status))
}

fn row(path: &Path, marked: Result<Report, String>) -> Vec<String> {
    let file = path.to_string_lossy().into_owned();
    let report = match marked {
        Ok(report) => report,
        Err(error) => return [&file, "false", "", "", "", "", "", "", &error, ""].map(str::to_owned).into(),
    };
    let [x, y] = report.first_pixel().map(|pixel| [pixel.x, pixel.y].map(|it| it.to_string())).unwrap_or_default();
    let [wrong, forgiven] = [report.wrong(), report.forgiven()].map(|count| count.to_string());
    let (likely, symptoms) = (report.likely().join(" "), report.symptoms().join(" "));
    vec![file, report.matches().to_string(), report.buffer(), wrong, forgiven, x, y, likely, String::new(), symptoms]
}
