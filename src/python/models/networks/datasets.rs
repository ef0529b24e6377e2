//! Datasets and loaders: tables that travel together, row for row.

use std::rc::Rc;

use crate::catalog::{Role, names};
use crate::graph::Op;
use crate::python::context::CallContext;
use crate::python::context::state::Counter;
use crate::python::domain::amounts::scale_amount;
use crate::python::domain::call::{Access, Args, BoundCall, Subscript};
use crate::python::domain::estimator::Examples;
use crate::python::domain::frame::{Frame, Granularity, RowSelector};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::{collect_tables, contains_rows, contains_tables};
use crate::python::models::builtins::counters::create_counter_value;
use crate::python::models::builtins::functions::get_length;
use crate::python::models::networks::graphs::{
    get_split_mask, is_graph, is_node_type, unpack_graph,
};
use crate::python::models::splitters::{create_split, create_split_selectors};
use crate::python::models::system::files::read_data;
use crate::python::models::tables::columns::{get_column, keep_columns};
use crate::python::models::tables::construction::convert_to_frame;
use crate::python::models::tables::elementwise::{combine_frames, forget_columns};
use crate::python::models::tables::inferred_facts::infer_time;
use crate::python::models::tables::positions::get_selectors;
use crate::python::models::tables::row_selection::{
    collect_iterations, select_value_rows, stack_as_rows,
};
use crate::python::models::tables::subscripts::{get_table_item, iterate_table};

pub fn create_dataset<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    let data = call.data().unwrap_or(Value::None);
    // A loader of row numbers gives batches of the same selection.
    if matches!(data, Value::Positions(_))
        && !call.is_on(Role::Together)
        && call.get(Role::Label).is_none()
        && !call.is_on(Role::Bare)
        && !call.is_on(Role::Temporal)
    {
        return data;
    }
    let data = convert_to_dataset(cx, &data).unwrap_or(data);
    let given = match (&data, cx.heap.items(&data)) {
        _ if call.is_on(Role::Bare) => vec![data],
        _ if call.is_on(Role::Together) => call.args.positional.to_vec(),
        (Value::Dataset(fields), _) => fields.to_vec(),
        (Value::List(_), Some(items))
            if !items.open && items.values.len() <= 3 && call.get(Role::Label).is_none() =>
        {
            items.values.clone()
        }
        _ => [data]
            .into_iter()
            .chain(call.get(Role::Label).filter(|label| !label.is_constant()))
            .collect(),
    };
    let mut fields = Vec::new();
    for field in &given {
        let frame = convert_to_frame(cx, field);
        let mut frame = (*collect_iterations(cx, &frame)).clone();
        if call.is_on(Role::Temporal) {
            infer_time(cx, &frame, &format!("`{}`", call.name));
            frame = forget_columns(cx, &frame);
        }
        if let Some(Value::Settings(sampler)) = call.get(Role::Sampler) {
            frame.node = cx.emit(Op::Resample { input: frame.node, operator: sampler.name.into() });
        }
        fields.push(cx.heap.table(Frame { view_of: None, ..frame }));
    }
    if let ([windows], true) = (&fields[..], call.is_on(Role::Bare)) {
        return windows.clone();
    }
    let dataset = Value::Dataset(fields.into());
    // A sampler of a heterogeneous graph is a pair of a node type and its nodes.
    let sampler = call.get(Role::Sampler).map(|sampler| {
        match cx.heap.items(&sampler).as_deref().map(|it| &it.values[..]) {
            Some([Value::Str(_), nodes]) => nodes.clone(),
            _ => sampler,
        }
    });
    match sampler.and_then(|sampler| get_selectors(cx, &sampler, Access::Position)) {
        Some(selectors) => select_value_rows(cx, &dataset, &selectors),
        None => dataset,
    }
}

/// A reader that splits what it reads, and gives the `subset` that it is asked for.
pub fn read_subset<'a>(
    cx: &mut CallContext<'a>,
    function: &'a str,
    mut call: BoundCall<'a>,
) -> Value<'a> {
    let subset = call.text(Role::Subset);
    call.args.keywords.retain(|keyword| keyword.0 != "subset");
    let (all, split) = (read_data(cx, function, &call), create_split(cx, &call));
    let [train, test] = create_split_selectors(cx, split);
    let subsets = match subset {
        Some("training") => vec![train],
        Some("both") => vec![train, test],
        _ => vec![test],
    };
    let mut parts: Vec<_> =
        subsets.iter().map(|selectors| select_value_rows(cx, &all, selectors)).collect();
    if parts.len() == 1 { parts.swap_remove(0) } else { cx.heap.tuple(parts) }
}

/// The tables behind an instance that has `__getitem__`, found by asking for every item.
pub fn convert_to_dataset<'a>(cx: &mut CallContext<'a>, value: &Value<'a>) -> Option<Value<'a>> {
    let Value::Instance(_, class) = value else { return None };
    cx.heap.find_class_attribute(class, "__getitem__")?;
    let len = get_length(cx, value);
    let index = create_counter_value(cx, Counter::up_to(cx.to_amount(&len)));
    cx.begin_loop(1, true, false);
    let item = cx.call_method(value.clone(), "__getitem__", Args::of([index]));
    cx.loops.pop();

    let items = cx.heap.items(&item).filter(|items| !items.open);
    let mut fields =
        items.as_ref().map_or_else(|| vec![item.clone()], |items| items.values.clone());
    if let Some(label) = items.and_then(|items| {
        items
            .keys
            .iter()
            .position(|key| key.text().is_some_and(|key| names::LABEL_KEYS.contains(&key)))
    }) {
        let label = fields.remove(label);
        fields = vec![cx.heap.tuple(fields), label];
    }
    let listed = find_listing_table(cx, value, &fields, &len);
    let listed = listed.unwrap_or_else(|| Value::Unknown(get_instance_identity(cx, value)));
    let listed = convert_to_frame(cx, &listed);
    let rows = stack_as_rows(cx, &listed);
    // A field that is read from a file or looked up elsewhere has the rows of the listing table.
    let tables = fields.iter().map(|field| {
        let own = contains_tables(cx, field).then(|| convert_to_frame(cx, field));
        let frame = match own {
            Some(own) if !own.rows.of_one_item && !own.noise => {
                Rc::unwrap_or_clone(stack_as_rows(cx, &own))
            }
            _ => keep_columns(cx, &rows, &[]),
        };
        cx.heap.table(frame)
    });
    Some(Value::Dataset(tables.collect()))
}

/// The table with a row for each item of `instance`: a field of an item, or an attribute of length `len`.
fn find_listing_table<'a>(
    cx: &mut CallContext<'a>,
    instance: &Value<'a>,
    fields: &[Value<'a>],
    len: &Value<'a>,
) -> Option<Value<'a>> {
    let Value::Instance(scope, _) = instance else { return None };
    let mut frames = Vec::new();
    fields.iter().for_each(|field| collect_tables(cx, field, 2, &mut frames));
    if let Some(frame) = frames.into_iter().find(|it| !it.rows.of_one_item && !it.noise) {
        return Some(cx.heap.table(frame));
    }
    let len = cx.to_amount(len);
    let attributes = cx.heap.variables(*scope, |value| matches!(value, Value::Table(_)));
    attributes
        .into_iter()
        .map(|it| it.1)
        .find(|it| cx.heap.frame(it).is_some_and(|it| it.rows.len == len))
}

/// Instances that were constructed from equal arguments, and have equal flags, hold the same rows.
fn get_instance_identity<'a>(cx: &CallContext<'a>, instance: &Value<'a>) -> Symbol {
    let Value::Instance(scope, class) = instance else { return cx.get_symbol(instance) };
    let Some(arguments) = cx.networks.constructor_arguments.get(scope) else {
        return cx.get_symbol(instance);
    };
    let flags = cx.heap.variables(*scope, Value::is_constant);
    let identity = Symbol::from_id(arguments.id).with(class.scope);
    flags.iter().fold(identity, |all, flag| all.and(cx.get_symbol(&flag.1)))
}

/// A table that is indexed by a value of one row or batch gives values for that row or batch.
pub fn look_up_rows<'a>(
    cx: &mut CallContext<'a>,
    table: &Value<'a>,
    subscript: &Subscript<'a>,
) -> Option<Value<'a>> {
    let key = cx.heap.frame(&subscript.key).filter(|key| {
        key.granularity != Granularity::Whole && key.mask.is_none() && key.predictions.is_none()
    })?;
    let table = cx.heap.frame(table).filter(|table| {
        table.granularity == Granularity::Whole
            && table.predictions.is_none()
            && !table.rows.summary
            && table.rows.sources != key.rows.sources
    })?;
    let frames = [keep_columns(cx, &key, &[]), forget_columns(cx, &table)].map(Rc::new);
    let values = combine_frames(cx, &frames, None, key.symbol.and(table.symbol))?;
    Some(cx.heap.table(Frame { schema: Rc::default(), ..values }))
}

/// Unpacks a batch that has more fields than are known, or the parts that a split method gives.
pub fn unpack_dataset<'a>(
    cx: &mut CallContext<'a>,
    value: &Value<'a>,
    count: usize,
) -> Option<Vec<Value<'a>>> {
    match value {
        Value::Dict(_) => {
            let parts = cx.heap.items(value).filter(|it| it.values.len() == count && !it.open)?;
            parts
                .values
                .iter()
                .all(|it| matches!(it, Value::Table(_) | Value::Dataset(_)))
                .then(|| parts.values.clone())
        }
        Value::Dataset(fields) if fields.len() < count => {
            unpack_graph(cx, value, count).or_else(|| {
                let first = cx.heap.frame(fields.first()?)?;
                let create_field = |_| {
                    let field = forget_columns(cx, &first);
                    cx.heap.table(field)
                };
                Some((0..count).map(create_field).collect())
            })
        }
        _ => None,
    }
}

pub fn get_dataset_field<'a>(
    cx: &mut CallContext<'a>,
    dataset: &Value<'a>,
    fields: &Rc<[Value<'a>]>,
    name: &'a str,
) -> Value<'a> {
    let Some(first) = fields.first().and_then(|first| cx.heap.frame(first)) else {
        return fields.first().unwrap_or(dataset).clone();
    };
    let is_size = ["num_", "n_"].iter().any(|prefix| name.starts_with(prefix))
        || ["_size", "_dim"].iter().any(|suffix| name.ends_with(suffix));
    let field = match name {
        "dataset" => fields.first().and_then(|first| cx.tables.parent_datasets.get(&first.slot()?)),
        "tensors" | "ndata" => None,
        "samples" | "n" | "num_rows" | "num_nodes" => return get_length(cx, dataset),
        _ if is_size => return Value::Unknown(first.symbol.with(name)),
        _ if let Some(mask) = get_split_mask(cx, &first, name) => return mask,
        _ if fields.len() == 1 && first.granularity != Granularity::Whole => {
            // A network may reconstruct the field that it reads, so the name identifies no label.
            let column = get_column(cx, &first, name);
            let column = forget_columns(cx, &column);
            return cx.heap.table(column);
        }
        _ if names::LABEL_KEYS.contains(&name) || name == "classes" => fields.last(),
        _ if is_graph(cx, dataset) => {
            return cx.heap.table(Frame { symbol: first.symbol.with(name), ..(*first).clone() });
        }
        _ => fields.first(),
    };
    field.unwrap_or(dataset).clone()
}

pub fn get_dataset_item<'a>(
    cx: &mut CallContext<'a>,
    dataset: &Value<'a>,
    fields: &Rc<[Value<'a>]>,
    subscript: &Subscript<'a>,
) -> Value<'a> {
    let is_batch = fields
        .first()
        .and_then(|first| cx.heap.frame(first))
        .is_some_and(|first| first.granularity != Granularity::Whole);
    match subscript.key {
        // PyTorch Geometric reads a float as a fraction of the length.
        Value::Slice(ref ends) if ends.iter().any(|end| matches!(end, Value::Float(_))) => {
            let len = get_length(cx, dataset);
            let [from, to] = [&ends[0], &ends[1]]
                .map(|end| Some(scale_amount(&cx.to_amount(&len), end.number()?)));
            select_value_rows(cx, dataset, &[RowSelector::Range { from, to }])
        }
        // The store of one edge type, as in `batch["user", "item"]`.
        Value::Str(_) if subscript.columns.is_some() => dataset.clone(),
        // The store of one node type, as in `graph["paper"].y`.
        Value::Str(name) if is_graph(cx, dataset) && is_node_type(name) => dataset.clone(),
        Value::Str(name) => get_dataset_field(cx, dataset, fields, name),
        Value::Int(_) if is_graph(cx, dataset) => dataset.clone(),
        Value::Int(index) if is_batch => {
            fields.get(index as usize).or(fields.last()).unwrap_or(dataset).clone()
        }
        _ => Value::Dataset(
            fields.iter().map(|field| get_table_item(cx, field, subscript)).collect(),
        ),
    }
}

/// `dataset.map(function)`.
pub fn map_dataset<'a>(
    cx: &mut CallContext<'a>,
    dataset: &Value<'a>,
    fields: &Rc<[Value<'a>]>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let (Some(function @ Value::Function(_)), Value::Dataset(batch)) =
        (call.get(Role::Function), iterate_table(cx, dataset))
    else {
        return dataset.clone();
    };
    let result = cx.call(&function, Args::of(batch.iter().cloned()));
    let mut made = Vec::new();
    collect_tables(cx, &result, 2, &mut made);
    let whole = |frame: &Rc<Frame<'a>>, own: &Frame<'a>| Frame {
        granularity: Granularity::Whole,
        rows: own.rows.clone(),
        predictions: None,
        ..(**frame).clone()
    };
    match fields.first().and_then(|first| cx.heap.frame(first)).filter(|own| {
        !made.is_empty() && made.iter().all(|frame| frame.rows.symbol == own.rows.symbol)
    }) {
        Some(own) => {
            Value::Dataset(made.iter().map(|frame| cx.heap.table(whole(frame, &own))).collect())
        }
        None => dataset.clone(),
    }
}

/// The features and the label that a model is given, apart or as one dataset.
pub fn create_examples<'a>(
    cx: &mut CallContext<'a>,
    data: &Value<'a>,
    label: Option<Value<'a>>,
) -> Examples<'a> {
    let data = convert_to_dataset(cx, data).unwrap_or_else(|| data.clone());
    let label = match &data {
        Value::Dataset(fields) if fields.len() > 1 => fields.last().cloned(),
        _ => label.filter(|label| !label.is_constant()),
    };
    let (data, label) = (convert_to_frame(cx, &data), label.map(|it| convert_to_frame(cx, &it)));
    // An autoencoder's target is its input.
    let label = label.filter(|label| label.node != data.node || data.is_one_column());
    Examples { data, label }
}

/// The last set in `eval_set`, `validation_data` or `valid_sets`, which is the one that counts.
pub fn get_validation_examples<'a>(
    cx: &mut CallContext<'a>,
    mut sets: Value<'a>,
) -> Option<Examples<'a>> {
    for _ in 0..3 {
        let Some(items) = cx.heap.items(&sets).filter(|_| !contains_rows(cx, &sets)) else {
            break;
        };
        sets = match &items.values[..] {
            [data, Value::Str(_)] => data.clone(),
            [data, label, ..]
                if !matches!(data, Value::Dataset(_))
                    && cx.heap.items(label).is_none_or(|inner| inner.open) =>
            {
                return Some(create_examples(cx, data, Some(label.clone())));
            }
            values => values.last()?.clone(),
        };
    }
    (!sets.is_constant()).then(|| create_examples(cx, &sets, None))
}
