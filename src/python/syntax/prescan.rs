//! What a glance at a file's text tells, without parsing it.

use memchr::memmem;

use crate::catalog::library_of;
use crate::python::syntax::relevance::opens_call;

/// How far from a keyword its statement is read.
pub const REACH: usize = 256;

/// The text from `at` to the end of its line, or of the brackets that open on it.
pub fn rest_of_statement(code: &str, at: usize) -> &str {
    let rest = &code[at..code.floor_char_boundary(at + 4 * REACH)];
    let mut ends = memchr::memchr2_iter(b'\n', b'\r', rest.as_bytes());
    let line = &rest[..ends.find(|&end| !is_continued(&rest[..end])).unwrap_or(rest.len())];
    if line.contains('(') && !line.contains(')') {
        rest.split(')').next().unwrap_or(rest)
    } else {
        line
    }
}

/// Whether the line break after this text has a backslash before it. A comment's does not count.
fn is_continued(text: &str) -> bool {
    text.trim_suffix('\r').strip_suffix('\\').is_some_and(|text| {
        !text.rsplit(['\n', '\r']).next().is_some_and(|line| line.contains('#'))
    })
}

pub fn is_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// `from module import names`, or `import module` with no names. A relative one keeps its dots.
pub struct Import<'c> {
    pub module: &'c str,
    names: &'c str,
}

fn first_words(list: &str) -> impl Iterator<Item = &str> {
    let words = list.split(',').filter_map(|item| {
        item.trim_start_matches(|c: char| c == '(' || is_gap(c))
            .split(|c| !is_name(c) && c != '.')
            .next()
    });
    words.filter(|word| !word.is_empty())
}

impl<'c> Import<'c> {
    pub fn library(&self) -> &'c str {
        library_of(self.module)
    }

    pub fn names(&self) -> impl Iterator<Item = &'c str> + use<'c> {
        first_words(self.names)
    }
}

/// What its statement has before `at`, without the header of a block on the same line.
fn statement_before(code: &str, at: usize) -> &str {
    const HEADERS: [&str; 8] = ["try", "except", "finally", "if", "elif", "else", "with", "def"];
    let near = code.floor_char_boundary(at.saturating_sub(REACH));
    let text = &code[near..at];
    let mut ends = memchr::memrchr3_iter(b'\n', b'\r', b';', text.as_bytes());
    let start = ends.find(|&end| !is_continued(&text[..end])).map_or_default(|end| end + 1);
    let before = text[start..].trim();
    let body = before.rsplit_once(':').filter(|(header, _)| {
        !header.contains('#') && HEADERS.iter().any(|word| after_word(header, word).is_some())
    });
    let statement = body.map_or(before, |(_, body)| body.trim_start());
    after_word(statement, "lazy").unwrap_or(statement)
}

/// The rest of a text that starts with this whole word.
fn after_word<'c>(text: &'c str, word: &str) -> Option<&'c str> {
    let rest = text.strip_prefix(word).filter(|rest| !rest.starts_with(is_name))?;
    Some(rest.trim_matches(is_gap))
}

fn is_gap(c: char) -> bool {
    c == '\\' || c.is_whitespace()
}

pub fn imports(code: &str) -> Vec<Import<'_>> {
    let mut imports = Vec::new();
    for at in memmem::find_iter(code.as_bytes(), b"import") {
        let Some(names) = after_word(rest_of_statement(code, at), "import") else { continue };
        let before = statement_before(code, at);
        match after_word(before, "from") {
            Some(rest) => {
                imports.extend(rest.split(is_gap).next().map(|module| Import { module, names }))
            }
            None if before.is_empty() => {
                imports.extend(first_words(names).map(|module| Import { module, names: "" }))
            }
            None => {}
        }
    }
    imports
}

/// Whether a line at the top level does something, beyond defining names.
pub fn has_top_level_effects(code: &str) -> bool {
    code.lines().any(|line| {
        let rest = line.trim_start_matches(|c| is_name(c) || c == '.');
        (rest.len() < line.len() && opens_call(rest))
            || line.starts_with("for ")
            || line.starts_with("with ")
    })
}

/// Where the code first adds a directory to `sys.path`, at its top level or under one `if`.
pub fn search_path_change(code: &str) -> Option<usize> {
    const CALLS: [&str; 2] = ["sys.path.append(", "sys.path.insert("];
    memmem::find_iter(code.as_bytes(), b"sys.path.").find(|&at| {
        let before = code[..at].trim_end_matches([' ', '\t']);
        at - before.len() <= 4 && CALLS.iter().any(|call| code[at..].starts_with(call))
    })
}
