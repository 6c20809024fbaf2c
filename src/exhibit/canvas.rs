//! Rasters and diagrams: optional cells, marks over them, and what the pointer does.

use super::{Cells, Edit, Subject, Tone};
use crate::{
    base::{Pixel, Text, YAxis},
    scene::Scene,
};
use glam::DVec2;
use std::sync::Arc;

/// A function that a panel hands to whoever shows it.
pub type Callback<A, R> = Arc<dyn Fn(A) -> R + Send + Sync>;

/// Paints any part of a canvas at any resolution, as premultiplied RGBA from the top row on.
pub type Backdrop = Callback<([DVec2; 2], crate::base::Size), crate::base::sliced_task::SlicedTask<Vec<[u8; 4]>>>;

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

/// What a mark does for a moment, after the step that made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkAnimation {
    Still,
    /// An arrow grows from its tail.
    Grow,
    /// A dot goes from an arrow's tail to its tip. The arrow is not drawn.
    Travel,
}

/// Something drawn, with its meaning. A label goes beside a dot, at an arrow's tip, or in the middle of anything else.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark<P = DVec2> {
    pub shape: MarkShape<P>,
    pub tone: Tone,
    /// Multiplies the usual width of a line, or size of a dot or label.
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

    pub fn text(at: P, words: impl Into<Text>, tone: Tone) -> Self {
        Self::new(MarkShape::Label(at), tone).label(words)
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
    pub fn label(self, words: impl Into<Text>) -> Self {
        Self { label: Some(words.into()), ..self }
    }

    #[must_use]
    pub fn with_subject(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    #[must_use]
    pub fn animated(self, animation: MarkAnimation) -> Self {
        Self { animation, ..self }
    }

    /// The same mark with another shape.
    pub fn with_shape<Q>(&self, shape: MarkShape<Q>) -> Mark<Q> {
        let Self { tone, weight, opacity, dashed, subject, animation, .. } = *self;
        Mark { shape, tone, weight, opacity, dashed, subject, animation, label: self.label.clone() }
    }
}

/// The corners of the rectangle from `min` to `max`.
pub fn rectangle(min: DVec2, max: DVec2) -> Vec<DVec2> {
    vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

impl Mark {
    /// A frame round one pixel.
    pub fn pixel(pixel: Pixel, tone: Tone) -> Self {
        Self::new(MarkShape::Outline(rectangle(pixel.center() - 0.5, pixel.center() + 0.5)), tone).weight(1.8)
    }
}

/// A point that can be dragged.
#[derive(Clone)]
pub struct DragHandle<P = DVec2> {
    pub at: P,
    pub tone: Tone,
    /// The edits that move it to a new place.
    pub on_drag: Callback<P, Vec<Edit>>,
}

/// What the colours of a canvas mean.
#[derive(Clone, Debug, Default)]
pub enum Legend {
    #[default]
    None,
    /// [`super::palette::ramp`] between two labels.
    Ramp(Text, Text),
    Keys(Vec<(Tone, Text)>),
}

/// A raster or a diagram.
#[derive(Clone, Default)]
pub struct Canvas {
    /// The corners of what is shown before any zooming.
    pub bounds: [DVec2; 2],
    pub y_axis: YAxis,
    pub caption: Option<Text>,
    pub cells: Option<Cells>,
    pub backdrop: Option<Backdrop>,
    /// Whether to number the columns and rows along the margins.
    pub rulers: bool,
    /// Whether its cells are mostly empty, like squared paper, so that marks need nothing to set them off.
    pub is_graph_paper: bool,
    /// Whether it is a diagram that may be made taller or flatter, to fill its room.
    pub is_stretchable: bool,
    pub marks: Vec<Mark>,
    pub handles: Vec<DragHandle>,
    /// The cells that a student is to fill in, each with its number among the blanks of their sheet.
    pub blanks: Vec<(Pixel, usize)>,
    pub legend: Legend,
    /// What lies under a point, for linked highlighting.
    pub subjects_at: Option<Callback<DVec2, Vec<Subject>>>,
    /// Where something pointed at elsewhere lies here.
    pub locate: Option<Callback<Subject, Option<DVec2>>>,
    /// The marks that light up something that is pointed at, where it has none of its own.
    pub highlight: Option<Callback<Subject, Vec<Mark>>>,
    /// A point to keep in sight when zoomed in.
    pub focus: Option<DVec2>,
    /// How it sees the scene, if objects can be taken hold of in it.
    pub lens: Option<crate::scene::Lens>,
    /// What a click, or a drag across, does.
    pub on_click: Option<Callback<DVec2, Vec<Edit>>>,
    /// What turning by some degrees does: with a plain drag if nothing can be picked, or else with the other button.
    pub on_orbit: Option<Callback<DVec2, Vec<Edit>>>,
    /// What moving by (right, up, forward) steps does, for the W, A, S, D, Q and E keys.
    pub on_walk: Option<Callback<glam::DVec3, Vec<Edit>>>,
}

impl Canvas {
    pub fn diagram(min: DVec2, max: DVec2, marks: Vec<Mark>) -> Self {
        Self { bounds: [min, max], marks, ..Self::default() }
    }

    pub fn raster(cells: Cells) -> Self {
        Self { bounds: [DVec2::ZERO, cells.size.as_dvec2()], cells: Some(cells), ..Self::default() }
    }

    /// Cells that lie as the pixels of a scene's picture do.
    pub fn picture(scene: &Scene, cells: Cells) -> Self {
        Self { y_axis: scene.conventions.y, ..Self::raster(cells) }
    }

    /// An elastic diagram with its bounds, marks and picking `factor` times as tall.
    #[must_use]
    pub fn stretched(&self, factor: f64) -> Self {
        let scale = DVec2::new(1.0, factor);
        let all = |points: &[DVec2]| points.iter().map(|point| point * scale).collect();
        let stretch = |mark: &Mark| {
            mark.with_shape(match &mark.shape {
                MarkShape::Polyline(points) => MarkShape::Polyline(all(points)),
                MarkShape::Outline(points) => MarkShape::Outline(all(points)),
                MarkShape::Filled(points) => MarkShape::Filled(all(points)),
                MarkShape::Arrow(from, to) => MarkShape::Arrow(from * scale, to * scale),
                MarkShape::Dot(at) => MarkShape::Dot(at * scale),
                MarkShape::Label(at) => MarkShape::Label(at * scale),
            })
        };
        let on_click = self.on_click.clone().map(|pick| Arc::new(move |at| pick(at / scale)) as Callback<DVec2, _>);
        let (bounds, marks) = (self.bounds.map(|corner| corner * scale), self.marks.iter().map(stretch).collect());
        Self { bounds, marks, on_click, is_stretchable: false, ..self.clone() }
    }

    #[must_use]
    pub fn caption(self, words: impl Into<Text>) -> Self {
        Self { caption: Some(words.into()), ..self }
    }
}
