//! The canvas exhibit: a picture or a diagram, made of optional cells, marks drawn over them, and pointer callbacks.

use super::{Cells, Edit, Subject, Tone};
use crate::{
    base::{Pixel, Size, Text, YAxis, sliced_task::SlicedTask},
    scene::{Lens, Scene},
};
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// A function that a panel gives to the code that draws it.
pub type Callback<A, R> = Arc<dyn Fn(A) -> R + Send + Sync>;

/// Renders any rectangle of a canvas at any resolution, as premultiplied RGBA in reading order.
pub type Backdrop = Callback<([DVec2; 2], Size), SlicedTask<Vec<[u8; 4]>>>;

/// The geometry of a mark, in two dimensions or three.
#[derive(Clone, Debug, PartialEq)]
pub enum MarkShape<P> {
    /// An open line through the points.
    Polyline(Vec<P>),
    /// A closed outline.
    Outline(Vec<P>),
    /// A convex region, filled.
    Filled(Vec<P>),
    Arrow(P, P),
    Dot(P),
    /// Only the mark's label, centred on the point.
    Label(P),
}

/// A short animation that a mark plays after the step that created it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkAnimation {
    Still,
    /// An arrow grows from its tail.
    Grow,
    /// A dot moves from an arrow's tail to its tip. The arrow itself is not drawn.
    Travel,
}

/// A shape that is drawn on a canvas. Its label goes beside a dot, at an arrow's tip, or in the middle of other shapes.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark<P = DVec2> {
    pub shape: MarkShape<P>,
    pub tone: Tone,
    /// A factor for the usual width of a line, or the usual size of a dot or label.
    pub weight: f32,
    pub opacity: f32,
    pub dashed: bool,
    pub label: Option<Text>,
    pub subject: Option<Subject>,
    pub animation: MarkAnimation,
}

impl<P> Mark<P> {
    pub fn new(shape: MarkShape<P>, tone: Tone) -> Self {
        Self {
            shape,
            tone,
            weight: 1.0,
            opacity: 1.0,
            dashed: false,
            label: None,
            subject: None,
            animation: MarkAnimation::Still,
        }
    }

    pub fn line(from: P, to: P, tone: Tone) -> Self {
        Self::new(MarkShape::Polyline(vec![from, to]), tone)
    }

    pub fn arrow(from: P, to: P, tone: Tone) -> Self {
        Self::new(MarkShape::Arrow(from, to), tone)
    }

    pub fn dot(at: P, tone: Tone) -> Self {
        Self::new(MarkShape::Dot(at), tone)
    }

    pub fn text(at: P, text: impl Into<Text>, tone: Tone) -> Self {
        Self::new(MarkShape::Label(at), tone).label(text)
    }

    #[must_use]
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    #[must_use]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    #[must_use]
    pub fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }

    #[must_use]
    pub fn label(self, text: impl Into<Text>) -> Self {
        Self { label: Some(text.into()), ..self }
    }

    #[must_use]
    pub fn with_subject(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    #[must_use]
    pub fn animated(self, animation: MarkAnimation) -> Self {
        Self { animation, ..self }
    }

    /// Returns a mark with the same style and another shape.
    pub fn with_shape<Q>(&self, shape: MarkShape<Q>) -> Mark<Q> {
        let Self { tone, weight, opacity, dashed, subject, animation, .. } = *self;
        Mark { shape, tone, weight, opacity, dashed, subject, animation, label: self.label.clone() }
    }
}

/// Returns the corners of the rectangle from `min` to `max`.
pub fn rectangle(min: DVec2, max: DVec2) -> Vec<DVec2> {
    vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

impl Mark {
    /// Returns a label that keeps its distance from a point at any zoom. It is the label of an invisible arrow along
    /// `toward`.
    pub fn label_beside(at: DVec2, toward: DVec2, words: impl Into<Text>, tone: Tone) -> Self {
        Self::arrow(at, at + toward, tone).weight(0.0).label(words)
    }

    /// Returns the mark with each of its points moved by `transform`.
    #[must_use]
    pub fn transformed(&self, transform: impl Fn(DVec2) -> DVec2) -> Self {
        let all = |points: &[DVec2]| points.iter().map(|&point| transform(point)).collect();
        self.with_shape(match &self.shape {
            MarkShape::Polyline(points) => MarkShape::Polyline(all(points)),
            MarkShape::Outline(points) => MarkShape::Outline(all(points)),
            MarkShape::Filled(points) => MarkShape::Filled(all(points)),
            &MarkShape::Arrow(from, to) => MarkShape::Arrow(transform(from), transform(to)),
            &MarkShape::Dot(at) => MarkShape::Dot(transform(at)),
            &MarkShape::Label(at) => MarkShape::Label(transform(at)),
        })
    }

    /// Returns an outline of one pixel.
    pub fn pixel(pixel: Pixel, tone: Tone) -> Self {
        Self::new(MarkShape::Outline(rectangle(pixel.center() - 0.5, pixel.center() + 0.5)), tone).weight(1.8)
    }
}

/// A point that can be dragged.
#[derive(Clone)]
pub struct DragHandle<P = DVec2> {
    pub at: P,
    pub tone: Tone,
    /// Returns the edits that move the point to a new position.
    pub on_drag: Callback<P, Vec<Edit>>,
}

/// What the colours of a canvas mean.
#[derive(Clone, Debug, Default)]
pub enum Legend {
    #[default]
    None,
    /// The colours of [`super::palette::ramp_color`], with a label at each end.
    Ramp(Text, Text),
    Keys(Vec<(Tone, Text)>),
}

/// A picture or a diagram.
#[derive(Clone, Default)]
pub struct Canvas {
    /// Opposite corners of the rectangle that is shown before any zooming.
    pub bounds: [DVec2; 2],
    pub y_axis: YAxis,
    pub caption: Option<Text>,
    pub cells: Option<Cells>,
    pub backdrop: Option<Backdrop>,
    /// Whether to number the columns and rows along the margins.
    pub rulers: bool,
    /// Whether the cells are mostly empty, so that marks stand out without a contrasting edge.
    pub is_graph_paper: bool,
    /// Whether the diagram may be stretched vertically to fill the available space.
    pub is_stretchable: bool,
    pub marks: Vec<Mark>,
    pub handles: Vec<DragHandle>,
    /// The cells that a student must fill in, each with the index of its blank in the exercise.
    pub blanks: Vec<(Pixel, usize)>,
    pub legend: Legend,
    /// Returns the subjects under a point, for linked highlighting.
    pub subjects_at: Option<Callback<DVec2, Vec<Subject>>>,
    /// Returns the position on this canvas of a subject that is pointed at in another panel.
    pub locate: Option<Callback<Subject, Option<DVec2>>>,
    /// Returns marks that highlight a subject which has no mark of its own.
    pub highlight: Option<Callback<Subject, Vec<Mark>>>,
    /// A point to keep in view when the canvas is zoomed in.
    pub focus: Option<DVec2>,
    /// The projection of the scene onto this canvas, if objects can be selected and dragged in it.
    pub lens: Option<Lens>,
    /// Returns the edits for a click at a point, or a drag across it.
    pub on_click: Option<Callback<DVec2, Vec<Edit>>>,
    /// Returns the edits for orbiting by some degrees. A plain drag orbits, or a right drag if there is an `on_click`.
    pub on_orbit: Option<Callback<DVec2, Vec<Edit>>>,
    /// Returns the edits for moving by (right, up, forward) steps with the W, A, S, D, Q and E keys.
    pub on_walk: Option<Callback<DVec3, Vec<Edit>>>,
}

impl Canvas {
    pub fn diagram(min: DVec2, max: DVec2, marks: Vec<Mark>) -> Self {
        Self { bounds: [min, max], marks, ..Self::default() }
    }

    pub fn raster(cells: Cells) -> Self {
        Self { bounds: [DVec2::ZERO, cells.size.as_dvec2()], cells: Some(cells), ..Self::default() }
    }

    /// Returns a canvas whose cells are oriented like the pixels of the scene's picture.
    pub fn picture(scene: &Scene, cells: Cells) -> Self {
        Self { y_axis: scene.conventions.y, ..Self::raster(cells) }
    }

    /// Returns the diagram with its bounds, marks and click positions scaled vertically by `factor`.
    #[must_use]
    pub fn stretched(&self, factor: f64) -> Self {
        let scale = DVec2::new(1.0, factor);
        let on_click =
            self.on_click.clone().map(|on_click| Arc::new(move |at| on_click(at / scale)) as Callback<DVec2, _>);
        let bounds = self.bounds.map(|corner| corner * scale);
        let marks = self.marks.iter().map(|mark| mark.transformed(|point| point * scale)).collect();
        Self { bounds, marks, on_click, is_stretchable: false, ..self.clone() }
    }

    /// Draws marks over the others. A point that already has its name is not labelled with it again.
    pub fn overlay(&mut self, marks: &[Mark]) {
        for mark in marks {
            let is_named = self.marks.iter().any(|other| other.label == mark.label);
            self.marks.push(Mark { label: mark.label.clone().filter(|_| !is_named), ..mark.clone() });
        }
    }

    #[must_use]
    pub fn caption(self, text: impl Into<Text>) -> Self {
        Self { caption: Some(text.into()), ..self }
    }
}
