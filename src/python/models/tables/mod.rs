//! Tables and arrays of any library.

pub mod assignment;
pub mod column_names;
pub mod columns;
pub mod concat;
pub mod construction;
pub mod elementwise;
pub mod grouping;
pub mod inferred_facts;
pub mod masks;
pub mod merging;
pub mod methods;
pub mod positions;
pub mod row_index;
pub mod row_lists;
pub mod row_methods;
pub mod row_partitions;
pub mod row_selection;
pub mod sampling;
pub mod statistics;
pub mod subscripts;
pub mod transforms;
pub mod transposition;
pub mod window_statistics;
pub mod windows;
