//! Fields in the text of a command or a path, such as DVC's `${...}`.

use super::parameters::Data;

/// No command or path is longer, once it is filled in.
pub const MAX_LENGTH: usize = 8 << 10;

/// A scalar as a shell would be given it.
pub fn format_word(data: &Data) -> String {
    match data {
        Data::String(text) => text.clone(),
        Data::Null => "None".into(),
        other => other.to_string(),
    }
}

/// Replaces each field between `open` and `close` by what `get_value` gives for its content. The
/// text past [`MAX_LENGTH`] is left as it is.
pub fn replace_fields(
    template: &str,
    open: &str,
    close: &str,
    mut get_value: impl FnMut(&str) -> String,
) -> String {
    let (mut filled, mut rest) = (String::new(), template);
    while let Some((before, after)) = rest.split_once(open)
        && let Some((field, after)) = after.split_once(close)
        && filled.len() <= MAX_LENGTH
    {
        filled.extend([before, &get_value(field)]);
        rest = after;
    }
    filled + rest
}

/// How DVC unpacks a mapping into options, by the `[parsing]` section of its configuration.
#[derive(Clone, Copy, Default)]
pub struct OptionStyle {
    /// `bool = boolean_optional`: false becomes `--no-NAME`.
    pub negates_flags: bool,
    /// `list = append`: each item repeats the flag.
    pub repeats_flags: bool,
}

fn unpack_options(prefix: &str, data: &Data, style: OptionStyle, words: &mut Vec<String>) {
    let quote = |data| shlex::try_quote(&format_word(data)).unwrap_or_default().into_owned();
    let flag = format!("--{prefix}");
    match data {
        Data::Object(entries) => {
            let dot = if prefix.is_empty() { "" } else { "." };
            for (key, value) in entries {
                unpack_options(&format!("{prefix}{dot}{key}"), value, style, words);
            }
        }
        Data::Bool(false) => words.extend(style.negates_flags.then(|| format!("--no-{prefix}"))),
        Data::Bool(true) => words.push(flag),
        Data::Array(items) if style.repeats_flags => {
            words.extend(items.iter().flat_map(|item| [flag.clone(), quote(item)]));
        }
        Data::Array(items) => words.extend([flag].into_iter().chain(items.iter().map(quote))),
        scalar => words.extend([flag, quote(scalar)]),
    }
}

fn missing(path: &str) -> String {
    format!("`${{{path}}}` is not defined")
}

/// The text with each reference replaced. A backslash before one keeps it as it is.
pub fn text<'d>(
    template: &str,
    style: OptionStyle,
    find: &impl Fn(&str) -> Option<&'d Data>,
) -> Result<String, String> {
    let (mut filled, mut rest) = (String::new(), template);
    while let Some((before, after)) = rest.split_once("${") {
        let Some((path, after)) = after.split_once('}') else { break };
        rest = after;
        if let Some(before) = before.strip_suffix('\\') {
            filled.extend([before, "${", path, "}"]);
            continue;
        }
        filled.push_str(before);
        match find(path.trim()).ok_or_else(|| missing(path))? {
            mapping @ Data::Object(_) => {
                let mut words = Vec::new();
                unpack_options("", mapping, style, &mut words);
                filled.push_str(&words.join(" "));
            }
            Data::Array(_) => {
                return Err(format!("`${{{path}}}` is a list, which can't stand in a text"));
            }
            scalar => filled.push_str(&format_word(scalar)),
        }
        if filled.len() > MAX_LENGTH {
            return Err(format!("a text grows past {} KiB, which is the limit", MAX_LENGTH >> 10));
        }
    }
    Ok(filled + rest)
}

/// Like [`text`], but a reference that stands alone keeps the type of its value.
fn value<'d>(template: &str, find: &impl Fn(&str) -> Option<&'d Data>) -> Result<Data, String> {
    let alone = template.strip_circumfix("${", '}');
    match alone.filter(|path| !path.contains('}')) {
        Some(path) => find(path.trim()).cloned().ok_or_else(|| missing(path)),
        None => text(template, OptionStyle::default(), find).map(Data::from),
    }
}

/// Fills in every text of a value.
pub fn all<'d>(data: &Data, find: &impl Fn(&str) -> Option<&'d Data>) -> Result<Data, String> {
    match data {
        Data::String(template) => value(template, find),
        Data::Array(items) => items.iter().map(|item| all(item, find)).collect(),
        Data::Object(entries) => entries
            .iter()
            .map(|(key, value)| Ok((text(key, OptionStyle::default(), find)?, all(value, find)?)))
            .collect(),
        scalar => Ok(scalar.clone()),
    }
}
