//! The nodes that each kind of step becomes.

use foldlint::internal::graph::{Learns, Method, Op, Source, Split};

use super::{graph, with_steps};

/// One line per node: its number, name, kind and inputs.
fn outline(steps: &str) -> String {
    let graph = graph(&with_steps(steps));
    let line = |(id, node): (_, &foldlint::internal::graph::Node)| {
        let kind: String =
            format!("{:?}", node.op).chars().take_while(|c| c.is_alphabetic()).collect();
        let inputs: Vec<_> = node.op.inputs().iter().map(|input| input.index()).collect();
        format!("{} {kind}{inputs:?}", graph.name_of(id))
    };
    graph.nodes().map(line).zip(0..).map(|(line, at)| format!("{at} {line}\n")).collect()
}

fn ops<T>(steps: &str, pick: impl Fn(&Op) -> Option<T>) -> Vec<T> {
    graph(&with_steps(steps)).nodes().filter_map(|(_, node)| pick(&node.op)).collect()
}

fn splits(steps: &str) -> Vec<Split> {
    ops(steps, |op| if let Op::Split { split, .. } = op { Some((**split).clone()) } else { None })
}

#[test]
fn a_tune_is_folds_a_choice_and_a_refit() {
    insta::assert_snapshot!(outline("
        d: { source: a.csv }
        t: { tune: [standardscaler, SMOTE, log, SVC], input: d, features: [a] }
        e: { evaluate: t, input: d, params: t }"), @r#"
    0 d Source[]
    1 t Split[0]
    2 t Part[1]
    3 t Part[1]
    4 t Keep[2]
    5 t Fit[4]
    6 t Apply[4, 5]
    7 t Resample[6]
    8 t Map[7]
    9 t Train[8]
    10 t Predict[3, 9]
    11 t Score[10]
    12 t Select[11]
    13 t Keep[0]
    14 t Fit[13]
    15 t Apply[13, 14]
    16 t Resample[15]
    17 t Map[16]
    18 t Train[17, 12]
    19 t.score BestScore[12]
    20 e Attach[18, 12]
    21 e Predict[0, 20]
    22 e Score[21]
    "#);
}

#[test]
fn members_come_back_out_through_later_steps() {
    insta::assert_snapshot!(outline("
        d: { source: a.csv }
        p: { split: random, input: d }
        both: { concat: [p.train, p.test] }
        more: { concat: [both, d] }
        filled: { transform: bfill, input: more }
        m: { train: SVC, input: filled.p.train }
        out: { predict: m, input: filled.test }"), @r#"
    0 d Source[]
    1 p Split[0]
    2 p.train Part[1]
    3 p.test Part[1]
    4 both Concat[2, 3]
    5 more Concat[4, 0]
    6 filled Map[5]
    7 filled.p.train Member[6, 2]
    8 m Train[7]
    9 filled.test Member[6, 3]
    10 out Predict[9, 8]
    11 out Assign[9, 10]
    12 out Gather[11]
    "#);
}

#[test]
fn equal_splits_compare_equal() {
    for (one, other, equal) in [
        ("kfold, stratify: true", "StratifiedKFold, folds: 5, seed: 3", true),
        ("train_test_split, seed: 1", "random, seed: 1, test_size: 0.25, shuffle: true", true),
        ("TimeSeriesSplit, window: 9", "sliding-window, window: 9", true),
        ("GroupShuffleSplit, seed: 1", "group, seed: 1, group: true", true),
        ("group-kfold, group: [a, b]", "GroupKFold, group: [b, a]", true),
        ("group-kfold, group: id", "group-kfold", true),
        ("random", "random", false),
        ("random, seed: 1", "random, seed: 2", false),
        ("RepeatedKFold, seed: 1", "kfold, seed: 1", false),
    ] {
        let found = splits(&format!(
            "d: {{ source: a, group: id }}\na: {{ input: d, split: {one} }}\nb: {{ input: d, split: {other} }}"
        ));
        assert_eq!(found[0] == found[1], equal, "{found:#?}");
    }
}

#[test]
fn folds_without_a_method_are_stratified_if_there_is_a_minority() {
    let found = splits(
        "rare: { source: a, minority: 0.3 }
         even: { source: b }
         logged: { transform: log, input: rare }
         a: { cross_validate: SVC, input: logged, cv: 3 }
         b: { cross_validate: SVC, input: even }
         c: { cross_validate: SVC, input: rare, cv: { split: kfold } }",
    );
    let methods: Vec<_> = found.iter().map(|split| split.method).collect();
    assert_eq!(methods, [Method::StratifiedKfold, Method::Kfold, Method::Kfold]);
}

#[test]
fn formulas_compose_in_any_order() {
    let columns = ops(
        "d: { source: a }
         f: { input: d, derive: { c: { of: b }, b: { of: a }, a: { of: a, shift: 1 } } }",
        |op| if let Op::Derive { column, .. } = op { Some(column.to_string()) } else { None },
    );
    assert_eq!(columns, ["a", "b", "c"]);
}

#[test]
fn only_an_unknown_and_undeclared_operator_is_assumed() {
    let fits = ops(
        "d: { source: a }
         a: { transform: acme.Clip, input: d }
         b: { transform: acme.Clip, input: d, learns: labels }
         c: { transform: ONEHOTENCODER, input: d }",
        |op| match op {
            Op::Fit { operator, .. } => Some((operator.learns, operator.assumed)),
            _ => None,
        },
    );
    assert_eq!(
        fits,
        [(Learns::Features, true), (Learns::Labels, false), (Learns::Categories, false)]
    );
}

#[test]
fn sources_of_one_path_share_their_facts() {
    let sources: Vec<Source> = ops(
        "a: { source: data/a.csv, target: y, horizon: 5 }
         b: { source: ./data/../data/a.csv, time: day }
         c: { source: data/a.csv, target: z }",
        |op| if let Op::Source(source) = op { Some((**source).clone()) } else { None },
    );
    assert_eq!(sources[0], sources[1]);
    assert!(sources[2].time.is_stated() && sources[2].horizons.is_empty());
}
