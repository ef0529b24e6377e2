//! Where each variable is assigned, mutated and read. The answers are conservative: a query fails
//! when a branch, a loop or another function makes it ambiguous.

use std::ops::Range;

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::{Expr, ExprCall, ExprContext, Stmt};
use rustc_hash::FxHashMap;

use super::script::{
    Script, StatementId, get_callee_name, get_end, get_items, get_keyword, get_method, get_name,
    get_range, get_root, get_start, list_receivers,
};
use crate::catalog::{Catalog, Kind};

/// How many assignments a query follows.
pub const MAX_DEPTH: usize = 12;

const MUTATING_METHODS: [&str; 8] =
    ["append", "extend", "insert", "pop", "remove", "sort", "update", "set_params"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Assignment,
    /// The object is changed in place.
    Mutation,
}

#[derive(Clone, Copy)]
pub struct Occurrence<'a> {
    pub access: Access,
    /// When it takes effect: a write by an assignment statement does so at the statement's end.
    pub offset: usize,
    pub statement: StatementId,
    /// The function whose code holds it.
    scope: Option<StatementId>,
    /// `None` for a parameter, an import, a definition or a word in a magic.
    pub node: Option<&'a Expr>,
}

pub struct Import<'a> {
    pub name: &'a str,
    pub path: String,
    pub statement: StatementId,
}

#[derive(Default)]
pub struct Bindings<'a> {
    /// Sorted by offset.
    occurrences: FxHashMap<&'a str, Vec<Occurrence<'a>>>,
    /// `from module import *` has the name `*` and the path of the module.
    pub imports: Vec<Import<'a>>,
}

/// The assignment that gives a variable its value.
#[derive(Clone, Copy)]
pub struct Definition<'a> {
    pub statement: StatementId,
    pub value: &'a Expr,
    /// The variable's index among the targets, if they unpack `value`.
    pub index: Option<usize>,
}

/// What indexing a table by position requires.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Container {
    Pandas,
    Array,
}

fn classify_access(script: &Script<'_>, node: &Expr, context: ExprContext) -> Access {
    if context != ExprContext::Load {
        return Access::Assignment;
    }
    let is_statement = script.get_statement(node).node.is_expr_stmt();
    let mut chain = script.list_ancestors(node).take_while(|outer| get_root(outer) == node);
    let is_mutated = chain.any(|outer| match outer {
        Expr::Attribute(attribute) => attribute.ctx != ExprContext::Load,
        Expr::Subscript(subscript) => subscript.ctx != ExprContext::Load,
        Expr::Call(call) => {
            let name = get_callee_name(call);
            get_keyword(call, "inplace").is_some()
                || name == "pop"
                || (is_statement && MUTATING_METHODS.contains(&name))
        }
        _ => false,
    });
    if is_mutated { Access::Mutation } else { Access::Read }
}

impl<'a> Bindings<'a> {
    pub fn new(script: &Script<'a>, opaque_ranges: &[Range<usize>]) -> Self {
        let (mut bindings, mut opaque_ranges) = (Self::default(), opaque_ranges.to_vec());
        for (id, statement) in script.statements.iter().enumerate() {
            if statement.node.is_ipy_escape_command_stmt() {
                opaque_ranges.push(get_range(statement.node));
            }
            bindings.add_declarations(id, statement.node, statement.scope);
        }
        for &node in &script.expressions {
            let Expr::Name(name) = node else { continue };
            if script.find_local_binder(node).is_some() {
                bindings.occurrences.entry(&name.id).or_default();
                continue;
            }
            let (access, id) =
                (classify_access(script, node, name.ctx), script.get_statement_id(node));
            let statement = &script.statements[id];
            let is_deferred = access != Access::Read
                && matches!(statement.node, Stmt::Assign(_) | Stmt::AugAssign(_) | Stmt::Expr(_));
            let offset = if is_deferred { get_end(statement.node) } else { get_start(node) };
            let occurrence = Occurrence {
                access,
                offset,
                statement: id,
                scope: statement.scope,
                node: Some(node),
            };
            let occurrences = bindings.occurrences.entry(&name.id).or_default();
            if statement.node.is_aug_assign_stmt() && access == Access::Assignment {
                let offset = get_start(node);
                occurrences.push(Occurrence { access: Access::Read, offset, ..occurrence });
            }
            occurrences.push(occurrence);
        }
        for range in opaque_ranges {
            let statement =
                script.statements.partition_point(|it| get_start(it.node) <= range.start);
            let occurrence = Occurrence {
                access: Access::Mutation,
                offset: range.start,
                statement: statement.saturating_sub(1),
                scope: None,
                node: None,
            };
            let text: &'a str = &script.document.text[range];
            for word in
                text.split(|character: char| !character.is_alphanumeric() && character != '_')
            {
                bindings.occurrences.entry(word).or_default().push(occurrence);
            }
        }
        bindings.occurrences.values_mut().for_each(|list| list.sort_by_key(|it| it.offset));
        bindings
    }

    /// Records the names that `node` binds without a name expression.
    fn add_declarations(&mut self, id: StatementId, node: &'a Stmt, scope: Option<StatementId>) {
        let mut declare = |name: &'a str, scope| {
            let (access, offset) = (Access::Assignment, get_start(node));
            let occurrence = Occurrence { access, offset, statement: id, scope, node: None };
            self.occurrences.entry(name).or_default().push(occurrence);
        };
        let (aliases, module) = match node {
            Stmt::FunctionDef(function) => {
                declare(function.name.as_str(), scope);
                function.parameters.iter().for_each(|it| declare(it.name().as_str(), Some(id)));
                return;
            }
            Stmt::ClassDef(class) => return declare(class.name.as_str(), scope),
            Stmt::Global(global) => return global.names.iter().for_each(|it| declare(it, None)),
            Stmt::Import(import) => (&import.names, None),
            Stmt::ImportFrom(import) => {
                (&import.names, Some(import.module.as_deref().unwrap_or("")))
            }
            _ => return,
        };
        for alias in aliases {
            let imported = alias.name.as_str();
            let top_level = crate::catalog::library_of(imported);
            let name = alias.asname.as_deref().unwrap_or(top_level);
            let path = match module {
                Some(module) if imported == "*" => module.to_owned(),
                Some(module) => format!("{module}.{imported}"),
                None if alias.asname.is_some() => imported.to_owned(),
                None => top_level.to_owned(),
            };
            declare(name, scope);
            self.imports.push(Import { name, path, statement: id });
        }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.occurrences.contains_key(name)
    }

    pub fn list_all(&self, name: &str) -> &[Occurrence<'a>] {
        self.occurrences.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether every assignment to `name` is an import of `path`.
    pub fn is_reserved_for(&self, name: &str, path: &str) -> bool {
        let assignments = self.list_all(name).iter().filter(|it| it.access == Access::Assignment);
        let imports = self.imports.iter().filter(|it| it.name == name && it.path == path);
        assignments.count() == imports.count()
    }

    pub fn resolve_import(&self, name: &str, catalog: &Catalog) -> Option<String> {
        if let Some(import) = self.imports.iter().rfind(|import| import.name == name) {
            return Some(import.path.clone());
        }
        let wildcards = self.imports.iter().filter(|import| import.name == "*");
        wildcards.map(|import| format!("{}.{name}", import.path)).find(|path| catalog.lists(path))
    }
}

impl<'a> Script<'a> {
    /// The lambda or comprehension that binds the variable `node`.
    pub fn find_local_binder(&self, node: &Expr) -> Option<&'a Expr> {
        let name = get_name(node)?;
        self.list_ancestors(node).find(|outer| {
            let generators = match outer {
                Expr::Lambda(lambda) => {
                    return lambda.parameters.as_ref().is_some_and(|it| it.includes(name));
                }
                Expr::ListComp(comprehension) => &comprehension.generators[..],
                Expr::SetComp(comprehension) => &comprehension.generators[..],
                Expr::DictComp(comprehension) => &comprehension.generators[..],
                Expr::Generator(comprehension) => &comprehension.generators[..],
                _ => return false,
            };
            generators.iter().any(|it| any_over_expr(&it.target, |it| get_name(it) == Some(name)))
        })
    }

    /// The function that owns `name` as code in `scope` sees it; `None` for a global.
    pub fn find_owner(&self, name: &str, scope: Option<StatementId>) -> Option<StatementId> {
        let occurrences = self.bindings.list_all(name);
        std::iter::successors(scope, |&function| self.statements[function].scope).find(
            |&function| {
                occurrences
                    .iter()
                    .any(|it| it.access == Access::Assignment && it.scope == Some(function))
            },
        )
    }

    /// The occurrences of the variable that `name` refers to in the statement `id`.
    pub fn list_occurrences(&self, name: &str, id: StatementId) -> Vec<Occurrence<'a>> {
        let owner = self.find_owner(name, self.statements[id].scope);
        let mut owners = FxHashMap::default();
        let mut occurrences = self.bindings.list_all(name).to_vec();
        occurrences.retain(|it| {
            *owners.entry(it.scope).or_insert_with(|| self.find_owner(name, it.scope)) == owner
        });
        occurrences
    }

    /// The writes to `name` that may run after `offset` and before the statement `id`.
    pub fn list_writes(&self, name: &str, offset: usize, id: StatementId) -> Vec<Occurrence<'a>> {
        let statement = &self.statements[id];
        let outermost_loop = self.list_loops(id).filter(|it| get_start(it) >= offset).last();
        let is_captured = self.find_owner(name, statement.scope) != statement.scope;
        let end = match outermost_loop {
            // A function may be called after any write to a variable that it captures.
            _ if is_captured => usize::MAX,
            Some(node) => get_end(node),
            None => get_start(statement.node),
        };
        let mut writes = self.list_occurrences(name, id);
        writes.retain(|it| it.access != Access::Read && it.offset > offset && it.offset <= end);
        writes
    }

    /// Whether no variable of `expression` is written after `offset` and before the statement `id`.
    pub fn is_unchanged(&self, expression: &Expr, offset: usize, id: StatementId) -> bool {
        !any_over_expr(expression, |inner| {
            get_name(inner).is_some_and(|name| !self.list_writes(name, offset, id).is_empty())
        })
    }

    /// The only assignment to `name` that reaches the statement `id`.
    pub fn find_assignment(&self, name: &str, id: StatementId) -> Option<Occurrence<'a>> {
        let start = get_start(self.statements[id].node);
        let is_assignment = |it: &Occurrence<'_>| it.access == Access::Assignment;
        let occurrences = self.list_occurrences(name, id);
        let latest = occurrences.into_iter().rfind(|it| is_assignment(it) && it.offset <= start)?;
        let dominates = self.statements[latest.statement].block.contains(&start);
        (dominates && !self.list_writes(name, latest.offset, id).iter().any(is_assignment))
            .then_some(latest)
    }

    /// The assignment statement that reaches the variable `node`. It may have been mutated since.
    pub fn find_definition(&self, node: &Expr) -> Option<Definition<'a>> {
        let name = get_name(node).filter(|_| self.find_local_binder(node).is_none())?;
        let statement = self.find_assignment(name, self.get_statement_id(node))?.statement;
        let assignment = self.statements[statement].node.as_assign_stmt()?;
        let (target, value) = (assignment.targets.first()?, &*assignment.value);
        let Some(targets) = get_items(target) else {
            return Some(Definition { statement, value, index: None });
        };
        let index = targets.iter().position(|target| get_name(target) == Some(name))?;
        Some(match get_items(value).filter(|values| values.len() == targets.len()) {
            Some(values) => Definition { statement, value: &values[index], index: None },
            None => Definition { statement, value, index: Some(index) },
        })
    }

    /// As [`Script::find_definition`], unless the value has been mutated since.
    pub fn find_unmutated_definition(&self, node: &Expr) -> Option<Definition<'a>> {
        self.find_definition(node).filter(|definition| {
            let offset = get_end(self.statements[definition.statement].node);
            self.is_unchanged(node, offset, self.get_statement_id(node))
        })
    }

    /// Follows variables to the expression that computed the value of `node`.
    pub fn resolve_value(&self, node: &'a Expr) -> &'a Expr {
        let follow = |node: &&'a Expr| {
            self.find_definition(node).filter(|it| it.index.is_none()).map(|it| it.value)
        };
        std::iter::successors(Some(node), follow).take(MAX_DEPTH).last().unwrap_or(node)
    }

    /// The call that created the estimator `node`, through variables and calls of `fit`.
    pub fn find_constructor(&self, mut node: &'a Expr) -> Option<&'a ExprCall> {
        for _ in 0..MAX_DEPTH {
            let call = self.resolve_value(node).as_call_expr()?;
            match get_method(call) {
                Some((receiver, "fit")) => node = receiver,
                _ => return Some(call),
            }
        }
        None
    }

    /// The reads and mutations that the assignment to `name` in the statement `id` may reach.
    pub fn list_uses(&self, name: &str, id: StatementId) -> Vec<Occurrence<'a>> {
        let statement = &self.statements[id];
        let (start, mut uses) = (get_end(statement.node), self.list_occurrences(name, id));
        let overwrite = uses.iter().find(|it| {
            let block = &self.statements[it.statement].block;
            it.access == Access::Assignment
                && it.offset > start
                && block.contains(&get_start(statement.node))
        });
        let end = overwrite.map_or(usize::MAX, |it| it.offset);
        let first = self.list_loops(id).last().map_or(start, get_start);
        uses.retain(|it| {
            it.access != Access::Assignment
                && it.statement != id
                && (it.scope != statement.scope || (first..end).contains(&it.offset))
        });
        uses
    }

    /// Whether `node` is a pandas object or an array, if its assignments show it.
    pub fn infer_container(&self, mut node: &'a Expr) -> Option<Container> {
        for _ in 0..MAX_DEPTH {
            for receiver in list_receivers(node) {
                let Expr::Attribute(attribute) = receiver else { continue };
                match attribute.attr.as_str() {
                    "values" | "to_numpy" | "toarray" | "fit_transform" => {
                        return Some(Container::Array);
                    }
                    "iloc" | "loc" | "drop" | "dropna" | "fillna" => {
                        return Some(Container::Pandas);
                    }
                    "transform" | "fit_resample" => return None,
                    _ => {}
                }
            }
            let root = get_root(node);
            match self.resolve_path(root).as_deref().map(crate::catalog::library_of) {
                Some("pandas") => return Some(Container::Pandas),
                Some("numpy") => return Some(Container::Array),
                Some(_) => return None,
                None => {}
            }
            let definition = self.find_definition(root)?;
            node = match definition.index {
                None => definition.value,
                Some(index) => {
                    let call = definition.value.as_call_expr()?;
                    let is_split = self.get_entry(call)?.kind == Kind::Split;
                    call.arguments.args.get(index / 2).filter(|_| is_split)?
                }
            };
        }
        None
    }
}
