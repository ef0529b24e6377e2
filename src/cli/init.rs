//! `foldlint init`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use super::{Console, Result};
use crate::diagnostic::{LocatedError, Verdict};
use crate::project::Language;
use crate::report::escape;
use crate::vfs::{FileSystem, OsFileSystem};

const DEFAULT_NAME: &str = "pipeline.yaml";

/// Write a commented, leak-free spec to start from
#[derive(clap::Args)]
pub struct Args {
    /// The new file, a directory to put it in, or - for standard output
    #[arg(default_value = DEFAULT_NAME)]
    path: PathBuf,
    /// The kind of data
    #[arg(long, short, value_enum, default_value_t)]
    template: Template,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Template {
    /// Independent rows
    #[default]
    Tabular,
    /// A rare class, with resampling
    Imbalanced,
    /// Rows in time order, with a forecast horizon
    TimeSeries,
    /// Several rows per patient, customer or device
    Grouped,
}

pub fn run(args: Args, console: Console) -> Result {
    let text = match args.template {
        Template::Tabular => include_str!("templates/tabular.yaml"),
        Template::Imbalanced => include_str!("templates/imbalanced.yaml"),
        Template::TimeSeries => include_str!("templates/time-series.yaml"),
        Template::Grouped => include_str!("templates/grouped.yaml"),
    };
    if args.path.as_os_str() == "-" {
        console.print(text)?;
        return Ok(Verdict::Passed);
    }
    let path = if OsFileSystem.is_directory(&args.path) {
        args.path.join(DEFAULT_NAME)
    } else {
        args.path
    };
    if Language::of(&path) != Some(Language::Yaml) || path.extension().is_some_and(|e| e == "json")
    {
        let notice = LocatedError::new(path, "a spec's name must end in .yaml or .yml");
        return Err(notice.with_help("to choose the kind of data, use --template").into());
    }
    let written = File::create_new(&path).and_then(|mut file| {
        // Half a spec would stand in the way of the next try.
        file.write_all(text.as_bytes()).inspect_err(|_| _ = fs::remove_file(&path))
    });
    written.map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            LocatedError::new(&path, "it exists already, and was left as it is")
                .with_help("name another file: `foldlint init other.yaml`")
        }
        _ => LocatedError::unwritable(&path, &error),
    })?;
    let shown = escape::visible(&path.to_string_lossy()).into_owned();
    console.print(&format!(
        "Wrote {shown}. Make it describe your pipeline, then run `foldlint check`.\n"
    ))?;
    Ok(Verdict::Passed)
}
