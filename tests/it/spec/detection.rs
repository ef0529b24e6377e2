//! Which files of a directory are specs.

use foldlint::internal::spec::is_spec;

#[test]
fn specs_are_recognised_even_when_broken() {
    for text in [
        "foldlint: 1\nsteps: {}",
        "\u{feff}# note\r\n---\r\nname: a\r\nfoldlint: '1'\r\n",
        "steps: {}\n\"foldlint\" : 2",
        "  foldlint: 1\n  steps: [",
        "name: [\nfoldlint: 1\n",
        "foldlint:1\nsteps:\n  a: b\n",
        "foldlint:\n  steps:\n    a: { source: a }\n",
        "foldlint:\nsteps: {}\n",
        "{ foldlint: 1 }",
        "{\"steps\": {\"a\": {}}, \"foldlint\": 1}",
        "{\"name\": \"a \\\" {\" \"foldlint\": 1, \"steps\": {",
        "kind: other\n---\nfoldlint: 1\n",
    ] {
        assert!(is_spec(text), "{text}");
    }
}

#[test]
fn other_uses_of_the_word_are_not_specs() {
    for text in [
        "",
        "steps: {}",
        "# foldlint: 1\nname: a\n",
        "repos:\n  - repo: local\n    hooks:\n      - id: foldlint\n",
        "jobs:\n  foldlint:\n    steps:\n      - run: foldlint check\n",
        "foldlint:\n  image: rust\n  script: [foldlint check]\n",
        "foldlint:\n  script: [\n",
        "name: foldlint\nsteps: []\n",
        "text: |\n  foldlint: 1\n",
        "- foldlint: 1\n",
        "[\"foldlint\", 1]",
        "{\"scripts\": {\"foldlint\": \"foldlint check\"}}",
        "{\"scripts\": {\"foldlint\": \"x\"} \"tool\": \"foldlint\"",
        "tools:\n  foldlint: 1\nbroken: [\n",
        "foldlint-baseline: 1\n",
    ] {
        assert!(!is_spec(text), "{text}");
    }
}
