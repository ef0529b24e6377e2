//! Leaks that span a project's files.

mod dependents;
mod dvc;
mod entry_points;
mod files;
mod kedro;
mod modules;
mod source_files;
mod workflows;

use crate::support::{NONE, Output, Sandbox, notebook};

/// Reads raw data into `df` and fills it with its mean, on line 3. A split after that is a leak.
const FILL: &str = "\
import pandas as pd
df = pd.read_csv('raw.csv')
df = df.fillna(df.mean())
";

/// Splits, trains and scores `df`.
const SCORE: &str = "
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
train, test = train_test_split(df)
model = Ridge().fit(train.drop(columns='y'), train['y'])
print(model.score(test.drop(columns='y'), test['y']))
";

/// A script that scores the table which `read` leaves in `df`.
fn scoring(read: &str) -> String {
    format!("import pandas as pd\n{read}{SCORE}")
}

/// Each finding as `rule path`.
#[track_caller]
fn found(output: &Output) -> Vec<String> {
    let paths = output.column("findings", "path");
    output.rules().iter().zip(paths).map(|(rule, path)| format!("{rule} {path}")).collect()
}

/// The fill in `path`, as [`found`] gives it.
fn fill_in(path: &str) -> [String; 1] {
    [format!("fit-before-split {path}")]
}

fn verbose(project: &Sandbox, path: &str) -> Output {
    project.run(&["check", "--verbose", "--format", "concise", path])
}
