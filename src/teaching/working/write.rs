//! Writes a line of working, both as TeX and as plain text.

use super::{
    Definition, Formula, LineId, Quantity, Working,
    evaluate::holds,
    formula::{AXES, Function, Operator, binary},
    quantity::{EPSILON, printed},
    symbol_name::FUNCTIONS,
};
use crate::base::{Language, Text, Value, id, number};
use std::collections::BTreeSet;

/// A piece of mathematics.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Written {
    pub tex: String,
    pub plain: String,
}

impl Written {
    fn new(tex: impl Into<String>, plain: impl Into<String>) -> Self {
        Self { tex: tex.into(), plain: plain.into() }
    }

    fn words(words: &str) -> Self {
        let escaped: String =
            words.chars().map(|c| if "#$%&_{}".contains(c) { format!(r"\{c}") } else { c.into() }).collect();
        // In text, a minus sign would be set as a hyphen.
        match escaped.strip_prefix('−') {
            Some(rest) => Self::new(format!(r"{{-}}\text{{{rest}}}"), words),
            None => Self::new(format!(r"\text{{{escaped}}}"), words),
        }
    }

    /// Puts it between an opening and a closing piece, which are given for TeX and then for plain text.
    fn between(self, [open, close]: [&str; 2], [plain_open, plain_close]: [&str; 2]) -> Self {
        Self::new(format!("{open}{}{close}", self.tex), format!("{plain_open}{}{plain_close}", self.plain))
    }

    fn bracketed(self) -> Self {
        self.between([r"\left(", r"\right)"], ["(", ")"])
    }

    fn join(parts: impl IntoIterator<Item = Self>, tex: &str, plain: &str) -> Self {
        let (texs, plains): (Vec<_>, Vec<_>) = parts.into_iter().map(|part| (part.tex, part.plain)).unzip();
        Self::new(texs.join(tex), plains.join(plain))
    }

    fn list(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, r",\, ", ", ")
    }

    /// Appends an equals sign and another form of the same value.
    fn equated_to(self, other: Self, is_rounded: bool) -> Self {
        let [tex, plain] = if is_rounded { [r" \approx ", " ≈ "] } else { [" = "; 2] };
        Self::join([self, other], tex, plain)
    }
}

/// A line in its parts: `symbol = formula = numbers = value`. A given has no formula, so those parts repeat its value.
#[derive(Clone, Debug, PartialEq)]
pub struct WrittenLine {
    pub symbol: Written,
    pub formula: Written,
    /// The formula with this problem's numbers in place of its symbols.
    pub numbers: Written,
    /// The arithmetic between the numbers and the value, each step with whether it rounds anything.
    steps: Vec<(Written, bool)>,
    pub value: Written,
    /// Why this formula applies, if the line has several: "since d = 3 ≥ 0".
    pub reason: Option<Written>,
    is_rounded: bool,
}

impl WrittenLine {
    /// Returns the line in TeX. It ends in no space, which would keep Markdown from seeing the dollar sign after it.
    pub fn tex(&self) -> String {
        self.whole().tex.trim_end().to_owned()
    }

    pub fn plain(&self) -> String {
        self.whole().plain
    }

    fn whole(&self) -> Written {
        let mut steps = Vec::from([&self.symbol, &self.formula, &self.numbers].map(|part| (part.clone(), false)));
        steps.extend(self.steps.clone());
        steps.dedup_by_key(|(step, _)| step.plain.replace(' ', ""));
        let (symbol, _) = steps.remove(0);
        // A fraction's value is followed by its decimals.
        let value = self.value.plain.split(" ≈ ").next().unwrap_or_default();
        steps.pop_if(|(last, _)| last.plain == value || without_trailing_zeros(&last.plain) == value);
        steps.push((self.value.clone(), self.is_rounded));
        let equation = steps.into_iter().fold(symbol, |chain, (step, is_rounded)| chain.equated_to(step, is_rounded));
        Written::join([equation].into_iter().chain(self.reason.clone()), r", \quad ", ", ")
    }
}

fn without_trailing_zeros(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

/// How much of a line's arithmetic is written.
#[derive(Clone, Copy)]
enum Detail {
    /// The terms of a sum, if there are several products to keep in mind and none needs rounding.
    Brief,
    /// Every step at which a student may have slipped.
    Full,
}

impl Working {
    pub fn write(&self, line: LineId, language: Language) -> WrittenLine {
        self.write_line(line, Detail::Brief, language)
    }

    /// Writes a line with the steps of its arithmetic.
    pub fn write_in_full(&self, line: LineId, language: Language) -> WrittenLine {
        self.write_line(line, Detail::Full, language)
    }

    /// Writes in full how one component of a line's vector comes about.
    pub fn write_component(&self, line: LineId, index: usize, language: Language) -> Option<WrittenLine> {
        let Definition::Computed(formula) = &self[line].definition else { return None };
        let result = Quantity::Number(*self.value(line).numbers().get(index)?);
        let formula = self.component_of(&self.applied(formula, &mut Vec::new()), index);
        Some(self.write_formula(&line.component(index), &formula, &result, Detail::Full, language))
    }

    /// Lists the lines whose symbols appear where this line is written.
    pub fn named_lines(&self, line: LineId) -> BTreeSet<LineId> {
        let Definition::Computed(formula) = &self[line].definition else { return BTreeSet::new() };
        let mut reasons = Vec::new();
        let applied = self.applied(formula, &mut reasons);
        reasons.iter().chain([&applied]).flat_map(Formula::lines).collect()
    }

    fn write_line(&self, line: LineId, detail: Detail, language: Language) -> WrittenLine {
        let symbols = Writer { working: self, language, operands: Operands::Symbols };
        let value = Writer { operands: Operands::Numbers, ..symbols }.line(line).0;
        match &self[line].definition {
            Definition::Computed(formula) => {
                let written = self.write_formula(&line.into(), formula, self.value(line), detail, language);
                if self[line].is_angle { WrittenLine { value, ..written } } else { written }
            }
            Definition::Given(_) => WrittenLine {
                symbol: symbols.line(line).0,
                formula: value.clone(),
                numbers: value.clone(),
                steps: Vec::new(),
                value,
                reason: None,
                is_rounded: false,
            },
        }
    }

    fn write_formula(
        &self,
        symbol: &Formula,
        formula: &Formula,
        result: &Quantity,
        detail: Detail,
        language: Language,
    ) -> WrittenLine {
        let symbols = Writer { working: self, language, operands: Operands::Symbols };
        let numbers = Writer { operands: Operands::Numbers, ..symbols };
        let mut value = numbers.quantity(result).0;
        if result.in_decimals() != *result {
            value = value.equated_to(numbers.quantity(&result.in_decimals()).0, true);
        }
        let mut reasons = Vec::new();
        let applied = self.applied(formula, &mut reasons);
        let exact = self.evaluate_as_printed(formula);
        let step = |depth| {
            let step = self.worked_out(&applied, depth);
            (numbers.formula(&step).0, self.evaluate_as_printed(&step).distance(&exact) > EPSILON)
        };
        let steps = match detail {
            Detail::Full => vec![step(1), step(0)],
            Detail::Brief if self.products_in_sum(&applied) < 2 => Vec::new(),
            Detail::Brief => Vec::from_iter(Some(step(0)).filter(|(_, is_rounded)| !is_rounded)),
        };
        let since = Written::words(&Text::from(id!("working-since")).localize(language));
        let statements = Written::join(reasons.iter().map(|reason| symbols.reason(reason)), r"; \quad ", "; ");
        WrittenLine {
            symbol: symbols.formula(symbol).0,
            formula: symbols.formula(&applied).0,
            numbers: numbers.formula(&applied).0,
            steps,
            value,
            reason: (!reasons.is_empty()).then(|| Written::join([since, statements], r"\; ", " ")),
            is_rounded: exact.distance(result) > EPSILON,
        }
    }

    /// Replaces each choice between formulas by the one that applies, and collects the reasons.
    pub(super) fn applied(&self, formula: &Formula, reasons: &mut Vec<Formula>) -> Formula {
        match formula {
            Formula::Constant(_) | Formula::Line(_) => formula.clone(),
            Formula::Negated(operand) => -self.applied(operand, reasons),
            Formula::Binary(operator, left, right) => {
                binary(*operator, self.applied(left, reasons), self.applied(right, reasons))
            }
            Formula::Call(Function::Unless, operands) => {
                let has_strayed = holds(&self.evaluate_as_printed(&operands[1]));
                self.applied(&operands[if has_strayed { 2 } else { 0 }], reasons)
            }
            Formula::Call(function, operands) => {
                Formula::Call(*function, operands.iter().map(|operand| self.applied(operand, reasons)).collect())
            }
            Formula::Component(vector, index) => self.applied(vector, reasons).component(*index),
            Formula::When(parts) => {
                let [condition, then, otherwise] = &**parts;
                let condition = self.applied(condition, reasons);
                self.add_reasons(&condition, reasons);
                self.applied(if holds(&self.evaluate_as_printed(&condition)) { then } else { otherwise }, reasons)
            }
        }
    }

    /// Adds the true statements that decide a condition, whichever way it turns out.
    fn add_reasons(&self, condition: &Formula, reasons: &mut Vec<Formula>) {
        let outcome = self.evaluate_as_printed(condition);
        let reason = match condition {
            Formula::Binary(Operator::And | Operator::Or, left, right) => {
                for part in [left, right].into_iter().filter(|part| self.evaluate_as_printed(part) == outcome) {
                    self.add_reasons(part, reasons);
                }
                return;
            }
            Formula::Binary(operator, left, right) => Formula::Binary(
                if holds(&outcome) { *operator } else { opposite(*operator) },
                left.clone(),
                right.clone(),
            ),
            other => other.clone().equals(Formula::Constant(outcome)),
        };
        if !reasons.contains(&reason) {
            reasons.push(reason);
        }
    }
}

fn opposite(comparison: Operator) -> Operator {
    match comparison {
        Operator::Less => Operator::GreaterOrEqual,
        Operator::LessOrEqual => Operator::Greater,
        Operator::Greater => Operator::LessOrEqual,
        Operator::GreaterOrEqual => Operator::Less,
        Operator::Equal => Operator::NotEqual,
        _ => Operator::Equal,
    }
}

/// How tightly a piece holds together, which decides whether it needs brackets as an operand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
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
enum Operands {
    Symbols,
    Numbers,
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    working: &'a Working,
    language: Language,
    operands: Operands,
}

impl Writer<'_> {
    /// Writes a comparison as one chain, with the numbers on the inside: "d = 3 > 2 = z".
    fn reason(&self, reason: &Formula) -> Written {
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

    fn line(&self, line: LineId) -> (Written, Binding) {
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

    fn quantity(&self, quantity: &Quantity) -> (Written, Binding) {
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

    fn formula(&self, formula: &Formula) -> (Written, Binding) {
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
