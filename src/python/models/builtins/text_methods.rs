//! The methods and slices of a known string through which code derives file names.

use crate::python::context::CallContext;
use crate::python::domain::value::Value;
use crate::python::models::builtins::strings::concat_strings;

/// `None` if `name` is another method, or if an argument is not known.
pub fn call_text_method<'a>(
    cx: &mut CallContext<'a>,
    text: &'a str,
    name: &str,
    arguments: &[Value<'a>],
) -> Option<Value<'a>> {
    let mut parts: Vec<_> = match (name, arguments) {
        ("upper", []) => return Some(concat_strings(cx, &[&text.to_uppercase()])),
        ("strip" | "lstrip" | "rstrip", [] | [Value::Str(_)]) => {
            let set = arguments.first().and_then(Value::text).unwrap_or(" \t\r\n");
            let is_stripped = |c: char| set.contains(c);
            let text = if name == "rstrip" { text } else { text.trim_start_matches(is_stripped) };
            let text = if name == "lstrip" { text } else { text.trim_end_matches(is_stripped) };
            return Some(Value::Str(text));
        }
        ("removeprefix", [Value::Str(prefix)]) => {
            return Some(Value::Str(text.trim_prefix(prefix)));
        }
        ("removesuffix", [Value::Str(suffix)]) => {
            return Some(Value::Str(text.trim_suffix(*suffix)));
        }
        ("join", [list @ Value::List(_)]) => {
            let items = cx.heap.items(list).filter(|items| !items.open)?;
            let words: Vec<_> = items.values.iter().map(Value::text).collect::<Option<_>>()?;
            return Some(concat_strings(cx, &[&words.join(text)]));
        }
        ("split", [Value::Str(separator), Value::Int(count @ 0..64)]) => {
            text.splitn(*count as usize + 1, separator).collect()
        }
        ("rsplit", [Value::Str(separator), Value::Int(count @ 0..64)]) => {
            text.rsplitn(*count as usize + 1, *separator).collect()
        }
        ("partition", [Value::Str(separator)]) => {
            text.split_once(separator).map_or(vec![text, "", ""], |it| vec![it.0, separator, it.1])
        }
        ("rpartition", [Value::Str(separator)]) => text
            .rsplit_once(*separator)
            .map_or(vec!["", "", text], |it| vec![it.0, separator, it.1]),
        _ => return None,
    };
    if name == "rsplit" {
        parts.reverse();
    }
    Some(cx.heap.tuple(parts.into_iter().map(Value::Str)))
}

/// `text[start:stop]`, for ASCII text and constant bounds.
pub fn slice_text<'a>(text: &'a str, [start, stop, step]: &[Value<'a>; 3]) -> Option<Value<'a>> {
    let length = text.len() as i64;
    let get_offset = |bound: &Value<'a>, default| match *bound {
        Value::None => Some(default),
        Value::Int(at) => Some((if at < 0 { at + length } else { at }).clamp(0, length) as usize),
        _ => None,
    };
    let range = get_offset(start, 0)?..get_offset(stop, text.len())?;
    (text.is_ascii() && matches!(step, Value::None))
        .then(|| Value::Str(text.get(range).unwrap_or("")))
}
