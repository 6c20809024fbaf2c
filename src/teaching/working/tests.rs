//! Tests of reading, evaluating, writing and judging, against values worked out by hand.

use super::{
    Formula, OwnWorking, Precision, Quantity, Reading, Working,
    formula::{asin, ceil, columns, sqrt, when},
    judge::accepts,
    symbol_name,
};
use crate::base::{Language, number};

#[test]
fn a_typed_answer_is_read_as_it_was_meant() {
    let cases = [
        ("3 3/4", 3.75),
        ("−3 3/4", -3.75),
        ("3¾", 3.75),
        ("3又3/4", 3.75),
        ("25%", 0.25),
        ("２５％", 0.25),
        ("√2/2", std::f64::consts::FRAC_1_SQRT_2),
        ("sqrt(9)/2", 1.5),
        ("2√4", 4.0),
        ("2*0.3+0.1", 0.7),
        ("1 - 2 1/2", -1.5),
        ("0.5²", 0.25),
        ("-2^2", -4.0),
        ("（1+2）×3÷4", 2.25),
        ("0,5", 0.5),
        ("30°", 30.0),
        ("30度", 30.0),
        ("sqrt4", 2.0),
        ("0,8 cos 60°", 0.4),
        ("log2(32)", 5.0),
    ];
    for (typed, value) in cases {
        assert!(Reading::of(typed).is_some_and(|reading| (reading.value - value).abs() < 1e-12), "{typed}");
    }
    for typed in ["", "x", "1/0", "1+", "(1", "√-1", "1,2,3", "1<2", "2x", &"(".repeat(5000), &"-".repeat(5000)] {
        assert_eq!(Reading::of(typed), None, "{typed}");
    }
}

#[test]
fn an_authors_formula_names_earlier_lines() {
    let spellings = [r"\theta_{t}", r"$\theta_t$", "theta_t", "θ_t"].map(symbol_name);
    assert_eq!(spellings, ["θ_t"; 4]);
    assert_eq!([r"\Delta s", r"N \cdot L", "x_max", "d'"].map(symbol_name), ["Δs", "N·L", "x_{max}", "d′"]);

    let mut working = Working::default();
    let lines = [
        ("k_d", working.given("k_d", "", number::short(0.8))),
        ("θ", working.given("θ", "", number::short(60.0).degrees())),
        ("s/w", working.given("s/w", "", number::tuple([0.1, 0.5, 0.9], 1))),
    ];
    let parse = |source| Formula::parse(source, &|name| Some(lines.iter().find(|(known, _)| *known == name)?.1));
    let cases = [
        ("k_d cos(theta)", "y = k_d cos(θ) = 0.8 × cos(60°) = 0.4"),
        ("max(0,k_d - 1)", "y = max(0, k_d − 1) = max(0, 0.8 − 1) = 0"),
        ("if(k_d >= 1, 0, 2k_d)", "y = 2k_d = 2 × 0.8 = 1.6, since k_d = 0.8 < 1"),
        ("180 - θ", "y = 180° − θ = 180° − 60° = 120"),
    ];
    for (source, written) in cases {
        let line = working.line("y", "", parse(source).unwrap());
        assert_eq!(working.write(line, Language::ENGLISH).plain(), written);
    }
    let count = working.line("n", "", parse("count($s/w$ < k_d, 7 mod 2 = 1)").unwrap());
    assert_eq!(*working.value(count), Quantity::Number(3.0));
    assert!(working.gives_angle(&parse("180 - 2θ").unwrap()) && !working.gives_angle(&parse("2 sin(θ)").unwrap()));
    assert!(["k_s", "k_d +", "if(1, 2)", "cos(1, 2)", "$"].into_iter().all(|source| parse(source).is_err()));
}

#[test]
fn a_symbol_may_be_the_sine_or_cosine_of_an_angle() {
    assert_eq!([r"$\cos\theta_t$", "cos θ_t", "cos theta_t"].map(symbol_name), ["cos θ_t"; 3]);
    let mut working = Working::default();
    let cosine = working.given(symbol_name(r"\cos\theta_t"), "", number::short(0.5));
    let written = working.write(cosine, Language::ENGLISH);
    assert_eq!([written.tex(), written.plain()], [r"\cos θ_t = 0.5", "cos θ_t = 0.5"]);
}

#[test]
fn a_line_is_written_with_symbols_and_then_with_numbers() {
    let mut working = Working::default();
    let x = working.given("x_2", "", number::short(1.5).as_fraction(true));
    let dx = working.given("Δx", "", number::short(1.0 / 3.0).as_fraction(true));
    let next = working.line("x_3", "", x + dx);
    let d = working.given("d", "", -3);
    let decided = working.line("d′", "", when(d.ge(0.0), d - 14.0, 2.0 * d));
    let texel = working.given("g", "", number::fixed(0.696, 2));
    let tilt = working.line("y", "", 2.0 * texel - 1.0);
    let pixels = working.line("P", "", columns(ceil(x), ceil(3.0 * next)));
    let angle = working.line("θ", "", asin(x));
    let written = [next, decided, tilt].map(|line| working.write(line, Language::ENGLISH).plain());
    assert_eq!(written[0], "x₃ = x₂ + Δx = 3/2 + 1/3 = 11/6 ≈ 1.833");
    assert_eq!(written[1], "d′ = 2d = 2 × (−3) = −6, since d = −3 < 0");
    assert_eq!(written[2], "y = 2g − 1 = 2 × 0.70 − 1 = 0.4");
    let copied = working.line("h", "", texel);
    assert_eq!(working.write(copied, Language::ENGLISH).plain(), "h = g = 0.7");
    let face = working.given("f", "", crate::base::Value::from("−y"));
    assert_eq!(working.write(face, Language::ENGLISH).value.tex, r"{-}\text{y}");
    assert_eq!(*working.value(pixels), Quantity::Columns(vec![2, 3, 4, 5, 6]));
    assert_eq!(*working.value(angle), Quantity::Nothing);
    assert!(working.evaluate_exactly()[tilt].distance(&Quantity::Number(0.392)) < 1e-12);
}

#[test]
fn a_power_of_a_cosine_is_typeset_on_its_name() {
    let mut working = Working::default();
    let angle = working.given("α", "", number::short(30.0).degrees());
    for (source, tex) in [("cos(α)^2", r"\cos^{2}\left(α\right)"), ("cos(α)^-1", r"{\cos\left(α\right)}^{-1}")] {
        let line = working.line("y", "", Formula::parse(source, &|_| Some(angle)).unwrap());
        assert_eq!(working.write(line, Language::ENGLISH).formula.tex, tex);
    }
}

#[test]
fn an_answer_may_be_rounded_either_way_unless_a_slip_explains_it() {
    let is_right = |given: f64, slips: &[f64]| {
        let slips = Vec::from_iter(slips.iter().copied().map(Quantity::Number));
        accepts(&Quantity::Number(given), &[Quantity::Number(0.534)], &slips, Precision::Decimals(2))
    };
    assert_eq!(
        [0.52, 0.53, 0.534, 0.54, 0.55, 0.5].map(|given| is_right(given, &[])),
        [false, true, true, true, false, false]
    );
    assert_eq!([0.53, 0.54].map(|given| is_right(given, &[0.541])), [true, false]);
    assert_eq!([0.53, 0.531].map(|given| is_right(given, &[0.531])), [true, false]);
}

#[test]
fn a_changed_formula_is_blamed_only_if_chance_would_not_explain_the_answer() {
    let mut working = Working::default();
    let [lamp, ks, cosine] =
        [("I", 0.8), ("k", 0.2), ("c", 0.96)].map(|(name, it)| working.given(name, "", number::short(it)));
    let specular = working.line("S", "", lamp * ks * cosine.pow(5.0));
    let [a, b] = [("a", 5), ("b", -2)].map(|(name, value)| working.given(name, "", value));
    let difference = working.line("q", "", a - b);
    let blamed = |line, given| {
        let found = working.misworkings(&[line], &Quantity::Number(given), Precision::Decimals(2)).pop()?;
        let is_convincing = found.is_convincing([].into_iter());
        let own = OwnWorking { misworked: Some((line, found.formula)), ..OwnWorking::default() };
        is_convincing.then(|| working.as_worked_in(&own).write(line, Language::ENGLISH).formula.plain)
    };
    assert_eq!(blamed(specular, 0.163).as_deref(), Some("k c^5"));
    assert_eq!(blamed(specular, 0.154).as_deref(), Some("I k c"));
    assert_eq!(blamed(specular, 0.063).as_deref(), Some("c k I^5"));
    assert_eq!([blamed(specular, 0.158), blamed(difference, 3.0)], [None, None]);
}

#[test]
fn what_is_worked_from_a_rounded_number_does_not_look_exact() {
    let mut working = Working::default();
    let square = working.given("q", "", number::in_full(1.0152));
    let length = working.line("l", "", sqrt(square));
    let [x, z] = [("x", -0.16), ("z", 0.86)].map(|(name, value)| working.line(name, "", value / length));
    let product = working.line("p", "", 0.8 * z);
    let values = [length, x, z, product].map(|line| working.write(line, Language::ENGLISH).value.plain);
    assert_eq!(values, ["1.008", "−0.1587", "0.853", "0.682"]);
}

#[test]
fn a_line_in_full_has_each_step_of_its_arithmetic() {
    let mut working = Working::default();
    let t = working.given("t", "", number::short(0.75));
    let [p, q] =
        [("P", [8.0, 12.0]), ("Q", [20.0, 8.0])].map(|(name, it)| working.given(name, "", number::tuple(it, 0)));
    let point = working.line("R", "", (1.0 - t) * p + t * q);
    assert_eq!(
        working.write_component(point, 0, Language::ENGLISH).unwrap().plain(),
        "R.x = (1 − t) P.x + t Q.x = (1 − 0.75) × 8 + 0.75 × 20 = 0.25 × 8 + 0.75 × 20 = 2 + 15 = 17"
    );
    let cases = [
        (p.dot(q), "y = P·Q = (8, 12)·(20, 8) = 8 × 20 + 12 × 8 = 160 + 96 = 256"),
        (1.0 - (t + t), "y = 1 − (t + t) = 1 − (0.75 + 0.75) = 1 − 1.5 = −0.5"),
        (2.0 * t.pow(10.0), "y = 2t^10 = 2 × 0.75^10 ≈ 2 × 0.05631 ≈ 0.1126"),
        (columns(3.0, 6.0), "y = {3, …, 6} = {3, 4, 5, 6}"),
        (when(t.lt(Formula::from(5.0) / 6.0), 1.0, 0.0), "y = 1, since t = 0.75 < 0.833 ≈ 5/6"),
    ];
    for (formula, written) in cases {
        let line = working.line("y", "", formula);
        assert_eq!(working.write_in_full(line, Language::ENGLISH).plain(), written);
    }
}
