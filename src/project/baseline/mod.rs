//! The findings that a project has accepted for now, so that only new ones fail.

mod renames;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use self::renames::{FindingsByPath, detect_renames};
use super::config::RuleName;
use super::{Result, load};
use crate::diagnostic::{Checked, Diagnostic, LocatedError, Run, Status};
use crate::path;
use crate::report::json;
use crate::text::{Document, SourceError, Span};
use crate::vfs::{FileSystem, OsFileSystem, lock_for_update, write_atomically};

const FORMAT: &str = "foldlint-baseline";
const VERSION: u32 = 1;

/// Every version starts like this.
#[derive(Deserialize)]
#[serde(expecting = "a baseline")]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: String,
    version: u32,
    findings: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    path: String,
    rule: RuleName,
    step: String,
    code: String,
    count: u32,
}

/// Rule, step and fingerprint key.
type FindingKey = (RuleName, String, String);

/// The path from the baseline's directory, and a finding in that file.
type Key = (String, FindingKey);

/// macOS may spell `é` or `한` in parts where other systems use one character.
fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

fn key(path: &str, rule: RuleName, step: &str, code: &str) -> Key {
    (composed(path), (rule, composed(step), composed(code)))
}

struct Baseline {
    directory: PathBuf,
    counts: BTreeMap<Key, u32>,
}

impl Baseline {
    fn empty(path: &Path) -> Self {
        Self { directory: path::absolute(path.parent().unwrap_or(path)), counts: BTreeMap::new() }
    }

    fn parse(document: &Arc<Document>) -> Result<Self> {
        let refuse =
            |problem: SourceError| LocatedError::all(std::slice::from_ref(document), vec![problem]);
        let invalid = |error| refuse(problem(document, &error));
        let Header { format, version } = serde_json::from_str(&document.text).map_err(invalid)?;
        if format != FORMAT {
            return Err(refuse(SourceError::whole_file(format!("`format` is not `{FORMAT}`"))));
        }
        if version != VERSION {
            let message =
                format!("the baseline has version {version}; this foldlint reads {VERSION}");
            return Err(refuse(SourceError::whole_file(message).with_help("upgrade foldlint")));
        }
        let file: File = serde_json::from_str(&document.text).map_err(invalid)?;
        let mut baseline = Self::empty(&document.path);
        for Row { path, rule, step, code, count } in file.findings {
            // A merge may leave a row twice, which must not excuse twice as much.
            let most = baseline.counts.entry(key(&path, rule, &step, &code)).or_default();
            *most = count.max(*most);
        }
        Ok(baseline)
    }

    fn key(&self, found: &Diagnostic) -> Key {
        let path = path::relative(found.place.path(), &self.directory);
        key(&path, RuleName(found.rule.name), &found.name, &found.fingerprint_key)
    }

    fn contains_file(&self, file_system: &dyn FileSystem, path: &str) -> bool {
        file_system.exists(&self.directory.join(path))
            || file_system.exists(&self.directory.join(path.nfd().collect::<String>()))
    }

    /// Moves the entries of each renamed file to its new path. `findings` are the run's.
    fn follow_renames<'a>(
        &mut self,
        file_system: &dyn FileSystem,
        findings: impl Iterator<Item = &'a Diagnostic>,
    ) {
        let listed_paths: FxHashSet<&str> = self.counts.keys().map(|(path, _)| &**path).collect();
        let mut new_files = FindingsByPath::new();
        for (path, finding) in
            findings.filter(|found| is_listable(found)).map(|found| self.key(found))
        {
            if !listed_paths.contains(&*path) {
                new_files.entry(path).or_default().insert(finding);
            }
        }
        if new_files.is_empty() {
            return;
        }
        let mut missing_files = FindingsByPath::new();
        for (path, finding) in self.counts.keys().cloned() {
            missing_files.entry(path).or_default().insert(finding);
        }
        missing_files.retain(|path, _| !self.contains_file(file_system, path));
        let renames = detect_renames(file_system, &self.directory, &missing_files, &new_files);
        let rename_entry = |((path, finding), count): (Key, u32)| {
            ((renames.get(&*path).map_or(path, |&new_path| new_path.to_owned()), finding), count)
        };
        self.counts = std::mem::take(&mut self.counts).into_iter().map(rename_entry).collect();
    }

    /// Uses up one occurrence of the finding, if one is left.
    fn take(&mut self, found: &Diagnostic) -> bool {
        let left = self.counts.get_mut(&self.key(found)).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_some()
    }

    /// The files of which the run knows every finding.
    fn settled(&self, run: &Run) -> FxHashSet<String> {
        let checked = run.files.iter().filter(|file| file.errors.is_empty()).map(|file| &file.path);
        let paths = checked.chain(&run.unrelated).map(|path| path::relative(path, &self.directory));
        paths.map(|path| composed(&path)).collect()
    }
}

/// Whether a baseline entry can match the finding.
fn is_listable(found: &Diagnostic) -> bool {
    !matches!(found.status, Status::Ignored(_))
}

/// Whether a file that starts like this is a baseline.
pub fn is_baseline(head: &str) -> bool {
    head.split('"').skip(1).step_by(2).take(2).eq(["format", FORMAT])
}

fn problem(document: &Document, error: &serde_json::Error) -> SourceError {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let line = document.line_starts().get(error.line().saturating_sub(1)).map_or_default(|&at| at);
    let at = document.text.floor_char_boundary(line as usize + error.column().saturating_sub(1));
    SourceError::at(Span::new(at, at), format!("not a valid baseline: {cause}"))
        .with_help("mend it, or delete it and write a new one with --write-baseline")
}

/// Marks the findings that the baseline at `path` lists, in the run's files at `indices`.
pub(super) fn apply(
    file_system: &dyn FileSystem,
    path: &Path,
    run: &mut Run,
    indices: &[usize],
) -> Result<()> {
    let mut baseline = Baseline::parse(&load::read_document(file_system, path)?)?;
    baseline
        .follow_renames(file_system, indices.iter().flat_map(|&index| run.files[index].listed()));
    let mut excused = FxHashSet::default();
    let spot = |found: &Diagnostic| (found.rule.name, super::merge::LocationKey::of(&found.place));
    for &index in indices {
        for found in run.files[index].diagnostics.iter_mut().filter(|found| !found.repeated) {
            let is_candidate = matches!(found.status, Status::Open | Status::Off);
            if is_candidate && baseline.take(found) && found.is_open() {
                found.status = Status::Baselined;
                excused.insert(spot(found));
            }
        }
    }
    let all = run.files.iter_mut().flat_map(|file| &mut file.diagnostics);
    for repeat in all.filter(|found| found.repeated && excused.contains(&spot(found))) {
        repeat.status = Status::Baselined;
    }
    let settled = baseline.settled(run);
    let outdated = baseline.counts.iter().filter(|((path, ..), _)| settled.contains(path));
    run.outdated += outdated.map(|(_, left)| *left as usize).sum::<usize>();
    Ok(())
}

/// Records the run's findings in the baseline at `path`, and returns how many it then lists. What
/// it says of files and rules that the run did not cover stays.
pub fn write(path: &Path, run: &Run) -> Result<usize> {
    let describe_error = |error| vec![LocatedError::unwritable(path, &error)];
    let _lock = lock_for_update(path).map_err(describe_error)?;
    // Reading it first keeps a mistyped path from overwriting some other file.
    let existing =
        OsFileSystem.is_file(path).then(|| load::read_document(&OsFileSystem, path)).transpose()?;
    let existing = existing.filter(|document| !document.text.trim().is_empty());
    let mut old = existing.as_ref().map_or(Ok(Baseline::empty(path)), Baseline::parse)?;
    old.follow_renames(&OsFileSystem, run.files.iter().flat_map(Checked::listed));
    let mut counts: BTreeMap<Key, u32> = BTreeMap::new();
    for found in run.files.iter().flat_map(Checked::listed) {
        let stays = match found.status {
            Status::Open | Status::Baselined => true,
            Status::Off => old.take(found),
            Status::Ignored(_) => false,
        };
        if stays {
            *counts.entry(old.key(found)).or_default() += 1;
        }
    }
    let settled = old.settled(run);
    for (key, count) in std::mem::take(&mut old.counts).into_iter().filter(|(_, count)| *count > 0)
    {
        if !settled.contains(&key.0) && old.contains_file(&OsFileSystem, &key.0) {
            counts.entry(key).or_insert(count);
        }
    }
    let total = counts.values().map(|&count| count as usize).sum();
    let row = |((path, (rule, step, code)), count)| Row { path, rule, step, code, count };
    let findings = counts.into_iter().map(row).collect();
    let file = File { format: FORMAT.to_owned(), version: VERSION, findings };
    let written = write_atomically(path, |out| json::print(&file, out));
    written.map_err(describe_error)?;
    Ok(total)
}
