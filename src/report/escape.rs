//! Keeps users' text from acting on a terminal or a CI log.

use std::borrow::Cow;
use std::fmt::Write;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Control characters, and those that reorder or break a line.
fn is_active(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// JSON text that means the same, with escapes for the active characters that JSON allows in a
/// string. YAML reads them alike.
pub fn json(json: &str) -> Cow<'_, str> {
    if json.is_ascii() && memchr::memchr(0x7f, json.as_bytes()).is_none() {
        return Cow::Borrowed(json);
    }
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if c > '~' && is_active(c) {
            _ = write!(escaped, "\\u{:04x}", u32::from(c));
        } else {
            escaped.push(c);
        }
    }
    Cow::Owned(escaped)
}

/// `text` on one line, with every control character spelt out.
pub fn visible(text: &str) -> Cow<'_, str> {
    // GitHub's and Azure's runners obey these anywhere in a line of the log.
    const COMMANDS: [(&str, &str); 2] = [("##[", "##\\["), ("##vso[", "##vso\\[")];
    // With no early exit, the loop takes many bytes at a time.
    let is_plain =
        text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~') & (byte != b'#'));
    if is_plain {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_active(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    Cow::Owned(COMMANDS.iter().fold(shown, |text, (command, inert)| text.replace(command, inert)))
}

/// The same for text that begins a line, where `::` would start a GitHub workflow command.
pub fn line_start(text: &str) -> Cow<'_, str> {
    let shown = visible(text);
    if shown.trim_start().starts_with("::") { Cow::Owned(format!("./{shown}")) } else { shown }
}

/// `text` for an element or a quoted attribute of XML or HTML. Characters that XML forbids go.
pub fn xml(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\t' | '\n' | '\r' => escaped.push(c),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// `text` on one line of at most `columns`.
pub fn clip(text: &str, columns: usize) -> String {
    // Characters without width must not make it endless.
    let head = &text[..text.floor_char_boundary(columns * 8)];
    let shown = visible(head);
    if head.len() == text.len() && shown.width() <= columns {
        return shown.into_owned();
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < columns
    };
    shown.chars().take_while(fits).chain(['…']).collect()
}

/// A message's stretches, and whether each stood between backticks.
pub fn split_code_spans(message: &str) -> impl Iterator<Item = (&str, bool)> {
    message.split('`').zip([false, true].into_iter().cycle()).filter(|(text, _)| !text.is_empty())
}
