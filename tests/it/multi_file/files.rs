use super::*;

/// The findings for a reader, when a writer fills `df` and then runs `write`.
fn through(write: &str, read: &str, others: &[(&str, &str)]) -> Vec<String> {
    let project = Sandbox::with(others);
    project
        .write("src/prepare.py", format!("{FILL}{write}\n"))
        .write("src/train.py", scoring(read));
    let alone = found(&project.check(&["src/train.py"]));
    assert_eq!(found(&project.check(&["."])), alone, "{write}");
    alone
}

#[test]
fn each_format_carries_its_value() {
    for (write, read) in [
        ("df.to_csv('clean.csv')", "df = pd.read_csv('./clean.csv')"),
        ("df.to_parquet('d/c.parquet')", "df = pd.read_parquet('d\\\\c.parquet')"),
        ("df.to_excel('c.xlsx', sheet_name='a')", "df = pd.read_excel('c.xlsx')"),
        ("import numpy\nnumpy.save('c', df)", "import numpy\ndf = numpy.load('c.npy')"),
        ("import numpy\nnumpy.savez('c', t=df)", "import numpy\ndf = numpy.load('c.npz')['t']"),
        (
            "import joblib\njoblib.dump((df, 1), 'c.pkl')",
            "import joblib\ndf, _ = joblib.load('c.pkl')",
        ),
        (
            "import torch\ntorch.save({'t': df}, 'c.pt')",
            "import torch\ndf = torch.load('c.pt')['t']",
        ),
        ("df.write.mode('overwrite').parquet('out/c')", "df = spark.read.parquet('out/c')"),
        (
            "df.to_csv('a.csv')\nimport shutil\nshutil.copy('a.csv', 'c.csv')",
            "df = pd.read_csv('c.csv')",
        ),
        (
            "import pickle\nwith open('c.pkl', 'wb') as file:\n    pickle.dump(df, file)",
            "import pickle\ndf = pickle.load(open('c.pkl', 'rb'))",
        ),
    ] {
        assert_eq!(through(write, read, &[]), fill_in("src/prepare.py"), "{write}");
    }
}

#[test]
fn a_path_is_the_same_however_it_is_worked_out() {
    let others = [
        (
            "src/config.py",
            "from pathlib import Path\nDATA = Path(__file__).resolve().parents[1] / 'data'\n",
        ),
        ("params.yaml", "paths:\n  clean: data/clean.csv\n"),
        ("params.json", r#"{"clean": "data/clean.csv"}"#),
        ("params.toml", "[paths]\nclean = 'data/clean.csv'\n"),
        ("conf/main.yaml", "root: data\nclean: ${root}/clean.csv\n"),
    ];
    let plain = "'data/clean.csv'";
    for (before, path) in [
        ("from config import DATA", "DATA / 'clean.csv'"),
        ("import config", "(config.DATA / 'clean').with_suffix('.csv')"),
        ("import os", "os.path.join(os.path.dirname(__file__), '..', 'data', 'clean.csv')"),
        ("import os", "os.path.join(os.getcwd(), os.getenv('DATA_DIR', 'data'), 'clean.csv')"),
        ("", "'../data/clean.csv'"),
        ("", "'{0}/{name}.csv'.format('data', name='clean')"),
        (
            "from dataclasses import *\n@dataclass\nclass C:\n    out: str = field(default='data/clean.csv')",
            "C().out",
        ),
        ("name = 'clean'", "f'data/{name}.csv'"),
        ("import sys", "sys.argv[1] if len(sys.argv) > 1 else 'data/clean.csv'"),
        ("import yaml", "yaml.safe_load(open('params.yaml'))['paths']['clean']"),
        ("import json, pathlib", "json.loads(pathlib.Path('params.json').read_text())['clean']"),
        ("import tomllib", "tomllib.load(open('params.toml', 'rb'))['paths']['clean']"),
        ("from omegaconf import OmegaConf", "OmegaConf.load('conf/main.yaml').clean"),
        (
            "import argparse\np = argparse.ArgumentParser()\np.add_argument('-t', '--the-table', default='data/clean.csv')",
            "p.parse_args().the_table",
        ),
    ] {
        for (write, read) in [(path, plain), (plain, path)] {
            let write = format!("{before}\ndf.to_csv({write})");
            let read = format!("{before}\ndf = pd.read_csv({read})");
            assert_eq!(
                through(&write, &read, &others),
                fill_in("src/prepare.py"),
                "{write}\n{read}"
            );
        }
    }
}

#[test]
fn commands_get_their_defaults() {
    for write in [
        "import click\n@click.command()\n@click.option('--out', default='c.csv')\ndef main(out):\n    df.to_csv(out)\nmain()",
        "import typer\napp = typer.Typer()\n@app.command()\ndef go(out=typer.Option('c.csv')):\n    df.to_csv(out)\napp()",
        "import fire\ndef go(out='c.csv'):\n    df.to_csv(out)\nfire.Fire(go)",
        "import hydra\n@hydra.main(config_path='../conf', config_name='main')\ndef go(c):\n    df.to_csv(c.io.out)\ngo()",
    ] {
        let others = [
            ("conf/main.yaml", "defaults:\n  - io: local\n"),
            ("conf/io/local.yaml", "out: c.csv\n"),
        ];
        assert_eq!(
            through(write, "df = pd.read_csv('c.csv')", &others),
            fill_in("src/prepare.py"),
            "{write}"
        );
    }
}

#[test]
fn both_sides_of_a_switch_are_followed() {
    let read = "import argparse
parser = argparse.ArgumentParser()
parser.add_argument('--fill', action='store_true')
df = pd.read_csv('raw.csv')
if parser.parse_args().fill:
    df = df.fillna(df.mean())";
    assert_eq!(found(&crate::support::check("a.py", &scoring(read))), fill_in("a.py"));
}

#[test]
fn another_path_or_sheet_is_other_data() {
    assert_eq!(through("df.to_csv('a/c.csv')", "df = pd.read_csv('b/c.csv')", &[]), NONE);
    let read = "df = pd.read_excel('c.xlsx', sheet_name='b')";
    assert_eq!(through("df.to_excel('c.xlsx', sheet_name='a')", read, &[]), NONE);
    let (write, read) =
        ("import sys\ndf.to_csv(sys.argv[1])", "import sys\ndf = pd.read_csv(sys.argv[1])");
    assert_eq!(through(write, read, &[]), NONE);
}

#[test]
fn a_saved_model_remembers_its_rows() {
    let fit = ".fit(train.drop(columns='y'), train['y'])";
    for (import, save, load) in [
        (
            "import joblib, sklearn.svm\nmodel = sklearn.svm.SVC()",
            "joblib.dump(model, 'm.pkl')",
            "model = joblib.load('m.pkl')",
        ),
        (
            "import xgboost\nmodel = xgboost.XGBClassifier()",
            "model.save_model('m.json')",
            "model.load_model('m.json')",
        ),
        (
            "import xgboost\nmodel = xgboost.XGBClassifier()",
            "model.save_model('m.json')",
            "model = xgboost.Booster(model_file='m.json')",
        ),
        (
            "import keras\nmodel = keras.Sequential()",
            "model.save('m.keras')",
            "model = keras.models.load_model('m.keras')",
        ),
    ] {
        let start = format!(
            "import pandas as pd\nfrom sklearn import metrics, model_selection\n{import}\n"
        );
        let split = "train, test = model_selection.train_test_split(pd.read_csv('all.csv'))\ntest.to_csv('test.csv')";
        let project =
            Sandbox::with(&[("train.py", &format!("{start}{split}\nmodel{fit}\n{save}\n"))]);
        for (rows, expected) in [("all.csv", &["train-test-overlap"][..]), ("test.csv", &[])] {
            let score = "print(metrics.f1_score(rows['y'], model.predict(rows.drop(columns='y'))))";
            project.write(
                "score.py",
                format!("{start}{load}\nrows = pd.read_csv('{rows}')\n{score}\n"),
            );
            assert_eq!(project.check(&["."]).rules(), expected, "{load} on {rows}");
        }
    }
}

#[test]
fn notebooks_and_scripts_form_chains() {
    let project = Sandbox::with(&[
        ("notebooks/1 fill.ipynb", &notebook(&[FILL, "df.to_csv('../data/a.csv')"])),
        (
            "scripts/copy.py",
            "import pandas as pd\npd.read_csv('data/a.csv').to_csv('data/b.csv')\n",
        ),
        ("notebooks/2 score.ipynb", &notebook(&[&scoring("df = pd.read_csv('../data/b.csv')")])),
    ]);
    assert_eq!(
        found(&project.check(&["notebooks/2 score.ipynb"])),
        fill_in("notebooks/1 fill.ipynb")
    );
}

#[test]
fn of_two_writers_neither_is_guessed() {
    let writer = format!("{FILL}df.to_csv('c.csv')\n");
    let reader = scoring("df = pd.read_csv('c.csv')");
    let project = Sandbox::with(&[("a.py", &writer), ("b.py", &writer), ("train.py", &reader)]);
    verbose(&project, "train.py").exits(0).says("`c.csv` is written by both `a.py` and `b.py`");
    project.write("foldlint.toml", "exclude = ['b.py']\n");
    assert_eq!(found(&project.check(&["train.py"])), fill_in("a.py"));
}

#[test]
fn a_driver_is_no_second_writer() {
    let writer = format!(
        "{FILL}def save():\n    df.to_csv('c.csv')\nif __name__ == '__main__':\n    save()\n"
    );
    let reader = scoring("df = pd.read_csv('c.csv')");
    let project = Sandbox::with(&[
        ("a.py", &writer),
        ("all.py", "import a\na.save()\n"),
        ("train.py", &reader),
    ]);
    assert_eq!(found(&project.check(&["train.py"])), fill_in("a.py"));
}

#[test]
fn neighbouring_projects_stay_apart() {
    let project = Sandbox::with(&[
        ("pyproject.toml", ""),
        ("one/prepare.py", &format!("{FILL}df.to_csv('data/c.csv')\n")),
        ("two/train.py", &scoring("df = pd.read_csv('data/c.csv')")),
    ]);
    assert_eq!(found(&project.check(&["."])), NONE);
    // Now the path shows where both are run from.
    project.write("data/.gitkeep", "");
    assert_eq!(found(&project.check(&["."])), fill_in("one/prepare.py"));
}

#[test]
fn scripts_that_read_each_other_end() {
    let script =
        |from, to| scoring(&format!("df = pd.read_csv('{from}.csv')\ndf.to_csv('{to}.csv')"));
    let project = Sandbox::with(&[("a.py", &script("a", "b")), ("b.py", &script("b", "a"))]);
    project.run(&["check", "."]).says("Checked 2 files");
}

#[test]
fn a_model_with_two_writers_is_not_scored_silently() {
    let writer = format!(
        "{}import joblib\njoblib.dump(model, 'm.pkl')\n",
        scoring("df = pd.read_csv('a.csv')")
    );
    let reader = "import joblib, pandas, sklearn.metrics
rows = pandas.read_csv('a.csv')
print(sklearn.metrics.r2_score(rows['y'], joblib.load('m.pkl').predict(rows)))";
    let project = Sandbox::with(&[("a.py", &writer), ("b.py", &writer), ("score.py", reader)]);
    verbose(&project, "score.py").says("`m.pkl` is written by both");
}

#[test]
fn a_change_of_directory_moves_paths_but_not_the_search() {
    let reader = |to| scoring(&format!("import os\nos.chdir('{to}')\ndf = pd.read_csv('c.csv')"));
    let project = Sandbox::with(&[
        ("one/prepare.py", &format!("{FILL}df.to_csv('data/c.csv')\n")),
        ("one/notebooks/train.py", &reader("../data")),
        ("two/train.py", &reader("../one/data")),
    ]);
    assert_eq!(found(&project.check(&["one/notebooks/train.py"])), fill_in("one/prepare.py"));
    assert_eq!(found(&project.check(&["two/train.py"])), NONE);
}

#[test]
fn a_checkpoint_is_the_model_at_its_path_and_no_other() {
    let start = "import keras, numpy\nX, y = numpy.load('X.npy'), numpy.load('y.npy')\n";
    let train = "model = keras.Sequential()
best = keras.callbacks.ModelCheckpoint('best.keras', save_best_only=True)
model.fit(X[:800], y[:800], validation_data=(X[800:], y[800:]), callbacks=[best])
model.save('last.keras')";
    let project = Sandbox::with(&[("train.py", &format!("{start}{train}"))]);
    for (file, expected) in [("best", &["test-in-selection"][..]), ("last", &[]), ("other", &[])] {
        let score =
            format!("print(keras.models.load_model('{file}.keras').evaluate(X[800:], y[800:]))");
        project.write("score.py", format!("{start}keras.models.load_model('last.keras')\n{score}"));
        assert_eq!(project.check(&["score.py"]).rules(), expected, "{file}");
    }
}

#[test]
fn a_writer_is_found_whatever_its_call_shows_of_the_name() {
    for write in [
        "import os\ndf.to_csv(os.path.join('out', 'week_2.csv'))",
        "df.to_csv('out/week_2.csv', float_format='%.2f')",
        "n = 2\ndf.to_csv(f'out/week_{n}.csv')",
        "n = 2\ndf.to_csv('out/week_%d.csv' % n)",
        "n = 2\ndf.to_csv('out/week_{}.csv'.format(n))",
        "name = 'out/week'\ndf.to_csv(name + '_2.csv')",
        "kind = 'csv'\ndf.to_csv('out/week_2.' + kind)",
        "df.to_csv('out/week_2.raw'.replace('.raw', '.csv'))",
        "paths = {'all.csv': 'out/week_2.csv'}\ndf.to_csv(paths['all.csv'])",
        "df.to_csv(\n    path_or_buf='out/week_2.csv',\n)",
    ] {
        let read = "df = pd.read_csv('out/week_2.csv')";
        assert_eq!(through(write, read, &[]), fill_in("src/prepare.py"), "{write}");
    }
    assert_eq!(through("# df.to_csv('c.csv')", "df = pd.read_csv('c.csv')", &[]), NONE);
}

#[test]
fn a_checked_script_shows_what_it_writes_under_any_name() {
    let writer = format!("{FILL}import sklearn\ndf.to_csv('CLEAN'.lower() + '.csv')\n");
    let reader = scoring("df = pd.read_csv('clean.csv')");
    // The order in which the two are checked must not matter.
    for (first, second) in [("a.py", "b.py"), ("b.py", "a.py")] {
        let project = Sandbox::with(&[(first, &writer), (second, &reader)]);
        assert_eq!(found(&project.check(&["."])), fill_in(first));
    }
}

#[test]
fn a_writer_from_the_configuration_is_searched_for() {
    let own = "[operators]\n'acme.store' = { kind = 'write', args = ['data', 'path'] }\n";
    let (write, read) = ("import acme\nacme.store(df, 'c.csv')", "df = pd.read_csv('c.csv')");
    assert_eq!(through(write, read, &[("foldlint.toml", own)]), fill_in("src/prepare.py"));
    assert_eq!(through(write, read, &[]), NONE);
}

#[test]
fn a_fact_about_a_written_file_holds_for_the_data_in_it() {
    let writer = "import joblib, pandas as pd
df = pd.read_csv('raw.csv').dropna()
df.to_csv('c.csv')
joblib.dump((df, 1), 'c.pkl')";
    let stages = "stages:
  prepare: { cmd: python prepare.py, outs: [c.csv, c.pkl] }
  train: { cmd: python train.py, deps: [c.csv, c.pkl] }";
    for (read, config) in [
        ("df = pd.read_csv('c.csv')  # foldlint: group=patient", ""),
        ("# foldlint: group=patient\n\ndf = pd.read_csv('c.csv')", ""),
        ("import joblib\ndf, _ = joblib.load('c.pkl')  # foldlint: group=patient", ""),
        ("df = pd.read_csv('c.csv')", "data.'c.csv'.group = 'patient'"),
    ] {
        let files =
            [("prepare.py", writer), ("train.py", &scoring(read)), ("foldlint.toml", config)];
        let project = Sandbox::with(&files);
        for path in ["train.py", "."] {
            assert_eq!(found(&project.check(&[path])), ["group-overlap train.py"], "{read}");
        }
        project.write("dvc.yaml", stages);
        assert_eq!(found(&project.check(&["dvc.yaml"])), ["group-overlap train.py"], "{read}");
    }
}

#[test]
fn a_writers_comment_wins_over_the_configuration() {
    let writer = "import pandas as pd\npd.read_csv('raw.csv').dropna().to_csv('c.csv')";
    let project = Sandbox::with(&[
        ("prepare.py", &format!("# foldlint: group=patient\n\n{writer}")),
        ("train.py", &scoring("df = pd.read_csv('c.csv')")),
        ("foldlint.toml", "data.'*.csv'.group = 'clinic'"),
    ]);
    let output = project.check(&["train.py"]).exits(1).says("patient");
    assert!(!output.stdout.contains("clinic"), "{}", output.stdout);
}

#[test]
fn a_fact_in_one_stage_says_nothing_of_the_data_of_another() {
    let stages = "stages:\n  a: { cmd: python a.py }\n  b: { cmd: python b.py }\n";
    let project = Sandbox::with(&[
        ("a.py", &scoring("# foldlint: group=patient\n\ndf = pd.read_csv('a.csv')")),
        ("b.py", &scoring("df = pd.read_csv('b.csv')")),
        ("dvc.yaml", stages),
    ]);
    assert_eq!(found(&project.check(&["dvc.yaml"])), ["group-overlap a.py"]);
}

#[test]
fn the_length_of_a_written_part_is_not_that_of_the_whole() {
    let write = "import pandas as pd, sklearn.model_selection as ms
train, test = ms.train_test_split(pd.read_csv('raw.csv'))
train.to_csv('train.csv')
test.to_csv('test.csv')";
    let read = "import pandas as pd, sklearn.model_selection as ms, sklearn.svm
train = pd.read_csv('train.csv')  # foldlint: rows=24
test = pd.read_csv('test.csv')  # foldlint: rows=8
print(ms.cross_val_score(sklearn.svm.SVR(), train[['x']], train['y'], cv=10))";
    let project = Sandbox::with(&[("prepare.py", write), ("train.py", read)]);
    assert_eq!(found(&project.check(&["."])), NONE);
}
