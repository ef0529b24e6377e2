//! Which data a stated fact is about.
//!
//! A comment on a statement that reads data, or just above it, is about that data. Any other is
//! about all the data of the scripts that run its file. Only running a statement shows if it reads.

use std::rc::Rc;

use indexmap::IndexMap;
use ruff_python_ast::Stmt;
use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::graph::NodeId;
use crate::python::context::CallContext;
use crate::python::domain::frame::Frame;
use crate::python::domain::site::Code;
use crate::python::facts;
use crate::python::facts::Pairs;
use crate::python::syntax::prescan::is_name;
use crate::python::syntax::program::Program;
use crate::python::syntax::queries::{get_header, list_callee_names};
use crate::text::{Document, FileId, SourceError, Span};

/// This many lines of comments may stand between a fact and its statement.
const MAX_LINES_ABOVE: usize = 16;

#[derive(Default)]
pub struct DataAnnotations<'a> {
    /// The facts about all data, by the file that states them and their key.
    general: IndexMap<(FileId, &'a str), String, FxBuildHasher>,
    /// Those on statements that may read.
    attached: FxHashMap<Span, Attached<'a>>,
    /// The facts that a source has from comments. The configuration replaces none of them.
    commented: FxHashMap<(NodeId, &'a str), About>,
    /// How many comments name a time column.
    pub times: usize,
}

#[derive(PartialEq)]
enum About {
    AllData,
    /// No comment about all data replaces this.
    ItsRead,
}

#[derive(Default)]
struct Attached<'a> {
    pairs: Pairs<'a>,
    has_read: bool,
}

/// The statements of a file that call something, in order.
struct Calling<'c> {
    code: Code<'c>,
    spans: Vec<Span>,
}

impl<'c> StatementVisitor<'c> for Calling<'c> {
    fn visit_stmt(&mut self, statement: &'c Stmt) {
        let is_all_body = matches!(
            statement,
            Stmt::FunctionDef(_) | Stmt::ClassDef(_) | Stmt::Try(_) | Stmt::Match(_)
        );
        if !is_all_body && !list_callee_names(std::slice::from_ref(statement)).is_empty() {
            self.spans.push(self.code.span(get_header(statement)));
        }
        walk_stmt(self, statement);
    }
}

fn calling_statements(program: &Program, file: FileId) -> Vec<Span> {
    let in_block = |block| {
        let mut calling = Calling { code: Code::of(program, block, file), spans: Vec::new() };
        calling.visit_body(&block.body);
        calling.spans
    };
    program.blocks.iter().flat_map(in_block).collect()
}

/// The one of `statements` that a comment stands on, or just above.
fn statement_of(comment: Span, statements: &[Span], document: &Document) -> Option<Span> {
    let first = document.line_index(comment.start);
    let mut lines = (first..document.line_starts().len()).take(MAX_LINES_ABOVE);
    let line = lines.find(|&line| !document.line(line).trim_start().starts_with('#'))?;
    let at = statements.partition_point(|span| document.line_index(span.end) < line);
    statements.get(at).copied().filter(|span| document.line_index(span.start) <= line)
}

/// Takes in the facts of a file's comments.
pub fn register_facts<'a>(
    cx: &mut CallContext<'a>,
    program: &Program,
    file: FileId,
    comments: Vec<(Span, Pairs<'a>)>,
) {
    let statements = std::cell::LazyCell::new(|| calling_statements(program, file));
    for (comment, pairs) in comments {
        cx.annotations.times += usize::from(pairs.iter().any(|pair| pair.0 == "time"));
        match statement_of(comment, &statements, &program.document) {
            Some(span) => cx.annotations.attached.entry(span).or_default().pairs.extend(pairs),
            None => add_general_facts(cx, file, pairs),
        }
    }
}

fn add_general_facts<'a>(cx: &mut CallContext<'a>, file: FileId, pairs: Pairs<'a>) {
    let mut is_news = false;
    for (key, value) in pairs {
        is_news |= cx.annotations.general.insert((file, key), value.clone()) != Some(value);
    }
    if is_news {
        (0..cx.process.sources.len())
            .for_each(|at| apply_general_facts(cx, cx.process.sources[at]));
    }
}

fn apply_general_facts<'a>(cx: &mut CallContext<'a>, node: NodeId) {
    let Some(source) = cx.builder.source_mut(node) else { return };
    // The file that was asked for also speaks for the scripts that write its data.
    let is_heard = |file: FileId| {
        let path = cx.session.paths.get(file.0 as usize);
        file == FileId::default() || path.is_some_and(|path| cx.process.modules.contains_key(path))
    };
    for (&(file, key), value) in &cx.annotations.general {
        if is_heard(file)
            && *cx.annotations.commented.entry((node, key)).or_insert(About::AllData)
                == About::AllData
        {
            // Mistakes were reported where the fact was read.
            facts::state(source, key, value).ok();
        }
    }
}

/// Gives a source what the configuration says of `path`, and what comments say of all data.
pub fn describe_source<'a>(cx: &mut CallContext<'a>, node: NodeId, path: &str) {
    let configured = cx.environment.facts.iter().filter(|(glob, _)| glob.is_match(path));
    for (key, value) in configured.flat_map(|(_, pairs)| pairs) {
        if !cx.annotations.commented.contains_key(&(node, key.as_str()))
            && let Some(source) = cx.builder.source_mut(node)
        {
            facts::state(source, key, value).ok();
        }
    }
    apply_general_facts(cx, node);
    cx.process.sources.push(node);
}

/// Gives a source the facts on the present statement, which reads it.
pub fn annotate_source<'a>(cx: &mut CallContext<'a>, node: NodeId) {
    if let Some(attached) = cx.annotations.attached.get_mut(&cx.site.statement)
        && let Some(source) = cx.builder.source_mut(node)
    {
        attached.has_read = true;
        for (key, value) in &attached.pairs {
            facts::state(source, key, value).ok();
            cx.annotations.commented.insert((node, key), About::ItsRead);
        }
    }
}

/// What is said of a file that a script has written holds for the data that went into it.
pub fn annotate_written_sources<'a>(
    cx: &mut CallContext<'a>,
    frames: &[Rc<Frame<'a>>],
    path: &str,
) {
    for &node in frames.iter().flat_map(|frame| &frame.rows.sources) {
        // The file may hold only a part of the source, so its length says nothing of that.
        let rows = cx.builder.source(node).and_then(|source| source.rows);
        describe_source(cx, node, path);
        annotate_source(cx, node);
        cx.builder.source_mut(node).into_iter().for_each(|source| source.rows = rows);
    }
}

/// After the statement at `span` has run: if it read nothing, its facts are about all data.
pub fn settle_facts(cx: &mut CallContext<'_>, span: Span) {
    if !cx.annotations.attached.is_empty() {
        settle_statement_facts(cx, span);
    }
}

/// After a script has run: the same for the statements that it never reached, going by the names
/// that they call.
pub fn settle_unreached_facts<'a>(cx: &mut CallContext<'a>) {
    let may_read = |span: Span| {
        let before_brackets = cx.builder.document(span).slice(span).rsplit('(').skip(1);
        let mut called = before_brackets.filter_map(|text| text.rsplit(|c| !is_name(c)).next());
        called.any(|name| cx.catalog.may_read(name))
    };
    let unread = cx.annotations.attached.iter().filter(|(_, attached)| !attached.has_read);
    let mut spans: Vec<_> = unread.map(|(&span, _)| span).filter(|&span| !may_read(span)).collect();
    spans.sort_unstable();
    spans.into_iter().for_each(|span| settle_statement_facts(cx, span));
}

fn settle_statement_facts<'a>(cx: &mut CallContext<'a>, span: Span) {
    if cx.annotations.attached.get(&span).is_some_and(|attached| !attached.has_read)
        && let Some(Attached { pairs, .. }) = cx.annotations.attached.remove(&span)
    {
        add_general_facts(cx, span.file, pairs);
    }
}

/// Registers a file's comments and skipped cells.
pub fn register_comments<'a>(cx: &mut CallContext<'a>, program: &'a Program, file: FileId) {
    let in_file = |span: Span| Span { file, ..span };
    for cell in program.skipped.iter().cloned() {
        cx.builder.add_skipped(SourceError { span: cell.span.map(in_file), ..cell });
    }
    let mut comments = Vec::new();
    for span in program.comments.iter().copied().map(in_file) {
        cx.builder.add_comment(span);
        match facts::read(&program.document, span) {
            Some(Ok(pairs)) => comments.push((span, pairs)),
            Some(Err(error)) if file == FileId::default() => cx.builder.errors.push(error),
            Some(Err(error)) => cx.builder.add_skipped(error),
            None => {}
        }
    }
    register_facts(cx, program, file, comments);
}
