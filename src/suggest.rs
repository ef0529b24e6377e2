//! Help with slips: "did you mean", lists of names in a message, and text pasted from elsewhere.

/// Longer words are not typing slips, and comparing them takes quadratic time.
const LONGEST: usize = 64;

/// The candidate that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > LONGEST {
        return None;
    }
    let word = word.to_lowercase();
    let length = word.chars().count();
    let allowed = length.div_ceil(3).clamp(1, 3);
    let scored = candidates.into_iter().filter(|name| name.len() <= LONGEST).filter_map(|name| {
        let lower = name.to_lowercase();
        let distance = strsim::osa_distance(&word, &lower);
        let extends = length.min(lower.len()) >= 4
            && (word.starts_with(&lower) || lower.starts_with(&word) || word.ends_with(&lower));
        (distance <= allowed && distance < length || extends).then_some((distance, name))
    });
    Some(scored.min_by_key(|&(distance, _)| distance)?.1)
}

pub fn did_you_mean(name: &str) -> String {
    format!("did you mean `{name}`?")
}

/// "`a`, `b` or `c`", cut short if there are many.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>, last_joint: &str) -> String {
    const MOST: usize = 20;
    let quoted = names.into_iter().take(MOST + 1).map(|name| format!("`{}`", name.as_ref()));
    let mut names: Vec<_> = quoted.collect();
    if let Some(beyond) = names.get_mut(MOST) {
        *beyond = "others".into();
    }
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {last_joint} {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// The nearest of a few known words, or else all of them.
pub fn hint(word: &str, known: &[&str]) -> String {
    closest(word, known.iter().copied())
        .map_or_else(|| format!("expected {}", listed(known, "or")), did_you_mean)
}

/// The line of a syntax error and those just above, without their indentation: a parser may
/// stumble only a line after the cause.
pub fn lines_up_to(text: &str, at: usize) -> impl Iterator<Item = &str> {
    let end = text[at..].find('\n').map_or(text.len(), |length| at + length);
    text[..end].lines().rev().take(3).map(|line| line.trim_start_matches(' '))
}

/// Help for a syntax error that comes from something pasted or typed elsewhere.
pub fn pasted(text: &str, at: usize) -> Option<&'static str> {
    if text.lines().any(|line| line.starts_with("<<<<<<< ")) {
        return Some("the file holds a merge conflict; resolve it first");
    }
    if text[at..].starts_with(['“', '”', '‘', '’']) {
        return Some("this is a curly quote; type a straight one");
    }
    lines_up_to(text, at).find_map(|line| match line {
        line if line.starts_with("```") => Some("remove the Markdown fence"),
        line if line.starts_with("//") => Some("a comment starts with `#`, not `//`"),
        line if line.contains(['\u{a0}', '\u{3000}']) => {
            Some("there is a no-break or full-width space here or just above; type an ordinary one")
        }
        _ => None,
    })
}
