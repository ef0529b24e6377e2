//! Reads the top level of a spec, and works out what kind each step is.

use super::fields::{self, Reader, shown};
use super::keys::{self, Kind};
use super::reference::{Names, ReferenceKind};
use super::{SpannedString, Spec, Step};
use crate::catalog::Catalog;
use crate::suggest;
use crate::text::{SourceError, Span};
use crate::yaml::{Entry, Node, Tree};

const START: &str = "a spec starts with `foldlint: 1` and has `steps`; `foldlint init` writes one";

/// Reads as much as it can. The result is whole only if no problem was added.
pub fn spec<'t>(
    tree: &'t Tree<'t>,
    catalog: &Catalog,
    problems: &mut Vec<SourceError>,
) -> Spec<'t> {
    let Some(root) = tree.root() else {
        problems.push(SourceError::whole_file("the file is empty").with_help(START));
        return Spec::default();
    };
    let mut reader = Reader::new(catalog, problems);
    for &span in &tree.tagged {
        let help = "write the value out, or quote it if it starts with `!`";
        reader.note(span, "a spec has no YAML tags".into(), Some(help.into()));
    }
    reader.top(root).unwrap_or_default()
}

/// Whether a top-level entry is only there to be referred to by aliases.
fn holds_anchors(entry: Entry<'_>) -> bool {
    let value = entry.value;
    let mut inside = value.entries().map(|entry| entry.value).chain(value.items());
    let known = keys::all(keys::TOP).map(|key| key.name);
    entry.name().starts_with("x-")
        || (value.has_anchor() || inside.any(Node::has_anchor))
            && suggest::closest(entry.name(), known).is_none()
}

impl<'t> Reader<'t, '_> {
    fn top(&mut self, root: Node<'t>) -> Option<Spec<'t>> {
        let start = root.entries().next().map_or(root.span(), |entry| entry.key.span());
        let Some(version) = root.entry(keys::FOLDLINT.name) else {
            let message = "this is not a spec: it has no top-level key `foldlint`";
            let span = Span { end: start.start, ..start };
            return self.fail(span, message.into(), Some(START.into()));
        };
        self.version(version)?;
        let is_known = |entry: &Entry<'_>| keys::all(keys::TOP).any(|key| key.name == entry.name());
        let entries = root.entries().filter(|entry| is_known(entry) || !holds_anchors(*entry));
        let entries = entries.filter(|entry| entry.name() != keys::FOLDLINT.name);
        let fields = self.fields(SpannedString { text: "", span: start }, entries, keys::TOP);
        let name = fields.get(&keys::NAME).and_then(|node| self.word(&keys::NAME, node));

        let node = self.required(&fields, &keys::STEPS)?;
        if !node.is_mapping() {
            return self.expected(&keys::STEPS, "a mapping from names to steps", node);
        }
        if node.entries().len() == 0 {
            return self.fail(node.span(), "`steps` is empty".into(), Some(START.into()));
        }
        let step = |entry| Step { entry, kind: self.kind(entry), body: None };
        let mut steps: Vec<_> = node.entries().map(step).collect();
        self.names = Names::new(&steps);
        for (step, index) in steps.iter_mut().zip(0..) {
            step.body = step.kind.and_then(|kind| self.body(step.entry, kind, index));
            self.names.edges.end_item();
        }
        let order = self.names.edges.order("steps", |index| steps[index].name(), self.problems);
        let report = fields.get(&keys::REPORT).and_then(|_| {
            let words = self.some_words(&fields, &keys::REPORT);
            self.refs(&keys::REPORT, &words, ReferenceKind::Score)
        });
        let code = fields.get(&keys::CODE).map(|_| self.some_words(&fields, &keys::CODE));
        let code = code.unwrap_or_default().into_vec();
        Some(Spec { name: name.map(|word| word.text), steps, report, code, order })
    }

    /// `None` for a newer format, whose keys would all be reported as unknown.
    fn version(&mut self, entry: Entry<'t>) -> Option<()> {
        match entry.value.text().and_then(fields::number) {
            Some(1.0) => {}
            Some(version) if version > 1.0 => {
                let message =
                    format!("format {version} is newer than this foldlint, which reads 1");
                return self.fail(entry.value.span(), message, Some("upgrade foldlint".into()));
            }
            _ => {
                let message = format!("the format's version must be 1, not {}", shown(entry.value));
                self.note(entry.key.span(), message, Some("write `foldlint: 1`".into()));
            }
        }
        Some(())
    }

    fn kind(&mut self, step: Entry<'t>) -> Option<Kind> {
        let (name, span) = (step.name(), step.key.span());
        if name.is_empty() {
            return self.fail(span, "a step needs a name".into(), None);
        }
        if name.contains('.') {
            let help = format!("a dot names a part; write `{}`", name.replace('.', "_"));
            self.note(span, format!("the step name `{name}` holds a dot"), Some(help));
        }
        let mut kinds =
            step.value.entries().filter_map(|entry| Some((Kind::named(entry.name())?, entry.key)));
        let Some((kind, _)) = kinds.next() else { return self.no_kind(step) };
        if let Some((other, key)) = kinds.find(|(other, _)| *other != kind) {
            let message = format!("`{name}` has both `{}` and `{}`", kind.name(), other.name());
            return self.fail(key.span(), message, Some("make a step of each".into()));
        }
        Some(kind)
    }

    fn no_kind(&mut self, step: Entry<'t>) -> Option<Kind> {
        let (name, kinds) = (step.name(), Kind::ALL.map(Kind::name));
        let one_of = format!("a step has one of the keys {}", suggest::listed(kinds, "or"));
        if !step.value.is_mapping() {
            let message = format!("the step `{name}` must be a mapping, not {}", shown(step.value));
            let help = match keys::all(keys::TOP).any(|key| key.name == name) {
                true => format!("the spec's own `{name}` goes at the top level, beside `steps`"),
                false => one_of,
            };
            return self.fail(step.key.span(), message, Some(help));
        }
        let is_known = |name| {
            Kind::ALL.iter().flat_map(|kind| keys::all(kind.table())).any(|key| key.name == name)
        };
        let slip = step.value.entries().filter(|entry| !is_known(entry.name())).find_map(|entry| {
            let kind = Kind::named(suggest::closest(entry.name(), kinds)?)?;
            Some((entry, fields::advise(entry, kind.table()).0))
        });
        match slip {
            Some((entry, help)) => {
                let message = format!("unknown kind of step `{}` in `{name}`", entry.name());
                self.fail(entry.key.span(), message, Some(help))
            }
            None => {
                let message = format!("`{name}` does not say what kind of step it is");
                self.fail(step.key.span(), message, Some(one_of))
            }
        }
    }
}
