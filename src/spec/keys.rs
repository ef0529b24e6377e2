//! Every key of the format. The parser and the JSON Schema both read these tables.

/// What a key's value looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Version,
    Steps,
    Text,
    /// One text or a list of them.
    Texts,
    Flag,
    /// A flag, or the columns that it is about.
    FlagOrColumns,
    /// A whole number, no less than this.
    Count(u64),
    Integer,
    Share,
    /// Rows or a duration, not negative.
    Length,
    /// One length or a list of them.
    Lengths,
    /// One length, or a mapping from columns to lengths.
    ColumnLengths,
    /// A mapping from columns to one or more columns.
    Nesting,
    /// Rows or a duration, in either direction.
    Offset,
    Duration,
    /// A share, rows or a duration.
    Size,
    Window,
    Learns,
    Method,
    Operators,
    Formulas,
    Parts,
    Cv,
    /// Where a range of rows starts and ends.
    Bounds,
}

#[derive(Debug)]
pub struct Key {
    pub name: &'static str,
    pub shape: Shape,
    pub about: &'static str,
}

/// The keys that one mapping may have, in groups that several mappings share.
pub type Table = &'static [&'static [Key]];

pub fn all(table: Table) -> impl Iterator<Item = &'static Key> + Clone {
    table.iter().copied().flatten()
}

macro_rules! keys {
    ($($constant:ident $name:literal $shape:expr, $about:literal;)*) => {
        $(pub const $constant: Key = {
            use Shape::*;
            Key { name: $name, shape: $shape, about: $about }
        };)*
    };
}

keys! {
    FOLDLINT "foldlint" Version, "The version of the format. It also marks the file as a spec.";
    SCHEMA "$schema" Text, "Where an editor finds this schema.";
    NAME "name" Text, "The pipeline's name in reports.";
    DESCRIPTION "description" Text, "A note for readers. It changes no verdict.";
    STEPS "steps" Steps, "The steps by name, in any order. A name holds no dot.";
    REPORT "report" Texts, "The scores that get published. No choice may have seen their rows.";
    CODE "code" Texts, "The scripts and notebooks that implement the spec, relative to it. They take its source facts, and must not drift from it.";

    SOURCE "source" Text, "Reads rows from this path or table. Only sources with the same path share rows.";
    TARGET "target" Text, "The label column.";
    TIME "time" Text, "The time column. With it, the rules about time apply.";
    IN_ORDER "ordered" Flag, "Whether the rows are stored in the order of time, where no `time` column is named.";
    FREQUENCY "frequency" Duration, "The time between rows, such as `1d`. It lets a duration be compared with a count of rows.";
    HORIZON "horizon" Lengths, "How far past its own row the label looks. Of a list, the longest decides.";
    LATENCY "latency" ColumnLengths, "How long the label takes to arrive, or a mapping from columns to their latencies.";
    AUTOCORRELATION "autocorrelation" Length, "The distance from which rows count as unrelated.";
    ENTITY "group" Texts, "The columns that name an entity, such as a patient, which must stay on one side of every split.";
    NESTED_IN "nested_in" Nesting, "For each entity column, the column whose entities contain it, such as `{ patient_id: site }`. It is transitive.";
    SERIES "series" Texts, "The columns that tell parallel time series apart. With them, a gap must be a duration.";
    MINORITY "minority" Share, "The rarest class's share of the rows. Up to 0.10 is imbalanced.";
    DUPLICATES "duplicates" Flag, "Whether some rows are repeated.";
    AFTER_OUTCOME "after_outcome" Texts, "Columns that are filled in only once the outcome is known.";
    KNOWN_AHEAD "known_ahead" Texts, "Columns whose later values are known in advance, such as holidays.";
    MAY_CONTAIN "may_contain" Texts, "The other sources whose rows may also occur in this one, such as a benchmark in a web crawl.";
    ROWS "rows" Count(1), "The number of rows.";

    INPUT "input" Text, "The rows to work on: a step, a split's part such as `holdout.train`, or a concat's member.";
    SPLIT "split" Method, "Divides rows into `NAME.train` and `NAME.test` by this method.";
    TEST_SIZE "test_size" Size, "The test part: a share, a number of rows or a duration.";
    VALIDATION "validation" Size, "Adds the part `NAME.validation`, of this size.";
    FOLDS "folds" Count(2), "The number of folds.";
    REPEATS "repeats" Count(1), "How many times all the folds are drawn.";
    SHUFFLE "shuffle" Flag, "Whether rows are shuffled first. Only `random` and `group` do so by default.";
    STRATIFY "stratify" FlagOrColumns, "Whether each part keeps the classes' shares.";
    SEED "seed" Integer, "The shuffle's seed. Equal splits with equal seeds have the same parts.";
    GROUP "group" FlagOrColumns, "The columns whose entities stay whole, or `true` for the source's `group`.";
    GAP "gap" Length, "What is left out between training and test rows.";
    PURGE "purge" Length, "Another name for `gap`.";
    EMBARGO "embargo" Length, "What is left out after the test rows. On a split that only runs forward, it adds to the gap.";
    TRAIN_WINDOW "window" Length, "The length of the training window; of the first one, if it expands.";
    STEP "step" Length, "How far each fold moves on.";
    PARTS "parts" Parts, "For `split: given`, the table that is each part.";
    ORDERED "ordered" Flag, "For `split: given`, whether each part is later than the one before.";
    TRAIN_PART "train" Text, "The training rows.";
    VALIDATION_PART "validation" Text, "The validation rows.";
    TEST_PART "test" Text, "The test rows.";

    SLICE "slice" Bounds, "Takes the rows from one bound up to, but without, the other: `[start, 80%]`.";
    SLICE_TIME "time" Text, "The column of dates that the bounds count; by default they count rows.";
    SLICE_BY "by" Text, "The column of numbers that the bounds count; by default they count rows.";
    MOVES "moves" Flag, "Whether the bounds move with a loop, so that each turn is a fold.";
    FILTER "filter" Text, "Takes the rows that meet a condition. Equal texts are the same condition.";
    FILTER_BY "by" Text, "The column that the condition compares with one value, so that other values exclude it.";
    OTHERS "others" Flag, "Whether it takes the rows that fail the condition instead.";
    OPAQUE "opaque" Flag, "Whether the condition may depend on more than a row's own values, even on a split.";
    REORDER "reorder" Text, "Puts the rows in a new order: `shuffle`, or what they are sorted by.";
    WITHIN "within" Text, "Takes the rows of `input` that are also among these.";
    EXCLUDE "exclude" Texts, "Takes the rows of `input` that are not among these rows, nor copies of them.";

    TRANSFORM "transform" Operators, "Applies this operator, or these in turn.";
    FIT "fit" Text, "The rows that the transform learns from; by default its `input`.";
    LEARNS "learns" Learns, "What the operator takes from its rows, in place of what the catalog says.";
    LOOKS_AHEAD "looks_ahead" Flag, "Whether the operator reads later rows.";
    DEDUPS "dedups" Flag, "Whether the operator removes repeated rows.";
    PER_ENTITY "per_entity" Flag, "Whether the operator learns from each entity's rows on their own.";
    RESAMPLE "resample" Operators, "Adds or removes rows with this resampler or augmentation.";
    NEGATIVES "negatives" Count(1), "Declares a negative sampler that adds this many negatives per row. A ranking metric may be measured on its output.";
    DERIVE "derive" Formulas, "Adds columns, each by a formula.";
    OF "of" Texts, "The columns that the formula reads.";
    SHIFT "shift" Offset, "How far back it reads. A negative shift reads ahead.";
    WINDOW "window" Window, "How much it covers, ending at the shifted row; or `past`, `expanding` or `all`.";
    CENTER "center" Flag, "Whether the window is centred on the shifted row.";
    BY "by" Texts, "The columns within whose entities it aggregates.";
    DROP "drop" Texts, "Removes these columns.";
    CONCAT "concat" Texts, "Stacks these rows. `NAME.MEMBER` takes one member's rows back out.";
    JOIN "join" Texts, "Gives the first table's rows the columns of the others.";
    KEY "key" Texts, "The columns that rows are matched on.";
    ASOF "asof" Flag, "Whether a row is matched only with rows that are not later than it.";

    TRAIN "train" Operators, "Fits a model. A list is a pipeline that ends in the model, all fitted on `input`.";
    FEATURES "features" Texts, "The columns that the model reads; by default all but the target.";
    WITHOUT "without" Texts, "Columns that the model does not read.";
    LABEL "target" Text, "The model's label column, in place of the source's `target`.";
    KEEPS_LEARNING "keeps_learning" Flag, "Whether the model goes on from what earlier folds taught it.";
    REPORTED "reported" Flag, "`false` if the winning score is never shown as a result.";
    DELIVER "deliver" Text, "Hands this model's predictions on `input` over unscored, as a submission does.";
    PARAMS "params" Texts, "The `select` or `tune` steps whose choices are used.";
    EARLY_STOPPING "early_stopping" Text, "The rows that decide when training stops.";
    FROM "from" Text, "A model that this one continues or calibrates.";
    PREDICT "predict" Text, "Adds this model's predictions as a column. On a fold's test part, they are out-of-fold predictions for all rows.";
    AS "as" Text, "The new column's name; by default the step's.";
    IN_FOLD "in_fold" Flag, "Whether predictions on a fold's test part stay within that fold.";
    EVALUATE "evaluate" Text, "Scores this model on `input`.";
    METRIC "metric" Texts, "The metric's name.";
    SELECT "select" Texts, "Makes a choice by these scores: of settings, features, a threshold or a model.";
    CANDIDATES "candidates" Count(1), "How many candidates are compared.";
    CROSS_VALIDATE "cross_validate" Operators, "Splits `input`, then trains and scores this model or pipeline in each fold.";
    CV "cv" Cv, "A number of unshuffled folds, a method, or a split without `input`. By default 5 folds, stratified if the source has a `minority`.";
    TUNE "tune" Operators, "Cross-validates candidates, chooses one and refits it on `input`. `NAME.score` is the winner's score.";
}

pub const FACTS: &[Key] = &[
    TARGET,
    TIME,
    IN_ORDER,
    FREQUENCY,
    HORIZON,
    LATENCY,
    AUTOCORRELATION,
    ENTITY,
    NESTED_IN,
    SERIES,
    MINORITY,
    DUPLICATES,
    AFTER_OUTCOME,
    KNOWN_AHEAD,
    MAY_CONTAIN,
    ROWS,
];
const GUARDS: &[Key] = &[GROUP, GAP, PURGE, EMBARGO];
const SETTINGS: &[Key] = &[TEST_SIZE, FOLDS, REPEATS, SHUFFLE, STRATIFY, SEED, TRAIN_WINDOW, STEP];
const PROPERTIES: &[Key] = &[LEARNS, LOOKS_AHEAD, DEDUPS];
const RECIPE: &[Key] = &[INPUT, FEATURES, WITHOUT, LABEL, PARAMS];
const NOTE: &[Key] = &[DESCRIPTION];

pub const TOP: Table = &[&[FOLDLINT, STEPS, NAME, REPORT, CODE, SCHEMA], NOTE];
pub const FORMULA: Table = &[&[OF, SHIFT, WINDOW, CENTER, BY], NOTE];
pub const GIVEN: Table = &[&[SPLIT, PARTS, ORDERED], GUARDS, NOTE];
pub const GIVEN_PARTS: Table = &[&[TRAIN_PART, VALIDATION_PART, TEST_PART]];
pub const CV_SPLIT: Table = &[&[SPLIT], SETTINGS, GUARDS, NOTE];

/// What a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Source,
    Split,
    Transform,
    Resample,
    Derive,
    Drop,
    Concat,
    Join,
    Train,
    Predict,
    Evaluate,
    Select,
    CrossValidate,
    Tune,
    Slice,
    Filter,
    Reorder,
    Within,
    Deliver,
    Exclude,
}

impl Kind {
    pub const ALL: [Self; 20] = [
        Self::Source,
        Self::Split,
        Self::Transform,
        Self::Resample,
        Self::Derive,
        Self::Drop,
        Self::Concat,
        Self::Join,
        Self::Train,
        Self::Predict,
        Self::Evaluate,
        Self::Select,
        Self::CrossValidate,
        Self::Tune,
        Self::Slice,
        Self::Filter,
        Self::Reorder,
        Self::Within,
        Self::Deliver,
        Self::Exclude,
    ];

    /// Its keys, the one that names it first. `split: given` has [`GIVEN`] instead.
    pub fn table(self) -> Table {
        match self {
            Self::Source => &[&[SOURCE], FACTS, NOTE],
            Self::Split => &[&[SPLIT, INPUT, VALIDATION], SETTINGS, GUARDS, NOTE],
            Self::Transform => &[&[TRANSFORM, INPUT, FIT, PARAMS, PER_ENTITY], PROPERTIES, NOTE],
            Self::Resample => &[&[RESAMPLE, INPUT, PARAMS, NEGATIVES], PROPERTIES, NOTE],
            Self::Derive => &[&[DERIVE, INPUT], NOTE],
            Self::Drop => &[&[DROP, INPUT, PARAMS], NOTE],
            Self::Concat => &[&[CONCAT], NOTE],
            Self::Join => &[&[JOIN, KEY, ASOF], NOTE],
            Self::Train => &[
                &[TRAIN],
                RECIPE,
                &[EARLY_STOPPING, FROM, KEEPS_LEARNING, REPORTED],
                PROPERTIES,
                NOTE,
            ],
            Self::Predict => &[&[PREDICT, INPUT, AS, PARAMS, IN_FOLD], NOTE],
            Self::Evaluate => &[&[EVALUATE, INPUT, METRIC, PARAMS], NOTE],
            Self::Select => &[&[SELECT, CANDIDATES, REPORTED], NOTE],
            Self::CrossValidate => &[&[CROSS_VALIDATE], RECIPE, &[CV, METRIC], PROPERTIES, NOTE],
            Self::Tune => &[&[TUNE], RECIPE, &[CV, CANDIDATES, METRIC, REPORTED], PROPERTIES, NOTE],
            Self::Slice => &[&[SLICE, INPUT, SLICE_TIME, SLICE_BY, MOVES], NOTE],
            Self::Filter => &[&[FILTER, INPUT, FILTER_BY, OTHERS, OPAQUE], NOTE],
            Self::Reorder => &[&[REORDER, INPUT, SEED], NOTE],
            Self::Within => &[&[WITHIN, INPUT], NOTE],
            Self::Exclude => &[&[EXCLUDE, INPUT], NOTE],
            Self::Deliver => &[&[DELIVER, INPUT, PARAMS], NOTE],
        }
    }

    pub fn key(self) -> &'static Key {
        &self.table()[0][0]
    }

    pub fn name(self) -> &'static str {
        self.key().name
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }
}

/// What libraries call some keys, for "did you mean".
pub const SYNONYMS: &[(&str, &str)] = &[
    ("n_splits", "folds"),
    ("k", "folds"),
    ("n_repeats", "repeats"),
    ("random_state", "seed"),
    ("max_train_size", "window"),
    ("n_iter", "candidates"),
    ("n_trials", "candidates"),
    ("scoring", "metric"),
    ("label", "target"),
    ("y", "target"),
    ("date", "time"),
    ("on", "key"),
    ("data", "input"),
    ("eval_set", "early_stopping"),
    ("lag", "shift"),
    ("horizons", "horizon"),
    ("num_negatives", "negatives"),
    ("rolling", "window"),
    ("method", "split"),
];
