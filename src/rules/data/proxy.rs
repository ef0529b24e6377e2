//! `target-proxy`: a feature that gives the target away.

use std::collections::BTreeMap;

use super::evidence::{describe_proxy, format_columns};
use super::{Measurements, find_target, limit_severity, resolve_column};
use crate::data::{ColumnId, Dataset, ProxyQuery, Result, Scope, TableId};
use crate::flow::{Evaluation, Fidelity, Flow, SourceColumns};
use crate::graph::NodeId;
use crate::rules::Severity;
use crate::rules::registry::TARGET_PROXY;
use crate::rules::reporter::{FindingMessage, Reporter};

const MAX_DESCRIBED_PROXIES: usize = 5;

pub fn check_models(flow: &Flow<'_>, data: &Measurements, out: &mut Reporter<'_>) -> Result<()> {
    let mut estimates = flow.evaluations.iter().filter(|evaluation| evaluation.kind.is_estimate());
    estimates.try_for_each(|evaluation| check_evaluation(flow, data, evaluation, out))
}

/// The stored columns among the model's features, each with its source and its best fidelity.
fn list_features(
    flow: &Flow<'_>,
    evaluation: &Evaluation<'_>,
    (dataset, tables): (&Dataset, &[TableId]),
    paths: &[&str],
) -> BTreeMap<ColumnId, (Fidelity, NodeId)> {
    let mut features = BTreeMap::new();
    for read in flow.list_source_reads(evaluation.model.features) {
        let Some(source) = flow.graph.source(read.source).filter(|it| paths.contains(&&*it.path))
        else {
            continue;
        };
        let columns: Vec<_> = match read.columns {
            SourceColumns::Named(name) => {
                resolve_column(dataset, tables, name).into_iter().collect()
            }
            SourceColumns::Remaining(remaining) => (dataset.list_columns(tables[0]))
                .filter(|&(id, name)| {
                    remaining.has(name) && (!remaining.numeric || dataset.columns[id].is_numeric())
                })
                .map(|(id, _)| id)
                .collect(),
        };
        // Other rules report the columns that these facts name.
        let stated = source.after_outcome.iter().chain(source.time.get());
        let stated = stated
            .chain(source.group.get().filter(|_| source.group.is_stated()).into_iter().flatten());
        for id in columns
            .into_iter()
            .filter(|&id| stated.clone().all(|it| *it != dataset.columns[id].name))
        {
            let usage = (read.fidelity, read.source);
            features.entry(id).and_modify(|best| *best = usage.min(*best)).or_insert(usage);
        }
    }
    features
}

fn check_evaluation(
    flow: &Flow<'_>,
    data: &Measurements,
    evaluation: &Evaluation<'_>,
    out: &mut Reporter<'_>,
) -> Result<()> {
    let model = &evaluation.model;
    let paths = flow.list_source_paths(model.input.rows).0;
    let Some((dataset, tables)) = data.find_tables(&paths) else { return Ok(()) };
    let Some(target) = find_target(flow, model, dataset, &tables) else { return Ok(()) };
    let features = list_features(flow, evaluation, (dataset, &tables), &paths);
    let scope = Scope { tables: tables.clone(), target: Some(target), series: Vec::new() };
    let is_temporal = model.temporal || dataset.is_stored_as_time_series(&scope)?;
    let query =
        ProxyQuery { tables, target, features: features.keys().copied().collect(), is_temporal };

    let graded = dataset.find_proxies(&query)?.into_iter().filter_map(|proxy| {
        let (fidelity, source) = proxy.columns.iter().map(|column| features[column]).max()?;
        let severity = if proxy.is_certain { Severity::Error } else { Severity::Warning };
        Some((limit_severity(severity, fidelity), fidelity, source, proxy))
    });
    let mut graded: Vec<_> = graded.collect();
    graded.sort_by_key(|(severity, ..)| std::cmp::Reverse(*severity));
    let Some(&(severity, fidelity, source, _)) = graded.first() else { return Ok(()) };
    let build_message = || {
        let described = graded
            .iter()
            .take(MAX_DESCRIBED_PROXIES)
            .map(|it| describe_proxy(dataset, &it.3, target));
        let columns: Vec<_> = graded.iter().flat_map(|it| it.3.columns.iter().copied()).collect();
        let (columns, model_name) =
            (format_columns(dataset, &columns), &flow.graph.step_of(model.node).name);
        let qualifier = match fidelity {
            Fidelity::Direct => String::new(),
            Fidelity::Altered => format!("; `{model_name}` reads a column that is derived from it"),
            Fidelity::Unknown => format!("; which columns `{model_name}` reads is not known"),
        };
        let mut message = FindingMessage::new(
            described.collect::<Vec<_>>().join("; ") + &qualifier,
            "gives the target away",
            format!(
                "drop {columns} before training; if the values are known at prediction time, suppress this finding"
            ),
        );
        message.severity = Some(severity);
        if severity == Severity::Note { message } else { message.label_score(evaluation) }
    };
    let reported = out.report(TARGET_PROXY, source, build_message);
    if severity != Severity::Note {
        reported.add_affected_score(evaluation);
    }
    Ok(())
}
