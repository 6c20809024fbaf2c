//! Writing CSV that a spreadsheet program opens correctly.

use super::Problem;

/// Writes a number as a spreadsheet expects it, and quotes any other text that it would take for a formula.
fn cell(text: &str) -> String {
    let plain =
        text.trim().replace('−', "-").replace('∞', "inf").replace(['\u{202f}', '\u{2009}'], "").replace('\n', " ");
    if plain.starts_with(['=', '+', '-', '@']) && plain.parse::<f64>().is_err() { format!("'{plain}") } else { plain }
}

/// Writes rows as CSV. Unless they are all ASCII, a byte-order mark tells spreadsheets that the file is UTF-8.
pub fn csv(rows: &[Vec<String>]) -> Result<Vec<u8>, Problem> {
    let byte_order_mark = if rows.iter().flatten().all(|text| cell(text).is_ascii()) { "" } else { "\u{feff}" };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(byte_order_mark.as_bytes().to_vec());
    for row in rows {
        writer.write_record(row.iter().map(|text| cell(text))).map_err(Problem::from_error)?;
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
