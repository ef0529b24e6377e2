//! Damaged specs never make the reader or `fix` panic, and `fix` damages none further.

use super::{fixed, specs};
use crate::spec::read;
use crate::support::{Dice, rounds};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    " ", "\n", "\r\n", "\t", ",", ":", ": ", "{", "}", "[", "]", "#", " # c\n", "'", "\"", "- ", "? ",
    "&a ", "*a", "<<: *a, ", "!!str ", "|\n", "---\n", ".", ".train", ".test", "null", "0", "-1",
    "9223372036854775807", "1e308", "5d", "가", "\u{feff}", "\u{85}", ", description: d",
    ", gap: 1", ", shuffle: true", ", time: t", ", group: g", ", horizon: 3", ", minority: 0.01",
    ", rows: 7", ", rows: 1e30", ", rows: 500", ", folds: 1e30", ", step: 1e18", ", validation: 3",
];

fn mutate(text: &mut String, dice: &mut Dice) {
    let places: Vec<_> = text.match_indices([' ', '\n', ',', '}']).map(|(at, _)| at).collect();
    let at = match dice.below(4) {
        0 => text.floor_char_boundary(dice.below(text.len())),
        _ => *dice.pick(&places),
    };
    let words: Vec<_> = text.split([' ', ',', '\n']).map(str::to_owned).collect();
    let word_end = text[at..].char_indices().skip(1).find(|(_, c)| " ,\n".contains(*c));
    let word = at..word_end.map_or(text.len(), |(length, _)| at + length);
    match dice.below(6) {
        0 => text.replace_range(word, ""),
        1 | 2 => text.replace_range(word, &format!(" {}", dice.pick(&words))),
        _ => text.insert_str(at, dice.pick::<&str>(PIECES)),
    }
}

#[test]
fn mutated_specs_are_refused_or_repaired_soundly() {
    let mut specs: Vec<_> = specs().into_iter().map(|(_, text)| text).collect();
    let block = |text: &String| {
        serde_yaml::to_string(&serde_yaml::from_str::<serde_yaml::Value>(text).ok()?).ok()
    };
    specs.extend(specs.iter().filter_map(block).collect::<Vec<_>>());
    let (mut refused, mut repaired) = (0, 0);
    for seed in 0..rounds(4_000) {
        let dice = &mut Dice::new(seed);
        let mut text = dice.pick(&specs).clone();
        (0..=dice.below(3)).for_each(|_| mutate(&mut text, dice));
        let is_spec = foldlint::internal::spec::is_spec(&text);
        match read(&text) {
            Ok(_) => {
                assert!(is_spec, "{text}");
                repaired += usize::from(fixed(&text) != text);
            }
            Err(problems) => {
                let mut spans = problems.iter().filter_map(|problem| problem.span);
                assert!(spans.all(|span| text.get(span.range()).is_some()), "{text}{problems:?}");
                assert!(!problems.is_empty(), "{text}");
                refused += 1;
            }
        }
    }
    assert!(refused > 1_000 && repaired > 100, "{refused} refused, {repaired} repaired");
}
