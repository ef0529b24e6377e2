//! Decides whether a module that is only imported needs an analysis of its own.
//!
//! The entry points that import it analyse the code that they call. The rest can hold a complete
//! leak only if the module trains and also divides or scores rows, or refits while it predicts.

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{self as ast, Expr, Stmt};

use crate::catalog::names;
use crate::python::drivers::uncalled::is_training_name;
use crate::python::syntax::program::Program;
use crate::python::syntax::queries::get_last_name;

#[derive(Default)]
struct Evidence {
    trains: bool,
    evaluates: bool,
    /// Within the current function.
    function_fits: bool,
    function_predicts: bool,
}

/// `text.split(",")` or `torch.split(x, 2, dim=1)`.
fn splits_no_rows(call: &ast::ExprCall) -> bool {
    call.arguments.args.first().is_none_or(Expr::is_string_literal_expr)
        || call.arguments.find_keyword("dim").is_some()
}

impl<'s> Visitor<'s> for Evidence {
    fn visit_stmt(&mut self, statement: &'s Stmt) {
        let Stmt::FunctionDef(function) = statement else { return walk_stmt(self, statement) };
        let outer = (self.function_fits, self.function_predicts);
        self.function_fits = false;
        self.function_predicts = ["transform", "predict"].contains(&function.name.as_str());
        self.visit_body(&function.body);
        self.evaluates |=
            (self.function_fits && self.function_predicts) || function.name.as_str() == "main";
        self.function_fits |= outer.0;
        self.function_predicts |= outer.1;
    }

    fn visit_expr(&mut self, expression: &'s Expr) {
        if let Expr::Call(call) = expression
            && let Some(name) = get_last_name(&call.func)
            && !(name == "split" && splits_no_rows(call))
        {
            self.trains |= is_training_name(name);
            self.function_fits |= name.starts_with("fit");
            self.function_predicts |= name.starts_with("predict");
            self.evaluates |= name.ends_with("Fold")
                || name.ends_with("Split")
                || name.ends_with("CV")
                || name.split('_').any(|word| names::EVALUATION_WORDS.contains(&word));
        }
        walk_expr(self, expression);
    }
}

pub fn may_contain_experiment(program: &Program) -> bool {
    let mut evidence = Evidence::default();
    program.blocks.iter().for_each(|block| evidence.visit_body(&block.body));
    evidence.trains && evidence.evaluates
}
