//! The JSON Schema of a spec, made from the tables that the parser reads.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::formula::NAMED_WINDOWS;
use super::keys::{self, Key, Kind, Shape, Table};
use super::split::GIVEN;
use super::step::LEARNS;
use crate::catalog::{self, Catalog};
use crate::graph::Method;

const DURATION: &str = r"^[-+]?[0-9][0-9_.]*\s*[A-Za-z]*$";

/// The JSON Schema of a spec. The catalog's names are offered, but any operator is valid.
pub fn schema(catalog: &Catalog) -> Value {
    let names = |kinds: &[catalog::Kind]| -> BTreeSet<_> {
        let entries = catalog.entries().filter(|(_, entry)| kinds.contains(&entry.kind));
        entries.filter_map(|(path, _)| path.rsplit('.').next()).collect()
    };
    let offered = |names: Value| json!({ "anyOf": [{ "enum": names }, { "type": "string" }] });
    let mut methods = Vec::from(Method::ALL.map(Method::name));
    methods.push(GIVEN);
    methods.extend(names(&[catalog::Kind::Split]));
    let operators =
        names(&[catalog::Kind::Transform, catalog::Kind::Resample, catalog::Kind::Model]);

    let mut top = object(keys::TOP, &[&keys::FOLDLINT, &keys::STEPS]);
    top["patternProperties"] = json!({ "^x-": { "description": "A place for YAML anchors." } });
    top["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    top["title"] = json!("foldlint pipeline spec");
    top["definitions"] = json!({
        "step": step(),
        "name": { "type": ["string", "number", "boolean"] },
        "method": offered(json!(methods)),
        "operator": offered(json!(operators)),
    });
    top
}

/// The key that names a step's kind decides which others it may have.
fn step() -> Value {
    let has = |kind: Kind| json!({ "required": [kind.name()] });
    let body = |kind: Kind| {
        let takes_input = keys::all(kind.table()).any(|key| key.name == keys::INPUT.name);
        let plain = object(kind.table(), if takes_input { &[&keys::INPUT] } else { &[] });
        match kind {
            Kind::Split => json!({
                "if": { "properties": { "split": { "const": GIVEN } } },
                "then": object(keys::GIVEN, &[&keys::PARTS]),
                "else": plain,
            }),
            _ => plain,
        }
    };
    let kinds: Map<_, _> = Kind::ALL.map(Kind::key).into_iter().map(property).collect();
    json!({
        "type": "object",
        "properties": kinds,
        "oneOf": Kind::ALL.map(has),
        "allOf": Kind::ALL.map(|kind| json!({ "if": has(kind), "then": body(kind) })),
    })
}

fn object(table: Table, required: &[&Key]) -> Value {
    json!({
        "type": "object",
        "properties": keys::all(table).map(property).collect::<Map<_, _>>(),
        "required": required.iter().map(|key| key.name).collect::<Vec<_>>(),
        "additionalProperties": false,
    })
}

fn property(key: &Key) -> (String, Value) {
    let mut forms = shape(key.shape);
    // `false` denies a fact about a source.
    if keys::FACTS.iter().any(|fact| fact.about == key.about) {
        forms.push(json!({ "const": false }));
    }
    let mut schema = json!({ "anyOf": forms });
    schema["description"] = json!(key.about);
    (key.name.into(), schema)
}

/// The forms that a value may take.
fn shape(of: Shape) -> Vec<Value> {
    let defined = |name| json!({ "$ref": format!("#/definitions/{name}") });
    let some = |name| vec![defined(name), json!({ "type": "array", "items": defined(name) })];
    let from = |least: u64| json!({ "type": "integer", "minimum": least });
    let duration = json!({ "type": "string", "pattern": DURATION });
    let mapping_to =
        |forms: Vec<Value>| json!({ "type": "object", "additionalProperties": { "anyOf": forms } });
    let percent = json!({ "type": "string", "pattern": "^[0-9.]+ ?%$" });
    match of {
        Shape::Version => vec![json!({ "enum": [1, "1"] })],
        Shape::Steps => vec![json!({
            "type": "object",
            "minProperties": 1,
            "propertyNames": { "pattern": "^[^.]+$" },
            "additionalProperties": defined("step"),
        })],
        Shape::Text => vec![defined("name")],
        Shape::Texts | Shape::FlagOrColumns => some("name"),
        Shape::Flag => vec![json!({ "type": "boolean" })],
        Shape::Count(least) => vec![from(least)],
        Shape::Integer => vec![json!({ "type": "integer" })],
        Shape::Share => {
            vec![json!({ "type": "number", "exclusiveMinimum": 0, "maximum": 0.5 }), percent]
        }
        Shape::Length => vec![from(0), duration],
        Shape::Lengths => {
            let items = json!({ "anyOf": shape(Shape::Length) });
            vec![from(0), duration, json!({ "type": "array", "items": items })]
        }
        Shape::ColumnLengths => vec![from(0), duration, mapping_to(shape(Shape::Length))],
        Shape::Nesting => vec![mapping_to(some("name"))],
        Shape::Offset => vec![json!({ "type": "integer" }), duration],
        Shape::Duration => vec![json!({ "type": "string", "examples": ["1d", "1h", "15min"] })],
        Shape::Size => {
            let share = json!({ "type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1 });
            vec![share, from(1), duration, percent]
        }
        Shape::Window => vec![from(1), duration, json!({ "enum": NAMED_WINDOWS.map(|row| row.0) })],
        Shape::Learns => vec![json!({ "enum": LEARNS.map(|row| row.0) })],
        Shape::Method => vec![defined("method")],
        Shape::Operators => some("operator"),
        Shape::Formulas => {
            let forms = [vec![object(keys::FORMULA, &[&keys::OF])], some("name")].concat();
            vec![mapping_to(forms)]
        }
        Shape::Parts => vec![object(keys::GIVEN_PARTS, &[&keys::TRAIN_PART])],
        Shape::Bounds => {
            vec![json!({ "type": "array", "items": defined("name"), "minItems": 2, "maxItems": 2 })]
        }
        Shape::Cv => vec![from(2), defined("method"), object(keys::CV_SPLIT, &[])],
    }
}
