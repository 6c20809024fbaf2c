//! Tests of checking and diagnosis, and the scene and helpers that they share.

mod causes_and_symptoms;
mod edge_ties;
mod netpbm;

use super::{CheckReport, Checker, check, known_causes::Cause, mistake_setup, scene_export};
use crate::{
    base::{Language, Mistake, Pixel, Size, sliced_task::block_on, text::MISSING},
    engine::{
        buffer_file::{Buffer, BufferFormat},
        catalog::Engine,
        setup::Setup,
        timeline::StepSearch,
    },
    scene::render_options::{Shading, Specular},
    testing::{self, TempFolder},
};

/// A concave polygon that a triangle passes through, and a sphere.
const SCENE: &str = "image.size = [40, 30]\ncamera.eye = [0.5, 1, 6]
[[object]]\npolygon = [[-2, -1, 0], [0, -0.3, 0], [2, -1, 0], [0, 1.6, 0]]
[[object]]\npolygon = [[-2, 0, -1], [1, 0, 1], [-1, 1.5, 0]]\ncolor = [0.1, 0.4, 0.8]
[[object]]\nshape = 'sphere'\nposition = [1.5, 0.5, 1]\nscale = 0.7\nn = 8";
const SIZE: Size = Size::new(40, 30);

fn setup() -> Setup {
    Setup::parse(SCENE).unwrap()
}

fn rendered(setup: &Setup, buffer: Buffer, format: BufferFormat) -> Vec<u8> {
    let scene = testing::build(setup);
    buffer.encode(format, &scene, &Engine::new(scene.clone()).render(None).unwrap()).unwrap()
}

fn values(buffer: Buffer) -> Vec<f32> {
    let scene = testing::build(&setup());
    buffer.values(&scene, &testing::textbook(&scene))
}

fn check_bytes(setup: &Setup, name: &str, bytes: impl AsRef<[u8]>, buffer: Option<Buffer>) -> CheckReport {
    let report =
        block_on(block_on(Checker::new(setup)).unwrap().check_file(&TempFolder::new().write(name, bytes), buffer))
            .unwrap();
    for language in Language::ALL {
        assert!(report.sentences().iter().all(|sentence| !sentence.localize(language).contains(MISSING)));
    }
    report
}

fn csv_grid(values: &[f32]) -> String {
    let line = |row: &[f32]| row.iter().map(f32::to_string).collect::<Vec<_>>().join(",") + "\n";
    values.chunks(values.len() / SIZE.height as usize).map(line).collect()
}

#[test]
fn each_mistake_is_named_first_in_its_own_scene() {
    let misjudged = Mistake::diagnosable().filter_map(|mistake| {
        let right = mistake_setup(mistake).unwrap();
        let mut wrong = right.clone();
        wrong.render.mistakes = right.render.mistakes | mistake;
        let report = check_bytes(&right, "a.png", rendered(&wrong, Buffer::Color, BufferFormat::Png), None);
        let is_named = report.likely_causes().first() == Some(&mistake.id())
            && (report.findings.len(), report.unexplained) == (1, 0);
        (!is_named || report.wrong() * 200 < right.image.size.area())
            .then(|| (mistake, report.wrong(), report.likely_causes()))
    });
    assert_eq!(misjudged.collect::<Vec<_>>(), []);
}

#[test]
fn every_cause_has_its_texts() {
    let texts = Cause::all().flat_map(Cause::texts);
    let missing = texts.filter(|texts| Language::ALL.iter().any(|&language| texts.try_localize(language).is_none()));
    assert_eq!(missing.collect::<Vec<_>>(), []);
}

#[test]
fn our_own_files_match() {
    for (buffer, name) in [(Buffer::Color, "color"), (Buffer::Depth, "depth"), (Buffer::Id, "id"), (Buffer::Uv, "uv")] {
        for (format, file) in [(BufferFormat::Npy, "a.npy"), (BufferFormat::Csv, "a.csv"), (BufferFormat::Png, "a.png")]
        {
            if (buffer, format) != (Buffer::Uv, BufferFormat::Png) {
                let report = check_bytes(
                    &setup(),
                    file,
                    rendered(&setup(), buffer, format),
                    (format == BufferFormat::Png).then_some(buffer),
                );
                assert_eq!((report.wrong(), report.forgiven(), report.buffer()), (0, 0, name.to_owned()), "{file}");
            }
        }
    }
}

#[test]
fn a_blank_picture_matches_no_buffer() {
    let black = crate::engine::buffer_file::encode_png(SIZE, &vec![[0; 3]; SIZE.area()]).unwrap();
    for buffer in [Buffer::Color, Buffer::Depth, Buffer::Id] {
        assert!(!check_bytes(&setup(), "a.png", &black, Some(buffer)).matches(), "{buffer:?}");
    }
}

#[test]
fn conventions_are_named_alone_and_together() {
    let likely = |change: fn(&mut Setup)| {
        let mut theirs = setup();
        change(&mut theirs);
        let mut ids =
            check_bytes(&setup(), "a.png", rendered(&theirs, Buffer::Color, BufferFormat::Png), None).likely_causes();
        ids.sort_unstable();
        ids
    };
    assert_eq!(likely(|theirs| theirs.render.specular = Specular::Halfway), ["halfway"]);
    assert_eq!(likely(|theirs| theirs.render.shading = Shading::Flat), ["flat"]);
    let three = likely(|theirs| {
        theirs.render.mistakes = Mistake::NoGamma | Mistake::FlippedY;
        theirs.render.specular = Specular::Halfway;
    });
    assert_eq!(three, ["flipped-y", "halfway", "no-gamma"]);
    assert_eq!(likely(|theirs| theirs.camera.eye = Some([3.0, 1.0, 5.0])), [""; 0]);
}

#[test]
fn depths_and_ids_on_other_scales_are_named() {
    let likely = |buffer, change: fn(f32) -> f32| {
        let report =
            check_bytes(&setup(), "a.csv", csv_grid(&values(buffer).into_iter().map(change).collect::<Vec<_>>()), None);
        (report.matches(), report.likely_causes().first().copied())
    };
    assert_eq!(likely(Buffer::Depth, |z| z.max(-1000.0)), (true, None));
    assert_eq!(likely(Buffer::Depth, |z| -z), (false, Some("positive-depth")));
    assert_eq!(likely(Buffer::Depth, |z| 1.0 + 0.2 / z), (false, Some("remapped-depth")));
    assert_eq!(likely(Buffer::Depth, |_| 0.0), (false, Some("depth-cleared-to-zero")));
    assert_eq!(likely(Buffer::Id, |id| id + 1.0), (false, Some("ids-from-one")));
}

#[test]
fn one_wrong_pixel_leads_to_the_step_that_writes_it() {
    let mut depths = values(Buffer::Depth);
    let pixel = Pixel::new(21, 12);
    depths[SIZE.index(pixel)] *= 1.01;
    let report = block_on(check(&setup(), &TempFolder::new().write("a.csv", csv_grid(&depths)), None)).unwrap();
    let (first, anchor) = report.first_wrong().unwrap();
    assert_eq!((first, report.wrong(), report.likely_causes()), (pixel, 1, vec![]));

    let mut engine = Engine::new(testing::build(&setup()));
    let timeline = engine.timeline().unwrap();
    timeline.finish();
    let step = timeline.find(StepSearch::anchor(&anchor)).unwrap();
    let color = |step| timeline.seek(step).unwrap().0.buffers()(pixel).map(|sample| sample.color);
    assert_eq!(color(step), color(timeline.steps() - 1));
    assert_ne!(color(step - 1), color(step));
}

#[test]
fn a_table_reads_the_same_however_it_is_laid_out() {
    let depths = values(Buffer::Depth);
    let clean = csv_grid(&depths);
    let each_pixel = |line: &dyn Fn(Pixel, f32) -> String| {
        SIZE.pixels().zip(&depths).map(|(at, &z)| line(at, z)).collect::<String>()
    };
    let numbered: String = clean.lines().enumerate().map(|(y, line)| format!("{y},{line}\n")).collect();
    let layouts = [
        format!("\u{feff}My depths\r\n\r\n{}", clean.replace('\n', ",\r\n")),
        clean.replace(',', ";").replace('.', ","),
        clean.replace(',', "   ").replace("-inf", "-1.#INF00"),
        clean.replace(',', "\t").replace("-inf", "-Infinity"),
        format!("{}\n{numbered}", (0..SIZE.width).map(|x| format!(",{x}")).collect::<String>()),
        each_pixel(&|_, z| format!("{z}\n")),
        "x,y,z\n".to_owned() + &each_pixel(&|at, z| format!("{},{},{z}\n", at.x, at.y)),
        each_pixel(&|at, z| format!("{} {} {z}\n", at.y, at.x)),
        "Depth,Row,Col\n".to_owned() + &each_pixel(&|at, z| format!("{z},{},{}\n", at.y, at.x)),
    ];
    for (i, layout) in layouts.iter().enumerate() {
        let report = check_bytes(&setup(), "a.csv", layout, None);
        assert_eq!((report.wrong(), report.forgiven(), &*report.buffer()), (0, 0, "depth"), "layout {i}");
    }
}

#[test]
fn a_file_that_cannot_be_compared_says_why() {
    let folder = TempFolder::new();
    let mut checker = block_on(Checker::new(&setup())).unwrap();
    let mut refusal = |name: &str, bytes: &str| {
        block_on(checker.check_file(&folder.write(name, bytes), None)).err().unwrap().to_string()
    };
    assert!(refusal("a.csv", "1,2\n\n3,x\n").contains("line 3: \"x\" is not a number"));
    assert!(refusal("a.csv", "5,2\n3,4,5\n").contains("line 2"));
    assert!(refusal("a.csv", "5,#N/A\n3,4\n").contains("line 1: \"#N/A\" is not a number"));
    assert!(refusal("a.csv", &format!("x,y,z\n{}", "1,1,-2\n".repeat(SIZE.area()))).contains("each pixel once"));
    assert!(refusal("a.csv", "5,2\n").contains("40 × 30"));
    assert!(refusal("a.ppm", "P3 1 1 255 0 0 0 ").contains("1 × 1"));
    assert!(refusal("a.npy", "text").contains("a.npy"));
}

#[test]
fn an_array_whose_shape_overflows_is_refused() {
    let header = "{'descr': '<f4', 'fortran_order': False, 'shape': (18446744073709551615, 40), }\n";
    let file = [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes()].concat();
    let problem = block_on(check(&setup(), &TempFolder::new().write("a.npy", file), None)).err().unwrap();
    assert!(problem.to_string().contains("less data than it declares"));
}

#[test]
fn an_exported_obj_is_the_same_scene() {
    let folder = TempFolder::new();
    let scene = testing::build(&setup());
    let mut again = Setup::open(&folder.write("a.obj", scene_export::obj(&scene))).unwrap();
    again.image = setup().image;
    again.camera = setup().camera;
    assert!(check_bytes(&setup(), "a.npy", rendered(&again, Buffer::Depth, BufferFormat::Npy), None).matches());
}

#[test]
fn exported_screen_polygons_cover_what_we_draw() {
    // The near plane cuts the dart into its two wings.
    let dart = "image.size = [40, 30]\ncamera = { eye = [0.1, 1, 0], target = [0, 0, -3], near = 2 }
[[object]]\npolygon = [[0, 0, 1], [1.5, 0, -6], [0, 0, -1], [-1.5, 0, -6]]";
    let setup = Setup::parse(dart).unwrap();
    let table = scene_export::screen_polygons(&testing::build(&setup));
    let vertex = |line: &str| line.split(',').skip(2).take(2).map(|cell| cell.parse().unwrap()).collect();
    let vertices: Vec<Vec<f64>> = table.lines().skip(1).map(vertex).collect();
    let id = |pixel: Pixel| {
        let at = pixel.center();
        let sides = vertices.iter().zip(vertices.iter().cycle().skip(1));
        let crossed = sides.filter(|(a, b)| (a[1] <= at.y) != (b[1] <= at.y));
        let to_the_left = crossed.filter(|(a, b)| a[0] + (at.y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) <= at.x);
        (to_the_left.count() % 2) as f32 - 1.0
    };
    let ids: Vec<f32> = SIZE.pixels().map(id).collect();
    let report = check_bytes(&setup, "a.csv", csv_grid(&ids), Some(Buffer::Id));
    assert!(ids.contains(&0.0));
    assert_eq!((report.wrong(), report.forgiven()), (0, 0));
}
