//! The operator catalog as a spec sees it. `scripts/catalog` compares it with the libraries.

use foldlint::internal::catalog::{Catalog, Kind};
use foldlint::internal::graph::{Learns, Method};

use crate::support::check;

#[test]
fn a_name_that_libraries_share_means_the_usual_one() {
    let catalog = Catalog::default();
    let learns = |name| catalog.operator(name).unwrap().learns();
    assert_eq!(learns("OrdinalEncoder"), Learns::Categories);
    assert_eq!(learns("feature_engine.OrdinalEncoder"), Learns::Labels);
    assert_eq!(learns("PowerTransformer"), Learns::Features);
    assert_eq!(learns("feature_engine.PowerTransformer"), Learns::Nothing);
    assert_eq!(learns("Tokenizer"), Learns::Features);
    assert_eq!(learns("pyspark.Tokenizer"), Learns::Nothing);

    let method = |name| catalog.operator(name).unwrap().method;
    assert_eq!(method("train_test_split"), Some(Method::Random));
    assert_eq!(method("darts.train_test_split"), Some(Method::Temporal));
}

#[test]
fn a_spec_can_name_every_splitter() {
    let catalog = Catalog::default();
    let splitters = catalog.entries().filter(|(_, entry)| entry.kind == Kind::Split);
    let steps: Vec<_> = splitters
        .enumerate()
        .map(|(index, (path, _))| format!("  split{index}: {{ split: {path}, input: rows }}\n"))
        .collect();
    assert!(!steps.is_empty());
    let source = "  rows: { source: rows.csv, target: y, time: day, group: id }\n";
    let output = check("all.yaml", &format!("foldlint: 1\nsteps:\n{source}{}", steps.concat()));
    assert_eq!(output.column("errors", "message"), Vec::<String>::new());
}
