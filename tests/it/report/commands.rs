//! Arguments, exit codes and limits.

use foldlint::internal::report::review::markdown::MAX_BYTES;

use super::{FRAUD, NESTED, leaky, printed};
use crate::support::Sandbox;

#[test]
fn the_comment_for_a_nested_pipeline() {
    insta::assert_snapshot!(printed("report", "markdown", NESTED));
}

#[test]
fn the_ending_of_the_output_picks_the_format() {
    let sandbox = Sandbox::with(&[("p.yaml", FRAUD)]);
    for (command, file, start) in [
        ("report", "r.html", "<!DOCTYPE html>"),
        ("report", "r.MD", "## ❌ foldlint: 1 error"),
        ("graph", "g.svg", "<svg xmlns"),
        ("graph", "g.dot", "digraph"),
        ("graph", "g.txt", "flowchart"),
    ] {
        assert_eq!(sandbox.run(&[command, "p.yaml", "-o", file]).exits(0).stdout, "");
        assert!(sandbox.read(file).starts_with(start), "{file}");
    }
}

#[test]
fn an_input_is_never_replaced() {
    let sandbox = Sandbox::with(&[("p.yaml", FRAUD)]);
    for command in ["report", "graph"] {
        sandbox.run(&[command, "-o", "./p.yaml"]).exits(2).says("would replace");
        sandbox.run(&[command, "-o", "no/folder.txt"]).exits(2).says("cannot be written");
    }
    assert_eq!(sandbox.read("p.yaml"), FRAUD);
}

#[test]
fn a_broken_file_is_named_beside_the_others() {
    let sandbox = Sandbox::with(&[("a.yaml", "foldlint: 1\nsteps: [\n"), ("b.yaml", FRAUD)]);
    for format in ["html", "markdown"] {
        let output = sandbox.run(&["report", "--format", format]).exits(2);
        assert!(["Not checked", "a.yaml", "balanced"].iter().all(|it| output.stdout.contains(it)));
        assert!(output.stderr.contains("a.yaml"));
    }
    assert_eq!(sandbox.run(&["graph", "a.yaml"]).exits(2).says("a.yaml").stdout, "");
    sandbox.run(&["graph"]).exits(2).says("found 2 pipelines");
}

#[test]
fn a_rule_that_is_switched_off_still_spoils_its_score() {
    let sandbox = Sandbox::with(&[("p.yaml", FRAUD)]);
    let args = ["report", "--format", "markdown", "--ignore", "resample-before-split"];
    let output = sandbox.run(&args).exits(0).says("**Suppressed**").says("**Switched off:**");
    assert!(!output.stdout.contains("rustworthy"));
}

#[test]
fn a_comment_fits_and_says_what_it_leaves_out() {
    let sandbox = Sandbox::new();
    for at in 0..40 {
        sandbox.write(format!("p{at}.yaml"), leaky(20));
    }
    let output = sandbox.run(&["report", "--format", "markdown"]).exits(0);
    assert!(output.stdout.len() <= MAX_BYTES);
    assert_eq!(
        output.stdout.matches("<details").count(),
        output.stdout.matches("</details>").count()
    );
    output.says("All 800 scores are inflated").says("and 785 more").says("and 25 more");
}

#[test]
fn ten_thousand_steps_make_a_page_that_lists_every_finding() {
    let page = printed("report", "html", &leaky(2_500));
    assert_eq!(page.matches("<details class=\"finding").count(), 2_500);
    assert!(page.contains("13 of 10001 steps are drawn") && page.len() < 8 << 20);
}
