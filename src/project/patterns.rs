//! The path patterns of `exclude` and `overrides`, in `.gitignore` syntax.

use std::path::{Component, Path, PathBuf};

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder, Glob};
use toml::Spanned;

use super::config::span_of;
use crate::path;
use crate::text::{SourceError, Span};

#[derive(Clone, Debug)]
pub struct Patterns {
    /// The absolute directory that the patterns start from.
    root: PathBuf,
    lines: Vec<String>,
    matcher: Gitignore,
}

impl Patterns {
    pub fn new<'a>(
        root: &Path,
        patterns: impl Iterator<Item = (&'a String, Option<Span>)>,
    ) -> Result<Self, SourceError> {
        let (mut builder, mut lines) = (GitignoreBuilder::new(""), Vec::new());
        builder.allow_unclosed_class(false);
        for (pattern, span) in patterns {
            let create_error = |message| SourceError { span, message, help: None };
            if pattern.contains('\\') || pattern.starts_with("../") {
                return Err(create_error(format!(
                    "`{pattern}` must lead down from the configuration's folder, with `/`"
                )));
            }
            let anchored = pattern.strip_prefix("./").map(|rest| format!("/{rest}"));
            let line = anchored.unwrap_or_else(|| pattern.clone());
            builder.add_line(None, &line).map_err(|error| create_error(error.to_string()))?;
            lines.push(line);
        }
        let matcher =
            builder.build().map_err(|error| SourceError::whole_file(error.to_string()))?;
        Ok(Self { root: root.to_owned(), lines, matcher })
    }

    pub fn from_config(root: &Path, patterns: &[Spanned<String>]) -> Result<Self, SourceError> {
        Self::new(root, patterns.iter().map(|pattern| (pattern.get_ref(), Some(span_of(pattern)))))
    }

    fn find_match(&self, path: &Path, is_directory: bool) -> Match<&Glob> {
        if self.matcher.is_empty() {
            return Match::None;
        }
        // A file outside the root, as under `--config ci/foldlint.toml`, is matched as it was given.
        let relative_path = match path::absolute(path).strip_prefix(&self.root) {
            Ok(relative_path) => relative_path.to_owned(),
            Err(_) => keep_names(path),
        };
        self.matcher.matched_path_or_any_parents(relative_path, is_directory)
    }

    pub fn matches(&self, path: &Path, is_directory: bool) -> bool {
        self.find_match(path, is_directory).is_ignore()
    }

    /// The pattern that decides about `file`.
    pub fn find_pattern(&self, file: &Path) -> Option<&str> {
        self.find_match(file, false).inner().map(|glob| glob.original())
    }

    /// Every pattern, without a leading `!`.
    pub fn list_patterns(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(|line| line.strip_prefix('!').unwrap_or(line))
    }

    /// Whether these patterns match what `pattern` matches. The text of `pattern` serves as a sample
    /// path: only an equal or a wider wildcard matches a literal `*`.
    pub fn covers(&self, pattern: &str) -> bool {
        let is_anchored = pattern.trim_end_matches('/').contains('/');
        let prefix = if is_anchored { "" } else { "*/" };
        let suffix = if pattern.ends_with('/') { "*" } else { "" };
        let sample_path = keep_names(format!("{prefix}{pattern}{suffix}").as_ref());
        match self.matcher.matched_path_or_any_parents(sample_path, false) {
            // A character class does not match its own text.
            Match::None => self.lines.iter().any(|line| line == pattern),
            matched => matched.is_ignore(),
        }
    }
}

/// Removes the root, `.` and `..` from `path`.
fn keep_names(path: &Path) -> PathBuf {
    path.components().filter(|part| matches!(part, Component::Normal(_))).collect()
}
