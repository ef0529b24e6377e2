//! The syntax tree of a file, indexed so that a repair can navigate from any node to its parents.

use std::ops::Range;
use std::ptr;

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, ExprCall, ExprRef, Mod, Stmt};
use ruff_python_parser::{Mode, ParseOptions, parse_unchecked};
use ruff_text_size::{Ranged, TextRange};
use rustc_hash::FxHashMap;

use super::bindings::Bindings;
use crate::catalog::{Catalog, Entry};
use crate::fix::layout::Lines;
use crate::text::{Document, FileId, Span};

/// An index into [`Script::statements`]. Statements are numbered in source order.
pub type StatementId = usize;

pub struct Statement<'a> {
    pub node: &'a Stmt,
    /// The compound statement that holds it.
    pub parent: Option<StatementId>,
    /// The range of the statement list that holds it.
    pub block: Range<usize>,
    /// The function that holds it; `None` at module level.
    pub scope: Option<StatementId>,
}

pub struct Syntax {
    body: Vec<Stmt>,
    /// Cells that do not parse, and magics. Any word in them may be a use of a variable.
    pub opaque_ranges: Vec<Range<usize>>,
}

/// Parses the cells of a notebook as one module, so that ranges are offsets in `document`.
pub fn parse_document(document: &Document) -> Syntax {
    let mode = if document.cells.is_empty() { Mode::Module } else { Mode::Ipython };
    let (mut code, mut opaque_ranges) = (document.text.clone(), Vec::new());
    let starts = document.cells.iter().map(|cell| cell.start as usize);
    for (start, end) in starts.clone().zip(starts.skip(1).chain([code.len()])) {
        if !parse_unchecked(&code[start..end], ParseOptions::from(mode)).errors().is_empty() {
            code.replace_range(start..end, &"\n".repeat(end - start));
            opaque_ranges.push(start..end);
        }
    }
    let body = match parse_unchecked(&code, ParseOptions::from(mode)).into_syntax() {
        Mod::Module(module) => module.body.into_iter().collect(),
        Mod::Expression(_) => Vec::new(),
    };
    Syntax { body, opaque_ranges }
}

pub struct Script<'a> {
    pub document: &'a Document,
    pub catalog: &'a Catalog,
    pub lines: Lines<'a>,
    pub statements: Vec<Statement<'a>>,
    /// In pre-order.
    pub expressions: Vec<&'a Expr>,
    pub bindings: Bindings<'a>,
    /// The parent expression and the statement of each expression, by its range.
    parents: FxHashMap<TextRange, (Option<&'a Expr>, StatementId)>,
}

struct Indexer<'a, 's> {
    script: &'s mut Script<'a>,
    statement: Option<StatementId>,
    scope: Option<StatementId>,
    expression: Option<&'a Expr>,
    block: Range<usize>,
}

impl<'a> Visitor<'a> for Indexer<'a, '_> {
    fn visit_body(&mut self, body: &'a [Stmt]) {
        let Some((first, last)) = body.first().zip(body.last()) else { return };
        let outer = std::mem::replace(&mut self.block, get_start(first)..get_end(last));
        body.iter().for_each(|statement| self.visit_stmt(statement));
        self.block = outer;
    }

    fn visit_stmt(&mut self, node: &'a Stmt) {
        let (parent, scope, id) = (self.statement, self.scope, self.script.statements.len());
        self.script.statements.push(Statement { node, parent, block: self.block.clone(), scope });
        self.statement = Some(id);
        if node.is_function_def_stmt() {
            self.scope = Some(id);
        }
        visitor::walk_stmt(self, node);
        (self.statement, self.scope) = (parent, scope);
    }

    fn visit_expr(&mut self, node: &'a Expr) {
        let parent = self.expression.replace(node);
        self.script.expressions.push(node);
        let statement = self.statement.unwrap_or_default();
        self.script.parents.entry(node.range()).or_insert((parent, statement));
        visitor::walk_expr(self, node);
        self.expression = parent;
    }
}

pub fn get_start(node: impl Ranged) -> usize {
    node.start().to_usize()
}

pub fn get_end(node: impl Ranged) -> usize {
    node.end().to_usize()
}

pub fn get_range(node: impl Ranged) -> Range<usize> {
    node.range().into()
}

pub fn get_name(expression: &Expr) -> Option<&str> {
    Some(expression.as_name_expr()?.id.as_str())
}

pub fn get_string(expression: &Expr) -> Option<&str> {
    Some(expression.as_string_literal_expr()?.value.to_str())
}

/// The items of a list or tuple display.
pub fn get_items(expression: &Expr) -> Option<&[Expr]> {
    match expression {
        Expr::List(list) => Some(&list.elts),
        Expr::Tuple(tuple) => Some(&tuple.elts),
        _ => None,
    }
}

/// The receiver and the name of a method call.
pub fn get_method(call: &ExprCall) -> Option<(&Expr, &str)> {
    let attribute = call.func.as_attribute_expr()?;
    Some((&attribute.value, attribute.attr.as_str()))
}

/// The last name of the callee.
pub fn get_callee_name(call: &ExprCall) -> &str {
    get_method(call).map(|method| method.1).or_else(|| get_name(&call.func)).unwrap_or_default()
}

pub fn get_keyword<'a>(call: &'a ExprCall, name: &str) -> Option<&'a Expr> {
    Some(&call.arguments.find_keyword(name)?.value)
}

/// Whether the call has `*args` or `**kwargs`.
pub fn has_unpacking(call: &ExprCall) -> bool {
    call.arguments.args.iter().any(Expr::is_starred_expr)
        || call.arguments.keywords.iter().any(|keyword| keyword.arg.is_none())
}

/// `expression` and each receiver below it: `a.b[c].d()`, `a.b[c].d`, `a.b[c]`, `a.b` and `a`.
pub fn list_receivers(expression: &Expr) -> impl Iterator<Item = &Expr> {
    std::iter::successors(Some(expression), |expression| match expression {
        Expr::Attribute(attribute) => Some(&*attribute.value),
        Expr::Subscript(subscript) => Some(&*subscript.value),
        Expr::Call(call) => Some(&*call.func),
        _ => None,
    })
}

/// The variable at the start of a chain of attributes, subscripts and calls.
pub fn get_root(expression: &Expr) -> &Expr {
    list_receivers(expression).last().unwrap_or(expression)
}

/// The calls in a chain of receivers, the outermost first.
pub fn list_chained_calls(expression: &Expr) -> impl Iterator<Item = &ExprCall> {
    list_receivers(expression).filter_map(Expr::as_call_expr)
}

/// Whether evaluating `expression` twice gives the same value, judging by the names that it calls.
pub fn is_repeatable(expression: &Expr) -> bool {
    const IMPURE: [&str; 6] = ["pop", "sample", "shuffle", "permutation", "next", "read"];
    !any_over_expr(expression, |inner| match inner {
        Expr::Call(call) => {
            let name = get_callee_name(call);
            IMPURE.contains(&name) || name.starts_with("fit") || name.starts_with("rand")
        }
        _ => matches!(inner, Expr::Named(_) | Expr::Generator(_) | Expr::Starred(_)),
    })
}

impl<'a> Script<'a> {
    pub fn new(document: &'a Document, syntax: &'a Syntax, catalog: &'a Catalog) -> Self {
        let mut script = Self {
            document,
            catalog,
            lines: Lines::new(&document.text),
            statements: Vec::new(),
            expressions: Vec::new(),
            bindings: Bindings::default(),
            parents: FxHashMap::default(),
        };
        Indexer {
            script: &mut script,
            statement: None,
            scope: None,
            expression: None,
            block: 0..0,
        }
        .visit_body(&syntax.body);
        script.bindings = Bindings::new(&script, &syntax.opaque_ranges);
        script
    }

    pub fn get_text(&self, node: impl Ranged) -> &'a str {
        &self.document.text[get_range(node)]
    }

    /// The text of `expression`, in parentheses unless an attribute can follow it as it is.
    pub fn format_operand(&self, expression: &Expr) -> String {
        let text = self.get_text(expression);
        let is_atom = matches!(
            expression,
            Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_) | Expr::Call(_)
        );
        if is_atom && !text.contains('\n') { text.to_owned() } else { format!("({text})") }
    }

    /// Whether two nodes have the same text, apart from white space and the kind of quotes.
    pub fn is_same_text(&self, first: impl Ranged, second: impl Ranged) -> bool {
        normalize_code(self.get_text(first)) == normalize_code(self.get_text(second))
    }

    pub fn get_parent(&self, node: impl Ranged) -> Option<&'a Expr> {
        self.parents.get(&node.range())?.0
    }

    pub fn list_ancestors(&self, node: impl Ranged) -> impl Iterator<Item = &'a Expr> {
        std::iter::successors(self.get_parent(node), |parent| self.get_parent(parent))
    }

    /// The innermost statement that holds the expression `node`.
    pub fn get_statement_id(&self, node: impl Ranged) -> StatementId {
        self.parents.get(&node.range()).map_or(0, |parent| parent.1)
    }

    pub fn get_statement(&self, node: impl Ranged) -> &Statement<'a> {
        &self.statements[self.get_statement_id(node)]
    }

    /// The statement `id`, then each compound statement around it.
    pub fn list_enclosing(&self, id: StatementId) -> impl Iterator<Item = &Statement<'a>> {
        std::iter::successors(Some(id), |&id| self.statements[id].parent)
            .map(|id| &self.statements[id])
    }

    /// The loop statements around the statement `id`, the innermost first.
    pub fn list_loops(&self, id: StatementId) -> impl Iterator<Item = &'a Stmt> {
        let enclosing = self.list_enclosing(id).skip(1).map(|statement| statement.node);
        enclosing.filter(|node| matches!(node, Stmt::For(_) | Stmt::While(_)))
    }

    pub fn list_calls(&self) -> impl Iterator<Item = &'a ExprCall> {
        self.expressions.iter().filter_map(|expression| expression.as_call_expr())
    }

    /// The call whose callee ends with `span`, or else that does so itself.
    pub fn find_call(&self, span: Span) -> Option<&'a ExprCall> {
        let end = (span.file == FileId::default()).then_some(span.end as usize)?;
        (self.list_calls().find(|call| get_end(&*call.func) == end))
            .or_else(|| self.list_calls().find(|call| get_range(call) == span.range()))
    }

    /// The smallest expression that covers `span`.
    pub fn find_expression(&self, span: Span) -> Option<&'a Expr> {
        let range = (span.file == FileId::default()).then_some(span.range())?;
        let covers = |node: &&Expr| get_start(node) <= range.start && range.end <= get_end(node);
        self.expressions.iter().copied().filter(covers).min_by_key(|node| node.range().len())
    }

    /// The call and the name of a method that is called on `receiver`.
    pub fn get_method_call_on(&self, receiver: impl Ranged) -> Option<(&'a ExprCall, &'a str)> {
        let callee = self.get_parent(receiver)?;
        let call = self.get_parent(callee)?.as_call_expr()?;
        ptr::eq(&*call.func, callee).then_some((call, callee.as_attribute_expr()?.attr.as_str()))
    }

    /// The single target of the assignment whose whole value is `value`.
    pub fn get_assignment_target<'e>(&self, value: impl Into<ExprRef<'e>>) -> Option<&'a Expr> {
        let range = value.into().range();
        let assignment = self.get_statement(range).node.as_assign_stmt()?;
        let [target] = &assignment.targets[..] else { return None };
        (assignment.value.range() == range).then_some(target)
    }

    /// Whether the value of `node` is at most printed or shown as the output of a cell.
    pub fn is_only_displayed(&self, node: impl Ranged) -> bool {
        let range = node.range();
        let mut calls = self.list_ancestors(range).filter_map(Expr::as_call_expr);
        let is_display = |call| matches!(get_callee_name(call), "print" | "display" | "format");
        self.get_statement(range).node.is_expr_stmt() && calls.all(is_display)
    }

    /// The dotted path that `expression` refers to through the file's imports.
    pub fn resolve_path(&self, expression: &Expr) -> Option<String> {
        match expression {
            Expr::Name(name) => self.bindings.resolve_import(&name.id, self.catalog),
            Expr::Attribute(attribute) => {
                Some(format!("{}.{}", self.resolve_path(&attribute.value)?, attribute.attr))
            }
            _ => None,
        }
    }

    /// The catalog's entry for the function or class that `call` calls.
    pub fn get_entry(&self, call: &ExprCall) -> Option<&'a Entry> {
        self.catalog.call(&self.resolve_path(&call.func)?)
    }

    /// Whether `call` calls scikit-learn's function or class `name`.
    pub fn is_sklearn_call(&self, call: &ExprCall, name: &str) -> bool {
        self.resolve_path(&call.func).is_some_and(|path| {
            path.starts_with("sklearn.") && crate::catalog::last_name(&path) == name
        })
    }
}

pub fn normalize_code(code: &str) -> String {
    code.replace(char::is_whitespace, "").replace('\'', "\"")
}
