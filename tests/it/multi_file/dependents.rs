//! A check of one file includes the entry points that depend on it.

use super::{FILL, scoring};
use crate::support::{NONE, Sandbox};

const CLEAN_HELPER: &str = "def prepare(df):\n    return df\n";
const LEAKY_HELPER: &str = "def prepare(df):\n    return df.fillna(df.mean())\n";
const LEAK: [&str; 1] = ["fit-before-split"];

/// A repository in which `legacy.py` has a leak that no other file has a part in.
fn create_repository(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::with(files);
    sandbox.write("legacy.py", scoring(&format!("import unused\n{FILL}")));
    sandbox.write("unused.py", "LIMIT = 3\n").commit();
    sandbox
}

fn create_importing_repository(helper: &str) -> Sandbox {
    let script = scoring("from app.steps import prepare\ndf = prepare(pd.read_csv('raw.csv'))");
    create_repository(&[
        ("app/helper.py", helper),
        ("app/steps.py", "from .helper import prepare\n"),
        ("scripts/train.py", &script),
    ])
}

#[test]
fn a_helper_is_checked_through_its_entry_points() {
    let output = create_importing_repository(LEAKY_HELPER).check(&["app/helper.py"]).exits(1);
    assert_eq!(output.column("findings", "path"), ["app/helper.py"]);
}

#[test]
fn standard_input_replaces_the_helper_for_its_entry_points() {
    let sandbox = create_importing_repository(CLEAN_HELPER);
    let arguments = ["check", "--stdin-filename", "app/helper.py"];
    sandbox.run_with_stdin(&arguments, CLEAN_HELPER).exits(0);
    sandbox.run_with_stdin(&arguments, LEAKY_HELPER).exits(1).says("fit-before-split");
}

#[test]
fn findings_in_unrelated_files_do_not_block_a_commit() {
    let sandbox = create_importing_repository(CLEAN_HELPER);
    sandbox.write("notes.md", "legacy").write("ci.yaml", "run: python legacy.py");
    let output = sandbox.check(&["--changed", "app/helper.py", "unused.py", "notes.md", "ci.yaml"]);
    assert_eq!(output.exits(0).rules(), NONE);
    assert_eq!(sandbox.check(&["--changed"]).exits(0).rules(), NONE);
}

#[test]
fn a_script_that_prepares_data_is_checked_through_the_readers() {
    let sandbox = create_repository(&[
        ("prepare.py", &format!("{FILL}df.to_csv('filled.csv')\n")),
        ("train.py", &scoring("df = pd.read_csv('filled.csv')")),
    ]);
    let output = sandbox.check(&["--changed", "prepare.py"]).exits(1);
    assert_eq!(output.column("findings", "path"), ["prepare.py"]);
}

const OPTIONAL_FILL: &str = "\
import yaml
df = pd.read_csv('raw.csv')
if yaml.safe_load(open('conf/params.yaml'))['fill']:
    df = df.fillna(df.mean())";

#[test]
fn a_parameter_file_is_checked_through_its_readers() {
    let sandbox = create_repository(&[
        ("conf/params.yaml", "fill: false"),
        ("train.py", &scoring(OPTIONAL_FILL)),
    ]);
    assert_eq!(sandbox.check(&["conf/params.yaml"]).exits(0).rules(), NONE);
    sandbox.write("conf/params.yaml", "fill: true");
    assert_eq!(sandbox.check(&["--changed", "conf/params.yaml"]).exits(1).rules(), LEAK);
}

#[test]
fn a_script_is_checked_with_the_spec_that_names_it() {
    let sandbox = create_repository(&[("train.py", &scoring("df = pd.read_csv('raw.csv')"))]);
    sandbox.run(&["extract", "train.py", "--output", "pipeline.yaml"]).exits(0);
    assert_eq!(sandbox.check(&["--changed", "train.py"]).exits(0).rules(), NONE);
    let script = sandbox.read("train.py").replace("(df)", "(df, shuffle=False)");
    let rules = sandbox.write("train.py", script).check(&["--changed", "train.py"]).rules();
    assert_eq!(rules, ["spec-drift"]);
}

#[test]
fn deleting_a_module_checks_its_former_dependents() {
    let script = scoring("from helper import prepare\ndf = prepare(pd.read_csv('raw.csv'))");
    let sandbox = create_repository(&[
        ("helper.py", LEAKY_HELPER),
        ("scripts/helper.py", CLEAN_HELPER),
        ("scripts/train.py", &script),
    ]);
    sandbox.git(&["rm", "-q", "scripts/helper.py"]);
    let output = sandbox.check(&["--changed"]).exits(1);
    assert_eq!(output.column("findings", "path"), ["helper.py"]);
}

#[test]
fn a_changed_configuration_checks_every_file_under_it() {
    let sandbox = create_repository(&[("foldlint.toml", "exclude = []")]);
    assert_eq!(sandbox.check(&["--changed", "foldlint.toml"]).exits(1).rules(), LEAK);
}
