use super::*;
use crate::support::check;

#[test]
fn python_2_is_named_as_the_cause() {
    for (line, construct) in [
        ("print 'done'", "a `print` statement"),
        ("if a: print a", "a `print` statement"),
        ("exec code", "an `exec` statement"),
        ("raise ValueError, 'empty'", "`raise` with a comma"),
        ("a = b <> c", "the `<>` operator"),
        ("a = 10L", "a long integer"),
        ("a = 0755", "an octal literal"),
    ] {
        let output = check("a.py", &format!("import sklearn\n{line}\n"));
        output.exits(2).says(&format!("Python 2 code, with {construct}"));
    }
}

#[test]
fn conflict_markers_are_named_as_the_cause() {
    const CONFLICT: &str = "<<<<<<< HEAD\na = 1\n=======\na = 2\n>>>>>>> topic\n";
    let in_notebook = format!("{{\n{CONFLICT}{}", notebook(&["import sklearn"]));
    for (name, text) in [("a.py", format!("import sklearn\n{CONFLICT}")), ("a.ipynb", in_notebook)]
    {
        check(name, &text).exits(2).says("has merge conflict markers");
    }
}

#[test]
fn a_git_lfs_pointer_is_named_as_the_cause() {
    const POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n";
    for name in ["a.py", "a.ipynb"] {
        Sandbox::with(&[(name, POINTER)])
            .run(&["check", "."])
            .exits(2)
            .says("is a Git LFS pointer");
    }
}

#[test]
fn an_unsupported_coding_line_is_named_as_the_cause() {
    let project = Sandbox::new();
    project.write("a.py", b"# coding: cp437\nimport sklearn\nname = '\x82'\n");
    project.run(&["check", "a.py"]).exits(2).says("declares the encoding `cp437`");
}

#[test]
fn cookiecutter_templates_are_skipped_and_counted() {
    let project = Sandbox::with(&[
        ("{{ cookiecutter.name }}/train.py", "import sklearn\n{% if tuned %}\n{% endif %}\n"),
        ("{{ cookiecutter.name }}/dvc.yaml", "stages: {% if tuned %}\n"),
        ("score.py", "import sklearn\nfrom {{ cookiecutter.name }} import train\n"),
    ]);
    project.run(&["check", "."]).exits(0).says("(3 Cookiecutter templates skipped)");
}
