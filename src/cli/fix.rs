//! `foldlint fix`.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::input::Configuration;
use super::{Console, Result};
use crate::diagnostic::{Checked, LocatedError, Run, Verdict};
use crate::fix::python::IN_IMPORTED_MODULE;
use crate::fix::{Fixed, Refusal};
use crate::path;
use crate::project::{Language, MAX_BYTES, Options, Project};
use crate::report::{count, escape};
use crate::rules::Severity;
use crate::text::FileId;
use crate::vfs::{FileSystem, OsFileSystem, write_atomically};

/// Fix the mechanical leaks in specs, scripts and notebooks, and list those that remain
#[derive(clap::Args)]
pub struct Args {
    /// Specs, scripts, notebooks, or directories that hold them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Also edit scripts and notebooks, which changes their results
    #[arg(long)]
    unsafe_fixes: bool,
    /// Print the changes as a patch and write nothing; exit 1 if there are any
    #[arg(long)]
    diff: bool,
    #[command(flatten)]
    configuration: Configuration,
}

/// The contents of a file before and after its fixes.
struct Change {
    old: String,
    new: String,
}

/// Fixes files one by one, and collects what to report.
struct Fixer<'a> {
    args: &'a Args,
    project: &'a Project,
    console: Console,
    log: String,
    fix_count: usize,
    /// Fixes of code that only `--unsafe-fixes` applies.
    withheld_count: usize,
    has_changed_spec: bool,
    /// Why a finding remains, by its file, its rule and the end of its span.
    refusals: FxHashMap<(PathBuf, &'static str, u32), Refusal>,
}

pub fn run(args: Args, console: Console) -> Result {
    let project = args.configuration.project(Options::default());
    if let Some(path) = args.paths.iter().find(|path| OsFileSystem.is_special(path)) {
        return Err(
            LocatedError::new(path, "`fix` changes only files, not pipes or devices").into()
        );
    }
    let Run { files, failures, .. } = project.check(&args.paths);
    let mut fixer = Fixer {
        args: &args,
        project: &project,
        console,
        log: String::new(),
        fix_count: 0,
        withheld_count: 0,
        has_changed_spec: false,
        refusals: FxHashMap::default(),
    };
    let mut after = Run { failures, ..Run::default() };
    let roots: Vec<_> = args.paths.iter().map(|path| path::absolute(path)).collect();
    // A spec adds the code that it names to the run, but only a requested file may be edited.
    let is_requested = |file: &Checked| {
        let path = path::absolute(&file.path);
        !Language::is_code(&path) || roots.iter().any(|root| path.starts_with(root))
    };
    for file in files.into_iter().filter(is_requested) {
        let result = fixer.fix_file(&file);
        // Code that was only found in a directory does not decide the exit code of a run on specs.
        let is_named = roots.contains(&path::absolute(&file.path));
        if Language::is_code(&file.path) && !args.unsafe_fixes && !is_named {
            continue;
        }
        match result {
            Ok(Some(contents)) => {
                let rechecked = project.check_bytes(&file.path, contents).files;
                after.files.extend(rechecked.into_iter().filter(|it| it.path == file.path));
            }
            unchanged => {
                after.failures.extend(unchanged.err().into_iter().flat_map(|failure| failure.0));
                after.files.push(file);
            }
        }
    }
    fixer.write_summary(&after);
    console.show_errors(&after);
    if args.diff {
        // Standard output holds the patch alone. There is nowhere to report a failure to.
        let _ = io::stderr().write_all(fixer.log.as_bytes());
    } else {
        console.print(&fixer.log)?;
    }
    let has_pending_fixes = args.diff && fixer.fix_count > 0;
    Ok(after.verdict().max(if has_pending_fixes { Verdict::Failed } else { Verdict::Passed }))
}

impl Fixer<'_> {
    fn write_line(&mut self, line: &str) {
        let _ = writeln!(self.log, "{}", escape::line_start(line));
    }

    /// Returns the new contents of `file`, if it has any.
    fn fix_file(&mut self, file: &Checked) -> Result<Option<String>> {
        if !file.errors.is_empty() {
            return Ok(None);
        }
        let fixed =
            self.project.fix_file(file).map_err(|cause| LocatedError::new(&file.path, cause))?;
        let Some((checked, Fixed { text, applied, refusals, is_truncated, .. })) = fixed else {
            return Ok(None);
        };
        let is_code = Language::is_code(&file.path);
        if is_code && !self.args.unsafe_fixes && !applied.is_empty() {
            self.withheld_count += applied.len();
            return Ok(None);
        }
        let change =
            (!applied.is_empty()).then(|| prepare_change(file, &checked, &text)).transpose()?;
        if let Some(change) = &change {
            write_change(file, change, self.args.diff, self.console)?;
        }
        let path = file.path.display();
        for (rule, summary) in &applied {
            self.write_line(&format!("{path}: {rule}: {summary}"));
        }
        if is_truncated {
            self.write_line(&format!(
                "{path}: stopped at the limit on re-checking; run `fix` again"
            ));
        }
        self.fix_count += applied.len();
        self.has_changed_spec |= !is_code && change.is_some();
        let refusals =
            refusals.into_iter().map(|(rule, end, why)| ((file.path.clone(), rule, end), why));
        self.refusals.extend(refusals);
        Ok(change.map(|change| change.new))
    }

    fn write_summary(&mut self, after: &Run) {
        let mut remaining_count = 0;
        for found in after.findings().filter(|found| found.severity > Severity::Note) {
            let (place, rule) = (&found.place, found.rule.name);
            let refusal = match place.span.file == FileId::default() {
                true => self.refusals.remove(&(place.path().to_owned(), rule, place.span.end)),
                false => Some(IN_IMPORTED_MODULE.into()),
            };
            self.write_line(&format!("{place}: {rule} is not fixed: {}", found.message));
            if let Some(refusal) = refusal {
                self.write_line(&format!("  reason: {refusal}"));
            }
            self.write_line(&format!("  help: {}", found.help));
            remaining_count += 1;
        }
        let verb = if self.args.diff { "Would make" } else { "Made" };
        let (repairs, findings) =
            (count(self.fix_count, "repair"), count(remaining_count, "finding"));
        self.write_line(&format!("{verb} {repairs}; {findings} left."));
        if self.withheld_count > 0 {
            let repairs = count(self.withheld_count, "repair");
            self.write_line(&format!(
                "Pass --unsafe-fixes to make {repairs} in code; add --diff to preview."
            ));
        }
        if self.has_changed_spec && !self.args.diff {
            self.write_line(
                "A spec only describes the experiment: make the same changes in the code.",
            );
        }
    }
}

/// `checked` is the text that was checked, and `fixed` what it becomes.
fn prepare_change(file: &Checked, checked: &str, fixed: &str) -> Result<Change> {
    let bytes = OsFileSystem
        .read_at_most(&file.path, MAX_BYTES)
        .map_err(|cause| LocatedError::new(&file.path, format!("the file {cause}")))?;
    let old = String::from_utf8(bytes).map_err(|_| {
        LocatedError::new(&file.path, "`fix` writes only UTF-8").with_help("save the file as UTF-8")
    })?;
    let Some(mark @ ("" | "\u{feff}")) = old.strip_suffix(checked) else {
        return Err(
            LocatedError::new(&file.path, "the file changed while it was being repaired").into()
        );
    };
    // A name that the file spells with escapes must not come back with the raw characters.
    let new = [mark, fixed].concat();
    let new = if escape::json(&old) == old { escape::json(&new).into_owned() } else { new };
    Ok(Change { old, new })
}

fn write_change(file: &Checked, change: &Change, as_patch: bool, console: Console) -> Result<()> {
    if !as_patch {
        write_atomically(&file.path, |out| out.write_all(change.new.as_bytes()))
            .map_err(|error| LocatedError::unwritable(&file.path, &error))?;
        return Ok(());
    }
    let path = path::get_relative_path(&file.path, &path::get_current_directory());
    let mut patch = similar::TextDiff::from_lines(&change.old, &change.new)
        .unified_diff()
        .header(&format_patch_name("a", &path), &format_patch_name("b", &path))
        .to_string();
    if io::stdout().is_terminal() {
        patch = patch.lines().map(|line| escape::visible(line) + "\n").collect();
    }
    console.print(&patch)?;
    Ok(())
}

/// A file's name in a patch: quoted as git does it, unless every character is plain.
fn format_patch_name(side: &str, path: &Path) -> String {
    let mut name = side.to_owned();
    for &byte in path.iter().flat_map(|part| b"/".iter().chain(part.as_encoded_bytes())) {
        match byte {
            b' '..=b'~' if !b"\"\\#".contains(&byte) => name.push(byte.into()),
            _ => _ = write!(name, "\\{byte:03o}"),
        }
    }
    if name.contains([' ', '\\']) { format!("\"{name}\"") } else { name }
}
