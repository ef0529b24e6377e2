"""Experiments on rows in time order."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.signal import lfilter
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, TimeSeriesSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeRegressor

from .tabular import FOREST, LINEAR
from .trial import Experiment, Rows, cv_inflation, fit, holdout, inflation, score

DAYS, TRAIN, HORIZON = 1000, 750, 20


def prices(random: np.random.Generator) -> Rows:
    """A random walk, so nothing can be predicted. The label: is it up in `HORIZON` days?"""
    walk = pd.Series(random.normal(size=DAYS + 120 + HORIZON).cumsum())
    momentum = pd.concat([walk.diff(days) / np.sqrt(days) for days in (5, 20, 60, 120)], axis=1)
    return Rows(momentum.to_numpy(), (walk.shift(-HORIZON) > walk).to_numpy(int))[120:-HORIZON]


def shuffled(seed: int) -> tuple[float, float]:
    random = np.random.default_rng(seed)
    rows, fresh = prices(random), prices(random)
    return (
        inflation(FOREST, *holdout(rows, seed), fresh, "accuracy"),
        inflation(FOREST, rows[: TRAIN - HORIZON], rows[TRAIN:], fresh, "accuracy"),
    )


def no_gap(folds: int, test_size: int, seed: int) -> tuple[float, float]:
    random = np.random.default_rng(seed)
    rows, fresh = prices(random), prices(random)

    def grade(gap: int) -> float:
        walk = TimeSeriesSplit(folds, test_size=test_size, gap=gap).split(rows.X)
        return cv_inflation(KNeighborsClassifier(), rows, walk, fresh, "accuracy")

    return grade(0), grade(HORIZON)


def drifting_weights(seed: int) -> tuple[float, float]:
    random = np.random.default_rng(seed)
    X = random.normal(size=(DAYS + 200, 5))
    weights = random.normal(size=5) + random.normal(0, 1 / np.sqrt(DAYS), X.shape).cumsum(0)
    y = (X * weights).sum(1) + random.logistic(size=len(X)) > 0
    return both_directions(LINEAR, Rows(X, y.astype(int)), "roc_auc")


def drifting_level(seed: int) -> tuple[float, float]:
    """The day is a feature, so a tree can read the level off the rows on either side."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(DAYS + 200, 2))
    level = random.normal(0, 0.1, len(X)).cumsum()
    every = Rows(np.c_[X, np.arange(len(X))], X.sum(1) + level + random.normal(size=len(X)))
    tree = DecisionTreeRegressor(min_samples_leaf=20, random_state=0)
    return both_directions(tree, every, "neg_mean_absolute_error")


def both_directions(model: Any, every: Rows, metric: str) -> tuple[float, float]:
    """The fresh score is that of a model refitted on all rows, on the period that follows."""
    rows = every[:DAYS]
    fresh = score(fit(model, rows), every[DAYS:], metric)

    def grade(folds: Any) -> float:
        return (
            float(cross_val_score(model, rows.X, rows.y, cv=folds, scoring=metric).mean()) - fresh
        )

    return grade(KFold(5)), grade(TimeSeriesSplit(4))


def readings(random: np.random.Generator) -> pd.Series:
    """Each day keeps 0.8 of the day before."""
    return pd.Series(lfilter([1], [1, -0.8], random.normal(size=DAYS)))


# From a series and the days on which it was not recorded: the features, and the label.
Features = Callable[[pd.Series, np.ndarray], tuple[list[pd.Series], pd.Series]]


def looking_ahead(
    leaky: Features, served: Features, clean: Features, seed: int
) -> tuple[float, float]:
    """`served` is what becomes of the leaky features when the later values do not exist yet."""
    random = np.random.default_rng(seed)
    past, future, lost = readings(random), readings(random), random.random(DAYS) < 0.1

    def rows(features: Features, series: pd.Series) -> Rows:
        columns, label = features(series, lost)
        table = pd.concat([*columns, label], axis=1).dropna().to_numpy()
        return Rows(table[:, :-1], table[:, -1])

    def grade(built: Features, live: Features) -> float:
        history = rows(built, past)
        return inflation(Ridge(), history[:TRAIN], history[TRAIN:], rows(live, future), "r2")

    return grade(leaky, served), grade(clean, clean)


def smoothed(window: int, center: bool) -> Features:
    return lambda s, _: ([s, s.rolling(window, center=center).mean()], s.shift(-1))


def filled(fill: Callable[[pd.Series], pd.Series]) -> Features:
    return lambda s, lost: ([fill(s.mask(lost))], s.shift(-1))


def recent_mean(window: int, shift: int) -> Features:
    return lambda s, _: ([s.shift(1), s.shift(7), s.shift(shift).rolling(window).mean()], s)


centred = partial(looking_ahead, smoothed(7, True), smoothed(4, False), smoothed(7, False))
forward = filled(pd.Series.ffill)
back_filled = partial(looking_ahead, filled(pd.Series.bfill), forward, forward)
own_row = partial(looking_ahead, recent_mean(7, 0), recent_mean(6, 1), recent_mean(7, 1))

EXPERIMENTS = [
    Experiment("shuffle-on-temporal", "20-day direction, accuracy", shuffled),
    Experiment("fact-mismatch", "rows stored at random, accuracy", shuffled),
    Experiment("train-on-future", "drifting weights, AUC", drifting_weights),
    Experiment("train-on-future", "drifting level, negated MAE", drifting_level),
    Experiment("gap-too-short", "10 folds of 10 days, accuracy", partial(no_gap, 10, 10)),
    Experiment("gap-too-short", "2 folds of 250 days, accuracy", partial(no_gap, 2, 250)),
    Experiment("future-feature", "centred 7-day mean, R2", centred),
    Experiment("future-feature", "bfill of 10% gaps, R2", back_filled),
    Experiment("target-in-features", "unshifted 7-day mean, R2", own_row),
]
