"""Execute the scripts in tests/data/fix/python with the real libraries on synthetic data.

The models are instrumented. A first run shows which rows are scored first. A second run changes
those rows, except the first one. A script has no leak if the model's training input and the first
scored row are the same in both runs. Each `NAME.py` must leak, and each `NAME.fixed.py` must not.

Usage: python -m scripts.run_fixed_scripts
"""

import contextlib
import io
import pickle
import runpy
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.linear_model import LogisticRegression, Ridge

CASE_DIRECTORY = Path(__file__).parent.parent / "tests/data/fix/python"
FEATURES = ["a", "b", "c", "sparse"]
ROW_COUNT = 300


@dataclass
class Observation:
    """What the first scored model received."""

    training_input: bytes
    scored_features: np.ndarray
    scored_rows: pd.Index


def create_table(seed: int) -> pd.DataFrame:
    generator = np.random.default_rng(seed)
    table = pd.DataFrame(generator.normal(size=(ROW_COUNT, len(FEATURES))), columns=FEATURES)
    return table.assign(
        sparse=table["sparse"].mask(generator.random(ROW_COUNT) < 0.5),
        label=(table["a"] + generator.normal(size=ROW_COUNT) > 0.8).astype(int),
        amount=table["a"] + generator.normal(size=ROW_COUNT),
        city=generator.choice(["north", "south", "east"], ROW_COUNT),
        shift=generator.integers(3, size=ROW_COUNT),
        patient=generator.integers(60, size=ROW_COUNT),
        day=pd.date_range("2024-01-01", periods=ROW_COUNT),
    )


def run_script(path: Path, table: pd.DataFrame) -> Observation:
    """Run `path` to its end, with `table` as the contents of table.csv."""
    observations: list[Observation] = []
    training_inputs: dict[int, bytes] = {}

    def instrument_fit(fit: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(fit)
        def record_fit(model: object, X: Any, y: Any, **options: Any) -> Any:
            pairs = [(X, y), *options.get("eval_set", [])]
            arrays = [np.asarray(part).tolist() for pair in pairs for part in pair]
            training_inputs[id(model)] = pickle.dumps(arrays)
            return fit(model, X, y, **options)

        return record_fit

    def instrument_score(score: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(score)
        def record_score(model: object, X: Any, y: pd.Series, **options: Any) -> Any:
            observations.append(Observation(training_inputs[id(model)], np.asarray(X), y.index))
            return score(model, X, y, **options)

        return record_score

    tables = {"table.csv": table, "unlabelled.csv": create_table(seed=1)}
    with contextlib.ExitStack() as stack:
        stack.enter_context(contextlib.redirect_stdout(io.StringIO()))
        stack.enter_context(patch("pandas.read_csv", lambda name: tables[name].copy()))
        for model in (LogisticRegression, Ridge, LGBMClassifier):
            stack.enter_context(patch.object(model, "fit", instrument_fit(model.fit)))
            stack.enter_context(patch.object(model, "score", instrument_score(model.score)))
        np.random.seed(0)
        runpy.run_path(str(path))
    return observations[0]


def has_leak(path: Path) -> bool:
    table = create_table(seed=0)
    baseline = run_script(path, table)
    scored_rows = baseline.scored_rows.intersection(table.index, sort=False)
    # A statistic of the scored rows shows only in a row that has a missing value.
    is_missing = table.loc[scored_rows, "sparse"].isna()
    probe_row = scored_rows[0] if path.name.startswith("time_") else is_missing.idxmax()
    is_held_out = table.index.isin(scored_rows)
    if path.name.startswith("time_"):
        is_held_out |= table.index > scored_rows.min()
        table.loc[is_held_out, "amount"] += 100
    elif path.name.startswith("group_"):
        is_held_out |= table["patient"].isin(table.loc[scored_rows, "patient"])
    table.loc[is_held_out & (table.index != probe_row), FEATURES] += 100

    changed = run_script(path, table)
    index = baseline.scored_rows.get_loc(probe_row)
    return changed.training_input != baseline.training_input or not np.allclose(
        changed.scored_features[index], baseline.scored_features[index]
    )


def main() -> int:
    warnings.simplefilter("ignore")
    paths = sorted(CASE_DIRECTORY.glob("*.py"))
    failures = [path for path in paths if has_leak(path) == path.name.endswith(".fixed.py")]
    for path in failures:
        print(f"{path.name}: {'leaks' if path.name.endswith('.fixed.py') else 'does not leak'}")
    print(f"{len(paths) - len(failures)} of {len(paths)} scripts behave as expected")
    return int(bool(failures) or not paths)


if __name__ == "__main__":
    sys.exit(main())
