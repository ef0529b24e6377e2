//! The state that library models keep between calls.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::graph::{Bound, Condition, NodeId, Split};
use crate::python::domain::amounts::UNIT;
use crate::python::domain::frame::{Frame, Granularity};
use crate::python::domain::heap::Slot;
use crate::python::domain::scopes::ScopeId;
use crate::python::domain::site::Site;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{Nodes, Scores, Value};
use crate::text::Span;

#[derive(Clone, Debug)]
pub struct Counter {
    pub from: Bound,
    /// How far the end is from the start.
    pub span: Bound,
    /// `None` for steps of one.
    pub stride: Option<Bound>,
}

impl Counter {
    pub fn up_to(span: Bound) -> Self {
        Self { from: Bound::start(), span, stride: None }
    }
}

/// By the unknown that stands for how far each has come.
#[derive(Default)]
pub struct Counters(pub IndexMap<Symbol, Counter, FxBuildHasher>);

impl Counters {
    /// The innermost counter that both ends of a slice keep pace with.
    pub fn find_shared(&self, from: &Bound, to: &Bound) -> Option<(Symbol, &Counter)> {
        let shared = from.terms.iter().filter(|term| term.1 == UNIT && to.terms.contains(term));
        let known = shared.filter_map(|term| self.0.get_full(&Symbol::from_id(term.0)));
        known.max_by_key(|it| it.0).map(|(_, &progress, counter)| (progress, counter))
    }
}

#[derive(Default)]
pub struct DefaultDicts<'a> {
    /// What each calls for a missing item.
    pub factories: FxHashMap<Slot, Value<'a>>,
    /// The one that made an item, which counts as being as old as it.
    pub made_by: FxHashMap<Slot, Slot>,
}

/// What later operations need to know of how tables were made.
#[derive(Default)]
pub struct Tables<'a> {
    /// The sources that are made from a list or a dict in the code.
    pub literal_sources: FxHashSet<NodeId>,
    /// The dataset that a subset was taken from, by the subset's first table.
    pub parent_datasets: FxHashMap<Slot, Value<'a>>,
    /// What has been dealt into folds by hand, by the place where it was.
    pub manual_folds: FxHashMap<Span, Value<'a>>,
    /// The `Split` node of each split of each table, which its parts share.
    pub splits: FxHashMap<(NodeId, Condition, Span, Rc<Split>), NodeId>,
    /// The bins that have been fitted to a column. Their closed right edges are often typed in later.
    pub bins: FxHashMap<Symbol, NodeId>,
    /// The training rows of each forecaster, by its `Train` node.
    pub forecaster_rows: FxHashMap<NodeId, Rc<crate::python::domain::frame::Rows<'a>>>,
    /// The `Shift` nodes that add rows up.
    pub totals: FxHashSet<NodeId>,
    /// The columns that were parsed as dates.
    pub date_columns: FxHashSet<&'a str>,
    /// The moving windows, and the parts of those, by the symbol of their rows.
    pub windows: FxHashSet<Symbol>,
    /// The input and the site of each `Fit` node that reads a window.
    pub window_statistics: FxHashMap<NodeId, (Rc<Frame<'a>>, Site<'a>)>,
    /// Arrays whose first axis runs over several columns of the same rows.
    pub column_stacks: FxHashSet<NodeId>,
    /// The lists that hold several variants of each example, with the site that adds a variant.
    pub augmented_lists: FxHashMap<Slot, Site<'a>>,
    /// The first statistic of the last statement that took one.
    pub statistic: Site<'a>,
}

#[derive(Default)]
pub struct Rankings<'a> {
    /// Lists in order of merit, with the scores that ordered them.
    pub lists: FxHashMap<Slot, Scores>,
    /// Where scores were sorted.
    pub sorts: Vec<Site<'a>>,
}

/// A network's output for a batch. Only a later backward pass tells that this was training.
#[derive(Clone)]
pub struct Pass<'a> {
    pub network: Value<'a>,
    pub input: Rc<Frame<'a>>,
    pub truth: Option<NodeId>,
    /// Its `Predict` and `Score` nodes, which a backward pass withdraws.
    pub nodes: Nodes,
    pub is_training: bool,
}

#[derive(Default)]
pub struct Networks<'a> {
    pub passes: Vec<Pass<'a>>,
    /// The models that go on learning, each with the number of loops begun when it last did.
    pub trained: Vec<(Slot, u32)>,
    /// The model that a checkpoint callback has kept.
    pub checkpoint: Option<Value<'a>>,
    /// The networks whose parameters were read, as an optimizer does.
    pub optimized: FxHashSet<Slot>,
    /// The networks whose weights were loaded from a file.
    pub loaded: FxHashSet<Slot>,
    /// The networks whose output was the start of a backward pass.
    pub returning_loss: FxHashSet<Slot>,
    /// The outermost network whose method is running.
    pub owner: Option<Value<'a>>,
    /// The data module that a trainer used last.
    pub data_module: Option<Value<'a>>,
    /// The arguments of each instance that may be a dataset.
    pub constructor_arguments: FxHashMap<ScopeId, Symbol>,
    /// The rows that are the nodes of one graph, each with the site of its predefined split.
    pub graphs: FxHashMap<Symbol, Site<'a>>,
    /// The rows and the site of each `Score` node.
    pub scored_rows: FxHashMap<NodeId, (Symbol, Site<'a>)>,
    /// TensorFlow 1's default graph, its inputs, and the operations that train it.
    pub session_graph: Option<Value<'a>>,
    pub placeholders: FxHashSet<Symbol>,
    pub training_operations: FxHashSet<Symbol>,
}

impl<'a> Networks<'a> {
    pub fn last(&self) -> Option<Value<'a>> {
        self.trained.last().map(|network| Value::Estimator(network.0))
    }

    /// The best checkpoint, or else the network that was trained last.
    pub fn saved(&self) -> Option<Value<'a>> {
        self.checkpoint.clone().or_else(|| self.last())
    }
}

#[derive(Clone, Copy, Default)]
pub enum TransposeState {
    /// A lone transpose may just as well put the examples into the rows.
    #[default]
    Lone,
    /// The present expression will be transposed.
    Awaited,
    /// It has transposed a table of this grain.
    Turned(Granularity),
}
