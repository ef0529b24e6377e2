//! A spec as it was written, with its types checked and its references resolved.

use smallvec::SmallVec;

use super::keys::{self, Key, Kind};
use crate::graph::{
    Filter, Formula, Grouping, Length, Operator, Order, Part, Slice, Source, Split,
};
use crate::text::{Name, Span};
use crate::yaml::Entry;

#[derive(Debug, Default)]
pub struct Spec<'t> {
    pub name: Option<&'t str>,
    /// In source order.
    pub steps: Vec<Step<'t>>,
    pub report: Option<Vec<Ref<'t>>>,
    /// The paths of the scripts that implement it.
    pub code: Vec<SpannedString<'t>>,
    /// Indices into `steps`, each after those that it refers to.
    pub order: Vec<usize>,
}

#[derive(Debug)]
pub struct Step<'t> {
    /// The name and the mapping, as YAML.
    pub entry: Entry<'t>,
    /// `None` only in a spec with mistakes, as is `body`.
    pub kind: Option<Kind>,
    pub body: Option<Body<'t>>,
}

impl<'t> Step<'t> {
    pub fn name(&self) -> &'t str {
        self.entry.name()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct SpannedString<'t> {
    pub text: &'t str,
    pub span: Span,
}

/// `holdout`, `holdout.train`, `both.test_file` or `search.score`.
#[derive(Clone, Copy, Debug)]
pub struct Ref<'t> {
    pub word: SpannedString<'t>,
    /// An index into [`Spec::steps`].
    pub step: u32,
    pub part: Option<Part>,
    /// The concat's member that is taken back out.
    pub member: Option<&'t str>,
}

#[derive(Debug)]
pub enum Body<'t> {
    Source(Box<Source>),
    Split {
        input: Ref<'t>,
        split: Box<Split>,
    },
    Given {
        parts: Vec<(Part, Ref<'t>)>,
        ordered: bool,
        gap: Length,
        group: Grouping,
    },
    /// A `slice`, a `filter`, a `reorder`, a `within` or an `exclude`.
    Take {
        input: Ref<'t>,
        taking: Box<RowSelection<'t>>,
    },
    /// A `transform` or a `resample`.
    Transform {
        input: Ref<'t>,
        fit: Option<Box<Ref<'t>>>,
        stages: SmallVec<Stage, 1>,
        params: Vec<Ref<'t>>,
        /// The number of negatives that a `resample` adds per row.
        negatives: Option<u64>,
    },
    /// Each column comes after those of the step that it reads.
    Derive {
        input: Ref<'t>,
        columns: Vec<Column<'t>>,
    },
    Drop {
        input: Ref<'t>,
        columns: Vec<SpannedString<'t>>,
        params: Vec<Ref<'t>>,
    },
    Concat {
        members: Vec<Ref<'t>>,
    },
    Join {
        left: Ref<'t>,
        tables: Vec<Ref<'t>>,
        key: Vec<Name>,
        asof: bool,
    },
    Train {
        recipe: Box<ModelPipeline<'t>>,
        early_stopping: Option<Ref<'t>>,
        from: Option<Ref<'t>>,
        keeps_learning: bool,
        reported: bool,
    },
    Predict {
        model: Ref<'t>,
        input: Ref<'t>,
        column: &'t str,
        in_fold: bool,
        params: Vec<Ref<'t>>,
    },
    Evaluate {
        model: Ref<'t>,
        input: Ref<'t>,
        metric: Option<Name>,
        params: Vec<Ref<'t>>,
    },
    Deliver {
        model: Ref<'t>,
        input: Ref<'t>,
        params: Vec<Ref<'t>>,
    },
    Select {
        scores: Vec<Ref<'t>>,
        reported: bool,
        candidates: Option<u64>,
    },
    CrossValidate {
        recipe: Box<ModelPipeline<'t>>,
        cv: Box<Cv>,
        metric: Option<Name>,
    },
    Tune {
        recipe: Box<ModelPipeline<'t>>,
        cv: Box<Cv>,
        metric: Option<Name>,
        candidates: Option<u64>,
        reported: bool,
    },
}

/// Which rows a step takes, and in what order.
#[derive(Debug)]
pub enum RowSelection<'t> {
    Slice(Slice),
    Filter(Filter),
    Order(Order),
    Within(Ref<'t>),
    Exclude(Vec<Ref<'t>>),
}

impl<'t> Body<'t> {
    pub fn recipe(&self) -> Option<&ModelPipeline<'t>> {
        match self {
            Self::Train { recipe, .. }
            | Self::CrossValidate { recipe, .. }
            | Self::Tune { recipe, .. } => Some(recipe),
            _ => None,
        }
    }

    /// The model that it runs.
    pub fn model(&self) -> Option<&Ref<'t>> {
        match self {
            Self::Predict { model, .. }
            | Self::Evaluate { model, .. }
            | Self::Deliver { model, .. } => Some(model),
            _ => None,
        }
    }

    pub fn input(&self) -> Option<&Ref<'t>> {
        match self {
            Self::Split { input, .. }
            | Self::Transform { input, .. }
            | Self::Derive { input, .. }
            | Self::Drop { input, .. }
            | Self::Take { input, .. }
            | Self::Deliver { input, .. }
            | Self::Predict { input, .. }
            | Self::Evaluate { input, .. } => Some(input),
            _ => Some(&self.recipe()?.input),
        }
    }

    /// Every reference to rows, with the key that it stands under.
    pub fn rows(&self) -> impl Iterator<Item = (&'static Key, &Ref<'t>)> {
        let (key, others): (&'static Key, Vec<_>) = match self {
            Self::Given { parts, .. } => (&keys::PARTS, parts.iter().map(|part| &part.1).collect()),
            Self::Transform { fit, .. } => (&keys::FIT, Vec::from_iter(fit.as_deref())),
            Self::Take { taking, .. } => match &**taking {
                RowSelection::Within(rows) => (&keys::WITHIN, vec![rows]),
                RowSelection::Exclude(rows) => (&keys::EXCLUDE, rows.iter().collect()),
                _ => (&keys::INPUT, Vec::new()),
            },
            Self::Concat { members } => (&keys::CONCAT, members.iter().collect()),
            Self::Join { left, tables, .. } => {
                (&keys::JOIN, [left].into_iter().chain(tables).collect())
            }
            Self::Train { early_stopping, .. } => {
                (&keys::EARLY_STOPPING, early_stopping.iter().collect())
            }
            _ => (&keys::INPUT, Vec::new()),
        };
        let input = self.input().map(|input| (&keys::INPUT, input));
        input.into_iter().chain(others.into_iter().map(move |rows| (key, rows)))
    }
}

/// One operator, with what the catalog and the step say about it.
#[derive(Clone, Debug)]
pub struct Stage {
    pub operator: Operator,
    pub action: Action,
    pub looks_ahead: bool,
    pub dedups: bool,
    pub per_entity: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Transform,
    Resample,
    Model,
}

/// A model with all that is fitted together with it.
#[derive(Debug)]
pub struct ModelPipeline<'t> {
    pub input: Ref<'t>,
    pub features: Option<Vec<SpannedString<'t>>>,
    pub without: Vec<Name>,
    /// In place of the source's.
    pub target: Option<Name>,
    /// The last one is the model.
    pub stages: SmallVec<Stage, 2>,
    pub params: Vec<Ref<'t>>,
}

#[derive(Debug)]
pub struct Cv {
    pub split: Split,
    /// No method is named, so the folds are stratified if the source has a `minority`.
    pub follows_source: bool,
}

#[derive(Debug)]
pub struct Column<'t> {
    /// The name and the formula, as YAML.
    pub entry: Entry<'t>,
    pub formula: Formula,
}
