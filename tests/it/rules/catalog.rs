//! `docs/catalog.md` against the entries in `rules/`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::Value;

use crate::support::repository;

#[test]
fn the_page_names_every_key_kind_and_property_in_use() {
    let mut words = BTreeSet::new();
    let directories = ["rules/operators", "rules/calls"].map(repository);
    for file in directories.iter().flat_map(|directory| fs::read_dir(directory).unwrap()) {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let entries: BTreeMap<String, Value> = serde_yaml::from_str(&text).unwrap();
        let keys = |map: &Value| {
            Vec::from_iter(map.as_object().into_iter().flatten().map(|it| it.0.clone()))
        };
        for entry in entries.values() {
            words.extend(keys(entry));
            words.extend(entry["kind"].as_str().map(str::to_owned));
            // What `stateless_if` names is the library's own keyword.
            let is_ours = |name: &String| entry["stateless_if"].get(name).is_none();
            words.extend(keys(&entry["defaults"]).into_iter().filter(is_ours));
        }
    }
    assert!(words.contains("cross-validate") && words.contains("known_only"));
    let page = fs::read_to_string(repository("docs/catalog.md")).unwrap();
    words.retain(|word| !page.contains(&format!("`{word}`")));
    assert!(words.is_empty(), "docs/catalog.md lacks {words:?}");
}
