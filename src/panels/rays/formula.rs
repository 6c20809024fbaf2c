//! I = local + kr·Ir + kt·It for the current ray, filled in as its values return.

use super::{Inspected, tone};
use crate::{
    algorithms::raytrace::{Kind, exhibits::share},
    base::{Rgb, number, text},
    exhibit::{Formula, Panel, PanelContext, Tone},
};

pub fn panel(cx: &PanelContext) -> Option<Panel> {
    Inspected::panel(cx, |inspected| {
        let (tree, at) = (&inspected.tree, inspected.current());
        let (node, rgb) = (&tree.nodes[at], |color| number::rgb(color, 3));
        let once = |time, color| if inspected.knows(time) { rgb(color).to_string() } else { "?".to_owned() };
        // Each row is a tone, a name in TeX and in plain text, and what the name comes to.
        let mut rows: Vec<(Tone, [&str; 2], String)> = Vec::new();
        let has_terms = node.hit.is_some() || !inspected.knows(node.met);
        rows.extend(has_terms.then(|| (Tone::Ink, [r"\mathrm{local}", "local"], once(node.lit, node.sum.local))));
        let terms = [(Kind::Reflected, ["k_r I_r", "kr·Ir"]), (Kind::Transmitted, ["k_t I_t", "kt·It"])];
        for (kind, names) in terms.into_iter().filter(|_| has_terms) {
            let (k, child) =
                (node.sum.share(kind), tree.children(at).find(|&child| tree.nodes[child].index.kind() == kind));
            let value = match child.map(|child| &tree.nodes[child]) {
                _ if !inspected.knows(node.lit) => "?".to_owned(),
                None => "0".to_owned(),
                Some(child) if !inspected.knows(child.returned) => format!("{} × ?", share(k)),
                Some(child) if rgb(k * child.color).is_grey() => {
                    format!("{} × {} = {}", share(k), rgb(child.color), rgb(k * child.color))
                }
                Some(child) => format!("{} × {}", share(k), rgb(child.color)),
            };
            rows.push((tone(kind), names, value));
        }
        rows.push((Tone::Accent, ["I", "I"], once(node.returned, node.color)));

        let symbols = format!(
            r"I = \mathrm{{local}} + {} + {}",
            Tone::Reflected.tex("k_r I_r"),
            Tone::Transmitted.tex("k_t I_t")
        );
        let mut formula = Formula::default().line(symbols, "I = local + kr·Ir + kt·It");
        let typeset = |(tone, [name, _], value): &(Tone, [&str; 2], String)| {
            let value = value.replace('×', r"\times").replace('?', r"{\,?}");
            format!("{} &{}", tone.tex(name), tone.tex(format!("{{}}= {value}")))
        };
        let aligned: Vec<String> = rows.iter().map(typeset).collect();
        formula.lines.push(format!(r"\begin{{aligned}} {} \end{{aligned}}", aligned.join(r" \\ ")));
        formula.plain.extend(rows.iter().map(|(_, [_, name], value)| format!("{name:>5} = {value}").into()));

        let outcome = inspected.outcome(node).unwrap_or("?".into());
        let heading = text!("tree-heading", ray = node.index.name(), level = node.index.level(), outcome = outcome);
        let sum = node.sum;
        let colors: [(&str, Rgb); 4] =
            [("local", sum.local), ("ir", sum.reflected), ("it", sum.transmitted), ("total", node.color)];
        colors
            .into_iter()
            .fold(Panel::note(heading).with(formula), |panel, (name, color)| panel.fact(name, rgb(color)))
            .fact("kr", share(sum.kr))
            .fact("kt", share(sum.kt))
            .fact("weight", number::short(node.weight.max_element()))
            .fact("ray", node.index.name())
    })
}
