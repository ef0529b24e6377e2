//! After any sequence of edits, the diagnostics equal those of a cold `foldlint check`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::client::{Client, create_position};
use super::{HELPER, LEAKY_SCRIPT, create_importing_script};
use crate::support::{Dice, Sandbox, edit, rounds};

const EDIT_COUNT: usize = 24;

const WRITER: &str = "\
import pandas as pd
from sklearn.preprocessing import MinMaxScaler
raw = pd.read_csv('raw.csv')
raw[['age']] = MinMaxScaler().fit_transform(raw[['age']])
raw.to_csv('unread.csv')
";

/// Edits that keep the files valid, and add or remove findings and dependencies.
const REPLACEMENTS: [[&str; 2]; 8] = [
    ["unread.csv", "samples.csv"],
    ["= prepare(X)", "= X.copy()"],
    ["from helper import", "from missing import"],
    ["StandardScaler().fit_transform(X)\n", "X.abs()\n"],
    ["fit_transform(X)\n", "fit_transform(X)  # foldlint: ignore[fit-before-split] known\n"],
    ["fit(X_train, y_train)", "fit(X, y)"],
    ["name: study", "code: train.py"],
    ["input: best_genes", "input: samples"],
];

fn create_files() -> BTreeMap<&'static str, String> {
    let spec = include_str!("../../../rules/fit-before-split/leaky.yaml");
    BTreeMap::from([
        ("helper.py", HELPER.to_owned()),
        ("other.py", create_importing_script()),
        ("plain.py", LEAKY_SCRIPT.to_owned()),
        ("spec.yaml", edit(spec, "steps:", "name: study\nsteps:")),
        ("train.py", create_importing_script()),
        ("writer.py", WRITER.to_owned()),
    ])
}

/// A range of `text` and its replacement.
fn create_edit(dice: &mut Dice, text: &str) -> (std::ops::Range<usize>, String) {
    let pairs = REPLACEMENTS.iter().flat_map(|&[old, new]| [(old, new), (new, old)]);
    let replacements: Vec<_> = pairs
        .filter_map(|(old, new)| text.find(old).map(|it| (it..it + old.len(), new.to_owned())))
        .collect();
    let offset = text.floor_char_boundary(dice.below(text.len() + 1));
    let line_start = text[..offset].rfind('\n').map_or(0, |index| index + 1);
    match dice.below(8) {
        0 => (offset..offset, dice.pick(&["(", "'", "\n", "x", ":"]).to_string()),
        1 => (line_start..offset, String::new()),
        3.. if !replacements.is_empty() => dice.pick(&replacements).clone(),
        _ => (line_start..line_start, "# é 😀\n".into()),
    }
}

fn list_published(client: &Client) -> Vec<String> {
    let mut rows = Vec::new();
    for (path, diagnostics) in &client.diagnostics {
        rows.extend(diagnostics.iter().map(|diagnostic| {
            let (start, code) = (&diagnostic["range"]["start"], &diagnostic["code"]);
            let message = diagnostic["message"].as_str().unwrap().split("\nhelp: ").next().unwrap();
            let related_count = diagnostic["relatedInformation"].as_array().map_or(0, Vec::len);
            format!("{path} {start} {code} {message} {related_count}")
        }));
    }
    rows.sort();
    rows
}

fn run_cold_check(files: &BTreeMap<&str, String>) -> Vec<String> {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(path, text)| _ = sandbox.write(path, text));
    let output = sandbox.check(&[]).json();
    let entries =
        ["findings", "errors"].into_iter().flat_map(|key| output[key].as_array().unwrap());
    let format_entry = |entry: &Value| {
        let path = entry["path"].as_str().unwrap();
        let [line, column] =
            ["line", "column"].map(|it| entry[it].as_u64().unwrap_or(1) as usize - 1);
        let prefix = files[path].split('\n').nth(line).unwrap().chars().take(column);
        let start =
            json!({ "line": line, "character": prefix.map(char::len_utf16).sum::<usize>() });
        let count = |key: &str| entry[key].as_array().map_or(0, Vec::len);
        let (rule, message) = (&entry["rule"], entry["message"].as_str().unwrap());
        format!("{path} {start} {rule} {message} {}", count("trace") + count("consequences"))
    };
    let mut rows: Vec<_> = entries.map(format_entry).collect();
    rows.sort();
    rows
}

#[test]
fn seeded_edits_give_the_diagnostics_of_a_cold_check() {
    let mut distinct_results = std::collections::BTreeSet::new();
    for seed in 0..rounds(4) {
        let (mut dice, mut saved_files) = (Dice::new(seed), create_files());
        let paths: Vec<_> = saved_files.keys().copied().collect();
        let mut client =
            Client::start(&Vec::from_iter(saved_files.iter().map(|it| (*it.0, &**it.1))));
        let mut open_files = BTreeMap::new();
        for edit_index in 0..EDIT_COUNT {
            let path = *dice.pick(&paths);
            let text = open_files.entry(path).or_insert_with(|| {
                client.open(path, &saved_files[path]);
                saved_files[path].clone()
            });
            let (range, new_text) = create_edit(&mut dice, text);
            let [start, end] = [range.start, range.end].map(|offset| create_position(text, offset));
            client
                .change(path, json!({ "range": { "start": start, "end": end }, "text": new_text }));
            text.replace_range(range, &new_text);
            match dice.below(8) {
                0 => {
                    client.sandbox.write(path, &text);
                    saved_files.insert(path, text.clone());
                    client.report_file_change(path);
                }
                1 | 2 => {
                    client.close(path);
                    open_files.remove(path);
                }
                3 | 4 => client.wait_for_diagnostics(),
                _ => {}
            }
            // The other edits arrive while a check runs, and cancel it.
            if dice.one_in(3) || edit_index + 1 == EDIT_COUNT {
                client.synchronize();
                let files = saved_files.clone().into_iter().chain(open_files.clone()).collect();
                let expected = run_cold_check(&files);
                assert_eq!(list_published(&client), expected, "seed {seed}, edit {edit_index}");
                distinct_results.insert(expected);
            }
        }
    }
    assert!(distinct_results.len() > 10, "the edits change too few diagnostics");
}
