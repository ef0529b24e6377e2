//! A diagram as SVG. Text stays text, and colours come from a style sheet.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::layout::{Layout, Rect, Route};
use super::{Diagram, DiagramEdge, DiagramNode, EdgeKind, Kind};
use crate::graph::Part;
use crate::report::escape::{visible, xml};

pub const STYLE: &str = include_str!("diagram.css");

/// The widths of a column of text, as `diagram.css` sets it in the widest common fonts.
const TITLE_COLUMN: f32 = 7.9;
const SMALL_COLUMN: f32 = 6.2;
const PADDING: f32 = 14.0;
const TEXT_HEIGHT: f32 = 46.0;
const LINE: f32 = 18.0;
const TAB_HEIGHT: f32 = 18.0;
const TAB_WIDTH: f32 = 74.0;
const LEGEND_WIDTH: f32 = 560.0;

/// What leaves a card, from left to right.
type Outlets = Vec<EdgeKind>;

/// Whether a card names the parts that leave it, in tabs along its lower edge.
fn has_tabs(card: &DiagramNode, outlets: &Outlets) -> bool {
    matches!(card.kind, Kind::Split | Kind::Cut | Kind::Source)
        && !outlets.is_empty()
        && outlets.iter().all(|cargo| cargo.part().is_some())
}

fn size(card: &DiagramNode, outlets: &Outlets) -> (f32, f32) {
    let tabs = if has_tabs(card, outlets) { outlets.len() as f32 } else { 0.0 };
    let small = card.flags.iter().map(|flag| flag.label().width() + 3).chain([card.detail.width()]);
    let text = (card.title.width() as f32 * TITLE_COLUMN)
        .max(small.max().unwrap_or(0) as f32 * SMALL_COLUMN);
    let width = (text + 2.0 * PADDING).max(tabs * TAB_WIDTH).max(120.0);
    let height = TEXT_HEIGHT + card.flags.len() as f32 * LINE + tabs.min(1.0) * TAB_HEIGHT;
    ((width / 2.0).ceil() * 2.0, height)
}

/// The middle of the `at`th of `count` equal stretches of `width` around `centre`.
fn spread(centre: f32, width: f32, at: usize, count: usize) -> f32 {
    (centre + width * ((at as f32 + 0.5) / count as f32 - 0.5)).round()
}

fn rect(out: &mut String, class: &str, Rect { x, y, width, height }: Rect, radius: u8) {
    let _ = write!(
        out,
        r#"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>"#
    );
}

fn text(out: &mut String, class: &str, x: f32, y: f32, text: &str) {
    let _ = write!(out, r#"<text class="{class}" x="{x}" y="{y}">{}</text>"#, xml(text));
}

impl Diagram {
    /// The drawing for a page that holds [`STYLE`].
    pub fn svg(&self, name: &str) -> String {
        let (width, height, body) = self.shapes();
        format!(
            r#"<svg class="diagram" role="img" aria-label="{}" viewBox="0 0 {width} {height}" style="--width:{width}px;--height:{height}px">{body}</svg>"#,
            xml(name)
        )
    }

    /// The drawing as a file of its own, with its legend.
    pub fn svg_file(&self, name: &str) -> String {
        let (drawn, top, body) = self.shapes();
        let (width, height) = (drawn.max(LEGEND_WIDTH), top + 56.0);
        let mut out = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="diagram" width="{width}" height="{height}" viewBox="0 0 {width} {height}"><title>{}</title><style>{STYLE}</style>"#,
            xml(&visible(name))
        );
        rect(&mut out, "paper", Rect { x: 0.0, y: 0.0, width, height }, 0);
        let _ = write!(out, r#"<g transform="translate({})">{body}</g>"#, (width - drawn) / 2.0);
        for (at, cargo) in EdgeKind::ALL.into_iter().enumerate() {
            let (x, y) = (width / 2.0 - 255.0 + at as f32 * 108.0, top + 16.0);
            let (class, name) = (cargo.name(), Self::legend(cargo));
            let line = format!(r#"<path class="line" d="M{x} {y}h28"/>"#);
            let _ = write!(out, r#"<g class="arrow {class}">{line}</g>"#);
            text(&mut out, "detail key", x + 35.0, y + 4.0, name);
        }
        text(&mut out, "detail", width / 2.0, top + 42.0, &self.omission().unwrap_or_default());
        out + "</svg>\n"
    }

    pub fn legend(cargo: EdgeKind) -> &'static str {
        match cargo {
            EdgeKind::Rows(None) => "all rows",
            EdgeKind::Rows(Some(Part::Train)) => "training",
            _ => cargo.name(),
        }
    }

    fn shapes(&self) -> (f32, f32, String) {
        let mut outlets = vec![Outlets::new(); self.cards.len()];
        for arrow in &self.arrows {
            if let Err(at) = outlets[arrow.from].binary_search(&arrow.cargo) {
                outlets[arrow.from].insert(at, arrow.cargo);
            }
        }
        let sizes: Vec<_> = self.cards.iter().zip(&outlets).map(|(c, o)| size(c, o)).collect();
        let offset = |&DiagramEdge { from, cargo, .. }: &DiagramEdge| {
            let (own, count) = (&outlets[from], outlets[from].len());
            let width =
                if has_tabs(&self.cards[from], own) { sizes[from].0 } else { count as f32 * 24.0 };
            spread(0.0, width, own.partition_point(|&other| other < cargo), count)
        };
        let offsets: Vec<_> = self.arrows.iter().map(offset).collect();
        let layout = Layout::of(self, &sizes, &offsets);
        let start =
            |(arrow, offset): (&DiagramEdge, f32)| layout.cards[arrow.from].centre() + offset;
        let starts: Vec<_> = self.arrows.iter().zip(offsets).map(start).collect();
        let ends = self.inlets(&layout, &starts);

        let (mut out, mut labels) = (String::new(), String::new());
        for (inner, &frame) in self.loops.iter().zip(&layout.loops) {
            rect(&mut out, "loop", frame, 12);
            let label = format!("↻ {}", inner.label);
            // The label takes the corner that no arrow runs through.
            let width = label.width() as f32 * SMALL_COLUMN + 2.0 * PADDING;
            let enters = |(arrow, x): (&DiagramEdge, &f32)| {
                (frame.x..frame.x + width).contains(x)
                    && (frame.y..frame.y + 100.0).contains(&layout.cards[arrow.to].y)
            };
            let (class, x) = match self.arrows.iter().zip(&ends).any(enters) {
                true => ("turns right", frame.x + frame.width - 10.0),
                false => ("turns", frame.x + 10.0),
            };
            text(&mut labels, class, x, frame.y + 17.0, &label);
        }
        for (at, arrow) in self.arrows.iter().enumerate() {
            let start = (starts[at], layout.cards[arrow.from].bottom());
            let end = (ends[at], layout.cards[arrow.to].y);
            draw_arrow(arrow, start, end, &layout.routes[at], &mut out, &mut labels);
        }
        out += &labels;
        for (at, card) in self.cards.iter().enumerate() {
            draw_card(card, layout.cards[at], &outlets[at], &mut out);
        }
        (layout.width, layout.height, out)
    }

    /// Where each arrow meets its card, in the order in which they come in.
    fn inlets(&self, layout: &Layout, starts: &[f32]) -> Vec<f32> {
        let comes = |at: usize| layout.routes[at].lane.as_ref().map_or(starts[at], |lane| lane.0);
        let to = |at: usize| self.arrows[at].to;
        let mut order: Vec<_> = (0..starts.len()).collect();
        order.sort_by(|&a, &b| to(a).cmp(&to(b)).then(comes(a).total_cmp(&comes(b))));
        let mut ends = vec![0.0; starts.len()];
        for group in order.chunk_by(|&a, &b| to(a) == to(b)) {
            let frame = layout.cards[to(group[0])];
            let width = (group.len() as f32 * 44.0).min(frame.width - PADDING);
            for (turn, &at) in group.iter().enumerate() {
                let even = spread(frame.centre(), width, turn, group.len());
                // A small bend looks like a mistake.
                ends[at] = if (comes(at) - even).abs() < 16.0 && group.len() < 3 {
                    comes(at)
                } else {
                    even
                };
            }
        }
        ends
    }
}

fn draw_arrow(
    arrow: &DiagramEdge,
    start: (f32, f32),
    end: (f32, f32),
    route: &Route,
    out: &mut String,
    labels: &mut String,
) {
    const HEAD: f32 = 7.0;
    let bend = |from: f32, to: f32, top: f32, bottom: f32| {
        let middle = (top + bottom) / 2.0;
        format!("V{top}C{from} {middle} {to} {middle} {to} {bottom}")
    };
    let (gap, tip) = (&route.first, end.1 - HEAD);
    let (bends, label_at) = match &route.lane {
        Some((x, last)) => (
            bend(start.0, *x, gap.start, gap.end) + &bend(*x, end.0, last.start, last.end - HEAD),
            (*x, (gap.end + last.start) / 2.0),
        ),
        None => (
            bend(start.0, end.0, gap.start, gap.end - HEAD),
            ((start.0 + end.0) / 2.0, (gap.start + gap.end - HEAD) / 2.0),
        ),
    };
    let path = format!("M{} {}{bends}V{tip}", start.0, start.1);

    let _ = write!(
        out,
        r#"<g class="arrow {}"><path class="line" d="{path}"/><path class="head" d="M{} {}l-4.5 -8h9z"/></g>"#,
        arrow.cargo.name(),
        end.0,
        end.1,
    );
    if let Some(skipped) = arrow.skipped() {
        let (width, (x, y)) = ((skipped.len() as f32 * SMALL_COLUMN + 8.0).round(), label_at);

        rect(labels, "skip", Rect { x: x - width / 2.0, y: y - 9.0, width, height: 18.0 }, 9);
        text(labels, "detail", x, y + 4.0, &skipped);
    }
}

fn draw_card(card: &DiagramNode, frame: Rect, outlets: &Outlets, out: &mut String) {
    let status_style = card.get_style().map_or("calm", super::StatusStyle::name);
    let finding = card.flags.iter().find_map(|flag| flag.finding);
    let finding = finding.map(|number| format!(r#" data-finding="{number}""#)).unwrap_or_default();
    let place = xml(&card.place);
    let _ = write!(out, r#"<g class="card {status_style}"{finding}><title>{place}</title>"#);
    let radius = match card.kind {
        Kind::Source => 2,
        Kind::Score | Kind::CrossValidation => 18,
        _ => 7,
    };

    rect(out, "body", frame, radius);
    let centre = frame.centre();
    text(out, "name", centre, frame.y + 20.0, &card.title);
    text(out, "detail", centre, frame.y + 36.0, &card.detail);
    for (line, flag) in card.flags.iter().enumerate() {
        let y = frame.y + TEXT_HEIGHT + 8.0 + line as f32 * LINE;
        text(out, &format!("flag {}", flag.status_style.name()), centre, y, &flag.label());
    }
    if has_tabs(card, outlets) {
        let (width, y) =
            ((frame.width / outlets.len() as f32).floor() - 8.0, frame.bottom() - 19.0);
        for (at, cargo) in outlets.iter().enumerate() {
            let x = spread(centre, frame.width, at, outlets.len());
            let _ = write!(out, r#"<g class="tab {}">"#, cargo.name());
            rect(out, "pill", Rect { x: x - width / 2.0, y, width, height: 15.0 }, 4);
            text(out, "part", x, y + 11.0, cargo.name());
            out.push_str("</g>");
        }
    }
    out.push_str("</g>");
}
