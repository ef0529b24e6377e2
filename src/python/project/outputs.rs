//! Which files a script may write, as far as a glance at its text tells.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use memchr::memmem;

use crate::catalog::Catalog;
use crate::python::syntax::prescan::{REACH, is_name, rest_of_statement};
use crate::python::syntax::relevance::opens_call;

/// The name of every built-in call that writes starts with one of these.
const STARTS: [&str; 6] = ["to_", "dump", "save", "write", "copy", "ModelCheckpoint"];

#[derive(Debug, Default)]
pub struct WrittenFiles {
    /// Names that a call spells out, without their directory.
    pub named: Vec<String>,
    pub computed: Vec<Computed>,
}

/// A write to a path that is worked out.
#[derive(Debug)]
pub struct Computed {
    /// What the call shows of the name's end. It may be nothing.
    ending: String,
    /// It may write a table as text, which `dump` and a model's `save` can't.
    is_text: bool,
}

impl WrittenFiles {
    pub fn of(code: &str, catalog: &Catalog) -> Self {
        static SEARCH: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| {
            AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(STARTS).ok()
        });
        let built_in =
            SEARCH.iter().flat_map(|search| search.find_iter(code)).map(|found| found.start());
        let own = catalog.own_writers().flat_map(|name| memmem::find_iter(code.as_bytes(), name));
        let mut writes = Self::default();
        built_in.chain(own).for_each(|at| writes.add(code, at, catalog));
        writes
    }

    pub fn is_empty(&self) -> bool {
        self.named.is_empty() && self.computed.is_empty()
    }

    /// Takes in the call that starts at `at`, if it is one that writes.
    fn add(&mut self, code: &str, at: usize, catalog: &Catalog) {
        if code[..at].ends_with(is_name) {
            return;
        }
        let rest = &code[at..code.floor_char_boundary(at + REACH)];
        let (name, after) = rest.split_at(rest.find(|c| !is_name(c)).unwrap_or(rest.len()));
        let is_chain = name == "write" && after.starts_with('.');
        let is_call = opens_call(after)
            && !after.starts_with("()")
            && catalog.may_write(name)
            && (name != "copy" || code[..at].ends_with("shutil."));
        if !(is_chain || is_call)
            || line_before(code, at).is_some_and(|line| line.trim_start().starts_with('#'))
        {
            return;
        }
        let is_binary = name != "savetxt"
            && ["dump", "save", "ModelCheckpoint"].iter().any(|start| name.starts_with(start));
        match spelt_end(rest_of_statement(code, at)).filter(|_| !name.starts_with("copy")) {
            Some((name, true)) => self.named.push(name.into()),
            end => self.computed.push(Computed {
                ending: end.map_or_default(|end| end.0).into(),
                is_text: !is_binary,
            }),
        }
    }
}

impl Computed {
    pub fn may_be(&self, name: &str) -> bool {
        let is_text = name.ends_with(".csv") || name.ends_with(".tsv");
        (self.is_text || !is_text)
            && [name, stem(name)].iter().any(|name| name.ends_with(&self.ending))
    }
}

/// A name without its extension, which a library may have added.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The end of the file's name that a call spells out, and whether that is all of the name.
fn spelt_end(call: &str) -> Option<(&str, bool)> {
    let (mut found, mut rest) = (None, call);
    while let Some((before, inside)) = rest.split_once(['"', '\'']) {
        // After the path come settings, such as `float_format="%.2f"`.
        if found.is_some() && before.contains('=') {
            break;
        }
        let (literal, after) = inside.split_once(['"', '\''])?;
        let name = literal.rsplit(['/', '\\']).next()?;
        let (front, extension) = name.rsplit_once('.').unwrap_or_default();
        let is_extension = extension.starts_with(char::is_alphabetic)
            && extension.chars().all(char::is_alphanumeric);
        let so_far = &call[..call.len() - inside.len() - 1];
        // The path may come out of this file.
        let is_read =
            ["yaml", "yml", "toml", "json"].contains(&extension) && so_far.matches('(').count() > 1;
        if is_extension && !is_read {
            let is_changed = ["with_", "replace("].iter().any(|call| so_far.contains(call));
            let is_whole = name.len() < literal.len()
                || !before.trim_end_matches(['f', 'r', ' ']).ends_with('+');
            found = match name.rfind(['}', '%']) {
                _ if is_changed
                    || after.trim_start().starts_with(['+', ']'])
                    || after.starts_with(".replace(") =>
                {
                    None
                }
                Some(hole) if name[hole..].starts_with('}') => Some((&name[hole + 1..], false)),
                Some(_) => Some((&name[front.len()..], false)),
                None => Some((name, is_whole && !front.is_empty())),
            };
        }
        rest = after;
    }
    found
}

/// What stands before `at` on its line. Exported notebooks have a whole paragraph in one comment.
fn line_before(code: &str, at: usize) -> Option<&str> {
    let near = at.saturating_sub(16 * REACH);
    Some(&code[near + memchr::memrchr(b'\n', &code.as_bytes()[near..at])? + 1..at])
}

/// Whether a word may end up in the name of a file that the code writes. It must stand whole in a
/// string or be a keyword or a key of `dict`, on a line that does more than read or print.
pub fn may_name_output(code: &str, word: Range<usize>, name: &str) -> bool {
    let at = word.start;
    let mut earlier = code[..at].chars().rev();
    let continues_a_word =
        earlier.next().is_some_and(char::is_alphabetic) && earlier.next() != Some('%');
    if continues_a_word || code[word.end..].starts_with(char::is_alphabetic) {
        return false;
    }
    let Some(before) = line_before(code, at) else { return true };
    let mut quote = None;
    for c in before.chars() {
        match c {
            '"' | '\'' if quote.is_none_or(|open| open == c) => quote = quote.xor(Some(c)),
            '#' if quote.is_none() => return false,
            _ => {}
        }
    }
    let line = rest_of_statement(code, at - before.len());
    let only_uses = ["read_", "load(", "print(", "plt."].iter().any(|call| before.contains(call))
        && !STARTS.iter().any(|start| line.contains(start));
    let is_prose =
        (before.ends_with(' ') || code[word.end..].starts_with(' ')) && !name.contains(' ');
    let is_keyword = code[word.end..].starts_with('=') && before.trim_end().ends_with(['(', ',']);
    quote.map_or(is_keyword || before.contains("dict("), |_| !is_prose) && !only_uses
}
