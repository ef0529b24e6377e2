//! Import statements and undefined names. A library's names stay dotted paths for the catalog.

use ruff_python_ast::{self as ast};

use crate::catalog::{Kind, library_of, names};
use crate::graph::{GapKind, GapScope};
use crate::python::context::CallContext;
use crate::python::domain::scopes::ScopeId;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::Value;
use crate::python::project::layout::PACKAGE_FILE;
use crate::python::semantics::Evaluator;
use crate::python::semantics::classes::load_attribute;
use crate::python::semantics::modules::{
    create_pending_member, find_starred_member, get_module_import, import_local, is_local,
};

#[rustfmt::skip]
fn is_builtin(name: &str) -> bool {
    matches!(name,
        "__import__" | "abs" | "all" | "any" | "bin" | "bool" | "bytes" | "callable" | "chr" | "dict"
        | "dir" | "display" | "divmod" | "enumerate" | "eval" | "exec" | "exit" | "filter" | "float"
        | "format" | "frozenset" | "get_ipython" | "getattr" | "globals" | "hasattr" | "hash" | "hex"
        | "id" | "input" | "int" | "isinstance" | "issubclass" | "iter" | "len" | "list" | "locals"
        | "map" | "max" | "min" | "next" | "object" | "open" | "ord" | "pow" | "print" | "quit"
        | "range" | "repr" | "reversed" | "round" | "set" | "setattr" | "slice" | "sorted" | "str"
        | "sum" | "super" | "tuple" | "type" | "vars" | "zip"
    )
}

pub fn join_dotted<'a>(cx: &CallContext<'a>, module: &str, name: &str) -> &'a str {
    cx.intern_all(&[module, ".", name])
}

fn create_module_value<'a>(cx: &mut CallContext<'a>, module: &'a str) -> Value<'a> {
    let library = library_of(module);
    if !cx.catalog.knows_library(library) {
        cx.process.unknown_import_count += usize::from(!is_local(module));
    } else if cx.catalog.call(library).is_some_and(|entry| entry.kind == Kind::Inert) {
        return Value::Inert;
    }
    Value::Import(module)
}

/// The module or object with the dotted `name`.
pub fn resolve_qualified_name<'a>(cx: &mut CallContext<'a>, name: &'a str) -> Value<'a> {
    let ends = std::iter::once(name.len()).chain(name.rmatch_indices('.').map(|dot| dot.0));
    for end in ends.filter(|&end| end > 0) {
        if let Some(module) = import_local(cx, &name[..end]).and_then(|mut modules| modules.pop()) {
            let attributes = name[end..].split('.').skip(1);
            return attributes
                .fold(Value::Import(module), |owner, name| load_attribute(cx, owner, name));
        }
    }
    let value = create_module_value(cx, name);
    cx.resolve(value)
}

/// A name that the program has not bound in `scope`.
pub fn resolve_undefined<'a>(cx: &mut CallContext<'a>, scope: ScopeId, name: &'a str) -> Value<'a> {
    if is_builtin(name) {
        return Value::Import(name);
    }
    if let Some(value) = find_starred_member(cx, scope, name) {
        return value;
    }
    // A snippet or a skipped cell may leave the customary imports out.
    if let Some(module) =
        names::CUSTOMARY_IMPORTS.iter().find_map(|it| it.strip_suffix(name)?.strip_suffix(" as "))
    {
        return create_module_value(cx, module);
    }
    let starred: Vec<_> =
        cx.process.star_imports.iter().rev().map(|module| join_dotted(cx, module, name)).collect();
    let mut implied = names::IMPLIED_LIBRARIES.iter().map(|library| join_dotted(cx, library, name));
    if let Some(path) =
        cx.catalog.likeliest(&starred).or_else(|| implied.find(|path| cx.catalog.lists(path)))
    {
        return cx.resolve(Value::Import(path));
    }
    let help = "import it by name from a module of the project or from a library in the catalog";
    let gap = cx.record_gap(
        GapKind::UnresolvedImport,
        GapScope::Nodes,
        format!("the definition of `{name}` was not found"),
        help,
    );
    cx.resolve(Value::Unknown(Symbol::of(name).with_gap(gap)))
}

impl<'a> Evaluator<'_, 'a> {
    /// The project's modules that the parts of `name` stand for. A stub imports only libraries.
    fn find_local_modules(&mut self, name: &str) -> Option<Vec<&'a str>> {
        if self.code.is_stub { None } else { import_local(self.cx, name) }
    }

    /// The submodule that `from package import name` binds in that package's own `__init__.py`.
    fn find_own_submodule(&mut self, package: &str, name: &str) -> Option<&'a str> {
        let file = self.cx.session.paths.get(self.code.file.0 as usize)?;
        let directory = file.parent().filter(|_| file.ends_with(PACKAGE_FILE))?;
        let submodule = self.cx.environment.workspace.submodule(directory, name)?;
        let own_import = get_module_import(self.cx, directory);
        (self.find_local_modules(package)?.pop()? == own_import)
            .then(|| get_module_import(self.cx, &submodule))
    }

    pub(super) fn execute_import(&mut self, node: &'a ast::StmtImport) {
        for alias in &node.names {
            let (module, root) = (alias.name.as_str(), library_of(alias.name.as_str()));
            let local = self.find_local_modules(module).unwrap_or_default();
            let (name, module) = match &alias.asname {
                Some(name) => (name.as_str(), local.last().unwrap_or(&module)),
                None => (root, local.first().unwrap_or(&root)),
            };
            let module = create_module_value(self.cx, module);
            self.cx.heap.bind(self.scope, name, module);
        }
    }

    pub(super) fn execute_import_from(&mut self, node: &'a ast::StmtImportFrom) {
        let written = node.module.as_ref().map_or_default(ast::Identifier::as_str);
        let dotted = self.cx.intern_all(&[&".".repeat(node.level as usize), written]);
        let local = self.find_local_modules(dotted).and_then(|mut modules| modules.pop());
        let module = create_module_value(self.cx, local.unwrap_or(dotted));
        for alias in &node.names {
            let value = match (alias.name.as_str(), &module) {
                ("*", Value::Import(path)) if is_local(path) => {
                    return self.cx.session.stars.entry(self.scope).or_default().push(path);
                }
                ("*", Value::Import(path)) => return self.cx.process.star_imports.push(path),
                (name, Value::Import(_))
                    if let Some(submodule) = self.find_own_submodule(dotted, name) =>
                {
                    Value::Import(submodule)
                }
                (name, Value::Import(path)) if is_local(path) => {
                    create_pending_member(self.cx, path, name)
                }
                (name, Value::Import(path)) => Value::Import(join_dotted(self.cx, path, name)),
                _ => module.clone(),
            };
            self.cx.heap.bind(
                self.scope,
                alias.asname.as_ref().unwrap_or(&alias.name).as_str(),
                value,
            );
        }
    }
}
