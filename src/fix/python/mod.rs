//! Repairs for scripts and notebooks.
//!
//! A repair starts from the span of a finding, reads the syntax around it ([`script`]) and the rows
//! of the graph ([`rows`]), and returns a [`Patch`], or the reason why the edit could change more
//! than the leak.

mod bindings;
mod cross_validation;
mod early_stopping;
mod fitting;
mod held_out;
mod notebook;
mod patch;
mod reorder;
mod row_operations;
mod rows;
mod script;
mod selector;
mod splitters;
mod statistics;
mod windows;

use std::sync::Arc;

use indexmap::IndexMap;
use ruff_python_ast::ExprCall;

use super::Fixed;
use super::layout::{Edit, splice};
use super::search::{self, Draft, NO_REPAIR, Refusal, Request};
use crate::catalog::Catalog;
use crate::graph::{Graph, NodeId, Op, StepId};
use crate::rules::{self, Finding, Policy, Rule, RuleResults, Severity, registry};
use crate::text::{Document, FileId, Span};
use patch::Patch;
use rows::RowLineage;
use script::Script;

type Result<T> = std::result::Result<T, Refusal>;

pub const IN_IMPORTED_MODULE: &str = "it is in an imported module, which other scripts may use";

/// Builds the graph of the file as if it had the given contents.
pub type Lower<'a> = &'a dyn Fn(&str) -> Option<Box<Graph>>;

/// Identifies a finding while the text changes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    rule: &'static str,
    /// The imported module that holds the finding, if the file itself does not.
    module: Option<Arc<std::ffi::OsStr>>,
    /// The end of the finding's span in the unedited text.
    end: u32,
}

impl Target {
    /// `span` lies in `document`, as the unedited file's graph has them.
    pub fn new(rule: &Rule, document: &Document, span: Span) -> Self {
        let module = (span.file != FileId::default()).then(|| document.identity().clone());
        Self { rule: rule.name, module, end: span.end }
    }
}

/// Repairs the script or notebook whose contents are `text`. `request` refers to `document`.
pub fn repair(
    text: &str,
    document: &Document,
    catalog: &Catalog,
    lower: Lower<'_>,
    request: &Request<Target>,
) -> Result<Fixed> {
    let draft = PythonDraft::read(text.to_owned(), Vec::new(), catalog, &request.policy, lower);
    let draft = draft.filter(|draft| draft.get_document().text == document.text);
    let draft = draft.ok_or("the file changed after it was checked")?;
    let get_end = |draft: &PythonDraft<'_>, target: &Target| {
        Some(draft.graph.step(draft.get_finding(target)?.step).span.end)
    };
    Ok(Fixed::new(search::run_search(draft, request), PythonDraft::get_document, get_end))
}

struct PythonDraft<'a> {
    catalog: &'a Catalog,
    policy: &'a Policy,
    lower: Lower<'a>,
    /// The contents of the file, which is JSON for a notebook.
    text: String,
    graph: Box<Graph>,
    results: RuleResults,
    /// The sorted edits of each accepted patch, the oldest first.
    history: Vec<Arc<[Edit]>>,
    /// Errors and warnings, as indices into the findings of `results`.
    index: IndexMap<Target, usize>,
}

/// The offset that `offset` had before `edits`. New text maps to the end of the text it replaced.
fn map_to_previous_offset(offset: u32, edits: &[Edit]) -> u32 {
    let (offset, mut growth) = (offset as isize, 0);
    for (range, text) in edits {
        let start = range.start as isize + growth;
        if offset <= start {
            break;
        }
        if offset <= start + text.len() as isize {
            return range.end as u32;
        }
        growth += text.len() as isize - range.len() as isize;
    }
    (offset - growth) as u32
}

impl<'a> PythonDraft<'a> {
    fn read(
        text: String,
        history: Vec<Arc<[Edit]>>,
        catalog: &'a Catalog,
        policy: &'a Policy,
        lower: Lower<'a>,
    ) -> Option<Self> {
        let graph = lower(&text)?;
        let results = rules::run_rules_with_policy(&graph, policy);
        let mut index = IndexMap::new();
        for (position, finding) in results.findings.iter().enumerate() {
            let span = graph.step(finding.step).span;
            let mut target = Target::new(finding.rule, graph.document(span), span);
            if target.module.is_none() {
                target.end = (history.iter().rev())
                    .fold(span.end, |end, edits| map_to_previous_offset(end, edits));
            }
            if finding.severity > Severity::Note {
                index.entry(target).or_insert(position);
            }
        }
        Some(Self { catalog, policy, lower, text, graph, results, history, index })
    }

    fn get_document(&self) -> &Arc<Document> {
        &self.graph.documents[0]
    }

    fn get_finding(&self, target: &Target) -> Option<&Finding> {
        Some(&self.results.findings[*self.index.get(target)?])
    }

    /// Refuses `next` if the analysis covers less of it than of this draft.
    fn compare_coverage(&self, next: &Self) -> Result<()> {
        let count_verified = |draft: &Self| {
            let scores = draft.results.scores.iter();
            scores.filter(|score| score.is_held_out() && score.gaps.is_empty()).count()
        };
        let count_gaps = |draft: &Self| {
            let (skipped, results) = (&draft.graph.skipped, &draft.results);
            results.gaps.len() + results.problems.len() + skipped.len()
        };
        let is_covered = next.results.scores.len() >= self.results.scores.len()
            && count_verified(next) >= count_verified(self)
            && count_gaps(next) <= count_gaps(self);
        require(is_covered, "a score would be unverified after the repair")
    }
}

impl Draft for PythonDraft<'_> {
    type Target = Target;
    type Repair = Patch;

    fn get_text(&self) -> &str {
        &self.text
    }

    fn list_targets(&self) -> Vec<Target> {
        self.index.keys().cloned().collect()
    }

    fn has_target(&self, target: &Target) -> bool {
        self.index.contains_key(target)
    }

    fn get_rule_name(target: &Target) -> &'static str {
        target.rule
    }

    fn get_summary(patch: &Patch) -> &str {
        &patch.summary
    }

    fn propose_repairs(&self, targets: &[Target]) -> Vec<Result<Vec<Patch>>> {
        let syntax = script::parse_document(self.get_document());
        let script = &Script::new(self.get_document(), &syntax, self.catalog);
        let (graph, lineage) = (&*self.graph, &RowLineage::new(&self.graph));
        let mut step_nodes = vec![Vec::new(); graph.steps().len()];
        graph.nodes().for_each(|(id, node)| step_nodes[node.step.index()].push(id));
        let propose = |target: &Target| {
            if target.module.is_some() {
                return Err(IN_IMPORTED_MODULE.into());
            }
            let finding = self.get_finding(target).ok_or(NO_REPAIR)?;
            propose_patches(&Context { script, graph, lineage, step_nodes: &step_nodes, finding })
        };
        targets.iter().map(propose).collect()
    }

    fn apply_repairs(&self, patches: &[Patch]) -> Result<Self> {
        const INVALID: &str = "the edited code could not be analysed";
        let mut edits: Vec<_> = patches.iter().flat_map(|patch| patch.edits.clone()).collect();
        edits.sort_by_key(|(range, _)| (range.start, range.end));
        let document = self.get_document();
        let file_edits = if document.cells.is_empty() {
            Some(edits.clone())
        } else {
            notebook::translate_edits(&self.text, document, &edits)
        };
        let text = file_edits.and_then(|edits| splice(&self.text, edits)).ok_or(INVALID)?;
        let history = self.history.iter().cloned().chain([edits.into()]).collect();
        let next =
            Self::read(text, history, self.catalog, self.policy, self.lower).ok_or(INVALID)?;
        self.compare_coverage(&next)?;
        Ok(next)
    }
}

/// What a repair reads.
struct Context<'a> {
    script: &'a Script<'a>,
    graph: &'a Graph,
    lineage: &'a RowLineage<'a>,
    /// Indexed by step.
    step_nodes: &'a [Vec<NodeId>],
    finding: &'a Finding,
}

impl<'a> Context<'a> {
    /// The call that `step` stands for.
    fn find_call(&self, step: StepId) -> Result<&'a ExprCall> {
        Ok(self.script.find_call(self.graph.step(step).span).ok_or(NO_REPAIR)?)
    }

    fn list_operations(&self, step: StepId) -> impl Iterator<Item = (NodeId, &'a Op)> + use<'a> {
        let graph = self.graph;
        self.step_nodes[step.index()].iter().map(move |&node| (node, &graph.node(node).op))
    }
}

/// Returns alternative patches, the best first.
type Strategy = fn(&Context<'_>) -> Result<Vec<Patch>>;

fn list_strategies(rule: &Rule) -> &'static [Strategy] {
    use registry::*;
    let table: [(&[&Rule], &'static [Strategy]); 12] = [
        (&[FIT_BEFORE_SPLIT], &[reorder::move_transform, fitting::restrict_fit]),
        (&[FIT_OUTSIDE_FOLD], &[cross_validation::wrap_in_pipeline, reorder::move_transform]),
        (&[FIT_ON_TEST], &[held_out::reuse_training_fit]),
        (&[RESAMPLE_BEFORE_SPLIT], &[reorder::move_resampler]),
        (&[RESAMPLE_OUTSIDE_FOLD], &[cross_validation::wrap_in_pipeline]),
        (&[RESAMPLED_TEST], &[held_out::remove_resampler]),
        (&[SHUFFLE_ON_TEMPORAL, TRAIN_ON_FUTURE], &[splitters::split_by_time]),
        (&[GAP_TOO_SHORT, BUFFER_TOO_SHORT], &[splitters::set_gap]),
        (&[GROUP_OVERLAP], &[splitters::split_by_group]),
        (&[UNSTRATIFIED_SPLIT], &[splitters::stratify_split]),
        (&[FUTURE_FEATURE, TARGET_IN_FEATURES], &[windows::shift_window]),
        (&[TEST_IN_SELECTION], &[early_stopping::add_validation_split]),
    ];
    table.iter().find(|(rules, _)| rules.contains(&rule)).map_or(&[], |row| row.1)
}

fn propose_patches(context: &Context<'_>) -> Result<Vec<Patch>> {
    let (mut patches, mut refusal) = (Vec::new(), NO_REPAIR.to_owned());
    for strategy in list_strategies(context.finding.rule) {
        match strategy(context) {
            Ok(alternatives) => patches.extend(alternatives),
            Err(reason) if reason != NO_REPAIR => refusal = reason,
            Err(_) => {}
        }
    }
    if patches.is_empty() { Err(refusal) } else { Ok(patches) }
}

/// Returns the refusal `reason` unless `condition` holds.
fn require(condition: bool, reason: impl Into<Refusal>) -> Result<()> {
    if condition { Ok(()) } else { Err(reason.into()) }
}
