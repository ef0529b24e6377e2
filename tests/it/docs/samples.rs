//! The specs on the pages are sound, and the output on them is what the binary prints.

use super::Page;
use crate::support::{Sandbox, check};

/// The pages whose `text` or `diff` block a test below compares.
const COMPARED: [&str; 5] =
    ["README.md", "docs/cli.md", "docs/diff.md", "docs/fix.md", "docs/plan.md"];
/// Its block is a drawing.
const EXEMPT: &str = "docs/architecture.md";

#[test]
fn no_output_goes_uncompared() {
    for page in Page::all().into_iter().filter(|page| page.path != EXEMPT) {
        let is_code =
            |language: &str| ["sh", "yaml", "toml", "python", "rust", "lua"].contains(&language);
        let others = page.blocks.iter().filter(|block| !is_code(&block.0)).count();
        assert_eq!(others, usize::from(COMPARED.contains(&&*page.path)), "{}", page.path);
    }
}

#[test]
fn every_whole_spec_is_free_of_findings() {
    for page in Page::all() {
        for spec in page.blocks("yaml").filter(|block| block.starts_with("foldlint: 1")) {
            let spec: Vec<_> = spec.lines().filter(|line| !line.starts_with("code:")).collect();
            let rules = check("a.yaml", &spec.join("\n")).exits(0).rules();
            assert!(rules.is_empty(), "{}: {rules:?}", page.path);
        }
    }
}

#[test]
fn every_configuration_is_valid() {
    let page = Page::read("docs/configuration.md");
    let clean = include_str!("../../../rules/fit-before-split/clean.yaml");
    assert!(page.blocks("toml").next().is_some());
    for example in page.blocks("toml") {
        let sandbox = Sandbox::with(&[("foldlint.toml", example), ("a.yaml", clean)]);
        sandbox.check(&["--no-baseline"]).exits(0);
    }
}

#[test]
fn the_plan() {
    let page = Page::read("docs/plan.md");
    let sandbox = Sandbox::with(&[("pipeline.yaml", &page.block("yaml"))]);
    assert_eq!(sandbox.run(&["plan", "pipeline.yaml"]).exits(0).stdout, page.block("text"));
}

#[test]
fn the_extracted_spec() {
    let page = Page::read("docs/extract.md");
    let imports = "import pandas as pd
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
";
    let sandbox = Sandbox::with(&[("train.py", &format!("{imports}{}", page.block("python")))]);
    assert_eq!(sandbox.run(&["extract", "train.py"]).exits(0).stdout, page.block("yaml"));
}

#[test]
fn the_patch() {
    let patch = Page::read("docs/fix.md").block("diff");
    let side = |sign| {
        let steps: String =
            patch.split_inclusive('\n').filter_map(|it| it.strip_prefix(sign)).collect();
        format!(
            "foldlint: 1\nsteps:\n  data: {{ source: a.csv, target: y }}\n{steps}  \
             score: {{ evaluate: model, input: holdout.test }}\n"
        )
    };
    let sandbox = Sandbox::with(&[("pipeline.yaml", &side('-'))]);
    sandbox.run(&["fix", "--diff", "pipeline.yaml"]).exits(1).says(&patch);
    sandbox.run(&["fix", "pipeline.yaml"]).exits(0);
    assert_eq!(sandbox.read("pipeline.yaml"), side('+'));
}

#[test]
fn the_comparison() {
    let old = "foldlint: 1
steps:
  days: { source: sales.csv, target: sales, time: day, horizon: 14d }
  holdout: { split: temporal, gap: 14d, input: days }
  model: { train: Ridge, input: holdout.train }
  mae: { evaluate: model, input: holdout.test }
";
    let new = old.replace(", horizon: 14d", "").replace("14d", "7d");
    let sandbox = Sandbox::with(&[("old.yaml", old), ("new.yaml", &new)]);
    let output = sandbox.run(&["diff", "old.yaml", "new.yaml"]).exits(1);
    assert_eq!(output.stdout, Page::read("docs/diff.md").block("text"));
}

#[test]
fn the_summary() {
    let leaky = include_str!("../../../rules/resample-before-split/leaky.yaml");
    let scaled = leaky.replace("resample: SMOTE", "transform: StandardScaler");
    let excuse = "  # foldlint: ignore[fit-before-split] it is harmless\n  balanced:";
    let sandbox = Sandbox::with(&[
        ("a.yaml", leaky),
        ("b.yaml", &scaled),
        ("c.yaml", &scaled),
        ("d.yaml", &scaled.replace("  balanced:", excuse)),
        ("setup.py", "print(1)"),
        ("train.py", include_str!("../../../rules/incomplete-analysis/leaky.py")),
    ]);
    sandbox.run(&["check"]).exits(1).says(&Page::read("docs/cli.md").block("text"));
}

#[test]
fn the_readme_shows_real_findings() {
    let (sandbox, block) = (Sandbox::new(), Page::read("README.md").block("text"));
    let paths = ["rules/fit-before-split/leaky.py", "rules/resample-before-split/leaky.yaml"];
    for (path, finding) in paths.into_iter().zip(block.split("\n\n")) {
        sandbox.write(path, std::fs::read(crate::support::repository(path)).unwrap());
        sandbox.run(&["check", path]).exits(1).says(finding);
    }
}
