//! The differences between a spec and its code, as diagnostics.

use crate::diagnostic::{Diagnostic, Place, TraceEntry};
use crate::graph::Graph;
use crate::rules::Role;
use crate::rules::drift::{At, Comparison, Drift};
use crate::rules::registry::SPEC_DRIFT;
use crate::text::{SourceError, Span};

fn place(at: At<'_>) -> Place {
    Place::new(at.graph, at.graph.step_of(at.node).span)
}

pub fn diagnostic(spec: &Graph, drift: &Drift<'_>, comparison: &Comparison<'_>) -> Diagnostic {
    let lacking = |model: Option<_>| Some((model?, "has no such step".to_owned()));
    let first_step = spec.nodes().next().map(|(node, _)| At { graph: spec, node });
    let own = drift.spec.clone().or_else(|| lacking(comparison.spec_model.or(first_step)));
    let code = drift.code.clone().or_else(|| lacking(comparison.code_model));
    let mark = |(at, label): (At<'_>, String), side: &str, role| TraceEntry {
        // Steps are those of the spec's graph.
        step: (role == Role::Cause).then(|| at.graph.node(at.node).step),
        name: at.graph.step_of(at.node).name.clone(),
        role,
        place: place(at),
        message: format!("the {side} {label}"),
    };
    let own = own.map(|own| mark(own, "spec", Role::Cause));
    let place =
        own.as_ref().map_or_else(|| Place::new(spec, Span::default()), |own| own.place.clone());
    let help = "change whichever is wrong; `foldlint extract` writes down what the code does";
    Diagnostic {
        step: own.as_ref().and_then(|own| own.step),
        extent: own.as_ref().and_then(|own| Some(spec.step(own.step?).extent)),
        name: own.as_ref().map(|own| own.name.clone()).unwrap_or_default(),
        fingerprint_key: drift.message.clone(),
        trace: own.into_iter().chain(code.map(|code| mark(code, "code", Role::Split))).collect(),
        ..Diagnostic::at(SPEC_DRIFT, place, drift.message.clone(), help.into())
    }
}

/// A step of the spec that may be in a part of the code whose analysis is incomplete.
pub fn describe_unconfirmed(drift: &Drift<'_>, comparison: &Comparison<'_>) -> Option<SourceError> {
    let (at, label) = drift.spec.as_ref()?;
    let help = comparison.first_gap.as_ref().map_or_else(
        || "no split and no score was found in the code".to_owned(),
        |gap| format!("{}: {}", gap.location(), gap.message),
    );
    let message = format!("the code could not be followed far enough to tell whether it {label}");
    Some(SourceError::at(place(*at).span, message).with_help(help))
}
