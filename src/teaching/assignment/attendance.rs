//! Matches the students who have handed in with those on a class list.

use super::Student;
use crate::teaching::normalize_name::normalize_name;
use std::collections::HashMap;

pub struct Attendance<'a> {
    class: &'a [Student],
    /// The places on the list that each way of signing may mean.
    places: HashMap<String, Vec<usize>>,
    has_handed_in: Vec<bool>,
    /// Whether each student who has been ticked off so far was found on the list.
    seen: HashMap<String, bool>,
}

/// A spreadsheet drops the zeros at the start of a number.
fn key(text: &str) -> String {
    normalize_name(text).trim_start_matches('0').to_owned()
}

impl<'a> Attendance<'a> {
    pub fn new(class: &'a [Student]) -> Self {
        let mut places: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, Student { id, name }) in class.iter().enumerate() {
            places.entry(key(id)).or_default().push(place);
            if !name.is_empty() {
                // A student may have typed their name, or both their number and their name, into the first field.
                for signature in [name.clone(), format!("{id}{name}"), format!("{name}{id}")] {
                    places.entry(key(&signature)).or_default().push(place);
                }
            }
        }
        Self { class, places, has_handed_in: vec![false; class.len()], seen: HashMap::new() }
    }

    /// Records that a student has handed in, and returns whether they are on the list.
    pub fn tick_off(&mut self, student: &Student) -> bool {
        if let Some(&is_listed) = self.seen.get(&key(&student.id)) {
            return is_listed;
        }
        let places = self.places_of(student);
        if let Some(&place) = places.iter().find(|&&place| !self.has_handed_in[place]) {
            self.has_handed_in[place] = true;
        }
        self.seen.insert(key(&student.id), !places.is_empty());
        !places.is_empty()
    }

    fn places_of(&self, student: &Student) -> Vec<usize> {
        let listed_as = |signature: &str| self.places.get(&key(signature)).cloned().unwrap_or_default();
        let is_id = |place: usize, signature: &str| key(&self.class[place].id) == key(signature);
        let mut places = listed_as(&student.id);
        // A name alone does not say which of two namesakes with different numbers is meant.
        if places.len() > 1 {
            places.retain(|&place| is_id(place, &student.id));
        }
        if places.is_empty() && !student.name.is_empty() {
            for signature in [student.name.clone(), student.to_string()] {
                places.extend(listed_as(&signature).into_iter().filter(|&place| is_id(place, &signature)));
            }
        }
        places
    }

    /// The students on the list who have not been ticked off.
    pub fn missing(&self) -> Vec<Student> {
        let absent = self.class.iter().zip(&self.has_handed_in).filter(|(_, has_handed_in)| !**has_handed_in);
        absent.map(|(student, _)| student.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_student_is_found_by_number_or_by_a_name_that_is_theirs_alone() {
        let class = [("001", "张三"), ("002", "张三"), ("003", "Ada King"), ("004", "Bo"), ("", "Cy"), ("005", "Di")];
        let class = class.map(|(number, name)| Student::new(number, name));
        let mut attendance = Attendance::new(&class);
        for (number, name) in [("1", ""), ("", "ada king"), ("004 Bo", ""), ("777", "Cy"), ("001", "张三")] {
            assert!(attendance.tick_off(&Student::new(number, name)), "{number} {name}");
        }
        for (number, name) in [("", "张三"), ("006", "Di")] {
            assert!(!attendance.tick_off(&Student::new(number, name)), "{number} {name}");
        }
        assert_eq!(attendance.missing(), [class[1].clone(), class[5].clone()]);
    }
}
