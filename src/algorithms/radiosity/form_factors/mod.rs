//! The form-factor matrix. A row is measured when it is first needed, and cached while there is room.

pub mod analytic;
pub mod hemicube;
pub mod ray_casting;
mod row_cache;

use super::mesh::{PatchIx, PatchMesh, VisibleItem};
use crate::{
    base::{
        Mistake, Rgb,
        sliced_task::{batches, block_on, pause_in_browser},
    },
    exhibit::Identity,
    scene::{Scene, render_options::FormFactors},
    step::{SourceFile, this_source},
};
use hemicube::{DeltaFormFactors, Hemicube, HemicubeFace, HemicubeRenderer};
use rayon::prelude::*;
pub use row_cache::RowCache;
use std::{f64::consts::TAU, ops::Range, sync::Arc};

pub const SOURCE: SourceFile = this_source!("mod.rs");

/// One row of the matrix, which says where the light that leaves one patch goes.
#[derive(Clone, Debug, PartialEq)]
pub struct FormFactorRow {
    /// Each j with its Fij, in order, leaving out the zeros.
    pub factors: Vec<(PatchIx, f32)>,
    /// The fraction that lands on the backs of polygons.
    pub on_back_faces: f32,
    /// The fraction that hits nothing.
    pub escaped: f32,
    /// The fraction that lands on patches through each face of the hemicube.
    pub faces: [f32; 5],
    /// Σ Fij.
    pub sum: f32,
}

impl FormFactorRow {
    pub fn factor_to(&self, j: PatchIx) -> f32 {
        self.factors.binary_search_by_key(&j, |entry| entry.0).map_or(0.0, |k| self.factors[k].1)
    }
}

/// A row that is being added up.
#[derive(Clone)]
pub struct RowAccumulator {
    factors: Vec<f64>,
    on_back_faces: f64,
    escaped: f64,
    faces: [f64; 5],
}

impl RowAccumulator {
    pub fn new(mesh: &PatchMesh) -> Self {
        Self { factors: vec![0.0; mesh.len()], on_back_faces: 0.0, escaped: 0.0, faces: [0.0; 5] }
    }

    #[inline]
    pub fn add(&mut self, item: VisibleItem, delta: f64) {
        match item {
            VisibleItem::Patch(j) => self.factors[j.index()] += delta,
            VisibleItem::Back => self.on_back_faces += delta,
            VisibleItem::Nothing => self.escaped += delta,
        }
    }

    /// The row that is the mean of those from several sample points.
    pub fn mean(mut all: Vec<Self>) -> FormFactorRow {
        let share = 1.0 / all.len() as f64;
        let mean = |of: &dyn Fn(&Self) -> f64| (all.iter().map(of).sum::<f64>() * share) as f32;
        let on_back_faces = mean(&|sum| sum.on_back_faces);
        let escaped = mean(&|sum| sum.escaped);
        let faces = std::array::from_fn(|face| mean(&|sum| sum.faces[face]));
        let mut sums = all.swap_remove(0).factors;
        for other in all {
            for (sum, factor) in sums.iter_mut().zip(other.factors) {
                *sum += factor;
            }
        }
        let mut factors = Vec::with_capacity(sums.iter().filter(|&&sum| sum > 0.0).count());
        factors
            .extend((0..).zip(&sums).filter(|(_, sum)| **sum > 0.0).map(|(j, sum)| (PatchIx(j), (sum * share) as f32)));
        FormFactorRow { factors, on_back_faces, escaped, faces, sum: (sums.iter().sum::<f64>() * share) as f32 }
    }
}

/// The hemicubes of one patch, which are drawn a face at a time.
pub struct HemicubeMeasurement<'a> {
    hemicubes: Vec<(HemicubeRenderer<'a>, RowAccumulator)>,
    deltas: Arc<DeltaFormFactors>,
    /// The item buffer of the first hemicube, face after face, if it is to be shown.
    items: Option<Vec<VisibleItem>>,
}

/// A hemicube part of the way through being drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct PartialHemicube {
    /// The item buffer, face after face.
    pub items: Vec<VisibleItem>,
    /// What the cells so far add up to.
    pub row: Arc<FormFactorRow>,
}

impl HemicubeMeasurement<'_> {
    /// Draws one face of each hemicube, and adds its cells into the row.
    fn add_face(&mut self, face: HemicubeFace) {
        let deltas = &*self.deltas;
        // Only the first hemicube keeps its item buffer.
        let kept = [self.items.as_mut()].into_par_iter().chain((1..self.hemicubes.len()).into_par_iter().map(|_| None));
        self.hemicubes.par_iter_mut().zip(kept).for_each(|((view, sum), mut kept)| {
            let mut on_patches = 0.0;
            view.draw_face(
                face,
                #[inline(always)]
                |item, y, cells| {
                    let delta = deltas.of_run(face, y, cells.clone());
                    sum.add(item, delta);
                    if matches!(item, VisibleItem::Patch(_)) {
                        on_patches += delta;
                    }
                    if let Some(items) = &mut kept {
                        items.extend(cells.map(|_| item));
                    }
                },
            );
            sum.faces[face as usize] = on_patches;
        });
    }

    /// Draws one face, and returns all that has been drawn so far.
    pub fn draw(&mut self, face: HemicubeFace) -> PartialHemicube {
        self.items.get_or_insert_default();
        self.add_face(face);
        PartialHemicube { items: self.items.clone().unwrap_or_default(), row: Arc::new(self.row()) }
    }

    /// The row so far.
    pub fn row(&self) -> FormFactorRow {
        RowAccumulator::mean(self.hemicubes.iter().map(|(_, sum)| sum.clone()).collect())
    }
}

/// How rows are measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormFactorMethod {
    Hemicube,
    Rays,
    /// This is the mistake of taking the integrand between two centres for the whole of both patches.
    Centres,
}

/// How finely one row is sampled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowSampling {
    /// The number of points of the patch that it is measured from.
    pub sample_points: u32,
    /// The number of cells across the hemicube at each point.
    pub resolution: u32,
}

impl RowSampling {
    pub fn cells(self) -> u64 {
        3 * u64::from(self.sample_points) * u64::from(self.resolution).pow(2)
    }

    /// The sampling for each patch of a small emitter, whose patches share a budget of `cells`. Many sample points make
    /// its shadows soft, and fine cells keep its light from falling in blotches.
    fn for_small_emitter(patches: usize, cells: f64) -> Self {
        const FINEST: f64 = 640.0;
        let each = (cells / patches as f64).min(3e7);
        let samples = (96.0 / patches as f64).max(each / (3.0 * FINEST * FINEST)).ceil();
        Self { sample_points: samples as u32, resolution: (each / samples / 12.0).sqrt().ceil() as u32 * 2 }
    }
}

/// The form factors between all the patches. They depend on the geometry alone, except that the rows of small emitters
/// are measured with more care.
#[derive(Clone)]
pub struct FormFactorMatrix {
    pub mesh: Arc<PatchMesh>,
    pub method: FormFactorMethod,
    /// Whether the setup gives a resolution. Every patch then has one such hemicube, aligned with its grid.
    has_fixed_resolution: bool,
    usual_sampling: RowSampling,
    /// The patches of small emitters, in order.
    small_emitters: Arc<[(PatchIx, RowSampling)]>,
    usual_rows: Arc<RowCache>,
    small_emitter_rows: Arc<RowCache>,
}

impl FormFactorMatrix {
    pub fn new(scene: &Scene, previous: Option<&Self>) -> Self {
        let options = &scene.options;
        let previous = previous.filter(|old| {
            Arc::ptr_eq(&old.mesh.geometry, &scene.geometry) && old.mesh.requested_patches == options.patches
        });
        let mesh = previous
            .map_or_else(|| Arc::new(PatchMesh::new(&scene.geometry, options.patches)), |old| Arc::clone(&old.mesh));
        let method = match options.form_factors {
            _ if scene.has_mistake(Mistake::CentreFormFactors) => FormFactorMethod::Centres,
            FormFactors::Hemicube => FormFactorMethod::Hemicube,
            FormFactors::RayCasting => FormFactorMethod::Rays,
        };
        let has_fixed_resolution = options.hemicube > 0;
        let automatic = ((mesh.len() as f64).sqrt() * 1.5).clamp(64.0, 128.0) as u32;
        // The view changes a great deal across a large patch, and where there are few it is cheap to look many times.
        let sample_points = if has_fixed_resolution { 1 } else { (128 / mesh.len().max(1) as u32).clamp(1, 16).pow(2) };
        let usual_sampling = RowSampling {
            sample_points,
            resolution: if has_fixed_resolution { options.hemicube } else { automatic }.next_multiple_of(2),
        };
        let small_emitters = if has_fixed_resolution || method == FormFactorMethod::Centres {
            Arc::default()
        } else {
            find_small_emitters(scene, &mesh, usual_sampling)
        };

        let previous = previous.filter(|old| {
            (old.method, old.has_fixed_resolution, old.usual_sampling) == (method, has_fixed_resolution, usual_sampling)
        });
        let cache = |old: Option<&Arc<RowCache>>| old.map_or_else(|| Arc::new(RowCache::new(mesh.len())), Arc::clone);
        let usual_rows = cache(previous.map(|old| &old.usual_rows));
        let small_emitter_rows =
            cache(previous.filter(|old| old.small_emitters == small_emitters).map(|old| &old.small_emitter_rows));
        Self { mesh, method, has_fixed_resolution, usual_sampling, small_emitters, usual_rows, small_emitter_rows }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.small_emitter_rows, &other.small_emitter_rows)
    }

    fn small_emitter_sampling(&self, i: PatchIx) -> Option<RowSampling> {
        self.small_emitters.binary_search_by_key(&i, |emitter| emitter.0).ok().map(|k| self.small_emitters[k].1)
    }

    fn cache(&self, i: PatchIx) -> &RowCache {
        if self.small_emitter_sampling(i).is_some() { &self.small_emitter_rows } else { &self.usual_rows }
    }

    pub fn sampling(&self, i: PatchIx) -> RowSampling {
        let sampling = self.small_emitter_sampling(i).unwrap_or(self.usual_sampling);
        // Rays can just as well start from all over the patch. They cost more than cells, so there are fewer.
        let spread =
            RowSampling { sample_points: sampling.sample_points * 8, resolution: sampling.resolution.div_ceil(8) * 2 };
        if self.method == FormFactorMethod::Rays { spread } else { sampling }
    }

    /// One of a patch's hemicubes. Each has a random rotation, since otherwise their errors would line up in stripes.
    pub fn hemicube(&self, i: PatchIx, sample: u32) -> Hemicube {
        let patch = &self.mesh[i];
        let RowSampling { sample_points, resolution } = self.sampling(i);
        let point = if sample_points == 1 { patch.centre } else { patch.stratified_point(sample, sample_points) };
        let rotation = fastrand::Rng::with_seed(u64::from(i.0) << 32 | u64::from(sample)).f64() * TAU;
        let rotation = if self.has_fixed_resolution && sample_points == 1 { 0.0 } else { rotation };
        Hemicube::new(&self.mesh, point, self.mesh.grid_direction(patch), rotation, resolution)
    }

    /// The hemicubes of patch i, with nothing drawn on them yet.
    pub fn hemicubes(&self, i: PatchIx) -> HemicubeMeasurement<'_> {
        self.hemicubes_at(i, 0..self.sample_points(i))
    }

    fn hemicubes_at(&self, i: PatchIx, samples: Range<u32>) -> HemicubeMeasurement<'_> {
        let sample = |sample| (self.hemicube(i, sample).renderer(&self.mesh), RowAccumulator::new(&self.mesh));
        HemicubeMeasurement {
            hemicubes: samples.into_par_iter().map(sample).collect(),
            deltas: self.cache(i).deltas(self.sampling(i).resolution),
            items: None,
        }
    }

    fn sample_points(&self, i: PatchIx) -> u32 {
        if self.method == FormFactorMethod::Centres { 1 } else { self.sampling(i).sample_points }
    }

    /// Row i, as measured from one of its sample points.
    fn row_from_point(&self, i: PatchIx, sample: u32) -> RowAccumulator {
        let mesh = &*self.mesh;
        match self.method {
            FormFactorMethod::Hemicube => {
                let mut measurement = self.hemicubes_at(i, sample..sample + 1);
                for face in HemicubeFace::ALL {
                    measurement.add_face(face);
                }
                measurement.hemicubes.swap_remove(0).1
            }
            FormFactorMethod::Rays => {
                let from = self.hemicube(i, sample);
                let mut sum = RowAccumulator::new(mesh);
                ray_casting::cast(mesh, &from, 3 * from.resolution.pow(2), |item, share| sum.add(item, share));
                sum
            }
            FormFactorMethod::Centres => ray_casting::between_centres(mesh, i),
        }
    }

    /// Row i, which is measured if it is not in the cache.
    async fn row_in_slices(&self, i: PatchIx) -> Arc<FormFactorRow> {
        if let Some(row) = self.cached_row(i) {
            return row;
        }
        let mut sums = Vec::new();
        for samples in batches(self.sample_points(i) as usize, 1) {
            sums.par_extend(samples.into_par_iter().map(|sample| self.row_from_point(i, sample as u32)));
            pause_in_browser().await;
        }
        self.cache(i).insert(i, RowAccumulator::mean(sums))
    }

    /// Measures the rows that have many sample points, each of which would hold up a browser's tab.
    pub async fn measure_slow_rows(self) {
        for i in self
            .mesh
            .indices()
            .filter(|&i| self.small_emitter_sampling(i).is_some() || self.usual_sampling.sample_points > 4)
        {
            self.row_in_slices(i).await;
        }
    }

    /// The patches of small emitters.
    pub fn small_emitters(&self) -> impl Iterator<Item = PatchIx> {
        self.small_emitters.iter().map(|emitter| emitter.0)
    }

    /// A cache key that changes whenever the rows do.
    pub fn identity(&self) -> Identity<RowCache> {
        Identity::of(&self.small_emitter_rows)
    }

    /// Row i, if it is in the cache.
    pub fn cached_row(&self, i: PatchIx) -> Option<Arc<FormFactorRow>> {
        self.cache(i).get(i)
    }

    pub fn row(&self, i: PatchIx) -> Arc<FormFactorRow> {
        block_on(self.row_in_slices(i))
    }

    /// Row i. If it has to be measured, other threads meanwhile measure the rows that are `wanted_next`.
    pub fn row_with_prefetch(&self, i: PatchIx, wanted_next: impl FnOnce(usize) -> Vec<PatchIx>) -> Arc<FormFactorRow> {
        self.cached_row(i).unwrap_or_else(|| {
            let each = if self.small_emitter_sampling(i).is_some() || cfg!(target_arch = "wasm32") { 1 } else { 8 };
            let batch = wanted_next((each * rayon::current_num_threads()).min(RowCache::MAX_RECENT / 4));
            batch.into_par_iter().with_max_len(1).for_each(|j| {
                self.row(j);
            });
            self.row(i)
        })
    }

    /// The factors that patch i gathers through. A small emitter fills too few cells of i's hemicube to be measured
    /// well, so its factor comes from the emitter's own row, by reciprocity: Fij = Fji·Aj / Ai.
    pub fn gathering_row(&self, i: PatchIx, row: Arc<FormFactorRow>) -> Arc<FormFactorRow> {
        if self.small_emitters.is_empty() {
            return row;
        }
        let areas = &self.mesh.area_fractions;
        let mut factors = Vec::with_capacity(row.factors.len());
        let mut rest = &row.factors[..];
        for j in self.small_emitters() {
            let (before, after) = rest.split_at(rest.partition_point(|entry| entry.0 < j));
            factors.extend_from_slice(before);
            rest = &after[usize::from(after.first().is_some_and(|entry| entry.0 == j))..];
            let factor = self.row(j).factor_to(i) * areas[j.index()] / areas[i.index()];
            if factor > 0.0 {
                factors.push((j, factor));
            }
        }
        factors.extend_from_slice(rest);
        let sum = factors.iter().map(|entry| entry.1).sum();
        Arc::new(FormFactorRow { factors, sum, ..*row })
    }
}

/// The patches of each emitter that is small enough to need finer sampling than usual.
fn find_small_emitters(scene: &Scene, mesh: &PatchMesh, usual: RowSampling) -> Arc<[(PatchIx, RowSampling)]> {
    /// The number of cells of an emitter's hemicubes that should fall on an average patch.
    const CELLS_PER_PATCH: f64 = 5000.0;
    let material = |i: PatchIx| scene.geometry.material_index(mesh[i].centre.polygon) as usize;
    let emitting = mesh.indices().filter(|&i| scene.materials[material(i)].emit != Rgb::ZERO);
    let mut sizes = vec![0; scene.materials.len()];
    for i in emitting.clone() {
        sizes[material(i)] += 1;
    }
    let emitter_groups = sizes.iter().filter(|&&size| size > 0).count().div_ceil(4);
    let cells = CELLS_PER_PATCH * mesh.len().max(200) as f64 / emitter_groups as f64;
    let samplings = emitting.map(|i| (i, RowSampling::for_small_emitter(sizes[material(i)], cells)));
    samplings.filter(|(_, sampling)| sampling.cells() > 2 * usual.cells()).collect()
}
