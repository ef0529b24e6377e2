//! Source facts that users state for code: `# foldlint: time=date group=patient_id`.

use crate::graph::{Fact, Length, Nesting, Source};
use crate::spec::keys;
use crate::spec::source::{FREQUENCY, MINORITY, frequency, minority};
use crate::suggest::hint;
use crate::text::{Document, Name, SourceError, Span};

/// The facts of one comment.
pub type Pairs<'a> = Vec<(&'a str, String)>;

/// Strips the quotes and brackets around one element of a value.
fn strip_delimiters(element: &str) -> Name {
    element.trim_matches([' ', '"', '\'', '[', ']', '{', '}']).into()
}

fn parse_length(key: &str, text: &str) -> Result<Length, String> {
    let length: Length = strip_delimiters(text).parse()?;
    if length.rows < 0 || length.seconds < 0 {
        return Err(format!("`{key}` can't be negative"));
    }
    Ok(length)
}

/// Parses `column:value,column:value`. A denied fact, `None`, has no entries.
fn parse_mapping(key: &str, text: Option<&str>) -> Result<Vec<(Name, Name)>, String> {
    let entries = text.into_iter().flat_map(|text| text.split(',')).map(|entry| {
        let pair = entry.rsplit_once(':').map(|(a, b)| (strip_delimiters(a), strip_delimiters(b)));
        pair.filter(|(column, value)| !column.is_empty() && !value.is_empty())
            .ok_or_else(|| format!("each entry of `{key}` must be `COLUMN:VALUE`, not `{entry}`"))
    });
    entries.collect()
}

/// Sets one fact. The value `false` or `none` denies it. An empty value only marks the fact as
/// declared, for a spec that denies a fact without overriding what its code shows.
pub fn state(source: &mut Source, key: &str, value: &str) -> Result<(), String> {
    if let Some(fact) = keys::FACTS.iter().find(|fact| fact.name == key) {
        source.declare_fact(fact.name);
    }
    if value.is_empty() {
        return Ok(());
    }
    let denied = ["false", "none", "no"].iter().any(|word| value.eq_ignore_ascii_case(word));
    let value = (!denied).then_some(value);
    let is_yes = |word: &str| ["true", "yes"].contains(&&*word.to_lowercase());

    let must_be = |what: &str| format!("`{key}` must be {what}");
    let columns = || value.map(|list| list.split(',').map(strip_delimiters).collect::<Vec<_>>());
    let length = || value.map(|text| parse_length(key, text)).transpose();
    match key {
        // Code shows its label by passing it to the model.
        "target" => {}
        "time" => source.time = value.map(strip_delimiters).into(),
        "ordered" if denied => source.time = Fact::Absent,
        "ordered" if !value.is_some_and(is_yes) => {
            return Err("`ordered` is `true` or `false`".into());
        }
        "ordered" if source.time.is_stated() => {}
        "ordered" => source.time = Fact::ordered(),
        "group" => source.group = columns().into(),
        "series" => {
            source.series = columns().unwrap_or_default();
            if !source.group.is_stated() && !denied {
                source.group = Fact::Absent;
            }
        }
        "after_outcome" => source.after_outcome = columns().unwrap_or_default(),
        "known_ahead" => source.known_ahead = columns().unwrap_or_default(),
        "may_contain" => source.may_contain = columns().unwrap_or_default(),
        "nested_in" => source.nested_in = Nesting::new(parse_mapping(key, value)?)?,
        "horizon" => {
            let horizons = columns().into_iter().flatten().map(|text| parse_length(key, &text));
            source.horizons = horizons.collect::<Result<_, _>>()?;
        }
        "latency" if value.is_some_and(|text| text.contains(':')) => {
            let entries = parse_mapping(key, value)?.into_iter();
            let latencies = entries.map(|(column, text)| Ok((column, parse_length(key, &text)?)));
            source.column_latencies = latencies.collect::<Result<_, String>>()?;
            source.latency = None;
        }
        "latency" => {
            source.latency = length()?;
            source.column_latencies.clear();
        }
        "autocorrelation" => source.autocorrelation = length()?,
        "frequency" => {
            let seconds = |text| frequency(text)?.ok_or_else(|| must_be(FREQUENCY));
            source.frequency = value.map(seconds).transpose()?;
        }
        "minority" => {
            let share = |text| minority(text).ok_or_else(|| must_be(MINORITY));
            source.minority = value.map(share).transpose()?;
        }
        "rows" => {
            source.rows = value
                .map(|text| {
                    text.parse()
                        .ok()
                        .filter(|&rows| rows > 0)
                        .ok_or_else(|| must_be("a whole number from 1 up"))
                })
                .transpose()?
        }
        "duplicates" if denied || value.is_some_and(is_yes) => source.duplicates = !denied,
        "duplicates" => return Err("`duplicates` is `true` or `false`".into()),
        _ => {
            let known: Vec<_> = keys::FACTS.iter().map(|fact| fact.name).collect();
            return Err(format!("`{key}` is not a fact about a source; {}", hint(key, &known)));
        }
    }
    Ok(())
}

/// Why a fact can't be stated so, if it can't.
pub fn check_fact(key: &str, value: &str) -> Result<(), String> {
    state(&mut Source::default(), key, value)
}

/// The pairs of `time=date group = a, b`.
fn pairs(text: &str) -> Option<Pairs<'_>> {
    let mut pieces = text.split('=');
    let mut key = pieces.next()?.trim();
    let mut pieces = pieces.peekable();
    let mut pairs = Vec::new();
    while let Some(piece) = pieces.next() {
        let piece = piece.trim();
        let (value, next) = if pieces.peek().is_some() {
            piece.rsplit_once(char::is_whitespace)?
        } else {
            (piece, "")
        };
        let value = value.trim().trim_end_matches([',', ';']);
        let is_one_value = !value.is_empty()
            && (value.starts_with(['"', '\''])
                || value
                    .split([',', ':'])
                    .all(|item| !item.trim_matches([' ', '{', '}']).contains(' ')));
        pairs.push((key, is_one_value.then(|| value.to_owned())?));
        key = next;
    }
    (!pairs.is_empty()).then_some(pairs)
}

/// Reads a comment that mentions foldlint. `None` if it states no facts.
pub fn read(document: &Document, span: Span) -> Option<Result<Pairs<'_>, SourceError>> {
    let directives = document
        .slice(span)
        .split('#')
        .filter_map(|part| part.trim_start().strip_prefix("foldlint:"));
    let text = directives.map(str::trim).find(|text| !text.starts_with("ignore"))?;
    let Some(pairs) = pairs(text) else {
        let help =
            "write `# foldlint: time=date group=patient_id`, or `# foldlint: ignore[RULE] REASON`";
        return Some(Err(SourceError::at(
            span,
            "this comment is neither a list of facts nor an ignore",
        )
        .with_help(help)));
    };
    let checked = pairs.iter().try_for_each(|(key, value)| check_fact(key, value));
    Some(checked.map(|()| pairs).map_err(|message| SourceError::at(span, message)))
}
