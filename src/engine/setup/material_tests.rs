//! Tests that what a glTF or MTL material says is either in the picture or named in a warning. The expected values are
//! worked out from the formats' specifications.

use super::Setup;
use crate::{
    base::{Language, Pixel, color, text::MISSING},
    engine::catalog::{self, Engine},
    scene::{
        Scene, Technique,
        render_options::{Filter, Method},
    },
    testing::{self, TempFolder},
};
use base64::{Engine as _, prelude::BASE64_STANDARD};
use serde_json::{Value, json};
use std::{path::PathBuf, sync::Arc};

const BACKGROUND: f32 = 0.25;
/// The diffuse coefficient that every glTF material gets.
const GLTF_KD: f32 = 0.9;
const FLAT: [u8; 4] = [128, 128, 255, 255];
/// A normal that leans 45° toward +s.
const TILTED: [u8; 4] = [218, 128, 218, 255];
const SQUARE: &str = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

fn png_from_fn(width: u32, height: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_fn(width, height, |x, y| texel(x, y).into());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Makes an image of one row.
fn png(texels: &[[u8; 4]]) -> Vec<u8> {
    png_from_fn(texels.len() as u32, 1, |x, _| texels[x as usize])
}

fn white_with_alphas(alphas: &[u8]) -> Vec<u8> {
    png(&Vec::from_iter(alphas.iter().map(|&alpha| [255, 255, 255, alpha])))
}

/// A glTF file with a square from (−1, −1) to (1, 1), whose u runs from left to right.
struct Gltf(Value);

impl Gltf {
    fn new(mut material: Value) -> Self {
        material["doubleSided"] = true.into();
        let file = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": {}, "mode": 6, "material": 0 }] }],
            "materials": [material], "samplers": [{ "magFilter": 9728 }],
            "textures": [], "images": [], "buffers": [], "bufferViews": [], "accessors": [],
        });
        Self(file)
            .attribute("POSITION", [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]])
            .attribute("TEXCOORD_0", [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]])
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.0[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    fn attribute<const N: usize>(mut self, name: &str, values: [[f32; N]; 4]) -> Self {
        let bytes = Vec::from_iter(values.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
        let uri = format!("data:;base64,{}", BASE64_STANDARD.encode(&bytes));
        let index = self.push("buffers", json!({ "byteLength": bytes.len(), "uri": uri }));
        self.push("bufferViews", json!({ "buffer": index, "byteLength": bytes.len() }));
        let accessor = json!({ "bufferView": index, "componentType": 5126, "count": 4, "type": format!("VEC{N}") });
        self.push("accessors", accessor);
        self.0["meshes"][0]["primitives"][0]["attributes"][name] = index.into();
        self
    }

    fn vertex_alphas(self, left: f32, right: f32) -> Self {
        self.attribute("COLOR_0", [left, right, right, left].map(|alpha| [1.0, 1.0, 1.0, alpha]))
    }

    /// Adds the next texture.
    fn texture(mut self, png: &[u8]) -> Self {
        let source = self.push("images", json!({ "uri": format!("data:;base64,{}", BASE64_STANDARD.encode(png)) }));
        self.push("textures", json!({ "source": source, "sampler": 0 }));
        self
    }

    fn model(&self) -> Model {
        let folder = TempFolder::new();
        let path = folder.write("a.gltf", self.0.to_string());
        Model { folder, path, keys: String::new(), light: [0, 0, 1] }
    }
}

/// A model of the same square, lit by one light and seen head-on in a row of four pixels. They show s = 1/8, 3/8, 5/8
/// and 7/8.
struct Model {
    folder: TempFolder,
    path: PathBuf,
    /// Further lines of the setup, which continue the model's `[[object]]`.
    keys: String,
    light: [i32; 3],
}

impl Model {
    fn obj(statements: &str, images: &[(&str, Vec<u8>)]) -> Self {
        let folder = TempFolder::new();
        folder.write("a.mtl", format!("newmtl m\nKd 1 1 1\n{statements}"));
        for (name, bytes) in images {
            folder.write(name, bytes);
        }
        let path = folder.write("a.obj", format!("mtllib a.mtl\nusemtl m\n{SQUARE}"));
        Self { folder, path, keys: String::new(), light: [0, 0, 1] }
    }

    fn with_keys(self, keys: &str) -> Self {
        Self { keys: keys.to_owned(), ..self }
    }

    fn scene_seen_by(&self, algorithm: &str, view: &str) -> Arc<Scene> {
        let Self { path, keys, light, .. } = self;
        let source = format!(
            "{view}\nrender = {{ algorithm = '{algorithm}', ambient = 0 }}\nlight = [{{ direction = {light:?} }}]
            [[object]]\nmodel = {path:?}\n{keys}"
        );
        testing::build(&Setup::open(&self.folder.write("a.toml", source)).unwrap())
    }

    fn scene(&self, algorithm: &str) -> Arc<Scene> {
        let camera = "camera = { eye = [0, 0.1, 5], target = [0, 0.1, 0], height = 0.5 }";
        self.scene_seen_by(algorithm, &format!("image = {{ size = [4, 1], background = {BACKGROUND} }}\n{camera}"))
    }

    /// Checks the red of each pixel in one algorithm's textbook loop, and in its fast path.
    #[track_caller]
    fn assert_reds_by(&self, algorithm: &str, expected: [f32; 4]) {
        let scene = self.scene(algorithm);
        for picture in [testing::textbook(&scene), Engine::new(Arc::clone(&scene)).render(None).unwrap()] {
            let reds = Vec::from_iter(picture.pixels.iter().map(|&pixel| color::decode(pixel).x));
            let is_near = reds.iter().zip(expected).all(|(red, expected)| (red - expected).abs() < 0.015);
            assert!(is_near, "{algorithm} gives {reds:?} for {expected:?}");
        }
    }

    /// Checks every algorithm that uses the Phong model.
    #[track_caller]
    fn assert_reds(&self, expected: [f32; 4]) {
        for method in Method::choices().filter(|&method| catalog::entry(method).techniques.contains(Technique::Phong)) {
            self.assert_reds_by(method.into(), expected);
        }
    }

    fn warnings_by(&self, algorithm: &str) -> String {
        let warnings = &self.scene(algorithm).warnings;
        assert!(warnings.iter().all(|warning| !warning.localize(Language::CHINESE).contains(MISSING)));
        Vec::from_iter(warnings.iter().map(|warning| warning.cause.localize(Language::ENGLISH))).join("\n")
    }

    fn warnings(&self) -> String {
        self.warnings_by("raytrace")
    }
}

/// The "over" operator, for a surface of brightness `own` in front of the background.
fn over(own: f32, alphas: [f32; 4]) -> [f32; 4] {
    alphas.map(|alpha| alpha * own + (1.0 - alpha) * BACKGROUND)
}

fn with_alpha(mode: &str, factor: f32) -> Value {
    json!({ "alphaMode": mode, "pbrMetallicRoughness": { "baseColorFactor": [1, 1, 1, factor] } })
}

fn textured(mut material: Value, alphas: &[u8]) -> Gltf {
    material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    Gltf::new(material).texture(&white_with_alphas(alphas))
}

#[test]
fn a_gltf_normal_map_is_scaled_before_it_is_made_unit() {
    for scale in [0.0_f32, 0.5, 1.0, 2.0] {
        let file = Gltf::new(json!({ "normalTexture": { "index": 0, "scale": scale } })).texture(&png(&[TILTED]));
        file.model().assert_reds([GLTF_KD / scale.hypot(1.0); 4]);
    }
}

#[test]
fn a_gltf_normal_map_has_its_own_coordinates() {
    let file = |normal_texture: Value| {
        let material =
            json!({ "normalTexture": normal_texture, "pbrMetallicRoughness": { "baseColorTexture": { "index": 1 } } });
        let file =
            Gltf::new(material).texture(&png(&[FLAT, TILTED])).texture(&png(&[[255; 4], [255; 4], [255; 4], [0; 4]]));
        file.attribute("TEXCOORD_1", [[1.0, 1.0], [0.0, 1.0], [0.0, 0.0], [1.0, 0.0]])
    };
    let transformed = |by: Value| file(json!({ "index": 0, "extensions": { "KHR_texture_transform": by } }));
    let tilted = GLTF_KD * 0.5_f32.sqrt();
    // The last pixel is black wherever the normal map is read, since the colour keeps its coordinates.
    transformed(json!({ "scale": [2, 2] })).model().assert_reds([GLTF_KD, tilted, GLTF_KD, 0.0]);
    transformed(json!({ "offset": [0.25, 0] })).model().assert_reds([GLTF_KD, tilted, tilted, 0.0]);
    transformed(json!({ "texCoord": 1 })).model().assert_reds([tilted, tilted, GLTF_KD, 0.0]);
    // In the second set s runs to the left, so a tilted normal faces a light that is 45° to the left.
    let mirrored = Model { light: [-1, 0, 1], ..file(json!({ "index": 0, "texCoord": 1 })).model() };
    mirrored.assert_reds([GLTF_KD, GLTF_KD, tilted, 0.0]);

    // The pieces of a cut-out keep both sets.
    let mut cut = transformed(json!({ "scale": [2, 2] }));
    cut.0["materials"][0]["alphaMode"] = "MASK".into();
    cut.model().assert_reds([GLTF_KD, tilted, GLTF_KD, BACKGROUND]);
}

#[test]
fn a_gltf_mask_tests_the_product_of_the_factor_the_texel_and_the_vertices() {
    let check = |file: Gltf, kept: [u8; 4]| file.model().assert_reds(over(GLTF_KD, kept.map(f32::from)));
    let mut low_cutoff = with_alpha("MASK", 1.0);
    low_cutoff["alphaCutoff"] = 0.25.into();
    check(Gltf::new(with_alpha("MASK", 0.4)), [0; 4]);
    check(Gltf::new(with_alpha("MASK", 0.5)), [1; 4]);
    check(textured(with_alpha("MASK", 0.6), &[255, 200]), [1, 1, 0, 0]);
    check(textured(with_alpha("MASK", 1.0), &[0]), [0; 4]);
    check(Gltf::new(low_cutoff).vertex_alphas(0.0, 1.0), [0, 1, 1, 1]);
    check(textured(with_alpha("MASK", 1.0), &[255, 170]).vertex_alphas(0.25, 1.0), [0, 1, 0, 1]);
    check(Gltf::new(with_alpha("MASK", 1.0)).attribute("COLOR_0", [[1.0; 3]; 4]), [1; 4]);
    check(textured(with_alpha("OPAQUE", 0.0), &[0, 100]).vertex_alphas(0.0, 0.0), [1; 4]);
}

#[test]
fn a_gltf_blend_lays_the_surface_over_the_background() {
    let check = |file: Gltf, alphas: [f32; 4]| file.model().assert_reds(over(GLTF_KD, alphas));
    check(textured(with_alpha("BLEND", 1.0), &[100]), [100.0 / 255.0; 4]);
    check(Gltf::new(with_alpha("BLEND", 0.3)), [0.3; 4]);
    check(textured(with_alpha("BLEND", 0.5), &[0, 51, 153, 255]).vertex_alphas(0.8, 0.8), [0.0, 0.08, 0.24, 0.4]);
    check(Gltf::new(with_alpha("BLEND", 1.0)).vertex_alphas(0.0, 1.0), [0.125, 0.375, 0.625, 0.875]);
    check(textured(with_alpha("BLEND", 1.0), &Vec::from_iter(0..=255_u8)), [0.125, 0.375, 0.625, 0.875]);

    // Emission is part of the surface's colour, and the object's keys describe the surface before it is blended.
    let mut glowing = with_alpha("BLEND", 0.25);
    glowing["emissiveFactor"] = json!([0.5, 0.5, 0.5]);
    glowing["extensions"] = json!({ "KHR_materials_emissive_strength": { "emissiveStrength": 3 } });
    Gltf::new(glowing).model().with_keys("kd = 0.5").assert_reds(over(2.0, [0.25; 4]));
}

#[test]
fn rays_pass_straight_through_a_blended_surface_and_rasterisers_warn() {
    let wall = "[[object]]\npolygon = [[-9, -9, -1], [9, -9, -1], [0, 9, -1]]\ncolor = 1\nkd = 1\nks = 0";
    let model = textured(with_alpha("BLEND", 1.0), &[0, 51, 153, 255]).model().with_keys(wall);
    // The light crosses the surface on its way to the wall, and again on its way back.
    model.assert_reds_by("raytrace", [0.0, 0.2, 0.6, 1.0].map(|alpha| alpha * GLTF_KD + (1.0 - alpha) * (1.0 - alpha)));
    assert_eq!(model.warnings_by("raytrace"), "");
    assert!(model.warnings_by("zbuffer").contains("behind a transparent surface"));
}

#[test]
fn an_obj_is_cut_out_by_map_d_or_else_by_its_texture() {
    let images = [
        ("leaf.png", white_with_alphas(&[255, 0])),
        ("unfilled.png", white_with_alphas(&[0])),
        ("grey.png", png(&[[102, 102, 102, 255]])),
        ("channels.png", png(&[[255, 0, 0, 255], [0, 0, 255, 255]])),
    ];
    let cases = [
        ("map_Kd leaf.png", [1.0, 1.0, 0.0, 0.0]),
        ("map_Kd unfilled.png", [1.0; 4]),
        ("map_Kd leaf.png\nd 0.5", [0.5, 0.5, 0.0, 0.0]),
        ("map_Kd leaf.png\nTr 0.75", [0.25, 0.25, 0.0, 0.0]),
        ("map_Kd leaf.png\nmap_d grey.png", [0.4; 4]),
        ("map_Kd unfilled.png\nmap_d -s 2 1 leaf.png", [1.0, 0.0, 1.0, 0.0]),
        ("map_d -o 0.25 -clamp on leaf.png", [1.0, 0.0, 0.0, 0.0]),
        ("map_d -imfchan b channels.png", [0.0, 0.0, 1.0, 1.0]),
        ("map_d leaf.png -mm 0.2 0.5", [0.7, 0.7, 0.2, 0.2]),
    ];
    for (statements, alphas) in cases {
        let model = Model::obj(statements, &images);
        model.assert_reds(over(1.0, alphas));
        assert_eq!(model.warnings(), "", "{statements}");
    }
    let model = Model::obj("", &[("film.png", white_with_alphas(&[102]))]).with_keys("texture.image = 'film.png'");
    model.assert_reds(over(1.0, [0.4; 4]));
}

#[test]
fn each_map_of_an_mtl_material_has_its_own_options() {
    let images = [
        ("white.png", png(&[[255; 4]])),
        ("normals.png", png(&[FLAT, TILTED])),
        ("stripes.png", png(&[[255; 4], [0, 0, 0, 255]])),
    ];
    let nearest = "-blendu off -blendv off";
    let bumped = Model::obj(&format!("map_Kd -s 3 3 white.png\nmap_Bump -bm 2 -s 2 2 {nearest} normals.png"), &images);
    bumped.assert_reds([1.0, 0.2_f32.sqrt(), 1.0, 0.2_f32.sqrt()]);
    let glossy = format!("Kd 0.25\nKs 0.5\nNs 1\nmap_Kd white.png\nmap_Ks -s 2 1 {nearest} stripes.png");
    Model::obj(&glossy, &images).assert_reds([0.75, 0.25, 0.75, 0.25]);
}

#[test]
fn the_fast_paths_equal_the_textbook_loops_on_maps_that_are_laid_out_differently() {
    let noise = |blue: Option<u8>| {
        png_from_fn(8, 8, move |x, y| {
            let [r, g, b] = [37, 91, 53].map(|prime| (64 + (x * prime + y * y * 29) % 128) as u8);
            [r, g, blue.unwrap_or(b), 255]
        })
    };
    let images =
        [("a.png", noise(None)), ("n.png", noise(Some(240))), ("d.png", white_with_alphas(&[255, 90, 0, 255]))];
    let statements =
        "Ks 0.5\nNs 4\nmap_Kd -s 2 1 a.png\nmap_Ks -o 0.3 0.1 a.png\nnorm -bm 1.5 -s -3 2 n.png\nmap_d -s 1.5 1 d.png";
    let model = Model::obj(statements, &images);
    for (algorithm, filter) in [("zbuffer", Filter::Linear), ("zbuffer", Filter::Mipmap), ("raytrace", Filter::Linear)]
    {
        let scene = model.scene_seen_by(algorithm, "image.size = [32, 24]\ncamera.eye = [1.5, 1, 2.5]");
        let scene = testing::changed(&scene, |scene| {
            for map in scene.materials.iter_mut().flat_map(|it| [&mut it.gloss, &mut it.normal_map]).flatten() {
                map.filter = filter;
            }
        });
        let (fast, textbook) = (testing::fast_path(&scene).pixels, testing::textbook(&scene).pixels);
        let differences = fast.as_flattened().iter().zip(textbook.as_flattened()).map(|(a, b)| a.abs_diff(*b));
        assert!(differences.max() <= Some(1), "{algorithm} {filter:?}");
    }
}

#[test]
fn a_gltf_sampler_chooses_the_filter() {
    let cases = [
        (json!({}), Filter::Linear, ""),
        (json!({ "magFilter": 9729, "minFilter": 9987 }), Filter::Mipmap, ""),
        (json!({ "minFilter": 9728 }), Filter::Nearest, ""),
        (json!({ "magFilter": 9728, "minFilter": 9987 }), Filter::Nearest, "minFilter"),
    ];
    for (sampler, filter, unread) in cases {
        let mut file = textured(json!({}), &[255]);
        file.0["samplers"][0] = sampler;
        let model = file.model();
        assert_eq!(model.scene("zbuffer").materials[0].texture.as_ref().unwrap().filter, filter);
        assert_eq!(model.warnings().rsplit(": ").next(), Some(unread));
    }
}

#[test]
fn what_a_gltf_file_says_is_named_if_it_would_change_the_picture() {
    let warnings = |file: Gltf| file.model().warnings();
    let with_tangent = |tangent: [f32; 4]| {
        let file = Gltf::new(json!({ "normalTexture": { "index": 0 } })).texture(&png(&[TILTED]));
        warnings(file.attribute("TANGENT", [tangent; 4]))
    };
    assert_eq!(with_tangent([1.0, 0.0, 0.0, 1.0]), "");
    assert!(with_tangent([1.0, 0.0, 0.0, -1.0]).contains("TANGENT"));
    assert!(with_tangent([0.0, 1.0, 0.0, 1.0]).contains("TANGENT"));

    let mut single_sided = Gltf::new(json!({}));
    single_sided.0["materials"][0]["doubleSided"] = false.into();
    assert!(warnings(single_sided).contains("single-sided"));
    assert!(warnings(Gltf::new(json!({ "extensions": { "KHR_materials_unlit": {} } }))).contains("unlit"));
    let absent_set = Gltf::new(json!({ "normalTexture": { "index": 0, "texCoord": 3 } })).texture(&png(&[FLAT]));
    assert!(warnings(absent_set).contains("texture coordinates are missing"));
    assert!(warnings(Gltf::new(with_alpha("BLEND", 1.0)).vertex_alphas(0.0, 1.0)).contains("32 steps"));
}

#[test]
fn what_an_mtl_file_says_is_named_if_it_would_change_the_picture() {
    let images = [("a.png", png(&[[255; 4]]))];
    let named = [
        ("Pr 0.5", "pr"),
        ("Ka 1 0 0", "Ka"),
        ("map_Ka a.png", "map_Ka"),
        ("Tf 1 0 0\nd 0.5", "Tf"),
        ("illum 0", "illum 0"),
        ("d -halo 0.5", "-halo"),
        ("d 0", "invisible"),
        ("map_Kd -mm 0.2 1 a.png", "-mm"),
        ("map_Kd -t 1 1 a.png", "-t"),
        ("map_d -imfchan z a.png", "-imfchan"),
    ];
    for (statements, name) in named {
        assert!(Model::obj(statements, &images).warnings().contains(name), "{statements}");
    }
    let harmless = "# A comment\n\nKa 0.2 0.2 0.2\nTf 1 1 1\nillum 2\nmap_Ka a.png\nmap_Kd -mm 0 1 -t 0 0 0 a.png";
    assert_eq!(Model::obj(harmless, &images).warnings(), "");
}

#[test]
fn a_cut_out_that_is_not_exact_says_so() {
    // A disc whose edge fades over two texels.
    let disc = png_from_fn(256, 256, |x, y| {
        let radius = (x as f32 - 128.0).hypot(y as f32 - 128.0);
        [255, 255, 255, (255.0 * (65.0 - radius) / 2.0) as u8]
    });
    let soft = Model::obj("map_Kd disc.png", &[("disc.png", disc)]);
    soft.assert_reds_by("zbuffer", over(1.0, [0.0, 1.0, 1.0, 0.0]));
    assert_eq!(soft.warnings_by("zbuffer"), "the soft edges of a cut-out are shown sharp");

    let leaf = [("leaf.png", white_with_alphas(&[255, 0]))];
    assert!(Model::obj("map_Kd leaf.png", &leaf).with_keys("coordinates = 'plane'").warnings().contains("is ignored"));
    assert!(Model::obj("map_Kd -s 1 1000000 leaf.png", &leaf).warnings().contains("too intricate"));
}

#[test]
fn pieces_that_are_smaller_than_a_pixel_leave_no_cracks() {
    let glow = png_from_fn(512, 512, |x, y| {
        let radius = (x as f32 - 256.0).hypot(y as f32 - 256.0);
        [255, 255, 255, 255 - (radius / 2.0) as u8]
    });
    let model = Model::obj("map_Kd glow.png", &[("glow.png", glow)]);
    // The square fills the whole of this view.
    let scene = model.scene_seen_by("zbuffer", "image.size = [48, 48]\ncamera = { eye = [1.5, 1, 3.5], fov = 18 }");
    let picture = testing::fast_path(&scene);
    let pixels = (0..48).flat_map(|y| (0..48).map(move |x| Pixel::new(x, y)));
    assert_eq!(pixels.filter(|&pixel| (picture.buffers)(pixel).unwrap().polygon.is_none()).count(), 0);
}

#[test]
fn a_missing_file_is_known_by_its_whole_name() {
    let model = Model::obj("map_Kd C:\\maps\\Old Wall.PNG\nmap_Ks \"砖.png\"", &[]);
    let scene = model.scene("zbuffer");
    let is_missing = |path: &str| scene.missing_files().any(|missing| missing.is_named_like(path.as_ref()));
    assert!(is_missing("downloads/old wall.png") && is_missing("砖.png"));
    assert!(!is_missing("wall.png") && !is_missing("model") && !is_missing("a.mtl"));
}
