//! A diagram as a Mermaid flowchart.

use std::fmt::Write;

use super::{Diagram, EdgeKind, Kind, Nest, StatusStyle};
use crate::graph::Part;

const ZERO_WIDTH_SPACE: &str = "#8203;";

/// `text` for a quoted label. Mermaid finds Markdown, HTML, icons, maths and even statements in
/// those, so whatever could start one is given by its code.
fn escape(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let mut escaped = String::new();
    for (at, &c) in chars.iter().enumerate() {
        let is_word = |at: Option<usize>| at.and_then(|at| chars.get(at)?.is_alphanumeric().into());
        let is_inner = [at.checked_sub(1), Some(at + 1)].map(is_word) == [Some(true); 2];
        let is_inert = match c {
            ' ' => at > 0 && !escaped.ends_with("direction"),
            '_' | '-' => is_inner,
            '.' => is_inner && !escaped.ends_with("www"),
            ',' => true,
            _ => c.is_alphanumeric() || !(c.is_ascii() || c.is_whitespace()),
        };
        if is_inert {
            escaped.push(c);
        } else {
            let _ = write!(escaped, "#{};", c as u32);
        }
        // Mermaid 11 looks for `$$`, `\n`, `:fa-` and its own placeholders after it has read the codes.
        if matches!(c, '$' | '\\' | 'ﬂ' | '¶')
            || (c == ':' && chars[at + 1..].starts_with(&['f', 'a']))
        {
            escaped.push_str(ZERO_WIDTH_SPACE);
        }
    }
    escaped
}

impl Diagram {
    pub fn mermaid(&self) -> String {
        let mut out = String::from("flowchart TD\n");
        for (indent, nest) in self.nesting() {
            out += &indent;
            let _ = match nest {
                Nest::Open(at) => {
                    writeln!(out, "subgraph loop{at}[\"↻ {}\"]", escape(&self.loops[at].label))
                }
                Nest::Close => writeln!(out, "end"),
                Nest::DiagramNode(at) => {
                    let card = &self.cards[at];
                    let lines: Vec<_> = card.lines().map(|line| escape(&line)).collect();
                    let (open, close) = match card.kind {
                        Kind::Source => ("[(", ")]"),
                        Kind::Split => ("{{", "}}"),
                        Kind::Score | Kind::CrossValidation => ("([", "])"),
                        _ => ("(", ")"),
                    };
                    let (title, rest) = (&lines[0], lines[1..].join("<br>"));
                    writeln!(out, "n{at}{open}\"<b>{title}</b><br>{rest}\"{close}")
                }
            };
        }
        for arrow in &self.arrows {
            let line = match arrow.cargo.part() {
                Some(Part::Train) => "==>",
                Some(Part::Validation | Part::Test) => "-.->",
                None => "-->",
            };
            let label = escape(&arrow.label());
            let label = if label.is_empty() { label } else { format!("|\"{label}\"|") };
            let _ = writeln!(out, "  n{} {line}{label} n{}", arrow.from, arrow.to);
        }
        if let Some(omission) = self.omission() {
            let _ = writeln!(out, "  omission>\"{}\"]", escape(&omission));
        }
        self.mermaid_styles(&mut out);
        out
    }

    fn mermaid_styles(&self, out: &mut String) {
        let list = |prefix: &str, count: usize, is_in: &dyn Fn(usize) -> bool| {
            let members = (0..count).filter(|&at| is_in(at)).map(|at| format!("{prefix}{at}"));
            Some(members.collect::<Vec<_>>().join(",")).filter(|list| !list.is_empty())
        };
        for cargo in EdgeKind::ALL.into_iter().filter(|cargo| cargo.part().is_some()) {
            if let Some(arrows) = list("", self.arrows.len(), &|at| self.arrows[at].cargo == cargo)
            {
                let colour = cargo.colour();
                let _ = writeln!(out, "  linkStyle {arrows} stroke:{colour},stroke-width:3px");
            }
        }
        for status_style in [StatusStyle::Bad, StatusStyle::Warning, StatusStyle::Good] {
            let has_tone = |at: usize| self.cards[at].get_style() == Some(status_style);
            if let Some(cards) = list("n", self.cards.len(), &has_tone) {
                let (name, (border, fill)) = (status_style.name(), status_style.colours());
                let _ =
                    writeln!(out, "  classDef {name} stroke:{border},fill:{fill},color:#18212e");
                let _ = writeln!(out, "  class {cards} {name}");
            }
        }
        for at in 0..self.loops.len() {
            let _ = writeln!(out, "  style loop{at} fill:#6b5bd212,stroke:#6b5bd2");
        }
    }
}
