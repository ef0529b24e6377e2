use super::*;

const HELPER: &str = "def fill(df):\n    return df.fillna(df.mean())\n";

#[test]
fn a_helper_is_followed_however_it_is_imported() {
    let ways: [(_, _, &[_]); 12] = [
        ("prep.py", "from prep import fill", &[]),
        ("prep.py", "import prep as p\nfill = p.fill", &[]),
        ("prep.py", "from prep import *", &[]),
        ("lib/prep.py", "import lib.prep\nfill = lib.prep.fill", &[]),
        ("lib/prep.py", "from lib import prep\nfill = prep.fill", &[("lib/__init__.py", "")]),
        ("lib/prep.py", "from lib import fill", &[("lib/__init__.py", "from .prep import fill")]),
        ("lib/prep.py", "from lib import *", &[("lib/__init__.py", "from .prep import *")]),
        ("lib/prep.py", "from lib.a.b import fill", &[("lib/a/b.py", "from ..prep import fill")]),
        ("lib/fill.py", "from lib import fill", &[("lib/__init__.py", "from .fill import fill")]),
        ("src/lib/prep.py", "from lib.prep import fill", &[]),
        ("datasets.py", "from datasets import fill", &[]),
        (
            "tools/x/prep.py",
            "import sys\nsys.path.insert(0, 'tools/x')\nfrom prep import fill",
            &[],
        ),
    ];
    for (helper, import, others) in ways {
        let project = Sandbox::with(others);
        let main = scoring(&format!("{import}\ndf = fill(pd.read_csv('raw.csv'))"));
        project.write(helper, HELPER).write("main.py", main);
        assert_eq!(found(&project.check(&["main.py"])), fill_in(helper), "{import}");
    }
}

#[test]
fn a_leak_in_a_shared_helper_is_reported_once_with_both_files() {
    let main = scoring("from prep import fill\ndf = fill(pd.read_csv('raw.csv'))");
    let project = Sandbox::with(&[("prep.py", HELPER), ("a.py", &main), ("b.py", &main)]);
    assert_eq!(found(&project.check(&["."])), fill_in("prep.py"));
    project.run(&["check", "a.py"]).exits(1).says("prep.py:2:").says("a.py:");
}

#[test]
fn a_driver_learns_if_its_helpers_do() {
    let body: String = SCORE.lines().map(|line| format!("    {line}\n")).collect();
    let project = Sandbox::with(&[
        ("main.py", "import data, relay\nresult = relay.run(data.df)\n"),
        ("data.py", FILL),
        ("relay.py", "from model import run\n"),
        ("model.py", &format!("def run(df):\n{body}")),
        ("other.py", "import data\nprint(data.df)\n"),
    ]);
    assert_eq!(found(&project.check(&["main.py"])), fill_in("data.py"));
    assert_eq!(found(&project.check(&["."])), fill_in("data.py"));
    project.run(&["check", "other.py"]).exits(0).says("1 without machine learning");
}

#[test]
fn a_script_that_is_imported_for_its_effect_runs() {
    let project =
        Sandbox::with(&[("main.py", "import work\n"), ("work.py", &format!("{FILL}{SCORE}"))]);
    assert_eq!(found(&project.check(&["main.py"])), fill_in("work.py"));
}

#[test]
fn cycles_of_imports_end() {
    let project = Sandbox::with(&[
        ("a.py", "from b import *\nfrom b import missing\n"),
        ("b.py", &format!("from a import *\nfrom a import missing\n{HELPER}")),
        (
            "main.py",
            &scoring(
                "from a import fill, missing, other\nmissing(other)\ndf = fill(pd.read_csv('r.csv'))",
            ),
        ),
    ]);
    assert_eq!(found(&project.check(&["."])), fill_in("b.py"));
}

#[test]
fn a_long_chain_of_exports_is_followed_to_its_end() {
    let project = Sandbox::with(&[("m300.py", HELPER)]);
    for number in 0..300 {
        let name = if number % 2 == 0 { "*" } else { "fill" };
        project.write(format!("m{number}.py"), format!("from m{} import {name}\n", number + 1));
    }
    project.write("main.py", scoring("from m0 import fill\ndf = fill(pd.read_csv('raw.csv'))"));
    assert_eq!(found(&project.check(&["."])), fill_in("m300.py"));
}

#[test]
fn a_module_that_does_not_parse_is_named() {
    let main = scoring("from prep import fill\ndf = fill(pd.read_csv('raw.csv'))");
    let project = Sandbox::with(&[("prep.py", "def fill(df:\n"), ("main.py", &main)]);
    verbose(&project, "main.py").says("`prep.py` is not valid Python 3");
}
