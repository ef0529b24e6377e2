//! One version of a spec with its findings, and the checks that the next version must pass.

use std::cmp::Ordering;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::edit::Editor;
use super::pipeline::{Pipeline, Repair};
use super::search::{Draft, NO_REPAIR, Refusal};
use super::{Target, fitting, layout, splitting, windows};
use crate::catalog::Catalog;
use crate::graph::Graph;
use crate::rules::{self, Finding, Policy, RuleResults};
use crate::spec::{self, keys};
use crate::text::{Document, SourceError};
use crate::yaml::write::expand;
use crate::yaml::{self, Tree};

pub struct SpecDraft<'a> {
    catalog: &'a Catalog,
    policy: &'a Policy,
    graph: Graph,
    results: RuleResults,
    /// Indices into the findings of `results`.
    index: FxHashMap<Target, usize>,
}

impl<'a> SpecDraft<'a> {
    pub fn read(
        document: Arc<Document>,
        catalog: &'a Catalog,
        policy: &'a Policy,
    ) -> Result<Self, Vec<SourceError>> {
        let graph = spec::read(document, catalog)?;
        let results = rules::run_rules_with_policy(&graph, policy);
        if !results.problems.is_empty() {
            return Err(results.problems);
        }
        let mut draft = Self { catalog, policy, graph, results, index: FxHashMap::default() };
        draft.index = draft.list_targets().into_iter().zip(0..).collect();
        Ok(draft)
    }

    pub fn get_document(&self) -> &Arc<Document> {
        &self.graph.documents[0]
    }

    pub fn get_span_end(&self, target: &Target) -> Option<u32> {
        Some(self.graph.step(self.get_finding(target)?.step).span.end)
    }

    fn get_finding(&self, target: &Target) -> Option<&Finding> {
        Some(&self.results.findings[*self.index.get(target)?])
    }

    fn with_pipeline<T>(&self, inspect: impl FnOnce(&Pipeline<'_>) -> Option<T>) -> Option<T> {
        let tree = yaml::parse(self.get_text()).ok()?;
        let spec = spec::parse(&tree, self.catalog).ok()?;
        inspect(&Pipeline::new(&tree, &spec, &self.graph))
    }

    /// The next version, if it says what the repairs meant and keeps every comment and score.
    fn rewrite_steps(&self, old: &Pipeline<'_>, repairs: &[Repair]) -> Option<Self> {
        let changes = repairs.iter().flat_map(|repair| &repair.steps);
        let new_steps = repairs.iter().flat_map(|repair| &repair.new_steps);
        let placements =
            new_steps.clone().map(|(name, _, after)| (name.as_str(), old.name(*after)));
        let placements: Vec<_> = placements.collect();
        let new_steps = new_steps.map(|(name, value, _)| (name.as_str(), Some(value)));
        let changes: FxHashMap<_, _> = changes
            .map(|(&step, value)| (old.name(step), value.as_ref()))
            .chain(new_steps)
            .collect();
        let steps = old.tree.root()?.get(keys::STEPS.name)?;
        let mut editor = Editor::new(old.tree);
        editor.change_entries(
            steps,
            &changes.iter().map(|(name, to)| (*name, *to)).collect::<Vec<_>>(),
        );
        let moves = repairs.iter().flat_map(|repair| &repair.moves);
        let moves: Vec<_> = moves.map(|&(step, after)| (old.name(step), old.name(after))).collect();
        let text = editor.finish()?;
        let text = layout::relocate(&text, &moves, Ordering::Less).unwrap_or(text);
        // The editor appends new steps, so they move up.
        let text = layout::relocate(&text, &placements, Ordering::Greater).unwrap_or(text);

        // An edit under an anchor can reach steps that it was not meant for.
        let mut expected = expand(old.tree.root()?);
        let expected_steps = expected.get_mut(keys::STEPS.name)?.as_object_mut()?;
        for (name, value) in changes {
            match value {
                Some(value) => expected_steps.insert(name.into(), value.clone()),
                None => expected_steps.swap_remove(name),
            };
        }
        let tree = yaml::parse(&text).ok()?;
        if expand(tree.root()?) != expected || list_comments(&tree) != list_comments(old.tree) {
            return None;
        }
        let document = Document::new(&self.get_document().path, text);
        let next = Self::read(Arc::new(document), self.catalog, self.policy).ok()?;
        (next.list_scores() == self.list_scores()).then_some(next)
    }

    fn list_scores(&self) -> Vec<(&str, bool)> {
        let scores = self.results.scores.iter();
        scores
            .map(|score| (self.graph.step(score.step).name.as_str(), score.is_held_out()))
            .collect()
    }
}

impl Draft for SpecDraft<'_> {
    type Target = Target;
    type Repair = Repair;

    const SUPPORTS_BATCHES: bool = true;

    fn get_text(&self) -> &str {
        &self.get_document().text
    }

    fn list_targets(&self) -> Vec<Target> {
        let findings = self.results.findings.iter();
        findings.map(|found| Target::new(found.rule, &self.graph.step(found.step).name)).collect()
    }

    fn has_target(&self, target: &Target) -> bool {
        self.index.contains_key(target)
    }

    fn get_rule_name(target: &Target) -> &'static str {
        target.rule
    }

    fn get_summary(repair: &Repair) -> &str {
        &repair.summary
    }

    fn propose_repairs(&self, targets: &[Target]) -> Vec<Result<Vec<Repair>, Refusal>> {
        let families = [fitting::repairs, splitting::repairs, windows::repairs];
        let proposals = self.with_pipeline(|pipeline| {
            let propose = |target| {
                let finding = self.get_finding(target).ok_or(NO_REPAIR)?;
                let repairs: Vec<_> =
                    families.iter().flat_map(|family| family(pipeline, finding)).collect();
                if repairs.is_empty() { Err(NO_REPAIR.into()) } else { Ok(repairs) }
            };
            Some(targets.iter().map(propose).collect())
        });
        proposals.unwrap_or_default()
    }

    /// Repairs are compatible if they touch different steps.
    fn select_batch(repairs: &mut Vec<(Target, Repair)>) {
        let mut touched = FxHashSet::default();
        repairs.retain(|(_, repair)| {
            let is_disjoint = !repair.touches().any(|step| touched.contains(&step));
            touched.extend(repair.touches().filter(|_| is_disjoint));
            is_disjoint
        });
    }

    fn apply_repairs(&self, repairs: &[Repair]) -> Result<Self, Refusal> {
        self.with_pipeline(|pipeline| self.rewrite_steps(pipeline, repairs))
            .ok_or_else(|| "the repair would also change another step, a score or a comment".into())
    }
}

fn list_comments<'t>(tree: &'t Tree<'_>) -> Vec<&'t str> {
    let mut all: Vec<_> = tree.comments.iter().map(|span| &tree.source()[span.range()]).collect();
    all.sort_unstable();
    all
}
