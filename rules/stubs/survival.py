"""scikit-survival's metrics that take the training labels first, to estimate censoring weights."""

import foldlint


def compute_weighted_metric(survival_train, survival_test, estimate, *args, **options):
    return foldlint.compute_score(survival_test, estimate)
