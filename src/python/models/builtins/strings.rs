//! Strings, followed as far as they name columns and files.

use crate::python::context::CallContext;
use crate::python::domain::call::Args;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::contains_tables;
use crate::python::models::builtins::text_methods::call_text_method;
use crate::python::models::estimators::selection::mark_reported;
use crate::python::models::system::environment::call_path_method;
use crate::python::models::tables::column_names::get_column_names;
use crate::python::models::taint::derive_value;

/// No name of a column or a file is longer.
const MAX_LENGTH: usize = 1_024;

pub fn parent(path: &str) -> &str {
    path.trim_end_matches('/').rsplit_once('/').map_or(".", |(directory, _)| directory)
}

pub fn concat_strings<'a>(cx: &CallContext<'a>, parts: &[&str]) -> Value<'a> {
    if parts.iter().map(|part| part.len()).sum::<usize>() > MAX_LENGTH {
        return Value::Text(Symbol::of(parts));
    }
    Value::Str(cx.intern_all(parts))
}

pub fn join_path<'a>(cx: &CallContext<'a>, parts: &[&str]) -> Value<'a> {
    let from_root = parts.iter().rposition(|part| part.starts_with('/')).unwrap_or(0);
    let parts: Vec<_> =
        parts[from_root..].iter().copied().filter(|part| !part.is_empty()).collect();
    concat_strings(cx, &[&parts.join("/")])
}

/// The values written one after another. Writing out a score shows it.
pub fn format_values<'a>(cx: &mut CallContext<'a>, values: &[Value<'a>]) -> Value<'a> {
    if values.iter().any(|value| matches!(value, Value::Union(_))) {
        let mut values: Vec<_> =
            values.iter().map(|value| cx.apply_option_default(value.clone())).collect();
        // One union of strings stays apart, as in a path or a name that an option selects.
        let is_strings = |value: &Value<'a>| matches!(value, Value::Union(members) if members.iter().all(|it| it.1.text().is_some()));
        let index = values
            .iter()
            .position(is_strings)
            .filter(|_| values.iter().filter(|it| !it.is_constant()).count() == 1);
        let Some(index) = index else {
            let values: Vec<_> = values
                .into_iter()
                .map(|value| {
                    if matches!(value, Value::Union(_)) {
                        Value::Text(cx.get_symbol(&value))
                    } else {
                        value
                    }
                })
                .collect();
            return format_values(cx, &values);
        };
        return cx.fork(values[index].clone(), &mut |cx, member| {
            values[index] = member;
            format_values(cx, &values)
        });
    }
    if !values.iter().all(|value| matches!(value, Value::Str(_) | Value::Int(_))) {
        values.iter().for_each(|value| mark_reported(cx, value));
        let symbol =
            values.iter().fold(Symbol::default(), |symbol, value| symbol.and(cx.get_symbol(value)));
        let rows = values.iter().find(|value| matches!(value, Value::Table(_)));
        return rows.cloned().unwrap_or(Value::Text(symbol));
    }
    let texts = values.iter().map(|value| {
        value.text().map_or_else(|| value.int().unwrap_or(0).to_string(), str::to_owned)
    });
    concat_strings(cx, &[&texts.collect::<String>()])
}

/// `template.format(args)`, where each field has a name or a number and is a constant.
fn fill_named_fields<'a>(
    cx: &mut CallContext<'a>,
    template: &'a str,
    args: &Args<'a>,
) -> Option<Value<'a>> {
    let mut pieces = template.split('{');
    let mut values = vec![Value::Str(pieces.next()?)];
    for piece in pieces {
        let (field, rest) = piece.split_once('}')?;
        let value =
            args.keyword(field).or_else(|| args.positional.get(field.parse::<usize>().ok()?));
        values.extend([value.filter(|value| value.is_constant())?.clone(), Value::Str(rest)]);
    }
    (values.len() > 1).then(|| format_values(cx, &values))
}

/// `template % args` or `template.format(args)`.
pub fn fill_template<'a>(
    cx: &mut CallContext<'a>,
    template: &Value<'a>,
    args: Args<'a>,
) -> Value<'a> {
    if let Some(filled) = template.text().and_then(|text| fill_named_fields(cx, text, &args)) {
        return filled;
    }
    let text =
        template.text().filter(|_| args.values().all(Value::is_constant)).unwrap_or_default();
    let holes = ["{}", "%s", "%d"]
        .into_iter()
        .find(|hole| text.matches(hole).count() == args.positional.len());
    let values: Vec<_> = match holes.filter(|_| !text.is_empty() && args.keywords.is_empty()) {
        Some(hole) => {
            let fillings = args.positional.iter().cloned().map(Some).chain([None]);
            text.split(hole)
                .zip(fillings)
                .flat_map(|(text, filling)| [Value::Str(text)].into_iter().chain(filling))
                .collect()
        }
        None => {
            [Value::Text(cx.get_symbol(template))].iter().chain(args.values()).cloned().collect()
        }
    };
    format_values(cx, &values)
}

pub fn call_string_method<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    name: &'a str,
    args: Args<'a>,
) -> Value<'a> {
    let texts: Option<Vec<_>> = args.positional.iter().map(Value::text).collect();
    if let Some((path, texts)) = receiver.text().zip(texts.as_deref())
        && let Some(result) = call_path_method(cx, path, name, texts)
    {
        return result;
    }
    match (name, receiver.text(), texts.as_deref()) {
        (_, Some(text), _)
            if let Some(result) = call_text_method(cx, text, name, &args.positional) =>
        {
            result
        }
        ("format", ..) => fill_template(cx, receiver, args),
        ("startswith" | "endswith", Some(text), _) => {
            let ends = args.positional.first().and_then(|ends| get_column_names(cx, ends));
            let matches = |end: &&str| {
                if name == "startswith" { text.starts_with(end) } else { text.ends_with(end) }
            };
            ends.map_or_else(|| cx.create_unknown(), |ends| Value::Bool(ends.iter().any(matches)))
        }
        ("lower", Some(text), _) => concat_strings(cx, &[&text.to_lowercase()]),
        ("replace", Some(text), Some([from, to])) if text.len() + to.len() < MAX_LENGTH => {
            concat_strings(cx, &[&text.replace(from, to)])
        }
        ("joinpath", Some(text), Some(parts)) => join_path(cx, &[&[text], parts].concat()),
        ("resolve" | "absolute" | "as_posix" | "expanduser" | "open", ..) => receiver.clone(),
        ("split", Some(text), Some(separator @ ([] | [_]))) if text.len() < MAX_LENGTH => {
            let words = separator.first().map_or_else(
                || text.split_whitespace().collect::<Vec<_>>(),
                |at| text.split(at).collect(),
            );
            cx.heap.tuple(words.into_iter().map(Value::Str))
        }
        _ if args.values().any(|value| contains_tables(cx, value)) => {
            derive_value(cx, Symbol::of(name), &args)
        }
        _ => {
            Value::Text(args.values().fold(cx.get_symbol(receiver).with(name), |symbol, value| {
                symbol.and(cx.get_symbol(value))
            }))
        }
    }
}
