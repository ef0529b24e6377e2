//! The modules of `src/` depend one way only, in the order that `docs/architecture.md` gives.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use crate::support::repository;

struct SourceFile {
    /// Relative to `src`.
    path: PathBuf,
    /// The top-level module.
    module: String,
    /// Without comment lines, whose links may point anywhere.
    code: String,
}

fn read_source_files() -> Vec<SourceFile> {
    let source_directory = repository("src");
    let entries = ignore::Walk::new(&source_directory).map(Result::unwrap);
    let read_file = |entry: ignore::DirEntry| {
        let path = entry.path().strip_prefix(&source_directory).unwrap().to_owned();
        let module = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs").into();
        let text = fs::read_to_string(entry.path()).unwrap();
        let lines = text.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//"));
        SourceFile { path, module, code: lines.collect() }
    };
    entries.filter(|entry| entry.path().extension() == Some("rs".as_ref())).map(read_file).collect()
}

/// The name after `prefix` in each path, also within `crate::{a, b::{c, d}}`.
fn list_imports<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    let mut paths = Vec::new();
    for rest in code.split(prefix).skip(1) {
        if !rest.starts_with('{') {
            paths.push(rest);
            continue;
        }
        let mut depth = 0;
        for (at, mark) in rest.char_indices() {
            depth += i32::from(mark == '{') - i32::from(mark == '}');
            match (depth, mark) {
                (0, _) => break,
                (1, '{' | ',') => paths.push(rest[at + 1..].trim_start()),
                _ => {}
            }
        }
    }
    let names = paths
        .iter()
        .filter_map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next());
    names.filter(|name| !name.is_empty()).collect()
}

#[test]
fn imports_are_found_in_groups() {
    let code = "use crate::a::{b, c};\nuse crate::{d::{e, f}, g,\n};\nlet h = crate::i::j(k, l);";
    assert_eq!(list_imports(code, "crate::"), ["a", "d", "g", "i"]);
}

/// Checks the children of `directory` against the table under `heading` in the architecture page.
fn assert_layers(heading: &str, directory: &str, prefix: &str) {
    let page = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let layers: BTreeMap<&str, u8> = section
        .lines()
        .filter_map(|row| {
            let (layer, rest) = row.strip_prefix("| ")?.split_once(" | `")?;
            Some((rest.split('`').next()?, layer.parse().ok()?))
        })
        .collect();

    let (mut modules, mut violations) = (BTreeSet::new(), Vec::new());
    for SourceFile { path, code, .. } in read_source_files() {
        let Ok(relative_path) = path.strip_prefix(directory) else { continue };
        let module = relative_path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        if ["lib", "main", "mod"].contains(&module) {
            continue;
        }
        modules.insert(module.to_owned());
        for used in list_imports(&code, prefix).into_iter().filter(|&used| used != module) {
            // A re-export of the parent has no layer, and would hide its origin.
            let is_higher = layers.get(used).is_none_or(|layer| Some(layer) >= layers.get(module));
            // `report` only formats results, so it must not repeat any analysis.
            if is_higher || (module == "report" && ["flow", "python"].contains(&used)) {
                violations.push(format!("src/{} uses {prefix}{used}", path.display()));
            }
        }
    }
    assert_eq!(Vec::from_iter(&modules), Vec::from_iter(layers.keys()), "the table is out of date");
    assert!(violations.is_empty(), "{}", violations.join("\n"));
}

#[test]
fn a_module_imports_only_from_lower_layers() {
    assert_layers("Modules", "", "crate::");
}

#[test]
fn a_module_of_the_python_front_end_imports_only_from_lower_layers() {
    assert_layers("The Python front end", "python", "crate::python::");
}

#[test]
fn the_evaluator_builds_no_graph_nodes_and_reads_no_catalog_entries() {
    for SourceFile { path, code, .. } in read_source_files() {
        if path.starts_with("python/semantics") {
            let uses_operations = code.contains(" Op::") || code.contains("(Op::");
            assert!(!uses_operations && !code.contains("Role::"), "src/{}", path.display());
        }
    }
}

#[test]
fn only_vfs_reads_the_disk() {
    // The methods of `FileSystem` take a path, so those without an argument are `std`'s.
    const READ_CALLS: [&str; 16] = [
        "fs::read",
        "fs::metadata",
        "fs::exists",
        "File::open",
        ".read(true)",
        "canonicalize(",
        "read_dir(",
        "read_link(",
        "symlink_metadata(",
        ".metadata()",
        ".exists()",
        ".try_exists()",
        ".is_file()",
        ".is_dir()",
        ".is_symlink()",
        "ignore::Walk",
    ];
    let mut violations = Vec::new();
    for SourceFile { path, module, code } in read_source_files() {
        if module != "vfs" {
            let calls = READ_CALLS.iter().filter(|call| code.contains(**call));
            violations.extend(calls.map(|call| format!("src/{} uses `{call}`", path.display())));
        }
    }
    assert!(violations.is_empty(), "{}", violations.join("\n"));
}
