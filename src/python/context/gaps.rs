//! Records approximations as gaps, and heuristics as assumptions.

use crate::graph::{Gap, GapId, GapKind, GapScope, NodeAnnotation, NodeId};
use crate::limits::{
    MAX_CALL_DEPTH, MAX_CAUSES, MAX_DEPTH, MAX_FORK_WIDTH, MAX_ITEMS, MAX_NESTED_ITERATIONS,
    MAX_UNION_MEMBERS, MAX_UNROLLED, MAX_WRITER_CHAIN,
};
use crate::python::context::CallContext;
use crate::python::domain::value::Value;

/// A limit of the analysis. The values are in [`crate::limits`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Fuel,
    Depth,
    CallDepth,
    Modules,
    WriterChain,
    UnionMembers,
    ContainerItems,
    UnrolledIterations,
    Causes,
    Conditions,
}

impl Limit {
    fn describe(self) -> String {
        match self {
            Self::Fuel => {
                "the program evaluates more expressions than the limit for its size".into()
            }
            Self::Depth => format!("the code nests more than {MAX_DEPTH} deep"),
            Self::CallDepth => format!("calls nest more than {MAX_CALL_DEPTH} deep"),
            Self::Modules => {
                "the entry point uses more of the project's modules than the limit".into()
            }
            Self::WriterChain => {
                format!("a file comes through more than {MAX_WRITER_CHAIN} scripts")
            }
            Self::UnionMembers => format!(
                "a value has more than {MAX_UNION_MEMBERS} alternatives, or an operation more than {MAX_FORK_WIDTH}"
            ),
            Self::ContainerItems => {
                format!("a container holds more than {MAX_ITEMS} tables, models or scores")
            }
            Self::UnrolledIterations => format!(
                "a loop has more than {MAX_UNROLLED} distinct iterations, or nested loops more than {MAX_NESTED_ITERATIONS}"
            ),
            Self::Causes => format!("a value depends on more than {MAX_CAUSES} fits or scores"),
            Self::Conditions => "the branches form more path conditions than the limit".into(),
        }
    }
}

impl<'a> CallContext<'a> {
    /// Records a gap at the current site. Equal messages are one root cause.
    pub fn record_gap(
        &mut self,
        kind: GapKind,
        scope: GapScope,
        message: impl Into<String>,
        help: &str,
    ) -> GapId {
        self.builder.add_gap(Gap {
            kind,
            scope,
            span: self.site.span,
            message: message.into(),
            help: help.into(),
        })
    }

    /// Records that the current input cannot be traced. It matters only if the graph has a score.
    pub fn record_unreadable_input(&mut self, message: String) {
        let help = "write the path as a literal that only one script writes, or describe the reader and the writer in catalog entries";
        let gap = Gap {
            kind: GapKind::UnreadableInput,
            scope: GapScope::EntryPoint,
            span: self.site.span,
            message,
            help: help.into(),
        };
        self.builder.events.input_gaps.push(gap);
    }

    /// The result of code that was not analysed. The gap flows with the value.
    pub fn create_opaque(&mut self, gap: GapId) -> Value<'a> {
        Value::Unknown(self.create_symbol().with_gap(gap))
    }

    /// Records that a heuristic decided the value of `node`.
    pub fn record_assumption(&mut self, node: NodeId, assumption: String) {
        self.builder.annotate(node, NodeAnnotation::Assumption(assumption));
    }

    #[cold]
    pub fn exceed_limit(&self, limit: Limit) {
        let mut exceeded = self.exceeded_limits.borrow_mut();
        if exceeded.iter().all(|known| known.0 != limit) {
            exceeded.push((limit, self.site.span));
        }
    }

    pub(super) fn record_exceeded_limits(&mut self) {
        if self.builder.conditions.is_exhausted() {
            self.exceed_limit(Limit::Conditions);
        }
        for (limit, span) in self.exceeded_limits.take() {
            self.site.span = span;
            let help = "move the training and evaluation into a smaller entry point, or declare the pipeline in a spec";
            self.record_gap(GapKind::LimitExceeded, GapScope::EntryPoint, limit.describe(), help);
        }
    }
}
