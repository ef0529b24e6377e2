//! The edit, recheck and accept loop, for any kind of file that implements [`Draft`].

use std::hash::Hash;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::rules::Policy;

/// How many bytes of drafts may be checked for one file, unless [`MIN_DRAFTS`] of them are more.
pub const MAX_CHECKED_BYTES: usize = 32 << 20;
pub const MIN_DRAFTS: usize = 24;
/// A repair may expose a finding that the first one hid. This many more repairs may follow it.
const MAX_FOLLOW_UPS: usize = 3;

/// Why a finding is not fixed, as a clause that can follow "because".
pub type Refusal = String;

pub const NO_REPAIR: &str = "no mechanical repair applies to it";

/// One version of a file, with its findings.
pub trait Draft: Sized {
    /// Identifies a finding across versions.
    type Target: Clone + Eq + Hash;
    type Repair;

    /// Whether [`Draft::select_batch`] can return several repairs.
    const SUPPORTS_BATCHES: bool = false;

    fn get_text(&self) -> &str;

    /// The findings, in source order.
    fn list_targets(&self) -> Vec<Self::Target>;

    fn has_target(&self, target: &Self::Target) -> bool;

    fn get_rule_name(target: &Self::Target) -> &'static str;

    fn get_summary(repair: &Self::Repair) -> &str;

    /// The repairs for each of `targets`, the best first.
    fn propose_repairs(&self, targets: &[Self::Target]) -> Vec<Result<Vec<Self::Repair>, Refusal>>;

    /// Keeps those of `repairs` that can be applied together.
    fn select_batch(repairs: &mut Vec<(Self::Target, Self::Repair)>) {
        repairs.truncate(1);
    }

    /// The next version, checked again, unless it loses a score or another invariant.
    fn apply_repairs(&self, repairs: &[Self::Repair]) -> Result<Self, Refusal>;
}

#[derive(Debug)]
pub struct Request<T = super::Target> {
    /// The findings to repair.
    pub repair: FxHashSet<T>,
    /// The findings that must stay, since an ignore comment would be left without one.
    pub keep: FxHashSet<T>,
    /// No repair may introduce a violation of it.
    pub policy: Policy,
}

impl<T> Default for Request<T> {
    fn default() -> Self {
        Self { repair: FxHashSet::default(), keep: FxHashSet::default(), policy: Policy::default() }
    }
}

pub struct Outcome<D: Draft> {
    pub draft: D,
    /// The summary of each accepted repair, in order.
    pub applied: Applied<D>,
    /// The requested findings that remain.
    pub refusals: Vec<(D::Target, Refusal)>,
    /// The limit on checking was reached, so another run may repair more.
    pub is_truncated: bool,
}

type Applied<D> = Vec<(<D as Draft>::Target, String)>;
type Attempt<D> = Result<(D, Applied<D>), Refusal>;

/// Applies every repair of `request` that passes the recheck.
pub fn run_search<D: Draft>(mut draft: D, request: &Request<D::Target>) -> Outcome<D> {
    let budget = MAX_CHECKED_BYTES.max(MIN_DRAFTS * draft.get_text().len());
    let mut search = Search { keep: &request.keep, budget };
    let (mut applied, mut refusals) = (Vec::new(), IndexMap::new());
    // One repair can enable another, so iterate to a fixed point.
    loop {
        let applied_count = applied.len();
        let mut targets = draft.list_targets();
        targets.retain(|target| request.repair.contains(target));
        let mut repairable = Vec::new();
        for (target, proposal) in targets.iter().zip(draft.propose_repairs(&targets)) {
            match proposal {
                Ok(_) => repairable.push(target.clone()),
                Err(refusal) => _ = refusals.insert(target.clone(), refusal),
            }
        }
        let mut batches = if D::SUPPORTS_BATCHES {
            vec![repairable]
        } else {
            repairable.into_iter().rev().map(|target| vec![target]).collect()
        };
        while let Some(mut batch) = batches.pop().filter(|_| search.budget > 0) {
            batch.retain(|target| draft.has_target(target));
            let attempt = match &batch[..] {
                [] => continue,
                [target] => search.repair_target(&draft, &draft, target, MAX_FOLLOW_UPS),
                targets => search.repair_batch(&draft, &draft, targets, MAX_FOLLOW_UPS),
            };
            match attempt {
                Ok((next, summaries)) => {
                    draft = next;
                    applied.extend(summaries);
                    batches.push(batch);
                }
                Err(_) if batch.len() > 1 => {
                    batches.extend([batch.split_off(batch.len() / 2), batch])
                }
                Err(refusal) => _ = refusals.insert(batch.remove(0), refusal),
            }
        }
        if applied.len() == applied_count {
            refusals.retain(|target, _| draft.has_target(target));
            let refusals = refusals.into_iter().collect();
            return Outcome { draft, applied, refusals, is_truncated: search.budget == 0 };
        }
    }
}

struct Search<'a, D: Draft> {
    keep: &'a FxHashSet<D::Target>,
    /// In bytes of drafts.
    budget: usize,
}

/// The findings of `draft` that `base` does not have.
fn list_added_targets<D: Draft>(draft: &D, base: &D) -> Vec<D::Target> {
    draft.list_targets().into_iter().filter(|target| !base.has_target(target)).collect()
}

impl<D: Draft> Search<'_, D> {
    fn apply_repairs(&mut self, draft: &D, repairs: &[D::Repair]) -> Result<D, Refusal> {
        let budget = self.budget.checked_sub(1).ok_or("the limit on rechecking was reached")?;
        self.budget = budget.saturating_sub(draft.get_text().len());
        let next = draft.apply_repairs(repairs)?;
        if self.keep.iter().any(|target| draft.has_target(target) && !next.has_target(target)) {
            return Err("the repair would leave an ignore comment unused".into());
        }
        Ok(next)
    }

    /// Tries each repair of `target` until one leaves no finding that `base` lacks. The refusal is
    /// that of the best repair.
    fn repair_target(
        &mut self,
        base: &D,
        draft: &D,
        target: &D::Target,
        follow_ups: usize,
    ) -> Attempt<D> {
        let mut first_refusal = None;
        for repair in
            draft.propose_repairs(std::slice::from_ref(target)).pop().ok_or(NO_REPAIR)??
        {
            match self.try_repair(base, draft, target, repair, follow_ups) {
                Ok(accepted) => return Ok(accepted),
                Err(refusal) => _ = first_refusal.get_or_insert(refusal),
            }
        }
        Err(first_refusal.unwrap_or_else(|| NO_REPAIR.into()))
    }

    fn try_repair(
        &mut self,
        base: &D,
        draft: &D,
        target: &D::Target,
        repair: D::Repair,
        follow_ups: usize,
    ) -> Attempt<D> {
        const REMAINS: &str = "the finding remains after the repair";
        let mut applied = vec![(target.clone(), D::get_summary(&repair).to_owned())];
        let next = self.apply_repairs(draft, &[repair])?;
        let remaining = next.has_target(target).then(|| target.clone());
        let Some(open) = remaining.or_else(|| list_added_targets(&next, base).into_iter().next())
        else {
            return Ok((next, applied));
        };
        let describe = || match &open {
            open if open == target => REMAINS.to_owned(),
            open => format!("the repair exposes `{}`, which has no fix", D::get_rule_name(open)),
        };
        let follow_ups = follow_ups.checked_sub(1).ok_or_else(describe)?;
        let (last, summaries) =
            self.repair_target(base, &next, &open, follow_ups).map_err(|_| describe())?;
        applied.extend(summaries);
        if last.has_target(target) { Err(REMAINS.into()) } else { Ok((last, applied)) }
    }

    /// Tries the best repairs of `targets` in one draft, as far as they are compatible.
    fn repair_batch(
        &mut self,
        base: &D,
        draft: &D,
        targets: &[D::Target],
        follow_ups: usize,
    ) -> Attempt<D> {
        let proposals = targets.iter().cloned().zip(draft.propose_repairs(targets));
        let mut batch: Vec<_> = proposals
            .filter_map(|(target, repairs)| Some((target, repairs.ok()?.into_iter().next()?)))
            .collect();
        D::select_batch(&mut batch);
        if batch.is_empty() {
            return Err(NO_REPAIR.into());
        }
        let (mut applied, repairs): (Vec<_>, Vec<_>) = batch
            .into_iter()
            .map(|(target, repair)| ((target, D::get_summary(&repair).to_owned()), repair))
            .unzip();
        let mut last = self.apply_repairs(draft, &repairs)?;
        let added = list_added_targets(&last, base);
        if !added.is_empty() {
            let follow_ups = follow_ups.checked_sub(1).ok_or(NO_REPAIR)?;
            let (next, summaries) = self.repair_batch(base, &last, &added, follow_ups)?;
            last = next;
            applied.extend(summaries);
        }
        if applied.iter().any(|(target, _)| last.has_target(target)) {
            return Err(NO_REPAIR.into());
        }
        Ok((last, applied))
    }
}
