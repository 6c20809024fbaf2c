//! The form-factor matrix. A row is measured when it is first needed, and kept while there is room.

pub mod exact;
pub mod hemicube;
pub mod rays;
mod store;

use super::mesh::{Item, Mesh, PatchIx};
use crate::{
    base::{
        Mistake, Rgb,
        slices::{at_once, batches, pause_in_browser},
    },
    exhibit::Identity,
    scene::{Scene, options::FormFactors},
    step::{Source, this_source},
};
use hemicube::{Deltas, Face, Hemicube, View};
use rayon::prelude::*;
use std::{f64::consts::TAU, ops::Range, sync::Arc};
pub use store::Store;

pub const SOURCE: Source = this_source!("mod.rs");

/// Where the light that leaves one patch goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// Each j with its Fij, in order, leaving out the zeros.
    pub factors: Vec<(PatchIx, f32)>,
    /// The part that lands on the backs of polygons, and the part that meets nothing.
    pub backs: f32,
    pub escaped: f32,
    /// The part that lands on patches through each face of the hemicube.
    pub faces: [f32; 5],
    /// Σ Fij.
    pub sum: f32,
}

impl Row {
    pub fn to(&self, j: PatchIx) -> f32 {
        self.factors.binary_search_by_key(&j, |entry| entry.0).map_or(0.0, |k| self.factors[k].1)
    }
}

/// A row that is being added up.
#[derive(Clone)]
pub struct RowSum {
    factors: Vec<f64>,
    backs: f64,
    escaped: f64,
    faces: [f64; 5],
}

impl RowSum {
    pub fn new(mesh: &Mesh) -> Self {
        Self { factors: vec![0.0; mesh.len()], backs: 0.0, escaped: 0.0, faces: [0.0; 5] }
    }

    #[inline]
    pub fn add(&mut self, item: Item, delta: f64) {
        match item {
            Item::Patch(j) => self.factors[j.index()] += delta,
            Item::Back => self.backs += delta,
            Item::Nothing => self.escaped += delta,
        }
    }

    /// The mean of some sums.
    pub fn mean(mut all: Vec<Self>) -> Row {
        let share = 1.0 / all.len() as f64;
        let mean = |of: &dyn Fn(&Self) -> f64| (all.iter().map(of).sum::<f64>() * share) as f32;
        let (backs, escaped) = (mean(&|sum| sum.backs), mean(&|sum| sum.escaped));
        let faces = std::array::from_fn(|face| mean(&|sum| sum.faces[face]));
        let mut sums = all.swap_remove(0).factors;
        for other in all {
            sums.iter_mut().zip(other.factors).for_each(|(sum, factor)| *sum += factor);
        }
        let mut factors = Vec::with_capacity(sums.iter().filter(|&&sum| sum > 0.0).count());
        factors
            .extend((0..).zip(&sums).filter(|(_, sum)| **sum > 0.0).map(|(j, sum)| (PatchIx(j), (sum * share) as f32)));
        Row { factors, backs, escaped, faces, sum: (sums.iter().sum::<f64>() * share) as f32 }
    }
}

/// The hemicubes of one patch, which are drawn a face at a time.
pub struct Measurement<'a> {
    stations: Vec<(View<'a>, RowSum)>,
    deltas: Arc<Deltas>,
    /// The item buffer of the first, face after face, if it is to be shown.
    items: Option<Vec<Item>>,
}

/// A hemicube part of the way through being drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// The item buffer, face after face.
    pub items: Vec<Item>,
    /// What the cells so far add up to.
    pub row: Arc<Row>,
}

impl Measurement<'_> {
    /// Draws one face of each hemicube, and adds its cells into the row.
    fn add_face(&mut self, face: Face) {
        let deltas = &*self.deltas;
        let kept = [self.items.as_mut()].into_par_iter().chain((1..self.stations.len()).into_par_iter().map(|_| None));
        self.stations.par_iter_mut().zip(kept).for_each(|((view, sum), mut kept)| {
            let mut on_patches = 0.0;
            view.draw_face(
                face,
                #[inline(always)]
                |item, y, cells| {
                    let delta = deltas.of(face, y, cells.clone());
                    sum.add(item, delta);
                    on_patches += if matches!(item, Item::Patch(_)) { delta } else { 0.0 };
                    if let Some(items) = &mut kept {
                        items.extend(cells.map(|_| item));
                    }
                },
            );
            sum.faces[face as usize] = on_patches;
        });
    }

    /// The same, giving all that has been drawn so far.
    pub fn draw(&mut self, face: Face) -> Drawing {
        self.items.get_or_insert_default();
        self.add_face(face);
        Drawing { items: self.items.clone().unwrap_or_default(), row: Arc::new(self.row()) }
    }

    /// The row so far.
    pub fn row(&self) -> Row {
        RowSum::mean(self.stations.iter().map(|(_, sum)| sum.clone()).collect())
    }
}

/// How rows are measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gauge {
    Hemicube,
    Rays,
    Centres,
}

/// The work that goes into one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    /// The points of the patch that it is measured from.
    pub stations: u32,
    /// Cells across each one's hemicube.
    pub resolution: u32,
}

impl Effort {
    pub fn cells(self) -> u64 {
        3 * u64::from(self.stations) * u64::from(self.resolution).pow(2)
    }

    /// For each of the patches of a lamp, which have `cells` between them. Many stations make its shadows soft, and
    /// fine cells keep its light from falling in blotches.
    fn for_lamp(patches: usize, cells: f64) -> Self {
        const FINEST: f64 = 640.0;
        let each = (cells / patches as f64).min(3e7);
        let stations = (96.0 / patches as f64).max(each / (3.0 * FINEST * FINEST)).ceil();
        Self { stations: stations as u32, resolution: (each / stations / 12.0).sqrt().ceil() as u32 * 2 }
    }
}

/// See the module. Rows depend on the geometry alone, except that those of lamps are measured with more care.
#[derive(Clone)]
pub struct Matrix {
    pub mesh: Arc<Mesh>,
    pub gauge: Gauge,
    /// Whether the setup names a resolution. Every patch then has one such hemicube, square to its grid.
    plain: bool,
    usual: Effort,
    /// The patches of small emitters, in order.
    lamps: Arc<[(PatchIx, Effort)]>,
    usual_rows: Arc<Store>,
    lamp_rows: Arc<Store>,
}

impl Matrix {
    pub fn new(scene: &Scene, previous: Option<&Self>) -> Self {
        let options = &scene.options;
        let previous = previous
            .filter(|old| Arc::ptr_eq(&old.mesh.geometry, &scene.geometry) && old.mesh.wanted == options.patches);
        let mesh =
            previous.map_or_else(|| Arc::new(Mesh::new(&scene.geometry, options.patches)), |old| Arc::clone(&old.mesh));
        let gauge = match options.form_factors {
            _ if scene.makes(Mistake::CentreFormFactors) => Gauge::Centres,
            FormFactors::Hemicube => Gauge::Hemicube,
            FormFactors::RayCasting => Gauge::Rays,
        };
        let plain = options.hemicube > 0;
        let automatic = ((mesh.len() as f64).sqrt() * 1.5).clamp(64.0, 128.0) as u32;
        // The view changes a great deal across a large patch, and where there are few it is cheap to look many times.
        let stations = if plain { 1 } else { (128 / mesh.len().max(1) as u32).clamp(1, 16).pow(2) };
        let usual =
            Effort { stations, resolution: if plain { options.hemicube } else { automatic }.next_multiple_of(2) };
        let lamps = if plain || gauge == Gauge::Centres { Arc::default() } else { lamps(scene, &mesh, usual) };

        let previous = previous.filter(|old| (old.gauge, old.plain, old.usual) == (gauge, plain, usual));
        let store = |old: Option<&Arc<Store>>| old.map_or_else(|| Arc::new(Store::new(mesh.len())), Arc::clone);
        let usual_rows = store(previous.map(|old| &old.usual_rows));
        let lamp_rows = store(previous.filter(|old| old.lamps == lamps).map(|old| &old.lamp_rows));
        Self { mesh, gauge, plain, usual, lamps, usual_rows, lamp_rows }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.lamp_rows, &other.lamp_rows)
    }

    fn lamp(&self, i: PatchIx) -> Option<Effort> {
        self.lamps.binary_search_by_key(&i, |lamp| lamp.0).ok().map(|k| self.lamps[k].1)
    }

    fn store(&self, i: PatchIx) -> &Store {
        if self.lamp(i).is_some() { &self.lamp_rows } else { &self.usual_rows }
    }

    pub fn effort(&self, i: PatchIx) -> Effort {
        let effort = self.lamp(i).unwrap_or(self.usual);
        // Rays may as well start from all over the patch; they are dearer than cells, so there are fewer.
        let spread = Effort { stations: effort.stations * 8, resolution: effort.resolution.div_ceil(8) * 2 };
        if self.gauge == Gauge::Rays { spread } else { effort }
    }

    /// One of a patch's hemicubes. Each is turned its own way, or the errors of all would line up in stripes.
    pub fn hemicube(&self, i: PatchIx, station: u32) -> Hemicube {
        let (patch, Effort { stations, resolution }) = (&self.mesh[i], self.effort(i));
        let spot = if stations == 1 { patch.centre } else { patch.station(station, stations) };
        let turn = fastrand::Rng::with_seed(u64::from(i.0) << 32 | u64::from(station)).f64() * TAU;
        let turn = if self.plain && stations == 1 { 0.0 } else { turn };
        Hemicube::new(&self.mesh, spot, self.mesh.grain(patch), turn, resolution)
    }

    /// The hemicubes of patch i, with nothing drawn on them yet.
    pub fn hemicubes(&self, i: PatchIx) -> Measurement<'_> {
        self.hemicubes_at(i, 0..self.stations(i))
    }

    fn hemicubes_at(&self, i: PatchIx, stations: Range<u32>) -> Measurement<'_> {
        let station = |station| (self.hemicube(i, station).facing(&self.mesh), RowSum::new(&self.mesh));
        Measurement {
            stations: stations.into_par_iter().map(station).collect(),
            deltas: self.store(i).deltas(self.effort(i).resolution),
            items: None,
        }
    }

    fn stations(&self, i: PatchIx) -> u32 {
        if self.gauge == Gauge::Centres { 1 } else { self.effort(i).stations }
    }

    /// Row i, as one of its stations sees it.
    fn seen_from(&self, i: PatchIx, station: u32) -> RowSum {
        let mesh = &*self.mesh;
        match self.gauge {
            Gauge::Hemicube => {
                let mut hemicube = self.hemicubes_at(i, station..station + 1);
                Face::ALL.into_iter().for_each(|face| hemicube.add_face(face));
                hemicube.stations.swap_remove(0).1
            }
            Gauge::Rays => {
                let (from, mut sum) = (self.hemicube(i, station), RowSum::new(mesh));
                rays::cast(mesh, &from, 3 * from.resolution.pow(2), |item, share| sum.add(item, share));
                sum
            }
            Gauge::Centres => rays::between_centres(mesh, i),
        }
    }

    /// Row i, measured if it is not at hand.
    async fn measured(&self, i: PatchIx) -> Arc<Row> {
        if let Some(row) = self.known(i) {
            return row;
        }
        let mut sums = Vec::new();
        for stations in batches(self.stations(i) as usize, 1) {
            sums.par_extend(stations.into_par_iter().map(|station| self.seen_from(i, station as u32)));
            pause_in_browser().await;
        }
        self.store(i).put(i, RowSum::mean(sums))
    }

    /// Measures the rows that have many stations, and so would each hold up a browser's tab.
    pub async fn measure_slow_rows(self) {
        for i in self.mesh.indices().filter(|&i| self.lamp(i).is_some() || self.usual.stations > 4) {
            self.measured(i).await;
        }
    }

    /// The patches of small emitters.
    pub fn lamps(&self) -> impl Iterator<Item = PatchIx> {
        self.lamps.iter().map(|lamp| lamp.0)
    }

    /// A key for the rows.
    pub fn identity(&self) -> Identity<Store> {
        Identity::of(&self.lamp_rows)
    }

    /// Row i, if it is at hand.
    pub fn known(&self, i: PatchIx) -> Option<Arc<Row>> {
        self.store(i).get(i)
    }

    pub fn row(&self, i: PatchIx) -> Arc<Row> {
        at_once(self.measured(i))
    }

    /// Row i. If it has to be measured, other threads meanwhile measure the rows that are `likely` to be wanted next.
    pub fn row_before(&self, i: PatchIx, likely: impl FnOnce(usize) -> Vec<PatchIx>) -> Arc<Row> {
        self.known(i).unwrap_or_else(|| {
            let each = if self.lamp(i).is_some() || cfg!(target_arch = "wasm32") { 1 } else { 8 };
            let batch = likely((each * rayon::current_num_threads()).min(Store::RECENT / 4));
            batch.into_par_iter().with_max_len(1).for_each(|j| drop(self.row(j)));
            self.row(i)
        })
    }

    /// The factors that patch i gathers through. A small lamp fills too few cells of i's hemicube to be measured well,
    /// so its factor comes from the lamp's own row, by reciprocity: Fij = Fji·Aj / Ai.
    pub fn gathering(&self, i: PatchIx, row: Arc<Row>) -> Arc<Row> {
        if self.lamps.is_empty() {
            return row;
        }
        let (areas, mut factors) = (&self.mesh.shares, Vec::with_capacity(row.factors.len()));
        let mut rest = &row.factors[..];
        for j in self.lamps() {
            let (before, after) = rest.split_at(rest.partition_point(|entry| entry.0 < j));
            factors.extend_from_slice(before);
            rest = &after[usize::from(after.first().is_some_and(|entry| entry.0 == j))..];
            let factor = self.row(j).to(i) * areas[j.index()] / areas[i.index()];
            if factor > 0.0 {
                factors.push((j, factor));
            }
        }
        factors.extend_from_slice(rest);
        let sum = factors.iter().map(|entry| entry.1).sum();
        Arc::new(Row { factors, sum, ..*row })
    }
}

/// The patches of each emitter that is small enough to need more than the usual effort.
fn lamps(scene: &Scene, mesh: &Mesh, usual: Effort) -> Arc<[(PatchIx, Effort)]> {
    /// The cells of a lamp's hemicubes that an average patch gets.
    const CELLS_A_PATCH: f64 = 5000.0;
    let material = |i: PatchIx| scene.geometry.face(mesh[i].centre.polygon).material as usize;
    let emitting = mesh.indices().filter(|&i| scene.materials[material(i)].emit != Rgb::ZERO);
    let mut sizes = vec![0; scene.materials.len()];
    emitting.clone().for_each(|i| sizes[material(i)] += 1);
    let crowd = sizes.iter().filter(|&&size| size > 0).count().div_ceil(4);
    let cells = CELLS_A_PATCH * mesh.len().max(200) as f64 / crowd as f64;
    let efforts = emitting.map(|i| (i, Effort::for_lamp(sizes[material(i)], cells)));
    efforts.filter(|(_, effort)| effort.cells() > 2 * usual.cells()).collect()
}
