//! [`Student`]: who a sheet is for, on paper and on the screen.

use std::fmt;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Student {
    /// The student's number, or their name if they have no number. Their problems follow from this alone.
    pub id: String,
    /// The name that goes with a number. It may be empty.
    pub name: String,
}

impl Student {
    /// Either the number or the name may be empty.
    pub fn new(number: &str, name: &str) -> Self {
        let [number, name] = [number, name].map(|text| text.trim().to_owned());
        if number.is_empty() { Self { id: name, name: String::new() } } else { Self { id: number, name } }
    }
}

impl fmt::Display for Student {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(format!("{} {}", self.id, self.name).trim_end())
    }
}
