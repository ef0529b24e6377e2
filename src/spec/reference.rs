//! Resolves the names by which steps refer to each other.

use rustc_hash::FxHashMap;

use super::fields::{Fields, Reader};
use super::keys::{self, Key, Kind};
use super::order::Edges;
use super::{Ref, SpannedString, Step};
use crate::graph::Part;
use crate::suggest;
use crate::yaml::Node;

/// Each suggestion reads every step's name, so a large broken spec gets only so many.
const MOST_SUGGESTIONS: usize = 20;

/// What a key refers to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ReferenceKind {
    Rows,
    Model,
    Score,
    Choice,
}

#[derive(Default)]
pub struct Names<'t> {
    index: FxHashMap<&'t str, u32>,
    steps: Vec<(&'t str, Option<Kind>, Node<'t>)>,
    /// The references so far, by the step that makes them.
    pub edges: Edges,
    suggestions: usize,
}

impl<'t> Names<'t> {
    pub fn new(steps: &[Step<'t>]) -> Self {
        let steps: Vec<_> =
            steps.iter().map(|step| (step.name(), step.kind, step.entry.value)).collect();
        let index = steps.iter().zip(0..).map(|(step, index)| (step.0, index)).collect();
        Self { index, steps, ..Self::default() }
    }

    pub fn kind_of(&self, name: &str) -> Option<Kind> {
        self.get_step(name)?.0
    }

    /// The kind and the YAML mapping of the step `name`.
    pub fn get_step(&self, name: &str) -> Option<(Option<Kind>, Node<'t>)> {
        let (_, kind, node) = self.steps[*self.index.get(name)? as usize];
        Some((kind, node))
    }

    pub fn suggest(&mut self, name: &str) -> Option<&'t str> {
        self.suggestions += 1;
        let names = self.steps.iter().map(|step| step.0);
        (self.suggestions <= MOST_SUGGESTIONS).then(|| suggest::closest(name, names))?
    }
}

pub fn has_part(split: Node<'_>, part: Part) -> bool {
    let stated = |node: Node<'_>| node.get(part.name()).is_some_and(|value| !value.is_null());
    match split.get(keys::PARTS.name) {
        Some(parts) => stated(parts) || !parts.is_mapping(),
        None => part != Part::Validation || stated(split),
    }
}

fn first_name(text: &str) -> (&str, Option<&str>) {
    text.split_once('.').map_or((text, None), |(name, rest)| (name, Some(rest)))
}

impl ReferenceKind {
    /// Whether such a reference may name the step `node`, which is of `kind`.
    pub fn accepts(self, kind: Kind, node: Node<'_>) -> bool {
        match self {
            Self::Rows => kind == Kind::Split || yields(kind) == "rows",
            Self::Model => matches!(kind, Kind::Train | Kind::Tune),
            Self::Score => {
                matches!(kind, Kind::Evaluate | Kind::CrossValidate | Kind::Tune | Kind::Select)
            }
            Self::Choice => {
                matches!(kind, Kind::Select | Kind::Tune)
                    || node.get(keys::EARLY_STOPPING.name).is_some()
            }
        }
    }
}

fn yields(kind: Kind) -> &'static str {
    match kind {
        Kind::Split => "a split",
        Kind::Train | Kind::Tune => "a model",
        Kind::Evaluate | Kind::CrossValidate => "a score",
        Kind::Select => "a choice",
        Kind::Deliver => "a delivery",
        _ => "rows",
    }
}

impl<'t> Reader<'t, '_> {
    pub fn reference(
        &mut self,
        key: &Key,
        word: SpannedString<'t>,
        want: ReferenceKind,
    ) -> Option<Ref<'t>> {
        let (name, rest) = first_name(word.text);
        let Some(&step) = self.names.index.get(name) else {
            if self.names.index.contains_key(word.text) {
                // The dot in that step's name is already reported.
                return None;
            }
            let meant = self.names.suggest(name).map(|meant| [meant, &word.text[name.len()..]]);
            let help = meant.map(|meant| suggest::did_you_mean(&meant.concat()));
            return self.fail(word.span, format!("there is no step called `{name}`"), help);
        };
        let (_, kind, node) = self.names.steps[step as usize];
        let kind = kind?;
        let (needed, help) = match want {
            ReferenceKind::Rows => {
                ("rows", "name a source, a split's part or a step that changes rows")
            }
            ReferenceKind::Model => {
                ("a model", "name a `train` or `tune` step; a choice goes under `params`")
            }
            ReferenceKind::Score => (
                "a score",
                "name an `evaluate` or `cross_validate` step, or a `tune` step's `.score`",
            ),
            ReferenceKind::Choice => ("a choice", "name a `select` or `tune` step"),
        };
        if !want.accepts(kind, node) {
            let message =
                format!("`{}` needs {needed}, but `{name}` is {}", key.name, yields(kind));
            return self.fail(word.span, message, Some(help.into()));
        }
        self.names.edges.add(step, word.span);
        let whole = Ref { word, step, part: None, member: None };
        match (want, rest) {
            (ReferenceKind::Rows, _) if kind == Kind::Split => self.part(whole, node, rest),
            (ReferenceKind::Rows, member) => Some(Ref { member, ..whole }),
            (_, None) | (ReferenceKind::Score, Some("score")) => Some(whole),
            (_, Some(rest)) => {
                let suffix =
                    if want == ReferenceKind::Score && kind == Kind::Tune { ".score" } else { "" };
                let message =
                    format!("`{}` needs {needed}, which `{name}.{rest}` is not", key.name);
                self.fail(word.span, message, Some(suggest::did_you_mean(&[name, suffix].concat())))
            }
        }
    }

    fn part(&mut self, whole: Ref<'t>, split: Node<'t>, rest: Option<&'t str>) -> Option<Ref<'t>> {
        let parts = Part::ALL.into_iter().filter(|&part| has_part(split, part));
        let (asked, member) = first_name(rest.unwrap_or_default());
        if let Some(part) = parts.clone().find(|part| part.name() == asked) {
            return Some(Ref { part: Some(part), member, ..whole });
        }
        let (name, _) = first_name(whole.word.text);
        let choices = parts.clone().map(|part| format!("{name}.{}", part.name()));
        let help = match suggest::closest(asked, parts.map(Part::name)) {
            Some(meant) => suggest::did_you_mean(&format!("{name}.{meant}")),
            None if asked == Part::Validation.name() => {
                format!("give `{name}` a `validation`, or use {}", suggest::listed(choices, "or"))
            }
            None => format!("write {}", suggest::listed(choices, "or")),
        };
        let message = match rest {
            Some(_) => format!("the split `{name}` has no part `{asked}`"),
            None => format!("`{name}` is a split, so one of its parts must be named"),
        };
        self.fail(whole.word.span, message, Some(help))
    }

    pub fn optional_ref(
        &mut self,
        fields: &Fields<'t>,
        key: &Key,
        want: ReferenceKind,
    ) -> Option<Ref<'t>> {
        let word = self.word(key, fields.get(key)?)?;
        self.reference(key, word, want)
    }

    pub fn required_ref(
        &mut self,
        fields: &Fields<'t>,
        key: &Key,
        want: ReferenceKind,
    ) -> Option<Ref<'t>> {
        self.required(fields, key)?;
        self.optional_ref(fields, key, want)
    }

    pub fn input(&mut self, fields: &Fields<'t>) -> Option<Ref<'t>> {
        self.required_ref(fields, &keys::INPUT, ReferenceKind::Rows)
    }

    /// All of the references, or `None` if any is wrong.
    pub fn refs(
        &mut self,
        key: &Key,
        words: &[SpannedString<'t>],
        want: ReferenceKind,
    ) -> Option<Vec<Ref<'t>>> {
        let mut refs = Vec::with_capacity(words.len());
        refs.extend(words.iter().filter_map(|&word| self.reference(key, word, want)));
        (refs.len() == words.len()).then_some(refs)
    }

    pub fn params(&mut self, fields: &Fields<'t>) -> Vec<Ref<'t>> {
        let key = &keys::PARAMS;
        let Some(node) = fields.get(key) else { return Vec::new() };
        if node.is_mapping() {
            let help = "hyperparameters' values cannot leak; say only which step chose them";
            self.note(node.span(), "`params` must name choices".into(), Some(help.into()));
            return Vec::new();
        }
        let words = self.words(key, node);
        self.refs(key, &words, ReferenceKind::Choice).unwrap_or_default()
    }
}
