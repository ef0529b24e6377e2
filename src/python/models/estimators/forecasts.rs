//! Forecasts. A forecast has no input table: its rows are those of the table that it is aligned with.

use std::rc::Rc;

use crate::graph::NodeId;
use crate::python::context::CallContext;
use crate::python::domain::call::Args;
use crate::python::domain::frame::Frame;
use crate::python::domain::value::Value;
use crate::python::models::estimators::training::emit_predictions;
use crate::python::models::tables::row_selection::{complement_selectors, select_rows};

/// The rows of `table` that a forecast of `model` covers. If `table` is the whole series that the
/// training rows were cut from, alignment by time leaves only the other rows.
pub fn select_forecast_rows<'a>(
    cx: &mut CallContext<'a>,
    model: NodeId,
    table: &Frame<'a>,
) -> Option<Frame<'a>> {
    let (parent, selectors) = cx.tables.forecaster_rows.get(&model)?.selected.clone()?;
    let later_rows = complement_selectors(&selectors).filter(|_| parent == table.rows.symbol)?;
    Some(select_rows(cx, table, &later_rows))
}

/// If `value` is a forecast, its predictions for the rows of `table`.
pub fn align_forecast<'a>(
    cx: &mut CallContext<'a>,
    value: &Value<'a>,
    table: &Frame<'a>,
) -> Option<Frame<'a>> {
    let Value::Forecast(model) = value else { return None };
    Some(emit_predictions(cx, *model, table, true))
}

/// A method of a forecast. A join with a table gives predictions for that table's rows.
pub fn call_forecast_method<'a>(
    cx: &mut CallContext<'a>,
    forecast: Value<'a>,
    name: &str,
    args: &Args<'a>,
) -> Value<'a> {
    let is_join =
        cx.catalog.table_method(name).is_some_and(|entry| entry.kind == crate::catalog::Kind::Join);
    let table: Option<Rc<Frame<'a>>> =
        args.values().find_map(|value| cx.heap.frame(value)).filter(|_| is_join);
    match table.and_then(|table| align_forecast(cx, &forecast, &table)) {
        Some(predictions) => cx.heap.table(predictions),
        None => forecast,
    }
}
