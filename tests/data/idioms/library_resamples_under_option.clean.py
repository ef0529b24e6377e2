from imblearn.over_sampling import RandomOverSampler
from sklearn.model_selection import train_test_split


class Holdout:
    """Prepares the parts that a caller trains and scores on."""

    def prepare(self, X, y, rebalance=None):
        self.X_train, self.X_test, self.y_train, self.y_test = train_test_split(X, y, test_size=0.2)
        if rebalance == "over":
            self.X_train, self.y_train = RandomOverSampler().fit_resample(self.X_train, self.y_train)
# status: no-score
