"""PyCaret, H2O, AutoGluon, Lazy Predict and CatBoost's own searches."""

import copy

import foldlint
import pandas
from sklearn.model_selection import GridSearchCV, train_test_split


class Experiment:
    """PyCaret fits its preprocessing inside each fold, so a model stands for the whole pipeline."""

    def __init__(self):
        self.train = self.test = self.data = self.target = None

    def setup(self, data=None, *args, target=None, train_size=0.7, test_data=None, ignore_features=None,
              data_split_shuffle=True, session_id=None, **options):
        if target is None and args:
            target = args[-1]
        if ignore_features is not None:
            data = data.drop(columns=ignore_features)
        self.data, self.target = data, target
        if test_data is None:
            self.train, self.test = train_test_split(
                data, train_size=train_size, shuffle=data_split_shuffle, stratify=target, random_state=session_id
            )
        else:
            self.train, self.test = data, test_data
        return self

    def create_model(self, *args, **options):
        return foldlint.GenericModel(label_column=self.target).fit(self.train)

    def compare_models(self, *args, **options):
        return self.create_model()

    def finalize_model(self, estimator, *args, **options):
        return copy.deepcopy(estimator).fit(self.data)

    def predict_model(self, estimator, data=None, *args, **options):
        predictions = estimator.predict(self.test if data is None else data)
        if data is None:
            print(foldlint.compute_score(predictions))
        return predictions

    tune_model = blend_models = stack_models = ensemble_model = calibrate_model = automl = compare_models


current_experiment = Experiment()
setup = current_experiment.setup
create_model = current_experiment.create_model
finalize_model = current_experiment.finalize_model
predict_model = current_experiment.predict_model


def split_frame(frame, ratios=(0.75,), destination_frames=None, seed=None):
    first, rest = train_test_split(frame, train_size=ratios[0], random_state=seed)
    if len(ratios) == 1:
        return [first, rest]
    second, third = train_test_split(rest, test_size=0.5, random_state=seed)
    return [first, second, third]


def train_h2o(model, x=None, y=None, training_frame=None, *args, validation_frame=None, leaderboard_frame=None,
              **options):
    features = training_frame if x is None else training_frame[x]
    validation = validation_frame if leaderboard_frame is None else leaderboard_frame
    return model.fit(features.drop(columns=y), training_frame[y], eval_set=validation)


def score_optional_data(model, data=None, *args, test_data=None, **options):
    data = test_data if data is None else data
    return foldlint.create_unknown() if data is None else model.score(data)


def score_predictions(predictor, y_true, y_pred, *args, **options):
    return foldlint.compute_score(y_true, y_pred)


def read_table(data, **options):
    return pandas.read_csv(data) if isinstance(data, str) else data


def search_catboost(model, param_grid, X, y=None, cv=3, *args, refit=True, **options):
    search = GridSearchCV(model, param_grid, cv=cv).fit(X, y)
    if refit:
        # The refit is trained on every row that the search has seen, which subsumes the selection.
        model.fit(X, y)
    return {"params": search.best_params_, "cv_results": search.cv_results_}


class ModelComparison:
    """Lazy Predict scores many models on one split."""

    def __init__(self, *args, **options):
        pass

    def fit(self, X_train, X_test, y_train, y_test):
        scores = foldlint.GenericModel().fit(X_train, y_train).score(X_test, y_test)
        return scores, scores
