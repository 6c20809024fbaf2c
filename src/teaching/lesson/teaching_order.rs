//! The order in which stops and lessons are taught.
//!
//! A stop's number is its permanent address, so a new stop is added at the end of its lesson's files. The lesson's
//! `sequence` says where it is taught.

use super::{Lesson, course, lesson_toml::LessonPlan};
use crate::{
    base::{Problem, text},
    engine::catalog,
};
use std::{collections::VecDeque, sync::Arc};

impl LessonPlan {
    /// Returns the indices of the stops in teaching order. Those that `sequence` leaves out come last.
    pub(super) fn teaching_order(&self) -> Result<Vec<usize>, Problem> {
        let count = self.stop.len();
        let mut order = Vec::new();
        for &number in &self.sequence {
            if !(1..=count).contains(&number) {
                return Err(Problem::new(text!("problem-no-such-stop", count = count)).at_key("sequence"));
            }
            if order.contains(&(number - 1)) {
                return Err(Problem::new(text!("problem-stop-twice", stop = number)).at_key("sequence"));
            }
            order.push(number - 1);
        }
        order.extend((0..count).filter(|index| !self.sequence.contains(&(index + 1))));
        Ok(order)
    }
}

impl Lesson {
    /// The indices of the stops, in the order in which they are taught.
    pub fn sequence(&self) -> &[usize] {
        &self.sequence
    }

    /// The stop with which the lesson opens.
    pub fn first_stop(&self) -> usize {
        self.sequence[0]
    }

    /// Returns how many stops are taught before this one.
    pub fn position(&self, stop: usize) -> usize {
        self.sequence.iter().position(|&other| other == stop).unwrap_or(stop)
    }

    /// Lists the built-in lessons that a reader of this one is expected to know.
    pub fn builds_on(&self) -> impl Iterator<Item = &'static Arc<Self>> {
        self.plan.builds_on.iter().filter_map(|id| built_in_lesson(id))
    }

    pub(super) fn validate_builds_on(&self) -> Result<(), Problem> {
        let of_stops =
            self.stops().iter().enumerate().map(|(i, stop)| (format!("stop.{i}.builds-on"), &stop.builds_on));
        for (key, ids) in of_stops.chain([("builds-on".to_owned(), &self.plan.builds_on)]) {
            if let Some(id) = ids.iter().find(|id| built_in_lesson(id).is_none()) {
                let known = course().iter().map(|lesson| lesson.id.as_str());
                return Err(self.locate(catalog::unknown_name(id, known).at_key(key), &[""]));
            }
        }
        Ok(())
    }
}

fn built_in_lesson(id: &str) -> Option<&'static Arc<Lesson>> {
    course().iter().find(|lesson| lesson.id == id)
}

/// Lists these lessons and all that they build on, directly or through others, the nearest first.
pub(super) fn foundations(ids: &[String]) -> Vec<&'static Lesson> {
    let mut waiting = VecDeque::from_iter(ids);
    let mut found: Vec<&'static Lesson> = Vec::new();
    while let Some(id) = waiting.pop_front() {
        if let Some(lesson) = built_in_lesson(id).filter(|lesson| found.iter().all(|known| known.id != lesson.id)) {
            waiting.extend(&lesson.plan.builds_on);
            found.push(lesson);
        }
    }
    found
}

/// Lists every stop of the built-in lessons, in teaching order.
pub fn built_in_stops() -> impl Iterator<Item = (&'static Arc<Lesson>, usize)> {
    course().iter().flat_map(|lesson| lesson.sequence().iter().map(move |&stop| (lesson, stop)))
}

/// Finds the built-in stop that a Markdown link such as `lesson:phong:3` leads to. `lesson:phong` leads to its opening stop.
pub fn linked_stop(link: &str) -> Option<(&'static Arc<Lesson>, usize)> {
    let address = link.strip_prefix("lesson:")?;
    match address.split_once(':') {
        Some((id, number)) => {
            let lesson = built_in_lesson(id)?;
            let stop = number.parse::<usize>().ok()?.checked_sub(1)?;
            (stop < lesson.stops().len()).then_some((lesson, stop))
        }
        None => built_in_lesson(address).map(|lesson| (lesson, lesson.first_stop())),
    }
}

/// Returns the stop after this one. After the last stop of a built-in lesson comes the first of the next lesson.
pub fn next_stop(lesson: &Arc<Lesson>, stop: usize) -> Option<(Arc<Lesson>, usize)> {
    if let Some(&next) = lesson.sequence.get(lesson.position(stop) + 1) {
        return Some((Arc::clone(lesson), next));
    }
    let next = course().get(position_in_course(lesson)? + 1)?;
    Some((Arc::clone(next), next.first_stop()))
}

/// Returns the stop before this one, which may be the last of the previous built-in lesson.
pub fn previous_stop(lesson: &Arc<Lesson>, stop: usize) -> Option<(Arc<Lesson>, usize)> {
    if let Some(position) = lesson.position(stop).checked_sub(1) {
        return Some((Arc::clone(lesson), lesson.sequence[position]));
    }
    let previous = &course()[position_in_course(lesson)?.checked_sub(1)?];
    Some((Arc::clone(previous), *previous.sequence.last()?))
}

fn position_in_course(lesson: &Arc<Lesson>) -> Option<usize> {
    course().iter().position(|known| Arc::ptr_eq(known, lesson))
}
