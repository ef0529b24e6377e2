//! Repairs for transforms and resamplers that see held-out rows.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use super::pipeline::{Pipeline, Reader, Repair, remove};
use crate::graph::{Length, Part, Window};
use crate::rules::Finding;
use crate::rules::registry::{
    FIT_BEFORE_SPLIT, FIT_ON_TEST, FIT_OUTSIDE_FOLD, RESAMPLE_BEFORE_SPLIT, RESAMPLE_OUTSIDE_FOLD,
    RESAMPLED_TEST, TRAIN_TEST_OVERLAP,
};
use crate::spec::{Action, Body, Kind, Ref, keys};
use crate::suggest::listed;
use crate::text::Name;
use crate::yaml::write::as_list;

/// A leak that is spread over more steps than this needs a person.
const MOST_STEPS: usize = 200;

pub fn repairs(pipeline: &Pipeline<'_>, finding: &Finding) -> Vec<Repair> {
    let step = finding.step.index();
    if finding.rule == TRAIN_TEST_OVERLAP {
        return Vec::from_iter(exclude_contamination(pipeline, finding));
    }
    let Some(Body::Transform { input, fit, .. }) = pipeline.body(step) else { return Vec::new() };
    if may_be_safeguard(pipeline, finding) {
        return Vec::new();
    }
    let moved = || [move_behind_split(pipeline, step), move_into_recipes(pipeline, step)];
    let mut repairs = Vec::new();
    match finding.rule {
        RESAMPLED_TEST => repairs.push(bypass(pipeline, step, input)),
        RESAMPLE_BEFORE_SPLIT | RESAMPLE_OUTSIDE_FOLD => repairs.extend(moved()),
        FIT_BEFORE_SPLIT | FIT_OUTSIDE_FOLD | FIT_ON_TEST => {
            if fit.is_none() && finding.rule != FIT_ON_TEST {
                repairs.extend(moved());
            }
            if fit.is_some() && input.part.is_none_or(|part| part == Part::Train) {
                repairs.push(Some(fit_on(pipeline, step, input.word.text)));
            }
            let rows = training_rows(pipeline, finding);
            repairs.extend(rows.into_iter().map(|rows| Some(fit_on(pipeline, step, rows))));
        }
        _ => {}
    }
    repairs.into_iter().flatten().collect()
}

/// Whether the finding's step may exist to prevent a leak, so that an edit could disable it:
///
/// 1. It removes duplicates, which works only on the rows that it is given.
/// 2. It explicitly learns from held-out rows in order to process other rows, as a
///    decontamination filter does. A catalog operator that also learns from training rows is
///    ordinary preprocessing.
/// 3. It is an unknown resampler of held-out rows, which may remove contaminated rows or sample
///    ranking candidates.
fn may_be_safeguard(pipeline: &Pipeline<'_>, finding: &Finding) -> bool {
    let Some(Body::Transform { input, fit, stages, .. }) = pipeline.body(finding.step.index())
    else {
        return false;
    };
    let is_unknown = stages.iter().any(|stage| stage.operator.assumed)
        || pipeline.value(finding.step.index()).get(keys::LEARNS.name).is_some();
    let learns_from_other_rows = fit.as_ref().is_some_and(|fit| fit.word.text != input.word.text);
    stages.iter().any(|stage| stage.dedups)
        || (learns_from_other_rows && (is_unknown || finding.rule == FIT_ON_TEST))
        || (is_unknown && finding.rule == RESAMPLED_TEST)
}

/// Inserts an `exclude` step before a model whose input may contain the rows of its scores.
fn exclude_contamination(pipeline: &Pipeline<'_>, finding: &Finding) -> Option<Repair> {
    let step = finding.step.index();
    let (input, model_name) = (pipeline.body(step)?.recipe()?.input.word.text, pipeline.name(step));
    let scored_rows = finding.affected_scores.iter().filter_map(|score| {
        let rows = pipeline.input(score.index()).filter(|_| score.index() != step)?;
        let is_contained = |path| pipeline.sources.iter().any(|it| it.may_contain.contains(path));
        let own_path = find_source_path(pipeline, step);
        let path =
            find_source_path(pipeline, score.index()).filter(|&path| Some(path) != own_path)?;
        is_contained(path).then_some(rows.word.text)
    });
    let excluded = Vec::from_iter(scored_rows.collect::<IndexSet<_>>());
    let name = format!("{model_name}_decontaminated");
    if excluded.is_empty() || pipeline.spec.steps.iter().any(|other| other.name() == name) {
        return None;
    }
    let mut model = pipeline.value(step);
    model[keys::INPUT.name] = name.as_str().into();
    let summary = format!(
        "excluded {} from the input of `{model_name}`, in `{name}`",
        listed(&excluded, "and")
    );
    let excluded = if let [only] = excluded[..] { json!(only) } else { json!(excluded) };
    let new_step = json!({ keys::EXCLUDE.name: excluded, keys::INPUT.name: input });
    Some(Repair {
        new_steps: vec![(name, new_step, step.saturating_sub(1))],
        ..Repair::of(step, model, summary)
    })
}

/// The path of the source that the chain of `input` keys leads to from `step`.
fn find_source_path<'t>(pipeline: &Pipeline<'t>, step: usize) -> Option<&'t Name> {
    let steps = std::iter::successors(Some(step), |&it| Some(pipeline.input(it)?.step as usize));
    match pipeline.body(steps.take(MOST_STEPS).last()?)? {
        Body::Source(source) => Some(&source.path),
        _ => None,
    }
}

fn fit_on(pipeline: &Pipeline<'_>, step: usize, rows: &str) -> Repair {
    let mut value = pipeline.value(step);
    value[keys::FIT.name] = rows.into();
    if value[keys::INPUT.name] == rows {
        remove(&mut value, &keys::FIT);
    }
    Repair::of(step, value, format!("fitted `{}` on `{rows}`", pipeline.name(step)))
}

/// The rows that the culprit might learn from instead, going up from the spoilt score's model.
fn training_rows<'t>(pipeline: &Pipeline<'t>, finding: &Finding) -> Vec<&'t str> {
    let culprit = finding.step.index();
    let model =
        finding.affected_scores.iter().find_map(|score| match pipeline.body(score.index())? {
            Body::Evaluate { model, .. } => pipeline.input(model.step as usize),
            _ => None,
        });
    let (mut rows, mut found) = (model, Vec::new());
    for _ in 0..MOST_STEPS {
        let Some(here) = rows else { break };
        let step = here.step as usize;
        rows = pipeline.input(step).filter(|_| here.part.is_none());
        if let Some(member) = here.member {
            return vec![member];
        } else if step == culprit {
            break;
        } else if pipeline.operator_names(step) == pipeline.operator_names(culprit) {
            // The same transform of the training rows: learn from what that one learns from.
            let Some(Body::Transform { input, fit, .. }) = pipeline.body(step) else { break };
            found.push(fit.as_deref().unwrap_or(input).word.text);
        } else if rows.is_none() {
            found.push(here.word.text);
        }
    }
    found
}

fn bypass(pipeline: &Pipeline<'_>, step: usize, input: &Ref<'_>) -> Option<Repair> {
    let (name, rows) = (pipeline.name(step), input.word.text);
    let mut repair = Repair::new(format!("removed `{name}`, so that `{rows}` is used as it is"));
    repair.steps.insert(step, None);
    for &reader in pipeline.readers(step) {
        // A model that is trained on these rows has its own reasons to resample them.
        if pipeline.body(reader.step)?.recipe().is_some() && reader.key.name == keys::INPUT.name {
            return None;
        }
        repair.redirect(pipeline, reader, &retarget(reader.rows, rows));
    }
    Some(repair)
}

/// The same member, if any, of other rows.
fn retarget(old: &Ref<'_>, rows: &str) -> String {
    old.member.map_or_else(|| rows.into(), |member| format!("{rows}.{member}"))
}

/// Whether a step means the same on a part of its rows, and can be applied to the rest by a model.
fn is_movable(pipeline: &Pipeline<'_>, step: usize) -> bool {
    let is_target = |name| pipeline.sources.iter().any(|s| s.target.as_deref() == Some(name));
    match pipeline.body(step) {
        Some(Body::Transform { fit, stages, .. }) => {
            fit.is_none() && stages.iter().all(|stage| !stage.looks_ahead && !stage.dedups)
        }
        Some(Body::Drop { .. }) => true,
        Some(Body::Derive { columns, .. }) => columns.iter().all(|column| {
            column.formula.window == Window::Trailing(Length::rows(1))
                && column.formula.shift == Length::ZERO
                && !is_target(column.entry.name())
        }),
        _ => false,
    }
}

/// Whether the reader only runs a model on the rows, which brings its own transforms.
fn only_scores(pipeline: &Pipeline<'_>, reader: &Reader<'_>) -> bool {
    match pipeline.spec.steps[reader.step].kind {
        Some(Kind::Evaluate) => true,
        Some(Kind::Predict) => pipeline.readers(reader.step).is_empty(),
        _ => reader.key.name == keys::EARLY_STOPPING.name,
    }
}

/// Moves the culprit and the steps up to the split onto the training part, in their order.
fn move_behind_split(pipeline: &Pipeline<'_>, culprit: usize) -> Option<Repair> {
    let mut chain = vec![culprit];
    let entrance = loop {
        let last = *chain.last()?;
        let &[reader] = pipeline.readers(last) else { return None };
        if !is_movable(pipeline, last) || reader.rows.member.is_some() || chain.len() > MOST_STEPS {
            return None;
        }
        match pipeline.body(reader.step)? {
            Body::Split { .. } => break reader,
            _ if reader.key.name == keys::INPUT.name => chain.push(reader.step),
            _ => return None,
        }
    };
    let (split, last) = (entrance.step, *chain.last()?);
    let names = listed(chain.iter().map(|&step| pipeline.name(step)), "and");
    let train = format!("{}.{}", pipeline.name(split), Part::Train.name());
    let mut repair = Repair::new(format!("moved {names} behind the split, onto `{train}`"));
    repair.redirect(pipeline, entrance, pipeline.input(culprit)?.word.text);
    repair.step(pipeline, culprit)?[keys::INPUT.name] = train.into();
    // An `exclude` must still remove the whole part, whatever the moved steps do to it.
    for &reader in pipeline.readers(split).iter().filter(|it| it.key.name != keys::EXCLUDE.name) {
        if reader.rows.part == Some(Part::Train) && reader.key.name != keys::CONCAT.name {
            repair.redirect(pipeline, reader, &retarget(reader.rows, pipeline.name(last)));
        } else if !only_scores(pipeline, &reader) {
            return None;
        }
    }
    for step in chain {
        repair.step(pipeline, step);
        repair.moves.push((step, split));
    }
    Some(repair)
}

/// A step that is nothing but its operators, and so can be spelt as items of a pipeline.
fn operators(pipeline: &Pipeline<'_>, step: usize) -> Option<(Vec<Value>, Option<Value>)> {
    let Body::Transform { stages, .. } = pipeline.body(step)? else { return None };
    let kind = pipeline.spec.steps[step].kind?;
    let mut value = pipeline.value(step);
    let (names, note) = (remove(&mut value, kind.key())?, remove(&mut value, &keys::DESCRIPTION));
    // In a pipeline, only the catalog can say that an operator is a resampler.
    let is_known =
        stages.iter().all(|stage| stage.action != Action::Resample || !stage.operator.assumed);
    (is_known && is_movable(pipeline, step) && value.as_object()?.len() == 1)
        .then(|| (as_list(&names).to_vec(), note))
}

/// Makes the culprit, and the transforms after it, part of every pipeline that is trained on them.
fn move_into_recipes(pipeline: &Pipeline<'_>, culprit: usize) -> Option<Repair> {
    let mut repair = Repair::default();
    // For each step reached: the dissolved steps above it, and the rows that stand in for its own.
    let mut reached = FxHashMap::from_iter([(culprit, vec![culprit])]);
    let mut queue = vec![(culprit, Some(pipeline.input(culprit)?.word.text.to_owned()))];
    let (mut recipes, mut scorers, mut concats) = (Vec::new(), Vec::new(), Vec::new());
    repair.steps.insert(culprit, None);
    while let Some((step, stand_in)) = queue.pop() {
        for &reader in pipeline.readers(step) {
            let mut above = reached.get(&step).filter(|_| reached.len() <= MOST_STEPS)?.clone();
            let rows = stand_in.as_ref().map(|rows| retarget(reader.rows, rows));
            rows.iter().for_each(|rows| repair.redirect(pipeline, reader, rows));
            let body = pipeline.body(reader.step)?;
            let next = match body {
                _ if only_scores(pipeline, &reader) => {
                    scorers.push(body.model().map_or(reader.step, |model| model.step as usize));
                    continue;
                }
                _ if body.recipe().is_some() => {
                    recipes.push((reader.step, above));
                    continue;
                }
                Body::Split { .. } => None,
                Body::Concat { members } => {
                    concats.push(members);
                    None
                }
                Body::Transform { .. } if reader.key.name == keys::INPUT.name => {
                    above.push(reader.step);
                    repair.steps.insert(reader.step, None);
                    Some(rows.unwrap_or_else(|| reader.rows.word.text.to_owned()))
                }
                _ => return None,
            };
            match reached.insert(reader.step, above.clone()) {
                None => queue.push((reader.step, next)),
                Some(earlier) if earlier != above => return None,
                Some(_) => {}
            }
        }
    }
    // Nothing may lose a transform, or gain one.
    let absorbed: FxHashSet<_> = recipes.iter().flat_map(|(_, above)| above).collect();
    let models: FxHashSet<_> = recipes.iter().map(|(step, _)| step).collect();
    let is_sound = repair
        .steps
        .iter()
        .all(|(step, kept)| kept.is_some() || absorbed.contains(step))
        && scorers.iter().all(|model| models.contains(model))
        && concats.into_iter().flatten().all(|rows| reached.contains_key(&(rows.step as usize)));
    for (step, above) in recipes.iter().filter(|_| is_sound) {
        absorb(pipeline, &mut repair, *step, above)?;
        skip_twins(pipeline, &mut repair, *step, above);
    }
    let removed = repair.steps.iter().filter(|(_, kept)| kept.is_none());
    let removed = listed(removed.map(|(&step, _)| pipeline.name(step)), "and");
    let recipes = listed(recipes.iter().map(|(step, _)| pipeline.name(*step)), "and");
    repair.summary = format!("moved {removed} into the pipeline of {recipes}");
    is_sound.then_some(repair)
}

fn absorb(
    pipeline: &Pipeline<'_>,
    repair: &mut Repair,
    step: usize,
    above: &[usize],
) -> Option<()> {
    // `features` would then pick from the columns before the transform, not after it.
    let transforms =
        above.iter().any(|&step| pipeline.spec.steps[step].kind == Some(Kind::Transform));
    if transforms && pipeline.body(step)?.recipe()?.features.is_some() {
        return None;
    }
    let (mut list, mut notes) = (Vec::new(), Vec::new());
    for &dissolved in above {
        let (names, note) = operators(pipeline, dissolved)?;
        list.extend(names);
        notes.extend(note);
    }
    let key = pipeline.spec.steps[step].kind?.name();
    let value = repair.step(pipeline, step)?;
    list.extend_from_slice(as_list(&value[key]));
    value[key] = list.into();
    if !notes.is_empty() {
        notes.extend(value.get(keys::DESCRIPTION.name).cloned());
        let notes: Option<Vec<_>> = notes.iter().map(|note| Some(note.as_str()?.trim())).collect();
        value[keys::DESCRIPTION.name] = notes?.join(" ").into();
    }
    Some(())
}

/// A pipeline transforms the rows that it is run on, so a step that did the same to them must go.
fn skip_twins(pipeline: &Pipeline<'_>, repair: &mut Repair, model: usize, above: &[usize]) {
    let is_twin = |step: usize| {
        let names = pipeline.operator_names(step);
        pipeline.spec.steps[step].kind == Some(Kind::Transform)
            && above.iter().any(|&own| pipeline.operator_names(own) == names)
    };
    let users = pipeline.users(model);
    let mut gone: FxHashSet<_> = users.iter().map(|user| user.step).collect();
    for &user in users {
        let mut rows = user.rows;
        for _ in above {
            let step = rows.step as usize;
            let is_free = rows.member.is_none() && is_twin(step) && !above.contains(&step);
            let Some(input) = pipeline.input(step).filter(|_| is_free) else { break };
            if pipeline.readers(step).iter().all(|reader| gone.contains(&reader.step)) {
                gone.insert(step);
                repair.steps.insert(step, None);
            }
            rows = input;
        }
        if rows.step != user.rows.step {
            repair.redirect(pipeline, user, rows.word.text);
        }
    }
}
