use super::*;

const NODES: &str = "\
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split

def fill(df, options):
    return df.fillna(df.mean()) if options['fill'] else df

def split(df):
    train, test = train_test_split(df)
    return {'train': train, 'test': test}

def fit(train):
    return Ridge().fit(train.drop(columns='y'), train['y'])

def score(rows, model):
    print(model.score(rows.drop(columns='y'), rows['y']))
";

const REGISTRY: &str = "\
from kedro.framework.project import find_pipelines

def register_pipelines():
    pipelines = find_pipelines()
    pipelines['__default__'] = sum(pipelines.values())
    return pipelines
";

const PREPARE: &str = "\
from kedro.pipeline import Node, Pipeline
from shop.nodes import fill

def create_pipeline(**kwargs):
    base = Pipeline([Node(func=fill, inputs=['raw', 'params:options'], outputs='table')])
    return Pipeline(base, namespace='shop', inputs={'raw'}, outputs={'table': 'filled@pandas'})
";

const LEARN: &str = "\
from kedro.pipeline import node, pipeline
from ...nodes import *

def create_pipeline(**kwargs):
    return pipeline([node(score, {'model': 'model', 'rows': 'test'}, None)]) + pipeline([
        node(fit, 'train', 'model'),
        node(split, 'filled@spark', {'test': 'test', 'train': 'train'}),
    ])
";

fn project(fills: bool, learn: &str) -> Sandbox {
    Sandbox::with(&[
        ("pyproject.toml", ""),
        (
            "conf/base/catalog.yml",
            "raw: {type: pandas.CSVDataset, filepath: data/raw.csv}\nagain: {type: pandas.CSVDataset, filepath: data/raw.csv}\n",
        ),
        ("conf/base/parameters_shop.yml", &format!("shop:\n  options:\n    fill: {fills}\n")),
        ("src/shop/nodes.py", NODES),
        ("src/shop/pipeline_registry.py", REGISTRY),
        ("src/shop/pipelines/prepare/__init__.py", "from .pipeline import create_pipeline\n"),
        ("src/shop/pipelines/prepare/pipeline.py", PREPARE),
        ("src/shop/pipelines/learn/__init__.py", "from .pipeline import create_pipeline\n"),
        ("src/shop/pipelines/learn/pipeline.py", learn),
    ])
}

#[test]
fn nodes_run_in_the_order_of_their_datasets() {
    for path in [".", "src/shop/pipeline_registry.py", "src/shop/pipelines/learn/pipeline.py"] {
        assert_eq!(
            found(&project(true, LEARN).check(&[path])),
            fill_in("src/shop/nodes.py"),
            "{path}"
        );
    }
}

#[test]
fn parameters_come_from_the_configuration() {
    project(false, LEARN).run(&["check", "."]).exits(0).says("No findings").says("traced 1 score");
}

#[test]
fn two_datasets_with_one_file_hold_the_same_rows() {
    let project = project(false, &LEARN.replace("'rows': 'test'", "'rows': 'again'"));
    assert_eq!(project.check(&["."]).rules(), ["train-test-overlap"]);
}

#[test]
fn a_node_that_cannot_be_read_is_listed() {
    let project = project(false, &LEARN.replace("node(fit,", "node(elsewhere,"));
    verbose(&project, ".").says("this node is not checked: its function is not at hand");
}
