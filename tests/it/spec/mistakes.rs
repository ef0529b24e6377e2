//! Bad input gets its place and its cause, all at once.

use insta::assert_snapshot;

use super::{mistakes, with_steps};

fn in_steps(steps: &str) -> String {
    mistakes(&with_steps(steps))
}

#[test]
fn files_that_are_no_spec_of_this_format() {
    let texts = [
        "",
        "# only a comment\n",
        "foldlint: 1\0\0",
        "- a\n",
        "steps: {}\n",
        "foldlint: 2\nstages: {}\n",
        "foldlint: one\nstep: {}\n",
        "foldlint: 1\n",
        "foldlint: 1\nsteps: {}\n",
        "foldlint: 1\nsteps:\n  - source: a\n",
        "foldlint: 1\nsteps: { a: { source: a } }\nreports: a\n",
        "foldlint: 1\nsteps: { a: { source: a } }\n---\nfoldlint: 1\n",
        "foldlint: 1\nsteps: { a: { source: !env PATH } }\n",
    ];
    assert_snapshot!(texts.map(mistakes).concat(), @r#"
    the file is empty | a spec starts with `foldlint: 1` and has `steps`; `foldlint init` writes one
    the file is empty | a spec starts with `foldlint: 1` and has `steps`; `foldlint init` writes one
    the file holds NUL bytes, so it is not UTF-8 text
    1:1 this is not a spec: it has no top-level key `foldlint` | a spec starts with `foldlint: 1` and has `steps`; `foldlint init` writes one
    1:1 this is not a spec: it has no top-level key `foldlint` | a spec starts with `foldlint: 1` and has `steps`; `foldlint init` writes one
    1:11 format 2 is newer than this foldlint, which reads 1 | upgrade foldlint
    1:1 the format's version must be 1, not `one` | write `foldlint: 1`
    2:1 unknown key `step` in the spec | did you mean `steps`?
    1:1 the spec has no `steps` | `steps`: the steps by name, in any order. A name holds no dot
    2:8 `steps` is empty | a spec starts with `foldlint: 1` and has `steps`; `foldlint init` writes one
    3:3 `steps` must be a mapping from names to steps, not a list
    3:1 unknown key `reports` in the spec | did you mean `report`?
    4:1 a second YAML document starts here | give each document a file of its own
    2:28 a spec has no YAML tags | write the value out, or quote it if it starts with `!`
    "#);
}

#[test]
fn broken_syntax() {
    let texts = [
        "foldlint: 1\nsteps:\n\ta: { source: a }\n",
        "foldlint: 1\nsteps:\n  a: { source: a\n  b: { source: b }\n",
        "foldlint: 1\nsteps:\n  a: *missing\n",
        "foldlint: 1\nsteps:\n  a:\n    source: a\n      target: y\n",
        "foldlint: 1\nsteps:\n  a: { source: \"C:\\data\" }\n",
        "foldlint: 1\nsteps:\n  a: { <<: 1 }\n",
    ];
    assert_snapshot!(texts.map(mistakes).concat(), @r#"
    3:2 this is not valid YAML: tabs disallowed within this context (block indentation) | indent with spaces, not tabs
    4:4 this is not valid YAML: while parsing a flow mapping, did not find expected ',' or '}'
    3:6 this is not valid YAML: while parsing node, found unknown anchor | an `&anchor` must stand before its `*alias`
    5:13 this is not valid YAML: mapping values are not allowed in this context | check the indentation, put a space after each key's colon, and quote text that holds `: `
    3:16 this is not valid YAML: while parsing a quoted scalar, found unknown escape character | put text that holds a backslash in single quotes
    3:12 `<<` can only merge mappings
    "#);
}

#[test]
fn unknown_and_repeated_keys() {
    assert_snapshot!(in_steps("
        d: { source: a.csv, tagret: y, Time: t, groups: g, target:y }
        d: { source: a.csv, time: t, time: u, group: }
        h: { split: random, imput: d, random_state: 1, minority: 0.1 }
        t: { tranform: PCA, input: d }
        u: { input: d }
        v: { transform: PCA, resample: SMOTE, input: d }
        w: PCA
        x.y: { drop: a, b, input: d }
        z: { evaluate: nothing }
        report: [z]"), @r#"
    3:23 unknown key `tagret` in `d` | did you mean `target`?
    3:34 unknown key `Time` in `d` | did you mean `time`?
    3:43 unknown key `groups` in `d` | did you mean `group`?
    3:54 unknown key `target:y` in `d` | put a space after the colon: `target: y`
    4:3 the key `d` is repeated | rename or remove one of the two
    4:32 the key `time` is repeated | rename or remove one of the two
    4:41 `group` has no value | `group`: the columns that name an entity, such as a patient, which must stay on one side of every split
    5:23 unknown key `imput` in `h` | did you mean `input`?
    5:33 unknown key `random_state` in `h` | did you mean `seed`?
    5:50 unknown key `minority` in `h` | `minority` belongs to `source` steps; the keys here are `split`, `input`, `validation`, `test_size`, `folds`, `repeats`, `shuffle`, `stratify`, `seed`, `window`, `step`, `group`, `gap`, `purge`, `embargo` and `description`
    6:8 unknown kind of step `tranform` in `t` | did you mean `transform`?
    7:3 `u` does not say what kind of step it is | a step has one of the keys `source`, `split`, `transform`, `resample`, `derive`, `drop`, `concat`, `join`, `train`, `predict`, `evaluate`, `select`, `cross_validate`, `tune`, `slice`, `filter`, `reorder`, `within`, `deliver` or `exclude`
    8:24 `v` has both `transform` and `resample` | make a step of each
    9:3 the step `w` must be a mapping, not `PCA` | a step has one of the keys `source`, `split`, `transform`, `resample`, `derive`, `drop`, `concat`, `join`, `train`, `predict`, `evaluate`, `select`, `cross_validate`, `tune`, `slice`, `filter`, `reorder`, `within`, `deliver` or `exclude`
    10:3 the step name `x.y` holds a dot | a dot names a part; write `x_y`
    10:19 unknown key `b` in `x.y` | inside `{ }`, put a list in `[ ]` and quote text that holds a comma
    11:3 `z` has no `input` | `input`: the rows to work on: a step, a split's part such as `holdout.train`, or a concat's member
    11:18 there is no step called `nothing`
    12:3 the step `report` must be a mapping, not a list | the spec's own `report` goes at the top level, beside `steps`
    "#);
}

#[test]
fn wrong_references() {
    assert_snapshot!(in_steps("
        data: { source: a.csv }
        h: { split: random, input: dta }
        m: { train: SVC, input: h, early_stopping: h.validation, params: data }
        e: { evaluate: data, input: h.tset }
        s: { select: m }
        n: { train: SVC, input: e, from: m.best, params: { C: 1 } }
        c: { concat: [data, data] }
        p: { transform: PCA, input: data.train }
        q: { transform: PCA, input: c.date }
        j: { join: data }"), @r#"
    4:30 there is no step called `dta` | did you mean `data`?
    5:27 `h` is a split, so one of its parts must be named | write `h.train` or `h.test`
    5:46 the split `h` has no part `validation` | give `h` a `validation`, or use `h.train` or `h.test`
    5:68 `params` needs a choice, but `data` is rows | name a `select` or `tune` step
    6:18 `evaluate` needs a model, but `data` is rows | name a `train` or `tune` step; a choice goes under `params`
    6:31 the split `h` has no part `tset` | did you mean `h.test`?
    7:16 `select` needs a score, but `m` is a model | name an `evaluate` or `cross_validate` step, or a `tune` step's `.score`
    8:27 `input` needs rows, but `e` is a score | name a source, a split's part or a step that changes rows
    8:36 `from` needs a model, which `m.best` is not | did you mean `m`?
    8:52 `params` must name choices | hyperparameters' values cannot leak; say only which step chose them
    10:31 `data` has no member `train` | only a split has parts, and only rows from a `concat` have members
    11:31 `c` has no member `date` | did you mean `c.data`?
    12:14 `join` needs two tables or more | write `join: [data, TABLE]`
    "#);
}

#[test]
fn cycles() {
    assert_snapshot!(in_steps("
        a: { transform: PCA, input: c }
        b: { transform: PCA, input: a }
        c: { transform: PCA, input: b }
        d: { derive: { x: { of: y }, y: { of: x } }, input: d }"), @r#"
    4:31 steps form a cycle: `a` -> `c` -> `b` -> `a` | each reads the next; break one link
    6:32 columns form a cycle: `x` -> `y` -> `x` | each reads the next; break one link
    6:55 steps form a cycle: `d` -> `d` | each reads the next; break one link
    "#);
}

#[test]
fn wrong_values() {
    assert_snapshot!(in_steps("
        d: { source: a, target: [y, z], minority: 2, horizon: -1, latency: 3m, frequency: 5, rows: 0.5, duplicates: maybe }
        h: { split: StratifedKFold, input: d, folds: 1, seed: x, test_size: 1.5 }
        v: { split: random, input: d, test_size: 0.6, validation: 0.4, gap: 1, purge: 2 }
        t: { transform: KFold, input: d, learns: all }
        f: { derive: { a: { of: x, window: pats }, b: { shift: 1, window: 0 }, c: x / y }, input: d }
        e: { cross_validate: [], input: d, cv: h }
        g: { split: given, input: d, parts: { train: d } }"), @r#"
    3:27 `target` must be a name, not a list
    3:45 `minority` must be a share over 0 and up to 0.5, not `2`
    3:57 `horizon` must be zero or more, not `-1`
    3:70 in `latency`, `3m` could be minutes or months: write `min`, or a number of days
    3:85 `frequency` must be a duration such as `1d` or `15min`, not `5`
    3:94 `rows` must be a whole number from 1 up, not `0.5`
    3:111 `duplicates` must be `true` or `false`, not `maybe`
    4:15 unknown split method `StratifedKFold` | did you mean `StratifiedKFold`?
    4:48 `folds` must be a whole number from 2 up, not `1`
    4:57 `seed` must be a whole number, not `x`
    4:71 `test_size` must be a share between 0 and 1, a number of rows or a duration, not `1.5`
    5:61 shares of 0.6 and 0.4 leave no rows to train on | lower `test_size` or `validation`
    5:74 `purge: 2` contradicts `gap: 1` | they are one setting; keep one
    6:19 `KFold` is a splitter | write `split: KFold` in a step of its own, or under `cv`
    6:44 `learns` must be `nothing`, `categories`, `features` or `labels`, not `all`
    7:38 unknown window `pats` | did you mean `past`?
    7:46 `b` has no `of` | `of`: the columns that the formula reads
    7:69 `window` must be more than zero, not `0`
    7:77 a formula lists the columns that it reads; it is not an expression | write `{ of: [COLUMN, ...] }`, with a `shift` or `window` if it has one
    8:24 `cross_validate` lists nothing | `cross_validate`: splits `input`, then trains and scores this model or pipeline in each fold
    8:42 unknown split method `h` | to use the folds of `h`, train on `h.train` and evaluate
    9:22 unknown key `input` in `g` | the keys here are `split`, `parts`, `ordered`, `group`, `gap`, `purge`, `embargo` and `description`
    9:32 `parts` has no `test` | `test`: the test rows
    "#);
}

#[test]
fn settings_that_contradict_the_method() {
    assert_snapshot!(in_steps("
        d: { source: a }
        a: { split: random, input: d, folds: 5, window: 3 }
        b: { split: TimeSeriesSplit, input: d, shuffle: true }
        c: { split: stratified-group-kfold, input: d, stratify: false, group: false }"), @r#"
    4:33 `folds` contradicts `random`, which makes one hold-out | remove `folds`, or use a method with folds, such as `kfold` or `expanding-window`
    4:43 `window` contradicts `random`, which does not move through time | remove `window`, or use `sliding-window` or `expanding-window`
    5:42 `shuffle` contradicts `expanding-window`, which keeps the order of time | remove `shuffle`, or use `random` or `kfold`
    6:49 `stratify` contradicts `stratified-group-kfold`, which always stratifies | remove `stratify`, or use `kfold`
    6:66 `group` contradicts `stratified-group-kfold`, which keeps groups whole | remove `group`, or use `random` or `kfold`
    "#);
}

#[test]
fn columns_that_were_dropped() {
    assert_snapshot!(in_steps("
        d: { source: a }
        few: { drop: [a, b, c], input: d }
        f: { derive: { x: { of: a }, b: { of: z } }, input: few }
        m: { train: SVC, input: f, features: [b, c] }
        back: { join: [few, d], key: id }
        n: { train: SVC, input: back, features: [c] }"), @r#"
    5:18 the column `a` was dropped by `few` | read it before the drop, or keep it
    6:44 the column `c` was dropped by `few` | read it before the drop, or keep it
    "#);
}

#[test]
fn slips_that_yaml_itself_would_hide_are_named() {
    for (text, cause) in [
        ("foldlint: 1\nsteps:\n  d:\n    source: a\n    group: a, b\n", "write `[a, b]`"),
        ("```yaml\nfoldlint: 1\n```\n", "Markdown fence"),
        ("foldlint:\u{a0}1\nsteps:\n  d: { source: a }\n", "no-break"),
        ("// note\n{\n  \"foldlint\": 1\n}", "starts with `#`"),
        ("foldlint: 1\n<<<<<<< ours\nsteps: {}\n=======\n", "merge conflict"),
    ] {
        assert!(mistakes(text).contains(cause), "{}", mistakes(text));
    }
}
