//! Reads a buffer that was written as text, with either a line for each row of the picture or a line for each pixel.

use super::RawPixels;
use crate::base::{Pixel, Problem, Size, YAxis, text};

/// If the lines have coordinates, they number the rows according to `y_axis`. Otherwise the top row comes first.
pub fn read(source: &str, size: Size, y_axis: YAxis) -> Result<RawPixels, Problem> {
    let mut table = NumberTable::parse(source)?;
    let (width, height) = (size.width as usize, size.height as usize);
    table.drop_numbering(size);
    match (table.rows(), table.columns) {
        (rows, columns) if rows == height && columns % width == 0 && (1..=4).contains(&(columns / width)) => {
            Ok(RawPixels { channels: columns / width, values: table.cells })
        }
        (rows, 3..)
            if rows == size.area()
                && let Some(RawPixels { channels, values }) = table.by_coordinates(size) =>
        {
            Ok(RawPixels { channels, values: y_axis.rows_top_first(values, width * channels) })
        }
        (rows, channels @ 1..=4) if rows == size.area() && table.named_axes().is_none() => {
            Ok(RawPixels { channels, values: table.cells })
        }
        (rows, _) if rows == size.area() && table.named_axes().is_some() => {
            Err(Problem::new(text!("check-table-pixels")))
        }
        (rows, columns) => Err(table.heading_error.unwrap_or_else(|| {
            Problem::new(text!("check-table-shape", rows = rows, columns = columns, width = width, height = height))
        })),
    }
}

/// Rows of numbers, all of one length.
#[derive(Default)]
struct NumberTable {
    /// The last line of words above the numbers, in lower case.
    heading: Vec<String>,
    /// The error to report if a line that was taken for a heading turns out to be a faulty row.
    heading_error: Option<Problem>,
    columns: usize,
    cells: Vec<f32>,
}

impl NumberTable {
    fn parse(source: &str) -> Result<Self, Problem> {
        let is_data = |line: &&str| line.contains(char::is_alphanumeric) && !line.trim_start().starts_with('#');
        let last = source.lines().rfind(is_data).unwrap_or_default().trim();
        let delimiter =
            [b';', b'\t', b',', b'|'].into_iter().find(|&byte| last.contains(char::from(byte))).unwrap_or(b' ');
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(delimiter).comment(Some(b'#'));

        let mut table = Self::default();
        for record in builder.from_reader(source.as_bytes()).records() {
            let record = record.map_err(Problem::from_error)?;
            let at_line = |cause| {
                // A record's position is before any empty lines that lead up to it.
                let (line, start) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
                Problem::new(cause).at_line(line + source.bytes().skip(start).take_while(|&byte| byte == b'\n').count())
            };
            // Padding and trailing delimiters leave empty cells. A cell that is really missing shows in the length of
            // the row.
            let cells = record.iter().map(str::trim).filter(|cell| !cell.is_empty());
            match cells.clone().map(|cell| parse_number(cell).ok_or(cell)).collect::<Result<Vec<_>, _>>() {
                Ok(row) if row.is_empty() => {}
                Ok(row) if table.cells.is_empty() || row.len() == table.columns || table.is_numbering(row.len()) => {
                    if row.len() != table.columns {
                        table.columns = row.len();
                        table.cells = Vec::new();
                    }
                    table.cells.extend(row);
                }
                Ok(row) => return Err(at_line(text!("check-row-length", found = row.len(), expected = table.columns))),
                Err(cell) => {
                    let found: String = cell.replace(char::is_control, " ").chars().take(40).collect();
                    let problem = at_line(text!("check-not-a-number", found = found));
                    if !table.cells.is_empty() {
                        return Err(problem);
                    }
                    if table.heading_error.is_none()
                        && 2 * cells.clone().filter_map(parse_number).count() >= cells.clone().count()
                    {
                        table.heading_error = Some(problem);
                    }
                    table.heading = cells.map(str::to_lowercase).collect();
                }
            }
        }
        Ok(table)
    }

    fn rows(&self) -> usize {
        self.cells.len().checked_div(self.columns).unwrap_or(0)
    }

    /// Whether the one row read so far is only column numbers, above rows of `length` cells that start with a row
    /// number.
    fn is_numbering(&self, length: usize) -> bool {
        self.cells.len() + 1 == length && counts_up(self.cells.iter())
    }

    /// Drops a first row and a first column that only number the others, as data frames write them.
    fn drop_numbering(&mut self, size: Size) {
        if [size.height as usize + 1, size.area() + 1].contains(&self.rows())
            && counts_up(self.cells.iter().take(self.columns))
        {
            self.cells.drain(..self.columns);
        }
        let has_extra_column = self.rows() == size.area() || self.columns % size.width as usize == 1;
        if self.columns > 1 && self.rows() > 1 && has_extra_column && counts_up(self.cells.iter().step_by(self.columns))
        {
            self.cells = self.cells.chunks(self.columns).flat_map(|row| &row[1..]).copied().collect();
            self.columns -= 1;
        }
    }

    /// Finds the columns that have these names in the heading. Each name has a list of spellings.
    fn named<const N: usize>(&self, names: [&[&str]; N]) -> Option<[usize; N]> {
        if self.heading.len() != self.columns {
            return None;
        }
        let find = |spellings: &[&str]| self.heading.iter().position(|name| spellings.contains(&name.as_str()));
        let found: Vec<usize> = names.into_iter().filter_map(find).collect();
        found.try_into().ok()
    }

    fn named_axes(&self) -> Option<[usize; 2]> {
        self.named([&["x", "col", "column", "列"], &["y", "row", "行"]])
    }

    /// Places each row at its pixel, if two columns name every pixel exactly once. They are the columns that the
    /// heading calls x and y, or else the first two.
    fn by_coordinates(&self, size: Size) -> Option<RawPixels> {
        let axes = self.named_axes().unwrap_or([0, 1]);
        let others = || (0..self.columns).filter(|column| !axes.contains(column)).collect();
        let value_columns = self.named([&["r", "red"], &["g", "green"], &["b", "blue"]]).map_or_else(others, Vec::from);
        let channels = value_columns.len();
        if channels > 4 {
            return None;
        }
        let attempt = |[x, y]: [usize; 2]| {
            let mut values = vec![0.0; channels * size.area()];
            let mut seen = vec![false; size.area()];
            for row in self.cells.chunks(self.columns) {
                let pixel = Pixel::new(row[x] as u32, row[y] as u32);
                let is_pixel = size.contains(pixel) && [row[x], row[y]] == [pixel.x as f32, pixel.y as f32];
                if !is_pixel || seen[size.index(pixel)] {
                    return None;
                }
                seen[size.index(pixel)] = true;
                for (value, &column) in values[size.index(pixel) * channels..].iter_mut().zip(&value_columns) {
                    *value = row[column];
                }
            }
            Some(RawPixels { channels, values })
        };
        attempt(axes).or_else(|| attempt([axes[1], axes[0]]))
    }
}

/// Whether the numbers are 0, 1, 2, … or 1, 2, 3, ….
fn counts_up<'a>(numbers: impl Iterator<Item = &'a f32> + Clone) -> bool {
    (0..2).any(|first| numbers.clone().zip(first..).all(|(&number, i)| number == i as f32))
}

/// Parses a number as C, Python, Java or a spreadsheet prints it.
fn parse_number(cell: &str) -> Option<f32> {
    cell.parse().ok().or_else(|| {
        let plain = cell.replace(',', ".").replace('−', "-").replace('∞', "inf").replace("(ind)", "");
        plain.find("1.#INF").map_or_else(|| plain.parse(), |at| format!("{}inf", &plain[..at]).parse()).ok()
    })
}
