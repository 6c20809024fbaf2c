//! Reading and writing Excel workbooks. Only a lecturer needs them, so they are left out of the web build.

use super::{Language, Problem, Text, Value, files, limits, number, text};
use calamine::{Data, Reader, SheetType, SheetVisible, Sheets};
use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, IgnoreError, Workbook, XlsxError};
use std::{collections::BTreeMap, io::Cursor, path::Path};

/// A spreadsheet keeps 15 digits, so it has rounded any whole number from this one on.
const FIRST_ROUNDED_NUMBER: f64 = 1e15;
/// The rows of an Excel worksheet.
const MAX_ROWS: u32 = 1 << 20;
/// The characters that fit in an Excel cell.
const MAX_CELL_LENGTH: usize = 32_767;
/// The widths of columns, in characters.
const MIN_WIDTH: usize = 8;
const MAX_WIDTH: usize = 60;

/// The text of the cells that have any, by row and column.
type Cells = BTreeMap<(u32, u32), String>;

/// A worksheet as a spreadsheet would copy it: a line for each row, with tabs between the cells.
pub struct SheetText {
    pub name: String,
    pub text: String,
}

/// Reads the visible worksheets of an .xlsx, .xls or .ods file.
pub fn read(path: &Path) -> Result<Vec<SheetText>, Problem> {
    let bytes = files::read(path, limits::SETUP_BYTES)?;
    read_bytes(&bytes).map_err(|problem| problem.in_file(path))
}

fn read_bytes(bytes: &[u8]) -> Result<Vec<SheetText>, Problem> {
    let unpacked = zip::ZipArchive::new(Cursor::new(bytes)).ok().and_then(|archive| archive.decompressed_size());
    if unpacked.is_some_and(|size| size > limits::WORKBOOK_BYTES.into()) {
        return Err(too_large());
    }
    let unreadable = |_: calamine::Error| Problem::new(text!("problem-workbook"));
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_owned() {
        if sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible {
            let cells = read_cells(&mut workbook, &sheet.name).map_err(unreadable)?;
            sheets.push(SheetText { text: tab_separated(&cells)?, name: sheet.name });
        }
    }
    Ok(sheets)
}

fn too_large() -> Problem {
    Problem::new(text!("problem-file-too-large", megabytes = number::count(limits::WORKBOOK_BYTES >> 20)))
}

/// The library knows the formats of the cells only in an .xlsx file.
fn read_cells(workbook: &mut Sheets<Cursor<&[u8]>>, sheet: &str) -> Result<Cells, calamine::Error> {
    let mut cells = Cells::new();
    if let Sheets::Xlsx(workbook) = workbook {
        let mut reader = workbook.worksheet_cells_reader(sheet)?;
        while let Some((cell, style)) = reader.next_cell_with_style_id()? {
            let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
            let code = format.map_or("", |format| format.format_code.as_str());
            cells.insert(cell.get_position(), cell_text(&cell.get_value().clone().into(), code));
        }
    } else {
        let range = workbook.worksheet_range(sheet)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            cells.insert((top + row as u32, left + column as u32), cell_text(value, ""));
        }
    }
    cells.retain(|_, text| !text.is_empty());
    Ok(cells)
}

/// Writes a cell on one line. A whole number gets the leading zeros that its format shows.
fn cell_text(value: &Data, format: &str) -> String {
    match *value {
        Data::Float(number) if number >= FIRST_ROUNDED_NUMBER => format!("{number:E}").replace('E', "E+"),
        Data::Float(number) if number >= 0.0 && number.fract() == 0.0 => in_format(number as u64, format),
        Data::Int(number @ 0..) => in_format(number as u64, format),
        _ => Vec::from_iter(value.to_string().split_whitespace()).join(" "),
    }
}

/// Applies a format that is made of zeros and fixed characters, such as `0000000` or `"S"00\-000`. Any other format is
/// only a way of showing a quantity, so the number is written plainly.
fn in_format(number: u64, format: &str) -> String {
    // Each place is a fixed character, or `None` for a digit.
    let mut places: Vec<Option<char>> = Vec::new();
    let mut code = format.split(';').next().unwrap_or_default().chars();
    while let Some(symbol) = code.next() {
        match symbol {
            '0' => places.push(None),
            '-' | ' ' => places.push(Some(symbol)),
            '\\' => places.extend(code.next().map(Some)),
            '"' => places.extend(code.by_ref().take_while(|&c| c != '"').map(Some)),
            // This leaves a space as wide as the next character.
            '_' => places.extend(code.next().map(|_| Some(' '))),
            _ => return number.to_string(),
        }
    }
    let width = places.iter().filter(|place| place.is_none()).count();
    if width == 0 {
        return number.to_string();
    }
    let padding = "0".repeat(width.saturating_sub(number.to_string().len()));
    let digits = format!("{padding}{number}");
    // The first place takes all the digits that the others have no room for.
    let (first, rest) = digits.split_at(digits.len() - width + 1);
    let mut groups = [first.to_owned()].into_iter().chain(rest.chars().map(String::from));
    let text: String = places.iter().filter_map(|place| place.map(String::from).or_else(|| groups.next())).collect();
    text.trim().to_owned()
}

fn tab_separated(cells: &Cells) -> Result<String, Problem> {
    let mut text = String::new();
    let mut row = 0;
    let mut column = 0;
    for (&(cell_row, cell_column), cell) in cells {
        if cell_row >= MAX_ROWS || text.len() as u64 + u64::from(cell_column) > limits::WORKBOOK_BYTES {
            return Err(too_large());
        }
        if cell_row > row {
            // With a tab in it, an empty row is still a record, and so the lines keep the numbers of the rows.
            text += &"\t\n".repeat((cell_row - row) as usize);
            row = cell_row;
            column = 0;
        }
        text += &"\t".repeat((cell_column - column) as usize);
        column = cell_column;
        if cell.contains('"') {
            text += &format!("\"{}\"", cell.replace('"', "\"\""));
        } else {
            text += cell;
        }
    }
    Ok(text)
}

/// A worksheet to write, whose first row and first column stay in view.
pub struct SheetTable {
    pub name: Text,
    pub headings: Vec<Text>,
    pub rows: Vec<Vec<Value>>,
}

/// Writes an .xlsx file. Numbers are rounded as they are shown. Every other value is text, whatever it looks like.
pub fn write(tables: &[SheetTable], language: Language) -> Result<Vec<u8>, Problem> {
    let mut workbook = Workbook::new();
    for table in tables {
        add_sheet(&mut workbook, table, language).map_err(Problem::from_error)?;
    }
    workbook.save_to_buffer().map_err(Problem::from_error)
}

fn add_sheet(workbook: &mut Workbook, table: &SheetTable, language: Language) -> Result<(), XlsxError> {
    let sheet = workbook.add_worksheet().set_name(table.name.localize(language))?;
    let text_format = Format::new().set_num_format("@");
    let heading_format =
        Format::new().set_bold().set_text_wrap().set_align(FormatAlign::Top).set_border_bottom(FormatBorder::Thin);
    for (heading, column) in table.headings.iter().zip(0_u16..) {
        let heading = heading.localize(language);
        // A long heading wraps onto a second line.
        let mut width = text_width(&heading).min(text_width(&heading) / 2 + MIN_WIDTH);
        sheet.write_string_with_format(0, column, heading, &heading_format)?;
        for (cells, row) in table.rows.iter().zip(1_u32..) {
            let Some(value) = cells.get(usize::from(column)) else { continue };
            let text: String = value.localize(language).chars().take(MAX_CELL_LENGTH).collect();
            width = width.max(text_width(&text));
            if let Some(number) = value.as_number() {
                let shown = format!("{:.*}", number.decimals, number.value);
                sheet.write_number(row, column, shown.parse::<f64>().unwrap_or(number.value))?;
            } else if !text.is_empty() {
                sheet.write_string_with_format(row, column, text, &text_format)?;
            }
        }
        sheet.set_column_width(column, (width.clamp(MIN_WIDTH, MAX_WIDTH) + 2) as f64)?;
    }
    sheet.ignore_error_range(0, 0, table.rows.len() as u32, 0, IgnoreError::NumberStoredAsText)?;
    sheet.set_freeze_panes(1, 1)?;
    Ok(())
}

/// The library's own fitting takes a Chinese character to be no wider than a Latin one.
fn text_width(text: &str) -> usize {
    text.chars().map(|c| if c >= '\u{2e80}' { 2 } else { 1 }).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_number_is_read_as_its_format_shows_it() {
        for (format, expected) in [
            ("General", "2301"),
            ("000000", "002301"),
            ("0_ ", "2301"),
            ("00;[Red]00", "2301"),
            (r#""S"00\-000"#, "S02-301"),
            ("#,##0.00", "2301"),
            ("", "2301"),
        ] {
            assert_eq!(cell_text(&Data::Float(2301.0), format), expected, "{format}");
        }
        assert_eq!(cell_text(&Data::Float(2.5e17), "0"), "2.5E+17");
    }

    #[test]
    fn text_stays_text_and_numbers_are_numbers() {
        let texts = ["0023010123", "=1+1", "7/6"];
        let rows = texts.map(|text| vec![text.into(), number::trimmed(200.0 / 3.0, 1).into()]).into();
        let table = SheetTable { name: "A".into(), headings: vec!["a".into(), "b".into()], rows };
        let bytes = write(&[table], Language::ENGLISH).unwrap();
        let range = calamine::open_workbook_auto_from_rs(Cursor::new(&bytes)).unwrap().worksheet_range("A").unwrap();
        let expected = texts.map(|text| [Data::String(text.to_owned()), Data::Float(66.7)]);
        assert_eq!(Vec::from_iter(range.rows().skip(1)), expected);
        assert!(read_bytes(&bytes[..bytes.len() / 2]).is_err());
    }
}
