//! The calls of user-defined functions under which nodes were created.

use super::{Graph, NodeId, StepId};

/// One path of calls from the entry point. Equal paths have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    /// The call expression.
    pub step: StepId,
    pub parent: Option<CallId>,
}

/// Identifies a score. A metric in a helper function is one score for each path of calls to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScoreId {
    pub step: StepId,
    pub call: Option<CallId>,
}

impl Graph {
    pub fn add_call(&mut self, call: Call) -> CallId {
        self.calls.push(call);
        CallId(self.calls.len() as u32 - 1)
    }

    pub fn set_call(&mut self, node: NodeId, call: Option<CallId>) {
        self.dag[node].call = call;
    }

    /// The call expressions on the path to `call`, the outermost first.
    pub fn list_call_sites(&self, call: Option<CallId>) -> Vec<StepId> {
        let get_call = |id: CallId| self.calls[id.0 as usize];
        let calls = std::iter::successors(call.map(get_call), |call| call.parent.map(get_call));
        let mut steps: Vec<_> = calls.map(|call| call.step).collect();
        steps.reverse();
        steps
    }

    pub fn get_score_id(&self, node: NodeId) -> ScoreId {
        ScoreId { step: self.dag[node].step, call: self.dag[node].call }
    }
}
