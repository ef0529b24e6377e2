//! Tells, without parsing, whether a file may do machine learning.

use memchr::memmem;

use crate::catalog::Catalog;

/// For a file that can't be read far enough to find its imports.
pub fn mentions_library(bytes: &[u8], catalog: &Catalog) -> bool {
    catalog.learning_libraries().any(|library| memmem::find(bytes, library.as_bytes()).is_some())
}

/// Whether the code follows the estimator protocol, whatever it imports.
pub fn fits_something(code: &str) -> bool {
    memmem::find_iter(code.as_bytes(), b".fit").any(|at| {
        let rest = &code[at + ".fit".len()..];
        opens_call(rest.trim_prefix("_transform").trim_prefix("_resample"))
    })
}

/// Whether the text after a name makes it a call.
pub fn opens_call(rest: &str) -> bool {
    rest.trim_start_matches([' ', '\t']).starts_with('(')
}
