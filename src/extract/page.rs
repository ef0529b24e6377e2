//! Lays the steps out as YAML, with the comments that ask for what code can't show.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use super::Verdicts;
use super::settings::list;
use super::steps::{Keys, Step, Writer};
use crate::graph::{Fact, Graph, Op, Source};
use crate::rules::registry::GROUP_OVERLAP;
use crate::text::SourceError;
use crate::yaml::write::Style;

const YAML: Style = Style { json: false };
const WIDTH: usize = 100;
/// No more of the places that could not be followed are listed.
const MAX_LISTED: usize = 10;

/// A longer list of features is not repeated.
const MAX_REPEATED: usize = 3;

const PROMPTS: [(&str, &str, &str); 5] = [
    ("time", "COLUMN", "if the rows are a series in time"),
    ("horizon", "ROWS", "if the label looks ahead of its row"),
    ("group", "COLUMN", "if one entity, such as a patient, has several rows"),
    ("after_outcome", "[COLUMN]", "if some are filled in only once the outcome is known"),
    ("minority", "SHARE", "if a class is rare"),
];

/// Text from the code, made safe for a comment.
fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

/// `notes` holds a comment for some of the steps, by their place among them.
pub fn write(
    writer: &Writer<'_, '_>,
    steps: &[Step],
    code: Option<&str>,
    verdicts: &Verdicts,
    notes: &FxHashMap<usize, Vec<String>>,
) -> String {
    let graph = writer.graph;
    let mut page = String::from("foldlint: 1\n");
    let stem = graph.documents[0].path.file_stem().unwrap_or_default().to_string_lossy();
    for (key, value) in [("name", Some(&*stem)), ("code", code)] {
        page.extend(
            value.filter(|it| !it.is_empty()).map(|value| YAML.entry(key, &value.into()) + "\n"),
        );
    }
    list_gaps(graph, verdicts, &mut page);
    if writer.has_made_up_seeds() {
        page += "\n# Where the code uses one unseeded shuffle twice, a shared `seed` says so.\n";
    }
    page += "\nsteps:\n";
    let (mut is_first, mut anchors) = (true, Anchors::new(steps));
    for (index, step) in steps.iter().enumerate() {
        for note in notes.get(&index).into_iter().flatten() {
            page += &format!("  # {}\n", one_line(note));
        }
        match &graph.node(writer.draft.infos[step.id].origin).op {
            Op::Source(source) if step.keys.0.contains_key("source") => {
                let keys = facts(writer, steps, step, source, verdicts);
                let is_main = writer.features.preludes.contains_key(&step.id)
                    || writer.features.preludes.is_empty();
                if is_main && std::mem::take(&mut is_first) {
                    prompted(writer, step, &keys, source, &mut page);
                } else {
                    mapping(&step.name, &keys.0, 2, &mut anchors, &mut page);
                }
            }
            _ => mapping(&step.name, &step.keys.0, 2, &mut anchors, &mut page),
        }
    }
    page
}

fn list_gaps(graph: &Graph, verdicts: &Verdicts, page: &mut String) {
    let problems: Vec<_> = verdicts.gaps.iter().map(|(_, gap)| SourceError::from(gap)).collect();
    if !problems.is_empty() {
        *page += "\n# Some of the code could not be followed, so steps may be missing:\n";
    }
    for problem in problems.iter().take(MAX_LISTED) {
        let place = problem.span.map(|span| {
            let at = graph.position(span);
            let file = graph.document(span).path.file_name().unwrap_or_default().to_string_lossy();
            let cell = at.cell.map(|cell| format!(" cell {cell},")).unwrap_or_default();
            format!("{file},{cell} line {}: ", at.line)
        });
        *page += &format!("#   {}\n", one_line(&(place.unwrap_or_default() + &problem.message)));
    }
    if problems.len() > MAX_LISTED {
        *page += &format!("#   and {} more\n", problems.len() - MAX_LISTED);
    }
}

fn facts(
    writer: &Writer<'_, '_>,
    steps: &[Step],
    step: &Step,
    source: &Source,
    verdicts: &Verdicts,
) -> Keys {
    let mut source = source.clone();
    if !source.time.is_stated() {
        let is_temporal = writer.draft.temporal.contains(&step.id);
        source.time = if is_temporal { Fact::Implied("".into()) } else { Fact::Absent };
    }
    // A group that the code only implies is a guess, unless a finding already rests on it.
    if let (Fact::Implied(group) | Fact::Guessed(group), true) =
        (&source.group, verdicts.has(GROUP_OVERLAP))
    {
        source.group = Fact::Stated(group.clone());
    }
    // Code names a contained source by its path, and a spec by its step.
    let contained_steps = steps.iter().filter(|_| !source.may_contain.is_empty()).filter(|other| {
        let facts = writer.graph.source(writer.draft.infos[other.id].origin);
        other.id != step.id
            && other.keys.0.contains_key("source")
            && facts.is_some_and(|it| source.may_contain.iter().any(|path| it.matches_path(path)))
    });
    source.may_contain = contained_steps.map(|other| other.name.as_str().into()).collect();
    let target = writer.features.preludes.get(&step.id).and_then(|prelude| prelude.target.clone());
    let keys = Keys(step.keys.0.clone()).and("target", target);
    let mut keys =
        source.stated().into_iter().fold(keys, |keys, (key, values)| keys.and(key, list(values)));
    for (key, entries) in source.list_column_facts() {
        let columns = entries.chunk_by(|a, b| a.0 == b.0).map(|entries| {
            (entries[0].0.as_str(), list(entries.iter().map(|entry| entry.1.as_str())))
        });
        keys = keys.and(key, serde_json::Value::from_iter(columns));
    }
    // A fact that is declared and has no value was denied, which `require-facts` accepts.
    for &key in source.declared_keys.iter().filter(|&&key| key != "ordered") {
        let has_value = keys.0.contains_key(key) || (key == "time" && source.time.get().is_some());
        keys = keys.and(key, (!has_value).then_some(false));
    }
    keys
}

fn prompted(writer: &Writer<'_, '_>, step: &Step, keys: &Keys, source: &Source, page: &mut String) {
    entry_head(&step.name, 2, page);
    let is_made_up = writer.features.preludes.get(&step.id).is_some_and(|it| it.target_is_made_up);
    for (key, value) in &keys.0 {
        let note = match key.as_str() {
            "target" if is_made_up => "  # the code doesn't name this column",
            "ordered" => "  # the code treats the rows as a time series",
            _ => "",
        };
        _ = writeln!(page, "    {}{note}", YAML.entry(key, value));
    }
    let is_timed = keys.0.contains_key("time") || keys.0.contains_key("ordered");
    // A label's formula shows its horizon.
    let has_formula = writer.features.preludes.get(&step.id).is_some_and(|prelude| {
        prelude.formulas.iter().any(|formula| Some(&formula.0) == prelude.target.as_ref())
    });
    let is_open = |key| !keys.0.contains_key(key) && (key != "horizon" || is_timed && !has_formula);
    let prompts: Vec<_> = PROMPTS.into_iter().filter(|prompt| is_open(prompt.0)).collect();
    if !prompts.is_empty() {
        *page += "    # Code can't show these facts. State those that hold, and more leaks can be found:\n";
    }
    for (key, value, when) in prompts {
        let (value, when) = match (key, source.group.get()) {
            ("group", Some(group)) => {
                (group.join(", "), "if each must stay on one side of a split")
            }
            ("time", _) if is_timed => (value.into(), "in place of `ordered`"),
            _ => (value.into(), when),
        };
        _ = writeln!(page, "    # {:<24} # {when}", one_line(&format!("{key}: {value}")));
    }
}

fn entry_head(key: &str, indent: usize, page: &mut String) {
    _ = writeln!(page, "{:indent$}{}:", "", YAML.value(&key.into()));
}

/// A long list of features is written once, and then named.
#[derive(Default)]
struct Anchors {
    uses: FxHashMap<Value, u32>,
    names: FxHashMap<Value, String>,
}

impl Anchors {
    fn new(steps: &[Step]) -> Self {
        let mut anchors = Self::default();
        let lists = steps.iter().filter_map(|step| step.keys.0.get("features"));
        for list in lists.filter(|list| list.as_array().is_some_and(|it| it.len() > MAX_REPEATED)) {
            *anchors.uses.entry(list.clone()).or_default() += 1;
        }
        anchors
    }

    /// A key and its value on one line.
    fn entry(&mut self, key: &str, value: &Value) -> String {
        if key != "features" || self.uses.get(value).is_none_or(|&uses| uses < 2) {
            return YAML.entry(key, value);
        }
        if let Some(name) = self.names.get(value) {
            return format!("{key}: *{name}");
        }
        let name = format!("features{}", self.names.len() + 1);
        self.names.insert(value.clone(), name.clone());
        format!("{key}: &{name} {}", YAML.value(value))
    }
}

/// On one line if it fits.
fn mapping(
    name: &str,
    keys: &Map<String, Value>,
    indent: usize,
    anchors: &mut Anchors,
    page: &mut String,
) {
    let entries: Vec<_> = keys.iter().map(|(key, value)| anchors.entry(key, value)).collect();
    let line = format!("{}: {{ {} }}", YAML.value(&name.into()), entries.join(", "));
    if indent + line.chars().count() <= WIDTH && name != "derive" && !keys.contains_key("derive") {
        _ = writeln!(page, "{:indent$}{line}", "");
        return;
    }
    entry_head(name, indent, page);
    for ((key, value), entry) in keys.iter().zip(entries) {
        match value {
            Value::Object(inner) => mapping(key, inner, indent + 2, anchors, page),
            Value::Array(items) => match entry.strip_suffix(&YAML.value(value)) {
                Some(head) => wrapped(head, items, indent + 2, page),
                None => _ = writeln!(page, "{:indent$}  {entry}", ""),
            },
            _ => _ = writeln!(page, "{:indent$}  {entry}", ""),
        }
    }
}

fn wrapped(head: &str, items: &[Value], indent: usize, page: &mut String) {
    let mut line = format!("{:indent$}{head}[", "");
    for (index, item) in items.iter().map(|item| YAML.value(item)).enumerate() {
        if index > 0 && line.len() + item.len() + 3 > WIDTH {
            _ = writeln!(page, "{line},");
            line = " ".repeat(indent + 2);
        } else if index > 0 {
            line += ", ";
        }
        line += &item;
    }
    _ = writeln!(page, "{line}]");
}
