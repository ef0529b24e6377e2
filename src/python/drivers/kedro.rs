//! Kedro pipelines. A pipeline is a list of nodes, which run in the order of their datasets.

use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::library_of;
use crate::path::get_parent_directory;
use crate::python::context::CallContext;
use crate::python::context::process::Node;
use crate::python::context::refinements::Origin;
use crate::python::domain::call::Args;
use crate::python::domain::frame::Form;
use crate::python::domain::scopes::ScopeId;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::get_container_item;
use crate::python::models::builtins::iteration::unpack_value;
use crate::python::models::estimators::selection::mark_reported;
use crate::python::models::system::artifacts::get_file_source_name;
use crate::python::models::system::configuration::convert_parameters;
use crate::python::models::system::files::is_row_restricting_keyword;
use crate::python::models::system::kedro::collect_nodes;
use crate::python::models::tables::construction::create_source;
use crate::python::models::taint::copy_value;
use crate::python::project::KEDRO_REGISTRY;
use crate::python::semantics::modules::{get_module_import, get_module_scope};
use crate::text::SourceError;
use crate::workflow::kedro::Configuration;
use crate::workflow::{parameters, sort_topologically};

/// The functions through which Kedro gets pipelines, the most general first.
const FACTORIES: [&str; 3] = ["register_pipelines", "create_pipelines", "create_pipeline"];

fn get_registered_pipelines<'a>(cx: &mut CallContext<'a>, scope: ScopeId) -> Option<Value<'a>> {
    let factory = FACTORIES.iter().find_map(|name| cx.heap.own(scope, name).cloned())?;
    match cx.resolve(factory) {
        Value::Function(function) if !function.called.get() => {
            Some(cx.call(&Value::Function(function), Args::default()))
        }
        _ => None,
    }
}

/// Runs the pipelines of the project that the script in `scope` belongs to.
pub fn run_kedro<'a>(cx: &mut CallContext<'a>, scope: ScopeId) {
    let (workspace, script) = (cx.environment.workspace, cx.process.script.clone());
    let above = workspace.directory(get_parent_directory(&script)).above(workspace);
    let has_factory = FACTORIES.iter().any(|name| cx.heap.own(scope, name).is_some());
    let registry = above.iter().find(|directory| has_factory && directory.has_file(KEDRO_REGISTRY));
    let registry = registry.and_then(|directory| {
        get_module_scope(cx, get_module_import(cx, &directory.path.join(KEDRO_REGISTRY)))
    });
    let mut pipelines = Vec::new();
    for made in registry
        .into_iter()
        .chain([scope])
        .filter_map(|scope| get_registered_pipelines(cx, scope))
        .collect::<Vec<_>>()
    {
        match cx.heap.items(&made).filter(|_| matches!(made, Value::Dict(_))) {
            Some(named) => pipelines.extend(
                named.lookup(&Value::Str("__default__")).into_iter().chain(&named.values).cloned(),
            ),
            None => pipelines.push(made),
        }
    }
    if !has_factory {
        pipelines.extend(
            cx.heap
                .variables(scope, |value| matches!(value, Value::List(_)))
                .into_iter()
                .rev()
                .map(|(_, value)| value),
        );
    }
    let mut seen = FxHashSet::default();
    let mut nodes = Vec::new();
    for (group, pipeline) in pipelines.iter().enumerate() {
        let own =
            collect_nodes(cx, pipeline).into_iter().map(|index| cx.session.nodes[index].clone());
        nodes.extend(
            own.filter(|node| seen.insert((node.site.span, node.ports.clone())))
                .map(|node| (group, node)),
        );
    }
    if nodes.is_empty() {
        if !cx.session.nodes.is_empty() {
            cx.builder.add_skipped(SourceError::whole_file("the Kedro pipelines are not checked: how their nodes are put together could not be followed"));
        }
        return;
    }
    let project = above
        .iter()
        .find(|directory| directory.has_directory("conf"))
        .map(|directory| directory.path.clone());
    let project: PathBuf = project.unwrap_or_else(|| cx.process.directory.clone());
    let mut configuration = Configuration::read(&*workspace.file_system, &project);
    for dataset in nodes.iter().flat_map(|(_, node)| node.datasets(0).chain(node.datasets(1))) {
        configuration.apply_factories(dataset);
    }
    for (path, why) in &configuration.broken {
        let why = format!("`{}` {why}", workspace.shown(path).display());
        cx.builder.add_skipped(SourceError::whole_file(why));
    }
    (cx.process.directory, cx.process.is_directory_known) = (project, true);
    run_nodes(cx, &nodes, &configuration);
    let files = nodes.iter().flat_map(|(_, node)| match &node.function {
        Value::Function(function) => [node.site.span.file, function.code.file],
        _ => [node.site.span.file; 2],
    });
    let files = files.filter_map(|file| cx.session.paths.get(file.0 as usize));
    // These exist for the pipeline. Any other module may have uses of its own.
    let files = files.filter(|file| file.ends_with("pipeline.py") || file.ends_with("nodes.py"));
    cx.session.covered.extend(files.cloned());
}

/// Runs nodes, each with the number of the first pipeline that holds it.
fn run_nodes<'a>(
    cx: &mut CallContext<'a>,
    nodes: &[(usize, Node<'a>)],
    configuration: &Configuration,
) {
    let mut makers = FxHashMap::<_, Vec<_>>::default();
    for (index, (_, node)) in nodes.iter().enumerate() {
        node.datasets(1).for_each(|dataset| {
            makers.entry(configuration.identity(dataset)).or_default().push(index)
        });
    }
    // Where pipelines make the same dataset in different ways, each node takes its own pipeline's.
    let makers_for = |index: usize, dataset: &str| {
        let all = makers
            .get(configuration.identity(dataset))
            .into_iter()
            .flatten()
            .copied()
            .filter(|&maker| maker != index);
        let own: Vec<_> = all.clone().filter(|&maker| nodes[maker].0 == nodes[index].0).collect();
        if own.is_empty() { all.collect() } else { own }
    };
    let needs = |index: usize| {
        nodes[index].1.datasets(0).flat_map(|dataset| makers_for(index, dataset)).collect()
    };
    let mut made = FxHashMap::default();
    for index in sort_topologically(nodes.len(), needs) {
        let node = &nodes[index].1;
        cx.site = node.site;
        let is_at_hand = !matches!(node.function, Value::Unknown(_) | Value::None)
            && !matches!(node.function, Value::Import(path) if !cx.catalog.knows_library(library_of(path)));
        let Some([inputs, outputs]) = node.ports.as_ref().filter(|_| is_at_hand) else {
            let why = if is_at_hand {
                "the names of its datasets are not known"
            } else {
                "its function is not at hand"
            };
            cx.builder.add_skipped(SourceError::at(
                node.site.span,
                format!("this node is not checked: {why}"),
            ));
            continue;
        };
        let mut args = Args::default();
        for &(keyword, dataset) in inputs {
            let earlier = match makers_for(index, dataset)[..] {
                [] => None,
                [maker] => made.get(&(maker, configuration.identity(dataset))).cloned(),
                _ => {
                    cx.record_unreadable_input(format!(
                        "`{dataset}` is made by several nodes, so it is read as new data"
                    ));
                    None
                }
            };
            let value = match earlier {
                Some(value) => copy_value(cx, &value),
                None => load_free_input(cx, dataset, configuration),
            };
            match keyword {
                Some(keyword) => args.keywords.push((keyword, value)),
                None => args.positional.push(value),
            }
        }
        let result = cx.call(&node.function, args);
        let values = match outputs.iter().map(|port| port.0).collect::<Option<Vec<_>>>() {
            _ if node.has_one_output => vec![result],
            Some(keys) => keys
                .into_iter()
                .map(|key| get_container_item(cx, &result, &Value::Str(key)))
                .collect(),
            None => unpack_value(cx, &result, outputs.len(), None),
        };
        for (&(_, dataset), value) in outputs.iter().zip(values) {
            let value = cx.resolve(value);
            mark_reported(cx, &value);
            made.insert((index, configuration.identity(dataset)), value);
        }
    }
}

/// A parameter, or a dataset that no node makes.
fn load_free_input<'a>(
    cx: &mut CallContext<'a>,
    dataset: &'a str,
    configuration: &Configuration,
) -> Value<'a> {
    if let Some(path) = dataset.strip_prefix("params:").or((dataset == "parameters").then_some(""))
    {
        let data = parameters::lookup(&configuration.parameters, path)
            .filter(|_| !configuration.parameters.is_null());
        return match data {
            Some(data) => convert_parameters(cx, data),
            None => Value::Unknown(Symbol::of(dataset)),
        };
    }

    let name = configuration.identity(dataset);
    if !configuration.is_table(dataset) {
        let symbol = Symbol::of(name);
        cx.unknowns.note(symbol, Origin::Parameter);
        return Value::Unknown(symbol);
    }
    let mut rows = get_file_source_name(cx, name);
    // One file may hold a table on each sheet.
    let narrowing = configuration.catalog[dataset]["load_args"].as_object().into_iter().flatten();
    for (key, value) in narrowing.filter(|(key, _)| is_row_restricting_keyword(key)) {
        rows = format!("{rows}#{:x}", Symbol::of((key, value.to_string())).id);
    }
    let frame = create_source(cx, &rows, Form::Frame);
    let table = cx.heap.table(frame);
    cx.name_value(&table, dataset);
    table
}
