//! Proposes the facts of a table, with the measurements that `check --data` makes.

use serde_json::Value;

use super::data::list_limitations;
use crate::data::{
    ColumnId, DataError, Dataset, Partition, ProxyKind, ProxyQuery, Result, Scope, StatedColumns,
    TableFile,
};
use crate::graph::{Length, Source};
use crate::rules::Severity;
use crate::rules::data::{evidence, grade_copies};

/// A proposed fact, or only a remark if `fact` is `None`.
pub struct ProfileEntry {
    pub fact: Option<(&'static str, Value)>,
    pub evidence: Vec<String>,
}

struct Profiler {
    dataset: Dataset,
    scope: Scope,
    entries: Vec<ProfileEntry>,
}

impl Profiler {
    fn propose_fact(&mut self, key: &'static str, value: impl Into<Value>, evidence: Vec<String>) {
        self.entries.push(ProfileEntry { fact: Some((key, value.into())), evidence });
    }

    fn add_remark(&mut self, remark: String) {
        self.entries.push(ProfileEntry { fact: None, evidence: vec![remark] });
    }

    fn get_name(&self, column: ColumnId) -> String {
        self.dataset.columns[column].name.clone()
    }

    fn propose_minority(&mut self, target: ColumnId) -> Result<()> {
        let sizes = self.dataset.count_classes(0, target)?;
        if let [smallest, _, ..] = sizes[..] {
            let total = sizes.iter().sum();
            let [count, row_count] = [smallest, total].map(evidence::format_count);
            let text =
                format!("the rarest of {} classes has {count} of {row_count} rows", sizes.len());
            self.propose_fact(
                "minority",
                evidence::round_fraction(smallest as f64 / total as f64),
                vec![text],
            );
        }
        Ok(())
    }

    fn propose_time(&mut self) -> Result<()> {
        let Some(time) = self.dataset.infer_time_column(&self.scope)? else {
            self.add_remark("no column shows an order in time".into());
            return Ok(());
        };
        let text = evidence::describe_time_column(&self.dataset, &time);
        self.propose_fact("time", self.get_name(time.column), vec![text]);
        let steps = self.dataset.measure_time_steps(0, time.column, &[])?;
        if let Some(seconds) = steps.get_frequency() {
            let text =
                format!("{:.0}% of the steps have this length", steps.regular_fraction * 100.0);
            self.propose_fact("frequency", Length::seconds(seconds).to_string(), vec![text]);
        }
        Ok(())
    }

    fn propose_group(&mut self) -> Result<()> {
        let Some(entity) = self.dataset.infer_entity(&self.scope)? else {
            self.add_remark("no column shows entities with several rows".into());
            return Ok(());
        };
        let text = evidence::describe_entity(&self.dataset, &entity);
        if self.dataset.columns[entity.column].is_derived() {
            self.add_remark(format!(
                "{text}; store that prefix in a column, and name it in `group`"
            ));
        } else {
            self.propose_fact("group", self.get_name(entity.column), vec![text]);
        }
        Ok(())
    }

    fn propose_duplicates(&mut self) -> Result<()> {
        let partition = Partition::Within { tables: vec![0], group: None };
        let found = self.dataset.find_copies(&partition)?;
        let lines = found.iter().map(|copies| {
            let description =
                evidence::describe_copies(&self.dataset, copies, "rows", "an earlier row");
            format!("{description}: {}", evidence::describe_copy_examples(&self.dataset, copies))
        });
        let is_material =
            found.iter().any(|copies| grade_copies(copies, &partition) > Severity::Note);
        let fact = is_material.then_some(("duplicates", true.into()));
        self.entries.push(ProfileEntry { fact, evidence: lines.collect() });
        Ok(())
    }

    fn propose_after_outcome(&mut self, target: ColumnId) -> Result<()> {
        let features = self.dataset.list_columns(0).map(|(id, _)| id).collect();
        let is_temporal = self.dataset.is_stored_as_time_series(&self.scope)?;
        let proxies = self.dataset.find_proxies(&ProxyQuery {
            tables: vec![0],
            target,
            features,
            is_temporal,
        })?;
        let evidence =
            proxies.iter().map(|it| evidence::describe_proxy(&self.dataset, it, target)).collect();
        // An identifier is not filled in after the outcome; it is only to be dropped.
        let late = proxies.iter().filter(|proxy| proxy.kind != ProxyKind::Identifier);
        let names: Vec<_> =
            late.flat_map(|proxy| &proxy.columns).map(|&id| self.get_name(id)).collect();
        let fact = (!names.is_empty()).then(|| ("after_outcome", names.into()));
        self.entries.push(ProfileEntry { fact, evidence });
        Ok(())
    }
}

pub fn propose_facts(file: TableFile, target: Option<&str>) -> Result<Vec<ProfileEntry>> {
    let path = file.path.clone();
    let stated = StatedColumns {
        targets: target.into_iter().map(str::to_owned).collect(),
        locators: Vec::new(),
    };
    let dataset = Dataset::read(vec![file], &stated)?;
    let row_count = dataset.count_rows(&[0]);
    if row_count == 0 {
        return Err(DataError { path, message: "has no rows".into() });
    }
    let target = target.and_then(|name| dataset.find_column(&[0], name));
    let scope = Scope { tables: vec![0], target, series: Vec::new() };
    let mut profiler = Profiler { dataset, scope, entries: Vec::new() };
    if let Some(target) = target {
        profiler.propose_fact("target", profiler.get_name(target), Vec::new());
    }
    profiler.propose_fact("rows", row_count, Vec::new());
    target.map(|target| profiler.propose_minority(target)).transpose()?;
    profiler.propose_time()?;
    profiler.propose_group()?;
    profiler.propose_duplicates()?;
    target.map(|target| profiler.propose_after_outcome(target)).transpose()?;
    for (message, help) in list_limitations(&Source::default(), &profiler.dataset, 0)? {
        profiler.add_remark(format!("the table {message}: {help}"));
    }
    Ok(profiler.entries)
}
