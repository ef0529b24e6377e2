//! The names that a catalog entry can give a meaning to, as types.

/// A property whose value is one of a few words.
pub trait Property: Sized {
    const ROLE: Role;
    fn from_name(name: &str) -> Option<Self>;
}

macro_rules! properties {
    ($($(#[$doc:meta])* $type:ident for $role:ident { $($variant:ident $name:literal)* })*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub enum $type { $($variant),* }

            impl Property for $type {
                const ROLE: Role = Role::$role;

                fn from_name(name: &str) -> Option<Self> {
                    match name { $($name => Some(Self::$variant),)* _ => None }
                }
            }
        )*

        impl Role {
            /// The words that a property accepts, if they are fixed.
            pub fn list_values(self) -> Option<&'static [&'static str]> {
                match self { $(Self::$role => Some(&[$($name),*]),)* _ => None }
            }
        }
    };
}

properties! {
    /// What a reader gives.
    Returns for Returns {
        Array "array" Pair "pair" Bunch "bunch" Dataset "dataset" TwoPairs "two-pairs"
        Splits "splits"
    }
    /// What a call of kind `system` does.
    Action for Does {
        Import "import" ImportFrom "import-from" ChangeFolder "change-folder"
        WorkingFolder "working-folder" FileName "file-name" SplitExtension "split-extension"
        CopyFile "copy-file" Environment "environment" FindPipelines "find-pipelines"
        RunCommand "run-command" Compose "compose" Intrinsic "intrinsic"
    }
    /// What an attribute of a fitted estimator holds.
    Gives for Gives {
        Importances "importances" Statistics "statistics" Input "input" Output "output" Steps "steps"
        Score "score" Scores "scores" Choice "choice" Model "model"
    }
    /// What a statistic such as `max`, `argmax` or `argsort` gives.
    Extreme for Picks {
        Value "value" Position "position" Order "order"
    }
    /// Which end of the rows or of the values a call takes.
    End for End {
        First "first" Last "last" After "after" Lowest "lowest" Highest "highest"
    }
    /// The type of table that a call gives.
    TableForm for Form {
        Frame "frame" Series "series" List "list"
    }
}

macro_rules! roles {
    ($($variant:ident $name:literal)*) => {
        /// The role of an argument, or a property of a call. `docs/catalog.md` defines each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Role { $($variant),* }

        impl Role {
            pub const NAMES: &[&str] = &[$($name),*];

            pub fn get_name(self) -> &'static str {
                Self::NAMES[self as usize]
            }

            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }
        }
    };
}

roles! {
    Adds "adds"
    Archive "archive"
    Ascending "ascending"
    Asof "asof"
    Axis "axis"
    Balances "balances"
    Bare "bare"
    BinCount "bin_count"
    Bins "bins"
    BuiltWithData "built_with_data"
    By "by"
    ByColumn "by_column"
    Called "called"
    Center "center"
    Checkpoint "checkpoint"
    Closed "closed"
    Columns "columns"
    Command "command"
    Continues "continues"
    Count "count"
    Counts "counts"
    Curve "curve"
    Cv "cv"
    Data "data"
    Default "default"
    DefaultFactory "default_factory"
    Descending "descending"
    Detects "detects"
    Direction "direction"
    Does "does"
    Embargo "embargo"
    Enabled "enabled"
    End "end"
    Exclude "exclude"
    Excludes "excludes"
    Extension "extension"
    Factory "factory"
    FeaturesColumn "features_column"
    Fields "fields"
    Filepath "filepath"
    Fills "fills"
    Fits "fits"
    Flat "flat"
    Folds "folds"
    ForLabels "for_labels"
    Form "form"
    Formula "formula"
    Frequency "frequency"
    From "from"
    FromFile "from_file"
    Frozen "frozen"
    Func "func"
    Function "function"
    Functions "functions"
    Gap "gap"
    Gives "gives"
    GivesSettings "gives_settings"
    GivesTransform "gives_transform"
    Groups "groups"
    How "how"
    Include "include"
    Index "index"
    Inplace "inplace"
    Inputs "inputs"
    Items "items"
    KeepBest "keep_best"
    KnownOnly "known_only"
    Label "label"
    LabelColumn "label_column"
    Labels "labels"
    LastAxis "last_axis"
    Leads "leads"
    LeftOn "left_on"
    Length "length"
    Loader "loader"
    MayBeArchive "may_be_archive"
    Method "method"
    MethodOnly "method_only"
    Mode "mode"
    Model "model"
    Module "module"
    Monitor "monitor"
    MonitorsAll "monitors_all"
    Name "name"
    Names "names"
    Namespace "namespace"
    Nodes "nodes"
    Numbered "numbered"
    Objective "objective"
    Of "of"
    OfParts "of_parts"
    OfPositions "of_positions"
    On "on"
    OneDataset "one_dataset"
    Only "only"
    Outputs "outputs"
    Over "over"
    Pair "pair"
    Pairwise "pairwise"
    Parameters "parameters"
    Params "params"
    Parent "parent"
    PassesOn "passes_on"
    Path "path"
    Patience "patience"
    Peak "peak"
    Periods "periods"
    Picks "picks"
    PredictsByTransform "predicts_by_transform"
    PrefixDatasetsWithNamespace "prefix_datasets_with_namespace"
    Present "present"
    Random "random"
    References "references"
    Regression "regression"
    Remainder "remainder"
    Removes "removes"
    Repeats "repeats"
    Replace "replace"
    Reshuffles "reshuffles"
    ReturnXY "return_X_y"
    ReturnEstimator "return_estimator"
    Returns "returns"
    Reverse "reverse"
    Right "right"
    RightOn "right_on"
    Rivals "rivals"
    Sampler "sampler"
    Saves "saves"
    Scheme "scheme"
    Seed "seed"
    Share "share"
    Shares "shares"
    Shuffle "shuffle"
    Size "size"
    Sizes "sizes"
    Split "split"
    Steps "steps"
    Stratify "stratify"
    Subset "subset"
    Syntax "syntax"
    Temporal "temporal"
    Test "test"
    TestSize "test_size"
    To "to"
    Together "together"
    TrainSize "train_size"
    Unfitted "unfitted"
    Unknown "unknown"
    Value "value"
    WarmStart "warm_start"
    Watch "watch"
    WatchedShare "watched_share"
    Whole "whole"
    Window "window"
    WindowSize "window_size"
    WithOwnRow "with_own_row"
}
