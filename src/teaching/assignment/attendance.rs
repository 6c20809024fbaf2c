//! Matches the students who have handed in with those on a class list.

use super::Student;
use crate::teaching::normalize_name::normalize_name;
use std::collections::HashMap;

pub struct Attendance<'a> {
    class: &'a [Student],
    /// The places on the list that each way of signing may mean.
    places: HashMap<String, Vec<usize>>,
    has_handed_in: Vec<bool>,
    /// The place that each number and name has been given so far, if it is on the list.
    seen: HashMap<[String; 2], Option<usize>>,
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

    /// Records that a student has handed in. If they are on the list, returns their number and name as it has them.
    pub fn tick_off(&mut self, signed: &Student) -> Option<Student> {
        let signature = [key(&signed.id), key(&signed.name)];
        let place = self.seen.get(&signature).copied().unwrap_or_else(|| {
            let places = self.places_of(signed);
            places.iter().find(|&&place| !self.has_handed_in[place]).or(places.first()).copied()
        });
        self.seen.insert(signature, place);
        self.has_handed_in[place?] = true;
        let listed = &self.class[place?];
        Some(if !listed.name.is_empty() {
            listed.clone()
        } else if key(&listed.id) == key(&signed.id) {
            Student::new(&listed.id, &signed.name)
        } else {
            signed.clone()
        })
    }

    fn places_of(&self, student: &Student) -> Vec<usize> {
        let listed_as = |signature: &str| self.places.get(&key(signature)).cloned().unwrap_or_default();
        let is_id = |place: usize, signature: &str| key(&self.class[place].id) == key(signature);
        let mut places = listed_as(&student.id);
        // A name alone does not say which of two namesakes with different numbers is meant.
        if places.len() > 1 {
            places.retain(|&place| is_id(place, &student.id));
        }
        if student.name.is_empty() {
            return places;
        }
        let named = listed_as(&student.name);
        if places.is_empty() {
            for signature in [student.name.clone(), student.to_string()] {
                places.extend(listed_as(&signature).into_iter().filter(|&place| is_id(place, &signature)));
            }
        } else if !named.is_empty() {
            // One student's number with another's name is a slip in typing, and must not pass for the former's work.
            places.retain(|place| named.contains(place) || self.class[*place].name.is_empty());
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
        let mut tick_off = |number, name| attendance.tick_off(&Student::new(number, name)).map(|it| it.to_string());
        for (number, name, listed) in [
            ("1", "", "001 张三"),
            ("", "ada king", "003 Ada King"),
            ("003", "Ada K.", "003 Ada King"),
            ("004 Bo", "", "004 Bo"),
            ("777", "Cy", "777 Cy"),
            ("001", "张三", "001 张三"),
        ] {
            assert_eq!(tick_off(number, name).as_deref(), Some(listed));
        }
        for (number, name) in [("", "张三"), ("006", "Di"), ("005", "Bo")] {
            assert_eq!(tick_off(number, name), None, "{number} {name}");
        }
        assert_eq!(attendance.missing(), [class[1].clone(), class[5].clone()]);
    }
}
