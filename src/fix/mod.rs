//! Repairs the mechanical leaks of a spec, a script or a notebook, in its text.
//!
//! Each repair is written into a copy of the text, which is checked again. [`search`] keeps it only
//! if the finding is gone and no new one appears.

mod difference;
mod draft;
mod edit;
mod fitting;
mod layout;
mod pipeline;
pub mod python;
mod search;
mod splitting;

mod windows;

use std::sync::Arc;

use crate::catalog::Catalog;
use crate::rules::Rule;
use crate::text::{Document, Name, SourceError};
use draft::SpecDraft;
use search::{Draft, Outcome};
pub use search::{MAX_CHECKED_BYTES, MIN_DRAFTS, Refusal, Request};

/// Identifies a finding of a spec while the text changes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub rule: &'static str,
    pub step: Name,
}

impl Target {
    pub fn new(rule: &Rule, step: &str) -> Self {
        Self { rule: rule.name, step: step.into() }
    }
}

/// A file after its repairs.
#[derive(Debug)]
pub struct Fixed {
    /// The contents of the file, without a byte-order mark.
    pub text: String,
    /// The text that spans refer to, which differs from `text` in a notebook.
    pub document: Arc<Document>,
    /// The rule and the summary of each repair, in order.
    pub applied: Vec<(&'static str, String)>,
    /// The requested findings that remain: the rule, the end of the span in `document`, and why.
    pub refusals: Vec<(&'static str, u32, Refusal)>,
    /// The limit on checking was reached, so another run may repair more.
    pub is_truncated: bool,
}

impl Fixed {
    fn new<D: Draft>(
        outcome: Outcome<D>,
        get_document: impl Fn(&D) -> &Arc<Document>,
        get_end: impl Fn(&D, &D::Target) -> Option<u32>,
    ) -> Self {
        let Outcome { draft, applied, refusals, is_truncated } = outcome;
        let applied = applied.into_iter().map(|(target, text)| (D::get_rule_name(&target), text));
        let refusals = refusals.into_iter().filter_map(|(target, refusal)| {
            Some((D::get_rule_name(&target), get_end(&draft, &target)?, refusal))
        });
        Self {
            text: draft.get_text().to_owned(),
            document: get_document(&draft).clone(),
            applied: applied.collect(),
            refusals: refusals.collect(),
            is_truncated,
        }
    }
}

/// Repairs a spec. One with errors or open questions is refused with them.
pub fn repair(
    document: Arc<Document>,
    catalog: &Catalog,
    request: &Request,
) -> Result<Fixed, Vec<SourceError>> {
    let outcome = search::run_search(SpecDraft::read(document, catalog, &request.policy)?, request);
    Ok(Fixed::new(outcome, SpecDraft::get_document, SpecDraft::get_span_end))
}
