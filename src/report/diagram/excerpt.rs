//! Chooses the steps to draw, and joins them across those that are left out.

use std::collections::{BTreeSet, VecDeque};

use smallvec::SmallVec;

use super::outline::Outline;
use super::{Diagram, DiagramEdge, EdgeKind, Kind, Loop};
use crate::graph::StepId;

/// A step that is left out passes on this many arrows, which keeps a drawing linear in the graph.
const MAX_BRIDGED: usize = 8;
/// Scores stand side by side, so an abridged drawing has one for every so many cards.
const CARDS_PER_SCORE: usize = 11;
/// A long run of joins must leave room for the split above it.
const CARDS_PER_MERGE: usize = 8;

impl Outline<'_> {
    /// At most `room` cards: all that matter if they fit, and otherwise as many of `stories` as do.
    pub fn draw(&self, stories: &[Vec<StepId>], room: usize) -> Diagram {
        let mut kept: BTreeSet<usize> = stories.iter().flat_map(|s| self.units_in(s)).collect();
        kept.extend((0..self.units.len()).filter(|&at| self.units[at].matters));
        if kept.len() <= room { self.join(&kept) } else { self.abridge(stories, room) }
    }

    /// The first stories, each with the sources, splits, models and choices that lead to it.
    fn abridge(&self, stories: &[Vec<StepId>], room: usize) -> Diagram {
        let (mut kept, mut seen) = (BTreeSet::new(), vec![false; self.units.len()]);
        let mut merges = room / CARDS_PER_MERGE;
        let last: Vec<_> = self.units.last().map(|unit| unit.step).into_iter().collect();
        for story in stories.iter().chain(stories.is_empty().then_some(&last)) {
            let mut queue: VecDeque<_> = self.units_in(story).take(room).collect();
            let new = queue.iter().filter(|at| !kept.contains(*at)).count();
            let is_score = |at: &&usize| {
                matches!(self.units[**at].kind, Kind::Score | Kind::CrossValidation | Kind::Search)
            };
            let is_full = |kept: &BTreeSet<usize>| {
                kept.iter().filter(is_score).count() >= room.div_ceil(CARDS_PER_SCORE)
            };
            if kept.len() + new > room || is_full(&kept) {
                break;
            }
            kept.extend(&queue);
            while let Some(at) = queue.pop_front() {
                for &(input, _) in &self.units[at].inputs {
                    let kind = self.units[input].kind;
                    let is_landmark = kind > Kind::Merge || (kind == Kind::Merge && merges > 0);
                    let has_room = kept.len() < room && !(is_score(&&input) && is_full(&kept));
                    if has_room && !std::mem::replace(&mut seen[input], true) {
                        kept.extend(is_landmark.then_some(input));
                        merges -= usize::from(is_landmark && kind == Kind::Merge);
                        // A long run of transforms must not keep its split waiting.
                        if is_landmark { queue.push_back(input) } else { queue.push_front(input) }
                    }
                }
            }
        }
        Diagram { abridged: true, ..self.join(&kept) }
    }

    fn units_in<'a>(&'a self, steps: &'a [StepId]) -> impl Iterator<Item = usize> + 'a {
        steps.iter().flat_map(|step| self.units_of[step.index()].iter().copied())
    }

    pub(super) fn join(&self, kept: &BTreeSet<usize>) -> Diagram {
        let mut diagram = Diagram { steps: self.units.len(), ..Diagram::default() };
        let mut boxes = vec![None; self.values.loops.len()];
        let mut card_of = vec![None; self.units.len()];
        for &at in kept {
            let within = self.add_loop(self.units[at].within, &mut boxes, &mut diagram.loops);
            card_of[at] = Some(diagram.cards.len());
            diagram.cards.push(self.card(&self.units[at], within));
        }
        // For a step that is left out: the cards that reach it, with what, and past how many steps.
        let mut bridges: Vec<SmallVec<(usize, EdgeKind, usize), 2>> = Vec::new();
        for (at, unit) in
            self.units.iter().enumerate().take(kept.last().map_or_default(|at| at + 1))
        {
            let mut reaching = SmallVec::<_, 2>::new();
            for &(input, cargo) in &unit.inputs {
                match card_of[input] {
                    Some(card) => reaching.push((card, cargo, 0)),
                    // A candidate that is left out would tie the choice to all that it read.
                    None if unit.kind == Kind::Choice && self.units[input].matters => {}
                    None => {
                        let skips = usize::from(self.units[input].matters);
                        let onward = bridges[input].iter().map(|b| (b.0, b.1, b.2 + skips));
                        reaching.extend(onward);
                    }
                }
            }
            if reaching.len() > 1 {
                reaching.sort_unstable_by(|a, b| b.cmp(a));
                reaching.dedup_by_key(|bridge| (bridge.0, bridge.1));
            }
            if let Some(to) = card_of[at] {
                let arrow = |(from, cargo, skips)| DiagramEdge { from, to, cargo, skips };
                diagram.arrows.extend(reaching.drain(..).map(arrow));
            }
            reaching.truncate(MAX_BRIDGED);
            bridges.push(reaching);
        }
        diagram.arrows.sort_unstable();
        if !self.is_spec() {
            drop_shortcuts(&mut diagram);
        }
        diagram
    }

    fn add_loop(
        &self,
        at: Option<usize>,
        boxes: &mut [Option<usize>],
        loops: &mut Vec<Loop>,
    ) -> Option<usize> {
        let (at, folds) = (at?, &self.values.loops[at?]);
        if boxes[at].is_none() {
            let within = self.add_loop(folds.within, boxes, loops);
            boxes[at] = Some(loops.len());
            loops.push(Loop { label: self.loop_label(folds.start), within });
        }
        boxes[at]
    }
}

/// Code hands labels and untouched columns past every step that changes the features. An arrow for
/// rows that also arrive by a longer way says nothing new.
fn drop_shortcuts(diagram: &mut Diagram) {
    let (cards, arrows) = (diagram.cards.len(), &diagram.arrows);
    let mut is_shortcut = Vec::with_capacity(arrows.len());
    for leaving in arrows.chunk_by(|a, b| a.from == b.from) {
        // For each card, the cargoes that reach it directly, and those that come by another card.
        let (mut direct, mut indirect) = (vec![0u8; cards], vec![0u8; cards]);
        let bit = |cargo: EdgeKind| 1 << cargo.part().map_or(3, |part| part as u8);
        let is_rows = |arrow: &&DiagramEdge| arrow.cargo != EdgeKind::Result;
        leaving.iter().filter(is_rows).for_each(|arrow| direct[arrow.to] |= bit(arrow.cargo));
        for arrow in arrows[is_shortcut.len() + leaving.len()..].iter().filter(is_rows) {
            let unsplit = bit(EdgeKind::Rows(None));
            let arrived = direct[arrow.from] | indirect[arrow.from];
            indirect[arrow.to] |= arrived & (bit(arrow.cargo) | unsplit);
        }
        let repeats =
            |arrow: &DiagramEdge| is_rows(&arrow) && indirect[arrow.to] & bit(arrow.cargo) != 0;
        is_shortcut.extend(leaving.iter().map(repeats));
    }
    let mut is_shortcut = is_shortcut.into_iter();
    diagram.arrows.retain(|_| is_shortcut.next() == Some(false));
}
