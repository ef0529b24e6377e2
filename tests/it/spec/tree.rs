//! The YAML tree on its own.

use foldlint::internal::text::Span;
use foldlint::internal::yaml;

#[test]
fn spans_cover_what_is_written_and_no_more() {
    let text = "가: { b: [1, '2'] } # one\nc:\n  d: |\n    text\n\n  e:\n  # two\n\nf: &x \"q\" \ng: *x\nh: [i: j]\n";
    let tree = yaml::parse(text).unwrap();
    let written = |span: Span| &text[span.range()];
    let root = tree.root().unwrap();
    let entries: Vec<_> = root.entries().map(|entry| written(entry.span())).collect();
    let block = "c:\n  d: |\n    text\n\n  e";
    assert_eq!(entries, ["가: { b: [1, '2'] }", block, "f: &x \"q\"", "g: *x", "h: [i: j]"]);
    assert_eq!(
        tree.comments.iter().map(|&span| written(span)).collect::<Vec<_>>(),
        ["# one", "# two"]
    );
    let alias = root.get("g").unwrap();
    assert!(alias.is_alias() && alias.text() == Some("q") && root.get("f").unwrap().has_anchor());
    assert!(root.get("가").unwrap().is_flow() && !root.get("c").unwrap().is_flow());
    assert!(root.get("c").unwrap().get("e").unwrap().is_null());
}

#[test]
fn own_keys_win_over_merged_ones_and_earlier_merges_over_later() {
    let tree = yaml::parse("a: &a { x: 1, y: 1 }\nb: &b { y: 2, z: 2 }\nc: { <<: [*a, *b], x: 3 }");
    let tree = tree.unwrap();
    let entries = tree.root().unwrap().get("c").unwrap().entries();
    let pairs: Vec<_> = entries.map(|entry| (entry.name(), entry.value.text().unwrap())).collect();
    assert_eq!(pairs, [("x", "3"), ("y", "1"), ("z", "2")]);
}

#[test]
fn repeated_keys_are_refused_in_small_and_large_mappings() {
    assert_eq!(yaml::parse("{ a: 1, 'a': 2 }").unwrap_err().len(), 1);
    let large: String = (0..40).map(|key| format!("k{}: 1\n", key % 37)).collect();
    assert_eq!(yaml::parse(&large).unwrap_err().len(), 3);
}
