//! An estimator as the program holds it. It has identity, so a refit or a reuse is seen.

use std::rc::Rc;

use crate::catalog::Kind;
use crate::graph::NodeId;
use crate::python::domain::call::BoundCall;
use crate::python::domain::frame::Frame;
use crate::python::domain::site::Site;
use crate::python::domain::value::{Nodes, Value};

#[derive(Clone, Debug)]
pub struct Estimator<'a> {
    /// How it was built. An object from outside the catalog has the entry of its protocol.
    pub call: Rc<BoundCall<'a>>,
    /// A pipeline's stages, or the layers and estimators inside a model.
    pub parts: Vec<Value<'a>>,
    /// The choices that set it up.
    pub selections: Nodes,
    pub fitted: Option<Rc<Fitted<'a>>>,
    /// How many loops had begun when it last held nothing learnt.
    pub fresh_since: u32,
}

impl Estimator<'_> {
    pub fn kind(&self) -> Kind {
        self.call.entry.kind
    }
}

/// The rows that a model or a transform is fitted on.
#[derive(Clone, Debug)]
pub struct Examples<'a> {
    pub data: Rc<Frame<'a>>,
    pub label: Option<Rc<Frame<'a>>>,
}

#[derive(Clone, Debug)]
pub struct Fitted<'a> {
    pub examples: Examples<'a>,
    pub site: Site<'a>,
    /// Its `Fit` node, if it is a transform that learns.
    pub fitted_value: Option<NodeId>,
    /// Its `Train` node, if it is a model.
    pub model: Option<NodeId>,
    /// For a search or early stopping: the choice, and the scores that it was made on.
    pub selection: Option<NodeId>,
    pub scores: Nodes,
}
