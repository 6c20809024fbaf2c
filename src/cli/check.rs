//! `pixelstep check`: compares students' output files with the right picture, and says what is likely to be wrong.

use super::{InputArguments, print_line, progress_bar};
use crate::{
    base::{Language, Problem, csv_export, files, sliced_task::block_on, text},
    engine::buffer_file::{self, Buffer},
    teaching::diagnosis::{CheckReport, Checker},
};
use serde_json::{Value, json};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

/// How often watched files are checked. One that has changed is read once it has stayed the same for this long.
const FILE_POLL_INTERVAL: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub common: InputArguments,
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
    let writes_csv = difference.as_ref().map_or(yours.len() > 1, |path| files::extension(path) == "csv");
    if let Some(path) = difference
        && !writes_csv
        && (yours.len() > 1 || files::extension(path) != "png")
    {
        return Err(Problem::new(text!("check-one-difference")).in_file(path));
    }
    let language = common.output.lang;
    let mut checker = block_on(Checker::new(&common.setup()?)).map_err(|problem| common.name_input_in(problem))?;
    for warning in checker.warnings() {
        eprintln!("warning: {}", warning.localize(language));
    }
    let mut check = || if writes_csv { check_all(&mut checker, arguments) } else { check_one(&mut checker, arguments) };
    if !watch {
        return check();
    }
    let versions = || yours.iter().map(|path| files::version(path)).collect::<Vec<_>>();
    let mut checked = None;
    let mut seen = versions();
    loop {
        let now = versions();
        if now == seen && checked.as_ref() != Some(&now) {
            if let Err(problem) = check() {
                eprintln!("error: {}", problem.localize(language));
            }
            eprintln!("{}", text!("check-watching").localize(language));
            checked = Some(now.clone());
        }
        seen = now;
        std::thread::sleep(FILE_POLL_INTERVAL);
    }
}

fn check_one(
    checker: &mut Checker,
    Arguments { common, yours, buffer, difference, .. }: &Arguments,
) -> Result<ExitCode, Problem> {
    let report = block_on(checker.check_file(&yours[0], *buffer)).map_err(|problem| common.name_input_in(problem))?;
    if let Some(path) = difference {
        files::write(path, &buffer_file::encode_png(report.size(), &report.difference())?)?;
    }
    if common.output.json {
        print_line(report_json(&report, common.output.lang))?;
    } else {
        for sentence in report.sentences() {
            print_line(sentence.localize(common.output.lang))?;
        }
    }
    Ok(ExitCode::from(exit_status(&report)))
}

fn exit_status(report: &CheckReport) -> u8 {
    if report.matches() { 0 } else { 1 }
}

fn report_json(report: &CheckReport, language: Language) -> Value {
    let sentences: Vec<String> = report.sentences().iter().map(|sentence| sentence.localize(language)).collect();
    json!({
        "file": report.file().to_string_lossy(), "buffer": report.buffer(), "match": report.matches(),
        "differing": report.differing(), "wrong": report.wrong(), "forgiven": report.forgiven(),
        "first_pixel": report.first_pixel(), "first_line": report.first_line(),
        "likely": report.likely_causes(), "symptoms": report.symptoms(), "text": sentences,
    })
}

/// Checks every file, and writes a row for each. A file that cannot be read does not stop the rest.
fn check_all(
    checker: &mut Checker,
    Arguments { common, yours, buffer, difference, .. }: &Arguments,
) -> Result<ExitCode, Problem> {
    const HEADING: &str = "file,match,buffer,wrong,forgiven,first_x,first_y,likely,error,symptoms";
    let language = common.output.lang;
    let bar = progress_bar();
    let mut status = 0;
    let mut rows = vec![HEADING.split(',').map(str::to_owned).collect()];
    for (i, path) in yours.iter().enumerate() {
        let result = block_on(checker.check_file(path, *buffer)).map_err(|problem| problem.localize(language));
        status = status.max(result.as_ref().map_or(2, exit_status));
        if let Err(error) = &result {
            bar.suspend(|| eprintln!("error: {error}"));
        }
        if common.output.json {
            let refused = |error| json!({ "file": path.to_string_lossy(), "match": false, "error": error });
            bar.suspend(|| print_line(result.as_ref().map_or_else(refused, |report| report_json(report, language))))?;
        }
        rows.push(csv_row(path, result));
        bar.set_position((1000 * (i + 1) / yours.len()) as u64);
    }
    bar.finish_and_clear();
    let table = csv_export::csv(&rows)?;
    match difference {
        Some(path) => files::write(path, &table)?,
        None if common.output.json => {}
        None => print_line(String::from_utf8_lossy(&table).trim_end())?,
    }
    Ok(ExitCode::from(status))
}

fn csv_row(path: &Path, result: Result<CheckReport, String>) -> Vec<String> {
    let file = path.to_string_lossy().into_owned();
    let report = match result {
        Ok(report) => report,
        Err(error) => return [&file, "false", "", "", "", "", "", "", &error, ""].map(str::to_owned).into(),
    };
    let [x, y] = report.first_pixel().map(|pixel| [pixel.x, pixel.y].map(|it| it.to_string())).unwrap_or_default();
    let [wrong, forgiven] = [report.wrong(), report.forgiven()].map(|count| count.to_string());
    let likely = report.likely_causes().join(" ");
    let symptoms = report.symptoms().join(" ");
    vec![file, report.matches().to_string(), report.buffer(), wrong, forgiven, x, y, likely, String::new(), symptoms]
}
