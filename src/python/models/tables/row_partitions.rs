//! A split by hand: a loop over rows whose `if` appends each to one list or another.

use crate::python::context::CallContext;
use crate::python::domain::frame::{Frame, Granularity};
use crate::python::domain::value::Value;
use crate::python::models::builtins::containers::collect_tables;
use crate::python::models::tables::construction::convert_to_frame;
use crate::python::models::tables::row_selection::{create_unknown_selector, select_rows};

/// A row that is appended stands for those that reach the present side.
pub fn partition_appended_row<'a>(cx: &mut CallContext<'a>, value: Value<'a>) -> Value<'a> {
    let Some((test, holds)) = cx.evaluation.row_partition else { return value };
    let mut fields = Vec::new();
    collect_tables(cx, &value, 2, &mut fields);
    if !fields.iter().any(|field| field.granularity == Granularity::Row) {
        return value;
    }
    let row = convert_to_frame(cx, &value);
    let manual_folds = select_rows(cx, &row, &[create_unknown_selector(test, holds)]);
    cx.heap.table(Frame { granularity: Granularity::Row, ..manual_folds })
}
