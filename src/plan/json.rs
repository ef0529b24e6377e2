//! A plan for programs. `docs/plan.md` lists its keys.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::{Plan, numbers, parts, share, timeline};
use crate::diagnostic::Run;
use crate::flow::size::{Count, Fits, Layout, SplitSizes};
use crate::graph::{NodeId, Part};
use crate::report::json::{List, print, problem};
use crate::rules::feasibility;

pub fn write(plans: &[Plan<'_>], run: &Run, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Root<P, E> {
        plans: P,
        errors: E,
    }
    print(
        &Root {
            plans: List(|| plans.iter().map(plan)),
            errors: List(|| run.errors().map(problem)),
        },
        out,
    )
}

fn plan<'a>(plan: &'a Plan<'a>) -> impl Serialize {
    #[derive(Serialize)]
    struct Spec<T, S, M> {
        path: String,
        tables: T,
        splits: S,
        models: M,
        fits: Option<u64>,
        fits_at_least: u64,
    }
    let graph = plan.sizes.graph;
    let table = move |(node, kind): (NodeId, &str)| {
        with_count(
            json!({ "name": graph.name_of(node), "kind": kind }),
            plan,
            plan.sizes.count(node),
        )
    };
    let (total, exact) = plan.total();
    Spec {
        path: graph.documents[0].path.to_string_lossy().into_owned(),
        tables: List(move || plan.tables().map(table)),
        splits: List(move || {
            plan.sizes.divisions.values().map(move |division| split(plan, division))
        }),
        models: List(move || plan.fits.iter().map(move |fits| model(plan, fits))),
        fits: exact.then_some(total),
        fits_at_least: total,
    }
}

fn range(both: Option<(impl Serialize, impl Serialize)>) -> Value {
    both.map_or(Value::Null, |(least, most)| json!({ "min": least, "max": most }))
}

fn with_count(mut object: Value, plan: &Plan<'_>, count: &Count) -> Value {
    let cases = count.as_ref().ok();
    object["rows"] = range(cases.map(numbers::row_range));
    object["minority"] = range(cases.and_then(numbers::minority_range));
    object["exact"] = cases.is_some_and(|cases| cases.exact).into();
    object["unknown"] = count.as_ref().err().map(|&unknown| plan.why(unknown)).into();
    object
}

fn split<'a>(plan: &'a Plan<'a>, division: &'a SplitSizes<'a>) -> impl Serialize {
    #[derive(Serialize)]
    struct Split<F> {
        #[serde(flatten)]
        head: Value,
        folds: F,
    }
    let part = |part: Part| {
        let object = json!({ "share": range(share(division, part)) });
        (part.name().to_owned(), with_count(object, plan, &division.parts[part as usize]))
    };
    let head = json!({
        "step": plan.step(division.node),
        "method": division.split.method.name(),
        "input": plan.sizes.graph.name_of(division.input),
        "within": plan.sizes.within(division.node).map(|outer| plan.step(outer)),
        "fold_count": range(division.folds),
        "repeats": division.split.repeats.unwrap_or(1),
        "infeasible": feasibility::explain(&plan.sizes, division).map(|(message, _)| message),
        "parts": parts(division).map(part).collect::<Map<_, _>>(),
    });
    let folds = move |layout: &'a Layout| {
        plan.shown_folds(layout.folds).map(move |index| fold(division, layout, index))
    };
    Split { head, folds: List(move || division.layout.iter().flat_map(folds)) }
}

fn fold(division: &SplitSizes<'_>, layout: &Layout, index: u64) -> Value {
    let fold = layout.fold(index);
    let mut object = json!({ "fold": index + 1, "timeline": timeline::bar(&fold, layout.rows) });
    let cases = division.fold(index);
    for part in parts(division) {
        object[part.name()] = cases.map_or(Value::Null, |cases| {
            let case = cases[part as usize];
            json!({ "rows": case.rows, "minority": case.minority.map(|rare| rare.expected) })
        });
    }
    let segments = fold.0.iter().map(|(zone, rows)| json!({ "kind": timeline::name(*zone), "start": rows.start, "end": rows.end }));
    object["stretches"] =
        if cases.is_some() && division.keeps_order() { segments.collect() } else { Value::Null };
    object
}

fn model(plan: &Plan<'_>, fits: &Fits<'_>) -> Value {
    let object = json!({
        "step": plan.step(fits.node),
        "model": fits.train.operator,
        "refit": Plan::is_refit(fits),
        "candidates": fits.candidates,
        "folds": fits.turns,
        "fits": fits.count(),
    });
    with_count(object, plan, plan.sizes.count(fits.node))
}
