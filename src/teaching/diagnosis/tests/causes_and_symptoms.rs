//! Tests that the right causes and symptoms are named, and that finding them takes few renders.

use super::{check_bytes, rendered};
use crate::{
    base::{Language, Size, Srgb8, sliced_task::block_on},
    engine::{
        buffer_file::{self, Buffer, BufferFormat},
        catalog::Engine,
        setup::{Setup, dotted_keys::parse_edit},
    },
    teaching::diagnosis::{
        CheckReport, Checker,
        hypothesis::Hypothesis,
        render_cache::RenderCache,
        view_transform::{CropWindow, ViewTransform},
    },
    testing::{self, TempFolder},
};

const BALLS: &str = "image = { size = [120, 90], background = 0.2 }\ncamera = { eye = [0, 1, 6], fov = 40 }
render.algorithm = 'raytrace'\nlight = [{ position = [3, 4, 4], color = 0.7 }, { position = [-3, 3, 5], color = 0.5 }]
[[object]]\nshape = 'sphere'\nposition = [-1.2, 0, 0]\ncolor = [0.9, 0.3, 0.2]\nks = 0.6
[[object]]\nshape = 'sphere'\nposition = [1.1, -0.2, 0.4]\nscale = 0.8\ncolor = [0.2, 0.4, 0.9]\nkr = 0.4
[[object]]\npolygon = [[-4, -1, 3], [4, -1, 3], [4, -1, -4], [-4, -1, -4]]\ncolor = [0.5, 0.6, 0.3]";

fn balls(edits: &[&str]) -> Setup {
    Setup::parse(BALLS).unwrap().edited(&Vec::from_iter(edits.iter().map(|edit| parse_edit(edit).unwrap()))).unwrap()
}

fn check_edited(edits: &[&str]) -> CheckReport {
    check_bytes(&balls(&[]), "a.png", rendered(&balls(edits), Buffer::Color, BufferFormat::Png), None)
}

fn pixels(setup: &Setup) -> Vec<Srgb8> {
    Engine::new(testing::build(setup)).render(None).unwrap().pixels.to_vec()
}

fn check_pixels(ours: &Setup, theirs: &[Srgb8]) -> CheckReport {
    check_bytes(ours, "a.png", buffer_file::encode_png(ours.image.size, theirs).unwrap(), None)
}

fn report_text(report: &CheckReport) -> String {
    report.sentences().iter().map(|sentence| sentence.localize(Language::default()) + "\n").collect()
}

#[test]
fn a_window_holds_the_pixels_of_the_whole_picture() {
    for edits in [&[][..], &["render.algorithm=zbuffer"], &["conventions.preset=gambetta"]] {
        let mut cache = block_on(RenderCache::new(&balls(edits))).unwrap();
        let size = cache.scene.size;
        let window = CropWindow { origin: [70, 40].into(), size: Size::new(31, 20) };
        let [whole, part] = [CropWindow::whole(size), window]
            .map(|it| block_on(cache.render(&Hypothesis::default(), ViewTransform::IDENTITY, &[it])).unwrap());
        let differs = window
            .pixels()
            .zip(&*part)
            .filter(|(at, pixel)| !whole[size.index(*at)].color.abs_diff_eq(pixel.color, 1e-3));
        assert_eq!(differs.count(), 0, "{edits:?}");
    }
}

#[test]
fn what_can_be_fitted_is_said_in_numbers() {
    let cases = [
        (&["camera.fov=36"][..], "view", "field of view were 36°"),
        (&["camera.fov=110"], "view", "field of view were 1"),
        (&["conventions.gamma=1.5"], "tone", "gamma of 1.5"),
        (&["render.exposure=0.5"], "tone", "0.5 times as bright"),
        (&["render.ambient=3"], "lighting", "the ambient term were 3"),
        (&["light.1.color=0"], "lighting", "light 2 were left out"),
        (&["object.1.kr=0.2"], "reflections", "reflected light were 0.5"),
        (&["image.background=0"], "tone", "background were 0"),
    ];
    for (edits, symptom, words) in cases {
        let report = check_edited(edits);
        assert!(
            report.symptoms()[0] == symptom && report_text(&report).contains(words),
            "{edits:?}: {}",
            report_text(&report)
        );
    }
}

#[test]
fn what_cannot_be_named_is_described() {
    for (edit, symptom) in
        [("object.0.n=6", "highlights"), ("object.0.kd=0.4", "lighting"), ("render.samples=3", "edges")]
    {
        let report = check_edited(&[edit]);
        assert_eq!((report.symptoms()[0], report.likely_causes()), (symptom, vec![]), "{}", report_text(&report));
    }
}

#[test]
fn the_first_wrong_pixel_is_of_what_is_left() {
    let ours = balls(&[]);
    let mut theirs = pixels(&balls(&["conventions.gamma=none", "conventions.handed=left"]));
    let stain = CropWindow { origin: [30, 70].into(), size: Size::new(9, 8) };
    for pixel in stain.pixels() {
        theirs[ours.image.size.index(pixel)] = [255, 0, 255];
    }
    let report = check_pixels(&ours, &theirs);
    assert_eq!(
        (report.likely_causes(), report.first_pixel(), report.wrong()),
        (vec!["mirrored-x", "no-gamma"], Some(stain.origin), 72)
    );
}

#[test]
fn sampling_at_any_corner_is_named_and_does_not_pass() {
    for y in ["conventions.y=up", "conventions.y=down"] {
        assert_eq!(check_edited(&["conventions.centre=0", y]).likely_causes(), ["pixel-corners"]);
    }
}

#[test]
fn a_pixel_too_many_on_each_span_does_not_pass() {
    let ours = super::setup();
    let mut theirs = pixels(&ours);
    let background = theirs[0];
    for i in (1..theirs.len()).rev() {
        if theirs[i] == background {
            theirs[i] = theirs[i - 1];
        }
    }
    assert_eq!(check_pixels(&ours, &theirs).symptoms(), ["edges"]);
}

#[test]
fn acne_is_known_by_its_pattern() {
    let ours = balls(&[]);
    let mut rng = fastrand::Rng::with_seed(1);
    let both = pixels(&ours).into_iter().zip(pixels(&balls(&["light.0.color=0"])));
    let report = check_pixels(&ours, &Vec::from_iter(both.map(|(lit, dark)| if rng.bool() { lit } else { dark })));
    assert_eq!((report.symptoms()[0], report.likely_causes()), ("shadows", vec!["no-ray-offset"]));
}

#[test]
fn a_blank_picture_is_called_that() {
    let ours = balls(&[]);
    assert!(report_text(&check_pixels(&ours, &vec![[0; 3]; ours.image.size.area()])).contains("is blank"));
}

#[test]
fn a_large_picture_takes_few_renders_and_the_next_file_none() {
    let ours = balls(&["image.size=[400,300]"]);
    let theirs = balls(&["image.size=[400,300]", "conventions.gamma=none", "object.0.n=6"]);
    let folder = TempFolder::new();
    let mut checker = block_on(Checker::new(&ours)).unwrap();
    let file = folder.write("a.png", rendered(&theirs, Buffer::Color, BufferFormat::Png));
    block_on(checker.check_file(&file, None)).unwrap();
    let rendered_for_first = checker.cache.pixels_rendered;
    assert!(rendered_for_first < 20 * ours.image.size.area(), "{rendered_for_first}");
    block_on(checker.check_file(&file, None)).unwrap();
    assert_eq!(checker.cache.pixels_rendered, rendered_for_first);
}
