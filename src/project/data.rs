//! Reads the tables that a graph's sources name, for `check --data`.
//!
//! A table that cannot be measured becomes a gap on its source. Measured facts that the user left
//! out are added to the source, where the other rules find them.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use indexmap::IndexMap;

use super::Language;
use super::discover::Input;
use crate::data::{self, Dataset, ReadProgress, StatedColumns, TableFile, TableId};
use crate::graph::{Gap, GapKind, GapScope, Graph, NodeAnnotation, NodeId, Op, Source};
use crate::rules::data::evidence::{format_count, format_rows};
use crate::rules::data::{Measurements, list_stated_columns};
use crate::suggest::listed;
use crate::text::Name;
use crate::{path, vfs::FileSystem};

/// Scripts in one directory tend to read the same tables.
const CACHE_CAPACITY: usize = 4;
/// With more rows in the rare class, an unstratified split changes its count in a part by little.
const MAX_RARE_CLASS_SIZE: usize = 100;
const OPEN_HELP: &str =
    "`--data` reads local CSV, TSV and Parquet files; the checks that need no data still ran";

type CacheKey = (Vec<PathBuf>, StatedColumns);

/// The datasets that were read last. One is read at a time, because each uses every core.
#[derive(Debug, Default)]
pub struct DatasetCache(Mutex<VecDeque<(CacheKey, Arc<Dataset>)>>);

impl DatasetCache {
    fn read_dataset(
        &self,
        files: Vec<TableFile>,
        stated: StatedColumns,
    ) -> data::Result<Arc<Dataset>> {
        let key = (files.iter().map(|file| path::absolute(&file.path)).collect(), stated);
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, dataset)) = entries.iter().find(|entry| entry.0 == key) {
            return Ok(dataset.clone());
        }
        entries.truncate(CACHE_CAPACITY - 1);
        let dataset = Arc::new(Dataset::read(files, &key.1)?);
        entries.push_front((key, dataset.clone()));
        Ok(dataset)
    }
}

/// Files with one schema, and the source paths that name each.
type FileGroup = Vec<(TableFile, Vec<Name>)>;

/// The file that the source path `name` refers to. A spec's paths start at its directory. A script
/// may also run from a parent directory, up to the repository's root or the working directory.
fn locate_file(input: &Input, name: &str) -> Result<PathBuf, String> {
    let directory = path::get_parent_directory(&input.path);
    let nearest = directory.join(name);
    let is_code = Language::is_code(&input.path);
    if input.file_system.exists(&nearest) {
        return Ok(nearest);
    } else if name.contains("://") {
        return Err(format!(
            "`{}` is not a local file",
            name.rsplit('/').next().unwrap_or(name).split('?').next().unwrap_or_default()
        ));
    } else if is_code && (name.contains(['#', '<'])) {
        return Err("this source is not one whole local table with a known path".into());
    } else if !is_code {
        return Ok(nearest);
    }
    let root = input
        .file_system
        .find_repository(directory)
        .unwrap_or_else(|| path::absolute(Path::new("")));
    let directory = path::absolute(directory);
    let ancestors = directory.ancestors().take_while(|ancestor| ancestor.starts_with(&root));
    let mut candidates = ancestors.chain([&*root]).map(|ancestor| ancestor.join(name));
    Ok(candidates.find(|candidate| input.file_system.exists(candidate)).unwrap_or(nearest))
}

struct SourceReader<'a> {
    graph: &'a mut Graph,
    nodes_by_path: IndexMap<Name, Vec<NodeId>>,
    measurements: Measurements,
}

impl SourceReader<'_> {
    fn record_gap(&mut self, nodes: &[NodeId], message: String, help: &str) {
        let span = self.graph.step_of(nodes[0]).span;
        let gap = Gap {
            kind: GapKind::UnreadableInput,
            scope: GapScope::Nodes,
            span,
            message,
            help: help.into(),
        };
        let id = self.graph.coverage.add_gap(gap);
        let annotations = nodes.iter().map(|&node| (node, NodeAnnotation::Approximate(id)));
        self.graph.coverage.annotations.extend(annotations);
    }

    fn record_source_gap(&mut self, name: &Name, message: String, help: &str) {
        self.record_gap(&self.nodes_by_path[name].clone(), message, help);
    }

    fn open_files(&mut self, input: &Input, progress: &Arc<ReadProgress>) -> Vec<FileGroup> {
        let mut groups: Vec<FileGroup> = Vec::new();
        for name in self.nodes_by_path.keys().cloned().collect::<Vec<_>>() {
            let opened = locate_file(input, &name).and_then(|path| {
                TableFile::from_path(input.file_system.clone(), &path, progress.clone())
                    .map_err(|message| format!("`{name}` {message}"))
            });
            let file = match opened {
                Ok(file) => file,
                Err(message) => {
                    self.record_source_gap(&name, message, OPEN_HELP);
                    continue;
                }
            };
            let is_same_file =
                |it: &&mut (TableFile, _)| path::absolute(&it.0.path) == path::absolute(&file.path);
            if let Some((_, names)) = groups.iter_mut().flatten().find(is_same_file) {
                names.push(name);
            } else if let Some(group) =
                groups.iter_mut().find(|it| data::have_same_schema(&it[0].0, &file))
            {
                group.push((file, vec![name]));
            } else {
                groups.push(vec![(file, vec![name])]);
            }
        }
        groups
    }

    fn read_group(&mut self, group: FileGroup, cache: &DatasetCache) {
        let (files, names): (Vec<_>, Vec<_>) = group.into_iter().unzip();
        let nodes = names.iter().flatten().flat_map(|name| &self.nodes_by_path[name]);
        let mut stated = StatedColumns::default();
        for (key, column) in
            nodes.filter_map(|&node| self.graph.source(node)).flat_map(list_stated_columns)
        {
            match key {
                "target" => stated.targets.push(column.to_string()),
                "time" | "group" | "series" | "nested_in" => {
                    stated.locators.push(column.to_string())
                }
                _ => {}
            }
        }
        let dataset = cache.read_dataset(files, stated).and_then(|dataset| {
            for (table, names) in names.iter().enumerate() {
                names.iter().try_for_each(|name| self.add_table(name, &dataset, table))?;
            }
            Ok(())
        });
        if let Err(error) = dataset {
            let nodes: Vec<_> =
                names.iter().flatten().flat_map(|it| self.nodes_by_path[it].clone()).collect();
            let file_name = error.path.file_name().unwrap_or_default().display();
            self.record_gap(&nodes, format!("`{file_name}` {}", error.message), OPEN_HELP);
        }
    }

    fn add_table(
        &mut self,
        name: &Name,
        dataset: &Arc<Dataset>,
        table: TableId,
    ) -> data::Result<()> {
        if dataset.count_rows(&[table]) == 0 {
            self.record_source_gap(name, format!("`{name}` has no rows"), OPEN_HELP);
            return Ok(());
        }
        self.measurements.tables.insert(name.clone(), (dataset.clone(), table));
        let nodes = self.nodes_by_path[name].clone();
        let mut limitations = Vec::new();
        for &node in &nodes {
            let Some(source) = self.graph.source_mut(node) else { continue };
            add_measured_facts(source, dataset, table)?;
            limitations.extend(list_limitations(source, dataset, table)?);
        }
        limitations.sort();
        limitations.dedup();
        for (message, help) in limitations {
            self.record_gap(&nodes, format!("`{name}` {message}"), help);
        }
        Ok(())
    }

    /// Tables with different columns cannot be compared, so the claims of their split go unchecked.
    fn record_incomparable_parts(&mut self) {
        let graph = &*self.graph;
        let find_dataset = |part: NodeId| {
            let inputs = std::iter::successors(Some(part), |&it| {
                graph.node(it).op.inputs().first().copied()
            });
            Some(Arc::as_ptr(&self.measurements.tables.get(&graph.source(inputs.last()?)?.path)?.0))
        };
        let is_incomparable = |op: &Op| {
            let Op::Given(given) = op else { return false };
            let datasets: Vec<_> =
                given.parts.iter().filter_map(|part| find_dataset(part.1)).collect();
            datasets.iter().any(|&dataset| dataset != datasets[0])
        };
        let splits: Vec<_> =
            graph.nodes().filter(|(_, node)| is_incomparable(&node.op)).map(|it| it.0).collect();
        for split in splits {
            let message =
                "the tables of this split have different columns, so they are not compared";
            self.record_gap(
                &[split],
                message.into(),
                "give the columns the same names in each table",
            );
        }
    }
}

/// What could not be measured in `table`, each as a predicate of the file and a help text.
pub fn list_limitations(
    source: &Source,
    dataset: &Dataset,
    table: TableId,
) -> data::Result<Vec<(String, &'static str)>> {
    const DATE_HELP: &str = "write the dates as YYYY-MM-DD";
    let (file, mut limitations) = (&dataset.tables[table].file, Vec::new());
    if !file.has_header() {
        limitations.push((
            "has no header row, so its columns are unnamed".into(),
            "add a row of column names",
        ));
    }
    if !file.get_nested_names().is_empty() {
        let names = listed(file.get_nested_names(), "and");
        limitations.push((
            format!("has lists or maps in {names}, which are not read"),
            "flatten those columns",
        ));
    }
    let stated_time = source.time.get().filter(|_| source.time.is_stated());
    let is_denied = source.time.get().is_none() && source.declared_keys.contains("time");
    for (id, name) in dataset.list_columns(table).filter(|_| !is_denied) {
        if dataset.is_ambiguous_date(table, id) && stated_time.is_none_or(|time| time == name) {
            limitations.push((
                format!("has dates in `{name}` that are valid both day-first and month-first"),
                DATE_HELP,
            ));
        } else if stated_time.is_some_and(|time| time == name) {
            let rows = dataset.find_unparsed_times(table, id)?;
            if !rows.is_empty() {
                let (count, rows) = (format_count(rows.len()), format_rows(dataset, &rows));
                limitations.push((
                    format!("has {count} values in `{name}` that are no date or number: {rows}"),
                    DATE_HELP,
                ));
            }
        }
    }
    Ok(limitations)
}

fn add_measured_facts(source: &mut Source, dataset: &Dataset, table: TableId) -> data::Result<()> {
    let find_column = |name: &Name| dataset.find_column(&[table], name);
    source.rows.get_or_insert(dataset.count_rows(&[table]) as u64);
    if let Some(target) =
        source.target.as_ref().and_then(find_column).filter(|_| source.minority.is_none())
        && let [rare @ ..MAX_RARE_CLASS_SIZE, frequent] = dataset.count_classes(table, target)?[..]
    {
        source.minority = Some(rare as f64 / (rare + frequent) as f64);
    }
    if let Some(time) =
        source.time.get().and_then(find_column).filter(|_| source.frequency.is_none())
    {
        let series: Vec<_> = source.series.iter().filter_map(find_column).collect();
        source.frequency = dataset.measure_time_steps(table, time, &series)?.get_frequency();
    }
    Ok(())
}

pub fn measure_sources(input: &Input, graph: &mut Graph, cache: &DatasetCache) -> Measurements {
    // Code reads much that no model sees. A spec's facts are checked even then.
    let is_used = graph
        .upstream_of(|_, op| matches!(op, Op::Train(_) | Op::Predict { .. } | Op::Part { .. }));
    let mut nodes_by_path: IndexMap<_, Vec<_>> = IndexMap::new();
    for (node, _) in
        graph.nodes().filter(|it| is_used[it.0.index()] || !Language::is_code(&input.path))
    {
        if let Some(source) = graph.source(node) {
            nodes_by_path.entry(source.path.clone()).or_default().push(node);
        }
    }
    let mut reader = SourceReader { graph, nodes_by_path, measurements: Measurements::default() };
    for group in reader.open_files(input, input.progress.get_table_progress()) {
        reader.read_group(group, cache);
    }
    reader.record_incomparable_parts();
    reader.measurements
}
