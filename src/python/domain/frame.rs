//! A table as the program holds it: its node, and what is needed to follow its next operation.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::catalog::names;
use crate::graph::{Bound, Filter, NodeId, Part, Seed, Slice, Split};
use crate::python::domain::heap::Slot;
use crate::python::domain::site::Site;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Nodes;

/// One way to pick rows. An index array is a list of these, to be applied to any table.
#[derive(Clone, Debug)]
pub enum RowSelector<'a> {
    /// By position, in amounts; a missing end is the table's own.
    Range {
        from: Option<Bound>,
        to: Option<Bound>,
    },
    /// By the values of a column.
    Between(Slice),
    Where(Filter),
    /// With the place of the shuffle, if it is not where the rows are picked.
    Shuffle(Seed, Option<Site<'a>>),
    Part {
        split: Rc<Split>,
        part: Part,
        site: Site<'a>,
    },
    /// The rows that another table has.
    Of(Rc<Frame<'a>>),
    Union(Rc<[RowSelectors<'a>]>),
    /// Some rows several times.
    Repeat(Site<'a>),
}

pub type RowSelectors<'a> = Vec<RowSelector<'a>>;

#[derive(Clone, Debug)]
pub struct Positions<'a> {
    pub selectors: RowSelectors<'a>,
    /// As a `range`, its step if that is not one.
    pub stride: Option<Bound>,
}

/// A slice that moves with a loop. Collected, its turns make a table again.
#[derive(Debug)]
pub struct LoopSlice<'a> {
    pub of: Rc<Rows<'a>>,
    /// The rows that the turns stand for.
    pub range: RowSelector<'a>,
    pub piece: Piece,
}

/// What each turn takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// One row, or one fold.
    Single,
    /// Several rows, which are not known to overlap the next.
    Batch,
    /// Several rows that overlap the next.
    Window,
}

#[derive(Clone, Debug, Default)]
pub struct Rows<'a> {
    /// Equal for tables whose rows were picked alike.
    pub symbol: Symbol,
    pub len: Bound,
    /// The source nodes that they come from.
    pub sources: Nodes,
    /// The rows that these were last picked from, and how.
    pub selected: Option<(Symbol, Rc<RowSelectors<'a>>)>,
    /// The tables that a concat laid end to end, while their order holds.
    pub members: Option<Rc<[Rc<Frame<'a>>]>>,
    pub loop_slice: Option<Rc<LoopSlice<'a>>>,
    /// They are of one class only, as far as a test for equality shows.
    pub one_class: bool,
    /// Drawn at random here. That is a resampling if the draw goes on to balance classes.
    pub drawn: Option<(Site<'a>, Draw)>,
    /// Shuffled anew on every pass, as `tf.data` does.
    pub reshuffles: bool,
    /// Sorted with the latest row first.
    pub descending: bool,
    /// One row per group: it lends values to other tables, not rows.
    pub summary: bool,
    /// For a summary, the statistic that goes with the values that it lends.
    pub aggregate_fit_node: Option<NodeId>,
    /// They came out of code that could not be followed.
    pub opaque: bool,
    /// A loop makes them anew for each item, such as an image, so collected they are one row.
    pub of_one_item: bool,
    pub index: RowIndex,
}

/// How the labels of a pandas index relate to the rows' positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowIndex {
    /// Nothing is known to have separated the labels from the positions.
    #[default]
    Inherited,
    /// The rows were shuffled and kept their labels.
    Shuffled,
    /// The labels count from zero again, so they no longer identify rows of the parent table.
    Renumbered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    WithReplacement,
    WithoutReplacement,
    /// As many rows from each class.
    Balancing,
}

/// The names of a table's columns.
#[derive(Clone, Debug, Default)]
pub struct Schema<'a> {
    pub named: SmallVec<&'a str, 2>,
    pub rest: Rest<'a>,
}

/// The columns beside the named ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Rest<'a> {
    None,
    /// All of this source's but these.
    AllBut(NodeId, Vec<&'a str>),
    /// As `AllBut`, limited to those that hold numbers, and any columns that were added since.
    Numeric(NodeId, Vec<&'a str>),
    #[default]
    Unknown,
}

/// Each change copies a schema. Past this many names, further columns count as unknown ones.
const MAX_NAMES: usize = 256;

impl<'a> Schema<'a> {
    pub fn exactly(named: impl IntoIterator<Item = &'a str>) -> Self {
        Self { named: named.into_iter().collect(), rest: Rest::None }
    }

    /// The schema of the columns that hold numbers. Which named ones those are is not known.
    pub fn keep_numeric(&self) -> Self {
        let (Rest::AllBut(source, removed) | Rest::Numeric(source, removed)) = &self.rest else {
            return Self::default();
        };
        Self { named: SmallVec::new(), rest: Rest::Numeric(*source, removed.clone()) }
    }

    pub fn add(&mut self, column: &'a str) {
        if self.named.contains(&column) {
            return;
        }
        if self.named.len() < MAX_NAMES {
            self.named.push(column);
        } else {
            self.rest = Rest::Unknown;
        }
    }

    pub fn remove(&mut self, column: &'a str) {
        self.named.retain(|named| *named != column);
        match &mut self.rest {
            Rest::AllBut(_, removed) | Rest::Numeric(_, removed) if removed.len() < MAX_NAMES => {
                removed.push(column)
            }
            Rest::AllBut(..) | Rest::Numeric(..) => self.rest = Rest::Unknown,
            Rest::None | Rest::Unknown => {}
        }
    }
}

/// How much of its rows a value stands for at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Granularity {
    Whole,
    /// Each row in turn, so that a mean of it reads no other row.
    Row,
    Batch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form<'a> {
    /// A subscript picks columns.
    Frame,
    /// One column, by name if that is known.
    Series(Option<&'a str>),
    /// A subscript picks rows.
    Array(Option<&'a str>),
    /// As an array, and `+` concatenates.
    List,
}

/// What is special about a table that holds a model's output.
#[derive(Clone, Debug, Default)]
pub struct Predictions {
    /// The `Predict` nodes behind it.
    pub nodes: Nodes,
    /// Indexes the interpreter's forward passes.
    pub passes: SmallVec<usize, 1>,
    /// The true values that it has been set against, so that its mean is a score.
    pub truth: Option<NodeId>,
}

/// A column's name, and all that is known of it.
pub type Kept<'a> = (&'a str, Rc<Frame<'a>>);

#[derive(Clone, Debug)]
pub struct Frame<'a> {
    pub node: NodeId,
    /// Equal for columns that were computed alike.
    pub symbol: Symbol,
    pub rows: Rc<Rows<'a>>,
    pub schema: Rc<Schema<'a>>,
    pub form: Form<'a>,
    pub granularity: Granularity,
    /// The rows that it picks, if it is a mask.
    pub mask: Option<Rc<RowSelectors<'a>>>,
    pub predictions: Option<Rc<Predictions>>,
    /// Columns that hold predictions or masks, which are more than their values.
    pub kept: Option<Rc<Vec<Kept<'a>>>>,
    /// The table that this column was taken from, which a change in place reaches.
    pub view_of: Option<Slot>,
    /// It is random numbers, so a test of it picks rows by chance.
    pub noise: bool,
}

impl<'a> Frame<'a> {
    /// The same table after an operation on its values.
    pub fn at(&self, node: NodeId) -> Self {
        Self { node, mask: None, view_of: None, ..self.clone() }
    }

    pub fn column(&self) -> Option<&'a str> {
        match self.form {
            Form::Series(name) | Form::Array(name) => name,
            Form::Frame | Form::List => None,
        }
    }

    pub fn is_one_column(&self) -> bool {
        matches!(self.form, Form::Series(_) | Form::Array(Some(_)))
            || (self.schema.rest == Rest::None && self.schema.named.len() == 1)
    }

    /// Whether it is data in slices that a loop moves on, and that are not known to overlap.
    pub fn is_batch(&self) -> bool {
        let turn = self.rows.loop_slice.as_ref().filter(|_| self.predictions.is_none());
        turn.is_some_and(|turn| turn.piece == Piece::Batch)
    }

    /// Whether it is a column of dates, as far as its name tells.
    pub fn is_dates(&self) -> bool {
        self.column().is_some_and(|name| {
            let mut words = name.split(['_', ' ', '.', '-']);
            words.any(|word| names::DATE_WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)))
                || name.ends_with("Date")
                || name.ends_with("date")
        })
    }

    pub fn change_rows(&mut self, change: impl FnOnce(&mut Rows<'a>)) {
        change(Rc::make_mut(&mut self.rows));
    }
}
