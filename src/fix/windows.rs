//! Repairs for features that reach too far forward in time.

use serde_json::Value;

use super::pipeline::{Pipeline, Repair, remove};
use crate::graph::{Length, Window};
use crate::rules::registry::{FUTURE_FEATURE, TARGET_IN_FEATURES};
use crate::rules::{Finding, FixParameter};
use crate::spec::{Body, Column, keys};
use crate::suggest::listed;

pub fn repairs(pipeline: &Pipeline<'_>, finding: &Finding) -> Vec<Repair> {
    if !matches!(finding.rule, FUTURE_FEATURE | TARGET_IN_FEATURES) {
        return Vec::new();
    }
    let step = finding.step.index();
    let (mut value, name) = (pipeline.value(step), pipeline.name(step));
    let summary = match pipeline.body(step) {
        Some(Body::Derive { columns, .. }) => {
            look_back(pipeline, &mut value[keys::DERIVE.name], columns, &finding.fix_parameters)
        }
        Some(Body::Join { asof: false, .. }) => {
            value[keys::ASOF.name] = "true".into();
            Some(format!("gave `{name}` `asof: true`"))
        }
        Some(Body::Transform { .. }) if value[keys::TRANSFORM.name] == "bfill" => {
            value[keys::TRANSFORM.name] = "ffill".into();
            Some(format!("made `{name}` fill from earlier rows, with `ffill`"))
        }
        _ => None,
    };
    Vec::from_iter(summary.map(|summary| Repair::of(step, value, summary)))
}

fn look_back(
    pipeline: &Pipeline<'_>,
    formulas: &mut Value,
    columns: &[Column<'_>],
    fix_parameters: &[FixParameter],
) -> Option<String> {
    let frequency = pipeline.sources.iter().find_map(|source| source.frequency);
    let mut moved: Vec<&str> = Vec::new();
    for Column { entry, formula } in columns {
        let name = entry.name();
        let shifts = fix_parameters.iter().filter_map(|fix_parameter| match fix_parameter {
            FixParameter::Shift { column, by } if column == name => Some(*by),
            _ => None,
        });
        let by = shifts.max_by_key(|by| (by.seconds, by.rows));
        let is_label = pipeline.sources.iter().any(|source| source.target.as_deref() == Some(name));
        // A column that reads a moved one may need nothing more; the next check will tell.
        if is_label || formula.of.iter().any(|read| moved.contains(&read.as_str())) {
            continue;
        }
        let written = &mut formulas[name];
        let is_lag = formula.shift.rows.max(formula.shift.seconds) > 0;
        match (formula.window, by) {
            (Window::All, _) if fix_parameters.is_empty() || by.is_some() => {
                written[keys::WINDOW.name] = "past".into();
                remove(written, &keys::CENTER);
            }
            (Window::Centred(_), Some(_)) => drop(remove(written, &keys::CENTER)),
            // A lead, or a sum within the row, would become a different feature altogether.
            (Window::Trailing(length), _) if length == Length::rows(1) && !is_lag => continue,
            (_, Some(by)) => match one_unit(formula.shift + by, frequency)? {
                Length::ZERO => drop(remove(written, &keys::SHIFT)),
                shift => written[keys::SHIFT.name] = shift.to_string().into(),
            },
            _ => continue,
        }
        moved.push(name);
    }
    (!moved.is_empty())
        .then(|| format!("moved {} back to rows that are known", listed(moved, "and")))
}

/// A spec cannot write a sum of rows and a duration.
fn one_unit(length: Length, frequency: Option<i64>) -> Option<Length> {
    if length.rows == 0 || length.seconds == 0 {
        return Some(length);
    }
    length.in_seconds(frequency).map(Length::seconds)
}
