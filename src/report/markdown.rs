//! Keeps users' text from being markup, a link or a mention in a comment on a pull request.

use super::escape::{clip, split_code_spans};

/// `text` as code, in which nothing is markup, a link or a mention, in a table or outside one.
pub fn code(text: &str) -> String {
    let text = clip(text, 200);
    if !text.contains(['`', '|', '\\', '<']) && !text.trim().is_empty() {
        return format!("`{text}`");
    }
    let spell = |c: char| match c.is_ascii_punctuation() {
        true => format!("&#{};", c as u32),
        false => c.to_string(),
    };
    format!("<code>{}</code>", text.chars().map(spell).collect::<String>())
}

/// Words that don't start a line. One that Markdown or the forge might act on becomes code.
pub fn words(text: &str) -> String {
    let word = |word: &str| {
        let (core, end) = word.split_at(word.trim_end_matches([':', '?', '!']).len());
        let is_plain =
            core.chars().all(|c| !c.is_ascii_punctuation() || "-'\"%/,.();=+".contains(c))
                && !core.to_lowercase().contains("www.");
        if is_plain { word.to_owned() } else { code(core) + end }
    };
    clip(text, 600).split(' ').map(word).collect::<Vec<_>>().join(" ")
}

pub fn prose(message: &str) -> String {
    let mut out = String::new();
    for (text, is_code) in split_code_spans(message).take(40) {
        let next = if is_code { code(text) } else { words(text) };
        // Two spans that touch would open a longer one.
        let touch = out.ends_with('`') && next.starts_with('`');
        out.extend([if touch { " " } else { "" }, &next]);
    }
    out
}
