//! Decodes Python source files, and names the cause when one is not Python 3 code.

use encoding_rs::{Encoding, UTF_8};

use crate::text::{Document, SourceError, Span};

/// Python's names for the encodings that the Encoding Standard labels differently.
const ENCODING_ALIASES: [(&str, &str); 12] = [
    ("utf8sig", "utf-8"),
    ("u8", "utf-8"),
    ("cp65001", "utf-8"),
    ("latin", "latin1"),
    ("latin9", "l9"),
    ("cp874", "windows-874"),
    ("cp932", "shift_jis"),
    ("cp936", "gbk"),
    ("cp949", "euc-kr"),
    ("ms949", "euc-kr"),
    ("cp950", "big5"),
    ("macroman", "macintosh"),
];

/// The label of a coding line (PEP 263), which is a comment on one of the first two lines.
fn find_coding_label(bytes: &[u8]) -> Option<String> {
    let lines = bytes.split(|&byte| byte == b'\n').take(2).map(<[u8]>::trim_ascii);
    let mut comments = lines.take_while(|line| line.first().is_none_or(|&first| first == b'#'));
    comments.find_map(|comment| {
        let comment = String::from_utf8_lossy(comment);
        let mut values = comment.split("coding").skip(1);
        let value = values.find_map(|rest| rest.strip_prefix([':', '=']))?.trim_start();
        let label =
            value.split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c)).next()?;
        (!label.is_empty()).then(|| label.to_owned())
    })
}

fn find_encoding(label: &str) -> Option<&'static Encoding> {
    let dashed = label.to_ascii_lowercase().replace('_', "-");
    let compact = dashed.replace('-', "");
    let alias = ENCODING_ALIASES.iter().find(|alias| alias.0 == compact).map(|alias| alias.1);
    let mut labels = alias.into_iter().chain([label, &dashed, &compact]);
    // Python reads no source in UTF-16, which is the one encoding that has another output encoding.
    labels
        .find_map(|it| Encoding::for_label_no_replacement(it.as_bytes()))
        .map(Encoding::output_encoding)
}

/// Decodes a script by its byte-order mark, or else its coding line, or else as UTF-8. A malformed
/// sequence, which can only be in a comment or a string, becomes U+FFFD.
pub fn decode_source(bytes: &[u8]) -> Result<String, SourceError> {
    let encoding = match find_coding_label(bytes).filter(|_| !bytes.is_ascii()) {
        Some(label) => find_encoding(&label).ok_or_else(|| {
            SourceError::whole_file(format!(
                "declares the encoding `{label}`, which is not supported"
            ))
            .with_help("save the file as UTF-8, and remove its coding line")
        })?,
        None => UTF_8,
    };
    Ok(encoding.decode(bytes).0.into_owned())
}

pub fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(b"version https://git-lfs.github.com/spec/")
}

pub fn create_lfs_error() -> SourceError {
    SourceError::whole_file("is a Git LFS pointer, not the file itself")
        .with_help("run `git lfs pull`, or exclude the file")
}

/// The error for the first conflict marker that Git has left in `text`.
pub fn find_conflict_marker(text: &str) -> Option<SourceError> {
    const MARKER: &str = "<<<<<<<";
    let mut starts = text.match_indices(MARKER).map(|found| found.0);
    let start = starts.find(|&at| at == 0 || text[..at].ends_with('\n'))?;
    text[start..].contains("\n>>>>>>>").then(|| {
        SourceError::at(Span::new(start, start + MARKER.len()), "has merge conflict markers")
            .with_help("resolve the conflict")
    })
}

/// Whether `document`, which does not parse, is a template that Cookiecutter has yet to fill in.
pub fn is_cookiecutter_template(document: &Document) -> bool {
    let has_tag = |text: &str| {
        let mut tags = text.split("{{").skip(1).chain(text.split("{%").skip(1));
        tags.any(|rest| rest.split('}').next().is_some_and(|tag| tag.contains("cookiecutter.")))
    };
    has_tag(&document.identity().to_string_lossy()) || has_tag(&document.text)
}

/// The construct of Python 2 on `line`, which does not parse as Python 3.
pub fn find_python2_construct(line: &str) -> Option<&'static str> {
    let has_statement = |keyword: &str| {
        let mut statements = line.split([':', ';']).map(str::trim_start);
        statements.any(|statement| {
            let operand =
                statement.strip_prefix(keyword).filter(|it| it.starts_with([' ', '"', '\'']));
            operand.is_some_and(|it| !it.trim_start().starts_with(['(', '=']))
        })
    };
    let has_number = |is_match: fn(&str) -> bool| {
        line.split(|c: char| !c.is_alphanumeric() && !"._".contains(c)).any(is_match)
    };
    fn is_digits(text: &str) -> bool {
        !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
    }
    Some(match () {
        () if has_statement("print") => "a `print` statement",
        () if has_statement("exec") => "an `exec` statement",
        () if has_statement("raise") && line.contains(',') => "`raise` with a comma",
        () if line.contains("<>") => "the `<>` operator",
        () if line.matches('`').count() == 2 => "backticks for `repr`",
        () if line.contains("ur\"") || line.contains("ur'") => "a `ur` string",
        () if line.contains("lambda (") => "a tuple parameter",
        () if has_number(|word| word.strip_suffix('L').is_some_and(is_digits)) => "a long integer",
        () if has_number(|word| word.strip_prefix('0').is_some_and(is_digits)) => {
            "an octal literal"
        }
        () => return None,
    })
}
