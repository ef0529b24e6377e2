//! Measures tables for `check --data` and `profile`. It knows nothing of graphs or rules.
//!
//! [`Dataset::read`] makes two passes. The first samples runs of rows and infers each column's type
//! and role. The second hashes every row. Queries then use the sample for estimates (proxies and
//! correlations), and all rows for counts (copies, shared entities and periods, order).

mod cell;
mod chance;
mod column;
mod copies;
mod dataset;
mod entities;
mod fingerprint;
mod names;
mod proxy;
mod read;
mod sample;
mod statistics;
mod table;
mod time;

use std::path::PathBuf;

pub use column::{ColumnId, Transform};
pub use copies::{Copies, CopyKind, Partition};
pub use dataset::{Dataset, StatedColumns, have_same_schema};
pub use entities::Entity;
pub use proxy::{Accuracy, Proxy, ProxyKind, ProxyQuery};
pub use read::{ReadProgress, TableFile};
pub use table::TableId;
pub use time::TimeColumn;

#[derive(Clone, Debug)]
pub struct DataError {
    pub path: PathBuf,
    /// A predicate of the file, such as "is empty".
    pub message: String,
}

pub type Result<T> = std::result::Result<T, DataError>;

/// The rows in which to look for an unstated fact.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scope {
    pub tables: Vec<TableId>,
    pub target: Option<ColumnId>,
    /// Columns that are stated to name parallel series, and so name no entity.
    pub series: Vec<ColumnId>,
}
