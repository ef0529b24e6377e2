//! `foldlint profile`.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::Value;

use super::progress::show_progress;
use super::{Console, Result};
use crate::data::{DataError, TableFile};
use crate::diagnostic::{LocatedError, Verdict};
use crate::project::Progress;
use crate::project::profile::{ProfileEntry, propose_facts};
use crate::report::escape;
use crate::suggest::hint;
use crate::vfs::OsFileSystem;
use crate::yaml::write::Style;

/// Measure a table and propose its facts, each with its evidence
#[derive(clap::Args)]
pub struct Args {
    /// A CSV, TSV or Parquet file
    table: PathBuf,
    /// The label column
    #[arg(long, value_name = "COLUMN")]
    target: Option<String>,
    /// Where the facts will be pasted
    #[arg(long, value_enum, default_value_t = Format::Spec)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A source step, for `steps` in a spec
    Spec,
    /// A `[data."PATH"]` table, for foldlint.toml
    Config,
}

fn format_profile(args: &Args, entries: &[ProfileEntry]) -> String {
    let path = Value::from(args.table.to_string_lossy().replace('\\', "/"));
    // JSON's strings and arrays are valid in YAML and in TOML.
    let format_value = |value: &Value| Style { json: args.format == Format::Config }.value(value);
    let (heading, indent, separator) = match args.format {
        Format::Spec => (format!("  data:\n    source: {}", format_value(&path)), "    ", ": "),
        Format::Config => (format!("[data.{path}]"), "", " = "),
    };
    let mut text = heading + "\n";
    for ProfileEntry { fact, evidence } in entries {
        for line in evidence {
            text += &format!("{indent}# {}\n", escape::visible(line));
        }
        if let Some((key, value)) = fact {
            let value = if value.is_string() && args.format == Format::Config {
                value.to_string()
            } else {
                format_value(value)
            };
            text += &format!("{indent}{key}{separator}{}\n", escape::json(&value));
        }
    }
    text
}

pub fn run(args: Args, console: Console) -> Result {
    let progress = Progress::default();
    let file = TableFile::from_path(
        Arc::new(OsFileSystem),
        &args.table,
        progress.get_table_progress().clone(),
    )
    .map_err(|message| LocatedError::new(&args.table, format!("the table {message}")))?;
    let names: Vec<_> = file.get_names().iter().map(String::as_str).collect();
    if let Some(target) = args.target.as_deref().filter(|target| !names.contains(target)) {
        let error = LocatedError::new(&args.table, format!("the table has no column `{target}`"));
        let help =
            if file.has_header() { hint(target, &names) } else { "it has no header row".into() };
        return Err(error.with_help(help).into());
    }
    let entries = show_progress(&progress, || propose_facts(file, args.target.as_deref()))
        .map_err(|DataError { path, message }| {
            LocatedError::new(&path, format!("the table {message}"))
        })?;
    console.print(&format_profile(&args, &entries))?;
    Ok(Verdict::Passed)
}
