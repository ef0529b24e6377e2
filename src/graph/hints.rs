//! What code shows about single nodes, beyond their operations. A spec has no hints.

use std::collections::{BTreeMap, BTreeSet};

use super::NodeId;
use crate::text::Name;

#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// Tables that are probably ordered in time from this node on, each with its evidence.
    pub time_orders: BTreeMap<NodeId, Name>,
    /// `Shift` nodes that stay within each entity, with the entity's column.
    pub entity_shifts: BTreeMap<NodeId, Name>,
    /// `Fit` nodes that read one moving window of a sequence.
    pub window_statistics: BTreeSet<NodeId>,
    /// `Numeric` nodes that replace each text column `c` by indicators named `c_VALUE`.
    pub one_hot_encodings: BTreeSet<NodeId>,
}
