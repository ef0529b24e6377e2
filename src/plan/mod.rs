//! What `foldlint plan` prints: rows per part and fold, and model fits.

mod json;
mod numbers;
mod table;
mod text;
mod timeline;

use std::io::{self, Write};

use crate::diagnostic::Run;
use crate::flow::size::{Fits, RowRole, Scale, Sizes, SplitSizes, Unknown, extremes};
use crate::graph::{Graph, Length, NodeId, Op, Part, Size};
use crate::report::Theme;

/// A split with more folds is shown by its first and last ones.
const MAX_FOLDS: u64 = 20;
const FOLDS_AT_EACH_END: u64 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Tables and timelines
    #[default]
    Text,
    /// One JSON object
    Json,
}

/// The plan of one spec.
pub struct Plan<'g> {
    sizes: Sizes<'g>,
    fits: Vec<Fits<'g>>,
    all_folds: bool,
}

impl Format {
    pub fn write(
        self,
        plans: &[Plan<'_>],
        run: &Run,
        theme: Theme,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match self {
            Self::Text => text::write(plans, theme, out),
            Self::Json => json::write(plans, run, out),
        }
    }
}

impl<'g> Plan<'g> {
    /// `rows` stands in for each source that states none.
    pub fn new(graph: &'g Graph, rows: Option<u64>, all_folds: bool) -> Self {
        let sizes = Sizes::of(graph, rows);
        Self { fits: sizes.fits(), sizes, all_folds }
    }

    pub fn is_feasible(&self) -> bool {
        self.sizes.divisions.values().all(|division| division.flaw.is_none())
    }

    fn step(&self, node: NodeId) -> &'g str {
        &self.sizes.graph.step_of(node).name
    }

    /// The nodes other than splits that set a number of rows.
    fn tables(&self) -> impl Iterator<Item = (NodeId, &'static str)> {
        let graph = self.sizes.graph;
        graph.nodes().filter_map(|(id, node)| match &node.op {
            Op::Source(_) => Some((id, "source")),
            Op::Concat { .. } => Some((id, "concat")),
            Op::Resample { .. } => Some((id, "resample")),
            Op::Exclude { .. } => Some((id, "exclude")),
            Op::Map { dedups: true, .. } => Some((id, "dedup")),
            &Op::Part { split, .. } if matches!(graph.node(split).op, Op::Given(_)) => {
                Some((id, "given"))
            }
            _ => None,
        })
    }

    /// The number of all fits, and whether that is more than a lower bound.
    fn total(&self) -> (u64, bool) {
        let total = self.fits.iter().map(Fits::at_least).fold(0, u64::saturating_add);
        (total, total < u64::MAX && self.fits.iter().all(|fits| fits.count().is_some()))
    }

    /// Whether a model is trained with a choice that was made on other fits.
    fn is_refit(fits: &Fits<'_>) -> bool {
        !fits.train.params.is_empty() && fits.candidates == Some(1)
    }

    fn shown_folds(&self, folds: u64) -> impl Iterator<Item = u64> + Clone + use<> {
        let each = if self.all_folds || folds <= MAX_FOLDS { folds } else { FOLDS_AT_EACH_END };
        (0..each).chain((folds - each).max(each)..folds)
    }

    fn why(&self, unknown: Unknown) -> String {
        match unknown {
            Unknown::Unstated(node) => format!("`{}` states no `rows`", self.step(node)),
            Unknown::Changed(node) => match &self.sizes.graph.node(node).op {
                Op::Resample { operator, .. } | Op::Map { operator, .. } => {
                    format!("{operator} in `{}` changes the number of rows", self.step(node))
                }
                _ => format!(
                    "the data decides the number of rows of `{}`",
                    self.sizes.graph.name_of(node)
                ),
            },
            Unknown::Duration(node) => {
                format!("`{}` has a duration, and {NO_FREQUENCY}", self.step(node))
            }
            Unknown::PerSeries(node) => format!(
                "the sizes of `{}` apply to each series, and the data decides the number of series",
                self.step(node)
            ),
            Unknown::Infeasible(node) => format!("`{}` cannot be made", self.step(node)),
        }
    }
}

const NO_FREQUENCY: &str = "a duration is a number of rows only with a `frequency` and no `series`";

fn parts(division: &SplitSizes<'_>) -> impl Iterator<Item = Part> + Clone + use<> {
    let validates = division.split.validation.is_some();
    Part::ALL.into_iter().filter(move |&part| part != Part::Validation || validates)
}

/// The least and the most that a part holds of the split's input.
fn share(division: &SplitSizes<'_>, part: Part) -> Option<(f64, f64)> {
    let layout = division.layout.filter(|_| division.scale != Scale::Sketch)?;
    let ends = (0..layout.folds.min(MAX_FOLDS)).chain([layout.folds / 2, layout.folds - 1]);
    let share = |index| layout.fold(index).rows(RowRole::Part(part)) as f64 / layout.rows as f64;
    extremes(ends.map(|index| (share(index) * 1e6).round() / 1e6))
}

/// The length that the settings give a part, whatever the number of rows.
fn stated(division: &SplitSizes<'_>, part: Part) -> Option<Length> {
    let split = division.split;
    let size = match part {
        Part::Train => split
            .window
            .filter(|_| split.method != crate::graph::Method::ExpandingWindow)
            .map(Size::Length),
        Part::Validation => split.validation,
        Part::Test => split.test_size.or(split.step.map(Size::Length)),
    };
    match size? {
        Size::Length(length) => {
            Some(length.in_rows(division.frequency).map_or(length, Length::rows))
        }
        Size::Share(_) | Size::Unknown(_) => None,
    }
}
