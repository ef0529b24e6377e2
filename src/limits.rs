//! The limits of the analysis. Exceeding one records a gap; `docs/python.md` lists them for users.

/// Distinct operations on path conditions in one graph.
pub const MAX_CONDITION_OPERATIONS: usize = 1_000_000;
/// The share of those after which the functions of imported modules are no longer evaluated.
pub const MAX_EVALUATION_OPERATIONS: usize = 300_000;
/// Decisions in one condition, counted as a tree. A larger one becomes a single variable, which
/// keeps every feasible path.
pub const MAX_CONDITION_SIZE: u32 = 32;
/// Combinations of branches that are analysed for one score.
pub const MAX_SCENARIOS_PER_SCORE: usize = 64;

/// Expressions that one script may evaluate, besides [`FUEL_PER_BYTE`] for each byte of its code.
pub const BASE_FUEL: usize = 200_000;
pub const FUEL_PER_BYTE: usize = 4;
/// An imported module adds one expression for this many bytes.
pub const IMPORTED_BYTES_PER_FUEL: usize = 2;
/// Nesting of expressions, blocks and calls together.
pub const MAX_DEPTH: u32 = 600;
pub const MAX_CALL_DEPTH: usize = 32;
/// Activations of one function at a time. A further call is treated as unknown code.
pub const MAX_RECURSION: usize = 2;
/// The same for a stub, which may walk a nested configuration.
pub const MAX_STUB_RECURSION: usize = 8;
/// Classes in one method resolution order.
pub const MAX_ANCESTORS: usize = 64;
/// Modules of the project that one entry point may load.
pub const MAX_MODULES: usize = 4_096;
/// The same for a module that another file imports; each module of a chain would load all the rest.
pub const MAX_MODULES_OF_HELPER: usize = 64;
/// Scripts between a file and its raw data.
pub const MAX_WRITER_CHAIN: usize = 16;
pub const MAX_UNION_MEMBERS: usize = 32;
/// Combinations of union members for which one operation runs.
pub const MAX_FORK_WIDTH: usize = 64;
/// Items that a list or a dict keeps. Past that its length is unknown.
pub const MAX_ITEMS: usize = 512;
/// Iterations that are unrolled, in one loop and in nested loops together.
pub const MAX_UNROLLED: usize = 64;
pub const MAX_NESTED_ITERATIONS: usize = 256;
/// Fits, selections or scores that one value depends on.
pub const MAX_CAUSES: usize = 64;
/// Terms of a linear expression. A longer one becomes a single unknown, which loses no rows.
pub const MAX_TERMS: usize = 8;
