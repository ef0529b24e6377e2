//! Readers of named data sets, and the methods that divide one.

use crate::catalog::names;
use crate::catalog::{Kind, Returns, Role};
use crate::graph::{Bound, Filter, Predicate};
use crate::python::context::CallContext;
use crate::python::domain::amounts::scale_amount;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::frame::RowSelector;
use crate::python::domain::heap::Items;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::estimators::methods::build_estimator;
use crate::python::models::networks::datasets::get_dataset_field;
use crate::python::models::networks::graphs::get_split_indexes;
use crate::python::models::system::files::{find_written_value, read_data};
use crate::python::models::tables::concat::concat_values;
use crate::python::models::tables::construction::convert_to_frame;
use crate::python::models::tables::elementwise::forget_columns;
use crate::python::models::tables::methods::call_table_method;
use crate::python::models::tables::row_selection::select_value_rows;

/// A call that the catalog describes, where a deep-learning library needs more than its kind says.
pub fn call_network_entry<'a>(
    cx: &mut CallContext<'a>,
    path: &'a str,
    call: &BoundCall<'a>,
) -> Option<Value<'a>> {
    match (call.entry.kind, call.entry.get_property::<Returns>()) {
        // The records of a dataset of file names.
        (Kind::Read, Some(Returns::Dataset))
            if let Some(files @ Value::Dataset(_)) = call.get(Role::Path) =>
        {
            Some(files)
        }
        (Kind::Model, _)
            if call.entry.continues
                && names::PREPROCESSOR_WORDS.iter().any(|word| path.contains(word)) =>
        {
            let entry = cx.catalog.call("transformers.PreTrainedTokenizer")?;
            Some(build_estimator(cx, BoundCall { entry, ..call.clone() }))
        }
        (Kind::Blank, _) if call.name.contains("placeholder") => {
            let symbol = cx.create_symbol();
            cx.networks.placeholders.insert(symbol);
            Some(Value::Unknown(symbol))
        }
        (Kind::Read, Some(Returns::Dataset)) if call.entry.method.is_none() => {
            find_written_value(cx, call).is_none().then(|| read_named_dataset(cx, path, call))
        }
        (Kind::Read, Some(Returns::Splits)) => read_splits(cx, path, call),
        _ => None,
    }
}

/// Two calls give the same rows if they differ only in how the rows are loaded and transformed.
fn read_named_dataset<'a>(
    cx: &mut CallContext<'a>,
    path: &'a str,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let parameters = call.entry.args.all();
    let get_keyword = |index| {
        parameters.iter().find(|it| it.position == Some(index)).map_or("", |it| &it.keyword)
    };
    let positional =
        call.args.positional.iter().enumerate().map(|(index, it)| (get_keyword(index), it));
    let mut given: Vec<_> =
        positional.chain(call.args.keywords.iter().map(|(name, it)| (*name, it))).collect();
    // The default part is the training one.
    given.retain(|(name, value)| {
        let is_file = value.text().is_some() && call.text(Role::Path) == value.text();
        let is_default =
            matches!((*name, value), ("train", Value::Bool(true)) | ("split", Value::Str("train")));
        !is_default
            && !is_file
            && !names::LOADER_OPTION_WORDS.iter().any(|word| name.contains(word))
    });
    given.sort_by_key(|it| it.0);
    let identity = given
        .iter()
        .fold(Symbol::of(call.name), |all, (name, it)| all.with(name).and(cx.get_symbol(it)));
    let file = call.get(Role::Path).filter(|it| it.text().is_some()).map(|it| ("path", it));
    let keywords = file.into_iter().chain([("filters", Value::Unknown(identity))]).collect();
    let dataset = read_data(
        cx,
        path,
        &BoundCall { args: Args { keywords, ..Args::default() }, ..call.clone() },
    );
    if call.is_on(Role::Whole) {
        let rows = convert_to_frame(cx, &dataset).rows.symbol;
        cx.networks.graphs.entry(rows).or_insert(cx.site);
    }
    dataset
}

/// `load_dataset(..., split="train[:90%]+test")`, or a list of such expressions.
fn read_splits<'a>(
    cx: &mut CallContext<'a>,
    path: &'a str,
    call: &BoundCall<'a>,
) -> Option<Value<'a>> {
    let split = call.args.keyword("split")?;
    let listed = cx.heap.items(split).filter(|items| !items.open);
    let expressions: Vec<_> = match &listed {
        Some(items) => items.values.iter().map(Value::text).collect::<Option<_>>()?,
        None => vec![split.text()?],
    };
    let mut whole = call.clone();
    whole.args.keywords.retain(|keyword| keyword.0 != "split");
    let mut tables = Vec::new();
    for expression in expressions {
        let parts =
            expression.split('+').map(|term| read_split_term(cx, path, &whole, term.trim()));
        let parts: Vec<_> = parts.collect::<Option<_>>()?;
        tables.push(if let [only] = &parts[..] { only.clone() } else { concat_values(cx, &parts) });
    }
    if listed.is_some() { Some(cx.heap.tuple(tables)) } else { tables.pop() }
}

/// One term of a split expression, such as `train[10%:20%]`. `call` has no `split`.
fn read_split_term<'a>(
    cx: &mut CallContext<'a>,
    path: &'a str,
    call: &BoundCall<'a>,
    term: &'a str,
) -> Option<Value<'a>> {
    let (name, range) = term.split_once('[').unwrap_or((term, ":]"));
    let all = read_data(cx, path, call);
    let table =
        cx.heap.items(&all).and_then(|all| all.lookup(&Value::Str(name)).cloned()).unwrap_or_else(
            || {
                let mut call = call.clone();
                call.args.keywords.push(("split", Value::Str(name)));
                read_data(cx, path, &call)
            },
        );
    let row_count = cx.heap.frame(&table)?.rows.len.clone();
    let parse_bound = |text: &str| match text.trim().strip_suffix('%') {
        _ if text.trim().is_empty() => Some(None),
        Some(percent) => Some(Some(scale_amount(&row_count, percent.parse::<f64>().ok()? / 100.0))),
        None => Some(Some(Bound::at(text.trim().parse().ok()?))),
    };
    let (from, to) = range.strip_suffix(']')?.split_once(':')?;
    let selector = RowSelector::Range { from: parse_bound(from)?, to: parse_bound(to)? };
    Some(select_value_rows(cx, &table, &[selector]))
}

/// The methods of a dataset that differ from those of other tables with the same name.
pub fn call_rows_method<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    name: &'a str,
    args: &Args<'a>,
) -> Option<Value<'a>> {
    let get_argument = |index: usize, keyword| args.positional.get(index).or(args.keyword(keyword));
    match (name, receiver) {
        ("shard", _) => {
            let (count, index) = (
                cx.get_symbol(get_argument(0, "num_shards")?),
                cx.get_symbol(get_argument(1, "index")?),
            );
            let kind = Predicate::Equals(format!("shard of {:x}", count.id).into());
            let filter = Filter { test: count.and(index).id, kind, holds: true };
            Some(select_value_rows(cx, receiver, &[RowSelector::Where(filter)]))
        }
        // Only `tf.data` takes a buffer size and shuffles again in each epoch.
        ("shuffle", _)
            if args.keyword("buffer_size").is_none()
                && (args.positional.is_empty() || is_hub_table(cx, receiver)) =>
        {
            let seed = get_argument(0, "seed").map(|seed| ("seed", seed.clone()));
            let keywords = seed.into_iter().chain([("reshuffles", Value::Bool(false))]).collect();
            Some(call_table_method(cx, receiver, name, Args { keywords, ..Args::default() }))
        }
        // The fields of a batch, as in `{key: value.to(device) for key, value in batch.items()}`.
        ("items", Value::Dataset(fields)) => {
            let first = cx.heap.frame(fields.first()?)?;
            let (key, field) =
                (Value::Text(cx.create_symbol().mark_loop_variant()), forget_columns(cx, &first));
            let field = cx.heap.table(field);
            let pair = cx.heap.tuple([key, field]);
            Some(cx.heap.list(Items::open([pair])))
        }
        ("get_idx_split", Value::Dataset(_)) => Some(get_split_indexes(cx, receiver)),
        ("get" | "pop", Value::Dataset(fields)) => {
            Some(get_dataset_field(cx, receiver, fields, args.positional.first()?.text()?))
        }
        _ => None,
    }
}

fn is_hub_table<'a>(cx: &CallContext<'a>, value: &Value<'a>) -> bool {
    let source =
        cx.heap.frame(value).and_then(|frame| cx.builder.source(*frame.rows.sources.first()?));
    source.is_some_and(|source| source.path.starts_with("datasets."))
}
