//! The project's own modules. One is read only once something in it is used.
//!
//! As a value, a module is the import `\0PATH`, and a name that is yet to be fetched from it is
//! `\0PATH\0NAME`. No library's name and no path holds that character.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::graph::{GapKind, GapScope};
use crate::limits::{MAX_MODULES, MAX_MODULES_OF_HELPER};
use crate::path::get_parent_directory;
use crate::python::context::CallContext;
use crate::python::context::annotations::register_comments;
use crate::python::context::gaps::Limit;
use crate::python::domain::scopes::ScopeId;
use crate::python::domain::site::Code;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::project::layout::is_library;
use crate::python::project::module::Module;
use crate::python::semantics::statements::execute_top_level;
use crate::python::syntax::prescan;
use crate::python::syntax::program::Program;
use crate::python::syntax::queries::has_effects;
use crate::text::{Document, FileId};

const MARK: char = '\0';

pub fn is_local(path: &str) -> bool {
    path.starts_with(MARK)
}

pub fn get_module_import<'a>(cx: &CallContext<'a>, module: &Path) -> &'a str {
    cx.intern(&format!("{MARK}{}", module.display()))
}

/// The project's modules that the parts of an imported name stand for.
pub fn import_local<'a>(cx: &mut CallContext<'a>, name: &str) -> Option<Vec<&'a str>> {
    if is_library(name, cx.catalog) {
        return None;
    }
    let workspace = cx.environment.workspace;
    let file = cx.session.paths.get(cx.site.span.file.0 as usize)?;
    let added = cx.process.search_path.iter().map(|directory| workspace.directory(directory));
    let mut roots: Vec<_> = added.chain(workspace.roots(get_parent_directory(file))).collect();
    if *file != cx.process.script {
        roots.extend(workspace.roots(get_parent_directory(&cx.process.script)));
    }
    if cx.process.is_directory_known {
        roots.push(workspace.directory(&cx.process.directory));
    }
    let way = workspace.locate(name, get_parent_directory(file), &roots, cx.catalog)?;
    // A script that has the name of a library means the library.
    if way.last() == Some(file) {
        return None;
    }
    if let Some(file) =
        way.last().and_then(|module| workspace.file_of(module)).filter(|_| !cx.session.is_helper)
    {
        let module = workspace.module(&file, cx.catalog);
        let matters = || {
            workspace.reaches_learning(&module, cx.catalog)
                || workspace.reaches_writing(&module, cx.catalog)
        };
        let is_run_by_import = cx.site.span.file == cx.process.file
            && prescan::has_top_level_effects(module.code())
            && matters()
            && module
                .program()
                .is_ok_and(|program| program.blocks.iter().any(|block| has_effects(&block.body)));
        if is_run_by_import || module.changes_search_path {
            load_module(cx, file);
        }
    }
    Some(way.iter().map(|module| get_module_import(cx, module)).collect())
}

/// `from module import name`, to be fetched when it is used.
pub fn create_pending_member<'a>(cx: &CallContext<'a>, module: &str, name: &str) -> Value<'a> {
    Value::Import(cx.intern(&format!("{module}{MARK}{name}")))
}

/// What an imported name is, if the project or the command line says. `None` for a library or a module.
pub fn resolve_import<'a>(cx: &mut CallContext<'a>, path: &'a str) -> Option<Value<'a>> {
    if !is_local(path) {
        return cx.library.resolve_import(cx, path);
    }
    let (module, name) = path.strip_prefix(MARK)?.split_once(MARK)?;
    Some(get_module_member(cx, &path[..=module.len()], name))
}

/// `module.name`.
pub fn get_module_member<'a>(
    cx: &mut CallContext<'a>,
    module: &'a str,
    name: &'a str,
) -> Value<'a> {
    find_member(cx, vec![(module, name)]).unwrap_or_else(|| {
        let path = cx.environment.workspace.shown(Path::new(&module[1..])).display();
        let message = format!("the definition of `{name}` was not found in `{path}`");
        let gap = cx.record_gap(
            GapKind::UnresolvedImport,
            GapScope::Nodes,
            message,
            "define or import it at the top level of that module",
        );
        cx.resolve(Value::Unknown(Symbol::of((module, name)).with_gap(gap)))
    })
}

/// A name that the present module has from `from module import *`.
pub fn find_starred_member<'a>(
    cx: &mut CallContext<'a>,
    scope: ScopeId,
    name: &'a str,
) -> Option<Value<'a>> {
    let stars = cx.session.stars.get(&cx.heap.enclosing(scope).last()?)?;
    find_member(cx, stars.iter().map(|&module| (module, name)).collect())
}

/// Follows re-exports and star imports, the last of `pending` first, to where a name is defined.
fn find_member<'a>(
    cx: &mut CallContext<'a>,
    mut pending: Vec<(&'a str, &'a str)>,
) -> Option<Value<'a>> {
    let (mut seen, mut submodule) = (FxHashSet::default(), None);
    while let Some((module, name)) = pending.pop() {
        if !seen.insert((module, name)) || !cx.consume_fuel() {
            continue;
        }
        let inner = cx.environment.workspace.submodule(Path::new(&module[1..]), name);
        submodule = submodule.or(inner);
        let Some(scope) = get_module_scope(cx, module) else { continue };
        match cx.heap.own(scope, name) {
            Some(&Value::Import(path)) if is_local(path) && path[1..].contains(MARK) => {
                pending.extend(path.rsplit_once(MARK));
            }
            Some(value) => return Some(cx.resolve(value.clone())),
            None if submodule.is_some() => break,
            None => pending.extend(
                cx.session.stars.get(&scope).into_iter().flatten().map(|&star| (star, name)),
            ),
        }
    }
    submodule.map(|module| Value::Import(get_module_import(cx, &module)))
}

/// The names of a module or a package, once it has run.
pub fn get_module_scope<'a>(cx: &mut CallContext<'a>, module: &str) -> Option<ScopeId> {
    load_module(cx, cx.environment.workspace.file_of(Path::new(module.strip_prefix(MARK)?))?)
}

fn load_module<'a>(cx: &mut CallContext<'a>, file: PathBuf) -> Option<ScopeId> {
    if let Some(known) = cx.process.modules.get(&file) {
        return *known;
    }
    let is_brief = cx.session.is_helper || cx.session.is_output_probe;
    let limit = if is_brief { MAX_MODULES_OF_HELPER } else { MAX_MODULES };
    if cx.process.modules.len() > limit {
        cx.exceed_limit(Limit::Modules);
        return None;
    }
    let module = cx.environment.workspace.module(&file, cx.catalog);
    match module.program() {
        Ok(program) if cx.enter() => {
            let scope = cx.run_detached(|cx| run_module(cx, &module, program, "module", |_, _| ()));
            cx.leave();
            Some(scope)
        }
        Ok(_) => None,
        Err(problem) => {
            cx.session.has_learning |= module.learns;
            cx.process.modules.insert(file, None);
            let message = format!("`{}` {}", module.display_path.display(), problem.message);
            cx.record_gap(
                GapKind::UnreadableInput,
                GapScope::EntryPoint,
                message,
                "correct the module, so that it can be analysed",
            );
            None
        }
    }
}

/// Makes a document part of the graph. True if it is new there.
pub fn register_document<'a>(
    cx: &mut CallContext<'a>,
    path: &Path,
    document: &Arc<Document>,
) -> (FileId, bool) {
    if let Some(&file) = cx.session.files.get(path) {
        return (file, false);
    }
    let file = FileId(cx.session.paths.len() as u32);
    // The graph is made with its first document.
    if file != FileId::default() {
        cx.builder.add_document(document.clone());
    }
    cx.session.paths.push(path.to_owned());
    cx.session.files.insert(path.to_owned(), file);
    (file, true)
}

/// Runs a module's top level in a new scope, with `name` as its `__name__`. `after_block` also runs before the first block.
pub fn run_module<'a>(
    cx: &mut CallContext<'a>,
    module: &Module,
    program: Arc<Program>,
    name: &'a str,
    after_block: fn(&mut CallContext<'a>, ScopeId),
) -> ScopeId {
    let scope = cx.heap.new_scope(None);
    let path = cx.intern(&module.path.to_string_lossy().replace('\\', "/"));
    cx.heap.bind(scope, "__file__", Value::Str(path));
    cx.heap.bind(scope, "__name__", Value::Str(name));
    run_in_scope(cx, module, program, scope, after_block);
    scope
}

/// Runs a module's top level in `scope`, which is the caller's own for `%run`.
pub fn run_in_scope<'a>(
    cx: &mut CallContext<'a>,
    module: &Module,
    program: Arc<Program>,
    scope: ScopeId,
    after_block: fn(&mut CallContext<'a>, ScopeId),
) {
    let program: &'a Program = cx.arena.programs.alloc(program);
    let (file, is_new) = register_document(cx, &module.path, &program.document);
    // It is registered before it runs, so that a cycle of imports ends.
    cx.process.modules.insert(module.path.clone(), Some(scope));
    if is_new {
        register_comments(cx, program, file);
    }
    cx.session.has_learning |= module.learns;
    if module.path == cx.process.script {
        cx.process.file = file;
    }
    cx.add_fuel(program.document.text.len());
    after_block(cx, scope);
    for block in &program.blocks {
        execute_top_level(cx, Code::of(program, block, file), scope, &block.body);
        after_block(cx, scope);
    }
}
