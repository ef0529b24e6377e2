//! Choices: a comparison of scores that decides what is kept.

use std::rc::Rc;

use crate::catalog::{End, Entry, Role};
use crate::graph::{Condition, NodeId, Op, Select};
use crate::limits::MAX_UNROLLED;
use crate::python::context::CallContext;
use crate::python::context::gaps::Limit;
use crate::python::context::interfaces::ComparisonUse;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::class::BASE;
use crate::python::domain::estimator::Fitted;
use crate::python::domain::heap::{Items, Slot};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{Scores, Value, extend_unique};
use crate::python::models::builtins::containers::check_item_count;
use crate::python::models::builtins::iteration::iterate_value;
use crate::python::models::estimators::pipelines::get_stage_estimator;
use crate::python::models::tables::construction::convert_to_frame;
use crate::python::models::tables::elementwise::apply_fitted;
use crate::python::models::tables::statistics::wrap_fitted_node;
use crate::python::models::taint::{
    collect_fitted, collect_scores, copy_value, create_fitted_value, visit_values,
};

pub fn select_among_scores<'a>(cx: &mut CallContext<'a>, scores: &Scores) -> Option<NodeId> {
    let mut nodes = Vec::new();
    for &node in &scores.nodes {
        // A validation that only the framework has scored gets its node now.
        let is_monitor = matches!(cx.builder.node(node).op, Op::Predict { .. });
        let site = cx
            .builder
            .events
            .monitors
            .iter()
            .rev()
            .find(|monitor| is_monitor && monitor.predictions == node)
            .map(|monitor| monitor.site);
        cx.builder.events.scored.extend(site.map(|_| node));
        nodes.push(site.map_or(node, |site| {
            cx.emit_at(site, Op::Score { predictions: node, truth: None, metric: None })
        }));
    }
    nodes.extend(
        scores
            .won_selections
            .iter()
            .filter(|&&selection| matches!(cx.builder.node(selection).op, Op::Select(_))),
    );
    (!nodes.is_empty()).then(|| emit_selection(cx, nodes))
}

/// A choice whose winning score is no result until it is shown.
pub fn emit_selection<'a>(cx: &mut CallContext<'a>, scores: Vec<NodeId>) -> NodeId {
    cx.emit(Op::Select(Box::new(Select { scores, candidates: None, published: false })))
}

pub fn create_selected_value<'a>(selection: NodeId) -> Value<'a> {
    wrap_fitted_node(selection, Symbol::of(selection), true)
}

/// The best of some scores. The best fold of one model is no choice.
pub fn select_best_score<'a>(cx: &mut CallContext<'a>, scores: &Scores) -> Value<'a> {
    select_extreme_score(cx, scores, None)
}

pub fn select_extreme_score<'a>(
    cx: &mut CallContext<'a>,
    scores: &Scores,
    end: Option<End>,
) -> Value<'a> {
    let site = scores.ranked.map_or(cx.site, |sort| cx.rankings.sorts[sort]);
    let selection = (scores.is_candidate_set || scores.nodes.len() > 1)
        .then(|| cx.with_site(site, |cx| select_among_scores(cx, scores)))
        .flatten();
    if let Some((selection, &score)) = selection.zip(scores.nodes.first()) {
        cx.builder.events.reported.extremes.insert(selection, (score, end));
    }
    // A sorted table of a search's results is a comparison; only its maximum is the winner's score.
    let won_selections =
        selection.or(scores.search_node.filter(|_| scores.ranked.is_none())).map_or_else(
            || scores.won_selections.clone(),
            |selection| [selection].into_iter().collect(),
        );
    Value::Score(Rc::new(Scores {
        won_selections,
        is_candidate_set: false,
        ranked: None,
        ..scores.clone()
    }))
}

/// Scores as the present call has sorted them.
pub fn rank_scores<'a>(cx: &mut CallContext<'a>, scores: &Scores) -> Scores {
    cx.rankings.sorts.push(cx.site);
    Scores { ranked: Some(cx.rankings.sorts.len() - 1), ..scores.clone() }
}

/// The scores by which candidates are compared.
fn collect_candidate_scores<'a>(
    cx: &mut CallContext<'a>,
    candidates: &Value<'a>,
    args: &Args<'a>,
) -> Option<Scores> {
    let Some(key) = args.keyword("key") else {
        return collect_scores(cx, [candidates]);
    };
    let items = iterate_value(cx, candidates);
    check_item_count(cx, &items.values, MAX_UNROLLED, Limit::UnrolledIterations);
    let before = cx.builder.nodes().len();
    let keys: Vec<_> = items
        .values
        .iter()
        .take(MAX_UNROLLED)
        .map(|item| cx.call(key, Args::of([item.clone()])))
        .collect();
    let scores = collect_scores(cx, &keys).or_else(|| {
        collect_scores(cx, [candidates]).filter(|_| !matches!(key, Value::Function(_)))
    })?;
    Some(Scores {
        is_candidate_set: scores.is_candidate_set
            || (items.open && scores.nodes.iter().any(|node| node.index() >= before)),
        ..scores
    })
}

/// `max(candidates)` or `min`, as `name` says, if they are compared by score.
pub fn select_best_candidate<'a>(
    cx: &mut CallContext<'a>,
    name: &str,
    candidates: &Value<'a>,
    args: &Args<'a>,
) -> Option<Value<'a>> {
    let merits = collect_candidate_scores(cx, candidates, args)?;
    let winner = select_extreme_score(
        cx,
        &merits,
        cx.catalog.table_method(name).and_then(Entry::get_property),
    );
    let items = iterate_value(cx, candidates);
    let best =
        items.values.last().filter(|best| args.keyword("key").is_some() || best.slot().is_some());
    Some(match (best, collect_fitted(cx, [&winner])) {
        (Some(best), Some(fitted_value)) => {
            attach_selections(cx, best.clone(), &fitted_value.decisions, 0)
        }
        (Some(best), None) => best.clone(),
        (None, _) => winner,
    })
}

/// `sorted(candidates)`, if they are compared by score. Only taking one from it is a choice.
pub fn rank_candidates<'a>(
    cx: &mut CallContext<'a>,
    candidates: &Value<'a>,
    args: &Args<'a>,
) -> Option<Value<'a>> {
    let merits = collect_candidate_scores(cx, candidates, args)?;
    let items = iterate_value(cx, candidates);
    let list = cx.heap.list(Items::open(items.values.last().cloned()));
    let merits = rank_scores(cx, &merits);
    cx.rankings.lists.insert(list.slot()?, merits);
    Some(list)
}

/// The first or the last item of a list, which in a ranking is a choice.
pub fn select_ranked_item<'a>(cx: &mut CallContext<'a>, list: Slot, item: Value<'a>) -> Value<'a> {
    let Some(merits) = cx.rankings.lists.get(&list).cloned() else { return item };
    let winner = select_best_score(cx, &merits);
    collect_fitted(cx, [&winner]).map_or(item.clone(), |fitted_value| {
        attach_selections(cx, item, &fitted_value.decisions, 0)
    })
}

/// `study.optimize(objective)` and its kin.
pub fn optimize_objective<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    let (objective, trial) =
        (call.get(Role::Objective).unwrap_or(Value::None), cx.create_unknown());
    let takes_keywords = matches!(&objective, Value::Function(function) if function.parameters.is_some_and(|parameters| parameters.args.len() != 1));
    let args = if takes_keywords {
        Args { spread: Some(trial), ..Args::default() }
    } else {
        Args::of([trial])
    };
    cx.begin_loop(1, true, false);
    let result = cx.call(&objective, args);
    cx.loops.pop();
    let Some(scores) = collect_scores(cx, [&result]) else { return cx.create_unknown() };
    let winner = select_best_score(cx, &Scores { is_candidate_set: true, ..scores });
    if call.is_on(Role::GivesSettings) {
        collect_fitted(cx, [&winner])
            .map_or(winner, |fitted_value| create_fitted_value(Symbol::of(call.name), fitted_value))
    } else {
        winner
    }
}

/// A value that is assigned where a choice has decided that it will be.
pub fn apply_control_dependence<'a>(cx: &mut CallContext<'a>, value: Value<'a>) -> Value<'a> {
    match cx.evaluation.controlling_selections.clone() {
        Some(controlling_selections) => {
            attach_selections(cx, value, &controlling_selections.decisions, 0)
        }
        None => value,
    }
}

/// The score of the candidate that `decisions` select. If they compared scores on other rows, it
/// is a new estimate downstream of them, as the test score of the best validation epoch is.
pub fn keep_selected_score<'a>(
    cx: &mut CallContext<'a>,
    scores: &Scores,
    decisions: &[NodeId],
) -> Value<'a> {
    let get_compared = |&decision: &NodeId| match &cx.builder.node(decision).op {
        Op::Select(select) if !names_test_set(&cx.builder.step_of(decision).name) => {
            select.scores.clone()
        }
        _ => Vec::new(),
    };
    let compared: Vec<_> = decisions.iter().flat_map(get_compared).collect();
    let compared: Vec<_> =
        compared.iter().filter_map(|it| Some(cx.networks.scored_rows.get(it)?.0)).collect();
    let mut nodes = scores.nodes.clone();
    for node in &mut nodes {
        if let Some(&(rows, site)) = cx.networks.scored_rows.get(node)
            && !compared.is_empty()
            && cx.builder.node(*node).condition != Condition::NEVER
            && !compared.contains(&rows)
            && let Op::Score { predictions, truth, metric } = cx.builder.node(*node).op.clone()
        {
            let predictions = decisions
                .iter()
                .fold(predictions, |value, &selection| cx.emit(Op::Attach { value, selection }));
            *node = cx.emit_at(site, Op::Score { predictions, truth, metric });
        }
    }
    let won_selections = decisions.into();
    Value::Score(Rc::new(Scores {
        nodes,
        won_selections,
        is_candidate_set: false,
        ..scores.clone()
    }))
}

/// Whether the `code` of a selection says that it reads the test set. A validation score that is
/// kept with the best test score is no estimate in its place.
fn names_test_set(code: &str) -> bool {
    code.split(|it: char| !it.is_alphabetic()).any(|word| word.eq_ignore_ascii_case("test"))
}

fn attach_selections<'a>(
    cx: &mut CallContext<'a>,
    value: Value<'a>,
    decisions: &[NodeId],
    depth: u32,
) -> Value<'a> {
    match &value {
        _ if depth > 3 || !cx.consume_fuel() => value,
        Value::Union(members) if !members.iter().all(|it| it.1.is_scalar()) => {
            let members = members.iter().map(|(guard, member)| {
                (
                    *guard,
                    if member.is_scalar() {
                        member.clone()
                    } else {
                        attach_selections(cx, member.clone(), decisions, depth + 1)
                    },
                )
            });
            Value::Union(members.collect())
        }
        Value::Table(_) => {
            let frame = convert_to_frame(cx, &value);
            let shaped = apply_fitted(cx, &frame, decisions.iter().copied());
            cx.heap.table(shaped)
        }
        Value::Estimator(_) | Value::Instance(..) => {
            let copy = copy_value(cx, &value);
            attach_selections_in_place(cx, &copy, decisions, 0);
            copy
        }
        Value::Score(scores) => keep_selected_score(cx, scores, decisions),
        Value::List(_) | Value::Dict(_) => {
            let mut items = (*cx.heap.items(&value).unwrap_or_default()).clone();
            for item in &mut items.values {
                *item = attach_selections(cx, item.clone(), decisions, depth + 1);
            }
            if matches!(value, Value::Dict(_)) { cx.heap.dict(items) } else { cx.heap.list(items) }
        }
        Value::Function(_)
        | Value::Class(_)
        | Value::Import(_)
        | Value::Method(_)
        | Value::Dataset(_)
        | Value::Inert
        | Value::Settings(_)
        | Value::Positions(_) => value,
        _ => {
            let mut fitted_value = collect_fitted(cx, [&value]).unwrap_or_default();
            extend_unique(&mut fitted_value.decisions, decisions);
            create_fitted_value(cx.get_symbol(&value).with(decisions), fitted_value)
        }
    }
}

fn attach_selections_in_place<'a>(
    cx: &mut CallContext<'a>,
    value: &Value<'a>,
    decisions: &[NodeId],
    depth: u32,
) {
    if let Value::Instance(scope, _) = value {
        let inner = cx.heap.variables(*scope, |_| true).into_iter().filter(|(name, inner)| {
            depth < 2 && (*name == BASE || matches!(inner, Value::Estimator(_)))
        });
        return inner
            .for_each(|(_, inner)| attach_selections_in_place(cx, &inner, decisions, depth + 1));
    }
    let (Some(slot), Some(estimator)) = (value.slot(), cx.heap.estimator(value)) else {
        return;
    };
    if let Some(last) = estimator.parts.last().filter(|_| {
        depth < 4 && estimator.fitted.as_ref().is_none_or(|fitted| fitted.model.is_none())
    }) {
        // A stage may stand in a tuple that the copy still shares with the original.
        let last = get_stage_estimator(cx, last);
        let last = copy_value(cx, &last);
        attach_selections_in_place(cx, &last, decisions, depth + 1);
        cx.heap.change_estimator(slot, |own| {
            own.parts.last_mut().into_iter().for_each(|part| *part = last.clone())
        });
    }
    let fitted = estimator.fitted.as_ref().map(|fitted| {
        let mut attach = |node| {
            decisions
                .iter()
                .fold(node, |value, &selection| cx.emit(Op::Attach { value, selection }))
        };
        Rc::new(Fitted {
            model: fitted.model.map(&mut attach),
            fitted_value: fitted.fitted_value.map(&mut attach),
            ..(**fitted).clone()
        })
    });
    cx.heap.change_estimator(slot, |estimator| {
        estimator.fitted = fitted;
        extend_unique(&mut estimator.selections, decisions);
    });
}

/// Keeping the best epoch decides how long the networks of that loop are trained.
pub fn attach_to_trained_networks<'a>(cx: &mut CallContext<'a>, selection: NodeId) {
    let Some(begun) = cx.loops.last().map(|turn| turn.serial) else { return };
    let mut networks: Vec<_> = cx
        .networks
        .trained
        .iter()
        .rev()
        .take_while(|network| network.1 >= begun)
        .map(|network| network.0)
        .collect();
    networks.dedup();
    for network in networks.into_iter().take(MAX_UNROLLED).map(Value::Estimator) {
        if cx.heap.estimator(&network).is_some_and(|network| network.fresh_since < begun) {
            attach_selections_in_place(cx, &network, &[selection], 0);
        }
    }
}

/// Makes the winning scores in a value results: it is printed, logged or returned.
pub fn mark_reported<'a>(cx: &mut CallContext<'a>, value: &Value<'a>) {
    let mut won_selections = Vec::<NodeId>::new();
    visit_values(cx, value, 0, &mut |value| {
        if let Value::Score(scores) = value {
            won_selections.extend(&scores.won_selections);
        }
    });
    cx.builder.events.reported.selections.extend(won_selections);
}

/// Whether `scores` are those of one model on different rows, which compares no candidates.
fn compares_rows(cx: &CallContext<'_>, scores: &[NodeId]) -> bool {
    let describe = |score: &NodeId| {
        let Op::Score { predictions, .. } = cx.builder.node(*score).op else { return None };
        let Op::Predict { model, .. } = cx.builder.node(predictions).op else { return None };
        Some((model, cx.networks.scored_rows.get(score)?.0))
    };
    matches!(scores, [first, second]
        if describe(first).zip(describe(second)).is_some_and(|(a, b)| a.0 == b.0 && a.1 != b.1))
}

/// A test that compares a score with the best so far, or two scores, selects a model.
pub fn select_by_comparison<'a>(
    cx: &mut CallContext<'a>,
    operands: &[Value<'a>; 2],
    get_use: &dyn Fn() -> ComparisonUse,
) -> Option<Value<'a>> {
    let is_score = operands.each_ref().map(|value| matches!(value, Value::Score(_)));
    let score_index = is_score.iter().position(|&is_score| is_score)?;
    let ComparisonUse { is_updated, is_computed, has_effect } = get_use();
    let selects = match is_score {
        [true, true] => has_effect || is_updated.contains(&true),
        // The second case is a gain, as in `score - best > 0.01`.
        _ => is_updated[1 - score_index] || (is_computed[score_index] && is_updated[score_index]),
    };
    let scores = collect_scores(cx, operands).filter(|_| selects)?;
    if cx.loops.is_empty() && compares_rows(cx, &scores.nodes) {
        return None;
    }
    let selection = select_among_scores(cx, &scores)?;
    attach_to_trained_networks(cx, selection);
    Some(create_selected_value(selection))
}
