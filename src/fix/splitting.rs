//! Repairs for splits: the right method, a wider gap, stratifying.

use serde_json::{Value, json};

use super::pipeline::{Pipeline, Repair, remove};
use crate::graph::{Grouping, Length, Method, Size, Split};
use crate::rules::registry::{
    CROSS_SERIES_FUTURE, GROUP_OVERLAP, SHUFFLE_ON_TEMPORAL, TRAIN_ON_FUTURE, UNSTRATIFIED_SPLIT,
};
use crate::rules::{Finding, FixParameter};
use crate::spec::{Kind, keys};
use crate::text::Name;

pub fn repairs(pipeline: &Pipeline<'_>, finding: &Finding) -> Vec<Repair> {
    Vec::from_iter(repair(pipeline, finding))
}

fn repair(pipeline: &Pipeline<'_>, finding: &Finding) -> Option<Repair> {
    let step = finding.step.index();
    // A `given` split has none: its settings are its supplier's promises, which no edit makes true.
    let split = pipeline.split(step)?;
    let mut value = pipeline.value(step);
    let is_cv = pipeline.spec.steps[step].kind != Some(Kind::Split);
    let settings = if is_cv { spell_out(&mut value[keys::CV.name]) } else { &mut value };
    let change = match finding.rule {
        SHUFFLE_ON_TEMPORAL | TRAIN_ON_FUTURE => run_forward(settings, split),
        CROSS_SERIES_FUTURE => use_global_cutoff(settings, split),
        // Holding out whole entities instead of their last rows is a different experiment.
        GROUP_OVERLAP if split.method == Method::LeaveLastOut => return None,
        GROUP_OVERLAP => keep_groups(pipeline, settings, split),
        UNSTRATIFIED_SPLIT => stratify(settings, split),
        _ => widen(settings, split, &finding.fix_parameters)?,
    };
    Some(Repair::of(step, value, format!("gave `{}` {change}", pipeline.name(step))))
}

/// Turns any form of `cv` into a mapping.
fn spell_out(cv: &mut Value) -> &mut Value {
    let (split, folds) = (keys::SPLIT.name, keys::FOLDS.name);
    *cv = match cv.take() {
        Value::Object(settings) => settings.into(),
        Value::String(count) if count.starts_with(|c: char| c.is_ascii_digit()) => {
            json!({ folds: count })
        }
        Value::Null => json!({}),
        method => json!({ split: method }),
    };
    cv
}

fn set(settings: &mut Value, key: &keys::Key, value: impl ToString) -> String {
    let value = value.to_string();
    let change = format!("`{}: {value}`", key.name);
    settings[key.name] = value.into();
    change
}

/// Uses scikit-learn's name for the method if the old one was a class name too.
fn set_method(settings: &mut Value, split: &Split, method: Method) -> String {
    let old = settings[keys::SPLIT.name].as_str();
    let name = match method {
        _ if !old.is_some_and(|name| name.contains(char::is_uppercase)) => method.name(),
        Method::ExpandingWindow => "TimeSeriesSplit",
        Method::StratifiedKfold => "StratifiedKFold",
        Method::GroupKfold => "GroupKFold",
        Method::StratifiedGroupKfold => "StratifiedGroupKFold",
        _ => method.name(),
    };
    if let (false, Some(settings)) = (old.is_some(), settings.as_object_mut()) {
        settings.shift_insert(0, keys::SPLIT.name.into(), Value::Null);
    }
    // The old name may have implied a number of folds.
    if let Some(folds) = split.folds.filter(|&folds| folds != 5 && method.has_folds()) {
        set(settings, &keys::FOLDS, folds);
    }
    set(settings, &keys::SPLIT, name)
}

fn run_forward(settings: &mut Value, split: &Split) -> String {
    for key in [&keys::SHUFFLE, &keys::SEED, &keys::STRATIFY, &keys::REPEATS] {
        remove(settings, key);
    }
    if split.group == Grouping::Source && settings.get(keys::GROUP.name).is_none() {
        set(settings, &keys::GROUP, true);
    }
    if !split.method.has_folds() {
        return set_method(settings, split, Method::Temporal);
    }
    // Shuffled test parts may overlap, but a share each of successive ones could exceed the table.
    if matches!(split.test_size, Some(Size::Share(_))) {
        remove(settings, &keys::TEST_SIZE);
    }
    set_method(settings, split, Method::ExpandingWindow)
}

/// Replaces `leave-last-out` with `temporal`. Row counts per series become the default fractions.
fn use_global_cutoff(settings: &mut Value, split: &Split) -> String {
    let is_row_count = |size| matches!(size, Some(Size::Length(Length { seconds: 0, .. })));
    if is_row_count(split.test_size) {
        remove(settings, &keys::TEST_SIZE);
    }
    if is_row_count(split.validation) {
        set(settings, &keys::VALIDATION, true);
    }
    set_method(settings, split, Method::Temporal)
}

/// Whether the method's name implies settings that another name would lose.
fn is_special(settings: &Value, split: &Split) -> bool {
    split.method.has_folds()
        && split.shuffle.is_some()
        && settings.get(keys::SHUFFLE.name).is_none()
}

fn keep_groups(pipeline: &Pipeline<'_>, settings: &mut Value, split: &Split) -> String {
    if let Grouping::Columns(own) = &split.group {
        let stated = pipeline.sources.iter().filter_map(|source| source.group.get()).flatten();
        let mut columns: Vec<Name> = own.iter().chain(stated).cloned().collect();
        columns.sort_unstable();
        columns.dedup();
        // A column that is nested in another one stays whole with it.
        for column in columns.clone() {
            let others: Vec<_> =
                columns.iter().filter(|&other| *other != column).cloned().collect();
            if pipeline.sources.iter().any(|source| source.nested_in.is_within(&column, &others)) {
                columns = others;
            }
        }
        settings[keys::GROUP.name] = json!(columns);
        return format!("`group: [{}]`", columns.join(", "));
    }
    let method = match split.method {
        _ if is_special(settings, split) => None,
        Method::Random if split.shuffle.is_some() => Some(Method::Group),
        Method::Kfold | Method::LeaveOneOut => Some(Method::GroupKfold),
        Method::StratifiedKfold => Some(Method::StratifiedGroupKfold),
        _ => None,
    };
    let Some(method) = method else { return set(settings, &keys::GROUP, true) };
    remove(settings, &keys::GROUP);
    set_method(settings, split, method)
}

fn stratify(settings: &mut Value, split: &Split) -> String {
    if split.method != Method::Kfold || is_special(settings, split) {
        return set(settings, &keys::STRATIFY, true);
    }
    remove(settings, &keys::STRATIFY);
    set_method(settings, split, Method::StratifiedKfold)
}

fn widen(settings: &mut Value, split: &Split, fix_parameters: &[FixParameter]) -> Option<String> {
    let spelt = |key: &'static keys::Key| settings.get(key.name).map(|_| key);
    let (key, length) =
        match fix_parameters.iter().max_by_key(|fix_parameter| size(fix_parameter))? {
            FixParameter::Gap(gap) => (spelt(&keys::PURGE).or(spelt(&keys::GAP)), gap),
            FixParameter::Embargo(embargo) => (Some(&keys::EMBARGO), embargo),
            FixParameter::Shift { .. } => return None,
        };
    let usual = if split.method == Method::PurgedKfold { &keys::PURGE } else { &keys::GAP };
    Some(set(settings, key.unwrap_or(usual), length))
}

fn size(fix_parameter: &FixParameter) -> (i64, i64) {
    let (FixParameter::Gap(length)
    | FixParameter::Embargo(length)
    | FixParameter::Shift { by: length, .. }) = fix_parameter;
    let Length { rows, seconds } = *length;
    (seconds, rows)
}
