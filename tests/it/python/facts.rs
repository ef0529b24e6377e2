//! Facts that comments state or deny.

use super::{IMPORTS, findings};
use crate::support::{Sandbox, check};

const SCORE: &str = "cross_val_score(SVC(), df[['x']], df.y)";

#[test]
fn a_comment_states_a_fact_for_all_data_or_for_one_read() {
    assert_eq!(
        findings(&format!("df = pd.read_csv('a')\n{SCORE}  # foldlint: time=day")),
        ["train-on-future@2"]
    );
    let other = "other = pd.read_csv('b')  # foldlint: group = patient, site\n";
    assert!(findings(&format!("{other}df = pd.read_csv('a')\n{SCORE}")).is_empty());
    assert_eq!(findings(&format!("{other}df = other\n{SCORE}")), ["group-overlap@3"]);
}

#[test]
fn a_comment_denies_what_the_code_seems_to_show() {
    let script = format!("df = pd.read_csv('a')\ndf['x'] = df['level'].diff()\n{SCORE}");
    assert_eq!(findings(&script), ["train-on-future@3"]);
    assert!(findings(&format!("{script}\n# foldlint: time=false")).is_empty());
}

#[test]
fn a_misspelt_fact_is_refused() {
    check("script.py", &format!("{IMPORTS}# foldlint: gruop=patient\n"))
        .exits(2)
        .says("did you mean `group`");
    check("script.py", &format!("{IMPORTS}# foldlint: horizon=soon\n")).exits(2).says("`soon`");
}

#[test]
fn a_fact_is_spelt_alike_in_a_spec_a_comment_and_the_configuration() {
    for (key, value, is_valid) in [
        ("frequency", "daily", true),
        ("frequency", "D", true),
        ("frequency", "15min", true),
        ("frequency", "5", false),
        ("minority", "8%", true),
        ("minority", "0.9", false),
        ("minority", "0", false),
        ("horizon", "-1d", false),
    ] {
        let spec = format!("foldlint: 1\nsteps:\n  a: {{ source: a.csv, {key}: {value} }}\n");
        let script = format!("{IMPORTS}df = pd.read_csv('a.csv')\n");
        let comment = format!("{script}# foldlint: {key}={value}\n");
        let config = format!("data.'a.csv'.{key} = '{value}'\n");
        for files in [
            &[("a.yaml", spec.as_str())][..],
            &[("a.py", &comment)],
            &[("a.py", &script), ("foldlint.toml", &config)],
        ] {
            let errors = Sandbox::with(files).check(&["."]).column("errors", "message");
            assert_eq!(errors.is_empty(), is_valid, "{files:?}: {errors:?}");
        }
    }
}

#[test]
fn a_fact_stays_with_its_read_however_that_is_written() {
    for other in [
        "other = pd.read_csv(\n    'b',\n)  # foldlint: group=patient",
        "other = pd.read_csv(\n    'b',  # foldlint: group=patient\n)",
        "# foldlint: group=patient\n# one row for each visit\nother = pd.read_csv('b')",
        "from pandas import read_csv as read\nother = read('b')  # foldlint: group=patient",
        "def load():\n    return pd.read_csv('b')  # foldlint: group=patient\nother = load()",
        "for other in [pd.read_csv('b')]:  # foldlint: group=patient\n    pass",
    ] {
        assert!(
            findings(&format!("{other}\ndf = pd.read_csv('a')\n{SCORE}")).is_empty(),
            "{other}"
        );
        let found = findings(&format!("{other}\ndf = other\n{SCORE}"));
        assert!(matches!(&found[..], [one] if one.starts_with("group-overlap")), "{other}");
    }
}

#[test]
fn a_fact_on_a_statement_that_reads_no_table_holds_for_all() {
    for start in [
        "import pickle\ndf = pickle.load(open('a', 'rb'))  # foldlint: group=patient",
        "import json\ndf = pd.read_csv('a'); c = 1\nc = json.load(open('c'))  # foldlint: group=patient",
        "import numpy\ndf = numpy.load('a.npz')['t']  # foldlint: group=patient",
    ] {
        let found = findings(&format!("{start}\n{SCORE}"));
        assert!(matches!(&found[..], [one] if one.starts_with("group-overlap")), "{start}");
    }
    let denied = "df = pd.read_csv('a')  # foldlint: time=false";
    assert!(findings(&format!("{denied}\n{SCORE}  # foldlint: time=day")).is_empty());
}

#[test]
fn a_fact_on_a_statement_that_never_runs_holds_for_all_unless_that_reads() {
    for place in ["if False:", "def unused():", "try:\n    pass\nexcept OSError:"] {
        for (statement, expected) in
            [("print(1)", &["group-overlap@2"][..]), ("b = pd.read_csv('b')", &[])]
        {
            let unreached = format!("{place}\n    {statement}  # foldlint: group=patient");
            let found = findings(&format!("df = pd.read_csv('a')\n{SCORE}\n{unreached}"));
            assert_eq!(found, expected, "{unreached}");
        }
    }
}
