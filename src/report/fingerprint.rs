//! Identifiers by which CI systems follow a finding from one commit to the next.

use rustc_hash::FxHashMap;

use super::entry::Entry;

/// Hands out fingerprints that hold no line number and are unique within a report.
#[derive(Default)]
pub struct Fingerprints {
    seen: FxHashMap<u64, u32>,
}

impl Fingerprints {
    /// `path` is the entry's, from the top of the repository.
    pub fn next(&mut self, entry: Entry<'_>, path: &str) -> String {
        let (name, anchor) = match entry.subject() {
            Ok(found) => (found.name.as_str(), &found.fingerprint_key),
            Err(notice) => ("", &notice.message),
        };
        let hash = fnv1a(&[entry.kind(), path, name, anchor]);
        let occurrence = self.seen.entry(hash).or_default();
        *occurrence += 1;
        format!("{hash:016x}:{occurrence}")
    }
}

/// Spelt out because no hasher of the standard library promises the same result in the next release.
fn fnv1a(parts: &[&str]) -> u64 {
    let bytes = parts.iter().flat_map(|part| part.bytes().chain([0]));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
