//! Reads a class list from a text file or a workbook.

use super::{
    Student,
    class_list::{self, parse_class_list},
};
use crate::base::{
    Problem,
    files::{self, DecodedText},
    limits, text,
};
use std::path::Path;

pub const WORKBOOK_EXTENSIONS: &[&str] = &["xlsx", "xlsm", "xls", "ods"];
pub const CLASS_TEXT_EXTENSIONS: &[&str] = &["csv", "tsv", "txt"];

pub fn read_class_list(path: &Path) -> Result<Vec<Student>, Problem> {
    let is_workbook = WORKBOOK_EXTENSIONS.contains(&files::extension(path).as_str());
    let students = if is_workbook { read_workbook(path) } else { read_text_file(path) };
    students.map_err(|problem| problem.in_file(path))
}

/// A file does not say which local encoding it is in, and a wrong guess would garble every name.
fn read_text_file(path: &Path) -> Result<Vec<Student>, Problem> {
    let list = DecodedText::read(path, limits::SETUP_BYTES)?.to_string_lossy();
    files::require_valid_text(list.lines()).map_err(|problem| Problem { cause: text!("class-not-utf8"), ..problem })?;
    parse_class_list(&list)
}

#[cfg(target_arch = "wasm32")]
fn read_workbook(_: &Path) -> Result<Vec<Student>, Problem> {
    Err(Problem::new(text!("class-workbook")))
}

/// A workbook may have a sheet for each group, and others with notes or totals. The sheets that look most like a class
/// list are read, and a student who is on several of them is listed once.
#[cfg(not(target_arch = "wasm32"))]
fn read_workbook(path: &Path) -> Result<Vec<Student>, Problem> {
    let sheets = crate::base::workbook::read(path)?;
    let likenesses = Vec::from_iter(sheets.iter().map(|sheet| class_list::likeness(&sheet.text)));
    let best = likenesses.iter().max();
    let filled = sheets.iter().filter(|sheet| !sheet.text.is_empty());
    if best == Some(&class_list::Likeness::Words) && filled.count() > 1 {
        return Err(Problem::new(text!("class-which-sheet")));
    }
    let mut students: Vec<Student> = Vec::new();
    for (sheet, _) in sheets.iter().zip(&likenesses).filter(|&(_, likeness)| Some(likeness) == best) {
        let mut listed = class_list::students_in(&sheet.text).map_err(|problem| problem.at_key(&sheet.name))?;
        let known: std::collections::HashSet<String> = students.iter().map(Student::to_string).collect();
        listed.retain(|student| !known.contains(&student.to_string()));
        students.extend(listed);
    }
    class_list::check_size(students)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::TempFolder;
    use rust_xlsxwriter::{Format, Workbook, XlsxError};

    fn roster(last_number: f64) -> Result<Vec<u8>, XlsxError> {
        let mut workbook = Workbook::new();
        workbook.add_worksheet().write_column(0, 0, ["Name", "Computer graphics"])?;
        let first = workbook.add_worksheet().write(0, 0, "2027 年学生名单")?.write_row(2, 1, ["学号", "姓名"])?;
        first.write_with_format(3, 1, 23, &Format::new().set_num_format("0000"))?.write(3, 2, "张三")?;
        let second = workbook.add_worksheet().set_name("Group 2")?.write_row(0, 0, ["Name", "Student ID"])?;
        second.write_row(1, 0, ["张三", "0023"])?.write(4, 0, "\"Ada\"\nKing")?.write(4, 1, last_number)?;
        let hidden = workbook.add_worksheet().set_hidden(true);
        hidden.write_row(0, 0, ["Name", "Number"])?.write_row(1, 0, ["Bo", "0025"])?;
        workbook.save_to_buffer()
    }

    #[test]
    fn a_workbook_gives_the_students_of_all_its_lists() {
        let folder = TempFolder::new();
        let students = read_class_list(&folder.write("a.XLSX", roster(202_301_012_345.0).unwrap())).unwrap();
        assert_eq!(students, [Student::new("0023", "张三"), Student::new("202301012345", "\"Ada\" King")]);
        let problem = read_class_list(&folder.write("a.xlsx", roster(1.5e17).unwrap())).unwrap_err().to_string();
        assert!(problem.contains("a.xlsx, line 5: Group 2: the spreadsheet has rounded"), "{problem}");
    }

    #[test]
    fn a_file_is_read_or_refused_with_the_way_to_save_it() {
        let folder = TempFolder::new();
        let list = "学号\t姓名\r\n0023\t张三\r\n";
        let utf16: Vec<u8> = format!("\u{feff}{list}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read_class_list(&folder.write("a.txt", &utf16)).unwrap(), [Student::new("0023", "张三")]);
        let gbk = encoding_rs::GBK.encode(list).0.into_owned();
        for (name, cause) in [("a.csv", "a.csv, line 1: this is not UTF-8"), ("a.xls", "cannot be read as a workbook")]
        {
            let problem = read_class_list(&folder.write(name, &gbk)).unwrap_err().to_string();
            assert!(problem.contains(cause) && problem.contains(".xlsx"), "{problem}");
        }
    }
}
