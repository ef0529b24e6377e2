//! The node kinds. Each yields a table, a split, a fitted transform, a model, a score or a selection.

use serde::Deserialize;
use smallvec::SmallVec;

use super::{
    Condition, Filter, Length, NodeId, Order, Part, PredefinedSplit, Slice, Source, Split,
};
use crate::text::Name;

/// Starts the name of a column that is known only by its place in a source.
pub const POSITIONAL_COLUMN_PREFIX: &str = "column #";

#[derive(Clone, Debug)]
pub enum Op {
    Source(Box<Source>),

    /// Yields a split, whose tables are taken out with [`Op::Part`].
    Split {
        input: NodeId,
        split: Box<Split>,
    },
    /// Yields a split too.
    Given(Box<PredefinedSplit>),
    Part {
        split: NodeId,
        part: Part,
    },
    Slice {
        input: NodeId,
        slice: Box<Slice>,
    },
    Filter {
        input: NodeId,
        filter: Filter,
    },
    Reorder {
        input: NodeId,
        order: Order,
    },
    /// The rows of all inputs. If some rows come twice, it is also a resampling.
    Concat {
        inputs: Vec<NodeId>,
    },
    /// The columns of `input` on the rows of `member`, which an earlier concat took in.
    Member {
        input: NodeId,
        member: NodeId,
    },
    /// The rows of `input` that are neither among the rows of `excluded` nor copies of them.
    Exclude {
        input: NodeId,
        excluded: Vec<NodeId>,
    },
    /// Ends a loop: a fold's test rows become the rows of all folds. Other rows pass unchanged.
    Gather {
        input: NodeId,
    },
    Resample {
        input: NodeId,
        operator: Name,
    },

    /// Yields what a transform or a statistic learns from `input`.
    Fit {
        input: NodeId,
        operator: Operator,
    },
    /// As `Fit`, for a statistic that is taken for each entity on its own.
    FitPerEntity {
        input: NodeId,
        operator: Operator,
    },
    /// Changes every column of `input` by a fitted transform, a model's weights or a selection.
    Apply {
        input: NodeId,
        fitted: NodeId,
    },
    /// A transform that learns nothing.
    Map {
        input: NodeId,
        operator: Name,
        looks_ahead: bool,
        dedups: bool,
    },

    /// Adds or replaces one column.
    Derive {
        input: NodeId,
        column: Name,
        formula: Box<Formula>,
    },
    /// Moves or windows every column; `formula.of` is empty.
    Shift {
        input: NodeId,
        formula: Box<Formula>,
    },
    Drop {
        input: NodeId,
        columns: Vec<Name>,
    },
    Keep {
        input: NodeId,
        columns: Vec<Name>,
    },
    /// Keeps some columns, or mixes them, in a way that is not known.
    ForgetColumns {
        input: NodeId,
    },
    /// Each row now stands for a whole group, so entities and copies no longer repeat.
    Aggregate {
        input: NodeId,
    },
    /// Keeps the columns that hold numbers.
    Numeric {
        input: NodeId,
    },
    /// Adds or replaces a column with all of `value`. With no name, it may be any column.
    Assign {
        input: NodeId,
        column: Option<Name>,
        value: NodeId,
    },
    /// The first input's rows, with the columns of all, matched by position.
    ConcatColumns {
        inputs: Vec<NodeId>,
    },
    Join(Box<Join>),

    /// Yields a model.
    Train(Box<Train>),
    /// Yields a table that holds only the predictions, on the rows of `input`.
    Predict {
        model: NodeId,
        input: NodeId,
    },
    /// Yields a score. Without `truth`, the labels are the predicted rows' target.
    Score {
        predictions: NodeId,
        truth: Option<NodeId>,
        metric: Option<Name>,
    },
    /// Predictions that leave the program unscored, as a submission does.
    ExportPredictions {
        predictions: NodeId,
    },
    /// Yields a selection.
    Select(Box<Select>),
    /// Yields the score with which a selection was won.
    BestScore {
        selection: NodeId,
    },
    /// Yields `value`, of any kind, as shaped by a selection.
    Attach {
        value: NodeId,
        selection: NodeId,
    },
    /// Yields the first option whose condition holds.
    Phi {
        options: Vec<(Condition, NodeId)>,
    },
}

/// What a transform takes from the rows that it is fitted on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Learns {
    Nothing,
    Categories,
    Features,
    Labels,
}

#[derive(Clone, Debug)]
pub struct Operator {
    pub name: Name,
    pub learns: Learns,
    /// Neither the catalog nor the user says what it learns.
    pub assumed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Window {
    /// Ends at the shifted row. One row is a plain shift.
    Trailing(Length),
    Centred(Length),
    /// Every row before this one, or up to the shifted row.
    Past,
    /// Every row up to and with the shifted row.
    Expanding,
    /// Every row of the input.
    All,
}

#[derive(Clone, Debug)]
pub struct Formula {
    pub of: Vec<Name>,
    /// Positive looks back, as in pandas.
    pub shift: Length,
    pub window: Window,
    pub by: Vec<Name>,
}

/// The rows of `left` with the columns of `tables`, matched by `key`.
#[derive(Clone, Debug)]
pub struct Join {
    pub left: NodeId,
    pub tables: Vec<NodeId>,
    pub key: Vec<Name>,
    pub asof: bool,
}

#[derive(Clone, Debug)]
pub struct Train {
    pub operator: Name,
    /// Every column of it but its source's target is a feature.
    pub input: NodeId,
    /// Without it, the label is the source's target.
    pub label: Option<NodeId>,
    /// Choices that set the model up.
    pub params: Vec<NodeId>,
    /// The rows that decide when to stop.
    pub early_stopping: Option<NodeId>,
    /// Whether the score on those rows counts as shown; see [`Select::published`].
    pub stopping_published: bool,
    /// A model that this one continues or calibrates.
    pub from: Option<NodeId>,
    /// It keeps what it learnt in earlier folds.
    pub outlives_fold: bool,
    /// False for a forecast that learns nothing.
    pub fits: bool,
    /// Its label is known to be a number.
    pub regression: bool,
}

impl Train {
    pub fn new(operator: impl Into<Name>, input: NodeId) -> Self {
        Self {
            operator: operator.into(),
            input,
            label: None,
            params: Vec::new(),
            early_stopping: None,
            stopping_published: true,
            from: None,
            outlives_fold: false,
            fits: true,
            regression: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Select {
    pub scores: Vec<NodeId>,
    pub candidates: Option<u64>,
    /// The winning score is a result, unless a later score takes its place.
    pub published: bool,
}

impl Op {
    /// The nodes that this one reads, its main input first.
    pub fn inputs(&self) -> SmallVec<NodeId, 4> {
        match self {
            Self::Source(_) => SmallVec::new(),
            Self::Split { input, .. }
            | Self::Part { split: input, .. }
            | Self::Slice { input, .. }
            | Self::Filter { input, .. }
            | Self::Reorder { input, .. }
            | Self::Gather { input }
            | Self::Resample { input, .. }
            | Self::Fit { input, .. }
            | Self::FitPerEntity { input, .. }
            | Self::Map { input, .. }
            | Self::Derive { input, .. }
            | Self::Shift { input, .. }
            | Self::Drop { input, .. }
            | Self::Keep { input, .. }
            | Self::ForgetColumns { input }
            | Self::Numeric { input }
            | Self::Aggregate { input }
            | Self::ExportPredictions { predictions: input }
            | Self::BestScore { selection: input } => SmallVec::from([*input]),
            Self::Member { input, member: other }
            | Self::Apply { input, fitted: other }
            | Self::Assign { input, value: other, .. }
            | Self::Predict { input, model: other }
            | Self::Attach { value: input, selection: other } => SmallVec::from([*input, *other]),
            Self::Concat { inputs } | Self::ConcatColumns { inputs } => inputs.as_slice().into(),
            Self::Exclude { input, excluded } => {
                [input].into_iter().chain(excluded).copied().collect()
            }
            Self::Given(given) => given.parts.iter().map(|part| part.1).collect(),
            Self::Join(join) => {
                [join.left].into_iter().chain(join.tables.iter().copied()).collect()
            }
            Self::Train(train) => {
                [Some(train.input), train.label, train.early_stopping, train.from]
                    .into_iter()
                    .flatten()
                    .chain(train.params.iter().copied())
                    .collect()
            }
            Self::Score { predictions, truth, .. } => {
                [*predictions].into_iter().chain(*truth).collect()
            }
            Self::Select(select) => select.scores.as_slice().into(),
            Self::Phi { options } => options.iter().map(|option| option.1).collect(),
        }
    }
}
