//! Rules that enforce a team's configuration: `require-facts` and `allowed-splits`.

use std::sync::Arc;

use super::registry::{DISALLOWED_SPLIT, MISSING_FACT};
use super::reporter::{FindingMessage, Reporter};
use crate::flow::{EvaluationKind, Flow, SplitBoundary, Timing};
use crate::graph::{Graph, Grouping, Method, Op, Source, Split};
use crate::suggest::listed;

/// Training and test rows that come from different sources.
const GIVEN: &str = "given";
/// A split by slices or filters that corresponds to no method.
const MANUAL: &str = "manual";

/// The requirements on one file. The default requires nothing.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// The keys of the facts that each source must state or deny.
    pub required_facts: Arc<[&'static str]>,
    /// Elements of [`Self::list_split_names`]. `None` allows every split.
    pub allowed_splits: Option<Arc<[&'static str]>>,
}

impl Policy {
    /// Whether a split that is classified as `name` is allowed.
    pub fn allows_split(&self, name: &str) -> bool {
        self.allowed_splits.as_ref().is_none_or(|names| names.contains(&name))
    }

    /// The valid elements of `allowed_splits`.
    pub fn list_split_names() -> Vec<&'static str> {
        Method::ALL.map(Method::name).into_iter().chain([GIVEN, MANUAL]).collect()
    }
}

/// Reports `missing-fact` for each source of a spec, and each dataset that code reads for a model.
pub fn check_required_facts(graph: &Graph, policy: &Policy, out: &mut Reporter<'_>) {
    if policy.required_facts.is_empty() {
        return;
    }
    let is_spec = graph.shows_every_selection;
    let reaches_model = graph.upstream_of(|_, op| matches!(op, Op::Train(_) | Op::Predict { .. }));
    for (node, source) in graph.nodes().filter_map(|(id, _)| Some((id, graph.source(id)?))) {
        if !is_spec && (!reaches_model[node.index()] || is_generated(source)) {
            continue;
        }
        // Code shows its target by passing it to the model.
        let is_missing =
            |key: &&str| !source.declared_keys.contains(key) && (is_spec || *key != "target");
        let missing_keys: Vec<_> =
            policy.required_facts.iter().copied().filter(is_missing).collect();
        let Some(first_key) = missing_keys.first() else { continue };
        out.report(MISSING_FACT, node, || {
            let (name, keys) = (&graph.step_of(node).name, listed(&missing_keys, "and"));
            let denial = if is_spec {
                format!("`{first_key}: false`")
            } else {
                format!("`# foldlint: {first_key}=false`")
            };
            FindingMessage::new(
                format!("`{name}` neither states nor denies {keys}, which `require-facts` lists"),
                format!("lacks {keys}"),
                format!("state each fact, or deny one that does not apply, as in {denial}"),
            )
        });
    }
}

/// Whether code generates the rows at random, so that there is no dataset to describe.
fn is_generated(source: &Source) -> bool {
    source.path.starts_with("<random") || source.path.contains(".make_")
}

/// Reports `disallowed-split` for each split between a model and the rows that it is run on.
pub fn check_allowed_splits(flow: &Flow<'_>, policy: &Policy, out: &mut Reporter<'_>) {
    let Some(allowed_splits) = &policy.allowed_splits else { return };
    for evaluation in &flow.evaluations {
        for boundary in &evaluation.boundaries {
            // Predictions for another source are a split only if they are scored here.
            let score = (evaluation.kind == EvaluationKind::Score).then_some(evaluation.node);
            let Some(node) = boundary.node.or(score) else { continue };
            let names = classify_boundary(boundary);
            if names.iter().any(|name| policy.allows_split(name)) {
                continue;
            }
            let build_message = || {
                let (step, method) = (&flow.graph.step_of(node).name, names[0]);
                FindingMessage::new(
                    format!(
                        "`{step}` uses a `{method}` split, which `allowed-splits` does not list"
                    ),
                    format!("uses `{method}`"),
                    format!("use {}", listed(allowed_splits.iter(), "or")),
                )
            };
            out.report(DISALLOWED_SPLIT, node, build_message);
        }
    }
}

/// The names under which `boundary` may be allowed, the most specific first. Never empty.
fn classify_boundary(boundary: &SplitBoundary<'_>) -> Vec<&'static str> {
    use Method::{ExpandingWindow, Kfold, Random, SlidingWindow, Temporal};
    if let Some(split) = boundary.settings {
        return vec![get_effective_method(split).name(), split.method.name()];
    }
    if boundary.whole.is_none() {
        return vec![GIVEN];
    }
    let methods: &[Method] = match (boundary.timing, boundary.in_folds) {
        (Timing::Shuffled, false) => &[Random],
        (Timing::Shuffled | Timing::Backward, true) => &[Kfold],
        (Timing::Forward { .. }, false) => &[Temporal],
        (Timing::Forward { .. }, true) => &[ExpandingWindow, SlidingWindow],
        _ => &[],
    };
    methods.iter().map(|method| method.name()).chain([MANUAL]).collect()
}

/// The method that `split`'s settings amount to, such as `group-kfold` for `kfold` with `group`.
fn get_effective_method(split: &Split) -> Method {
    use Method::{
        Group, GroupKfold, Kfold, Random, StratifiedGroupKfold, StratifiedKfold, Temporal,
    };
    match (split.method, split.group != Grouping::None) {
        (Random, _) if split.shuffle.is_none() => Temporal,
        (Random, true) => Group,
        (Kfold, false) if split.stratify => StratifiedKfold,
        (Kfold, true) => GroupKfold,
        (StratifiedKfold, true) => StratifiedGroupKfold,
        (method, _) => method,
    }
}
