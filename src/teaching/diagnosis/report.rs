//! The result of a check, as numbers, sentences and a panel of pictures.

use super::{
    expected_buffer::{EMPTY_ID, ExpectedBuffer},
    hypothesis::Deviation,
    known_causes::Cause,
    pixel_comparison::PixelMatch,
    render_glsl_or_log::WrongWrite,
    statistics::min_max,
    submission::{Submission, ValueScale},
    symptoms::Observation,
};
use crate::{
    base::{Mistake, Pixel, Size, Srgb8, Text, color, id, number, text},
    engine::{buffer_file::Buffer, timeline::Anchor},
    exhibit::{Canvas, Cells, Edit, Exhibit, Legend, Mark, Panel, Subject, Tone, palette},
    scene::Scene,
};
use glam::Vec3;
use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
    sync::Arc,
};

const WRONG_COLOR: Srgb8 = [255, 120, 30];
const FORGIVEN_COLOR: Srgb8 = [60, 130, 200];

/// How a student's buffer compares with ours.
#[derive(Clone)]
pub struct CheckReport {
    pub(super) file: PathBuf,
    pub(super) scene: Arc<Scene>,
    pub(super) theirs: Arc<Submission>,
    /// Our buffer with the findings applied. If that would leave nothing wrong, the last finding is not applied.
    pub(super) ours: Arc<ExpectedBuffer>,
    /// How each of their pixels compares with `ours`.
    pub(super) pixel_matches: Arc<[PixelMatch]>,
    /// The number of pixels that are wrong before any finding is applied.
    pub(super) differing: usize,
    /// The number of pixels that are still wrong after every finding is applied.
    pub(super) unexplained: usize,
    /// The accepted deviations, each with the number of pixels that it explains.
    pub(super) findings: Vec<(Deviation, usize)>,
    /// The symptoms of the unexplained pixels.
    pub(super) observations: Vec<Observation>,
    /// Other causes, each of which fits as well as one of the findings.
    pub(super) alternatives: Vec<Cause>,
    /// The step of our own algorithm that writes the first wrong pixel.
    pub(super) step: Option<Anchor>,
    /// This is known only for a student's GLSL rasteriser or log of writes.
    pub(super) first_wrong_write: Option<WrongWrite>,
}

impl CheckReport {
    pub fn matches(&self) -> bool {
        self.first_pixel().is_none()
    }

    /// Returns the name of the buffer that was compared.
    pub fn buffer(&self) -> String {
        format!("{:?}", self.theirs.buffer).to_lowercase()
    }

    pub fn size(&self) -> Size {
        self.scene.size
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Counts the pixels that differ from the correct buffer.
    pub fn differing(&self) -> usize {
        self.differing
    }

    /// Counts the pixels that the findings do not explain or, if they explain all, those that the last finding
    /// explains.
    pub fn wrong(&self) -> usize {
        self.pixel_matches.iter().filter(|&&result| result == PixelMatch::Wrong).count()
    }

    /// Counts the pixels that differ only because they are ties on an edge.
    pub fn forgiven(&self) -> usize {
        self.pixel_matches.iter().filter(|&&result| result == PixelMatch::Forgiven).count()
    }

    /// Lists the wrong pixels in row order.
    pub(super) fn wrong_pixels(&self) -> impl Iterator<Item = Pixel> {
        self.size()
            .pixels()
            .zip(&*self.pixel_matches)
            .filter(|(_, result)| **result == PixelMatch::Wrong)
            .map(|(pixel, _)| pixel)
    }

    /// Returns the first wrong pixel, in the order of the student's writes if that is known, and otherwise in row
    /// order.
    pub fn first_pixel(&self) -> Option<Pixel> {
        self.first_wrong_write.as_ref().map(|write| write.pixel).or(self.wrong_pixels().next())
    }

    /// Returns the line of the student's log that writes the first wrong pixel.
    pub fn first_line(&self) -> Option<u32> {
        self.first_wrong_write.as_ref()?.line
    }

    /// Returns the first wrong pixel and the step that writes it.
    pub fn first_wrong(&self) -> Option<(Pixel, Anchor)> {
        self.first_pixel().zip(self.first_wrong_write.as_ref().map(|write| write.step.clone()).or(self.step.clone()))
    }

    fn acne(&self) -> Option<Cause> {
        self.observations.iter().any(|observation| observation.is_acne).then_some(Mistake::NoRayOffset.into())
    }

    /// Returns the ids of the likely causes, the best first.
    pub fn likely_causes(&self) -> Vec<&'static str> {
        let found = self.findings.iter().flat_map(|(deviation, _)| deviation.causes(&self.scene));
        found.chain(self.acne()).chain(self.alternatives.iter().copied()).map(Cause::id).collect()
    }

    /// Returns the ids of the symptoms, the strongest first.
    pub fn symptoms(&self) -> Vec<&'static str> {
        let found = self.findings.iter().map(|(deviation, pixels)| (deviation.symptom(), *pixels));
        let mut all: Vec<_> = found
            .chain(self.observations.iter().map(|observation| (observation.symptom, observation.pixels)))
            .collect();
        all.sort_by_key(|(_, pixels)| Reverse(*pixels));
        let is_first = |&i: &usize| all[..i].iter().all(|(earlier, _)| *earlier != all[i].0);
        (0..all.len()).filter(is_first).map(|i| all[i].0.into()).collect()
    }

    /// Gives the verdict and the likely causes, in a sentence or two each.
    pub fn sentences(&self) -> Vec<Text> {
        let file = self.file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let buffer = Text::named("check-buffer", self.buffer());
        let count = |n: usize| number::count(n as u64);
        let forgiven = (self.forgiven() > 0)
            .then(|| text!("check-forgiven", count = self.forgiven(), shown = count(self.forgiven())));
        let Some(pixel) = self.first_pixel() else {
            return [text!("check-match", file = file, buffer = buffer)].into_iter().chain(forgiven).collect();
        };
        let [theirs, ours] =
            [&self.theirs.values, &self.ours.values].map(|values| self.format_value(values[self.size().index(pixel)]));
        let all = count(self.pixel_matches.len());
        let mut sentences =
            vec![text!("check-differs", file = file, buffer = buffer, wrong = count(self.differing), all = all)];
        if self.theirs.is_blank() {
            sentences.push(text!("check-blank", value = self.format_value(self.theirs.values[0])));
        }
        match (self.findings.len(), self.unexplained) {
            (0, _) => {}
            (causes, 0) => sentences.push(text!("check-guess-all", causes = causes)),
            (causes, left) => sentences.push(text!("check-guess-most", causes = causes, left = count(left))),
        }
        sentences.extend(self.findings.iter().flat_map(|(deviation, _)| deviation.sentences(&self.scene)));
        sentences
            .extend(self.alternatives.iter().map(|cause| text!("check-alternative", name = cause.texts()[0].clone())));
        sentences.extend(self.observations.iter().map(|observation| observation.sentence(self.theirs.buffer)));
        sentences.extend(self.acne().map(Cause::sentence));
        let allowed = self.findings.len() - usize::from(self.unexplained == 0);
        sentences.push(text!("check-first", x = pixel.x, y = pixel.y, theirs = theirs, ours = ours, allowed = allowed));
        sentences.extend(self.first_wrong_write.as_ref().map(|write| write.sentence.clone()));
        sentences
    }

    /// Builds a panel with the sentences, their buffer, our buffer and the difference.
    pub fn panel(&self) -> Panel {
        let [theirs, ours] = [&self.theirs.values, &self.ours.values].map(|values| {
            let report = self.clone();
            let values = values.clone();
            let cells = self.cells(self.to_colors(&values));
            cells.text(move |pixel| {
                Some(
                    report.format_value(values[report.size().index(pixel)]).replace(", ", "\n").replace(['(', ')'], ""),
                )
            })
        });
        let keys = [(WRONG_COLOR, id!("check-key-wrong")), (FORGIVEN_COLOR, id!("check-key-forgiven"))];
        let legend = Legend::Keys(keys.map(|(color, key)| (Tone::Exact(color), Text::from(key))).into());
        let our_caption =
            if self.wrong() == self.differing { text!("check-ours") } else { text!("check-ours-changed") };
        let gallery = vec![
            self.canvas(theirs).caption(text!("check-yours")),
            self.canvas(ours).caption(our_caption),
            Canvas { legend, ..self.canvas(self.cells(self.difference_colors())).caption(text!("check-difference")) },
        ];
        let notes = self.sentences().into_iter().map(Exhibit::Note);
        Panel { exhibits: notes.chain([Exhibit::Gallery(gallery)]).collect(), ..Panel::default() }
    }

    /// Draws the wrong and forgiven pixels over a dim copy of our picture, top row first.
    pub fn difference(&self) -> Vec<Srgb8> {
        self.scene.conventions.y.rows_top_first(self.difference_colors(), self.size().width as usize)
    }

    fn difference_colors(&self) -> Vec<Srgb8> {
        let paint = |(result, ours): (&PixelMatch, Srgb8)| match result {
            PixelMatch::Same => [16 + (ours.iter().map(|&level| u32::from(level)).sum::<u32>() / 12) as u8; 3],
            PixelMatch::Forgiven => FORGIVEN_COLOR,
            PixelMatch::Wrong => WRONG_COLOR,
        };
        self.pixel_matches.iter().zip(self.to_colors(&self.ours.values)).map(paint).collect()
    }

    fn cells(&self, pixels: Vec<Srgb8>) -> Cells {
        let size = self.size();
        Cells::new(size, move |pixel| Some(pixels[size.index(pixel)]))
    }

    fn canvas(&self, cells: Cells) -> Canvas {
        let size = self.size();
        let locate = |subject| if let Subject::Pixel(pixel) = subject { Some(pixel.center()) } else { None };
        Canvas {
            marks: self.first_pixel().map(|pixel| Mark::pixel(pixel, Tone::Accent)).into_iter().collect(),
            subjects_at: Some(Arc::new(move |point| size.pixel_at(point).map(Subject::Pixel).into_iter().collect())),
            locate: Some(Arc::new(locate)),
            on_click: Some(Arc::new(move |point| size.pixel_at(point).map(Edit::pick_pixel).into_iter().collect())),
            y_axis: self.scene.conventions.y,
            ..Canvas::raster(cells)
        }
    }

    /// Converts their values or ours to colours, using the same scale for both.
    fn to_colors(&self, values: &[Vec3]) -> Vec<Srgb8> {
        let drawn = self.ours.values.iter().zip(&self.ours.ids).filter(|&(_, &id)| id != EMPTY_ID);
        let [far, near] = min_max(drawn.map(|(value, _)| value.x));
        let empty = self.ours.ids.iter().position(|&id| id == EMPTY_ID).map(|index| self.ours.values[index]);
        let paint = |&value: &Vec3| match (self.theirs.buffer, self.theirs.scale) {
            (Buffer::Color, _) | (_, ValueScale::Levels) => value.round().to_array().map(|level| level as u8),
            _ if Some(value) == empty || !value.is_finite() => [0; 3],
            (Buffer::Depth, _) => {
                palette::ramp_color(if near > far { ((value.x - far) / (near - far)).into() } else { 0.5 })
            }
            (Buffer::Id, _) => palette::series_color(value.x as u32),
            (Buffer::Uv, _) => color::encode(value.rem_euclid(Vec3::ONE)),
        };
        values.iter().map(paint).collect()
    }

    /// Formats a value for a sentence. Colours are shown as levels, however the file gave them.
    fn format_value(&self, value: Vec3) -> String {
        match (self.theirs.buffer, self.theirs.scale) {
            (Buffer::Color, _) | (_, ValueScale::Levels) => number::rgb(value, 0).to_string(),
            (Buffer::Depth, _) => number::fixed(value.x, number::decimals_for(value.x.into(), 5)).to_string(),
            (Buffer::Id, _) => number::fixed(value.x, 0).to_string(),
            (Buffer::Uv, _) => number::tuple([value.x, value.y], 3).to_string(),
        }
    }
}
