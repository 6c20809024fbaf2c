//! Reads the names of a class from a text file or a spreadsheet's export.

use crate::base::{Problem, limits, text};

/// Reads one name from each line. The cells of a line, such as a student's number and name, are joined.
pub fn parse_class_list(list: &str) -> Result<Vec<String>, Problem> {
    let name = |line: &str| {
        Vec::from_iter(line.split([',', '，', ';', '"', '\u{feff}']).flat_map(str::split_whitespace)).join(" ")
    };
    let names: Vec<String> = list.split(['\n', '\r']).map(name).filter(|name| !name.is_empty()).collect();
    match names.len() {
        0 => Err(Problem::new(text!("class-empty"))),
        count if count > limits::CLASS_SIZE => Err(Problem::new(text!("class-too-long", limit = limits::CLASS_SIZE))),
        _ => Ok(names),
    }
}
