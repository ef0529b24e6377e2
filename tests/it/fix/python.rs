//! Fixes of scripts. `scripts/run_fixed_scripts.py` executes the same cases with the real libraries.

use std::fs;

use foldlint::{Project, Severity};

use crate::support::{Sandbox, repository};

const CASE_DIRECTORY: &str = "tests/data/fix/python";

const HEADER: &str = "\
import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.manifold import TSNE
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
table = pd.read_csv('table.csv')
";
const FILL: &str = "table['a'] = table['a'].fillna(table['a'].mean())\n";
const COLUMNS: &str = "X, y = table[['a', 'b']], table['label']\n";
const SPLIT: &str = "X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=1)\n";
const SCORE: &str = "print(SVC().fit(X_train, y_train).score(X_test, y_test))\n";

/// The script `name` and its expected fix.
pub fn read_case(name: &str) -> (String, String) {
    let read = |suffix| fs::read_to_string(repository(&format!("{CASE_DIRECTORY}/{name}{suffix}")));
    (read(".py").unwrap(), read(".fixed.py").unwrap())
}

pub fn list_cases() -> Vec<String> {
    let entries = fs::read_dir(repository(CASE_DIRECTORY)).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names = names.filter(|name| !name.ends_with(".fixed.py"));
    let names: Vec<_> =
        names.filter_map(|name| Some(name.strip_suffix(".py")?.to_owned())).collect();
    assert!(!names.is_empty());
    names
}

/// The contents of the file `name` after `fix --unsafe-fixes`, and what the command printed.
pub fn fix_file(name: &str, contents: &str) -> (String, String) {
    let sandbox = Sandbox::with(&[(name, contents)]);
    let output = sandbox.run(&["fix", "--unsafe-fixes", name]);
    (sandbox.read(name), output.stdout)
}

#[track_caller]
fn assert_refused(lines: &[&str], reason: &str) {
    let script = HEADER.to_owned() + &lines.concat();
    let (contents, output) = fix_file("a.py", &script);
    assert_eq!(contents, script, "{output}");
    assert!(output.contains(&format!("  reason: {reason}")), "{output}");
}

#[test]
fn each_case_gets_its_expected_fix_and_a_second_run_changes_nothing() {
    for name in list_cases() {
        let (script, expected) = read_case(&name);
        let (contents, output) = fix_file("a.py", &script);
        assert_eq!(contents, expected, "{name}: {output}");
        assert!(output.contains("; 0 findings left."), "{name}: {output}");
        assert_eq!(fix_file("a.py", &expected).0, expected, "{name}");
    }
}

#[test]
fn line_ends_and_the_byte_order_mark_are_kept() {
    let convert = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    for name in ["transform_before_split", "inside_function", "transforms_outside_folds"] {
        let (script, expected) = read_case(name);
        assert_eq!(fix_file("a.py", &convert(&script)).0, convert(&expected));
    }
}

#[test]
fn code_is_edited_only_under_the_flag() {
    let (script, _) = read_case("refit_on_test");
    let sandbox = Sandbox::with(&[("a.py", &script)]);
    sandbox.run(&["fix", "a.py"]).exits(1).says("Pass --unsafe-fixes to make 1 repair in code");
    sandbox.run(&["fix", "."]).exits(0).says("Pass --unsafe-fixes");
    let preview = sandbox.run(&["fix", "--unsafe-fixes", "--diff", "."]).exits(1);
    assert!(preview.stdout.contains("\n+X_test = scaler.transform(X_test)\n"));
    assert_eq!(sandbox.read("a.py"), script);
}

#[test]
fn an_ignored_finding_is_not_fixed() {
    let (script, _) = read_case("refit_on_test");
    let comment = "(X_test)  # foldlint: ignore[fit-on-test] each batch is normalised\n";
    let script = script.replace("(X_test)\n", comment);
    assert_eq!(fix_file("a.py", &script).0, script);
}

#[test]
fn an_imported_module_is_not_edited() {
    let helper = format!("{HEADER}{FILL}");
    let script = format!("{HEADER}from helper import table\n{COLUMNS}{SPLIT}{SCORE}");
    let sandbox = Sandbox::with(&[("helper.py", &helper), ("a.py", &script)]);
    sandbox.run(&["fix", "--unsafe-fixes", "."]).exits(1).says("it is in an imported module");
    assert_eq!((sandbox.read("helper.py"), sandbox.read("a.py")), (helper, script));
}

#[test]
fn a_name_that_the_script_uses_is_not_reused() {
    let script = format!("{HEADER}select_training_rows = 1\n{FILL}{COLUMNS}{SPLIT}{SCORE}");
    assert!(fix_file("a.py", &script).0.contains("select_training_rows_2(table['a']).mean()"));
}

#[test]
fn a_split_is_not_repeated_on_other_rows() {
    let changes = [
        "table = table.dropna()\n",
        "table.drop_duplicates(inplace=True)\n",
        "table = table.sort_values('b')\n",
        "table = table.sample(frac=1)\n",
        "table = table.merge(pd.read_csv('other.csv'), on='id')\n",
        "table = table[table['a'] > 0]\n",
    ];
    for change in changes {
        assert_refused(&[FILL, change, COLUMNS, SPLIT, SCORE], "the rows are filtered");
    }
}

#[test]
fn a_split_is_not_repeated_on_a_table_that_was_filtered_before_the_fit() {
    let fill = "mean = table['a'].mean()\nkept['a'] = kept['a'].fillna(mean)\n";
    let lines = [
        "kept = table.dropna(subset='b')\n",
        fill,
        &COLUMNS.replace("table", "kept"),
        SPLIT,
        SCORE,
    ];
    assert_refused(&lines, "the rows are filtered");
}

#[test]
fn an_existing_selector_does_not_hide_a_filter() {
    let second_fill = FILL.replace("'a'", "'b'");
    let script =
        [HEADER, FILL, "table = table.dropna(subset='c')\n", &second_fill, COLUMNS, SPLIT, SCORE];
    let (contents, _) = fix_file("a.py", &script.concat());
    assert!(contents.contains(FILL) && !contents.contains(&second_fill), "{contents}");
}

#[test]
fn the_parameter_of_the_selector_hides_no_variable() {
    let (script, _) = read_case("filtered_rows");
    let (contents, _) = fix_file("a.py", &script.replace("table", "data"));
    assert!(contents.contains("(table[asarray(data[\"shift\"] > 0)], "), "{contents}");
}

#[test]
fn a_split_is_not_repeated_with_other_arguments() {
    let stratified = SPLIT.replace("random_state", "stratify=y, random_state");
    let relabel = "table['label'] = table['label'] > 3\n";
    assert_refused(&[FILL, relabel, COLUMNS, &stratified, SCORE], "the split depends on `y`");
    let generator = SPLIT.replace("=1", "=generator");
    let lines = ["generator = np.random.RandomState(0)\n", FILL, COLUMNS, &generator, SCORE];
    assert_refused(&lines, "`random_state` of the split is not an integer");
    let unseeded = SPLIT.replace(", random_state=1", "");
    let lines = [FILL, COLUMNS, "for _ in range(30):\n    ", &unseeded, "    ", SCORE];
    assert_refused(&lines, "the split is drawn several times without a seed");
}

#[test]
fn a_fit_that_must_cover_every_row_is_kept() {
    let embedding = "X = TSNE().fit_transform(X)\n";
    assert_refused(&[COLUMNS, embedding, SPLIT, SCORE], "TSNE cannot transform new rows");
    let clusters = "clusters = KMeans(3).fit(X)\nX['cluster'] = clusters.labels_\n";
    assert_refused(&[COLUMNS, clusters, SPLIT, SCORE], "`clusters.labels_` must have an entry");
    let counts = "table['a'] = table['city'].map(table['city'].value_counts())\n";
    assert_refused(&[counts, COLUMNS, SPLIT, SCORE], "its table would lack the keys");
}

#[test]
fn a_fix_that_exposes_a_finding_without_a_fix_is_dropped() {
    let search = "search = GridSearchCV(SVC(), {'C': [1, 2]}).fit(X_train, y_train)\n\
                  print(search.score(X_test, y_test))\n";
    assert_refused(&[FILL, COLUMNS, SPLIT, search], "the repair exposes `fit-outside-fold`");
}

#[test]
fn a_scaler_that_holds_another_fit_is_not_reused() {
    let scaling = "scaler = StandardScaler()\nX_train = scaler.fit_transform(X_train)\n\
                   y_train = scaler.fit_transform(y_train)\nX_test = scaler.fit_transform(X_test)\n";
    assert_refused(&[COLUMNS, SPLIT, scaling, SCORE], "`scaler` no longer holds the fit");
}

#[test]
fn a_search_that_a_function_reads_is_not_wrapped() {
    let lines = [
        COLUMNS,
        "X = StandardScaler().fit_transform(X)\n",
        "def show():\n    print(model.predict(X))\n",
        "model = GridSearchCV(SVC(), {'C': [1, 2]})\nmodel.fit(X, y)\nprint(model.best_score_)\n",
        "model = SVC().fit(X, y)\nshow()\n",
    ];
    assert_refused(&lines, "`model` is used in a way that a pipeline would change");
}

/// Deleting or swapping lines gives the half-typed code of an editor.
#[test]
fn the_edits_for_one_diagnostic_of_unsaved_code_remove_it() {
    let (sandbox, project, mut fix_count) = (Sandbox::new(), Project::default(), 0);
    let path = sandbox.path("unsaved.py");
    let list_errors = |text: &str| {
        let run = project.check_bytes(&path, text);
        run.findings().filter(|it| it.severity == Severity::Error).count()
    };
    for name in list_cases() {
        let (script, _) = read_case(&name);
        let mut lines: Vec<_> = script.split_inclusive('\n').collect();
        let index = name.len() % (lines.len() - 1);
        lines.swap(index, index + 1);
        let swapped = lines.concat();
        lines.remove(index);
        for mut text in [lines.concat(), swapped, script.clone()] {
            let (run, error_count) =
                (project.check_bytes(&path, text.as_str()), list_errors(&text));
            let Some(diagnostic) = run.findings().find(|it| it.severity == Severity::Error) else {
                continue;
            };
            let fix = match project.compute_fix(&run.files[0], diagnostic) {
                Ok(fix) => fix,
                Err(reason) => {
                    assert!(!reason.contains("foldlint failed"), "{name}: {reason}");
                    continue;
                }
            };
            fix.edits
                .iter()
                .rev()
                .for_each(|edit| text.replace_range(edit.span.range(), &edit.text));
            assert!(fix.is_unsafe && list_errors(&text) < error_count, "{name}:\n{text}");
            fix_count += 1;
        }
    }
    assert!(fix_count >= list_cases().len());
}
