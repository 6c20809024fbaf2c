//! Writing CSV that a spreadsheet program opens correctly.

use super::Problem;

/// Writes a number as a spreadsheet expects it, and quotes any other text that it would take for a formula or a date.
fn cell(text: &str) -> String {
    let plain =
        text.trim().replace('−', "-").replace('∞', "inf").replace(['\u{202f}', '\u{2009}'], "").replace('\n', " ");
    let is_formula = plain.starts_with(['=', '+', '-', '@']) && plain.parse::<f64>().is_err();
    if is_formula || resembles_date(&plain) { format!("'{plain}") } else { plain }
}

/// Whether this is a fraction, a range or a ratio that a spreadsheet may take for a date or a time.
fn resembles_date(text: &str) -> bool {
    let parts: Vec<&str> = text.split(['/', '-', ':']).map(str::trim).collect();
    let is_whole_number = |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let fits_date = |part: &&str| matches!(part.len(), 1 | 2 | 4);
    matches!(parts.len(), 2 | 3)
        && parts.iter().all(is_whole_number)
        && (text.contains('/') || parts.iter().all(fits_date))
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

    #[test]
    fn nothing_becomes_a_date() {
        for text in ["7/6", "-7/6", "13 / 2", "100/3", "2-5", "1:2", "1/2/3"] {
            assert_eq!(cell(text), format!("'{text}"));
        }
        for text in ["7", "-7", "1e-5", "2021-001", "1/z", "a/1.handin"] {
            assert_eq!(cell(text), text);
        }
    }
}
