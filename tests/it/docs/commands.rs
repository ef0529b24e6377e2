//! Every command on a page is run here.

use std::collections::BTreeSet;
use std::fs;

use super::Page;
use crate::support::{Sandbox, notebook, repository};

/// The commands that exit 1. All others exit 0, as the files that they are given hold no leak.
const FAILING: [&str; 8] = [
    "foldlint check rules/fit-before-split/leaky.py",
    "foldlint check examples/",
    "foldlint check examples/fraud/leaky.yaml",
    "foldlint check examples/churn-project",
    "foldlint check dvc.yaml",
    "foldlint diff old.yaml new.yaml",
    "foldlint diff old/ new/",
    "foldlint fix --diff pipeline.yaml",
];

/// What a synopsis stands for.
const PLACEHOLDERS: [(&str, &str); 15] = [
    ("TABLE", "orders.csv"),
    ("COLUMN", "total"),
    ("-o FILE", "-o out.json"),
    ("-o SPEC", "-o out.yaml"),
    ("init PATH", "init out.yaml"),
    ("PATH...", "clean.yaml models"),
    ("SPEC...", "clean.yaml"),
    ("PATH", "clean.yaml"),
    ("SPEC", "clean.yaml"),
    ("FILE", "train.py"),
    ("OLD NEW", "old.yaml clean.yaml"),
    ("REVISION", "HEAD"),
    ("RULE", "fit-on-test"),
    ("KIND", "grouped"),
    ("SHELL", "zsh"),
];

/// A repository with a file of each name that the pages use. Only `command`'s own hold a leak.
fn sandbox_for(command: &str) -> Sandbox {
    let read =
        |name| fs::read_to_string(repository(&format!("rules/fit-before-split/{name}"))).unwrap();
    let (clean, leaky, script) = (read("clean.yaml"), read("leaky.yaml"), read("clean.py"));
    let sandbox = Sandbox::with(&[
        ("orders.csv", include_str!("../data/fixtures/orders.csv")),
        ("train.py", &script),
        ("train.ipynb", &notebook(&[&script])),
        ("clean.yaml", &clean),
        ("old.yaml", &clean),
        ("old/a.yaml", &clean),
        ("models/a.yaml", &clean),
    ]);
    for name in ["pipeline.yaml", "new.yaml", "new/", "specs/"] {
        if command.contains(name) {
            sandbox.write(name.replace('/', "/a.yaml"), &leaky);
        }
    }
    for (name, from) in
        [("examples", "examples"), ("rules/", "rules"), ("dvc.yaml", "examples/churn-project/.")]
    {
        if command.contains(name) {
            sandbox.shell(&format!("cp -R '{}' .", repository(from).display())).exits(0);
        }
    }
    if command.contains("--base ") {
        sandbox.commit();
    }
    sandbox
}

/// The lines of each shell block and CI job, and each command in the prose, as lists that run in
/// one directory.
fn sessions(page: &Page) -> Vec<Vec<String>> {
    const PROGRAMS: [&str; 8] = [
        "foldlint ",
        "source ",
        "cargo ",
        "INSTA_UPDATE=",
        "pip ",
        "pre-commit ",
        "python -m scripts",
        ".ci/",
    ];
    let bare = |line: &str| line.split(" #").next().unwrap().trim().to_owned();
    let is_command = |line: &String| !line.is_empty() && !line.starts_with('#');
    let lines = |block: &str| {
        block.replace("\\\n", "").lines().map(bare).filter(is_command).collect::<Vec<_>>()
    };
    let jobs = page.blocks("yaml").filter_map(|block| block.split_once("script:\n")).map(|job| {
        let steps = job.1.lines().map_while(|line| line.trim().strip_prefix("- "));
        steps.map(|step| step.replace(".foldlint/bin/", "")).collect()
    });
    let spans = page.spans().filter(|span| PROGRAMS.iter().any(|name| span.starts_with(name)));
    let spans = spans.flat_map(|span| spell_out(&span)).map(|command| vec![command]);
    page.blocks("sh").map(lines).chain(jobs).chain(spans).collect()
}

/// A synopsis with none and with all of its optional parts. A command that is only named gets
/// `--help`.
fn spell_out(span: &str) -> [String; 2] {
    let least = span.split(['[', ']']).step_by(2).collect::<String>();
    let is_name = span.starts_with("foldlint ") && span.split(' ').count() == 2;
    [least, span.replace(['[', ']'], "")].map(|form| {
        let form = PLACEHOLDERS.iter().fold(form, |form, (word, value)| form.replace(word, value));
        if is_name { form + " --help" } else { form }
    })
}

fn is_foldlint(command: &str) -> bool {
    command.starts_with("foldlint ") || command.starts_with("source <(foldlint ")
}

#[test]
fn every_foldlint_command_runs() {
    let sessions = Page::all().into_iter().flat_map(|page| sessions(&page));
    let mut failed = BTreeSet::new();
    for session in sessions.collect::<BTreeSet<_>>() {
        let sandbox = sandbox_for(&session.join("\n"));
        for command in session.iter().filter(|line| is_foldlint(line)) {
            let fails = FAILING.into_iter().find(|it| it == command);
            let output = sandbox.shell(command);
            assert_eq!(output.code, i32::from(fails.is_some()), "{command}\n{output:#?}");
            failed.extend(fails);
        }
    }
    assert_eq!(failed, FAILING.into(), "no page has some of these");
}

/// What the commands record, such as the tables of the rule pages, must come out as it is committed.
#[test]
#[ignore = "it installs packages and runs the experiments and the benchmark"]
fn every_other_command_runs_in_a_fresh_clone() {
    let (clone, tools) = (Sandbox::new(), Sandbox::new());
    clone.git(&["clone", "-q", repository("").to_str().unwrap(), "."]);
    tools.shell("python3 -m venv . && bin/pip install timeleak waldean ruff").exits(0);
    let setup = format!(
        ". '{}' && export CARGO_INSTALL_ROOT=$VIRTUAL_ENV FOLDLINT_GIT=file://$PWD \
         && unset CARGO_TARGET_DIR",
        tools.path("bin/activate").display()
    );
    let lines = Page::all().into_iter().flat_map(|page| sessions(&page)).flatten();
    let is_other = |line: &String| !is_foldlint(line) && !line.contains("--ignored");
    let commands: BTreeSet<_> = lines.filter(is_other).collect();
    let (installs, uses): (Vec<_>, Vec<_>) = commands.iter().partition(|it| it.contains("install"));
    for command in installs.into_iter().chain(uses) {
        let output = clone.shell(&format!("{setup} && {}", command.replace("FOLDER", "examples")));
        assert_eq!(output.code, 0, "{command}\n{}\n{}", output.stdout, output.stderr);
        assert_eq!(clone.git(&["diff"]), "", "{command}");
    }
}

#[test]
fn the_manual_has_every_command_and_every_flag_and_no_others() {
    let sandbox = Sandbox::new();
    let flags = |text: &str| -> BTreeSet<String> {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
        words.filter(|word| word.starts_with("--") && word.len() > 3).map(String::from).collect()
    };
    let page = Page::read("docs/cli.md");
    let help = sandbox.run(&["-h"]).exits(0).stdout;
    let mut real = flags(&help);
    let listed = help.split_once("Commands:\n").unwrap().1.lines().take_while(|it| !it.is_empty());
    for command in listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()) {
        if !["", "help"].contains(&command) {
            let has_row = |end| page.prose.contains(&format!("| `foldlint {command}{end}"));
            assert!(has_row(" ") || has_row("`"), "no {command}");
            real.extend(flags(&sandbox.run(&[command, "-h"]).exits(0).stdout));
        }
    }
    assert_eq!(flags(&page.spans().collect::<Vec<_>>().join(" ")), real);
}
