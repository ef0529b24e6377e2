//! The three traits through which `semantics`, `models` and `drivers` call each other.

use std::rc::Rc;

use ruff_python_ast::{CmpOp, Operator, UnaryOp};

use crate::python::context::CallContext;
use crate::python::context::unions::Selector;
use crate::python::domain::call::{Access, Args, Subscript};
use crate::python::domain::heap::{Items, Writes};
use crate::python::domain::scopes::ScopeId;
use crate::python::domain::value::{Function, Value};
use crate::python::project::layout::CandidatePaths;

#[derive(Clone, Copy)]
pub struct Interfaces {
    pub language: &'static dyn Language,
    pub library: &'static dyn Library,
    pub driver: &'static dyn Driver,
}

/// Python's own behaviour. Each operation forks on a union.
pub trait Language {
    fn call<'a>(&self, cx: &mut CallContext<'a>, callee: &Value<'a>, args: Args<'a>) -> Value<'a>;
    fn call_method<'a>(
        &self,
        cx: &mut CallContext<'a>,
        receiver: Value<'a>,
        name: &'a str,
        args: Args<'a>,
    ) -> Value<'a>;
    fn get_attribute<'a>(
        &self,
        cx: &mut CallContext<'a>,
        owner: Value<'a>,
        name: &'a str,
    ) -> Value<'a>;
    fn set_attribute<'a>(
        &self,
        cx: &mut CallContext<'a>,
        owner: &Value<'a>,
        name: &'a str,
        value: Value<'a>,
    );
    /// The object that a name imported from one of the project's modules stands for.
    fn resolve_import<'a>(&self, cx: &mut CallContext<'a>, path: &'a str) -> Option<Value<'a>>;
    /// The module or object with a dotted name, for `import_module` and Hydra's `_target_`.
    fn resolve_qualified_name<'a>(&self, cx: &mut CallContext<'a>, name: &'a str) -> Value<'a>;
    /// The definition `FILE.NAME` in `rules/stubs/`.
    fn load_stub<'a>(&self, cx: &mut CallContext<'a>, name: &'a str) -> Option<Value<'a>>;
    /// Runs code from a string in the caller's scope. Gives the value of its last expression.
    fn run_quoted<'a>(&self, cx: &mut CallContext<'a>, code: &str) -> Value<'a>;
    /// The default of the non-variadic parameter at `index`.
    fn evaluate_default<'a>(
        &self,
        cx: &mut CallContext<'a>,
        function: &Function<'a>,
        index: usize,
    ) -> Option<Value<'a>>;
}

/// How the code around a comparison uses it. Each array has one flag for each operand.
#[derive(Clone, Copy)]
pub struct ComparisonUse {
    /// The operand reads a variable that the code under the comparison assigns.
    pub is_updated: [bool; 2],
    /// The operand is computed, as in `score - best`.
    pub is_computed: [bool; 2],
    /// The code under the comparison does more than call functions.
    pub has_effect: bool,
}

/// What a `for` loop iterates over.
pub struct Iteration<'a> {
    /// If they are open, one pass over them stands for every iteration.
    pub items: Rc<Items<'a>>,
    /// The individual items, for a loop that [`CallContext::request_unrolling`] asks to unroll.
    pub concrete_items: Option<Rc<Items<'a>>>,
    pub is_over_folds: bool,
}

/// Gives the values of the tests of a comprehension for one item.
pub type ItemFilter<'f, 'a> = &'f mut dyn FnMut(&mut CallContext<'a>, Value<'a>) -> Vec<Value<'a>>;
/// Runs the body of a user's method.
pub type MethodBody<'f, 'a> = &'f mut dyn FnMut(&mut CallContext<'a>, Args<'a>) -> Value<'a>;

/// The behaviour of every value that the user's code does not define: built-in types and libraries.
pub trait Library {
    fn call<'a>(&self, cx: &mut CallContext<'a>, callee: &Value<'a>, args: Args<'a>) -> Value<'a>;
    /// For an instance or a class of the user's, this is a method that it does not define.
    fn call_method<'a>(
        &self,
        cx: &mut CallContext<'a>,
        receiver: &Value<'a>,
        name: &'a str,
        args: Args<'a>,
    ) -> Value<'a>;
    /// Calls a method that the user's class defines, which may be part of a library's protocol.
    fn call_user_method<'a>(
        &self,
        cx: &mut CallContext<'a>,
        instance: &Value<'a>,
        name: &'a str,
        args: Args<'a>,
        body: MethodBody<'_, 'a>,
    ) -> Value<'a>;
    /// Runs before the arguments of a method call are evaluated, and may set their `subject`.
    fn prepare_receiver<'a>(
        &self,
        cx: &mut CallContext<'a>,
        receiver: Value<'a>,
        name: &str,
    ) -> Value<'a>;
    /// The library's part of a new instance of a class that inherits from `base`.
    fn create_base<'a>(
        &self,
        cx: &mut CallContext<'a>,
        base: &Value<'a>,
        class_name: &'a str,
        args: &Args<'a>,
    ) -> Option<Value<'a>>;
    /// Applies a library's decorator `name`, which was called with `args`, to a definition.
    fn decorate<'a>(
        &self,
        cx: &mut CallContext<'a>,
        definition: Value<'a>,
        name: &str,
        args: &Args<'a>,
    ) -> Value<'a>;
    /// Supplies the arguments of a function that a decorator has made a command.
    fn bind_command_arguments<'a>(
        &self,
        cx: &mut CallContext<'a>,
        function: &Rc<Function<'a>>,
        args: &mut Args<'a>,
    );
    /// What a library's dotted `path` stands for, if that is more than a name.
    fn resolve_import<'a>(&self, cx: &mut CallContext<'a>, path: &'a str) -> Option<Value<'a>>;

    fn get_attribute<'a>(
        &self,
        cx: &mut CallContext<'a>,
        owner: &Value<'a>,
        name: &'a str,
    ) -> Value<'a>;
    fn set_attribute<'a>(
        &self,
        cx: &mut CallContext<'a>,
        owner: &Value<'a>,
        name: &'a str,
        value: Value<'a>,
    );
    /// Evaluates an attribute whose `owner` expression reads the same attribute, as `f(X.T).T` does.
    fn get_repeated_attribute<'a>(
        &self,
        cx: &mut CallContext<'a>,
        name: &'a str,
        owner: &mut dyn FnMut(&mut CallContext<'a>) -> Value<'a>,
    ) -> Value<'a>;

    /// The meaning of an attribute such as `iloc` before a subscript.
    fn get_indexer(&self, attribute: &str) -> Option<Access>;
    fn get_item<'a>(
        &self,
        cx: &mut CallContext<'a>,
        owner: &Value<'a>,
        subscript: &Subscript<'a>,
    ) -> Value<'a>;
    /// Gives a value that replaces `owner` in its variable, if `owner` is not mutable.
    fn set_item<'a>(
        &self,
        cx: &mut CallContext<'a>,
        owner: Value<'a>,
        subscript: &Subscript<'a>,
        value: Value<'a>,
    ) -> Option<Value<'a>>;
    /// Appends to a list, or with a `key` sets an entry of a dict.
    fn store_item<'a>(
        &self,
        cx: &mut CallContext<'a>,
        container: &Value<'a>,
        key: Option<Value<'a>>,
        value: Value<'a>,
    );
    /// `{**items, **other}`.
    fn merge_entries<'a>(&self, cx: &mut CallContext<'a>, items: &mut Items<'a>, other: &Value<'a>);

    fn apply_binary_operator<'a>(
        &self,
        cx: &mut CallContext<'a>,
        left: Value<'a>,
        op: Operator,
        right: Value<'a>,
    ) -> Value<'a>;
    fn apply_unary_operator<'a>(
        &self,
        cx: &mut CallContext<'a>,
        op: UnaryOp,
        operand: Value<'a>,
    ) -> Value<'a>;
    fn compare<'a>(
        &self,
        cx: &mut CallContext<'a>,
        left: &Value<'a>,
        op: CmpOp,
        right: &Value<'a>,
    ) -> Value<'a>;
    /// The value of `<` or `>` as a branch's test, if that differs from [`Self::compare`].
    fn compare_in_test<'a>(
        &self,
        cx: &mut CallContext<'a>,
        operands: &[Value<'a>; 2],
        get_use: &dyn Fn() -> ComparisonUse,
    ) -> Option<Value<'a>>;
    /// The string that joins `values`.
    fn format<'a>(&self, cx: &mut CallContext<'a>, values: &[Value<'a>]) -> Value<'a>;

    fn iterate<'a>(&self, cx: &mut CallContext<'a>, iterable: &Value<'a>) -> Rc<Items<'a>>;
    fn plan_iteration<'a>(&self, cx: &mut CallContext<'a>, iterable: &Value<'a>) -> Iteration<'a>;
    /// `[item for item in iterable if ...]`, if that is more than a list. `compared` holds what the
    /// tests compare the item with; `None` stands for a test of another form.
    fn filter_items<'a>(
        &self,
        cx: &mut CallContext<'a>,
        iterable: &Value<'a>,
        compared: &[Option<(CmpOp, Value<'a>)>],
        filter: ItemFilter<'_, 'a>,
    ) -> Option<Value<'a>>;
    /// The `count` values of an unpacking assignment; the one at `starred` takes the remainder.
    fn unpack<'a>(
        &self,
        cx: &mut CallContext<'a>,
        value: &Value<'a>,
        count: usize,
        starred: Option<usize>,
    ) -> Vec<Value<'a>>;

    /// The value that an assignment, or a `return`, stores in the current branch.
    fn prepare_store<'a>(&self, cx: &mut CallContext<'a>, value: Value<'a>) -> Value<'a>;
    /// The value is displayed to the user.
    fn display<'a>(&self, cx: &mut CallContext<'a>, value: &Value<'a>);
    /// `first` where `selector` holds, and `second` elsewhere.
    fn join_values<'a>(
        &self,
        cx: &mut CallContext<'a>,
        selector: &Selector<'a>,
        first: Value<'a>,
        second: Value<'a>,
    ) -> Value<'a>;
    /// Applies the writes of two arms of a branch to the heap.
    fn join_writes<'a>(
        &self,
        cx: &mut CallContext<'a>,
        selector: &Selector<'a>,
        first: Writes<'a>,
        second: Writes<'a>,
    );
}

/// The entry points around the one that is being evaluated.
pub trait Driver {
    /// Runs the project's scripts that the shell command `line` starts.
    fn run_shell_command(&self, cx: &mut CallContext<'_>, line: &str);
    /// Runs IPython's line magic `line`, which is given without its `%`, in `scope`.
    fn run_magic(&self, cx: &mut CallContext<'_>, scope: ScopeId, line: &str);
    /// Runs the script that writes the file at `paths`, which the code spells `written`.
    fn run_writer(&self, cx: &mut CallContext<'_>, paths: &CandidatePaths, written: &str);
}

impl<'a> CallContext<'a> {
    pub fn call(&mut self, callee: &Value<'a>, args: Args<'a>) -> Value<'a> {
        self.language.call(self, callee, args)
    }

    pub fn call_method(&mut self, receiver: Value<'a>, name: &'a str, args: Args<'a>) -> Value<'a> {
        self.language.call_method(self, receiver, name, args)
    }

    pub fn get_attribute(&mut self, owner: Value<'a>, name: &'a str) -> Value<'a> {
        self.language.get_attribute(self, owner, name)
    }

    pub fn set_attribute(&mut self, owner: &Value<'a>, name: &'a str, value: Value<'a>) {
        self.language.set_attribute(self, owner, name, value);
    }
}
