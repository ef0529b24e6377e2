//! A comparison for programs. `docs/diff.md` lists its keys.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::Comparison;
use crate::report::json::{List, finding, print, problem};

pub fn write(comparison: &Comparison<'_>, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Root<I, W, R, E, P> {
        introduced: I,
        weakened: W,
        fixed: R,
        gone: R,
        errors: E,
        warnings: P,
        summary: Value,
    }
    #[derive(Serialize)]
    struct ValidationRegression<'a, P> {
        kind: &'a str,
        step: Option<&'a str>,
        #[serde(flatten)]
        problem: P,
    }
    let weakened = || {
        let all = comparison.weakened.iter();
        all.map(|weak| ValidationRegression {
            kind: weak.kind,
            step: weak.step.as_deref(),
            problem: problem(&weak.notice),
        })
    };
    let resolved = |doubtful: bool| {
        let all = move || {
            comparison.resolved.iter().filter(move |resolved| resolved.doubtful == doubtful)
        };
        List(move || all().map(|resolved| finding(resolved.finding, None)))
    };
    let root = Root {
        introduced: List(|| comparison.introduced.iter().map(|found| finding(found, None))),
        weakened: List(weakened),
        fixed: resolved(false),
        gone: resolved(true),
        errors: List(|| comparison.errors.iter().map(problem)),
        warnings: List(|| comparison.warnings.iter().map(problem)),
        summary: json!({ "files": comparison.files, "unchanged": comparison.unchanged }),
    };
    print(&root, out)
}
