//! Detects files that were renamed after a baseline was written.
//!
//! A baseline stores no file contents. A file without entries replaces a listed file that no longer
//! exists, one for one, if they share a finding and:
//!
//! 1. they have the same file name and the same findings, as after a directory is moved; or
//! 2. git's history has the listed file, and at least half of the lines are the same; or
//! 3. the history lacks it, and they have the same file name or every listed finding recurs.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use rustc_hash::FxHashMap;

use super::FindingKey;
use crate::project::MAX_BYTES;
use crate::vfs::{FileSystem, git};

/// Git's default for `--find-renames`.
const MIN_SIMILARITY: f64 = 0.5;
/// Keeps the time linear when many files share a finding.
const MAX_CANDIDATES: usize = 32;

/// The findings of each file, by its path from the baseline's directory.
pub type FindingsByPath = BTreeMap<String, BTreeSet<FindingKey>>;

/// Maps paths of `missing_files` to the paths of `new_files` that they were renamed to.
pub fn detect_renames<'a>(
    file_system: &dyn FileSystem,
    directory: &Path,
    missing_files: &'a FindingsByPath,
    new_files: &'a FindingsByPath,
) -> FxHashMap<&'a str, &'a str> {
    let mut renames = FxHashMap::default();
    let mut by_name_and_findings: BTreeMap<_, VecDeque<&str>> = BTreeMap::new();
    for (path, findings) in missing_files {
        by_name_and_findings.entry((get_file_name(path), findings)).or_default().push_back(path);
    }
    let mut unpaired_files = Vec::new();
    for (path, findings) in new_files {
        let old_paths = by_name_and_findings.get_mut(&(get_file_name(path), findings));
        match old_paths.and_then(VecDeque::pop_front) {
            Some(old_path) => _ = renames.insert(old_path, path.as_str()),
            None => unpaired_files.push((path.as_str(), findings)),
        }
    }

    let mut by_finding: BTreeMap<&FindingKey, BTreeSet<&str>> = BTreeMap::new();
    for (path, findings) in missing_files.iter().filter(|it| !renames.contains_key(it.0.as_str())) {
        findings.iter().for_each(|finding| _ = by_finding.entry(finding).or_default().insert(path));
    }
    let repository = OnceCell::new();
    let mut last_versions = FxHashMap::default();
    for (path, findings) in unpaired_files {
        let candidates = findings.iter().filter_map(|finding| by_finding.get(finding)).flatten();
        let candidates: BTreeSet<&str> = candidates.copied().take(MAX_CANDIDATES).collect();
        let contents = OnceCell::new();
        let read_contents = || file_system.read_at_most(&directory.join(path), MAX_BYTES);
        let scored_candidates = candidates.into_iter().filter_map(|old_path| {
            let last_version = last_versions.entry(old_path).or_insert_with(|| {
                let repository = repository.get_or_init(|| file_system.find_repository(directory));
                git::read_last_version(repository.as_ref()?, &directory.join(old_path))
            });
            let similarity = match last_version {
                Some(old) => {
                    compute_similarity(old, contents.get_or_init(read_contents).as_ref().ok()?)
                }
                None if get_file_name(old_path) == get_file_name(path) => MIN_SIMILARITY,
                None if missing_files[old_path].is_subset(findings) => MIN_SIMILARITY,
                None => return None,
            };
            (similarity >= MIN_SIMILARITY).then_some((old_path, similarity))
        });
        // The first of equally similar candidates wins, which keeps numbered files in order.
        let best = scored_candidates.min_by(|left, right| right.1.total_cmp(&left.1));
        if let Some((old_path, _)) = best {
            renames.insert(old_path, path);
            for finding in &missing_files[old_path] {
                by_finding.entry(finding).or_default().remove(old_path);
            }
        }
    }
    renames
}

fn get_file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The fraction of the longer file's non-blank lines that the other file has too.
fn compute_similarity(old: &[u8], new: &[u8]) -> f64 {
    let mut occurrences: FxHashMap<&[u8], [usize; 2]> = FxHashMap::default();
    let mut line_counts = [0; 2];
    for (index, contents) in [old, new].into_iter().enumerate() {
        let lines = contents.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
        for line in lines.filter(|line| !line.is_empty()) {
            occurrences.entry(line).or_default()[index] += 1;
            line_counts[index] += 1;
        }
    }
    let common_count: usize = occurrences.values().map(|&[old, new]| old.min(new)).sum();
    common_count as f64 / line_counts[0].max(line_counts[1]).max(1) as f64
}
