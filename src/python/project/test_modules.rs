//! Recognises pytest and unittest modules, which are no entry points.

use std::path::Path;

use crate::path::get_parent_directory;
use crate::python::project::module::is_notebook;
use crate::python::syntax::prescan::Import;

/// The name alone does not decide, because `test_model.py` may evaluate a model.
pub fn is_test_module(path: &Path, code: &str, imports: &[Import<'_>]) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let has_test_name = stem.starts_with("test_")
        || stem.ends_with("_test")
        || ["tests", "conftest"].contains(&&*stem);
    let is_in_test_directory =
        ["test", "tests"].iter().any(|name| get_parent_directory(path).ends_with(name));
    if is_notebook(path) || !(has_test_name || is_in_test_directory) {
        return false;
    }
    let imports_framework = imports.iter().any(|import| {
        ["pytest", "unittest"].contains(&import.library()) || import.module == "absl.testing"
    });
    imports_framework || (has_test_function(code) && !code.contains("__main__"))
}

/// Whether the code defines a `test_` function that asserts something, and never calls it.
fn has_test_function(code: &str) -> bool {
    let definitions = code.split("def test_").skip(1);
    let name = definitions.filter_map(|rest| rest.split('(').next()).next();
    name.is_some_and(|name| {
        code.contains("assert") && code.matches(&format!("test_{name}(")).count() == 1
    })
}
