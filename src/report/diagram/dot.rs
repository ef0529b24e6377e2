//! A diagram for Graphviz.

use std::fmt::Write;

use super::{Diagram, EdgeKind, Kind, Nest, StatusStyle};
use crate::graph::Part;

/// `text` for a quoted label, in which Graphviz reads entities and backslash codes.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

impl Diagram {
    pub fn dot(&self) -> String {
        let mut out = String::from("digraph pipeline {\n");
        let omission = escape(&self.omission().unwrap_or_default());
        let _ = writeln!(out, "  graph [fontname=Helvetica, fontsize=11, label=\"{omission}\"]");
        out += "  node [fontname=Helvetica, fontsize=11, shape=box, style=\"rounded,filled\"]\n";
        out += "  edge [fontname=Helvetica, fontsize=10]\n";

        for (indent, nest) in self.nesting() {
            out += &indent;
            let _ = match nest {
                Nest::Open(at) => {
                    let label = escape(&self.loops[at].label);
                    let look = "labeljust=l, style=rounded, color=\"#6b5bd2\"";
                    writeln!(out, "subgraph cluster_{at} {{ graph [label=\"{label}\", {look}]")
                }
                Nest::Close => writeln!(out, "}}"),
                Nest::DiagramNode(at) => {
                    let card = &self.cards[at];
                    let label = card.lines().map(|line| escape(&line)).collect::<Vec<_>>();
                    let (border, fill) = card.get_style().unwrap_or(StatusStyle::Plain).colours();
                    let shape = if card.kind == Kind::Source { ", shape=cylinder" } else { "" };
                    let look = format!("color=\"{border}\", fillcolor=\"{fill}\"{shape}");
                    writeln!(out, "n{at} [label=\"{}\", {look}]", label.join("\\n"))
                }
            };
        }
        for arrow in &self.arrows {
            let look = match arrow.cargo {
                EdgeKind::Rows(None) => "penwidth=2",
                EdgeKind::Rows(Some(Part::Train)) => "penwidth=3",
                EdgeKind::Rows(Some(Part::Validation)) => "penwidth=2, style=dotted",
                EdgeKind::Rows(Some(Part::Test)) => "penwidth=2, style=dashed",
                EdgeKind::Result => "penwidth=1",
            };
            let (from, to, label, colour) =
                (arrow.from, arrow.to, arrow.label(), arrow.cargo.colour());
            let _ = writeln!(
                out,
                "  n{from} -> n{to} [label=\" {label}\", color=\"{colour}\", {look}]"
            );
        }
        out + "}\n"
    }
}
