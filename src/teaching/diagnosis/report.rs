//! What a check found, as facts, words and pictures.

use super::{
    expected_buffer::{EMPTY_ID, ExpectedBuffer, min_max},
    hypothesis::Deviation,
    known_causes::Cause,
    pixel_comparison::PixelMatch,
    student_render::WrongWrite,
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

const WRONG: Srgb8 = [255, 120, 30];
const FORGIVEN: Srgb8 = [60, 130, 200];

/// How a student's buffer compares with ours.
#[derive(Clone)]
pub struct CheckReport {
    pub(super) file: PathBuf,
    pub(super) scene: Arc<Scene>,
    pub(super) theirs: Arc<Submission>,
    /// Our buffer with the findings allowed for, and how theirs stands to it. If that leaves nothing wrong, the last
    /// finding is not allowed for.
    pub(super) ours: Arc<ExpectedBuffer>,
    pub(super) pixel_matches: Arc<[PixelMatch]>,
    /// The pixels that are wrong before any finding is allowed for, and after all are.
    pub(super) differing: usize,
    pub(super) unexplained: usize,
    /// The faults that fit, each with the pixels that it explains.
    pub(super) findings: Vec<(Deviation, usize)>,
    /// The symptoms of what is left.
    pub(super) observations: Vec<Observation>,
    /// Others that fit too, each alone.
    pub(super) alternatives: Vec<Cause>,
    pub(super) step: Option<Anchor>,
    /// Where their writes are known.
    pub(super) first_wrong_write: Option<WrongWrite>,
}

impl CheckReport {
    pub fn matches(&self) -> bool {
        self.first_pixel().is_none()
    }

    /// The name of the buffer that was compared.
    pub fn buffer(&self) -> String {
        format!("{:?}", self.theirs.buffer).to_lowercase()
    }

    pub fn size(&self) -> Size {
        self.scene.size
    }

    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The number of pixels that differ from the right buffer.
    pub fn differing(&self) -> usize {
        self.differing
    }

    /// The number of wrong pixels that the faults found do not explain, or else that the last of them does.
    pub fn wrong(&self) -> usize {
        self.pixel_matches.iter().filter(|&&outcome| outcome == PixelMatch::Wrong).count()
    }

    /// The number of pixels that differ only as another fill rule would have them.
    pub fn forgiven(&self) -> usize {
        self.pixel_matches.iter().filter(|&&outcome| outcome == PixelMatch::Forgiven).count()
    }

    /// From row 0 on.
    pub(super) fn wrong_pixels(&self) -> impl Iterator<Item = Pixel> {
        self.size()
            .pixels()
            .zip(&*self.pixel_matches)
            .filter(|(_, outcome)| **outcome == PixelMatch::Wrong)
            .map(|(pixel, _)| pixel)
    }

    /// The first wrong pixel: in the order of their writes if that is known, or else from row 0 on.
    pub fn first_pixel(&self) -> Option<Pixel> {
        self.first_wrong_write.as_ref().map(|parting| parting.pixel).or(self.wrong_pixels().next())
    }

    /// The line of their log that writes it.
    pub fn first_line(&self) -> Option<u32> {
        self.first_wrong_write.as_ref()?.line
    }

    /// That pixel, and the step that writes it.
    pub fn first_wrong(&self) -> Option<(Pixel, Anchor)> {
        self.first_pixel()
            .zip(self.first_wrong_write.as_ref().map(|parting| parting.step.clone()).or(self.step.clone()))
    }

    fn acne(&self) -> Option<Cause> {
        self.observations.iter().any(|sign| sign.is_acne).then_some(Mistake::NoRayOffset.into())
    }

    /// The ids of the likely causes, the best first.
    pub fn likely_causes(&self) -> Vec<&'static str> {
        let found = self.findings.iter().flat_map(|(change, _)| change.causes(&self.scene));
        found.chain(self.acne()).chain(self.alternatives.iter().copied()).map(Cause::id).collect()
    }

    /// The ids of the ways in which it is wrong, the strongest first.
    pub fn symptoms(&self) -> Vec<&'static str> {
        let found = self.findings.iter().map(|(change, pixels)| (change.symptom(), *pixels));
        let mut all: Vec<_> = found.chain(self.observations.iter().map(|sign| (sign.symptom, sign.pixels))).collect();
        all.sort_by_key(|(_, pixels)| Reverse(*pixels));
        let is_first = |&i: &usize| all[..i].iter().all(|(earlier, _)| *earlier != all[i].0);
        (0..all.len()).filter(is_first).map(|i| all[i].0.into()).collect()
    }

    /// The verdict and the likely causes, a sentence or two each.
    pub fn sentences(&self) -> Vec<Text> {
        let file = self.file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (buffer, count) = (Text::named("check-buffer", self.buffer()), |n: usize| number::count(n as u64));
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
        sentences.extend(self.findings.iter().flat_map(|(change, _)| change.sentences(&self.scene)));
        sentences.extend(
            self.alternatives.iter().map(|suspect| text!("check-alternative", name = suspect.words()[0].clone())),
        );
        sentences.extend(self.observations.iter().map(|sign| sign.sentence(self.theirs.buffer)));
        sentences.extend(self.acne().map(Cause::sentence));
        let allowed = self.findings.len() - usize::from(self.unexplained == 0);
        sentences.push(text!("check-first", x = pixel.x, y = pixel.y, theirs = theirs, ours = ours, allowed = allowed));
        sentences.extend(self.first_wrong_write.as_ref().map(|parting| parting.sentence.clone()));
        sentences
    }

    /// The verdict, the likely causes, and their buffer beside ours and the difference.
    pub fn panel(&self) -> Panel {
        let [theirs, ours] = [&self.theirs.values, &self.ours.values].map(|values| {
            let (report, values) = (self.clone(), values.clone());
            let cells = self.cells(self.to_colors(&values));
            cells.text(move |pixel| {
                Some(
                    report.format_value(values[report.size().index(pixel)]).replace(", ", "\n").replace(['(', ')'], ""),
                )
            })
        });
        let keys = [(WRONG, id!("check-key-wrong")), (FORGIVEN, id!("check-key-forgiven"))];
        let legend = Legend::Keys(keys.map(|(color, key)| (Tone::Exact(color), Text::from(key))).into());
        let gallery = vec![
            self.canvas(theirs).caption(text!("check-yours")),
            self.canvas(ours).caption(text!(if self.wrong() == self.differing {
                id!("check-ours")
            } else {
                id!("check-ours-changed")
            })),
            Canvas { legend, ..self.canvas(self.cells(self.difference_colors())).caption(text!("check-difference")) },
        ];
        let notes = self.sentences().into_iter().map(Exhibit::Note);
        Panel { exhibits: notes.chain([Exhibit::Gallery(gallery)]).collect(), ..Panel::default() }
    }

    /// Wrong and forgiven pixels over a dim copy of our picture, from the top row on.
    pub fn difference(&self) -> Vec<Srgb8> {
        self.scene.conventions.y.rows_top_first(self.difference_colors(), self.size().width as usize)
    }

    fn difference_colors(&self) -> Vec<Srgb8> {
        let paint = |(outcome, ours): (&PixelMatch, Srgb8)| match outcome {
            PixelMatch::Same => [16 + (ours.iter().map(|&level| u32::from(level)).sum::<u32>() / 12) as u8; 3],
            PixelMatch::Forgiven => FORGIVEN,
            PixelMatch::Wrong => WRONG,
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

    /// Their values or ours as colours, both on one scale.
    fn to_colors(&self, values: &[Vec3]) -> Vec<Srgb8> {
        let drawn = self.ours.values.iter().zip(&self.ours.ids).filter(|&(_, &id)| id != EMPTY_ID);
        let [far, near] = min_max(drawn.map(|(value, _)| value.x));
        let blank = self.ours.ids.iter().position(|&id| id == EMPTY_ID).map(|index| self.ours.values[index]);
        let paint = |&value: &Vec3| match (self.theirs.buffer, self.theirs.scale) {
            (Buffer::Color, _) | (_, ValueScale::Levels) => value.round().to_array().map(|level| level as u8),
            _ if Some(value) == blank || !value.is_finite() => [0; 3],
            (Buffer::Depth, _) => {
                palette::ramp_color(if near > far { ((value.x - far) / (near - far)).into() } else { 0.5 })
            }
            (Buffer::Id, _) => palette::series_color(value.x as u32),
            (Buffer::Uv, _) => color::encode(value.rem_euclid(Vec3::ONE)),
        };
        values.iter().map(paint).collect()
    }

    /// A value as it is quoted. Colours are levels out of 255, however they were given.
    fn format_value(&self, value: Vec3) -> String {
        match (self.theirs.buffer, self.theirs.scale) {
            (Buffer::Color, _) | (_, ValueScale::Levels) => number::rgb(value, 0).to_string(),
            (Buffer::Depth, _) => number::fixed(value.x, number::decimals_for(value.x.into(), 5)).to_string(),
            (Buffer::Id, _) => number::fixed(value.x, 0).to_string(),
            (Buffer::Uv, _) => number::tuple([value.x, value.y], 3).to_string(),
        }
    }
}
