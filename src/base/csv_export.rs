//! CSV that a spreadsheet opens as it was meant.

use super::Problem;

/// Numbers as a spreadsheet reads them, and anything else so that it never takes it for a formula.
fn cell(words: &str) -> String {
    let plain =
        words.trim().replace('−', "-").replace('∞', "inf").replace(['\u{202f}', '\u{2009}'], "").replace('\n', " ");
    if plain.starts_with(['=', '+', '-', '@']) && plain.parse::<f64>().is_err() { format!("'{plain}") } else { plain }
}

/// The byte-order mark is what makes spreadsheets read Chinese.
pub fn csv(rows: &[Vec<String>]) -> Result<Vec<u8>, Problem> {
    let mark = if rows.iter().flatten().all(|words| cell(words).is_ascii()) { "" } else { "\u{feff}" };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(mark.as_bytes().to_vec());
    for row in rows {
        writer.write_record(row.iter().map(|words| cell(words))).map_err(Problem::from_error)?;
    }
    writer.into_inner().map_err(Problem::from_error)
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn numbers_stay_numbers_and_words_stay_words() {
        assert_eq!(["−4.10", "−∞", "=1+1", " @x", "A·01"].map(cell), ["-4.10", "-inf", "'=1+1", "'@x", "A·01"]);
    }
}
