//! A polygon's corners in the picture's coordinates, as they are typed, pasted from a book, or drawn.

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

/// The whole-numbered point of the picture that is nearest to a place on its screen.
pub fn snap_to_grid(scene: &Scene, at: DVec2) -> DVec2 {
    let Scene { conventions, size, .. } = *scene;
    let last = conventions.user_point(size.as_dvec2()).floor();
    conventions.screen_point(conventions.user_point(at).round().clamp(DVec2::ZERO, last))
}

/// See the module.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypedVertices {
    /// For each, x, y and optionally z.
    pub points: Vec<Vec<f64>>,
    pub names: Option<Vec<String>>,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is sound")
}

/// The numbers in some text. The digits of a name such as P1 are none.
fn numbers(written: &str) -> Result<Vec<f64>, Problem> {
    static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[A-Za-z]\w*|-?\s*[\d.]*\d(\s*/\s*\d+)?"));
    let words =
        WORD.find_iter(written).map(|found| found.as_str()).filter(|word| !word.starts_with(char::is_alphabetic));
    words
        .map(|word| number::parse(word).ok_or_else(|| Problem::new(text!("corners-not-a-number", found = word))))
        .collect()
}

impl TypedVertices {
    /// Reads `P1(2, 2), P2(5, 1)…` with any brackets and commas, or none: then each line or semicolon ends a corner,
    /// and failing that the numbers pair up.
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
        let (mut points, mut names) = (Vec::new(), Vec::new());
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
            (points, names) = (all.chunks(2).map(<[f64]>::to_vec).collect(), Vec::new());
        }
        if let Some(i) = points.iter().position(|point| !(2..=3).contains(&point.len())) {
            return Err(Problem::new(text!("corners-length", corner = i + 1, count = points[i].len())));
        }
        // Some books come back to the first corner.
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

    /// The corners of one of a scene's written polygons, where its picture has them.
    pub fn of(scene: &Scene, object: usize) -> Option<Self> {
        let (object, lens) = (scene.geometry.objects.get(object)?, scene.lens());
        let seen = |position: u32| {
            let eye = lens.to_eye(scene.geometry.positions[position as usize]);
            let point = scene.conventions.user_point(lens.project(eye)).extend(eye.z);
            (lens.w(eye.z) > 0.0).then(|| ((point * 1e4).round() / 1e4 + 0.0).to_array().to_vec())
        };
        let names = Some(object.placement.vertex_names.clone()).filter(|names| !names.is_empty());
        object.placement.editable_in?;
        Some(Self { points: object.positions.clone().map(seen).collect::<Option<_>>()?, names })
    }

    /// As [`Corners::parse`] reads them, leaving out z.
    pub fn to_text(&self) -> String {
        let corner = |(i, point): (usize, &Vec<f64>)| {
            let name = self.names.as_ref().map_or("", |names| &names[i]);
            format!("{name}({}, {})", number::in_full(point[0]), number::in_full(point[1]))
        };
        Vec::from_iter(self.points.iter().enumerate().map(corner)).join(" ")
    }

    pub fn object(&self) -> ObjectSpec {
        ObjectSpec { pixels: Some(self.points.clone()), names: self.names.clone(), ..ObjectSpec::default() }
    }

    /// The picture that holds them with a pixel or two to spare, unless they are off any picture.
    pub fn size(&self) -> Result<Size, Problem> {
        let most = f64::from(limits::IMAGE_SIDE - 2);
        if let Some(i) = self.points.iter().position(|point| point[..2].iter().any(|c| !(0.0..=most).contains(c))) {
            return Err(Problem::new(text!("corners-outside", corner = i + 1, most = most as u32)));
        }
        let side = |axis: usize| self.points.iter().map(|point| point[axis]).fold(0.0, f64::max).ceil() as u32 + 2;
        Ok(Size::new(side(0), side(1)))
    }

    /// A scene of this polygon alone, for the scan line.
    pub fn setup(&self, conventions: Conventions) -> Result<Setup, Problem> {
        let mut setup = Setup { conventions, object: vec![self.object()], ..Setup::default() };
        (setup.image.size, setup.image.background) = (self.size()?, Channels::Grey(0.02));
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
    fn corners_are_read_however_a_book_prints_them() {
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
            ("(2,1) (9) (4,8)", "Corner 2 has 1 number"),
            ("2 1 9 4 4", "Corner 3"),
            ("(1,2) (3,4)", "from 3 to"),
            ("(1/0,2) (3,4) (5,6)", "1/0"),
        ];
        for (typed, said) in cases {
            let problem = TypedVertices::parse(typed).unwrap_err().to_string();
            assert!(problem.contains(said), "{typed}: {problem}");
        }
    }
}
