//! Code that is broken, deep, huge or endless.

use super::IMPORTS;
use crate::support::{Sandbox, check};

#[test]
fn a_script_that_does_not_parse_fails_only_if_it_does_machine_learning() {
    check("a.py", "import sklearn\nprint 'old'\n").exits(2).says("not valid Python 3");
    check("a.py", "import json\nprint 'old'\n").exits(0);
}

#[test]
fn another_encoding_in_a_comment_changes_nothing() {
    let sandbox = Sandbox::new();
    let script = "cross_val_score(SVC(), StandardScaler().fit_transform(np.load('x.npy')), y)";
    sandbox.write("a.py", [b"# caf\xe9\n", IMPORTS.as_bytes(), script.as_bytes()].concat());
    assert_eq!(sandbox.check(&["a.py"]).rules(), ["fit-outside-fold"]);
}

#[test]
fn deep_code_is_not_followed_and_is_said_not_to_be() {
    let deep = [
        "(".repeat(5_000) + "[1]" + &",)".repeat(5_000),
        "1+".repeat(50_000) + "1",
        "df".to_owned() + &".a()".repeat(20_000),
    ];
    for expression in deep {
        check("a.py", &format!("{IMPORTS}x = {expression}")).exits(0).says("nests more than");
    }
}

#[test]
fn huge_code_is_refused() {
    for endless in ["-".repeat(300_000), "(".repeat(600_000)] {
        let script = format!("{IMPORTS}x = {endless}1");
        check("a.py", &script).exits(2).says("tokens, which is the limit");
    }
    check("a.py", &format!("{IMPORTS}#{}", " ".repeat(17 << 20))).exits(2).says("limit");
}

#[test]
fn recursion_and_endless_loops_end() {
    let script = "def f(x): return f(g(x)) + f(x)\ndef g(x): return f(x)\nwhile True: f(1)\na = []\na.append(a)\nSVC().fit(a, a)";
    check("a.py", &format!("{IMPORTS}{script}")).exits(0);
    let doubling: String =
        (0..30).map(|n| format!("def f{n}(x): return f{0}(x) + f{0}(x)\n", n + 1)).collect();
    check("a.py", &format!("{IMPORTS}{doubling}f0(1)"))
        .exits(0)
        .says("more expressions than the limit");
}
