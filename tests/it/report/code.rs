//! Reports on Python files and notebooks.

use super::drawing::{arrows, diagram, loops};
use crate::support::{Sandbox, notebook};

const START: &str = "import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, train_test_split
from sklearn.preprocessing import StandardScaler
df = pd.read_csv('a.csv')
X, y = df.drop(columns='y'), df['y']
";
const HOLD_OUT: &str = "a, b, ya, yb = train_test_split(X, y)\nm = Ridge()\nm.fit(a, ya)\n";

#[test]
fn only_steps_that_shape_a_result_are_drawn() {
    let code = format!("{START}print(X.mean())\n{HOLD_OUT}print(m.score(b, yb))\n");
    let drawn = diagram("t.py", &code, 30);
    let titles: Vec<_> = drawn.cards.iter().map(|card| card.title.as_str()).collect();
    assert_eq!(titles, ["pd.read_csv", "train_test_split", "m.fit", "m.score"]);
    assert_eq!(
        arrows(&drawn),
        ["train_test_split train m.fit +0", "train_test_split test m.score +0"]
    );
    assert!(drawn.omission().unwrap().starts_with("4 of "));
}

#[test]
fn slices_take_the_colour_of_their_use() {
    let code = "old, new = df[:800], df[800:]
m = Ridge()
m.fit(old[['x']], old['y'])
print(m.score(new[['x']], new['y']))";
    let drawn = diagram("t.py", &format!("{START}{code}"), 30);
    assert_eq!(arrows(&drawn), ["df[:800] train m.fit +0", "df[800:] test m.score +0"]);
}

#[test]
fn features_and_labels_share_one_loop() {
    let code = "for a, b in KFold(4).split(X):
    m = Ridge()
    m.fit(X.iloc[a], y.iloc[a])
    print(m.score(X.iloc[b], y.iloc[b]))";
    let drawn = diagram("t.py", &format!("{START}{code}"), 30);
    assert_eq!(drawn.loops.len(), 1);
    assert_eq!([loops(&drawn, "m.fit"), loops(&drawn, "m.score")], [["4 folds"]; 2]);
}

#[test]
fn each_call_of_a_helper_has_its_own_verdict() {
    let code = "def show(x, t):\n    print(m.score(x, t))\nshow(a, ya)\nshow(b, yb)\n";
    let drawn = diagram("t.py", &format!("{START}{HOLD_OUT}{code}"), 30);
    let flags: Vec<_> =
        drawn.cards.iter().flat_map(|card| &card.flags).map(|flag| &flag.text).collect();
    assert_eq!(flags, ["training score", "no leak found"]);
}

#[test]
fn a_search_is_one_card_even_if_it_calls_own_code() {
    let code = "from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
class Centre:
    def fit(self, X, y=None):
        self.mean = X.mean()
        return self
    def transform(self, X):
        return X - self.mean
search = GridSearchCV(make_pipeline(Centre(), Ridge()), {'ridge__alpha': [1, 2]})
search.fit(X, y)
print(search.best_score_)";
    let drawn = diagram("t.py", &format!("{START}{code}"), 30);
    let titles: Vec<_> = drawn.cards.iter().map(|card| card.title.as_str()).collect();
    assert_eq!(titles, ["pd.read_csv", "search.fit"]);
}

#[test]
fn a_path_runs_through_cells_and_imported_files() {
    let helper = "from sklearn.preprocessing import StandardScaler
def scale(rows):
    return StandardScaler().fit_transform(rows)";
    let cells = [START, "from prep import scale\nX = scale(X)", HOLD_OUT, "m.score(b, yb)"];
    let sandbox = Sandbox::with(&[("prep.py", helper), ("n.ipynb", &notebook(&cells))]);
    let page = sandbox.run(&["report", "n.ipynb"]).exits(0).says("Slightly inflated");
    page.says("prep.py:3").says("n.ipynb:cell 3:1").says("cell 4:1").says("</mark>(rows)");
    sandbox.run(&["report", "n.ipynb", "-o", "prep.py"]).exits(2).says("would replace");
}

#[test]
fn a_cell_that_does_not_parse_leaves_the_score_unverified() {
    let cells = [START, "X = (((", HOLD_OUT, "m.score(b, yb)"];
    let sandbox = Sandbox::with(&[("n.ipynb", &notebook(&cells))]);
    let comment = sandbox.run(&["report", "--format", "markdown"]).says("**Unverified**");
    assert!(!comment.says("**incomplete-analysis**").stdout.contains("No leak found"));
}
