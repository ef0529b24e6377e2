//! The status line of a slow run. `script` provides the terminal.
#![cfg(target_os = "linux")]

use super::CLEAN;
use crate::support::Sandbox;

#[test]
fn a_slow_run_shows_a_status_line_only_on_a_terminal() {
    let sandbox = Sandbox::with(&[("a.yaml", CLEAN), ("terminal.log", "")]);
    // Both runs block on a pipe until the one on the terminal has shown its status.
    let script = "mkfifo b.yaml c.yaml; export TERM=xterm
        foldlint check a.yaml c.yaml 2> stderr.log &
        script -qefc 'foldlint check a.yaml b.yaml' terminal.log > /dev/null &
        timeout 60 sh -c 'until grep -q Checking terminal.log; do sleep 0.1; done'
        timeout 60 tee b.yaml c.yaml < a.yaml; wait";
    sandbox.shell(script).exits(0);
    let log = sandbox.read("terminal.log");
    assert!(log.contains("\rChecking 0/1 files ("), "{log:?}");
    let (_, after_erasure) = log.rsplit_once("\r\x1b[K").expect("the status line is not erased");
    assert!(after_erasure.contains("No findings") && !after_erasure.contains("Checking"));
    assert_eq!(sandbox.read("stderr.log"), "");
}
