//! What a node yields.

use std::rc::Rc;

use super::columns::Columns;
use super::history::ProvenanceId;
use super::rows::RowsId;
use super::selections::SelectionsId;
use crate::graph::{Length, NodeId, Order, Source};

/// What has shaped a value as a whole.
#[derive(Clone, Copy, Debug)]
pub struct Taint {
    pub history: ProvenanceId,
    pub selections: SelectionsId,
}

impl Taint {
    pub const NONE: Self = Self { history: ProvenanceId::BLANK, selections: SelectionsId::NONE };
}

/// Which rows a table holds, and what is known about them.
#[derive(Clone, Debug)]
pub struct RowState {
    pub rows: RowsId,
    /// `None` is the stored order.
    pub order: Option<Order>,
    /// The node that gave the rows that order.
    pub ordered_at: Option<NodeId>,
    pub facts: Rc<Source>,
    pub duplicates: bool,
    /// The resamplings that made these rows. They go with the rows, not with a column taken from them.
    pub resampled: ProvenanceId,
    /// The last node that narrowed the rows. Equal splits give equal rows, and this tells which.
    pub narrowed_at: Option<NodeId>,
}

#[derive(Clone, Debug)]
pub struct Table<'g> {
    pub held: RowState,
    pub columns: Rc<Columns<'g>>,
    /// Holds for every column.
    pub taint: Taint,
    /// The last node that chose among the columns.
    pub picked_at: Option<NodeId>,
    /// The model, if the table holds its predictions.
    pub predicted_by: Option<Rc<Model>>,
}

#[derive(Clone, Debug)]
pub struct Model {
    pub node: NodeId,
    pub input: RowState,
    /// Its input's rows and those of the models that it continues; `None` if it fits nothing.
    pub trained: Option<RowsId>,
    /// What the features hold, before any blurring.
    pub features: ProvenanceId,
    pub label: Option<ProvenanceId>,
    /// The label is read row for row beside the features, so offsets compare.
    pub aligned: bool,
    pub picked_at: Option<NodeId>,
    pub temporal: bool,
    /// How far past its row the label looks.
    pub horizon: Length,
    /// How long after its horizon the label arrives.
    pub label_latency: Length,
}

#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub rows: RowsId,
    pub selections: SelectionsId,
    /// Indexes `Flow::evaluations`.
    pub evaluation: usize,
}

#[derive(Clone, Debug, Default)]
pub enum Value<'g> {
    /// This run does not reach the node, or nothing needs it any more.
    #[default]
    Absent,
    /// A split yields its input; the parts narrow it.
    Table(Table<'g>),
    Given(Rc<[Table<'g>]>),
    /// A fitted transform.
    Learnt(Taint),
    Model(Rc<Model>, Taint),
    Score(Score),
    /// A selection, and the score that won it.
    Selection(Score),
}

impl Value<'_> {
    pub fn taint(&self) -> Taint {
        match self {
            Self::Absent | Self::Given(_) => Taint::NONE,
            Self::Table(Table { taint, .. }) | Self::Learnt(taint) | Self::Model(_, taint) => {
                *taint
            }
            Self::Score(score) | Self::Selection(score) => {
                Taint { selections: score.selections, ..Taint::NONE }
            }
        }
    }
}
