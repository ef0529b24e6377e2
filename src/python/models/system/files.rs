//! Reading and writing data and models.

use std::rc::Rc;

use crate::catalog::{Returns, Role};
use crate::python::context::CallContext;
use crate::python::context::annotations::{annotate_source, annotate_written_sources};
use crate::python::context::refinements::Origin;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::frame::{Form, Frame, Granularity};
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::{collect_tables, contains_tables};
use crate::python::models::builtins::strings::concat_strings;
use crate::python::models::estimators::selection::{apply_control_dependence, mark_reported};
use crate::python::models::system::artifacts::{
    find_saved, get_file_source_name, get_unknown_path_symbol, read_contents, save_value,
};
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::tables::columns::{drop_columns, get_column, keep_columns};
use crate::python::models::tables::concat::concat_values;
use crate::python::models::tables::construction::create_source;
use crate::python::models::tables::elementwise::apply_opaque_call;
use crate::python::models::taint::copy_value;

/// Arguments that name one of several tables in a file.
const PARTS: [&str; 2] = ["sheet_name", "key"];

/// Arguments that make a reader give other rows of the same table.
const NARROWING: [&str; 7] =
    ["nrows", "skiprows", "split", "subset", "train", "filters", "max_rows"];

/// The methods that end a chain such as `table.write.mode("overwrite").parquet(path)`.
const FORMATS: [&str; 6] = ["csv", "json", "orc", "parquet", "save", "saveAsTable"];

pub fn is_row_restricting_keyword(keyword: &str) -> bool {
    PARTS.contains(&keyword) || NARROWING.contains(&keyword)
}

fn get_keywords_symbol<'a>(cx: &CallContext<'a>, call: &BoundCall<'a>, names: &[&str]) -> Symbol {
    let given = names.iter().filter_map(|&name| Some((name, call.find_by_name(name)?)));
    given.fold(Symbol::default(), |symbol, (name, value)| {
        symbol.with(name).and(cx.get_symbol(value))
    })
}

/// The arrays of `np.savez`, by name.
fn create_archive<'a>(cx: &mut CallContext<'a>, args: &Args<'a>) -> Value<'a> {
    let unnamed = args.positional.iter().skip(1).enumerate();
    let unnamed = unnamed.map(|(index, array)| (cx.intern(&format!("arr_{index}")), array));
    let arrays: Vec<_> =
        unnamed.chain(args.keywords.iter().map(|(name, array)| (*name, array))).collect();
    let copies: Vec<_> =
        arrays.into_iter().map(|(name, array)| (name, copy_value(cx, array))).collect();
    cx.heap.record(copies)
}

pub fn write_value<'a>(
    cx: &mut CallContext<'a>,
    value: Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let value =
        if call.is_on(Role::Archive) { create_archive(cx, &call.args) } else { cx.resolve(value) };
    mark_reported(cx, &value);
    cx.builder.events.writes_tables |= contains_tables(cx, &value);
    // Without a path, a table's `to_json` or `to_csv` returns text, which stands for the table.
    let Some(path) = call.get(Role::Path) else {
        let returns_text = ["to_json", "to_csv"].contains(&call.name);
        return if returns_text { copy_value(cx, &value) } else { Value::None };
    };
    let part = get_keywords_symbol(cx, call, &PARTS);
    let earlier =
        (call.text(Role::Mode) == Some("a")).then(|| find_saved(cx, &path, part)).flatten();
    let copy = match earlier {
        Some(earlier) => concat_values(cx, &[earlier, value]),
        None => copy_value(cx, &value),
    };
    let copy = apply_control_dependence(cx, copy);
    // NumPy adds the extension that a path lacks.
    let extension =
        if call.is_on(Role::Archive) { Some(".npz") } else { call.text(Role::Extension) };
    let path = match path.text().zip(extension) {
        Some((text, extension)) if !text.ends_with(extension) => {
            save_value(cx, &path, part, copy.clone());
            concat_strings(cx, &[text, extension])
        }
        _ => path,
    };
    // A reader that names no sheet gets the first.
    if part != Symbol::default() && find_saved(cx, &path, Symbol::default()).is_none() {
        save_value(cx, &path, Symbol::default(), copy.clone());
    }
    save_value(cx, &path, part, copy);
    Value::None
}

/// Spark's `table.write`.
pub fn create_table_writer<'a>(cx: &mut CallContext<'a>, table: &Value<'a>) -> Value<'a> {
    let name = "pyspark.sql.DataFrameWriter";
    let args = Args::of([table.clone()]);
    cx.catalog
        .call(name)
        .map_or(Value::Inert, |entry| Value::Settings(Rc::new(BoundCall { name, entry, args })))
}

pub fn call_writer_method<'a>(
    cx: &mut CallContext<'a>,
    writer: &Rc<BoundCall<'a>>,
    name: &str,
    mut args: Args<'a>,
) -> Value<'a> {
    let Some(table) = writer.data().filter(|_| FORMATS.contains(&name)) else {
        return Value::Settings(writer.clone());
    };
    args.positional.insert(0, table.clone());
    write_value(cx, table, &BoundCall { args, ..(**writer).clone() })
}

/// What this script or another has written to the file that a call reads.
pub fn find_written_value<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Option<Value<'a>> {
    let path = call.get(Role::Path)?;
    let is_text = |frame: Rc<Frame<'a>>| {
        frame.granularity == Granularity::Whole
            && matches!(frame.form, Form::Frame)
            && !frame.is_one_column()
    };
    if ["read_json", "read_csv"].contains(&call.name) && cx.heap.frame(&path).is_some_and(is_text) {
        return Some(copy_value(cx, &path));
    }
    let written = read_contents(cx, &path, get_keywords_symbol(cx, call, &PARTS))?;
    let name = path
        .text()
        .filter(|_| !cx.environment.facts.is_empty())
        .map(|path| get_file_source_name(cx, path));
    let mut frames = Vec::new();
    collect_tables(cx, &written, 1, &mut frames);
    annotate_written_sources(cx, &frames, &name.unwrap_or_default());
    Some(copy_value(cx, &written))
}

/// `joblib.load` and its kin, which may give anything.
pub fn load_object<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    let checkpoint = cx.networks.checkpoint.clone().filter(|_| call.is_on(Role::Model));
    find_written_value(cx, call).or(checkpoint).unwrap_or_else(|| {
        let file = match call.get(Role::Path).unwrap_or(Value::None) {
            Value::Str(path) => Symbol::of(get_file_source_name(cx, path)),
            path => get_unknown_path_symbol(cx, &path),
        };
        Value::Unknown(file.with("file"))
    })
}

/// What a reader makes of a value that was written. A text file gives no lone column back.
fn convert_written_value<'a>(
    cx: &mut CallContext<'a>,
    written: Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let narrowing = get_keywords_symbol(cx, call, &NARROWING);
    let written = if narrowing == Symbol::default() {
        written
    } else {
        apply_opaque_call(cx, written, narrowing)
    };
    match cx.heap.frame(&written) {
        Some(frame)
            if call.entry.get_property::<Returns>().is_none() && !call.name.contains("pickle") =>
        {
            let form = if frame.predictions.is_some() { frame.form } else { Form::Frame };
            apply_reader_columns(cx, Frame { form, ..(*frame).clone() }, call)
        }
        _ => written,
    }
}

fn apply_reader_columns<'a>(
    cx: &mut CallContext<'a>,
    mut frame: Frame<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    if let Some(columns) =
        call.get(Role::Columns).and_then(|columns| get_column_names(cx, &columns))
    {
        frame = keep_columns(cx, &frame, &columns);
    }
    if let Some(index) = call.get(Role::Index).and_then(|index| get_column_names(cx, &index)) {
        frame = drop_columns(cx, &frame, &index);
    }
    cx.heap.table(frame)
}

/// The name that tells a reader's rows from all others.
fn get_source_name<'a>(cx: &mut CallContext<'a>, function: &str, call: &BoundCall<'a>) -> String {
    let mut detail = get_keywords_symbol(cx, call, &[&PARTS[..], &NARROWING].concat());
    let name = match call.get(Role::Path) {
        Some(Value::Str(path)) => get_file_source_name(cx, path),
        _ => {
            let is_seeded =
                call.args.keyword("random_state").is_some_and(|seed| seed.int().is_some());
            let given = if call.is_on(Role::Random) && !is_seeded {
                cx.create_symbol()
            } else {
                call.get(Role::Path).map_or_default(|path| get_unknown_path_symbol(cx, &path))
            };
            let arguments = call.args.positional.iter().chain(
                call.args
                    .keywords
                    .iter()
                    .filter(|keyword| !["return_X_y", "as_frame"].contains(&keyword.0))
                    .map(|keyword| &keyword.1),
            );
            detail =
                arguments.fold(detail.and(given), |symbol, value| symbol.and(cx.get_symbol(value)));
            function.to_owned()
        }
    };
    if detail == Symbol::default() { name } else { format!("{name}#{:x}", detail.id) }
}

/// A source with its features and its label apart.
fn read_pair<'a>(cx: &mut CallContext<'a>, name: &str) -> [Value<'a>; 2] {
    let source = create_source(cx, name, Form::Frame);
    let (features, label) =
        (drop_columns(cx, &source, &["target"]), get_column(cx, &source, "target"));
    [features, label].map(|mut frame| {
        frame.form = Form::Array(frame.column());
        cx.heap.table(frame)
    })
}

pub fn read_data<'a>(
    cx: &mut CallContext<'a>,
    function: &'a str,
    call: &BoundCall<'a>,
) -> Value<'a> {
    if let Some(written) = find_written_value(cx, call) {
        return convert_written_value(cx, written, call);
    }
    let first = cx.process.sources.len();
    let value = read_new_data(cx, function, call);
    for at in first..cx.process.sources.len() {
        annotate_source(cx, cx.process.sources[at]);
    }
    value
}

fn read_new_data<'a>(
    cx: &mut CallContext<'a>,
    function: &'a str,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let name = get_source_name(cx, function, call);
    let form = match call.entry.get_property::<Returns>() {
        Some(Returns::Bunch | Returns::Pair)
            if call.is_on(Role::ReturnXY)
                || call.entry.get_property::<Returns>() == Some(Returns::Pair) =>
        {
            let pair = read_pair(cx, &name);
            return cx.heap.tuple(pair);
        }
        Some(Returns::Bunch) => {
            let [data, target] = read_pair(cx, &name);
            let frame = create_source(cx, &name, Form::Frame);
            let frame = cx.heap.table(frame);
            return cx.heap.record([
                ("data", data.clone()),
                ("images", data),
                ("target", target),
                ("frame", frame),
            ]);
        }
        Some(Returns::Dataset) => return Value::Dataset(read_pair(cx, &name).into()),
        Some(Returns::TwoPairs) => {
            let pairs = ["train", "test"].map(|part| {
                let pair = read_pair(cx, &format!("{name}#{part}"));
                cx.heap.tuple(pair)
            });
            return cx.heap.tuple(pairs);
        }
        Some(Returns::Splits) if call.get(Role::Split).is_none() => {
            let splits = ["train", "validation", "test"].map(|part| {
                let frame = create_source(cx, &format!("{name}#{part}"), Form::Frame);
                (part, cx.heap.table(frame))
            });
            return cx.heap.record(splits);
        }
        // An archive's arrays have nothing to do with each other.
        Some(Returns::Array) if !name.contains(".npy") && call.is_on(Role::MayBeArchive) => {
            cx.unknowns.note(Symbol::of(&name), Origin::File);
            return Value::Unknown(Symbol::of(&name));
        }
        Some(Returns::Splits) if !matches!(call.get(Role::Split), Some(Value::Str(_))) => {
            return Value::Unknown(Symbol::of(&name));
        }
        Some(Returns::Array) => Form::Array(None),
        _ => Form::Frame,
    };
    let frame = create_source(cx, &name, form);
    apply_reader_columns(cx, frame, call)
}
