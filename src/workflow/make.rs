//! The rules of a Makefile, with their variables expanded.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::command::read_commands;
use super::stage::Stage;
use super::template::MAX_LENGTH;
use super::wildcards::{FilePatterns, fill_wildcards, instantiate_rules};
use crate::path::{absolute, get_parent_directory, resolve};
use crate::text::{Document, Span};
use crate::vfs::FileSystem;

/// How many variable references one text may expand, nested ones included.
const MAX_REFERENCES: usize = 256;

#[derive(Clone, Default)]
struct Variables(FxHashMap<String, String>);

struct Rule {
    span: Span,
    files: FilePatterns,
    recipe: Vec<String>,
}

impl Variables {
    fn expand(&self, text: &str) -> String {
        self.expand_within(text, &mut { MAX_REFERENCES })
    }

    fn expand_within(&self, text: &str, budget: &mut usize) -> String {
        let (mut expanded, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once('$') {
            expanded.push_str(before);
            let (reference, after) = split_reference(after);
            rest = after;
            if reference == "$" || *budget == 0 || expanded.len() > MAX_LENGTH {
                expanded.push('$');
                continue;
            }
            *budget -= 1;
            let reference = self.expand_within(reference, budget);
            expanded.push_str(&self.resolve_reference(&reference, budget));
        }
        expanded + rest
    }

    /// The result of a function is unknown, which a word with a `$` stands for.
    fn resolve_reference(&self, reference: &str, budget: &mut usize) -> String {
        match reference.split_once([' ', ':']) {
            None => self.0.get(reference).map_or_default(|it| self.expand_within(it, budget)),
            Some(("abspath" | "realpath" | "strip", argument)) => argument.trim().into(),
            Some(("shell", "pwd")) => ".".into(),
            Some(_) => format!("${}", reference.replace(|c: char| !c.is_alphanumeric(), "_")),
        }
    }

    /// Applies `line` if it is an assignment.
    fn assign(&mut self, line: &str) -> Option<()> {
        let (left, value) = line.split_once('=')?;
        let name = left.trim_end_matches([':', '?', '+', '!']);
        let (operator, value) = (&left[name.len()..], value.trim());
        let name = name.trim_prefix("export ").trim_prefix("override ").trim();
        if name.contains([':', ' ']) {
            return None;
        }
        let value = match (operator, self.0.get(name)) {
            ("?", Some(_)) => return Some(()),
            ("+", Some(old)) if old.len() < MAX_LENGTH => format!("{old} {value}"),
            ("!", _) => format!("$(shell {value})"),
            (":" | "::", _) => self.expand(value).replace('$', "$$"),
            _ => value.into(),
        };
        self.0.insert(name.into(), value);
        Some(())
    }
}

/// Splits the text after a `$` into the reference without its brackets, and the rest.
fn split_reference(text: &str) -> (&str, &str) {
    if !text.starts_with(['(', '{']) {
        return text.split_at(text.chars().next().map_or(0, char::len_utf8));
    }
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from(matches!(c, '(' | '{')) - i32::from(matches!(c, ')' | '}'));
        depth == 0
    });
    end.map_or(("", ""), |end| (&text[1..end], &text[end + 1..]))
}

/// Each line with its offset, with continuation lines joined to it.
fn list_logical_lines(text: &str) -> Vec<(usize, String)> {
    let (mut lines, mut offset, mut is_continued) = (Vec::<(usize, String)>::new(), 0, false);
    for line in text.split_inclusive('\n') {
        let content = line.trim_end_matches(['\r', '\n']);
        let code = content.trim_suffix('\\');
        match lines.last_mut().filter(|_| is_continued) {
            Some(last) => last.1.extend([" ", code.trim_start()]),
            None => lines.push((offset, code.into())),
        }
        (offset, is_continued) = (offset + line.len(), code.len() < content.len());
    }
    lines
}

/// Conditionals are not evaluated: the assignments and recipes of both branches apply.
fn parse_rules(text: &str, variables: &mut Variables) -> Vec<Rule> {
    let (mut rules, mut is_in_rule, mut is_in_define) = (Vec::<Rule>::new(), false, false);
    for (offset, line) in list_logical_lines(text) {
        if let Some(rule) = rules.last_mut().filter(|_| is_in_rule && line.starts_with('\t')) {
            rule.recipe.push(line);
            continue;
        }
        let code = line.split('#').next().unwrap_or_default().trim();
        if is_in_define || code.starts_with("define ") {
            (is_in_define, is_in_rule) = (code != "endef", false);
        } else if variables.assign(code).is_some() {
            is_in_rule = false;
        } else if let (header, inline) = code.split_once(';').unwrap_or((code, ""))
            && let Some((targets, prerequisites)) = variables.expand(header).split_once(':')
            && !prerequisites.contains('=')
        {
            let list_paths = |words: &str| {
                let words = words.split_whitespace().filter(|word| !["&", ":", "|"].contains(word));
                words.map(|word| word.trim_suffix('&').replacen('%', "{stem}", 1)).collect()
            };
            let first_target = text[offset..].find([':', ' ', '\n']).unwrap_or(0);
            rules.push(Rule {
                span: Span::new(offset, offset + first_target),
                files: FilePatterns {
                    inputs: list_paths(prerequisites),
                    outputs: list_paths(targets),
                },
                recipe: Vec::from_iter((!inline.is_empty()).then(|| inline.into())),
            });
            is_in_rule = true;
        }
    }
    rules
}

pub fn read_stages(file_system: &dyn FileSystem, document: &Document) -> Vec<Stage> {
    let file = absolute(&document.path);
    let directory = get_parent_directory(&file);
    let mut variables = Variables::default();
    for name in ["CURDIR", "PWD"] {
        variables.0.insert(name.into(), directory.to_string_lossy().into());
    }
    variables.0.insert("MAKE".into(), "make".into());
    let rules = parse_rules(&document.text, &mut variables);
    let (files, rules): (Vec<_>, Vec<_>) =
        rules.into_iter().map(|rule| (rule.files, (rule.span, rule.recipe))).unzip();
    let find_special = |name: &'static str| files.iter().filter(move |rule| rule.outputs == [name]);
    let phony: FxHashSet<_> = find_special(".PHONY").flat_map(|rule| &rule.inputs).collect();
    let is_one_shell = find_special(".ONESHELL").next().is_some();

    let mut stages = Vec::new();
    for (index, wildcards) in instantiate_rules(&files, false) {
        let [inputs, outputs] = [&files[index].inputs, &files[index].outputs]
            .map(|paths| paths.iter().map(|it| fill_wildcards(it, &wildcards)).collect::<Vec<_>>());
        let (Some(target), (span, recipe)) = (outputs.first(), &rules[index]) else { continue };
        let target_directory = target.rsplit_once('/').map_or(".", |parts| parts.0);
        variables.0.extend([
            ("@".into(), target.clone()),
            ("@D".into(), target_directory.into()),
            ("<".into(), inputs.first().cloned().unwrap_or_default()),
            ("^".into(), inputs.join(" ")),
            ("*".into(), wildcards.get("stem").cloned().unwrap_or_default()),
        ]);
        let expand_line = |line: &String| {
            variables.expand(line).trim_start_matches(['\t', ' ', '@', '-', '+']).into()
        };
        let lines: Vec<String> = recipe.iter().map(expand_line).collect();
        let lines = if is_one_shell { vec![lines.join("\n")] } else { lines };
        let resolve_all =
            |paths: &[String]| paths.iter().map(|it| resolve(directory, it)).collect();
        let mut stage = Stage { deps: resolve_all(&inputs), ..Stage::new(target, *span) };
        // Many Makefiles omit `.PHONY`, and a target such as `data` is not the directory.
        if phony.contains(target) || Path::new(target).extension().is_none() || recipe.is_empty() {
            stage.alias = Some(resolve(directory, target));
        } else {
            stage.outs = resolve_all(&outputs);
        }
        stage.commands =
            lines.iter().flat_map(|line| read_commands(file_system, line, directory)).collect();
        stages.push(stage);
    }
    stages
}
