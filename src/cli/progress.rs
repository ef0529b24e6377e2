//! A status line on standard error for a run that is slow.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::output::supports_escapes;
use crate::project::Progress;

const INITIAL_DELAY: Duration = Duration::from_secs(1);
const REFRESH_INTERVAL: Duration = Duration::from_millis(100);
const ERASE_TO_LINE_END: &str = "\x1b[K";

/// Calls `work`. If standard error is a terminal, shows `progress` there from [`INITIAL_DELAY`] on,
/// and erases it before returning.
pub fn show_progress<R>(progress: &Progress, work: impl FnOnce() -> R) -> R {
    if !supports_escapes(&io::stderr()) {
        return work();
    }
    thread::scope(|scope| {
        // Dropping the sender, on return or in a panic, stops the thread.
        let (_sender, receiver) = mpsc::channel();
        // The run does not need the thread, so a failure to start it is ignored.
        _ = thread::Builder::new().spawn_scoped(scope, move || draw_status(progress, &receiver));
        work()
    })
}

fn draw_status(progress: &Progress, stop_signal: &Receiver<()>) -> io::Result<()> {
    let start = Instant::now();
    let mut timeout = INITIAL_DELAY;
    while stop_signal.recv_timeout(timeout) == Err(RecvTimeoutError::Timeout) {
        let ((started, discovered), seconds) = (progress.get_counts(), start.elapsed().as_secs());
        let status = match progress.get_table_progress().get_percentage() {
            Some(percentage) => format!("\rReading a table: {percentage}% ({seconds} s)"),
            None if discovered == 0 => format!("\rWorking ({seconds} s)"),
            None => format!("\rChecking {started}/{discovered} files ({seconds} s)"),
        };
        io::stderr().write_all((status + ERASE_TO_LINE_END).as_bytes())?;
        timeout = REFRESH_INTERVAL;
    }
    if timeout == REFRESH_INTERVAL {
        write!(io::stderr(), "\r{ERASE_TO_LINE_END}")?;
    }
    Ok(())
}
