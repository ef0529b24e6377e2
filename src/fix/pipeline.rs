//! The spec as repairs look at it, and what a repair is.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::graph::{Graph, Op, Source, Split};
use crate::spec::keys::Key;
use crate::spec::{Body, Ref, Spec};
use crate::yaml::Tree;
use crate::yaml::write::expand;

/// Steps are known by their index, which the spec and the graph share.
pub struct Pipeline<'t> {
    pub tree: &'t Tree<'t>,
    pub spec: &'t Spec<'t>,
    pub sources: Vec<&'t Source>,
    /// For each step, those that read its rows.
    readers: Vec<Vec<Reader<'t>>>,
    /// For each model, the steps that run it.
    users: FxHashMap<usize, Vec<Reader<'t>>>,
    splits: FxHashMap<usize, &'t Split>,
}

/// A step's use of another's rows.
#[derive(Clone, Copy)]
pub struct Reader<'t> {
    pub step: usize,
    pub key: &'static Key,
    pub rows: &'t Ref<'t>,
}

impl<'t> Pipeline<'t> {
    pub fn new(tree: &'t Tree<'t>, spec: &'t Spec<'t>, graph: &'t Graph) -> Self {
        let mut readers = vec![Vec::new(); spec.steps.len()];
        let mut users = FxHashMap::<_, Vec<_>>::default();
        for (step, body) in spec.steps.iter().map(|step| &step.body).enumerate() {
            for (key, rows) in body.iter().flat_map(Body::rows) {
                let reader = Reader { step, key, rows };
                readers[rows.step as usize].push(reader);
                if let Some(model) = body.as_ref().and_then(Body::model) {
                    users.entry(model.step as usize).or_default().push(reader);
                }
            }
        }
        let (mut sources, mut splits) = (Vec::new(), FxHashMap::default());
        for (_, node) in graph.nodes() {
            match &node.op {
                Op::Source(source) => sources.push(&**source),
                Op::Split { split, .. } => drop(splits.insert(node.step.index(), &**split)),
                _ => {}
            }
        }
        Self { tree, spec, sources, readers, users, splits }
    }

    pub fn name(&self, step: usize) -> &'t str {
        self.spec.steps[step].name()
    }

    pub fn body(&self, step: usize) -> Option<&'t Body<'t>> {
        self.spec.steps[step].body.as_ref()
    }

    pub fn input(&self, step: usize) -> Option<&'t Ref<'t>> {
        self.body(step)?.input()
    }

    pub fn readers(&self, step: usize) -> &[Reader<'t>] {
        &self.readers[step]
    }

    /// The steps that run a model, each with the rows that it is run on.
    pub fn users(&self, model: usize) -> &[Reader<'t>] {
        self.users.get(&model).map_or_default(Vec::as_slice)
    }

    /// The operators of a transform or a resampler.
    pub fn operator_names(&self, step: usize) -> Vec<&'t str> {
        match self.body(step) {
            Some(Body::Transform { stages, .. }) => {
                stages.iter().map(|stage| stage.operator.name.as_str()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The split that a step makes, itself or as its `cv`.
    pub fn split(&self, step: usize) -> Option<&'t Split> {
        self.splits.get(&step).copied()
    }

    pub fn value(&self, step: usize) -> Value {
        expand(self.spec.steps[step].entry.value)
    }
}

#[derive(Default)]
pub struct Repair {
    /// What it does, in the past tense.
    pub summary: String,
    /// What each step becomes; `None` removes it.
    pub steps: BTreeMap<usize, Option<Value>>,
    /// New steps: the name, the value and the step that it follows in the text.
    pub new_steps: Vec<(String, Value, usize)>,
    /// Steps that now read best after another.
    pub moves: Vec<(usize, usize)>,
}

impl Repair {
    pub fn new(summary: String) -> Self {
        Self { summary, ..Self::default() }
    }

    /// A repair of one step.
    pub fn of(step: usize, value: Value, summary: String) -> Self {
        Self { steps: [(step, Some(value))].into(), ..Self::new(summary) }
    }

    pub fn touches(&self) -> impl Iterator<Item = usize> {
        self.steps.keys().copied()
    }

    /// The step's new value so far, unless it is removed.
    pub fn step(&mut self, pipeline: &Pipeline<'_>, step: usize) -> Option<&mut Value> {
        self.steps.entry(step).or_insert_with(|| Some(pipeline.value(step))).as_mut()
    }

    /// Makes a reader read other rows.
    pub fn redirect(&mut self, pipeline: &Pipeline<'_>, reader: Reader<'_>, to: &str) {
        let Some(step) = self.step(pipeline, reader.step) else { return };
        let names: Vec<_> = match &mut step[reader.key.name] {
            Value::Array(items) => items.iter_mut().collect(),
            Value::Object(parts) => parts.values_mut().collect(),
            name => vec![name],
        };
        names
            .into_iter()
            .filter(|name| *name == reader.rows.word.text)
            .for_each(|name| *name = to.into());
    }
}

pub fn remove(mapping: &mut Value, key: &Key) -> Option<Value> {
    mapping.as_object_mut()?.shift_remove(key.name)
}
