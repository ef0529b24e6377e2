"""Experiments on rows that have no order."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from lightgbm import LGBMClassifier, early_stopping
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupShuffleSplit
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from .trial import Experiment, Rows, cv_inflation, fit, holdout, inflation, kfold, score

FRESH = 2000
LINEAR = LogisticRegression(solver="liblinear", random_state=0)
WEIGHTED = LogisticRegression(solver="liblinear", class_weight="balanced", random_state=0)
FOREST = RandomForestClassifier(15, random_state=0)
TREES = [
    DecisionTreeClassifier(max_depth=depth, min_samples_leaf=leaf, max_features=0.5, random_state=0)
    for depth in (3, 5, 8)
    for leaf in (5, 10, 20, 40)
]

Draw = Callable[[int], tuple[Rows, Rows]]


def table(seed: int, rows: int = 500, columns: int = 20, rare: float = 0.5) -> tuple[Rows, Rows]:
    """The rows that a workflow has, and fresh rows from the same distribution."""
    X, y = make_classification(
        rows + FRESH, columns, n_informative=5, weights=[1 - rare], class_sep=0.8, random_state=seed
    )
    every = Rows(X * np.random.default_rng(seed).lognormal(0, 1, columns), y)
    return every[:rows], every[rows:]


wide = partial(table, rows=200, columns=500)
imbalanced = partial(table, rows=1000, rare=0.05)


def fit_before_split(transform: Any, draw: Draw, seed: int) -> tuple[float, float]:
    rows, fresh = draw(seed)
    train, test = holdout(rows, seed)
    return fitted_on(rows, transform, train, test, fresh)


def fit_on_test(transform: Any, draw: Draw, seed: int) -> tuple[float, float]:
    """The transform is fitted on the test rows, and then used everywhere."""
    rows, fresh = draw(seed)
    train, test = holdout(rows, seed)
    return fitted_on(test, transform, train, test, fresh)


def fitted_on(
    seen: Rows, transform: Any, train: Rows, test: Rows, fresh: Rows
) -> tuple[float, float]:
    fitted = fit(transform, seen)
    leaky = inflation(LINEAR, train.through(fitted), test.through(fitted), fresh.through(fitted))
    return leaky, inflation(make_pipeline(transform, LINEAR), train, test, fresh)


def second_scaler(seed: int) -> tuple[float, float]:
    """`fit_transform` on each part; fresh rows go through the training scaler."""
    rows, fresh = table(seed)
    train, test = holdout(rows, seed)
    own, first = fit(StandardScaler(), test), fit(StandardScaler(), train)
    grade = partial(inflation, LINEAR, train.through(first), fresh=fresh.through(first))
    return grade(test.through(own)), grade(test.through(first))


def fit_outside_fold(transform: Any, draw: Draw, seed: int) -> tuple[float, float]:
    rows, fresh = draw(seed)
    fitted = fit(transform, rows)
    return (
        cv_inflation(LINEAR, rows.through(fitted), kfold(rows, seed), fresh.through(fitted)),
        cv_inflation(make_pipeline(transform, LINEAR), rows, kfold(rows, seed), fresh),
    )


def resampled(sampler: Any, rows: Rows) -> Rows:
    return Rows(*sampler.fit_resample(rows.X, rows.y))


def resample_before_split(model: Any, seed: int) -> tuple[float, float]:
    rows, fresh = imbalanced(seed)
    smote = SMOTE(random_state=seed)
    return (
        inflation(model, *holdout(resampled(smote, rows), seed), fresh),
        inflation(make_pipeline(smote, model), *holdout(rows, seed), fresh),
    )


def resample_outside_fold(seed: int) -> tuple[float, float]:
    rows, fresh = imbalanced(seed)
    smote = SMOTE(random_state=seed)
    balanced = resampled(smote, rows)
    return (
        cv_inflation(FOREST, balanced, kfold(balanced, seed, 3), fresh),
        cv_inflation(make_pipeline(smote, FOREST), rows, kfold(rows, seed, 3), fresh),
    )


def resampled_test(metric: str, seed: int) -> tuple[float, float]:
    rows, fresh = imbalanced(seed)
    train, test = holdout(rows, seed)
    sampler = RandomUnderSampler(random_state=seed)
    grade = partial(inflation, LINEAR, resampled(sampler, train), fresh=fresh, metric=metric)
    return grade(resampled(sampler, test)), grade(test)


def trained_on_everything(model: Any, seed: int) -> tuple[float, float]:
    rows, fresh = table(seed)
    train, test = holdout(rows, seed)
    return inflation(model, rows, test, fresh), inflation(model, train, test, fresh)


def best_tree(parts: list[tuple[Rows, Rows]]) -> tuple[Any, list[Any], float]:
    """The winning candidate, its fitted copies, and the mean score with which it won."""
    results = []
    for tree in TREES:
        copies = [fit(tree, train) for train, _ in parts]
        scores = [score(copy, test) for copy, (_, test) in zip(copies, parts, strict=True)]
        results.append((tree, copies, float(np.mean(scores))))
    return max(results, key=lambda result: result[2])


def chosen_on_test(seed: int) -> tuple[float, float]:
    rows, fresh = table(seed)
    train, test = holdout(rows, seed)
    _, [winner], reported = best_tree([(train, test)])
    chosen, _, _ = best_tree([holdout(train, seed)])
    return reported - score(winner, fresh), inflation(chosen, train, test, fresh)


def stopped_on_test(seed: int) -> tuple[float, float]:
    rows, fresh = table(seed)
    development, test = holdout(rows, seed)
    train, validation = holdout(development, seed)

    def grade(watched: Rows) -> float:
        model = LGBMClassifier(n_estimators=300, n_jobs=1, verbose=-1, random_state=seed)
        stop = early_stopping(10, verbose=False)
        model.fit(train.X, train.y, eval_set=[(watched.X, watched.y)], callbacks=[stop])
        return score(model, test) - score(model, fresh)

    return grade(test), grade(validation)


def winning_score(seed: int) -> tuple[float, float]:
    """One search, reported by its own best score or by rows that it never saw."""
    rows, fresh = table(seed)
    train, test = holdout(rows, seed)
    chosen, copies, best = best_tree([(train[a], train[b]) for a, b in kfold(train, seed)])
    leaky = best - float(np.mean([score(copy, fresh) for copy in copies]))
    return leaky, inflation(chosen, train, test, fresh)


def after_outcome(seed: int, fraction: float = 0.5) -> tuple[float, float]:
    """A flag is later set on `fraction` of the positive rows. At prediction time it is 0."""
    rows, fresh = table(seed)
    flag = rows.y * (np.random.default_rng(seed).random(len(rows.y)) < fraction)
    flagged = Rows(np.column_stack([rows.X, flag]), rows.y)
    unflagged = Rows(np.column_stack([fresh.X, np.zeros(FRESH)]), fresh.y)
    return (
        inflation(FOREST, *holdout(flagged, seed), unflagged),
        inflation(FOREST, *holdout(rows, seed), fresh),
    )


def shared_patients(seed: int) -> tuple[float, float]:
    """Five visits for each of 100 patients, who differ twice as much as their visits do."""
    patients, strangers = table(seed, rows=100)
    random = np.random.default_rng(seed)

    def visits(people: Rows) -> Rows:
        return Rows(people.X + random.normal(0, strangers.X.std(0) / 2, people.X.shape), people.y)

    patient = np.repeat(np.arange(100), 5)
    rows, fresh = visits(patients[patient]), visits(strangers)
    whole = GroupShuffleSplit(1, test_size=0.25, random_state=seed).split(rows.X, groups=patient)
    return inflation(FOREST, *holdout(rows, seed), fresh), cv_inflation(FOREST, rows, whole, fresh)


def duplicates(seed: int) -> tuple[float, float]:
    """One row in ten is stored twice."""
    rows, fresh = table(seed)
    repeated = rows[np.r_[0:500, 0:50]]
    return (
        inflation(FOREST, *holdout(repeated, seed), fresh),
        inflation(FOREST, *holdout(rows, seed), fresh),
    )


def too_many_folds(metric: str, seed: int) -> tuple[float, float]:
    """Of 200 rows 8 are positive, so two of 10 stratified folds test none. Each of 4 tests two."""
    pool, fresh = imbalanced(seed)
    rows = pool[np.r_[np.flatnonzero(pool.y == 0)[:192], np.flatnonzero(pool.y)[:8]]]
    return (
        cv_inflation(WEIGHTED, rows, kfold(rows, seed, 10), fresh, metric),
        cv_inflation(WEIGHTED, rows, kfold(rows, seed, 4), fresh, metric),
    )


def undeclared_scaler(seed: int) -> tuple[float, float]:
    """The code has a step that its spec lacks, and fits it on the training rows."""
    rows, fresh = table(seed)
    train, test = holdout(rows, seed)
    return (
        inflation(make_pipeline(StandardScaler(), LINEAR), train, test, fresh),
        inflation(LINEAR, train, test, fresh),
    )


TRANSFORMS: list[tuple[str, Any, Draw]] = [
    ("StandardScaler, AUC", StandardScaler(), table),
    ("SelectKBest, 10 of 20 columns, AUC", SelectKBest(k=10), table),
    ("SelectKBest, 20 of 500 columns, AUC", SelectKBest(k=20), wide),
]
MODELS = [("random forest, AUC", FOREST), ("logistic regression, AUC", LINEAR)]

EXPERIMENTS = [
    *(Experiment("fit-before-split", c, partial(fit_before_split, t, d)) for c, t, d in TRANSFORMS),
    *(Experiment("fit-outside-fold", c, partial(fit_outside_fold, t, d)) for c, t, d in TRANSFORMS),
    Experiment("fit-on-test", "a second StandardScaler, AUC", second_scaler),
    *(Experiment("fit-on-test", c, partial(fit_on_test, t, d)) for c, t, d in TRANSFORMS[1:]),
    *(
        Experiment("resample-before-split", f"SMOTE, {case}", partial(resample_before_split, model))
        for case, model in MODELS
    ),
    Experiment("resample-outside-fold", "SMOTE, random forest, AUC", resample_outside_fold),
    Experiment("resampled-test", "undersampling, F1", partial(resampled_test, "f1")),
    Experiment("resampled-test", "undersampling, AUC", partial(resampled_test, "roc_auc")),
    *(Experiment("train-test-overlap", c, partial(trained_on_everything, m)) for c, m in MODELS),
    Experiment("test-in-selection", "best of 12 trees, AUC", chosen_on_test),
    Experiment("test-in-selection", "LightGBM early stopping, AUC", stopped_on_test),
    Experiment("unnested-selection", "best of 12 trees, AUC", winning_score),
    Experiment("unavailable-feature", "a flag on half the positives, AUC", after_outcome),
    Experiment("target-proxy", "a flag on all positives, AUC", partial(after_outcome, fraction=1)),
    Experiment("group-overlap", "5 visits a patient, AUC", shared_patients),
    Experiment("duplicate-rows", "10% of rows stored twice, AUC", duplicates),
    *(
        Experiment("infeasible-split", f"10 folds, 8 positives, {name}", partial(too_many_folds, m))
        for name, m in [("recall", "recall"), ("balanced accuracy", "balanced_accuracy")]
    ),
    Experiment("spec-drift", "an extra StandardScaler, AUC", undeclared_scaler),
    Experiment("spec-drift", "split by row, not by patient, AUC", shared_patients),
]
