"""Python of any size. Each style yields about as many lines as it is asked for.

Every style leaks at its very end, so a check that gave up early is told by its exit code.
"""

import json
from collections.abc import Callable, Iterable, Iterator

Blocks = Iterator[str]
Style = Callable[[int], Blocks]

IMPORTS = """\
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, train_test_split
from sklearn.preprocessing import StandardScaler
"""
HEAD = IMPORTS + 'df = pd.read_csv("a.csv")\n'
XY = 'X, y = df.drop(columns="y"), df["y"]\n'
SPLIT = "X_train, X_test, y_train, y_test = train_test_split({}, y, random_state={})\n"
SCORE = "model = Ridge().fit(X_train, y_train)\nprint(model.score(X_test, y_test))\n"


def leak(seed: int = 0) -> str:
    return "scaled = StandardScaler().fit_transform(X)\n" + SPLIT.format("scaled", seed) + SCORE


def features(size: int) -> Blocks:
    """each line makes a column"""
    for i in range(size):
        yield f'df["x{i + 1}"] = df["x{i}"] * 2 + df["z"]\n'
    yield XY + leak()


def cleaning(size: int) -> Blocks:
    """columns filled, dropped and renamed, and rows filtered"""
    for i in range(size // 4):
        yield f'df["a{i}"] = df["a{i}"].fillna(0)\n'
        yield f'df = df.drop(columns=["b{i}"])\n'
        yield f'df = df.rename(columns={{"c{i}": "d{i}"}})\n'
        yield f'print(df[df["a{i}"] > {i}].describe())\n'
    yield XY + leak()


def imputes(size: int) -> Blocks:
    """each line fills a column with its mean"""
    for i in range(size):
        yield f'df["a{i}"] = df["a{i}"].fillna(df["a{i}"].mean())\n'
    yield XY + leak()


def experiments(size: int) -> Blocks:
    """a leak in every four lines"""
    yield XY
    yield from map(leak, range(size // 4))


def folds(size: int) -> Blocks:
    """cross-validation loops"""
    yield XY
    for i in range(size // 3):
        yield (
            f"for train, test in KFold(5, shuffle=True, random_state={i}).split(X):\n"
            "    model = Ridge().fit(X.iloc[train], y.iloc[train])\n"
            "    print(model.score(X.iloc[test], y.iloc[test]))\n"
        )
    yield leak()


def searches(size: int) -> Blocks:
    """a search whose best score is printed on each line"""
    yield "from sklearn.model_selection import GridSearchCV\n" + XY
    for i in range(size):
        yield f'print(GridSearchCV(Ridge(), {{"alpha": [0, {i}]}}).fit(X, y).best_score_)\n'
    yield leak()


def functions(size: int) -> Blocks:
    """a function for each step"""
    for i in range(size // 4):
        yield f'def step{i}(t):\n    t["x{i}"] = t["z"] + {i}\n    return t\ndf = step{i}(df)\n'
    yield XY + leak()


def branches(size: int) -> Blocks:
    """steps under conditions that are not known"""
    yield "import os\n"
    for i in range(size // 3):
        yield f'flag{i} = os.getenv("F{i}")\nif flag{i}:\n    df["x{i}"] = df["z"] + {i}\n'
    yield XY + leak()


def files(size: int) -> Blocks:
    """one more file appended on each line"""
    for i in range(size):
        yield f'df = pd.concat([df, pd.read_csv("a{i}.csv")])\n'
    yield XY + leak()


STYLES: list[Style] = [
    *(features, cleaning, imputes, experiments, folds),
    *(searches, functions, branches, files),
]


def script(style: Style, size: int) -> str:
    return HEAD + "".join(style(size))


def notebook(blocks: Iterable[str]) -> str:
    """A cell for each block, laid out as Jupyter saves them."""
    shared: dict[str, object] = {
        "cell_type": "code",
        "execution_count": 1,
        "metadata": {},
        "outputs": [],
    }
    cells = [shared | {"source": block.splitlines(keepends=True)} for block in (HEAD, *blocks)]
    metadata = {"kernelspec": {"language": "python", "name": "python3"}}
    whole = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(whole, indent=1)
