//! Parsing and printing a polygon's vertices in pixel coordinates, as they are typed, pasted from a book, or drawn.

use super::{Setup, schema::ObjectSpec};
use crate::{
    base::{Conventions, Problem, Size, limits, number, text},
    exhibit::Edit,
    scene::{Scene, render_options::Channels},
};
use glam::DVec2;
use regex_lite::Regex;
use std::{collections::HashSet, sync::LazyLock};
use unicode_normalization::UnicodeNormalization;

/// A picture that is no wider than this shows its pixels as a grid.
pub const GRID_WIDTH: u32 = 64;

/// Moves a screen point to the nearest point of the picture whose user coordinates are integers.
pub fn snap_to_grid(scene: &Scene, at: DVec2) -> DVec2 {
    let Scene { conventions, size, .. } = *scene;
    let last = conventions.user_point(size.as_dvec2()).floor();
    conventions.screen_point(conventions.user_point(at).round().clamp(DVec2::ZERO, last))
}

/// The vertices of a polygon in the user's pixel coordinates, with their names if they have any.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypedVertices {
    /// Each point has x, y and optionally z.
    pub points: Vec<Vec<f64>>,
    pub names: Option<Vec<String>>,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// Finds the numbers in some text, skipping the digits in a name such as P1.
fn numbers(written: &str) -> Result<Vec<f64>, Problem> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[A-Za-z]\w*|-?\s*[\d.]*\d(\s*/\s*\d+)?"));
    let words =
        WORD.find_iter(written).map(|found| found.as_str()).filter(|word| !word.starts_with(char::is_alphabetic));
    words
        .map(|word| number::parse(word).ok_or_else(|| Problem::new(text!("corners-not-a-number", found = word))))
        .collect()
}

impl TypedVertices {
    /// Parses `P1(2, 2), P2(5, 1)…` with any kind of brackets and commas. Without brackets, each line or semicolon ends
    /// a vertex; without those too, the numbers are taken in pairs.
    pub fn parse(typed: &str) -> Result<Self, Problem> {
        static BRACKETED: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?:\b(?<name>[A-Za-z](?:_?\d{1,3})?'?)\s*[=:]?\s*)?\((?<numbers>[^()]*)\)"));
        let plain = |c| match c {
            '[' | '{' | '<' | '【' | '〔' | '〈' | '《' | '⟨' => '(',
            ']' | '}' | '>' | '】' | '〕' | '〉' | '》' | '⟩' => ')',
            '−' | '–' | '—' => '-',
            '⁄' => '/',
            '′' | '’' => '\'',
            other => other,
        };
        let typed: String = typed.nfkc().map(plain).collect();
        let mut points = Vec::new();
        let mut names = Vec::new();
        for found in BRACKETED.captures_iter(&typed) {
            let point = numbers(&found["numbers"])?;
            if !point.is_empty() {
                points.push(point);
                names.push(found.name("name").map(|name| name.as_str().replace('_', "")));
            }
        }
        if points.is_empty() {
            points = typed.split([';', '\n']).map(numbers).collect::<Result<_, _>>()?;
            points.retain(|point| !point.is_empty());
        }
        if let [all] = &points[..] {
            points = all.chunks(2).map(<[f64]>::to_vec).collect();
            names.clear();
        }
        if let Some(i) = points.iter().position(|point| !(2..=3).contains(&point.len())) {
            return Err(Problem::new(text!("corners-length", corner = i + 1, count = points[i].len())));
        }
        // Some books repeat the first vertex at the end.
        if points.len() > 1 && points.first() == points.last() {
            points.pop();
            names.truncate(points.len());
        }
        if !(3..=limits::FACE_VERTICES).contains(&points.len()) {
            return Err(Problem::new(text!("problem-corners", limit = limits::FACE_VERTICES)));
        }
        let names: Option<Vec<String>> = names.into_iter().collect();
        let are_distinct = |names: &Vec<String>| names.iter().collect::<HashSet<_>>().len() == points.len();
        Ok(Self { names: names.filter(are_distinct), points })
    }

    /// Projects the vertices of an object into the picture. Returns `None` unless it is an editable polygon in front of
    /// the eye.
    pub fn of(scene: &Scene, object: usize) -> Option<Self> {
        let object = scene.geometry.objects.get(object)?;
        let lens = scene.lens();
        let project = |position: u32| {
            let eye = lens.to_eye(scene.geometry.positions[position as usize]);
            let point = scene.conventions.user_point(lens.project(eye)).extend(eye.z);
            (lens.w(eye.z) > 0.0).then(|| ((point * 1e4).round() / 1e4 + 0.0).to_array().to_vec())
        };
        let names = Some(object.placement.vertex_names.clone()).filter(|names| !names.is_empty());
        object.placement.editable_in?;
        Some(Self { points: object.positions.clone().map(project).collect::<Option<_>>()?, names })
    }

    /// Writes the vertices, without z, in a form that [`Self::parse`] reads.
    pub fn to_text(&self) -> String {
        let vertex = |(i, point): (usize, &Vec<f64>)| {
            let name = self.names.as_ref().map_or("", |names| &names[i]);
            format!("{name}({}, {})", number::in_full(point[0]), number::in_full(point[1]))
        };
        Vec::from_iter(self.points.iter().enumerate().map(vertex)).join(" ")
    }

    pub fn object(&self) -> ObjectSpec {
        ObjectSpec { pixels: Some(self.points.clone()), names: self.names.clone(), ..ObjectSpec::default() }
    }

    /// Returns the size of picture that holds the vertices with a pixel or two to spare. It is an error if no picture
    /// can.
    pub fn size(&self) -> Result<Size, Problem> {
        let most = f64::from(limits::IMAGE_SIDE - 2);
        if let Some(i) = self.points.iter().position(|point| point[..2].iter().any(|c| !(0.0..=most).contains(c))) {
            return Err(Problem::new(text!("corners-outside", corner = i + 1, most = most as u32)));
        }
        let side = |axis: usize| self.points.iter().map(|point| point[axis]).fold(0.0, f64::max).ceil() as u32 + 2;
        Ok(Size::new(side(0), side(1)))
    }

    /// Returns a setup that fills this polygon alone with the scan-line algorithm.
    pub fn setup(&self, conventions: Conventions) -> Result<Setup, Problem> {
        let mut setup = Setup { conventions, object: vec![self.object()], ..Setup::default() };
        setup.image.size = self.size()?;
        setup.image.background = Channels::Grey(0.02);
        setup.edited(&[
            Edit::set("render.algorithm", "scanline"),
            Edit::set("view.panels", vec![vec!["picture*3", "active-chain"], vec!["buckets*1.4", "code|edges"]]),
            Edit::numbers("view.widths", [1.25, 1.0]),
            Edit::set("cursor.line", "start"),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vertices_are_read_however_a_book_prints_them() {
        let forms = [
            "(2,1), (9,4.5), (4,8)",
            "[[2, 1], [9, 9/2], [4, 8]]",
            "（２，１）、（９，４．５）、（４，８）。",
            "<2 1> <9 4.5> and <4 8> <2 1>",
            "2,1; 9,4.5; 4,8;",
            "2\t1\n9\t4.5\n\n4\t8\n",
            "2 1 9 4.5 4 8",
            "{2, 1, 9, 4.5, 4, 8}",
            "3. Fill the polygon (see below) with vertices (x=2, y=1), (x=9, y=4.5) and (x=4, y=8).",
        ];
        for form in forms {
            let expected = TypedVertices { points: vec![vec![2.0, 1.0], vec![9.0, 4.5], vec![4.0, 8.0]], names: None };
            assert_eq!(TypedVertices::parse(form), Ok(expected), "{form}");
        }
    }

    #[test]
    fn names_and_depths_come_along() {
        let read = TypedVertices::parse("顶点为P₁（2，1，−3）、P_2 = (9, 4, -3)和 C′(4, 8, 5)").unwrap();
        assert_eq!(read.names.as_deref().unwrap(), ["P1", "P2", "C'"]);
        assert_eq!(read.points, [[2.0, 1.0, -3.0], [9.0, 4.0, -3.0], [4.0, 8.0, 5.0]]);
        assert_eq!(TypedVertices::parse(&read.to_text()).unwrap().names, read.names);
    }

    #[test]
    fn what_is_no_polygon_is_explained() {
        let cases = [
            ("(2,1) (9) (4,8)", "Vertex 2 has 1 number"),
            ("2 1 9 4 4", "Vertex 3"),
            ("(1,2) (3,4)", "from 3 to"),
            ("(1/0,2) (3,4) (5,6)", "1/0"),
        ];
        for (typed, expected) in cases {
            let problem = TypedVertices::parse(typed).unwrap_err().to_string();
            assert!(problem.contains(expected), "{typed}: {problem}");
        }
    }
}
