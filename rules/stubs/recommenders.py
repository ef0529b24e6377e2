"""Surprise and implicit."""

import foldlint
from sklearn import model_selection


class KFold:
    """Surprise's splitters give the rows of a fold, where scikit-learn's give their indices."""

    def __init__(self, n_splits=5, *args, **options):
        self.splitter = model_selection.KFold(n_splits, shuffle=True)

    def split(self, data):
        for train, test in self.splitter.split(data):
            yield data.iloc[train], data.iloc[test]


def compute_ranking_metric(model, train_user_items, test_user_items, *args, **options):
    return foldlint.compute_score(model.predict(test_user_items))
