//! Lines, indentation and splicing.

use std::cmp::Ordering;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::spec::keys;
use crate::yaml;

pub type Edit = (Range<usize>, String);

/// Makes the edits, unless two overlap. Insertions at one place keep their order.
pub fn splice(text: &str, mut edits: Vec<Edit>) -> Option<String> {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    for (range, new) in edits {
        result.extend([text.get(copied..range.start)?, &new]);
        copied = range.end;
    }
    result.push_str(text.get(copied..)?);
    Some(result)
}

#[derive(Clone, Copy)]
pub struct Lines<'t> {
    text: &'t str,
    /// The file's own line end.
    pub ending: &'static str,
}

impl<'t> Lines<'t> {
    pub fn new(text: &'t str) -> Self {
        let first = &text[text.find(['\n', '\r']).unwrap_or(text.len())..];
        let ending = ["\r\n", "\r"].into_iter().find(|ending| first.starts_with(ending));
        Self { text, ending: ending.unwrap_or("\n") }
    }

    /// The end of the line that holds `at`, before its line end.
    pub fn end(self, at: usize) -> usize {
        self.text[at..].find(['\n', '\r']).map_or(self.text.len(), |length| at + length)
    }

    /// The white space before `at`, if nothing else is on its line before it.
    pub fn indent(self, at: usize) -> Option<&'t str> {
        let before = self.text[..at].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with(['\n', '\r'])).then(|| &self.text[before.len()..at])
    }

    /// The whole lines of `range`, with the line end before them and without the one after. That
    /// way, the last line of a file needs no line end of its own.
    pub fn whole(self, range: Range<usize>) -> Option<Range<usize>> {
        let before = &self.text[..range.start - self.indent(range.start)?.len()];
        let before = before.strip_suffix("\r\n").or_else(|| before.strip_suffix(['\n', '\r']))?;
        Some(before.len()..self.end(range.end))
    }

    /// The same, with the comment lines right above.
    fn with_heading(self, range: Range<usize>) -> Option<Range<usize>> {
        let mut lines = self.whole(range)?;
        loop {
            let above = self.text[..lines.start].rsplit(['\n', '\r']).next()?.trim_start();
            match self.whole(lines.start - above.len()..lines.start) {
                Some(comment) if above.starts_with('#') => lines.start = comment.start,
                _ => return Some(lines),
            }
        }
    }
}

/// Moves each step's lines to after another's, so that the spec still reads from top to bottom.
/// `None` if the layout does not allow it, which is no loss: steps may stand in any order.
/// A step moves only if its offset compares with the other's as `position`.
pub fn relocate(text: &str, moves: &[(&str, &str)], position: Ordering) -> Option<String> {
    let tree = (!moves.is_empty()).then(|| yaml::parse(text).ok())??;
    let steps = tree.root()?.get(keys::STEPS.name).filter(|steps| !steps.is_flow())?;
    let spans: FxHashMap<_, _> = steps.entries().map(|step| (step.name(), step.span())).collect();
    let lines = Lines::new(text);
    let mut edits = Vec::new();
    for (step, after) in moves {
        let (step, after) = (spans.get(step)?, spans.get(after)?);
        if step.start.cmp(&after.start) == position {
            let mut moved = lines.with_heading(step.range())?;
            // A blank line that sets the step off goes with it.
            moved = lines.whole(moved.start..moved.start).map_or(moved.start, |blank| blank.start)
                ..moved.end;
            let to = lines.end(after.end as usize);
            edits.extend([(to..to, text[moved.clone()].to_owned()), (moved, String::new())]);
        }
    }
    // An anchor may have ended up below its alias.
    splice(text, edits).filter(|moved| yaml::parse(moved).is_ok())
}
