//! The kinds of thing that the catalog can say a name is. `docs/catalog.md` gives each one's roles.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    // Operators, which specs name too.
    #[default]
    Transform,
    Resample,
    Split,
    Model,

    // A whole library.
    /// Importing it marks a file as machine learning.
    Learning,
    /// Its functions that aren't listed work row by row.
    Library,
    /// It has no bearing on leaks.
    Inert,

    /// A definition in `rules/stubs/` describes it.
    Stub,

    // Estimators and their use.
    Pipeline,
    Union,
    Search,
    Trainer,
    /// Known only by having `fit`.
    Protocol,
    Stopper,
    Settings,
    Fit,
    Predict,
    Metric,
    Winner,
    CrossValidate,
    CrossPredict,
    Optimize,

    // Where tables and other values come from, and where they go.
    Read,
    Load,
    Write,
    Show,
    Dataset,
    Table,
    Column,
    Range,
    Noise,
    Blank,
    Namespace,
    Record,
    Path,
    Date,

    // What joins a script to its project.
    /// A parser of the command line.
    Parser,
    /// Declares an option or a field, and stands for its default.
    Parameter,
    /// Calls a function with arguments from the command line.
    Command,
    /// Reads a file of parameters.
    Config,
    /// Asks or changes the script's surroundings, as `does` says.
    System,
    /// A step of a workflow, and a workflow of such steps.
    Node,
    Nodes,

    // Operations on a table's rows.
    Concat,
    Partition,
    Sample,
    Shuffle,
    Repeat,
    Take,
    Filter,
    Sort,
    Positions,
    Rows,

    // Operations on its columns.
    Get,
    Drop,
    Assign,
    Evaluate,
    Rename,
    ByType,
    Join,

    // Operations on its values.
    Same,
    Copy,
    Array,
    Elementwise,
    Compare,
    IsIn,
    Missing,
    Apply,
    Pipe,
    Statistic,
    Unique,
    GroupBy,
    Window,
    Shift,
}

impl Kind {
    /// Whether a spec can name it.
    pub fn is_operator(self) -> bool {
        matches!(self, Self::Transform | Self::Resample | Self::Split | Self::Model)
    }
}
