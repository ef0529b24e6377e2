//! Control characters, escape sequences and bidi marks in names reach no output as they are.

use serde_json::Value;

use super::run;
use crate::support::{Output, Sandbox, notebook};

/// A colour, a window title, a one-character CSI, a return, a delete, and marks that reorder.
const RAW: &str = "\x1b[31m\x1b]0;t\x07\u{9b}2J\r\x7f\u{85}\u{202e}\u{2066}\u{200f}\u{61c}\u{2028}";
/// The same for a quoted string of YAML, TOML or Python.
const ESCAPED: &str =
    r"\u001b[31m\u001b]0;t\u0007\u009b2J\r\u007f\u0085\u202e\u2066\u200f\u061c\u2028";
/// Those that a comment or a string may hold as they are.
const IN_SOURCE: &str = "\u{202e}\u{2066}\u{200f}\u{61c}";

#[track_caller]
pub fn assert_inert(text: &str, source: &str) {
    let is_active =
        |c: char| RAW.contains(c) && !c.is_ascii_graphic() || c.is_control() && c != '\n';
    let line = text.split('\n').find(|line| line.contains(is_active));
    assert_eq!(line, None, "in the output of `{source}`");
}

/// `@` marks where the characters go: escaped in a name, and as they are after `~`.
fn fill(text: &str) -> String {
    text.replace('@', ESCAPED).replace('~', IN_SOURCE)
}

const SPEC: &str = r#"foldlint: 1
name: "n@"
steps:
  "d@": { source: "d@.csv", target: "y@", group: "g@", after_outcome: ["late@"], rows: 99 }
  "f@": { input: "d@", derive: { "c@": { of: "y@" } } }
  "k@": { filter: "q@", input: "f@" }
  # foldlint: ignore[fit-before-split] reason~
  "t@": { transform: "T@", input: "k@" }
  "r@": { resample: "R@", input: "t@" }  # foldlint: ignore[rule~] reason~
  "h@": { split: kfold, input: "r@" }
  "m@": { train: "M@", input: "h@.train" }
  "e@": { evaluate: "m@", input: "h@.test", metric: "x@" }
"#;

const BROKEN: &str = r#"foldlint: 1
code: "c@.py"
"k@": 1
steps:
  "d@": { source: a.csv, "key@": 1 }
  "h@": { split: "s@", input: "i@" }
"#;

/// A variable can't hold these characters, but the expression that names a step can.
fn script() -> String {
    let text = r#"import pandas as pd
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC
import unknown
all = {}
rows = pd.read_csv("d@.csv")  # RAW
rows["c@"] = rows["y@"] * 2
all["RAW"] = SelectKBest().fit_transform(rows.drop(columns=["y@", "i@"]), rows["y@"])
a, b, c, d = train_test_split(all["RAW"], rows["y@"])  # foldlint: ignore[no-refit] RAW
all["mRAW"] = SVC().fit(a, c)
print(all["mRAW"].score(b, d))
print(SVC().fit(*unknown.load("RAW")).score(*unknown.load("tRAW")))
"#;
    fill(text).replace("RAW", &RAW.replace('\r', ""))
}

fn project() -> Sandbox {
    let sandbox = Sandbox::with(&[
        ("new/a.yaml", &fill(SPEC)),
        ("new/a.py", &script()),
        ("new/a.ipynb", &notebook(&[&script(), RAW])),
        ("new/dvc.yaml", &fill("stages: { \"s@\": { cmd: \"run@ ${v@}\" } }")),
        ("old/a.yaml", &fill(&SPEC.replace("rows: 99", "rows: 99, time: \"t@\""))),
        ("bad/a.yaml", &fill(BROKEN)),
        ("bad/a.py", &format!("import sklearn\nx{RAW} = 1")),
        ("bad/set/foldlint.toml", &fill("\"k@\" = 1")),
        ("bad/set/a.py", ""),
    ]);
    sandbox.write(format!("new/{RAW}.yaml"), fill(SPEC)).write(format!("old/{RAW}.py"), script());
    sandbox
}

#[test]
fn in_every_format() {
    let sandbox = project();
    let commands: [(&str, &[&str]); 8] = [
        ("check -v", &["terminal", "concise", "json", "sarif", "github", "gitlab", "junit"]),
        ("report", &["html", "markdown"]),
        ("plan", &["text", "json"]),
        ("diff old new", &["text", "markdown", "json"]),
        ("diff old bad", &["text", "markdown", "json"]),
        ("graph new/a.yaml", &["mermaid", "dot", "svg"]),
        ("graph new/a.py", &["mermaid", "dot", "svg"]),
        (&format!("graph new/{RAW}.yaml"), &["svg"]),
    ];
    let formats = commands.iter().flat_map(|(command, formats)| {
        formats.iter().map(move |format| format!("{command} --format {format}"))
    });
    let others = ["extract new/a.py", "extract new/a.ipynb", "graph new", "fix new", "fix bad"];
    for words in formats.chain(others.map(String::from)) {
        let Output { stdout, stderr, .. } = run(&sandbox, &words);
        assert!(stdout.len() + stderr.len() > 100 && !stderr.contains("Usage"), "{words}");
        assert_inert(&(stdout + &stderr), &words);
    }
    run(&sandbox, "check old --write-baseline b.json").exits(0);
    assert_inert(&sandbox.read("b.json"), "--write-baseline");
    run(&sandbox, "check old --baseline b.json").exits(0);
}

#[test]
fn json_and_an_extracted_spec_keep_the_names() {
    let sandbox = project();
    let steps = sandbox.check(&["new/a.yaml"]).exits(1).column("findings", "step");
    assert!(steps.contains(&format!("r{RAW}")), "{steps:?}");
    let spec = run(&sandbox, "extract new/a.py").exits(0).stdout;
    let spec: Value = serde_yaml::from_str(&spec).unwrap();
    assert_eq!(spec["steps"]["rows"]["target"], format!("y{RAW}"));
}

#[test]
fn a_repair_spells_a_name_as_the_spec_does() {
    let spec = super::SPEC.replace("  holdout:", "  \"h@\":").replace("balanced", "\"b@\"");
    let spec = spec.replace("holdout.train", "\"h@.train\"").replace("holdout.test", "\"h@.test\"");
    let sandbox = Sandbox::with(&[("a.yaml", &fill(&spec))]);
    assert_inert(&run(&sandbox, "fix --diff a.yaml").exits(1).stdout, "fix --diff");
    run(&sandbox, "fix a.yaml").exits(0).says("Made 1 repair");
    assert_inert(&sandbox.read("a.yaml"), "fix");
    run(&sandbox, "check").exits(0);
}

#[test]
fn in_a_usage_error() {
    for words in ["check --{}", "{}", "explain {}", "check --format {}", "diff --base {}"] {
        let (sandbox, words) = (Sandbox::new(), words.replace("{}", RAW));
        let mut command = sandbox.command(&words.split(' ').collect::<Vec<_>>());
        let output = Output::of(command.env("CLICOLOR_FORCE", "1")).exits(2);
        assert!(!output.stderr.contains("\x1b]") && !output.stderr.contains('\u{202e}'), "{words}");
    }
}
