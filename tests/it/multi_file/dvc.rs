use super::*;
use crate::support::repository;

fn project(pipeline: &str) -> Sandbox {
    Sandbox::with(&[
        ("dvc.yaml", pipeline),
        (
            "params.yaml",
            "out: data/c.csv\nnames: [a, b]\noptions: { table: data/c.csv, quiet: true }\n",
        ),
        ("more.yaml", "other: { path: data/c.csv }\n"),
        ("src/fill.py", &format!("import sys\n{FILL}df.to_csv(sys.argv[-1])\n")),
        ("src/fill.ipynb", &notebook(&["out = 'unused.csv'", FILL, "df.to_csv(out)"])),
        (
            "src/train.py",
            &scoring(
                "import argparse
parser = argparse.ArgumentParser()
parser.add_argument('--table')
parser.add_argument('--quiet', action='store_true')
df = pd.read_csv(parser.parse_args().table)",
            ),
        ),
    ])
}

/// It is listed first, so it runs second only if its `deps` are heeded.
const TRAIN: &str =
    "stages:\n  train:\n    cmd: python src/train.py ${options}\n    deps: [data/c.csv]\n";

#[test]
fn stages_run_in_order_with_their_arguments() {
    for stage in [
        "cmd: python3 -u src/fill.py data/c.csv > log.txt 2>&1\n    outs: [data]",
        "cmd: python -m src.fill ${out}\n    outs: [{data/c.csv: {cache: false}}]",
        "cmd: [mkdir -p data, 'A=1 poetry run python src\\fill.py \"data/c.csv\"']\n    outs: [data]",
        "cmd: cd src && python fill.py ../data/c.csv\n    outs: [data]",
        "cmd: python src/fill.py a.csv; mv a.csv data/c.csv\n    outs: [data]",
        "cmd: python fill.py ../data/c.csv\n    wdir: src\n    outs: [../data]",
        "cmd: python src/fill.py ${other.path}\n    vars: ['more.yaml:other']\n    outs: [data]",
        "foreach: [b, c]\n    do:\n      cmd: python src/fill.py data/${item}.csv\n      outs: ['data/${item}.csv']",
        "foreach: {c: {end: csv}}\n    do:\n      cmd: python src/fill.py data/${key}.${item.end}\n      outs: [data]",
        "matrix: {a: [x, data], b: [c, d]}\n    cmd: python src/fill.py ${item.a}/${item.b}.csv\n    outs: ['${item.a}/${item.b}.csv']",
    ] {
        let project = project(&format!("{TRAIN}  fill:\n    {stage}\n"));
        for path in ["dvc.yaml", ".", "src/train.py"] {
            assert_eq!(found(&project.check(&[path])), fill_in("src/fill.py"), "{path}: {stage}");
        }
    }
}

#[test]
fn papermill_sets_a_notebooks_parameters() {
    let stage =
        "  fill:\n    cmd: papermill src/fill.ipynb done.ipynb -p out ${out}\n    outs: [data]\n";
    assert_eq!(
        found(&project(&format!("{TRAIN}{stage}")).check(&["."])),
        fill_in("src/fill.ipynb")
    );
}

#[test]
fn a_stage_that_cannot_be_read_is_listed() {
    for (stage, why) in [
        ("cmd: Rscript fill.R", "`Rscript` is not a Python script"),
        ("cmd: python gone.py", "`gone.py` does not exist"),
        ("cmd: python -m gone", "`gone` is not a module of the project"),
        ("cmd: python src/fill.py ${gone}", "`${gone}` is not defined"),
        ("cmd: python src/fill.py ${names}", "`${names}` is a list"),
        ("cmd: python 'src", "its command has a quote that is not closed"),
        ("outs: [a]", "it has no `cmd`"),
        ("foreach: 3", "its `foreach` or `matrix` is neither"),
    ] {
        let output = project(&format!("{TRAIN}  fill:\n    {stage}\n"))
            .run(&["check", "--format", "concise", "dvc.yaml"]);
        output.says(&format!("stage `fill` is not checked: {why}")).says("traced 1 score");
    }
}

#[test]
fn a_later_stage_that_reads_an_unknown_path_says_so() {
    let fill = "  fill:\n    cmd: python src/fill.py data/c.csv\n    outs: [data]\n";
    let project = project(&format!("{TRAIN}{fill}  score:\n    cmd: python src/score.py\n"));
    project.write("src/score.py", "import pandas as pd\nimport acme\npd.read_csv(acme.latest())\n");
    project.run(&["check", "--verbose", "dvc.yaml"]).says("this path is not known");
}

#[test]
fn an_output_whose_writing_is_not_followed_is_named() {
    let project = project(&format!(
        "{TRAIN}  fill:\n    cmd: python by_hand.py\n    deps: [raw.csv]\n    outs: [data]\n"
    ));
    project.write("by_hand.py", "open('data/c.csv', 'w').write(open('raw.csv').read())\n");
    verbose(&project, "dvc.yaml")
        .says("`data/c.csv` is written by stage `fill` in a way that could not");
}

#[test]
fn a_broken_pipeline_is_an_error() {
    project("stages: [\n").run(&["check", "dvc.yaml"]).exits(2);
    project("stages: [a]\n").run(&["check", "."]).exits(2).says("DVC expects `stages`");
}

#[test]
fn an_ignore_in_a_stage_is_used() {
    let project = project(&format!(
        "{TRAIN}  fill:\n    cmd: python src/fill.py ${{out}}\n    outs: [data]\n"
    ));
    let excused = project
        .read("src/fill.py")
        .replace("mean())", "mean())  # foldlint: ignore[fit-before-split] known");
    assert_eq!(found(&project.write("src/fill.py", excused).check(&["."])), NONE);
}

#[test]
fn the_example_scores_its_training_rows_until_it_is_given_the_test_file() {
    let project = Sandbox::new();
    for file in ["dvc.yaml", "params.yaml", "src/prepare.py", "src/train.py", "src/evaluate.py"] {
        project
            .write(file, std::fs::read(repository("examples/churn-project").join(file)).unwrap());
    }
    assert_eq!(project.check(&["."]).exits(1).rules(), ["train-test-overlap"]);
    project.write("params.yaml", project.read("params.yaml").replace("features.csv", "test.csv"));
    project.run(&["check", "--fail-on", "note", "."]).exits(0).says("traced 1 score");
}
