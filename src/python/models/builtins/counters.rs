//! Numbers that rise from turn to turn, and how far they go.

use crate::graph::Bound;
use crate::python::context::CallContext;
use crate::python::context::state::Counter;
use crate::python::domain::amounts::create_unknown_amount;
use crate::python::domain::frame::RowSelector;
use crate::python::domain::value::Value;

/// For a rising `range`.
pub fn get_counter<'a>(cx: &CallContext<'a>, range: &Value<'a>) -> Option<Counter> {
    let positions = cx.heap.positions(range)?;
    let [RowSelector::Range { from, to: Some(to) }] = &positions.selectors[..] else { return None };
    let (from, stride) = (from.clone().unwrap_or_default(), positions.stride.clone());
    let falls = stride.as_ref().and_then(Bound::constant).is_some_and(|step| step < 0);
    (!falls).then(|| Counter { span: to.plus(-1, &from), from, stride })
}

/// The counter's value in any one turn.
pub fn create_counter_value<'a>(cx: &mut CallContext<'a>, counter: Counter) -> Value<'a> {
    let progress = cx.create_symbol().mark_loop_variant();
    let value = cx.convert_amount(counter.from.plus(1, &create_unknown_amount(progress)));
    cx.counters.0.insert(progress, counter);
    value
}
