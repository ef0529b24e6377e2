//! Repairs that take more than one edit, and those that must not be made.

use insta::assert_snapshot;

use super::{findings, fixed};
use crate::spec::graph;
use crate::support::with_steps;

fn steps(steps: &str) -> String {
    fixed(&with_steps(steps)).replace("foldlint: 1\nsteps:\n", "")
}

#[test]
fn steps_keep_their_order_when_they_move() {
    assert_snapshot!(steps("
        d: { source: a.csv, target: y }
        filled: { transform: SimpleImputer, input: d }
        logged: { transform: log, input: filled }
        fewer: { drop: [id], input: logged }
        scaled: { transform: StandardScaler, input: fewer }
        h: { split: random, input: scaled }
        m: { train: SVC, input: h.train }
        e: { evaluate: m, input: h.test }"), @r#"
    d: { source: a.csv, target: y }
    h: { split: random, input: d }
    filled: { transform: SimpleImputer, input: h.train }
    logged: { transform: log, input: filled }
    fewer: { drop: [id], input: logged }
    scaled: { transform: StandardScaler, input: fewer }
    m: { train: SVC, input: scaled }
    e: { evaluate: m, input: h.test }
    "#);
}

#[test]
fn a_refit_on_two_parts_gets_the_transform_too() {
    assert_snapshot!(steps("
        d: { source: a.csv, target: y }
        filled: { transform: SimpleImputer, input: d }
        scaled: { transform: StandardScaler, input: filled }
        p: { split: random, validation: 0.2, input: scaled }
        trial: { train: SVC, input: p.train }
        v: { evaluate: trial, input: p.validation }
        best: { select: v }
        both: { concat: [p.train, p.validation] }
        m: { train: SVC, input: both, params: best }
        e: { evaluate: m, input: p.test }"), @r#"
    d: { source: a.csv, target: y }
    p: { split: random, validation: 0.2, input: d }
    trial: { train: [SimpleImputer, StandardScaler, SVC], input: p.train }
    v: { evaluate: trial, input: p.validation }
    best: { select: v }
    both: { concat: [p.train, p.validation] }
    m: { train: [SimpleImputer, StandardScaler, SVC], input: both, params: best }
    e: { evaluate: m, input: p.test }
    "#);
}

#[test]
fn a_leak_that_a_repair_lays_bare_is_repaired_with_it() {
    assert_snapshot!(steps("
        d: { source: a.csv, target: y, time: t, horizon: 5, group: shop }
        f: { input: d, derive: { lag: { of: y, shift: 1 }, mean: { of: lag, window: 3 } } }
        e: { cross_validate: SVC, input: f, cv: { split: ShuffleSplit, seed: 1 } }"), @r#"
    d: { source: a.csv, target: y, time: t, horizon: 5, group: shop }
    f: { input: d, derive: { lag: { of: y, shift: 5 }, mean: { of: lag, window: 3 } } }
    e: { cross_validate: SVC, input: f, cv: { split: TimeSeriesSplit, group: true, folds: 10, gap: 5 } }
    "#);
}

#[test]
fn what_would_change_its_meaning_is_left_to_a_person() {
    for steps in [
        // A window cannot move behind the split, so the scaler before it cannot either.
        "s: { transform: StandardScaler, input: d }
         f: { derive: { m: { of: x, window: 3 } }, input: s }
         e: { cross_validate: SVC, input: f, cv: TimeSeriesSplit }",
        "s: { transform: PCA, input: d }
         e: { cross_validate: SVC, input: s, cv: TimeSeriesSplit, features: [pc1] }",
        "s: { transform: acme.Clip, learns: labels, input: d }
         e: { cross_validate: SVC, input: s, cv: TimeSeriesSplit }",
        "s: { resample: acme.Jitter, input: d }
         e: { cross_validate: SVC, input: s, cv: TimeSeriesSplit }",
        "f: { derive: { next: { of: x, shift: -1 }, ratio: { of: [x, y] } }, input: d }
         e: { cross_validate: SVC, input: f, cv: TimeSeriesSplit }",
        "t: { source: b.csv, target: y, time: t }
         g: { split: given, parts: { train: d, test: t } }",
    ] {
        let text = with_steps(&format!("d: {{ source: a.csv, target: y, time: t }}\n{steps}"));
        assert!(!findings(&graph(&text)).is_empty(), "{text}");
        assert_eq!(fixed(&text), text);
    }
}

#[test]
fn hundreds_of_leaks_are_repaired_together() {
    let leak = |at| {
        format!(
            "t{at}: {{ transform: PCA, input: d }}
             h{at}: {{ split: random, input: t{at} }}
             m{at}: {{ tune: SVC, input: h{at}.train }}
             e{at}: {{ evaluate: m{at}, input: h{at}.test }}\n"
        )
    };
    let text =
        with_steps(&format!("d: {{ source: a }}\n{}", (0..500).map(leak).collect::<String>()));
    assert!(findings(&graph(&fixed(&text))).is_empty());
}

#[test]
fn test_rows_are_not_transformed_twice() {
    assert_snapshot!(steps("
        d: { source: a.csv, target: y }
        h: { split: random, input: d }
        scaled: { transform: StandardScaler, input: h.train }
        scaled_test: { transform: StandardScaler, input: h.test, fit: h.train }
        search: { tune: SVC, input: scaled }
        e: { evaluate: search, input: scaled_test }"), @r#"
    d: { source: a.csv, target: y }
    h: { split: random, input: d }
    search: { tune: [StandardScaler, SVC], input: h.train }
    e: { evaluate: search, input: h.test }
    "#);
}
