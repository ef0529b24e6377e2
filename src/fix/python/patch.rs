//! Builds the edits of one repair: statements in the file's layout, imports and unused names.

use ruff_python_ast::{Expr, ExprCall, Stmt};
use ruff_text_size::Ranged;

use super::bindings::Access;
use super::script::{
    Script, StatementId, get_end, get_name, get_range, get_root, get_start, is_repeatable,
};
use super::{Result, require};
use crate::fix::layout::Edit;

const SHARED_LINE: &str = "the statement shares its line with another";

pub struct Patch {
    pub summary: String,
    pub edits: Vec<Edit>,
}

#[derive(Clone)]
pub struct PatchBuilder<'a> {
    pub script: &'a Script<'a>,
    edits: Vec<Edit>,
    /// The variables that the patch adds: the preferred name, the statement and the actual name.
    names: Vec<(String, StatementId, String)>,
}

impl<'a> PatchBuilder<'a> {
    pub fn new(script: &'a Script<'a>) -> Self {
        Self { script, edits: Vec::new(), names: Vec::new() }
    }

    pub fn finish(self, summary: impl Into<String>) -> Patch {
        Patch { summary: summary.into(), edits: self.edits }
    }

    /// An edit that the patch already has is not added twice.
    pub fn replace_range(&mut self, range: std::ops::Range<usize>, text: impl Into<String>) {
        let edit = (range, text.into());
        if !self.edits.contains(&edit) {
            self.edits.push(edit);
        }
    }

    pub fn replace(&mut self, node: impl Ranged, text: impl Into<String>) {
        self.replace_range(get_range(node), text);
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.replace_range(offset..offset, text);
    }

    pub fn wrap(&mut self, node: impl Ranged, prefix: &str, suffix: &str) {
        self.insert(get_start(&node), prefix);
        self.insert(get_end(&node), suffix);
    }

    /// A name that the file does not use. The same `preferred` and `id` give the same name.
    pub fn create_name(&mut self, preferred: &str, id: StatementId) -> String {
        if let Some(known) = self.names.iter().find(|it| it.0 == preferred && it.1 == id) {
            return known.2.clone();
        }
        let is_taken = |name: &str| {
            self.script.bindings.contains(name) || self.names.iter().any(|it| it.2 == name)
        };
        let (mut name, mut number) = (preferred.to_owned(), 1);
        while is_taken(&name) {
            number += 1;
            name = format!("{preferred}_{number}");
        }
        self.names.push((preferred.to_owned(), id, name.clone()));
        name
    }

    /// The indentation of `node`, and the end of its last line. It must have its lines to itself.
    fn get_layout(&self, node: &Stmt) -> Result<(&'a str, usize)> {
        let lines = self.script.lines;
        let end = lines.end(get_end(node));
        let rest =
            self.script.document.text[get_end(node)..end].trim_start_matches([' ', '\t', ';']);
        require(rest.is_empty() || rest.starts_with('#'), SHARED_LINE)?;
        Ok((lines.indent(get_start(node)).ok_or(SHARED_LINE)?, end))
    }

    fn is_cell_start(&self, offset: usize) -> bool {
        offset == 0 || self.script.document.cells.iter().any(|cell| cell.start as usize == offset)
    }

    /// Inserts the lines of `code` before `node`, and before the comment lines right above it.
    pub fn insert_before(&mut self, node: &Stmt, code: &str) -> Result<()> {
        let (text, lines) = (&self.script.document.text, self.script.lines);
        let indent = lines.indent(get_start(node)).ok_or(SHARED_LINE)?;
        let mut start = get_start(node) - indent.len();
        let is_first =
            self.script.statements.first().is_some_and(|it| it.node.range() == node.range());
        while !self.is_cell_start(start) && !is_first {
            let Some(above) = text[..start].strip_suffix(lines.ending) else { break };
            let line = above.rsplit(['\n', '\r']).next().unwrap_or_default();
            let comment = line.trim_start();
            // A cell marker of an exported notebook is no comment on the statement.
            if !comment.starts_with('#')
                || comment.starts_with("# %%")
                || comment.starts_with("# In[")
            {
                break;
            }
            start = above.len() - line.len();
        }
        let format_line =
            |line: &str| [if line.is_empty() { "" } else { indent }, line, lines.ending].concat();
        self.insert(start, code.split('\n').map(format_line).collect::<String>());
        Ok(())
    }

    pub fn insert_after(&mut self, node: &Stmt, code: &str) -> Result<()> {
        let (indent, end) = self.get_layout(node)?;
        self.insert(end, [self.script.lines.ending, indent, code].concat());
        Ok(())
    }

    /// Removes the statement `id`. A comment after it stays.
    pub fn remove_statement(&mut self, id: StatementId) -> Result<()> {
        let (script, statement) = (self.script, &self.script.statements[id]);
        let ((indent, end), range) = (self.get_layout(statement.node)?, get_range(statement.node));
        require(!script.get_text(statement.node).contains('#'), "the statement holds a comment")?;
        let (text, start) = (&script.document.text, range.start - indent.len());
        let next_line = end + script.lines.ending.len();
        if statement.block == range {
            self.replace_range(range, "pass");
        } else if let Some(comment) = text[range.end..end].find('#') {
            self.replace_range(range.start..range.end + comment, "");
        } else if !self.is_cell_start(start) {
            self.replace_range(script.lines.whole(range).ok_or(SHARED_LINE)?, "");
        } else if next_line >= text.len() || self.is_cell_start(next_line) {
            self.replace_range(start..end, "");
        } else {
            self.replace_range(start..next_line, "");
        }
        Ok(())
    }

    /// The code that refers to `name` of `module` at `offset`. The import is added if it is missing.
    pub fn import_name(&mut self, module: &str, name: &str, offset: usize) -> Result<String> {
        let (script, path) = (self.script, format!("{module}.{name}"));
        let (statements, bindings) = (&script.statements, &script.bindings);
        let mut visible = bindings.imports.iter().filter(|import| {
            let statement = &statements[import.statement];
            get_end(statement.node) <= offset
                && (statement.parent.is_none() || statement.block.contains(&offset))
                && bindings.is_reserved_for(import.name, &import.path)
        });
        if let Some(import) = visible.clone().find(|import| import.path == path) {
            return Ok(import.name.to_owned());
        }
        if let Some(import) = visible.clone().find(|it| it.path == module && it.name != "*") {
            return Ok(format!("{}.{name}", import.name));
        }
        let library = crate::catalog::library_of(module);
        let (local_name, alias) = if bindings.is_reserved_for(name, &path) {
            (name.to_owned(), name.to_owned())
        } else {
            let local_name = self.create_name(&format!("{library}_{name}"), 0);
            (local_name.clone(), format!("{name} as {local_name}"))
        };
        let sibling =
            visible.rfind(|import| import.path.rsplit_once('.').is_some_and(|it| it.0 == module));
        let sibling = sibling.and_then(|it| statements[it.statement].node.as_import_from_stmt());
        if let Some(last) = sibling.and_then(|import| import.names.last()) {
            self.insert(get_end(last), format!(", {alias}"));
            return Ok(local_name);
        }
        let code = format!("from {module} import {alias}");
        let preceding =
            statements.iter().filter(|it| it.parent.is_none() && get_end(it.node) <= offset);
        let mut imports = (preceding.map(|statement| statement.node))
            .filter(|node| matches!(node, Stmt::Import(_) | Stmt::ImportFrom(_)));
        let same_library = imports.clone().rfind(|node| script.get_text(node).contains(library));
        match same_library.or_else(|| imports.next_back()) {
            Some(node) => self.insert_after(node, &code)?,
            None => {
                let top_level =
                    statements.iter().find(|it| it.parent.is_none() && get_end(it.node) > offset);
                self.insert_before(top_level.ok_or(SHARED_LINE)?.node, &code)?;
            }
        }
        Ok(local_name)
    }

    /// Sets the keyword argument `name` of `call`.
    pub fn set_keyword(&mut self, call: &ExprCall, name: &str, value: &str) {
        match call.arguments.find_keyword(name) {
            Some(keyword) => self.replace(&keyword.value, value),
            None => self.append_argument(call, &format!("{name}={value}")),
        }
    }

    fn append_argument(&mut self, call: &ExprCall, argument: &str) {
        let Some(last) = call.arguments.iter_source_order().last() else {
            return self.insert(get_end(call) - 1, argument);
        };
        // The range of an argument excludes its own parentheses.
        let rest = &self.script.document.text[get_end(last)..get_end(call) - 1];
        let closed = rest.split('#').next().and_then(|code| code.rfind(')'));
        self.insert(get_end(last) + closed.map_or(0, |index| index + 1), format!(", {argument}"));
    }

    /// Removes the keyword argument `name` of `call`, with the comma before or after it.
    pub fn remove_keyword(&mut self, call: &ExprCall, name: &str) {
        let Some(keyword) = call.arguments.find_keyword(name) else { return };
        let (text, range) = (&self.script.document.text, get_range(keyword));
        let comma_before = text[..range.start].trim_end().strip_suffix(',');
        let line_start = |code: &str| code.rfind('\n').map_or(0, |index| index + 1);
        let range = match comma_before.filter(|code| !code[line_start(code)..].contains('#')) {
            Some(code) => code.len()..range.end,
            None => {
                let rest = text[range.end..].trim_start().strip_prefix(',');
                range.start
                    ..rest.map_or(range.end, |rest| text.len() - rest.trim_start_matches(' ').len())
            }
        };
        self.replace_range(range, "");
    }

    /// Code that gives, in the statement `id`, the value that `node` has where it is written. If
    /// its variables are reassigned in between, the patch saves the value in a new one.
    pub fn preserve_value(&mut self, node: &Expr, id: StatementId) -> Result<String> {
        let script = self.script;
        let (origin, text) = (script.get_statement_id(node), script.get_text(node));
        let statement = script.statements[origin].node;
        require(is_repeatable(node), format!("`{text}` cannot be evaluated twice"))?;
        if script.is_unchanged(node, get_start(statement), id) {
            return Ok(if text.contains('\n') { script.format_operand(node) } else { text.into() });
        }
        let root = get_name(get_root(node)).unwrap_or("data");
        let writes = script.list_writes(root, get_start(statement), id);
        let is_mutated = writes.first().is_some_and(|write| write.access == Access::Mutation);
        let value = script.format_operand(node) + if is_mutated { ".copy()" } else { "" };
        let name = self.create_name(&format!("{root}_raw"), get_start(node));
        self.insert_before(statement, &format!("{name} = {value}"))?;
        Ok(name)
    }
}
