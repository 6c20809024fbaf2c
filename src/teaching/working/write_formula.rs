//! Writes one formula, in symbols or in numbers, with the brackets that it needs.

use super::{
    Definition, Formula, LineId, Quantity, Working,
    formula::{AXES, Function, Operator},
    quantity::{EPSILON, printed},
    symbol_name::FUNCTIONS,
    written::Written,
};
use crate::base::{Language, Text, Value, id, number};

/// How tightly a piece holds together, which decides whether it needs brackets as an operand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Binding {
    Logic,
    Comparison,
    Sum,
    /// A negative number, a negation, or a symbol such as N·L.
    Signed,
    Product,
    Power,
    Atom,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operands {
    Symbols,
    Numbers,
}

#[derive(Clone, Copy)]
pub(super) struct Writer<'a> {
    pub(super) working: &'a Working,
    pub(super) language: Language,
    pub(super) operands: Operands,
}

impl Writer<'_> {
    /// Writes a comparison as one chain, with the numbers on the inside: "d = 3 > 2 = z".
    pub(super) fn reason(&self, reason: &Formula) -> Written {
        let Formula::Binary(operator, left, right) = reason else { return self.formula(reason).0 };
        let numbers = Writer { operands: Operands::Numbers, ..*self };
        let chain = |mut forms: Vec<Written>| {
            forms.dedup_by_key(|form| form.plain.clone());
            Written::join(forms, " = ", " = ")
        };
        let with_value = |chain: Written| match numbers.value_to_compare(left) {
            Some((value, is_rounded)) => chain.equated_to(value, is_rounded),
            None => chain,
        };
        if *operator == Operator::Equal {
            return with_value(chain(vec![self.formula(left).0, self.formula(right).0, numbers.formula(left).0]));
        }
        let left = with_value(chain(vec![self.formula(left).0, numbers.formula(left).0]));
        let right_chain = chain(vec![numbers.formula(right).0, self.formula(right).0]);
        let right = match numbers.value_to_compare(right) {
            Some((value, is_rounded)) => value.equated_to(right_chain, is_rounded),
            None => right_chain,
        };
        let [tex, plain] = comparison_sign(*operator);
        Written::join([left, right], tex, plain)
    }

    /// Returns one side of a comparison as a decimal, and whether that is rounded, unless it is a decimal already.
    fn value_to_compare(&self, side: &Formula) -> Option<(Written, bool)> {
        let exact @ Quantity::Number(_) = self.working.evaluate_as_printed(side) else { return None };
        let decimal = self.working.value_to_print(side).in_decimals();
        let is_decimal = self.formula(side).0.plain.trim_start_matches('−').parse::<f64>().is_ok();
        let is_named = matches!(side, Formula::Line(_)) && decimal == exact;
        let is_needed = !is_decimal && !is_named && !self.working.gives_angle(side);
        is_needed.then(|| (self.quantity(&decimal).0, decimal.distance(&exact) > EPSILON))
    }

    pub(super) fn line(&self, line: LineId) -> (Written, Binding) {
        match (self.operands, &self.working[line].symbol, &self.working[line].definition) {
            (Operands::Symbols, Text::Literal(symbol), _) => literal_symbol(symbol),
            (Operands::Symbols, words, _) => (Written::words(&words.localize(self.language)), Binding::Product),
            (Operands::Numbers, _, Definition::Given(value)) => self.value(value),
            (Operands::Numbers, ..) => match self.working.value(line) {
                &Quantity::Number(angle) if self.working[line].is_angle => self.value(&printed(angle).degrees().into()),
                other => self.quantity(other),
            },
        }
    }

    pub(super) fn quantity(&self, quantity: &Quantity) -> (Written, Binding) {
        match quantity {
            Quantity::Columns(columns) => (write_columns(columns), Binding::Atom),
            other => self.value(&other.to_value()),
        }
    }

    fn value(&self, value: &Value) -> (Written, Binding) {
        match value {
            // A list that is longer than any vector must be able to break across lines.
            Value::List(items) if items.len() > 4 => {
                let list = Written::join(items.iter().map(|item| self.value(item).0), r", \quad ", ", ");
                (list.between(["(", ")"], ["(", ")"]), Binding::Atom)
            }
            Value::List(items) => {
                (Written::list(items.iter().map(|item| self.value(item).0)).bracketed(), Binding::Atom)
            }
            _ if value.as_number().is_some() => write_number(&value.localize(self.language)),
            _ => (Written::words(&value.localize(self.language)), Binding::Atom),
        }
    }

    /// Writes an operand, in brackets if it holds together less tightly than `least`.
    fn operand(&self, formula: &Formula, least: Binding) -> Written {
        let (written, binding) = self.formula(formula);
        if binding < least { written.bracketed() } else { written }
    }

    pub(super) fn formula(&self, formula: &Formula) -> (Written, Binding) {
        match formula {
            Formula::Constant(constant) => self.quantity(constant),
            &Formula::Line(line) => self.line(line),
            Formula::Negated(operand) => match self.operand(operand, Binding::Product) {
                zero if zero.plain == "0" => (zero, Binding::Atom),
                other => (other.between(["-", ""], ["−", ""]), Binding::Signed),
            },
            Formula::Binary(operator, left, right) => self.binary(*operator, left, right),
            Formula::Call(function, operands) => self.call(*function, operands),
            Formula::Component(vector, index) if self.operands == Operands::Symbols => {
                let axis = AXES.get(*index).map_or_else(|| (index + 1).to_string(), |&axis| axis.into());
                let vector = self.operand(vector, Binding::Atom);
                (vector.between(["{", &format!("}}_{{{axis}}}")], ["", &format!(".{axis}")]), Binding::Atom)
            }
            Formula::Component(..) | Formula::When(_) => self.quantity(&self.working.evaluate_as_printed(formula)),
        }
    }

    fn binary(&self, operator: Operator, left: &Formula, right: &Formula) -> (Written, Binding) {
        let infix = |tex: &str, plain: &str, [least_left, least_right]: [Binding; 2], binding| {
            (Written::join([self.operand(left, least_left), self.operand(right, least_right)], tex, plain), binding)
        };
        let connect = |word| {
            let word = Written::words(&Text::from(word).localize(self.language)).between([r"\; "; 2], [" "; 2]);
            infix(&word.tex, &word.plain, [Binding::Comparison; 2], Binding::Logic)
        };
        match operator {
            Operator::Add => self.sum(left, [" + "; 2], right),
            Operator::Subtract => self.sum(left, [" - ", " − "], right),
            Operator::Multiply => self.product(left, right),
            Operator::Divide => {
                let tex = format!(r"\frac{{{}}}{{{}}}", self.formula(left).0.tex, self.formula(right).0.tex);
                let (flat, _) = infix("/", "/", [Binding::Power; 2], Binding::Product);
                (Written::new(tex, flat.plain), Binding::Product)
            }
            Operator::Power => {
                let base = self.operand(left, Binding::Atom);
                let exponent = self.formula(right).0.tex;
                let tex = match (left, base.tex.split_once(r"\left(")) {
                    // Books write cosⁿ α. They do not for a negative power, which would be read as the inverse function.
                    (Formula::Call(Function::Sin | Function::Cos | Function::Tan, _), Some((name, angle)))
                        if !exponent.starts_with('-') =>
                    {
                        format!(r"{name}^{{{exponent}}}\left({angle}")
                    }
                    _ => format!("{{{}}}^{{{exponent}}}", base.tex),
                };
                (
                    Written::new(tex, format!("{}^{}", base.plain, self.operand(right, Binding::Atom).plain)),
                    Binding::Power,
                )
            }
            Operator::Dot => infix(r" \cdot ", "·", [Binding::Power; 2], Binding::Signed),
            Operator::Modulo => infix(r" \bmod ", " mod ", [Binding::Power; 2], Binding::Sum),
            Operator::And => connect(id!("working-and")),
            Operator::Or => connect(id!("working-or")),
            comparison => {
                let [tex, plain] = comparison_sign(comparison);
                infix(tex, plain, [Binding::Sum; 2], Binding::Comparison)
            }
        }
    }

    /// Writes a sum or a difference. A constant that is added to an angle is itself in degrees.
    fn sum(&self, left: &Formula, [tex, plain]: [&str; 2], right: &Formula) -> (Written, Binding) {
        let term = |term: &Formula, other: &Formula, least: Binding| match term {
            &Formula::Constant(Quantity::Number(angle)) if angle >= 0.0 && self.working.gives_angle(other) => {
                self.value(&printed(angle).degrees().into()).0
            }
            _ => self.operand(term, least),
        };
        let terms = [term(left, right, Binding::Sum), term(right, left, Binding::Product)];
        (Written::join(terms, tex, plain), Binding::Sum)
    }

    /// Symbols are multiplied by writing them side by side. Numbers and words need a sign between them.
    fn product(&self, left: &Formula, right: &Formula) -> (Written, Binding) {
        let left = self.operand(left, Binding::Product);
        let right = self.operand(right, Binding::Product);
        let needs_sign = self.operands == Operands::Numbers
            || right.plain.starts_with(|c: char| c.is_ascii_digit())
            || left.plain.contains('/')
            || [&left, &right].iter().any(|factor| factor.tex.contains(r"\text"));
        let [tex, plain] = match needs_sign {
            true => [r" \times ", " × "],
            false if number::parse(&left.plain).is_some() => [" ", ""],
            false => [r"\, ", " "],
        };
        (Written::join([left, right], tex, plain), Binding::Product)
    }

    fn call(&self, function: Function, operands: &[Formula]) -> (Written, Binding) {
        let written = || operands.iter().map(|operand| self.formula(operand).0);
        let list = Written::list(written());
        let named = |name: &str| list.clone().bracketed().between([&format!(r"\{name}"), ""], [name, ""]);
        let atom = match function {
            Function::Sqrt => list.between([r"\sqrt{", "}"], ["√(", ")"]),
            Function::Abs => list.between([r"\left|", r"\right|"], ["|", "|"]),
            Function::Floor => list.between([r"\left\lfloor ", r"\right\rfloor "], ["⌊", "⌋"]),
            Function::Ceil => list.between([r"\left\lceil ", r"\right\rceil "], ["⌈", "⌉"]),
            Function::Round => list.bracketed().between([r"\operatorname{round}", ""], ["round", ""]),
            Function::Log2 => list.bracketed().between([r"\log_2", ""], ["log₂", ""]),
            Function::Sin => named("sin"),
            Function::Cos => named("cos"),
            Function::Tan => named("tan"),
            Function::Asin => named("arcsin"),
            Function::Acos => named("arccos"),
            Function::Atan => named("arctan"),
            Function::Min => named("min"),
            Function::Max => named("max"),
            Function::Vector => list.bracketed(),
            Function::Count => {
                // A single condition is tested on each of a list of values.
                let words = if operands.len() == 1 { id!("working-count-values") } else { id!("working-count") };
                let words = Written::words(&Text::from(words).localize(self.language));
                // The list has no brackets round it, so that a long one can break across lines.
                let list = Written::join(written(), r", \quad ", ", ").between(["(", ")"], ["(", ")"]);
                Written::join([words, list], r"\, ", " ")
            }
            Function::Columns => Written::join(written(), r", \ldots, ", ", …, ").between([r"\{", r"\}"], ["{", "}"]),
            Function::Unless => return self.formula(&operands[0]),
            Function::Union => return (Written::join(written(), r" \cup ", " ∪ "), Binding::Sum),
        };
        (atom, Binding::Atom)
    }
}

/// Returns a comparison's sign in TeX and in plain text.
fn comparison_sign(comparison: Operator) -> [&'static str; 2] {
    match comparison {
        Operator::Less => [" < "; 2],
        Operator::LessOrEqual => [r" \le ", " ≤ "],
        Operator::Greater => [" > "; 2],
        Operator::GreaterOrEqual => [r" \ge ", " ≥ "],
        Operator::NotEqual => [r" \ne ", " ≠ "],
        _ => [" = "; 2],
    }
}

/// Writes pixels as a set, since in a formula 3–6 would be read as a subtraction.
fn write_columns(columns: &[u32]) -> Written {
    let pixel = |x: &u32| Written::new(x.to_string(), x.to_string());
    let run = |run: &[u32]| match run {
        [first, _, _, _, .., last] => vec![pixel(first), Written::new(r"\ldots", "…"), pixel(last)],
        _ => run.iter().map(pixel).collect(),
    };
    Written::list(columns.chunk_by(|a, b| a + 1 == *b).flat_map(run)).between([r"\{", r"\}"], ["{", "}"])
}

fn write_number(shown: &str) -> (Written, Binding) {
    let digits = shown.trim_start_matches('−');
    let (tex, binding) = match digits.split_once('/') {
        Some((numerator, denominator)) => (format!(r"\frac{{{numerator}}}{{{denominator}}}"), Binding::Product),
        None => (
            digits.replace(',', "{,}").replace('°', r"^\circ ").replace('%', r"\%").replace('∞', r"\infty "),
            Binding::Atom,
        ),
    };
    if digits == shown {
        (Written::new(tex, shown), binding)
    } else {
        (Written::new(format!("-{tex}"), shown), Binding::Signed)
    }
}

fn literal_symbol(symbol: &str) -> (Written, Binding) {
    let mut tex = symbol.replace('·', r" \cdot ").replace('′', "'").replace('−', "-");
    for function in FUNCTIONS {
        tex = tex.replace(&format!("{function} "), &format!(r"\{function} "));
    }
    let mut plain = String::new();
    let mut depth = 0;
    let mut is_compound = false;
    let mut chars = symbol.chars();
    while let Some(c) = chars.next() {
        if c == '_' {
            let index: String = match chars.next() {
                Some('{') => chars.by_ref().take_while(|&c| c != '}').collect(),
                one => one.into_iter().collect(),
            };
            let subscript = |c: char| char::from_u32('₀' as u32 + c.to_digit(10)?);
            plain += &index.chars().map(subscript).collect::<Option<String>>().unwrap_or_else(|| format!("_{index}"));
            continue;
        }
        if c == '{' || c == '}' {
            continue;
        }
        depth += i32::from(c == '(') - i32::from(c == ')');
        is_compound |= depth == 0 && "·/+−-".contains(c);
        plain.push(c);
    }
    (Written::new(tex, plain), if is_compound { Binding::Signed } else { Binding::Atom })
}
