//! The state that evaluation and the library models share, and the interfaces between them.
//!
//! [`CallContext`] owns the heap, the graph builder and the path condition. It has no behaviour of
//! Python or of any library: `semantics` implements [`Language`], `models` implements [`Library`],
//! `drivers` implements [`Driver`], and each reaches the others only through those traits.

pub mod annotations;
mod branches;
pub mod gaps;
pub mod interfaces;
pub mod loops;
mod probe;
pub mod process;
pub mod refinements;
pub mod state;
pub mod unions;
mod values;

use std::rc::Rc;
use std::sync::Arc;

use crate::catalog::Catalog;
use crate::graph::{Condition, NodeId, Op, Seed};
use crate::limits::{
    BASE_FUEL, FUEL_PER_BYTE, IMPORTED_BYTES_PER_FUEL, MAX_DEPTH, MAX_EVALUATION_OPERATIONS,
};
use crate::python::builder::GraphBuilder;
use crate::python::context::annotations::DataAnnotations;
use crate::python::context::gaps::Limit;
use crate::python::context::interfaces::{Driver, Interfaces, Language, Library};
use crate::python::context::loops::Loop;
use crate::python::context::process::{Process, Session};
use crate::python::context::refinements::Unknowns;
use crate::python::context::state::{
    Counters, DefaultDicts, Networks, Rankings, Tables, TransposeState,
};
use crate::python::domain::frame::Frame;
use crate::python::domain::heap::Heap;
use crate::python::domain::scopes::ScopeId;
use crate::python::domain::site::Site;
use crate::python::domain::symbol::Symbol;
use crate::python::domain::value::{FittedValue, Function, Value};
use crate::python::environment::Environment;
use crate::python::syntax::program::Program;
use crate::text::{Document, Span};

/// Typical of real scripts. Capacity for that many steps is reserved at once.
const BYTES_PER_STEP: usize = 80;

/// Owns the strings and syntax trees that values borrow.
#[derive(Default)]
pub struct Arena {
    pub text: bumpalo::Bump,
    pub programs: typed_arena::Arena<Arc<Program>>,
}

/// What the enclosing expressions and statements mean for the current one.
#[derive(Default)]
pub struct EvaluationContext<'a> {
    /// The model selections whose outcome decides that it runs.
    pub controlling_selections: Option<Rc<FittedValue>>,
    /// The table that column expressions such as `pl.col("a")` refer to.
    pub subject: Option<Rc<Frame<'a>>>,
    /// A column expression was evaluated without a `subject`.
    pub lacked_subject: bool,
    /// The first call that is certain to be such an expression.
    pub first_column_call: Option<Span>,
    /// The test that assigns rows to lists, and whether it holds in the current arm.
    pub row_partition: Option<(Symbol, bool)>,
    pub transpose_state: TransposeState,
    /// Statistics are computed for each entity separately.
    pub per_entity: bool,
}

pub struct CallContext<'a> {
    pub arena: &'a Arena,
    pub environment: Environment<'a>,
    pub catalog: &'a Catalog,
    pub language: &'static dyn Language,
    pub library: &'static dyn Library,
    pub driver: &'static dyn Driver,

    pub builder: GraphBuilder<'a>,
    pub heap: Heap<'a>,
    pub unknowns: Unknowns<'a>,

    pub site: Site<'a>,
    /// The scope of the code that makes the current call, for `eval` and `query("a < @limit")`.
    pub caller_scope: ScopeId,
    /// The path condition of the current statement.
    pub condition: Condition,
    pub call_stack: Vec<Rc<Function<'a>>>,
    pub loops: Vec<Loop>,
    pub loops_begun: u32,
    pub evaluation: EvaluationContext<'a>,

    pub counters: Counters,
    pub default_dicts: DefaultDicts<'a>,
    pub tables: Tables<'a>,
    pub rankings: Rankings<'a>,
    pub networks: Networks<'a>,
    pub annotations: DataAnnotations<'a>,
    pub process: Process<'a>,
    pub session: Session<'a>,

    variables: branches::Variables,
    /// The product of the member counts of the unions that are being forked.
    fork_width: usize,
    /// The limits that were exceeded, each with its first site.
    exceeded_limits: std::cell::RefCell<Vec<(Limit, Span)>>,
    depth: u32,
    fuel: usize,
    serial: u32,
}

impl<'a> CallContext<'a> {
    /// A context with an empty graph for `document`, the file that was asked for.
    pub fn new(
        document: Arc<Document>,
        arena: &'a Arena,
        environment: &Environment<'a>,
        interfaces: Interfaces,
    ) -> Self {
        let step_count = document.text.len() / BYTES_PER_STEP;
        let mut heap = Heap::with_capacity(step_count);
        Self {
            arena,
            environment: *environment,
            catalog: environment.catalog,
            language: interfaces.language,
            library: interfaces.library,
            driver: interfaces.driver,
            builder: GraphBuilder::new(document, step_count),
            caller_scope: heap.new_scope(None),
            heap,
            unknowns: Unknowns::default(),
            site: Site::default(),
            condition: Condition::ALWAYS,
            call_stack: Vec::new(),
            loops: Vec::new(),
            loops_begun: 0,
            evaluation: EvaluationContext::default(),
            counters: Counters::default(),
            default_dicts: DefaultDicts::default(),
            tables: Tables::default(),
            rankings: Rankings::default(),
            networks: Networks::default(),
            annotations: DataAnnotations::default(),
            process: Process::default(),
            session: Session::default(),
            variables: branches::Variables::default(),
            fork_width: 1,
            exceeded_limits: std::cell::RefCell::default(),
            depth: 0,
            fuel: BASE_FUEL,
            serial: 0,
        }
    }

    /// Ends evaluation.
    pub fn into_builder(mut self) -> GraphBuilder<'a> {
        self.resolve_probed_estimators();
        self.record_exceeded_limits();
        self.builder
    }

    /// Each script gets a budget of its own.
    pub fn reset_fuel(&mut self) {
        self.fuel = self.fuel.max(BASE_FUEL);
    }

    /// An entry point runs only a small part of most modules that it imports.
    pub fn add_fuel(&mut self, code_bytes: usize) {
        let is_script = self.process.modules.len() <= 1;
        self.fuel += if is_script {
            FUEL_PER_BYTE * code_bytes
        } else {
            code_bytes / IMPORTED_BYTES_PER_FUEL
        };
    }

    /// Takes one unit of work. False once there is none left.
    #[inline]
    pub fn consume_fuel(&mut self) -> bool {
        if self.fuel == 0 {
            self.exceed_limit(Limit::Fuel);
            return false;
        }
        // The script itself goes on, so that a costly library call hides none of its own leaks.
        if self.builder.conditions.count_operations() >= MAX_EVALUATION_OPERATIONS
            && self.call_stack.last().is_some_and(|it| it.code.file != self.process.file)
        {
            self.exceed_limit(Limit::Conditions);
            return false;
        }
        self.fuel -= 1;
        true
    }

    /// Goes one level deeper if the limits allow. The caller then calls [`Self::leave`].
    #[inline]
    pub fn enter(&mut self) -> bool {
        if self.depth >= MAX_DEPTH {
            self.exceed_limit(Limit::Depth);
            return false;
        }
        let is_allowed = self.consume_fuel();
        self.depth += u32::from(is_allowed);
        is_allowed
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }

    pub fn intern(&self, text: &str) -> &'a str {
        self.arena.text.alloc_str(text)
    }

    /// The concatenation of `parts`.
    pub fn intern_all(&self, parts: &[&str]) -> &'a str {
        let length = parts.iter().map(|part| part.len()).sum();
        let mut text = bumpalo::collections::String::with_capacity_in(length, &self.arena.text);
        parts.iter().for_each(|part| text.push_str(part));
        text.into_bump_str()
    }

    pub fn create_symbol(&mut self) -> Symbol {
        self.serial += 1;
        Symbol::of(("fresh", self.serial))
    }

    /// A run-time value that holds no rows and no fitted state. If the program uses it as a table
    /// all the same, that use records a gap. For a value from unknown code, see
    /// [`Self::create_opaque`].
    pub fn create_unknown(&mut self) -> Value<'a> {
        Value::Unknown(self.create_symbol())
    }

    pub fn create_seed(&mut self) -> Seed {
        self.serial += 1;
        Seed::Draw(self.serial)
    }

    pub fn emit(&mut self, op: Op) -> NodeId {
        self.emit_at(self.site, op)
    }

    pub fn emit_at(&mut self, site: Site<'a>, op: Op) -> NodeId {
        // A node costs far more than an expression, to create and to analyse.
        self.fuel = self.fuel.saturating_sub(4);
        self.builder.add_node(site, self.condition, op)
    }

    /// Runs `work` with `site` as the current site.
    pub fn with_site<T>(&mut self, site: Site<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.site, site);
        let result = work(self);
        self.site = outer;
        result
    }

    /// Runs `work` outside the current call, loop and branch, as a module's top level runs.
    pub fn run_detached<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        use std::mem::{replace, take};
        let outer = (take(&mut self.call_stack), take(&mut self.loops), take(&mut self.evaluation));
        let (condition, site) = (replace(&mut self.condition, Condition::ALWAYS), self.site);
        let branches = self.heap.suspend_branches();
        let result = work(self);
        self.heap.resume_branches(branches);
        (self.call_stack, self.loops, self.evaluation) = outer;
        (self.condition, self.site) = (condition, site);
        result
    }
}
