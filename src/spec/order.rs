//! Puts things that refer to each other in order, and shows the cycles.

use crate::text::{SourceError, Span};

/// What each item refers to, and where. Items are added one after another.
#[derive(Default)]
pub struct Edges {
    targets: Vec<(u32, Span)>,
    ends: Vec<usize>,
}

#[derive(Clone, Copy)]
enum Visit {
    New,
    /// At this depth of the path that is being followed.
    Open(usize),
    Done,
}

impl Edges {
    pub fn add(&mut self, target: u32, span: Span) {
        self.targets.push((target, span));
    }

    pub fn end_item(&mut self) {
        self.ends.push(self.targets.len());
    }

    fn start(&self, item: usize) -> usize {
        item.checked_sub(1).map_or_default(|before| self.ends[before])
    }

    /// Every item after those that it refers to, and otherwise as they were added.
    pub fn order<'n>(
        &self,
        what: &str,
        name: impl Fn(usize) -> &'n str,
        problems: &mut Vec<SourceError>,
    ) -> Vec<usize> {
        let mut visits = vec![Visit::New; self.ends.len()];
        let mut order = Vec::with_capacity(visits.len());
        let mut path = Vec::new();
        for root in 0..visits.len() {
            if let Visit::New = visits[root] {
                visits[root] = Visit::Open(0);
                path.push((root, self.start(root)));
            }
            while let Some((item, edge)) = path.last_mut() {
                if *edge == self.ends[*item] {
                    visits[*item] = Visit::Done;
                    order.push(*item);
                    path.pop();
                    continue;
                }
                let (target, span) = self.targets[*edge];
                let target = target as usize;
                *edge += 1;
                match visits[target] {
                    Visit::New => {
                        visits[target] = Visit::Open(path.len());
                        path.push((target, self.start(target)));
                    }
                    Visit::Open(depth) => {
                        let ring = &path[depth..];
                        let ring = shown(ring.iter().map(|&(item, _)| name(item)), name(target));
                        let problem = SourceError::at(span, format!("{what} form a cycle: {ring}"));
                        problems.push(problem.with_help("each reads the next; break one link"));
                    }
                    Visit::Done => {}
                }
            }
        }
        order
    }
}

fn shown<'n>(ring: impl ExactSizeIterator<Item = &'n str>, first: &str) -> String {
    const MOST: usize = 12;
    let more = ring.len().saturating_sub(MOST);
    let mut names: Vec<_> = ring.take(MOST).map(|name| format!("`{name}`")).collect();
    names.extend((more > 0).then(|| format!("{more} more")));
    format!("{} -> `{first}`", names.join(" -> "))
}
