//! Records of what a front end approximated. `flow` decides which scores each one affects.

use serde::Serialize;

use super::{NodeId, StepId};
use crate::text::{SourceError, Span};

/// Indexes [`Coverage::gaps`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GapId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum GapKind {
    /// Neither the catalog nor the project defines a function that is called.
    UnknownCallee,
    /// A name is undefined, or is imported from a module that cannot be found.
    UnresolvedImport,
    /// A construct such as `exec`, whose effect cannot be derived from the syntax tree.
    UnsupportedSyntax,
    /// A module, notebook cell, stage, parameter file or data file cannot be read or parsed.
    UnreadableInput,
    /// Several possible values were replaced by one.
    LossyJoin,
    LimitExceeded,
    /// The model or the rows of a score are unknown, or an entry point yields no score.
    UntracedScore,
}

/// Which scores a [`Gap`] can affect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GapScope {
    /// Those downstream of a node that has it as a [`NodeAnnotation`], and an [`UntracedScore`]
    /// that names it. It is reported only if it affects a score.
    Nodes,
    /// Every score of the graph. It is reported even if there is none.
    EntryPoint,
    /// None of the traced scores: a score may be missing. It is always reported.
    MissingScore,
}

/// One root cause of incomplete analysis.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gap {
    pub kind: GapKind,
    pub scope: GapScope,
    /// Where the cause first occurs.
    pub span: Span,
    /// What was not analysed.
    pub message: String,
    /// What the user can do about it.
    pub help: String,
}

impl From<&Gap> for SourceError {
    fn from(gap: &Gap) -> Self {
        Self::at(gap.span, &gap.message).with_help(&gap.help)
    }
}

/// How an approximation relates to the value of a node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum NodeAnnotation {
    /// Unknown code computed the table from one with the same rows, and is assumed to keep them.
    /// It affects a downstream score if those rows include both training and scored rows.
    OpaqueTransform(GapId),
    /// Unknown code returned this source. It affects a downstream score whose training rows and
    /// scored rows come from different sources, because the split is then inside that code.
    OpaqueSource(GapId),
    /// The value itself is approximate, which affects every downstream score. On a source it does
    /// not affect a training score.
    Approximate(GapId),
    /// A heuristic decided the value. Downstream scores list this text among their assumptions.
    Assumption(String),
}

impl NodeAnnotation {
    pub fn get_gap(&self) -> Option<GapId> {
        match self {
            Self::OpaqueTransform(gap) | Self::OpaqueSource(gap) | Self::Approximate(gap) => {
                Some(*gap)
            }
            Self::Assumption(_) => None,
        }
    }
}

/// A metric call whose predictions could not be traced to a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UntracedScore {
    pub step: StepId,
    pub gap: GapId,
}

/// Every approximation in one graph.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub gaps: Vec<Gap>,
    pub annotations: Vec<(NodeId, NodeAnnotation)>,
    pub untraced_scores: Vec<UntracedScore>,
}

impl Coverage {
    pub fn add_gap(&mut self, gap: Gap) -> GapId {
        self.gaps.push(gap);
        GapId(self.gaps.len() as u32 - 1)
    }

    pub fn get_gap(&self, id: GapId) -> &Gap {
        &self.gaps[id.0 as usize]
    }
}
