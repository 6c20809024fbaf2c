//! Tests of the compiler and interpreter against known answers, and against random programs that are also evaluated in
//! Rust.

use super::{CompileError, HostInterface, Interpreter, PauseReason, ProgramInstance, RuntimeError, compile};
use crate::base::{Language, text::MISSING};
use fastrand::Rng;
use std::sync::Arc;

/// A result, or a run-time error with its line.
type Outcome = Result<[f32; 4], (RuntimeError, usize)>;
/// An operation's GLSL spelling, and the same operation in Rust.
type Unary<T> = (&'static str, fn(T) -> T);
type Binary<T> = (&'static str, fn(T, T) -> T);

fn instantiate(source: &str) -> Result<ProgramInstance, CompileError> {
    let interface = HostInterface {
        prelude: "float one; int two;".into(),
        entries: &["vec4 f()"],
        heading: "vec4 f()",
        max_words: 1 << 14,
    };
    let program = compile(source, &interface)?;
    Ok(ProgramInstance { values: program.uniforms.iter().map(|it| it.initial).collect(), program: Arc::new(program) })
}

/// Runs `f`, and returns its outcome and the line of each step. The variables `one` and `two` keep naga from folding
/// constants.
fn run(instance: &ProgramInstance) -> (Outcome, Vec<usize>) {
    let program = &instance.program;
    let mut interpreter = Interpreter::default();
    let mut lines = Vec::new();
    interpreter.reset(instance);
    interpreter.memory[..2].copy_from_slice(&[1f32.to_bits(), 2]);
    interpreter.enter(program.entry(0).unwrap(), 200_000);
    loop {
        let pause = interpreter.run(program);
        let event = program.event(&interpreter);
        // Showing the variables must not panic at any step.
        for (variable, _) in program.visible_variables(&event, &interpreter) {
            variable.kind().value(variable.words(&interpreter));
        }
        match pause {
            Ok(PauseReason::Step) => lines.push(program.line(&event)),
            Ok(_) => return (Ok(interpreter.floats(program.entry(0).unwrap().result)), lines),
            Err(error) => return (Err((error, program.line(&event))), lines),
        }
    }
}

fn value(source: &str) -> Result<[f32; 4], String> {
    let instance = instantiate(source).map_err(|it| it.message(source).localize(Language::ENGLISH))?;
    run(&instance).0.map_err(|error| format!("{error:?}"))
}

const KNOWN: &[(&str, &str, [f32; 4])] = &[
    ("", "vec4 a = vec4(1, 2, 3, 4) * one; a.wx = a.xw; a.yz *= 2.; a[two]++; return a;", [4.0, 4.0, 7.0, 1.0]),
    ("", "mat2 m = mat2(1, 2, 3, 4) * one; return vec4(m * vec2(1, 0), vec2(1, 0) * m);", [1.0, 2.0, 1.0, 3.0]),
    ("", "mat2 m = mat2(one, 2, 3, 4), p = m * transpose(m); return vec4(p[0], p[1]);", [10.0, 14.0, 14.0, 20.0]),
    (
        "",
        "mat2 m = mat2(one, 2, 3, 4); return vec4(inverse(m)[0], determinant(m), mat3(m)[2][2]);",
        [-2.0, 1.0, -2.0, 1.0],
    ),
    (
        "",
        "mat3x2 m = outerProduct(vec2(one, 2), vec3(3, 4, 5)); return vec4(m * vec3(1), transpose(m)[1].xz);",
        [12.0, 24.0, 6.0, 10.0],
    ),
    (
        "",
        "return vec4(cross(vec3(one, 0, 0), vec3(0, 1, 0)), distance(vec2(3, 4) * one, vec2(0)));",
        [0.0, 0.0, 1.0, 5.0],
    ),
    (
        "",
        "vec2 i = vec2(.6, -.8) * one, n = vec2(0, 1); return vec4(reflect(i, n), refract(i, n, .5));",
        [0.6, 0.8, 0.3, -0.953_939],
    ),
    (
        "",
        "vec2 i = vec2(.8, -.6) * one, n = vec2(0, 1); return vec4(refract(i, n, 1.5), faceforward(n, -i, n));",
        [0.0, 0.0, 0.0, -1.0],
    ),
    (
        "",
        "return vec4(mod(-one, 3.), smoothstep(0., 4., one), step(one, 1.), fract(-one / 4.));",
        [2.0, 0.156_25, 1.0, 0.75],
    ),
    ("", "return vec4(-7 / two, 7 % two, two << 3, (two | 5) ^ 1);", [-3.0, 1.0, 16.0, 6.0]),
    (
        "",
        "bvec2 b = lessThan(vec2(0, 2), vec2(one)); return vec4(any(b), all(b), mix(vec2(5), vec2(6), b));",
        [1.0, 0.0, 6.0, 5.0],
    ),
    (
        "",
        "int i = 0, s = 0; do { if (i == 1) { i = 9; continue; } s += 5; i++; } while (i < 3); return vec4(s);",
        [5.0; 4],
    ),
    (
        "",
        "int s = 0; for (int i = 0; i < 5; i++) switch (i) { case 0: s += 1; case 1: s += 10; break; case 3: continue; default: s += 100; } return vec4(s);",
        [221.0; 4],
    ),
    (
        "",
        "const int N = 1 + 2; float a[N], b[2], c = 4.; a[2] = 1.; b[1] = 2.; return vec4(a[two], b[1], c, a.length());",
        [1.0, 2.0, 4.0, 3.0],
    ),
    ("", "int a[] = int[](3, 2, 1), i = 0; while (i < 3 && a[i] > 0) i++; return vec4(i);", [3.0; 4]),
    ("const float T[3] = {1., 2., 3.};", "return vec4(T[two], T[0], 0, 0);", [3.0, 1.0, 0.0, 0.0]),
    (
        "int calls; bool g() { calls++; return true; }",
        "bool a = two > 5 && g(), b = two < 5 || g(), c = g() && g(); return vec4(calls, a, b, c);",
        [2.0, 0.0, 1.0, 1.0],
    ),
    (
        "void swap(inout float a, inout float b) { float t = a; a = b; b = t; }",
        "vec4 v = vec4(1, 2, 3, 4); swap(v.x, v[two]); return v;",
        [3.0, 2.0, 1.0, 4.0],
    ),
    (
        "float g(const in float x, out vec2 y); float h(float x) { vec2 y; return g(x, y) + y.y; } float g(const in float x, out vec2 y) { y = vec2(x); return x; }",
        "return vec4(h(h(one)));",
        [4.0; 4],
    ),
    (
        "struct E { int k; vec2 p[2]; }; E all[3]; E make(int k) { E e; e.k = k; e.p[1] = vec2(k); return e; }",
        "all[two] = make(7); all[0] = all[two]; all[0].p[two - 1].y++; return vec4(all[0].p[1], all[2].k, 0);",
        [7.0, 8.0, 7.0, 0.0],
    ),
    (
        "#version 330\nprecision highp float;\n#define K 3.\n#define SQ(x) ((x) * (x))\n#ifdef K\nuniform float u = 2.; // 0..9\n#else\nwrong\n#endif\n",
        "return vec4(SQ(K + one), SQ(SQ(u)), K, u);",
        [16.0, 16.0, 3.0, 2.0],
    ),
    (
        "vec3 sum(vec3 a[2]) { a[0] += a[1]; return a[0]; }",
        "vec3 a[2] = vec3[2](vec3(one), vec3(2)); return vec4(sum(a), a[0].x);",
        [3.0, 3.0, 3.0, 1.0],
    ),
    (
        "",
        "float g[2][3]; g[1][two] = 5.; for (;;) { if (g[0][0]++ > 1.) break; } return vec4(g[1][2], g[0][0], two > 1 ? 1 : 2.5, 0);",
        [5.0, 3.0, 1.0, 0.0],
    ),
];

#[test]
fn the_language_gives_known_answers() {
    let wrong = KNOWN.iter().filter_map(|(before, body, wanted)| {
        let found = value(&format!("{before} vec4 f() {{ {body} }}"));
        let is_right = found.as_ref().is_ok_and(|found| found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-5));
        (!is_right).then(|| format!("{body}: {found:?}\n"))
    });
    assert_eq!(String::from_iter(wrong), "");
}

#[test]
fn a_step_is_a_statement() {
    let source = "float g(float x) {\n return x > 0. ? x : 0.;\n}\nvec4 f() {\n float s = 0.;\n for (int i = 0; i < 2; i++)\n  s += g(one);\n return vec4(s);\n}";
    assert_eq!(run(&instantiate(source).unwrap()).1, [4, 5, 6, 6, 1, 2, 7, 6, 6, 1, 2, 7, 6, 6, 8]);
}

#[test]
fn a_runtime_error_stops_at_its_line() {
    let cases = [
        ("float a[2];\na[two] = 1.;", (RuntimeError::Index { index: 2, count: 2 }, 2)),
        ("int i = 0;\n\ni = 1 / i;", (RuntimeError::DivisionByZero, 3)),
        ("\nwhile (true) {}", (RuntimeError::OutOfFuel, 2)),
        ("\nfor (;;) ;", (RuntimeError::OutOfFuel, 2)),
        ("\nif (two < 0) return vec4(0);", (RuntimeError::NoReturn, 2)),
    ];
    for (body, error) in cases {
        assert_eq!(run(&instantiate(&format!("vec4 f() {{ {body} }}")).unwrap()).0, Err(error), "{body}");
    }
}

#[test]
fn a_compile_error_marks_its_span_and_explains_the_cause() {
    let doubled = String::from_iter((0..30).map(|i| format!("#define A{i} A{0} A{0}\n", i + 1)));
    let cases = [
        ("float x = 1.0\n return vec4(x);", "1.0", "; seems to be missing"),
        ("return vec4(one)；", "；", "only looks like ;"),
        ("return vec4(normalise(one));", "normalise(one)", "Did you mean “normalize”"),
        ("return pow(vec4(one), one);", "pow(vec4(one), one)", "write vec3(x)"),
        ("int i = one; return vec4(i);", "i = one", "float, where int is needed"),
        ("return vec3(one);", "vec3(one)", "vec3, where vec4 is needed"),
        ("return vec4(one) + vec3(one);", "vec4(one) + vec3(one)", "does not take vec4 and vec3"),
        ("return vec4(one % 2.);", "one % 2.", "mod(a, b)"),
        ("if (one) return vec4(0); return vec4(1);", "one", "where bool is needed"),
        ("return vec4((one);", "(", "no partner"),
        ("return f();", "f()", "call itself"),
        ("int a[3], i; a[i++] += 1;", "++", "statement of its own"),
        ("float a[100000][100000][9];", "[", "too large"),
        (&format!("return vec4({});", ["one"; 400].join("+")), "+", "nested too deeply"),
        (&format!("\n{doubled} A0"), "A0", "too large"),
    ];
    let wrong = cases.iter().filter_map(|(body, culprit, words)| {
        let source = format!("vec4 f() {{ {body} }}");
        let error = instantiate(&source).unwrap_err();
        let [english, chinese] = [Language::ENGLISH, Language::CHINESE].map(|it| error.message(&source).localize(it));
        let found = &source[error.span];
        (found != *culprit || !english.contains(words) || chinese.contains(MISSING))
            .then(|| format!("{culprit}: {found}: {english}\n"))
    });
    assert_eq!(String::from_iter(wrong), "");
    assert!(value("vec4 f(); vec4 g() { return f(); } vec4 f() { return g(); }").unwrap_err().contains("call itself"));
    assert!(value("vec3 f() { return vec3(0); }").unwrap_err().contains("must be a function vec4 f()"));
}

#[test]
fn mangled_code_is_refused_or_runs() {
    let mut rng = Rng::with_seed(19);
    let sources = Vec::from_iter(KNOWN.iter().map(|(before, body, _)| format!("{before} vec4 f() {{ {body} }}")));
    let pieces = Vec::from_iter(sources.iter().map(|it| Vec::from_iter(super::lexer::lex(it).map(|token| token.text))));
    let all = pieces.concat();
    let mut compiled = 0;
    for _ in 0..20_000 {
        let mut tokens = rng.choice(&pieces).unwrap().clone();
        for _ in 0..rng.u32(1..3) {
            let at = rng.u32(..tokens.len() as u32) as usize;
            tokens[at] = if rng.u32(..5) == 0 { String::new() } else { format!(" {} ", rng.choice(&all).unwrap()) };
        }
        let source = tokens.concat();
        let outcome = std::panic::catch_unwind(|| instantiate(&source).map(|instance| run(&instance)));
        match outcome.unwrap_or_else(|_| panic!("{source}")) {
            Ok(_) => compiled += 1,
            Err(error) => assert!(source.get(error.span).is_some(), "{source}"),
        }
    }
    assert!(compiled > 1000, "{compiled}");
}

/// The variables of a random program.
#[derive(Clone, Default)]
struct Variables {
    v: [f32; 4],
    a: [i32; 3],
    calls: i32,
}

/// A piece of GLSL, and a Rust closure that does the same.
type Snippet<T> = (String, Box<dyn Fn(&mut Variables) -> T>);

fn int_expression(rng: &mut Rng, depth: u32) -> Snippet<i32> {
    match rng.u32(..if depth == 0 { 2 } else { 8 }) {
        0 => {
            let k = rng.i32(0..9);
            (format!("(two + {k})"), Box::new(move |_| 2 + k))
        }
        1 => {
            let i = rng.u8(..3);
            (format!("a[{i}]"), Box::new(move |w| w.a[usize::from(i)]))
        }
        2 => {
            let (text, f) = int_expression(rng, depth - 1);
            (
                format!("a[({text} & 255) % 3]"),
                Box::new(move |w| {
                    let i = (f(w) & 255) % 3;
                    w.a[i as usize]
                }),
            )
        }
        3 => {
            let (c, test) = bool_expression(rng, depth - 1);
            let (x, f) = int_expression(rng, depth - 1);
            let (y, g) = int_expression(rng, depth - 1);
            (format!("({c} ? {x} : {y})"), Box::new(move |w| if test(w) { f(w) } else { g(w) }))
        }
        4 => {
            let (text, f) = float_expression(rng, depth - 1);
            (format!("int(floor({text}))"), Box::new(move |w| f(w).floor() as i32))
        }
        _ => {
            let signs: [Binary<i32>; 4] =
                [("+", i32::wrapping_add), ("-", i32::wrapping_sub), ("*", i32::wrapping_mul), ("^", |a, b| a ^ b)];
            let (sign, both) = rng.choice(signs).unwrap();
            let (x, f) = int_expression(rng, depth - 1);
            let (y, g) = int_expression(rng, depth - 1);
            (format!("({x} {sign} {y})"), Box::new(move |w| both(f(w), g(w))))
        }
    }
}

fn float_expression(rng: &mut Rng, depth: u32) -> Snippet<f32> {
    let (i, j) = (usize::from(rng.u8(..4)), usize::from(rng.u8(..4)));
    let [p, q] = [i, j].map(|i| &"xyzw"[i..=i]);
    match rng.u32(..if depth == 0 { 2 } else { 7 }) {
        0 => (format!("v.{p}"), Box::new(move |w| w.v[i])),
        1 => (format!("dot(v.{p}{q}, vec2(0.5, -0.25))"), Box::new(move |w| w.v[i] * 0.5 + w.v[j] * -0.25)),
        2 => {
            let (text, f) = int_expression(rng, depth - 1);
            (format!("float({text} & 15)"), Box::new(move |w| (f(w) & 15) as f32))
        }
        3 => {
            let names: [Unary<f32>; 4] = [("sin", f32::sin), ("abs", f32::abs), ("ceil", f32::ceil), ("-", |x| -x)];
            let (name, one) = rng.choice(names).unwrap();
            let (text, f) = float_expression(rng, depth - 1);
            (format!("({name}({text}))"), Box::new(move |w| one(f(w))))
        }
        _ => {
            let forms: [Binary<f32>; 5] = [
                ("(X + Y)", |a, b| a + b),
                ("(X - Y)", |a, b| a - b),
                ("(X * Y)", |a, b| a * b),
                ("max(X, Y)", f32::max),
                ("mix(X, Y, 0.25)", |a, b| a * 0.75 + b * 0.25),
            ];
            let (form, both) = rng.choice(forms).unwrap();
            let (x, f) = float_expression(rng, depth - 1);
            let (y, g) = float_expression(rng, depth - 1);
            (form.replace('X', &x).replace('Y', &y), Box::new(move |w| both(f(w), g(w))))
        }
    }
}

fn bool_expression(rng: &mut Rng, depth: u32) -> Snippet<bool> {
    match rng.u32(..if depth == 0 { 2 } else { 5 }) {
        0 => {
            let (x, f) = float_expression(rng, depth / 2);
            let (y, g) = float_expression(rng, depth / 2);
            (format!("({x} < {y})"), Box::new(move |w| f(w) < g(w)))
        }
        1 => (
            "odd()".to_owned(),
            Box::new(|w| {
                w.calls += 1;
                w.calls % 2 == 1
            }),
        ),
        form => {
            let (x, f) = bool_expression(rng, depth - 1);
            let (y, g) = bool_expression(rng, depth - 1);
            match form {
                2 => (format!("({x} && {y})"), Box::new(move |w| f(w) && g(w))),
                3 => (format!("({x} || {y})"), Box::new(move |w| f(w) || g(w))),
                _ => (format!("(!{x} ^^ {y})"), Box::new(move |w| f(w) == g(w))),
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Next,
    Break,
    Continue,
}

fn statement(rng: &mut Rng, depth: u32, in_loop: bool) -> Snippet<Flow> {
    let i = usize::from(rng.u8(..3));
    let (c, test) = bool_expression(rng, 2);
    match rng.u32(..if depth == 0 { 4 } else { 9 }) {
        0 if in_loop => {
            let (word, flow) = rng.choice([("break", Flow::Break), ("continue", Flow::Continue)]).unwrap();
            (format!("if ({c}) {word};"), Box::new(move |w| if test(w) { flow } else { Flow::Next }))
        }
        0 | 1 => {
            let (text, f) = int_expression(rng, 3);
            (
                format!("a[{i}] += {text};"),
                Box::new(move |w| {
                    w.a[i] = w.a[i].wrapping_add(f(w));
                    Flow::Next
                }),
            )
        }
        2 | 3 => {
            let (text, f) = float_expression(rng, 3);
            (
                format!("shift(v, clamp({text}, -9.0, 9.0));"),
                Box::new(move |w| {
                    w.v = [w.v[1], w.v[2], w.v[3], f(w).clamp(-9.0, 9.0)];
                    Flow::Next
                }),
            )
        }
        4 | 5 => {
            let (x, f) = block(rng, depth - 1, in_loop);
            let (y, g) = block(rng, depth - 1, in_loop);
            (format!("if ({c}) {{ {x} }} else {{ {y} }}"), Box::new(move |w| if test(w) { f(w) } else { g(w) }))
        }
        form => {
            let (body, f) = block(rng, depth - 1, true);
            let text = match form {
                6 => format!("for (int i = 0; i < 3; i++) {{ {body} }}"),
                7 => format!("{{ int i = 0; while (i++ < 3) {{ {body} }} }}"),
                _ => format!("{{ int i = 0; do {{ {body} }} while (++i < 3); }}"),
            };
            (
                text,
                Box::new(move |w| {
                    for _ in 0..3 {
                        if f(w) == Flow::Break {
                            break;
                        }
                    }
                    Flow::Next
                }),
            )
        }
    }
}

fn block(rng: &mut Rng, depth: u32, in_loop: bool) -> Snippet<Flow> {
    let (texts, all): (Vec<_>, Vec<_>) = (0..rng.u32(1..4)).map(|_| statement(rng, depth, in_loop)).unzip();
    (
        texts.join("\n"),
        Box::new(move |w| all.iter().map(|f| f(w)).find(|&flow| flow != Flow::Next).unwrap_or(Flow::Next)),
    )
}

#[test]
fn random_programs_agree_with_their_own_evaluation() {
    for seed in 0..1500 {
        let (body, evaluate) = block(&mut Rng::with_seed(seed), 3, false);
        let mut variables = Variables { v: [1.0, -2.0, 0.5, 3.0], a: [1, 2, 3], calls: 0 };
        evaluate(&mut variables);
        let source = format!(
            "int calls = 0; bool odd() {{ return ++calls % 2 == 1; }} void shift(inout vec4 v, float x) {{ v = vec4(v.yzw, x); }}
            vec4 f() {{ vec4 v = vec4(1, -2, 0.5, 3); int a[3] = int[3](1, 2, 3);\n{body}
            return vec4(v.x + v.y, v.z - v.w, (a[0] ^ a[1] * 3 ^ a[2] * 5) & 65535, calls); }}"
        );
        let Variables { v, a, calls } = variables;
        let hash = (a[0] ^ a[1].wrapping_mul(3) ^ a[2].wrapping_mul(5)) & 65535;
        assert_eq!(value(&source), Ok([v[0] + v[1], v[2] - v[3], hash as f32, calls as f32]), "{source}");
    }
}
