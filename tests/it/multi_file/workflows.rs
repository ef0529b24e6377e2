use std::path::PathBuf;

use foldlint::internal::text::Document;
use foldlint::internal::vfs::OsFileSystem;
use foldlint::internal::workflow::read_stages;

use super::*;

const MAKEFILE: &str = "\
score: filled.csv
\tpython score.py $<

filled.csv:
\tpython fill.py $@

lint:
\truff check .
";

fn create_project(makefile: &str) -> Sandbox {
    Sandbox::with(&[
        ("Makefile", makefile),
        ("fill.py", &format!("{FILL}import sys\ndf.to_csv(sys.argv[1])\n")),
        ("score.py", &scoring("import sys\ndf = pd.read_csv(sys.argv[1])")),
    ])
}

#[test]
fn a_makefile_gives_the_same_finding_however_it_is_reached() {
    for path in [".", "Makefile", "score.py"] {
        assert_eq!(found(&create_project(MAKEFILE).check(&[path])), fill_in("fill.py"), "{path}");
    }
}

#[test]
fn a_makefile_that_runs_no_learning_is_not_counted() {
    let project = create_project("docs:\n\tsphinx-build docs out\n$(broken");
    project.run(&["check", "."]).exits(0).says("Checked 2 files");
}

#[test]
fn recursive_make_variables_end() {
    let project = create_project(&format!("A = $(B)$(B)\nB = $(A)$(A)\n{MAKEFILE}\techo $(A)\n"));
    assert_eq!(found(&project.check(&["."])), fill_in("fill.py"));
}

#[test]
fn a_stage_lists_the_files_that_it_refers_to() {
    let project = Sandbox::with(&[("settings.yaml", "table: rents.csv\n")]);
    let text = "\
configfile: 'settings.yaml'
rule score:
    input: config['table']
    shell: 'python score.py {input}'
";
    let document = Document::new(project.path("Snakefile"), text.into());
    let stages = read_stages(&OsFileSystem, &document).unwrap();
    let expected: [PathBuf; 3] =
        ["rents.csv", "settings.yaml", "score.py"].map(|name| project.path(name));
    assert_eq!(stages[0].list_referenced_files(), expected);
}

#[test]
fn a_missing_run_target_makes_the_score_unverified() {
    let project = Sandbox::with(&[(
        "a.ipynb",
        &notebook(&["%run gone", &scoring("df = pd.read_csv('a.csv')")]),
    )]);
    verbose(&project, "a.ipynb").says("`%run` names `gone`, which was not found");
}

#[test]
fn notebooks_that_run_each_other_end() {
    let project = Sandbox::with(&[
        ("a.ipynb", &notebook(&["%run b.ipynb", SCORE])),
        ("b.ipynb", &notebook(&["%run b.ipynb", FILL])),
    ]);
    assert_eq!(found(&project.check(&["a.ipynb"])), fill_in("b.ipynb"));
}
