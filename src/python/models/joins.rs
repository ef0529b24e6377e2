//! Joins the values and the heap writes of two arms of a branch.
//!
//! Two tables become a `Phi` node, containers of one shape are joined item by item, and any other
//! pair of values becomes a union.

use std::rc::Rc;

use crate::graph::{Condition, NodeId, Op};
use crate::limits::MAX_CAUSES;
use crate::python::context::CallContext;
use crate::python::context::refinements::Origin;
use crate::python::context::unions::Selector;
use crate::python::domain::call::Args;
use crate::python::domain::estimator::{Estimator, Fitted};
use crate::python::domain::frame::Frame;
use crate::python::domain::heap::{Cell, Items, Writes};
use crate::python::domain::value::{Value, extend_unique};
use crate::python::models::taint::{derive_value, propagate_taint};

/// Containers are joined item by item to this depth; deeper ones form a union.
const MAX_JOIN_DEPTH: u32 = 3;

pub fn join_writes<'a>(
    cx: &mut CallContext<'a>,
    selector: &Selector<'a>,
    first: Writes<'a>,
    second: Writes<'a>,
) {
    let slots =
        first.iter().chain(&second).map(|(slot, cell)| (matches!(cell, Cell::Variable(_)), *slot));
    // Objects come first, because joining variables reads them.
    let mut slots: Vec<_> = slots.collect();
    slots.sort_unstable();
    slots.dedup();
    for (_, slot) in slots {
        let [a, b] = [&first, &second].map(|writes| {
            let written = writes.binary_search_by_key(&slot, |write| write.0);
            written.map_or_else(|_| cx.heap.cell(slot), |index| &writes[index].1).clone()
        });
        *cx.heap.cell_mut(slot) = join_cells(cx, selector, a, b, 0);
    }
}

fn join_cells<'a>(
    cx: &mut CallContext<'a>,
    selector: &Selector<'a>,
    a: Cell<'a>,
    b: Cell<'a>,
    depth: u32,
) -> Cell<'a> {
    match (a, b) {
        (Cell::Variable(a), Cell::Variable(b)) => {
            Cell::Variable(join_nested(cx, selector, a, b, depth))
        }
        (Cell::Table(a), Cell::Table(b)) => Cell::Table(join_frames(cx, selector, &a, &b)),
        (Cell::Items(a), Cell::Items(b)) => {
            Cell::Items(Rc::new(join_items(cx, selector, &a, &b, depth)))
        }
        (Cell::Estimator(a), Cell::Estimator(b)) => {
            Cell::Estimator(join_estimators(cx, selector, a, b))
        }
        (Cell::Unbound, cell) | (cell, _) => cell,
    }
}

pub fn join_values<'a>(
    cx: &mut CallContext<'a>,
    selector: &Selector<'a>,
    a: Value<'a>,
    b: Value<'a>,
) -> Value<'a> {
    join_nested(cx, selector, a, b, 0)
}

/// Whether joining two lists item by item keeps what each says about columns and lengths.
fn have_same_shape<'a>(cx: &CallContext<'a>, a: &Value<'a>, b: &Value<'a>) -> bool {
    cx.heap.items(a).zip(cx.heap.items(b)).is_some_and(|(a, b)| {
        let are_names = a.values.iter().chain(&b.values).all(|value| value.text().is_some());
        let is_equal = || a.values.iter().zip(&b.values).all(|(a, b)| a.is_same(b));
        let is_same_type = a.type_name.zip(b.type_name).is_none_or(|(a, b)| a == b);
        ((a.open || b.open) && is_same_type)
            || (a.values.len() == b.values.len() && (!are_names || is_equal()))
    })
}

fn join_nested<'a>(
    cx: &mut CallContext<'a>,
    selector: &Selector<'a>,
    a: Value<'a>,
    b: Value<'a>,
    depth: u32,
) -> Value<'a> {
    if a.is_same(&b) || !cx.consume_fuel() {
        return a;
    }
    let [a, b] = [a, b]
        .map(|value| if matches!(value, Value::Unknown(_)) { cx.resolve(value) } else { value });
    let is_cell_value = |value: &Value<'a>| value.is_scalar() || matches!(value, Value::Fitted(_));
    let join_slots = |cx: &mut CallContext<'a>, a, b, depth| {
        let cell =
            join_cells(cx, selector, cx.heap.cell(a).clone(), cx.heap.cell(b).clone(), depth);
        cx.heap.add(cell)
    };
    match (&a, &b) {
        _ if a.is_same(&b) => a,
        (x, y)
            if let Selector::RowMask(mask) = selector
                && ((is_cell_value(x) && is_cell_value(y))
                    || matches!(x, Value::Table(_))
                    || matches!(y, Value::Table(_))) =>
        {
            let symbol = cx.get_symbol(x).and(cx.get_symbol(y));
            derive_value(cx, symbol, &Args::of([a, b, mask.clone()]))
        }
        (Value::Table(x), Value::Table(y)) => Value::Table(join_slots(cx, *x, *y, depth)),
        (Value::List(x), Value::List(y))
            if depth < MAX_JOIN_DEPTH && have_same_shape(cx, &a, &b) =>
        {
            Value::List(join_slots(cx, *x, *y, depth + 1))
        }
        (Value::Dict(x), Value::Dict(y)) if depth < MAX_JOIN_DEPTH => {
            Value::Dict(join_slots(cx, *x, *y, depth + 1))
        }
        (Value::Dataset(x), Value::Dataset(y)) if x.len() == y.len() && depth < MAX_JOIN_DEPTH => {
            Value::Dataset(
                x.iter()
                    .zip(y.iter())
                    .map(|(x, y)| join_nested(cx, selector, x.clone(), y.clone(), depth + 1))
                    .collect(),
            )
        }
        (Value::Score(_) | Value::Fitted(_), Value::Score(_) | Value::Fitted(_)) => {
            propagate_taint(cx, [&a, &b]).unwrap_or(a)
        }
        // A number, such as the initial best score, adds nothing to what was computed from rows.
        (tainted @ (Value::Score(_) | Value::Fitted(_)), other)
        | (other, tainted @ (Value::Score(_) | Value::Fitted(_)))
            if is_scalar_or_scalars(other) =>
        {
            tainted.clone()
        }
        (Value::Unknown(x), Value::Unknown(y))
            if !cx.unknowns.is_test(*x) && !cx.unknowns.is_test(*y) =>
        {
            let symbol = x.and(*y);
            cx.unknowns.inherit(*x, symbol, Origin::File);
            Value::Unknown(symbol)
        }
        (Value::Text(x), Value::Text(y)) => Value::Text(x.and(*y)),
        _ => {
            let guard = match selector {
                Selector::Condition(guard) => *guard,
                Selector::RowMask(mask) => cx.get_condition(mask),
            };
            let otherwise = cx.subtract(Condition::ALWAYS, guard);
            cx.create_union([(guard, a), (otherwise, b)])
        }
    }
}

fn is_scalar_or_scalars(value: &Value<'_>) -> bool {
    value.is_scalar()
        || matches!(value, Value::Union(members) if members.iter().all(|it| it.1.is_scalar()))
}

fn emit_phi<'a>(cx: &mut CallContext<'a>, selector: &Selector<'a>, a: NodeId, b: NodeId) -> NodeId {
    match *selector {
        Selector::Condition(guard) if a != b => {
            cx.emit(Op::Phi { options: vec![(guard, a), (Condition::ALWAYS, b)] })
        }
        _ => a,
    }
}

fn join_frames<'a>(
    cx: &mut CallContext<'a>,
    selector: &Selector<'a>,
    a: &Rc<Frame<'a>>,
    b: &Rc<Frame<'a>>,
) -> Rc<Frame<'a>> {
    if a.node == b.node {
        return a.clone();
    }
    let node = match selector {
        Selector::RowMask(_) => cx.emit(Op::ConcatColumns { inputs: vec![a.node, b.node] }),
        Selector::Condition(_) => emit_phi(cx, selector, a.node, b.node),
    };
    // The arm about which more is known describes the result, whichever arm comes first.
    let rank = |frame: &Frame<'a>| {
        (
            frame.predictions.is_some(),
            !frame.rows.opaque,
            frame.rows.members.is_some(),
            frame.rows.drawn.is_some(),
            frame.rows.selected.is_some(),
            frame.schema.named.len(),
        )
    };
    let (lead, other) = if rank(b) > rank(a) { (b, a) } else { (a, b) };
    let mut frame = Frame { node, ..(**lead).clone() };
    if lead.rows.sources != other.rows.sources {
        frame.change_rows(|rows| extend_unique(&mut rows.sources, &other.rows.sources));
    }
    if let Some(more) = &other.predictions {
        let own = Rc::make_mut(frame.predictions.get_or_insert_default());
        extend_unique(&mut own.nodes, &more.nodes);
        let passes: Vec<_> =
            more.passes.iter().copied().filter(|pass| !own.passes.contains(pass)).collect();
        own.passes.extend(passes.into_iter().take(MAX_CAUSES.saturating_sub(own.passes.len())));
    }
    Rc::new(frame)
}

fn join_items<'a>(
    cx: &mut CallContext<'a>,
    selector: &Selector<'a>,
    a: &Items<'a>,
    b: &Items<'a>,
    depth: u32,
) -> Items<'a> {
    let is_dict = !a.keys.is_empty() || !b.keys.is_empty();
    let mut joined = a.clone();
    joined.type_name = a.type_name.filter(|_| a.type_name == b.type_name);
    joined.open |= b.open || (!is_dict && a.values.len() != b.values.len());
    for (index, value) in b.values.iter().enumerate() {
        let own_index = match b.keys.get(index) {
            Some(key) if !a.keys.get(index).is_some_and(|own| own.is_same(key)) => a.position(key),
            _ => (index < a.values.len()).then_some(index),
        };
        match own_index {
            Some(own) if a.values[own].is_same(value) => {}
            Some(own) => {
                joined.values[own] =
                    join_nested(cx, selector, a.values[own].clone(), value.clone(), depth)
            }
            None => {
                joined.keys.extend(b.keys.get(index).cloned());
                joined.values.push(value.clone());
            }
        }
    }
    joined
}

fn join_estimators<'a>(
    cx: &mut CallContext<'a>,
    selector: &Selector<'a>,
    a: Rc<Estimator<'a>>,
    b: Rc<Estimator<'a>>,
) -> Rc<Estimator<'a>> {
    let (Some(x), Some(y)) = (&a.fitted, &b.fitted) else {
        let (kept, other) =
            if b.fitted.is_some() || (a.fitted.is_none() && b.parts.len() > a.parts.len()) {
                (b, a)
            } else {
                (a, b)
            };
        let mut kept = (*kept).clone();
        extend_unique(&mut kept.selections, &other.selections);
        return Rc::new(kept);
    };
    // If some iterations take each arm, a model that continues has been trained by both.
    let is_per_iteration = match selector {
        Selector::Condition(guard) => cx.builder.get_conditions().is_per_iteration(*guard),
        Selector::RowMask(_) => true,
    };
    if is_per_iteration && a.call.entry.continues {
        return if y.model > x.model { b } else { a };
    }
    let mut join = |x: Option<NodeId>, y: Option<NodeId>| {
        x.zip(y).map(|(x, y)| emit_phi(cx, selector, x, y)).or(x).or(y)
    };
    let fitted = Fitted {
        fitted_value: join(x.fitted_value, y.fitted_value),
        model: join(x.model, y.model),
        ..(**x).clone()
    };
    Rc::new(Estimator { fitted: Some(Rc::new(fitted)), ..(*a).clone() })
}
