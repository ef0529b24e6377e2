//! Completes the evaluations that the program leaves implicit.

use rustc_hash::FxHashSet;

use crate::graph::{Length, Method, NodeId, Op, Part, Split, Train};
use crate::python::builder::{GraphBuilder, Monitor, PendingEvaluations};
use crate::python::domain::site::Site;

/// Exports the predictions that the program never scores, and scores the models that only their
/// framework validates.
pub fn finalize_evaluations<'a>(builder: &mut GraphBuilder<'a>, events: &PendingEvaluations<'a>) {
    let is_training_input = builder.upstream_of(|_, op| matches!(op, Op::Train(_)));
    let mut scored_models = FxHashSet::default();
    for &(predictions, model, site) in &events.predictions {
        if events.scored.contains(&predictions) {
            scored_models.insert(model);
        } else if !is_training_input[predictions.index()] {
            builder.add_node(
                site,
                builder.node(predictions).condition,
                Op::ExportPredictions { predictions },
            );
        }
    }
    // If a model has no other score, the one that is printed during training is the result.
    for &Monitor { model, predictions, site } in &events.monitors {
        let is_first_fit = matches!(&builder.node(model).op, Op::Train(train) if train.from.is_none() && train.params.is_empty());
        if is_first_fit && !scored_models.contains(&model) && !events.scored.contains(&predictions)
        {
            builder.add_node(
                site,
                builder.node(predictions).condition,
                Op::Score { predictions, truth: None, metric: None },
            );
        }
    }
    for &(model, input, site) in
        events.inner_splits.iter().filter(|it| !scored_models.contains(&it.0))
    {
        validate_on_last_rows(builder, model, input, site);
    }
}

/// What Keras does for `validation_split`.
fn validate_on_last_rows<'a>(
    builder: &mut GraphBuilder<'a>,
    model: NodeId,
    input: NodeId,
    site: Site<'a>,
) {
    let condition = builder.node(model).condition;
    let (label, regression) = match &builder.node(model).op {
        Op::Train(train) => (train.label, train.regression),
        _ => (None, false),
    };
    let mut add = |op| builder.add_node(site, condition, op);
    // The user cannot set a gap there, and the split is not meant as a backtest.
    let split = Box::new(Split { gap: Length::UNKNOWN, ..Split::new(Method::Random) });
    let label = label.map(|input| {
        let split = add(Op::Split { input, split: split.clone() });
        add(Op::Part { split, part: Part::Train })
    });
    let split = add(Op::Split { input, split });
    let [train, test] = [Part::Train, Part::Test].map(|part| add(Op::Part { split, part }));
    let model = add(Op::Train(Box::new(Train { label, regression, ..Train::new("model", train) })));
    let predictions = add(Op::Predict { model, input: test });
    add(Op::Score { predictions, truth: None, metric: None });
}
