//! Tests of what a query matches, and of the order of the built-in stops that it finds.

use super::{
    plain_text::{bold_terms, plain_text},
    *,
};
use crate::teaching::lesson::{built_in_stops, glossary};

fn finds(typed: &str, text: &str) -> bool {
    title_matches(&Query::new(typed), |_| text.to_owned())
}

fn addresses(typed: &str) -> Vec<String> {
    search(typed, Language::ENGLISH).iter().map(|found| found.lesson.address(found.stop)).collect()
}

fn highlighted(excerpt: &Excerpt) -> Vec<&str> {
    excerpt.highlights.iter().map(|range| &excerpt.text[range.clone()]).collect()
}

#[test]
fn differences_of_spelling_are_forgiven_both_ways() {
    let pairs = [
        ("ＢＶＨ", "bvh"),
        ("Bézier", "bezier"),
        ("Be\u{301}zier", "BEZIER"),
        ("Liang–Barsky", "liang-barsky"),
        ("z-buffer", "zbuffer"),
        ("scan lines", "scanline"),
        ("anti-aliasing", "antialiasing"),
        ("Bresenham’s algorithm", "algorithm of bresenham"),
        ("Snell's law", "snells law"),
        ("vertices and matrices", "matrix vertex"),
        ("patches, boxes, hierarchies", "patch box hierarchy"),
        ("normalized color at the center", "normalised colours, centre"),
        ("**rotation**", "rotation"),
        ("kd θ t₀", "k_d theta t0"),
        ("光线跟踪的递归算法", "递归 算法 光线跟踪"),
        ("B 样条", "b样条"),
    ];
    for (one, other) in pairs {
        assert!(finds(one, other), "{one} in {other}");
        assert!(finds(other, one), "{other} in {one}");
    }
    assert!(finds(r"$\mathit{ZB}$ \Delta x", "Δx, ZB"));
    assert!(finds("什么是走样", "走样") && finds("算法光线跟踪", "光线跟踪是一种递归算法"));
}

#[test]
fn a_word_is_not_found_inside_or_across_others() {
    for (typed, text) in
        [("ray", "array"), ("area", "there are a few"), ("走样", "走一步再采样"), ("ray box", "ray"), ("?", "?")]
    {
        assert!(!finds(typed, text), "{typed} in {text}");
    }
    assert!(finds("clip pol", "clipping a polygon") && !finds("pol clip", "clipping a polygon"));
    assert!(title_matches(&Query::loose("球求交"), |_| "光线与球面求交".to_owned()));
    assert!(addresses("zzyzx").is_empty() && addresses("").is_empty());
}

#[test]
fn markdown_and_tex_become_plain_text() {
    let markdown = r"The **diffuse** [term](lesson:diffuse) is $k_{d}\cos\theta + \frac{a-b}{2}$ at $60^\circ$.";
    assert_eq!(plain_text(markdown), "The diffuse term is kdcos θ + (a−b)/2 at 60°.\n");
    let code = "```pseudocode\n**if** $\\Delta x \\le 0$\n```";
    assert_eq!(plain_text(code), "if Δx ≤ 0\n");
    assert_eq!(bold_terms(code).count(), 0);
    assert_eq!(plain_text("叫做**“走样”**现象").trim(), "叫做“走样”现象");
}

#[test]
fn an_excerpt_keeps_its_match_in_view() {
    let text = format!("{}the Z-buffers keep depths", "many words before ".repeat(8));
    let excerpt = Excerpt::of(&text, &Query::new("depth zbuffer"));
    assert_eq!(highlighted(&excerpt), ["Z-buffers", "depths"]);
    let fitted = excerpt.fitted_to(40);
    assert_eq!(
        (fitted.text.as_str(), highlighted(&fitted)),
        ("… before the Z-buffers keep depths", highlighted(&excerpt))
    );
}

#[test]
fn the_stop_that_teaches_a_term_comes_first() {
    for language in Language::ALL {
        for term in glossary() {
            let name = term.name().localize(language);
            // Two terms may have a name in common.
            let teachers = Vec::from_iter(glossary().iter().filter_map(|other| {
                let names = format!("{},{}", other.name().localize(language), other.other_names().localize(language));
                let (lesson, stop) = other.stop()?;
                names
                    .split(',')
                    .any(|own| own == name || finds(&name, own) && finds(own, &name))
                    .then(|| lesson.address(stop))
            }));
            let found = addresses(&name);
            assert!(found.iter().take(2).any(|address| teachers.contains(address)), "{name}: {teachers:?}, {found:?}");
        }
    }
}

#[test]
fn every_stop_is_found_by_its_title() {
    for (lesson, stop) in built_in_stops() {
        for language in Language::ALL {
            let typed = format!("{} {}", lesson.stop_prose(stop, language).title, lesson.id);
            assert!(addresses(&typed).contains(&lesson.address(stop)), "{typed}");
        }
    }
}

#[test]
fn what_students_type_leads_to_the_lesson_that_treats_it() {
    let lessons = [
        ("Bresenham's algorithm", "lines"),
        ("bezier", "curves"),
        ("Scan line Z", "scanline"),
        ("table edge active", "scanline"),
        ("AET", "scanline"),
        ("活化边表", "scanline"),
        ("color bleeding", "radiosity"),
        ("ＢＶＨ", "bvh"),
    ];
    for (typed, id) in lessons {
        let found = search(typed, Language::ENGLISH);
        assert_eq!(found[0].lesson.id, id, "{typed}");
        assert!(!found[0].context.highlights.is_empty(), "{typed}");
    }
    for name in
        "aliasing,浓淡图,光照明模型,反射指数,平分向量,马赫效应,色彩渗透,高光贴图,环境映射,全局光照,光线追踪".split(',')
    {
        assert!(!search_glossary(&Query::new(name)).is_empty() && !addresses(name).is_empty(), "{name}");
    }
}

#[test]
fn a_slide_or_an_address_names_a_stop() {
    assert_eq!([&addresses("30")[0], &addresses("Phong:3")[0]], ["interval:3", "phong:3"]);
    assert_eq!(Vec::from_iter((1..=45).filter(|slide: &u32| named_stops(&slide.to_string()).is_empty())), [0; 0]);
    for typed in ["slide 28", "２８", "第28页"] {
        assert_eq!(addresses(typed)[0], addresses("28")[0]);
    }
}
