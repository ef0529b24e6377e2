//! The files that scripts write, by where they lie.

use std::path::{Path, PathBuf};

use crate::path::{get_parent_directory, resolve_uri};
use crate::python::context::CallContext;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::environment::Writers;
use crate::python::project::layout::{CandidatePaths, get_project_root};

fn key(path: &Path, part: Symbol) -> String {
    format!("{}\0{:x}", path.display(), part.id)
}

pub fn get_candidate_paths<'a>(cx: &CallContext<'a>, written: &str) -> CandidatePaths {
    let (directory, written) = (&cx.process.directory, written.trim_start_matches("./"));
    if written.contains("://") || written.starts_with("dbfs:") {
        // Any script of the project can write to an object store.
        let (workspace, own) = (cx.environment.workspace, cx.process.project_directory.as_path());
        let above = workspace.directory(own).above(workspace);
        let checked =
            Some(workspace.here()).filter(|here| own.starts_with(here) && here.parent().is_some());
        let scope = get_project_root(&above).or(checked).unwrap_or(own).to_owned();
        return CandidatePaths { likely: resolve_uri(directory, written), beside: None, scope };
    }
    if cx.process.is_directory_known {
        // The code may change to any directory, and that is no reason to search it.
        let scope = cx.process.project_directory.clone();
        return CandidatePaths { likely: resolve_uri(directory, written), beside: None, scope };
    }
    cx.environment.workspace.places(get_parent_directory(&cx.process.script), directory, written)
}

/// An identity for a path that is not known, which no other script shares.
pub fn get_unknown_path_symbol<'a>(cx: &CallContext<'a>, path: &Value<'a>) -> Symbol {
    cx.get_symbol(path).with(cx.process.number)
}

/// One name for the rows of a file, however each script spells its path.
pub fn get_file_source_name<'a>(cx: &mut CallContext<'a>, written: &str) -> String {
    let place = get_candidate_paths(cx, written).likely;
    if let Some(name) = cx.session.artifacts.names.get(&place) {
        return name.clone();
    }
    let within =
        place.strip_prefix(&cx.process.directory).ok().filter(|_| Path::new(written).has_root());
    let name = within.map_or(written.trim_start_matches("./").into(), |path| {
        path.to_string_lossy().replace('\\', "/")
    });
    let is_free = cx.session.artifacts.taken.insert(name.clone());
    let name = if is_free {
        name
    } else {
        format!("{name}#{:x}", Symbol::of(cx.session.artifacts.names.len()).id)
    };
    cx.session.artifacts.names.insert(place, name.clone());
    name
}

fn store_artifact<'a>(cx: &mut CallContext<'a>, key: &str, value: Value<'a>) {
    let (key, scope) = (
        cx.intern(key),
        *cx.session.artifacts.scope.get_or_insert_with(|| cx.heap.new_scope(None)),
    );
    cx.heap.bind(scope, key, value.clone());
    cx.session.artifacts.last.insert(key, value);
}

fn load_artifact<'a>(cx: &CallContext<'a>, key: &str) -> Option<Value<'a>> {
    cx.heap
        .own(cx.session.artifacts.scope?, key)
        .or_else(|| cx.session.artifacts.last.get(key))
        .cloned()
}

/// Writes a value to a file, or to a `part` of it such as a sheet.
pub fn save_value<'a>(cx: &mut CallContext<'a>, path: &Value<'a>, part: Symbol, value: Value<'a>) {
    let Some(written) = path.text() else {
        return store_artifact(
            cx,
            &key(Path::new(""), get_unknown_path_symbol(cx, path).and(part)),
            value,
        );
    };
    for place in get_candidate_paths(cx, written).all() {
        save_at(cx, place, part, value.clone());
    }
}

fn save_at<'a>(cx: &mut CallContext<'a>, place: &Path, part: Symbol, value: Value<'a>) {
    store_artifact(cx, &key(place, part), value);
    cx.session.artifacts.written.insert(place.to_owned());
}

/// The files that have been written under `directory`, relative to it and in order.
pub fn list_written_under(cx: &CallContext<'_>, directory: &Path) -> Vec<PathBuf> {
    let written = cx.session.artifacts.written.iter().filter(|_| directory.extension().is_none());
    let names =
        written.filter_map(|path| path.strip_prefix(directory).ok().filter(|_| path != directory));
    let mut names: Vec<_> = names.map(Path::to_owned).collect();
    names.sort();
    names
}

/// Copies a file, or the files that have been written under the directory `from`.
pub fn copy_file<'a>(cx: &mut CallContext<'a>, from: &Path, to: &Path) {
    for name in &list_written_under(cx, from) {
        if let Some(value) = load_artifact(cx, &key(&from.join(name), Symbol::default())) {
            save_at(cx, &to.join(name), Symbol::default(), value);
        }
    }
    let into_directory = to.extension().is_none() && from.extension().is_some();
    let to =
        from.file_name().filter(|_| into_directory).map_or(to.to_owned(), |name| to.join(name));
    match load_artifact(cx, &key(from, Symbol::default())) {
        Some(value) => save_at(cx, &to, Symbol::default(), value),
        None => {
            let name = get_file_source_name(cx, &from.to_string_lossy());
            cx.session.artifacts.outputs.remove(&to);
            cx.session.artifacts.names.insert(to, name);
        }
    }
}

fn find_saved_at<'a>(
    cx: &mut CallContext<'a>,
    places: &CandidatePaths,
    part: Symbol,
) -> Option<Value<'a>> {
    let (place, value) =
        places.all().find_map(|place| Some((place, load_artifact(cx, &key(place, part))?)))?;
    cx.session.artifacts.read.push(place.clone());
    Some(value)
}

/// What has been written to a file so far.
pub fn find_saved<'a>(
    cx: &mut CallContext<'a>,
    path: &Value<'a>,
    part: Symbol,
) -> Option<Value<'a>> {
    cx.session.artifacts.scope?;
    match path.text() {
        Some(written) => find_saved_at(cx, &get_candidate_paths(cx, written), part),
        None => load_artifact(cx, &key(Path::new(""), get_unknown_path_symbol(cx, path).and(part))),
    }
}

/// What a file holds. If another script of the project writes it, that script runs first.
pub fn read_contents<'a>(
    cx: &mut CallContext<'a>,
    path: &Value<'a>,
    part: Symbol,
) -> Option<Value<'a>> {
    if let Some(value) = find_saved(cx, path, part) {
        return Some(value);
    }
    let is_later_stage = cx.process.invocation.is_some() && cx.session.scripts.len() > 1;
    if is_later_stage && path.text().is_none() && !cx.session.artifacts.written.is_empty() {
        cx.record_unreadable_input(
            "this path is not known, so the file is read as new data".into(),
        );
    }
    let written =
        path.text().filter(|written| !cx.session.is_output_probe && !is_web_address(written))?;
    let (places, outputs) = (get_candidate_paths(cx, written), &cx.session.artifacts.outputs);
    let mut around = places.likely.ancestors().take_while(|_| !outputs.is_empty());
    if let Some(remark) = around.find_map(|path| outputs.get(path)) {
        let remark = remark.clone()?;
        cx.record_unreadable_input(format!("`{written}` {remark}"));
        return None;
    }
    // Kaggle mounts its data there, and no script can write to it.
    if written.starts_with("/kaggle/input/")
        || (written.starts_with("../input/") && !is_in_project(&places))
    {
        return None;
    }
    if cx.environment.writers == Writers::Later {
        cx.session.artifacts.deferred_reads.push(places);
        return None;
    }
    cx.driver.run_writer(cx, &places, written);
    find_saved_at(cx, &places, part)
}

fn is_web_address(path: &str) -> bool {
    path.split_once("://").is_some_and(|(scheme, _)| ["http", "https", "ftp"].contains(&scheme))
}

fn is_in_project(places: &CandidatePaths) -> bool {
    places.likely.starts_with(&places.scope)
}
