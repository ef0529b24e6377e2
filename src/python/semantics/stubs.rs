//! Code that is in none of the user's files: a framework's stub in `rules/stubs/`, or a string.

use std::sync::{Arc, OnceLock};

use ruff_python_ast::Stmt;

use crate::graph::{GapKind, GapScope};
use crate::python::context::CallContext;
use crate::python::domain::site::Code;
use crate::python::domain::value::Value;
use crate::python::semantics::Evaluator;
use crate::python::semantics::statements::execute_top_level;
use crate::python::syntax::program::Program;
use crate::text::Document;

/// The source of each stub file, by its name without the file extension.
const SOURCES: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/stubs.rs"));

static PROGRAMS: [OnceLock<Option<Program>>; SOURCES.len()] =
    [const { OnceLock::new() }; SOURCES.len()];

fn parse_code(code: &str) -> Option<Program> {
    Program::parse(Arc::new(Document::new("", code.to_owned()))).ok()
}

/// The definition `FILE.NAME`. Each process runs a stub file once, when it is first needed.
pub fn load_stub<'a>(cx: &mut CallContext<'a>, name: &'a str) -> Option<Value<'a>> {
    let (file, definition) = name.split_once('.')?;
    let index = SOURCES.iter().position(|source| source.0 == file)?;
    let scope = match cx.process.stub_scopes.get(&index) {
        Some(&scope) => scope,
        None => {
            let program = PROGRAMS[index].get_or_init(|| parse_code(SOURCES[index].1)).as_ref()?;
            let scope = cx.heap.new_scope(None);
            cx.process.stub_scopes.insert(index, scope);
            for block in &program.blocks {
                let code = Code { is_stub: true, ..Code::of(program, block, cx.site.span.file) };
                cx.run_detached(|cx| execute_top_level(cx, code, scope, &block.body));
            }
            scope
        }
    };
    cx.heap.own(scope, definition).cloned()
}

/// Runs code from a string in the caller's scope. Gives the value of its last expression.
pub fn run_quoted<'a>(cx: &mut CallContext<'a>, text: &str) -> Value<'a> {
    let Some(program) = parse_code(text) else {
        let message = format!("the string that `{}` runs is not valid Python", cx.site.name);
        let gap = cx.record_gap(
            GapKind::UnsupportedSyntax,
            GapScope::EntryPoint,
            message,
            "write the code as ordinary statements",
        );
        return cx.create_opaque(gap);
    };
    let program: &'a Program = cx.arena.programs.alloc(Arc::new(program));
    let (site, scope, mut value) = (cx.site, cx.caller_scope, Value::None);
    for block in &program.blocks {
        let code = Code { quoted_in: Some(site.span), ..Code::of(program, block, site.span.file) };
        let mut evaluator = Evaluator::new(cx, code, scope);
        match &block.body[..] {
            [Stmt::Expr(only)] => value = evaluator.evaluate(&only.value),
            body => evaluator.execute_block(body),
        }
    }
    cx.site = site;
    value
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_stub_parses() {
        assert!(!super::SOURCES.is_empty());
        for (name, source) in super::SOURCES {
            assert!(super::parse_code(source).is_some(), "{name}");
        }
    }
}
