//! The words on cards and on loops.

use std::path::Path;

use indexmap::IndexSet;

use super::outline::{Outline, Unit};
use super::{DiagramNode, Kind};
use crate::diagnostic::Place;
use crate::graph::{Length, Method, NodeId, Op, Size, Split};
use crate::report::count;
use crate::report::escape::clip;

const TITLE_COLUMNS: usize = 28;
const DETAIL_COLUMNS: usize = 40;
/// More than fit on a card.
const MAX_WORDS: usize = 8;

fn settings(split: &Split) -> String {
    let mut words = vec![split.method.name().to_owned()];
    if split.shuffle.is_some() && split.method.has_folds() {
        words.push("shuffled".into());
    }
    if split.stratify && !words[0].starts_with("stratified") {
        words.push("stratified".into());
    }
    if let Some(Size::Share(share)) = split.test_size {
        words.push(format!("{}% test", (share * 1e3).round() / 10.0));
    }
    if split.gap != Length::ZERO {
        words.push(format!("gap {}", split.gap));
    }
    words.join(", ")
}

/// What a node does, and with what.
fn describe(op: &Op) -> (&'static str, Option<String>) {
    let named = |verb, name: &str| (verb, Some(clip(name, DETAIL_COLUMNS)));
    match op {
        // Rows that code makes up have a number for a path.
        Op::Source(source) if source.path.starts_with('<') => ("source", None),
        Op::Source(source) if !source.may_contain.is_empty() => {
            let stems = source
                .may_contain
                .iter()
                .filter_map(|path| Path::new(path.as_str()).file_stem()?.to_str());
            named("source", &format!("may contain {}", listed(&stems.collect::<Vec<_>>())))
        }
        Op::Source(source) => {
            named("source", source.path.rsplit(['/', '\\']).next().unwrap_or_default())
        }
        Op::Split { split, .. } => ("split", Some(settings(split))),
        Op::Given(_) => named("split", "given"),
        Op::Part { .. } => ("split", None),
        Op::Slice { .. } => ("slice", None),
        Op::Filter { .. } => ("filter", None),
        Op::Exclude { .. } => ("exclude", None),
        Op::Concat { .. } => ("concat", None),
        Op::Join(_) => ("join", None),
        Op::Resample { operator, .. } => named("resample", operator),
        Op::Fit { operator, .. } | Op::FitPerEntity { operator, .. } => {
            named("fit", &operator.name)
        }
        Op::Apply { .. } => ("apply", None),
        Op::Map { operator, .. } => named("transform", operator),
        Op::Derive { column, .. } | Op::Assign { column: Some(column), .. } => {
            named("derive", column)
        }
        Op::Shift { .. } => ("shift", None),
        Op::Drop { columns, .. } => ("drop", columns.first().map(|_| listed(columns))),
        Op::Train(train) => named("train", &train.operator),
        Op::Predict { .. } => ("predict", None),
        Op::ExportPredictions { .. } => ("deliver", None),
        Op::Score { metric, .. } => ("score", metric.as_ref().map(ToString::to_string)),
        Op::Select(select) => {
            let scores = Some(select.scores.len() as u64).filter(|&scores| scores > 1);
            ("choose", select.candidates.or(scores).map(|n| format!("best of {n}")))
        }
        Op::Reorder { .. } => ("reorder", None),
        _ => ("columns", None),
    }
}

/// The end of a long call says more than its arguments: `Lasso(…).fit`.
fn without_arguments(call: &str) -> String {
    match call.split_once('(').zip(call.rsplit_once(')')) {
        Some(((head, _), (_, tail))) if call.len() > TITLE_COLUMNS => format!("{head}(…){tail}"),
        _ => call.to_owned(),
    }
}

fn listed(words: &[impl AsRef<str>]) -> String {
    words.iter().take(MAX_WORDS).map(AsRef::as_ref).collect::<Vec<_>>().join(", ")
}

impl Outline<'_> {
    pub(super) fn card(&self, unit: &Unit, within: Option<usize>) -> DiagramNode {
        let (graph, step) = (self.graph, self.graph.step(unit.step));
        let ops = unit.nodes.iter().map(|&id| &graph.node(id).op);
        let shown = if unit.kind > Kind::Model { Kind::Model } else { unit.kind };
        let main = ops.filter(|op| super::outline::kind_of(op) == shown).take(MAX_WORDS);
        let (verbs, objects): (Vec<_>, Vec<_>) = main.map(describe).unzip();
        let verb = match unit.kind {
            Kind::Search => "tune",
            Kind::CrossValidation => "cross-validate",
            _ => verbs.first().copied().unwrap_or_default(),
        };
        let title =
            if self.is_spec() { step.name.to_string() } else { without_arguments(&step.name) };
        let title = clip(&title, TITLE_COLUMNS);
        let mut objects: Vec<_> = objects.into_iter().flatten().collect();
        objects.dedup();
        objects.retain(|object| !title.contains(object.as_str()));
        objects.extend(
            graph.negative_counts.get(&unit.step).map(|count| format!("{count} negatives")),
        );
        let mut words = vec![verb.to_owned(), listed(&objects)];
        if !self.is_spec() {
            // In code the name of the call says what it does, but it repeats.
            words.drain(..usize::from(!objects.is_empty()));
            let at = graph.position(step.span);
            let line = || format!("line {}", at.line);
            words.insert(0, at.cell.map_or_else(line, |cell| format!("cell {cell}:{}", at.line)));
        }
        words.retain(|word| !word.is_empty());
        let called = unit.nodes.iter().map(|&id| graph.node(id).step);
        let steps: IndexSet<_> = [unit.step].into_iter().chain(called).collect();
        DiagramNode {
            steps: steps.into_iter().collect(),
            scores: unit
                .nodes
                .iter()
                .copied()
                .filter(|&id| matches!(graph.node(id).op, Op::Score { .. }))
                .collect(),
            kind: unit.kind,
            title,
            detail: clip(&words.join(" · "), DETAIL_COLUMNS),
            place: clip(&Place::new(graph, step.span).to_string(), 200),
            within,
            flags: Vec::new(),
        }
    }

    pub(super) fn loop_label(&self, start: NodeId) -> String {
        let Op::Split { split, .. } = &self.graph.node(start).op else {
            return "each window".into();
        };
        let folds = match (split.folds, split.method) {
            (_, Method::LeaveOneOut) => "each row".into(),
            (Some(folds), _) => count(folds as usize, "fold"),
            (None, _) => "each fold".into(),
        };
        split.repeats.map_or(folds.clone(), |repeats| format!("{repeats} × {folds}"))
    }
}
