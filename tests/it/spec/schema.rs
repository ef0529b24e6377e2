//! The JSON Schema and the reference say what the parser does.

use foldlint::internal::catalog::Catalog;
use foldlint::internal::spec::keys::{self, Key, Shape};
use foldlint::internal::spec::{Kind, schema};
use serde_json::{Value, json};

use super::mistakes;
use crate::support::repository;

fn sample(key: &Key, kind: Kind) -> Value {
    match (key.name, key.shape) {
        ("input" | "fit" | "early_stopping" | "within" | "exclude" | "may_contain", _) => {
            json!("rows")
        }
        ("concat" | "join", _) => json!(["rows", "rows"]),
        ("from" | "deliver" | "predict" | "evaluate" | "params" | "select", _) => json!("search"),
        // A slice takes either this or its `time`.
        ("by", _) if kind == Kind::Slice => Value::Null,
        (_, Shape::Bounds) => json!(["start", "80%"]),
        (_, Shape::Method) if kind == Kind::Split => json!("sliding-window"),
        (_, Shape::Text | Shape::Texts | Shape::Operators) => json!("a"),
        (_, Shape::Flag | Shape::FlagOrColumns) => json!(false),
        (_, Shape::Count(least)) => json!(least),
        (_, Shape::Integer | Shape::Length | Shape::Lengths | Shape::ColumnLengths | Shape::Cv) => {
            json!(3)
        }
        (_, Shape::Share | Shape::Size) => json!(0.1),
        (_, Shape::Duration) => json!("1d"),
        (_, Shape::Nesting) => json!({ "a": "b" }),
        (_, Shape::Learns) => json!("labels"),
        (_, Shape::Formulas) => json!({ "a": { "of": "b" } }),
        (name, shape) => panic!("no sample for `{name}`, a {shape:?}"),
    }
}

fn mistakes_in(step: &Value) -> String {
    let search = json!({ "tune": "SVC", "input": "rows" });
    let steps = json!({ "rows": { "source": "b" }, "search": search, "step": step });
    mistakes(&json!({ "foldlint": 1, "steps": steps }).to_string())
}

#[test]
fn the_parser_reads_exactly_the_keys_that_the_schema_offers() {
    let schema = schema(&Catalog::default());
    for (at, kind) in Kind::ALL.into_iter().enumerate() {
        let body = &schema["definitions"]["step"]["allOf"][at]["then"];
        let body = body.get("else").unwrap_or(body);
        let offered: Vec<_> = body["properties"].as_object().unwrap().keys().collect();
        assert_eq!(offered, keys::all(kind.table()).map(|key| key.name).collect::<Vec<_>>());

        let step: Value =
            keys::all(kind.table()).map(|key| (key.name, sample(key, kind))).collect();
        assert_eq!(mistakes_in(&step), "");
        // A key that the parser accepted and never read would take any value.
        for key in keys::all(kind.table()).filter(|key| key.name != "description") {
            let mut wrong = step.clone();
            wrong[key.name] = json!([[{}]]);
            assert_ne!(mistakes_in(&wrong), "", "{}", key.name);
        }
        for key in body["required"].as_array().unwrap() {
            let mut lacking = step.clone();
            lacking.as_object_mut().unwrap().remove(key.as_str().unwrap());
            assert!(mistakes_in(&lacking).contains("has no"), "{key}");
        }
    }
}

#[test]
fn every_method_that_the_schema_offers_is_read() {
    let schema = schema(&Catalog::default());
    let methods = schema["definitions"]["method"]["anyOf"][0]["enum"].as_array().unwrap();
    assert!(methods.contains(&json!("TimeSeriesSplit")));
    for method in methods.iter().filter(|method| *method != "given") {
        assert_eq!(mistakes_in(&json!({ "split": method, "input": "rows" })), "");
    }
}

#[test]
fn the_reference_names_every_key() {
    let page = std::fs::read_to_string(repository("docs/spec.md")).unwrap();
    let tables =
        Kind::ALL.map(Kind::table).into_iter().chain([keys::TOP, keys::FORMULA, keys::GIVEN]);
    for Key { name, .. } in tables.flat_map(keys::all) {
        assert!(
            page.contains(&format!("`{name}`")) || page.contains(&format!("`{name}:")),
            "{name}"
        );
    }
}
