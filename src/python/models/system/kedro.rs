//! Kedro's `node`, `pipeline` and `find_pipelines`, which `drivers::kedro` then runs.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::{Kind, Role};
use crate::python::context::CallContext;
use crate::python::context::process::{Node, Ports};
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::value::Value;

fn get_ports<'a>(cx: &CallContext<'a>, given: Option<Value<'a>>) -> Option<Ports<'a>> {
    let Some(given) = given else { return Some(Vec::new()) };
    if let Some(name) = given.text() {
        return Some(vec![(None, name)]);
    }
    let items = cx.heap.items(&given).filter(|items| !items.open)?;
    let port = |(index, value): (usize, &Value<'a>)| {
        Some((items.keys.get(index).and_then(Value::text), value.text()?))
    };
    items.values.iter().enumerate().map(port).collect()
}

/// As a value, a node is its number.
fn create_node_value<'a>(
    cx: &mut CallContext<'a>,
    node: Node<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    cx.session.nodes.push(node);
    let args = Args::of([Value::Int(cx.session.nodes.len() as i64 - 1)]);
    Value::Settings(Rc::new(BoundCall { name: call.name, entry: call.entry, args }))
}

pub fn create_kedro_node<'a>(cx: &mut CallContext<'a>, call: BoundCall<'a>) -> Value<'a> {
    let node = Node {
        function: call.get(Role::Func).unwrap_or(Value::None),
        ports: get_ports(cx, call.get(Role::Inputs))
            .zip(get_ports(cx, call.get(Role::Outputs)))
            .map(Into::into),
        has_one_output: call.text(Role::Outputs).is_some(),
        site: cx.site,
    };
    create_node_value(cx, node, &call)
}

/// The nodes in a pipeline, or in lists and dicts of pipelines.
pub fn collect_nodes<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> Vec<usize> {
    let (mut nodes, mut pending, mut seen) =
        (Vec::new(), vec![value.clone()], FxHashSet::default());
    while let Some(value) = pending.pop() {
        match &value {
            Value::Settings(call) if matches!(call.entry.kind, Kind::Node | Kind::Nodes) => {
                nodes.extend(
                    call.args.positional.first().and_then(Value::int).map(|index| index as usize),
                );
            }
            _ if seen.insert(value.slot()) => pending.extend(
                cx.heap.items(&value).iter().flat_map(|items| items.values.iter().rev().cloned()),
            ),
            _ => {}
        }
    }
    nodes
}

/// `pipeline(nodes, inputs=..., outputs=..., parameters=..., namespace=...)`.
pub fn create_kedro_pipeline<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    let mut renamed = FxHashMap::default();
    for role in [Role::Inputs, Role::Outputs, Role::Parameters] {
        for (old, new) in get_ports(cx, call.get(role)).unwrap_or_default() {
            let spelt = |name: &'a str| {
                let is_bare = role == Role::Parameters
                    && !name.starts_with("params:")
                    && name != "parameters";
                if is_bare { cx.intern(&format!("params:{name}")) } else { name }
            };
            renamed.insert(spelt(old.unwrap_or(new)), spelt(new));
        }
    }
    let prefixes = call.passed(Role::PrefixDatasetsWithNamespace).and_then(Value::constant_truth)
        != Some(false);
    let namespace = call.get(Role::Namespace).filter(|_| prefixes);
    let mut values = Vec::new();
    for index in collect_nodes(cx, &call.get(Role::Nodes).unwrap_or(Value::None)) {
        if !cx.consume_fuel() {
            break;
        }
        let mut node = cx.session.nodes[index].clone();
        node.ports
            .take_if(|_| namespace.as_ref().is_some_and(|namespace| namespace.text().is_none()));
        for (_, name) in node.ports.iter_mut().flatten().flatten() {
            let (base, format) = name.split_at(name.find('@').unwrap_or(name.len()));
            *name = match (
                renamed.get(name),
                renamed.get(base),
                namespace.as_ref().and_then(Value::text),
            ) {
                (Some(new), ..) => new,
                (_, Some(new), _) => cx.intern(&format!("{new}{format}")),
                (.., Some(namespace)) if *name != "parameters" => {
                    cx.intern(&match name.strip_prefix("params:") {
                        Some(parameter) => format!("params:{namespace}.{parameter}"),
                        None => format!("{namespace}.{name}"),
                    })
                }
                _ => name,
            };
        }
        values.push(create_node_value(cx, node, call));
    }
    cx.heap.tuple(values)
}

/// The pipeline of each package under `pipelines`, by name, and that of a `pipeline.py`.
pub fn find_pipelines<'a>(cx: &mut CallContext<'a>) -> Value<'a> {
    let package = cx
        .session
        .paths
        .get(cx.site.span.file.0 as usize)
        .map(|file| file.with_file_name("pipelines"));
    let directory = cx.environment.workspace.directory(&package.unwrap_or_default());
    let mut found = Vec::new();
    let names = directory.names().into_iter().filter(|name| directory.has_directory(name));
    let modules = names.map(|name| (name, format!(".pipelines.{name}")));
    let file_system = &cx.environment.workspace.file_system;
    let has_default = file_system.is_file(&directory.path.with_file_name("pipeline.py"));
    for (name, module) in
        has_default.then(|| ("__default__", ".pipeline".into())).into_iter().chain(modules)
    {
        let package = cx.language.resolve_qualified_name(cx, cx.intern(&module));
        let factory = cx.get_attribute(package, "create_pipeline");
        if let Value::Function(_) = factory {
            let pipeline = cx.call(&factory, Args::default());
            // A registry usually replaces the default by the sum of all pipelines.
            found.extend((name == "__default__").then(|| ("pipeline", pipeline.clone())));
            found.push((cx.intern(name), pipeline));
        }
    }
    cx.heap.record(found)
}
