//! [`Value`], the abstraction of a Python value that the analysis computes with.

use std::rc::Rc;

use ruff_python_ast::{Expr, Parameters, Stmt};
use smallvec::SmallVec;

use crate::catalog::Scalar;
use crate::graph::{Bound, Condition, Formula, NodeId};
use crate::limits::MAX_CAUSES;
use crate::python::domain::call::BoundCall;
use crate::python::domain::class::Class;
use crate::python::domain::frame::Frame;
use crate::python::domain::heap::Slot;
use crate::python::domain::scopes::ScopeId;
use crate::python::domain::site::Code;
use crate::python::domain::symbol::Symbol;

pub type Nodes = SmallVec<NodeId, 2>;

pub fn extend_unique(nodes: &mut Nodes, more: &[NodeId]) {
    if more.is_empty() || nodes.len() >= MAX_CAUSES {
        return;
    }
    // Nodes mostly come in the order in which they were made, and a later one needs no search.
    let mut latest = nodes.iter().max().copied();
    for &node in more {
        if nodes.len() < MAX_CAUSES && (Some(node) > latest || !nodes.contains(&node)) {
            latest = latest.max(Some(node));
            nodes.push(node);
        }
    }
}

#[derive(Clone, Debug)]
pub enum Value<'a> {
    Unknown(Symbol),
    None,
    Bool(bool),
    Int(i64),
    Float(f64),
    Str(&'a str),
    /// A string whose text is not known.
    Text(Symbol),
    /// A count in terms of tables' lengths and other unknowns, with factors in millionths.
    LinearExpression(Rc<Bound>),
    /// `from:to:step`.
    Slice(Rc<[Value<'a>; 3]>),
    /// One of several values, each under its own condition. No member is a union.
    Union(Rc<[(Condition, Value<'a>)]>),

    // What can change lives in the heap.
    List(Slot),
    Dict(Slot),
    Table(Slot),
    /// Row numbers, or a `range`.
    Positions(Slot),
    /// The names of a table's columns.
    Columns(Slot),
    Estimator(Slot),

    /// Tables that go together row for row: a `TensorDataset`, a loader, an `lgb.Dataset`.
    Dataset(Rc<[Value<'a>]>),
    Grouped(Rc<Grouped<'a>>),
    /// A splitter or a callback: a library object that is only its arguments.
    Settings(Rc<BoundCall<'a>>),
    Fitted(Rc<FittedValue>),
    Score(Rc<Scores>),
    /// A model's forecast of whatever rows it will be compared with.
    Forecast(NodeId),

    Function(Rc<Function<'a>>),
    Class(Rc<Class<'a>>),
    Instance(ScopeId, Rc<Class<'a>>),
    Method(Rc<(Value<'a>, &'a str)>),
    /// An imported name, by its dotted path.
    Import(&'a str),
    /// Comes from a library that has no bearing on leaks, such as one for plots.
    Inert,
    /// A column expression, to be worked out once there is a table to read it from.
    Deferred(Rc<(&'a Expr, ScopeId, Code<'a>)>),
}

/// A value that was worked out from rows: a statistic, or the outcome of a choice.
#[derive(Clone, Debug, Default)]
pub struct FittedValue {
    pub symbol: Symbol,
    /// Statistics that count wherever they flow into a table's values.
    pub statistics: Nodes,
    /// Choices and importances, which also count where they pick columns or set a model up.
    pub decisions: Nodes,
}

#[derive(Clone, Debug, Default)]
pub struct Scores {
    /// Score nodes, or the predictions of a validation that nothing has read yet.
    pub nodes: Nodes,
    /// They belong to several candidates, so that the best of them is a choice.
    pub is_candidate_set: bool,
    /// They are in order of merit, so that the first is the winner. Indexes the places of the sorts.
    pub ranked: Option<usize>,
    /// The choices that this is the winning score of.
    pub won_selections: Nodes,
    /// The search that has already chosen among them.
    pub search_node: Option<NodeId>,
    /// For a network's loss: what a backward pass would train.
    pub passes: SmallVec<usize, 1>,
}

/// A table that waits for an aggregate: `groupby(...)`, `rolling(...)`, or both.
#[derive(Clone, Debug)]
pub struct Grouped<'a> {
    pub frame: Rc<Frame<'a>>,
    pub keys: Vec<&'a str>,
    pub window: Option<Formula>,
}

#[derive(Clone, Copy, Debug)]
pub enum Body<'a> {
    Block(&'a [Stmt]),
    Lambda(&'a Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Instance,
    Static,
    Class,
    Property,
}

#[derive(Clone, Debug)]
pub struct Function<'a> {
    pub name: &'a str,
    pub parameters: Option<&'a Parameters>,
    pub body: Body<'a>,
    /// The scope that its free names are looked up in, which is never that of a class.
    pub scope: ScopeId,
    /// For a method, the scope of the class that defines it.
    pub class_scope: Option<ScopeId>,
    pub code: Code<'a>,
    pub binding: Binding,
    /// The defaults that are variables, by parameter index, as they were at the definition.
    pub captured_defaults: Vec<(usize, Value<'a>)>,
    pub is_generator: std::cell::OnceCell<bool>,
    /// Shared with its copies.
    pub called: Rc<std::cell::Cell<bool>>,
}

impl<'a> From<&'a Scalar> for Value<'a> {
    fn from(scalar: &'a Scalar) -> Self {
        match scalar {
            Scalar::Bool(flag) => Self::Bool(*flag),
            Scalar::Number(number) if number.fract() == 0.0 => Self::Int(*number as i64),
            Scalar::Number(number) => Self::Float(*number),
            Scalar::Text(text) => Self::Str(text),
        }
    }
}

impl<'a> Value<'a> {
    pub fn text(&self) -> Option<&'a str> {
        if let Self::Str(text) = self { Some(text) } else { None }
    }

    pub fn int(&self) -> Option<i64> {
        if let Self::Int(number) = self { Some(*number) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// As an `axis`: whether it is any but that of the rows.
    pub fn is_across(&self) -> bool {
        self.int().is_some_and(|axis| axis != 0)
            || matches!(self.text(), Some("columns" | "horizontal"))
    }

    pub fn is_constant(&self) -> bool {
        matches!(self, Self::None | Self::Bool(_) | Self::Int(_) | Self::Float(_) | Self::Str(_))
    }

    pub fn is_callable(&self) -> bool {
        match self {
            Self::Union(members) => members.iter().any(|member| member.1.is_callable()),
            _ => matches!(
                self,
                Self::Function(_) | Self::Class(_) | Self::Method(_) | Self::Import(_)
            ),
        }
    }

    /// Whether it holds no rows, no fitted state and no code, as far as is known.
    pub fn is_scalar(&self) -> bool {
        self.is_constant()
            || matches!(
                self,
                Self::Unknown(_) | Self::Text(_) | Self::LinearExpression(_) | Self::Inert
            )
    }

    /// Whether it depends on a model selection or on feature importances.
    pub fn is_decided(&self) -> bool {
        matches!(self, Self::Fitted(fitted_value) if !fitted_value.decisions.is_empty())
    }

    pub fn constant_truth(&self) -> Option<bool> {
        match self {
            Self::None => Some(false),
            Self::Bool(flag) => Some(*flag),
            Self::Int(number) => Some(*number != 0),
            Self::Float(number) => Some(*number != 0.0),
            Self::Str(text) => Some(!text.is_empty()),
            _ => None,
        }
    }

    /// Whether both are known to be the same constant or the same object.
    pub fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::None, Self::None) | (Self::Inert, Self::Inert) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Str(a), Self::Str(b)) | (Self::Import(a), Self::Import(b)) => a == b,
            (Self::Unknown(a), Self::Unknown(b)) | (Self::Text(a), Self::Text(b)) => a == b,
            (Self::LinearExpression(a), Self::LinearExpression(b)) => a == b,
            (Self::Instance(a, _), Self::Instance(b, _)) => a == b,
            (Self::Settings(a), Self::Settings(b)) => Rc::ptr_eq(a, b),
            (Self::Function(a), Self::Function(b)) => Rc::ptr_eq(a, b),
            (Self::Class(a), Self::Class(b)) => Rc::ptr_eq(a, b),
            (Self::Union(a), Self::Union(b)) => Rc::ptr_eq(a, b),
            (Self::Dataset(a), Self::Dataset(b)) => Rc::ptr_eq(a, b),
            (Self::Score(a), Self::Score(b)) => Rc::ptr_eq(a, b),
            (Self::Fitted(a), Self::Fitted(b)) => Rc::ptr_eq(a, b),
            (Self::Forecast(a), Self::Forecast(b)) => a == b,
            (Self::Method(a), Self::Method(b)) => a.1 == b.1 && a.0.is_same(&b.0),
            _ => {
                self.slot().is_some_and(|slot| other.slot() == Some(slot))
                    || self.number().is_some_and(|number| other.number() == Some(number))
            }
        }
    }

    pub fn slot(&self) -> Option<Slot> {
        match *self {
            Self::List(slot)
            | Self::Dict(slot)
            | Self::Table(slot)
            | Self::Positions(slot)
            | Self::Columns(slot)
            | Self::Estimator(slot) => Some(slot),
            _ => None,
        }
    }
}
