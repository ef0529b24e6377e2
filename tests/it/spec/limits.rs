//! Input at and past the stated limits.

use std::fmt::Write;

use foldlint::internal::yaml;

use super::{graph, mistakes, with_steps};

const START: &str = "foldlint: 1\nsteps:\n  s0: { source: a.csv }\n";

#[test]
fn an_alias_bomb_is_refused() {
    for (open, close) in [("[", "]"), ("{ <<: [", "] }")] {
        let mut text = format!("{START}x-0: &a0 {{ k: v }}\n");
        for level in 1..20 {
            let aliases = vec![format!("*a{}", level - 1); 9].join(", ");
            writeln!(text, "x-{level}: &a{level} {open}{aliases}{close}").unwrap();
        }
        assert!(mistakes(&text).contains("the aliases up to here stand for more than"));
    }
    assert!(mistakes("foldlint: 1\nsteps: &a { b: *a }").contains("a value that contains it"));
}

#[test]
fn deep_nesting_is_refused() {
    let brackets = format!("{START}x-a: {}", "[".repeat(100_000));
    let dashes = format!("{START}x-a:\n{}1", "- ".repeat(100_000));
    let aliases = (1..100).fold(format!("{START}x-0: &a0 []\n"), |text, level| {
        text + &format!("x-{level}: &a{level} [*a{}]\n", level - 1)
    });
    for text in [brackets, dashes, aliases] {
        assert!(mistakes(&text).contains("nest more than 64 deep"), "{}", mistakes(&text));
    }
}

#[test]
fn an_oversized_text_is_refused() {
    assert_eq!(mistakes(&" ".repeat(yaml::MAX_BYTES + 1)), "the file is over 64 MiB\n");
}

#[test]
fn a_long_chain_is_read_backwards_with_an_anchor_in_every_step() {
    let mut text = format!("x-scale: &scale {{ transform: StandardScaler }}\n{START}");
    for step in (1..10_000).rev() {
        writeln!(text, "  s{step}: &s{step} {{ <<: *scale, input: s{} }}", step - 1).unwrap();
    }
    assert_eq!(graph(&text).steps().len(), 10_000);
}

#[test]
fn a_long_cycle_is_shown_in_short() {
    let step = |at| format!("s{at}: {{ transform: log, input: s{} }}\n", (at + 1) % 5_000);
    let found = mistakes(&with_steps(&(0..5_000).map(step).collect::<String>()));
    assert!(found.contains("`s11` -> 4988 more -> `s0`") && found.lines().count() == 1, "{found}");
}

#[test]
fn thousands_of_steps_may_be_commented_out() {
    let text = format!("{START}  s1:\n{}    source: b.csv\n", "    # old: step\n".repeat(3_000));
    assert_eq!(graph(&text).steps().len(), 2);
}
