//! `pixelstep share`: prints a setup, a stop or an assignment as a share string or a link.

use super::{InputArguments, print_line};
use crate::{
    base::{Problem, files::PackedCourse},
    engine::setup::{Setup, share_string},
    teaching::{assignment::Assignment, lesson},
};
use serde_json::json;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub common: InputArguments,
    /// The address of a copy of the web build, to make a link to
    #[arg(long, value_name = "URL")]
    site: Option<String>,
}

pub fn run(Arguments { common, site }: &Arguments) -> Result<(), Problem> {
    let encoded = match Assignment::find(&common.input, Default::default()) {
        Some(assignment) => {
            let assignment = assignment?;
            if assignment.is_assigned() { assignment.share_string() } else { Ok(common.input.clone()) }
        }
        None => match PackedCourse::from_share_string(&common.input) {
            // A course's code is complete as it is, and only its site can change.
            Some(course) if common.edits.is_empty() => {
                course.map(|_| common.input.rsplit('#').next().unwrap_or_default().trim().to_owned())
            }
            _ => encode_setup(&common.setup()?),
        },
    };
    let encoded = encoded.map_err(|problem| common.name_input_in(problem))?;
    let link = site.as_ref().map(|site| format!("{site}#{encoded}"));
    print_line(if common.output.json {
        json!({ "code": encoded, "link": link }).to_string()
    } else {
        link.unwrap_or(encoded)
    })
}

fn encode_setup(setup: &Setup) -> Result<String, Problem> {
    match setup.lesson.as_deref().and_then(lesson::find) {
        Some(Ok((lesson, stop))) => lesson.share_stop(stop, setup),
        _ => share_string::encode(setup),
    }
}
