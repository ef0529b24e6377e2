//! Parsing, notebooks and queries on syntax trees. Nothing here has state.

pub mod literate;
pub mod notebook;
pub mod prescan;
pub mod program;
pub mod queries;
pub mod relevance;
pub mod source;
