//! `init`, `explain`, `rules`, `schema` and `completions`.

use foldlint::internal::rules::RULES;

use super::*;
use crate::support::Sandbox;

const TEMPLATES: [&str; 4] = ["tabular", "imbalanced", "time-series", "grouped"];

#[test]
fn every_template_is_free_of_findings() {
    let sandbox = Sandbox::new();
    for template in TEMPLATES {
        sandbox.run(&["init", "--template", template, &format!("{template}.yaml")]).exits(0);
    }
    let output = sandbox.check(&["--fail-on", "note"]).exits(0);
    assert_eq!(output.json()["summary"]["files"], TEMPLATES.len());
}

#[test]
fn the_facts_that_templates_suggest_are_valid() {
    for template in TEMPLATES {
        let sandbox = Sandbox::new();
        let text = sandbox.run(&["init", "-t", template, "-"]).exits(0).stdout;
        let stated = text.replace("    # Each", "    ## Each").replace("\n    # ", "\n    ");
        assert_ne!(text.lines().filter(|line| line.starts_with("    # ")).count(), 0);
        assert_eq!(sandbox.write("a.yaml", stated).check(&[]).column("errors", "message"), NONE);
    }
}

#[test]
fn init_overwrites_nothing() {
    let sandbox = Sandbox::with(&[("pipeline.yaml", "mine"), ("ml/keep", "")]);
    sandbox.run(&["init"]).exits(2).says("exists already");
    assert_eq!(sandbox.read("pipeline.yaml"), "mine");
    sandbox.run(&["init", "grouped"]).exits(2).says("--template");
    sandbox.run(&["init", "ml"]).exits(0);
    assert!(sandbox.read("ml/pipeline.yaml").contains("foldlint: 1"));
}

#[test]
fn every_rule_is_listed_and_explained_with_its_examples() {
    let sandbox = Sandbox::new();
    let listing = sandbox.run(&["rules"]).exits(0).stdout;
    let names: Vec<_> = listing.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(names, RULES.iter().map(|rule| rule.name).collect::<Vec<_>>());
    assert_eq!(sandbox.run(&["rules", "--format", "json"]).json()[0]["name"], RULES[0].name);
    for rule in RULES {
        let page = sandbox.run(&["explain", rule.name]).exits(0).stdout;
        let extension = if rule.file("leaky.yaml").is_some() { "yaml" } else { "py" };
        for file in ["README.md", &format!("leaky.{extension}"), &format!("clean.{extension}")] {
            assert!(page.contains(rule.file(file).unwrap().trim()), "{} {file}", rule.name);
        }
    }
    sandbox.run(&["explain", "fit_before_split"]).exits(2).says("did you mean `fit-before-split`?");
}

#[test]
fn the_schema_knows_the_projects_own_operators() {
    let sandbox = Sandbox::with(&[("foldlint.toml", "operators.AcmeClip.learns = 'nothing'")]);
    let schema = sandbox.run(&["schema"]).exits(0).says("AcmeClip").json();
    assert!(schema["properties"]["steps"].is_object());
}

#[test]
fn completions_offer_commands_and_rules() {
    for shell in ["bash", "zsh", "fish"] {
        Sandbox::new().run(&["completions", shell]).exits(0).says("write-baseline").says(LEAK);
    }
}
