//! Finds the rules, levels, failure thresholds and excludes that a change relaxes, whether or not
//! they hide a finding yet.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::Version;
use crate::diagnostic::LocatedError;
use crate::path::{get_current_directory, get_relative_path};
use crate::project::{Origin, Settings};
use crate::report::diff::ValidationRegression;
use crate::rules::{RULES, Rule, Severity};

/// Compares the two versions' settings for every directory that the new version's run visited.
/// It omits what `reported` already shows for a finding or a file.
pub fn find_relaxations(
    old: &Version<'_>,
    new: &Version<'_>,
    reported: &[ValidationRegression],
) -> Vec<ValidationRegression> {
    let mut regressions = Vec::new();
    if new.project.resolver.options.config != Origin::Nearest {
        return regressions;
    }
    let mut compared = FxHashSet::default();
    for directory in new.project.resolver.list_directories() {
        let Ok(relative_path) = directory.strip_prefix(&new.tree) else { continue };
        let old_settings = old.project.settings(&old.tree.join(relative_path));
        let (Ok(before), Ok(after)) = (old_settings, new.project.settings(&directory)) else {
            continue;
        };
        // The old version may be an export that left out a configuration above the tree.
        let is_external = before.file.is_none() && !after.root.starts_with(&new.tree);
        if is_external || !compared.insert([&before, &after].map(Arc::as_ptr)) {
            continue;
        }
        let file = after.file.clone().unwrap_or_else(|| locate_removed_file(&before, old, new));
        let rule_changes = compare_rules(&before, &after, reported)
            .into_iter()
            .chain(compare_policies(&before, &after));
        let exclude_changes = compare_excludes(&before, &after, reported).into_iter();
        let changes = (rule_changes.map(|message| ("rule-relaxed", message)))
            .chain(exclude_changes.map(|message| ("exclude-added", message)));
        regressions.extend(changes.map(|(kind, message)| ValidationRegression {
            kind,
            step: None,
            notice: LocatedError::new(&file, message),
        }));
    }
    regressions
}

/// The path that the old version's configuration file would have in the new version.
fn locate_removed_file(settings: &Settings, old: &Version<'_>, new: &Version<'_>) -> PathBuf {
    let name = settings.file.as_deref().and_then(Path::file_name).unwrap_or_default();
    let path = get_relative_path(&settings.root.join(name), &old.tree);
    get_relative_path(&new.tree.join(path), &get_current_directory())
}

fn compare_rules(old: &Settings, new: &Settings, reported: &[ValidationRegression]) -> Vec<String> {
    let mut messages = Vec::new();
    if new.fail_on > old.fail_on {
        let (old, new) = (old.fail_on.name(), new.fail_on.name());
        messages.push(format!("`fail-on` is raised from {old} to {new}"));
    }
    if new.fail_on_impact > old.fail_on_impact {
        let (old, new) = (old.fail_on_impact.name(), new.fail_on_impact.name());
        messages.push(format!("`fail-on-impact` is raised from {old} to {new}"));
    }
    let is_reported = |rule: &Rule| {
        let subject = format!("`{}` ", rule.name);
        reported
            .iter()
            .any(|it| it.kind == "rule-relaxed" && it.notice.message.starts_with(&subject))
    };
    for rule in RULES.iter().filter(|rule| !is_reported(rule)) {
        let describe_change = |pattern: Option<&str>| {
            let [before, after] = [old, new].map(|it| it.get_pattern_severity(rule, pattern));
            let before = before.filter(|&before| after < Some(before))?;
            let scope = pattern.map(|pattern| format!(" for `{pattern}`")).unwrap_or_default();
            Some(match after.map(Severity::name) {
                Some(after) => {
                    format!("`{}` is lowered from {} to {after}{scope}", rule.name, before.name())
                }
                None => format!("`{}` is switched off{scope}", rule.name),
            })
        };
        match describe_change(None) {
            Some(message) => messages.push(message),
            None => {
                let patterns = new.list_override_patterns().chain(old.list_override_patterns());
                messages.extend(patterns.filter_map(|pattern| describe_change(Some(pattern))));
            }
        }
    }
    messages
}

/// The facts that are no longer required and the splits that are now allowed, each with the first
/// scope in which that is so.
fn compare_policies(old: &Settings, new: &Settings) -> impl Iterator<Item = String> {
    let mut scopes = IndexMap::new();
    let patterns = new.list_override_patterns().chain(old.list_override_patterns());
    for pattern in [None].into_iter().chain(patterns.map(Some)) {
        let [before, after] = [old, new].map(|settings| settings.get_pattern_policy(pattern));
        let facts = before.required_facts.iter().filter(|it| !after.required_facts.contains(it));
        let mut changes: Vec<_> =
            facts.map(|key| format!("`require-facts` no longer lists `{key}`")).collect();
        match after.allowed_splits {
            None => {
                changes.extend(before.allowed_splits.map(|_| "`allowed-splits` is removed".into()))
            }
            Some(names) => {
                let added_names = names.iter().filter(|name| !before.allows_split(name));
                changes
                    .extend(added_names.map(|name| format!("`allowed-splits` now lists `{name}`")));
            }
        }
        for change in changes {
            scopes
                .entry(change)
                .or_insert_with(|| pattern.map_or_default(|it| format!(" for `{it}`")));
        }
    }
    scopes.into_iter().map(|(change, scope)| change + &scope)
}

fn compare_excludes(
    old: &Settings,
    new: &Settings,
    reported: &[ValidationRegression],
) -> Vec<String> {
    let unchecked_files = reported.iter().filter(|it| it.kind == "file-unchecked");
    let reported_patterns: FxHashSet<_> =
        unchecked_files.filter_map(|it| new.exclude.find_pattern(&it.notice.path)).collect();
    let patterns = new.exclude.list_patterns().chain(old.exclude.list_patterns());
    patterns
        .filter(|pattern| new.exclude.covers(pattern) && !old.exclude.covers(pattern))
        .filter(|pattern| !reported_patterns.contains(pattern))
        .map(|pattern| format!("`{pattern}` is now excluded"))
        .collect()
}
