//! The scene's objects as an observer sees them, for the world view to draw on.
//!
//! They are lit from there, so that every side can be made out. Glass is seen through, and what is far fades.

use crate::{
    base::{
        Conventions, Rgb, Size, Srgb8, color,
        sliced_task::{SlicedTask, batches, pause_in_browser},
    },
    exhibit::{
        Identity, PanelContext, Subject,
        canvas::{Backdrop, Callback},
        diagram_3d,
    },
    fast::{Renderer, raster::BandRasteriser},
    pipeline::{raster::Screen, visibility::Visibility},
    scene::{
        Camera, Geometry, Lens, Light, Material, Options, Scene, Technique, camera::Projection, light::LightSource,
        mesh::area_vector, render_options::Channels,
    },
};
use glam::{DVec2, DVec3};
use rayon::prelude::*;
use std::{
    future::ready,
    sync::{Arc, Mutex},
};

/// The opacity of the farthest things, and of glass where it is seen squarely.
const FAR_OPACITY: f64 = 0.4;
const GLASS_OPACITY: f64 = 0.3;

/// See the module.
pub struct WorldBackdrop {
    pub backdrop: Backdrop,
    pub subjects: Callback<DVec2, Vec<Subject>>,
}

/// What the observer is shown, and the part of it that was painted last.
struct ObservedScene {
    scene: Scene,
    opaque: Option<Scene>,
    is_glass: Vec<bool>,
    latest: Mutex<Option<RenderedWindow>>,
}

/// A part of the canvas, rendered.
struct RenderedWindow {
    window: [DVec2; 2],
    screen: Screen,
    pixels: Arc<Vec<Srgb8>>,
    seen: Arc<Visibility>,
}

impl WorldBackdrop {
    /// It is kept between steps, which seldom change what is seen.
    pub fn of(cx: &PanelContext, observer: Camera) -> Option<Arc<Self>> {
        let scene = observer_scene(cx.scene, observer);
        let is_glass = Vec::from_iter(cx.scene.materials.iter().map(|material| material.kt.max_element() > 0.2));
        let key = (
            Identity::of(&scene.geometry),
            observer,
            scene.materials.clone(),
            scene.lights.clone(),
            scene.options,
            is_glass.clone(),
        );
        cx.cached(key, || ready(Self::new(scene, is_glass)))
    }

    fn new(scene: Scene, is_glass: Vec<bool>) -> Self {
        let stage = Arc::new(ObservedScene {
            opaque: without_glass(&scene, &is_glass),
            scene,
            is_glass,
            latest: Mutex::new(None),
        });
        let pointed = Arc::clone(&stage);
        Self {
            backdrop: Arc::new(move |(window, size)| -> SlicedTask<_> {
                SlicedTask::new(Arc::clone(&stage).paint(window, size))
            }),
            subjects: Arc::new(move |point| Vec::from_iter(pointed.subject(point))),
        }
    }
}

impl ObservedScene {
    fn subject(&self, point: DVec2) -> Option<Subject> {
        let shot = self.latest.lock().ok()?;
        let RenderedWindow { window: [min, max], screen, seen, .. } = shot.as_ref()?;
        let pixel = screen.lens.size.pixel_at((point - min) / (max - min) * screen.lens.size.as_dvec2())?;
        Some(Subject::Polygon(self.scene.geometry.id(seen.at(pixel)?)))
    }

    async fn paint(self: Arc<Self>, window: [DVec2; 2], size: Size) -> Vec<[u8; 4]> {
        const BATCH: usize = 4096;
        let front = RenderedWindow::new(&self.scene, window, size).await;
        let behind = match &self.opaque {
            Some(scene) => Some((scene, RenderedWindow::new(scene, window, size).await)),
            None => None,
        };
        let paint = |index| {
            let Some((color, opacity, facing, material)) = front.at(&self.scene, index) else { return [0; 4] };
            if !self.is_glass[material] {
                return premultiplied(color, opacity);
            }
            let share = GLASS_OPACITY + (0.9 - GLASS_OPACITY) * (1.0 - facing).powi(2);
            match behind.as_ref().and_then(|(scene, shot)| shot.at(scene, index)) {
                Some((other, opacity, ..)) => premultiplied(color::mix(other, color, share as f32), opacity.max(share)),
                None => premultiplied(color, share),
            }
        };
        let mut pixels = Vec::with_capacity(size.area());
        for batch in batches(size.area(), BATCH) {
            pixels.par_extend(batch.into_par_iter().with_min_len(BATCH).map(paint));
            pause_in_browser().await;
        }
        self.latest.lock().into_iter().zip([front]).for_each(|(mut latest, shot)| *latest = Some(shot));
        pixels
    }
}

fn premultiplied([r, g, b]: Srgb8, opacity: f64) -> [u8; 4] {
    [r, g, b, 255].map(|level| (f64::from(level) * opacity + 0.5) as u8)
}

impl RenderedWindow {
    async fn new(scene: &Scene, window @ [min, max]: [DVec2; 2], size: Size) -> Self {
        let (whole, zoom) = (
            Lens::new(&scene.camera, diagram_3d::CANVAS_SIZE, &scene.geometry.bounds),
            f64::from(size.height) / (max - min).y,
        );
        let fov = 2.0 * (f64::from(size.height) / 2.0 / (whole.scale * zoom)).atan().to_degrees();
        let principal_offset = (whole.principal_point - min.midpoint(max)) * zoom;
        let camera = Camera { projection: Projection::Perspective { fov }, principal_offset, ..scene.camera };
        let (scene, mut rasteriser) = (Arc::new(Scene { size, camera, ..scene.clone() }), BandRasteriser::default());
        rasteriser.load(&scene);
        rasteriser.finish().await;
        let pixels = rasteriser.picture().map(|picture| picture.pixels).unwrap_or_default();
        Self { window, screen: Screen::of(&scene), pixels, seen: rasteriser.visibility() }
    }

    /// A pixel's colour and opacity, the cosine at which its surface is seen, and that surface's material.
    fn at(&self, scene: &Scene, index: usize) -> Option<(Srgb8, f64, f64, usize)> {
        let lens = &self.screen.lens;
        let pixel = lens.size.pixel(index);
        let polygon = self.seen.at(pixel)?;
        let ((normal, offset), ray) = (self.screen.eye_plane(polygon), lens.unproject(pixel.center(), -1.0));
        // What the observer looks at is clear, and things fade over the same distance again beyond it.
        let beyond = (offset / normal.dot(ray) / lens.eye.distance(scene.camera.target) - 1.0).clamp(0.0, 0.5) * 2.0;
        let material = scene.geometry.face(polygon).material as usize;
        Some((self.pixels[index], 1.0 - (1.0 - FAR_OPACITY) * beyond, normal.dot(ray).abs() / ray.length(), material))
    }
}

fn observer_scene(scene: &Scene, observer: Camera) -> Scene {
    let plain = |material: &Material| {
        let color = material.color * 0.85 + 0.08 + material.emit.min(Rgb::ONE);
        let (ka, kd, ks) = (Rgb::splat(0.3), Rgb::splat(0.65), Rgb::splat(0.05));
        Material {
            color,
            ka,
            kd,
            ks,
            texture: material.texture.clone(),
            uses_vertex_colors: material.uses_vertex_colors,
            ..Material::default()
        }
    };
    let light = LightSource::Direction(observer.rotation().transpose() * DVec3::new(-0.3, 0.5, 1.0).normalize());
    let projectors = scene.lights.iter().filter(|light| light.projector.is_some()).cloned();
    let is_dimmed = projectors.clone().next().is_some();
    Scene {
        camera: observer,
        conventions: Conventions::default(),
        options: Options { cull: is_room(scene), ambient: Channels::Grey(1.0), ..Options::default() },
        materials: scene.materials.iter().map(plain).collect(),
        lights: projectors.chain([Light::new(light, Rgb::splat(if is_dimmed { 0.1 } else { 1.0 }))]).collect(),
        environment: None,
        code: Default::default(),
        ..scene.clone()
    }
}

/// The scene without the objects that are all glass, if it has some and others too.
fn without_glass(scene: &Scene, is_glass: &[bool]) -> Option<Scene> {
    let (mut placements, mut materials, mut first) = (Vec::new(), Vec::new(), 0);
    for object in &scene.geometry.objects {
        let own = first..first + object.placement.mesh.materials.len().max(1);
        first = own.end;
        if is_glass[own.clone()].contains(&false) {
            placements.push(object.placement.clone());
            materials.extend_from_slice(&scene.materials[own]);
        }
    }
    let is_worth_it =
        (1..scene.geometry.objects.len()).contains(&placements.len()) && scene.geometry.polygons.len() < 100_000;
    is_worth_it.then(|| Scene { geometry: Arc::new(Geometry::new(&placements, false)), materials, ..scene.clone() })
}

/// Whether the scene is meant to be seen from inside, so that its near walls should be left out.
fn is_room(scene: &Scene) -> bool {
    let (geometry, bounds) = (&scene.geometry, scene.geometry.bounds);
    let cone = |polygon| {
        let corners = geometry.vertices_of(polygon);
        area_vector(&geometry.positions, corners).dot(geometry.position(corners[0]) - bounds.center()) / 3.0
    };
    // Walls that face inward enclose a negative volume.
    let is_hollow = || geometry.indices().map(cone).sum::<f64>() < -0.4 * (bounds.max - bounds.min).element_product();
    scene.uses(Technique::Patches)
        || scene.uses(Technique::Paths)
        || scene.camera.eye.clamp(bounds.min, bounds.max) == scene.camera.eye
        || (4..20_000).contains(&geometry.polygons.len()) && is_hollow()
}
