//! Building the scene that a setup describes.

use super::{
    SceneLoader, Setup, model_defaults,
    object_materials::{ObjectMaps, ObjectMaterials, object_warning, override_material},
    pixel_polygons::plain_material,
    schema::{CameraSpec, LightSpec, MapSpec, ObjectSpec, Triple},
};
use crate::{
    base::{
        Mirrors, Problem, Rgb, Size, files, limits, number,
        sliced_task::{block_on, pause},
        text,
    },
    engine::catalog,
    pipeline::bvh::{RayCaster, SphereShape},
    scene::{
        Camera, Geometry, Light, Material, Options, Scene, Technique,
        camera::Projection,
        geometry::{Placement, VertexSpace},
        light::{LightSource, Projector},
        mesh::{FaceVertex, Mesh, area_vector},
        render_options::{Channels, Filter, Shading, Shape, Up, Wrap},
        texture::{CubeMap, Encoding, TextureMap},
    },
};
use glam::{DAffine3, DQuat, DVec3, EulerRot, Vec4};
use std::{collections::HashMap, path::PathBuf, sync::Arc};

const DEFAULT_FOV: f64 = 40.0;

/// Adds to an error the key that named its file, unless the fault is inside that file.
pub(super) fn blame_key(key: String) -> impl FnOnce(Problem) -> Problem {
    |problem| match &problem.file {
        Some(file) if files::version(file).is_some() => problem,
        Some(file) => {
            Problem::new(text!("problem-of-file", file = file.display().to_string(), cause = problem.cause)).at_key(key)
        }
        None => problem.at_key(key),
    }
}

/// Returns the number of triangles up to and including an object, or an error if it is too many.
fn within_limit(triangles: usize, object: usize) -> Result<usize, Problem> {
    if triangles > limits::TRIANGLES {
        let limit = number::count(limits::TRIANGLES as u64);
        return Err(Problem::new(text!("problem-too-many-triangles", limit = limit)).at_key(format!("object.{object}")));
    }
    Ok(triangles)
}

/// Returns the number of segments for a shape that does not give one. Radiosity has far fewer patches than facets, so
/// it cuts each of many spheres more coarsely.
fn default_segments(setup: &Setup) -> impl Fn(Shape) -> u32 {
    const FACETS: usize = 250_000;
    let spheres = setup.object.iter().filter(|object| object.shape == Some(Shape::Sphere)).count();
    let most = (FACETS / spheres.max(1)).isqrt().max(12).next_multiple_of(2) as u32;
    let has_patches = catalog::entry(setup.render.algorithm).techniques.contains(Technique::Patches);
    move |shape| {
        if has_patches && shape == Shape::Sphere {
            shape.default_segments().min(most)
        } else {
            shape.default_segments()
        }
    }
}

/// One line of text can ask for millions of triangles, so shapes are counted before anything is read or built.
fn shapes_within_limit(setup: &Setup) -> Result<usize, Problem> {
    setup.object.iter().enumerate().try_fold(0, |sum, (i, object)| {
        let count = |shape: Shape| shape.max_triangles(object.segments.unwrap_or(shape.default_segments()));
        within_limit(sum + object.shape.map_or(0, count), i)
    })
}

/// Lists the images that a setup names.
fn images(setup: &Setup) -> impl Iterator<Item = &PathBuf> {
    let maps = setup.object.iter().flat_map(|object| [&object.texture, &object.gloss, &object.normal_map]).flatten();
    let slides = setup.light.iter().flatten().filter_map(|light| light.image.as_ref());
    maps.map(|map| &map.image).chain(slides).chain(setup.environment.iter().flat_map(|sky| &sky.faces))
}

/// Builds the BVH and the mipmaps ahead of time in a browser, where building them on first use would block the tab.
async fn precompute(scene: Scene) -> Scene {
    if !cfg!(target_arch = "wasm32") {
        return scene;
    }
    if !scene.techniques.is_disjoint(Technique::RayTrees | Technique::Paths | Technique::Patches) {
        let spheres =
            if scene.techniques.contains(Technique::Patches) { SphereShape::Faceted } else { SphereShape::Exact };
        RayCaster::prepare(&scene.geometry, spheres).await;
    }
    for Material { texture, gloss, normal_map, .. } in &scene.materials {
        let encodings = [scene.conventions.gamma, Encoding::Linear, Encoding::Linear];
        for (map, encoding) in [texture, gloss, normal_map].into_iter().zip(encodings) {
            if let Some(map) = map.as_ref().filter(|map| map.filter == Filter::Mipmap) {
                map.image.build_mipmaps(encoding).await;
            }
        }
    }
    scene
}

/// The progress of building a scene.
pub enum Loading {
    /// The scene is not ready, and this fraction of the current model has been read.
    Reading(f32),
    Done(Box<Scene>),
}

impl SceneLoader {
    /// Does one slice of the work of building a setup's scene. A model that is partly read is kept for the next call.
    pub fn advance(&mut self, setup: &Setup) -> Result<Loading, Problem> {
        shapes_within_limit(setup)?;
        let mut triangles = 0;
        for (i, object) in setup.object.iter().enumerate() {
            let Some(path) = &object.model else { continue };
            if let Some(fraction) = self.load_model(path).map_err(blame_key(format!("object.{i}.model")))? {
                return Ok(Loading::Reading(fraction));
            }
            triangles = within_limit(triangles + self.loaded_models[path].triangle_count(), i)?;
        }
        self.tasks.remove::<Result<Mesh, Problem>>();
        let guessing = setup.object.iter().filter(|object| object.guess == Some(true) && object.texture.is_none());
        let guessed_textures =
            Vec::from_iter(guessing.filter_map(|it| self.loaded_models[it.model.as_ref()?].matching_texture.clone()));
        if !images(setup).chain(&guessed_textures).all(|path| self.load_image(path)) {
            return Ok(Loading::Reading(1.0));
        }
        let models = std::mem::take(&mut self.loaded_models);
        let images = std::mem::take(&mut self.loaded_images);
        let Some(scene) = self.assemble(setup, &models)? else {
            self.loaded_models = models;
            self.loaded_images = images;
            return Ok(Loading::Reading(1.0));
        };
        let scene = self.tasks.advance(setup.clone(), || precompute(scene));
        Ok(scene.map_or(Loading::Reading(1.0), |scene| Loading::Done(Box::new(scene))))
    }

    /// Builds the scene of a setup, pausing after each slice. A shader that does not compile is an error.
    pub async fn build_in_slices(&mut self, setup: &Setup) -> Result<Scene, Problem> {
        loop {
            match self.advance(setup)? {
                Loading::Reading(_) => pause().await,
                Loading::Done(scene) => {
                    return match setup.compile_error(&scene.code) {
                        Some(problem) => Err(problem),
                        None => Ok(*scene),
                    };
                }
            }
        }
    }

    pub fn build(&mut self, setup: &Setup) -> Result<Scene, Problem> {
        block_on(self.build_in_slices(setup))
    }

    /// Puts the scene together from models that have been read. Returns `None` while its geometry is still being built.
    fn assemble(&mut self, setup: &Setup, models: &HashMap<PathBuf, Arc<Mesh>>) -> Result<Option<Scene>, Problem> {
        let mut placements = Vec::new();
        let mut materials = Vec::new();
        let mut warnings = Vec::new();
        let mut triangles = 0;
        let fixed = fixed_camera(setup);
        let techniques = catalog::entry(setup.render.algorithm).techniques;
        let segments_for = default_segments(setup);
        for (i, object) in setup.object.iter().enumerate() {
            let mesh = match (&object.model, object.shape) {
                (Some(path), _) => Arc::clone(&models[path]),
                (None, Some(shape)) => {
                    let segments = object.segments.unwrap_or(segments_for(shape));
                    self.mesh(format!("{shape:?} {segments}"), || shape.mesh(segments))?
                }
                (None, None) => {
                    let vertices = setup.world_vertices(object, fixed.as_ref());
                    self.mesh(format!("{:?}", (&vertices, &object.normals, &object.uv)), || polygon(&vertices, object))?
                }
            };
            triangles = within_limit(triangles + mesh.triangle_count(), i)?;
            let mut texture =
                self.map(object.texture.as_ref()).map_err(blame_key(format!("object.{i}.texture.image")))?;
            let gloss = self.map(object.gloss.as_ref()).map_err(blame_key(format!("object.{i}.gloss.image")))?;
            let normal_map =
                self.map(object.normal_map.as_ref()).map_err(blame_key(format!("object.{i}.normal_map.image")))?;
            let guessed_model = if object.guess == Some(true) { object.model.as_ref() } else { None };
            let mut is_texture_guessed = false;
            if texture.is_none()
                && let Some(model) = guessed_model
                && let Some(path) = &mesh.matching_texture
                && let Ok(image) = self.image(path)
            {
                texture = Some(TextureMap::new(image, Filter::default(), Wrap::default()));
                is_texture_guessed = true;
                let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
                warnings.push(Problem::new(text!("file-namesake", name = name)).in_file(model));
            }
            let guessed_up = || guessed_model.map(|path| model_defaults::guess_up_axis(path, &mesh));
            let up = object.up.or_else(guessed_up).unwrap_or_default();
            let default = [if object.pixels.is_some() { plain_material(i) } else { Material::default() }];
            let first = materials.len();
            let own = if mesh.materials.is_empty() { &default } else { &mesh.materials[..] };
            let maps = ObjectMaps { texture, gloss, normal_map };
            let overridden = own.iter().map(|material| {
                let mut material = override_material(material, object, &maps);
                if is_texture_guessed && object.color.is_none() {
                    material.color = Rgb::ONE;
                }
                material
            });
            let built = ObjectMaterials::new(overridden.collect(), object, techniques);
            materials.extend(built.materials);
            let space = if object.pixels.is_some() { VertexSpace::Pixels } else { VertexSpace::World };
            warnings.extend(mesh.warnings.iter().cloned());
            warnings.extend(built.warnings.into_iter().map(|cause| object_warning(object, i, cause)));
            placements.push(Placement {
                world_from_object: object.transform() * up.rotation_to_y(),
                masks: built.masks,
                is_sphere: object.shape == Some(Shape::Sphere),
                editable_in: object.vertex_count().is_some().then_some(space),
                vertex_names: setup.vertex_names(i),
                smooth: object.smooth.unwrap_or(false),
                coordinates: object.coordinates.unwrap_or_default(),
                needs_coords: object.shape.is_none()
                    || setup.code.light.is_some()
                    || materials[first..].iter().any(Material::has_maps),
                mesh,
            });
        }
        if setup.conventions.mirrors == Mirrors::Blend {
            for material in &mut materials {
                material.blend_with_mirror();
            }
        }
        let Some(geometry) = self.geometry(placements, setup.render.shading == Shading::Gouraud) else {
            return Ok(None);
        };
        for (i, _) in geometry.objects.iter().enumerate().filter(|(_, object)| object.is_cut_coarsely) {
            warnings.push(object_warning(&setup.object[i], i, text!("file-coarse-cut-out")));
        }
        let camera = fixed.unwrap_or_else(|| framing_camera(&setup.camera, &geometry, setup.image.size));
        let lights = match &setup.light {
            Some(lights) => {
                let built = lights
                    .iter()
                    .enumerate()
                    .map(|(i, light)| self.light(light).map_err(blame_key(format!("light.{i}.image"))));
                built.collect::<Result<_, _>>()?
            }
            None => {
                let guesses = setup.object.iter().any(|object| object.guess == Some(true));
                let guessed = if guesses { model_defaults::guess_light(&geometry, &materials) } else { None };
                vec![guessed.unwrap_or_else(|| default_light(&camera, &geometry))]
            }
        };
        let environment = setup.environment.as_ref().map(|spec| {
            let [a, b, c, d, e, f] = spec.faces.each_ref().map(|path| self.image(path));
            Ok(Arc::new(CubeMap { faces: [a?, b?, c?, d?, e?, f?], filter: spec.filter }))
        });
        let environment = environment.transpose().map_err(blame_key("environment.faces".to_owned()))?;
        let size = setup.image.size;
        let background = setup.image.background.rgb();
        let options = Options { algorithm: setup.method(), ..setup.render.read_by(techniques) };
        Ok(Some(Scene {
            size,
            conventions: setup.conventions,
            background,
            camera,
            options,
            techniques,
            geometry,
            materials,
            object_names: setup.object.iter().map(|object| object.name.clone()).collect(),
            lights,
            environment,
            code: self.code(setup)?,
            drawing: setup.drawing.clone(),
            warnings,
        }))
    }

    fn map(&mut self, spec: Option<&MapSpec>) -> Result<Option<TextureMap>, Problem> {
        spec.map(|spec| Ok(TextureMap::new(self.image(&spec.image)?, spec.filter, spec.wrap))).transpose()
    }

    fn light(&mut self, spec: &LightSpec) -> Result<Light, Problem> {
        let source = match spec.direction {
            Some(direction) => LightSource::Direction(DVec3::from(direction).normalize()),
            None => LightSource::Point(spec.position.unwrap_or_default().into()),
        };
        let slide = spec.image.clone().map(|image| MapSpec {
            image,
            filter: spec.filter.unwrap_or_default(),
            wrap: Wrap::Clamp,
        });
        let projector = self.map(slide.as_ref())?.map(|slide| Projector {
            target: spec.target.unwrap_or_default().into(),
            up: spec.up.map_or(DVec3::Y, DVec3::from),
            apex: spec.apex.unwrap_or(45.0),
            slide,
        });
        Ok(Light {
            source,
            color: spec.color.map_or(Rgb::ONE, Channels::rgb),
            falloff: spec.falloff.unwrap_or(0.0) as f32,
            projector,
        })
    }
}

impl Up {
    /// Returns the rotation that takes this axis to y.
    fn rotation_to_y(self) -> DAffine3 {
        let [x, y, z] = DVec3::AXES;
        match self {
            Self::Y => DAffine3::IDENTITY,
            Self::Z => DAffine3::from_cols(x, -z, y, DVec3::ZERO),
            Self::X => DAffine3::from_cols(y, -x, z, DVec3::ZERO),
        }
    }

    /// Finds which axis was taken as up when an object was placed.
    pub fn of(object: &ObjectSpec, placement: &Placement) -> Self {
        [Self::Z, Self::X]
            .into_iter()
            .find(|up| object.transform() * up.rotation_to_y() == placement.world_from_object)
            .unwrap_or_default()
    }
}

impl ObjectSpec {
    pub(super) fn orientation(&self) -> DQuat {
        let [x, y, z] = self.rotation.unwrap_or_default().map(f64::to_radians);
        DQuat::from_euler(EulerRot::ZYX, z, y, x)
    }

    /// Returns the transform that scales, rotates and then translates the object.
    pub(super) fn transform(&self) -> DAffine3 {
        let scale = match self.scale.unwrap_or(Channels::Grey(1.0)) {
            Channels::Grey(scale) => DVec3::splat(scale),
            Channels::Each(scales) => scales.into(),
        };
        DAffine3::from_scale_rotation_translation(scale, self.orientation(), self.position.unwrap_or_default().into())
    }
}

fn polygon(vertices: &[Triple], object: &ObjectSpec) -> Mesh {
    let coords =
        |given: &Vec<f64>| Vec4::from_array(std::array::from_fn(|i| given.get(i).map_or(Vec4::W[i], |&c| c as f32)));
    let mut mesh = Mesh {
        positions: vertices.iter().map(|&vertex| vertex.into()).collect(),
        normals: object.normals.iter().flatten().map(|&normal| DVec3::from(normal).as_vec3()).collect(),
        coords: object.uv.iter().flatten().map(coords).collect(),
        ..Mesh::default()
    };
    let vertex = |i| {
        let bare = FaceVertex::position_only(i);
        FaceVertex {
            normal: object.normals.as_ref().map_or(bare.normal, |_| i),
            coords: object.uv.as_ref().map_or(bare.coords, |_| i),
            ..bare
        }
    };
    mesh.add_face((0..mesh.positions.len() as u32).map(vertex), 0);
    mesh
}

impl CameraSpec {
    fn up_for(&self, to_eye: DVec3) -> DVec3 {
        self.up.map_or(if to_eye.normalize().y.abs() > 0.99 { DVec3::NEG_Z } else { DVec3::Y }, DVec3::from)
    }

    fn placed(&self, eye: DVec3, target: DVec3) -> Camera {
        let fov = self.fov.unwrap_or(DEFAULT_FOV);
        let projection = self.height.map_or(Projection::Perspective { fov }, |height| Projection::Parallel { height });
        Camera { near: self.near, far: self.far, ..Camera::new(eye, target, self.up_for(eye - target), projection) }
    }
}

/// Returns the camera, or `None` if it depends on the geometry because it must frame the scene.
fn fixed_camera(setup: &Setup) -> Option<Camera> {
    let spec = &setup.camera;
    let camera = match spec.eye {
        Some(eye) => spec.placed(eye.into(), spec.target.unwrap_or_default().into()),
        None if setup.is_in_pixels() => setup.pixel_camera(),
        None => return None,
    };
    Some(Camera { near: setup.near_plane(), far: spec.far, ..camera })
}

fn framing_camera(spec: &CameraSpec, geometry: &Geometry, size: Size) -> Camera {
    // A flat scene is viewed head-on, so that it is never seen edge-on.
    let areas = geometry.indices().map(|polygon| area_vector(&geometry.positions, geometry.vertices_of(polygon)));
    let (net, total) = areas.fold((DVec3::ZERO, 0.0), |(net, total), area| (net + area, total + area.length()));
    let from = if net.length() > 0.9 * total { net.normalize() } else { DVec3::new(0.55, 0.4, 1.0) };
    let bounds = geometry.bounds;
    let points: Vec<DVec3> = geometry.positions.iter().map(|point| point.clamp(bounds.min, bounds.max)).collect();
    let framed = Camera::framing(&points, from, spec.up_for(from), spec.fov.unwrap_or(DEFAULT_FOV), size);
    spec.placed(
        framed.eye,
        spec.target.map(DVec3::from).filter(|&target| target != framed.eye).unwrap_or(framed.target),
    )
}

/// Returns a light above the viewer's left shoulder.
fn default_light(camera: &Camera, geometry: &Geometry) -> Light {
    let offset = camera.rotation().transpose() * DVec3::new(-1.1, 1.5, 2.2) * geometry.bounds.radius();
    Light::new(LightSource::Point(geometry.bounds.center() + offset), Rgb::ONE)
}
