//! Rules whose file names contain `{wildcard}`s, as in Snakemake and in Make's pattern rules.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::parameters::Data;
use super::stage::MAX_VARIANTS;
use super::template::replace_fields;

/// The value of each wildcard, by name.
pub type Wildcards = BTreeMap<String, String>;

pub struct FilePatterns {
    pub inputs: Vec<String>,
    pub outputs: Vec<String>,
}

/// The name in a field such as `{sample,[a-z]+}`.
fn get_wildcard_name(field: &str) -> &str {
    field.split(',').next().unwrap_or(field).trim()
}

/// A wildcard that has no value is replaced by its own name.
pub fn fill_wildcards(pattern: &str, wildcards: &Wildcards) -> String {
    replace_fields(pattern, "{", "}", |field| {
        let name = get_wildcard_name(field);
        wildcards.get(name).map_or(name, String::as_str).to_owned()
    })
}

/// Fills the wildcards of every string in `data`.
pub fn fill_all_wildcards(data: &Data, wildcards: &Wildcards) -> Data {
    let fill = |inner| fill_all_wildcards(inner, wildcards);
    match data {
        Data::String(text) => fill_wildcards(text, wildcards).into(),
        Data::Array(items) => items.iter().map(fill).collect(),
        Data::Object(entries) => entries.iter().map(|(key, value)| (key, fill(value))).collect(),
        scalar => scalar.clone(),
    }
}

/// Each wildcard takes the shortest non-empty text that the next literal part follows.
pub fn match_pattern(pattern: &str, path: &str) -> Option<Wildcards> {
    let mut parts = pattern.split('{');
    let mut rest = path.strip_prefix(parts.next()?)?;
    let (mut parts, mut wildcards) = (parts.peekable(), Wildcards::new());
    while let Some(part) = parts.next() {
        let (field, literal) = part.split_once('}')?;
        let value = match parts.peek() {
            Some(_) => &rest[..rest.match_indices(literal).find(|found| found.0 > 0)?.0],
            None => rest.strip_suffix(literal).filter(|value| !value.is_empty())?,
        };
        wildcards.insert(get_wildcard_name(field).into(), value.into());
        rest = &rest[value.len() + literal.len()..];
    }
    rest.is_empty().then_some(wildcards)
}

/// The jobs that `rules` stand for, as the index of a rule and its wildcards, in the order of the
/// rules. A rule without wildcards is one job. Any other has a job for each input that only it can
/// produce or, if `include_unrequested`, one with placeholder values.
pub fn instantiate_rules(
    rules: &[FilePatterns],
    include_unrequested: bool,
) -> Vec<(usize, Wildcards)> {
    let is_generic = |&index: &usize| rules[index].outputs.iter().any(|path| path.contains('{'));
    let (generic, concrete): (Vec<_>, Vec<_>) = (0..rules.len()).partition(is_generic);
    let mut seen_paths: FxHashSet<_> =
        concrete.iter().flat_map(|&index| rules[index].outputs.clone()).collect();
    let mut jobs: Vec<_> = concrete.into_iter().map(|index| (index, Wildcards::new())).collect();
    let (mut job_counts, mut next_job) = (vec![0; rules.len()], 0);
    let mut unrequested = generic.iter().rev().filter(|_| include_unrequested);
    loop {
        if next_job == jobs.len() {
            let Some(&index) = unrequested.find(|&&index| job_counts[index] == 0) else { break };
            job_counts[index] += 1;
            jobs.push((index, Wildcards::new()));
        }
        let (rule, wildcards) = jobs[next_job].clone();
        next_job += 1;
        seen_paths.extend(rules[rule].outputs.iter().map(|path| fill_wildcards(path, &wildcards)));
        for path in rules[rule].inputs.iter().map(|input| fill_wildcards(input, &wildcards)) {
            let producer = generic.iter().filter(|&&index| index != rule).find_map(|&index| {
                let mut outputs = rules[index].outputs.iter();
                Some((index, outputs.find_map(|output| match_pattern(output, &path))?))
            });
            if let Some((index, own)) = producer
                && job_counts[index] < MAX_VARIANTS
                && !seen_paths.contains(&path)
            {
                job_counts[index] += 1;
                seen_paths.extend(rules[index].outputs.iter().map(|it| fill_wildcards(it, &own)));
                jobs.push((index, own));
            }
        }
    }
    jobs.sort_by_key(|job| job.0);
    jobs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_whole_paths_only() {
        let wildcards = match_pattern("out/{set}_{fold,\\d+}.csv", "out/a_1.csv").unwrap();
        assert_eq!(fill_wildcards("{fold}-{set}", &wildcards), "1-a");
        assert_eq!(match_pattern("out/{set}.csv", "out/.csv"), None);
        assert_eq!(match_pattern("out/{set}.csv", "out/a.csv.gz"), None);
    }
}
