//! Embeds `rules/`. The catalog becomes a sorted table, so that a run parses only what it looks up.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The library that a short name means when several have it.
const PREFERRED: [&str; 3] = ["sklearn", "imblearn", "pandas"];

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=rules");
    let rules = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("rules");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("catalog.rs"), catalog(&rules)?)?;
    fs::write(out.join("pages.rs"), pages(&rules)?)?;
    fs::write(out.join("names.rs"), generate_names(&rules)?)?;
    fs::write(out.join("stubs.rs"), generate_stubs(&rules)?)?;
    Ok(())
}

/// One constant for each list in `names.yaml`.
fn generate_names(rules: &Path) -> Result<String> {
    let lists: std::collections::BTreeMap<String, Vec<String>> =
        serde_yaml::from_str(&fs::read_to_string(rules.join("names.yaml"))?)?;
    let mut code = String::new();
    for (name, words) in lists {
        writeln!(code, "pub const {}: &[&str] = &{words:?};", name.to_uppercase())?;
    }
    Ok(code)
}

/// `[(file name without its extension, source)]` for every stub.
fn generate_stubs(rules: &Path) -> Result<String> {
    let mut code = String::from("[\n");
    for file in children(&rules.join("stubs"))?
        .iter()
        .filter(|it| it.extension().is_some_and(|it| it == "py"))
    {
        writeln!(code, "({:?}, include_str!({file:?})),", file.file_stem().ok_or("no name")?)?;
    }
    Ok(code + "]")
}

fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// `[(last name in lower case, dotted path, entry as JSON)]`, sorted by the first.
fn catalog(rules: &Path) -> Result<String> {
    let mut rows = Vec::new();
    for file in [children(&rules.join("operators"))?, children(&rules.join("calls"))?].concat() {
        let entries: serde_json::Map<String, serde_json::Value> =
            serde_yaml::from_str(&fs::read_to_string(&file)?)
                .map_err(|error| format!("{}: {error}", file.display()))?;
        for (path, entry) in entries {
            let short = path.rsplit('.').next().unwrap_or_default().to_lowercase();
            let rank = PREFERRED.iter().position(|library| path.starts_with(library));
            rows.push((short, rank.unwrap_or(PREFERRED.len()), path, entry.to_string()));
        }
    }
    rows.sort();
    let mut code = String::from("[\n");
    for (short, _, path, json) in rows {
        writeln!(code, "({short:?}, {path:?}, {json:?}),")?;
    }
    Ok(code + "]")
}

/// `[(rule, file name, text)]` for every file in a rule's folder.
fn pages(rules: &Path) -> Result<String> {
    let mut code = String::from("[\n");
    for folder in children(rules)?.iter().filter(|path| path.join("README.md").exists()) {
        for file in children(folder)?.iter().filter(|path| path.is_file()) {
            let (rule, name) =
                (folder.file_name().ok_or("no name")?, file.file_name().ok_or("no name")?);
            writeln!(code, "({rule:?}, {name:?}, include_str!({file:?})),")?;
        }
    }
    Ok(code + "]")
}
