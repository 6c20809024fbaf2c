//! The plot exhibit: curves over a pair of axes.

use super::Tone;
use crate::base::Text;

/// Curves over a pair of axes.
#[derive(Clone, Debug, Default)]
pub struct Plot {
    pub x_label: Text,
    pub y_label: Text,
    /// Whether each axis is logarithmic. The points hold the actual values in either case.
    pub log: [bool; 2],
    pub series: Vec<Series>,
    /// The x of a vertical line that marks the current step.
    pub cursor: Option<f64>,
    /// Points that the axes always include, so that they hold still while stepping.
    pub include: Vec<[f64; 2]>,
}

/// One curve of a plot.
#[derive(Clone, Debug)]
pub struct Series {
    pub name: Text,
    pub tone: Tone,
    pub stroke: Stroke,
    pub points: Vec<[f64; 2]>,
}

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Solid,
    Dashed,
    Dots,
}
