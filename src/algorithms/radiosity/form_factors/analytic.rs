//! Form factors between two shapes with nothing in the way: the integrand (the kernel), its sum, and closed forms.

use crate::{algorithms::radiosity::mesh::ConvexPiece, scene::PolygonIx};
use glam::DVec3;
use std::f64::consts::{PI, TAU};

/// What the form factor between two small elements depends on.
#[derive(Clone, Copy, Debug)]
pub struct KernelTerms {
    pub cos_i: f64,
    pub cos_j: f64,
    pub r: f64,
}

impl KernelTerms {
    /// Each element is a point and its normal.
    pub fn new((from, normal_i): (DVec3, DVec3), (to, normal_j): (DVec3, DVec3)) -> Self {
        let (direction, r) = (to - from).normalize_and_length();
        Self { cos_i: normal_i.dot(direction), cos_j: -normal_j.dot(direction), r }
    }

    /// cos θi · cos θj / πr², or 0 unless they face each other.
    pub fn kernel(&self) -> f64 {
        if self.cos_i > 0.0 && self.cos_j > 0.0 && self.r > 0.0 {
            self.cos_i * self.cos_j / (PI * self.r * self.r)
        } else {
            0.0
        }
    }
}

/// A square that faces along `u × v`.
#[derive(Clone, Copy, Debug)]
pub struct Square {
    pub centre: DVec3,
    /// The vectors along its two sides.
    pub u: DVec3,
    pub v: DVec3,
}

impl Square {
    pub fn normal(&self) -> DVec3 {
        self.u.cross(self.v).normalize()
    }

    pub fn area(&self) -> f64 {
        self.u.cross(self.v).length()
    }

    /// The point at (s, t), each from 0 to 1.
    pub fn at(&self, s: f64, t: f64) -> DVec3 {
        self.centre + self.u * (s - 0.5) + self.v * (t - 0.5)
    }

    pub fn vertices(&self) -> [DVec3; 4] {
        [self.at(0.0, 0.0), self.at(1.0, 0.0), self.at(1.0, 1.0), self.at(0.0, 1.0)]
    }

    /// The middles of its n × n elements.
    pub fn elements(&self, n: u32) -> impl Iterator<Item = DVec3> {
        let middle = move |k: u32| (f64::from(k) + 0.5) / f64::from(n);
        (0..n * n).map(move |k| self.at(middle(k % n), middle(k / n)))
    }

    /// F from this square to another, as the sum of the integrand over every pair of their n × n elements.
    pub fn factor_by_summation(&self, other: &Self, n: u32) -> f64 {
        let normal_i = self.normal();
        let normal_j = other.normal();
        let from = |p| other.elements(n).map(|q| KernelTerms::new((p, normal_i), (q, normal_j)).kernel()).sum::<f64>();
        self.elements(n).map(from).sum::<f64>() * other.area() / f64::from(n).powi(4)
    }

    /// F from this square to another, to about five decimals: Lambert's formula round the outline of the other, which
    /// is exact for a point, averaged over this one by Gauss's two-point rule.
    pub fn factor_by_contour_integral(&self, other: &Self) -> f64 {
        const PANELS: u32 = 32;
        let normal = self.normal();
        let whole = ConvexPiece { polygon: PolygonIx(0), vertices: other.vertices().into() };
        let [_, Some(above)] = whole.split(|vertex| normal.dot(vertex - self.centre)) else { return 0.0 };
        let from = |point: DVec3| {
            let edge = |[a, b]: [DVec3; 2]| {
                let a = a - point;
                let b = b - point;
                b.cross(a).try_normalize().map_or(0.0, |across| a.angle_between(b) * across.dot(normal))
            };
            (above.edges().map(edge).sum::<f64>() / TAU).max(0.0)
        };
        let node = |k: u32| (f64::from(k / 2) + 0.5 + (f64::from(k % 2) - 0.5) / 3.0_f64.sqrt()) / f64::from(PANELS);
        let n = 2 * PANELS;
        // The factor jumps to 0 where this square passes behind the other, so each row is summed only as far as that.
        let row = |t: f64| {
            let [start, end] = [0.0, 1.0].map(|s| other.normal().dot(self.at(s, t) - other.centre));
            let cut = start / (start - end);
            let (first, last) = match (start > 0.0, end > 0.0) {
                (true, true) => (0.0, 1.0),
                (true, false) => (0.0, cut),
                (false, true) => (cut, 1.0),
                (false, false) => return 0.0,
            };
            (0..n).map(|k| from(self.at(first + (last - first) * node(k), t))).sum::<f64>() * (last - first)
        };
        (0..n).map(|k| row(node(k))).sum::<f64>() / f64::from(n * n)
    }
}

/// F between two parallel unit squares that face each other, `distance` apart.
pub fn parallel_squares(distance: f64) -> f64 {
    let x = 1.0 / distance;
    let root = (1.0 + x * x).sqrt();
    let logarithm = (root * root / (1.0 + 2.0 * x * x).sqrt()).ln();
    2.0 / (PI * x * x) * (logarithm + 2.0 * x * (root * (x / root).atan() - x.atan()))
}

/// F between two perpendicular unit squares that share an edge.
pub fn perpendicular_squares() -> f64 {
    let root = 2.0_f64.sqrt();
    (PI / 2.0 - root * (1.0 / root).atan() + 0.75_f64.ln() / 4.0) / PI
}
