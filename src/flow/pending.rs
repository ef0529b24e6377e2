//! The values that some node has yet to read. Most are read soon, so few are held at a time.

use super::value::Value;
use crate::graph::NodeId;

#[derive(Clone, Copy, Default)]
struct UseCount {
    readers: u32,
    /// Where its value is held, from 1.
    place: u32,
}

pub struct LiveValues<'g> {
    needs: Vec<UseCount>,
    values: Vec<Value<'g>>,
    free: Vec<u32>,
}

impl<'g> LiveValues<'g> {
    /// `reads` names a node once for each time that it will be read.
    pub fn new(nodes: usize, reads: impl Iterator<Item = NodeId>) -> Self {
        let mut needs = vec![UseCount::default(); nodes];
        reads.for_each(|node| needs[node.index()].readers += 1);
        Self { needs, values: vec![Value::Absent], free: Vec::new() }
    }

    pub fn put(&mut self, node: NodeId, value: Value<'g>) {
        let need = &mut self.needs[node.index()];
        if need.readers > 0 {
            need.place = self.free.pop().unwrap_or_else(|| {
                self.values.push(Value::Absent);
                self.values.len() as u32 - 1
            });
            self.values[need.place as usize] = value;
        }
    }

    /// The last reader gets the value itself, and may change it in place.
    pub fn take(&mut self, node: NodeId) -> Value<'g> {
        let need = &mut self.needs[node.index()];
        need.readers = need.readers.saturating_sub(1);
        if need.readers > 0 || need.place == 0 {
            return self.values[need.place as usize].clone();
        }
        self.free.push(need.place);
        std::mem::take(&mut self.values[std::mem::take(&mut need.place) as usize])
    }
}
