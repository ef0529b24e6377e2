//! `foldlint.toml` and `[tool.foldlint]`.

use super::*;
use crate::support::{Output, Sandbox};

fn with_config(config: &str, spec: &str) -> Output {
    Sandbox::with(&[("foldlint.toml", config), ("a.yaml", spec)]).check(&[])
}

#[test]
fn rules_can_be_selected_ignored_and_regraded() {
    assert_eq!(with_config("ignore = ['resample-before-split']", LEAKY).exits(0).rules(), NONE);
    assert_eq!(with_config("select = ['no-holdout']", LEAKY).exits(0).rules(), NONE);
    assert_eq!(with_config("select = ['resample-before-split']", LEAKY).exits(1).rules(), [LEAK]);
    let lowered = with_config("[levels]\nresample-before-split = 'note'", LEAKY).exits(0);
    assert_eq!(lowered.column("findings", "severity"), ["note"]);
    with_config("levels.unstratified-split = 'error'", &warned()).exits(1);
    with_config("fail-on = 'warning'", &warned()).exits(1);
    with_config("fail-on-impact = 'high'", &fitting("StandardScaler")).exits(0);
}

#[test]
fn turning_a_rule_down_does_not_turn_its_notes_up() {
    let output = with_config("levels.fit-before-split = 'warning'", &fitting("OneHotEncoder"));
    assert_eq!(output.column("findings", "severity"), ["note"]);
}

#[test]
fn the_nearest_configuration_wins() {
    let off = "ignore = ['resample-before-split']";
    let sandbox = Sandbox::with(&[
        ("pyproject.toml", &format!("[project]\nname = 'x'\n[tool.foldlint]\n{off}")),
        ("a.yaml", LEAKY),
        ("strict/foldlint.toml", ""),
        ("strict/deep/a.yaml", LEAKY),
        ("package/pyproject.toml", "[tool.other]\nbroken ="),
        ("package/a.yaml", LEAKY),
    ]);
    assert_eq!(sandbox.check(&[]).exits(1).column("findings", "path"), ["strict/deep/a.yaml"]);
    Output::of(sandbox.command(&["check"]).current_dir(sandbox.path("package"))).exits(0);
    sandbox.check(&["--config", "pyproject.toml"]).exits(0);
    assert_eq!(sandbox.check(&["--no-config"]).rules().len(), 3);
    sandbox.check(&["--config", "missing.toml"]).exits(2);
    sandbox.check(&["--config", "package/pyproject.toml"]).exits(2).says("no `[tool.foldlint]`");
}

#[test]
fn paths_can_be_excluded_or_given_their_own_levels() {
    let config = "
        exclude = ['./old', '*_draft.yaml']
        [[overrides]]
        paths = ['lab/']
        levels = { resample-before-split = 'warning' }
        [[overrides]]
        paths = ['lab/toy*.yaml']
        ignore = ['resample-before-split']
    ";
    let sandbox = Sandbox::with(&[("foldlint.toml", config)]);
    for path in ["a.yaml", "old/a.yaml", "lab/b_draft.yaml", "lab/old/b.yaml", "lab/toy1.yaml"] {
        sandbox.write(path, LEAKY);
    }
    let output = sandbox.check(&[]).exits(1);
    assert_eq!(output.column("findings", "path"), ["a.yaml", "lab/old/b.yaml"]);
    assert_eq!(output.column("findings", "severity"), ["error", "warning"]);
    Output::of(sandbox.command(&["check"]).current_dir(sandbox.path("lab"))).exits(0);
    sandbox.check(&["old/a.yaml"]).exits(1);
    sandbox.check(&["--exclude", "/a.yaml"]).exits(0);
    let elsewhere = sandbox.write("ci/gate.toml", config).check(&["--config", "ci/gate.toml"]);
    assert_eq!(elsewhere.column("findings", "severity"), ["error", "warning"]);
}

#[test]
fn flags_win_over_the_file() {
    let config = "fail-on = 'warning'\nignore = ['resample-before-split']";
    let sandbox =
        Sandbox::with(&[("foldlint.toml", config), ("a.yaml", LEAKY), ("w.yaml", &warned())]);
    sandbox.check(&["--fail-on", "error"]).exits(0);
    assert_eq!(sandbox.check(&["--select", LEAK]).exits(1).rules(), [LEAK]);
    sandbox.check(&["--ignore", "no-refit,unstratified-split"]).exits(0);
    sandbox.check(&["--ignore", "no-refits"]).exits(2).says("did you mean `no-refit`?");
}

#[test]
fn a_team_declares_its_own_operators() {
    let spec = fitting("acme.Clip");
    assert_eq!(with_config("", &spec).rules(), ["fit-before-split"]);
    assert_eq!(with_config("[operators.'acme.Clip']\nlearns = 'nothing'", &spec).rules(), NONE);
    let labels = with_config("[operators.'acme.Clip']\nlearns = 'labels'", &spec);
    assert_eq!(labels.column("findings", "impact"), ["high"]);
}

#[test]
fn a_transform_does_not_hide_a_splitter_of_its_name() {
    let spec = fitting("StandardScaler").replace("split: random", "split: KFold");
    let output = with_config("[operators.'acme.KFold']\nlearns = 'nothing'", &spec);
    assert_eq!(output.rules(), ["fit-outside-fold"]);
}

#[test]
fn a_mistake_is_refused_with_its_line_and_cause() {
    for (config, cause) in [
        ("fail_on = 'note'", "did you mean `fail-on`?"),
        ("fail-on = 'warn'", "unknown value `warn`"),
        ("ignore = ['fit-befor-split']", "did you mean `fit-before-split`?"),
        ("ignore = 'no-refit'", "expected a sequence"),
        ("select = []", "leaves no rule on"),
        ("levels = { no-refit = 'of' }", "did you mean `off`?"),
        ("levels = { norefit = 'off' }", "did you mean `no-refit`?"),
        ("overrides = [{ path = ['a'] }]", "did you mean `paths`?"),
        ("exclude = ['[a']", "unclosed"),
        (r"exclude = ['old\specs']", "with `/`"),
        ("operators.Clip = { lerns = 'nothing' }", "did you mean `learns`?"),
        ("operators.Folds = { args = ['n=flods'] }", "did you mean `folds`?"),
        ("operators.Net = { defaults = { temporl = true } }", "did you mean `temporal`?"),
        ("data.'a.csv' = { grup = 'id' }", "did you mean `group`?"),
        ("data.'a.csv' = { horizon = '1m' }", "minutes or months"),
        ("data.'a.csv' = { minority = 5 }", "over 0 and up to 0.5"),
        ("data.'a.csv' = { minority = 0.9 }", "over 0 and up to 0.5"),
        ("data.'a.csv' = { horizon = -1 }", "can't be negative"),
        ("fail-on\u{a0}= 'note'", "no-break"),
        ("fail-on = “note”", "curly quote"),
        ("// mild", "starts with `#`"),
        ("[tool.foldlint]", "unknown key `tool`"),
    ] {
        let output = with_config(&format!("\n{config}\n"), CLEAN).exits(2).says(cause);
        assert_eq!(output.column("errors", "path"), ["foldlint.toml"]);
        assert_eq!(output.column("errors", "line"), ["2"], "{config}");
    }
    let misplaced = Sandbox::with(&[("pyproject.toml", "[foldlint]\n"), ("a.yaml", CLEAN)]);
    misplaced.check(&[]).exits(2).says("[tool.foldlint]");
}

#[test]
fn a_broken_configuration_stops_only_its_own_files() {
    let sandbox =
        Sandbox::with(&[("x/foldlint.toml", "?"), ("x/a.yaml", LEAKY), ("x/b.yaml", LEAKY)]);
    let output = sandbox.write("y.yaml", LEAKY).check(&[]).exits(2);
    assert_eq!(output.column("errors", "path"), ["x/foldlint.toml"]);
    assert_eq!(output.column("findings", "path"), ["y.yaml"]);
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    with_config("\u{feff}# team\r\nignore = [\r\n'resample-before-split',\r\n]\r\n", LEAKY)
        .exits(0);
}
