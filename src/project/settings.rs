//! A configuration file and the caller's options, made ready for use.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::config::{Config, Level, PolicyLayer, RuleName, span_of};
use super::patterns::Patterns;
use super::{Options, Origin, facts};
use crate::catalog::Catalog;
use crate::diagnostic::{Diagnostic, Status};
use crate::path;
use crate::python::DataFacts;
use crate::rules::{Impact, Policy, RULES, Rule, Severity};
use crate::text::SourceError;
use crate::vfs::{FileKind, FileSystem};

type Levels = BTreeMap<RuleName, Level>;

fn with_ignored(mut levels: Levels, ignored: impl IntoIterator<Item = RuleName>) -> Levels {
    levels.extend(ignored.into_iter().map(|rule| (rule, Level::Off)));
    levels
}

/// What applies to the files under one configuration.
#[derive(Clone, Debug)]
pub struct Settings {
    pub catalog: Catalog,
    pub facts: DataFacts,
    pub(super) baseline: Option<PathBuf>,
    /// The configuration file, if there is one.
    pub(super) file: Option<PathBuf>,
    /// The absolute directory that the configuration's paths start from.
    pub(super) root: PathBuf,
    pub(super) exclude: Patterns,
    /// From [`Options::exclude`].
    extra_exclude: Patterns,
    /// The rules that the caller has switched off, whatever a path's levels say.
    off: Vec<RuleName>,
    levels: Levels,
    policy: Policy,
    overrides: Vec<(Patterns, Levels, PolicyLayer)>,
    pub(super) fail_on: Severity,
    pub(super) fail_on_impact: Impact,
}

impl Settings {
    /// Without a `file`, paths start from the working directory.
    pub(super) fn new(
        config: Config,
        file: Option<&Path>,
        options: &Options,
        file_system: &dyn FileSystem,
    ) -> Result<Self, SourceError> {
        let directory = file.map_or(Path::new(""), path::get_parent_directory);
        let root = path::absolute(directory);
        let here = path::get_current_directory();
        let mut overrides = Vec::new();
        for stated in config.overrides {
            let levels = with_ignored(stated.levels, stated.ignore);
            let policy = PolicyLayer::new(stated.require_facts, stated.allowed_splits)?;
            overrides.push((Patterns::from_config(&root, &stated.paths)?, levels, policy));
        }
        let all = || RULES.iter().map(|rule| RuleName(rule.name));
        let mut levels = with_ignored(config.levels, config.ignore);
        if let Some(select) = config.select {
            if select.get_ref().is_empty() {
                let problem =
                    SourceError::at(span_of(&select), "an empty `select` leaves no rule on");
                return Err(problem.with_help("remove it to use every rule"));
            }
            levels = with_ignored(levels, all().filter(|rule| !select.get_ref().contains(rule)));
        }
        let selected: Vec<_> = options.select.iter().map(|rule| RuleName(rule.name)).collect();
        levels.retain(|rule, level| *level != Level::Off || !selected.contains(rule));
        let unselected = all().filter(|rule| !selected.is_empty() && !selected.contains(rule));
        let baseline = config.baseline.map(|file| directory.join(file));
        // Nobody is waiting to write to a pipe that a configuration names.
        if baseline
            .as_ref()
            .and_then(|file| file_system.get_kind(file))
            .is_some_and(|kind| kind != FileKind::File)
        {
            return Err(SourceError::whole_file("`baseline` names something that is not a file"));
        }
        Ok(Self {
            catalog: super::config::catalog(config.operators)?,
            facts: facts::compile(&config.data)?,
            baseline: match &options.baseline {
                Origin::Nearest => baseline,
                Origin::File(file) => Some(file.clone()),
                Origin::None => None,
            },
            file: file.map(Path::to_owned),
            exclude: Patterns::from_config(&root, &config.exclude)?,
            extra_exclude: Patterns::new(
                &here,
                options.exclude.iter().map(|pattern| (pattern, None)),
            )?,
            root,
            off: unselected.chain(options.ignore.iter().map(|rule| RuleName(rule.name))).collect(),
            levels,
            policy: PolicyLayer::new(config.require_facts, config.allowed_splits)?
                .apply_to(Policy::default()),
            overrides,
            fail_on: options.fail_on.or(config.fail_on).unwrap_or(Severity::Error),
            fail_on_impact: options.fail_on_impact.or(config.fail_on_impact).unwrap_or(Impact::Low),
        })
    }

    pub(super) fn excludes(&self, path: &Path, is_directory: bool) -> bool {
        self.exclude.matches(path, is_directory) || self.extra_exclude.matches(path, is_directory)
    }

    /// The policy for the checked file at `path`.
    pub fn get_policy(&self, path: &Path) -> Policy {
        self.resolve_policy(|patterns| patterns.matches(path, false))
    }

    /// The policy for the paths that `pattern` matches, or else outside all overrides.
    pub(super) fn get_pattern_policy(&self, pattern: Option<&str>) -> Policy {
        self.resolve_policy(|patterns| pattern.is_some_and(|it| patterns.covers(it)))
    }

    fn resolve_policy(&self, applies: impl Fn(&Patterns) -> bool) -> Policy {
        let overrides = self.overrides.iter().filter(|(patterns, ..)| applies(patterns));
        overrides.fold(self.policy.clone(), |policy, (.., layer)| layer.apply_to(policy))
    }

    /// The severity of `rule` where the overrides that pass `applies` are in effect, or `default` if
    /// none is configured. `None` if the rule is off.
    fn get_severity(
        &self,
        rule: &Rule,
        default: Severity,
        applies: impl Fn(&Patterns) -> bool,
    ) -> Option<Severity> {
        let name = RuleName(rule.name);
        let mut overrides = self.overrides.iter().rev();
        let overridden = overrides
            .find_map(|(patterns, levels, _)| levels.get(&name).filter(|_| applies(patterns)));
        match overridden.or(self.levels.get(&name)) {
            _ if self.off.contains(&name) => None,
            Some(Level::Off) => None,
            Some(Level::Note) => Some(Severity::Note),
            Some(Level::Warning) => Some(Severity::Warning),
            Some(Level::Error) => Some(Severity::Error),
            None => Some(default),
        }
    }

    /// The severity of `rule` for the paths that `pattern` matches, or else outside all overrides.
    pub(super) fn get_pattern_severity(
        &self,
        rule: &Rule,
        pattern: Option<&str>,
    ) -> Option<Severity> {
        self.get_severity(rule, rule.severity, |patterns| {
            pattern.is_some_and(|it| patterns.covers(it))
        })
    }

    pub(super) fn list_override_patterns(&self) -> impl Iterator<Item = &str> {
        self.overrides.iter().flat_map(|(patterns, ..)| patterns.list_patterns())
    }

    /// Gives a finding its configured level, and decides whether it reaches the failure threshold.
    pub(super) fn grade(&self, found: &mut Diagnostic) {
        let applies = |patterns: &Patterns| patterns.matches(found.place.path(), false);
        let configured = self.get_severity(found.rule, found.severity, applies);
        if configured.is_none() {
            found.status = Status::Off;
        }
        let configured = configured.unwrap_or(found.severity);
        // A rule's mild case stays mild: turning `fit-before-split` down must not turn its notes up.
        let is_mild = found.severity < found.rule.severity;
        found.severity = if is_mild { configured.min(found.severity) } else { configured };
        found.fails_check = found.severity >= self.fail_on && found.impact >= self.fail_on_impact;
    }
}
