//! A pipeline as people draw it: a card per step, an arrow per value, a box per loop.
//!
//! [`Outline`] reads a whole graph once, and cuts each [`Diagram`] from it.

mod blocks;
mod caption;
mod dot;
mod excerpt;
mod layout;
mod mermaid;
mod outline;
mod path;
mod svg;
mod values;

pub use outline::Outline;
pub use svg::STYLE;

use crate::graph::{NodeId, Part, StepId};

/// What a step does. A step that does several of these goes by the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Picks, moves or relabels columns, and learns nothing.
    Plumbing,
    Transform,
    Fit,
    /// Brings tables together.
    Merge,
    /// Divides rows without a splitter.
    Cut,
    Resample,
    Predict,
    Split,
    Source,
    Choice,
    Score,
    Model,
    CrossValidation,
    Search,
}

/// What flows along an arrow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EdgeKind {
    /// Rows, with the use that they were set aside for.
    Rows(Option<Part>),
    /// A fitted transform, a model, a score or a choice.
    Result,
}

impl EdgeKind {
    pub const ALL: [Self; 5] = [
        Self::Rows(None),
        Self::Rows(Some(Part::Train)),
        Self::Rows(Some(Part::Validation)),
        Self::Rows(Some(Part::Test)),
        Self::Result,
    ];

    pub fn part(self) -> Option<Part> {
        match self {
            Self::Rows(part) => part,
            Self::Result => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Rows(part) => part.map_or("rows", Part::name),
            Self::Result => "result",
        }
    }

    /// For formats without a style sheet. These show on white and on black.
    fn colour(self) -> &'static str {
        match self {
            Self::Rows(Some(Part::Train)) => "#2b7fd4",
            Self::Rows(Some(Part::Validation)) => "#009e73",
            Self::Rows(Some(Part::Test)) => "#d98200",
            Self::Rows(None) | Self::Result => "#7d8896",
        }
    }
}

/// How good a piece of news is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StatusStyle {
    Bad,
    Warning,
    Plain,
    Good,
}

impl StatusStyle {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bad => "bad",
            Self::Warning => "wary",
            Self::Plain => "plain",
            Self::Good => "good",
        }
    }

    /// Says the same as the colour, to those who can't see it.
    pub fn sign(self) -> char {
        match self {
            Self::Bad => '✕',
            Self::Warning => '!',
            Self::Plain => '–',
            Self::Good => '✓',
        }
    }

    /// A border, and a fill for dark text.
    fn colours(self) -> (&'static str, &'static str) {
        match self {
            Self::Bad => ("#c4233a", "#fdecee"),
            Self::Warning => ("#9a6700", "#fff6dd"),
            Self::Plain => ("#7d8896", "#f3f5f8"),
            Self::Good => ("#1a7f45", "#e7f6ec"),
        }
    }
}

/// A rule that a step breaks, or the verdict on its score.
#[derive(Clone, Debug)]
pub struct Flag {
    pub status_style: StatusStyle,
    pub text: String,
    /// The finding's number in the report.
    pub finding: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct DiagramNode {
    /// Its own, and those that it calls.
    pub steps: Vec<StepId>,
    /// The scores that this use of the step yields.
    pub scores: Vec<NodeId>,
    pub kind: Kind,
    pub title: String,
    pub detail: String,
    /// Where the step is written.
    pub place: String,
    pub within: Option<usize>,
    pub flags: Vec<Flag>,
}

impl DiagramNode {
    /// Its worst flag's.
    fn get_style(&self) -> Option<StatusStyle> {
        self.flags.iter().map(|flag| flag.status_style).min()
    }

    /// All of its text, line by line.
    fn lines(&self) -> impl Iterator<Item = String> {
        let flags = self.flags.iter().map(Flag::label);
        [self.title.clone(), self.detail.clone()].into_iter().chain(flags)
    }
}

impl Flag {
    fn label(&self) -> String {
        let number = self.finding.map(|number| format!(" ({number})")).unwrap_or_default();
        format!("{} {}{number}", self.status_style.sign(), self.text)
    }
}

/// Always points from an earlier card to a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DiagramEdge {
    pub from: usize,
    pub to: usize,
    pub cargo: EdgeKind,
    /// How many steps on the way are left out.
    pub skips: usize,
}

impl DiagramEdge {
    fn skipped(&self) -> Option<String> {
        (self.skips > 0).then(|| format!("+{}", super::count(self.skips, "step")))
    }

    /// For formats that can't show the rows in any other way.
    fn label(&self) -> String {
        let part = self.cargo.part().map(|part| part.name().to_owned());
        part.into_iter().chain(self.skipped()).collect::<Vec<_>>().join(", ")
    }
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub label: String,
    /// Always an earlier loop.
    pub within: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Diagram {
    pub cards: Vec<DiagramNode>,
    pub arrows: Vec<DiagramEdge>,
    pub loops: Vec<Loop>,
    /// How many steps the whole pipeline has.
    pub steps: usize,
    /// Steps that matter were left out for lack of room.
    pub abridged: bool,
}

impl Diagram {
    /// Says what is left out, if anything is.
    pub fn omission(&self) -> Option<String> {
        let (drawn, steps) = (self.cards.len(), self.steps);
        let which = if self.abridged { "the main ones" } else { "those that shape a result" };
        (drawn < steps).then(|| format!("{drawn} of {steps} steps are drawn: {which}."))
    }

    /// Every card and loop, each loop's members between its `Open` and its `Close`, with its indent.
    fn nesting(&self) -> Vec<(String, Nest)> {
        let mut members = vec![Vec::new(); self.loops.len() + 1];
        let slot = |within: Option<usize>| within.map_or_default(|at| at + 1);
        for (at, card) in self.cards.iter().enumerate() {
            members[slot(card.within)].push(Nest::DiagramNode(at));
        }
        for (at, inner) in self.loops.iter().enumerate() {
            members[slot(inner.within)].push(Nest::Open(at));
        }
        let (mut order, mut stack) = (Vec::new(), Vec::from_iter(members[0].iter().rev().copied()));
        let mut depth = 1;
        while let Some(next) = stack.pop() {
            depth -= usize::from(matches!(next, Nest::Close));
            order.push(("  ".repeat(depth), next));
            if let Nest::Open(at) = next {
                depth += 1;
                stack.push(Nest::Close);
                stack.extend(members[at + 1].iter().rev());
            }
        }
        order
    }
}

#[derive(Clone, Copy)]
enum Nest {
    DiagramNode(usize),
    Open(usize),
    Close,
}
