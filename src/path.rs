//! Paths in a form that can be compared.

use std::path::{self, Component, Path, PathBuf};

/// The path from the root, without `.` and `..`. Links stay as they are, so that a linked directory
/// belongs to the project that links it.
pub fn absolute(path: &Path) -> PathBuf {
    // Most paths have been through here before, and taking one apart is slow.
    let bytes = path.as_os_str().as_encoded_bytes();
    let is_odd = |pair: &[u8]| matches!(pair, b"//" | b"/.");
    if cfg!(unix) && path.has_root() && !bytes.ends_with(b"/") && !bytes.windows(2).any(is_odd) {
        return path.to_owned();
    }
    let path = if bytes.is_empty() { Path::new(".") } else { path };
    follow(PathBuf::new(), path::absolute(path).as_deref().unwrap_or(path))
}

fn follow(mut from: PathBuf, way: &Path) -> PathBuf {
    from.reserve(way.as_os_str().len() + 1);
    for part in way.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = from.pop(),
            _ => from.push(part),
        }
    }
    from
}

/// Where a path that stands in a user's file leads from `base`, whichever slashes it has.
pub fn resolve(base: &Path, written: &str) -> PathBuf {
    follow(absolute(base), written.replace('\\', "/").as_ref())
}

/// As [`resolve`], but the URI of an object store leads to one location from any `base`.
pub fn resolve_uri(base: &Path, written: &str) -> PathBuf {
    let Some((scheme, rest)) = written.split_once(":/").filter(|parts| parts.0.len() > 1) else {
        return resolve(base, written);
    };
    let root = match scheme {
        "file" => "",
        "dbfs" => "dbfs",
        "s3a" | "s3n" => "s3:",
        "gcs" => "gs:",
        _ => &written[..=scheme.len()],
    };
    resolve(base, &format!("/{root}/{rest}"))
}

/// The directory that holds `path`, or the root itself.
pub fn get_parent_directory(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The working directory.
pub fn get_current_directory() -> PathBuf {
    absolute(Path::new("."))
}

/// The way from the absolute directory `base` to `path`. It is empty if they are the same.
pub fn get_relative_path(path: &Path, base: &Path) -> PathBuf {
    let path = absolute(path);
    let shared = path.components().zip(base.components()).take_while(|(a, b)| a == b).count();
    let up = base.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(path.components().skip(shared)).collect()
}

/// The same as text, with `/` on every system. A name that is not UTF-8 can't be opened by it.
pub fn relative(path: &Path, base: &Path) -> String {
    get_relative_path(path, base)
        .iter()
        .map(|part| part.to_string_lossy())
        .collect::<Vec<_>>()
        .join("/")
}
