//! The command: files, patches and exit codes.

use std::fs;

use crate::support::Sandbox;

const LEAKY: &str = "\
foldlint: 1
steps:
  d: { source: a.csv, target: y, minority: 0.01 }
  h: { split: random, input: d }
  m: { train: SVC, input: h.train }
  e: { evaluate: m, input: h.test }
";

fn repaired() -> String {
    LEAKY.replace("input: d }", "input: d, stratify: true }")
}

#[test]
fn it_rewrites_once_and_keeps_the_byte_order_mark() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let sandbox = Sandbox::with(&[("a.yaml", &windows(LEAKY))]);
    sandbox.run(&["fix", "a.yaml"]).exits(0).says("unstratified-split: gave `h` `stratify: true`");
    assert_eq!(sandbox.read("a.yaml"), windows(&repaired()));
    sandbox.run(&["fix", "a.yaml"]).exits(0).says("Made 0 repairs");
    assert_eq!(sandbox.read("a.yaml"), windows(&repaired()));
}

#[test]
fn a_diff_is_a_patch_and_writes_nothing() {
    let sandbox = Sandbox::with(&[("a.yaml", LEAKY)]);
    let output = sandbox.run(&["fix", "--diff", "."]).exits(1).says("Would make 1 repair");
    assert!(output.stdout.starts_with("--- a/a.yaml\n+++ b/a.yaml\n@@ -1,6 +1,6 @@\n"));
    assert!(output.stdout.contains("\n+  h: { split: random, input: d, stratify: true }\n"));
    assert_eq!(sandbox.read("a.yaml"), LEAKY);
}

#[test]
fn findings_without_a_fix_are_listed() {
    let sandbox = Sandbox::with(&[("a.yaml", &LEAKY.replace("h.train", "d"))]);
    sandbox.run(&["fix", "a.yaml"]).exits(1).says("a.yaml:5:3: train-test-overlap is not fixed");
}

#[test]
fn findings_that_the_team_has_accepted_are_left_alone() {
    let ignored = LEAKY.replace("d }", "d }  # foldlint: ignore[unstratified-split] many rows");
    let sandbox = Sandbox::with(&[("a.yaml", &ignored), ("b.yaml", LEAKY)]);
    sandbox.run(&["fix", "a.yaml"]).exits(0);
    sandbox.run(&["fix", "b.yaml", "--ignore", "unstratified-split"]).exits(0);
    assert_eq!((sandbox.read("a.yaml"), sandbox.read("b.yaml")), (ignored, LEAKY.into()));
}

#[test]
fn files_that_cannot_be_repaired_do_not_stop_the_others() {
    let broken = LEAKY.replace("target", "tagret");
    let sandbox = Sandbox::with(&[("a.yaml", &broken), ("c.yaml", LEAKY)]);
    let wide: Vec<_> =
        format!("\u{feff}{LEAKY}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("b.yaml", &wide);
    sandbox.run(&["fix", "."]).exits(2).says("did you mean `target`?").says("writes only UTF-8");
    assert_eq!((sandbox.read("a.yaml"), sandbox.read("c.yaml")), (broken, repaired()));
    assert_eq!(fs::read(sandbox.path("b.yaml")).unwrap(), wide);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::with(&[("real/a.yaml", LEAKY), ("locked.yaml", LEAKY)]);
    let chmod =
        |path, mode| fs::set_permissions(sandbox.path(path), PermissionsExt::from_mode(mode));
    chmod("real/a.yaml", 0o640).and(chmod("locked.yaml", 0o444)).unwrap();
    symlink("real/a.yaml", sandbox.path("link.yaml")).unwrap();
    sandbox.run(&["fix", "link.yaml", "locked.yaml"]).exits(2).says("Made 1 repair");
    assert!(sandbox.path("link.yaml").is_symlink());
    assert_eq!(
        (sandbox.read("real/a.yaml"), sandbox.read("locked.yaml")),
        (repaired(), LEAKY.into())
    );
    assert_eq!(
        fs::metadata(sandbox.path("real/a.yaml")).unwrap().permissions().mode() & 0o777,
        0o640
    );
    assert_eq!(fs::read_dir(sandbox.path("real")).unwrap().count(), 1);
}
