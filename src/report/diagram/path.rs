//! The diagram of one finding: its sources, its labelled steps, its model and its score.

use std::collections::{BTreeSet, VecDeque};

use super::outline::Outline;
use super::{Diagram, Kind};
use crate::graph::StepId;

/// More sources side by side make the diagram too wide to read.
const MAX_SOURCES: usize = 2;

impl Outline<'_> {
    /// Draws `steps`, of which the first is the cause and the last is the score. Of a step that runs
    /// several times, only the run on one path from the cause to the score is drawn.
    pub fn draw_path(&self, steps: &[StepId]) -> Option<Diagram> {
        let get_units = |step: &StepId| self.units_of[step.index()].as_slice();
        let (causes, ends) = (get_units(steps.first()?), get_units(steps.last()?));
        let mut is_downstream = vec![false; self.units.len()];
        causes.iter().for_each(|&index| is_downstream[index] = true);
        for (index, unit) in self.units.iter().enumerate() {
            is_downstream[index] |= unit.inputs.iter().any(|input| is_downstream[input.0]);
        }
        let end = *ends.iter().find(|&&index| is_downstream[index]).or(ends.first())?;
        let upstream = self.list_upstream_units(end);
        let upstream_set: BTreeSet<_> = upstream.iter().copied().collect();
        let select_unit = |step| {
            let units = get_units(step);
            units.iter().rfind(|index| upstream_set.contains(index)).or(units.first()).copied()
        };
        let mut kept: BTreeSet<_> = steps.iter().filter_map(select_unit).collect();
        kept.extend(upstream.iter().find(|&&index| self.units[index].kind >= Kind::Model));
        let mut sources = self.list_upstream_units(select_unit(&steps[0])?);
        sources.extend(upstream);
        sources.retain(|&index| self.units[index].kind == Kind::Source);
        let sources: indexmap::IndexSet<_> = sources.into_iter().collect();
        kept.extend(sources.into_iter().take(MAX_SOURCES));
        Some(self.join(&kept))
    }

    /// `start` and the units that it depends on, the nearest first.
    fn list_upstream_units(&self, start: usize) -> Vec<usize> {
        let (mut queue, mut is_visited) = (VecDeque::from([start]), vec![false; start]);
        let mut upstream = Vec::new();
        while let Some(index) = queue.pop_front() {
            upstream.push(index);
            let inputs = self.units[index].inputs.iter().map(|input| input.0);
            queue.extend(inputs.filter(|&input| !std::mem::replace(&mut is_visited[input], true)));
        }
        upstream
    }
}
