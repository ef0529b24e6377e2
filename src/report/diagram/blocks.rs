//! Where things stand from left to right.
//!
//! Everything that takes room is a block over some ranks: a run of cards, the straight part of a
//! long arrow, or a loop around other blocks. Blocks are drawn towards their neighbours and pushed
//! apart, in turns.

use std::ops::Range;

/// Between a loop's border and its cards.
pub const LOOP_SIDE: f32 = 14.0;
/// A crossing is as bad as an arrow that goes this far aside.
const CROSSING: f32 = 250.0;
/// In a drawing of up to this many blocks, each is tried in some other places.
const MAX_UNTANGLED: usize = 60;
const TRIES_PER_BLOCK: usize = 12;

#[derive(Clone)]
pub struct Block {
    pub ranks: Range<usize>,
    /// With the space around it.
    pub width: f32,
    /// Its centre.
    pub x: f32,
    pub within: Option<usize>,
}

/// An arrow's way from one block to another, in the gap below a rank.
pub struct Link {
    pub from: usize,
    /// From the block's centre.
    pub outlet: f32,
    pub to: usize,
    pub gap: usize,
}

pub struct Blocks {
    /// The loops come first.
    pub all: Vec<Block>,
    pub links: Vec<Link>,
    pub loops: usize,
    pub ranks: usize,
    /// What stands outside all loops, and then what stands in each.
    members: Vec<Vec<usize>>,
}

impl Blocks {
    pub fn new(loops: usize, ranks: usize) -> Self {
        let members = vec![Vec::new(); loops + 1];
        Self { all: Vec::new(), links: Vec::new(), loops, ranks, members }
    }

    pub fn add(&mut self, ranks: Range<usize>, width: f32, within: Option<usize>) -> usize {
        // The slope keeps what was written first on the left.
        let x = self.all.len() as f32 / 100.0;
        self.members[within.map_or_default(|at| at + 1)].push(self.all.len());
        self.all.push(Block { ranks, width, x, within });
        self.all.len() - 1
    }

    /// Moves the members of a loop apart, as little as it can, and fits the loop around them.
    fn separate(&mut self, within: Option<usize>) {
        let mut members = self.members[within.map_or_default(|at| at + 1)].clone();
        members.sort_by(|&a, &b| self.all[a].x.total_cmp(&self.all[b].x));
        // Pushing all to the right and all to the left both leave room, and so does their mean.
        let mut moves = vec![0.0; members.len()];
        for side in [1.0, -1.0] {
            let mut skyline = vec![f32::MIN; self.ranks];
            for turn in 0..members.len() {
                let at = if side > 0.0 { turn } else { members.len() - 1 - turn };
                let Block { ranks, width, x, .. } = &self.all[members[at]];
                let edge = skyline[ranks.clone()].iter().copied().fold(f32::MIN, f32::max);
                let placed = (side * x).max(edge + width / 2.0);
                skyline[ranks.clone()].fill(placed + width / 2.0);
                moves[at] += (side * placed - x) / 2.0;
            }
        }
        for (&member, by) in members.iter().zip(moves) {
            self.shift(member, by);
        }
        if let Some(within) = within {
            let (left, right) = self.extent(members.iter().copied());
            self.all[within].x = (left + right) / 2.0;
            self.all[within].width = right - left + 2.0 * LOOP_SIDE;
        }
    }

    pub fn extent(&self, blocks: impl Iterator<Item = usize>) -> (f32, f32) {
        blocks.map(|at| &self.all[at]).fold((f32::MAX, f32::MIN), |(left, right), block| {
            (left.min(block.x - block.width / 2.0), right.max(block.x + block.width / 2.0))
        })
    }

    fn shift(&mut self, block: usize, by: f32) {
        self.all[block].x += by;
        if block < self.loops {
            self.members[block + 1].clone().into_iter().for_each(|inner| self.shift(inner, by));
        }
    }

    /// Where a link starts and ends.
    pub fn ends(&self, link: &Link) -> (f32, f32) {
        (self.all[link.from].x + link.outlet, self.all[link.to].x)
    }

    /// One turn, in which blocks follow their inputs and their users by these weights.
    fn relax(&mut self, (inputs, users): (f32, f32), pinned: Option<usize>) {
        let inertia = 0.05 + inputs * users / 2.0;
        let mut pulls = vec![(0.0, inertia); self.all.len()];
        for link in &self.links {
            // Cards of one loop hold together, so that its box stays narrow.
            let within = self.all[link.from].within;
            let hold =
                if within.is_some() && within == self.all[link.to].within { 3.0 } else { 1.0 };
            let (start, end) = self.ends(link);
            for (block, by, weight) in
                [(link.to, start - end, inputs), (link.from, end - start, users)]
            {
                pulls[block] =
                    (pulls[block].0 + by * weight * hold, pulls[block].1 + weight * hold);
            }
        }
        for (at, (sum, total)) in pulls.into_iter().enumerate() {
            self.all[at].x += if pinned == Some(at) { 0.0 } else { sum / total };
        }
        (0..=self.loops).rev().for_each(|slot| self.separate(slot.checked_sub(1)));
    }

    fn length(&self) -> f32 {
        self.links.iter().map(|link| self.ends(link)).map(|(start, end)| (end - start).abs()).sum()
    }

    fn crossings(&self) -> usize {
        let crossed = |(at, link): (usize, &Link)| {
            let (start, end) = self.ends(link);
            let bends = self.links[..at].iter().filter(|other| other.gap == link.gap);
            let spans =
                |block: &&Block| block.ranks.start <= link.gap && link.gap + 1 < block.ranks.end;
            let straight =
                self.all[self.loops..].iter().filter(spans).map(|block| (block.x, block.x));
            let others = bends.map(|other| self.ends(other)).chain(straight);
            others.filter(|other| (other.0 - start) * (other.1 - end) < 0.0).count()
        };
        self.links.iter().enumerate().map(crossed).sum()
    }

    /// Gives every block its place.
    pub fn settle(&mut self) {
        let is_small = self.all.len() <= MAX_UNTANGLED;
        let tangle = |blocks: &Self| if is_small { blocks.crossings() } else { 0 };
        let mut best = (f32::MAX, 0, Vec::new());
        let mut keep_if_better = |blocks: &mut Self, restore: bool| {
            let crossings = tangle(blocks);
            let cost = blocks.length() + crossings as f32 * CROSSING;
            if cost < best.0 {
                best = (cost, crossings, blocks.all.clone());
            } else if restore {
                blocks.all.clone_from(&best.2);
            }
            best.1
        };
        for (turns, weights) in
            [(1, (0.0, 0.0)), (6, (1.0, 0.0)), (3, (0.0, 1.0)), (20, (1.0, 1.0))]
        {
            for _ in 0..turns {
                self.relax(weights, None);
                keep_if_better(self, false);
            }
        }
        let count = self.all.len();
        for turn in 0..count * TRIES_PER_BLOCK {
            if keep_if_better(self, true) == 0 {
                return;
            }
            // Multiples of the golden ratio spread the tries evenly over the drawing.
            let (block, share) = (turn % count, (turn as f32 * 0.618_034).fract());
            let (left, right) = self.extent(0..count);
            self.shift(block, left + (right - left) * share - self.all[block].x);
            let pinned = [Some(block), Some(block), None, None, None];
            pinned.into_iter().for_each(|pinned| self.relax((1.0, 1.0), pinned));
        }
        keep_if_better(self, true);
    }
}
