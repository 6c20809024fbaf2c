//! Renders the scene's objects as the world view's observer sees them, for that view to draw its marks on.
//!
//! The light comes from the observer, so that every side is visible. Glass is translucent, and distant things fade.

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

/// The opacity of the most distant things.
const FAR_OPACITY: f64 = 0.4;
/// The opacity of glass that is seen head on.
const GLASS_OPACITY: f64 = 0.3;

/// The callbacks that render the backdrop, and that find the polygon under the pointer.
pub struct WorldBackdrop {
    pub backdrop: Backdrop,
    pub subjects: Callback<DVec2, Vec<Subject>>,
}

/// The scene that the observer sees, and the part of it that was rendered last.
struct ObservedScene {
    scene: Scene,
    opaque: Option<Scene>,
    is_glass: Vec<bool>,
    latest: Mutex<Option<RenderedWindow>>,
}

/// A rendered rectangle of the canvas.
struct RenderedWindow {
    window: [DVec2; 2],
    screen: Screen,
    pixels: Arc<Vec<Srgb8>>,
    visibility: Arc<Visibility>,
}

impl WorldBackdrop {
    /// Returns the backdrop for an observer. It is cached, because a step seldom changes it.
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
        let observed = Arc::new(ObservedScene {
            opaque: without_glass(&scene, &is_glass),
            scene,
            is_glass,
            latest: Mutex::new(None),
        });
        let pointed = Arc::clone(&observed);
        Self {
            backdrop: Arc::new(move |(window, size)| -> SlicedTask<_> {
                SlicedTask::new(Arc::clone(&observed).paint(window, size))
            }),
            subjects: Arc::new(move |point| Vec::from_iter(pointed.subject(point))),
        }
    }
}

impl ObservedScene {
    fn subject(&self, point: DVec2) -> Option<Subject> {
        let rendered = self.latest.lock().ok()?;
        let RenderedWindow { window: [min, max], screen, visibility, .. } = rendered.as_ref()?;
        let pixel = screen.lens.size.pixel_at((point - min) / (max - min) * screen.lens.size.as_dvec2())?;
        Some(Subject::Polygon(self.scene.geometry.id(visibility.at(pixel)?)))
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
            let glass_opacity = GLASS_OPACITY + (0.9 - GLASS_OPACITY) * (1.0 - facing).powi(2);
            match behind.as_ref().and_then(|(scene, rendered)| rendered.at(scene, index)) {
                Some((other, opacity, ..)) => {
                    premultiplied(color::mix(other, color, glass_opacity as f32), opacity.max(glass_opacity))
                }
                None => premultiplied(color, glass_opacity),
            }
        };
        let mut pixels = Vec::with_capacity(size.area());
        for batch in batches(size.area(), BATCH) {
            pixels.par_extend(batch.into_par_iter().with_min_len(BATCH).map(paint));
            pause_in_browser().await;
        }
        if let Ok(mut latest) = self.latest.lock() {
            *latest = Some(front);
        }
        pixels
    }
}

fn premultiplied([r, g, b]: Srgb8, opacity: f64) -> [u8; 4] {
    [r, g, b, 255].map(|level| (f64::from(level) * opacity + 0.5) as u8)
}

impl RenderedWindow {
    async fn new(scene: &Scene, window @ [min, max]: [DVec2; 2], size: Size) -> Self {
        let whole = Lens::new(&scene.camera, diagram_3d::CANVAS_SIZE, &scene.geometry.bounds);
        let zoom = f64::from(size.height) / (max - min).y;
        let fov = 2.0 * (f64::from(size.height) / 2.0 / (whole.scale * zoom)).atan().to_degrees();
        let principal_offset = (whole.principal_point - min.midpoint(max)) * zoom;
        let camera = Camera { projection: Projection::Perspective { fov }, principal_offset, ..scene.camera };
        let scene = Arc::new(Scene { size, camera, ..scene.clone() });
        let mut rasteriser = BandRasteriser::default();
        rasteriser.load(&scene);
        rasteriser.finish().await;
        let pixels = rasteriser.picture().map(|picture| picture.pixels).unwrap_or_default();
        Self { window, screen: Screen::of(&scene), pixels, visibility: rasteriser.visibility() }
    }

    /// Returns a pixel's colour and opacity, the cosine at which its surface is seen, and that surface's material.
    fn at(&self, scene: &Scene, index: usize) -> Option<(Srgb8, f64, f64, usize)> {
        let lens = &self.screen.lens;
        let pixel = lens.size.pixel(index);
        let polygon = self.visibility.at(pixel)?;
        let (normal, offset) = self.screen.eye_plane(polygon);
        let ray = lens.unproject(pixel.center(), -1.0);
        // Things are opaque up to the observer's target, and fade out beyond it.
        let beyond = (offset / normal.dot(ray) / lens.eye.distance(scene.camera.target) - 1.0).clamp(0.0, 0.5) * 2.0;
        let material = scene.geometry.material_index(polygon) as usize;
        Some((self.pixels[index], 1.0 - (1.0 - FAR_OPACITY) * beyond, normal.dot(ray).abs() / ray.length(), material))
    }
}

fn observer_scene(scene: &Scene, observer: Camera) -> Scene {
    let plain = |material: &Material| {
        let color = material.color * 0.85 + 0.08 + material.emit.min(Rgb::ONE);
        let ka = Rgb::splat(0.3);
        let kd = Rgb::splat(0.65);
        let ks = Rgb::splat(0.05);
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

/// Returns the scene without its all-glass objects, if it has both such objects and others.
fn without_glass(scene: &Scene, is_glass: &[bool]) -> Option<Scene> {
    let mut placements = Vec::new();
    let mut materials = Vec::new();
    let mut first = 0;
    for object in &scene.geometry.objects {
        let material_range = first..first + object.placement.material_count();
        first = material_range.end;
        if is_glass[material_range.clone()].contains(&false) {
            placements.push(object.placement.clone());
            materials.extend_from_slice(&scene.materials[material_range]);
        }
    }
    let is_worth_it =
        (1..scene.geometry.objects.len()).contains(&placements.len()) && scene.geometry.polygons.len() < 100_000;
    is_worth_it.then(|| Scene { geometry: Arc::new(Geometry::new(&placements, false)), materials, ..scene.clone() })
}

/// Returns whether the scene is meant to be seen from inside, so that its near walls should be culled.
fn is_room(scene: &Scene) -> bool {
    let geometry = &scene.geometry;
    let bounds = scene.geometry.bounds;
    let signed_volume = |polygon| {
        let vertices = geometry.vertices_of(polygon);
        area_vector(&geometry.positions, vertices).dot(geometry.position(vertices[0]) - bounds.center()) / 3.0
    };
    // Walls that face inward enclose a negative volume.
    let is_hollow =
        || geometry.indices().map(signed_volume).sum::<f64>() < -0.4 * (bounds.max - bounds.min).element_product();
    scene.uses(Technique::Patches)
        || scene.uses(Technique::Paths)
        || scene.camera.eye.clamp(bounds.min, bounds.max) == scene.camera.eye
        || (4..20_000).contains(&geometry.polygons.len()) && is_hollow()
}
