//! Work on every core.

use std::panic::{self, AssertUnwindSafe};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{io, thread};

/// The stack that a thread needs to read the deepest code within the limits.
const STACK_BYTES: usize = 256 << 20;

/// Asking reads several of the system's files.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

/// Maps `items` in order, on threads whose stacks are deep enough for the front ends.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> io::Result<Vec<R>> {
    share(items, &work, threads(items.len()), || thread::Builder::new().stack_size(STACK_BYTES))
}

/// The same for work that needs little stack. It takes `per_thread` items to be worth a thread.
pub fn map_light<T: Sync, R: Send>(
    items: &[T],
    per_thread: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let threads = threads(items.len() / per_thread);
    let shared = (threads > 1).then(|| share(items, &work, threads, thread::Builder::new).ok());
    shared.flatten().unwrap_or_else(|| items.iter().map(work).collect())
}

fn threads(most: usize) -> usize {
    if most > 1 { CORES.min(most) } else { most }
}

/// It fails only if no thread starts. The caller takes no part: while it is busy, Linux may leave a
/// new thread waiting behind it for longer than the work takes.
fn share<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    threads: usize,
    builder: fn() -> thread::Builder,
) -> io::Result<Vec<R>> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        claimed.map_while(|at| Some((at, work(items.get(at)?)))).collect::<Vec<_>>()
    };
    thread::scope(|scope| {
        let mut handles = Vec::new();
        for _ in 0..threads {
            match builder().spawn_scoped(scope, worker) {
                Ok(handle) => handles.push(handle),
                Err(error) if handles.is_empty() => return Err(error),
                // Under a limit on address space, the threads that did start do all the work.
                Err(_) => break,
            }
        }
        let mut results = Vec::with_capacity(items.len());
        for handle in handles {
            results.extend(handle.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results.sort_unstable_by_key(|(at, _)| *at);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    })
}

/// Runs `work`, and turns a panic into its message.
pub fn catch_panic<R>(work: impl FnOnce() -> R) -> Result<R, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|cause| {
        let literal = cause.downcast_ref::<&str>().copied();
        let formatted = cause.downcast_ref::<String>().map(String::as_str);
        literal.or(formatted).unwrap_or("no message").to_owned()
    })
}
