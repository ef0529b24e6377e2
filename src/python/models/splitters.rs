//! Splitters, and functions that split.

use std::rc::Rc;

use crate::catalog::Role;
use crate::graph::{Axis, Bound, Condition, Grouping, Length, Method, Part, Size, Slice, Split};
use crate::python::context::CallContext;
use crate::python::domain::amounts::create_unknown_amount;
use crate::python::domain::call::{Args, BoundCall};
use crate::python::domain::frame::{Form, Frame, LoopSlice, Piece, RowSelector, RowSelectors};
use crate::python::domain::heap::Items;
use crate::python::domain::value::Value;
use crate::python::models::networks::datasets::{create_dataset, create_examples};
use crate::python::models::tables::construction::update_rows;
use crate::python::models::tables::elementwise::apply_opaque_call;
use crate::python::models::tables::inferred_facts::{infer_group, infer_time};
use crate::python::models::tables::positions::create_positions;
use crate::python::models::tables::row_selection::select_value_rows;
use crate::python::models::tables::sampling::get_seed;
use crate::python::models::taint::derive_value;

/// The training rows and the test rows of a fold.
pub type SplitSelectors<'a> = [RowSelectors<'a>; 2];

fn get_test_size<'a>(cx: &CallContext<'a>, call: &BoundCall<'a>) -> Option<Size> {
    let given = |role| call.passed(role).filter(|size| !matches!(size, Value::None)).cloned();
    match (given(Role::TestSize), given(Role::TrainSize)) {
        (None, Some(Value::Float(train))) => Some(Size::Share(((1.0 - train) * 1e6).round() / 1e6)),
        (None, Some(other)) => Some(Size::Unknown(cx.get_symbol(&other).id)),
        _ => match call.get(Role::TestSize)? {
            Value::Float(share) => Some(Size::Share(share)),
            Value::Int(rows) => Some(Size::Length(Length::rows(rows))),

            other => Some(Size::Unknown(cx.get_symbol(&other).id)),
        },
    }
}

pub fn create_split<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Split {
    let method = if call.text(Role::Scheme) == Some("TimeSeries") {
        Some(Method::ExpandingWindow)
    } else {
        call.entry.method
    };
    let method = method.unwrap_or(Method::Kfold);
    let length =
        |role| call.get(role).map(|length| length.int().map_or(Length::UNKNOWN, Length::rows));
    let mut split = Split::new(method);
    split.shuffle = call.is_on(Role::Shuffle).then(|| get_seed(cx, call));
    split.stratify |= call.get(Role::Stratify).is_some_and(|by| by.constant_truth() != Some(false));
    (split.folds, split.test_size) =
        (call.int(Role::Folds).map(|folds| folds as u64), get_test_size(cx, call));
    (split.gap, split.embargo, split.window) = (
        length(Role::Gap).unwrap_or_default(),
        length(Role::Embargo),
        length(Role::Window).filter(|window| *window != Length::UNKNOWN),
    );
    // One round of a repeated hold-out is a hold-out, and several rounds of one are folds.
    match (method.has_folds(), split.folds) {
        (true, Some(1)) => split = convert_to_holdout(&split),
        (false, Some(2..)) => {
            split.method = if method.is_grouped() { Method::GroupKfold } else { Method::Kfold }
        }
        _ => {}
    }
    split
}

fn convert_to_holdout(split: &Split) -> Split {
    let method = match split.method {
        method if method.is_grouped() => Method::Group,
        _ if split.runs_forward() => Method::Temporal,
        _ if split.shuffle.is_some() => Method::Random,
        method => method,
    };
    Split { method, ..split.clone() }
}

pub fn create_split_selectors<'a>(cx: &CallContext<'a>, split: Split) -> SplitSelectors<'a> {
    let split = Rc::new(split);
    [Part::Train, Part::Test]
        .map(|part| vec![RowSelector::Part { split: split.clone(), part, site: cx.site }])
}

/// `next(splitter.split(X))` takes one fold, and that is a hold-out.
pub fn convert_fold_to_holdout<'a>(cx: &mut CallContext<'a>, fold: &Value<'a>) -> Value<'a> {
    let positions = cx.heap.items(fold).and_then(|items| cx.heap.positions(items.values.first()?));
    let Some([RowSelector::Part { split, site, .. }]) =
        positions.as_ref().map(|positions| &positions.selectors[..])
    else {
        return fold.clone();
    };
    let sides = cx
        .with_site(*site, |cx| create_split_selectors(cx, convert_to_holdout(split)))
        .map(|selectors| create_positions(cx, selectors));
    cx.heap.tuple(sides)
}

/// `train_test_split(*arrays)`.
pub fn split_arrays<'a>(cx: &mut CallContext<'a>, call: &BoundCall<'a>) -> Value<'a> {
    let split = create_split(cx, call);
    let sides = create_split_selectors(cx, split);
    let arrays = if call.is_on(Role::OneDataset) {
        vec![create_dataset(cx, call)]
    } else if call.entry.args.has(Role::Data) {
        [Role::Label, Role::Data].into_iter().filter_map(|role| call.get(role)).collect()
    } else {
        call.args.positional.to_vec()
    };
    let parts: Vec<_> = arrays
        .iter()
        .flat_map(|array| sides.each_ref().map(|selectors| select_value_rows(cx, array, selectors)))
        .collect();
    cx.heap.tuple(parts)
}

/// `dataset.train_test_split(...)`.
pub fn call_split_method<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let split = create_split(cx, call);
    let [train, test] = create_split_selectors(cx, split)
        .map(|selectors| select_value_rows(cx, receiver, &selectors));
    cx.heap.record([("train", train), ("test", test)])
}

/// `random_split(dataset, lengths)` and `np.split(table, cuts)`.
pub fn partition_table<'a>(
    cx: &mut CallContext<'a>,
    receiver: &Value<'a>,
    call: &BoundCall<'a>,
) -> Value<'a> {
    let sizes = call.get(Role::Sizes).unwrap_or(Value::None);
    let known = cx.heap.items(&sizes).filter(|items| !items.open && !call.goes_across());
    let parts: Vec<RowSelectors<'a>> = match known.as_ref().map(|items| &items.values[..]) {
        Some(shares @ ([_, _] | [_, _, _])) if call.is_on(Role::Shuffle) => {
            let mut split = Split::new(Method::Random);
            let size = Size::Unknown(cx.get_symbol(&sizes).id);
            (split.shuffle, split.test_size, split.validation) =
                (Some(get_seed(cx, call)), Some(size), (shares.len() == 3).then_some(size));
            let (split, site) = (Rc::new(split), cx.site);
            let parts =
                Part::ALL.into_iter().filter(|&part| part != Part::Validation || shares.len() == 3);
            parts.map(|part| vec![RowSelector::Part { split: split.clone(), part, site }]).collect()
        }
        Some(cuts) if !call.is_on(Role::Shuffle) => {
            let ends: Vec<_> = [None]
                .into_iter()
                .chain(cuts.iter().map(|cut| Some(cx.to_amount(cut))))
                .chain([None])
                .collect();
            ends.windows(2)
                .map(|ends| vec![RowSelector::Range { from: ends[0].clone(), to: ends[1].clone() }])
                .collect()
        }
        // Each of several equal parts is the test part of one fold.
        None if matches!(receiver, Value::Positions(_) | Value::Table(_))
            && !matches!(sizes, Value::List(_) | Value::Positions(_) | Value::Table(_))
            && !call.is_on(Role::Shuffle)
            && !call.goes_across() =>
        {
            let [_, test] = create_split_selectors(
                cx,
                Split {
                    folds: sizes.int().map(|folds| folds as u64),
                    presumed: true,
                    ..Split::new(Method::Kfold)
                },
            );
            let fold = select_value_rows(cx, receiver, &test);
            cx.tables.manual_folds.insert(cx.site.span, receiver.clone());
            let range = RowSelector::Range { from: None, to: None };
            let turn = cx.heap.frame(receiver).map(|whole| {
                Rc::new(LoopSlice { of: whole.rows.clone(), range, piece: Piece::Single })
            });
            let fold = update_rows(cx, fold, |rows| rows.loop_slice = turn);
            return cx.heap.list(Items::open([fold]));
        }
        _ => {
            let (test, copy) = (
                cx.create_symbol(),
                derive_value(cx, cx.get_symbol(&sizes), &Args::of([receiver.clone()])),
            );
            return apply_opaque_call(cx, copy, test);
        }
    };
    let parts: Vec<_> =
        parts.iter().map(|selectors| select_value_rows(cx, receiver, selectors)).collect();
    cx.heap.tuple(parts)
}

/// Folds of which nothing is known but that they don't overlap.
pub fn create_unknown_folds<'a>(cx: &mut CallContext<'a>) -> SplitSelectors<'a> {
    let cut = create_unknown_amount(cx.create_symbol().mark_loop_variant());
    [(Bound::start(), cut.clone()), (cut, Bound::end())].map(|(from, to)| {
        vec![RowSelector::Between(Slice { axis: Axis::Key("fold".into()), from, to, moves: true })]
    })
}

/// A splitter's folds. What it is, and the `groups` that it is given, tell about the data.
pub fn create_folds<'a>(
    cx: &mut CallContext<'a>,
    splitter: &Value<'a>,
    data: Option<&Frame<'a>>,
    groups: Option<Value<'a>>,
) -> SplitSelectors<'a> {
    let groups = groups
        // Anything but a column may be `None` wherever the current branch is not taken.
        .filter(|groups| {
            !groups.is_constant()
                && (cx.condition == Condition::ALWAYS
                    || cx
                        .heap
                        .frame(groups)
                        .is_some_and(|it| it.is_one_column() || it.form != Form::Frame))
        })
        .map(|groups| cx.heap.frame(&groups).and_then(|groups| groups.column()).unwrap_or("group"));
    if let Some((data, column)) = data.zip(groups) {
        infer_group(cx, data, column);
    }
    let Value::Settings(call) = splitter else { return create_unknown_folds(cx) };
    let mut split = create_split(cx, call);
    if let Some(data) = data.filter(|_| split.runs_forward() || split.method == Method::PurgedKfold)
    {
        infer_time(cx, data, call.name);
    }
    if let Some(column) =
        groups.filter(|&column| column != "group" && split.group == Grouping::Source)
    {
        let is_stated = data.is_some_and(|data| {
            data.rows
                .sources
                .iter()
                .any(|&node| cx.builder.source(node).is_some_and(|source| source.group.is_stated()))
        });
        split.group =
            if is_stated { Grouping::Columns(vec![column.into()]) } else { Grouping::Source };
    }
    create_split_selectors(cx, split)
}

/// `splitter.split(X, y, groups)`.
pub fn call_splitter<'a>(
    cx: &mut CallContext<'a>,
    splitter: &Value<'a>,
    args: &Args<'a>,
) -> Value<'a> {
    let data = args
        .positional
        .first()
        .or(args.keyword("X"))
        .map(|data| create_examples(cx, data, None).data);
    let groups = args.keyword("groups").or(args.positional.get(2)).cloned();
    let sides = create_folds(cx, splitter, data.as_deref(), groups)
        .map(|selectors| create_positions(cx, selectors));
    let fold = cx.heap.tuple(sides);
    cx.heap.list(Items::open([fold]))
}
