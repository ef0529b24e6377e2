//! `scale(X.T).T`, in which each column that is learnt from is one row of `X`.

use crate::python::context::CallContext;
use crate::python::context::state::TransposeState;
use crate::python::domain::frame::{Frame, Granularity};
use crate::python::domain::value::Value;
use crate::python::models::tables::elementwise::forget_columns;

pub fn transpose_frame<'a>(cx: &mut CallContext<'a>, frame: &Frame<'a>) -> Frame<'a> {
    let blurred = forget_columns(cx, frame);
    match cx.evaluation.transpose_state {
        TransposeState::Lone => return blurred,
        TransposeState::Awaited => {
            cx.evaluation.transpose_state = TransposeState::Turned(frame.granularity)
        }
        TransposeState::Turned(_) => {}
    }
    Frame { granularity: Granularity::Row, ..blurred }
}

/// The attribute `name` of an expression that reads the same attribute, as in `scale(X.T).T`.
pub fn get_repeated_attribute<'a>(
    cx: &mut CallContext<'a>,
    name: &'a str,
    owner: &mut dyn FnMut(&mut CallContext<'a>) -> Value<'a>,
) -> Value<'a> {
    let state = if name == "T" { TransposeState::Awaited } else { TransposeState::Lone };
    let outer = std::mem::replace(&mut cx.evaluation.transpose_state, state);
    let value = owner(cx);
    match (std::mem::replace(&mut cx.evaluation.transpose_state, outer), cx.heap.frame(&value)) {
        (TransposeState::Turned(granularity), Some(frame)) => {
            cx.heap.table(Frame { granularity, view_of: None, ..(*frame).clone() })
        }
        _ => cx.get_attribute(value, name),
    }
}
