//! Reads the students of a class from a list of names, or from a table that a spreadsheet has exported.

use super::Student;
use crate::{
    base::{Language, Problem, limits, text},
    teaching::normalize_name::normalize_name,
};

// The headings of each kind of column, as `heading_key` spells them. Of several in one table, the earliest here is used.
const NUMBER_HEADINGS: &[&str] = &[
    "学号",
    "學號",
    "学籍号",
    "学工号",
    "studentnumber",
    "studentno",
    "studentid",
    "studentidnumber",
    "idnumber",
    "matriculationnumber",
    "sisuserid",
    "sid",
    "id",
    "number",
    "username",
];
const NAME_HEADINGS: &[&str] =
    &["姓名", "fullname", "studentname", "name", "names", "名字", "student", "students", "学生"];
const GIVEN_NAME_HEADINGS: &[&str] = &["firstname", "givenname", "forename", "名", "名字"];
const FAMILY_NAME_HEADINGS: &[&str] = &["lastname", "surname", "familyname", "姓", "姓氏"];
/// The first cells of the rows that exports put among the students.
const SUMMARY_LABELS: &[&str] = &["total", "合计", "总计", "pointspossible"];
/// What a spreadsheet shows in a cell whose formula has failed.
const ERROR_VALUES: &[&str] = &["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!"];
/// A table may have a title and notes above its heading, but no more rows of them than this.
const ROWS_ABOVE_HEADING: usize = 20;

pub fn parse_class_list(list: &str) -> Result<Vec<Student>, Problem> {
    check_size(students_in(list)?)
}

pub(super) fn students_in(list: &str) -> Result<Vec<Student>, Problem> {
    let list = plain_text(list);
    match Table::best(&list) {
        Some(table) => table.students(),
        None => students_without_heading(&list),
    }
}

fn plain_text(list: &str) -> String {
    list.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n").replace('，', ",")
}

pub(super) fn check_size(students: Vec<Student>) -> Result<Vec<Student>, Problem> {
    let limit = limits::LISTED_STUDENTS;
    match students.len() {
        0 => Err(Problem::new(text!("class-empty"))),
        count if count > limit => Err(Problem::new(text!("class-too-long", limit = limit))),
        _ => Ok(students),
    }
}

/// Fails if there are more students than sheets can be printed for at one time.
pub fn check_printable(students: &[Student]) -> Result<(), Problem> {
    if students.len() > limits::CLASS_SIZE {
        return Err(Problem::new(text!("class-too-long-to-print", limit = limits::CLASS_SIZE)));
    }
    Ok(())
}

/// Writes a list that [`parse_class_list`] reads as these students.
pub fn class_list_text(students: &[Student], language: Language) -> String {
    let quoted =
        |cell: &str| if cell.contains('"') { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.into() };
    let line = |Student { id, name }: &Student| {
        if name.is_empty() && !looks_like_number(id) {
            format!("\t{}\n", quoted(id))
        } else {
            format!("{}\t{}\n", quoted(id), quoted(name))
        }
    };
    let [number, name] = [text!("class-heading-number"), text!("class-heading-name")].map(|it| it.localize(language));
    format!("{number}\t{name}\n{}", String::from_iter(students.iter().map(line)))
}

/// How much some text looks like a class list, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Words,
    /// It has no heading, but most of its lines have a student's number.
    NumberedLines,
    NameColumn,
    NumberColumn,
}

pub(super) fn likeness(list: &str) -> Likeness {
    let list = plain_text(list);
    let lines = list.lines().filter(|line| !line.trim().is_empty());
    let numbered = lines.clone().filter(|line| line.split('\t').any(looks_like_number));
    match Table::best(&list).filter(|table| !table.body.is_empty()) {
        Some(table) if table.columns.number.is_some() => Likeness::NumberColumn,
        Some(_) => Likeness::NameColumn,
        None if 2 * numbered.count() > lines.count() => Likeness::NumberedLines,
        None => Likeness::Words,
    }
}

/// Where a table keeps each student's number and name.
struct Columns {
    number: Option<usize>,
    name: Option<usize>,
    given_and_family_name: Option<(usize, usize)>,
    count: usize,
}

impl Columns {
    /// Returns `None` if the row is not a heading.
    fn from_heading(row: &csv::StringRecord) -> Option<Self> {
        let keys: Vec<String> = row.iter().map(heading_key).collect();
        let find = |headings: &[&str]| {
            headings.iter().find_map(|heading| {
                // These two are often part of a longer heading, such as 学号/工号 or 学生姓名.
                let may_be_part = ["学号", "姓名"].contains(heading);
                let exact = keys.iter().position(|key| key == heading);
                exact.or_else(|| keys.iter().position(|key| may_be_part && key.contains(heading)))
            })
        };
        let columns = Self {
            number: find(NUMBER_HEADINGS),
            name: find(NAME_HEADINGS),
            given_and_family_name: find(GIVEN_NAME_HEADINGS).zip(find(FAMILY_NAME_HEADINGS)),
            count: keys.iter().filter(|key| !key.is_empty()).count(),
        };
        (columns.number.is_some() || columns.has_name()).then_some(columns)
    }

    fn has_name(&self) -> bool {
        self.name.is_some() || self.given_and_family_name.is_some()
    }

    /// The true heading outranks a title that resembles it, and itself when it is cut at the wrong delimiter.
    fn rank(&self) -> (bool, usize) {
        (self.number.is_some() && self.has_name() && self.number != self.name, self.count)
    }

    /// A list that is made for printing may repeat its columns across the page. Returns how far to the right each copy
    /// of them lies, beginning with 0.
    fn offsets(&self, heading: &csv::StringRecord) -> Vec<usize> {
        let keys: Vec<String> = heading.iter().map(heading_key).collect();
        let parts_of_name = self.given_and_family_name.into_iter().flat_map(<[usize; 2]>::from);
        let used: Vec<usize> = self.number.into_iter().chain(self.name).chain(parts_of_name).collect();
        let is_copy = |offset: &usize| used.iter().all(|&column| keys.get(column + offset) == Some(&keys[column]));
        (0..keys.len()).filter(is_copy).collect()
    }

    fn name_in(&self, row: &csv::StringRecord, offset: usize) -> String {
        let cell = |column: usize| single_spaced(row.get(column + offset).unwrap_or_default());
        let Some((given, family)) = self.given_and_family_name else { return self.name.map(cell).unwrap_or_default() };
        let [given, family] = [given, family].map(cell);
        let is_chinese = family.starts_with(|c| matches!(c, '\u{3400}'..='\u{9fff}'));
        if is_chinese { format!("{family}{given}") } else { format!("{given} {family}") }
    }
}

/// A class list that has a heading.
struct Table {
    columns: Columns,
    heading: csv::StringRecord,
    body: Vec<csv::StringRecord>,
}

impl Table {
    fn best(list: &str) -> Option<Self> {
        let tables = [b',', b'\t', b';'].into_iter().filter_map(|delimiter| Self::find(list, delimiter));
        tables.max_by_key(|table| table.columns.rank())
    }

    fn find(list: &str, delimiter: u8) -> Option<Self> {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        let rows = builder.from_reader(list.as_bytes()).into_records().flatten();
        let mut rows: Vec<_> =
            rows.filter(|row| !is_comment(row) && row.iter().any(|cell| !cell.trim().is_empty())).collect();
        let candidates = rows.iter().enumerate().take(ROWS_ABOVE_HEADING + 1);
        let headings = candidates.filter_map(|(index, row)| Some((index, Columns::from_heading(row)?)));
        // Further down a plain list, a lone word such as "Sid" is somebody's name.
        let is_plausible = |(index, columns): &(usize, Columns)| {
            columns.count > 1 || *index == 0 && heading_key(rows[0].as_slice()) != "sid"
        };
        let (index, columns) = headings.filter(is_plausible).rev().max_by_key(|(_, columns)| columns.rank())?;
        let body = rows.split_off(index + 1);
        Some(Self { columns, heading: rows.pop()?, body })
    }

    fn students(&self) -> Result<Vec<Student>, Problem> {
        let is_student = |row: &&csv::StringRecord| {
            let label = row.iter().map(heading_key).find(|key| !key.is_empty()).unwrap_or_default();
            row.iter().ne(&self.heading) && !SUMMARY_LABELS.contains(&label.trim_end_matches(char::is_numeric))
        };
        let mut students = Vec::new();
        for offset in self.columns.offsets(&self.heading) {
            for row in self.body.iter().filter(is_student) {
                let at_line = |problem: Problem| problem.at_line(row.position().map_or(1, |at| at.line() as usize));
                let cell = self.columns.number.and_then(|column| row.get(column + offset)).unwrap_or_default();
                let student = Student::new(&student_number(cell).map_err(at_line)?, &self.columns.name_in(row, offset));
                if ERROR_VALUES.contains(&student.id.as_str()) {
                    return Err(at_line(Problem::new(text!("class-error-value", found = student.id))));
                }
                if student.id.contains(char::is_alphanumeric) {
                    students.push(student);
                }
            }
        }
        Ok(students)
    }
}

/// A first column may be headed "#", and a spreadsheet's errors begin with one too.
fn is_comment(row: &csv::StringRecord) -> bool {
    row.get(0).is_some_and(|first| first.starts_with('#') && first != "#" && !ERROR_VALUES.contains(&first))
}

/// Reads a student from each line.
fn students_without_heading(list: &str) -> Result<Vec<Student>, Problem> {
    let mut students = Vec::new();
    let mut possible_heading = None;
    for (line, number) in list.lines().zip(1..) {
        let cells = line.split([',', ';', '\t']).map(|cell| single_spaced(&cell.replace('"', " ")));
        let cells: Vec<String> = cells.filter(|cell| !cell.is_empty()).collect();
        if cells.is_empty() {
            continue;
        }
        let student = student_from_cells(&cells).map_err(|problem| problem.at_line(number))?;
        let has_number = cells.iter().any(|cell| looks_like_number(cell));
        if students.is_empty() && cells.len() > 1 && !has_number {
            possible_heading = Some(number);
        } else if !has_number {
            possible_heading = None;
        }
        students.push(student);
    }
    match possible_heading {
        Some(line) if students.len() > 1 => Err(Problem::new(text!("class-unknown-heading")).at_line(line)),
        _ => Ok(students),
    }
}

/// The longest cell that looks like a number is the student's number. A line with no such cell is all one name.
fn student_from_cells(cells: &[String]) -> Result<Student, Problem> {
    let Some(number) = cells.iter().filter(|cell| looks_like_number(cell)).rev().max_by_key(|cell| cell.len()) else {
        return Ok(Student::new("", &cells.join(" ")));
    };
    let words = cells.iter().map(String::as_str).filter(|cell| !cell.contains(|c: char| c.is_numeric() || c == '@'));
    Ok(Student::new(&student_number(number)?, &Vec::from_iter(words).join(" ")))
}

fn looks_like_number(cell: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-/.+'=".contains(c);
    cell.len() >= 3 && cell.chars().all(is_allowed) && cell.contains(|c: char| c.is_ascii_digit())
}

/// Removes what a spreadsheet puts round a number or between its thousands, and refuses one that it has rounded.
fn student_number(cell: &str) -> Result<String, Problem> {
    let number = cell.trim().trim_matches(['\'', '=', '"']);
    if number.contains(['+', '.']) && number.contains(['E', 'e']) && number.replace(',', ".").parse::<f64>().is_ok() {
        return Err(Problem::new(text!("class-rounded-number", found = number)));
    }
    let number = number.strip_suffix(".0").unwrap_or(number);
    let has_thousands = number.split(',').skip(1).all(|group| group.len() == 3 && group.parse::<u16>().is_ok());
    Ok(if has_thousands { number.replace(',', "") } else { number.to_owned() })
}

fn heading_key(cell: &str) -> String {
    normalize_name(cell).replace(|c: char| !c.is_alphanumeric(), "")
}

fn single_spaced(cell: &str) -> String {
    Vec::from_iter(cell.split_whitespace()).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_read_however_it_was_exported() {
        let expected = [Student::new("0023", "张三"), Student::new("0024", "Ada King")];
        for list in [
            "\u{feff}学号,姓名,班级\r\n0023,张三,1班\r\n0024,Ada King,1班\r\n",
            "序号\t学生姓名\t学号/工号\n1\t张三\t0023\n2\tAda  King\t0024",
            "sep=;\nName;Student ID;Notes\n张三;'0023;\"late,\nill\"\n;;\nAda King;0024;\nTotal;2;",
            "学号名单,,\n\n#,学号,姓名\n1,0023,张三\n#,学号,姓名\n2, 0024 ,\"Ada King\"\n# the end",
            "First name,Surname,ID number,Email address\n三,张,0023,z@a.cn\nAda,King,\"=\"\"0024\"\"\",a@a.cn",
            "学号，姓名\r0023，张三\r0024，Ada King",
            "学号,姓名,,学号,姓名\n0023,张三,,0024,Ada King",
            "Number,Name\n\"0,023\",张三\n0024,Ada King",
            "0023,张三,1班\n\n2,Ada,King,0024",
        ] {
            assert_eq!(parse_class_list(list).unwrap(), expected, "{list}");
        }
        assert_eq!(parse_class_list("学号,班级\n0023,1班").unwrap(), [Student::new("0023", "")]);
        assert_eq!(parse_class_list("姓名\n张三").unwrap(), [Student::new("", "张三")]);
    }

    #[test]
    fn each_line_of_a_plain_list_is_one_name() {
        let students = parse_class_list("Sid\n\"King, Ada\"\n\n2021001 张三\nId\n7\n\"Bo").unwrap();
        let ids: Vec<&str> = students.iter().map(|student| student.id.as_str()).collect();
        assert_eq!(ids, ["Sid", "King Ada", "2021001 张三", "Id", "7", "Bo"]);
    }

    #[test]
    fn a_written_list_reads_back() {
        let students = [("0023", "张三"), ("7", ""), ("", "King, Ada; \"Sid\""), ("0024", "")];
        let students = students.map(|(number, name)| Student::new(number, name));
        for language in Language::ALL {
            assert_eq!(parse_class_list(&class_list_text(&students, language)).unwrap(), students);
        }
    }

    #[test]
    fn a_list_that_would_be_misread_is_refused() {
        for (list, cause) in [
            (" \n", "no names"),
            ("Number,Name", "no names"),
            (&"a\n".repeat(limits::LISTED_STUDENTS + 1), "at most"),
            ("Number,Name\n#N/A,Ada\n2,Bo", "#N/A"),
            ("Number,Name\n1,Ada\n2.02301E+11,Bo", "2.02301E+11"),
            ("Matrikel;Nachname\n0023;King", "heading"),
        ] {
            let problem = parse_class_list(list).unwrap_err().to_string();
            assert!(problem.contains(cause), "{problem}");
        }
    }
}
