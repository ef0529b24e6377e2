//! Lowers the steps that yield models, scores and choices.

use compact_str::format_compact;

use super::{Lowering, Rows, Value};
use crate::graph::{Learns, NodeId, Op, Part, Select, StepId, Train};
use crate::spec::{Body, Cv, ModelPipeline, Ref, split};
use crate::text::Name;

impl<'t> Lowering<'t, '_> {
    pub(super) fn results(&mut self, id: StepId, body: &Body<'t>) -> Option<Value<'t>> {
        let (mut model, mut score, mut choice) = (None, None, None);
        match body {
            Body::Train { recipe, early_stopping, from, keeps_learning, reported } => {
                let rows = self.recipe_rows(recipe)?;
                let mut train = self.train(id, recipe, rows.node)?;
                train.early_stopping = early_stopping.and_then(|rows| Some(self.rows(&rows)?.node));
                (train.outlives_fold, train.stopping_published) = (*keeps_learning, *reported);
                train.from = from.and_then(|from| self.model(&from));
                model = Some(self.graph.add(id, Op::Train(train)));
            }
            Body::Evaluate { model, input, metric, params } => {
                let rows = self.rows(input)?;
                let predictions = self.predict(id, model, params, rows.node)?;
                score = Some(self.add_score(id, predictions, metric.clone()));
            }
            Body::Deliver { model, input, params } => {
                let rows = self.rows(input)?;
                let predictions = self.predict(id, model, params, rows.node)?;
                self.graph.add(id, Op::ExportPredictions { predictions });
            }
            Body::Select { scores, candidates, reported } => {
                let scores = scores.iter().map(|score| self.score(score)).collect::<Option<_>>()?;
                choice = Some(self.select(id, scores, *candidates, *reported));
            }
            Body::CrossValidate { recipe, cv, metric } => {
                let rows = self.recipe_rows(recipe)?;
                score = Some(self.cross_validate(id, recipe, &rows, cv, metric.clone())?);
            }
            Body::Tune { recipe, cv, metric, candidates, reported } => {
                let rows = self.recipe_rows(recipe)?;
                let trial = self.cross_validate(id, recipe, &rows, cv, metric.clone())?;
                let best = self.select(id, vec![trial], *candidates, *reported);
                let mut refit = self.train(id, recipe, rows.node)?;
                refit.params.push(best);
                model = Some(self.graph.add(id, Op::Train(refit)));
                (choice, score) = (Some(best), Some(self.winner(id, best)));
            }
            _ => return None,
        }
        Some(Value::Results { model, score, choice })
    }

    fn recipe_rows(&mut self, recipe: &ModelPipeline<'t>) -> Option<Rows<'t>> {
        let rows = self.rows(&recipe.input)?;
        let features = recipe.features.iter().flatten();
        self.problems.extend(features.filter_map(|&feature| rows.dropped.check(feature)));
        Some(rows)
    }

    /// Lowers all of a recipe on `input`, up to the model's own node.
    fn train(
        &mut self,
        id: StepId,
        recipe: &ModelPipeline<'t>,
        mut input: NodeId,
    ) -> Option<Box<Train>> {
        let label = recipe
            .target
            .clone()
            .map(|target| self.graph.add(id, Op::Keep { input, columns: vec![target] }));
        let target = recipe.target.iter().filter(|_| recipe.features.is_none());
        let columns: Vec<_> = recipe.without.iter().chain(target).cloned().collect();
        if !columns.is_empty() {
            input = self.graph.add(id, Op::Drop { input, columns });
        }
        if let Some(features) = &recipe.features {
            let columns = features.iter().map(|feature| feature.text.into()).collect();
            input = self.graph.add(id, Op::Keep { input, columns });
        }
        for stage in &recipe.stages {
            input = self.stage(id, stage, input, None);
        }
        let model = &recipe.stages.last()?.operator;
        Some(Box::new(Train {
            params: recipe
                .params
                .iter()
                .map(|choice| self.choice(choice))
                .collect::<Option<_>>()?,
            label,
            fits: model.learns != Learns::Nothing,
            ..Train::new(model.name.clone(), input)
        }))
    }

    fn cross_validate(
        &mut self,
        id: StepId,
        recipe: &ModelPipeline<'t>,
        rows: &Rows<'t>,
        cv: &Cv,
        metric: Option<Name>,
    ) -> Option<NodeId> {
        let mut split = Box::new(cv.split.clone());
        if cv.follows_source && rows.has_minority {
            split::stratify(&mut split);
        }
        let split = self.split(id, rows, split);
        let [train, input] =
            [Part::Train, Part::Test].map(|part| self.graph.add(id, Op::Part { split, part }));
        let train = self.train(id, recipe, train)?;
        let model = self.graph.add(id, Op::Train(train));
        let predictions = self.graph.add(id, Op::Predict { model, input });
        Some(self.add_score(id, predictions, metric))
    }

    pub(super) fn predict(
        &mut self,
        id: StepId,
        model: &Ref<'t>,
        params: &[Ref<'t>],
        input: NodeId,
    ) -> Option<NodeId> {
        let model = self.attach(id, self.model(model)?, params)?;
        Some(self.graph.add(id, Op::Predict { model, input }))
    }

    pub(super) fn attach(
        &mut self,
        id: StepId,
        value: NodeId,
        params: &[Ref<'t>],
    ) -> Option<NodeId> {
        params.iter().try_fold(value, |value, choice| {
            let choice = self.choice(choice)?;
            Some(self.graph.add(id, Op::Attach { value, selection: choice }))
        })
    }

    fn add_score(&mut self, id: StepId, predictions: NodeId, metric: Option<Name>) -> NodeId {
        self.graph.add(id, Op::Score { predictions, truth: None, metric })
    }

    fn select(
        &mut self,
        id: StepId,
        scores: Vec<NodeId>,
        candidates: Option<u64>,
        published: bool,
    ) -> NodeId {
        self.graph.add(id, Op::Select(Box::new(Select { scores, candidates, published })))
    }

    fn winner(&mut self, id: StepId, choice: NodeId) -> NodeId {
        let node = self.graph.add(id, Op::BestScore { selection: choice });
        let name = format_compact!("{}.score", self.graph.step(id).name);
        self.graph.set_name(node, name);
        node
    }

    fn model(&self, reference: &Ref<'t>) -> Option<NodeId> {
        match self.values[reference.step as usize] {
            Value::Results { model, .. } => model,
            _ => None,
        }
    }

    /// A `select` gets a node for its winner's score only if something reads it.
    pub(super) fn score(&mut self, reference: &Ref<'t>) -> Option<NodeId> {
        let step = reference.step as usize;
        let Value::Results { model, score, choice } = self.values[step] else { return None };
        let score = score.or_else(|| Some(self.winner(self.ids[step], choice?)));
        self.values[step] = Value::Results { model, score, choice };
        score
    }

    /// A model that stopped early stands for the number of rounds that its rows chose.
    fn choice(&mut self, reference: &Ref<'t>) -> Option<NodeId> {
        let (step, id) = (reference.step as usize, self.ids[reference.step as usize]);
        let Value::Results { model, score, choice } = self.values[step] else { return None };
        let choice = choice.or_else(|| {
            let Op::Train(train) = &self.graph.node(model?).op else { return None };
            let reported = train.stopping_published;
            let predict = Op::Predict { model: model?, input: train.early_stopping? };
            let predictions = self.graph.add(id, predict);
            let trial = self.add_score(id, predictions, None);
            Some(self.select(id, vec![trial], None, reported))
        });
        self.values[step] = Value::Results { model, score, choice };
        choice
    }
}
