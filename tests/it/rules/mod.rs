//! Each rule's page and examples, and the pipelines in `examples/`.

mod catalog;
mod causes;
mod examples;
mod facts;
mod operators;

use std::{env, fs};

use foldlint::internal::rules::registry::{INCOMPLETE_ANALYSIS, SPEC_DRIFT};
use foldlint::internal::rules::{RULES, Rule, Severity};

use crate::support::{Sandbox, repository};

/// The languages in which every rule has a leaky and a clean example.
const EXTENSIONS: &[&str] = &["yaml", "py"];

/// Each rule's example of this kind in each language, as `(rule, file name, text)`.
fn examples(kind: &str) -> impl Iterator<Item = (&'static Rule, String, &'static str)> {
    RULES.iter().flat_map(move |&rule| {
        let extensions = match rule {
            // Drift is a spec's fault, and its script is only there to be named.
            SPEC_DRIFT => &["yaml"],
            // A spec contains no code that could be unknown.
            INCOMPLETE_ANALYSIS => &["py"],
            _ => EXTENSIONS,
        };
        extensions.iter().map(move |extension| {
            let name = format!("{kind}.{extension}");
            let text = rule.file(&name).unwrap_or_else(|| panic!("{} lacks {name}", rule.name));
            (rule, name, text)
        })
    })
}

/// A directory with the example, and with the script that it may name.
fn sandbox(rule: &Rule, name: &str, text: &str) -> Sandbox {
    let script = name.replace(".yaml", ".py");
    let config = ("foldlint.toml", rule.file("foldlint.toml").unwrap_or_default());
    let sandbox = Sandbox::with(&[config, (&script, rule.file(&script).unwrap()), (name, text)]);
    if let Some((name, table)) = find_table(rule) {
        sandbox.write(name, table);
    }
    sandbox
}

/// The name and the text of the table that the examples of a `--data` rule read.
fn find_table(rule: &Rule) -> Option<(&'static str, &'static str)> {
    let mut words = rule.file("leaky.py")?.split('"').filter(|word| word.ends_with(".csv"));
    words.find_map(|name| Some((name, rule.file(name)?)))
}

fn list_arguments<'a>(rule: &Rule, name: &'a str) -> Vec<&'a str> {
    find_table(rule).map(|_| "--data").into_iter().chain([name]).collect()
}

/// Describes the outcome, unless the example is checked and gives exactly `expected`.
fn mismatch(rule: &Rule, name: &str, text: &str, expected: &[&str]) -> Option<String> {
    let output = sandbox(rule, name, text).check(&list_arguments(rule, name));
    let (found, errors) = (output.rules(), output.column("errors", "message"));
    (found != expected || !errors.is_empty())
        .then(|| format!("rules/{}/{name} gives {found:?}, errors {errors:?}", rule.name))
}

#[test]
fn a_leaky_example_breaks_its_rule_and_no_other() {
    let wrong: Vec<_> = examples("leaky")
        .filter_map(|(rule, name, text)| mismatch(rule, &name, text, &[rule.name]))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_clean_example_has_no_finding() {
    let wrong: Vec<_> = examples("clean")
        .filter_map(|(rule, name, text)| mismatch(rule, &name, text, &[]))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn leaky_examples_render_as_recorded() {
    let mut settings = insta::Settings::clone_current();
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();
    for (rule, name, text) in examples("leaky") {
        let output =
            sandbox(rule, &name, text).run(&[vec!["check"], list_arguments(rule, &name)].concat());
        let output = output.exits(i32::from(rule.severity == Severity::Error));
        insta::assert_snapshot!(format!("{}.{name}", rule.name), output.stdout + &output.stderr);
    }
}

#[test]
fn every_rule_has_a_complete_page() {
    for rule in RULES {
        let name = rule.name;
        let page = rule.file("README.md").unwrap_or_else(|| panic!("{name} has no page"));
        assert_eq!(page.lines().next(), Some(format!("# {name}").as_str()));
        let mut needed = vec!["## Why it matters".to_owned(), "## How to fix it".to_owned()];
        // A policy rule has no effect on a score to measure.
        if rule.severity == Severity::Error && rule.file("foldlint.toml").is_none() {
            needed.extend([" ± 0.".to_owned(), format!("`python -m scripts.evidence {name}`")]);
        }
        for text in needed {
            assert!(page.contains(&text), "the page of {name} lacks {text:?}");
        }
    }
}

#[test]
fn every_page_belongs_to_a_rule() {
    for directory in fs::read_dir(repository("rules")).unwrap().map(Result::unwrap) {
        let name = directory.file_name().into_string().unwrap();
        let has_page = directory.path().join("README.md").exists();
        assert_eq!(has_page, Rule::named(&name).is_some(), "rules/{name}");
    }
}

#[test]
fn the_manual_lists_the_registry() {
    let path = repository("docs/rules.md");
    let manual = fs::read_to_string(&path).unwrap();
    let listed: String =
        manual.split_inclusive('\n').filter(|line| line.starts_with("| [`")).collect();
    let row = |rule: &&Rule| {
        let Rule { name, severity, summary, points_at, .. } = rule;
        let level = severity.name();
        format!("| [`{name}`](../rules/{name}/README.md) | {level} | {summary} | {points_at} |\n")
    };
    let expected: String = RULES.iter().map(row).collect();
    assert!(!listed.is_empty() && manual.contains(&listed), "the rules stand in one table");
    if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(path, manual.replacen(&listed, &expected, 1)).unwrap();
    } else {
        assert_eq!(listed, expected, "INSTA_UPDATE=always rewrites the table in docs/rules.md");
    }
}
