//! A spec that is extracted breaks the rules that its code breaks, and never drifts from it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use foldlint::internal::catalog::Catalog;
use foldlint::internal::diagnostic::Status;
use foldlint::internal::extract::{Request, extract};
use foldlint::{Checked, Options, Project};

use crate::support::{Sandbox, repository};

pub fn scripts(directory: &str) -> Vec<PathBuf> {
    let files = ignore::Walk::new(repository(directory)).map(|entry| entry.unwrap().into_path());
    let files = files.filter(|path| !path.starts_with(repository("rules/stubs")));
    files.filter(|path| path.extension().is_some_and(|it| it == "py" || it == "ipynb")).collect()
}

/// Checks the spec of `script` against `code`, away from the other cases.
pub fn check_spec_of(script: &Path, code: &Path) -> Option<(Checked, Checked)> {
    let project = Project::new(Options { keep_graphs: true, ..Options::default() });
    let sandbox = Sandbox::new();
    let name = Path::new("train").with_extension(script.extension()?);
    sandbox.write(&name, std::fs::read(script).unwrap());
    let checked = project.check(&[sandbox.path(&name)]).files.pop()?;
    let ignored = checked.diagnostics.iter().filter_map(|found| match &found.status {
        Status::Ignored(reason) => Some((found.rule, found.step?, reason.as_str())),
        _ => None,
    });
    let request = Request {
        graph: checked.graph.as_deref()?,
        catalog: &Catalog::default(),
        code: name.to_str(),
        ignored: &ignored.collect::<Vec<_>>(),
    };
    let text = extract(&request)?.text;
    sandbox.write(&name, std::fs::read(code).unwrap());
    let spec = project.check_bytes(sandbox.path("spec.yaml"), text).files.remove(0);
    Some((checked, spec))
}

/// Comments that are wrong are the code's own business.
fn rules(file: &Checked) -> BTreeSet<&'static str> {
    let open = file.diagnostics.iter().filter(|found| found.is_open() && found.step.is_some());
    open.map(|found| found.rule.name).collect()
}

#[test]
fn every_case_and_rule_example_keeps_its_verdict() {
    let (mut count, mut wrong) = (0, Vec::new());
    for script in [scripts("tests/data/python"), scripts("rules")].concat() {
        let Some((code, spec)) = check_spec_of(&script, &script) else {
            wrong.push(format!("{}: no spec", script.display()));
            continue;
        };
        count += 1;
        if rules(&code) != rules(&spec) || !spec.errors.is_empty() {
            let (script, errors) = (script.display(), spec.errors.len());
            wrong.push(format!(
                "{script}: {:?} became {:?}, {errors} errors",
                rules(&code),
                rules(&spec)
            ));
        }
    }
    assert!(wrong.is_empty() && count > 100, "{}", wrong.join("\n"));
}

#[test]
fn a_leaky_spec_drifts_from_its_clean_twin_where_rows_differ() {
    // The others are mended in columns or by stating a fact, which is no drift.
    let of_rows = [
        "fit-",
        "resample",
        "test-in-selection",
        "unnested",
        "shuffle-on",
        "train-on",
        "gap-",
        "group-",
        "train-test",
    ];
    let (mut count, mut wrong) = (0, Vec::new());
    for leaky in scripts("tests/data/python/reports") {
        let Some(clean) = leaky.to_str().filter(|it| it.contains(".leaky.")) else { continue };
        let (code, spec) =
            check_spec_of(&leaky, clean.replace(".leaky.", ".clean.").as_ref()).unwrap();
        if rules(&code).iter().any(|rule| of_rows.iter().any(|start| rule.starts_with(start))) {
            count += 1;
            wrong.extend((!rules(&spec).contains("spec-drift")).then_some(leaky));
        }
    }
    assert!(wrong.is_empty() && count > 20, "{wrong:#?}");
}
