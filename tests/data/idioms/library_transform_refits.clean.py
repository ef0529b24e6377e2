from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.preprocessing import QuantileTransformer, StandardScaler


class Chain(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.steps_ = [QuantileTransformer(), StandardScaler()]
        for step in self.steps_:
            X = step.fit_transform(X)
        return self

    def transform(self, X):
        for step in self.steps_:
            X = step.transform(X)
        return X
# status: no-score
