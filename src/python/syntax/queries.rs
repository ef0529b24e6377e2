//! Questions about syntax trees. None reads source text, so comments and layout change no answer.

use ruff_python_ast::helpers::any_over_expr;
use ruff_python_ast::visitor::{Visitor, walk_expr};
use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::{Ranged, TextRange};

/// A statement without its body, if it has one.
pub fn get_header(statement: &Stmt) -> TextRange {
    let end = match statement {
        Stmt::For(node) => node.iter.end(),
        Stmt::While(node) => node.test.end(),
        Stmt::If(node) => node.test.end(),
        Stmt::With(node) => node.items.last().map_or(node.end(), Ranged::end),
        _ => statement.end(),
    };
    TextRange::new(statement.start(), end.max(statement.start()))
}

/// The elements of a tuple, or the expression itself.
pub fn flatten_tuple(expression: &Expr) -> &[Expr] {
    expression.as_tuple_expr().map_or(std::slice::from_ref(expression), |tuple| &tuple.elts)
}

/// What a statement assigns to, with tuples flattened.
pub fn list_targets(statement: &Stmt) -> impl Iterator<Item = &Expr> {
    let targets: &[Expr] = match statement {
        Stmt::Assign(node) => &node.targets,
        Stmt::AnnAssign(node) => std::slice::from_ref(&node.target),
        _ => &[],
    };
    targets.iter().flat_map(flatten_tuple)
}

/// Whether two expressions name the same variable, attribute or item.
pub fn is_same_location(left: &Expr, right: &Expr) -> bool {
    use ruff_python_ast::comparable::ComparableExpr;
    match (left, right) {
        (Expr::Name(left), Expr::Name(right)) => left.id == right.id,
        (Expr::Attribute(_), Expr::Attribute(_)) | (Expr::Subscript(_), Expr::Subscript(_)) => {
            ComparableExpr::from(left) == ComparableExpr::from(right)
        }
        _ => false,
    }
}

pub fn reads_any(expression: &Expr, locations: &[&Expr]) -> bool {
    any_over_expr(expression, &|inner: &Expr| {
        locations.iter().any(|it| is_same_location(inner, it))
    })
}

/// The operand that is evaluated first: `a` in `a.b(c)[d] + e`.
pub fn get_first_operand(expression: &Expr) -> Option<&Expr> {
    Some(match expression {
        Expr::Call(node) => &node.func,
        Expr::Attribute(node) => &node.value,
        Expr::Subscript(node) => &node.value,
        Expr::BinOp(node) => &node.left,
        Expr::UnaryOp(node) => &node.operand,
        Expr::Compare(node) => node.first_operand(),
        Expr::List(node) => node.elts.first()?,
        _ => return None,
    })
}

/// Whether a call inside `expression` has an argument that reads the attribute `name`, or the
/// receiver of a call does.
pub fn passes_attribute(expression: &Expr, name: &str) -> bool {
    !matches!(expression, Expr::Name(_) | Expr::Attribute(_))
        && any_over_expr(
            expression,
            &|inner: &Expr| matches!(inner, Expr::Attribute(node) if node.attr.as_str() == name),
        )
}

/// Whether evaluating `expression` may call something or format a value.
pub fn may_have_effect(expression: &Expr) -> bool {
    any_over_expr(expression, &|inner: &Expr| {
        matches!(inner, Expr::Call(_) | Expr::FString(_) | Expr::BinOp(_) | Expr::Named(_))
    })
}

/// The last identifier of a callee or a decorator: `c` in `a.b.c(d)`.
pub fn get_last_name(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Call(call) => get_last_name(&call.func),
        Expr::Attribute(attribute) => Some(attribute.attr.as_str()),
        Expr::Name(name) => Some(name.id.as_str()),
        _ => None,
    }
}

/// Whether an identifier or a string in `expression` contains one of `words`.
pub fn mentions_word(expression: &Expr, words: &[&str]) -> bool {
    any_over_expr(expression, &|inner: &Expr| {
        let text = match inner {
            Expr::StringLiteral(literal) => Some(literal.value.to_str()),
            _ => get_last_name(inner),
        };
        text.is_some_and(|text| words.iter().any(|word| text.contains(word)))
    })
}

/// The last name of each callee in `body`, nested definitions included.
pub fn list_callee_names(body: &[Stmt]) -> Vec<&str> {
    struct Callees<'s>(Vec<&'s str>);
    impl<'s> Visitor<'s> for Callees<'s> {
        fn visit_expr(&mut self, expression: &'s Expr) {
            self.0.extend(expression.as_call_expr().and_then(|call| get_last_name(&call.func)));
            walk_expr(self, expression);
        }
    }
    let mut callees = Callees(Vec::new());
    callees.visit_body(body);
    callees.0
}

/// Whether a module's top level does more than define names, not counting a `__main__` guard.
pub fn has_effects(body: &[Stmt]) -> bool {
    body.iter().any(|statement| match statement {
        Stmt::Expr(node) => node.value.is_call_expr(),
        Stmt::For(_) | Stmt::While(_) | Stmt::With(_) => true,
        _ => false,
    })
}

pub fn has_main_guard(body: &[Stmt]) -> bool {
    let mut tests = body.iter().filter_map(Stmt::as_if_stmt).map(|node| &node.test);
    tests.any(|test| mentions_word(test, &["__main__"]))
}

/// Whether the two arms of an `if` append to different lists.
pub fn fills_separate_lists(first: &[Stmt], second: &[Stmt]) -> bool {
    fn get_list(statement: &Stmt) -> Option<&Expr> {
        let method = statement.as_expr_stmt()?.value.as_call_expr()?.func.as_attribute_expr()?;
        (method.attr.as_str() == "append").then_some(&*method.value)
    }
    let [first, second] =
        [first, second].map(|arm| arm.iter().filter_map(get_list).collect::<Vec<_>>());
    let is_shared = |list: &&Expr| second.iter().any(|other| is_same_location(list, other));
    !first.is_empty() && !second.is_empty() && !first.iter().any(is_shared)
}
