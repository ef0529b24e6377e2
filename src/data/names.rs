//! What a column's name suggests about its role. The word lists are in `rules/column-names.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

#[derive(Deserialize)]
struct WordLists {
    identifier: Vec<String>,
    number: Vec<String>,
    record: Vec<String>,
    entity: Vec<String>,
    time: Vec<String>,
    static_date: Vec<String>,
}

static WORD_LISTS: LazyLock<WordLists> = LazyLock::new(|| {
    toml::from_str(include_str!("../../rules/column-names.toml")).expect("the file is valid")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameHint {
    /// `patient`, `user_id`.
    Entity,
    /// `id`, `order_no`, or the empty name of a saved index.
    Identifier,
    Time,
    StaticDate,
    None,
}

fn split_words(name: &str) -> Vec<String> {
    let mut separated = String::new();
    let mut follows_lowercase = false;
    for character in name.chars() {
        if follows_lowercase && character.is_uppercase() {
            separated.push(' ');
        }
        follows_lowercase = character.is_lowercase();
        separated.extend(character.to_lowercase());
    }
    let words = separated.split(|character: char| !character.is_alphabetic());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

pub fn classify_name(name: &str) -> NameHint {
    let (lists, mut words) = (&*WORD_LISTS, split_words(name));
    // `userid` is `user id`.
    if let Some(stem) = words.last().and_then(|word| word.strip_suffix("id")).map(str::to_owned)
        && (lists.entity.contains(&stem) || lists.record.contains(&stem))
    {
        words.pop();
        words.extend([stem, "id".to_owned()]);
    }
    let is_suffix = |word| lists.identifier.contains(word) || lists.number.contains(word);
    match &words[..] {
        [] if name.is_empty() => NameHint::Identifier,
        [] => NameHint::None,
        [word] if lists.entity.contains(word) => NameHint::Entity,
        [.., noun, last] if lists.entity.contains(noun) && is_suffix(last) => NameHint::Entity,
        [.., noun, last] if lists.record.contains(noun) && is_suffix(last) => NameHint::Identifier,
        // `body_mass_index` is a measurement.
        [_, .., last] if last == "index" => NameHint::None,
        [.., last] if lists.identifier.contains(last) => NameHint::Identifier,
        [first, ..] if first == "id" => NameHint::Identifier,
        _ if words.iter().any(|word| lists.static_date.contains(word)) => NameHint::StaticDate,
        _ if words.iter().all(|word| lists.time.contains(word)) => NameHint::Time,
        _ => NameHint::None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_classified_by_whole_words() {
        for (name, expected) in [
            ("subject#", NameHint::Entity),
            ("PatientID", NameHint::Entity),
            ("userid", NameHint::Entity),
            ("Unnamed: 0", NameHint::Identifier),
            ("Order No.", NameHint::Identifier),
            ("Date of birth", NameHint::StaticDate),
            ("time_step", NameHint::Time),
            ("citric acid", NameHint::None),
            ("patient_age", NameHint::None),
            ("heat index", NameHint::None),
        ] {
            assert_eq!(classify_name(name), expected, "{name}");
        }
    }
}
