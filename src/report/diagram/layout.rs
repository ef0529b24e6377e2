//! A layered layout with nested boxes.
//!
//! Cards stand in ranks, and arrows bend only between two ranks, so none crosses a card.

use std::ops::Range;

use super::Diagram;
use super::blocks::{Block, Blocks, LOOP_SIDE, Link};

const CARD_SPACE: f32 = 22.0;
const LANE_WIDTH: f32 = 22.0;
const RANK_SPACE: f32 = 34.0;
const LABEL_SPACE: f32 = 20.0;
const MARGIN: f32 = 16.0;
/// Holds a loop's label.
const LOOP_TOP: f32 = 26.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn centre(self) -> f32 {
        self.x + self.width / 2.0
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }
}

/// The gaps between ranks in which an arrow bends, and where it runs from one to the other.
pub struct Route {
    pub first: Range<f32>,
    pub lane: Option<(f32, Range<f32>)>,
}

pub struct Layout {
    pub width: f32,
    pub height: f32,
    pub cards: Vec<Rect>,
    pub loops: Vec<Rect>,
    pub routes: Vec<Route>,
}

/// Each card below its inputs, and then as near to its users as it can be if that shortens arrows.
fn ranks(diagram: &Diagram) -> Vec<usize> {
    let mut rank = vec![0; diagram.cards.len()];
    let mut inputs = vec![0; diagram.cards.len()];
    for arrow in &diagram.arrows {
        rank[arrow.to] = rank[arrow.to].max(rank[arrow.from] + 1);
        inputs[arrow.to] += 1;
    }
    for leaving in diagram.arrows.chunk_by(|a, b| a.from == b.from).rev() {
        let (from, nearest) = (leaving[0].from, leaving.iter().map(|arrow| rank[arrow.to]).min());
        if inputs[from] < leaving.len() {
            rank[from] = nearest.map_or_default(|nearest| nearest - 1);
        }
    }
    rank
}

fn shared_loop(diagram: &Diagram, mut a: Option<usize>, mut b: Option<usize>) -> Option<usize> {
    while a != b {
        let inner = if a > b { &mut a } else { &mut b };
        *inner = diagram.loops[(*inner)?].within;
    }
    a
}

impl Layout {
    /// `sizes` holds each card's width and height, and `outlets` how far from its card's centre each
    /// arrow starts.
    pub fn of(diagram: &Diagram, sizes: &[(f32, f32)], outlets: &[f32]) -> Self {
        let rank = ranks(diagram);
        let count = rank.iter().max().map_or_default(|last| last + 1);
        let mut blocks = Blocks::new(diagram.loops.len(), count);
        for inner in &diagram.loops {
            blocks.add(count..0, 0.0, inner.within);
        }

        // A run of cards is one block, so that it stays straight.
        let (mut inputs, mut users) = (vec![Vec::new(); rank.len()], vec![0; rank.len()]);
        for arrow in &diagram.arrows {
            inputs[arrow.to].push(arrow.from);
            users[arrow.from] += 1;
        }
        let mut block_of: Vec<usize> = Vec::new();
        for (at, card) in diagram.cards.iter().enumerate() {
            let block = match inputs[at][..] {
                [only] if users[only] == 1 && diagram.cards[only].within == card.within => {
                    block_of[only]
                }
                _ => blocks.add(rank[at]..rank[at], 0.0, card.within),
            };
            block_of.push(block);
            let width = &mut blocks.all[block].width;
            *width = width.max(sizes[at].0 + CARD_SPACE);
            let mut outer = Some(block);
            while let Some(Block { ranks, within, .. }) = outer.map(|at| &mut blocks.all[at]) {
                *ranks = ranks.start.min(rank[at])..ranks.end.max(rank[at] + 1);
                outer = *within;
            }
        }
        let mut lanes = Vec::new();
        for (arrow, &outlet) in diagram.arrows.iter().zip(outlets) {
            let (from, to) = (block_of[arrow.from], block_of[arrow.to]);
            let between = rank[arrow.from] + 1..rank[arrow.to];
            let lane = (!between.is_empty() && from != to).then(|| {
                let within = shared_loop(diagram, blocks.all[from].within, blocks.all[to].within);
                let width = if arrow.skips > 0 { 3.0 * LANE_WIDTH } else { LANE_WIDTH };
                blocks.add(between, width, within)
            });
            let first = Link { from, outlet, to: lane.unwrap_or(to), gap: rank[arrow.from] };
            blocks.links.extend((from != to).then_some(first));
            blocks.links.extend(lane.map(|from| Link {
                from,
                outlet: 0.0,
                to,
                gap: rank[arrow.to] - 1,
            }));
            lanes.push(lane);
        }
        blocks.settle();

        // An arrow that goes far aside, or that has a label, needs a taller gap.
        let mut spaces = vec![RANK_SPACE; count];
        for link in &blocks.links {
            let (start, end) = blocks.ends(link);
            spaces[link.gap] = spaces[link.gap].max(((end - start).abs() / 4.0).min(90.0));
        }
        for arrow in diagram.arrows.iter().filter(|arrow| arrow.skips > 0) {
            spaces[rank[arrow.from]] = spaces[rank[arrow.from]].max(RANK_SPACE + LABEL_SPACE);
        }
        let bands = Bands::of(&blocks, &rank, sizes, &spaces);
        let (left, right) = blocks.extent(0..blocks.all.len());
        let centre = |block: usize| (blocks.all[block].x - left + MARGIN).round();
        let card = |(at, &(width, height)): (usize, &(f32, f32))| {
            let y = bands.cards[rank[at]].start;
            Rect { x: centre(block_of[at]) - width / 2.0, y, width, height }
        };
        let frame = |(at, &(above, below)): (usize, &(f32, f32))| {
            let Block { ranks, width, .. } = &blocks.all[at];
            let (y, width) = (bands.cards[ranks.start].start - above, (width - CARD_SPACE).round());
            let height = bands.cards[ranks.end - 1].end + below - y;
            Rect { x: centre(at) - width / 2.0, y, width, height }
        };
        let route = |(arrow, lane): (&super::DiagramEdge, Option<usize>)| Route {
            first: bands.gaps[rank[arrow.from]].clone(),
            lane: lane.map(|lane| (centre(lane), bands.gaps[rank[arrow.to] - 1].clone())),
        };
        Self {
            width: ((right - left).max(0.0) + 2.0 * MARGIN).ceil(),
            height: bands.gaps.last().map_or(0.0, |gap| gap.start) + MARGIN,
            cards: sizes.iter().enumerate().map(card).collect(),
            loops: bands.borders.iter().enumerate().map(frame).collect(),
            routes: diagram.arrows.iter().zip(lanes).map(route).collect(),
        }
    }
}

/// The vertical measures.
struct Bands {
    /// For each rank, its cards and the gap below them.
    cards: Vec<Range<f32>>,
    gaps: Vec<Range<f32>>,
    /// How far each loop reaches above and below its cards.
    borders: Vec<(f32, f32)>,
}

impl Bands {
    fn of(blocks: &Blocks, rank: &[usize], sizes: &[(f32, f32)], spaces: &[f32]) -> Self {
        let mut borders = vec![(LOOP_TOP, LOOP_SIDE); blocks.loops];
        let (mut above, mut below) = (vec![0f32; blocks.ranks + 1], vec![0f32; blocks.ranks]);
        for at in (0..blocks.loops).rev() {
            let (Block { ranks, within, .. }, (top, bottom)) = (&blocks.all[at], borders[at]);
            above[ranks.start] = above[ranks.start].max(top);
            below[ranks.end - 1] = below[ranks.end - 1].max(bottom);
            if let Some(outer) = *within {
                let (border, span) = (&mut borders[outer], &blocks.all[outer].ranks);
                if span.start == ranks.start {
                    border.0 = border.0.max(top + LOOP_TOP);
                }
                if span.end == ranks.end {
                    border.1 = border.1.max(bottom + LOOP_SIDE);
                }
            }
        }
        let mut heights = vec![0f32; blocks.ranks];
        rank.iter().zip(sizes).for_each(|(&rank, size)| heights[rank] = heights[rank].max(size.1));
        let (mut cards, mut gaps, mut y) = (Vec::new(), Vec::new(), MARGIN + above[0]);
        for at in 0..blocks.ranks {
            let end = y + heights[at];
            cards.push(y..end);
            // Arrows run straight through the borders of loops.
            let gap = end + below[at]..(end + below[at] + spaces[at]).round();
            y = gap.end + above[at + 1];
            gaps.push(gap);
        }
        Self { cards, gaps, borders }
    }
}
